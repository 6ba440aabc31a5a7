// Hits on a pile or a zone, whose bodies' paths differ from their velocities. They are resolved
// pair by pair, twice over: on the paths, which keeps the bodies apart, and on the velocities,
// which keeps momentum and adds no energy. The next frame's solve passes the blow on.
#include "sim/impulse.h"
#include "sim/life.h"
#include "sim/wave.h"
#include "sim/zone.h"

// A path comes off a barrier with this much of its speed, so that it does not creep along it.
#define BARRIER_REBOUND 0.25

// Of the narrower body's width: a plane this far from the true surface has been slid past.
#define STALE_PLANE 0.002

// So too is a body that has struck one of those. A bounce of its path alone could make energy.
static bool is_off_its_path(const Sim *sim, Rank rank) {
    const Turn *turn = turn_if_any(sim, rank);
    return sim->movers[rank].in_pile || is_in_zone(sim, rank) || (turn && !vec_is_zero(turn->lag));
}

bool strike_applies(const Sim *sim, const Hit *hit) {
    return hit->welds || is_off_its_path(sim, hit->pair.a) || is_off_its_path(sim, hit->pair.b);
}

// Sets how each velocity changes, and returns the impulse.
static double collide(const Sim *sim, const Hit *hit, const Vec velocities[2], const bool yields[2],
                      double restitution, Vec changes[2]) {
    Particle particles[2] = {{vec_zero(), body_of(sim, hit->pair.a)->mass},
                             {vec_zero(), body_of(sim, hit->pair.b)->mass}};
    Vec relative = vec_sub(velocities[1], velocities[0]);
    Constraint constraint = {.a = yields[0] ? 0 : NONE,
                             .b = yields[1] ? 1 : NONE,
                             .normal = hit->normal,
                             .drift = relative,
                             .target = restitution * greater(-vec_dot(relative, hit->normal), 0),
                             .friction = hit->material.friction};
    impulse_solve_one(particles, &constraint);
    changes[0] = particles[0].velocity;
    changes[1] = particles[1].velocity;
    return constraint.impulse;
}

static bool renews_plane(Sim *sim, const Hit *hit, Link *link) {
    Gap gap = facing_gap(&hit->facing);
    if (gap.distance <= facing_gap_along(&hit->facing, link->normal) +
                            STALE_PLANE * pair_width(sim, &hit->pair) + facing_slack(&hit->facing))
        return false;
    link->normal = gap.normal;
    Rank rank = is_dynamic(sim, hit->pair.a) ? hit->pair.a : hit->pair.b;
    change_course(sim, rank, sim->movers[rank].velocity);
    return true;
}

void strike(Sim *sim, Hit *hit) {
    const Rank ranks[2] = {hit->pair.a, hit->pair.b};
    Link *link = link_find(sim, &hit->pair);
    bool at_barrier = link && link_is_in_pile(sim, link);
    hit->solved = true;
    hit->bounces &= !at_barrier;
    hit->silent |= at_barrier || (link && link->landed && !hit->bounces);
    if (at_barrier && !hit->welds && renews_plane(sim, hit, link))
        return;

    Vec paths[2], velocities[2], path_changes[2], changes[2];
    bool dynamic[2], unwelded[2];
    for (int side = 0; side < 2; side++) {
        dynamic[side] = is_dynamic(sim, ranks[side]);
        unwelded[side] = dynamic[side] && !is_in_zone(sim, ranks[side]);
        paths[side] = sim->movers[ranks[side]].velocity;
        velocities[side] =
            dynamic[side] ? vec_add(paths[side], turn_of(sim, ranks[side])->lag) : paths[side];
    }
    bool meets_zone = dynamic[0] != unwelded[0] || dynamic[1] != unwelded[1];
    if (meets_zone && (!hit->bounces || (!unwelded[0] && !unwelded[1])))
        hit->welds = hit->jams = true, hit->bounces = false;
    double restitution = hit->bounces ? hit->material.restitution : 0;
    if (hit->bounces)
        velocities[1] = vec_add(velocities[1], hit->drift);
    hit->impulse = collide(sim, hit, velocities, dynamic, restitution, changes);
    path_changes[0] = path_changes[1] = vec_zero();
    if (!hit->welds)
        collide(sim, hit, paths, unwelded, at_barrier ? BARRIER_REBOUND : restitution,
                path_changes);

    for (int side = 0; side < 2; side++) {
        if (!dynamic[side])
            continue;
        Turn *turn = turn_of(sim, ranks[side]);
        turn->lag = vec_add(turn->lag, vec_sub(changes[side], path_changes[side]));
        change_course(sim, ranks[side], vec_add(paths[side], path_changes[side]));
    }
    if (hit->welds)
        zone_weld(sim, &hit->pair, hit->normal);
}
