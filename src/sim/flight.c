#include "sim/flight.h"

#include "sim/cages.h"
#include "sim/predict.h"
#include "sim/sensor.h"
#include "sim/wave.h"
#include "sim/zone.h"

enum { EVENTS_BETWEEN_POLLS = 1 << 14 };

static void predict_all(Sim *sim) {
    Couples *candidates = cages_sweep_all(sim, false);
    enter_phase(sim, PHASE_NARROW);
    predict_couples(sim, candidates);
    enter_phase(sim, PHASE_EVENTS);
}

// A neighbour that has yet to be swept will come to this body in its own turn.
static void sweep_and_predict(Sim *sim, Rank rank) {
    const Indices *neighbours = cages_sweep(sim, rank);
    for (size_t i = 0; i < neighbours->count; i++) {
        const Turn *turn = turn_if_any(sim, neighbours->items[i]);
        if (!turn || !turn->unswept)
            predict(sim, rank, neighbours->items[i]);
    }
}

static void sweep_new_courses(Sim *sim) {
    for (size_t i = 0; i < sim->unswept.count; i++) {
        Rank rank = sim->unswept.items[i];
        turn_of(sim, rank)->unswept = false;
        if (sim->movers[rank].present)
            sweep_and_predict(sim, rank);
    }
    sim->unswept.count = 0;
}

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
        sweep_new_courses(sim);
    }
}

// Drops the hits that a sensor has just made stale, and returns the time of the first that is left.
static double revise_hits(const Sim *sim, Queue *hits) {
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
    return due->opens < hit_time || (due->opens == hit_time && due->kind <= DUE_HIT);
}

// Runs the queue up to the next hit, and gathers every hit that is within slack at that time.
static double advance_to_hits(Sim *sim, Queue *hits) {
    double time = INFINITY;
    hits->count = 0;
    while (!sim->failed && sim->queue.count > 0 && comes_before(&sim->queue.items[0], time)) {
        if (cages_are_cluttered(sim) && sim->queue.items[0].opens > sim->now) {
            sim->now = sim->queue.items[0].opens;
            predict_all(sim);
        }
        Due due = queue_pop(&sim->queue);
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
        } else if (turn_of(sim, due.pair.a)->leg_end == due.time) {
            sim->now = due.time;
            sweep_and_predict(sim, due.pair.a);
        }
    }
    return time;
}

// A hit is a chain of cache misses, so the cages of these hits and the bodies of the next are
// fetched while these are resolved.
static void prefetch(const Sim *sim, const Pair *present) {
    cages_prefetch(sim, present->a);
    cages_prefetch(sim, present->b);
    for (int side = 0; side < 2 && sim->queue.count > 0; side++) {
        Rank rank = side ? sim->queue.items[0].pair.b : sim->queue.items[0].pair.a;
        __builtin_prefetch(&sim->movers[rank]);
        __builtin_prefetch(&sim->current[rank]);
        __builtin_prefetch(&sim->next[rank]);
        __builtin_prefetch(&body_of(sim, rank)->traits);
        __builtin_prefetch(&body_of(sim, rank)->mass);
    }
}

void fly(Sim *sim) {
    Queue *hits = &sim->wave->dues;
    double last_time = -1;
    sim->queue.count = 0;
    predict_all(sim);
    for (;;) {
        double time = advance_to_hits(sim, hits);
        if (sim->failed || hits->count == 0)
            return;
        sim->instant += time != last_time;
        sim->now = last_time = time;
        prefetch(sim, &hits->items[0].pair);
        wave_resolve(sim);
        sweep_new_courses(sim);
    }
}

void end_turns(Sim *sim) {
    zones_dissolve(sim);
    for (uint32_t i = 0; i < sim->turn_count; i++) {
        Mover *mover = &sim->movers[sim->turns[i].rank];
        mover->velocity = vec_add(mover->velocity, sim->turns[i].lag);
        mover->turn = NONE;
    }
    sim->turn_count = 0;
    sim->unswept.count = 0;
}
