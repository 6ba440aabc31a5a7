// A frame, phase by phase.
#include "sim/act/actions.h"
#include "sim/body/laps.h"
#include "sim/body/rotor.h"
#include "sim/impact/flight.h"
#include "sim/life/fate.h"
#include "sim/life/rest.h"
#include "sim/life/sleep.h"
#include "sim/parts.h"

static void open_frame(Sim *sim) {
    Env *env = &sim->env;
    env->frame++;
    env->start_time = env->end_time;
    env->end_time = scenario_time(env->scenario, env->frame);
    journal_begin_frame(&sim->journal);
    substeps_begin_frame(&sim->substeps);
    timeline_open(&sim->timeline);
}

static void begin_frame(Sim *sim) {
    resume_timing(&sim->env);
    if (!sim->is_open)
        open_frame(sim);
    sim->is_open = false;
}

static void act(Sim *sim) {
    timeline_act(&sim->timeline);
    rules_react(&sim->rules);
    release_parted(&sim->life);
    forecast_end_courses(&sim->forecast);
}

static void kick_and_support(Sim *sim, Kick kick) {
    enter_phase(&sim->env, PHASE_KICK);
    sim->env.phases[PHASE_KICK].count += sim->bodies.awake.count;
    bool any_forced = kick_bodies(&sim->bodies, 0, kick),
         any_packed = sim->contacts.has_clumps ||
                      (sim->joints.count > 0 && sim->bodies.awake.count > 0) ||
                      sim->bodies.has_piles;
    sim->has_support = any_forced || (kick == FIRST_KICK && any_packed);
    if (sim->has_support)
        islands_support(&sim->islands, kick);
}

static void first_kick(Sim *sim) {
    drag_rotors(&sim->bodies);
    limit_tumbles(&sim->bodies);
    forget_pushes(&sim->bodies);
    kick_and_support(sim, FIRST_KICK);
    if (sim->has_support)
        ledger_open_for_long_falls(&sim->impacts.ledger, &sim->islands.forest.members);
}

static void move(Sim *sim) {
    sim->env.in_flight = true;
    fly(&sim->impacts);
    sim->env.in_flight = false;
    INVARIANT(sim->env.failed || broad_is_valid(&sim->broad));
    forecast_end_courses(&sim->forecast);
    advance_rotors(&sim->bodies);
    swap_positions(&sim->bodies.positions);
    sim->env.now = 0;
    if (sim->has_support)
        standing_find(&sim->standing);
}

static void second_kick(Sim *sim) {
    if (sim->env.scenario->integrator != INTEGRATOR_EULER)
        kick_and_support(sim, SECOND_KICK);
}

static void review(Sim *sim) {
    enter_phase(&sim->env, PHASE_SUPPORT);
    ledger_close(&sim->impacts.ledger);
    standing_review(&sim->standing);
    rest_review(&sim->life);
    let_bodies_sleep(&sim->life);
    journal_end_frame(&sim->journal);
    bodies_wrap(&sim->bodies);
    INVARIANT(contacts_are_valid(&sim->contacts));
    enter_phase(&sim->env, PHASE_KICK);
}

// The position tables already hold the next frame's start.
static void react_at_end(Sim *sim) {
    if (sim->journal.noted.count == 0)
        return;
    sim->env.start_time = sim->env.end_time;
    rules_react(&sim->rules);
    forecast_end_courses(&sim->forecast);
}

static bool report(const Sim *sim, Error *error) {
    if (sim->env.failed)
        *error = sim->env.failure;
    return !sim->env.failed;
}

bool sim_step(Sim *sim, Error *error) {
    static void (*const phases[])(Sim *) = {begin_frame, act,    first_kick,  move,
                                            second_kick, review, react_at_end};
    for (size_t i = 0; i < COUNT_OF(phases) && !sim->env.failed; i++)
        phases[i](sim);
    return report(sim, error);
}

static void open_for_caller(Sim *sim) {
    if (sim->is_open)
        return;
    journal_set_aside(&sim->journal);
    open_frame(sim);
    sim->is_open = true;
}

// Overlaps are judged with the timeline's, but the caller may search before that.
static bool finish_for_caller(Sim *sim, Error *error) {
    if (!sim->env.failed) {
        stage_file(&sim->stage);
        forecast_end_courses(&sim->forecast);
    }
    return report(sim, error);
}

bool sim_act(Sim *sim, const Action *action, Error *error) {
    INVARIANT(action->kind != ACTION_ADD && action->kind != ACTION_SPAWN);
    open_for_caller(sim);
    carry_out(&sim->stage, action, THE_TIMELINE);
    return finish_for_caller(sim, error);
}

bool sim_take_script(Sim *sim, Script *script, Error *error) {
    open_for_caller(sim);
    script->holders++;
    timeline_take(&sim->timeline, script);
    script_release(script);
    return finish_for_caller(sim, error);
}
