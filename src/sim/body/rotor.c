#include "sim/body/rotor.h"

#include "geom/parts.h"
#include "geom/turned_faces.h"
#include "model/turning.h"
#include "sim/body/course.h"

#include <inttypes.h>

enum { PREFETCH_DISTANCE = 8 };

static bool are_alike(const Body *a, const Body *b) {
    return a->form == b->form && a->mass == b->mass && a->traits->type == b->traits->type &&
           vec_equal(a->traits->inertia, b->traits->inertia);
}

static Rotor rotor_for(const Body *body, const Shape *shape) {
    Vec pivot = body_pivot(body);
    double radius = shape_radius_about(shape, pivot);
    return (Rotor){.arm = vec_negate(pivot),
                   .inertia = body_inertia(body),
                   .bound = {.kind = SHAPE_BALL,
                             .dimensions = shape->dimensions,
                             .radius = radius,
                             .half = vec_in(vec(radius, radius, radius), shape->dimensions)}};
}

static Tumble tumble_for(const Bodies *bodies, Rank rank, Quat turn, Vec spin, SpinKind kind) {
    const Inertia *inertia = &bodies->rotors[rank].inertia;
    return kind == SPIN_FREE && bodies->env->dimensions == 3 && mover_of(bodies, rank)->spins
               ? tumble_free(turn, spin, inertia->axes, inertia->moments)
               : tumble_steady(turn, spin);
}

static bool is_too_fast(const Env *env, const Tumble *tumble) {
    return !tumble_is_steady(tumble) &&
           tumble_pieces(tumble, env->dt) > 64 + (double)env->scenario->max_hits / 64;
}

// Every question about a tumble costs its pieces, so too many end the run. The spin is then made
// steady, for what is left of the phase.
static void limit_tumble(Bodies *bodies, Rank rank) {
    Env *env = bodies->env;
    Tumble *tumble = &bodies->rotors[rank].tumble;
    if (!is_too_fast(env, tumble))
        return;
    *tumble = tumble_steady(tumble->turn, tumble->spin);
    ENV_FAIL(env,
             "frame %" PRId64 ": \"%s\" tumbles too fast to be followed. Shorten \"dt\" or raise "
             "\"max_hits\"",
             env->frame, body_of(env, rank)->id);
}

void set_up_rotor(Bodies *bodies, Rank rank, Rank like) {
    const Scenario *scenario = bodies->env->scenario;
    const Body *body = body_of(bodies->env, rank);
    Mover *mover = &bodies->movers[rank];
    Rotor *rotor = &bodies->rotors[rank];
    *rotor = like != NO_RANK && are_alike(body, body_of(bodies->env, like))
                 ? bodies->rotors[like]
                 : rotor_for(body, mover->shape);
    rotor->shape = mover->shape;
    mover->turns = true;
    mover->spins = body->traits->spin;
    mover->swings = !shape_is_round_about(mover->shape, rotor->arm);
    if (mover->swings) {
        mover->shape = &rotor->bound;
        mover->plain = mover->ball = false;
    }
    rotor->angle = to_radians(scenario, form_angle(body->form));
    rotor->tumble = tumble_for(bodies, rank, quat_identity(),
                               vec_to_radians(scenario, body->traits->angular_velocity), SPIN_FREE);
    bodies->has_angular_drag |= body->traits->angular_drag > 0;
    body_place(bodies, rank, vec_sub(body->position, anchor_offset(bodies, rank, quat_identity())));
}

Tumble tumble_at(const Bodies *bodies, Rank rank, double time) {
    if (!mover_of(bodies, rank)->turns)
        return tumble_steady(quat_identity(), vec_zero());
    const Rotor *rotor = &bodies->rotors[rank];
    return time == rotor->since ? rotor->tumble : tumble_after(&rotor->tumble, time - rotor->since);
}

double angle_at(const Bodies *bodies, Rank rank, double time) {
    if (!mover_of(bodies, rank)->turns)
        return to_radians(bodies->env->scenario, form_angle(body_of(bodies->env, rank)->form));
    const Rotor *rotor = &bodies->rotors[rank];
    return rotor->angle + rotor->tumble.spin.z * (time - rotor->since);
}

