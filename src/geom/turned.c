// Measuring turned shapes, and the way to the kernel for each pair.
#include "geom/turned_kernel.h"

const Vec *core_vertices(const Shape *shape, Vec room[8], int *count) {
    if (shape->core) {
        *count = (int)shape->core->vertex_count;
        return shape->core->vertices;
    }
    if (shape->kind == SHAPE_BALL) {
        *count = 1;
        room[0] = vec_zero();
        return room;
    }
    Vec half = shape->half;
    room[0] = vec(half.x, -half.y, half.z);
    room[1] = half;
    room[2] = vec(-half.x, half.y, half.z);
    room[3] = vec(-half.x, -half.y, half.z);
    *count = shape->dimensions == 2 ? 4 : 8;
    for (int i = 4; i < *count; i++)
        room[i] = vec_negate(room[i - 4]);
    return room;
}

const Face *core_faces(const Shape *shape, Face room[6], int *count) {
    if (shape->core) {
        *count = (int)shape->core->face_count;
        return *count > 0 ? shape->core->faces : room;
    }
    *count = shape->kind == SHAPE_BALL ? 0 : 2 * shape->dimensions;
    for (int i = 0; i < *count; i++) {
        int axis = i < 4 ? i % 2 : 2;
        room[i] = (Face){vec_axis(axis, i < 2 || i == 4 ? 1 : -1), shape->half.at[axis]};
    }
    return room;
}

double turned_reach(const Posed *posed, Vec direction) {
    return shape_reach(posed->shape, quat_unrotate(posed->turn, direction));
}

double turned_gap_along(const Posed *a, const Posed *b, Vec normal) {
    return vec_dot(vec_sub(b->center, a->center), normal) -
           (turned_reach(a, normal) + turned_reach(b, vec_negate(normal)));
}

double half_space_gap(const HalfSpace *a, const Posed *b) {
    return vec_dot(b->center, a->normal) - a->level - turned_reach(b, vec_negate(a->normal));
}

Aabb turned_bounds(const Posed *posed) {
    const Shape *shape = posed->shape;
    if (shape->kind == SHAPE_BALL)
        return aabb_around(posed->center, shape->half);
    Mat3 turn = mat3_from_quat(posed->turn);
    if (shape->kind == SHAPE_BOX) {
        for (int i = 0; i < 3; i++)
            turn.column[i] = vec_abs(turn.column[i]);
        return aabb_around(posed->center, mat3_apply(&turn, shape->half));
    }
    Aabb box = {vec(INFINITY, INFINITY, INFINITY), vec(-INFINITY, -INFINITY, -INFINITY)};
    for (uint32_t i = 0; i < shape->core->vertex_count; i++) {
        Vec vertex = mat3_apply(&turn, shape->core->vertices[i]);
        box = aabb_union(box, (Aabb){vertex, vertex});
    }
    Vec spread = vec(1, 1, shape->dimensions == 3);
    if (shape->kind == SHAPE_CYLINDER) {
        Vec axis = mat3_apply(&turn, cylinder_axis(shape));
        for (int i = 0; i < 3; i++)
            spread.at[i] = vec_length(vec_cross(axis, vec_axis(i, 1)));
    }
    return (Aabb){vec_add(posed->center, vec_add_scaled(box.min, spread, -shape->radius)),
                  vec_add(posed->center, vec_add_scaled(box.max, spread, shape->radius))};
}

// From a box's centre to a point, in the box's axes.
static Separation box_to_point(const Shape *box, Vec point, double slack) {
    Vec over = vec_sub(vec_abs(point), box->half);
    int axis = over.y > over.x + slack;
    if (box->dimensions == 3 && over.z > over.at[axis] + slack)
        axis = 2;
    Vec away = vec_sub(point, vec_max(vec_negate(box->half), vec_min(point, box->half)));
    double distance = vec_length(away);
    if (distance > greater(over.at[axis], 0) + slack)
        return (Separation){{distance, vec_divide(away, distance)}, FACE_OF_NEITHER, false};
    return (Separation){
        {over.at[axis], vec_axis(axis, point.at[axis] < 0 ? -1 : 1)}, FACE_OF_A, false};
}

