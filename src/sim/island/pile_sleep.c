#include "sim/island/pile_sleep.h"

#include "sim/body/awake.h"
#include "sim/body/kick.h"

enum {
    // So many layers of still bodies stay awake around one that moves.
    LAYERS = 3,
    // Finding them takes passes over the rows, and only saves time.
    FRAMES_BETWEEN_PARTINGS = 4,
    // A body's standing, above the layers.
    MOVING = LAYERS + 1
};

static Vec mean_gain(const Piles *piles) {
    Vec momentum = vec_zero();
    double mass = 0;
    for (size_t i = 0; i < piles->ranks.count; i++) {
        double own = mass_of(piles->life->bodies, piles->ranks.items[i]);
        momentum = vec_add_scaled(momentum, piles->gains.items[i], own);
        mass += own;
    }
    return vec_divide(momentum, mass);
}

// The pile's ringing may hide a body's own gain, but cancels in the mean.
static bool is_driven(Piles *piles, size_t index, Vec mean) {
    Rank rank = piles->ranks.items[index];
    PileMember *member = &piles->members[rank];
    double kick = vec_largest(acceleration_of(piles->life->bodies, rank)) * piles->solver.dt;
    if (kick == 0)
        return false;
    bool alone = trend_is_steady(&member->own, vec_divide(piles->gains.items[index], kick));
    return trend_is_steady(&member->shared, vec_divide(mean, kick)) || alone;
}

// What hangs from something that is steered stays awake while that moves.
static void stir_linked(Piles *piles) {
    const Bodies *bodies = piles->life->bodies;
    for (size_t i = 0; i < piles->links.linkage.links.count; i++) {
        const uint32_t *ranks = piles->links.linkage.links.items[i]->ranks;
        for (int side = 0; side < 2; side++)
            if (!is_dynamic(bodies, ranks[side]) && !is_still(bodies, ranks[side]))
                piles->reposes.items[piles->members[ranks[!side]].number] = (Repose){MOVING, false};
    }
}

typedef struct {
    Piles *piles;
    Vec mean_gain;
} Judging;

static void judge_chunk(void *context, Chunk chunk) {
    const Judging *judging = context;
    Piles *piles = judging->piles;
    for (size_t i = chunk.first; i < chunk.end; i++) {
        const SoftMotion *motion = &piles->solver.bodies.items[i];
        Calm calm =
            calm_in_pile(piles->life, piles->ranks.items[i], motion->travel, motion->end_velocity);
        // Asking records the trend, which is thus known by the time that the body has settled.
        bool is_ready =
            calm != CALM_MOVING && !is_driven(piles, i, judging->mean_gain) && calm == CALM_SETTLED;
        piles->reposes.items[i] = (Repose){is_ready ? 0 : MOVING, is_ready};
    }
}

// Returns how many bodies are ready to sleep.
static size_t judge_bodies(Piles *piles) {
    Repose *reposes = piles->reposes.items;
    size_t count = piles->ranks.count, ready = 0;
    parallel_for(piles->solver.pool, count, judge_chunk, &(Judging){piles, mean_gain(piles)});
    for (size_t i = 0; i < piles->anchored.count; i++) {
        const SoftRow *row = &piles->solver.rows.items[piles->anchored.items[i]];
        if (!vec_is_zero(piles->solver.bodies.items[count + i].velocity) ||
            (piles->solver.turns && !vec_is_zero(piles->solver.spins.items[count + i].velocity)))
            reposes[row->a < count ? row->a : row->b] = (Repose){MOVING, false};
    }
    stir_linked(piles);
    for (size_t i = 0; i < count; i++)
        ready += reposes[i].is_ready;
    return ready;
}

static void spread_unrest(Piles *piles) {
    Repose *reposes = piles->reposes.items;
    for (uint8_t unrest = MOVING; unrest > 1; unrest--)
        for (size_t i = 0; i < piles->solver.rows.count; i++) {
            const SoftRow *row = &piles->solver.rows.items[i];
            if (row->a >= piles->ranks.count || row->b >= piles->ranks.count)
                continue;
            Repose *a = &reposes[row->a], *b = &reposes[row->b];
            if (a->unrest + b->unrest == unrest && (a->unrest == 0 || b->unrest == 0))
                *(a->unrest ? b : a) = (Repose){unrest - 1, false};
        }
}

static void charge_sleeper(Piles *piles, uint32_t index) {
    const Bodies *bodies = piles->life->bodies;
    const ShapePair *pair = &manifold_of_row(piles, index)->pair;
    const SoftRow *row = &piles->solver.rows.items[index];
    Rank rank = sleeper_in(bodies, pair);
    PileMember *member = &piles->members[rank];
    Vec force = pair_toward(pair, rank, vec_add_scaled(row->tangent_load, row->normal, row->load)),
        before = piles->borne.items[rank == pair->a ? row->a : row->b];
    member->strain = vec_add(member->strain, vec_sub(force, before));
    member->whole = piles->whole;
    piles->was_in_parts = true;
    if (!member->is_strained)
        member->is_strained = allocated(bodies->env, ARRAY_PUSH(&piles->strained, rank));
    if (vec_length(member->strain) > PILE_STRAIN * (weight_of(bodies, rank) + row->load))
        allocated(bodies->env, ARRAY_PUSH(&piles->alarms, rank));
    else if (row->load > 0)
        allocated(bodies->env, ARRAY_PUSH(&piles->props, *pair));
}

