// The hits of one instant. Those that they cause at the same instant come back as the next wave.
#ifndef SIM_WAVE_H
#define SIM_WAVE_H

#include "sim/facing.h"
#include "sim/links.h"

typedef struct {
    Pair pair;
    Facing facing;
    Vec normal;
    Material material;
    double closing; // along the paths
    double speed;   // as the bounce counts it
    Vec drift;      // the first velocity of approach taken from the second
    double impulse;
    uint32_t next[2]; // on the lists that start at each body's `Turn.first_hit`
    bool bounces;
    bool silent;
    bool jams, welds;
    bool solved;
} Hit;

typedef struct Wave {
    Queue dues;
    ARRAY(Hit) hits;  // in order of pair
    Indices members;  // of the cluster in hand, beside its constraints: a hit, or NONE for a link
    Indices visited;  // links
    ARRAY(Pair) jams; // of pairs that were crushed or welded without a hit of their own
} Wave;

// Resolves and logs `dues`, at the present time.
void wave_resolve(Sim *sim);

void wave_free(Wave *wave);

// cluster.c: solves a hit together with every contact that it is tied to.
void cluster_solve(Sim *sim, uint32_t hit_index);

// cluster.c: the same for a hit that is known to be tied to none.
void cluster_solve_alone(Sim *sim, Hit *hit);

// seams.c: whether a hit at a corner is real, given the bodies around it. It may mend the normal.
bool seams_admit(Sim *sim, Hit *hit);

// seams.c: gives the hits of one body on flush tiles one normal.
void seams_align(Sim *sim);

// jam.c: counts the hit against its bodies, and sets `jams` and `welds`.
void jam_judge(Sim *sim, Hit *hit);

// strike.c: whether the hit involves a pile or a zone, and how it is then resolved.
bool strike_applies(const Sim *sim, const Hit *hit);
void strike(Sim *sim, Hit *hit);

static inline uint32_t next_hit(const Hit *hit, Rank rank) {
    return hit->next[hit->pair.b == rank];
}

#endif
