// The inner loop holds each arm still, so a gap follows the tangent of its corner's arc. When a
// body has swung too far for that, its rows get new arms, for their torques as for their gaps: were
// the gaps alone to follow, the springs would make energy.
#include "sim/solver/soft_turning.h"

#include "sim/common/space.h"
#include "sim/solver/lever.h"

// Of a row's width: how far an arc may leave its tangent.
#define MOST_BEND 1e-3

// In radians. Up to this, three terms of a sine or cosine are good to 1e-10.
#define SLIGHT_TURN 0.125

// A row's impulses in one substep, times that substep's length.
typedef struct {
    double push, pushed;
    Vec tangent, roll;
} Loads;

static const SoftLever *lever_of(const SoftSolver *solver, const SoftRow *row) {
    return &solver->levers.items[row - solver->rows.items];
}

static uint32_t body_on(const SoftRow *row, int side) {
    return side ? row->b : row->a;
}

INLINE void put_vec(Lanes *lanes, int lane, Vec value, int count) {
    for (int axis = 0; axis < count; axis++)
        lanes[axis][lane] = value.at[axis];
}

INLINE Vec get_vec(const Lanes *lanes, int lane, int count) {
    return vec(lanes[0][lane], count > 1 ? lanes[1][lane] : 0, count > 2 ? lanes[2][lane] : 0);
}

// In 2D an angular vector is kept as one number, and so is a tangent one.
INLINE Vec shorten(Vec value, Vec direction_in_2d, int dimensions) {
    return dimensions == 2 ? vec(vec_dot(value, direction_in_2d), 0, 0) : value;
}

INLINE Vec lengthen(Vec kept, Vec direction_in_2d, int dimensions) {
    return dimensions == 2 ? vec_scale(direction_in_2d, kept.x) : kept;
}

// As it stands between two substeps.
INLINE Vec turn_in(const SoftSolver *solver, size_t start_of_slot, int dimensions) {
    return vec_add(read_angular(solver->travels.items + start_of_slot, dimensions),
                   read_angular(solver->velocities.items + start_of_slot, dimensions));
}

INLINE Swing *swing_at(const SoftSolver *solver, uint32_t start_of_slot, int dimensions) {
    return &solver->swings.items[start_of_slot / slot_width(dimensions, true)];
}

void turning_pack_bodies(SoftSolver *solver, const Strip *strip) {
    int dimensions = solver->dimensions;
    size_t width = slot_width(dimensions, true);
    for (uint32_t slot = strip->first_slot + 1; slot < strip->first_slot + strip->slot_count;
         slot++) {
        Vec spin =
            vec_scale(solver->spins.items[solver->body_in.items[slot]].velocity, solver->step);
        write_angular(&solver->velocities.items[width * slot], spin, dimensions);
        write_angular(&solver->travels.items[width * slot], vec_negate(spin), dimensions);
        write_angular(&solver->last_velocities.items[width * slot], spin, dimensions);
    }
    memset(&solver->swings.items[strip->first_slot], 0, strip->slot_count * sizeof(Swing));
}

void turning_unpack_bodies(SoftSolver *solver, const Strip *strip) {
    size_t width = slot_width(solver->dimensions, true);
    for (uint32_t slot = strip->first_slot + 1; slot < strip->first_slot + strip->slot_count;
         slot++) {
        SoftSpin *spin = &solver->spins.items[solver->body_in.items[slot]];
        spin->turn = turn_in(solver, width * slot, solver->dimensions);
        spin->end_velocity =
            vec_divide(read_angular(&solver->velocities.items[width * slot], solver->dimensions),
                       solver->step);
    }
}

INLINE Vec spin_from(const SoftSolver *solver, uint32_t body, Vec torque, int dimensions) {
    const Mat3 *inverse = &solver->spins.items[body].inverse_inertia;
    return dimensions == 2 ? vec(0, 0, inverse->column[2].z * torque.z)
                           : mat3_apply(inverse, torque);
}

// The relative velocity that a unit impulse adds at the ends of the arms.
INLINE Vec yield(const SoftSolver *solver, const SoftRow *row, const Vec arms[2], Vec direction,
                 int dimensions) {
    const SoftMotion *bodies = solver->bodies.items;
    Vec sum = vec_scale(direction, bodies[row->a].inverse_mass + bodies[row->b].inverse_mass);
    for (int side = 0; side < 2; side++) {
        Vec arm = arms[side];
        Vec spin = spin_from(solver, body_on(row, side), vec_cross(arm, direction), dimensions);
        sum = vec_add(sum,
                      dimensions == 2 ? vec_scale(tangent_of(arm), spin.z) : vec_cross(spin, arm));
    }
    return sum;
}