double outline_rate(const Bodies *bodies, Rank rank, Vec spin) {
    if (!mover_of(bodies, rank)->swings)
        return 0;
    const Rotor *rotor = &bodies->rotors[rank];
    bool is_round = rotor->shape->kind == SHAPE_CYLINDER || rotor->shape->kind == SHAPE_CAPSULE;
    if (!is_round || !vec_is_zero(rotor->arm))
        return vec_length(spin);
    Posed posed = {rotor->shape, turn_at(bodies, rank, bodies->env->now), vec_zero()};
    return vec_length(vec_across(spin, round_axis(&posed)));
}

double swing_rate(const Bodies *bodies, Rank rank, Vec spin) {
    return mover_of(bodies, rank)->swings
               ? greater(outline_rate(bodies, rank, spin), vec_length(spin) / 8)
               : 0;
}

Quat swing_in(const Bodies *bodies, Rank rank, Vec spin, double time) {
    return mover_of(bodies, rank)->swings && !vec_is_zero(spin) ? turn_in(bodies, rank, spin, time)
                                                                : quat_identity();
}

Quat turn_in(const Bodies *bodies, Rank rank, Vec spin, double time) {
    if (bodies->env->dimensions == 2 || !mover_of(bodies, rank)->spins)
        return quat_from_rotation(vec_scale(spin, time));
    Tumble tumble =
        tumble_for(bodies, rank, turn_at(bodies, rank, bodies->env->now), spin, SPIN_FREE);
    // A body that does take such a spin ends the run.
    if (is_too_fast(bodies->env, &tumble))
        tumble = tumble_steady(tumble.turn, spin);
    return quat_compose(tumble_after(&tumble, time).turn, quat_inverse(tumble.turn));
}

Posed posed_part(const Bodies *bodies, Rank rank, uint32_t part, double time) {
    const Shape *shape = true_shape(bodies, rank);
    Vec arm = arm_of(bodies, rank);
    if (!shape_has_parts(shape))
        return posed_piece(bodies, rank, shape, arm, time);
    const Part *piece = shape_part(shape, part & PART_MASK);
    return posed_piece(bodies, rank, &piece->shape, vec_add(arm, piece->center), time);
}

static Mat3 turned_tensor(const Bodies *bodies, Rank rank, Quat turn, Vec diagonal) {
    if (bodies->env->dimensions == 2)
        return mat3_diagonal(vec_axis(2, diagonal.z));
    if (diagonal.x == diagonal.y && diagonal.y == diagonal.z)
        return mat3_diagonal(diagonal);
    return mat3_turned_diagonal(quat_compose(turn, bodies->rotors[rank].inertia.axes), diagonal);
}

Mat3 inertia_at(const Bodies *bodies, Rank rank, Quat turn) {
    return mover_of(bodies, rank)->turns && is_dynamic(bodies, rank)
               ? turned_tensor(bodies, rank, turn, bodies->rotors[rank].inertia.moments)
               : mat3_diagonal(vec_zero());
}

Mat3 inverse_inertia_at(const Bodies *bodies, Rank rank, Quat turn) {
    if (!mover_of(bodies, rank)->spins)
        return mat3_diagonal(vec_zero());
    Vec moments = bodies->rotors[rank].inertia.moments;
    return turned_tensor(bodies, rank, turn, vec(1 / moments.x, 1 / moments.y, 1 / moments.z));
}

Vec anchor_offset(const Bodies *bodies, Rank rank, Quat turn) {
    const Body *body = body_of(bodies->env, rank);
    Vec offset = vec_sub(arm_of(bodies, rank), form_center(body->form));
    return body->turns && position_turns_with(body) ? quat_rotate(turn, offset) : offset;
}

// As angle_at and turn_at have it.
INLINE void bring_up_to(Rotor *rotor, double time, int dimensions) {
    Tumble *tumble = &rotor->tumble;
    double elapsed = time - rotor->since;
    rotor->angle += tumble->spin.z * elapsed;
    rotor->since = time;
    if (dimensions == 2)
        tumble->turn = turned_about_z(tumble->turn, tumble->spin.z * elapsed);
    else if (elapsed != 0)
        *tumble = tumble_after(tumble, elapsed);
}

