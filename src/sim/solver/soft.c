// Packing bodies and rows for the substeps, and reading them back.
#include "sim/solver/soft.h"

#include "sim/common/space.h"
#include "sim/solver/soft_turning.h"

// In a frame: the looks at whether arms have swung.
enum { SWING_LOOKS = 6 };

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

INLINE double eased_gap(const SoftSolver *solver, const SoftRow *row, double push) {
    bool is_dent = -row->gap < solver->dent * row->width;
    double explained = (!is_dent          ? EXPLAINED_DEPTH
                        : solver->settles ? SETTLING_DEPTH
                                          : GIVE) *
                       push;
    return row->gap + (is_dent ? 1 : 1 - EASING) * greater(-row->gap - explained, 0);
}

// After the lane's push has been set.
INLINE void pack_spring(const SoftSolver *solver, Batch *batch, int lane, const SoftRow *row,
                        double usually_kept) {
    double push = batch->push[lane], kept = usually_kept;
    if (row->held_inverse_mass > 0) {
        double softness = 1 + row->held_inverse_mass / soft_inverse_mass(solver, row);
        push *= softness;
        kept = 1 / (1 + softness * solver->leak);
    }
    batch->gap[lane] = eased_gap(solver, row, push);
    batch->kept[lane] = kept;
}

// The substeps carry each body's last change of velocity forward, which applies the kick and the
// rows' last pushes without a pass of their own. So they start from a velocity before the first.
INLINE void pack_bodies(const SoftSolver *solver, const Strip *strip, int dimensions) {
    size_t width = slot_width(dimensions, solver->turns), at = width * strip->first_slot;
    double step = solver->step, *velocities = solver->velocities.items,
           *lasts = solver->last_velocities.items, *travels = solver->travels.items;
    for (size_t axis = 0; axis < width; axis++)
        velocities[at + axis] = lasts[at + axis] = travels[at + axis] = 0;
    for (uint32_t i = 1; i < strip->slot_count; i++) {
        const SoftMotion *body =
            &solver->bodies.items[solver->body_in.items[strip->first_slot + i]];
        at += width;
        velocities[at + width - 1] = lasts[at + width - 1] = travels[at + width - 1] = 0;
        for (size_t axis = 0; axis < (size_t)dimensions; axis++) {
            double stride = body->velocity.at[axis] * step;
            velocities[at + axis] = stride;
            travels[at + axis] = -stride;
            lasts[at + axis] = stride - body->kick.at[axis] * step / solver->substeps;
        }
    }
}

INLINE void pack_lane(const SoftSolver *solver, Batch *batch, int lane, const SoftRow *row,
                      int dimensions) {
    double inverse_mass = pair_inverse_mass(solver, row);
    double per_force = inverse_mass * solver->step * solver->step;
    double push = row->load * per_force,
           share_a = solver->bodies.items[row->a].inverse_mass / inverse_mass;
    Vec normal = vec_in(row->normal, dimensions), load = vec_in(row->tangent_load, dimensions),
        tangent =
            vec_scale(vec_add_scaled(load, normal, -dot_in(load, normal, dimensions)), per_force),
        change = vec_add_scaled(tangent, normal, push);
    uint32_t width = (uint32_t)slot_width(dimensions, false),
             a = width * solver->slot_of.items[row->a], b = width * solver->slot_of.items[row->b];
    batch->a[lane] = a;
    batch->b[lane] = b;
    batch->share_a[lane] = share_a;
    batch->friction[lane] = row->friction;
    batch->push[lane] = push;
    batch->pushed[lane] = 0;
    if (dimensions == 2)
        batch->vectors[2][lane] = dot_in(tangent, tangent_of(normal), 2);
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++) {
        batch->vectors[axis][lane] = normal.at[axis];
        if (dimensions == 3)
            batch->vectors[3 + axis][lane] = tangent.at[axis];
        (solver->last_velocities.items + a)[axis] += share_a * change.at[axis];
        (solver->last_velocities.items + b)[axis] -= (1 - share_a) * change.at[axis];
    }
}

