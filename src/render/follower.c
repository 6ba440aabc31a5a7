#include "render/follower.h"

#include "model/turning.h"
#include "model/wrap.h"
#include "render/links.h"

// What is known of an actor between waypoints.
struct Whereabouts {
    Vec pivot;
    Bearing bearing;
    Inertia inertia;   // if it can tumble
    Swing swing;       // of the frame that is being run, if it turns
    bool bent;         // its course has changed in that frame
    bool twisted;      // an action may have changed its spin
    double last_met;   // the clock of its latest `hit` or `enter`
    double last_broke; // and of its latest `break`
};

static double clock_at(const Follower *follower, double time) {
    double end = (double)follower->frame;
    return clamp(time / follower->film->scenario->dt, greater(end - 1, 0), end);
}

// From an actor's position to its pivot.
static Vec pivot_offset(const Film *film, const Actor *actor, Quat turn) {
    return vec_sub(turned_center(film_body(film, actor), vec_zero(), turn),
                   quat_rotate(turn, actor->arm));
}

static void stand(Follower *follower, uint32_t index, Vec position, Bearing bearing) {
    const Actor *actor = &follower->film->actors.items[index];
    follower->whereabouts[index].pivot =
        vec_add(position, pivot_offset(follower->film, actor, bearing.turn));
    follower->whereabouts[index].bearing = bearing;
}

// Leaves a waypoint where the actor stands.
static void visit(Follower *follower, uint32_t index, double clock, WaypointKind kind, bool leap) {
    Actor *actor = &follower->film->actors.items[index];
    const Whereabouts *whereabouts = &follower->whereabouts[index];
    if (actor_is_present(actor))
        clock = greater(clock, track_last(&actor->track)->clock);
    Waypoint waypoint = waypoint_at(clock, whereabouts->pivot, kind);
    waypoint.leap = leap;
    follower->failed |=
        !budget_add_waypoint(follower->budget, actor, waypoint, whereabouts->bearing);
}

static void note_bend(Follower *follower, Bend bend) {
    Whereabouts *whereabouts = &follower->whereabouts[bend.actor];
    whereabouts->swing.last = bend.clock - (double)(follower->frame - 1);
    if (!whereabouts->bent)
        whereabouts->swing.first = whereabouts->swing.last;
    whereabouts->bent = true;
    follower->failed |= !ARRAY_PUSH(&follower->bends, bend);
}

void follow_course(void *context, Rank rank, double time, Vec position) {
    Follower *follower = context;
    uint32_t index = follower->actor_of[rank];
    if (index == NO_RANK || !actor_is_present(&follower->film->actors.items[index]))
        return;
    if (follower->film->scenario->bodies.items[rank].turns) {
        note_bend(follower, (Bend){index, clock_at(follower, time), position});
        return;
    }
    stand(follower, index, position, FIRST_BEARING);
    visit(follower, index, clock_at(follower, time), WAYPOINT_TURN, false);
}

static Vec spin_in_frames(const Scenario *scenario, Vec angular_velocity) {
    return vec_scale(vec_to_radians(scenario, angular_velocity), scenario->dt);
}

// `wound` serves in 3D, where a state does not tell it.
static Bearing bearing_of(const Scenario *scenario, const Body *body, const BodyState *state,
                          Vec wound) {
    if (scenario->dimensions == 2)
        wound = vec_axis(2, to_radians(scenario, state->angle - form_angle(body->form)));
    return (Bearing){turn_since_start(scenario, body, state), wound};
}

static void begin_swing(Whereabouts *whereabouts, Vec spin) {
    whereabouts->swing = (Swing){.start = whereabouts->bearing, .spin_before = spin, .last = 1};
    whereabouts->bent = whereabouts->twisted = false;
}

// Fills in what the frame's end tells. A body that has gone is taken to have kept its spin.
static const Swing *end_swing(Follower *follower, uint32_t index, const BodyState *state) {
    const Scenario *scenario = follower->film->scenario;
    Swing *swing = &follower->whereabouts[index].swing;
    if (!state->present) {
        swing->spin_after = swing->spin_before;
        swing->end = bearing_after(swing->start, swing->spin_before);
        return swing;
    }
    swing->spin_after = spin_in_frames(scenario, state->angular_velocity);
    if (follower->whereabouts[index].twisted)
        swing->spin_before = swing->spin_after;
    swing->end =
        bearing_of(scenario, film_body(follower->film, &follower->film->actors.items[index]), state,
                   vec_add(swing->start.wound, swing_winding(swing)));
    return swing;
}

