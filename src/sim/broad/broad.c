#include "sim/broad/broad.h"

#include "sim/broad/nearby.h"
#include "sim/broad/own_boxes.h"

// Sorting costs about this many visits to nodes for each body, at each level of a tree.
enum { SORTING_VISITS = 3 };

// The geometric mean, near enough: of the bodies that move, or failing those of the rest.
static double typical_size(const Bodies *bodies) {
    double octaves[2] = {0, 0}, counts[2] = {0, 0};
    for (Rank rank = 0; rank < bodies->count; rank++) {
        const Mover *mover = mover_of(bodies, rank);
        int octave;
        if (frexp(vec_largest(mover->shape->half), &octave) > 0) {
            octaves[mover->type == BODY_STATIC] += octave;
            counts[mover->type == BODY_STATIC]++;
        }
    }
    int kind = counts[0] > 0 ? 0 : 1;
    return counts[kind] > 0 ? ldexp(1, (int)(octaves[kind] / counts[kind])) : 1;
}

static Aabb room_of(const Scenario *scenario) {
    Aabb room = aabb_around(vec_zero(), vec(INFINITY, INFINITY, INFINITY));
    for (int axis = 0; scenario->bounds.present && axis < scenario->dimensions; axis++) {
        if (scenario->bounds.wraps[axis])
            continue;
        room.min.at[axis] = scenario->bounds.room.min.at[axis];
        room.max.at[axis] = scenario->bounds.room.max.at[axis];
    }
    return room;
}

static size_t sorting_cost(const Tree *tree) {
    return SORTING_VISITS * tree->capacity * (size_t)(tree->leaf_level + 1);
}

static bool sort_tree(Broad *broad, TreeKind kind, size_t room) {
    Tree *tree = &broad->trees[kind];
    if (!tree_sort(tree, room))
        return false;
    for (uint32_t entry = 0; entry < tree->names.count; entry++)
        writable_proxy(broad->bodies, tree->names.items[entry])->entry = entry;
    broad->sorting_cost =
        sorting_cost(&broad->trees[TREE_SOLIDS]) + sorting_cost(&broad->trees[TREE_POINTS]);
    return true;
}

// Where bodies keep coming, the trees keep room for them.
static size_t spare_room(const Broad *broad, const Tree *tree) {
    return broad->has_newcomers ? tree->count / 8 : 0;
}

void broad_sort(Broad *broad) {
    broad->wasted_visits = 0;
    broad->least_visits[0] = broad->least_visits[1] = SIZE_MAX;
    for (TreeKind kind = TREE_SOLIDS; kind < TREE_COUNT; kind++)
        if (broad->trees[kind].names.count > 0)
            allocated(broad->env, sort_tree(broad, kind, spare_room(broad, &broad->trees[kind])));
}

static void stand(Broad *broad, Rank rank) {
    const Mover *mover = mover_of(broad->bodies, rank);
    Proxy *proxy = writable_proxy(broad->bodies, rank);
    INVARIANT(proxy->tree != IN_GRID);
    Tree *tree = &broad->trees[proxy->tree];
    Vec center = broad->env->in_flight ? position_at(broad->bodies, rank, broad->env->now)
                                       : center_of(broad->bodies, rank);
    double fuzz = fuzz_of(broad, mover, center, 3);
    Aabb box = box_as_filed(&broad->env->torus,
                            swept_box(mover, center, 0, fuzz + filing_margin(broad, mover, 3)), 3);
    note_extent(broad, &box);
    proxy->fuzz = (float)fuzz;
    if (proxy->entry == NONE)
        proxy->entry = tree_add(tree, rank, &box);
    else
        tree_move(tree, proxy->entry, &box);
}

static bool belongs_in(const Mover *mover, TreeKind kind) {
    return mover->present && !mover->wall && mover->proxy.tree == kind;
}

// Null stands for every body.
static bool place_in(Broad *broad, TreeKind kind, const Rank *ranks, size_t count) {
    Tree *tree = &broad->trees[kind];
    size_t newcomers = 0;
    for (Rank i = 0; i < count; i++) {
        const Mover *mover = mover_of(broad->bodies, ranks ? ranks[i] : i);
        newcomers += belongs_in(mover, kind) && mover->proxy.entry == NONE;
    }
    if (newcomers > tree->capacity - tree->names.count &&
        !sort_tree(broad, kind, newcomers + spare_room(broad, tree)))
        return false;
    for (Rank i = 0; i < count; i++)
        if (belongs_in(mover_of(broad->bodies, ranks ? ranks[i] : i), kind))
            stand(broad, ranks ? ranks[i] : i);
    return newcomers <= tree->count / 2 || sort_tree(broad, kind, spare_room(broad, tree));
}

static void choose_tree(Broad *broad, Rank rank) {
    const Mover *mover = mover_of(broad->bodies, rank);
    writable_proxy(broad->bodies, rank)->tree = mover->present && mover->type == BODY_STATIC
                                                    ? TREE_STATIC
                                                : shape_is_point(mover->shape) ? TREE_POINTS
                                                                               : TREE_SOLIDS;
    broad->has_newcomers |= !mover->present;
}

bool broad_create(Broad *broad, Bodies *bodies) {
    Env *env = bodies->env;
    *broad = (Broad){.env = env,
                     .bodies = bodies,
                     .horizon = env->dt,
                     .least_visits = {SIZE_MAX, SIZE_MAX},
                     .room = room_of(env->scenario),
                     .inland = env->torus.room,
                     .typical_size = lesser(typical_size(bodies), env->torus.least_half / 2),
                     .box_margin = env->options.box_margin};
    for (Rank rank = 0; rank < bodies->count; rank++)
        choose_tree(broad, rank);
    if (!filters_create(bodies, &broad->filters, &broad->layer_sets))
        return false;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++) {
        broad->trees[kind] = tree_make(env->dimensions, env->options.portable, broad->filters);
        if (!place_in(broad, kind, NULL, bodies->count))
            return false;
    }
    broad->grid = (Grid){.dimensions = env->dimensions,
                         .uses_avx2 = broad->trees->uses_avx2,
                         .filters = broad->filters};
    return ALLOCATE_BY_RANK(env, broad->legs);
}

