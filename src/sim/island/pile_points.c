#include "sim/island/pile_points.h"

#include "geom/turned_faces.h"
#include "sim/contact/bounce.h"
#include "sim/contact/footprint.h"
#include "sim/contact/point_loads.h"
#include "sim/island/inspection.h"

static ManifoldPoint *points_of(const Piles *piles, const Manifold *manifold) {
    return piles->points.items +
           (size_t)(manifold - piles->manifolds->all.items) * most_points(piles->life->contacts);
}

// Returns the speed at which the spins close the nearest point.
static double find_points(const Piles *piles, Manifold *manifold) {
    const Bodies *bodies = piles->life->bodies;
    const ShapePair *pair = &manifold->pair;
    double margin = greater((1 + HAIR) * (manifold->gap + manifold->floor),
                            RESTING_GAP * pair_scale(bodies, pair)) +
                    vec_largest(pair_velocity(bodies, pair)) * bodies->env->dt * PILE_SCATTER +
                    swing_way(bodies, pair->a) + swing_way(bodies, pair->b);
    Footprint print;
    find_footprint(piles->life->contacts, pair, margin, &print);
    manifold->point_count = (uint8_t)print.manifold.count;
    if (print.manifold.count == 0)
        return 0;
    // One that has no contact yet has no floor in its footprint.
    double floor = manifold->contact == NONE ? lesser(print.floor, manifold->floor) : print.floor;
    ManifoldPoint *points = points_of(piles, manifold), *nearest = points;
    for (int i = 0; i < print.manifold.count; i++) {
        points[i] = print.manifold.points[i];
        points[i].gap += print.floor - floor;
        nearest = points[i].gap < nearest->gap ? &points[i] : nearest;
    }
    manifold->normal = print.manifold.normal;
    manifold->floor = floor;
    manifold->slack = pose_slack(&print.pose);
    manifold->gap = nearest->gap;
    manifold->mended = print.covered;
    return vec_dot(vec_sub(spin_velocity(bodies, pair->a, nearest->position),
                           spin_velocity(bodies, pair->b, nearest->position)),
                   manifold->normal);
}

static void find_chunk(void *context, Chunk chunk) {
    const Piles *piles = context;
    const Bodies *bodies = piles->life->bodies;
    for (size_t i = chunk.first; i < chunk.end; i++) {
        Manifold *manifold = &piles->manifolds->all.items[piles->listed.items[i]];
        manifold->point_count = 1;
        double spun = pair_swings(bodies, &manifold->pair) ? find_points(piles, manifold) : 0;
        if (!manifold->near && !manifold->is_sketch && pair_needs_points(bodies, &manifold->pair))
            judge_manifold(piles->manifolds, manifold, spun);
    }
}

void find_pile_points(Piles *piles) {
    parallel_for(piles->life->env->pool, piles->listed.count, find_chunk, piles);
}

// A cylinder that lies on its side touches by ever new points, which lie round its axis.
static Vec core_of(const Bodies *bodies, Rank rank, uint32_t part, Vec arm, Vec outward) {
    const Shape *shape = true_shape(bodies, rank);
    if (shape->kind != SHAPE_CYLINDER && !shape_has_parts(shape))
        return vec_add_scaled(arm, outward, -shape_rounding(shape));
    Posed posed = posed_part(bodies, rank, part, 0);
    if (posed.shape->kind != SHAPE_CYLINDER)
        return vec_add_scaled(arm, outward, -shape_rounding(posed.shape));
    Vec axis = round_axis(&posed),
        radial = vec_across(vec_sub(arm, vec_sub(posed.center, center_of(bodies, rank))), axis);
    double sine = vec_length(vec_cross(outward, axis));
    bool rolls =
        sine > GENTLE_SLOPE && vec_dot(radial, outward) >= 0.99 * sine * posed.shape->radius;
    return rolls ? vec_sub(arm, radial) : arm;
}

// The point is null for a pair whose outlines do not turn.
static void set_arms(const Bodies *bodies, const Manifold *manifold, const ManifoldPoint *point,
                     SoftLever *lever) {
    for (int side = 0; side < 2; side++) {
        Rank rank = side ? manifold->pair.b : manifold->pair.a;
        const Mover *mover = mover_of(bodies, rank);
        Vec outward = side ? vec_negate(manifold->normal) : manifold->normal;
        lever->arms[side] = lever->cores[side] = vec_zero();
        if (mover->swings) {
            INVARIANT(point);
            lever->arms[side] =
                vec_add_scaled(shortest_offset(bodies, center_of(bodies, rank), point->position),
                               outward, -(point->gap + manifold->floor) / 2);
            lever->cores[side] =
                core_of(bodies, rank, pair_part(&manifold->pair, rank), lever->arms[side], outward);
        } else if (mover->turns) {
            lever->arms[side] = vec_scale(outward, mover->shape->radius);
        }
    }
}

