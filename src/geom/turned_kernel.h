// How the queries on turned shapes are divided. Private to this folder.
#ifndef GEOM_TURNED_KERNEL_H
#define GEOM_TURNED_KERNEL_H

#include "geom/kernel.h"
#include "geom/turned.h"

typedef enum { FACE_OF_NEITHER, FACE_OF_A, FACE_OF_B } FaceOwner;

// A gap, and the shape on whose flat face it is measured.
typedef struct {
    Gap gap;
    FaceOwner owner;
    bool is_square; // a vertex is known to stand over the midst of that face, and not below it
} Separation;

// Beyond `enough`, any gap that is also beyond it will do.
Separation turned_separation(const Posed *a, const Posed *b, double enough, double slack);

static inline double slack_in_focus(const Shape *a, const Shape *b, double slack) {
    return lesser(slack, vec_largest(vec_add(a->half, b->half)) * FOCUS);
}

// What a face of b must gain over one of a to be chosen.
static inline double handicap_of_b(const Posed *a, const Posed *b, double slack) {
    return quat_is_identity(b->turn) && !quat_is_identity(a->turn) ? -slack : slack;
}

// The vertices of any core: a box's, anticlockwise in 2D, and a ball's one are written to `room`.
const Vec *core_vertices(const Shape *shape, Vec room[8], int *count);

// The flat faces of any core; face i of a 2D shape follows vertex i.
const Face *core_faces(const Shape *shape, Face room[6], int *count);

static inline void manifold_begin(TurnedManifold *manifold, Gap gap) {
    manifold->normal = gap.normal;
    manifold->gap = gap.distance;
    manifold->count = 0;
}

// Moves the points that manifold_reduce would keep to the head of a list, and returns how many.
int reduce_points(ManifoldPoint *points, int count, int most, Vec normal, double slack);

// 2D shapes, which are not both balls. The manifold, of the points within a margin, may be null.
Separation polygons_contact(const Posed *a, const Posed *b, double enough, double margin,
                            double slack, TurnedManifold *manifold);

// A 3D shape in some frame. A box, even one that was built as a hull, is a cuboid: its axes are
// along its edges. Those of any other shape are its turn.
typedef struct {
    const Shape *shape;
    Mat3 axes;
    Vec center;
    bool is_cuboid;
    Vec half; // of a cuboid
} Solid;

// In the world's axes, about `origin`.
void solid_from(Solid *solid, const Posed *posed, Vec origin);

Separation cuboids_separation(const Solid *a, const Solid *b, double enough, double slack,
                              double handicap);

// Any two 3D shapes, by the queries of query.h.
Separation solids_separation(const Posed *a, const Posed *b, double slack);

// Add the points to a manifold that has its normal and gap. Neither shape is a ball.
void solids_points(const Solid *a, const Solid *b, Vec origin, double margin, double slack,
                   TurnedManifold *manifold);
void polygon_on_half_space(const Posed *b, double margin, TurnedManifold *manifold);
void solid_on_half_space(const Posed *b, double margin, double slack, TurnedManifold *manifold);

#endif
