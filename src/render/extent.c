#include "render/extent.h"

#include "geom/inertia.h"
#include "render/links.h"

// Each is a multiple of the longer side of what has been framed so far.
#define FARTHEST_FLIGHT 4.0  // how far beyond it a path is followed
#define LARGEST_SCENERY 8.0  // a larger static body is a backdrop, shown only near the action
#define BACKDROP_MARGIN 0.25 // how near
#define LEAST_BREADTH 0.1

// So that the corners stay apart when a point is alone far from the origin.
#define LEAST_RELATIVE_SIZE 0x1p-32

typedef struct {
    const Film *film;
    Vec axes; // 1 along those that are framed, and 0 along the other
} Framing;

static const Aabb nothing = {{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};

static bool is_empty(Aabb box) {
    return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
}

static double longer_side(Aabb box) {
    return vec_largest(vec_sub(box.max, box.min));
}

// Along an axis that wraps, everything is somewhere in the room.
static Aabb flattened(const Framing *framing, Aabb box) {
    const Bounds *bounds = &framing->film->scenario->bounds;
    for (int axis = 0; axis < 3; axis++) {
        if (framing->axes.at[axis] == 0) {
            box.min.at[axis] = box.max.at[axis] = 0;
        } else if (bounds->wraps[axis] && box.min.at[axis] <= box.max.at[axis]) {
            box.min.at[axis] = bounds->room.min.at[axis];
            box.max.at[axis] = bounds->room.max.at[axis];
        }
    }
    return box;
}

// The part of `box` within some multiple of `center`'s size of that.
static Aabb part_near(Aabb box, Aabb center, double multiple) {
    Vec margin = vec_scale(vec(1, 1, 1), multiple * longer_side(center));
    return (Aabb){vec_max(box.min, vec_sub(center.min, margin)),
                  vec_min(box.max, vec_add(center.max, margin))};
}

// Of a box about an actor's pivot that holds it however it turns in the film.
static Vec reach_of(const Film *film, const Actor *actor) {
    const Shape *shape = &film_figure(film, actor)->shape;
    if (actor->bearings.count == 0)
        return shape->half;
    double most = 0;
    for (size_t i = 0; i < actor->bearings.count; i++) {
        Bearing bearing = actor->bearings.items[i].bearing;
        most = greater(
            most, greater(vec_length(bearing.wound), 2 * vec_length(quat_vector(bearing.turn))));
    }
    Vec radius = vec_scale(vec(1, 1, shape->dimensions == 3),
                           shape_radius_about(shape, vec_negate(actor->arm)));
    return vec_min(radius, vec_add_scaled(vec_add(vec_abs(actor->arm), shape->half), radius, most));
}

// Around an actor at up to `count` of its waypoints.
static Aabb swept_box(const Framing *framing, const Actor *actor, size_t count) {
    Vec half = reach_of(framing->film, actor);
    Aabb box = nothing;
    for (size_t i = 0; i < count && i < actor->track.waypoints.count; i++)
        box = aabb_union(box, aabb_around(actor->track.waypoints.items[i].place, half));
    return flattened(framing, box);
}

static Aabb room_of(const Framing *framing) {
    const Bounds *bounds = &framing->film->scenario->bounds;
    return flattened(framing, bounds->present ? bounds->room : nothing);
}

static Aabb links_box(const Framing *framing) {
    Aabb box = nothing;
    for (size_t i = 0; i < framing->film->links.count; i++)
        box = aabb_union(box, link_box(framing->film, &framing->film->links.items[i]));
    return flattened(framing, box);
}

// Where bodies start and meet. Flights are measured against it.
static Aabb find_stage(const Framing *framing) {
    const Film *film = framing->film;
    Aabb stage = aabb_union(room_of(framing), links_box(framing));
    for (size_t i = 0; i < film->actors.count; i++)
        stage = aabb_union(stage, swept_box(framing, &film->actors.items[i], 1));
    for (size_t i = 0; i < film->marks.count; i++)
        stage = aabb_union(stage, aabb_around(film->marks.items[i].contact.point, vec_zero()));
    return flattened(framing, stage);
}

// Where moving bodies go. With nothing met and nothing static, flights are all there is to see.
static Extent find_action(const Framing *framing) {
    const Film *film = framing->film;
    Aabb stage = find_stage(framing);
    Extent action = {.box = film->links.count > 0 ? links_box(framing) : nothing};
    bool has_landmark = film->hits > 0;
    for (size_t i = 0; i < film->actors.count; i++)
        has_landmark |= !film_can_move(film, &film->actors.items[i]);

    for (size_t i = 0; i < film->actors.count; i++) {
        const Actor *actor = &film->actors.items[i];
        Aabb path = swept_box(framing, actor, SIZE_MAX);
        if (!film_can_move(film, actor) || is_empty(path))
            continue;
        Aabb shown = has_landmark ? part_near(path, stage, FARTHEST_FLIGHT) : path;
        if (!vec_equal(shown.min, path.min) || !vec_equal(shown.max, path.max)) {
            // It is not coming back, so a short stretch says as much as a long one.
            shown = part_near(path, stage, BACKDROP_MARGIN);
            action.cropped++;
        }
        action.box = aabb_union(action.box, shown);
    }
    return action;
}

static Aabb add_scenery(const Framing *framing, Aabb action) {
    const Film *film = framing->film;
    Aabb whole = aabb_union(action, room_of(framing));
    for (size_t i = 0; i < film->actors.count; i++) {
        const Actor *actor = &film->actors.items[i];
        Aabb box = swept_box(framing, actor, SIZE_MAX);
        if (film_can_move(film, actor) || is_empty(box))
            continue;
        if (!is_empty(action) && longer_side(box) > LARGEST_SCENERY * longer_side(action)) {
            Aabb part = part_near(box, action, BACKDROP_MARGIN);
            box = is_empty(part) || longer_side(part) == 0 ? box : part;
        }
        whole = aabb_union(whole, box);
    }
    return whole;
}

static Aabb give_breadth(const Framing *framing, Aabb box) {
    if (is_empty(box))
        box = (Aabb){0};
    Vec center = vec_middle(box.min, box.max);
    double least = longer_side(box) > 0 ? LEAST_BREADTH * longer_side(box) : 1;
    least = greater(least, LEAST_RELATIVE_SIZE * vec_largest(center));
    return aabb_union(box, aabb_around(center, vec_scale(framing->axes, least / 2)));
}

Extent find_extent(const Film *film, const Plane *plane) {
    Framing framing = {film, plane ? plane_lift(*plane, vec(1, 1, 0)) : vec(1, 1, 1)};
    Extent extent = find_action(&framing);
    extent.box = give_breadth(&framing, add_scenery(&framing, extent.box));
    return extent;
}
