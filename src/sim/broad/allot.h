// Allotting the solids that can move to the grid or to their tree.
#ifndef SIM_BROAD_ALLOT_H
#define SIM_BROAD_ALLOT_H

#include "sim/broad/legs.h"

// As a search of all paths begins: fills the grid afresh with those that fit it, if it is to be
// used. The rest are left in the trees, to be filed.
void allot_solids(Broad *broad, bool for_support);

// The grid lasts for one span. This is for a span that will not begin with a search of all paths.
void allot_all_to_trees(Broad *broad);

// The ball of a leg that has just begun. It follows the body only on a leg that runs to the
// horizon, and not where there are piles, whose barriers may be reached by bodies that do not
// touch. Any other stands around the leg's whole box.
INLINE Ball ball_anywhere(const Broad *broad, const Mover *mover, Leg leg, bool for_support,
                          int dimensions) {
    const Cells *cells = &broad->grid.cells;
    double duration = leg.end - broad->env->now;
    if (for_support || mover->proxy.needs_leg || broad->bodies->has_piles) {
        Aabb box = swept_box(mover, leg.start, duration, leg.margin);
        Vec sides = vec_sub(box.max, box.min);
        return ball_in_cells(cells, vec_middle(box.min, box.max), vec_zero(),
                             sqrt(dot_in(sides, sides, dimensions)) / 2, dimensions);
    }
    const Shape *shape = mover->shape;
    double radius = shape->kind == SHAPE_BALL ? shape->radius
                                              : sqrt(dot_in(shape->half, shape->half, dimensions));
    return ball_in_cells(cells, vec_add_scaled(leg.start, mover->velocity, duration - broad->span),
                         vec_scale(mover->velocity, broad->span), radius + leg.margin, dimensions);
}

// In a room that wraps, one that is far out or has many images is left to the tree.
INLINE Ball ball_of_leg(const Broad *broad, const Mover *mover, Leg leg, bool for_support,
                        int dimensions) {
    const Torus *torus = &broad->env->torus;
    Ball ball = ball_anywhere(broad, mover, leg, for_support, dimensions);
    return !torus->wraps ||
                   (ball.radius < torus->least_half * broad->grid.cells.per_length &&
                    is_near_room(torus,
                                 swept_box(mover, leg.start, leg.end - broad->env->now, leg.margin),
                                 dimensions))
               ? ball
               : NO_BALL;
}

#endif
