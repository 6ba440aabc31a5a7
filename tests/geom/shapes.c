#include "geom/shapes.h"

static Arena arena;

const Shape *built(int dimensions, Outline outline) {
    Shape *shape = arena_alloc(&arena, 1, sizeof *shape);
    ck_assert_ptr_nonnull(shape);
    size_t bad_vertex;
    Error error;
    bool ok = shape_build(shape, &outline, dimensions, &arena, &bad_vertex, &error);
    ck_assert_msg(ok, "%s", error.message);
    return shape;
}

void free_shapes(void) {
    arena_free(&arena);
}

const Shape *ball(int dimensions, double radius) {
    return built(dimensions,
                 (Outline){.kind = radius > 0 ? OUTLINE_BALL : OUTLINE_POINT, .radius = radius});
}

const Shape *box(double width, double height, double depth) {
    return built(depth > 0 ? 3 : 2,
                 (Outline){.kind = OUTLINE_BOX, .size = vec(width, height, depth)});
}

const Shape *segment(Vec from, Vec to) {
    return built(2, (Outline){.kind = OUTLINE_SEGMENT, .from = from, .to = to});
}

const Shape *cylinder(double radius, double height, Vec axis) {
    return built(
        3, (Outline){.kind = OUTLINE_CYLINDER, .radius = radius, .height = height, .axis = axis});
}

Meeting sweep_of(const Shape *a, const Shape *b, Vec offset, Vec velocity) {
    return sweep(&(Placement){a, b, offset, SLACK},
                 &(Motion){velocity, INFINITY, vec_largest(velocity) * 0x1p-44});
}