static void take_bend(Follower *follower, const Sim *sim, Bend bend) {
    BodyState state = sim_body(sim, follower->film->actors.items[bend.actor].rank);
    const Swing *swing = end_swing(follower, bend.actor, &state);
    stand(follower, bend.actor, bend.position,
          swing_at(swing, bend.clock - (double)(follower->frame - 1)));
    visit(follower, bend.actor, bend.clock, WAYPOINT_TURN, false);
}

// The bearing at the frame's end, after any that a tumble needs on the way there.
static Bearing take_swing(Follower *follower, uint32_t index, const BodyState *state) {
    Actor *actor = &follower->film->actors.items[index];
    const Whereabouts *whereabouts = &follower->whereabouts[index];
    const Swing *swing = end_swing(follower, index, state);
    if (whereabouts->bent || vec_is_zero(whereabouts->inertia.moments))
        return swing->end;
    Bearing steps[MOST_TUMBLE_STEPS];
    int count = swing_tumble(swing, &whereabouts->inertia, steps);
    for (int i = 1; i < count; i++)
        follower->failed |=
            !budget_add_bearing(follower->budget, actor,
                                (double)(follower->frame - 1) + (double)i / count, steps[i - 1]);
    return count > 0 ? steps[count - 1] : swing->end;
}

// How much of the frame in hand has passed.
static double share_at(const Follower *follower, double clock) {
    return follower->frame > 0 ? clock - (double)(follower->frame - 1) : 0;
}

// Begins the frame's swing anew, so that it passes through the present bearing.
static void rejoin_swing(Follower *follower, uint32_t index, double clock, const BodyState *state) {
    Whereabouts *whereabouts = &follower->whereabouts[index];
    Vec spin = spin_in_frames(follower->film->scenario, state->angular_velocity);
    begin_swing(whereabouts, spin);
    if (share_at(follower, clock) > 0)
        whereabouts->swing.start =
            bearing_after(whereabouts->bearing, vec_scale(spin, -share_at(follower, clock)));
}

static void enter(Follower *follower, uint32_t index, double clock, const BodyState *state,
                  Bearing bearing) {
    const Actor *actor = &follower->film->actors.items[index];
    const Body *body = film_body(follower->film, actor);
    if (body->traits->spin && follower->film->scenario->dimensions == 3)
        follower->whereabouts[index].inertia = body_inertia(body);
    stand(follower, index, state->position, bearing);
    rejoin_swing(follower, index, clock, state);
    visit(follower, index, clock, WAYPOINT_KEY, false);
    if (film_can_move(follower->film, actor) || body->traits->on_contact == FATE_REMOVE)
        bitset_add(&follower->watched, actor->rank);
}

static void leave(Follower *follower, uint32_t index, double clock) {
    Actor *actor = &follower->film->actors.items[index];
    visit(follower, index, clock, WAYPOINT_KEY, false);
    actor->gone = true;
    bitset_remove(&follower->watched, actor->rank);
}

static void leap(Follower *follower, uint32_t index, double clock, const Action *action) {
    const Scenario *scenario = follower->film->scenario;
    const Actor *actor = &follower->film->actors.items[index];
    const Body *body = film_body(follower->film, actor);
    Whereabouts *whereabouts = &follower->whereabouts[index];
    // A static body has no other waypoints to say where it went.
    WaypointKind kind = film_can_move(follower->film, actor) ? WAYPOINT_TURN : WAYPOINT_KEY;
    visit(follower, index, clock, kind, false);
    if (action->twist && action->twist->sets_angle && body->turns) {
        BodyState wanted = {.angle = action->twist->angle,
                            .orientation = twist_orientation(scenario, action->twist, body->form)};
        whereabouts->bearing = bearing_of(scenario, body, &wanted, whereabouts->bearing.wound);
        whereabouts->swing.start = whereabouts->bearing;
    }
    Vec offset = pivot_offset(follower->film, actor, whereabouts->bearing.turn),
        to = whereabouts->pivot;
    for (int axis = 0; axis < 3; axis++)
        if (action->position.given[axis])
            to.at[axis] = action->position.value.at[axis] + offset.at[axis];
    // A track keeps its laps, and the engine takes the leap to go the shortest way round.
    Vec back = vec_sub(whereabouts->pivot, to);
    whereabouts->pivot = vec_add(to, vec_sub(back, bounds_wrap_offset(&scenario->bounds, back)));
    visit(follower, index, clock, kind, true);
}

