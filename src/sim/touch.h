// The pairs that touch when a frame begins, and the groups that they tie bodies into.
#ifndef SIM_TOUCH_H
#define SIM_TOUCH_H

#include "sim/facing.h"
#include "sim/links.h"
#include "sim/share.h"

typedef struct {
    Pair pair;
    uint32_t link;
    uint32_t next;    // in its group
    bool lasting : 1; // it was resting, or clumped
    bool struck : 1;  // already closing fast enough to bounce, which is left to the hit
    bool active : 1;  // one of its group's constraints
    bool near : 1;    // not touching, but a pile might bring it to
    double target;    // the least speed at which the pair must part after the kick
    Vec normal;
    double gap; // above the floor and the skin
    double slack;
    double impulse;
    Vec grip;
} Touch;

// A dynamic body that has a touch. Only a root's `count` and touches are its group's.
typedef struct {
    uint64_t search; // the rest counts only if this is the present one
    Rank parent;
    uint32_t count;
    uint32_t first_touch;
    uint32_t bead; // its number in a pile
    Vec kicked;    // its velocity before any support
    double push;   // how far a pile may move it off its course
    float demand;  // the most substeps that its pile has lately wanted; it outlasts a search
    bool unsolved, lasting, in_pile, restless;
} Node;

typedef ARRAY(Touch) Touches;

// What one share of the search has found.
typedef struct {
    Touches touches;
    Couples apart;
    Indices sleepers; // that must wake
    bool any_apart;   // among the parts of the couple in hand
    bool failed;
} Finds;

typedef struct Support {
    bool after_move; // the second kick of verlet
    uint64_t search;
    Node *nodes;     // by rank
    Indices members; // the bodies that have a node
    Finds finds[MOST_SHARES];
    const Couples *candidates; // of the search; null if bodies have woken since
    Touches touches;
    Indices idle;         // the touches that were not active at first
    Indices exact;        // those that are left to an exact solve
    Couples apart, spare; // solid pairs that came close without touching
} Support;

// Lists the touches, in order of pair. Sleepers that matter are woken, and kicked, on the way.
void find_touches(Sim *sim);

// Describes a pair whose gap is known.
Touch touch_of(const Sim *sim, const Pair *pair, const Facing *facing, const Link *link, Gap gap);

// The pair's dynamic body, or the first of two.
static inline Rank touch_owner(const Sim *sim, const Touch *touch) {
    return is_dynamic(sim, touch->pair.a) ? touch->pair.a : touch->pair.b;
}

#endif
