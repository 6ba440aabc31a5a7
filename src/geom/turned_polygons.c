// Any two turned 2D shapes: the face that the other shape stands furthest over, and the edge of
// that shape which lies against it.
#include "base/inline.h"
#include "geom/turned_kernel.h"

typedef struct {
    double x, y;
} Xy;

// A vertex, and the normal of the face that follows it.
typedef struct {
    Xy at, normal;
} Corner;

// In the world's axes. The last corner repeats the first; a ball has one, and no face.
typedef struct {
    int count;
    double radius;
    Corner corners[MAX_CONVEX_VERTICES + 1];
} Polygon;

// A face, the other polygon's lowest vertex, and the height of that over the face.
typedef struct {
    double height;
    int face, vertex;
    bool is_square; // as in a Separation
} Standing;

INLINE Xy xy_sub(Xy a, Xy b) {
    return (Xy){a.x - b.x, a.y - b.y};
}
INLINE Xy xy_add_scaled(Xy a, Xy b, double factor) {
    return (Xy){a.x + b.x * factor, a.y + b.y * factor};
}
INLINE double xy_dot(Xy a, Xy b) {
    return a.x * b.x + a.y * b.y;
}
INLINE Xy xy_left(Xy a) {
    return (Xy){-a.y, a.x};
}

INLINE void place(Polygon *polygon, const Posed *posed, Vec origin) {
    const Shape *shape = posed->shape;
    Quat turn = posed->turn;
    Xy right = {1 - 2 * turn.z * turn.z, 2 * turn.w * turn.z}, up = xy_left(right), zero = {0, 0};
    Xy center = {posed->center.x - origin.x, posed->center.y - origin.y};
    Corner *corners = polygon->corners;
    polygon->radius = shape->radius;
    if (shape->core) {
        polygon->count = (int)shape->core->vertex_count;
        int i = 0;
        do {
            Vec at = shape->core->vertices[i], normal = shape->core->faces[i].normal;
            corners[i].at = xy_add_scaled(xy_add_scaled(center, right, at.x), up, at.y);
            corners[i].normal =
                xy_add_scaled((Xy){right.x * normal.x, right.y * normal.x}, up, normal.y);
        } while (++i < polygon->count);
    } else if (shape->kind == SHAPE_BOX) {
        Xy east = xy_add_scaled(center, right, shape->half.x);
        Xy west = xy_add_scaled(center, right, -shape->half.x);
        polygon->count = 4;
        corners[0] = (Corner){xy_add_scaled(east, up, -shape->half.y), right};
        corners[1] = (Corner){xy_add_scaled(east, up, shape->half.y), up};
        corners[2] = (Corner){xy_add_scaled(west, up, shape->half.y), xy_sub(zero, right)};
        corners[3] = (Corner){xy_add_scaled(west, up, -shape->half.y), xy_sub(zero, up)};
    } else {
        polygon->count = 1;
        corners[0] = (Corner){center, zero};
    }
    corners[polygon->count] = corners[0];
}

INLINE Standing stand_on(const Polygon *own, int face, const Polygon *other) {
    Xy normal = own->corners[face].normal;
    Standing standing = {xy_dot(normal, other->corners[0].at), face, 0, false};
    for (int i = 1; i < other->count; i++) {
        double height = xy_dot(normal, other->corners[i].at);
        standing.vertex = height < standing.height ? i : standing.vertex;
        standing.height = lesser(height, standing.height);
    }
    standing.height -= xy_dot(normal, own->corners[face].at);
    return standing;
}

// Whether a point lies over a face, and well within its ends.
INLINE bool is_over(const Corner *face, Xy point) {
    Xy tangent = xy_left(face->normal);
    double length = xy_dot(xy_sub(face[1].at, face->at), tangent);
    return fabs(xy_dot(xy_sub(point, face->at), tangent) - length / 2) < 0.49 * length;
}

