#include "sim/impact/zone.h"

enum {
    // Larger zones keep their path when they grow, or every weld would sweep them all again.
    SMALL_ZONE = 32,
    // A zone slides along this many surfaces before the next one holds it.
    MOST_DEFLECTIONS = 3
};

static bool is_member(const Bodies *bodies, Rank rank) {
    return mover_of(bodies, rank)->present && is_dynamic(bodies, rank);
}

static Rank next_in_zone(Impacts *impacts, Rank rank) {
    return history_of(impacts, rank)->next_in_zone;
}

static void set_swing(Bodies *bodies, Rank rank, Vec spin) {
    if (!mover_of(bodies, rank)->swings)
        return;
    set_spin_lag(
        bodies, rank,
        vec_add(spin_lag_of(bodies, rank), vec_sub(spin_at(bodies, rank, bodies->env->now), spin)));
    change_spin(bodies, rank, spin, SPIN_HELD);
}

static uint32_t zone_of(Impacts *impacts, Rank rank) {
    const Bodies *bodies = impacts->bodies;
    if (!is_dynamic(bodies, rank))
        return NONE;
    History *history = history_of(impacts, rank);
    Zone alone = {rank,      rank, 1, 0, mass_of(bodies, rank), velocity_of(bodies, rank),
                  ZONE_FREE, NONE};
    if (history->zone == NONE && allocated(impacts->env, ARRAY_PUSH(&impacts->zones, alone))) {
        history->zone = (uint32_t)impacts->zones.count - 1;
        history->next_in_zone = NONE;
        set_swing(impacts->bodies, rank, vec_zero());
    }
    return history->zone;
}

// Only paths change here; what a body would have done is kept in its lag.
static void set_way(Bodies *bodies, Rank rank, Vec velocity) {
    set_lag(bodies, rank,
            vec_add(lag_of(bodies, rank), vec_sub(velocity_of(bodies, rank), velocity)));
    change_course(bodies, rank, velocity);
}

static void sweep_contacts_again(Contacts *contacts, Rank rank) {
    for (const Contact *contact = first_contact(contacts, rank); contact;
         contact = next_contact(contacts, contact, rank))
        if (contact->in_substep)
            contact_enter_substep(contacts, contact, false);
}

static void steer(Impacts *impacts, Zone *zone, Vec velocity) {
    Bodies *bodies = impacts->bodies;
    if (vec_equal(zone->velocity, velocity) && zone->carrier == NONE)
        return;
    zone->velocity = velocity;
    for (Rank rank = zone->first; rank != NONE; rank = next_in_zone(impacts, rank)) {
        if (!is_member(bodies, rank))
            continue;
        if (zone->carrier != NONE) {
            set_swing(bodies, rank, vec_zero());
            sweep_contacts_again(impacts->contacts, rank);
        }
        set_way(bodies, rank, velocity);
    }
    zone->carrier = NONE;
}

// Sends each member straight to where it would end the frame as a part of the carrier.
static void carry(Impacts *impacts, Zone *zone, Rank carrier) {
    Bodies *bodies = impacts->bodies;
    if (zone->carrier == carrier)
        return;
    double now = impacts->env->now, left = impacts->env->dt - now;
    Vec spin = spin_at(bodies, carrier, now), pivot = position_at(bodies, carrier, now),
        travel = vec_sub(position_at(bodies, carrier, impacts->env->dt), pivot);
    Quat turn = quat_from_rotation(vec_scale(spin, left));
    zone->carrier = carrier;
    for (Rank rank = zone->first; rank != NONE; rank = next_in_zone(impacts, rank)) {
        if (!is_member(bodies, rank))
            continue;
        Vec arm = offset_between(pivot, position_at(bodies, rank, now));
        sweep_contacts_again(impacts->contacts, rank);
        set_swing(bodies, rank, spin);
        set_way(bodies, rank,
                vec_divide(vec_add(travel, vec_sub(quat_rotate(turn, arm), arm)), left));
    }
}

static bool can_be_carried(const Bodies *bodies, Rank rank) {
    return mover_of(bodies, rank)->swings || mover_of(bodies, rank)->shape->kind == SHAPE_BALL;
}

// A pair that is carried round will end the frame as it lies now, although its paths are chords,
// and so needs no sweep. That is not so of an outline that cannot turn.
static void let_ride(Impacts *impacts, const ShapePair *pair, Vec normal) {
    if (!can_be_carried(impacts->bodies, pair->a) || !can_be_carried(impacts->bodies, pair->b)) {
        contact_crush(impacts->contacts, pair, normal);
        return;
    }
    const Contact *contact = contact_obtain(impacts->contacts, pair, normal);
    if (contact)
        contact_enter_substep(impacts->contacts, contact, true);
}

