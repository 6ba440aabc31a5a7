// Packing bodies and rows for the substeps, and reading them back.
#include "sim/solver/soft.h"

#include "sim/solver/soft_turning.h"

// In a frame: the looks at whether arms have swung.
enum { SWING_LOOKS = 6 };

// A spring gives this many times as far, under a steady load, as that load would move its pair in a
// substep. More give damps more; at half of this some piles hum for ever.
#define GIVE 3.0

// How many times in a frame a spring relaxes from its response to a blow to its response to a
// steady load. That is what damps a pile's slowest ringing.
#define RELAXATIONS 2.0

// Of a depth that the load does not explain, the part that pushes back. All of it would launch the
// pile.
#define EASING 0.05
#define EXPLAINED_DEPTH (1.2 * GIVE)

// In a dent, just the load's own depth pushes back: with more, a pile would swell whenever it
// stopped settling, and never rest. A row that settles forgets a little of even that.
#define SETTLING_DEPTH (0.95 * GIVE)

static double pair_inverse_mass(const SoftSolver *solver, const SoftRow *row) {
    return solver->bodies.items[row->a].inverse_mass + solver->bodies.items[row->b].inverse_mass;
}

double soft_inverse_mass(const SoftSolver *solver, const SoftRow *row) {
    return soft_mobility(solver, row,
                         solver->turns ? &solver->levers.items[row - solver->rows.items] : NULL);
}

double soft_mobility(const SoftSolver *solver, const SoftRow *row, const SoftLever *lever) {
    return lever ? turning_inverse_mass(solver, row, lever) : pair_inverse_mass(solver, row);
}

static double spun_by(const SoftRow *row, const SoftLever *lever, Vec of_a, Vec of_b) {
    return vec_dot(vec_sub(vec_cross(of_b, lever->arms[1]), vec_cross(of_a, lever->arms[0])),
                   row->normal);
}

double soft_spun(const SoftSolver *solver, const SoftRow *row, const SoftLever *lever) {
    const SoftSpin *spins = solver->spins.items;
    return lever ? spun_by(row, lever, spins[row->a].velocity, spins[row->b].velocity) : 0;
}

double soft_parting(const SoftSolver *solver, const SoftRow *row, const SoftLever *lever) {
    const SoftMotion *bodies = solver->bodies.items;
    const SoftSpin *spins = solver->spins.items;
    double parting =
        vec_dot(vec_sub(bodies[row->b].end_velocity, bodies[row->a].end_velocity), row->normal);
    return lever ? parting +
                       spun_by(row, lever, spins[row->a].end_velocity, spins[row->b].end_velocity)
                 : parting;
}

void soft_push(SoftSolver *solver, const SoftRow *row, const SoftLever *lever, double impulse) {
    for (int side = 0; side < 2; side++) {
        uint32_t body = side ? row->b : row->a;
        double given = side ? impulse : -impulse;
        SoftMotion *motion = &solver->bodies.items[body];
        motion->end_velocity =
            vec_add_scaled(motion->end_velocity, row->normal, given * motion->inverse_mass);
        if (!lever)
            continue;
        SoftSpin *spin = &solver->spins.items[body];
        spin->end_velocity = vec_add_scaled(
            spin->end_velocity,
            mat3_apply(&spin->inverse_inertia, vec_cross(lever->arms[side], row->normal)), given);
    }
}

double soft_give(const SoftSolver *solver, const SoftRow *row, double load) {
    return GIVE * load * (soft_inverse_mass(solver, row) + row->held_inverse_mass) *
           substep_time(solver) * substep_time(solver);
}

static double eased_gap(const SoftSolver *solver, const SoftRow *row, double push) {
    bool is_dent = -row->gap < solver->dent * row->width;
    double explained = (!is_dent          ? EXPLAINED_DEPTH
                        : solver->settles ? SETTLING_DEPTH
                                          : GIVE) *
                       push;
    return row->gap + (is_dent ? 1 : 1 - EASING) * greater(-row->gap - explained, 0);
}

// After the lane's push has been set.
static void pack_spring(const SoftSolver *solver, Batch *batch, int lane, const SoftRow *row) {
    double softness = row->held_inverse_mass > 0
                          ? 1 + row->held_inverse_mass / soft_inverse_mass(solver, row)
                          : 1;
    batch->gap[lane] = eased_gap(solver, row, softness * batch->push[lane]);
    batch->kept[lane] = 1 / (1 + softness * solver->leak);
}

