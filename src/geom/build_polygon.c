// Checks that an outline is a polygon, and puts its corners in order or splits it.
#include "geom/query.h"
#include "geom/ring.h"
#include "geom/split.h"

#include <string.h>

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

static bool straddles(Vec a, Vec b, Vec c, Vec d, double tolerance) {
    return (turn_of(a, b, c) < 0) != (turn_of(a, b, d) < 0) && !in_line(a, b, c, tolerance) &&
           !in_line(a, b, d, tolerance);
}

// The first corner whose next edge crosses another; SIZE_MAX for none.
static size_t find_crossing(const Corners *corners) {
    for (size_t i = 0; i < corners->count; i++)
        for (size_t j = i + 2; j < corners->count - (i == 0); j++) {
            Vec a = corner(corners, i), b = corner(corners, i + 1);
            Vec c = corner(corners, j), d = corner(corners, j + 1);
            if (straddles(a, b, c, d, corners->tolerance) &&
                straddles(c, d, a, b, corners->tolerance))
                return i;
        }
    return SIZE_MAX;
}

// The first corner that turns the wrong way or begins a second lap; SIZE_MAX for none.
static size_t find_fault(const Corners *corners, double winding) {
    int laps = 0;
    for (size_t i = 0; i < corners->count; i++) {
        Vec a = corner(corners, i + corners->count - 1), b = corner(corners, i);
        Vec c = corner(corners, i + 1);
        laps += points_down(vec_sub(b, a)) && !points_down(vec_sub(c, b));
        if (turn_of(a, b, c) * winding <= 0 || laps > 1)
            return i;
    }
    return SIZE_MAX;
}

// Whether the edges' direction goes round just once, and never doubles back.
static bool makes_one_lap(const Corners *corners, double winding) {
    int half_laps = 0;
    for (size_t i = 0; i < corners->count; i++) {
        Vec a = corner(corners, i + corners->count - 1), b = corner(corners, i);
        Vec c = corner(corners, i + 1);
        if (in_line(a, b, c, corners->tolerance))
            return false;
        if (points_down(vec_sub(b, a)) != points_down(vec_sub(c, b)))
            half_laps += turn_of(a, b, c) * winding > 0 ? 1 : -1;
    }
    return half_laps == 2;
}

