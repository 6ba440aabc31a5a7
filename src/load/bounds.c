// `bounds`: the walls, and keeping bodies from starting outside them.
#include "load/loader.h"

#include "base/number.h"

// A pile may press a body 2% of its least width into a wall, and a saved one must load again.
#define ALLOWED_DEPTH 0.025

static const char *const WALL_IDS[3][2] = {
    {"bounds.xmin", "bounds.xmax"}, {"bounds.ymin", "bounds.ymax"}, {"bounds.zmin", "bounds.zmax"}};

static bool read_room(Loader *loader, const Json *value, const Json *const keys[BOUNDS_KEY_COUNT]) {
    Aabb *room = &loader->scenario->bounds.room;
    if (!keys[BOUNDS_MIN] || !keys[BOUNDS_MAX])
        return JSON_FAIL(value, loader->error, "\"bounds\" needs both \"min\" and \"max\"");
    if (!read_vector(loader, keys[BOUNDS_MIN], &room->min) ||
        !read_vector(loader, keys[BOUNDS_MAX], &room->max))
        return false;
    for (int axis = 0; axis < 3 && axis < loader->scenario->dimensions; axis++)
        if (room->max.at[axis] - room->min.at[axis] < SMALLEST_SIZE)
            return JSON_FAIL(keys[BOUNDS_MAX], loader->error,
                             "\"bounds.max\" must be greater than \"bounds.min\" in %s",
                             AXIS_NAMES[axis]);
    return true;
}

static bool add_walls(Loader *loader, Place place, const Traits *traits) {
    Template wall = {.body.mass = 1, .origin = {place, TOP_BOUNDS, 0}};
    size_t bad_vertex;
    if (!share_form(loader, &(Outline){.kind = OUTLINE_POINT}, false, &wall.body.form,
                    &bad_vertex) ||
        !share_traits(loader, traits, &wall.body.traits) || !begin_group(loader, &wall))
        return false;
    for (int side = 0; side < 2 * loader->scenario->dimensions; side++) {
        wall.body.id = WALL_IDS[side / 2][side % 2];
        if (!add_body(loader, &wall, wall.body))
            return false;
    }
    return true;
}

bool read_bounds(Loader *loader) {
    const Json *value = loader->document.settings[TOP_BOUNDS], *keys[BOUNDS_KEY_COUNT];
    if (!value)
        return true;
    loader->scenario->bounds.present = true;
    Traits traits = {.type = BODY_STATIC, .wall = true};
    return json_members(value, BOUNDS_KEYS, BOUNDS_KEY_COUNT, keys, loader->error) &&
           read_room(loader, value, keys) &&
           read_material(loader, keys[BOUNDS_RESTITUTION], keys[BOUNDS_FRICTION],
                         &traits.restitution, &traits.friction) &&
           add_walls(loader, value->place, &traits);
}

void find_walls(Scenario *scenario) {
    for (int axis = 0; axis < 3; axis++)
        for (int side = 0; side < 2; side++)
            scenario->bounds.walls[axis][side] =
                scenario->bounds.present && axis < scenario->dimensions
                    ? scenario_find(scenario, WALL_IDS[axis][side])
                    : NO_RANK;
}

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

bool check_in_bounds(const Loader *loader, Origin origin, const Body *body,
                     const PartialVec *position) {
    const Scenario *scenario = loader->scenario;
    if (!scenario->bounds.present || body->traits->type != BODY_DYNAMIC || body->traits->sensor)
        return true;
    const Aabb *room = &scenario->bounds.room;
    Vec center = vec_add(position->value, form_center(body->form));
    Aabb box = aabb_around(center, body->form->shape.half);
    for (int axis = 0; axis < 3 && axis < scenario->dimensions; axis++) {
        double below = room->min.at[axis] - box.min.at[axis];
        double above = box.max.at[axis] - room->max.at[axis];
        double depth = greater(below, above);
        if (position->given[axis] && depth > 0 &&
            depth > allowed_depth(scenario, &body->form->shape, center))
            return ORIGIN_FAIL(loader, origin, body->id,
                               "the body is outside \"bounds\": it reaches %s = %s, past %s at %s; "
                               "move it in, or widen the bounds",
                               AXIS_NAMES[axis],
                               number_text((above > below ? box.max : box.min).at[axis]).text,
                               WALL_IDS[axis][above > below],
                               number_text((above > below ? room->max : room->min).at[axis]).text);
    }
    return true;
}
