// Telling bouncing that cannot end from bouncing that is merely fast.
//
// Hits that lose energy, or that a kinematic body drives, add to the strain of their bodies when
// they follow each other closely. Enough strain jams a pair, and more welds it. Elastic hits always
// end if the bodies can part, so those jam only after that has been ruled out.
#include "sim/system.h"
#include "sim/wave.h"

enum { LARGEST_WEDGE = 4 * EXACT_GROUP };

// Whether all the contacts that have lately been hit around this one could open at once.
static bool has_room(Sim *sim, const Hit *hit) {
    System *system = sim->system;
    Wave *wave = sim->wave;
    system_clear(sim);
    wave->visited.count = 0;
    system_add(sim, &hit->pair, hit->normal);
    for (size_t i = 0; i < system->ranks.count && i < LARGEST_WEDGE; i++) {
        Rank rank = system->ranks.items[i];
        for (Link *link = first_link(sim, rank); link; link = next_link(sim, link, rank)) {
            if (link->visited || !link->rattles)
                continue;
            Facing facing = facing_at(sim, &link->pair, sim->now);
            link->visited = allocated(sim, ARRAY_PUSH(&wave->visited, link_index(sim, link)));
            if (facing_gap_along(&facing, link->normal) <= WEDGED * facing_slack(&facing))
                system_add(sim, &link->pair, link->normal);
        }
    }
    for (size_t i = 0; i < wave->visited.count; i++)
        link_at(sim, wave->visited.items[i])->visited = false;

    for (size_t i = 0; i < system->solver.particles.count; i++)
        system->solver.particles.items[i] = (Particle){vec_zero(), 1};
    for (size_t i = 0; i < system->solver.constraints.count; i++) {
        system->solver.constraints.items[i].drift = vec_zero();
        system->solver.constraints.items[i].target = 1;
    }
    Outcome outcome = sim->failed ? SOLVED : impulse_solve(&system->solver);
    allocated(sim, outcome != SOLVE_OUT_OF_MEMORY);
    return outcome != SOLVE_CONFLICT;
}

// The least of the dynamic bodies' counts speaks for the pair: a piston in a gas is hit all the
// time.
typedef struct {
    Turn *turns[2];
    double free_path; // the longest that either has closed since its last hit
    bool driven, jammed;
} Pressure;

static Pressure pressure_on(Sim *sim, const Hit *hit) {
    // A pair with one dynamic body has that body's turn on both sides.
    Turn *first = turn_of(sim, is_dynamic(sim, hit->pair.a) ? hit->pair.a : hit->pair.b);
    Pressure pressure = {.turns = {first, first}};
    for (int side = 0; side < 2; side++) {
        Rank rank = side ? hit->pair.b : hit->pair.a;
        if (!is_dynamic(sim, rank)) {
            pressure.driven |=
                vec_dot(sim->movers[rank].velocity, hit->normal) * (side ? -1 : 1) > 0;
            continue;
        }
        Turn *turn = pressure.turns[side] = turn_of(sim, rank);
        pressure.free_path =
            turn->last_hit < 0
                ? INFINITY
                : greater(pressure.free_path, (sim->now - turn->last_hit) * hit->closing);
        pressure.jammed |= turn->jammed;
        turn->last_hit = sim->now;
    }

    return pressure;
}

static uint32_t count_against(uint32_t *first, uint32_t *second) {
    ++*first;
    *second += second != first;
    return *first < *second ? *first : *second;
}

static bool is_wedged(Sim *sim, const Hit *hit, Turn *const turns[2]) {
    uint32_t hits = count_against(&turns[0]->wedged_hits, &turns[1]->wedged_hits);
    if (hits < WEDGE_HITS / 2)
        return false;
    Link *link = link_obtain(sim, &hit->pair);
    if (!link)
        return false;
    link->rattles = true;
    link->normal = hit->normal;
    // Asking at each doubling keeps the cost of a long, lawful rattle down.
    if (hits < WEDGE_HITS || hits < 2 * link->asked_at)
        return false;
    link->asked_at = hits;
    return !has_room(sim, hit);
}

void jam_judge(Sim *sim, Hit *hit) {
    Pressure pressure = pressure_on(sim, hit);
    Turn *const *turns = pressure.turns;
    const Link *link = link_find(sim, &hit->pair);
    double tight = WEDGED * facing_slack(&hit->facing);
    hit->jams = link && link->jammed;
    if (strike_applies(sim, hit)) {
        hit->welds = count_against(&turns[0]->strain, &turns[1]->strain) > PILE_WELD_STRAIN;
        hit->jams |= hit->welds;
        return;
    }
    if (!hit->jams && (pressure.free_path == INFINITY ||
                       pressure.free_path > tight + CRAMPED * pair_width(sim, &hit->pair)))
        return;
    bool elastic = hit->bounces && hit->material.restitution == 1 && hit->material.friction == 0;
    if (elastic && !pressure.driven && !pressure.jammed) {
        hit->jams = pressure.free_path <= tight && is_wedged(sim, hit, turns);
    } else {
        uint32_t strain = count_against(&turns[0]->strain, &turns[1]->strain);
        hit->jams |= pressure.jammed || strain > JAM_STRAIN;
        hit->welds = strain > WELD_STRAIN;
    }
    turns[0]->jammed |= hit->jams;
    turns[1]->jammed |= hit->jams;
}
