#include "sim/timeline.h"

#include "sim/forecast.h"
#include "sim/life.h"
#include "sim/placing.h"

void update_forced(Sim *sim, Rank rank) {
    Mover *mover = &sim->movers[rank];
    mover->forced = sim->acceleration && mover->type != BODY_STATIC;
    mover->forced = mover->forced && (mover->dragged || !vec_is_zero(acceleration_of(sim, rank)));
    if (sim->net)
        sim->net[rank] = vec_zero();
}

static bool schedule(Sim *sim, uint32_t index) {
    int64_t frame =
        action_next_frame(sim->scenario, &sim->scenario->timeline.items[index], sim->frame);
    return frame == NEVER ||
           queue_push(&sim->timeline->agenda, &(Due){.opens = (double)frame, .pair.a = index});
}

bool timeline_start(Sim *sim) {
    for (uint32_t index = 0; index < sim->scenario->timeline.count; index++)
        if (!schedule(sim, index))
            return false;
    // Thin bodies are looked at again in the first frame, when they may be moved by a hair.
    for (size_t i = 0; i < sim->awake.count && sim->dimensions == 2; i++)
        if (shape_least_width(sim->movers[sim->awake.items[i]].shape) == 0 &&
            is_dynamic(sim, sim->awake.items[i]) &&
            !ARRAY_PUSH(&sim->timeline->placed, sim->awake.items[i]))
            return false;
    return true;
}

static Vec overlay(Vec base, const PartialVec *part, Vec shift) {
    for (int axis = 0; axis < 3; axis++)
        if (part->given[axis])
            base.at[axis] = part->value.at[axis] + shift.at[axis];
    return base;
}

static void steer(Sim *sim, const Action *action) {
    Rank rank = action->body;
    Mover *mover = &sim->movers[rank];
    wake(sim, rank);
    forecast_afresh(sim, rank);
    Vec center =
        overlay(sim->current[rank], &action->position, form_center(body_of(sim, rank)->form));
    if (!vec_equal(center, sim->current[rank])) {
        sim->current[rank] = sim->next[rank] = center;
        allocated(sim, ARRAY_PUSH(&sim->timeline->placed, rank));
    }
    // A body that has been stopped stays so.
    if (mover->type == BODY_STATIC)
        return;
    mover->velocity = overlay(mover->velocity, &action->velocity, vec_zero());
    if (mover->type == BODY_DYNAMIC)
        mover->velocity =
            vec_add(mover->velocity, vec_divide(overlay(vec_zero(), &action->impulse, vec_zero()),
                                                body_of(sim, rank)->mass));
    if (sim->acceleration) {
        sim->acceleration[rank] =
            overlay(sim->acceleration[rank], &action->acceleration, vec_zero());
        update_forced(sim, rank);
    }
}

static void act(Sim *sim, const Action *action) {
    Mover *mover = &sim->movers[action->body];
    if (action->kind == ACTION_ADD) {
        mover->present = true;
        wake(sim, action->body);
        forecast_afresh(sim, action->body);
        allocated(sim, ARRAY_PUSH(&sim->timeline->placed, action->body));
    } else if (action->kind == ACTION_REMOVE) {
        remove_body(sim, action->body);
    } else if (mover->present) {
        steer(sim, action);
    }
}

void timeline_act(Sim *sim) {
    Timeline *timeline = sim->timeline;
    while (!sim->failed && queue_first(&timeline->agenda) &&
           queue_first(&timeline->agenda)->opens <= (double)sim->frame) {
        uint32_t index = queue_pop(&timeline->agenda)->pair.a;
        act(sim, &sim->scenario->timeline.items[index]);
        allocated(sim, schedule(sim, index));
    }
    if (timeline->placed.count > 0)
        inspect_placed(sim, &timeline->placed);
    timeline->placed.count = 0;
}
