#include "geom/polytope.h"

enum { GRID_BITS = 35, NO_VERTEX = -1 };

Vec triangle_normal(Vec a, Vec b, Vec c) {
    Vec ab = vec_sub(b, a), bc = vec_sub(c, b), ca = vec_sub(a, c);
    double first = vec_dot(ab, ab), second = vec_dot(bc, bc), third = vec_dot(ca, ca);
    if (first >= second && first >= third)
        return vec_cross(bc, ca);
    return second >= third ? vec_cross(ca, ab) : vec_cross(ab, bc);
}

static uint64_t wrapped(double whole_number) {
    return (uint64_t)(int64_t)whole_number;
}

// The sign of a determinant of whole numbers up to 2^36. In doubles it is off by less than 2^61;
// where that leaves doubt it is small enough to be exact in arithmetic modulo 2^64.
static int determinant_sign(Vec a, Vec b, Vec c) {
    double rough = vec_dot(vec_cross(a, b), c);
    if (fabs(rough) > 0x1p62)
        return rough > 0 ? 1 : -1;
    uint64_t exact = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        exact += wrapped(c.at[i]) *
                 (wrapped(a.at[j]) * wrapped(b.at[k]) - wrapped(a.at[k]) * wrapped(b.at[j]));
    }
    return exact >> 63 ? -1 : exact != 0;
}

// Positive if the cell is outside the triangle's plane.
static int side_of(const Polytope *polytope, const int corners[3], Vec cell) {
    Vec origin = polytope->vertices[corners[0]].cell;
    return determinant_sign(vec_sub(polytope->vertices[corners[1]].cell, origin),
                            vec_sub(polytope->vertices[corners[2]].cell, origin),
                            vec_sub(cell, origin));
}

static PolytopeVertex vertex_at(const Polytope *polytope, Vec point) {
    PolytopeVertex vertex = {.point = point, .next_on_horizon = NO_VERTEX};
    const double edge = (double)(INT64_C(1) << GRID_BITS);
    for (int i = 0; i < 3; i++)
        vertex.cell.at[i] =
            clamp(floor(point.at[i] * polytope->cells_per_unit.at[i] + 0.5), -edge, edge);
    return vertex;
}

static void add_triangle(Polytope *polytope, int a, int b, int c) {
    const PolytopeVertex *vertices = polytope->vertices;
    Vec normal = triangle_normal(vertices[a].point, vertices[b].point, vertices[c].point);
    normal = vec_direction(normal, vec_zero());
    // Three points in a line may make a triangle on the grid, which is then the only guide.
    Vec on_grid = triangle_normal(vertices[a].cell, vertices[b].cell, vertices[c].cell);
    for (int i = 0; i < 3; i++)
        on_grid.at[i] *= polytope->cells_per_unit.at[i];
    if (vec_dot(normal, on_grid) <= 0.99 * vec_length(on_grid))
        normal = vec_direction(on_grid, vec_axis(0, 1));
    polytope->triangles[polytope->triangle_count++] =
        (Triangle){{a, b, c}, {normal, vec_dot(normal, vertices[a].point)}};
}

bool polytope_begin(Polytope *polytope, Vec half, const Vec corners[4]) {
    // Powers of two keep round numbers in their planes.
    for (int i = 0; i < 3; i++) {
        int exponent;
        frexp(half.at[i] * (1 + 0x1p-30), &exponent);
        polytope->cells_per_unit.at[i] = ldexp(1, GRID_BITS - (exponent < -300 ? -300 : exponent));
    }
    for (int i = 0; i < 4; i++)
        polytope->vertices[i] = vertex_at(polytope, corners[i]);
    polytope->vertex_count = 4;
    polytope->triangle_count = 0;
    int side = side_of(polytope, (int[3]){0, 1, 2}, polytope->vertices[3].cell);
    if (side == 0)
        return false;
    int left = side < 0 ? 1 : 2, right = 3 - left;
    add_triangle(polytope, 0, left, right);
    add_triangle(polytope, 3, left, 0);
    add_triangle(polytope, 3, right, left);
    add_triangle(polytope, 3, 0, right);
    return true;
}

// Moves the triangles that the cell sees, if only edge on, to the end of the list, and returns
// where they begin. A cell that is outside none of them sees none.
static int set_aside_visible(Polytope *polytope, Vec cell) {
    Triangle *triangles = polytope->triangles;
    int hidden = polytope->triangle_count;
    bool outside = false;
    for (int i = hidden - 1; i >= 0; i--) {
        int side = side_of(polytope, triangles[i].corners, cell);
        outside |= side > 0;
        if (side >= 0) {
            Triangle visible = triangles[i];
            triangles[i] = triangles[--hidden];
            triangles[hidden] = visible;
        }
    }
    return outside ? hidden : polytope->triangle_count;
}

static size_t edge_bit(const Polytope *polytope, int from, int to) {
    return (size_t)from * (size_t)polytope->capacity + (size_t)to;
}

static void toggle_edges(Polytope *polytope, int first_triangle) {
    for (int i = first_triangle; i < polytope->triangle_count; i++)
        for (int k = 0; k < 3; k++) {
            const int *corners = polytope->triangles[i].corners;
            size_t bit = edge_bit(polytope, corners[k], corners[(k + 1) % 3]);
            polytope->edge_bits[bit / 8] ^= (uint8_t)(1U << bit % 8);
        }
}

// The horizon is made of the edges that only one of the visible triangles has.
static void link_horizon(Polytope *polytope, int first_visible) {
    toggle_edges(polytope, first_visible);
    for (int i = first_visible; i < polytope->triangle_count; i++)
        for (int k = 0; k < 3; k++) {
            const int *corners = polytope->triangles[i].corners;
            int from = corners[k], to = corners[(k + 1) % 3];
            size_t reverse = edge_bit(polytope, to, from);
            if (!(polytope->edge_bits[reverse / 8] >> reverse % 8 & 1))
                polytope->vertices[from].next_on_horizon = to;
        }
    toggle_edges(polytope, first_visible);
}

bool polytope_add(Polytope *polytope, Vec point) {
    if (polytope->vertex_count == polytope->capacity)
        return false;
    PolytopeVertex vertex = vertex_at(polytope, point);
    int first_visible = set_aside_visible(polytope, vertex.cell);
    if (first_visible == polytope->triangle_count)
        return false;
    link_horizon(polytope, first_visible);

    int apex = polytope->vertex_count++;
    polytope->vertices[apex] = vertex;
    polytope->triangle_count = first_visible;
    for (int from = 0; from < apex; from++) {
        int *to = &polytope->vertices[from].next_on_horizon;
        if (*to != NO_VERTEX)
            add_triangle(polytope, from, *to, apex);
        *to = NO_VERTEX;
    }
    return true;
}
