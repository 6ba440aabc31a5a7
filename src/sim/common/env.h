// What every part of the engine works in: the scenario, the time, the threads, and whether the run
// has failed. Bodies are indexed by rank, and times count from the frame's start.
#ifndef SIM_COMMON_ENV_H
#define SIM_COMMON_ENV_H

#include "base/indices.h"
#include "base/parallel.h"
#include "sim/common/invariant.h"
#include "sim/common/options.h"
#include "sim/common/pile_tolerances.h"
#include "sim/common/space.h"
#include "sim/common/tolerances.h"
#include "sim/common/torus.h"

typedef IndexPair BodyPair;
typedef IndexPairs BodyPairs;

typedef enum { PHASE_KICK, PHASE_SUPPORT, PHASE_BROAD, PHASE_NARROW, PHASE_EVENTS } Phase;

// Where the pointer to a table by rank is kept, so that the table can grow.
typedef struct {
    void *address;
    size_t item_size;
} RankTable;
enum { MOST_RANK_TABLES = 48 };

typedef struct {
    const Scenario *scenario;
    const Body
        *cast; // by rank: the scenario's bodies as actions have left them, and then newcomers
    int dimensions;
    double dt;
    Torus torus;
    double now;
    bool in_flight;
    int64_t frame;
    double start_time, end_time; // of the frame, in the run
    SimOptions options;
    Pool *pool;

    PhaseStats phases[SIM_PHASES];
    Phase phase;
    double phase_began;

    Rank *numbers;     // by rank, for newcomers; see act/roll.h
    size_t extra_room; // in the tables by rank, for them
    RankTable tables[MOST_RANK_TABLES];
    size_t table_count;

    // A failure sticks: each phase may then stop where it is, and the step reports it.
    bool failed;
    Error failure;
} Env;

#define ENV_FAIL(env, ...)                                                                         \
    ((env)->failed                                                                                 \
         ? (void)0                                                                                 \
         : ((env)->failed = true, error_format(&(env)->failure, STATUS_UNFINISHED, __VA_ARGS__)))

// Passes on whether an allocation succeeded, and fails the run if not.
static inline bool allocated(Env *env, bool succeeded) {
    if (!succeeded)
        ENV_FAIL(env, "out of memory");
    return succeeded;
}

// A zeroed table with an item for each body; false when there is no memory. The pointer must stay
// where it is: the table moves when newcomers need room, and an item is zeroed when its body's rank
// is freed.
#define ALLOCATE_BY_RANK(env, table) rank_table_create(env, &(table), sizeof *(table))
bool rank_table_create(Env *env, void *address, size_t item_size);

bool rank_tables_grow(Env *env, size_t more);
void rank_tables_clear(Env *env, Rank rank);

// Charges the time from here on to a phase.
static inline void enter_phase(Env *env, Phase phase) {
    if (env->options.clock) {
        double time = env->options.clock();
        env->phases[env->phase].seconds += time - env->phase_began;
        env->phase_began = time;
    }
    env->phase = phase;
}

// The time between steps is the caller's.
static inline void resume_timing(Env *env) {
    if (env->options.clock)
        env->phase_began = env->options.clock();
}

static inline const Body *body_of(const Env *env, Rank rank) {
    return &env->cast[rank];
}

// What a body is known by outside the engine.
static inline Rank number_of(const Env *env, Rank rank) {
    return is_newcomer(env->scenario, rank) ? env->numbers[rank] : rank;
}

static inline const Traits *traits_of(const Env *env, Rank rank) {
    return body_of(env, rank)->traits;
}

// Ends the run if a velocity or a spin is past RUNAWAY or is no number, and then gives zero.
Vec short_of_runaway(Env *env, Rank rank, Vec rate);

static inline double run_time(const Env *env) {
    return lesser(env->start_time + env->now, env->end_time);
}

// Whether a frame has begun and nothing has moved in it yet.
static inline bool is_before_kick(const Env *env) {
    return !env->in_flight && env->start_time < env->end_time;
}

// Verlet kicks twice in a frame, and Euler only before the flight.
typedef enum { FIRST_KICK, SECOND_KICK } Kick;

// How long an acceleration acts in one kick.
static inline double kick_time(const Env *env) {
    return env->scenario->integrator != INTEGRATOR_EULER ? env->dt / 2 : env->dt;
}

#endif
