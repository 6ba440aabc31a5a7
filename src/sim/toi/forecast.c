#include "sim/toi/forecast.h"

#include "sim/broad/all_pairs.h"
#include "sim/broad/allot.h"
#include "sim/broad/own_boxes.h"
#include "sim/toi/coast.h"

// Of the frames that a course lasts on average. To look further is mostly in vain.
#define SPAN_SHARE 0.7

// Further by so many frames for a grid, which is dearer to fill and lets few pairs through.
enum { GRID_FRAMES = 2 };

Forecast forecast_make(const Contacts *contacts) {
    return (Forecast){.env = contacts->env,
                      .bodies = contacts->bodies,
                      .broad = contacts->broad,
                      .calendar.predictor = {
                          .env = contacts->env, .bodies = contacts->bodies, .contacts = contacts}};
}

void forecast_free(Forecast *forecast) {
    calendar_free(&forecast->calendar);
    ARRAY_FREE(&forecast->stale);
}

static void list_stale(Forecast *forecast, bool all) {
    const Bodies *bodies = forecast->bodies;
    if (!allocated(forecast->env, ARRAY_RESERVE(&forecast->stale, bodies->awake.count)))
        return;
    size_t count = 0;
    for (size_t i = 0; i < bodies->awake.count; i++) {
        const Mover *mover = mover_of(bodies, bodies->awake.items[i]);
        forecast->stale.items[count] = bodies->awake.items[i];
        count += (mover->proxy.needs_leg | all) & mover->present;
    }
    forecast->stale.count = count;
}

// The last span shows how long courses last.
static void plan_span(Forecast *forecast) {
    double lasting = (double)forecast->bodies->awake.count * forecast->span /
                     greater((double)forecast->sweeps, 1);
    double wanted = SPAN_SHARE * lasting + (forecast->broad->grid.count > 0 ? GRID_FRAMES : 0);
    forecast->span =
        (int)clamp(lesser(lesser(wanted, coast_longest_span(forecast)), 2 * forecast->span), 1,
                   forecast->env->options.no_shortcuts ? 1 : LONGEST_SPAN);
    broad_allow_for_kicks(forecast->broad, forecast->coast.goes_on);
    forecast->sweeps = 0;
    calendar_begin(&forecast->calendar, forecast->span);
}

static void await_leg_ends(Forecast *forecast) {
    for (size_t i = 0; i < forecast->broad->leg_ends.count; i++)
        predict_leg_end(&forecast->calendar.predictor, forecast->broad->leg_ends.items[i]);
}

static const BodyPairs *sweep_all(Forecast *forecast) {
    const BodyPairs *pairs = broad_sweep_all(forecast->broad);
    mark_all_swept(forecast->bodies);
    if (forecast->broad->horizon == forecast->env->dt) {
        calendar_begin(&forecast->calendar, 1);
        forecast->span = 1;
    }
    // A longer span might be too crowded, and have to be swept twice.
    if (pairs->count > CROWDED_LEG / 2 * forecast->bodies->awake.count)
        forecast->span /= 2;
    await_leg_ends(forecast);
    return pairs;
}

// Returns the pairs that are known among the bodies that it does not leave unswept.
static const BodyPairs *propose(Forecast *forecast, bool begins_span, bool any_needs_leg) {
    const BodyPairs *inherited = forecast->inherited;
    Indices *stale = &forecast->stale;
    bool all = begins_span && !inherited;
    forecast->inherited = NULL;
    stale->count = 0;
    if (all && broad_prefers_all(forecast->broad, forecast->bodies->awake.count))
        return sweep_all(forecast);
    if (all)
        allot_all_to_trees(forecast->broad);
    if (all || any_needs_leg)
        list_stale(forecast, all);
    if (inherited && broad_prefers_all(forecast->broad, stale->count))
        return sweep_all(forecast);
    for (size_t i = 0; i < stale->count; i++)
        forget_predictions(forecast->bodies, stale->items[i]);
    if (begins_span)
        forecast->sweeps -= (int64_t)stale->count;
    return inherited ? inherited : calendar_recall(&forecast->calendar, 0);
}

void forecast_open(Forecast *forecast) {
    forecast->calendar.predictor.unfinished = 0;
    allocated(forecast->env, queue_reset(&forecast->calendar.predictor.queue, forecast->env->dt));
}

void forecast_frame(Forecast *forecast) {
    Env *env = forecast->env;
    Calendar *calendar = &forecast->calendar;
    enter_phase(env, PHASE_BROAD);
    bool begins_span = frames_left(calendar) < 0;
    if (begins_span)
        plan_span(forecast);
    broad_set_horizon(forecast->broad, (double)(frames_left(calendar) + 1) * env->dt);
    const BodyPairs *pairs = propose(forecast, begins_span, advance_bodies(forecast->bodies));
    enter_phase(env, PHASE_NARROW);
    calendar_enter_all(calendar, pairs);
    enter_phase(env, PHASE_EVENTS);
    forecast_unswept(forecast, NO_PARTING);
}

void forecast_unswept(Forecast *forecast, Parting parting) {
    if (forecast->bodies->unswept.count == 0)
        return;
    forecast->sweeps += (int64_t)forecast->bodies->unswept.count;
    const BodyPairs *pairs = broad_sweep_unswept(forecast->broad, parting);
    await_leg_ends(forecast);
    calendar_enter(&forecast->calendar, pairs, parting.for_good ? parting.pair : NO_PAIR);
}

void forecast_inherit(Forecast *forecast, const BodyPairs *pairs, const Indices *changed) {
    if ((changed->count == 0 && coast_begin(forecast)) || !pairs)
        return;
    if (!broad_prefers_all(forecast->broad, broad_check_paths(forecast->broad, changed)))
        forecast->inherited = pairs;
}

void forecast_cut_short(Forecast *forecast) {
    coast_end(forecast);
    calendar_begin(&forecast->calendar, 0);
    forecast->span = 0;
}

void forecast_afresh(Forecast *forecast, Rank rank) {
    if (mover_of(forecast->bodies, rank)->listed)
        broad_set_needs_leg(forecast->broad, rank, true);
    else
        forecast_cut_short(forecast);
}

void forecast_retire(Forecast *forecast, Rank rank) {
    const Mover *mover = mover_of(forecast->bodies, rank);
    // Nothing was foreseen for it, and it will get no other leg.
    if (mover->proxy.needs_leg && mover->present)
        forecast_cut_short(forecast);
    broad_set_needs_leg(forecast->broad, rank, false);
}

void forecast_end_courses(Forecast *forecast) {
    Bodies *bodies = forecast->bodies;
    for (const Course *course = bodies->courses; course < bodies->courses + bodies->course_count;
         course++)
        if (leaves_its_path(bodies, course))
            broad_set_needs_leg(forecast->broad, course->rank, true);
    end_courses(bodies);
}
