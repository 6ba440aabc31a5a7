// Sweeping every awake body at once.
#include "sim/legs.h"
#include "sim/nearby.h"
#include "sim/pair.h"

#include <float.h>

enum {
    // With fewer awake bodies than one in this many, a search for each beats reading every leaf.
    FEW_AWAKE = 4,
    // A tree that is slower to search as a whole is slower for single paths too.
    WASTE_FACTOR = 2,
    PREFETCH_DISTANCE = 16
};

typedef struct {
    Tree *tree;
    bool for_support;
    size_t enough;
    bool failed[MOST_SHARES];
} Pass;

bool paths_are_many(const Sim *sim, size_t count) {
    const Tree *trees = sim->paths->trees;
    return count * FEW_AWAKE > trees[TREE_SOLIDS].count + trees[TREE_POINTS].count;
}

// A resting pair may be apart, by no more than this for the body that is accelerated more.
static double resting_margin(const Sim *sim, const Mover *mover) {
    Vec acceleration = acceleration_of(sim, (Rank)(mover - sim->movers));
    double fall = vec_length(acceleration) * sim->dt * sim->dt;
    return resting_reach(fall, shape_least_width(mover->shape));
}

INLINE double support_margin(const Sim *sim, const Mover *mover, int dimensions) {
    double size = size_of(sim, mover, dimensions),
           margin = mover->link_count > 0 ? greater(CRAMPED * size, resting_margin(sim, mover)) : 0;
    if (!sim->has_piles || !(mover->forced || mover->in_pile))
        return margin;
    double way = lesser(speed_of(mover, dimensions) * sim->dt, FAST * size);
    return greater(margin, PILE_MARGIN * size + PILE_SCATTER * way);
}

// Of a fast body's path only the start matters. Any other's will serve for its flight too.
INLINE Aabb begin_support_leg(const Sim *sim, Mover *mover, Vec start, int dimensions) {
    double speed = speed_of(mover, dimensions), most = FAST * size_of(sim, mover, dimensions);
    return begin_leg_until(sim, mover, start, speed * sim->dt > most ? most / speed : sim->dt,
                           support_margin(sim, mover, dimensions), dimensions);
}

INLINE void file_as(const Sim *shared, Share share, Tree tree, bool for_support, int dimensions) {
    // A copy, like the tree, which the stores below cannot be taken to change.
    const Sim sim = *shared;
    for (size_t entry = share.first; entry < share.end; entry++) {
        Rank rank = tree.names.items[entry],
             later = entry + PREFETCH_DISTANCE < share.end
                         ? tree.names.items[entry + PREFETCH_DISTANCE]
                         : NONE;
        if (later != NONE) {
            __builtin_prefetch(&sim.movers[later]);
            __builtin_prefetch(&sim.current[later]);
        }
        if (rank == NONE || !sim.movers[rank].listed)
            continue;
        Aabb box = for_support
                       ? begin_support_leg(&sim, &sim.movers[rank], sim.current[rank], dimensions)
                       : begin_leg(&sim, &sim.movers[rank], sim.current[rank], dimensions);
        tree_write(&tree, (uint32_t)entry, &box, dimensions);
    }
}

static void file_share(Sim *sim, Share share, void *context) {
    const Pass *pass = context;
    if (pass->for_support)
        IN_SPACE(sim->dimensions, file_as, sim, share, *pass->tree, true);
    else
        IN_SPACE(sim->dimensions, file_as, sim, share, *pass->tree, false);
}

// A tree's entries meet those of the trees before it, and solids meet each other too.
static void couple_share(Sim *sim, Share share, void *context) {
    Pass *pass = context;
    Paths *paths = sim->paths;
    // A copy, so that the threads do not write side by side.
    Haul haul = paths->hauls[share.number];
    haul.enough = pass->enough;
    bool succeeded = pass->tree != &paths->trees[TREE_SOLIDS] ||
                     tree_couple_entries(pass->tree, &paths->leaves, share.first, share.end, &haul);
    for (const Tree *other = paths->trees; other < pass->tree && succeeded; other++)
        succeeded = other->count == 0 ||
                    tree_couple_across(pass->tree, share.first, share.end, other, &haul);
    pass->failed[share.number] = !succeeded;
    paths->hauls[share.number] = haul;
}

static bool couple_with_walls(Sim *sim, Tree *tree, Couples *couples) {
    const Bounds *bounds = &sim->scenario->bounds;
    size_t first = couples->count;
    for (int wall = 0; bounds->present && wall < 2 * sim->dimensions; wall++) {
        int axis = wall / 2;
        Aabb beyond = aabb_around(vec_zero(), vec(DBL_MAX, DBL_MAX, DBL_MAX));
        if (wall % 2)
            beyond.min.at[axis] = bounds->room.max.at[axis];
        else
            beyond.max.at[axis] = bounds->room.min.at[axis];
        if (!tree_search(tree, &(Query){1, {bounds->walls[axis][wall % 2]}, {beyond}}, NONE,
                         couples))
            return false;
    }
    for (size_t i = first; i < couples->count; i++)
        couples->items[i] = couple_of(couples->items[i].a, couples->items[i].b);
    return true;
}

