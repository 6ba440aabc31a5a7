#include "save/save.h"

#include "load/keys.h"
#include "model/room.h"
#include "model/schedule.h"
#include "model/wrap.h"
#include "save/body.h"
#include "save/entries.h"
#include "save/joint.h"
#include "save/members.h"
#include "save/remains.h"
#include "syntax/json_write.h"
#include "syntax/message.h"

// A scenario needs a body, so this stands in when none is left. It meets nothing.
#define NOBODY                                                                                     \
    "{\"id\": \"nobody\", \"shape\": \"point\", \"type\": \"static\", \"collides_with\": []}"

static void write_number_setting(Saver *saver, int key, double number) {
    begin_setting(saver, key);
    text_add_number(&saver->text, number, SHORTEST);
}

static void write_string_setting(Saver *saver, int key, const char *string) {
    if (string && *string) {
        begin_setting(saver, key);
        text_add_json(&saver->text, string);
    }
}

static void write_wrap(Saver *saver) {
    save_key(&saver->text, BOUNDS_KEYS[BOUNDS_WRAP]);
    for (int axis = 0; axis < 3 && axis < saver->scenario->dimensions; axis++)
        text_format(&saver->text, "%s%s", axis == 0 ? "[" : ", ",
                    saver->scenario->bounds.wraps[axis] ? "true" : "false");
    text_add_char(&saver->text, ']');
}

static void write_bounds(Saver *saver) {
    const Scenario *scenario = saver->scenario;
    begin_setting(saver, TOP_BOUNDS);
    text_add(&saver->text, "{\"min\": ");
    save_vector(&saver->text, scenario->bounds.room.min, scenario->dimensions);
    save_key(&saver->text, BOUNDS_KEYS[BOUNDS_MAX]);
    save_vector(&saver->text, scenario->bounds.room.max, scenario->dimensions);
    if (bounds_wrap(&scenario->bounds))
        write_wrap(saver);
    for (int axis = 0; axis < 3; axis++)
        if (scenario->bounds.walls[axis][0] != NO_RANK) {
            const Traits *wall = scenario->bodies.items[scenario->bounds.walls[axis][0]].traits;
            save_material(&saver->text, wall->restitution, wall->friction, wall->rolling_friction);
            break;
        }
    text_add_char(&saver->text, '}');
}

static void write_settings(Saver *saver) {
    const Scenario *scenario = saver->scenario;
    write_string_setting(saver, TOP_NAME, scenario->name);
    write_string_setting(saver, TOP_DESCRIPTION, scenario->description);
    if (scenario->fps > 0)
        write_number_setting(saver, TOP_FPS, scenario->fps);
    else
        write_number_setting(saver, TOP_DT, scenario->dt);
    write_number_setting(saver, TOP_FRAMES, (double)scenario->frames);
    begin_setting(saver, TOP_GRAVITY);
    save_vector(&saver->text, scenario->gravity, scenario->dimensions);
    write_string_setting(saver, TOP_INTEGRATOR, INTEGRATOR_NAMES[scenario->integrator]);
    if (scenario->in_radians)
        write_string_setting(saver, TOP_ANGLES, ANGLES_NAMES[true]);
    if (scenario->seam_tolerance != UNSET)
        write_number_setting(saver, TOP_SEAM_TOLERANCE, scenario->seam_tolerance);
    if (scenario->bounce_threshold != UNSET)
        write_number_setting(saver, TOP_BOUNCE_THRESHOLD, scenario->bounce_threshold);
    if (scenario->boxes_only)
        write_string_setting(saver, TOP_NARROW_PHASE, NARROW_PHASE_NAMES[true]);
    if (scenario->max_hits != DEFAULT_MAX_HITS)
        write_number_setting(saver, TOP_MAX_HITS, (double)scenario->max_hits);
    if (scenario->seed != 0)
        write_number_setting(saver, TOP_SEED, (double)(int64_t)scenario->seed);
    if (scenario->bounds.present)
        write_bounds(saver);
}

static void write_extras(Saver *saver) {
    if (saver->loaded->meta) {
        begin_setting(saver, TOP_META);
        text_add(&saver->text, saver->loaded->meta);
    }
    if (saver->loaded->view) {
        begin_setting(saver, TOP_VIEW);
        json_write(&saver->text, saver->loaded->view);
    }
}

static void write_pair_rules(Saver *saver) {
    for (size_t i = 0; i < saver->scenario->pair_rules.count; i++) {
        const PairRule *rule = &saver->scenario->pair_rules.items[i];
        begin_entry(saver, TOP_PAIRS);
        text_add(&saver->text, "{\"between\": [");
        text_add_json(&saver->text, rule->between[0]);
        text_add(&saver->text, ", ");
        text_add_json(&saver->text, rule->between[1]);
        text_add_char(&saver->text, ']');
        save_material(&saver->text, rule->restitution, rule->friction, rule->rolling_friction);
        text_add_char(&saver->text, '}');
    }
    end_list(saver);
}

static void check_size(Saver *saver, const char *what, const char *id, double size) {
    if (saver->warned || size <= LARGEST_NUMBER)
        return;
    saver->warned = true;
    warnings_add(&saver->snapshot->warnings,
                 "warning: the saved scenario will not load, since the %s of %s has passed 1e30; "
                 "save an earlier frame",
                 what, quoted(id).text);
}

