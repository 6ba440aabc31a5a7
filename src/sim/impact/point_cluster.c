#include "sim/impact/point_cluster.h"

#include "sim/impact/gathering.h"
#include "sim/impact/point_hits.h"
#include "sim/impact/zone.h"

// Beyond this many bodies, lasting contacts are left to later waves.
enum { LARGEST_CLUSTER = 4 * TURNING_GROUP };

bool needs_poisson(const Impacts *impacts, const Hit *hit) {
    const Bodies *bodies = impacts->bodies;
    const ShapePair *pair = &hit->pair;
    return pair_turns(bodies, pair) || is_stepping(bodies, pair->a) ||
           is_stepping(bodies, pair->b) || (hit->by_points && !hit->bounces);
}

static void add_points(Impacts *impacts, const Footprint *print, double gap, uint32_t hit,
                       Material material) {
    Levers *levers = &impacts->levers;
    for (int point = 0; point < print->manifold.count; point++) {
        uint32_t row =
            print->manifold.points[point].gap <= gap ? levers_add(levers, print, point) : NONE;
        if (row == NONE || !allocated(impacts->env, ARRAY_PUSH(&impacts->members, hit)))
            continue;
        levers->poisson.restitutions.items[row] = material.restitution;
        levers->solver.levers.items[row].boost = material.boost;
    }
}

static bool add_hit(Impacts *impacts, uint32_t index) {
    const Hit *hit = &impacts->hits.items[index];
    Footprint print;
    hit_footprint(impacts, hit, &print);
    add_points(impacts, &print, INFINITY, index, hit_material(hit));
    return !impacts->env->failed;
}

static void add_newcomers_hits(Cluster *cluster) {
    while (cluster_has_newcomer(cluster)) {
        linkage_follow(&cluster->impacts->linkage);
        cluster_take_newcomer(cluster, add_hit);
    }
}

static bool can_be_pushed_now(const Bodies *bodies, Rank rank) {
    return !is_dynamic(bodies, rank) || mover_of(bodies, rank)->gait == GAIT_HALTED;
}

static void add_contact(Cluster *cluster, const Contact *contact) {
    Impacts *impacts = cluster->impacts;
    const Bodies *bodies = impacts->bodies;
    const ShapePair *pair = &contact->pair;
    if (is_sensing(contact) || is_crushed(contact) || !can_be_pushed_now(bodies, pair->a) ||
        !can_be_pushed_now(bodies, pair->b) ||
        !joins_cluster(impacts, contact, cluster->bounces, cluster->fastest) ||
        !walk_claims(&cluster->walk, contact))
        return;
    Footprint print;
    find_footprint(impacts->contacts, pair, TOUCHING * pair_scale(bodies, pair), &print);
    if (print.manifold.count == 0 ||
        (pair_is_one_way(bodies, pair) && !pair_blocks(impacts->env, pair, print.manifold.normal)))
        return;
    // An earlier cluster of this wave has set it closing, and that is a hit of its own.
    if (!is_jammed(contact) && fastest_closing(bodies, &print, touching_gap(bodies, &print)) >
                                   greater(cluster->fastest, 0) + creep_of(bodies, &print))
        return;
    add_points(impacts, &print, touching_gap(bodies, &print), NONE, (Material){0});
    cluster->took_rests |= !cluster->bounces;
}

static void gather(Cluster *cluster, uint32_t hit_index) {
    Impacts *impacts = cluster->impacts;
    const Indices *ranks = &impacts->levers.ranks;
    levers_clear(&impacts->levers);
    linkage_begin(&impacts->linkage, false);
    cluster_begin(cluster, ranks);
    cluster_take_hit(cluster, hit_index, add_hit);
    add_newcomers_hits(cluster);
    for (size_t most = ranks->count + LARGEST_CLUSTER;
         walk_on(&cluster->walk, ranks->count <= most);) {
        add_contact(cluster, cluster->walk.contact);
        add_newcomers_hits(cluster);
    }
}

// Changes a body's path by what the last solve changed of its motion.
static void deflect(Impacts *impacts, size_t body) {
    Bodies *bodies = impacts->bodies;
    const Levers *levers = &impacts->levers;
    Rank rank = levers->ranks.items[body];
    Movement before = levers->before.items[body], after = levers_result(levers, body);
    if (mover_of(bodies, rank)->spins)
        body_set_spin(bodies, rank, after.spin, SPIN_FREE);
    change_course(bodies, rank,
                  vec_add(after.velocity, vec_sub(velocity_of(bodies, rank), before.velocity)));
}

static void regather(Cluster *cluster, uint32_t hit_index) {
    const Impacts *impacts = cluster->impacts;
    for (size_t i = 0; i < impacts->members.count; i++)
        if (member_hit(impacts, i))
            member_hit(impacts, i)->solved = false;
    gather(cluster, hit_index);
}

// A hit breaks a joint if its impulse there is more than the joint could bear for a frame. It is
// then solved without that joint. Returns whether it was obeyed in full.
static bool solve(Cluster *cluster, uint32_t hit_index) {
    Impacts *impacts = cluster->impacts;
    for (;; regather(cluster, hit_index)) {
        linkage_write(&impacts->linkage);
        linkage_hold(&impacts->linkage, true);
        levers_read(&impacts->levers, 0);
        bool obeyed = levers_force(&impacts->levers, HIT);
        if (impacts->env->failed || !linkage_break(&impacts->linkage, impacts->env->dt))
            return obeyed;
    }
}

