#include "sim/life.h"

#include "sim/forecast.h"
#include "sim/paths.h"
#include "sim/rest.h"
#include "sim/sensor.h"

// Looking for idle bodies takes a pass over them all, and only saves time.
enum { FRAMES_BETWEEN_IDLE_CHECKS = 16 };

void change_course(Sim *sim, Rank rank, Vec velocity) {
    begin_course(sim, rank, position_at(sim, rank, sim->now), velocity);
}

static bool rouse(Sim *sim, Rank rank) {
    Mover *mover = &sim->movers[rank];
    mover->drowsy = false;
    if (mover->awake || !mover->present || mover->type == BODY_STATIC)
        return false;
    if (!mover->listed && !allocated(sim, ARRAY_PUSH(&sim->awake, rank)))
        return false;
    mover->awake = mover->listed = true;
    mover->still_frames = 0;
    return true;
}

static void rouse_partners(Sim *sim, Rank rank) {
    for (Link *link = first_link(sim, rank); link; link = next_link(sim, link, rank))
        if (!link->sensor && is_dynamic(sim, pair_other(&link->pair, rank)))
            rouse(sim, pair_other(&link->pair, rank));
}

// The end of the list of awake bodies serves as the queue of the search.
void wake(Sim *sim, Rank rank) {
    rouse(sim, rank);
    size_t first_woken = sim->awake.count;
    rouse_partners(sim, rank);
    for (size_t i = first_woken; i < sim->awake.count; i++)
        rouse_partners(sim, sim->awake.items[i]);
}

void let_bodies_sleep(Sim *sim) {
    if (!sim->someone_slept && sim->frame % FRAMES_BETWEEN_IDLE_CHECKS != 1)
        return;
    sim->someone_slept = false;
    size_t kept = 0;
    for (size_t i = 0; i < sim->awake.count; i++) {
        Rank rank = sim->awake.items[i];
        Mover *mover = &sim->movers[rank];
        bool idle = vec_is_zero(mover->velocity) && !mover->forced &&
                    (mover->link_count == 0 || mover->type != BODY_DYNAMIC);
        if (mover->present && !mover->drowsy && !idle) {
            sim->awake.items[kept++] = rank;
            continue;
        }
        // Nothing was foreseen for it, and it will get no other leg.
        if (mover->needs_leg && mover->present)
            forecast_cut_short(sim);
        mover->awake = mover->listed = mover->drowsy = mover->needs_leg = false;
        mover->velocity = vec_zero();
        sim->next[rank] = sim->current[rank];
        if (sim->net)
            sim->net[rank] = vec_zero();
    }
    sim->awake.count = kept;
}

void remove_body(Sim *sim, Rank rank) {
    Mover *mover = &sim->movers[rank];
    if (!mover->present)
        return;
    wake(sim, rank);
    while (mover->first_link != NONE) {
        Link *link = first_link(sim, rank);
        if (link->sensor)
            sensor_leave(sim, link, NULL);
        else
            rest_break(sim, link);
    }
    if (mover->type != BODY_STATIC)
        change_course(sim, rank, mover->velocity);
    sim->next[rank] = position_at(sim, rank, sim->now);
    paths_remove(sim, rank);
    mover->stamp++;
    mover->present = mover->awake = false;
    sim->someone_slept = true;
}

static void stop_body(Sim *sim, Rank rank) {
    Mover *mover = &sim->movers[rank];
    if (!mover->present || mover->type == BODY_STATIC)
        return;
    wake(sim, rank);
    change_course(sim, rank, vec_zero());
    turn_of(sim, rank)->lag = vec_zero();
    mover->type = BODY_STATIC;

    mover->forced = mover->in_pile = false;
    if (sim->net)
        sim->net[rank] = vec_zero();
}

static Fate fate_of(const Sim *sim, Rank rank, Rank other) {
    Fate own = traits_of(sim, rank)->on_contact;
    Fate dealt =
        sim->movers[rank].type == BODY_STATIC ? FATE_NONE : traits_of(sim, other)->other_on_contact;
    return own > dealt ? own : dealt;
}

void meet_fates(Sim *sim, const Pair *pair) {
    const Rank ranks[2] = {pair->a, pair->b};
    const Fate fates[2] = {fate_of(sim, pair->a, pair->b), fate_of(sim, pair->b, pair->a)};
    for (int side = 0; side < 2; side++)
        if (fates[side] == FATE_REMOVE)
            remove_body(sim, ranks[side]);
        else if (fates[side] == FATE_STOP)
            stop_body(sim, ranks[side]);
}