void broad_destroy(Broad *broad) {
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        tree_free(&broad->trees[kind]);
    for (int chunk = 0; chunk < MOST_CHUNKS; chunk++)
        pair_search_free(&broad->searches[chunk]);
    front_free(&broad->leaves);
    grid_free(&broad->grid);
    ARRAY_FREE(&broad->allotment.seating.seats);
    ARRAY_FREE(&broad->allotment.former);
    free(broad->legs);
    free(broad->filters);
    free(broad->layer_sets);
    ARRAY_FREE(&broad->leg_ends);
    ARRAY_FREE(&broad->found);
    ARRAY_FREE(&broad->sorting);
    ARRAY_FREE(&broad->overhanging);
}

void broad_follow_tables(Broad *broad) {
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        broad->trees[kind].filters = broad->filters;
    broad->grid.filters = broad->filters;
}

void broad_enrol(Broad *broad, Rank rank) {
    choose_tree(broad, rank);
    broad_refilter(broad, rank);
}

void broad_refilter(Broad *broad, Rank rank) {
    if (broad->filters)
        broad->filters[rank] = filter_for(broad->env, broad->layer_sets, rank);
}

void broad_place(Broad *broad, const Indices *ranks) {
    for (size_t i = 0; i < ranks->count; i++)
        if (mover_of(broad->bodies, ranks->items[i])->proxy.tree == IN_GRID)
            broad_remove(broad, ranks->items[i]);
    for (TreeKind kind = 0; kind < TREE_COUNT && ranks->count > 0; kind++)
        allocated(broad->env, place_in(broad, kind, ranks->items, ranks->count));
}

void broad_remove(Broad *broad, Rank rank) {
    Proxy *proxy = writable_proxy(broad->bodies, rank);
    if (proxy->tree == IN_GRID) {
        grid_vacate(&broad->grid, proxy->entry, broad->env->dimensions);
        broad->grid.count--;
        proxy->tree = TREE_SOLIDS;
    } else if (proxy->entry != NONE) {
        tree_remove(&broad->trees[proxy->tree], proxy->entry);
    }
    proxy->entry = NONE;
}

const BodyPairs *broad_near(Broad *broad, Rank rank, double margin) {
    BodyPairs *found = &broad->found;
    Aabb box = standing_box(broad, rank, margin);
    Query query = {1, {rank}, {box_as_filed(&broad->env->torus, box, 3)}};
    found->count = 0;
    find_nearby(broad, &query, NULL, NONE, found, 3);
    keep_pairs_within(broad, &box, found);
    allocated(broad->env, sort_index_pairs(found, &broad->sorting));
    if (broad->env->torus.wraps)
        drop_repeats(found);
    return found;
}

static bool is_filed(const Broad *broad, const Tree *tree, uint32_t entry) {
    Rank rank = tree->names.items[entry];
    const Mover *mover = mover_of(broad->bodies, rank);
    Aabb filed = tree_box(tree, tree->first_entry + entry),
         own = aabb_around(broad->bodies->positions.next[rank], mover->shape->half);
    return mover->present && &broad->trees[mover->proxy.tree] == tree &&
           mover->proxy.entry == entry && image_holds(&broad->env->torus, filed, own);
}

static bool is_member(const Broad *broad, uint32_t entry) {
    const Grid *grid = &broad->grid;
    Rank rank = grid->names.items[entry];
    const Mover *mover = mover_of(broad->bodies, rank);
    Ball ball = grid_ball(grid, entry, grid->dimensions);
    Floats overhang = grid->overhang;
    double time = 1 - (broad->horizon - broad->env->dt) / broad->span,
           side = 1 / grid->cells.per_length;
    Vec center = grid->cells.origin;
    for (int axis = 0; axis < grid->dimensions; axis++)
        center.at[axis] += (ball.center[axis] + ball.way[axis] * time) * side;
    Vec offset = shortest_offset(broad->bodies, broad->bodies->positions.next[rank], center);
    return mover->present && mover->proxy.tree == IN_GRID && mover->proxy.entry == entry &&
           vec_largest(vec_add(vec_abs(offset), mover->shape->half)) <= ball.radius * side &&
           grid_fits(grid, entry, &ball, &overhang) &&
           !(floats_below(grid->overhang + (float)grid->cells.rounding, overhang) & 7);
}

bool broad_is_valid(const Broad *broad) {
    size_t unfiled = 0;
    for (Rank rank = 0; rank < broad->bodies->count; rank++)
        unfiled += mover_of(broad->bodies, rank)->present && !mover_of(broad->bodies, rank)->wall;
    for (const Tree *tree = broad->trees; tree < broad->trees + TREE_COUNT; tree++) {
        for (uint32_t entry = 0; entry < tree->names.count; entry++)
            if (tree->names.items[entry] != NONE &&
                !(is_filed(broad, tree, entry) && tree_holds_entry(tree, entry)))
                return false;
        unfiled -= tree->count;
    }
    for (uint32_t entry = 0; entry < broad->grid.names.count; entry++)
        if (broad->grid.names.items[entry] != NONE && !is_member(broad, entry))
            return false;
    return unfiled == broad->grid.count;
}