double turning_inverse_mass(const SoftSolver *solver, const SoftRow *row, const SoftLever *lever) {
    return vec_dot(IN_SPACE(solver->dimensions, yield, solver, row, lever->arms, row->normal),
                   row->normal);
}

// The most slip that a unit of tangent impulse adds, in any direction.
INLINE double tangent_yield(const SoftSolver *solver, const SoftRow *row, const Vec arms[2],
                            int dimensions) {
    Vec first = dimensions == 2 ? tangent_of(row->normal) : any_tangent(row->normal);
    Vec added = yield(solver, row, arms, first, dimensions);
    double along_first = vec_dot(added, first);
    if (dimensions == 2)
        return along_first;
    Vec second = vec_cross(row->normal, first);
    double along_second = vec_dot(yield(solver, row, arms, second, dimensions), second);
    double half = (along_first - along_second) / 2, shared = vec_dot(added, second);
    return along_second + half + sqrt(half * half + shared * shared);
}

// No less than the most relative spin that a unit of torque adds, by Gershgorin's theorem.
static double roll_yield(const SoftSolver *solver, const SoftRow *row) {
    const Vec *a = solver->spins.items[row->a].inverse_inertia.column,
              *b = solver->spins.items[row->b].inverse_inertia.column;
    double most = 0;
    for (int axis = solver->dimensions == 2 ? 2 : 0; axis < 3; axis++) {
        Vec column = vec_abs(vec_add(a[axis], b[axis]));
        most = greater(most, column.x + column.y + column.z);
    }
    return most;
}

// Adds the loads to the change that the next substep carries forward, or with -1 takes them out.
INLINE void carry(SoftSolver *solver, const SoftRow *row, const Vec arms[2], const Loads *loads,
                  double sign, int dimensions) {
    Vec force = vec_add_scaled(loads->tangent, row->normal, loads->push);
    for (int side = 0; side < 2; side++) {
        uint32_t body = body_on(row, side);
        double *last = &solver->last_velocities
                            .items[slot_width(dimensions, true) * solver->slot_of.items[body]];
        double factor = side ? -sign : sign;
        for (int axis = 0; axis < dimensions; axis++)
            last[axis] += factor * solver->bodies.items[body].inverse_mass * force.at[axis];
        Vec spin =
            spin_from(solver, body, vec_add(vec_cross(arms[side], force), loads->roll), dimensions);
        write_angular(last, vec_add_scaled(read_angular(last, dimensions), spin, factor),
                      dimensions);
    }
}

// Writes all of a lane that depends on its arms.
INLINE void aim(SoftSolver *solver, Batch *batch, int lane, const SoftRow *row, const Vec arms[2],
                const Loads *loads, int dimensions) {
    const LeverLanes lanes = lever_lanes(batch, dimensions);
    int axes = turn_axes(dimensions);
    Vec normal = row->normal, across = tangent_of(normal);
    Vec added = yield(solver, row, arms, normal, dimensions);
    double inverse_mass = vec_dot(added, normal), mass = 1 / inverse_mass;
    (*lanes.inverse_mass)[lane] = inverse_mass;
    batch->share_a[lane] = solver->bodies.items[row->a].inverse_mass * mass;
    (*lanes.share_b)[lane] = solver->bodies.items[row->b].inverse_mass * mass;
    (*lanes.tangent_gain)[lane] = inverse_mass / tangent_yield(solver, row, arms, dimensions);
    added = dimensions == 2 ? shorten(added, across, 2) : vec_across(added, normal);
    put_vec(lanes.coupling, lane, vec_scale(added, mass), axes);
    for (int side = 0; side < 2; side++) {
        const Vec *inverse = solver->spins.items[body_on(row, side)].inverse_inertia.column;
        Vec diagonal = vec(inverse[0].x, inverse[1].y, inverse[2].z);
        put_vec(lanes.arms[side], lane, arms[side], dimensions);
        put_vec(lanes.turn_shares[side], lane,
                vec_scale(dimensions == 2 ? vec(diagonal.z, 0, 0) : diagonal, mass), axes);
        if (dimensions == 3)
            put_vec(lanes.turn_shares[side] + 3, lane,
                    vec_scale(vec(inverse[1].z, inverse[2].x, inverse[0].y), mass), 3);
    }
    batch->push[lane] = loads->push * inverse_mass;
    batch->pushed[lane] = loads->pushed * inverse_mass;
    put_vec(lanes.tangent, lane,
            vec_scale(shorten(loads->tangent, across, dimensions), inverse_mass), axes);
    if (solver->has_rolling) {
        double spin = roll_yield(solver, row);
        (*lanes.roll_gain)[lane] = spin > 0 ? inverse_mass / spin : 0;
        put_vec(lanes.roll, lane,
                vec_scale(shorten(loads->roll, vec(0, 0, 1), dimensions), inverse_mass), axes);
    }
    carry(solver, row, arms, loads, 1, dimensions);
}

