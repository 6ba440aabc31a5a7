#include "sim/impact/flight.h"

#include "sim/impact/lone.h"
#include "sim/impact/wave.h"
#include "sim/impact/zone.h"
#include "sim/life/fate.h"
#include "sim/life/sensor.h"
#include "sim/toi/arc.h"

#include <inttypes.h>

enum { EVENTS_BETWEEN_POLLS = 1 << 14 };

static void send_on(Impacts *impacts) {
    if (impacts->substeps->halted.count > 0)
        substeps_resume(impacts->substeps);
    forecast_unswept(impacts->life->forecast, NO_PARTING);
}

static void pass_sensor(Impacts *impacts, const Prediction *due) {
    Life *life = impacts->life;
    const Contact *contact = contact_find(life->contacts, &due->pair);
    if (due->kind == DUE_EXIT && contact) {
        sensor_leave(life, contact, due->normal);
        if (pair_arcs(life->bodies, &due->pair))
            forecast_further(life->forecast, &due->pair);
    } else if (due->kind == DUE_ENTER && !contact) {
        if (sensor_enter(life, &due->pair, due->normal) &&
            pair_is_fated(life->bodies, &due->pair)) {
            halt_if_stepping(impacts, &due->pair);
            meet_fates(life, &due->pair);
        }
        if (is_current(life->bodies, due))
            forecast_exit(life->forecast, &due->pair);
        send_on(impacts);
    }
}

// Groups whose substeps end together are sent on together, so that each is swept once.
static void end_substeps(Impacts *impacts, Prediction due) {
    Forecast *forecast = impacts->life->forecast;
    for (const Prediction *next;; due = forecast_take(forecast)) {
        if (substep_is_due(impacts->substeps, due.pair.a, due.time))
            substeps_halt(impacts->substeps, due.pair.a);
        next = forecast_first(forecast);
        if (!next || next->kind != DUE_SUBSTEP || next->time != due.time)
            break;
    }
    send_on(impacts);
}

// Drops the hits that another event has just made stale, and returns the time of the first that is
// left.
static double revise_hits(const Bodies *bodies, Predictions *hits) {
    double first = INFINITY;
    size_t kept = 0;
    for (size_t i = 0; i < hits->count; i++)
        if (is_current(bodies, &hits->items[i])) {
            first = lesser(first, hits->items[i].time);
            hits->items[kept++] = hits->items[i];
        }
    hits->count = kept;
    return first;
}

static void poll_for_interrupt(Env *env) {
    bool is_due = ++env->phases[PHASE_EVENTS].count % EVENTS_BETWEEN_POLLS == 0;
    if ((is_due || env->options.polls_always) && env->options.interrupted &&
        env->options.interrupted(env->options.interrupt_context))
        ENV_FAIL(env, "interrupted");
}

static bool comes_before(const Prediction *due, double hit_time) {
    return due && (due->opens < hit_time || (due->opens == hit_time && due->kind <= DUE_HIT));
}

// Lets the rules act once nothing is left of the instant, and stops for a pile's hits on the way to
// the next event. Returns the time of the first hit that has been gathered, as it then is.
static double heed_rules(Impacts *impacts, double hit_time) {
    Life *life = impacts->life;
    while (!life->env->failed) {
        const Prediction *first = forecast_first(life->forecast);
        double next = lesser(hit_time, first ? first->opens : INFINITY);
        if (life->journal->noted.count > 0 && next > life->env->now) {
            impacts->react(impacts->reaction_context);
            send_on(impacts);
            hit_time = revise_hits(life->bodies, &impacts->due);
        } else if (!journal_reach_foreseen(life->journal, next)) {
            break;
        }
    }
    return hit_time;
}

// Runs the queue up to the next hit, and gathers every hit that is within slack at that time.
static double advance_to_hits(Impacts *impacts) {
    Life *life = impacts->life;
    Predictions *hits = &impacts->due;
    Env *env = life->env;
    double time = INFINITY;
    hits->count = 0;
    for (bool has_rules = life->journal->watched;;) {
        if (has_rules)
            time = heed_rules(impacts, time);
        if (env->failed || !comes_before(forecast_first(life->forecast), time))
            break;
        Prediction due = forecast_take(life->forecast);
        poll_for_interrupt(env);
        if (due.kind != DUE_SUBSTEP && !is_current(life->bodies, &due))
            continue;
        if (due.kind == DUE_HIT) {
            time = lesser(time, due.time);
            allocated(env, ARRAY_PUSH(hits, due));
            continue;
        }
        env->now = due.time;
        if (due.kind == DUE_LEG) {
            resweep(life->bodies, due.pair.a);
            forecast_unswept(life->forecast, NO_PARTING);
        } else if (due.kind == DUE_SWEEP) {
            forecast_further(life->forecast, &due.pair);
        } else {
            if (due.kind == DUE_SUBSTEP)
                end_substeps(impacts, due);
            else
                pass_sensor(impacts, &due);
            time = revise_hits(life->bodies, hits);
        }
    }
    return time;
}

// A hit is a chain of cache misses, so the bodies of the next are fetched while these are resolved.
INLINE void prefetch(const Life *life) {
    const Prediction *due = forecast_first(life->forecast);
    for (int side = 0; side < 2 && due; side++) {
        Rank rank = side ? due->pair.b : due->pair.a;
        prefetch_motion(life->bodies, rank);
        __builtin_prefetch(&body_of(life->env, rank)->traits);
        __builtin_prefetch(&body_of(life->env, rank)->mass);
    }
}

// Waves that log no hit are not counted by the journal, and rounding can make them endless. Each
// body is allowed as many as it takes to weld it.
static void limit_silent_waves(const Impacts *impacts, uint64_t count) {
    Env *env = impacts->env;
    const ShapePair *pair = &impacts->due.items[0].pair;
    if (count > 1024 + env->scenario->max_hits + WELD_STRAIN * impacts->bodies->awake.count)
        ENV_FAIL(env,
                 "frame %" PRId64 ": \"%s\" and \"%s\" meet too often, in hits too slight to log. "
                 "Move them nearer the origin, shorten \"dt\" or raise \"max_hits\"",
                 env->frame, body_of(env, pair->a)->id, body_of(env, pair->b)->id);
}

void fly(Impacts *impacts) {
    Env *env = impacts->env;
    Life *life = impacts->life;
    Predictions *hits = &impacts->due;
    forecast_open(life->forecast);
    substeps_set_out(impacts->substeps);
    forecast_frame(life->forecast);
    send_on(impacts);
    uint64_t silent_waves = 0;
    for (double last_time = -1;;) {
        double time = advance_to_hits(impacts);
        if (env->failed || hits->count == 0)
            break;
        impacts->instant += time != last_time;
        env->now = last_time = time;
        prefetch(life);
        if (hits->count > 1 || env->options.no_shortcuts || !bounce_alone(impacts, hits->items)) {
            uint64_t logged = life->journal->hits;
            wave_resolve(impacts);
            if (life->journal->hits == logged)
                limit_silent_waves(impacts, ++silent_waves);
            send_on(impacts);
        }
    }
    substeps_finish(impacts->substeps);
    zones_dissolve(impacts);
    impacts->history_count = 0;
}
