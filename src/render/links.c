#include "render/links.h"

#include "model/wrap.h"

enum { SAG_HALVINGS = 12 };
#define TAUT_SHARE 0.998 // of its length, from which a rope is straight

static LinkEnd end_at(const Film *film, uint32_t actor, Vec at) {
    const Body *body = film_body(film, &film->actors.items[actor]);
    Vec offset = vec_sub(at, vec_add(body->position, form_center(body->form)));
    Vec beyond = vec_sub(vec_abs(offset), vec_scale(body->form->shape.half, 1 + 1e-6));
    return (LinkEnd){actor, offset,
                     !body->traits->wall && (beyond.x > 0 || beyond.y > 0 || beyond.z > 0)};
}

bool cast_links(Film *film, const uint32_t *actor_of) {
    for (uint32_t i = 0; i < film->scenario->joints.count; i++) {
        const Joint *joint = &film->scenario->joints.items[i];
        uint32_t a = actor_of[joint->a], b = actor_of[joint->b];
        if (a == NO_RANK || b == NO_RANK)
            continue;
        Link link = {i, {end_at(film, a, joint->at_a), end_at(film, b, joint->at_b)}, INFINITY};
        if (!ARRAY_PUSH(&film->links, link))
            return false;
    }
    return true;
}

Vec link_last_end(const Film *film, const Link *link, int end) {
    const Actor *actor = &film->actors.items[link->ends[end].actor];
    if (actor->role == ROLE_WALL)
        return link->ends[end].offset;
    Stance stance = actor_last_stance(actor);
    return vec_add(stance.center, quat_rotate(stance.turn, link->ends[end].offset));
}

// Returns the length of the line.
static double sag_by(Vec from, Vec to, Vec sag, Vec points[ROPE_POINTS]) {
    double length = 0;
    for (int i = 0; i < ROPE_POINTS; i++) {
        double part = (double)i / (ROPE_POINTS - 1);
        points[i] = vec_add_scaled(vec_add_scaled(from, vec_sub(to, from), part), sag,
                                   4 * part * (1 - part));
        length += i > 0 ? vec_length(vec_sub(points[i], points[i - 1])) : 0;
    }
    return length;
}

void hang_rope(const Film *film, Vec from, Vec to, double length, Vec points[ROPE_POINTS]) {
    Vec down = film->scenario->gravity;
    if (vec_is_zero(down))
        down = vec_cross(vec_sub(to, from), film->plane.toward);
    down = vec_is_zero(down) ? vec_axis(film->plane.across, 1) : vec_unit(down);
    double low = 0, high = length / 2;
    bool slack = vec_length(vec_sub(to, from)) < TAUT_SHARE * length;
    for (int i = 0; slack && i < SAG_HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(sag_by(from, to, vec_scale(down, middle), points) < length ? &low : &high) = middle;
    }
    sag_by(from, to, vec_scale(down, low), points);
}

static Aabb box_between(const Film *film, const Joint *joint, Vec from, Vec to) {
    from = bounds_image_near(&film->scenario->bounds, from, to);
    Aabb box = {vec_min(from, to), vec_max(from, to)};
    if (joint->kind != JOINT_ROPE)
        return box;
    Vec points[ROPE_POINTS];
    hang_rope(film, from, to, joint->length, points);
    for (int i = 0; i < ROPE_POINTS; i++)
        box = aabb_union(box, (Aabb){points[i], points[i]});
    return box;
}

Aabb link_box(const Film *film, const Link *link) {
    const Joint *joint = link_joint(film, link);
    Aabb box = box_between(film, joint, joint->at_a, joint->at_b);
    if (joint->kind != JOINT_ROPE || !link_is_present(link) ||
        !stands_for_world(film->scenario, joint->b))
        return box;
    return aabb_union(box, box_between(film, joint, link_last_end(film, link, 0), joint->at_b));
}
