// Gilbert, Johnson and Keerthi's method for cores that are apart, and van den Bergen's expanding
// polytope for those that are not. Every direction comes from the edges of a simplex, never from
// its nearest point, so it stays exact as the distance falls to nothing.
#include "geom/gjk.h"

#include "geom/polytope.h"

enum { MAX_STEPS = 128, MAX_POLYTOPE_VERTICES = 160 };

typedef struct {
    const Placement *pair;
    double tolerance;
    Gap best;
} Search;

// Points of the Minkowski difference, the newest first, and the gap from them to b's offset.
typedef struct {
    int count;
    Vec points[4];
    Gap gap;
} Simplex;

static Vec probe(Search *search, Vec direction) {
    Vec point = pair_support(search->pair, direction);
    double gap = vec_dot(vec_sub(search->pair->offset, point), direction);
    if (gap > search->best.distance)
        search->best = (Gap){gap, direction};
    return point;
}

// Measuring from the nearer of two points keeps the digits when the target is close to one.
static Vec nearer_end(Vec target, Vec a, Vec b) {
    return vec_largest(vec_sub(target, a)) <= vec_largest(vec_sub(target, b)) ? a : b;
}

static Simplex nearest_on_point(Vec target, Vec a) {
    Vec away = vec_sub(target, a);
    return (Simplex){1, {a}, {vec_length(away), vec_direction(away, vec_axis(0, 1))}};
}

static Simplex nearest_on_segment(Vec target, Vec a, Vec b) {
    Vec edge = vec_sub(b, a), away = vec_sub(target, nearer_end(target, a, b));
    if (vec_dot(vec_sub(target, a), edge) <= 0)
        return nearest_on_point(target, a);
    if (vec_dot(vec_sub(target, b), edge) >= 0)
        return nearest_on_point(target, b);
    Vec along = vec_direction(edge, vec_axis(0, 1));
    Vec outward = vec_cross(vec_cross(along, away), along);
    Vec normal = vec_is_zero(outward) ? vec_perpendicular(along) : vec_direction(outward, along);
    return (Simplex){2, {a, b}, {vec_length(outward), normal}};
}

static bool is_beyond_edge(Vec target, Vec from, Vec to, Vec normal) {
    Vec away = vec_sub(target, nearer_end(target, from, to));
    return vec_dot(vec_cross(vec_sub(to, from), away), normal) < 0;
}

static Simplex nearer(Simplex a, Simplex b) {
    return a.gap.distance <= b.gap.distance ? a : b;
}

static Simplex nearest_on_triangle(Vec target, Vec a, Vec b, Vec c) {
    Vec normal = vec_direction(triangle_normal(a, b, c), vec_zero()), corners[4] = {a, b, c, a};
    Simplex nearest = {.gap.distance = INFINITY};
    for (int i = 0; i < 3; i++)
        if (vec_is_zero(normal) || is_beyond_edge(target, corners[i], corners[i + 1], normal))
            nearest = nearer(nearest, nearest_on_segment(target, corners[i], corners[i + 1]));
    if (nearest.count > 0)
        return nearest;
    double height = vec_dot(vec_sub(target, a), normal);
    return (Simplex){3, {a, b, c}, {fabs(height), height < 0 ? vec_negate(normal) : normal}};
}

// The target is known to be on a's side of the base. If it is inside, all four points are kept.
static Simplex nearest_on_tetrahedron(Vec target, Vec a, const Simplex *base) {
    const Vec *points = base->points;
    bool upright = vec_dot(triangle_normal(points[0], points[1], points[2]), base->gap.normal) > 0;
    Simplex nearest = {.gap.distance = INFINITY};
    for (int i = 0; i < 3; i++) {
        Vec b = points[i], c = points[(i + (upright ? 1 : 2)) % 3];
        if (vec_dot(triangle_normal(a, b, c), vec_sub(target, nearer_end(target, b, c))) > 0)
            nearest = nearer(nearest, nearest_on_triangle(target, a, b, c));
    }
    if (nearest.count > 0)
        return nearest;
    return (Simplex){4, {a, points[0], points[1], points[2]}, {0, base->gap.normal}};
}

