// Vectors and axis-aligned boxes. A 2D scene keeps z at zero.
#ifndef GEOM_VEC_H
#define GEOM_VEC_H

#include <math.h>
#include <stdbool.h>

typedef union {
    struct {
        double x, y, z;
    };
    double at[3];
} Vec;

typedef struct {
    Vec min, max;
} Aabb;

// Unlike fmin and fmax, these are one instruction and treat signed zeros alike everywhere.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}
static inline double greater(double a, double b) {
    return a > b ? a : b;
}
static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline Vec vec(double x, double y, double z) {
    return (Vec){{x, y, z}};
}
static inline Vec vec_zero(void) {
    return vec(0, 0, 0);
}
static inline Vec vec_axis(int axis, double length) {
    return vec(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
}
static inline Vec vec_add(Vec a, Vec b) {
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline Vec vec_sub(Vec a, Vec b) {
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline Vec vec_negate(Vec a) {
    return vec(-a.x, -a.y, -a.z);
}
static inline Vec vec_scale(Vec a, double factor) {
    return vec(a.x * factor, a.y * factor, a.z * factor);
}
static inline Vec vec_divide(Vec a, double divisor) {
    return vec(a.x / divisor, a.y / divisor, a.z / divisor);
}
static inline Vec vec_add_scaled(Vec a, Vec b, double factor) {
    return vec_add(a, vec_scale(b, factor));
}
static inline Vec vec_abs(Vec a) {
    return vec(fabs(a.x), fabs(a.y), fabs(a.z));
}
static inline Vec vec_min(Vec a, Vec b) {
    return vec(lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z));
}
static inline Vec vec_max(Vec a, Vec b) {
    return vec(greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z));
}
static inline Vec vec_middle(Vec a, Vec b) {
    return vec_scale(vec_add(a, b), 0.5);
}
static inline double vec_dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline Vec vec_cross(Vec a, Vec b) {
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline double vec_length(Vec a) {
    return sqrt(vec_dot(a, a));
}
static inline bool vec_is_zero(Vec a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}
static inline bool vec_equal(Vec a, Vec b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// The largest magnitude among the components.
static inline double vec_largest(Vec a) {
    return greater(greater(fabs(a.x), fabs(a.y)), fabs(a.z));
}

// `a` must not be zero.
static inline Vec vec_unit(Vec a) {
    return vec_divide(a, vec_length(a));
}

// Like vec_unit, but for any vector however short; `otherwise` stands in for zero.
static inline Vec vec_direction(Vec a, Vec otherwise) {
    double largest = vec_largest(a);
    if (largest == 0)
        return otherwise;
    return vec_unit(largest < 0x1p-400 ? vec_scale(a, 0x1p600) : a);
}

// The part of `a` at right angles to a unit vector.
static inline Vec vec_across(Vec a, Vec unit) {
    return vec_add_scaled(a, unit, -vec_dot(a, unit));
}

static inline Aabb aabb_around(Vec center, Vec half) {
    return (Aabb){vec_sub(center, half), vec_add(center, half)};
}
static inline Aabb aabb_union(Aabb a, Aabb b) {
    return (Aabb){vec_min(a.min, b.min), vec_max(a.max, b.max)};
}

static inline bool aabb_holds(const Aabb *outer, const Aabb *inner) {
    return vec_equal(vec_min(outer->min, inner->min), outer->min) &&
           vec_equal(vec_max(outer->max, inner->max), outer->max);
}

// Touching counts.
static inline bool aabb_meets(const Aabb *a, const Aabb *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y &&
           b->min.y <= a->max.y && a->min.z <= b->max.z && b->min.z <= a->max.z;
}

#endif
