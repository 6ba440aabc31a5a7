// When bodies sleep, and what wakes them.
#ifndef SIM_LIFE_SLEEP_H
#define SIM_LIFE_SLEEP_H
#include "sim/life/life.h"

// Wakes a body, and every sleeper that it leans on or bears, directly or not.
void wake(Life *life, Rank rank);

// Or only the nearest of them.
void wake_neighbours(Life *life, Rank rank);

// For a sleeper that another body is about to disturb. In a pile, it wakes only so many that they
// would all be still if they shared that body's momentum.
void wake_for(Life *life, Rank sleeper, Rank other);

static inline bool is_sleeper(const Bodies *bodies, Rank rank) {
    return is_dynamic(bodies, rank) && !mover_of(bodies, rank)->awake;
}

// Or NONE.
static inline Rank sleeper_in(const Bodies *bodies, const ShapePair *pair) {
    return is_sleeper(bodies, pair->a) ? pair->a : is_sleeper(bodies, pair->b) ? pair->b : NONE;
}

// After the first kick: whether a body was so slow before it that it may lean on a pile's sleepers.
bool is_calm(const Bodies *bodies, Rank rank);

// To the rounding of an exact solve.
bool is_still(const Bodies *bodies, Rank rank);

// Counts one more frame, and says whether the body is ready to sleep.
bool settles_exactly(Life *life, Rank rank);

// Likewise. The soft solver never quite stops a body, so it is asked for less, and for longer.
// Threads may share the bodies out.
typedef enum { CALM_MOVING, CALM_STILL, CALM_SETTLED } Calm;
Calm calm_in_pile(Life *life, Rank rank, Vec travel, Vec end_velocity);

// For twice as long as it takes to settle there.
bool has_long_been_still(const Life *life, Rank rank);

// How a velocity has lately changed, along each axis.
typedef struct {
    float gain[3];
    uint8_t steady_frames[3];
} Trend;

// Adds a frame's gain, in frames' kicks. Returns whether it is steady, as that of a body which only
// rings or creeps is not: something then drives the body, however slow it still is.
bool trend_is_steady(Trend *trend, Vec gain);

// Between frames: puts to sleep the bodies that are drowsy or that nothing moves.
void let_bodies_sleep(Life *life);

#endif
