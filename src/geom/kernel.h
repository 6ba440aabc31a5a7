// How the queries are divided. Private to this folder.
//
// The offsets at which b overlaps a form one convex solid, their Minkowski difference, so every
// query is about a point or a line and that solid. A kernel does the plain geometry for one family
// of such solids. What counts as flush, closing or grazing is decided once, above the kernels.
#ifndef GEOM_KERNEL_H
#define GEOM_KERNEL_H

#include "geom/core.h"
#include "geom/query.h"

enum { MAX_NEAR_FACES = 64 };

// Slower motion is reckoned in a longer unit of time, so that no square of a speed underflows.
#define CRAWL 0x1p-300

static const Meeting NO_MEETING = {.kind = MEETING_NONE};

typedef struct {
    Gap nearest; // as found, with no regard to slack
    // The flat faces whose gap is within slack of the nearest: one on a face, more at a corner.
    int face_count;
    Gap faces[MAX_NEAR_FACES];
} Survey;

typedef struct {
    double time;
    Vec normal;
} Ingress;

// A stretch of the line on which b moves.
typedef struct {
    Vec velocity;
    double earliest, latest; // hints, which a kernel is free to ignore
} Course;

typedef struct {
    void (*survey)(const Placement *pair, Survey *survey);
    // When a line that is known to run through the solid enters it; infinite if that is too late.
    Ingress (*arrival)(const Placement *pair, const Course *course);
    // Optional: settles the plain cases of a sweep just as the general method would, by filling in
    // a meeting or leaving it empty. False for any other case.
    bool (*quick_sweep)(const Placement *pair, const Motion *motion, Meeting *meeting);
} Kernel;

extern const Kernel BALL_KERNEL, BOX_KERNEL, POLYGON_KERNEL, SOLID_KERNEL;

// For solids too. It takes a closed form where there is one, so its last bits differ.
extern const Kernel CLOSED_KERNEL;

static inline const Kernel *kernel_for(const Placement *pair) {
    // A pair goes by its more general shape, which is the later kind.
    static const Kernel *const KERNELS[] = {
        [SHAPE_BALL] = &BALL_KERNEL,       [SHAPE_BOX] = &BOX_KERNEL,
        [SHAPE_POLYGON] = &POLYGON_KERNEL, [SHAPE_CAPSULE] = &SOLID_KERNEL,
        [SHAPE_CYLINDER] = &SOLID_KERNEL,  [SHAPE_HULL] = &SOLID_KERNEL};
    return KERNELS[pair->a->kind > pair->b->kind ? pair->a->kind : pair->b->kind];
}

// Starts a survey with no faces.
static inline void survey_begin(Survey *survey, Gap nearest) {
    survey->nearest = nearest;
    survey->face_count = 0;
}

// Adds a face, unless it is in effect one that is there already.
void survey_add(Survey *survey, Gap face);

// The face with the greatest gap or, where there is none, the nearest point.
Gap survey_lead(const Survey *survey);

// Whether `face` is the far side of something thin, seen from `lead`.
static inline bool is_behind(Gap face, Gap lead) {
    return vec_dot(face.normal, lead.normal) < -0.5 && face.distance < lead.distance;
}

static inline double closing_speed(Vec normal, Vec velocity) {
    return -vec_dot(normal, velocity);
}

static inline double pair_rounding(const Placement *pair) {
    return shape_rounding(pair->a) + shape_rounding(pair->b);
}

static inline bool has_cylinder(const Placement *pair) {
    return pair->a->kind == SHAPE_CYLINDER || pair->b->kind == SHAPE_CYLINDER;
}

static inline Vec pair_half(const Placement *pair) {
    return vec_add(pair->a->half, pair->b->half);
}

// The pair as it will be after moving for a time.
static inline Placement pair_after(const Placement *pair, Vec velocity, double time) {
    return (Placement){pair->a, pair->b, vec_add_scaled(pair->offset, velocity, time), pair->slack};
}

static inline Placement pair_in_focus(const Placement *pair) {
    double most = vec_largest(pair_half(pair)) * FOCUS;
    return (Placement){pair->a, pair->b, pair->offset, lesser(pair->slack, most)};
}

// The point of the cores' Minkowski difference that is furthest along a unit vector.
static inline Vec pair_support(const Placement *pair, Vec direction) {
    return vec_sub(core_support(pair->a, direction), core_support(pair->b, vec_negate(direction)));
}

// Where a point enters a ball about the origin; false if it passes by.
bool ball_arrival(Vec offset, Vec velocity, double radius, Ingress *arrival);

// The two halves of a survey of solids that needs no search; see closed_gap.
bool nearest_in_closed_form(const Placement *pair, Gap *nearest);
void survey_solids_from(const Placement *pair, Gap nearest, Survey *survey);

// When the distance first falls to `margin`, by steps that no convex shape can slip between.
Ingress approach(const Kernel *kernel, const Placement *pair, const Course *course, double margin);

// The gap between the shapes as they look along a unit vector: negative if b's path runs through
// a. Beyond slack, only its sign is to be trusted.
Gap silhouette_gap(const Placement *pair, Vec direction);

// Improves on a gap between 3D cores, to within `tolerance`, with normals square to a unit vector.
Gap widest_gap_across(const Placement *pair, Vec direction, Gap known, double tolerance);

// The meeting of a point or bare segment whose path is `side` from the silhouette's edge.
Meeting graze(const Placement *pair, const Motion *motion, Gap side);

#endif
