#include "model/room.h"

#include "model/turning.h"

// A pile may press a body 2% of its least width into a wall, and a saved one must load again.
#define ALLOWED_DEPTH 0.025

static double allowed_depth(const Scenario *scenario, const Shape *shape, Vec center) {
    double width = shape_least_width(shape);
    if (scenario->boxes_only) {
        Vec half = shape->half;
        width = 2 * lesser(lesser(half.x, half.y), scenario->dimensions == 3 ? half.z : half.y);
    }
    const Aabb *room = &scenario->bounds.room;
    double scale = greater(greater(vec_largest(center), 2 * vec_largest(shape->half)),
                           greater(vec_largest(room->min), vec_largest(room->max)));
    return ALLOWED_DEPTH * width + SLACK_PER_SCALE * scale;
}

static bool is_walled_in(const Scenario *scenario, BodyType type, const Body *body) {
    return scenario->bounds.present && type == BODY_DYNAMIC && !body->traits->sensor;
}

Aabb placed_box(const Body *body, const PartialVec *position) {
    return aabb_around(vec_add(position->value, form_center(body->form)), body->form->shape.half);
}

int axis_outside(const Scenario *scenario, const Body *body, const PartialVec *position) {
    if (!is_walled_in(scenario, body->traits->type, body))
        return -1;
    const Aabb *room = &scenario->bounds.room;
    Vec center = vec_add(position->value, form_center(body->form));
    Aabb box = placed_box(body, position);
    for (int axis = 0; axis < 3 && axis < scenario->dimensions; axis++) {
        double depth =
            greater(room->min.at[axis] - box.min.at[axis], box.max.at[axis] - room->max.at[axis]);
        if (position->given[axis] && !scenario->bounds.wraps[axis] && depth > 0 &&
            depth > allowed_depth(scenario, &body->form->shape, center))
            return axis;
    }
    return -1;
}

Body as_held(Body body, PartialVec *position, Form *speck) {
    if (!body.turns || body.form->kind == OUTLINE_BALL)
        return body;
    Vec center = form_center(body.form);
    if (!body.form->corner_anchor && !vec_is_zero(center))
        *position = (PartialVec){0};
    position->value = vec_add(position->value, center);
    *speck = (Form){.shape.dimensions = body.form->shape.dimensions};
    body.form = speck;
    return body;
}

bool placed_outside(const Scenario *scenario, const Body *body, PartialVec position) {
    Form speck;
    Body held = as_held(*body, &position, &speck);
    return axis_outside(scenario, &held, &position) >= 0;
}

Vec way_into_bounds(const Scenario *scenario, const Body *body, const BodyState *state) {
    Vec way = vec_zero();
    if (!is_walled_in(scenario, state->type, body))
        return way;
    const Aabb *room = &scenario->bounds.room;
    const Shape *shape = &body->form->shape;
    Quat turn = turn_since_start(scenario, body, state);
    Vec center = turned_center(body, state->position, turn);
    for (int axis = 0; axis < 3 && axis < scenario->dimensions; axis++)
        for (int sign = -1; sign <= 1 && !scenario->bounds.wraps[axis]; sign += 2) {
            double depth = shape_reach(shape, quat_unrotate(turn, vec_axis(axis, sign))) +
                           sign * (center.at[axis] - (sign > 0 ? room->max : room->min).at[axis]);
            if (depth > 0 && depth > allowed_depth(scenario, shape, center))
                way.at[axis] -= sign * depth;
        }
    return way;
}
