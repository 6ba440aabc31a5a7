#include "sim/forecast.h"

#include "sim/calendar.h"
#include "sim/legs.h"

// Of the frames that a course lasts on average. To look further is mostly in vain.
#define SPAN_SHARE 0.7

enum {
    CACHED_BODIES = 1 << 14, // the tables of about so many stay in the cache between frames
    PREFETCH_DISTANCE = 64
};

// Writes the next table. Returns whether any body needs a new leg.
INLINE bool advance(const Sim *shared, int dimensions) {
    typedef double Two __attribute__((vector_size(16), aligned(8), may_alias));
    // A copy, which the stores below cannot be taken to change.
    const Sim sim = *shared;
    size_t prefetch_end = sim.awake.count > CACHED_BODIES ? sim.awake.count - PREFETCH_DISTANCE : 0;
    bool any = false;
#pragma GCC unroll 2
    for (size_t i = 0; i < sim.awake.count; i++) {
        size_t rank = sim.awake.items[i];
        const Mover *mover = &sim.movers[rank];
        if (i < prefetch_end)
            prefetch_motion(&sim, sim.awake.items[i + PREFETCH_DISTANCE]);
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

// The last span shows how long courses last.
static void plan_span(Sim *sim) {
    Forecast *forecast = sim->forecast;
    double lasting =
        (double)sim->awake.count * forecast->span / greater((double)forecast->sweeps, 1);
    int frames = (int)clamp(lesser(SPAN_SHARE * lasting, 2 * forecast->span), 1,
                            sim->options.no_shortcuts ? 1 : LONGEST_SPAN);
    forecast->span = frames;
    forecast->sweeps = 0;
    calendar_begin(sim, frames);
}

static const Couples *sweep_all(Sim *sim) {
    const Couples *couples = paths_sweep_all(sim);
    if (sim->horizon == sim->dt) {
        calendar_begin(sim, 1);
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
    return inherited ? inherited : calendar_recall(sim);
}

void forecast_frame(Sim *sim) {
    enter_phase(sim, PHASE_BROAD);
    bool begins_span = frames_left(sim) < 0;
    if (begins_span)
        plan_span(sim);
    sim->horizon = (double)(frames_left(sim) + 1) * sim->dt;
    const Couples *couples = propose(sim, begins_span, IN_SPACE(sim->dimensions, advance, sim));
    enter_phase(sim, PHASE_NARROW);
    calendar_enter_all(sim, couples);
    enter_phase(sim, PHASE_EVENTS);
}

void forecast_parting(Sim *sim, Couple parting) {
    if (sim->unswept.count == 0)
        return;
    sim->forecast->sweeps += (int64_t)sim->unswept.count;
    calendar_enter(sim, paths_sweep_unswept(sim, parting), parting);
}

void forecast_unswept(Sim *sim) {
    forecast_parting(sim, NO_COUPLE);
}

void forecast_inherit(Sim *sim, const Couples *couples, const Indices *changed) {
    if (paths_are_many(sim, changed->count))
        return;
    sim->forecast->inherited = couples;
    for (size_t i = 0; i < changed->count; i++)
        forecast_afresh(sim, changed->items[i]);
}

void forecast_cut_short(Sim *sim) {
    sim->calendar->last_frame = 0;
    sim->forecast->span = 0;
}

void forecast_afresh(Sim *sim, Rank rank) {
    if (sim->movers[rank].listed)
        sim->movers[rank].needs_leg = true;
    else
        forecast_cut_short(sim);
}
