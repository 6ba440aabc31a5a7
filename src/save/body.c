#include "save/body.h"

#include "load/keys.h"
#include "model/matches.h"
#include "model/route.h"
#include "model/turning.h"
#include "save/members.h"

#include <inttypes.h>

static void number_key(Text *text, int key, double number, double usual) {
    if (number != usual)
        save_number(text, BODY_KEYS[key], number);
}

static void vector_key(Text *text, int key, Vec vector, int dimensions, bool wanted) {
    if (wanted) {
        save_key(text, BODY_KEYS[key]);
        save_vector(text, vector, dimensions);
    }
}

static void string_key(Text *text, int key, const char *string, bool wanted) {
    if (wanted)
        save_string(text, BODY_KEYS[key], string);
}

// `json` may be null.
static void json_key(Text *text, int key, const char *json) {
    if (json) {
        save_key(text, BODY_KEYS[key]);
        text_add(text, json);
    }
}

void save_material(Text *text, double restitution, double friction, double rolling_friction) {
    number_key(text, KEY_RESTITUTION, restitution, UNSET);
    number_key(text, KEY_FRICTION, friction, UNSET);
    number_key(text, KEY_ROLLING_FRICTION, rolling_friction, UNSET);
}

static void quaternion_key(Text *text, const char *key, Quat turn) {
    const double numbers[] = {turn.x, turn.y, turn.z, turn.w};
    save_key(text, key);
    for (int i = 0; i < 4; i++) {
        text_add(text, i == 0 ? "[" : ", ");
        text_add_number(text, numbers[i], SHORTEST);
    }
    text_add_char(text, ']');
}

// Its first key has no comma.
static void save_outline(Text *text, const Outline *outline, int dimensions) {
    OutlineKind kind = outline->kind;
    bool has_ends = kind == OUTLINE_SEGMENT || kind == OUTLINE_CAPSULE;
    bool turns = outline->angle != 0 && outline_turns_about_axis(kind);
    text_format(text, "\"%s\": \"%s\"", BODY_KEYS[KEY_SHAPE], shape_name(kind, dimensions));
    number_key(text, KEY_RADIUS, outline->radius, 0);
    number_key(text, KEY_HEIGHT, outline->height, 0);
    vector_key(text, KEY_SIZE, outline->size, dimensions, kind == OUTLINE_BOX);
    vector_key(text, KEY_FROM, outline->from, dimensions, has_ends);
    vector_key(text, KEY_TO, outline->to, dimensions, has_ends);
    for (size_t i = 0; i < outline->vertex_count; i++) {
        text_add(text, i == 0 ? ", \"vertices\": [" : ", ");
        save_vector(text, outline->vertices[i], dimensions);
    }
    text_add(text, outline->vertex_count ? "]" : "");
    for (size_t i = 0; i < outline->triangle_count; i++) {
        const uint32_t *corners = outline->triangles[i].corners;
        text_format(text, "%s[%" PRIu32 ", %" PRIu32 ", %" PRIu32 "]",
                    i == 0 ? ", \"triangles\": [" : ", ", corners[0], corners[1], corners[2]);
    }
    text_add(text, outline->triangle_count ? "]" : "");
    for (size_t i = 0; i < outline->part_count; i++) {
        text_add(text, i == 0 ? ", \"parts\": [{" : "}, {");
        save_outline(text, &outline->parts[i], dimensions);
        vector_key(text, KEY_POSITION, outline->parts[i].position, dimensions, true);
    }
    text_add(text, outline->part_count ? "}]" : "");
    json_key(text, KEY_CLOSED, outline->closed ? "true" : NULL);
    number_key(text, KEY_ANGLE, outline->angle, 0);
    if (outline_has_orientation(outline))
        quaternion_key(text, BODY_KEYS[KEY_ORIENTATION], outline->orientation);
    vector_key(text, KEY_AXIS, outline->axis, 3,
               kind == OUTLINE_CYLINDER || (turns && dimensions == 3));
}

static bool has_turned(const Body *body, const BodyState *state) {
    if (!body->turns)
        return false;
    if (body->form->shape.dimensions == 2)
        return state->angle != form_angle(body->form);
    return !quat_equal(form_orientation(body->form), state->orientation);
}

// The corner of a turned shape's bounding box is not the one that it started with.
static bool loses_corner(const Body *body, const BodyState *state) {
    return body->form->corner_anchor && has_turned(body, state) &&
           (body->form->kind != OUTLINE_BALL || position_turns_with(body));
}

Vec anchor_shift(const Body *body, const BodyState *state) {
    return loses_corner(body, state) && !position_turns_with(body) ? form_center(body->form)
                                                                   : vec_zero();
}

