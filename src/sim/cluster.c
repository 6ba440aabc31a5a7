// Hits that share a body are solved together. Where none of them bounces, so are the lasting
// contacts behind them: wave after wave would reach the same end, but only after infinitely many.
#include "sim/life.h"
#include "sim/rest.h"
#include "sim/system.h"
#include "sim/wave.h"
#include "sim/zone.h"

// Beyond this many bodies, lasting contacts are welded instead.
enum { LARGEST_CLUSTER = 2 * EXACT_GROUP };

static void aim(Constraint *constraint, const Hit *hit) {
    constraint->friction = hit->material.friction;
    if (!hit->bounces)
        return;
    constraint->drift = vec_add(constraint->drift, hit->drift);
    constraint->target = hit->material.restitution * hit->speed;
}

void cluster_solve_alone(Sim *sim, Hit *hit) {
    const Rank ranks[2] = {hit->pair.a, hit->pair.b};
    Particle particles[2];
    Constraint constraint = lone_constraint(sim, &hit->pair, hit->normal, particles);
    aim(&constraint, hit);
    impulse_solve_one(particles, &constraint);
    for (int side = 0; side < 2; side++)
        if (is_dynamic(sim, ranks[side]))
            change_course(sim, ranks[side], particles[side].velocity);
    hit->impulse = constraint.impulse;
    hit->solved = true;
}

typedef struct {
    bool bounces;
    bool took_rests; // which it should not have, if a hit that it reached through them bounces
    double fastest;
} Cluster;

static void visit(Sim *sim, Link *link) {
    if (link && !link->visited)
        link->visited = allocated(sim, ARRAY_PUSH(&sim->wave->visited, link_index(sim, link)));
}

static void add_hit(Sim *sim, Cluster *cluster, uint32_t index) {
    Hit *hit = &sim->wave->hits.items[index];
    if (hit->solved || strike_applies(sim, hit))
        return;
    Constraint *constraint = system_add(sim, &hit->pair, hit->normal);
    if (!constraint || !allocated(sim, ARRAY_PUSH(&sim->wave->members, index)))
        return;
    aim(constraint, hit);
    visit(sim, link_find(sim, &hit->pair));
    hit->solved = true;
    cluster->bounces |= hit->bounces;
    cluster->fastest = greater(cluster->fastest, hit->closing);
}

// Adds the hits of the cluster's bodies, from one of them on, and returns how many bodies that
// made.
static size_t add_hits_from(Sim *sim, Cluster *cluster, size_t first) {
    const Indices *ranks = &sim->system->ranks;
    for (size_t i = first; i < ranks->count; i++) {
        const Turn *turn = turn_if_any(sim, ranks->items[i]);
        for (uint32_t hit = turn ? turn->first_hit : NONE; hit != NONE;
             hit = next_hit(&sim->wave->hits.items[hit], ranks->items[i]))
            add_hit(sim, cluster, hit);
    }
    return ranks->count;
}

static bool would_not_bounce(const Sim *sim, const Cluster *cluster, const Link *link,
                             Material material) {
    if (link->jammed)
        return true;
    if (cluster->bounces)
        return false;
    if (link->landed && link->instant == sim->instant)
        return true;
    return (link->resting || link->leans) &&
           (material.restitution == 0 ||
            cluster->fastest < THRESHOLD_KICKS * pair_fall(sim, &link->pair) / sim->dt);
}

static void add_link(Sim *sim, Cluster *cluster, Link *link, Rank rank) {
    const Pair *pair = &link->pair;
    Rank other = pair_other(pair, rank);
    if (link->visited || link->sensor || link->crushed || sim->movers[other].in_pile ||
        is_in_zone(sim, other))
        return;
    Material material = pair_material(sim, pair->a, pair->b);
    if (!would_not_bounce(sim, cluster, link, material))
        return;
    visit(sim, link);
    Facing facing = facing_at(sim, pair, sim->now);
    Gap gap;
    if (!lasting_gap(sim, pair, &facing, link, &gap))
        return;
    // Pulling a parting pair back together could add energy to a bounce.
    if (cluster->bounces &&
        vec_dot(pair_velocity(sim, pair), gap.normal) > facing_slack(&facing) / sim->dt)
        return;
    Constraint *constraint = system_add(sim, pair, gap.normal);
    if (!constraint || !allocated(sim, ARRAY_PUSH(&sim->wave->members, NONE)))
        return;
    cluster->took_rests |= !cluster->bounces;
    constraint->friction = material.friction;
    if (gap.distance > facing_slack(&facing))
        constraint->target =
            -(gap.distance - facing_skin(&facing, gap.normal)) / (sim->dt - sim->now);
}

