#include "sim/contact/turned_parts.h"

#include "geom/parts.h"
#include "sim/body/rotor.h"

// One body over the time in question.
typedef struct {
    const Shape *shape;
    Vec pivot, arm;
    Quat turn;
    double swing; // the furthest that a point goes round, over its distance from the pivot
} Side;

typedef struct {
    ShapePair pair;
    Side a, b;
    Vec travel; // of b, from a
    double margin;
    PartVisitor visit;
    void *context;
} Search;

static Side side_of(const Bodies *bodies, Rank rank, double from, double until) {
    Side side = {true_shape(bodies, rank), position_at(bodies, rank, from), arm_of(bodies, rank),
                 quat_identity(), 0};
    if (mover_of(bodies, rank)->swings) {
        Tumble tumble = tumble_at(bodies, rank, from);
        side.turn = tumble.turn;
        side.swing = until > from ? lesser(tumble_limits(&tumble).speed * (until - from), 2) : 0;
    }
    return side;
}

// Searches the host for what one piece of the guest may come near.
static void search_host(Search *search, const Side *host, const Side *guest, const Part *piece,
                        Vec travel, void (*visit)(void *context, uint32_t part)) {
    Vec lever = vec_add(guest->arm, piece->center);
    Vec center =
        vec_add(offset_between(host->pivot, guest->pivot), quat_rotate(guest->turn, lever));
    double radius = shape_radius_about(&piece->shape, vec_zero()),
           margin = search->margin + guest->swing * (vec_length(lever) + radius);
    margin += host->swing * (vec_length(center) + vec_length(travel) + radius + margin);
    Posed seen = {&piece->shape, quat_compose(quat_inverse(host->turn), guest->turn),
                  vec_sub(quat_unrotate(host->turn, center), host->arm)};
    Aabb box = turned_bounds(&seen);
    SweptBox swept = {vec_middle(box.min, box.max),
                      vec_add_scaled(vec(margin, margin, margin), vec_sub(box.max, box.min), 0.5),
                      quat_unrotate(host->turn, travel)};
    parts_search(host->shape, &swept, visit, search);
}

static void visit_part_of_b(void *context, uint32_t part) {
    Search *search = context;
    search->pair.part_b = with_part(search->pair.part_b, part);
    search->visit(search->context, &search->pair);
}

static void visit_part_of_a(void *context, uint32_t part) {
    Search *search = context;
    const Shape *a = search->a.shape;
    search->pair.part_a = with_part(search->pair.part_a, part);
    if (shape_has_parts(search->b.shape))
        search_host(search, &search->b, &search->a,
                    shape_has_parts(a) ? shape_part(a, part) : &(Part){*a, vec_zero()},
                    vec_negate(search->travel), visit_part_of_b);
    else
        visit_part_of_b(search, 0);
}

// By the ball about the guest's pivot. Most that are within the box of a hollow body, or of a
// terrain, are near no part of it.
static bool is_out_of_reach(const Bodies *bodies, const Side *host, Rank guest, Vec pivot,
                            Vec travel, double margin) {
    const Mover *mover = mover_of(bodies, guest);
    Vec center = offset_between(host->pivot, pivot);
    double reach = (mover->swings ? mover->shape->radius : vec_length(mover->shape->half)) +
                   vec_length(travel) + margin;
    reach += host->swing * (vec_length(center) + reach);
    Aabb box = aabb_around(vec_sub(quat_unrotate(host->turn, center), host->arm),
                           vec(reach, reach, reach));
    return !parts_meet_box(host->shape, &box);
}

void visit_turned_parts(const Bodies *bodies, const Image *image, double from, double until,
                        double margin, PartVisitor visit, void *context) {
    ShapePair pair = image->pair;
    Vec travel = vec_scale(pair_velocity(bodies, &pair), until - from);
    if (until > from)
        margin += bulge_of(bodies, pair.a) + bulge_of(bodies, pair.b);
    bool a_is_host = shape_has_parts(true_shape(bodies, pair.a));
    Rank guest = a_is_host ? pair.b : pair.a;
    Side host = side_of(bodies, a_is_host ? pair.a : pair.b, from, until);
    Vec pivot = vec_add_scaled(position_at(bodies, guest, from), image->shift, a_is_host ? 1 : -1);
    if (is_out_of_reach(bodies, &host, guest, pivot, travel, margin))
        return;
    Side other = side_of(bodies, guest, from, until);
    Search search = {
        pair, a_is_host ? host : other, a_is_host ? other : host, travel, margin, visit, context};
    search.b.pivot = vec_add(search.b.pivot, image->shift);
    const Shape *b = search.b.shape;
    // All of a body in parts is held by its box.
    Part all = {shape_has_parts(b) ? (Shape){SHAPE_BOX, b->dimensions, 0, b->half, NULL} : *b,
                vec_zero()};
    if (a_is_host)
        search_host(&search, &search.a, &search.b, &all, search.travel, visit_part_of_a);
    else
        visit_part_of_a(&search, 0);
}