static void save_form(Text *text, const Body *body, const BodyState *state) {
    const Form *form = body->form;
    int dimensions = form->shape.dimensions;
    Outline outline = form_outline(form), part = outline;
    // As the one part of a body, it goes on turning about the same point.
    if (loses_corner(body, state) && position_turns_with(body)) {
        part.angle = 0;
        part.orientation = (Quat){0};
        part.position = quat_unrotate(form_orientation(form), form_center(form));
        outline = (Outline){.kind = OUTLINE_PARTS, .parts = &part, .part_count = 1};
    }
    if (has_turned(body, state)) {
        outline.angle = dimensions == 2 ? state->angle : 0;
        outline.orientation = dimensions == 3 ? state->orientation : (Quat){0};
    }
    text_add(text, ", ");
    save_outline(text, &outline, dimensions);
    string_key(text, KEY_ANCHOR, ANCHOR_NAMES[true],
               form->corner_anchor && !loses_corner(body, state));
}

static void angular_key(Text *text, const PartialVec *rate, int dimensions) {
    save_key(text, BODY_KEYS[KEY_ANGULAR_VELOCITY]);
    if (dimensions == 3)
        save_partial(text, rate, 3);
    else
        text_add_number(text, rate->value.z, SHORTEST);
}

static void save_spin(Text *text, const Scenario *scenario, const Body *body,
                      const BodyState *state) {
    const Traits *traits = body->traits;
    int dimensions = body->form->shape.dimensions;
    bool implied = body->turns || !vec_is_zero(traits->inertia) || traits->angular_drag > 0 ||
                   traits->rolling_friction != UNSET ||
                   (traits->refuses_spin && scenario->joints.count > 0);
    if (implied && state->type == BODY_DYNAMIC)
        json_key(text, KEY_SPIN, traits->spin ? "true" : "false");
    if (body->turns && state->type != BODY_STATIC)
        angular_key(text, &(PartialVec){state->angular_velocity, {true, true, true}}, dimensions);
    if (dimensions == 2)
        number_key(text, KEY_INERTIA, traits->inertia.z, 0);
    else
        vector_key(text, KEY_INERTIA, traits->inertia, 3, !vec_is_zero(traits->inertia));
    number_key(text, KEY_ANGULAR_DRAG, traits->angular_drag, 0);
}

// `accepted` may be null.
static void save_accepted(Text *text, const Scenario *scenario, const uint32_t *accepted,
                          size_t count) {
    if (!accepted)
        return;
    json_key(text, KEY_COLLIDES_WITH, "[");
    for (size_t i = 0; i < count; i++) {
        text_add(text, i == 0 ? "" : ", ");
        text_add_json(text, scenario->layers.items[accepted[i]]);
    }
    text_add_char(text, ']');
}

static void save_layers(Text *text, const Scenario *scenario, const Traits *traits) {
    const char *layer = scenario->layers.items[traits->layer];
    string_key(text, KEY_LAYER, layer, strcmp(layer, DEFAULT_LAYER) != 0);
    save_accepted(text, scenario, traits->accepted, traits->accepted_count);
}

static void save_traits(Text *text, const Scenario *scenario, const Traits *traits) {
    save_material(text, traits->restitution, traits->friction, traits->rolling_friction);
    number_key(text, KEY_DRAG, traits->drag, 0);
    number_key(text, KEY_LIFETIME, traits->lifetime, 0);
    number_key(text, KEY_BOOST, traits->boost, 0);
    vector_key(text, KEY_SURFACE_VELOCITY, traits->surface_velocity, scenario->dimensions,
               !vec_is_zero(traits->surface_velocity));
    number_key(text, KEY_MAX_SPEED, traits->max_speed, 0);
    json_key(text, KEY_SENSOR, traits->sensor ? "true" : NULL);
    string_key(text, KEY_ON_CONTACT, FATE_NAMES[traits->on_contact],
               traits->on_contact != FATE_NONE);
    string_key(text, KEY_OTHER_ON_CONTACT, FATE_NAMES[traits->other_on_contact],
               traits->other_on_contact != FATE_NONE);
    save_layers(text, scenario, traits);
    vector_key(text, KEY_ONE_WAY, traits->one_way, scenario->dimensions,
               !vec_is_zero(traits->one_way));
    string_key(text, KEY_COLOR, traits->color, traits->color != NULL);
}

static void save_oscillation(Text *text, const Route *route, int dimensions) {
    save_key(text, BODY_KEYS[KEY_OSCILLATE]);
    text_format(text, "{\"%s\": ", OSCILLATE_KEYS[OSCILLATE_AMPLITUDE]);
    save_vector(text, route->amplitude, dimensions);
    save_number(text, OSCILLATE_KEYS[OSCILLATE_FREQUENCY], route->frequency);
    save_number(text, OSCILLATE_KEYS[OSCILLATE_PHASE], route->phase);
    text_add_char(text, '}');
}

