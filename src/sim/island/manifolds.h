// The pairs that touch at a kick.
#ifndef SIM_ISLAND_MANIFOLDS_H
#define SIM_ISLAND_MANIFOLDS_H
#include "sim/life/life.h"

typedef struct {
    ShapePair pair;
    uint32_t contact;    // or NONE
    uint32_t next;       // in its island
    bool lasting : 1;    // it was resting, or clumped
    bool struck : 1;     // already closing fast enough to bounce, which is left to the hit
    bool active : 1;     // one of its island's rows
    bool near : 1;       // not touching, but a pile might bring it to
    bool mended : 1;     // at a seam
    bool is_sketch : 1;  // it lacks `slack`, and any speed meets its `target`; see complete_sketch
    bool is_clear : 1;   // its pile has moved it, and it stays well above its barrier
    uint8_t point_count; // in a pile that turns
    double target;       // the least speed at which the pair must part after the kick
    Vec normal;
    double gap;   // above the floor and the skin
    double floor; // with the skin, what counts as touching
    double slack;
    double impulse;
    Vec tangent_impulse;
} Manifold;

typedef ARRAY(Manifold) ManifoldList;

// What one chunk of the search has found.
typedef struct {
    ManifoldList touching;
    BodyPairs apart;
    BodyPairs sleepers; // that must wake, each with the body that disturbs it
} Finds;

typedef struct {
    Life *life;
    Kick kick;
    const BodyPairs *candidates; // of the search; null if bodies have woken since
    ManifoldList all;            // those that touch come first, in order of pair
    Indices idle;                // those that were not active at first
    BodyPairs apart;             // solid pairs that came close without touching
    BodyPairs unclear;           // see manifolds_unclear
    IndexPairs footings, spare;  // a body, and a manifold on something that may have a seam
    Finds finds[MOST_CHUNKS];
    bool failed[MOST_CHUNKS];
} Manifolds;

// Sleepers that matter are woken, and kicked, on the way.
void manifolds_find(Manifolds *manifolds, Kick kick);

// The most that a body's spin moves a point of its outline in a frame.
static inline double swing_way(const Bodies *bodies, Rank rank) {
    return mover_of(bodies, rank)->swings
               ? lesser(rim_speed(bodies, rank) * bodies->env->dt, 2 * turning_radius(bodies, rank))
               : 0;
}

// For a pair that has not been found touching.
void manifolds_add_near(Manifolds *manifolds, const ShapePair *pair, const Pose *pose, Gap gap);

// Mends the seams of the manifolds from one on.
void manifolds_mend(Manifolds *manifolds, size_t first);

// Once the piles have been moved: the candidates that the flight has yet to look at; or null.
const BodyPairs *manifolds_unclear(Manifolds *manifolds);

void manifolds_free(Manifolds *manifolds);

#endif
