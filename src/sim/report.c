// What callers may ask between frames.
#include "base/hash.h"
#include "sim/journal.h"

Frame sim_frame(const Sim *sim) {
    return (Frame){sim->frame, sim->end_time, sim->journal->contacts.items,
                   sim->journal->contacts.count};
}

// Along an axis on which the body has not moved, this is the scenario's own number.
static Vec anchored_position(const Sim *sim, Rank rank) {
    const Body *body = body_of(sim, rank);
    Vec position = sim->current[rank];
    if (!body->form->corner_anchor && !body->form->shape.core)
        return position;
    Vec center = form_center(body->form), start = vec_add(body->position, center);
    for (int axis = 0; axis < 3; axis++)
        position.at[axis] = position.at[axis] == start.at[axis]
                                ? body->position.at[axis]
                                : position.at[axis] - center.at[axis];
    return position;
}

BodyState sim_body(const Sim *sim, Rank rank) {
    const Mover *mover = &sim->movers[rank];
    return (BodyState){.present = mover->present,
                       .type = (BodyType)mover->type,
                       .position = anchored_position(sim, rank),
                       .velocity = mover->velocity,
                       .acceleration = sim->acceleration && mover->type != BODY_STATIC
                                           ? sim->acceleration[rank]
                                           : vec_zero()};
}

Totals sim_totals(const Sim *sim) {
    Totals totals = {.hits = sim->journal->hits};
    // Euler's velocity is half a frame behind its position.
    double lead = sim->scenario->integrator == INTEGRATOR_EULER ? sim->dt / 2 : 0;
    for (Rank rank = 0; rank < sim->body_count; rank++) {
        const Mover *mover = &sim->movers[rank];
        if (!mover->present || mover->type != BODY_DYNAMIC)
            continue;
        double mass = body_of(sim, rank)->mass;
        totals.bodies++;
        totals.kinetic += mass * vec_dot(mover->velocity, mover->velocity) / 2;
        totals.momentum = vec_add_scaled(totals.momentum, mover->velocity, mass);
        if (mover->forced)
            totals.potential -= mass * vec_dot(acceleration_of(sim, rank),
                                               vec_add_scaled(anchored_position(sim, rank),
                                                              mover->velocity, -lead));
    }
    return totals;
}

// The digest is of every contact so far, and of where they have led.
Summary sim_summary(const Sim *sim) {
    const Journal *journal = sim->journal;
    Summary summary = {
        .frames = sim->frame, .time = sim->end_time, .hits = journal->hits, .jams = journal->jams};
    uint64_t digest = hash_number(hash_word(journal->digest, (uint64_t)sim->frame), sim->end_time);
    for (Rank rank = 0; rank < sim->body_count; rank++) {
        const Mover *mover = &sim->movers[rank];
        const char *id = body_of(sim, rank)->id;
        uint64_t hash = hash_bytes(mover->present, id, strlen(id));
        for (int axis = 0; axis < sim->dimensions && mover->present; axis++)
            hash = hash_number(hash_number(hash, sim->current[rank].at[axis]),
                               mover->velocity.at[axis]);
        digest = hash_word(digest, hash);
        summary.bodies += !mover->wall;
    }
    summary.digest = digest;
    return summary;
}

void sim_stats(const Sim *sim, PhaseStats phases[SIM_PHASES]) {
    static const PhaseStats labels[SIM_PHASES] = {
        [PHASE_KICK] = {.name = "kick", .unit = "awake bodies"},
        [PHASE_SUPPORT] = {.name = "lasting contact", .unit = "touching pairs"},
        [PHASE_BROAD] = {.name = "broad phase", .unit = "neighbouring pairs"},
        [PHASE_NARROW] = {.name = "narrow phase", .unit = "swept pairs"},
        [PHASE_EVENTS] = {.name = "events", .unit = "events"}};
    for (int i = 0; i < SIM_PHASES; i++)
        phases[i] = (PhaseStats){labels[i].name, labels[i].unit, sim->phases[i].seconds,
                                 sim->phases[i].count};
}
