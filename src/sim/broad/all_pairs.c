#include "sim/broad/all_pairs.h"

#include "sim/broad/allot.h"
#include "sim/broad/nearby.h"
#include "sim/broad/own_boxes.h"

enum {
    // With fewer awake bodies than one in this many, a search for each beats reading every leaf.
    FEW_AWAKE = 4,
    // A tree that is slower to search as a whole is slower for single paths too.
    WASTE_FACTOR = 2,
    PREFETCH_DISTANCE = 16
};

typedef struct {
    Broad *broad;
    Tree *tree;
    bool for_support;
    size_t enough;
    bool failed[MOST_CHUNKS];
} Pass;

bool broad_prefers_all(const Broad *broad, size_t count) {
    return count * FEW_AWAKE > broad_movable_count(broad);
}

INLINE void file_as(const Broad *shared, Chunk chunk, Tree tree, bool for_support, bool is_plain,
                    int dimensions) {
    Filer filer;
    const Broad *broad = filer_copy(&filer, shared, is_plain);
    const Bodies *bodies = broad->bodies;
    for (size_t entry = chunk.first; entry < chunk.end; entry++) {
        Rank rank = tree.names.items[entry],
             later = entry + PREFETCH_DISTANCE < chunk.end
                         ? tree.names.items[entry + PREFETCH_DISTANCE]
                         : NONE;
        if (later != NONE) {
            __builtin_prefetch(mover_of(bodies, later));
            __builtin_prefetch(&bodies->positions.current[later]);
        }
        if (rank == NONE || !mover_of(bodies, rank)->listed)
            continue;
        Leg leg = begin_first_leg(broad, rank, for_support, dimensions);
        Aabb box = box_of_leg(broad, mover_of(bodies, rank), leg, dimensions);
        tree_write(&tree, (uint32_t)entry, &box, dimensions);
    }
}

static void file_chunk(void *context, Chunk chunk) {
    const Pass *pass = context;
    const Broad *broad = pass->broad;
    if (!is_plain_scene(broad))
        IN_SPACE(pass->tree->dimensions, file_as, broad, chunk, *pass->tree, pass->for_support,
                 false);
    else if (pass->for_support)
        IN_SPACE(pass->tree->dimensions, file_as, broad, chunk, *pass->tree, true, true);
    else
        IN_SPACE(pass->tree->dimensions, file_as, broad, chunk, *pass->tree, false, true);
}

// A tree's entries meet those of the trees before it, and solids meet each other too.
static void pair_chunk(void *context, Chunk chunk) {
    Pass *pass = context;
    Broad *broad = pass->broad;
    // A copy, so that the threads do not write side by side.
    PairSearch search = broad->searches[chunk.number];
    search.enough = pass->enough;
    bool succeeded = pass->tree != &broad->trees[TREE_SOLIDS] ||
                     tree_pair_entries(pass->tree, &broad->leaves, chunk.first, chunk.end, &search);
    for (const Tree *other = broad->trees; other < pass->tree && succeeded; other++)
        succeeded = other->count == 0 ||
                    tree_pair_across(pass->tree, chunk.first, chunk.end, other, &search);
    pass->failed[chunk.number] = !succeeded;
    broad->searches[chunk.number] = search;
}

static void measure_chunk(void *context, Chunk chunk) {
    grid_measure(context, chunk.first, chunk.end);
}

static void pair_grid_chunk(void *context, Chunk chunk) {
    Pass *pass = context;
    PairSearch search = pass->broad->searches[chunk.number];
    search.enough = pass->enough;
    pass->failed[chunk.number] =
        !grid_pair_entries(&pass->broad->grid, chunk.first, chunk.end, &search);
    pass->broad->searches[chunk.number] = search;
}

// A null tree stands for the grid.
static bool pair_with_walls(Broad *broad, Tree *tree, BodyPairs *pairs) {
    const Scenario *scenario = broad->env->scenario;
    const Bounds *bounds = &scenario->bounds;
    size_t first = pairs->count;
    for (int wall = 0; bounds->present && wall < 2 * scenario->dimensions; wall++) {
        int axis = wall / 2;
        if (bounds->wraps[axis])
            continue;
        Query beyond = {1, {bounds->walls[axis][wall % 2]}, {box_beyond(bounds, axis, wall % 2)}};
        if (!(tree ? tree_search(tree, &beyond, NONE, pairs)
                   : grid_search_box(&broad->grid, beyond.boxes, beyond.names[0], pairs)))
            return false;
    }
    order_each_pair(pairs, first);
    return true;
}

