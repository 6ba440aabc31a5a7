#include "sim/forecast.h"

#include "sim/chance.h"
#include "sim/life.h"
#include "sim/paths.h"
#include "sim/predict.h"

// Of the frames that a course lasts on average. To look further is mostly in vain.
#define SPAN_SHARE 0.7

static uint32_t stamps_of(const Sim *sim, Couple bodies) {
    return sim->movers[bodies.a].stamp + sim->movers[bodies.b].stamp;
}

static int64_t frames_left(const Sim *sim) {
    return sim->forecast->last_frame - sim->frame;
}

// A couple that may meet in this frame is asked again in the next, until it has parted.
static void see_to(Sim *sim, Couple bodies, double chance) {
    const Mover *a = &sim->movers[bodies.a], *b = &sim->movers[bodies.b];
    if (!(a->awake | b->awake))
        return;
    int64_t wait = (int64_t)(chance / sim->dt);
    if (wait == 0) {
        predict(sim, couple_of(bodies.a, bodies.b));
        wait = 1;
    }
    // A new leg finds its couples afresh.
    if (wait <= frames_left(sim) && !(a->needs_leg | b->needs_leg))
        allocated(sim, ARRAY_PUSH(&sim->forecast->calendar[frames_left(sim) - wait],
                                  (Reminder){bodies, stamps_of(sim, bodies)}));
}

INLINE void consider(Sim *sim, Couple bodies, int dimensions) {
    double chance = first_chance(sim, bodies, dimensions);
    if (chance <= sim->horizon)
        see_to(sim, bodies, chance);
}

// A neighbour that has yet to be swept will come to this body in its own turn.
INLINE void consider_neighbours(Sim *sim, Rank rank, const Indices *neighbours, int dimensions) {
    Rank *others = neighbours->items;
    size_t count = 0;
    for (size_t i = 0; i < neighbours->count; i++) {
        Rank other = others[count] = others[i];
        __builtin_prefetch(&sim->current[other]);
        count += !sim->movers[other].unswept & (other != rank);
    }
    for (size_t i = 0; i < count; i++)
        consider(sim, (Couple){rank, others[i]}, dimensions);
}

void forecast_body(Sim *sim, Rank rank) {
    sim->next[rank] = position_at(sim, rank, sim->dt);
    sim->forecast->sweeps++;
    if (sim->dimensions == 2)
        consider_neighbours(sim, rank, paths_sweep(sim, rank), 2);
    else
        consider_neighbours(sim, rank, paths_sweep(sim, rank), 3);
}

typedef struct {
    Couple *couples;
    Share kept[MOST_SHARES];
} Sieve;

INLINE size_t sift_as(const Sim *sim, Share share, Couple *couples, int dimensions) {
    size_t kept = share.first;
    for (size_t i = share.first; i < share.end; i++) {
        Couple bodies = couples[kept] = couples[i];
        kept += first_chance(sim, bodies, dimensions) <= sim->horizon;
    }
    return kept;
}

static void sift(Sim *sim, Share share, void *context) {
    Sieve *sieve = context;
    Couple *couples = sieve->couples;
    size_t kept =
        sim->dimensions == 2 ? sift_as(sim, share, couples, 2) : sift_as(sim, share, couples, 3);
    share.end = kept;
    if (sim->has_piles) {
        share.end = share.first;
        for (size_t i = share.first; i < kept; i++)
            if (!stays_above_barrier(sim, couples[i]))
                couples[share.end++] = couples[i];
    }
    sieve->kept[share.number] = share;
}

// Most couples come to nothing, and those can be sifted out on any thread.
static void consider_all(Sim *sim, const Couples *couples) {
    Sieve sieve;
    sieve.couples = couples->items;
    size_t shares = share_loop(sim, couples->count, sift, &sieve);
    for (const Share *kept = sieve.kept; kept < sieve.kept + shares; kept++)
        for (size_t i = kept->first; i < kept->end; i++)
            consider(sim, couples->items[i], 3);
}

static void recall(Sim *sim) {
    const Reminder *reminders = sim->forecast->calendar[frames_left(sim)].items;
    for (size_t i = 0; i < sim->forecast->calendar[frames_left(sim)].count; i++)
        if (reminders[i].stamps == stamps_of(sim, reminders[i].bodies))
            consider(sim, reminders[i].bodies, 3);
}

// Writes the next table. Returns whether any body needs a new leg.
INLINE bool advance_as(const Sim *shared, int dimensions) {
    // A copy, which the stores below cannot be taken to change.
    const Sim sim = *shared;
    bool any = false;
    for (const Rank *rank = sim.awake.items, *end = rank + sim.awake.count; rank != end; rank++) {
        const Mover *mover = &sim.movers[*rank];
        Vec reached = vec_add_scaled(sim.current[*rank], mover->velocity, sim.dt);
        any |= mover->needs_leg;
        memcpy(&sim.next[*rank], &reached, (size_t)dimensions * sizeof(double));
    }
    return any;
}

// Returns how many bodies need a new leg, and lists them in `unswept`.
static size_t advance(Sim *sim, bool all_need_legs) {
    bool any = sim->dimensions == 2 ? advance_as(sim, 2) : advance_as(sim, 3);
    size_t count = 0;
    for (size_t i = 0; (any || all_need_legs) && i < sim->awake.count; i++) {
        Rank rank = sim->unswept.items[count] = sim->awake.items[i];
        count += (sim->movers[rank].needs_leg | all_need_legs) & sim->movers[rank].present;
    }
    return count;
}

// The last span shows how long courses last. Its successor is at most twice as long.
static void plan_span(Sim *sim) {
    Forecast *forecast = sim->forecast;
    double lasting = (double)sim->awake.count * forecast->span / greater(forecast->sweeps, 1);
    int frames = (int)clamp(lesser(SPAN_SHARE * lasting, 2 * forecast->span), 1,
                            sim->options.no_shortcuts ? 1 : LONGEST_SPAN);
    forecast->span = frames;
    forecast->sweeps = 0;
    forecast->last_frame = sim->frame + frames - 1;
    for (int i = 0; i < frames; i++)
        forecast->calendar[i].count = 0;
}

void forecast_frame(Sim *sim) {
    enter_phase(sim, PHASE_BROAD);
    bool begins_span = frames_left(sim) < 0;
    if (begins_span)
        plan_span(sim);
    sim->horizon = (double)(frames_left(sim) + 1) * sim->dt;
    const Couples *couples = begins_span && paths_are_busy(sim) ? paths_sweep_all(sim) : NULL;
    if (couples && sim->horizon == sim->dt) {
        sim->forecast->last_frame = sim->frame;
        sim->forecast->span = 1;
    }
    if (!allocated(sim, ARRAY_RESERVE(&sim->unswept, sim->awake.count)))
        return;
    size_t count = advance(sim, begins_span && !couples);
    for (size_t i = 0; i < count; i++) {
        Rank rank = sim->unswept.items[i];
        if (couples) {
            paths_await_leg(sim, rank);
        } else {
            sim->movers[rank].unswept = true;
            sim->movers[rank].stamp++;
        }
    }
    sim->unswept.count = couples ? 0 : count;
    if (begins_span)
        sim->forecast->sweeps -= (double)sim->unswept.count;
    enter_phase(sim, PHASE_NARROW);
    if (couples)
        consider_all(sim, couples);
    else
        recall(sim);
    enter_phase(sim, PHASE_EVENTS);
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
    for (int i = 0; i < LONGEST_SPAN; i++)
        ARRAY_FREE(&forecast->calendar[i]);
}
