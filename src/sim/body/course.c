#include "sim/body/course.h"

#include "sim/body/laps.h"
#include "sim/body/rotor.h"

enum {
    CACHED_BODIES = 1 << 14, // the tables of about so many stay in the cache between frames
    PREFETCH_DISTANCE = 64
};

// The place is unwrapped, so that a path has no jump where the body was brought back into the room.
void announce_course(const Bodies *bodies, Rank rank, Vec position) {
    const Env *env = bodies->env;
    Vec offset = anchor_offset(bodies, rank, turn_at(bodies, rank, env->now));
    env->options.on_course(env->options.course_context, number_of(env, rank), run_time(env),
                           unwrapped(bodies, rank, vec_add(position, offset)));
}

Vec curved_position_at(const Bodies *bodies, Rank rank, double time) {
    double since = course_start(bodies, rank);
    return vec_add_scaled(straight_position_at(bodies, rank, time), bodies->net[rank],
                          (time - since) * (time + since - bodies->env->dt) / 2);
}

void change_course(Bodies *bodies, Rank rank, Vec velocity) {
    begin_course(bodies, rank, position_at(bodies, rank, bodies->env->now), velocity);
}

void shift_course(Bodies *bodies, Rank rank, Vec shift) {
    change_course(bodies, rank, velocity_of(bodies, rank));
    Course *course = &bodies->courses[course_number(bodies, rank)];
    course->origin = vec_add(course->origin, shift);
}

void set_lag(Bodies *bodies, Rank rank, Vec lag) {
    bodies->courses[course_number(bodies, rank)].lag = lag;
}

uint32_t reserve_courses(Bodies *bodies, size_t count) {
    bodies->course_count += (uint32_t)count;
    return bodies->course_count - (uint32_t)count;
}

void set_path(Bodies *bodies, Rank rank, uint32_t number, Vec path, Vec velocity) {
    INVARIANT(bodies->movers[rank].course == NONE && number < bodies->course_count);
    bodies->movers[rank].velocity = path;
    open_course(bodies, rank, number);
    bodies->courses[number].lag = vec_sub(velocity, path);
    if (bodies->net)
        bodies->net[rank] = vec_zero();
}

INLINE bool advance_as(const Bodies *shared, double dt, Chunk chunk, int dimensions) {
    typedef double Two __attribute__((vector_size(16), aligned(8), may_alias));
    // A copy, which the stores below cannot be taken to change.
    const Bodies bodies = *shared;
    const Vec *current = bodies.positions.current;
    Vec *next = bodies.positions.next;
    size_t prefetch_end = bodies.awake.count > CACHED_BODIES ? chunk.end - PREFETCH_DISTANCE : 0;
    bool any = false;
#pragma GCC unroll 2
    for (size_t i = chunk.first; i < chunk.end; i++) {
        size_t rank = bodies.awake.items[i];
        const Mover *mover = &bodies.movers[rank];
        if (i < prefetch_end)
            prefetch_motion(&bodies, bodies.awake.items[i + PREFETCH_DISTANCE]);
        any |= mover->proxy.needs_leg;
        *(Two *)&next[rank] = *(const Two *)&current[rank] + *(const Two *)&mover->velocity * dt;
        if (dimensions == 3)
            next[rank].z = current[rank].z + mover->velocity.z * dt;
    }
    return any;
}

typedef struct {
    const Bodies *bodies;
    bool any_needs_leg[MOST_CHUNKS];
} Advance;

static void advance_chunk(void *context, Chunk chunk) {
    Advance *advance = context;
    const Env *env = advance->bodies->env;
    advance->any_needs_leg[chunk.number] =
        IN_SPACE(env->dimensions, advance_as, advance->bodies, env->dt, chunk);
}

// Another thread would take the tables out of this one's cache.
bool advance_bodies(Bodies *bodies) {
    Advance advance = {.bodies = bodies};
    Pool *pool = bodies->awake.count > CACHED_BODIES ? bodies->env->pool : NULL;
    size_t chunks = parallel_for(pool, bodies->awake.count, advance_chunk, &advance);
    return memchr(advance.any_needs_leg, true, chunks) != NULL;
}

void resweep(Bodies *bodies, Rank rank) {
    Mover *mover = &bodies->movers[rank];
    if (!mover->unswept)
        mover->unswept = allocated(bodies->env, ARRAY_PUSH(&bodies->unswept, rank));
}

void forget_predictions(Bodies *bodies, Rank rank) {
    bodies->movers[rank].stamp++;
    resweep(bodies, rank);
}

void end_courses(Bodies *bodies) {
    for (uint32_t i = 0; i < bodies->course_count; i++) {
        Mover *mover = &bodies->movers[bodies->courses[i].rank];
        mover->velocity = vec_add(mover->velocity, bodies->courses[i].lag);
        mover->course = NONE;
    }
    bodies->course_count = 0;
    mark_all_swept(bodies);
}

void swap_positions(PositionTables *positions) {
    *positions = (PositionTables){.current = positions->next, .next = positions->current};
}
