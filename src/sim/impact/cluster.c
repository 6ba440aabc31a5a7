#include "sim/impact/cluster.h"

#include "sim/contact/lasting.h"
#include "sim/impact/gathering.h"
#include "sim/impact/zone.h"

// Beyond this many bodies, lasting contacts are welded instead.
enum { LARGEST_CLUSTER = 2 * EXACT_GROUP };

void cluster_solve_alone(Impacts *impacts, Hit *hit) {
    const Rank ranks[2] = {hit->pair.a, hit->pair.b};
    Vec velocities[2];
    Row row = solve_lone_hit(impacts->bodies, &hit->pair, hit->normal, &hit->incidence,
                             hit->bounces, velocities, 3);
    hit->impulse = row.impulse;
    hit->friction = row.tangent_impulse;
    hit->solved = true;
    for (int side = 0; side < 2; side++)
        if (is_dynamic(impacts->bodies, ranks[side]))
            change_course(impacts->bodies, ranks[side], velocities[side]);
}

static bool add_hit(Impacts *impacts, uint32_t index) {
    const Hit *hit = &impacts->hits.items[index];
    Row *row = system_add(&impacts->system, &hit->pair, hit->normal);
    if (row)
        aim_row(row, &hit->incidence, hit->bounces);
    return row && allocated(impacts->env, ARRAY_PUSH(&impacts->members, index));
}

static void add_newcomers_hits(Cluster *cluster) {
    while (cluster_has_newcomer(cluster))
        cluster_take_newcomer(cluster, add_hit);
}

static void add_contact(Cluster *cluster, const Contact *contact, Rank other) {
    Impacts *impacts = cluster->impacts;
    const Bodies *bodies = impacts->bodies;
    Env *env = impacts->env;
    const ShapePair *pair = &contact->pair;
    if (is_sensing(contact) || is_crushed(contact) || mover_of(bodies, other)->in_pile ||
        is_in_zone(impacts, other) || pair_needs_points(bodies, pair) ||
        !joins_cluster(impacts, contact, cluster->bounces, cluster->fastest) ||
        !walk_claims(&cluster->walk, contact))
        return;
    Pose pose = pose_now(bodies, pair);
    Gap gap;
    if (!lasting_gap(bodies, pair, &pose, contact, &gap))
        return;
    Encounter encounter = {*pair, pose, gap.normal};
    if (seams_bury(impacts->contacts, &encounter, gap.distance))
        return;
    if (!vec_equal(gap.normal, contact->normal) && seams_mend_alone(impacts->contacts, &encounter))
        gap = (Gap){pose_gap_along(&pose, encounter.normal), encounter.normal};
    // Pulling a parting pair back together could add energy to a bounce.
    if (cluster->bounces && -closing_speed(bodies, pair, gap.normal) > pose_slack(&pose) / env->dt)
        return;
    Row *row = system_add(&impacts->system, pair, gap.normal);
    if (!row || !allocated(env, ARRAY_PUSH(&impacts->members, NONE)))
        return;
    cluster->took_rests |= !cluster->bounces;
    row->friction = pair_material(env, pair).friction;
    if (gap.distance > pose_slack(&pose))
        row->target = -(gap.distance - pose_skin(&pose, gap.normal)) / (env->dt - env->now);
}

// False if the lasting contacts reach too far.
static bool gather(Cluster *cluster, uint32_t hit_index) {
    Impacts *impacts = cluster->impacts;
    const Indices *ranks = &impacts->system.ranks;
    Walk *walk = &cluster->walk;
    system_clear(&impacts->system);
    cluster_begin(cluster, ranks);
    cluster_take_hit(cluster, hit_index, add_hit);
    add_newcomers_hits(cluster);
    size_t most = ranks->count + LARGEST_CLUSTER;
    while (walk_on(walk, ranks->count <= most)) {
        add_contact(cluster, walk->contact, pair_other(&walk->contact->pair, walk->rank));
        add_newcomers_hits(cluster);
    }
    return ranks->count <= most;
}