static bool is_crowded(const Paths *paths) {
    return paths->leaves.nodes.count > paths->hauls->enough ||
           paths->hauls->couples.count > paths->hauls->enough;
}

static bool search_tree(Sim *sim, Tree *tree, bool for_support) {
    Paths *paths = sim->paths;
    Haul *all = paths->hauls;
    Pass pass = {.tree = tree, .for_support = for_support, .enough = all->enough};
    share_loop(sim, tree->names.count, file_share, &pass);
    tree_refit(tree);
    if (tree == &paths->trees[TREE_SOLIDS] && !tree_couple_leaves(tree, &paths->leaves, all))
        return false;
    if (is_crowded(paths))
        return true;
    size_t shares = share_loop(sim, tree->names.count, couple_share, &pass);
    for (size_t share = 1; share < shares; share++) {
        Haul *haul = &paths->hauls[share];
        if (pass.failed[share] || !ARRAY_APPEND(&all->couples, &haul->couples))
            return false;
        all->visits += haul->visits;
        haul->couples.count = haul->visits = 0;
    }
    return !pass.failed[0] && couple_with_walls(sim, tree, &all->couples);
}

// Everything ends up in the first haul.
static Haul *search_all(Sim *sim, bool for_support, size_t enough) {
    Paths *paths = sim->paths;
    Haul *all = paths->hauls;
    all->couples.count = all->visits = paths->leaves.nodes.count = 0;
    all->enough = enough;
    for (Tree *tree = &paths->trees[TREE_SOLIDS]; tree < paths->trees + TREE_COUNT; tree++)
        if (tree->count > 0 && !sim->failed)
            allocated(sim, search_tree(sim, tree, for_support));
    sim->phases[PHASE_BROAD].count += all->couples.count;
    return all;
}

// Removed entries leave holes, which are read like the rest.
static void note_waste(Paths *paths) {
    size_t visits = paths->hauls->visits;
    if (visits < paths->least_visits)
        paths->least_visits = visits;
    paths->wasted_visits += WASTE_FACTOR * (visits - paths->least_visits);
    for (const Tree *tree = &paths->trees[TREE_SOLIDS]; tree < paths->trees + TREE_COUNT; tree++)
        paths->wasted_visits += tree->names.count - tree->count;
}

static void shorten_legs(Sim *sim) {
    for (size_t i = 0; i < sim->awake.count; i++)
        sim->movers[sim->awake.items[i]].leg_doublings = 0;
    sim->paths->has_long_legs = false;
    sim->horizon = sim->dt;
}

Couples *paths_sweep_all(Sim *sim) {
    Paths *paths = sim->paths;
    size_t enough =
        paths->has_long_legs || sim->horizon > sim->dt ? CROWDED_LEG * sim->awake.count : SIZE_MAX;
    Haul *all = search_all(sim, false, enough);
    if (is_crowded(paths)) {
        shorten_legs(sim);
        paths_sort(sim);
        all = search_all(sim, false, SIZE_MAX);
    }
    note_waste(paths);
    paths_tidy(sim);
    return &all->couples;
}

static void support_one_by_one(Sim *sim) {
    Couples *couples = &sim->paths->hauls->couples;
    couples->count = 0;
    for (size_t i = 0; i < sim->awake.count; i++) {
        Mover *mover = &sim->movers[sim->awake.items[i]];
        Aabb box = begin_support_leg(sim, mover, sim->current[sim->awake.items[i]], 3);
        if (mover->entry != NONE)
            tree_move(&sim->paths->trees[mover->tree], mover->entry, &box);
    }
    for (size_t i = 0; i < sim->awake.count; i++) {
        Rank rank = sim->awake.items[i];
        const Mover *mover = &sim->movers[rank];
        if (mover->entry == NONE)
            continue;
        const Tree *tree = &sim->paths->trees[mover->tree];
        Query query = {1, {rank}, {tree_box(tree, tree->first_entry + mover->entry)}};
        find_nearby(sim, &query, NONE, couples, 3);
    }
    // Two awake bodies have found each other.
    size_t kept = 0;
    for (size_t i = 0; i < couples->count; i++) {
        Couple bodies = couples->items[i];
        if (bodies.b > bodies.a || !sim->movers[bodies.b].listed)
            couples->items[kept++] = couple_of(bodies.a, bodies.b);
    }
    couples->count = kept;
}

Couples *paths_sweep_for_support(Sim *sim) {
    int phase = sim->phase;
    enter_phase(sim, PHASE_BROAD);
    sim->horizon = sim->dt;
    Paths *paths = sim->paths;
    if (paths_are_many(sim, sim->awake.count)) {
        search_all(sim, true, SIZE_MAX);
        // A pile's margins make more visits, and its flight has a search of its own.
        if (!sim->has_piles)
            note_waste(paths);
    } else {
        support_one_by_one(sim);
    }
    paths_tidy(sim);
    enter_phase(sim, phase);
    return &paths->hauls->couples;
}
