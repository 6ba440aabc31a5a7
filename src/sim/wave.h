// The hits of one instant. Those that they cause at the same instant come back as the next wave.
#ifndef SIM_WAVE_H
#define SIM_WAVE_H

#include "sim/facing.h"
#include "sim/impulse.h"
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
    Dues dues;
    ARRAY(Hit) hits;  // in order of pair
    Indices members;  // of the cluster in hand, beside its constraints: a hit, or NONE for a link
    Indices visited;  // links
    ARRAY(Pair) jams; // of pairs that were crushed or welded without a hit of their own
} Wave;

// Resolves and logs `dues`, at the present time.
void wave_resolve(Sim *sim);

void wave_free(Wave *wave);

// bounce.c: resolves and logs a hit that is alone at its instant, if it is a plain bounce, just as
// a wave would, and sweeps the new courses. Otherwise it changes nothing and is false.
bool bounce_alone(Sim *sim, const Due *due);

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

// A path is the chord of a parabola, so a body's true velocity is its path's only at mid-frame.
// This is the difference, for b relative to a. Bouncing with it is what keeps energy under gravity.
static inline Vec pair_drift(const Sim *sim, const Pair *pair) {
    return vec_scale(vec_sub(net_acceleration(sim, pair->b), net_acceleration(sim, pair->a)),
                     sim->now - sim->dt / 2);
}

// A pair as a system of its own.
INLINE Constraint lone_constraint(const Sim *sim, const Pair *pair, Vec normal,
                                  Particle particles[2]) {
    particles[0] = (Particle){sim->movers[pair->a].velocity, body_of(sim, pair->a)->mass};
    particles[1] = (Particle){sim->movers[pair->b].velocity, body_of(sim, pair->b)->mass};
    Constraint constraint = {.a = 0, .b = 1, .normal = normal};
    if (!is_dynamic(sim, pair->a))
        constraint.a = NONE, constraint.drift = vec_negate(particles[0].velocity);
    if (!is_dynamic(sim, pair->b))
        constraint.b = NONE, constraint.drift = particles[1].velocity;
    return constraint;
}

static inline uint32_t next_hit(const Hit *hit, Rank rank) {
    return hit->next[hit->pair.b == rank];
}

#endif
