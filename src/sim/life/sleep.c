#include "sim/life/sleep.h"

#include "sim/body/awake.h"
#include "sim/body/kick.h"
#include "sim/body/rotor.h"
#include "sim/joint/joints.h"

enum {
    STILL_FRAMES = 2,
    STEADY_FRAMES = 2,
    // Long enough to tell whether a gain is steady.
    SOFT_STILL_FRAMES = STEADY_FRAMES + 2,
    // Looking for idle bodies takes a pass over them all, and only saves time.
    FRAMES_BETWEEN_IDLE_CHECKS = 16
};

// Of a gain in speed: it is steady if it differs by less from the last.
#define STEADY 0.02

// Of the sleeper's own mass: the least that is woken with it.
#define NEIGHBOURHOOD 16.0

static double still_speed_squared(const Bodies *bodies, Rank rank) {
    return PILE_STILL * PILE_STILL * vec_length(acceleration_of(bodies, rank)) *
           width_of(bodies, rank);
}

// As long as it takes to fall half its width.
static unsigned frames_to_settle(const Bodies *bodies, Rank rank) {
    double fall = vec_length(acceleration_of(bodies, rank)) * bodies->env->dt * bodies->env->dt;
    if (!mover_of(bodies, rank)->forced)
        return SOFT_STILL_FRAMES;
    double frames = fall > 0 ? floor(sqrt(width_of(bodies, rank) / fall)) + 1 : INFINITY;
    return (unsigned)clamp(frames, SOFT_STILL_FRAMES, UINT16_MAX);
}

// Returns the mass that it has woken.
static double rouse(Life *life, Rank rank) {
    if (!body_rouse(life->bodies, rank))
        return 0;
    life->still_frames[rank] = 0;
    return mass_of(life->bodies, rank);
}

// A linkage is awake all together or not at all.
static double rouse_partners(Life *life, Rank rank) {
    double mass = 0;
    FOR_LINKS (link, life->bodies, rank)
        if (is_intact(link) && is_dynamic(life->bodies, link_other(link, rank)))
            mass += rouse(life, link_other(link, rank));
    return mass;
}

// The end of the list of awake bodies serves as the queue.
static void wake_mass(Life *life, Rank rank, double mass) {
    const Bodies *bodies = life->bodies;
    mass -= rouse(life, rank);
    size_t followed = bodies->awake.count;
    Walk walk = walk_begin(life->contacts, rank, &bodies->awake, followed);
    for (mass -= rouse_partners(life, rank);;) {
        while (followed < bodies->awake.count)
            mass -= rouse_partners(life, bodies->awake.items[followed++]);
        if (!walk_on(&walk, mass > 0))
            return;
        Rank other = pair_other(&walk.contact->pair, walk.rank);
        if (!is_sensing(walk.contact) && is_dynamic(bodies, other))
            mass -= rouse(life, other);
    }
}

void wake(Life *life, Rank rank) {
    wake_mass(life, rank, INFINITY);
}

void wake_neighbours(Life *life, Rank rank) {
    wake_mass(life, rank, NEIGHBOURHOOD * mass_of(life->bodies, rank));
}

static Vec velocity_before_kick(const Bodies *bodies, Rank rank) {
    return vec_sub(velocity_of(bodies, rank), kick_of(bodies, rank, FIRST_KICK));
}

void wake_for(Life *life, Rank sleeper, Rank other) {
    const Bodies *bodies = life->bodies;
    double still = sqrt(still_speed_squared(bodies, sleeper)), own = mass_of(bodies, sleeper);
    if (!mover_of(bodies, sleeper)->in_pile || still == 0) {
        wake(life, sleeper);
        return;
    }
    double momentum = (is_dynamic(bodies, other) ? mass_of(bodies, other) : own) *
                      vec_length(velocity_before_kick(bodies, other));
    wake_mass(life, sleeper, NEIGHBOURHOOD * own + momentum / still);
}

bool is_calm(const Bodies *bodies, Rank rank) {
    Vec velocity = velocity_before_kick(bodies, rank);
    double rim = rim_speed(bodies, rank);
    return is_dynamic(bodies, rank) &&
           greater(vec_dot(velocity, velocity), rim * rim) < 4 * still_speed_squared(bodies, rank);
}

bool is_still(const Bodies *bodies, Rank rank) {
    const Mover *mover = mover_of(bodies, rank);
    if (mover->conveys)
        return false;
    if (mover->type != BODY_DYNAMIC)
        return !mover->forced && vec_is_zero(mover->velocity) && !is_turning(bodies, rank);
    double speed = vec_largest(mover->velocity);
    return (mover->turns ? greater(speed, rim_speed(bodies, rank)) : speed) <=
           LEAST_LOAD * vec_largest(acceleration_of(bodies, rank)) * bodies->env->dt;
}

static unsigned count_still(Life *life, Rank rank, bool still, unsigned most) {
    uint16_t *frames = &life->still_frames[rank];
    return *frames = still ? *frames + (*frames < most) : 0;
}

// Stillness at the top of a hop is not rest, so the kick itself must have been taken back.
bool settles_exactly(Life *life, Rank rank) {
    const Bodies *bodies = life->bodies;
    bool still =
        is_still(bodies, rank) && vec_largest(net_acceleration(bodies, rank)) <=
                                      LEAST_LOAD * vec_largest(acceleration_of(bodies, rank));
    return count_still(life, rank, still, STILL_FRAMES) >= STILL_FRAMES;
}

Calm calm_in_pile(Life *life, Rank rank, Vec travel, Vec end_velocity) {
    double limit = still_speed_squared(life->bodies, rank), dt = life->env->dt;
    bool still =
        vec_dot(travel, travel) <= limit * dt * dt &&
        vec_dot(end_velocity, end_velocity) <= 4 * limit &&
        (!is_turning(life->bodies, rank) || rim_speed(life->bodies, rank) <= 2 * sqrt(limit));
    unsigned frames = count_still(life, rank, still, UINT16_MAX);
    return !still                                          ? CALM_MOVING
           : frames < frames_to_settle(life->bodies, rank) ? CALM_STILL
                                                           : CALM_SETTLED;
}

bool has_long_been_still(const Life *life, Rank rank) {
    return life->still_frames[rank] >= lesser(2 * frames_to_settle(life->bodies, rank), UINT16_MAX);
}

bool trend_is_steady(Trend *trend, Vec gain) {
    bool any = false;
    for (int axis = 0; axis < 3; axis++) {
        double size = fabs(gain.at[axis]);
        bool steady = size > PILE_DRIFT && fabs(gain.at[axis] - trend->gain[axis]) < STEADY * size;
        uint8_t *frames = &trend->steady_frames[axis];
        *frames = steady ? *frames + (*frames < STEADY_FRAMES) : 0;
        trend->gain[axis] = (float)clamp(gain.at[axis], -1, 1);
        any |= *frames == STEADY_FRAMES;
    }
    return any;
}

static bool retires(void *context, Rank rank) {
    Life *life = context;
    const Mover *mover = mover_of(life->bodies, rank);
    bool idle = vec_is_zero(mover->velocity) && !mover->forced && !is_turning(life->bodies, rank) &&
                ((mover->contacts.count == 0 && !is_linked(life->bodies, rank)) ||
                 mover->type != BODY_DYNAMIC);
    if (mover->present && !mover->drowsy && !idle)
        return false;
    forecast_retire(life->forecast, rank);
    return true;
}

void let_bodies_sleep(Life *life) {
    if (life->bodies->some_retire || life->env->frame % FRAMES_BETWEEN_IDLE_CHECKS == 1)
        bodies_retire(life->bodies, retires, life);
}