// The fewer are sought among the others.
static bool pair_grid_with(Grid *grid, Tree *tree, BodyPairs *pairs) {
    bool tree_is_sought = tree->count > grid->count;
    const Indices *names = tree_is_sought ? &grid->names : &tree->names;
    size_t first = pairs->count;
    for (uint32_t entry = 0; entry < names->count; entry++) {
        if (names->items[entry] == NONE)
            continue;
        Query query = {
            1,
            {names->items[entry]},
            {tree_is_sought ? grid_box(grid, entry) : tree_box(tree, tree->first_entry + entry)}};
        if (!(tree_is_sought ? tree_search(tree, &query, NONE, pairs)
                             : grid_search_box(grid, query.boxes, query.names[0], pairs)))
            return false;
    }
    order_each_pair(pairs, first);
    return true;
}

// Into the first search.
static bool gather(Broad *broad, const Pass *pass, size_t chunks) {
    PairSearch *all = broad->searches;
    for (size_t chunk = 1; chunk < chunks; chunk++) {
        PairSearch *search = &broad->searches[chunk];
        if (pass->failed[chunk] || !ARRAY_APPEND(&all->pairs, &search->pairs))
            return false;
        all->visits += search->visits;
        all->neighbours += search->neighbours;
        search->pairs.count = search->visits = search->neighbours = 0;
    }
    return !pass->failed[0];
}

static bool is_crowded(const Broad *broad) {
    const PairSearch *all = broad->searches;
    return broad->leaves.nodes.count > all->enough || all->pairs.count > all->enough;
}

static bool search_tree(Broad *broad, Tree *tree, bool for_support) {
    PairSearch *all = broad->searches;
    Pass pass = {broad, tree, for_support, all->enough, {false}};
    parallel_for(broad->env->pool, tree->names.count, file_chunk, &pass);
    tree_refit(tree);
    if (tree == &broad->trees[TREE_SOLIDS] && !tree_pair_leaves(tree, &broad->leaves, all))
        return false;
    if (is_crowded(broad))
        return true;
    size_t chunks = parallel_for(broad->env->pool, tree->names.count, pair_chunk, &pass);
    return gather(broad, &pass, chunks) && pair_with_walls(broad, tree, &all->pairs);
}

// After the trees have been filed.
static bool search_whole_grid(Broad *broad) {
    PairSearch *all = broad->searches;
    Grid *grid = &broad->grid;
    Pass pass = {.broad = broad, .enough = all->enough};
    parallel_for(broad->env->pool, grid->names.count, measure_chunk, grid);
    bool succeeded = gather(
        broad, &pass, parallel_for(broad->env->pool, grid->names.count, pair_grid_chunk, &pass));
    grid->neighbours += all->neighbours;
    all->neighbours = 0;
    for (Tree *tree = broad->trees; tree < broad->trees + TREE_COUNT; tree++)
        succeeded = succeeded && (tree->count == 0 || is_crowded(broad) ||
                                  pair_grid_with(grid, tree, &all->pairs));
    return succeeded && pair_with_walls(broad, NULL, &all->pairs);
}

// Everything ends up in the first search.
static void search_all(Broad *broad, bool for_support, size_t enough) {
    PairSearch *all = broad->searches;
    all->pairs.count = all->visits = broad->leaves.nodes.count = 0;
    all->enough = enough;
    allot_solids(broad, for_support);
    broad->sweeps++;
    broad->grid_sweeps += broad->grid.count > 0;
    for (Tree *tree = &broad->trees[TREE_SOLIDS]; tree < broad->trees + TREE_COUNT; tree++)
        if (tree->count > 0 && !broad->env->failed)
            allocated(broad->env, search_tree(broad, tree, for_support));
    if (broad->grid.count > 0 && !broad->env->failed && !is_crowded(broad))
        allocated(broad->env, search_whole_grid(broad));
    if (broad->env->torus.wraps && !broad->env->failed && !is_crowded(broad))
        pair_across_edges(broad, &all->pairs);
    broad->env->phases[PHASE_BROAD].count += all->pairs.count;
}