// The best face of `own`, if it beats `bar`. It starts with the one that faces most `toward` the
// other shape, whose lowest vertex then rules out most of the rest.
INLINE Standing best_face(const Polygon *own, const Polygon *other, Xy toward, double bar,
                          double enough, double slack) {
    if (own->count == 1)
        return (Standing){-INFINITY, 0, 0, false};
    int first = 0;
    double most = xy_dot(own->corners[0].normal, toward);
    for (int i = 1; i < own->count; i++) {
        double facing = xy_dot(own->corners[i].normal, toward);
        first = facing > most ? i : first;
        most = greater(facing, most);
    }
    Standing best = stand_on(own, first, other);
    Xy lowest = other->corners[best.vertex].at;
    best.is_square =
        best.height > -slack && own->count > 2 && is_over(&own->corners[first], lowest);
    if (best.height > enough || best.is_square)
        return best;
    bar = greater(bar, best.height);
    for (int i = 0; i < own->count; i++) {
        const Corner *corner = &own->corners[i];
        if (xy_dot(corner->normal, xy_sub(lowest, corner->at)) <= bar || i == first)
            continue;
        Standing rival = stand_on(own, i, other);
        lowest = other->corners[rival.vertex].at;
        if (rival.height > bar) {
            best = rival;
            bar = rival.height;
        }
    }
    return best;
}

// The edge at a vertex that faces most against a normal.
INLINE int edge_against(const Polygon *polygon, int vertex, Xy normal) {
    int before = (vertex == 0 ? polygon->count : vertex) - 1;
    return xy_dot(polygon->corners[before].normal, normal) <
                   xy_dot(polygon->corners[vertex].normal, normal)
               ? before
               : vertex;
}

INLINE int after(const Polygon *polygon, int vertex) {
    return vertex + 1 == polygon->count ? 0 : vertex + 1;
}

// The other polygon's edge as a face sees it: x runs along the face from its start, and y is the
// height over it. End 0 of the edge is the one toward the face's start.
typedef struct {
    Xy start, normal;
    double length;
    Xy ends[2];
    int lowest;     // of those
    int corner;     // the end of the face that is nearest to an end of the edge, or -1
    Xy from_corner; // to that end
} View;

INLINE View view_from(const Corner *face, const Corner *edge, bool first_is_lowest) {
    Xy normal = face->normal, tangent = xy_left(normal);
    Xy first = xy_sub(edge[1].at, face->at), second = xy_sub(edge[0].at, face->at);
    return (View){face->at,
                  normal,
                  xy_dot(xy_sub(face[1].at, face->at), tangent),
                  {{xy_dot(first, tangent), xy_dot(first, normal)},
                   {xy_dot(second, tangent), xy_dot(second, normal)}},
                  first_is_lowest,
                  -1,
                  {0, 0}};
}

// The distance between cores that do not overlap, where that is between two of their vertices.
INLINE double find_corner(View *view, double height, double slack) {
    Xy low = view->ends[view->lowest], high = view->ends[!view->lowest];
    if (height < -slack || (low.x >= 0 && low.x <= view->length))
        return height;
    int corner = low.x > 0;
    Xy end = {corner ? view->length : 0, 0}, away = xy_sub(low, end), edge = xy_sub(high, low);
    if (xy_dot(away, edge) < 0) {
        away = xy_sub(high, end);
        if (xy_dot(away, edge) > 0)
            return height;
    }
    double distance = sqrt(xy_dot(away, away));
    if (distance <= greater(height, 0) + slack)
        return height;
    view->corner = corner;
    view->from_corner = away;
    return distance;
}

INLINE Xy in_world(const View *view, Xy from, Xy seen) {
    return xy_add_scaled(xy_add_scaled(from, xy_left(view->normal), seen.x), view->normal, seen.y);
}

// The edge's end, or where the edge passes over the end of the face.
INLINE Xy clipped_end(const View *view, int end) {
    Xy own = view->ends[end], other = view->ends[!end];
    double x = clamp(own.x, 0, view->length);
    if (x == own.x || own.x == other.x)
        return (Xy){x, own.y};
    return (Xy){x, own.y + (other.y - own.y) * clamp((x - own.x) / (other.x - own.x), 0, 1)};
}

// The radii are those of the face's shape and of the edge's. `ids` are for the two ends.
INLINE void add_points(const View *view, const double radii[2], const uint64_t ids[2], Vec origin,
                       double margin, double slack, TurnedManifold *manifold) {
    Xy spots[2] = {clipped_end(view, 0), clipped_end(view, 1)};
    int nearest = view->corner >= 0 ? view->corner : spots[1].y < spots[0].y;
    bool is_single = spots[1].x - spots[0].x <= slack;
    Xy start = {view->start.x + origin.x, view->start.y + origin.y};
    for (int end = 0; end < 2; end++) {
        double gap = end == nearest ? manifold->gap
                                    : greater(spots[end].y - radii[0] - radii[1], manifold->gap);
        if (gap > margin || (is_single && end != nearest))
            continue;
        Xy seen = {spots[end].x, radii[0] + gap / 2};
        if (end == view->corner)
            seen = xy_add_scaled((Xy){end ? view->length : 0, 0}, view->from_corner, seen.y);
        Xy at = in_world(view, start, seen);
        manifold->points[manifold->count++] = (ManifoldPoint){vec(at.x, at.y, 0), gap, ids[end]};
    }
}

