#include "sim/body/bodies.h"

#include "base/table.h"
#include "sim/body/course.h"
#include "sim/body/drive.h"
#include "sim/body/rotor.h"

static bool is_forced(const Traits *traits) {
    return traits->drag > 0 || !vec_is_zero(traits->acceleration);
}

static bool anything_is_forced(const Scenario *scenario) {
    bool forced = !vec_is_zero(scenario->gravity);
    for (size_t i = 0; i < scenario->bodies.count && !forced; i++) {
        const Traits *traits = scenario->bodies.items[i].traits;
        forced = is_forced(traits);
    }
    for (size_t i = 0; i < scenario->timeline.count && !forced; i++)
        forced = !vec_is_zero(scenario->timeline.items[i].acceleration.value);
    return forced;
}

static const Shape *shape_for(Bodies *bodies, Rank rank) {
    const Shape *shape = &body_of(bodies->env, rank)->form->shape;
    if (!bodies->stand_ins || shape->kind == SHAPE_BOX || shape_is_point(shape))
        return shape;
    bodies->stand_ins[rank] =
        (Shape){.kind = SHAPE_BOX, .dimensions = shape->dimensions, .half = shape->half};
    return &bodies->stand_ins[rank];
}

static bool is_wide(const Torus *torus, const Shape *shape) {
    Vec spare = vec_add_scaled(torus->half, shape->half, -2);
    return spare.x <= 0 || spare.y <= 0 || spare.z <= 0;
}

static bool set_up_body(Bodies *bodies, Rank rank) {
    const Body *body = body_of(bodies->env, rank);
    const Traits *traits = body->traits;
    const Shape *shape = shape_for(bodies, rank);
    bool moves = traits->type != BODY_STATIC && !body->added_later;
    bool wide = traits->type == BODY_STATIC && is_wide(&bodies->env->torus, shape);
    bool plain = !wide && !traits->sensor && !traits->wall && !traits->accepted &&
                 vec_is_zero(traits->one_way) && !shape_has_parts(shape) && !shape_is_point(shape);
    bodies->movers[rank] = (Mover){.velocity = body->velocity,
                                   .shape = shape,
                                   .course = NONE,
                                   .proxy = {.entry = NONE},
                                   .contacts = {.first = NONE},
                                   .type = (uint8_t)traits->type,
                                   .awake = moves,
                                   .listed = moves,
                                   .dragged = traits->drag > 0,
                                   .plain = plain,
                                   .ball = plain && shape->kind == SHAPE_BALL,
                                   .wall = traits->wall,
                                   .wide = wide,
                                   .in_parts = wide || shape_has_parts(shape),
                                   .fated = traits->on_contact || traits->other_on_contact};
    bodies->widths[rank] = shape_least_width(shape);
    if (bodies->laps)
        bodies->laps[rank] = vec_zero();
    if (!set_up_drive(bodies, rank))
        return false;
    if (!body->added_later)
        body_add(bodies, rank);
    body_place(bodies, rank, vec_add(body->position, form_center(body->form)));
    body_accelerate(bodies, rank, traits->acceleration);
    return !moves || ARRAY_PUSH(&bodies->awake, rank);
}

bool bodies_allow_forces(Bodies *bodies) {
    return bodies->net || (ALLOCATE_BY_RANK(bodies->env, bodies->acceleration) &&
                           ALLOCATE_BY_RANK(bodies->env, bodies->net));
}

bool bodies_create(Bodies *bodies, Env *env) {
    size_t count = env->scenario->bodies.count;
    *bodies = (Bodies){.env = env,
                       .count = count,
                       .may_curve = env->scenario->turns || env->scenario->joints.count > 0 ||
                                    env->scenario->integrator == INTEGRATOR_EXACT,
                       .movers = table_allocate(count + 1, sizeof(Mover)),
                       .positions = {table_allocate(count + 1, sizeof(Vec)),
                                     table_allocate(count + 1, sizeof(Vec))}};
    if (!bodies->movers || !bodies->positions.current || !bodies->positions.next ||
        !bitset_create(&bodies->present, count) || !ALLOCATE_BY_RANK(env, bodies->courses) ||
        !ALLOCATE_BY_RANK(env, bodies->widths) ||
        (env->torus.wraps && !ALLOCATE_BY_RANK(env, bodies->laps)) ||
        (env->scenario->boxes_only && !ALLOCATE_BY_RANK(env, bodies->stand_ins)) ||
        (env->scenario->turns && !ALLOCATE_BY_RANK(env, bodies->rotors)) ||
        (anything_is_forced(env->scenario) && !bodies_allow_forces(bodies)))
        return false;
    for (Rank rank = 0; rank < count; rank++)
        if (!set_up_body(bodies, rank))
            return false;
    for (Rank rank = 0, like = NO_RANK; bodies->rotors && rank < count; rank++)
        if (body_of(env, rank)->turns) {
            set_up_rotor(bodies, rank, like);
            like = rank;
        }
    return true;
}

void bodies_destroy(Bodies *bodies) {
    free(bodies->movers);
    free(bodies->positions.current);
    free(bodies->positions.next);
    free(bodies->acceleration);
    free(bodies->widths);
    free(bodies->net);
    free(bodies->drives);
    free(bodies->laps);
    free(bodies->stand_ins);
    free(bodies->rotors);
    free(bodies->courses);
    bitset_free(&bodies->present);
    ARRAY_FREE(&bodies->awake);
    ARRAY_FREE(&bodies->unswept);
    ARRAY_FREE(&bodies->pushed);
    ARRAY_FREE(&bodies->departed);
}