void point_cluster_solve(Impacts *impacts, uint32_t hit_index) {
    Levers *levers = &impacts->levers;
    Cluster cluster = {.impacts = impacts};
    gather(&cluster, hit_index);
    if (cluster.bounces && cluster.took_rests)
        regather(&cluster, hit_index);
    bool obeyed = solve(&cluster, hit_index);
    if (impacts->env->failed)
        return;
    for (size_t i = 0; i < levers->pairs.count; i++) {
        const Row *row = &levers->solver.rows.items[i];
        Hit *hit = member_hit(impacts, i);
        if (!hit) {
            contact_press(impacts->contacts,
                          contact_find(impacts->contacts, &levers->pairs.items[i]), row->impulse,
                          row->tangent_impulse);
            continue;
        }
        hit->impulse += row->impulse;
        hit->friction = vec_add(hit->friction, row->tangent_impulse);
        hit->jams |= !obeyed;
        hit->bounces &= obeyed;
    }
    for (size_t i = 0; i < levers->ranks.count; i++)
        deflect(impacts, i);
}

// Only paths that run straight and turn steadily can be set apart from their velocities.
static void loosen(Impacts *impacts, const Hit *hit, Rank rank) {
    Gait gait = mover_of(impacts->bodies, rank)->gait;
    if (is_stepping(impacts->bodies, rank) ||
        (!hit->bounces && (gait == GAIT_CURVED || mover_of(impacts->bodies, rank)->swings)))
        substeps_abandon(impacts->substeps, rank);
}

static void set_out_strike(Impacts *impacts, const Footprint *print, Material material) {
    levers_clear(&impacts->levers);
    impacts->members.count = 0;
    add_points(impacts, print, INFINITY, NONE, material);
}

// Adds what the last solve changed to each body's lags, or takes it away.
static void shift_lags(Impacts *impacts, double sign) {
    Bodies *bodies = impacts->bodies;
    const Levers *levers = &impacts->levers;
    for (size_t i = 0; i < levers->ranks.count; i++) {
        Rank rank = levers->ranks.items[i];
        Movement before = levers->before.items[i], after = levers_result(levers, i);
        set_lag(
            bodies, rank,
            vec_add_scaled(lag_of(bodies, rank), vec_sub(after.velocity, before.velocity), sign));
        if (mover_of(bodies, rank)->spins)
            set_spin_lag(
                bodies, rank,
                vec_add_scaled(spin_lag_of(bodies, rank), vec_sub(after.spin, before.spin), sign));
    }
}

// Spin would bring a path that only rebounds back to the barrier, ever sooner.
static void lift_off_barrier(Impacts *impacts, const ShapePair *pair) {
    const Bodies *bodies = impacts->bodies;
    const Env *env = impacts->env;
    double unit = pair_width(bodies, pair) / env->dt,
           speed = lesser(spin_pull(bodies, pair) * (env->dt - env->now) / 4, PILE_MARGIN * unit) +
                   BARRIER_LIFT * unit;
    for (size_t i = 0; i < impacts->levers.solver.rows.count; i++) {
        Row *row = &impacts->levers.solver.rows.items[i];
        row->drift = vec_add_scaled(row->drift, row->normal, -speed);
    }
}

// The path of a body on a joint is held by that, so a loose body gives way to it.
static void hold_to_joint(Levers *levers) {
    const Bodies *bodies = levers->contacts->bodies;
    const Rank *ranks = levers->ranks.items;
    for (int side = 0; side < 2 && levers->ranks.count == 2; side++)
        if (is_linked(bodies, ranks[side]) && !is_linked(bodies, ranks[!side])) {
            levers->solver.bodies.items[side].mass = mass_of(bodies, ranks[!side]) / HAIR;
            levers->solver.spins.items[side].inverse_inertia = mat3_diagonal(vec_zero());
        }
}

void point_strike(Impacts *impacts, Hit *hit) {
    Bodies *bodies = impacts->bodies;
    Levers *levers = &impacts->levers;
    const ShapePair *pair = &hit->pair;
    const Contact *contact = contact_find(impacts->contacts, pair);
    bool at_barrier = pair_is_in_pile(bodies, pair);
    if (is_in_zone(impacts, pair->a) || is_in_zone(impacts, pair->b))
        hit->welds = hit->jams = true;
    hit->solved = true;
    hit->bounces &= !hit->welds && !(at_barrier && contact);
    hit->silent |= contact && (at_barrier || (contact->landing != UNSTRUCK && !hit->bounces));
    loosen(impacts, hit, pair->a);
    loosen(impacts, hit, pair->b);

    Footprint print;
    hit_footprint(impacts, hit, &print);
    Material material = hit_material(hit);
    set_out_strike(impacts, &print, material);
    levers_read(levers, 0);
    levers_solve(levers, HIT);
    for (size_t i = 0; i < levers->solver.rows.count; i++) {
        hit->impulse += levers->solver.rows.items[i].impulse;
        hit->friction = vec_add(hit->friction, levers->solver.rows.items[i].tangent_impulse);
    }
    shift_lags(impacts, 1);
    if (hit->welds) {
        zone_weld(impacts, pair, hit->normal, hit_point(hit));
        return;
    }

    if (at_barrier)
        material.restitution = greater(material.restitution, BARRIER_REBOUND);
    set_out_strike(impacts, &print, material);
    for (size_t i = 0; i < levers->solver.rows.count && at_barrier; i++)
        levers->solver.rows.items[i].friction = levers->solver.levers.items[i].rolling = 0;
    levers_read_paths(levers);
    hold_to_joint(levers);
    if (at_barrier && pair_swings(bodies, pair))
        lift_off_barrier(impacts, pair);
    levers_solve(levers, HIT);
    shift_lags(impacts, -1);
    for (size_t i = 0; i < levers->ranks.count; i++)
        deflect(impacts, i);
}
