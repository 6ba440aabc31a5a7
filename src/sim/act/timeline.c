#include "sim/act/timeline.h"

#include "model/schedule.h"
#include "sim/act/actions.h"
#include "sim/act/steer.h"

bool timeline_create(Timeline *timeline, Stage *stage) {
    *timeline = (Timeline){.stage = stage};
    return agenda_create(&timeline->agenda, stage->env->scenario, stage->env->frame);
}

void timeline_destroy(Timeline *timeline) {
    agenda_destroy(&timeline->agenda);
}

// They may now be moved by a hair.
static void look_again_at_thin_bodies(Stage *stage) {
    const Bodies *bodies = stage->bodies;
    for (size_t i = 0; i < bodies->awake.count; i++) {
        Rank rank = bodies->awake.items[i];
        if (width_of(bodies, rank) == 0 && is_dynamic(bodies, rank))
            allocated(stage->env, ARRAY_PUSH(&stage->placed, rank));
    }
}

void timeline_open(Timeline *timeline) {
    Stage *stage = timeline->stage;
    if (stage->env->frame == 1 && stage->env->dimensions == 2)
        look_again_at_thin_bodies(stage);
    end_journeys(stage);
    roll_tidy(&stage->roll);
}

static void follow(Stage *stage, Plan plan) {
    carry_out(stage, plan.action, (Caller){plan.parties, plan.script, false});
    stage_plan(stage, plan, stage->env->frame);
}

void timeline_take(Timeline *timeline, Script *script) {
    Stage *stage = timeline->stage;
    const Env *env = stage->env;
    roll_add_layers(&stage->roll, script);
    for (size_t i = 0; i < script->action_count && !env->failed; i++) {
        Plan plan = {.action = &script->actions[i], .parties = NO_PARTIES, .script = script};
        if (action_next_frame(env->scenario, plan.action, env->frame - 1) == env->frame)
            follow(stage, plan);
        else
            stage_plan(stage, plan, env->frame);
    }
}

void timeline_act(Timeline *timeline) {
    static const Action DEATH = {.kind = ACTION_REMOVE, .party = 1};
    Stage *stage = timeline->stage;
    const Env *env = stage->env;
    for (Plan plan; !env->failed && plans_take(&stage->plans, env->frame, &plan);) {
        if (plan.action)
            follow(stage, plan);
        else
            carry_out(stage, &DEATH, (Caller){.parties = plan.parties});
        script_release(plan.script);
    }
    for (const Action *action;
         !env->failed && (action = agenda_take(&timeline->agenda, env->frame));)
        carry_out(stage, action, THE_TIMELINE);
    stage_settle(stage);
}