Separation polygons_contact(const Posed *a, const Posed *b, double enough, double margin,
                            double slack, TurnedManifold *manifold) {
    Polygon of_a, of_b;
    place(&of_a, a, a->center);
    place(&of_b, b, a->center);
    Xy toward = {b->center.x - a->center.x, b->center.y - a->center.y}, zero = {0, 0};
    double radius = of_a.radius + of_b.radius, handicap = handicap_of_b(a, b, slack);
    enough = enough + radius + slack;
    Standing best = best_face(&of_a, &of_b, toward, -INFINITY, enough, slack);
    bool flipped = false;
    if (best.height <= enough && !(best.is_square && handicap > 0)) {
        double bar = best.height + handicap;
        Standing rival = best_face(&of_b, &of_a, xy_sub(zero, toward), bar, enough, slack);
        flipped = rival.height > bar;
        best = flipped ? rival : best;
    }
    const Polygon *own = flipped ? &of_b : &of_a, *other = flipped ? &of_a : &of_b;
    Xy normal = own->corners[best.face].normal;
    Separation found = {.owner = flipped ? FACE_OF_B : FACE_OF_A, .is_square = best.is_square};
    if (best.height > enough) {
        normal = flipped ? xy_sub(zero, normal) : normal;
        found.gap = (Gap){best.height - radius, vec(normal.x, normal.y, 0)};
        if (manifold)
            manifold_begin(manifold, found.gap);
        return found;
    }

    int edge = edge_against(other, best.vertex, normal);
    View view = view_from(&own->corners[best.face], &other->corners[edge], edge == best.vertex);
    double distance = find_corner(&view, best.height, slack);
    if (view.corner >= 0) {
        view.from_corner = (Xy){view.from_corner.x / distance, view.from_corner.y / distance};
        normal = in_world(&view, zero, view.from_corner);
        found.owner = FACE_OF_NEITHER;
    }
    normal = flipped ? xy_sub(zero, normal) : normal;
    found.gap = (Gap){distance - radius, vec(normal.x, normal.y, 0)};
    if (manifold)
        manifold_begin(manifold, found.gap);
    if (!manifold || found.gap.distance > margin)
        return found;

    // Each end is named by the two vertices there, whichever of them it is at.
    int own_shift = flipped ? 0 : 16, other_shift = 16 - own_shift;
    uint64_t ids[2] = {
        (uint64_t)best.face << own_shift | (uint64_t)after(other, edge) << other_shift,
        (uint64_t)after(own, best.face) << own_shift | (uint64_t)edge << other_shift};
    add_points(&view, (double[2]){own->radius, other->radius}, ids, a->center, margin, slack,
               manifold);
    return found;
}

void polygon_on_half_space(const Posed *b, double margin, TurnedManifold *manifold) {
    Polygon polygon;
    place(&polygon, b, b->center);
    Xy normal = {manifold->normal.x, manifold->normal.y};
    int lowest = 0;
    for (int i = 1; i < polygon.count; i++)
        if (xy_dot(normal, polygon.corners[i].at) < xy_dot(normal, polygon.corners[lowest].at))
            lowest = i;
    int edge = edge_against(&polygon, lowest, normal), ends[2] = {edge, after(&polygon, edge)};
    for (int i = 0; i < 2; i++) {
        Xy at = polygon.corners[ends[i]].at;
        double rise = xy_dot(normal, at) - xy_dot(normal, polygon.corners[lowest].at);
        double gap = manifold->gap + rise;
        at = xy_add_scaled(at, normal, -(polygon.radius + gap / 2));
        if (gap <= margin)
            manifold->points[manifold->count++] =
                (ManifoldPoint){vec_add(b->center, vec(at.x, at.y, 0)), gap, (uint64_t)ends[i]};
    }
}
