// Two turned boxes in 3D, by their fifteen separating axes.
#include "base/inline.h"
#include "geom/turned_kernel.h"

// The cosine up to which a hull's faces are square to each other.
#define SQUARE 0x1p-49

// Edges whose sine has a smaller square are parallel, and faces stand in for them.
#define PARALLEL 0x1p-100

static bool is_cuboid_hull(const Shape *shape) {
    if (shape->kind != SHAPE_HULL || shape->core->vertex_count != 8 || shape->core->face_count != 6)
        return false;
    const Face *faces = shape->core->faces;
    for (int i = 0; i < 6; i += 2)
        if (!vec_equal(faces[i].normal, vec_negate(faces[i + 1].normal)) ||
            faces[i].level != faces[i + 1].level ||
            fabs(vec_dot(faces[i].normal, faces[(i + 2) % 6].normal)) > SQUARE)
            return false;
    return true;
}

void solid_from(Solid *solid, const Posed *posed, Vec origin) {
    const Shape *shape = posed->shape;
    solid->shape = shape;
    solid->axes = mat3_from_quat(posed->turn);
    solid->center = vec_sub(posed->center, origin);
    solid->half = shape->half;
    solid->is_cuboid = shape->kind == SHAPE_BOX;
    if (solid->is_cuboid || !is_cuboid_hull(shape))
        return;
    Mat3 turn = solid->axes;
    solid->is_cuboid = true;
    for (size_t i = 0; i < 3; i++) {
        solid->axes.column[i] = mat3_apply(&turn, shape->core->faces[2 * i].normal);
        solid->half.at[i] = shape->core->faces[2 * i].level;
    }
}

// One box as the other sees it.
typedef struct {
    Mat3 axes;
    Vec center, half;
} Guest;

typedef struct {
    double gap;
    int axis;
} Best;

INLINE Vec shadows(const Guest *guest) {
    Mat3 lengths = {{vec_abs(guest->axes.column[0]), vec_abs(guest->axes.column[1]),
                     vec_abs(guest->axes.column[2])}};
    return mat3_apply(&lengths, guest->half);
}

INLINE Best best_face(Vec half, const Guest *guest, double slack) {
    Vec gaps = vec_sub(vec_sub(vec_abs(guest->center), half), shadows(guest));
    Best best = gaps.y > gaps.x + slack ? (Best){gaps.y, 1} : (Best){gaps.x, 0};
    return gaps.z > best.gap + slack ? (Best){gaps.z, 2} : best;
}

// Along the host's edge i crossed with the guest's edge j. Every term shrinks with the sine
// between them, so that edges which are all but parallel lose no digits.
INLINE void try_edges(Vec half, const Guest *guest, int i, int j, double slack, Best *best) {
    int u = (i + 1) % 3, v = (i + 2) % 3, k = (j + 1) % 3, m = (j + 2) % 3;
    const Vec *axes = guest->axes.column;
    double along_u = -axes[j].at[v], along_v = axes[j].at[u];
    double square = along_u * along_u + along_v * along_v;
    double gap = fabs(guest->center.at[u] * along_u + guest->center.at[v] * along_v) -
                 half.at[u] * fabs(along_u) - half.at[v] * fabs(along_v) -
                 guest->half.at[k] * fabs(axes[k].at[u] * along_u + axes[k].at[v] * along_v) -
                 guest->half.at[m] * fabs(axes[m].at[u] * along_u + axes[m].at[v] * along_v);
    double length = sqrt(square);
    if (gap > (best->gap + slack) * length && square > PARALLEL)
        *best = (Best){gap / length, 3 * i + j};
}

INLINE void try_edges_of(Vec half, const Guest *guest, int i, double slack, Best *best) {
    try_edges(half, guest, i, 0, slack, best);
    try_edges(half, guest, i, 1, slack, best);
    try_edges(half, guest, i, 2, slack, best);
}

INLINE Vec beyond(Vec half, Vec point) {
    return vec_sub(point, vec_max(vec_negate(half), vec_min(point, half)));
}