// The substeps carry each body's last change of velocity forward, which applies the kick and the
// rows' last pushes without a pass of their own. So they start from a velocity before the first.
static void pack_bodies(SoftSolver *solver, const Strip *strip) {
    size_t width = slot_width(solver->dimensions, solver->turns);
    double step = substep_time(solver);
    for (uint32_t slot = strip->first_slot; slot < strip->first_slot + strip->slot_count; slot++) {
        uint32_t index = solver->body_in.items[slot];
        SoftMotion body =
            index == NONE ? (SoftMotion){.inverse_mass = 0} : solver->bodies.items[index];
        for (size_t axis = 0, at = width * slot; axis < width; axis++, at++) {
            bool is_linear = axis < (size_t)solver->dimensions;
            double stride = is_linear ? body.velocity.at[axis] * step : 0;
            solver->velocities.items[at] = stride;
            solver->travels.items[at] = -stride;
            solver->last_velocities.items[at] =
                is_linear ? stride - body.kick.at[axis] * step / solver->substeps : 0;
        }
    }
}

static void pack_lane(SoftSolver *solver, Batch *batch, int lane, const SoftRow *row) {
    int dimensions = solver->dimensions;
    double inverse_mass = pair_inverse_mass(solver, row);
    double per_force = inverse_mass * substep_time(solver) * substep_time(solver);
    double push = row->load * per_force,
           share_a = solver->bodies.items[row->a].inverse_mass / inverse_mass;
    Vec tangent = vec_scale(vec_across(row->tangent_load, row->normal), per_force);
    uint32_t width = (uint32_t)slot_width(dimensions, false);
    batch->a[lane] = width * solver->slot_of.items[row->a];
    batch->b[lane] = width * solver->slot_of.items[row->b];
    batch->share_a[lane] = share_a;
    batch->friction[lane] = row->friction;
    batch->push[lane] = push;
    for (int axis = 0; axis < dimensions; axis++)
        batch->vectors[axis][lane] = row->normal.at[axis];
    if (dimensions == 2)
        batch->vectors[2][lane] = vec_dot(tangent, tangent_of(row->normal));
    for (int axis = 0; dimensions == 3 && axis < 3; axis++)
        batch->vectors[3 + axis][lane] = tangent.at[axis];

    Vec change = vec_add_scaled(tangent, row->normal, push);
    for (int axis = 0; axis < dimensions; axis++) {
        solver->last_velocities.items[batch->a[lane] + (size_t)axis] += share_a * change.at[axis];
        solver->last_velocities.items[batch->b[lane] + (size_t)axis] -=
            (1 - share_a) * change.at[axis];
    }
}

static void pack_strip(void *context, size_t index) {
    SoftSolver *solver = context;
    Strip *strip = &solver->strips.items[index];
    pack_bodies(solver, strip);
    if (solver->turns)
        turning_pack_bodies(solver, strip);
    for (size_t i = 0; i < strip->lanes.count; i++) {
        Batch *batch = batch_at(solver, strip, i / LANES);
        int lane = (int)(i % LANES);
        if (lane == 0)
            memset(batch, 0, batch_numbers(solver->dimensions, solver->turns) * sizeof(double));
        if (strip->lanes.items[i] == NONE) {
            batch->a[lane] = batch->b[lane] =
                strip->first_slot * (uint32_t)slot_width(solver->dimensions, solver->turns);
            continue;
        }
        const SoftRow *row = &solver->rows.items[strip->lanes.items[i]];
        if (solver->turns)
            turning_pack_lane(solver, batch, lane, row);
        else
            pack_lane(solver, batch, lane, row);
        pack_spring(solver, batch, lane, row);
    }
}

static void unpack_bodies(void *context, size_t index) {
    SoftSolver *solver = context;
    const Strip *strip = &solver->strips.items[index];
    size_t width = slot_width(solver->dimensions, solver->turns);
    for (uint32_t slot = strip->first_slot + 1; slot < strip->first_slot + strip->slot_count;
         slot++) {
        SoftMotion *body = &solver->bodies.items[solver->body_in.items[slot]];
        const double *velocity = &solver->velocities.items[width * slot],
                     *travel = &solver->travels.items[width * slot];
        body->travel = body->end_velocity = vec_zero();
        for (size_t axis = 0; axis < (size_t)solver->dimensions; axis++) {
            body->travel.at[axis] = travel[axis] + velocity[axis];
            body->end_velocity.at[axis] = velocity[axis] / substep_time(solver);
        }
    }
    if (solver->turns)
        turning_unpack_bodies(solver, strip);
}