// Removed entries leave holes, which are read like the rest.
static void note_waste(Broad *broad, bool has_margins) {
    size_t visits = broad->searches->visits, *least = &broad->least_visits[has_margins];
    if (visits < *least)
        *least = visits;
    broad->wasted_visits += WASTE_FACTOR * (visits - *least);
    for (const Tree *tree = &broad->trees[TREE_SOLIDS]; tree < broad->trees + TREE_COUNT; tree++)
        broad->wasted_visits += tree->names.count - tree->count;
}

static void shorten_legs(Broad *broad) {
    for (size_t i = 0; i < broad->bodies->awake.count; i++)
        writable_proxy(broad->bodies, broad->bodies->awake.items[i])->leg_doublings = 0;
    broad->has_long_legs = false;
    broad->horizon = broad->env->dt;
}

const BodyPairs *broad_sweep_all(Broad *broad) {
    const Indices *awake = &broad->bodies->awake;
    bool may_crowd = broad->has_long_legs || broad->horizon > broad->env->dt;
    search_all(broad, false, may_crowd ? CROWDED_LEG * awake->count : SIZE_MAX);
    if (is_crowded(broad)) {
        shorten_legs(broad);
        broad_sort(broad);
        search_all(broad, false, SIZE_MAX);
    }
    note_waste(broad, false);
    broad_tidy(broad);
    broad->leg_ends.count = 0;
    for (size_t i = 0; i < awake->count; i++) {
        const Mover *mover = mover_of(broad->bodies, awake->items[i]);
        if (mover->proxy.needs_leg && mover->present)
            note_leg_end(broad, awake->items[i]);
    }
    return &broad->searches->pairs;
}

static void support_one_by_one(Broad *broad, BodyPairs *pairs) {
    const Bodies *bodies = broad->bodies;
    pairs->count = 0;
    allot_all_to_trees(broad);
    for (size_t i = 0; i < bodies->awake.count; i++) {
        const Proxy *proxy = &mover_of(bodies, bodies->awake.items[i])->proxy;
        Aabb box = box_of_leg(broad, mover_of(bodies, bodies->awake.items[i]),
                              begin_first_leg(broad, bodies->awake.items[i], true, 3), 3);
        note_extent(broad, &box);
        if (proxy->entry != NONE)
            tree_move(&broad->trees[proxy->tree], proxy->entry, &box);
    }
    for (size_t i = 0; i < bodies->awake.count; i++) {
        Rank rank = bodies->awake.items[i];
        const Proxy *proxy = &mover_of(bodies, rank)->proxy;
        if (proxy->entry == NONE)
            continue;
        const Tree *tree = &broad->trees[proxy->tree];
        Query query = {1, {rank}, {tree_box(tree, tree->first_entry + proxy->entry)}};
        find_nearby(broad, &query, NULL, NONE, pairs, 3);
    }
    // Two awake bodies have found each other.
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        BodyPair pair = pairs->items[i];
        if (pair.b > pair.a || !mover_of(bodies, pair.b)->listed)
            pairs->items[kept++] = index_pair(pair.a, pair.b);
    }
    pairs->count = kept;
}

const BodyPairs *broad_sweep_for_support(Broad *broad) {
    Env *env = broad->env;
    BodyPairs *pairs = &broad->searches->pairs;
    Phase phase = env->phase;
    enter_phase(env, PHASE_BROAD);
    broad->horizon = env->dt;
    broad->allows_for_kicks = false;
    if (broad_prefers_all(broad, broad->bodies->awake.count)) {
        search_all(broad, true, SIZE_MAX);
        note_waste(broad, broad->bodies->has_piles);
    } else {
        support_one_by_one(broad, pairs);
    }
    keep_supporting_pairs(broad, pairs);
    broad_tidy(broad);
    enter_phase(env, phase);
    allocated(env, sort_index_pairs(pairs, &broad->sorting));
    if (env->torus.wraps)
        drop_repeats(pairs);
    return pairs;
}
