// Bodies that lie flush make one surface, although each is met on its own. The corners between them
// must not catch a body, and the cracks must not let a point through.
#include "sim/paths.h"
#include "sim/predict.h"
#include "sim/wave.h"

// Of the cosine between two normals.
#define OPPOSED (-1 + 1e-12)

typedef struct {
    const Hit *hit;
    Rank mover;
    int count;
    Vec directions[MAX_FACES]; // out of the body that was hit, toward the mover
    bool shared[MAX_FACES];    // with a neighbour that the mover touches too
    bool borne;                // and that meets it there with a face
    bool grazes;
} Inquiry;

static Vec toward(Rank rank, const Pair *pair, Vec normal) {
    return rank == pair->b ? normal : vec_negate(normal);
}

static void compare_sides(const Sim *sim, Inquiry *inquiry, const Pair *pair,
                          const Facing *facing) {
    Vec sides[2];
    int count = facing_sides(facing, pair_velocity(sim, pair), sides);
    for (int i = 0; i < inquiry->count; i++)
        for (int j = 0; j < count; j++)
            inquiry->shared[i] |=
                vec_dot(inquiry->directions[i], toward(inquiry->mover, pair, sides[j])) <= OPPOSED;
}

static void compare_faces(const Sim *sim, Inquiry *inquiry, const Pair *pair,
                          const Facing *facing) {
    Rank struck = pair_other(&inquiry->hit->pair, inquiry->mover),
         neighbour = pair_other(pair, inquiry->mover);
    Vec difference = vec_sub(sim->movers[struck].velocity, sim->movers[neighbour].velocity);
    for (int i = 0; i < inquiry->count; i++) {
        Vec normal = toward(inquiry->mover, pair, inquiry->directions[i]);
        if (fabs(vec_dot(difference, normal)) * sim->dt > facing_slack(facing) ||
            facing_gap_along(facing, normal) < -2 * facing_slack(facing) ||
            !pair_blocks(sim, pair, normal))
            continue;
        Meeting own = facing_sweep(facing, &(Motion){pair_velocity(sim, pair), INFINITY, 0});
        inquiry->shared[i] = true;
        inquiry->borne |= own.kind == MEETING_HIT && own.face_count == 0 &&
                          -vec_dot(own.normal, normal) <= OPPOSED;
    }
}

static void ask_neighbour(Sim *sim, const Pair *pair, void *context) {
    Inquiry *inquiry = context;
    Facing facing = facing_at(sim, pair, sim->now);
    const Link *link = link_find(sim, pair);
    if (pair_order(pair, &inquiry->hit->pair) == 0 || (link && link->crushed) ||
        facing_gap(&facing).distance > 2 * facing_slack(&facing))
        return;
    if (inquiry->grazes)
        compare_sides(sim, inquiry, pair, &facing);
    else
        compare_faces(sim, inquiry, pair, &facing);
}

static void ask_around(Sim *sim, Inquiry *inquiry) {
    Rank mover = inquiry->mover;
    for (int i = 0; i < inquiry->count; i++)
        inquiry->directions[i] = toward(mover, &inquiry->hit->pair, inquiry->directions[i]);
    const Indices *neighbours = paths_near(sim, mover, 0);
    for (size_t i = 0; i < neighbours->count; i++) {
        Rank other = neighbours->items[i];
        Couple bodies = couple_of(mover, other);
        if (pair_relation(sim, bodies.a, bodies.b) == RELATION_SOLID)
            pair_visit_parts(sim, bodies, sim->now, sim->now, 0, ask_neighbour, inquiry);
    }
}

// A point that has just turned at an edge lies exactly on it, and only the way by which it came
// tells which side it is on.
static bool came_from_the_front(const Sim *sim, const Inquiry *inquiry) {
    const Hit *hit = inquiry->hit;
    const Turn *turn = turn_if_any(sim, inquiry->mover);
    if (!turn || turn->since != sim->now || facing_skin(&hit->facing, hit->normal) > 0)
        return true;
    Vec back = vec_sub(sim->movers[pair_other(&hit->pair, inquiry->mover)].velocity, turn->arrival);
    double rounding = 0x1p-30 * vec_largest(back);
    for (int i = 0; i < inquiry->count; i++)
        if (vec_dot(back, inquiry->directions[i]) > rounding)
            return false;
    return vec_dot(back, toward(inquiry->mover, &hit->pair, hit->normal)) >= -rounding;
}