static void save_path(Text *text, const Route *route, int dimensions) {
    save_key(text, BODY_KEYS[KEY_PATH]);
    text_format(text, "{\"%s\": ", PATH_KEYS[PATH_POINTS]);
    for (size_t i = 0; i < route->count - (route->loop == LOOP_CYCLE); i++) {
        text_add(text, i == 0 ? "[" : ", ");
        save_vector(text, route->points[i].at, dimensions);
    }
    text_add_char(text, ']');
    save_number(text, PATH_KEYS[PATH_SPEED], route->speed);
    save_string(text, PATH_KEYS[PATH_LOOP], LOOP_NAMES[route->loop]);
    save_number(text, PATH_KEYS[PATH_START], route->start);
    text_add_char(text, '}');
}

static void save_motion(Text *text, const Scenario *scenario, const Body *body,
                        const BodyState *state) {
    int dimensions = scenario->dimensions;
    bool moves = state->type != BODY_STATIC;
    Vec position = vec_add(state->position, anchor_shift(body, state));
    if (moves && body->traits->route) {
        Route rest = route_from(scenario, body->traits->route, state->time_on_route);
        vector_key(text, KEY_POSITION, vec_sub(position, route_offset(scenario, &rest, 0)),
                   dimensions, true);
        (rest.points ? save_path : save_oscillation)(text, &rest, dimensions);
        return;
    }
    vector_key(text, KEY_POSITION, position, dimensions, true);
    vector_key(text, KEY_VELOCITY, state->velocity, dimensions, moves);
    vector_key(text, KEY_ACCELERATION, state->acceleration, dimensions,
               moves && !vec_is_zero(state->acceleration));
    vector_key(text, KEY_THRUST, state->thrust, dimensions, moves && !vec_is_zero(state->thrust));
}

void save_body(Text *text, const Scenario *scenario, const Body *body, const char *meta,
               const BodyState *state) {
    text_add(text, "{\"id\": ");
    text_add_json(text, body->id);
    string_key(text, KEY_TYPE, TYPE_NAMES[state->type], state->type != BODY_DYNAMIC);
    save_form(text, body, state);
    save_motion(text, scenario, body, state);
    number_key(text, KEY_MASS, body->mass, 1);
    save_spin(text, scenario, body, state);
    save_traits(text, scenario, body->traits);
    json_key(text, KEY_META, meta);
    text_add_char(text, '}');
}

static void partial_key(Text *text, int key, const PartialVec *vector, int dimensions) {
    if (partial_is_given(vector)) {
        save_key(text, CUE_KEYS[key]);
        save_partial(text, vector, dimensions);
    }
}

static void save_twist(Text *text, const Twist *twist, int dimensions) {
    if (twist->has_point) {
        save_key(text, CUE_KEYS[CUE_AT]);
        save_vector(text, twist->point, dimensions);
    }
    if (twist->sets_angle && dimensions == 3 &&
        quat_dot(twist->orientation, twist->orientation) > 0) {
        quaternion_key(text, CUE_KEYS[CUE_ORIENTATION], twist->orientation);
    } else if (twist->sets_angle) {
        save_number(text, CUE_KEYS[CUE_ANGLE], twist->angle);
    }
    if (partial_is_given(&twist->angular_velocity))
        angular_key(text, &twist->angular_velocity, dimensions);
}

static void position_key(Text *text, int key, PartialVec position, Vec shift, int dimensions) {
    position.value = vec_add(position.value, shift);
    partial_key(text, key, &position, dimensions);
}

void save_changes(Text *text, const Scenario *scenario, const Action *action, Vec shift) {
    int dimensions = scenario->dimensions;
    position_key(text, CUE_POSITION, action->position, shift, dimensions);
    partial_key(text, CUE_VELOCITY, &action->velocity, dimensions);
    partial_key(text, CUE_ACCELERATION, &action->acceleration, dimensions);
    partial_key(text, CUE_IMPULSE, &action->impulse, dimensions);
    if (action->twist)
        save_twist(text, action->twist, dimensions);
    const Terms *terms = action->terms;
    if (!terms)
        return;
    position_key(text, CUE_MOVE_TO, terms->move_to, shift, dimensions);
    partial_key(text, CUE_THRUST, &terms->thrust, dimensions);
    if (terms->sets_layer)
        string_key(text, KEY_LAYER, scenario->layers.items[terms->layer], true);
    save_accepted(text, scenario, terms->accepted, terms->accepted_count);
}
