#include "render/extent.h"

// Each is a multiple of the longer side of what has been framed so far.
#define FARTHEST_FLIGHT 4.0  // how far beyond it a path is followed
#define LARGEST_SCENERY 8.0  // a larger static body is a backdrop, shown only near the action
#define BACKDROP_MARGIN 0.25 // how near
#define LEAST_BREADTH 0.1

// So that the corners stay apart when a point is alone far from the origin.
#define LEAST_RELATIVE_SIZE 0x1p-32

static const Aabb nothing = {{{INFINITY, INFINITY, 0}}, {{-INFINITY, -INFINITY, 0}}};

static bool is_empty(Aabb box) {
    return box.min.x > box.max.x || box.min.y > box.max.y;
}

static double longer_side(Aabb box) {
    return vec_largest(vec_sub(box.max, box.min));
}

// The part of `box` within some multiple of `center`'s size of that.
static Aabb part_near(Aabb box, Aabb center, double multiple) {
    Vec margin = vec_scale(vec(1, 1, 0), multiple * longer_side(center));
    return (Aabb){vec_max(box.min, vec_sub(center.min, margin)),
                  vec_min(box.max, vec_add(center.max, margin))};
}

// Around an actor at up to `count` of its waypoints.
static Aabb swept_box(const Film *film, const Actor *actor, size_t count) {
    Aabb box = nothing;
    for (size_t i = 0; i < count && i < actor->track.waypoints.count; i++) {
        Vec place = waypoint_place(&actor->track.waypoints.items[i]);
        box = aabb_union(box, aabb_around(place, film_silhouette(film, actor)->half));
    }
    return box;
}

// Where bodies start and meet. Flights are measured against it.
static Aabb find_stage(const Film *film) {
    Aabb stage = film->scenario->bounds.present ? film_room(film) : nothing;
    for (size_t i = 0; i < film->actors.count; i++)
        stage = aabb_union(stage, swept_box(film, &film->actors.items[i], 1));
    for (size_t i = 0; i < film->marks.count; i++)
        stage = aabb_union(stage, aabb_around(film->marks.items[i].contact.point, vec_zero()));
    return stage;
}

// Where moving bodies go. With nothing met and nothing static, flights are all there is to see.
static Aabb find_action(const Film *film, size_t *cropped) {
    Aabb stage = find_stage(film), action = nothing;
    bool has_landmark = film->hits > 0;
    for (size_t i = 0; i < film->actors.count; i++)
        has_landmark |= !film_can_move(film, &film->actors.items[i]);

    for (size_t i = 0; i < film->actors.count; i++) {
        const Actor *actor = &film->actors.items[i];
        Aabb path = swept_box(film, actor, SIZE_MAX);
        if (!film_can_move(film, actor) || is_empty(path))
            continue;
        Aabb shown = has_landmark ? part_near(path, stage, FARTHEST_FLIGHT) : path;
        if (!vec_equal(shown.min, path.min) || !vec_equal(shown.max, path.max)) {
            // It is not coming back, so a short stretch says as much as a long one.
            shown = part_near(path, stage, BACKDROP_MARGIN);
            ++*cropped;
        }
        action = aabb_union(action, shown);
    }
    return action;
}

static Aabb add_scenery(const Film *film, Aabb action) {
    Aabb whole = film->scenario->bounds.present ? aabb_union(action, film_room(film)) : action;
    for (size_t i = 0; i < film->actors.count; i++) {
        const Actor *actor = &film->actors.items[i];
        Aabb box = swept_box(film, actor, SIZE_MAX);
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

static Aabb give_breadth(Aabb box) {
    if (is_empty(box))
        box = (Aabb){0};
    Vec center = vec_scale(vec_add(box.min, box.max), 0.5);
    double least = longer_side(box) > 0 ? LEAST_BREADTH * longer_side(box) : 1;
    least = greater(least, LEAST_RELATIVE_SIZE * vec_largest(center));
    return aabb_union(box, aabb_around(center, vec(least / 2, least / 2, 0)));
}

bool find_extent(Film *film) {
    size_t cropped = 0;
    film->extent = give_breadth(add_scenery(film, find_action(film, &cropped)));
    return cropped == 0 || film_note(film, "Cropped: %zu %s far out of view.", cropped,
                                     cropped == 1 ? "body flies" : "bodies fly");
}
