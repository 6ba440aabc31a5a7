#include "sim/forecast.h"

#include "sim/chance.h"
#include "sim/legs.h"
#include "sim/predict.h"

// Of the frames that a course lasts on average. To look further is mostly in vain.
#define SPAN_SHARE 0.7

enum { PREFETCH_DISTANCE = 8 };

static uint32_t stamps_of(const Sim *sim, Couple bodies) {
    return sim->movers[bodies.a].stamp + sim->movers[bodies.b].stamp;
}

static int64_t frames_left(const Sim *sim) {
    return sim->forecast->last_frame - sim->frame;
}

// A couple that may meet in this frame is asked again in the next, until it has parted.
INLINE void see_to(Sim *sim, Couple bodies, double wait) {
    const Mover *a = &sim->movers[bodies.a], *b = &sim->movers[bodies.b];
    if (!(a->awake | b->awake) || (a->unswept | b->unswept))
        return;
    int64_t frames = (int64_t)((sim->now + greater(wait, 0)) / sim->dt);
    if (frames == 0) {
        predict(sim, bodies);
        frames = 1;
    }
    // A new leg finds its couples afresh.
    int64_t left_then = frames_left(sim) - frames;
    if (left_then >= 0 && !(a->needs_leg | b->needs_leg))
        allocated(sim, ARRAY_PUSH(&sim->forecast->calendar[left_then],
                                  (Reminder){bodies, stamps_of(sim, bodies)}));
}

static void see_to_all(Sim *sim, const Prospect *prospect, const Prospect *end, Couple but) {
    for (; prospect < end; prospect++) {
        Couple bodies = couple_of(prospect->bodies.a, prospect->bodies.b);
        if (bodies.a != but.a || bodies.b != but.b)
            see_to(sim, bodies, prospect->wait);
    }
}

// Most couples come to nothing. Returns the end of the prospects, of which there may be as many.
INLINE Prospect *weigh(const Sim *restrict sim, const Couple *couples, size_t count,
                       Prospect *restrict end, int dimensions) {
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            prefetch_chance(sim, couples[i + PREFETCH_DISTANCE]);
        Chance chance = first_chance(sim, couples[i], dimensions);
        *end = (Prospect){couples[i], chance.wait};
        end += chance.exists & !(chance.wait > sim->horizon - sim->now);
    }
    return end;
}

void forecast_parting(Sim *sim, Couple parting) {
    if (sim->unswept.count == 0)
        return;
    Forecast *forecast = sim->forecast;
    forecast->sweeps += (int64_t)sim->unswept.count;
    const Couples *couples = paths_sweep_unswept(sim, parting);
    if (couples->count == 0 || !allocated(sim, ARRAY_RESERVE(&forecast->prospects, couples->count)))
        return;
    Prospect *first = forecast->prospects.items;
    see_to_all(sim, first,
               IN_SPACE(sim->dimensions, weigh, sim, couples->items, couples->count, first),
               parting);
}

void forecast_unswept(Sim *sim) {
    forecast_parting(sim, NO_COUPLE);
}

typedef struct {
    const Couple *couples;
    Share kept[MOST_SHARES];
} Sieve;

static void sift(Sim *sim, Share share, void *context) {
    Sieve *sieve = context;
    Prospect *all = sim->forecast->prospects.items, *kept = all + share.first,
             *end = IN_SPACE(sim->dimensions, weigh, sim, sieve->couples + share.first,
                             share.end - share.first, kept);
    if (sim->has_piles) {
        for (const Prospect *prospect = kept; prospect < end; prospect++)
            if (!stays_above_barrier(sim, prospect->bodies))
                *kept++ = *prospect;
        end = kept;
    }
    share.end = (size_t)(end - all);
    sieve->kept[share.number] = share;
}

static void consider_all(Sim *sim, const Couples *couples) {
    if (couples->count == 0 ||
        !allocated(sim, ARRAY_RESERVE(&sim->forecast->prospects, couples->count)))
        return;
    Sieve sieve;
    sieve.couples = couples->items;
    size_t shares = share_loop(sim, couples->count, sift, &sieve);
    for (const Share *kept = sieve.kept; kept < sieve.kept + shares; kept++)
        see_to_all(sim, sim->forecast->prospects.items + kept->first,
                   sim->forecast->prospects.items + kept->end, NO_COUPLE);
}

// The couples that were put down for this frame, and whose courses have held.
static const Couples *recall(Sim *sim) {
    Forecast *forecast = sim->forecast;
    const Reminder *reminders = forecast->calendar[frames_left(sim)].items;
    size_t count = forecast->calendar[frames_left(sim)].count;
    Couples *current = &forecast->recalled;
    if (!allocated(sim, ARRAY_RESERVE(current, count)))
        count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        current->items[kept] = reminders[i].bodies;
        kept += reminders[i].stamps == stamps_of(sim, reminders[i].bodies);
    }
    current->count = kept;
    return current;
}