INLINE void pack_strip_as(SoftSolver *solver, const Strip *strip, bool turns, int dimensions) {
    pack_bodies(solver, strip, dimensions);
    if (turns)
        turning_pack_bodies(solver, strip);
    size_t numbers = batch_numbers(dimensions, turns);
    uint32_t blank = strip->first_slot * (uint32_t)slot_width(dimensions, turns);
    double *next = (double *)batch_at(solver, strip, 0), kept = 1 / (1 + solver->leak);
    for (size_t first = 0; first < strip->lanes.count; first += LANES, next += numbers) {
        Batch *batch = (Batch *)next;
        const uint32_t *rows = strip->lanes.items + first;
        if (turns || rows[LANES - 1] == NONE)
            memset(batch, 0, numbers * sizeof(double));
        for (int lane = 0; lane < LANES; lane++) {
            if (rows[lane] == NONE) {
                batch->a[lane] = batch->b[lane] = blank;
                continue;
            }
            const SoftRow *row = &solver->rows.items[rows[lane]];
            if (turns)
                turning_pack_lane(solver, batch, lane, row);
            else
                pack_lane(solver, batch, lane, row, dimensions);
            pack_spring(solver, batch, lane, row, kept);
        }
    }
}

static void pack_strip(void *context, size_t index) {
    SoftSolver *solver = context;
    const Strip *strip = &solver->strips.items[index];
    if (solver->turns)
        IN_SPACE(solver->dimensions, pack_strip_as, solver, strip, true);
    else
        IN_SPACE(solver->dimensions, pack_strip_as, solver, strip, false);
}

static void unpack_bodies(void *context, size_t index) {
    SoftSolver *solver = context;
    const Strip *strip = &solver->strips.items[index];
    size_t width = slot_width(solver->dimensions, solver->turns);
    for (uint32_t slot = strip->first_slot + 1; slot < strip->first_slot + strip->slot_count;
         slot++) {
        SoftMotion *body = &solver->bodies.items[solver->body_in.items[slot]];
        Vec stride = read_linear(&solver->velocities.items[width * slot], solver->dimensions);
        body->travel =
            vec_add(read_linear(&solver->travels.items[width * slot], solver->dimensions), stride);
        body->end_velocity = vec_divide(stride, solver->step);
    }
    if (solver->turns)
        turning_unpack_bodies(solver, strip);
}

INLINE Vec tangent_push(const Batch *batch, size_t lane, const SoftRow *row, int dimensions) {
    const Lanes *vectors = batch->vectors;
    return dimensions == 2 ? vec_scale(tangent_of(row->normal), vectors[2][lane])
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
        Vec push = solver->turns
                       ? turning_tangent_push(solver, batch, (int)(i % LANES), row)
                       : vec_divide(tangent_push(batch, i % LANES, row, solver->dimensions),
                                    pair_inverse_mass(solver, row));
        row->tangent_impulse = vec_add_scaled(row->tangent_impulse, push, 1 / solver->step);
    }
}

// The slices at once, and then the rows between them.
static void for_each_strip(SoftSolver *solver, void (*task)(void *solver, size_t strip)) {
    pool_run(solver->pool, solver->strip_count - 1, task, solver);
    task(solver, solver->strip_count - 1);
}

void soft_run(SoftSolver *solver, int substeps) {
    solver->substeps = substeps;
    solver->step = solver->dt / substeps;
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

INLINE void unpack_rows_as(const SoftSolver *solver, const Strip *strip, int dimensions) {
    double step = solver->step;
    const double *numbers = (double *)batch_at(solver, strip, 0);
    for (size_t i = 0; i < strip->lanes.count; i++) {
        if (strip->lanes.items[i] == NONE)
            continue;
        SoftRow *row = &solver->rows.items[strip->lanes.items[i]];
        const Batch *batch =
            (const Batch *)(numbers + i / LANES * batch_numbers(dimensions, false));
        size_t lane = i % LANES;
        double force = 1 / (pair_inverse_mass(solver, row) * step * step);
        row->load = batch->push[lane] * force;
        row->tangent_load = vec_scale(tangent_push(batch, lane, row, dimensions), force);
        row->impulse = batch->pushed[lane] * force * step;
    }
}

static void unpack_rows(void *context, size_t index) {
    const SoftSolver *solver = context;
    IN_SPACE(solver->dimensions, unpack_rows_as, solver, &solver->strips.items[index]);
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
    ARRAY_FREE(&solver->ends);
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
