#include "sim/toi/coast.h"

#include "sim/body/awake.h"
#include "sim/joint/joints.h"

enum { MOST_PATIENCE = 255 };

// Of a body's size. The more room a path is given, the more pairs are swept in vain.
#define MOST_VEER 0.01

// A sleeper may be woken by what does not touch it.
static bool is_airborne(const Forecast *forecast) {
    const Bodies *bodies = forecast->bodies;
    const Contacts *contacts = forecast->calendar.predictor.contacts;
    return !has_any_contact(contacts) && !bodies->has_piles && !bodies->drives &&
           bodies->joints->count == 0 && broad_has_no_sleeper(forecast->broad);
}

// The calendar has nothing for a body that needs a leg.
static bool has_every_path(Broad *broad) {
    const Bodies *bodies = broad->bodies;
    for (size_t i = 0; i < bodies->awake.count && broad->may_need_legs; i++)
        if (mover_of(bodies, bodies->awake.items[i])->proxy.needs_leg)
            return false;
    broad->may_need_legs = false;
    return true;
}

const BodyPairs *coast_near_pairs(Forecast *forecast, Kick kick) {
    if (!forecast->coast.goes_on || !is_airborne(forecast) || !has_every_path(forecast->broad))
        return NULL;
    return calendar_recall(&forecast->calendar, kick == SECOND_KICK ? 1 : 0);
}

bool coast_begin(Forecast *forecast) {
    Coast *coast = &forecast->coast;
    if (!coast->goes_on && is_airborne(forecast) && coast->frames_to_wait-- == 0)
        coast->goes_on = true;
    return coast->goes_on;
}

// A coast that ends at once costs a sweep, so each makes the next wait longer.
void coast_end(Forecast *forecast) {
    Coast *coast = &forecast->coast;
    if (!coast->goes_on)
        return;
    coast->goes_on = false;
    coast->frames_to_wait = coast->patience;
    coast->patience = coast->patience < MOST_PATIENCE ? 2 * coast->patience + 1 : MOST_PATIENCE;
}

double coast_longest_span(Forecast *forecast) {
    const Bodies *bodies = forecast->bodies;
    if (!forecast->coast.goes_on)
        return INFINITY;
    if (forecast->span > 2)
        forecast->coast.patience /= 2;
    double most = 0, dt = forecast->env->dt;
    for (size_t i = 0; i < bodies->awake.count; i += sampling_stride(bodies)) {
        Rank rank = bodies->awake.items[i];
        most = greater(most, veer_of(bodies, rank, dt) /
                                 size_of(forecast->broad, mover_of(bodies, rank), 3));
    }
    return most > 0 ? sqrt(MOST_VEER / most) : INFINITY;
}