INLINE Loads loads_in(Batch *batch, int lane, const SoftRow *row, int dimensions) {
    const LeverLanes lanes = lever_lanes(batch, dimensions);
    int axes = turn_axes(dimensions);
    double mass = 1 / (*lanes.inverse_mass)[lane];
    return (Loads){
        batch->push[lane] * mass, batch->pushed[lane] * mass,
        lengthen(vec_scale(get_vec(lanes.tangent, lane, axes), mass), tangent_of(row->normal),
                 dimensions),
        lengthen(vec_scale(get_vec(lanes.roll, lane, axes), mass), vec(0, 0, 1), dimensions)};
}

INLINE void pack_lane_as(SoftSolver *solver, Batch *batch, int lane, const SoftRow *row,
                         int dimensions) {
    const SoftLever *lever = lever_of(solver, row);
    const LeverLanes lanes = lever_lanes(batch, dimensions);
    double square = solver->step * solver->step;
    uint32_t width = (uint32_t)slot_width(dimensions, true);
    batch->a[lane] = width * solver->slot_of.items[row->a];
    batch->b[lane] = width * solver->slot_of.items[row->b];
    batch->friction[lane] = row->friction;
    (*lanes.rolling)[lane] = lever->rolling;
    put_vec(lanes.normal, lane, row->normal, dimensions);
    Loads loads = {.push = row->load * square,
                   .tangent = vec_scale(vec_across(row->tangent_load, row->normal), square),
                   .roll =
                       lever->rolling > 0 ? vec_scale(lever->rolling_load, square) : vec_zero()};
    aim(solver, batch, lane, row, lever->arms, &loads, dimensions);
    for (int side = 0; side < 2; side++) {
        Swing *swing = swing_at(solver, side ? batch->b[lane] : batch->a[lane], dimensions);
        double core_squared = vec_dot(lever->cores[side], lever->cores[side]),
               known = swing->reach * row->width;
        if (core_squared > known * known)
            swing->reach =
                greater(swing->reach, row->width > 0 ? sqrt(core_squared) / row->width : 1);
    }
}

void turning_pack_lane(SoftSolver *solver, Batch *batch, int lane, const SoftRow *row) {
    if (solver->dimensions == 2)
        pack_lane_as(solver, batch, lane, row, 2);
    else
        pack_lane_as(solver, batch, lane, row, 3);
}

INLINE Vec turn_cross(Vec turn, Vec arm, int dimensions) {
    return dimensions == 2 ? vec(-(turn.z * arm.y), turn.z * arm.x, 0) : vec_cross(turn, arm);
}

// How far a turn moves the end of a core. A series does for the slight turns of most of a pile.
INLINE Vec swept_by(Vec turn, Vec core, int dimensions) {
    double square = dimensions == 2 ? turn.z * turn.z : vec_dot(turn, turn);
    if (square > SLIGHT_TURN * SLIGHT_TURN && !vec_is_zero(core))
        return vec_sub(quat_rotate(quat_from_rotation(turn), core), core);
    Vec first = turn_cross(turn, core, dimensions);
    return vec_add_scaled(vec_scale(first, 1 - square * (1.0 / 6 - square * (1.0 / 120))),
                          turn_cross(turn, first, dimensions),
                          0.5 - square * (1.0 / 24 - square * (1.0 / 720)));
}

INLINE void open_rows(SoftSolver *solver, Chunk rows, int dimensions) {
    for (size_t i = rows.first; i < rows.end; i++) {
        const SoftRow *row = &solver->rows.items[i];
        SoftLever *lever = &solver->levers.items[i];
        Vec moved[2];
        for (int side = 0; side < 2; side++) {
            Vec turn = solver->spins.items[body_on(row, side)].turn, core = lever->cores[side];
            moved[side] = turn_cross(turn, vec_sub(lever->arms[side], core), dimensions);
            if (!vec_is_zero(core))
                moved[side] = vec_add(swept_by(turn, core, dimensions), moved[side]);
        }
        lever->opened = vec_dot(vec_sub(moved[1], moved[0]), row->normal);
    }
}