static bool crosses_itself(const Build *build, size_t vertex) {
    *build->bad_vertex = vertex;
    return FAIL(build->error, STATUS_BAD_INPUT,
                "the polygon crosses itself after vertex %zu; list the vertices in order, once "
                "around the outline",
                vertex);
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

static void copy_anticlockwise(const Corners *corners, double area, Vec *ring) {
    for (size_t i = 0; i < corners->count; i++)
        ring[i] = corner(corners, area < 0 ? corners->count - i : i);
}

static bool keep_own_ring(const Build *build, Core *core) {
    Ring *ring = arena_alloc(build->arena, 1, sizeof *ring);
    Side *sides = arena_alloc(build->arena, 2 * (size_t)core->vertex_count + 1, sizeof *sides);
    if (!ring || !sides)
        return OUT_OF_MEMORY(build->error);
    *ring = merge_edges(build->shape, build->shape, sides);
    core->ring = ring;
    return true;
}

static bool build_convex(const Build *build, const Corners *corners, double area) {
    Draft draft;
    size_t count = corners->count;
    if (!draft_core(build, SHAPE_POLYGON, count, count, &draft))
        return false;
    copy_anticlockwise(corners, area, draft.vertices);
    for (size_t i = 0; i < count; i++) {
        Vec backward = vec_sub(draft.vertices[i], draft.vertices[(i + 1) % count]);
        draft.faces[i].normal = vec_left(vec_direction(backward, vec_axis(0, 1)));
    }
    finish_polygon(build, &draft);
    draft.core->volume = fabs(area);
    draft.core->least_width = least_width_of(build->shape);
    return keep_own_ring(build, draft.core);
}

// The draft's vertices are the ring that was split, and are not yet turned.
static bool build_pieces(const Build *build, const Draft *draft, const Pieces *pieces) {
    Part *parts = arena_alloc(build->arena, pieces->count, sizeof *parts);
    if (!parts)
        return OUT_OF_MEMORY(build->error);
    Corners corners;
    corners.vertices = draft->vertices;
    corners.tolerance = outline_tolerance(build->outline);
    for (size_t i = 0; i < pieces->count; i++) {
        corners.count = pieces->starts[i + 1] - pieces->starts[i];
        memcpy(corners.index, pieces->corners + pieces->starts[i], corners.count * sizeof(size_t));
        drop_straight_corners(&corners);
        Build piece = build_for_part(build, &parts[i]);
        if (!build_convex(&piece, &corners, signed_area(&corners)))
            return false;
    }
    for (uint32_t i = 0; i < draft->core->vertex_count; i++)
        draft->vertices[i] = rotate(&build->rotation, draft->vertices[i]);
    center_vertices(build->shape, draft);
    for (size_t i = 0; i < pieces->count; i++)
        parts[i].center = vec_sub(shape_center(&parts[i].shape), draft->core->center);
    return plant_parts(build, draft->core, parts, (uint32_t)pieces->count);
}

// The narrowest piece may be a sliver that only the cutting made. A strip's thickness is twice its
// area over its perimeter.
static double limb_width(const Shape *concave) {
    const Core *core = concave->core;
    double perimeter = 0, narrowest = INFINITY;
    for (uint32_t i = 0; i < core->vertex_count; i++)
        perimeter +=
            vec_length(vec_sub(core->vertices[(i + 1) % core->vertex_count], core->vertices[i]));
    for (uint32_t i = 0; i < shape_part_count(concave); i++)
        narrowest = lesser(narrowest, shape_least_width(&shape_part(concave, i)->shape));
    return greater(narrowest, 2 * core->volume / perimeter);
}

// As they may if the outline crosses itself only at vertices, or along edges that it runs twice.
static bool pieces_overlap(const Shape *concave, double tolerance) {
    for (uint32_t i = 0; i < shape_part_count(concave); i++)
        for (uint32_t j = 0; j < i; j++) {
            const Part *a = shape_part(concave, i), *b = shape_part(concave, j);
            Aabb of_a = aabb_around(a->center, a->shape.half);
            Aabb of_b = aabb_around(b->center, b->shape.half);
            Placement pair = {&a->shape, &b->shape, vec_sub(b->center, a->center), tolerance};
            if (aabb_meets(&of_a, &of_b) && gap_between(&pair).distance < -256 * tolerance)
                return true;
        }
    return false;
}

static bool build_concave(const Build *build, const Corners *corners, double area, size_t dent) {
    size_t crossing = find_crossing(corners);
    if (crossing != SIZE_MAX || !makes_one_lap(corners, area < 0 ? -1 : 1))
        return crosses_itself(build, corners->index[crossing == SIZE_MAX ? dent : crossing]);
    Draft draft;
    if (!draft_core(build, SHAPE_COMPOUND, corners->count, 0, &draft))
        return false;
    copy_anticlockwise(corners, area, draft.vertices);
    draft.core->volume = fabs(area);
    Arena scratch = {0};
    Pieces pieces;
    bool built =
        (split_polygon(draft.vertices, corners->count, corners->tolerance, &scratch, &pieces) ||
         OUT_OF_MEMORY(build->error)) &&
        (pieces.count > 0 || crosses_itself(build, corners->index[dent])) &&
        build_pieces(build, &draft, &pieces) &&
        (!pieces_overlap(build->shape, corners->tolerance) ||
         crosses_itself(build, corners->index[dent]));
    arena_free(&scratch);
    if (built)
        draft.core->least_width = limb_width(build->shape);
    return built;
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
    size_t fault = find_fault(&corners, area < 0 ? -1 : 1);
    return fault == SIZE_MAX ? build_convex(build, &corners, area)
                             : build_concave(build, &corners, area, fault);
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
