// Random shapes, and a slow account of their geometry that owes nothing to src/geom but vectors.
#ifndef TESTS_GEOM_REFERENCE_H
#define TESTS_GEOM_REFERENCE_H

#include "base/hash.h"
#include "geom/shape.h"

typedef struct {
    const char *name;
    int dimensions;
    OutlineKind kind;
    bool turned;
} Species;

enum { SPECIES_PAIRS = 2 * 7 * 7, MAX_MODEL_VERTICES = 8 };

// Each ordered pair of species of one dimension, for an index below SPECIES_PAIRS.
void species_pair(int index, const Species **a, const Species **b);

// The hull of the vertices, grown by `rounding` and, for a cylinder, by a disc square to `axis`.
typedef struct {
    Shape shape;
    int vertex_count;
    Vec vertices[MAX_MODEL_VERTICES]; // relative to the shape's centre
    double rounding, disc;
    Vec axis;
} Model;

Vec random_unit(Random *random, int dimensions);

// A shape that measures up to a few times `size`. It lasts as those of shapes.h do.
Model random_model(Random *random, const Species *species, double size);

// The direction between two of the vertices; any direction for a ball.
Vec random_edge(Random *random, const Model *model);

// A point of the model's front along a unit vector: anywhere on it, if that is an edge or a face.
Vec random_front_point(Random *random, const Model *model, Vec facing);

Vec model_inside_point(const Model *model);

double reference_gap_along(const Model *a, const Model *b, Vec offset, Vec normal);

// The widest gap along any direction that could be the best. With a cylinder it is good to about
// 1e-7 while the shapes are apart, and may be too low when they overlap.
double reference_distance(const Model *a, const Model *b, Vec offset);

// Where between two times the distance is least.
double reference_closest_time(const Model *a, const Model *b, Vec offset, Vec velocity, double from,
                              double to);

// When the shapes touch, between a time at which they are apart and one at which they are not.
double reference_touch_time(const Model *a, const Model *b, Vec offset, Vec velocity, double apart,
                            double inside);

#endif
