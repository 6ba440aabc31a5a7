// Checks that an outline is a convex polygon, and puts its corners in order.
#include "geom/build.h"

// The vertices of an outline that still count, as a ring.
typedef struct {
    const Vec *vertices;
    double tolerance;
    size_t count;
    size_t index[MAX_CONVEX_VERTICES];
} Corners;

static Vec corner(const Corners *corners, size_t i) {
    return corners->vertices[corners->index[i % corners->count]];
}

static void drop_repeats(Corners *corners, size_t vertex_count) {
    corners->count = 0;
    for (size_t i = 0; i < vertex_count; i++) {
        size_t count = corners->count;
        if (count == 0 || vec_largest(vec_sub(corners->vertices[i], corner(corners, count - 1))) >
                              corners->tolerance)
            corners->index[corners->count++] = i;
    }
    while (corners->count > 1 && vec_largest(vec_sub(corner(corners, corners->count - 1),
                                                     corner(corners, 0))) <= corners->tolerance)
        corners->count--;
}

// Twice the area of a triangle, positive if it runs anticlockwise.
static double turn_of(Vec a, Vec b, Vec c) {
    return vec_cross_2d(vec_sub(b, a), vec_sub(c, b));
}

static bool in_line(Vec a, Vec b, Vec c, double tolerance) {
    double span = greater(vec_length(vec_sub(c, a)), vec_length(vec_sub(b, a)));
    return fabs(turn_of(a, b, c)) <= tolerance * span;
}

static bool all_in_line(const Corners *corners) {
    if (corners->count < 3)
        return true;
    Vec first = corner(corners, 0), far = first;
    for (size_t i = 1; i < corners->count; i++)
        if (vec_length(vec_sub(corner(corners, i), first)) > vec_length(vec_sub(far, first)))
            far = corner(corners, i);
    for (size_t i = 1; i < corners->count; i++)
        if (!in_line(first, corner(corners, i), far, corners->tolerance))
            return false;
    return true;
}

static bool is_on_the_way(Vec a, Vec b, Vec c, double tolerance) {
    return in_line(a, b, c, tolerance) && vec_dot(vec_sub(b, a), vec_sub(c, b)) > 0;
}

static void drop_straight_corners(Corners *corners) {
    size_t before;
    do {
        before = corners->count;
        for (size_t i = corners->count; i-- > 0 && corners->count > 3;) {
            if (!is_on_the_way(corner(corners, i + corners->count - 1), corner(corners, i),
                               corner(corners, i + 1), corners->tolerance))
                continue;
            corners->count--;
            for (size_t later = i; later < corners->count; later++)
                corners->index[later] = corners->index[later + 1];
        }
    } while (corners->count < before);
}

static double signed_area(const Corners *corners) {
    double twice = 0;
    for (size_t i = 2; i < corners->count; i++)
        twice += turn_of(corner(corners, 0), corner(corners, i - 1), corner(corners, i));
    return twice / 2;
}

static bool straddles(Vec a, Vec b, Vec c, Vec d) {
    return (turn_of(a, b, c) < 0) != (turn_of(a, b, d) < 0);
}

// The first corner whose next edge crosses another; SIZE_MAX for none.
static size_t find_crossing(const Corners *corners) {
    for (size_t i = 0; i < corners->count; i++)
        for (size_t j = i + 2; j < corners->count - (i == 0); j++) {
            Vec a = corner(corners, i), b = corner(corners, i + 1);
            Vec c = corner(corners, j), d = corner(corners, j + 1);
            if (straddles(a, b, c, d) && straddles(c, d, a, b))
                return i;
        }
    return SIZE_MAX;
}

// The first corner that turns the wrong way or begins a second lap; SIZE_MAX for none.
static size_t find_fault(const Corners *corners, double winding, bool *is_dent) {
    int laps = 0;
    for (size_t i = 0; i < corners->count; i++) {
        Vec a = corner(corners, i + corners->count - 1), b = corner(corners, i);
        Vec c = corner(corners, i + 1);
        laps += points_down(vec_sub(b, a)) && !points_down(vec_sub(c, b));
        *is_dent = turn_of(a, b, c) * winding < 0;
        if (turn_of(a, b, c) * winding <= 0 || laps > 1)
            return i;
    }
    return SIZE_MAX;
}