static void restart(Bodies *bodies, Rank rank, Vec spin, SpinKind kind) {
    Rotor *rotor = &bodies->rotors[rank];
    INVARIANT(body_of(bodies->env, rank)->turns);
    INVARIANT(bodies->env->dimensions == 3 || (spin.x == 0 && spin.y == 0));
    rotor->tumble = tumble_for(bodies, rank, rotor->tumble.turn, spin, kind);
    rotor->held = kind == SPIN_HELD;
}

void body_set_spin(Bodies *bodies, Rank rank, Vec spin, SpinKind kind) {
    bring_up_to(&bodies->rotors[rank], bodies->env->now, bodies->env->dimensions);
    restart(bodies, rank, short_of_runaway(bodies->env, rank, spin), kind);
    limit_tumble(bodies, rank);
}

void change_spin(Bodies *bodies, Rank rank, Vec spin, SpinKind kind) {
    body_set_spin(bodies, rank, spin, kind);
    change_course(bodies, rank, velocity_of(bodies, rank));
}

void set_spin_lag(Bodies *bodies, Rank rank, Vec lag) {
    bodies->rotors[rank].lag = lag;
}

void set_turning(Bodies *bodies, Rank rank, Vec path, Vec spin) {
    INVARIANT(bodies->rotors[rank].since == 0);
    restart(bodies, rank, path, SPIN_HELD);
    set_spin_lag(bodies, rank, vec_sub(spin, path));
}

void start_rotor(Bodies *bodies, Rank rank) {
    if (!is_turning(bodies, rank))
        return;
    bodies->rotors[rank].since = bodies->env->now;
    limit_tumble(bodies, rank);
}

void body_orient(Bodies *bodies, Rank rank, Quat turn, double angle) {
    Rotor *rotor = &bodies->rotors[rank];
    if (bodies->env->in_flight && is_turning(bodies, rank))
        bring_up_to(&bodies->rotors[rank], bodies->env->now, bodies->env->dimensions);
    rotor->tumble.turn = turn;
    rotor->angle = angle;
    restart(bodies, rank, rotor->tumble.spin, SPIN_FREE);
    limit_tumble(bodies, rank);
}

void still_rotor(Bodies *bodies, Rank rank) {
    if (!mover_of(bodies, rank)->turns)
        return;
    body_set_spin(bodies, rank, vec_zero(), SPIN_FREE);
    set_spin_lag(bodies, rank, vec_zero());
}

void drag_rotors(Bodies *bodies) {
    for (size_t i = 0; bodies->has_angular_drag && i < bodies->awake.count; i++) {
        Rank rank = bodies->awake.items[i];
        if (!is_turning(bodies, rank))
            continue;
        Tumble *tumble = &bodies->rotors[rank].tumble;
        tumble->spin = vec_divide(tumble->spin,
                                  1 + traits_of(bodies->env, rank)->angular_drag * bodies->env->dt);
    }
}

void limit_tumbles(Bodies *bodies) {
    if (!bodies->rotors || bodies->env->dimensions == 2)
        return;
    for (size_t i = 0; i < bodies->awake.count; i++)
        if (mover_of(bodies, bodies->awake.items[i])->spins)
            limit_tumble(bodies, bodies->awake.items[i]);
}

INLINE void advance_as(Bodies *bodies, Chunk chunk, int dimensions) {
    double dt = bodies->env->dt;
    for (size_t i = chunk.first; i < chunk.end; i++) {
        Rank rank = bodies->awake.items[i];
        if (i + PREFETCH_DISTANCE < chunk.end)
            prefetch_turning(&bodies->rotors[bodies->awake.items[i + PREFETCH_DISTANCE]]);
        if (!mover_of(bodies, rank)->turns)
            continue;
        Rotor *rotor = &bodies->rotors[rank];
        bring_up_to(rotor, dt, dimensions);
        if (rotor->held || !vec_is_zero(rotor->lag))
            restart(bodies, rank, vec_add(rotor->tumble.spin, rotor->lag), SPIN_FREE);
        rotor->lag = vec_zero();
        rotor->since = 0;
    }
}

static void advance_chunk(void *context, Chunk chunk) {
    Bodies *bodies = context;
    IN_SPACE(bodies->env->dimensions, advance_as, bodies, chunk);
}

void advance_rotors(Bodies *bodies) {
    if (bodies->rotors)
        parallel_for(bodies->env->pool, bodies->awake.count, advance_chunk, bodies);
}