// False if the lasting contacts reach too far.
static bool gather(Sim *sim, Cluster *cluster, uint32_t hit_index) {
    Wave *wave = sim->wave;
    const Indices *ranks = &sim->system->ranks;
    system_clear(sim);
    wave->members.count = wave->visited.count = 0;
    add_hit(sim, cluster, hit_index);
    size_t with_hits = add_hits_from(sim, cluster, 0), most = with_hits + LARGEST_CLUSTER;
    for (size_t i = 0; i < ranks->count && ranks->count <= most; i++) {
        Rank rank = ranks->items[i];
        for (Link *link = first_link(sim, rank); link; link = next_link(sim, link, rank)) {
            add_link(sim, cluster, link, rank);
            with_hits = add_hits_from(sim, cluster, with_hits);
        }
    }
    for (size_t i = 0; i < wave->visited.count; i++)
        link_at(sim, wave->visited.items[i])->visited = false;
    return ranks->count <= most;
}

static Hit *member_hit(const Sim *sim, size_t index) {
    uint32_t hit = sim->wave->members.items[index];
    return hit == NONE ? NULL : &sim->wave->hits.items[hit];
}

// The work that the impulses did is each one times the mean of its speeds before and after.
static bool gains_energy(const Sim *sim) {
    const Solver *solver = &sim->system->solver;
    double work = 0, scale = 0;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        const Pair *pair = &sim->system->pairs.items[i];
        Vec sum = vec_scale(constraint->drift, 2),
            impulse = vec_add_scaled(constraint->grip, constraint->normal, constraint->impulse);
        if (constraint->a != NONE)
            sum = vec_sub(sum, vec_add(sim->movers[pair->a].velocity,
                                       solver->particles.items[constraint->a].velocity));
        if (constraint->b != NONE)
            sum = vec_add(sum, vec_add(sim->movers[pair->b].velocity,
                                       solver->particles.items[constraint->b].velocity));
        work += vec_dot(impulse, sum);
        scale += constraint->impulse * greater(constraint->target, 0);
    }
    return work > 1e-12 * scale;
}

static Outcome solve_again(Sim *sim, bool with_bounces, bool with_friction) {
    Solver *solver = &sim->system->solver;
    for (size_t i = 0; i < solver->constraints.count; i++) {
        Constraint *constraint = &solver->constraints.items[i];
        Hit *hit = member_hit(sim, i);
        constraint->impulse = 0;
        constraint->grip = vec_zero();
        constraint->friction *= with_friction;
        if (!with_bounces && hit && hit->bounces) {
            constraint->drift = vec_sub(constraint->drift, hit->drift);
            constraint->target = 0;
            hit->bounces = false;
            hit->jams = true;
        }
    }
    return system_solve(sim);
}

static void solve(Sim *sim, const Cluster *cluster) {
    const Solver *solver = &sim->system->solver;
    Outcome outcome = system_solve(sim);
    bool has_friction = false;
    for (size_t i = 0; i < solver->constraints.count; i++)
        has_friction |= solver->constraints.items[i].friction > 0;
    // Newton's restitution and Coulomb's friction together can make energy (Kane, 1984).
    if (outcome == SOLVED && cluster->bounces && has_friction && solver->constraints.count > 1 &&
        gains_energy(sim))
        outcome = solve_again(sim, true, false);
    if (outcome == SOLVE_CONFLICT && (cluster->bounces || has_friction))
        outcome = solve_again(sim, false, false);
    if (outcome == SOLVE_CONFLICT)
        system_crush(sim);
}

void cluster_solve(Sim *sim, uint32_t hit_index) {
    System *system = sim->system;
    Cluster cluster = {.bounces = false};
    bool within_reach = gather(sim, &cluster, hit_index);
    if (cluster.bounces && cluster.took_rests) {
        for (size_t i = 0; i < sim->wave->members.count; i++)
            if (member_hit(sim, i))
                member_hit(sim, i)->solved = false;
        within_reach = gather(sim, &cluster, hit_index);
    }
    if (within_reach)
        solve(sim, &cluster);
    if (sim->failed)
        return;
    for (size_t i = 0; i < system->pairs.count; i++) {
        const Constraint *constraint = &system->solver.constraints.items[i];
        Hit *hit = member_hit(sim, i);
        if (hit && !within_reach)
            hit->solved = hit->bounces = false, hit->jams = hit->welds = true;
        else if (hit)
            hit->impulse = constraint->impulse;
        else
            link_find(sim, &system->pairs.items[i])->press += constraint->impulse;
        if (constraint->target == CRUSHED)
            allocated(sim, ARRAY_PUSH(&sim->wave->jams, system->pairs.items[i]));
    }
    for (size_t i = 0; i < system->ranks.count && within_reach; i++)
        change_course(sim, system->ranks.items[i], system->solver.particles.items[i].velocity);
}