// The shortest way from the host to a vertex of the guest.
static Vec to_nearest_vertex(Vec half, const Guest *guest) {
    Vec nearest = vec_zero(), arms[3];
    for (int i = 0; i < 3; i++)
        arms[i] = vec_scale(guest->axes.column[i], guest->half.at[i]);
    Vec diagonals[2] = {vec_add(arms[0], arms[1]), vec_sub(arms[0], arms[1])};
    Vec caps[2] = {vec_add(guest->center, arms[2]), vec_sub(guest->center, arms[2])};
    double least = INFINITY;
    for (int i = 0; i < 8; i++) {
        Vec away = beyond(half, vec_add_scaled(caps[i & 1], diagonals[i >> 1 & 1], i & 4 ? -1 : 1));
        if (vec_dot(away, away) < least) {
            least = vec_dot(away, away);
            nearest = away;
        }
    }
    return nearest;
}

// Whether the guest's lowest vertex is over the face, so that nothing is nearer.
INLINE bool stands_over(Vec half, const Guest *guest, int axis) {
    Vec lowest = guest->center;
    for (int i = 0; i < 3; i++) {
        bool rises = (guest->axes.column[i].at[axis] > 0) == (guest->center.at[axis] > 0);
        lowest = vec_add_scaled(lowest, guest->axes.column[i],
                                rises ? -guest->half.at[i] : guest->half.at[i]);
    }
    lowest.at[axis] = 0;
    return vec_is_zero(beyond(half, lowest));
}

static double reach_of(const Solid *cuboid, Vec direction) {
    return vec_dot(cuboid->half, vec_abs(mat3_unapply(&cuboid->axes, direction)));
}

// Boxes that are apart may be nearest at a vertex that is over no face.
static void try_vertices(const Solid *a, const Solid *b, const Guest guests[2], double slack,
                         Separation *found) {
    Vec from_a = to_nearest_vertex(a->half, &guests[0]);
    Vec from_b = to_nearest_vertex(b->half, &guests[1]);
    Vec away = vec_dot(from_a, from_a) <= vec_dot(from_b, from_b)
                   ? mat3_apply(&a->axes, from_a)
                   : mat3_apply(&b->axes, vec_negate(from_b));
    Vec normal = vec_direction(away, found->gap.normal);
    double gap =
        vec_dot(vec_sub(b->center, a->center), normal) - reach_of(a, normal) - reach_of(b, normal);
    if (gap > found->gap.distance + slack)
        *found = (Separation){{gap, normal}, FACE_OF_NEITHER, false};
}

INLINE Vec pointing(Vec direction, Vec toward) {
    return vec_dot(direction, toward) < 0 ? vec_sub(vec_zero(), direction) : direction;
}

Separation cuboids_separation(const Solid *a, const Solid *b, double enough, double slack,
                              double handicap) {
    Vec offset = vec_sub(b->center, a->center);
    Mat3 r = {{mat3_unapply(&a->axes, b->axes.column[0]), mat3_unapply(&a->axes, b->axes.column[1]),
               mat3_unapply(&a->axes, b->axes.column[2])}};
    const Vec *c = r.column;
    Guest guests[2] = {
        {r, mat3_unapply(&a->axes, offset), b->half},
        {{{vec(c[0].x, c[1].x, c[2].x), vec(c[0].y, c[1].y, c[2].y), vec(c[0].z, c[1].z, c[2].z)}},
         mat3_unapply(&b->axes, vec_negate(offset)),
         a->half}};
    Best of_a = best_face(a->half, &guests[0], slack), of_b = best_face(b->half, &guests[1], slack);
    bool flipped = of_b.gap > of_a.gap + handicap;
    const Solid *host = flipped ? b : a;
    Best face = flipped ? of_b : of_a;
    Separation found = {{face.gap, pointing(host->axes.column[face.axis], offset)},
                        flipped ? FACE_OF_B : FACE_OF_A,
                        false};
    if (face.gap > enough ||
        (face.gap >= 0 && stands_over(host->half, &guests[flipped], face.axis)))
        return found;

    Best edges = {face.gap, -1};
    try_edges_of(a->half, &guests[0], 0, slack, &edges);
    try_edges_of(a->half, &guests[0], 1, slack, &edges);
    try_edges_of(a->half, &guests[0], 2, slack, &edges);
    if (edges.axis >= 0) {
        Vec across = vec_unit(vec_cross(vec_axis(edges.axis / 3, 1), c[edges.axis % 3]));
        found = (Separation){
            {edges.gap, pointing(mat3_apply(&a->axes, across), offset)}, FACE_OF_NEITHER, false};
    }
    if (found.gap.distance > 0 && found.gap.distance <= enough)
        try_vertices(a, b, guests, slack, &found);
    return found;
}