// A point that would slip past an edge is stopped if there is a body on every side that it slips
// by.
static bool is_sealed(Sim *sim, const Hit *hit, Rank mover) {
    Inquiry inquiry = {.hit = hit, .mover = mover, .grazes = true};
    inquiry.count = facing_sides(&hit->facing, pair_velocity(sim, &hit->pair), inquiry.directions);
    const Shape *shape = mover == hit->pair.a ? hit->facing.placement.a : hit->facing.placement.b;
    for (int i = 0; i < inquiry.count; i++)
        if (shape_reach(shape, inquiry.directions[i]) +
                shape_reach(shape, vec_negate(inquiry.directions[i])) >
            2 * facing_slack(&hit->facing))
            return false;
    ask_around(sim, &inquiry);
    for (int i = 0; i < inquiry.count; i++)
        if (!inquiry.shared[i])
            return false;
    return came_from_the_front(sim, &inquiry);
}

// Beside a neighbour's face a corner is buried; beside a neighbour's corner it is part of a face.
static bool is_exposed(Sim *sim, Hit *hit, const Meeting *meeting, Rank mover) {
    Inquiry inquiry = {.hit = hit, .mover = mover, .count = meeting->face_count};
    memcpy(inquiry.directions, meeting->faces, sizeof meeting->faces);
    ask_around(sim, &inquiry);
    Vec sum = vec_zero();
    for (int i = 0; i < inquiry.count; i++)
        if (inquiry.shared[i])
            sum = vec_add(sum, meeting->faces[i]);
    if (!vec_is_zero(sum))
        hit->normal = vec_unit(sum);
    return !inquiry.borne;
}

bool seams_admit(Sim *sim, Hit *hit) {
    Meeting meeting = predicted_meeting(sim, &hit->pair);
    bool grazes = meeting.kind == MEETING_GRAZE;
    // Letting it by would put it on the wrong side of whatever else ends at that edge.
    if (meeting.crosses)
        return true;
    for (int side = 0; side < 2; side++) {
        Rank mover = side ? hit->pair.b : hit->pair.a;
        // What a kinematic body touches will give way to it, and so hides no corner.
        if (grazes ? sim->movers[mover].type == BODY_STATIC : !is_dynamic(sim, mover))
            continue;
        if (grazes ? is_sealed(sim, hit, mover) : !is_exposed(sim, hit, &meeting, mover))
            return grazes;
    }
    return !grazes;
}

// A round body within slack of a face also touches the next tile's corner, a hair off the vertical.
static void align_with(Hit *hit, const Hit *other, Rank mover) {
    Vec normal = toward(mover, &hit->pair, toward(mover, &other->pair, other->normal));
    Vec own_for_other = toward(mover, &other->pair, toward(mover, &hit->pair, hit->normal));
    double slack = 2 * greater(facing_slack(&hit->facing), facing_slack(&other->facing));
    if (vec_dot(normal, hit->normal) > 1 - 1e-6 &&
        facing_gap_along(&hit->facing, normal) >= -slack &&
        facing_gap_along(&other->facing, own_for_other) < -slack)
        hit->normal = normal;
}

void seams_align(Sim *sim) {
    enum { MOST_COMPARED = 8 };
    Hit *hits = sim->wave->hits.items;
    for (uint32_t i = 0; i < sim->wave->hits.count; i++) {
        const Pair *pair = &hits[i].pair;
        if (is_dynamic(sim, pair->a) && is_dynamic(sim, pair->b))
            continue;
        Rank mover = is_dynamic(sim, pair->a) ? pair->a : pair->b;
        uint32_t other = turn_of(sim, mover)->first_hit;
        for (int compared = 0; other != NONE && compared < MOST_COMPARED;
             compared++, other = next_hit(&hits[other], mover))
            if (other != i)
                align_with(&hits[i], &hits[other], mover);
    }
}
