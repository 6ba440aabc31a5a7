#include "verify/selection.h"

#include "model/presence.h"
#include "run/record.h"

bool any_is_present(const Matches *matches, const Sim *sim) {
    PresentWalk walk = walk_matches(matches, next_in_sim, sim);
    return walk_next(&walk) != NO_RANK;
}

bool selection_takes(const Selection *selection, int side, const Sim *sim, Rank number) {
    return matches_take(selection->matches[side], selection->scenario, number,
                        sim_describe(sim, number));
}

static bool select_body(const Sim *sim, Rank number, SelectedBodies *present) {
    BodyState state = sim_body(sim, number);
    return ARRAY_PUSH(present,
                      (SelectedBody){number, sim_describe(sim, number)->id, state.position,
                                     state.unwrapped, state.velocity, state.angular_velocity,
                                     vec_length(state.velocity), state.angle, state.orientation});
}

static bool find_present(const Selection *selection, const Sim *sim, SelectedBodies *present) {
    present->count = 0;
    PresentWalk walk = walk_matches(selection->matches[0], next_in_sim, sim);
    for (Rank rank; (rank = walk_next(&walk)) != NO_RANK;)
        if (!select_body(sim, rank, present))
            return false;
    for (Rank number = (Rank)selection->scenario->bodies.count;
         (number = sim_present(sim, number)) != NO_RANK; number++)
        if (selection_takes(selection, 0, sim, number) && !select_body(sim, number, present))
            return false;
    return true;
}

// A newcomer's id outlasts it by only a frame.
static bool note_gone(Selection *selection, SelectedBody body) {
    if (is_newcomer(selection->scenario, body.rank))
        body.id = arena_string(&selection->gone_ids, body.id);
    return body.id && ARRAY_PUSH(&selection->gone, body);
}

static void fold(SelectedBody *body, const SelectedBody *before, Over over) {
    Vec (*extreme)(Vec, Vec) = over == OVER_MIN ? vec_min : vec_max;
    body->position = extreme(before->position, body->position);
    body->unwrapped = extreme(before->unwrapped, body->unwrapped);
    body->velocity = extreme(before->velocity, body->velocity);
    body->angular_velocity = extreme(before->angular_velocity, body->angular_velocity);
    body->angle = (over == OVER_MIN ? lesser : greater)(before->angle, body->angle);
    body->speed = (over == OVER_MIN ? lesser : greater)(before->speed, body->speed);
}

// A body that has gone never comes back.
static bool carry_extremes(Selection *selection, SelectedBodies *now) {
    size_t next = 0;
    for (size_t i = 0; i < selection->present.count; i++) {
        const SelectedBody *before = &selection->present.items[i];
        while (next < now->count && now->items[next].rank < before->rank)
            next++;
        if (next < now->count && now->items[next].rank == before->rank)
            fold(&now->items[next], before, selection->selector->over);
        else if (!note_gone(selection, *before))
            return false;
    }
    return true;
}

bool selection_look(Selection *selection, const Sim *sim, SelectedBodies *scratch) {
    Over over = selection->selector->over;
    if (!find_present(selection, sim, scratch) ||
        (over != OVER_ALL && !carry_extremes(selection, scratch)))
        return false;
    bool goes_further =
        over == OVER_MIN ? scratch->count < selection->count : scratch->count > selection->count;
    if (over == OVER_ALL || goes_further || sim_frame(sim).number == selection->frames.first)
        selection->count = scratch->count;
    selection->present.count = 0;
    return ARRAY_APPEND(&selection->present, scratch);
}

const SelectedBody *selection_first_body(const Selection *selection) {
    const SelectedBody *first = selection->present.count > 0 ? selection->present.items : NULL;
    for (size_t i = 0; i < selection->gone.count; i++)
        if (!first || selection->gone.items[i].rank < first->rank)
            first = &selection->gone.items[i];
    return first;
}

void selection_release(Selection *selection) {
    ARRAY_FREE(&selection->present);
    ARRAY_FREE(&selection->gone);
    arena_free(&selection->gone_ids);
}