// Within a frame, brings an actor to where an action finds it. Its bends cannot wait for the end.
static void catch_up(Follower *follower, uint32_t index, double clock, const BodyState *state) {
    const Body *body = film_body(follower->film, &follower->film->actors.items[index]);
    const Swing *swing = &follower->whereabouts[index].swing;
    size_t kept = 0;
    for (size_t i = 0; body->turns && i < follower->bends.count; i++) {
        Bend bend = follower->bends.items[i];
        if (bend.actor != index) {
            follower->bends.items[kept++] = bend;
            continue;
        }
        stand(follower, index, bend.position,
              bearing_after(swing->start,
                            vec_scale(swing->spin_before, share_at(follower, bend.clock))));
        visit(follower, index, bend.clock, WAYPOINT_TURN, false);
    }
    Bearing bearing = FIRST_BEARING;
    if (body->turns) {
        follower->bends.count = kept;
        bearing = bearing_of(
            follower->film->scenario, body, state,
            vec_add_scaled(swing->start.wound, swing->spin_before, share_at(follower, clock)));
    }
    stand(follower, index, state->unwrapped, bearing);
}

static void follow_addition(Follower *follower, uint32_t index, double clock, const Action *action,
                            const BodyState *state) {
    const Body *body = film_body(follower->film, &follower->film->actors.items[index]);
    bool is_relative = action->terms && action->terms->is_relative;
    BodyState start = is_relative ? *state : starting_state(body);
    if (is_relative)
        start.position = state->unwrapped;
    enter(follower, index, clock, &start,
          is_relative && body->turns ? bearing_of(follower->film->scenario, body, state, vec_zero())
                                     : FIRST_BEARING);
}

// Only what puts a body somewhere, or takes it away, leaves a waypoint.
void follow_action(void *context, const Action *action, Rank number, double time,
                   const BodyState *state) {
    Follower *follower = context;
    uint32_t index = follower->actor_of[number];
    if (index == NO_RANK)
        return;
    bool at_start =
        follower->frame > 0 && time == scenario_time(follower->film->scenario, follower->frame - 1);
    double clock = at_start ? (double)follower->frame - 1 : clock_at(follower, time);
    if (action->kind == ACTION_ADD || action->kind == ACTION_SPAWN) {
        follow_addition(follower, index, clock, action, state);
        return;
    }
    const Twist *twist = action->twist;
    bool leaps = partial_is_given(&action->position) || (twist && twist->sets_angle);
    if (!actor_is_present(&follower->film->actors.items[index]))
        return;
    if (!at_start && (leaps || action->kind == ACTION_REMOVE))
        catch_up(follower, index, clock, state);
    if (action->kind == ACTION_REMOVE)
        leave(follower, index, clock);
    if (leaps)
        leap(follower, index, clock, action);
    if (leaps && !at_start)
        rejoin_swing(follower, index, clock, state);
    follower->whereabouts[index].twisted |=
        at_start && twist && (twist->has_point || partial_is_given(&twist->angular_velocity));
}