void turning_open_rows(void *context, Chunk rows) {
    SoftSolver *solver = context;
    if (solver->dimensions == 2)
        open_rows(solver, rows, 2);
    else
        open_rows(solver, rows, 3);
}

INLINE void follow_lane(SoftSolver *solver, Batch *batch, int lane, const SoftRow *row,
                        int dimensions) {
    const SoftLever *lever = lever_of(solver, row);
    const LeverLanes lanes = lever_lanes(batch, dimensions);
    Loads loads = loads_in(batch, lane, row, dimensions);
    Vec arms[2] = {get_vec(lanes.arms[0], lane, dimensions),
                   get_vec(lanes.arms[1], lane, dimensions)};
    carry(solver, row, arms, &loads, -1, dimensions);
    // What the inner loop will miss of each point's way, by taking the new arm for the whole turn.
    Vec missed[2];
    for (int side = 0; side < 2; side++) {
        Vec turn = turn_in(solver, side ? batch->b[lane] : batch->a[lane], dimensions);
        Vec swept = swept_by(turn, lever->cores[side], dimensions);
        arms[side] = vec_add(lever->arms[side], swept);
        missed[side] =
            vec_sub(swept, turn_cross(turn, vec_add(lever->cores[side], swept), dimensions));
    }
    double bend = vec_dot(vec_sub(missed[1], missed[0]), row->normal);
    batch->gap[lane] += bend - (*lanes.bend)[lane];
    (*lanes.bend)[lane] = bend;
    aim(solver, batch, lane, row, arms, &loads, dimensions);
}

INLINE void follow_lanes(SoftSolver *solver, const Strip *strip, int dimensions) {
    for (size_t i = 0; i < strip->lanes.count; i++) {
        Batch *batch = batch_at(solver, strip, i / LANES);
        int lane = (int)(i % LANES);
        if (swing_at(solver, batch->a[lane], dimensions)->has_swung ||
            swing_at(solver, batch->b[lane], dimensions)->has_swung)
            follow_lane(solver, batch, lane, &solver->rows.items[strip->lanes.items[i]],
                        dimensions);
    }
}

static bool mark_swung(SoftSolver *solver, const Strip *strip) {
    bool any = false;
    for (uint32_t slot = strip->first_slot; slot < strip->first_slot + strip->slot_count; slot++) {
        Swing *swing = &solver->swings.items[slot];
        if (swing->reach == 0)
            continue;
        Vec turn = turn_in(solver, slot_width(solver->dimensions, true) * slot, solver->dimensions),
            since = vec_sub(turn, swing->aimed_turn);
        // Nothing brings an anchor's rider back from its tangent, so the bends would add up.
        bool is_anchor = solver->bodies.items[solver->body_in.items[slot]].inverse_mass == 0;
        swing->has_swung = swing->reach * vec_dot(since, since) > (is_anchor ? 0 : 2 * MOST_BEND);
        if (swing->has_swung)
            swing->aimed_turn = turn;
        any |= swing->has_swung;
    }
    return any;
}

void turning_follow_arms(void *context, size_t index) {
    SoftSolver *solver = context;
    Strip *strip = &solver->strips.items[index];
    strip->has_swung = mark_swung(solver, strip);
    // The rows between slices come last, and are on the others' bodies.
    for (size_t i = 0; index == solver->strip_count - 1 && i < index; i++)
        strip->has_swung |= solver->strips.items[i].has_swung;
    if (strip->has_swung)
        IN_SPACE(solver->dimensions, follow_lanes, solver, strip);
}

Vec turning_tangent_push(const SoftSolver *solver, Batch *batch, int lane, const SoftRow *row) {
    return loads_in(batch, lane, row, solver->dimensions).tangent;
}

void turning_unpack_rows(void *context, size_t index) {
    SoftSolver *solver = context;
    const Strip *strip = &solver->strips.items[index];
    double step = solver->step, force = 1 / (step * step);
    for (size_t i = 0; i < strip->lanes.count; i++) {
        uint32_t number = strip->lanes.items[i];
        if (number == NONE)
            continue;
        SoftRow *row = &solver->rows.items[number];
        Loads loads =
            loads_in(batch_at(solver, strip, i / LANES), (int)(i % LANES), row, solver->dimensions);
        row->load = loads.push * force;
        row->tangent_load = vec_scale(loads.tangent, force);
        row->impulse = loads.pushed * force * step;
        solver->levers.items[number].rolling_load = vec_scale(loads.roll, force);
    }
}
