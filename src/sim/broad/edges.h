// The broad phase in a room that wraps. A box is filed where its body is, though that be a little
// beyond an edge, since a leap across the room would spoil its tree. Any image of it will serve.
#ifndef SIM_BROAD_EDGES_H
#define SIM_BROAD_EDGES_H

#include "sim/broad/broad.h"

// By the image whose middle is in the room, and no wider than that.
Aabb box_brought_in(const Torus *torus, Aabb box);

INLINE bool is_near_room(const Torus *torus, Aabb box, int dimensions) {
    bool is_near = true;
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++)
        is_near = is_near && box.min.at[axis] >= torus->outskirts.min.at[axis] &&
                  box.max.at[axis] <= torus->outskirts.max.at[axis];
    return is_near;
}

INLINE Aabb box_as_filed(const Torus *torus, Aabb box, int dimensions) {
    return !torus->wraps || is_near_room(torus, box, dimensions) ? box : box_brought_in(torus, box);
}

// For every box that is filed, but by a search of all paths.
INLINE void note_extent(Broad *broad, const Aabb *box) {
    const Torus *torus = &broad->env->torus;
    if (!torus->wraps)
        return;
    for (int axis = 0; axis < 3; axis++)
        if (torus->period.at[axis] > 0) {
            broad->inland.min.at[axis] =
                greater(broad->inland.min.at[axis], box->max.at[axis] - torus->period.at[axis]);
            broad->inland.max.at[axis] =
                lesser(broad->inland.max.at[axis], box->min.at[axis] + torus->period.at[axis]);
        }
}

INLINE bool is_at_edge(const Broad *broad, const Aabb *box, int dimensions) {
    bool is_inland = true;
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++)
        is_inland = is_inland && box->min.at[axis] >= broad->inland.min.at[axis] &&
                    box->max.at[axis] <= broad->inland.max.at[axis];
    return !is_inland;
}

// Appends the pairs that a body's box makes across the edges. Some may be known already. The ball
// is as for find_nearby.
void find_across_edges(Broad *broad, Rank rank, const Aabb *box, const Ball *ball,
                       BodyPairs *found);

// The same for all the boxes that are filed, with each pair in order.
void pair_across_edges(Broad *broad, BodyPairs *pairs);

// Whether any images of two boxes overlap, and whether one of the first holds the second.
bool images_overlap(const Torus *torus, Aabb a, Aabb b, int dimensions);
bool image_holds(const Torus *torus, Aabb outer, Aabb inner);

// Of pairs that are sorted.
void drop_repeats(BodyPairs *pairs);

#endif