static void merge(Impacts *impacts, uint32_t first, uint32_t second) {
    Zone *zones = impacts->zones.items;
    uint32_t larger = zones[first].count >= zones[second].count ? first : second;
    Zone *keeper = &zones[larger], *joiner = &zones[larger ^ first ^ second];
    Vec velocity = joiner->hold > keeper->hold ? joiner->velocity : keeper->velocity;
    if (keeper->hold == ZONE_FREE && joiner->hold == ZONE_FREE && keeper->count <= SMALL_ZONE)
        velocity = vec_add_scaled(velocity, vec_sub(joiner->velocity, velocity),
                                  joiner->mass / (joiner->mass + keeper->mass));
    Rank carrier = keeper->carrier != NONE ? keeper->carrier : joiner->carrier;
    if (carrier != NONE && keeper->hold != ZONE_GROUNDED && joiner->hold != ZONE_GROUNDED) {
        carry(impacts, keeper, carrier);
        carry(impacts, joiner, carrier);
    } else {
        steer(impacts, keeper, velocity);
        steer(impacts, joiner, velocity);
    }

    for (Rank rank = joiner->first; rank != NONE; rank = next_in_zone(impacts, rank))
        history_of(impacts, rank)->zone = larger;
    history_of(impacts, keeper->last)->next_in_zone = joiner->first;
    keeper->last = joiner->last;
    keeper->count += joiner->count;
    keeper->mass += joiner->mass;
    keeper->hold = joiner->hold > keeper->hold ? joiner->hold : keeper->hold;
    joiner->first = NONE;
}

static void meet_obstacle(Impacts *impacts, Zone *zone, const ShapePair *pair, Rank obstacle,
                          Vec normal, Vec point) {
    const Bodies *bodies = impacts->bodies;
    bool swings = mover_of(bodies, obstacle)->swings && is_turning(bodies, obstacle);
    Vec velocity = path_velocity_at(bodies, obstacle, impacts->env->now);
    if (swings)
        velocity = vec_add(velocity, spin_velocity(bodies, obstacle, point));
    Hold hold = vec_is_zero(velocity) ? ZONE_GROUNDED : ZONE_DRIVEN;
    Vec sliding = vec_add(velocity, vec_across(vec_sub(zone->velocity, velocity), normal));
    // A surface that turns goes on closing, and a course that is left as it was is not swept again.
    bool can_slide = !swings || !vec_equal(sliding, zone->velocity);
    if (zone->hold == ZONE_FREE && can_slide && zone->deflections++ < MOST_DEFLECTIONS) {
        steer(impacts, zone, sliding);
    } else if (swings && zone->hold != ZONE_GROUNDED &&
               (zone->carrier == NONE || zone->carrier == obstacle)) {
        zone->hold = ZONE_DRIVEN;
        carry(impacts, zone, obstacle);
        let_ride(impacts, pair, normal);
    } else if (hold > zone->hold) {
        zone->hold = hold;
        steer(impacts, zone, velocity);
    } else if (!vec_equal(zone->velocity, velocity) || swings || zone->carrier != NONE ||
               mover_of(bodies, obstacle)->gait == GAIT_CURVED) {
        contact_crush(impacts->contacts, pair, normal);
    }
}

void zone_weld(Impacts *impacts, const ShapePair *pair, Vec normal, Vec point) {
    uint32_t a = zone_of(impacts, pair->a), b = zone_of(impacts, pair->b);
    if (impacts->env->failed)
        return;
    if (a == b) {
        if (impacts->zones.items[a].carrier != NONE)
            let_ride(impacts, pair, normal);
    } else if (a != NONE && b != NONE)
        merge(impacts, a, b);
    else
        meet_obstacle(impacts, &impacts->zones.items[a != NONE ? a : b], pair,
                      a != NONE ? pair->b : pair->a, normal, point);
}

static void dissolve(Impacts *impacts, const Zone *zone) {
    Bodies *bodies = impacts->bodies;
    Vec momentum = vec_zero();
    double mass = 0;
    for (Rank rank = zone->first; rank != NONE && zone->carrier != NONE;
         rank = next_in_zone(impacts, rank))
        sweep_contacts_again(impacts->contacts, rank);
    for (Rank rank = zone->first; rank != NONE; rank = next_in_zone(impacts, rank))
        if (is_member(bodies, rank)) {
            momentum = vec_add_scaled(momentum, lag_of(bodies, rank), mass_of(bodies, rank));
            mass += mass_of(bodies, rank);
        }
    for (Rank rank = zone->first; rank != NONE; rank = next_in_zone(impacts, rank))
        if (is_member(bodies, rank))
            set_lag(bodies, rank,
                    zone->hold == ZONE_FREE ? vec_divide(momentum, mass) : vec_zero());
}

void zones_dissolve(Impacts *impacts) {
    for (size_t i = 0; i < impacts->zones.count; i++)
        dissolve(impacts, &impacts->zones.items[i]);
    impacts->zones.count = 0;
}
