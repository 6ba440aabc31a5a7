#include "load/roster.h"

#include "base/number.h"
#include "model/room.h"
#include "model/route.h"

bool count_bodies(Loader *loader, Origin origin, const char *id, double count) {
    loader->body_count += count;
    size_t lowered = loader->document.options->most_bodies;
    if (loader->body_count > MOST_BODIES)
        return ORIGIN_FAIL(loader, origin, id, "with its %s, there are " TOO_MANY_BODIES "%s",
                           number_text(count).text,
                           origin.top_key == TOP_TIMELINE ? "; give an earlier \"until\"" : "");
    return !lowered || loader->body_count <= (double)lowered ||
           ORIGIN_FAIL(loader, origin, id, "there are more bodies than the limit of %zu", lowered);
}

bool begin_group(Loader *loader, const Template *template) {
    Group group = {template->origin, template->meta, loader->scenario->bodies.count};
    return ARRAY_PUSH(&loader->groups, group) || OUT_OF_MEMORY(loader->error);
}

const char *numbered_id(Loader *loader, const Template *template, const size_t *numbers,
                        size_t count) {
    char id[LONGEST_ID + 2 * (1 + NUMBER_ROOM)];
    char *end = stpcpy(id, template->body.id);
    for (size_t i = 0; i < count; i++) {
        *end++ = '.';
        end = number_write_integer(end, numbers[i]);
    }
    if (end - id > LONGEST_ID) {
        origin_error(loader, template->origin, template->body.id,
                     "with a copy's number, the id is longer than the limit of %d bytes",
                     LONGEST_ID);
        return NULL;
    }
    const char *kept = arena_text(&loader->scenario->arena, id, (size_t)(end - id));
    if (!kept)
        (void)OUT_OF_MEMORY(loader->error);
    return kept;
}

bool check_in_bounds(const Loader *loader, Origin origin, const Body *body,
                     const PartialVec *position) {
    int axis = axis_outside(loader->scenario, body, position);
    if (axis < 0)
        return true;
    const Aabb *room = &loader->scenario->bounds.room;
    Aabb box = placed_box(body, position);
    bool above = box.max.at[axis] - room->max.at[axis] > room->min.at[axis] - box.min.at[axis];
    return ORIGIN_FAIL(loader, origin, body->id,
                       "the body is outside \"bounds\": it reaches %s = %s, past %s at %s; "
                       "move it in, or widen the bounds",
                       AXIS_NAMES[axis], number_text((above ? box.max : box.min).at[axis]).text,
                       WALL_IDS[axis][above],
                       number_text((above ? room->max : room->min).at[axis]).text);
}

bool add_body(Loader *loader, const Template *template, Body body) {
    if (template->density > 0) {
        body.mass = template->density * shape_volume(&body.form->shape);
        if (body.mass < SMALLEST_SIZE || body.mass > LARGEST_NUMBER)
            return ORIGIN_FAIL(loader, template->origin, body.id,
                               "\"density\" gives a mass of %s, but it must be from 1e-30 to 1e30",
                               number_text(body.mass).text);
    }
    const Route *route = body.traits->route;
    if (route) {
        body.position = vec_add(body.position, route_offset(loader->scenario, route, 0));
        body.velocity = route_velocity(loader->scenario, route, 0);
    }
    body.turns = body.traits->turns;
    loader->scenario->turns |= body.turns;
    loader->scenario->has_mortals |= body.traits->lifetime > 0;
    PartialVec position = {body.position, {true, true, true}};
    return (template->is_relative || check_in_bounds(loader, template->origin, &body, &position)) &&
           (ARRAY_PUSH(&loader->scenario->bodies, body) || OUT_OF_MEMORY(loader->error));
}