static void take_contact(Follower *follower, ContactRecord contact) {
    Film *film = follower->film;
    const FilmPlan *plan = follower->budget->plan;
    const uint32_t pair[2] = {follower->actor_of[contact.a], follower->actor_of[contact.b]};
    for (int side = 0; side < 2; side++) {
        if (pair[side] == NO_RANK)
            continue;
        Whereabouts *whereabouts = &follower->whereabouts[pair[side]];
        if (EVENT_BIT(contact.event) & MEETINGS)
            whereabouts->last_met = clock_at(follower, contact.time);
        if (contact.event == EVENT_BREAK)
            whereabouts->last_broke = clock_at(follower, contact.time);
    }

    if (pair[0] == NO_RANK || pair[1] == NO_RANK) {
        film->marks_thinned = true;
        return;
    }
    if (plan->trails_only && !film->actors.items[pair[0]].trailed &&
        !film->actors.items[pair[1]].trailed)
        return;
    contact.a = pair[0];
    contact.b = pair[1];
    follower->failed |= !budget_add_mark(follower->budget, (Mark){follower->frame, contact});
}

static void watch(Follower *follower, const Sim *sim, uint32_t index) {
    Actor *actor = &follower->film->actors.items[index];
    BodyState state = sim_body(sim, actor->rank);
    Whereabouts *whereabouts = &follower->whereabouts[index];
    if (!state.present) {
        // Its removal was its last turn.
        leave(follower, index, whereabouts->last_met);
    } else if (film_can_move(follower->film, actor)) {
        follower->failed |= !budget_add_velocity(follower->budget, actor, follower->frame, &state);
        if (follower->frame == 0)
            return;
        bool turns = film_body(follower->film, actor)->turns;
        stand(follower, index, state.unwrapped,
              turns ? take_swing(follower, index, &state) : FIRST_BEARING);
        if (turns)
            begin_swing(whereabouts, whereabouts->swing.spin_after);
        follower->failed |= !budget_add_frame(follower->budget, actor, follower->frame,
                                              whereabouts->pivot, whereabouts->bearing);
    }
}

// When a joint that has gone in this frame went: with a body, by breaking, or else by the timeline.
static double parting_clock(const Follower *follower, const Link *link) {
    double broke = INFINITY;
    for (const LinkEnd *end = link->ends; end < link->ends + 2; end++) {
        const Actor *actor = &follower->film->actors.items[end->actor];
        if (actor->gone)
            return track_last(&actor->track)->clock;
        broke = lesser(broke, follower->whereabouts[end->actor].last_broke);
    }
    return greater(broke, (double)follower->frame - 1);
}

static void watch_links(Follower *follower, const Sim *sim) {
    for (size_t i = 0; i < follower->film->links.count; i++) {
        Link *link = &follower->film->links.items[i];
        if (link_is_present(link) && !sim_joint(sim, link->joint).present)
            link->until = parting_clock(follower, link);
    }
}

bool follower_start(Follower *follower) {
    Film *film = follower->film;
    size_t bodies = film->scenario->bodies.count;
    follower->actor_of = arena_alloc(&film->arena, bodies, sizeof *follower->actor_of);
    follower->whereabouts = arena_alloc(&film->arena, film->actors.count, sizeof(Whereabouts));
    if (!follower->actor_of || !follower->whereabouts || !bitset_create(&follower->watched, bodies))
        return false;
    for (size_t rank = 0; rank < bodies; rank++)
        follower->actor_of[rank] = NO_RANK;

    for (uint32_t i = 0; i < film->actors.count; i++) {
        const Actor *actor = &film->actors.items[i];
        const Body *body = film_body(film, actor);
        follower->actor_of[actor->rank] = i;
        BodyState state = starting_state(body);
        if (actor->role != ROLE_WALL && state.present)
            enter(follower, i, 0, &state, FIRST_BEARING);
    }
    return !follower->failed;
}

bool follow_frame(Follower *follower, const Sim *sim) {
    Frame frame = sim_frame(sim);
    for (size_t i = 0; i < frame.contact_count; i++)
        take_contact(follower, frame.contacts[i]);
    for (size_t i = 0; i < follower->bends.count; i++)
        take_bend(follower, sim, follower->bends.items[i]);
    follower->bends.count = 0;
    for (Rank rank = 0; (rank = bitset_next(&follower->watched, rank)) != NO_RANK; rank++)
        watch(follower, sim, follower->actor_of[rank]);
    watch_links(follower, sim);
    return !follower->failed;
}

void follower_free(Follower *follower) {
    bitset_free(&follower->watched);
    ARRAY_FREE(&follower->bends);
}
