// Turns of any size, as quaternions and as matrices. A 2D scene turns about z alone.
#ifndef GEOM_QUAT_H
#define GEOM_QUAT_H

#include "geom/vec.h"

typedef struct {
    double sine, cosine;
} SineCosine;

// Of unit length, unless a function says otherwise.
typedef struct {
    double w, x, y, z;
} Quat;

// For a turn, the columns are where it takes the x, y and z axes.
typedef struct {
    Vec column[3];
} Mat3;

// The same on every machine, unlike the C library's. Good to 2e-16 up to a million radians.
SineCosine sine_cosine(double radians);

// Anticlockwise about the vector, by its length in radians.
Quat quat_from_rotation(Vec rotation);

static inline Quat quat_identity(void) {
    return (Quat){1, 0, 0, 0};
}
static inline Vec quat_vector(Quat q) {
    return vec(q.x, q.y, q.z);
}
static inline bool quat_is_identity(Quat q) {
    return vec_is_zero(quat_vector(q));
}
static inline bool quat_equal(Quat a, Quat b) {
    return a.w == b.w && vec_equal(quat_vector(a), quat_vector(b));
}
static inline Quat quat_inverse(Quat q) {
    return (Quat){q.w, -q.x, -q.y, -q.z};
}
static inline double quat_dot(Quat a, Quat b) {
    return a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z;
}

// `q` may have any length but zero.
static inline Quat quat_unit(Quat q) {
    double length = sqrt(quat_dot(q, q));
    return (Quat){q.w / length, q.x / length, q.y / length, q.z / length};
}

static inline Quat quat_about(Vec unit_axis, double radians) {
    SineCosine half = sine_cosine(radians / 2);
    Vec v = vec_scale(unit_axis, half.sine);
    return (Quat){half.cosine, v.x, v.y, v.z};
}

// The turn `first`, followed by the turn `then`.
static inline Quat quat_compose(Quat then, Quat first) {
    Quat a = then, b = first;
    return (Quat){a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
                  a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                  a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x};
}

static inline Vec quat_rotate(Quat q, Vec point) {
    Vec axis = quat_vector(q), twice = vec_scale(vec_cross(axis, point), 2);
    return vec_add(vec_add_scaled(point, twice, q.w), vec_cross(axis, twice));
}
static inline Vec quat_unrotate(Quat q, Vec point) {
    return quat_rotate(quat_inverse(q), point);
}

// The same in 2D.
static inline Vec unturned_about_z(Quat q, Vec point) {
    double cosine = 1 - 2 * q.z * q.z, sine = 2 * q.w * q.z;
    return vec(cosine * point.x + sine * point.y, cosine * point.y - sine * point.x, 0);
}

static inline Mat3 mat3_diagonal(Vec d) {
    return (Mat3){{vec(d.x, 0, 0), vec(0, d.y, 0), vec(0, 0, d.z)}};
}

static inline Mat3 mat3_from_quat(Quat q) {
    double x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
    double xx = x * q.x, yy = y * q.y, zz = z * q.z, xy = x * q.y, xz = x * q.z, yz = y * q.z;
    double wx = x * q.w, wy = y * q.w, wz = z * q.w;
    return (Mat3){{vec(1 - (yy + zz), xy + wz, xz - wy), vec(xy - wz, 1 - (xx + zz), yz + wx),
                   vec(xz + wy, yz - wx, 1 - (xx + yy))}};
}

static inline Vec mat3_apply(const Mat3 *m, Vec v) {
    Vec sum = vec_add_scaled(vec_scale(m->column[0], v.x), m->column[1], v.y);
    return vec_add_scaled(sum, m->column[2], v.z);
}

// Applies the transpose, which undoes a turn.
static inline Vec mat3_unapply(const Mat3 *m, Vec v) {
    return vec(vec_dot(m->column[0], v), vec_dot(m->column[1], v), vec_dot(m->column[2], v));
}

// A tensor that is diagonal along the axes which `turn` gives, such as an inertia or its inverse.
static inline Mat3 mat3_turned_diagonal(Quat turn, Vec diagonal) {
    Mat3 axes = mat3_from_quat(turn), scaled, tensor;
    for (int i = 0; i < 3; i++)
        scaled.column[i] = vec_scale(axes.column[i], diagonal.at[i]);
    for (int i = 0; i < 3; i++)
        tensor.column[i] = mat3_apply(
            &scaled, vec(axes.column[0].at[i], axes.column[1].at[i], axes.column[2].at[i]));
    return tensor;
}

#endif
