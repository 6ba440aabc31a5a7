// Keeping the trees.
#include "sim/legs.h"
#include "sim/nearby.h"

// Sorting costs about this many visits to nodes for each body, at each level of a tree.
enum { SORTING_VISITS = 3 };

// The geometric mean, near enough: of the bodies that move, or failing those of the rest.
static double typical_size(const Sim *sim) {
    double octaves[2] = {0, 0}, counts[2] = {0, 0};
    for (Rank rank = 0; rank < sim->body_count; rank++) {
        const Mover *mover = &sim->movers[rank];
        int octave;
        if (frexp(vec_largest(mover->shape->half), &octave) > 0) {
            octaves[mover->type == BODY_STATIC] += octave;
            counts[mover->type == BODY_STATIC]++;
        }
    }
    int kind = counts[0] > 0 ? 0 : 1;
    return counts[kind] > 0 ? ldexp(1, (int)(octaves[kind] / counts[kind])) : 1;
}

static Aabb room_of(const Sim *sim) {
    Aabb room = aabb_around(vec_zero(), vec(INFINITY, INFINITY, INFINITY));
    const Bounds *bounds = &sim->scenario->bounds;
    for (int axis = 0; bounds->present && axis < sim->dimensions; axis++) {
        room.min.at[axis] = bounds->room.min.at[axis];
        room.max.at[axis] = bounds->room.max.at[axis];
    }
    return room;
}

static size_t sorting_cost(const Tree *tree) {
    return SORTING_VISITS * tree->capacity * (size_t)(tree->leaf_level + 1);
}

static bool sort_tree(Sim *sim, TreeKind kind, size_t room) {
    Tree *tree = &sim->paths->trees[kind];
    if (!tree_sort(tree, room))
        return false;
    for (uint32_t entry = 0; entry < tree->names.count; entry++)
        sim->movers[tree->names.items[entry]].entry = entry;
    sim->paths->sorting_cost = sorting_cost(&sim->paths->trees[TREE_SOLIDS]) +
                               sorting_cost(&sim->paths->trees[TREE_POINTS]);
    return true;
}

// Where bodies keep coming, the trees keep room for them.
static size_t spare_room(const Sim *sim, const Tree *tree) {
    return sim->paths->has_newcomers ? tree->count / 8 : 0;
}

void paths_sort(Sim *sim) {
    Paths *paths = sim->paths;
    paths->wasted_visits = 0;
    paths->least_visits = SIZE_MAX;
    for (TreeKind kind = TREE_SOLIDS; kind < TREE_COUNT; kind++)
        if (paths->trees[kind].names.count > 0)
            allocated(sim, sort_tree(sim, kind, spare_room(sim, &paths->trees[kind])));
}

static Aabb standing_box(const Sim *sim, Rank rank, double margin) {
    const Mover *mover = &sim->movers[rank];
    Vec position = position_at(sim, rank, sim->now);
    return swept_box(mover, position, 0, fuzz_of(sim, mover, position, 3) + margin);
}

static void stand(Sim *sim, Rank rank) {
    Mover *mover = &sim->movers[rank];
    Tree *tree = &sim->paths->trees[mover->tree];
    Aabb box = standing_box(sim, rank, 0);
    mover->fuzz = (float)fuzz_of(sim, mover, sim->current[rank], 3);
    if (mover->entry == NONE)
        mover->entry = tree_add(tree, rank, &box);
    else
        tree_move(tree, mover->entry, &box);
}

static bool belongs_in(const Mover *mover, TreeKind kind) {
    return mover->present && !mover->wall && mover->tree == kind;
}

// Null stands for every body.
static bool place_in(Sim *sim, TreeKind kind, const Rank *ranks, size_t count) {
    Tree *tree = &sim->paths->trees[kind];
    size_t newcomers = 0;
    for (size_t i = 0; i < count; i++) {
        const Mover *mover = &sim->movers[ranks ? ranks[i] : i];
        newcomers += belongs_in(mover, kind) && mover->entry == NONE;
    }
    if (newcomers > tree->capacity - tree->names.count &&
        !sort_tree(sim, kind, newcomers + spare_room(sim, tree)))
        return false;
    for (size_t i = 0; i < count; i++)
        if (belongs_in(&sim->movers[ranks ? ranks[i] : i], kind))
            stand(sim, ranks ? ranks[i] : (Rank)i);
    return newcomers <= tree->count / 2 || sort_tree(sim, kind, spare_room(sim, tree));
}

bool paths_create(Sim *sim) {
    Paths *paths = sim->paths = calloc(1, sizeof *paths);
    if (!paths)
        return false;
    paths->typical_size = typical_size(sim);
    paths->room = room_of(sim);
    paths->least_visits = SIZE_MAX;
    for (Rank rank = 0; rank < sim->body_count; rank++) {
        Mover *mover = &sim->movers[rank];
        mover->tree = mover->present && mover->type == BODY_STATIC ? TREE_STATIC
                      : shape_is_point(mover->shape)               ? TREE_POINTS
                                                                   : TREE_SOLIDS;
        paths->has_newcomers |= !mover->present;
    }
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++) {
        paths->trees[kind] = tree_make(sim->dimensions, sim->options.portable);
        if (!place_in(sim, kind, NULL, sim->body_count))
            return false;
    }
    return true;
}

void paths_destroy(Sim *sim) {
    Paths *paths = sim->paths;
    if (!paths)
        return;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        tree_free(&paths->trees[kind]);
    for (int share = 0; share < MOST_SHARES; share++)
        haul_free(&paths->hauls[share]);
    front_free(&paths->leaves);
    ARRAY_FREE(&paths->found);
    ARRAY_FREE(&paths->near);
    free(paths);
}

void paths_place(Sim *sim, const Indices *ranks) {
    for (TreeKind kind = 0; kind < TREE_COUNT && ranks->count > 0; kind++)
        allocated(sim, place_in(sim, kind, ranks->items, ranks->count));
}

void paths_remove(Sim *sim, Rank rank) {
    Mover *mover = &sim->movers[rank];
    if (mover->entry != NONE)
        tree_remove(&sim->paths->trees[mover->tree], mover->entry);
    mover->entry = NONE;
}

const Indices *paths_near(Sim *sim, Rank rank, double margin) {
    Couples *found = &sim->paths->found;
    Indices *near = &sim->paths->near;
    found->count = near->count = 0;
    find_nearby(sim, &(Query){1, {rank}, {standing_box(sim, rank, margin)}}, NONE, found, 3);
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i].b != rank)
            allocated(sim, ARRAY_PUSH(near, found->items[i].b));
    return near;
}