static Separation box_to_ball(const Posed *box, const Posed *ball, double slack) {
    Vec point = quat_unrotate(box->turn, vec_sub(ball->center, box->center));
    Separation found = box_to_point(box->shape, point, slack);
    found.gap =
        (Gap){found.gap.distance - ball->shape->radius, quat_rotate(box->turn, found.gap.normal)};
    return found;
}

// For pairs with a ball in them, and for no others in 3D.
static Separation plain_separation(const Posed *a, const Posed *b, double enough, double slack) {
    ShapeKind of_a = a->shape->kind, of_b = b->shape->kind;
    if (of_a == SHAPE_BALL && of_b == SHAPE_BALL) {
        Placement pair = {a->shape, b->shape, vec_sub(b->center, a->center), slack};
        return (Separation){balls_gap(&pair), FACE_OF_NEITHER, false};
    }
    if (of_a == SHAPE_BOX && of_b == SHAPE_BALL)
        return box_to_ball(a, b, slack);
    if (of_a == SHAPE_BALL && of_b == SHAPE_BOX) {
        Separation found = box_to_ball(b, a, slack);
        return (Separation){{found.gap.distance, vec_sub(vec_zero(), found.gap.normal)},
                            found.owner == FACE_OF_A ? FACE_OF_B : FACE_OF_NEITHER,
                            false};
    }
    return a->shape->dimensions == 2 ? polygons_contact(a, b, enough, enough, slack, NULL)
                                     : solids_separation(a, b, slack);
}

static bool has_ball(const Posed *a, const Posed *b) {
    return a->shape->kind == SHAPE_BALL || b->shape->kind == SHAPE_BALL;
}

// Also fills in the solids, about a's centre.
static Separation spatial_separation(const Posed *a, const Posed *b, double enough, double slack,
                                     Solid solids[2]) {
    solid_from(&solids[0], a, a->center);
    solid_from(&solids[1], b, a->center);
    if (solids[0].is_cuboid && solids[1].is_cuboid)
        return cuboids_separation(&solids[0], &solids[1], enough, slack,
                                  handicap_of_b(a, b, slack));
    return solids_separation(a, b, slack);
}

Separation turned_separation(const Posed *a, const Posed *b, double enough, double slack) {
    slack = slack_in_focus(a->shape, b->shape, slack);
    if (a->shape->dimensions == 2 || has_ball(a, b))
        return plain_separation(a, b, enough, slack);
    Solid solids[2];
    return spatial_separation(a, b, enough, slack, solids);
}

Gap turned_gap(const Posed *a, const Posed *b, double slack) {
    return turned_separation(a, b, INFINITY, slack).gap;
}

// `side` is 1 if the normal points away from the ball, and else -1.
static void add_ball_point(const Posed *ball, double side, TurnedManifold *manifold) {
    double reach = side * (ball->shape->radius + manifold->gap / 2);
    manifold->points[manifold->count++] =
        (ManifoldPoint){vec_add_scaled(ball->center, manifold->normal, reach), manifold->gap, 0};
}

void manifold_between(const Posed *a, const Posed *b, double margin, double slack,
                      TurnedManifold *manifold) {
    slack = slack_in_focus(a->shape, b->shape, slack);
    if (has_ball(a, b)) {
        manifold_begin(manifold, plain_separation(a, b, margin, slack).gap);
        bool of_b = b->shape->kind == SHAPE_BALL;
        if (manifold->gap <= margin)
            add_ball_point(of_b ? b : a, of_b ? -1 : 1, manifold);
    } else if (a->shape->dimensions == 2) {
        polygons_contact(a, b, margin, margin, slack, manifold);
    } else {
        Solid solids[2];
        manifold_begin(manifold, spatial_separation(a, b, margin, slack, solids).gap);
        if (manifold->gap <= margin)
            solids_points(&solids[0], &solids[1], a->center, margin, slack, manifold);
    }
}

void half_space_manifold(const HalfSpace *a, const Posed *b, double margin, double slack,
                         TurnedManifold *manifold) {
    manifold_begin(manifold, (Gap){half_space_gap(a, b), a->normal});
    if (manifold->gap > margin)
        return;
    if (b->shape->kind == SHAPE_BALL)
        add_ball_point(b, -1, manifold);
    else if (b->shape->dimensions == 2)
        polygon_on_half_space(b, margin, manifold);
    else
        solid_on_half_space(b, margin, slack_in_focus(b->shape, b->shape, slack), manifold);
}
