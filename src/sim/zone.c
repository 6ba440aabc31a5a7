#include "sim/zone.h"

#include "sim/life.h"
#include "sim/links.h"

enum {
    // Larger zones keep their path when they grow, or every weld would sweep them all again.
    SMALL_ZONE = 32,
    // A zone slides along this many surfaces before the next one holds it.
    MOST_DEFLECTIONS = 3
};

static bool is_member(const Sim *sim, Rank rank) {
    return sim->movers[rank].present && is_dynamic(sim, rank);
}

static uint32_t zone_of(Sim *sim, Rank rank) {
    Turn *turn = turn_of(sim, rank);
    Zone alone = {rank,     rank, 1, 0, body_of(sim, rank)->mass, sim->movers[rank].velocity,
                  ZONE_FREE};
    if (turn->zone == NONE && allocated(sim, ARRAY_PUSH(&sim->zones->all, alone))) {
        turn->zone = (uint32_t)sim->zones->all.count - 1;
        turn->next_in_zone = NONE;
    }
    return turn->zone;
}

// Only paths change here; what a body would have done is kept in its lag.
static void steer(Sim *sim, Zone *zone, Vec velocity) {
    if (vec_equal(zone->velocity, velocity))
        return;
    zone->velocity = velocity;
    for (Rank rank = zone->first; rank != NONE; rank = turn_of(sim, rank)->next_in_zone) {
        if (!is_member(sim, rank))
            continue;
        Turn *turn = turn_of(sim, rank);
        turn->lag = vec_add(turn->lag, vec_sub(sim->movers[rank].velocity, velocity));
        change_course(sim, rank, velocity);
    }
}

static void merge(Sim *sim, uint32_t first, uint32_t second) {
    Zone *zones = sim->zones->all.items;
    uint32_t larger = zones[first].count >= zones[second].count ? first : second;
    Zone *keeper = &zones[larger], *joiner = &zones[larger ^ first ^ second];
    Vec velocity = joiner->hold > keeper->hold ? joiner->velocity : keeper->velocity;
    if (keeper->hold == ZONE_FREE && joiner->hold == ZONE_FREE && keeper->count <= SMALL_ZONE)
        velocity = vec_add_scaled(velocity, vec_sub(joiner->velocity, velocity),
                                  joiner->mass / (joiner->mass + keeper->mass));
    steer(sim, keeper, velocity);
    steer(sim, joiner, velocity);

    for (Rank rank = joiner->first; rank != NONE; rank = turn_of(sim, rank)->next_in_zone)
        turn_of(sim, rank)->zone = larger;
    turn_of(sim, keeper->last)->next_in_zone = joiner->first;
    keeper->last = joiner->last;
    keeper->count += joiner->count;
    keeper->mass += joiner->mass;
    keeper->hold = joiner->hold > keeper->hold ? joiner->hold : keeper->hold;
    joiner->first = NONE;
}

static void meet_obstacle(Sim *sim, Zone *zone, const Pair *pair, Rank obstacle, Vec normal) {
    Vec velocity = sim->movers[obstacle].velocity;
    Hold hold = vec_is_zero(velocity) ? ZONE_GROUNDED : ZONE_DRIVEN;
    if (zone->hold == ZONE_FREE && zone->deflections++ < MOST_DEFLECTIONS) {
        steer(sim, zone, vec_add(velocity, vec_across(vec_sub(zone->velocity, velocity), normal)));
    } else if (hold > zone->hold) {
        zone->hold = hold;
        steer(sim, zone, velocity);
    } else if (!vec_equal(zone->velocity, velocity)) {
        Link *link = link_obtain(sim, pair);
        if (link)
            link->crushed = true, link->normal = normal;
    }
}

void zone_weld(Sim *sim, const Pair *pair, Vec normal) {
    uint32_t a = is_dynamic(sim, pair->a) ? zone_of(sim, pair->a) : NONE;
    uint32_t b = is_dynamic(sim, pair->b) ? zone_of(sim, pair->b) : NONE;
    if (sim->failed || a == b)
        return;
    if (a != NONE && b != NONE)
        merge(sim, a, b);
    else
        meet_obstacle(sim, &sim->zones->all.items[a != NONE ? a : b], pair,
                      a != NONE ? pair->b : pair->a, normal);
}

static void dissolve(Sim *sim, const Zone *zone) {
    Vec momentum = vec_zero();
    double mass = 0;
    for (Rank rank = zone->first; rank != NONE; rank = turn_of(sim, rank)->next_in_zone)
        if (is_member(sim, rank)) {
            momentum = vec_add_scaled(momentum, turn_of(sim, rank)->lag, body_of(sim, rank)->mass);
            mass += body_of(sim, rank)->mass;
        }
    for (Rank rank = zone->first; rank != NONE; rank = turn_of(sim, rank)->next_in_zone)
        if (is_member(sim, rank))
            turn_of(sim, rank)->lag =
                zone->hold == ZONE_FREE ? vec_divide(momentum, mass) : vec_zero();
}

void zones_dissolve(Sim *sim) {
    for (size_t i = 0; i < sim->zones->all.count; i++)
        dissolve(sim, &sim->zones->all.items[i]);
    sim->zones->all.count = 0;
}
