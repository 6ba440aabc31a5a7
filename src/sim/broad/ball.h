// A ball around a body, which moves as the body does. The boxes of two paths may overlap where the
// bodies never come close, and in a dense gas nearly all do. Balls tell which pairs are in one
// place at one time. They are in single precision, so lengths are in cells and a span lasts from 0
// to 1.
#ifndef SIM_BROAD_BALL_H
#define SIM_BROAD_BALL_H

#include "base/inline.h"
#include "geom/vec.h"

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// By axis, and one to spare.
typedef float Floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t Wholes __attribute__((vector_size(16), aligned(4), may_alias));

INLINE Floats floats_of(Vec v) {
    return (Floats){(float)v.x, (float)v.y, (float)v.z, 0};
}

INLINE Floats floats_all(float value) {
    return (Floats){value, value, value, value};
}

// Like lesser and greater, these give `b` where either is not a number.
INLINE Floats floats_min(Floats a, Floats b) {
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#else
    return (Floats)(((a < b) & (Wholes)a) | (~(a < b) & (Wholes)b));
#endif
}

INLINE Floats floats_max(Floats a, Floats b) {
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return -floats_min(-a, -b);
#endif
}

// A bit for each part of `a` that is less.
INLINE unsigned floats_below(Floats a, Floats b) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps(_mm_cmplt_ps(a, b));
#else
    Wholes bits = (a < b) & (Wholes){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

typedef struct {
    Floats center; // at time 0, as if it had always moved so
    Floats way;    // from there to time 1
    float radius;
} Ball;

// One that meets nothing.
#define NO_BALL ((Ball){.radius = NAN})

typedef struct {
    Floats min, max;
} Extent;

// From a time to the end of the span.
INLINE Extent ball_extent(const Ball *ball, float now) {
    Floats first = ball->center + ball->way * now, last = ball->center + ball->way;
    return (Extent){floats_min(first, last) - ball->radius, floats_max(first, last) + ball->radius};
}

#endif
