// Questions about two convex shapes. Neither turns, so their signed distance is a convex function
// of their offset, and any plane that separates them is a safe linear bound on it.
#ifndef GEOM_QUERY_H
#define GEOM_QUERY_H

#include "geom/shape.h"

// `a` is at the origin. Normals are unit vectors from `a` toward `b`.
typedef struct {
    const Shape *a, *b;
    Vec offset;   // of b's centre
    double slack; // distances no larger than this are rounding
} Placement;

typedef struct {
    double distance; // negative when overlapped: the length of b's shortest move out
    Vec normal;      // of that move; ties go to x, then y, then z, positive first
} Gap;

// Shapes that are within slack of lying on a flat face get exactly that face's normal.
Gap gap_between(const Placement *pair);

// The most slack, as a share of a pair's size, that decisions about its own form will use. At
// absurd speeds slack outgrows the shapes, and every path would be a graze.
#define FOCUS 0x1p-10

// What gap_between comes to for two balls.
static inline Gap balls_gap(const Placement *pair) {
    double radius = pair->a->radius + pair->b->radius;
    double apart = vec_length(pair->offset);
    bool concentric = apart <= lesser(pair->slack, radius * FOCUS) || apart < 0x1p-400;
    return (Gap){apart - radius, concentric ? vec_axis(0, 1) : vec_divide(pair->offset, apart)};
}

// The same as gap_between to within rounding, and with no search, for a cylinder against a ball, a
// parallel or crossed cylinder or capsule, a box with an edge along its axis, or where one shape
// lies over a face of the other. False for any other pair. Its last bits differ from those of
// gap_between, so it must not reach a hit in free flight, whose bits are promised.
bool closed_gap(const Placement *pair, Gap *gap);

// The gap between the shapes' shadows on a line: at most their distance.
double gap_along(const Placement *pair, Vec normal);

// The middle of where the shapes touch, or of their overlap, relative to a's centre.
Vec touch_point(const Placement *pair, Vec normal);

// Of both shapes together.
double pair_thickness(const Placement *pair, Vec normal);

// In slacks: the width up to which a pair is thin.
#define THIN_WIDTH 4

// Whether the pair is so thin along `normal` that rounding could swap its sides. Such a pair meets
// at a distance of THIN_SKIN slacks, and the sign of its gap tells the sides apart.
static inline bool pair_is_thin(const Placement *pair, Vec normal) {
    double most = THIN_WIDTH * pair->slack;
    return shape_least_width(pair->a) <= most && shape_least_width(pair->b) <= most &&
           pair_thickness(pair, normal) <= most;
}
#define THIN_SKIN 0.5

typedef enum {
    MEETING_NONE,
    MEETING_HIT,
    // A point or segment arrives at the very edge of the other shape's silhouette. Alone that is a
    // miss, but a second shape may close the way. The normal is that of the face it would strike.
    MEETING_GRAZE
} MeetingKind;

enum { MAX_FACES = 3 };

typedef struct {
    MeetingKind kind;
    int face_count; // 2 or more where corners or edges meet exactly, and else 0
    bool crosses;   // a graze of a thin face that is on the inner side of its edge, past rounding
    double time;
    Vec normal;           // with faces, their normalised sum
    Vec faces[MAX_FACES]; // of the faces that close at that corner
} Meeting;

typedef struct {
    Vec velocity;       // of b relative to a
    double horizon;     // later meetings may be left out; it never changes an earlier one
    double speed_slack; // closing speeds no larger than this are rounding
} Motion;

// When the shapes first meet while closing.
//  - Shapes that are flush or overlapped meet at time 0 if their signed distance is falling faster
//    than `speed_slack`, and otherwise never. Shapes further apart meet at any closing speed.
//  - A path that stays within slack of a separating plane parallel to it is no hit.
Meeting sweep(const Placement *pair, const Motion *motion);

// The same to within rounding, for any pair, by way of closed_gap where that applies.
Meeting closed_sweep(const Placement *pair, const Motion *motion);

// For flush shapes: the normals, at right angles to `velocity`, of the planes along which b slides
// past a. Returns how many: 0 if it would run in, 2 along an edge in 3D.
int sliding_sides(const Placement *pair, Vec velocity, Vec sides[2]);

// The stretch of time, past or future, in which the shapes overlap. A path that only grazes has
// none; a point that crosses a segment has one of no length. The ends are the times of touching,
// and are infinite for shapes that overlap by more than slack and do not move.
typedef struct {
    bool exists;
    double enter, exit;
    Vec enter_normal, exit_normal;
} Passage;

Passage passage(const Placement *pair, Vec velocity);

#endif
