// Everything that changes in a run. Bodies are indexed by rank; times count from the frame's start.
#ifndef SIM_STATE_H
#define SIM_STATE_H

#include "base/pool.h"
#include "sim/indices.h"
#include "sim/queue.h"
#include "sim/sim.h"
#include "sim/space.h"
#include "sim/tolerances.h"

// What every phase needs of a body, in one cache line.
typedef struct {
    Vec velocity; // along its path
    const Shape *shape;
    uint32_t entry; // in its tree of paths; or NONE
    float fuzz;     // the most that rounding and slack can amount to on that path
    uint32_t stamp; // counts changes of course
    uint32_t turn;  // in `Sim.turns`, or NONE
    uint32_t first_link, link_count;
    uint16_t substeps;     // that its pile last needed
    uint16_t still_frames; // in a row
    uint8_t type;          // a BodyType
    uint8_t leg_doublings;
    bool present : 1;
    bool awake : 1;  // else it stands still and costs nothing
    bool listed : 1; // in `Sim.awake`, which drops sleepers only between frames
    bool forced : 1; // by acceleration or drag
    bool dragged : 1;
    bool in_pile : 1;
    bool needs_leg : 1; // its filed path stops short of the horizon, or is no longer its own
    bool unswept : 1;   // its new course has no predictions yet
    bool held_up : 1;   // by its pile, in the last frame
    bool drowsy : 1;    // it will sleep when the frame ends, unless its group is disturbed
    bool plain : 1;     // convex, solid from all sides to every layer, and no wall
    bool wall : 1;
    bool fated : 1;    // it stops or removes what it touches, or is stopped or removed
    bool ball : 1;     // a plain one
    unsigned tree : 2; // a TreeKind
} Mover;

_Static_assert(sizeof(Mover) <= 64, "a mover must fit in a cache line");

// What only a body with an eventful frame needs. It lasts until the frame ends.
typedef struct {
    Rank rank;
    double since; // when its present course began
    Vec origin;   // and where
    Vec arrival;  // the velocity with which it came there
    Vec lag;      // velocity less path velocity, which differ in a pile
    double last_hit;
    uint32_t legs;
    uint32_t strain, wedged_hits; // see jam.c
    uint32_t zone, next_in_zone;  // see zone.c
    uint32_t first_hit;           // see wave.h
    bool jammed;
} Turn;

enum { PHASE_KICK, PHASE_SUPPORT, PHASE_BROAD, PHASE_NARROW, PHASE_EVENTS };

struct Sim {
    const Scenario *scenario;
    SimOptions options;
    Pool *pool;
    int dimensions;
    double dt;
    int64_t frame;
    double start_time, end_time; // of the frame, in the run
    double now;
    double horizon;   // how far paths are swept: the end of this frame or of a later one
    uint64_t instant; // counts the distinct times at which hits were resolved

    size_t body_count;
    Mover *movers;
    Vec *current, *next; // centres at the frame's start, which are only read, and at its end
    Vec *acceleration;   // without gravity; null if no body is ever forced
    Vec *net;            // the acceleration that is left after drag and resting contacts
    Shape *stand_ins;    // bounding boxes, for narrow_phase "box"
    Turn *turns;
    uint32_t turn_count;
    Indices awake;
    Indices unswept;
    bool someone_slept, has_clumps, has_piles;
    Queue queue;

    // Each belongs to the file of its name.
    struct Paths *paths;
    struct Forecast *forecast;
    struct Calendar *calendar;
    struct Journal *journal;
    struct Links *links;
    struct Timeline *timeline;
    struct Wave *wave;
    struct Zones *zones;
    struct Support *support;
    struct Piles *piles;
    struct System *system;
    struct Rests *rests;

    PhaseStats phases[SIM_PHASES];
    int phase;
    double phase_began;

    // A failure sticks: each phase may then stop where it is, and the step reports it.
    bool failed;
    Error failure;
};