static Simplex extend(const Simplex *simplex, Vec point, Vec target) {
    if (simplex->count == 1)
        return nearest_on_segment(target, point, simplex->points[0]);
    if (simplex->count == 2)
        return nearest_on_triangle(target, point, simplex->points[0], simplex->points[1]);
    return nearest_on_tetrahedron(target, point, simplex);
}

// True if that settles the gap; otherwise the simplex holds the offset, or all but does.
static bool close_in(Search *search, Simplex *simplex) {
    Vec target = search->pair->offset;
    *simplex = nearest_on_point(target, probe(search, vec_direction(target, vec_axis(0, 1))));
    for (int step = 0; step < MAX_STEPS && simplex->count < 4; step++) {
        Vec point = probe(search, simplex->gap.normal);
        if (simplex->gap.distance - search->best.distance <= search->tolerance)
            return true;
        if (vec_dot(vec_sub(point, simplex->points[0]), simplex->gap.normal) <= 0)
            break;
        *simplex = extend(simplex, point, target);
    }
    return search->best.distance >= -search->tolerance;
}

// Makes a simplex that has stopped short up to a tetrahedron, as far as the solid has the depth.
static void fill_out(Search *search, Simplex *simplex) {
    Vec *points = simplex->points;
    for (; simplex->count < 4; simplex->count++) {
        Vec direction = simplex->gap.normal;
        if (simplex->count == 3)
            direction = vec_direction(triangle_normal(points[0], points[1], points[2]), direction);
        else if (simplex->count == 2)
            direction = vec_perpendicular(vec_direction(vec_sub(points[1], points[0]), direction));
        Vec ahead = probe(search, direction), behind = probe(search, vec_negate(direction));
        bool more_ahead = vec_dot(vec_sub(vec_middle(ahead, behind), points[0]), direction) >= 0;
        points[simplex->count] = more_ahead ? ahead : behind;
    }
}

static Face nearest_face(const Polytope *polytope, Vec target) {
    Face nearest = polytope->triangles[0].face;
    double highest = -INFINITY;
    for (int i = 0; i < polytope->triangle_count; i++) {
        Face face = polytope->triangles[i].face;
        double height = vec_dot(face.normal, target) - face.level;
        if (height > highest) {
            highest = height;
            nearest = face;
        }
    }
    return nearest;
}

static void expand(Search *search, const Simplex *simplex) {
    PolytopeVertex vertices[MAX_POLYTOPE_VERTICES];
    Triangle triangles[POLYTOPE_TRIANGLES(MAX_POLYTOPE_VERTICES)];
    uint8_t edge_bits[POLYTOPE_EDGE_BYTES(MAX_POLYTOPE_VERTICES)] = {0};
    Polytope polytope = {.capacity = MAX_POLYTOPE_VERTICES,
                         .vertices = vertices,
                         .triangles = triangles,
                         .edge_bits = edge_bits};
    if (!polytope_begin(&polytope, pair_half(search->pair), simplex->points))
        return;
    Vec target = search->pair->offset;
    for (;;) {
        Face face = nearest_face(&polytope, target);
        Vec point = probe(search, face.normal);
        double at_most = vec_dot(face.normal, target) - face.level;
        if (at_most - search->best.distance <= search->tolerance || !polytope_add(&polytope, point))
            return;
    }
}

Gap gjk_gap(const Placement *pair, double tolerance) {
    Search search = {pair, tolerance, {-INFINITY, vec_axis(0, 1)}};
    Simplex simplex;
    if (!close_in(&search, &simplex)) {
        fill_out(&search, &simplex);
        expand(&search, &simplex);
    }
    return search.best;
}