static void check_loadable(Saver *saver, Rank rank, const BodyState *state) {
    const char *id = saved_body(saver, rank)->id;
    check_size(saver, "position or velocity", id,
               greater(vec_largest(state->position), vec_largest(state->velocity)));
    check_size(saver, "angle or angular velocity", id,
               greater(fabs(state->angle), vec_largest(state->angular_velocity)));
}

// `relative_to` or a crush can leave a body where none may start.
static void move_into_bounds(Saver *saver, Rank number, BodyState *state) {
    const Body *body = saved_body(saver, number);
    Vec way = way_into_bounds(saver->scenario, body, state);
    if (vec_is_zero(way))
        return;
    state->position = vec_add(state->position, way);
    if (!saver->moved_in)
        warnings_add(
            &saver->snapshot->warnings,
            "warning: %s is outside \"bounds\"; it and any others that are have been saved "
            "just inside",
            quoted(body->id).text);
    saver->moved_in = true;
}

static void write_if_present(Saver *saver, Rank number) {
    BodyState state = saved_state(saver, number);
    if (!state.present)
        return;
    move_into_bounds(saver, number, &state);
    check_loadable(saver, number, &state);
    begin_entry(saver, TOP_BODIES);
    write_body(saver, number, &state);
}

static void write_bodies(Saver *saver, bool any_to_come) {
    for (Rank rank = 0; rank < saver->scenario->bodies.count; rank++)
        if (!saver->to_come[rank] && !saver->scenario->bodies.items[rank].traits->wall)
            write_if_present(saver, rank);
    for (Rank number = 0; (number = next_newcomer(saver, number)) != NO_RANK; number++)
        write_if_present(saver, number);
    if (saver->entries == 0 && !any_to_come) {
        begin_entry(saver, TOP_BODIES);
        text_add(&saver->text, NOBODY);
    }
    end_list(saver);
}

static void write_joints(Saver *saver) {
    for (uint32_t i = 0; i < saver->scenario->joints.count; i++) {
        const Joint *joint = &saver->scenario->joints.items[i];
        JointState state = saved_joint_state(saver, i);
        if (!state.present)
            continue;
        if (rope_is_overstretched(saver->scenario, joint, &state))
            warnings_add(&saver->snapshot->warnings,
                         "warning: the rope %s has been forced past its length, and is saved as "
                         "long as it now is",
                         quoted(joint->id).text);
        Vec span = vec_sub(state.at_b, state.at_a);
        if (!vec_equal(bounds_wrap_offset(&saver->scenario->bounds, span), span))
            warnings_add(&saver->snapshot->warnings,
                         "warning: the joint %s spans more than half the room, so the saved one "
                         "goes the other way round; a checkpoint would keep it",
                         quoted(joint->id).text);
        check_size(
            saver, "length or place", joint->id,
            greater(joint->length, greater(vec_largest(state.at_a), vec_largest(state.at_b))));
        begin_entry(saver, TOP_JOINTS);
        save_joint(&saver->text, saver->scenario, joint, &state);
    }
    end_list(saver);
}

// An `add` is left out if its `if` or `relative_to` names a body that is gone, and its own body is
// then gone for the rest. False when there is no memory.
static bool find_bodies_to_come(Saver *saver, bool *any) {
    const Scenario *scenario = saver->scenario;
    FOR_EACH (const Action, action, &scenario->timeline) {
        Schedule schedule = action_schedule(scenario, action);
        if (action->kind == ACTION_ADD &&
            schedule_done(&schedule, saver->snapshot->frames_run) == 0)
            saver->to_come[action->body] = true;
    }
    bool ok = true;
    for (bool dropped = true; ok && dropped;) {
        Survivors survivors;
        ok = survivors_find(&survivors, saver);
        *any = dropped = false;
        FOR_EACH (const Action, action, &scenario->timeline) {
            if (action->kind != ACTION_ADD || !saver->to_come[action->body])
                continue;
            bool survives = saver->to_come[action->body] = terms_survive(&survivors, action);
            *any |= survives;
            dropped |= !survives;
        }
        survivors_free(&survivors);
    }
    return ok;
}

static BodyState body_in(const void *sim, Rank number) {
    return sim_body(sim, number);
}

static JointState joint_in(const void *sim, uint32_t joint) {
    return sim_joint(sim, joint);
}

Snapshot snapshot_of(const Sim *sim, Warnings warnings) {
    return (Snapshot){sim_frame(sim).number, body_in, sim, warnings, joint_in, sim};
}

bool save_scenario(FILE *file, const Loaded *loaded, const Snapshot *snapshot, Error *error) {
    Saver saver = {
        .file = file, .loaded = loaded, .scenario = &loaded->scenario, .snapshot = snapshot};
    if (!(saver.to_come = arena_alloc(&saver.arena, loaded->scenario.bodies.count, sizeof(bool))))
        return OUT_OF_MEMORY(error);
    text_add(&saver.text, "{\n  \"version\": 1");
    write_settings(&saver);
    write_extras(&saver);
    write_pair_rules(&saver);
    bool any_to_come = false, found = find_bodies_to_come(&saver, &any_to_come);
    write_bodies(&saver, any_to_come);
    write_joints(&saver);
    bool has_entries = write_entries(&saver);
    text_add(&saver.text, "\n}\n");
    saver_flush(&saver);

    bool out_of_memory = saver.text.failed || !found || !has_entries;
    text_free(&saver.text);
    arena_free(&saver.arena);
    if (out_of_memory)
        return OUT_OF_MEMORY(error);
    return !saver.write_error || FAIL(error, STATUS_UNFINISHED, "cannot save the scenario: %s",
                                      system_reason(saver.write_error).text);
}
