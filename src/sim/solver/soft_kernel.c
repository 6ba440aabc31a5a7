// The inner loop of a pile, four rows at a time. It is written once, with the compiler's vector
// types, and compiled twice: for any processor, and for AVX2. Each lane does the same IEEE
// operations in the same order either way, so the bits are the same.
#include "sim/solver/soft_kernel.h"

#include "base/inline.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

// Vectors go by address or by macro: passing one by value has no ABI until AVX is enabled.
typedef int64_t LaneMask __attribute__((vector_size(8 * LANES), aligned(8)));
typedef double Half __attribute__((vector_size(4 * LANES), aligned(8), may_alias));
typedef double Whole __attribute__((vector_size(8 * LANES), aligned(8), may_alias));

#define SHUFFLE __builtin_shufflevector
#define CHOOSE(mask, yes, no) ((Lanes)(((LaneMask)(yes) & (mask)) | ((LaneMask)(no) & ~(mask))))

// What a pass reads of the solver. It is a copy, which the pass's stores cannot be taken to change.
typedef struct {
    double *velocities;
    const double *travels;
    double stiffness;
    bool has_friction, has_rolling, has_avx2;
} Pass;

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))

AVX2 static inline void raise_with_avx2(Lanes *value, const Lanes *least) {
    *value = _mm256_max_pd(*value, *least);
}

AVX2 static inline void lower_with_avx2(Lanes *value, const Lanes *most) {
    *value = _mm256_min_pd(*value, *most);
}
#define OR_WITH_AVX2(pass, task, value, limit, portably)                                           \
    ((pass)->has_avx2 ? task##_with_avx2(value, limit) : (void)(*(value) = (portably)))
#else
#define OR_WITH_AVX2(pass, task, value, limit, portably) ((void)(pass), *(value) = (portably))
#endif

// These two are `greater` and `lesser`.
INLINE void raise_to(const Pass *pass, Lanes *value, const Lanes *least) {
    OR_WITH_AVX2(pass, raise, value, least, CHOOSE(*value > *least, *value, *least));
}

INLINE void lower_to(const Pass *pass, Lanes *value, const Lanes *most) {
    OR_WITH_AVX2(pass, lower, value, most, CHOOSE(*value < *most, *value, *most));
}

INLINE void hold_within(const Pass *pass, Lanes *value, const Lanes *limit) {
    Lanes least = -*limit;
    lower_to(pass, value, limit);
    raise_to(pass, value, &least);
}

// Two numbers from each lane's slot: those of the even lanes side by side, then those of the odd.
INLINE void load_twins(const double *table, const size_t slots[LANES], Lanes twins[2]) {
#pragma GCC unroll 2
    for (int lane = 0; lane < 2; lane++)
        twins[lane] = SHUFFLE(*(const Half *)(table + slots[lane]),
                              *(const Half *)(table + slots[lane + 2]), 0, 1, 2, 3);
}

INLINE void store_twins(double *table, const size_t slots[LANES], const Lanes twins[2]) {
#pragma GCC unroll 2
    for (int lane = 0; lane < 2; lane++) {
        *(Half *)(table + slots[lane]) = SHUFFLE(twins[lane], twins[lane], 0, 1);
        *(Half *)(table + slots[lane + 2]) = SHUFFLE(twins[lane], twins[lane], 2, 3);
    }
}

// From twins to a column for each of their numbers, or back.
INLINE void interleave(const Lanes from[2], Lanes to[2]) {
    to[0] = SHUFFLE(from[0], from[1], 0, 4, 2, 6);
    to[1] = SHUFFLE(from[0], from[1], 1, 5, 3, 7);
}

INLINE void find_slots(const Batch *batch, size_t slots[2][LANES]) {
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++) {
        slots[0][lane] = batch->a[lane];
        slots[1][lane] = batch->b[lane];
    }
}

// An open gap may close within the substep. A closed one pushes back a little harder each time, and
// its push leaks away, so that the two balance at a depth in proportion to the load.
INLINE void update_push(const Pass *pass, Batch *batch, const Lanes *parting, const Lanes *opened,
                        Lanes *added) {
    Lanes gap = batch->gap + *opened, depth = gap * pass->stiffness, none = {0};
    raise_to(pass, &gap, &depth);
    Lanes push = (batch->push - *parting - gap) * batch->kept;
    raise_to(pass, &push, &none);
    *added = push - batch->push;
    batch->push = push;
    batch->pushed += push;
}

// The columns of b less those of a.
INLINE void subtract_twins(const Lanes a[2], const Lanes b[2], Lanes columns[2]) {
    const Lanes twins[2] = {b[0] - a[0], b[1] - a[1]};
    interleave(twins, columns);
}

