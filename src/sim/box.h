// Boxes in single precision, to test three axes at once. Rounding keeps order, so boxes that meet
// still meet after it.
#ifndef SIM_BOX_H
#define SIM_BOX_H

#include "geom/vec.h"

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float Floats __attribute__((vector_size(16)));
typedef int32_t FloatMask __attribute__((vector_size(16)));

typedef struct {
    Floats min, max;
} Box;

#ifdef __SSE2__

static inline Floats floats_of(Vec v) {
    return _mm_movelh_ps(_mm_cvtpd_ps(_mm_set_pd(v.y, v.x)), _mm_cvtpd_ps(_mm_set_sd(v.z)));
}

static inline Floats floats_min(Floats a, Floats b) {
    return _mm_min_ps(a, b);
}
static inline Floats floats_max(Floats a, Floats b) {
    return _mm_max_ps(a, b);
}

// A bit for each lane that is set.
static inline int lanes_set(FloatMask mask) {
    return _mm_movemask_ps((Floats)mask);
}

#else

static inline Floats floats_of(Vec v) {
    return (Floats){(float)v.x, (float)v.y, (float)v.z, 0};
}

static inline Floats floats_min(Floats a, Floats b) {
    return (Floats)(((FloatMask)a & (a < b)) | ((FloatMask)b & ~(a < b)));
}

static inline Floats floats_max(Floats a, Floats b) {
    return -floats_min(-a, -b);
}

static inline int lanes_set(FloatMask mask) {
    return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
}

#endif

static inline Box box_from(const Aabb *box) {
    return (Box){floats_of(box->min), floats_of(box->max)};
}

// Meets nothing: the fourth lane of any other box is zero.
static inline Box box_void(void) {
    return (Box){{0, 0, 0, 1}, {0, 0, 0, -1}};
}
static inline bool box_is_void(const Box *box) {
    return box->min[3] > 0;
}

static inline bool box_meets(const Box *a, const Box *b) {
    return lanes_set((b->max < a->min) | (a->max < b->min)) == 0;
}

// Strictly, so that it was also true before rounding.
static inline bool box_holds(const Box *outer, const Box *inner) {
    enum { AXES = 7 };
    return lanes_set((outer->min < inner->min) & (inner->max < outer->max)) == AXES;
}

#endif
