#include "sim/flight.h"

#include "base/inline.h"
#include "sim/forecast.h"
#include "sim/predict.h"
#include "sim/sensor.h"
#include "sim/wave.h"
#include "sim/zone.h"

enum { EVENTS_BETWEEN_POLLS = 1 << 14 };

static bool is_current(const Sim *sim, const Due *due) {
    return sim->movers[due->pair.a].stamp == due->stamp_a &&
           sim->movers[due->pair.b].stamp == due->stamp_b;
}

static void pass_sensor(Sim *sim, const Due *due) {
    Link *link = link_find(sim, &due->pair);
    if (due->kind == DUE_EXIT && link) {
        sensor_leave(sim, link, &due->normal);
    } else if (due->kind == DUE_ENTER && !link) {
        sensor_enter(sim, &due->pair, due->normal);
        if (is_current(sim, due))
            sensor_predict(sim, &due->pair);
        forecast_unswept(sim);
    }
}

// Drops the hits that a sensor has just made stale, and returns the time of the first that is left.
static double revise_hits(const Sim *sim, Dues *hits) {
    double first = INFINITY;
    size_t kept = 0;
    for (size_t i = 0; i < hits->count; i++)
        if (is_current(sim, &hits->items[i])) {
            first = lesser(first, hits->items[i].time);
            hits->items[kept++] = hits->items[i];
        }
    hits->count = kept;
    return first;
}

static void poll_for_interrupt(Sim *sim) {
    if (++sim->phases[PHASE_EVENTS].count % EVENTS_BETWEEN_POLLS == 0 && sim->options.interrupted &&
        sim->options.interrupted(sim->options.interrupt_context))
        SIM_FAIL(sim, "interrupted");
}

static bool comes_before(const Due *due, double hit_time) {
    return due && (due->opens < hit_time || (due->opens == hit_time && due->kind <= DUE_HIT));
}

// Runs the queue up to the next hit, and gathers every hit that is within slack at that time.
static double advance_to_hits(Sim *sim, Dues *hits) {
    double time = INFINITY;
    hits->count = 0;
    while (!sim->failed && comes_before(queue_first(&sim->queue), time)) {
        Due due = *queue_pop(&sim->queue);
        poll_for_interrupt(sim);
        if (!is_current(sim, &due))
            continue;
        if (due.kind == DUE_HIT) {
            time = lesser(time, due.time);
            allocated(sim, ARRAY_PUSH(hits, due));
        } else if (due.kind != DUE_LEG) {
            sim->now = due.time;
            pass_sensor(sim, &due);
            time = revise_hits(sim, hits);
        } else {
            sim->now = due.time;
            allocated(sim, ARRAY_PUSH(&sim->unswept, due.pair.a));
            forecast_unswept(sim);
        }
    }
    return time;
}

// A hit is a chain of cache misses, so the bodies of the next are fetched while these are resolved.
INLINE void prefetch(Sim *sim) {
    const Due *due = queue_first(&sim->queue);
    for (int side = 0; side < 2 && due; side++) {
        Rank rank = side ? due->pair.b : due->pair.a;
        prefetch_motion(sim, rank);
        __builtin_prefetch(&body_of(sim, rank)->traits);
        __builtin_prefetch(&body_of(sim, rank)->mass);
    }
}

void fly(Sim *sim) {
    Dues *hits = &sim->wave->dues;
    double last_time = -1;
    allocated(sim, queue_reset(&sim->queue, sim->dt));
    forecast_frame(sim);
    forecast_unswept(sim);
    for (;;) {
        double time = advance_to_hits(sim, hits);
        if (sim->failed || hits->count == 0)
            return;
        sim->instant += time != last_time;
        sim->now = last_time = time;
        prefetch(sim);
        if (hits->count > 1 || sim->options.no_shortcuts || !bounce_alone(sim, hits->items)) {
            wave_resolve(sim);
            forecast_unswept(sim);
        }
    }
}

void end_turns(Sim *sim) {
    zones_dissolve(sim);
    for (uint32_t i = 0; i < sim->turn_count; i++) {
        Mover *mover = &sim->movers[sim->turns[i].rank];
        mover->velocity = vec_add(mover->velocity, sim->turns[i].lag);
        mover->needs_leg |= mover->unswept || !vec_is_zero(sim->turns[i].lag);
        mover->unswept = false;
        mover->turn = NONE;
    }
    sim->turn_count = 0;
    sim->unswept.count = 0;
}