INLINE void solve_2d(const Pass *pass, Batch *batch) {
    Lanes a[2], b[2], travel[2], velocity[2], added, x = batch->vectors[0], y = batch->vectors[1];
    size_t slots[2][LANES];
    find_slots(batch, slots);
    load_twins(pass->travels, slots[0], a);
    load_twins(pass->travels, slots[1], b);
    subtract_twins(a, b, travel);
    load_twins(pass->velocities, slots[0], a);
    load_twins(pass->velocities, slots[1], b);
    subtract_twins(a, b, velocity);
    Lanes parting = x * velocity[0] + y * velocity[1], opened = x * travel[0] + y * travel[1];
    update_push(pass, batch, &parting, &opened, &added);
    Lanes change_x = added * x, change_y = added * y;
    if (pass->has_friction) {
        Lanes limit = batch->friction * batch->push,
              tangent = batch->vectors[2] - (x * velocity[1] - y * velocity[0]);
        hold_within(pass, &tangent, &limit);
        Lanes tightened = tangent - batch->vectors[2];
        batch->vectors[2] = tangent;
        change_x -= tightened * y;
        change_y += tightened * x;
    }
    const Lanes on_a[2] = {change_x * batch->share_a, change_y * batch->share_a},
                on_b[2] = {change_x - on_a[0], change_y - on_a[1]};
    Lanes twins[2];
    interleave(on_a, twins);
    a[0] -= twins[0], a[1] -= twins[1];
    interleave(on_b, twins);
    b[0] += twins[0], b[1] += twins[1];
    store_twins(pass->velocities, slots[0], a);
    store_twins(pass->velocities, slots[1], b);
}

INLINE void transpose(const Lanes lines[4], Lanes columns[4]) {
    Lanes low[2], high[2];
    interleave(lines, low);
    interleave(lines + 2, high);
    columns[0] = SHUFFLE(low[0], high[0], 0, 1, 4, 5);
    columns[1] = SHUFFLE(low[1], high[1], 0, 1, 4, 5);
    columns[2] = SHUFFLE(low[0], high[0], 2, 3, 6, 7);
    columns[3] = SHUFFLE(low[1], high[1], 2, 3, 6, 7);
}

// Four numbers of b less those of a, for each lane.
INLINE void gather(const double *table, const Batch *batch, Lanes columns[4]) {
    Lanes lines[LANES];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++)
        lines[lane] =
            *(const Whole *)(table + batch->b[lane]) - *(const Whole *)(table + batch->a[lane]);
    transpose(lines, columns);
}

// The tangent push is limited to a disc, so friction is the same in every direction.
INLINE void friction_3d(Batch *batch, const Lanes velocity[3], const Lanes *parting,
                        Lanes change[3]) {
    Lanes tangent[3], square = {0}, needed;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        tangent[axis] =
            batch->vectors[3 + axis] - (velocity[axis] - *parting * batch->vectors[axis]);
        square += tangent[axis] * tangent[axis];
    }
    needed = (Lanes){sqrt(square[0]), sqrt(square[1]), sqrt(square[2]), sqrt(square[3])};
    Lanes limit = batch->friction * batch->push, whole = {1, 1, 1, 1};
    Lanes ratio = CHOOSE(needed > limit, limit / needed, whole);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        change[axis] += tangent[axis] * ratio - batch->vectors[3 + axis];
        batch->vectors[3 + axis] = tangent[axis] * ratio;
    }
}

INLINE void solve_3d(const Pass *pass, Batch *batch) {
    const Lanes *normal = batch->vectors;
    Lanes velocity[4], travel[4], added, lines[LANES];
    gather(pass->velocities, batch, velocity);
    gather(pass->travels, batch, travel);
    Lanes parting = normal[0] * velocity[0] + normal[1] * velocity[1] + normal[2] * velocity[2];
    Lanes opened = normal[0] * travel[0] + normal[1] * travel[1] + normal[2] * travel[2];
    update_push(pass, batch, &parting, &opened, &added);
    Lanes change[4] = {added * normal[0], added * normal[1], added * normal[2], {0}};
    if (pass->has_friction)
        friction_3d(batch, velocity, &parting, change);
    transpose(change, lines);
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++) {
        Lanes on_a = lines[lane] * batch->share_a[lane];
        *(Whole *)(pass->velocities + batch->a[lane]) -= on_a;
        *(Whole *)(pass->velocities + batch->b[lane]) += lines[lane] - on_a;
    }
}

INLINE void load_slots(const double *table, const size_t slots[LANES], size_t width,
                       Lanes *columns) {
#pragma GCC unroll 3
    for (size_t column = 0; column + 1 < width; column += 2) {
        Lanes twins[2];
        load_twins(table + column, slots, twins);
        interleave(twins, columns + column);
    }
    if (width % 2 == 0)
        return;
    const double *last = table + width - 1;
    Half low = {last[slots[0]], last[slots[1]]}, high = {last[slots[2]], last[slots[3]]};
    columns[width - 1] = SHUFFLE(low, high, 0, 1, 2, 3);
}