static bool check_convex(const Build *build, const Corners *corners, double winding) {
    bool is_dent = false;
    size_t fault = find_fault(corners, winding, &is_dent);
    if (fault == SIZE_MAX)
        return true;
    size_t crossing = find_crossing(corners);
    *build->bad_vertex = corners->index[crossing == SIZE_MAX ? fault : crossing];
    if (is_dent && crossing == SIZE_MAX)
        return FAIL(build->error, STATUS_BAD_INPUT,
                    "the polygon is concave at vertex %zu; split it into convex bodies or, if it "
                    "is not dynamic, use \"shape\": \"polyline\" with \"closed\": true",
                    *build->bad_vertex);
    return FAIL(build->error, STATUS_BAD_INPUT,
                "the polygon crosses itself after vertex %zu; list the vertices in order, once "
                "around the outline",
                *build->bad_vertex);
}

static void reverse_faces_and_vertices(const Draft *draft, uint32_t from, uint32_t to) {
    for (; from + 1 < to; from++, to--) {
        Vec vertex = draft->vertices[from];
        Face face = draft->faces[from];
        draft->vertices[from] = draft->vertices[to - 1];
        draft->faces[from] = draft->faces[to - 1];
        draft->vertices[to - 1] = vertex;
        draft->faces[to - 1] = face;
    }
}

// Turns an anticlockwise polygon by its angle and gives it the order that Core describes.
static void finish_polygon(const Build *build, const Draft *draft) {
    uint32_t count = draft->core->vertex_count, first = 0;
    for (uint32_t i = 0; i < count; i++) {
        draft->vertices[i] = rotate(&build->rotation, draft->vertices[i]);
        draft->faces[i].normal = rotate(&build->rotation, draft->faces[i].normal);
        draft->core->first_lower_face += !points_down(draft->faces[i].normal);
        if (i > 0 && points_down(draft->faces[i - 1].normal) &&
            !points_down(draft->faces[i].normal))
            first = i;
    }
    reverse_faces_and_vertices(draft, 0, first);
    reverse_faces_and_vertices(draft, first, count);
    reverse_faces_and_vertices(draft, 0, count);
    center_vertices(build->shape, draft);
    level_faces(draft);
}

static double least_width_of(const Shape *polygon) {
    double least = INFINITY;
    for (uint32_t i = 0; i < polygon->core->face_count; i++) {
        Face face = polygon->core->faces[i];
        least = lesser(least, face.level + shape_reach(polygon, vec_negate(face.normal)));
    }
    return least;
}

bool build_polygon(const Build *build) {
    Corners corners;
    corners.vertices = build->outline->vertices;
    corners.tolerance = outline_tolerance(build->outline);
    drop_repeats(&corners, build->outline->vertex_count);
    if (all_in_line(&corners))
        return FAIL(build->error, STATUS_BAD_INPUT,
                    "the polygon has no area: it needs three vertices that are not in one line; "
                    "for a line, use a segment with \"from\" and \"to\"");
    drop_straight_corners(&corners);
    double area = signed_area(&corners);
    Draft draft;
    size_t count = corners.count;
    if (!check_convex(build, &corners, area < 0 ? -1 : 1) ||
        !draft_core(build, SHAPE_POLYGON, count, count, &draft))
        return false;

    for (size_t i = 0; i < count; i++)
        draft.vertices[i] = corner(&corners, area < 0 ? count - i : i);
    for (size_t i = 0; i < count; i++) {
        Vec backward = vec_sub(draft.vertices[i], draft.vertices[(i + 1) % count]);
        draft.faces[i].normal = vec_left(vec_direction(backward, vec_axis(0, 1)));
    }
    finish_polygon(build, &draft);
    draft.core->volume = fabs(area);
    draft.core->least_width = least_width_of(build->shape);
    return true;
}

// The normals are given, not derived: a very thin box's corners coincide once it is turned.
bool build_turned_rectangle(const Build *build) {
    Draft draft;
    if (!draft_core(build, SHAPE_POLYGON, 4, 4, &draft))
        return false;
    Vec size = build->outline->size, normal = vec_axis(0, 1), signs = vec(1, -1, 0);
    for (int i = 0; i < 4; i++) {
        draft.vertices[i] = vec(signs.x * size.x / 2, signs.y * size.y / 2, 0);
        draft.faces[i].normal = normal;
        normal = vec_left(normal);
        signs = vec_left(signs);
    }
    finish_polygon(build, &draft);
    draft.core->volume = size.x * size.y;
    draft.core->least_width = lesser(size.x, size.y);
    return true;
}
