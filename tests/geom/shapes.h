// Shapes and checks for tests that are worked out by hand.
#ifndef TESTS_GEOM_SHAPES_H
#define TESTS_GEOM_SHAPES_H

#include "base/array.h"
#include "geom/query.h"
#include "support/suite.h"

// The slack of a scene whose numbers go up to 16.
#define SLACK 0x1p-40

// These shapes last until the test ends, provided that `free_shapes` is its fixture.
const Shape *built(int dimensions, Outline outline);
void free_shapes(void);

// With no radius, a point.
const Shape *ball(int dimensions, double radius);
// With no depth, 2D.
const Shape *box(double width, double height, double depth);
const Shape *segment(Vec from, Vec to);
const Shape *cylinder(double radius, double height, Vec axis);

#define VERTICES(list) .vertices = (list), .vertex_count = COUNT_OF(list)

static inline Vec xy(double x, double y) {
    return vec(x, y, 0);
}

Meeting sweep_of(const Shape *a, const Shape *b, Vec offset, Vec velocity);

#define ASSERT_NEAR(actual, expected, tolerance)                                                   \
    ck_assert_msg(fabs((actual) - (expected)) <= (tolerance), "%s is %.17g, not %.17g", #actual,   \
                  (double)(actual), (double)(expected))

#define ASSERT_VEC(actual, expected, tolerance)                                                    \
    ck_assert_msg(vec_length(vec_sub(actual, expected)) <= (tolerance),                            \
                  "%s is (%.17g, %.17g, %.17g), not %s", #actual, (actual).x, (actual).y,          \
                  (actual).z, #expected)

#endif