// Writes the next table. Returns whether any body needs a new leg.
INLINE bool advance(const Sim *shared, int dimensions) {
    typedef double Two __attribute__((vector_size(16), aligned(8), may_alias));
    const Sim sim = *shared;
    bool any = false;
#pragma GCC unroll 2
    for (size_t i = 0; i < sim.awake.count; i++) {
        size_t rank = sim.awake.items[i];
        const Mover *mover = &sim.movers[rank];
        any |= mover->needs_leg;
        *(Two *)&sim.next[rank] = *(Two *)&sim.current[rank] + *(Two *)&mover->velocity * sim.dt;
        if (dimensions == 3)
            sim.next[rank].z = sim.current[rank].z + mover->velocity.z * sim.dt;
    }
    return any;
}

// Lists the bodies that need a new leg in `unswept`.
static void list_unswept(Sim *sim, bool all) {
    if (!allocated(sim, ARRAY_RESERVE(&sim->unswept, sim->awake.count)))
        return;
    size_t count = 0;
    for (size_t i = 0; i < sim->awake.count; i++) {
        Rank rank = sim->unswept.items[count] = sim->awake.items[i];
        count += (sim->movers[rank].needs_leg | all) & sim->movers[rank].present;
    }
    sim->unswept.count = count;
}

// The last span shows how long courses last. Its successor is at most twice as long.
static void plan_span(Sim *sim) {
    Forecast *forecast = sim->forecast;
    double lasting =
        (double)sim->awake.count * forecast->span / greater((double)forecast->sweeps, 1);
    int frames = (int)clamp(lesser(SPAN_SHARE * lasting, 2 * forecast->span), 1,
                            sim->options.no_shortcuts ? 1 : LONGEST_SPAN);
    forecast->span = frames;
    forecast->sweeps = 0;
    forecast->last_frame = sim->frame + frames - 1;
    for (int i = 0; i < frames; i++)
        forecast->calendar[i].count = 0;
}

static const Couples *sweep_all(Sim *sim) {
    const Couples *couples = paths_sweep_all(sim);
    if (sim->horizon == sim->dt) {
        sim->forecast->last_frame = sim->frame;
        sim->forecast->span = 1;
    }
    // A longer span might be too crowded, and have to be swept twice.
    if (couples->count > CROWDED_LEG / 2 * sim->awake.count)
        sim->forecast->span /= 2;
    list_unswept(sim, false);
    for (size_t i = 0; i < sim->unswept.count; i++)
        paths_await_leg(sim, sim->unswept.items[i]);
    sim->unswept.count = 0;
    return couples;
}

// Returns the couples that are known among the bodies that it does not leave in `unswept`.
static const Couples *propose(Sim *sim, bool begins_span, bool any_needs_leg) {
    Forecast *forecast = sim->forecast;
    const Couples *inherited = forecast->inherited;
    bool all = begins_span && !inherited;
    forecast->inherited = NULL;
    if (all && paths_are_many(sim, sim->awake.count))
        return sweep_all(sim);
    if (all || any_needs_leg)
        list_unswept(sim, all);
    if (inherited && paths_are_many(sim, sim->unswept.count))
        return sweep_all(sim);
    for (size_t i = 0; i < sim->unswept.count; i++) {
        sim->movers[sim->unswept.items[i]].unswept = true;
        sim->movers[sim->unswept.items[i]].stamp++;
    }
    if (begins_span)
        forecast->sweeps -= (int64_t)sim->unswept.count;
    return inherited ? inherited : recall(sim);
}

void forecast_frame(Sim *sim) {
    enter_phase(sim, PHASE_BROAD);
    bool begins_span = frames_left(sim) < 0;
    if (begins_span)
        plan_span(sim);
    sim->horizon = (double)(frames_left(sim) + 1) * sim->dt;
    const Couples *couples = propose(sim, begins_span, IN_SPACE(sim->dimensions, advance, sim));
    enter_phase(sim, PHASE_NARROW);
    consider_all(sim, couples);
    enter_phase(sim, PHASE_EVENTS);
}

void forecast_inherit(Sim *sim, const Couples *couples, const Indices *changed) {
    if (paths_are_many(sim, changed->count))
        return;
    sim->forecast->inherited = couples;
    for (size_t i = 0; i < changed->count; i++)
        forecast_afresh(sim, changed->items[i]);
}

void forecast_cut_short(Sim *sim) {
    sim->forecast->last_frame = 0;
    sim->forecast->span = 0;
}

void forecast_afresh(Sim *sim, Rank rank) {
    if (sim->movers[rank].listed)
        sim->movers[rank].needs_leg = true;
    else
        forecast_cut_short(sim);
}

void forecast_free(Forecast *forecast) {
    ARRAY_FREE(&forecast->prospects);
    ARRAY_FREE(&forecast->recalled);
    for (int i = 0; i < LONGEST_SPAN; i++)
        ARRAY_FREE(&forecast->calendar[i]);
}