static Vec tangent_push(const SoftSolver *solver, const Batch *batch, size_t lane,
                        const SoftRow *row) {
    const Lanes *vectors = batch->vectors;
    return solver->dimensions == 2 ? vec_scale(tangent_of(row->normal), vectors[2][lane])
                                   : vec(vectors[3][lane], vectors[4][lane], vectors[5][lane]);
}

// After a substep. The kernel keeps no such sum, which few runs want.
static void sum_friction(void *context, size_t index) {
    SoftSolver *solver = context;
    const Strip *strip = &solver->strips.items[index];
    for (size_t i = 0; i < strip->lanes.count; i++) {
        if (strip->lanes.items[i] == NONE)
            continue;
        SoftRow *row = &solver->rows.items[strip->lanes.items[i]];
        Batch *batch = batch_at(solver, strip, i / LANES);
        Vec push = solver->turns ? turning_tangent_push(solver, batch, (int)(i % LANES), row)
                                 : vec_divide(tangent_push(solver, batch, i % LANES, row),
                                              pair_inverse_mass(solver, row));
        row->tangent_impulse = vec_add_scaled(row->tangent_impulse, push, 1 / substep_time(solver));
    }
}

// The slices at once, and then the rows between them.
static void for_each_strip(SoftSolver *solver, void (*task)(void *solver, size_t strip)) {
    pool_run(solver->pool, solver->strip_count - 1, task, solver);
    task(solver, solver->strip_count - 1);
}

void soft_run(SoftSolver *solver, int substeps) {
    solver->substeps = substeps;
    solver->stiffness = RELAXATIONS / substeps;
    solver->leak = GIVE * solver->stiffness;
    for_each_strip(solver, pack_strip);
    for (size_t i = 0; solver->sums_friction && i < solver->rows.count; i++)
        solver->rows.items[i].tangent_impulse = vec_zero();
    for (int substep = 0; substep < substeps; substep++) {
        if (solver->turns && substep > 0 &&
            substep % ((substeps + SWING_LOOKS - 1) / SWING_LOOKS) == 0)
            for_each_strip(solver, turning_follow_arms);
        for_each_strip(solver, soft_substep);
        if (solver->sums_friction)
            for_each_strip(solver, sum_friction);
        if (solver->hold)
            solver->hold(solver->hold_context, solver, substep);
    }
    for_each_strip(solver, unpack_bodies);
    if (solver->turns)
        parallel_for(solver->pool, solver->rows.count, turning_open_rows, solver);
}

static void unpack_rows(void *context, size_t index) {
    SoftSolver *solver = context;
    const Strip *strip = &solver->strips.items[index];
    double step = substep_time(solver);
    for (size_t i = 0; i < strip->lanes.count; i++) {
        if (strip->lanes.items[i] == NONE)
            continue;
        SoftRow *row = &solver->rows.items[strip->lanes.items[i]];
        const Batch *batch = batch_at(solver, strip, i / LANES);
        size_t lane = i % LANES;
        double force = 1 / (pair_inverse_mass(solver, row) * step * step);
        row->load = batch->push[lane] * force;
        row->tangent_load = vec_scale(tangent_push(solver, batch, lane, row), force);
        row->impulse = batch->pushed[lane] * force * step;
    }
}

void soft_finish(SoftSolver *solver) {
    for_each_strip(solver, solver->turns ? turning_unpack_rows : unpack_rows);
}

void soft_free(SoftSolver *solver) {
    for (size_t i = 0; i < solver->strips.count; i++) {
        ARRAY_FREE(&solver->strips.items[i].lanes);
        ARRAY_FREE(&solver->strips.items[i].batches);
    }
    ARRAY_FREE(&solver->bodies);
    ARRAY_FREE(&solver->rows);
    ARRAY_FREE(&solver->spins);
    ARRAY_FREE(&solver->levers);
    ARRAY_FREE(&solver->swings);
    ARRAY_FREE(&solver->strips);
    ARRAY_FREE(&solver->lifted_in);
    ARRAY_FREE(&solver->strip_of_body);
    ARRAY_FREE(&solver->strip_of_row);
    ARRAY_FREE(&solver->slot_of);
    ARRAY_FREE(&solver->body_in);
    ARRAY_FREE(&solver->by_strip);
    ARRAY_FREE(&solver->colour_of);
    ARRAY_FREE(&solver->next_lane);
    ARRAY_FREE(&solver->palettes);
    ARRAY_FREE(&solver->velocities);
    ARRAY_FREE(&solver->last_velocities);
    ARRAY_FREE(&solver->travels);
}