#define SIM_FAIL(sim, ...)                                                                         \
    ((sim)->failed                                                                                 \
         ? (void)0                                                                                 \
         : ((sim)->failed = true, error_format(&(sim)->failure, STATUS_UNFINISHED, __VA_ARGS__)))

// Passes on whether an allocation succeeded, and fails the run if not.
static inline bool allocated(Sim *sim, bool succeeded) {
    if (!succeeded)
        SIM_FAIL(sim, "out of memory");
    return succeeded;
}

// Charges the time from here on to a phase.
static inline void enter_phase(Sim *sim, int phase) {
    if (sim->options.clock) {
        double time = sim->options.clock();
        sim->phases[sim->phase].seconds += time - sim->phase_began;
        sim->phase_began = time;
    }
    sim->phase = phase;
}

static inline const Body *body_of(const Sim *sim, Rank rank) {
    return &sim->scenario->bodies.items[rank];
}

static inline const Traits *traits_of(const Sim *sim, Rank rank) {
    return body_of(sim, rank)->traits;
}

static inline bool is_dynamic(const Sim *sim, Rank rank) {
    return sim->movers[rank].type == BODY_DYNAMIC;
}

// Null for a body whose frame has been uneventful.
static inline Turn *turn_if_any(const Sim *sim, Rank rank) {
    uint32_t turn = sim->movers[rank].turn;
    return turn == NONE ? NULL : &sim->turns[turn];
}

INLINE Turn *begin_turn(Sim *sim, Rank rank, uint32_t index) {
    static const Turn FRESH = {.last_hit = -INFINITY, .zone = NONE, .first_hit = NONE};
    Turn *turn = &sim->turns[sim->movers[rank].turn = index];
    *turn = FRESH;
    turn->rank = rank;
    turn->origin = sim->current[rank];
    turn->arrival = sim->movers[rank].velocity;
    return turn;
}

// There is room for every body's, so this cannot fail and they never move.
INLINE Turn *turn_of(Sim *sim, Rank rank) {
    uint32_t turn = sim->movers[rank].turn;
    return turn != NONE ? &sim->turns[turn] : begin_turn(sim, rank, sim->turn_count++);
}

static inline double course_start(const Sim *sim, Rank rank) {
    const Turn *turn = turn_if_any(sim, rank);
    return turn ? turn->since : 0;
}

INLINE Vec position_at(const Sim *sim, Rank rank, double time) {
    const Turn *turn = turn_if_any(sim, rank);
    Vec velocity = sim->movers[rank].velocity;
    return turn ? vec_add_scaled(turn->origin, velocity, time - turn->since)
                : vec_add_scaled(sim->current[rank], velocity, time);
}

INLINE void prefetch_motion(const Sim *sim, size_t rank) {
    __builtin_prefetch(&sim->movers[rank]);
    __builtin_prefetch(&sim->current[rank]);
    __builtin_prefetch(&sim->next[rank]);
}

// With gravity, and before drag and contacts.
static inline Vec acceleration_of(const Sim *sim, Rank rank) {
    const Mover *mover = &sim->movers[rank];
    if (!mover->forced)
        return vec_zero();
    Vec own = sim->acceleration[rank];
    return mover->type == BODY_DYNAMIC ? vec_add(own, sim->scenario->gravity) : own;
}

static inline Vec net_acceleration(const Sim *sim, Rank rank) {
    return sim->net ? sim->net[rank] : vec_zero();
}

static inline double run_time(const Sim *sim) {
    return lesser(sim->start_time + sim->now, sim->end_time);
}

// What the frame's first kick and drag added to a velocity.
static inline Vec first_kick(const Sim *sim, Rank rank) {
    Vec kick = vec_scale(net_acceleration(sim, rank), sim->dt);
    if (sim->scenario->integrator == INTEGRATOR_EULER)
        return kick;
    return vec_add_scaled(kick, acceleration_of(sim, rank), -sim->dt / 2);
}

// How long an acceleration acts in one kick.
static inline double kick_time(const Sim *sim) {
    return sim->scenario->integrator == INTEGRATOR_VERLET ? sim->dt / 2 : sim->dt;
}

#endif