static double rolling_of(const Bodies *bodies, const ShapePair *pair) {
    if (pair_rolling_friction(bodies->env, pair) == 0)
        return 0;
    return rolling_limit(bodies, &(Footprint){.pair = *pair, .pose = pose_at(bodies, pair, 0)});
}

// What was borne by points that have gone passes to the new ones that touch.
static void warm_points(const Piles *piles, size_t first_row, const Contact *contact) {
    const Manifold *manifold = manifold_of_row(piles, first_row);
    const ManifoldPoint *points = points_of(piles, manifold);
    SoftRow *rows = &piles->solver.rows.items[first_row];
    double left = rows->load;
    Vec tangent_left = rows->tangent_load;
    int heirs = 0;
    for (int i = 0; i < manifold->point_count; i++) {
        PointLoad last = recall_load(piles->life->contacts, contact, points[i].id);
        rows[i].load = last.load;
        rows[i].tangent_load = last.tangent_load;
        piles->solver.levers.items[first_row + (size_t)i].rolling_load = last.rolling_load;
        left -= last.load;
        tangent_left = vec_sub(tangent_left, last.tangent_load);
        heirs += last.load == 0 && rows[i].gap <= manifold->slack;
    }
    for (int i = 0; i < manifold->point_count && left > LEAST_LOAD * contact->load; i++)
        if (rows[i].load == 0 && rows[i].gap <= manifold->slack) {
            rows[i].load = left / heirs;
            rows[i].tangent_load = vec_divide(tangent_left, heirs);
        }
}

// A sleeper would give by turning too.
static void soften(const Bodies *bodies, const ShapePair *pair, SoftRow *row,
                   const SoftLever *lever) {
    Rank sleeper = sleeper_in(bodies, pair);
    Mat3 inverse = inverse_inertia_at(bodies, sleeper, turn_at(bodies, sleeper, 0));
    Vec torque = vec_cross(lever->arms[sleeper == pair->b], row->normal);
    row->held_inverse_mass += vec_dot(torque, mat3_apply(&inverse, torque));
}

void describe_levers(const Piles *piles, size_t first_row, const Contact *contact) {
    const Bodies *bodies = piles->life->bodies;
    const Manifold *manifold = manifold_of_row(piles, first_row);
    const ManifoldPoint *points =
        pair_swings(bodies, &manifold->pair) ? points_of(piles, manifold) : NULL;
    SoftRow *rows = &piles->solver.rows.items[first_row];
    SoftLever *levers = &piles->solver.levers.items[first_row];
    double rolling = rolling_of(bodies, &manifold->pair);
    for (int i = 0; i < manifold->point_count; i++) {
        levers[i].rolling = rolling;
        levers[i].rolling_load = vec_zero();
        set_arms(bodies, manifold, points ? &points[i] : NULL, &levers[i]);
        if (points)
            rows[i].gap = points[i].gap;
        if (rows[i].held_inverse_mass > 0)
            soften(bodies, &manifold->pair, &rows[i], &levers[i]);
    }
    if (contact && points)
        warm_points(piles, first_row, contact);
    else if (rolling > 0)
        levers->rolling_load = recall_load(piles->life->contacts, contact, 0).rolling_load;
}

Resultant resultant_of(const Piles *piles, size_t first_row) {
    const SoftRow *rows = &piles->solver.rows.items[first_row];
    const SoftLever *levers = &piles->solver.levers.items[first_row];
    Resultant sum = {*rows, *levers};
    for (int i = 1; i < manifold_of_row(piles, first_row)->point_count; i++) {
        sum.row.load += rows[i].load;
        sum.row.tangent_load = vec_add(sum.row.tangent_load, rows[i].tangent_load);
        sum.row.impulse += rows[i].impulse;
        sum.row.tangent_impulse = vec_add(sum.row.tangent_impulse, rows[i].tangent_impulse);
        sum.row.gap = lesser(sum.row.gap, rows[i].gap);
        for (int side = 0; side < 2 && rows[i].impulse > 0; side++)
            sum.lever.arms[side] = vec_add_scaled(
                sum.lever.arms[side], vec_sub(levers[i].arms[side], sum.lever.arms[side]),
                rows[i].impulse / sum.row.impulse);
    }
    return sum;
}

void remember_point_loads(const Piles *piles, size_t first_row, const Contact *contact,
                          bool bounced) {
    const Manifold *manifold = manifold_of_row(piles, first_row);
    const SoftRow *rows = &piles->solver.rows.items[first_row];
    const SoftLever *levers = &piles->solver.levers.items[first_row];
    bool swings = pair_swings(piles->life->bodies, &manifold->pair);
    if (!swings && levers->rolling == 0)
        return;
    PointLoad loads[MAX_MANIFOLD_POINTS];
    int count = bounced ? 0 : manifold->point_count;
    for (int i = 0; i < count; i++)
        loads[i] = (PointLoad){swings ? points_of(piles, manifold)[i].id : 0, rows[i].load,
                               rows[i].tangent_load, levers[i].rolling_load};
    remember_loads(piles->life->contacts, contact, loads, count);
}
