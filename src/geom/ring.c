#include "geom/ring.h"

#include "base/inline.h"

// Edges that differ by a smaller angle are one edge. Over their length that is well within slack.
#define PARALLEL_ANGLE 0x1p-47

// One shape's edges in order of direction, as a or, turned about, as b.
typedef struct {
    const Vec *vertices;
    const Face *faces;
    uint32_t count, next, left;
    double sign;
} Edges;

static const Face BOX_FACES[4] = {
    {{{1, 0, 0}}, 0}, {{{0, 1, 0}}, 0}, {{{-1, 0, 0}}, 0}, {{{0, -1, 0}}, 0}};

// `room` holds the vertices of a shape that has no core.
INLINE Edges edges_of(const Shape *shape, double sign, Vec room[4]) {
    const Core *core = shape->core;
    if (core)
        return (Edges){core->vertices,     core->faces,
                       core->vertex_count, sign < 0 ? core->first_lower_face : 0,
                       core->vertex_count, sign};
    if (shape->kind == SHAPE_BALL) {
        room[0] = vec_zero();
        return (Edges){room, BOX_FACES, 1, 0, 0, 1};
    }
    room[0] = vec(shape->half.x, -shape->half.y, 0);
    room[1] = shape->half;
    room[2] = vec_negate(room[0]);
    room[3] = vec_negate(room[1]);
    return (Edges){room, BOX_FACES, 4, 0, 4, 1};
}

INLINE Vec next_vertex(const Edges *edges) {
    return vec_scale(edges->vertices[edges->next], edges->sign);
}

INLINE Vec next_normal(const Edges *edges) {
    return vec_scale(edges->faces[edges->next].normal, edges->sign);
}

// Returns the square of the length of the edge that it passes.
INLINE double pass_edge(Edges *edges) {
    Vec from = edges->vertices[edges->next];
    edges->next = edges->next + 1 == edges->count ? 0 : edges->next + 1;
    edges->left--;
    Vec edge = vec_sub(edges->vertices[edges->next], from);
    return edge.x * edge.x + edge.y * edge.y;
}

// Passes the edge that comes next in the merged order, and returns its normal.
INLINE Vec pass_earlier_edge(Edges *a, Edges *b) {
    Vec of_a = next_normal(a), of_b = next_normal(b);
    bool a_first = b->left == 0;
    if (a->left > 0 && b->left > 0) {
        double turn = vec_cross_2d(of_a, of_b);
        if (fabs(turn) <= PARALLEL_ANGLE && vec_dot(of_a, of_b) > 0) {
            double length_of_a = pass_edge(a);
            return length_of_a >= pass_edge(b) ? of_a : of_b;
        }
        a_first = points_down(of_a) == points_down(of_b) ? turn > 0 : points_down(of_b);
    }
    if (a_first)
        pass_edge(a);
    else
        pass_edge(b);
    return a_first ? of_a : of_b;
}

Ring merge_edges(const Shape *of_a, const Shape *of_b, Side *room) {
    Vec room_for_a[4], room_for_b[4];
    Edges a = edges_of(of_a, 1, room_for_a), b = edges_of(of_b, -1, room_for_b);
    int count = 0;
    do {
        Vec start = vec_add(next_vertex(&a), next_vertex(&b));
        Vec normal = pass_earlier_edge(&a, &b);
        room[count++] = (Side){start.x, start.y, normal.x, normal.y};
    } while (a.left > 0 || b.left > 0);
    room[count] = room[0];
    return (Ring){room, count};
}
