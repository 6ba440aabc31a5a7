// Gathering a cluster: the hits that share bodies, and the lasting contacts that they reach. Either
// law's solver gives the rows.
#ifndef SIM_IMPACT_GATHERING_H
#define SIM_IMPACT_GATHERING_H
#include "sim/impact/strike.h"

typedef struct {
    Impacts *impacts;
    const Indices *ranks; // the solver's, which grow as it is given rows
    Walk walk;
    size_t with_hits; // how many of those have had their hits taken
    bool bounces;
    bool took_rests; // which it should not have, if a hit that it reached through them bounces
    double fastest;
} Cluster;

// Gives the solver a hit's rows. False when there is no memory.
typedef bool (*HitAdder)(Impacts *impacts, uint32_t index);

// Once the solver has been cleared. What the cluster knows of its hits is kept.
static inline void cluster_begin(Cluster *cluster, const Indices *ranks) {
    cluster->ranks = ranks;
    cluster->impacts->members.count = cluster->with_hits = 0;
    cluster->walk = walk_begin(cluster->impacts->contacts, NONE, ranks, 0);
}

INLINE void cluster_take_hit(Cluster *cluster, uint32_t index, HitAdder add) {
    Impacts *impacts = cluster->impacts;
    Hit *hit = &impacts->hits.items[index];
    if (hit->solved || strike_applies(impacts, hit) || !add(impacts, index))
        return;
    const Contact *contact = contact_find(impacts->contacts, &hit->pair);
    if (contact)
        walk_claims(&cluster->walk, contact);
    hit->solved = true;
    cluster->bounces |= hit->bounces;
    cluster->fastest = greater(cluster->fastest, hit->incidence.closing);
}

static inline bool cluster_has_newcomer(const Cluster *cluster) {
    return cluster->with_hits < cluster->ranks->count;
}

// Takes the hits of the next body that has joined.
INLINE void cluster_take_newcomer(Cluster *cluster, HitAdder add) {
    const Impacts *impacts = cluster->impacts;
    Rank rank = cluster->ranks->items[cluster->with_hits++];
    const History *history = history_if_any(impacts, rank);
    for (uint32_t hit = history ? history->first_hit : NONE; hit != NONE;
         hit = next_hit(&impacts->hits.items[hit], rank))
        cluster_take_hit(cluster, hit, add);
}

#endif