// Leaves ready only those that may sleep without the rest, and returns whether they are to. A pile
// that is merely settling should sleep whole: parting would shake it, and keep it from settling.
static bool choose_part(Piles *piles) {
    const Life *life = piles->life;
    if (piles->whole.size <= EXACT_GROUP || life->env->frame % FRAMES_BETWEEN_PARTINGS != 0)
        return false;
    spread_unrest(piles);
    size_t ready = 0;
    for (size_t i = 0; i < piles->ranks.count; i++) {
        Rank rank = piles->ranks.items[i];
        Repose *repose = &piles->reposes.items[i];
        repose->is_ready &= has_long_been_still(life, rank) && weight_of(life->bodies, rank) > 0 &&
                            !is_on_joint(life->bodies, rank);
        ready += repose->is_ready;
    }
    return piles->bedded.count > 0 || 2 * ready >= piles->ranks.count;
}

// Ringing makes even the mean gain unsteady, but it also slows the bodies for half of the time.
static bool gather_speed(const Piles *piles) {
    const Bodies *bodies = piles->life->bodies;
    Vec momentum = vec_zero(), gain = vec_zero();
    double weight = 0;
    for (size_t i = 0; i < piles->ranks.count; i++) {
        if (!piles->reposes.items[i].is_ready)
            continue;
        Rank rank = piles->ranks.items[i];
        double mass = mass_of(bodies, rank);
        momentum = vec_add_scaled(momentum, piles->solver.bodies.items[i].end_velocity, mass);
        gain = vec_add_scaled(gain, piles->gains.items[i], mass);
        weight += weight_of(bodies, rank);
    }
    bool any = false;
    for (int axis = 0; axis < 3; axis++)
        any |= gain.at[axis] * momentum.at[axis] >
               PILE_DRIFT * weight * piles->solver.dt * fabs(momentum.at[axis]);
    return any && weight > 0;
}

void pile_let_sleep(Piles *piles) {
    const Indices *ranks = &piles->ranks;
    size_t ready = judge_bodies(piles), alarms = piles->alarms.count;
    for (size_t i = 0; i < piles->bedded.count; i++)
        charge_sleeper(piles, piles->bedded.items[i]);
    if (ready < ranks->count || piles->alarms.count > alarms) {
        piles->members[piles->whole.name].moved_at = piles->life->env->frame;
        if (!choose_part(piles))
            return;
    }
    if (gather_speed(piles))
        return;
    for (size_t i = 0; i < ranks->count; i++) {
        if (!piles->reposes.items[i].is_ready)
            continue;
        piles->members[ranks->items[i]].whole = piles->whole;
        piles->members[ranks->items[i]].strain = vec_zero();
        body_make_drowsy(piles->life->bodies, ranks->items[i]);
    }
}

static PileMember *namesake_of(const Piles *piles, Rank rank) {
    return &piles->members[piles->members[rank].whole.name];
}

// One that has woken has passed its strain on. The mark is lifted meanwhile, so as to drop a body
// that left its pile and came back, and so is listed twice.
static void sum_strains(Piles *piles) {
    const Bodies *bodies = piles->life->bodies;
    Indices *strained = &piles->strained;
    size_t kept = 0;
    for (size_t i = 0; i < strained->count; i++) {
        Rank rank = strained->items[i];
        if (piles->members[rank].is_strained && is_sleeper(bodies, rank) &&
            mover_of(bodies, rank)->present) {
            strained->items[kept++] = rank;
            namesake_of(piles, rank)->unborne = vec_zero();
        }
        piles->members[rank].is_strained = false;
    }
    strained->count = kept;
    for (size_t i = 0; i < kept; i++) {
        PileMember *member = &piles->members[strained->items[i]],
                   *namesake = namesake_of(piles, strained->items[i]);
        member->is_strained = true;
        namesake->unborne = vec_add(namesake->unborne, member->strain);
    }
}

static void wake_overloaded(Piles *piles) {
    sum_strains(piles);
    for (size_t i = 0; i < piles->strained.count; i++) {
        Rank rank = piles->strained.items[i];
        const PileMember *namesake = namesake_of(piles, rank);
        bool moves = namesake->moved_at + 1 == piles->life->env->frame;
        if (is_sleeper(piles->life->bodies, rank) &&
            vec_length(namesake->unborne) >
                (moves ? PILE_UNBORNE : PILE_UNBORNE_AT_REST) * piles->members[rank].whole.weight) {
            wake(piles->life, rank);
        }
    }
}

void piles_wake(Piles *piles) {
    Life *life = piles->life;
    size_t awake = life->bodies->awake.count;
    // This goes first, as a walk stops at bodies that are awake.
    if (piles->was_in_parts)
        wake_overloaded(piles);
    for (size_t i = 0; i < piles->props.count; i++) {
        Rank rank = sleeper_in(life->bodies, &piles->props.items[i]);
        if (rank != NONE && !contact_find(life->contacts, &piles->props.items[i]))
            wake_neighbours(life, rank);
    }
    for (size_t i = 0; i < piles->alarms.count; i++)
        if (is_sleeper(life->bodies, piles->alarms.items[i]))
            wake_neighbours(life, piles->alarms.items[i]);
    piles->props.count = piles->alarms.count = 0;
    piles->was_in_parts = false;
    kick_bodies(life->bodies, awake, FIRST_KICK);
}
