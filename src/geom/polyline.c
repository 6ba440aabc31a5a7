#include "geom/polyline.h"

#include "geom/build.h"

// Neighbours along a line are neighbours in space, so halving the range of indices makes a good
// tree with no sorting. Its boxes lie in the order of a depth-first walk.
typedef struct Chain {
    uint32_t segment_count;
    Segment *segments;
    Aabb *boxes;
} Chain;

typedef struct {
    size_t box;
    uint32_t first, count; // of segments
} Branch;

static Branch front_half(Branch branch) {
    return (Branch){branch.box + 1, branch.first, branch.count / 2};
}

static Branch back_half(Branch branch) {
    uint32_t skipped = branch.count / 2;
    return (Branch){branch.box + 2 * (size_t)skipped, branch.first + skipped,
                    branch.count - skipped};
}

static void bound_branch(Chain *chain, Branch branch) {
    if (branch.count == 1) {
        const Segment *segment = &chain->segments[branch.first];
        chain->boxes[branch.box] = aabb_around(segment->center, segment->shape.half);
        return;
    }
    Branch front = front_half(branch), back = back_half(branch);
    bound_branch(chain, front);
    bound_branch(chain, back);
    chain->boxes[branch.box] = aabb_union(chain->boxes[front.box], chain->boxes[back.box]);
}

static bool build_chain(const Build *build, const Draft *draft, uint32_t segment_count) {
    Chain *chain = arena_alloc(build->arena, 1, sizeof *chain);
    Segment *segments = arena_alloc(build->arena, segment_count, sizeof *segments);
    Aabb *boxes = arena_alloc(build->arena, 2 * (size_t)segment_count - 1, sizeof *boxes);
    if (!chain || !segments || !boxes)
        return OUT_OF_MEMORY(build->error);
    *chain = (Chain){segment_count, segments, boxes};
    for (uint32_t i = 0; i < segment_count; i++) {
        Build part = *build;
        part.shape = &segments[i].shape;
        part.shape->dimensions = 2;
        Vec to = draft->vertices[(i + 1) % draft->core->vertex_count];
        if (!build_segment(&part, draft->vertices[i], to, 0))
            return false;
        segments[i].center = shape_center(part.shape);
    }
    bound_branch(chain, (Branch){0, 0, segment_count});
    draft->core->chain = chain;
    return true;
}

// Copies the vertices without repeats, and returns how many that leaves.
static uint32_t copy_distinct(const Outline *outline, Vec *kept) {
    double tolerance = outline_tolerance(outline);
    uint32_t count = 0;
    for (size_t i = 0; i < outline->vertex_count; i++)
        if (count == 0 || vec_largest(vec_sub(outline->vertices[i], kept[count - 1])) > tolerance)
            kept[count++] = outline->vertices[i];
    while (outline->closed && count > 1 &&
           vec_largest(vec_sub(kept[count - 1], kept[0])) <= tolerance)
        count--;
    return count;
}

static bool has_no_length(const Build *build) {
    return FAIL(build->error, STATUS_BAD_INPUT,
                "a polyline needs two different vertices; add one, or use \"shape\": \"point\"");
}

bool build_polyline(const Build *build) {
    const Outline *outline = build->outline;
    Draft draft;
    if (outline->vertex_count < 2)
        return has_no_length(build);
    if (!draft_core(build, SHAPE_POLYLINE, outline->vertex_count, 0, &draft))
        return false;
    uint32_t count = copy_distinct(outline, draft.vertices);
    if (count < 2)
        return has_no_length(build);
    draft.core->vertex_count = count;
    for (uint32_t i = 0; i < count; i++)
        draft.vertices[i] = rotate(&build->rotation, draft.vertices[i]);
    center_vertices(build->shape, &draft);
    return build_chain(build, &draft, outline->closed && count > 2 ? count : count - 1);
}

uint32_t polyline_segment_count(const Shape *polyline) {
    return polyline->core->chain->segment_count;
}

const Segment *polyline_segment(const Shape *polyline, uint32_t index) {
    return &polyline->core->chain->segments[index];
}

typedef struct {
    const Chain *chain;
    const SweptBox *box;
    Aabb reach; // of the whole move
    void (*visit)(void *context, uint32_t index);
    void *context;
} Search;

// Only the axes and the line across the travel can separate a box from a swept box.
static bool touches(const Search *search, const Aabb *bounds) {
    if (!aabb_meets(&search->reach, bounds))
        return false;
    const SweptBox *box = search->box;
    Vec across = vec_left(box->travel);
    Vec offset = vec_sub(vec_middle(bounds->min, bounds->max), box->center);
    Vec half = vec_add_scaled(box->half, vec_sub(bounds->max, bounds->min), 0.5);
    Vec rounding = vec_scale(vec_add(vec_abs(offset), half), 0x1p-48);
    return fabs(vec_dot(offset, across)) <= vec_dot(vec_add(half, rounding), vec_abs(across));
}

static void search_branch(const Search *search, Branch branch) {
    if (!touches(search, &search->chain->boxes[branch.box]))
        return;
    if (branch.count == 1) {
        search->visit(search->context, branch.first);
        return;
    }
    search_branch(search, front_half(branch));
    search_branch(search, back_half(branch));
}

void polyline_search(const Shape *polyline, const SweptBox *box,
                     void (*visit)(void *context, uint32_t index), void *context) {
    const Chain *chain = polyline->core->chain;
    Aabb reach = aabb_union(aabb_around(box->center, box->half),
                            aabb_around(vec_add(box->center, box->travel), box->half));
    Search search = {chain, box, reach, visit, context};
    search_branch(&search, (Branch){0, 0, chain->segment_count});
}