INLINE void store_slots(double *table, const size_t slots[LANES], size_t width,
                        const Lanes *columns) {
#pragma GCC unroll 3
    for (size_t column = 0; column + 1 < width; column += 2) {
        Lanes twins[2];
        interleave(columns + column, twins);
        store_twins(table + column, slots, twins);
    }
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++)
        if (width % 2)
            table[slots[lane] + width - 1] = columns[width - 1][lane];
}

INLINE void cross_3d(const Lanes *a, const Lanes *b, Lanes *product) {
#pragma GCC unroll 6
    for (int i = 0; i < 3; i++)
        product[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

// The velocity or the travel of b's point relative to a's, and the part of it along the normal.
INLINE void move_points(const LeverLanes *lanes, const Lanes *a, const Lanes *b, int dimensions,
                        Lanes relative[3], Lanes *along) {
    Lanes swept[2][3];
#pragma GCC unroll 6
    for (int side = 0; side < 2; side++) {
        const Lanes *turn = (side ? b : a) + dimensions, *arm = lanes->arms[side];
        if (dimensions == 3)
            cross_3d(turn, arm, swept[side]);
        else
            swept[side][0] = -(*turn * arm[1]), swept[side][1] = *turn * arm[0];
    }
#pragma GCC unroll 6
    for (int axis = 0; axis < dimensions; axis++) {
        relative[axis] = (b[axis] + swept[1][axis]) - (a[axis] + swept[0][axis]);
        Lanes part = relative[axis] * lanes->normal[axis];
        *along = axis == 0 ? part : *along + part;
    }
}

// Moves a tangent push or a torque against a slip, as far as its limit allows. The slip is replaced
// by the change.
INLINE void resist(const Pass *pass, Lanes *held, const Lanes *gain, const Lanes *limit, int axes,
                   Lanes *slip) {
    Lanes wanted[3], square = {0}, whole = {1, 1, 1, 1};
#pragma GCC unroll 6
    for (int axis = 0; axis < axes; axis++) {
        wanted[axis] = held[axis] - *gain * slip[axis];
        square += wanted[axis] * wanted[axis];
    }
    if (axes == 1) {
        hold_within(pass, wanted, limit);
    } else {
        Lanes needed = {sqrt(square[0]), sqrt(square[1]), sqrt(square[2]), sqrt(square[3])};
        Lanes ratio = CHOOSE(needed > *limit, *limit / needed, whole);
#pragma GCC unroll 6
        for (int axis = 0; axis < axes; axis++)
            wanted[axis] *= ratio;
    }
#pragma GCC unroll 6
    for (int axis = 0; axis < axes; axis++) {
        slip[axis] = wanted[axis] - held[axis];
        held[axis] = wanted[axis];
    }
}

// Gives b a torque, or a its opposite.
INLINE void twist(const LeverLanes *lanes, int side, const Lanes *torque, int axes, Lanes *spin) {
    const Lanes *share = lanes->turn_shares[side];
#pragma GCC unroll 6
    for (int i = 0; i < axes; i++) {
        Lanes added = share[i] * torque[i];
        if (axes == 3)
            added += share[3 + (i + 2) % 3] * torque[(i + 1) % 3] +
                     share[3 + (i + 1) % 3] * torque[(i + 2) % 3];
        spin[i] = side ? spin[i] + added : spin[i] - added;
    }
}

// The change of the whole push, once friction has answered to what was added along the normal.
INLINE void add_friction(const Pass *pass, Batch *batch, const LeverLanes *lanes,
                         const Lanes *velocity, const Lanes *parting, const Lanes *added,
                         int dimensions, Lanes *change) {
    const Lanes *normal = lanes->normal;
    int axes = turn_axes(dimensions);
    Lanes slip[3], limit = batch->friction * batch->push;
#pragma GCC unroll 6
    for (int axis = 0; axis < axes; axis++)
        slip[axis] = (dimensions == 2 ? normal[0] * velocity[1] - normal[1] * velocity[0]
                                      : velocity[axis] - *parting * normal[axis]) +
                     *added * lanes->coupling[axis];
    resist(pass, lanes->tangent, lanes->tangent_gain, &limit, axes, slip);
    if (dimensions == 2)
        slip[1] = slip[0] * normal[0], slip[0] = -(slip[0] * normal[1]);
#pragma GCC unroll 6
    for (int axis = 0; axis < dimensions; axis++)
        change[axis] = *added * normal[axis] + slip[axis];
}

INLINE void solve_turning(const Pass *pass, Batch *batch, int dimensions) {
    const LeverLanes lanes = lever_lanes(batch, dimensions);
    size_t width = slot_width(dimensions, true);
    int axes = turn_axes(dimensions);
    Lanes a[6], b[6], velocity[3], travel[3], parting, opened, added, change[3], torque[3];
    size_t slots[2][LANES];
    find_slots(batch, slots);
    load_slots(pass->travels, slots[0], width, a);
    load_slots(pass->travels, slots[1], width, b);
    move_points(&lanes, a, b, dimensions, travel, &opened);
    load_slots(pass->velocities, slots[0], width, a);
    load_slots(pass->velocities, slots[1], width, b);
    move_points(&lanes, a, b, dimensions, velocity, &parting);
    update_push(pass, batch, &parting, &opened, &added);
    add_friction(pass, batch, &lanes, velocity, &parting, &added, dimensions, change);
#pragma GCC unroll 6
    for (int axis = 0; axis < dimensions; axis++) {
        a[axis] -= change[axis] * batch->share_a;
        b[axis] += change[axis] * *lanes.share_b;
    }
#pragma GCC unroll 6
    for (int side = 0; side < 2; side++) {
        const Lanes *arm = lanes.arms[side];
        if (dimensions == 3)
            cross_3d(arm, change, torque);
        else
            torque[0] = arm[0] * change[1] - arm[1] * change[0];
        twist(&lanes, side, torque, axes, (side ? b : a) + dimensions);
    }
    if (pass->has_rolling) {
        Lanes limit = *lanes.rolling * batch->push;
#pragma GCC unroll 6
        for (int axis = 0; axis < axes; axis++)
            torque[axis] = b[dimensions + axis] - a[dimensions + axis];
        resist(pass, lanes.roll, lanes.roll_gain, &limit, axes, torque);
        twist(&lanes, 0, torque, axes, a + dimensions);
        twist(&lanes, 1, torque, axes, b + dimensions);
    }
    store_slots(pass->velocities, slots[0], width, a);
    store_slots(pass->velocities, slots[1], width, b);
}

#define MOVE_ON(Type, at)                                                                          \
    do {                                                                                           \
        Type velocity = *(Type *)(velocities + (at));                                              \
        *(Type *)(travels + (at)) += velocity;                                                     \
        *(Type *)(velocities + (at)) = velocity + (velocity - *(Type *)(lasts + (at)));            \
        *(Type *)(lasts + (at)) = velocity;                                                        \
    } while (false)

INLINE void move_bodies(const SoftSolver *solver, const Strip *strip, size_t width) {
    double *velocities = solver->velocities.items, *travels = solver->travels.items,
           *lasts = solver->last_velocities.items;
    size_t at = width * strip->first_slot, end = at + width * strip->slot_count;
    for (; at + LANES <= end; at += LANES)
        MOVE_ON(Whole, at);
    for (; at < end; at++)
        MOVE_ON(double, at);
}

INLINE void substep_as(const SoftSolver *solver, const Strip *strip, Pass pass, int dimensions,
                       bool turns) {
    double *numbers = (double *)batch_at(solver, strip, 0);
    move_bodies(solver, strip, slot_width(dimensions, turns));
    for (size_t left = strip->lanes.count / LANES; left > 0;
         left--, numbers += batch_numbers(dimensions, turns))
        if (turns)
            solve_turning(&pass, (Batch *)numbers, dimensions);
        else if (dimensions == 2)
            solve_2d(&pass, (Batch *)numbers);
        else
            solve_3d(&pass, (Batch *)numbers);
}

INLINE void substep(const SoftSolver *solver, const Strip *strip, bool has_avx2) {
    Pass pass = {solver->velocities.items, solver->travels.items, solver->stiffness,
                 solver->has_friction,     solver->has_rolling,   has_avx2};
    if (solver->turns && solver->dimensions == 3)
        substep_as(solver, strip, pass, 3, true);
    else if (solver->turns)
        substep_as(solver, strip, pass, 2, true);
    else if (solver->dimensions == 3)
        substep_as(solver, strip, pass, 3, false);
    else
        substep_as(solver, strip, pass, 2, false);
}

#ifdef __x86_64__
AVX2 static void substep_avx2(const SoftSolver *solver, const Strip *strip) {
    substep(solver, strip, true);
}
#endif

void soft_substep(void *context, size_t strip) {
    const SoftSolver *solver = context;
#ifdef __x86_64__
    if (!solver->portable && __builtin_cpu_supports("avx2")) {
        substep_avx2(solver, &solver->strips.items[strip]);
        return;
    }
#endif
    substep(solver, &solver->strips.items[strip], false);
}