// `table` is the address of its pointer.
static bool move_table(void *table, size_t count, size_t room, size_t item_size) {
    void *old, *items = table_allocate(room, item_size);
    if (!items)
        return false;
    memcpy(&old, table, sizeof old);
    memcpy(items, old, count * item_size);
    memcpy(table, &items, sizeof items);
    free(old);
    return true;
}

bool bodies_follow_tables(Bodies *bodies) {
    size_t count = bodies->count,
           room = bodies->env->scenario->bodies.count + bodies->env->extra_room;
    for (Rank rank = 0; rank < count; rank++) {
        Mover *mover = &bodies->movers[rank];
        mover->shape = shape_for(bodies, rank);
        if (mover->turns)
            bodies->rotors[rank].shape = mover->shape;
        if (mover->swings)
            mover->shape = &bodies->rotors[rank].bound;
    }
    return move_table(&bodies->movers, count, room + 1, sizeof(Mover)) &&
           move_table(&bodies->positions.current, count, room + 1, sizeof(Vec)) &&
           move_table(&bodies->positions.next, count, room + 1, sizeof(Vec)) &&
           bitset_grow(&bodies->present, count, room);
}

bool bodies_allow_turning(Bodies *bodies) {
    bodies->may_curve = true;
    return bodies->rotors || ALLOCATE_BY_RANK(bodies->env, bodies->rotors);
}

bool body_set_up_newcomer(Bodies *bodies, Rank rank) {
    const Body *body = body_of(bodies->env, rank);
    // What was foreseen for the last body here must stay stale.
    uint32_t stamp = rank < bodies->count ? bodies->movers[rank].stamp + 1 : 0;
    INVARIANT(rank == bodies->count || !bodies->movers[rank].listed);
    bodies->count += rank == bodies->count;
    if ((is_forced(body->traits) && !bodies_allow_forces(bodies)) ||
        (body->turns && !bodies_allow_turning(bodies)) || !set_up_body(bodies, rank))
        return false;
    bodies->movers[rank].stamp = stamp;
    if (body->turns)
        set_up_rotor(bodies, rank, NO_RANK);
    return true;
}

bool body_give_rotor(Bodies *bodies, Rank rank) {
    Vec center = position_at(bodies, rank, bodies->env->now);
    if (!bodies_allow_turning(bodies))
        return false;
    set_up_rotor(bodies, rank, NO_RANK);
    center = vec_sub(center, arm_of(bodies, rank));
    body_place(bodies, rank, center);
    body_put(bodies, rank, center);
    return true;
}

void bodies_hand_over_departed(Bodies *bodies, Indices *departed) {
    Indices spare = *departed;
    *departed = bodies->departed;
    bodies->departed = spare;
    bodies->departed.count = 0;
}

// Only `collides_with` bears on it, and that can be set but not unset.
void body_follow_layers(Bodies *bodies, Rank rank) {
    if (traits_of(bodies->env, rank)->accepted)
        bodies->movers[rank].plain = bodies->movers[rank].ball = false;
}

void body_put(Bodies *bodies, Rank rank, Vec center) {
    if (bodies->env->in_flight)
        begin_course(bodies, rank, center, velocity_of(bodies, rank));
    // Nothing else brings the first table of a static body up to date.
    if (!bodies->env->in_flight || !bodies->movers[rank].listed)
        body_place(bodies, rank, center);
}

void body_add(Bodies *bodies, Rank rank) {
    bodies->movers[rank].present = true;
    if (bodies->movers[rank].driven)
        bodies->drives[rank].since = bodies->env->frame - is_before_kick(bodies->env);
    bitset_add(&bodies->present, rank);
}

void body_place(Bodies *bodies, Rank rank, Vec center) {
    bodies->positions.current[rank] = bodies->positions.next[rank] = center;
}

void body_accelerate(Bodies *bodies, Rank rank, Vec acceleration) {
    Mover *mover = &bodies->movers[rank];
    if (!bodies->acceleration)
        return;
    bodies->acceleration[rank] = acceleration;
    if (mover->driven)
        bodies->drives[rank].acceleration = acceleration;
    bodies->net[rank] = vec_zero();
    mover->forced = mover->type != BODY_STATIC;
    mover->forced = mover->forced && (mover->dragged || drive_forces(bodies, rank) ||
                                      !vec_is_zero(acceleration_of(bodies, rank)));
}

void body_remove(Bodies *bodies, Rank rank) {
    Mover *mover = &bodies->movers[rank];
    INVARIANT(mover->present && mover->contacts.count == 0 && mover->proxy.entry == NONE);
    if (mover->type != BODY_STATIC) {
        still_rotor(bodies, rank);
        change_course(bodies, rank, mover->velocity);
    }
    bodies->positions.next[rank] = position_at(bodies, rank, bodies->env->now);
    mover->stamp++;
    mover->present = mover->awake = false;
    bitset_remove(&bodies->present, rank);
    bodies->some_retire = true;
    if (is_newcomer(bodies->env->scenario, rank))
        allocated(bodies->env, ARRAY_PUSH(&bodies->departed, rank));
}

void body_stop(Bodies *bodies, Rank rank) {
    still_rotor(bodies, rank);
    change_course(bodies, rank, vec_zero());
    set_lag(bodies, rank, vec_zero());
    bodies->movers[rank].type = BODY_STATIC;
    bodies->movers[rank].gait = GAIT_STRAIGHT;
    bodies->movers[rank].in_pile = bodies->movers[rank].spins = false;
    body_accelerate(bodies, rank, vec_zero());
}
