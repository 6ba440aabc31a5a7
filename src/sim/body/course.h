// Within a frame a body flies straight or on a parabola, from one change of course to the next.
#ifndef SIM_BODY_COURSE_H
#define SIM_BODY_COURSE_H

#include "sim/body/bodies.h"

// Null for a body whose frame has been uneventful.
static inline const Course *course_if_any(const Bodies *bodies, Rank rank) {
    uint32_t course = bodies->movers[rank].course;
    return course == NONE ? NULL : &bodies->courses[course];
}

static inline double course_start(const Bodies *bodies, Rank rank) {
    const Course *course = course_if_any(bodies, rank);
    return course ? course->since : 0;
}

static inline Vec lag_of(const Bodies *bodies, Rank rank) {
    const Course *course = course_if_any(bodies, rank);
    return course ? course->lag : vec_zero();
}

// For a body that is known not to curve.
INLINE Vec straight_position_at(const Bodies *bodies, Rank rank, double time) {
    const Course *course = course_if_any(bodies, rank);
    Vec velocity = velocity_of(bodies, rank);
    return course ? vec_add_scaled(course->origin, velocity, time - course->since)
                  : vec_add_scaled(center_of(bodies, rank), velocity, time);
}

// The acceleration along a body's path.
static inline Vec bend_of(const Bodies *bodies, Rank rank) {
    return bodies->movers[rank].gait == GAIT_CURVED ? bodies->net[rank] : vec_zero();
}

// The furthest that a body's path may be, in this frame, from a straight line through any point of
// it at the body's velocity. It holds from the kick, when the gait is yet to be chosen.
static inline double bulge_of(const Bodies *bodies, Rank rank) {
    return bodies->may_curve && bodies->movers[rank].forced
               ? vec_length(bodies->net[rank]) * bodies->env->dt * bodies->env->dt / 8
               : 0;
}

// The furthest that the kicks of later frames may take a body from its line, by some time. Drag
// only weakens as it acts.
static inline double veer_of(const Bodies *bodies, Rank rank, double time) {
    double pull = vec_length(acceleration_of(bodies, rank));
    if (bodies->movers[rank].dragged)
        pull += traits_of(bodies->env, rank)->drag * vec_length(velocity_of(bodies, rank));
    return pull * time * time / 2;
}

Vec curved_position_at(const Bodies *bodies, Rank rank, double time);

INLINE Vec position_at(const Bodies *bodies, Rank rank, double time) {
    return bodies->movers[rank].gait == GAIT_CURVED ? curved_position_at(bodies, rank, time)
                                                    : straight_position_at(bodies, rank, time);
}

INLINE void open_course(Bodies *bodies, Rank rank, uint32_t index) {
    bodies->movers[rank].course = index;
    bodies->courses[index] =
        (Course){rank, 0, center_of(bodies, rank), velocity_of(bodies, rank), vec_zero()};
}

// Numbers the frame's eventful bodies from 0, in the order in which they are asked for.
INLINE uint32_t course_number(Bodies *bodies, Rank rank) {
    if (bodies->movers[rank].course == NONE)
        open_course(bodies, rank, bodies->course_count++);
    return bodies->movers[rank].course;
}

// Tells the caller who asked for it in SimOptions.
void announce_course(const Bodies *bodies, Rank rank, Vec position);

// Like change_course, for a caller that knows the position.
INLINE void begin_course(Bodies *bodies, Rank rank, Vec position, Vec velocity) {
    Env *env = bodies->env;
    Mover *mover = &bodies->movers[rank];
    Course *course = &bodies->courses[course_number(bodies, rank)];
    INVARIANT(mover->present && env->now >= course->since);
    if (course->since != env->now)
        course->arrival = mover->velocity;
    course->origin = position;
    course->since = env->now;
    mover->velocity = velocity;
    mover->stamp++;
    mover->drowsy = false;
    if (!mover->unswept)
        mover->unswept = allocated(env, ARRAY_PUSH(&bodies->unswept, rank));
    if (env->options.on_course)
        announce_course(bodies, rank, position);
}

// Starts a new course from where the body is now, and lists it in `unswept`.
void change_course(Bodies *bodies, Rank rank, Vec velocity);

// Moves a body by a hair, and lets it fly on as it was.
void shift_course(Bodies *bodies, Rank rank, Vec shift);

void set_lag(Bodies *bodies, Rank rank, Vec lag);

// Before the flight, and on any threads: sets the path of a body that has no course yet apart from
// its velocity. Each body needs one of the numbers that reserve_courses gave the first of.
uint32_t reserve_courses(Bodies *bodies, size_t count);
void set_path(Bodies *bodies, Rank rank, uint32_t number, Vec path, Vec velocity);

// Fills the next position table as if nothing would be hit. Returns whether any proxy needs a leg.
bool advance_bodies(Bodies *bodies);

// The same for one body, whose course has changed.
INLINE void advance_body(Bodies *bodies, Rank rank, int dimensions) {
    bodies->positions.next[rank] = vec_in(position_at(bodies, rank, bodies->env->dt), dimensions);
}

// It changes when either body's course does.
static inline uint32_t stamps_of(const Bodies *bodies, Rank a, Rank b) {
    return bodies->movers[a].stamp + bodies->movers[b].stamp;
}

// Has a body swept again though its course holds, as for its next leg.
void resweep(Bodies *bodies, Rank rank);

// Makes a body's predictions stale, and has it swept again.
void forget_predictions(Bodies *bodies, Rank rank);

// Empties `unswept`. Its items may be read until a body is listed again.
INLINE void mark_all_swept(Bodies *bodies) {
    for (size_t i = 0; i < bodies->unswept.count; i++)
        bodies->movers[bodies->unswept.items[i]].unswept = false;
    bodies->unswept.count = 0;
}

// Whether the path along which a body was last swept will not be its own after end_courses.
static inline bool leaves_its_path(const Bodies *bodies, const Course *course) {
    return bodies->movers[course->rank].unswept || !vec_is_zero(course->lag);
}

// Gives each body the velocity that it carries on with.
void end_courses(Bodies *bodies);

// The frame's end becomes the next one's start.
void swap_positions(PositionTables *positions);

#endif