// The work that the impulses did is each one times the mean of its speeds before and after. What
// a boost adds is meant.
static bool gains_energy(const Impacts *impacts) {
    const ExactSolver *solver = &impacts->system.solver;
    double work = 0, scale = 0;
    for (size_t i = 0; i < solver->rows.count; i++) {
        const Row *row = &solver->rows.items[i];
        const ShapePair *pair = &impacts->system.pairs.items[i];
        Vec sum = vec_scale(row->drift, 2),
            impulse = vec_add_scaled(row->tangent_impulse, row->normal, row->impulse);
        if (row->a != NONE)
            sum = vec_sub(sum, vec_add(velocity_of(impacts->bodies, pair->a),
                                       solver->bodies.items[row->a].velocity));
        if (row->b != NONE)
            sum = vec_add(sum, vec_add(velocity_of(impacts->bodies, pair->b),
                                       solver->bodies.items[row->b].velocity));
        work += vec_dot(impulse, sum);
        const Hit *hit = member_hit(impacts, i);
        if (hit)
            work -= row->impulse * hit_material(hit).boost;
        scale += row->impulse * greater(row->target, 0);
    }
    return work > 1e-12 * scale;
}

static Outcome solve_without_friction(Impacts *impacts, bool with_bounces) {
    System *system = &impacts->system;
    system_cool(system);
    for (size_t i = 0; i < system->solver.rows.count; i++) {
        Row *row = &system->solver.rows.items[i];
        Hit *hit = member_hit(impacts, i);
        row->friction = 0;
        if (!with_bounces && hit && hit->bounces) {
            row->drift = vec_sub(row->drift, hit->incidence.drift);
            row->target = 0;
            hit->bounces = false;
            hit->jams = true;
        }
    }
    return system_solve(system);
}

static void solve(Impacts *impacts, bool bounces) {
    System *system = &impacts->system;
    Outcome outcome = system_solve(system);
    bool has_friction = false;
    for (size_t i = 0; i < system->solver.rows.count; i++)
        has_friction |= system->solver.rows.items[i].friction > 0;
    // Newton's restitution and Coulomb's friction together can make energy (Kane, 1984).
    if (outcome == SOLVED && bounces && has_friction && system->solver.rows.count > 1 &&
        gains_energy(impacts))
        outcome = solve_without_friction(impacts, true);
    if (outcome == SOLVE_CONFLICT && (bounces || has_friction))
        outcome = solve_without_friction(impacts, false);
    if (outcome == SOLVE_CONFLICT)
        system_crush(system);
}

void cluster_solve(Impacts *impacts, uint32_t hit_index) {
    System *system = &impacts->system;
    Cluster cluster = {.impacts = impacts};
    bool within_reach = gather(&cluster, hit_index);
    if (cluster.bounces && cluster.took_rests) {
        for (size_t i = 0; i < impacts->members.count; i++)
            if (member_hit(impacts, i))
                member_hit(impacts, i)->solved = false;
        within_reach = gather(&cluster, hit_index);
    }
    if (within_reach && !impacts->env->failed)
        solve(impacts, cluster.bounces);
    if (impacts->env->failed)
        return;
    for (size_t i = 0; i < system->pairs.count; i++) {
        const Row *row = &system->solver.rows.items[i];
        const ShapePair *pair = &system->pairs.items[i];
        Hit *hit = member_hit(impacts, i);
        if (hit && !within_reach)
            hit->solved = hit->bounces = false, hit->jams = hit->welds = true;
        else if (hit)
            hit->impulse = row->impulse, hit->friction = row->tangent_impulse;
        else
            contact_press(impacts->contacts, contact_find(impacts->contacts, pair), row->impulse,
                          row->tangent_impulse);
        if (row->target == CRUSHED)
            allocated(impacts->env, ARRAY_PUSH(&impacts->jams, *pair));
    }
    for (size_t i = 0; i < system->ranks.count && within_reach; i++)
        change_course(impacts->bodies, system->ranks.items[i],
                      system->solver.bodies.items[i].velocity);
}
