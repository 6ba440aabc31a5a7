#include "harness/depth.h"

typedef struct {
    Vec at[MAX_PIECE_VERTICES];
    size_t count;
} Corners;

static Corners corners_of(const Piece *piece, Vec center) {
    double x = piece->half.x, y = piece->half.y;
    const Vec box[] = {vec(-x, -y, 0), vec(x, -y, 0), vec(x, y, 0), vec(-x, y, 0)};
    bool is_box = piece->kind == PIECE_BOX;
    Corners corners = {.count = is_box ? COUNT_OF(box) : piece->vertex_count};
    for (size_t i = 0; i < corners.count; i++)
        corners.at[i] = vec_add(center, is_box ? box[i] : piece->vertices[i]);
    return corners;
}

static Vec edge_of(const Corners *polygon, size_t i) {
    return vec_sub(polygon->at[(i + 1) % polygon->count], polygon->at[i]);
}

// The least, over the polygon's edges, of how far the deepest of the points is behind that edge.
static double depth_behind_edges(const Corners *polygon, const Vec *points, size_t count) {
    double least = INFINITY;
    for (size_t i = 0; i < polygon->count; i++) {
        Vec along = vec_unit(edge_of(polygon, i));
        double deepest = -INFINITY;
        for (size_t j = 0; j < count; j++)
            deepest = greater(deepest, vec_cross(along, vec_sub(points[j], polygon->at[i])).z);
        least = lesser(least, deepest);
    }
    return least;
}

// Negative inside.
static double distance_to_polygon(const Corners *polygon, Vec point) {
    double inside = depth_behind_edges(polygon, &point, 1);
    if (inside >= 0)
        return -inside;
    double nearest = INFINITY;
    for (size_t i = 0; i < polygon->count; i++) {
        Vec edge = edge_of(polygon, i), to_point = vec_sub(point, polygon->at[i]);
        double along = clamp(vec_dot(to_point, edge) / vec_dot(edge, edge), 0, 1);
        nearest = lesser(nearest, vec_length(vec_add_scaled(to_point, edge, -along)));
    }
    return nearest;
}

// Negative inside.
static double distance_to_box(Vec half, Vec point, int dimensions) {
    Vec beyond = vec_sub(vec_abs(point), half);
    double most = greater(beyond.x, beyond.y);
    if (dimensions == 3)
        most = greater(most, beyond.z);
    return most <= 0 ? most : vec_length(vec_max(beyond, vec_zero()));
}

double depth_between(const Piece *a, const Piece *b, Vec offset, int dimensions) {
    if (a->kind < b->kind)
        return depth_between(b, a, vec_negate(offset), dimensions);
    if (a->kind == PIECE_BALL)
        return a->half.x + b->half.x - vec_length(offset);
    if (a->kind == PIECE_BOX && b->kind == PIECE_BALL)
        return b->half.x - distance_to_box(a->half, offset, dimensions);
    if (a->kind == PIECE_BOX)
        return -distance_to_box(vec_add(a->half, b->half), offset, dimensions);

    Corners first = corners_of(a, vec_zero());
    if (b->kind == PIECE_BALL)
        return b->half.x - distance_to_polygon(&first, offset);
    Corners second = corners_of(b, offset);
    return lesser(depth_behind_edges(&first, second.at, second.count),
                  depth_behind_edges(&second, first.at, first.count));
}
