#include "sim/island/pile_vouch.h"

// Of a depth or a distance: a pair that keeps within so much of it cannot pass it by rounding.
#define SAFE_SHARE 0.98

// Of a pair's width. With more slack, the gap between almost flush corners may be out by more than
// that share allows.
#define MOST_SLACK 0x1p-30

// Bounds on how a pair moves in the frame.
typedef struct {
    double sinking; // the most that it closes along its normal, at any time
    double parting; // the most by which it ends further apart
} Shift;

static Shift straight_shift(const SoftRow *row, Vec travel) {
    return (Shift){-lesser(vec_dot(travel, row->normal), 0), vec_length(travel)};
}

// The normal is taken to turn with a, so that two which turn as one do not shift at all. Each bound
// is its first-order term, and the most that the curves of the paths can add to that.
static Shift turned_shift(const Piles *piles, const ShapePair *pair, const SoftRow *row,
                          Vec travel) {
    const Bodies *bodies = piles->life->bodies;
    const SoftSolver *solver = &piles->solver;
    const Vec *arms = solver->levers.items[row - solver->rows.items].arms;
    Vec turn_a = solver->spins.items[row->a].turn, turn_b = solver->spins.items[row->b].turn,
        offset = shortest_offset(bodies, center_of(bodies, pair->a), center_of(bodies, pair->b));
    double of_a = vec_length(turn_a), turned = of_a + vec_length(turn_b), way = vec_length(travel),
           radius = turning_radius(bodies, pair->b),
           curves = turned * turned *
                        (vec_length(offset) + way + 2 * radius + turning_radius(bodies, pair->a)) +
                    of_a * way;
    double closing = -vec_dot(vec_sub(travel, vec_cross(turn_a, offset)), row->normal) +
                     vec_length(vec_sub(turn_b, turn_a)) * radius;
    Vec slip = vec_add(travel, vec_sub(vec_cross(turn_b, arms[1]), vec_cross(turn_a, arms[0])));
    return (Shift){greater(closing, 0) + curves, vec_length(slip) + curves};
}

// The bounds are for two convex members, both of whose outlines turn or neither's.
static bool is_ordinary(const Piles *piles, const Manifold *manifold, const SoftRow *row) {
    const Bodies *bodies = piles->life->bodies;
    const ShapePair *pair = &manifold->pair;
    return row->a < piles->ranks.count && row->b < piles->ranks.count && !manifold->mended &&
           manifold->slack <= MOST_SLACK * row->width && !has_parts(bodies, pair->a, pair->b) &&
           mover_of(bodies, pair->a)->swings == mover_of(bodies, pair->b)->swings &&
           !bodies->env->options.no_shortcuts;
}

static Vec travel_of(const SoftSolver *solver, const SoftRow *row) {
    return vec_sub(solver->bodies.items[row->b].travel, solver->bodies.items[row->a].travel);
}

static double safe_depth(const Piles *piles, const SoftRow *row) {
    return SAFE_SHARE * barrier_in(piles) * row->width;
}

OUT_OF_LINE void vouch_for_shapes(const Piles *piles, Manifold *manifold, const SoftRow *row) {
    if (!is_ordinary(piles, manifold, row))
        return;
    const ShapePair *pair = &manifold->pair;
    bool swings = piles->solver.turns && pair_swings(piles->life->bodies, pair);
    const SoftRow *nearest = row;
    for (int i = 1; swings && i < manifold->point_count; i++)
        nearest = row[i].gap < nearest->gap ? &row[i] : nearest;
    Vec travel = travel_of(&piles->solver, row);
    Shift shift = swings ? turned_shift(piles, pair, nearest, travel) : straight_shift(row, travel);
    double rounding = 16 * manifold->slack;
    manifold->is_clear = manifold->gap - shift.sinking - rounding > -safe_depth(piles, row);
    const Contact *contact = contact_at(piles->life->contacts, manifold->contact);
    if (is_clumped(contact) &&
        (swings ? greater(manifold->gap, 0) : manifold->gap) + shift.parting + rounding <
            SAFE_SHARE * PILE_RELEASE * row->width)
        contact_vouch_for(piles->life->contacts, contact);
}

void vouch_for_pair(const Piles *piles, size_t first_row) {
    const SoftRow *row = &piles->solver.rows.items[first_row];
    Manifold *manifold = &piles->manifolds->all.items[piles->rows.items[first_row]];
    // A sweep does not follow the floor of a pair that started overlapped to any depth.
    if (manifold->floor < 0 || has_links(&piles->links))
        return;
    // The review measures two balls sooner than this could vouch for them.
    if (manifold->is_sketch)
        manifold->is_clear =
            manifold->gap + lesser(vec_dot(travel_of(&piles->solver, row), row->normal), 0) >
            -safe_depth(piles, row);
    else
        vouch_for_shapes(piles, manifold, row);
}

bool vouching_is_sound(const Piles *piles) {
    const Bodies *bodies = piles->life->bodies;
    for (size_t i = 0; i < piles->rows.count; i++) {
        const Manifold *manifold = manifold_of_row(piles, i);
        const Contact *contact = contact_at(piles->life->contacts, manifold->contact);
        if (!is_first_of_pair(piles, i) || !contact ||
            !(manifold->is_clear || contact->is_vouched_for))
            continue;
        Pose end = pose_at(bodies, &manifold->pair, bodies->env->dt);
        double width = piles->solver.rows.items[i].width, gap = pose_gap(&end).distance,
               held = end.turned ? gap : pose_gap_along(&end, manifold->normal);
        if ((manifold->is_clear && held < -barrier_in(piles) * width - pose_slack(&end)) ||
            (contact->is_vouched_for && gap > PILE_RELEASE * width))
            return false;
    }
    return true;
}
