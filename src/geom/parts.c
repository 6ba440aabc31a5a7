#include "geom/parts.h"

#include "geom/build.h"

// Parts that are neighbours in their list are mostly so in space, so halving the range of indices
// makes a good tree. Its boxes lie in the order of a depth-first walk.
typedef struct PartTree {
    uint32_t count;
    const Part *parts;
    Aabb *boxes;
} PartTree;

typedef struct {
    size_t box;
    uint32_t first, count; // of parts
} Branch;

static Branch front_half(Branch branch) {
    return (Branch){branch.box + 1, branch.first, branch.count / 2};
}

static Branch back_half(Branch branch) {
    uint32_t skipped = branch.count / 2;
    return (Branch){branch.box + 2 * (size_t)skipped, branch.first + skipped,
                    branch.count - skipped};
}

static void bound_branch(PartTree *tree, Branch branch) {
    if (branch.count == 1) {
        const Part *part = &tree->parts[branch.first];
        tree->boxes[branch.box] = aabb_around(part->center, part->shape.half);
        return;
    }
    Branch front = front_half(branch), back = back_half(branch);
    bound_branch(tree, front);
    bound_branch(tree, back);
    tree->boxes[branch.box] = aabb_union(tree->boxes[front.box], tree->boxes[back.box]);
}

bool plant_parts(const Build *build, Core *core, const Part *parts, uint32_t count) {
    PartTree *tree = arena_alloc(build->arena, 1, sizeof *tree);
    Aabb *boxes = arena_alloc(build->arena, 2 * (size_t)count - 1, sizeof *boxes);
    if (!tree || !boxes)
        return OUT_OF_MEMORY(build->error);
    *tree = (PartTree){count, parts, boxes};
    bound_branch(tree, (Branch){0, 0, count});
    core->parts = tree;
    return true;
}

uint32_t shape_part_count(const Shape *whole) {
    return whole->core->parts->count;
}

const Part *shape_part(const Shape *whole, uint32_t index) {
    return &whole->core->parts->parts[index];
}

typedef struct {
    const PartTree *tree;
    const SweptBox *box;
    Aabb reach;   // of the whole move
    bool is_long; // else its reach is about as good a test of a branch
    void (*visit)(void *context, uint32_t index);
    void *context;
} Search;

static bool shadows_meet(Vec offset, Vec half, Vec axis) {
    return fabs(vec_dot(offset, axis)) <= vec_dot(half, vec_abs(axis));
}

// Only the axes, and lines across one of them and the travel, can separate a box from a swept box.
static bool touches(const Search *search, const Aabb *bounds) {
    const SweptBox *box = search->box;
    Vec travel = box->travel, offset = vec_sub(vec_middle(bounds->min, bounds->max), box->center);
    Vec half = vec_add_scaled(box->half, vec_sub(bounds->max, bounds->min), 0.5);
    half = vec_add_scaled(half, vec_add(vec_abs(offset), half), 0x1p-48);
    return shadows_meet(offset, half, vec_left(travel)) &&
           (travel.z == 0 || (shadows_meet(offset, half, vec(0, -travel.z, travel.y)) &&
                              shadows_meet(offset, half, vec(-travel.z, 0, travel.x))));
}

static void search_branch(const Search *search, Branch branch) {
    const Aabb *bounds = &search->tree->boxes[branch.box];
    if (!aabb_meets(&search->reach, bounds) ||
        ((search->is_long || branch.count == 1) && !touches(search, bounds)))
        return;
    if (branch.count == 1) {
        search->visit(search->context, branch.first);
        return;
    }
    search_branch(search, front_half(branch));
    search_branch(search, back_half(branch));
}

void parts_search(const Shape *whole, const SweptBox *box,
                  void (*visit)(void *context, uint32_t index), void *context) {
    const PartTree *tree = whole->core->parts;
    Aabb reach = aabb_union(aabb_around(box->center, box->half),
                            aabb_around(vec_add(box->center, box->travel), box->half));
    Search search = {tree,  box,    reach, vec_largest(box->travel) > vec_largest(box->half),
                     visit, context};
    search_branch(&search, (Branch){0, 0, tree->count});
}

bool parts_meet_box(const Shape *whole, const Aabb *box) {
    const PartTree *tree = whole->core->parts;
    // No deeper than a count has bits.
    Branch pending[32], branch = {0, 0, tree->count};
    for (int depth = 0;;) {
        if (aabb_meets(box, &tree->boxes[branch.box])) {
            if (branch.count == 1)
                return true;
            pending[depth++] = back_half(branch);
            branch = front_half(branch);
        } else if (depth > 0) {
            branch = pending[--depth];
        } else {
            return false;
        }
    }
}
