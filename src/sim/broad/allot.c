#include "sim/broad/allot.h"

#include "sim/body/awake.h"
#include "sim/broad/own_boxes.h"

enum {
    LEAST_FOR_GRID = 512, // bodies: fewer make a tree of two levels
    MEMBERS_AN_OTHER = 8, // at least, as each body in a tree is sought in the grid by itself
    MOST_CROWDING = 8,    // see Seating
    MOST_FOR_SUPPORT = 4, // searches in a row: the trees are quicker at those
    SWEEPS_BETWEEN_TRIES = 32
};

// In a body's sizes: its way in a frame, and the side of a cell. In a thinner gas few boxes meet
// anyway.
#define MOST_WAY 0.3
#define WIDEST_CELL 16.0

typedef struct {
    const Broad *broad;
    bool for_support;
    size_t members[MOST_CHUNKS], stayers[MOST_CHUNKS]; // the second were members already
    Floats overhangs[MOST_CHUNKS];
} Filling;

static bool is_solid_mover(const Mover *mover) {
    return mover->proxy.entry != NONE &&
           (mover->proxy.tree == IN_GRID || mover->proxy.tree == TREE_SOLIDS);
}

INLINE void fill_as(Filling *filling, Chunk chunk, bool for_support, bool is_plain,
                    int dimensions) {
    Filer filer;
    const Broad *broad = filer_copy(&filer, filling->broad, is_plain);
    const Grid *grid = &broad->grid;
    const uint32_t *seats = filling->broad->allotment.seating.seats.items;
    size_t members = 0, stayers = 0;
    Floats overhang = floats_all(0);
    for (size_t i = chunk.first; i < chunk.end; i++) {
        if (seats[i] == NONE)
            continue;
        Rank rank = broad->bodies->awake.items[i];
        uint32_t entry = entry_of(grid, seats[i]);
        const Mover *mover = mover_of(broad->bodies, rank);
        Ball ball = NO_BALL;
        if (is_solid_mover(mover))
            ball = ball_of_leg(broad, mover, begin_first_leg(broad, rank, for_support, dimensions),
                               for_support, dimensions);
        if (!grid_fits(grid, entry, &ball, &overhang)) {
            grid_vacate(grid, entry, dimensions);
            continue;
        }
        grid_write(grid, entry, &ball, dimensions);
        grid->names.items[entry] = rank;
        members++;
        if (mover->proxy.tree == IN_GRID) {
            writable_proxy(broad->bodies, rank)->entry = entry;
            stayers++;
        }
    }
    filling->members[chunk.number] = members;
    filling->stayers[chunk.number] = stayers;
    filling->overhangs[chunk.number] = overhang;
}

static void fill_chunk(void *context, Chunk chunk) {
    Filling *filling = context;
    const Broad *broad = filling->broad;
    if (filling->for_support || !is_plain_scene(broad))
        IN_SPACE(broad->env->dimensions, fill_as, filling, chunk, filling->for_support, false);
    else
        IN_SPACE(broad->env->dimensions, fill_as, filling, chunk, false, true);
}

// Returns how many of its members it had before.
static size_t fill_grid(Broad *broad, bool for_support) {
    Grid *grid = &broad->grid;
    if (!allocated(broad->env,
                   grid_sort(grid, &broad->allotment.seating, broad->bodies, broad->horizon)))
        return 0;
    broad->span = broad->horizon;
    Filling filling = {.broad = broad, .for_support = for_support};
    size_t chunks =
               parallel_for(broad->env->pool, broad->bodies->awake.count, fill_chunk, &filling),
           stayers = 0;
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        grid->count += filling.members[chunk];
        grid->overhang = floats_max(grid->overhang, filling.overhangs[chunk]);
        stayers += filling.stayers[chunk];
    }
    return stayers;
}

static bool is_seated(const Broad *broad, Rank rank) {
    const Grid *grid = &broad->grid;
    uint32_t entry = mover_of(broad->bodies, rank)->proxy.entry;
    return grid->count > 0 && entry < grid->names.count && grid->names.items[entry] == rank;
}

// Those of a list that were in the grid, and are not now, go to the tree.
static void rehouse(Broad *broad, Indices *ranks) {
    size_t kept = 0;
    for (size_t i = 0; i < ranks->count; i++) {
        Rank rank = ranks->items[i];
        if (rank == NONE || is_seated(broad, rank))
            continue;
        Proxy *proxy = writable_proxy(broad->bodies, rank);
        proxy->tree = TREE_SOLIDS;
        proxy->entry = NONE;
        ranks->items[kept++] = rank;
    }
    ranks->count = kept;
    broad_place(broad, ranks);
}

// Afterwards `former` has the names, and the grid has none.
static void take_names(Broad *broad) {
    Indices names = broad->grid.names;
    broad->grid.names = broad->allotment.former;
    broad->allotment.former = names;
    broad->grid.count = broad->grid.names.count = 0;
}

void allot_all_to_trees(Broad *broad) {
    if (broad->grid.count == 0)
        return;
    take_names(broad);
    rehouse(broad, &broad->allotment.former);
}

static void take_from_tree(Broad *broad) {
    const Indices *names = &broad->grid.names;
    Tree *solids = &broad->trees[TREE_SOLIDS];
    for (uint32_t entry = 0; entry < names->count; entry++) {
        Proxy *proxy =
            names->items[entry] == NONE ? NULL : writable_proxy(broad->bodies, names->items[entry]);
        if (proxy && proxy->tree != IN_GRID) {
            tree_remove(solids, proxy->entry);
            proxy->tree = IN_GRID;
            proxy->entry = entry;
        }
    }
    if (solids->count < solids->names.count / 2)
        broad_sort(broad);
}

// Filters are for bodies that share a place, which only a tree can tell apart.
static bool may_pay(const Broad *broad, size_t members, size_t all) {
    return members >= LEAST_FOR_GRID && members + members / MEMBERS_AN_OTHER >= all &&
           !broad->filters && broad->allotment.support_searches <= MOST_FOR_SUPPORT;
}

// The ball around any other shape lets through as many pairs as its box, at more cost. And a fast
// body overhangs its cell, so that all search further.
static bool are_round_and_slow(const Broad *broad) {
    const Bodies *bodies = broad->bodies;
    int suited = 0, others = 0;
    for (size_t i = 0; i < bodies->awake.count; i += sampling_stride(bodies)) {
        const Mover *mover = mover_of(bodies, bodies->awake.items[i]);
        bool suits = mover->shape->kind == SHAPE_BALL &&
                     speed_of(mover, 3) * broad->env->dt <= MOST_WAY * size_of(broad, mover, 3);
        ++*(suits ? &suited : &others);
    }
    return suited > 3 * others;
}

static bool has_paid(const Broad *broad, size_t all) {
    return may_pay(broad, broad->grid.count, all) &&
           broad->allotment.seating.crowding <= MOST_CROWDING &&
           broad->grid.cells.per_length * broad->typical_size * WIDEST_CELL >= 1;
}

static bool is_worth_a_try(Broad *broad, size_t all) {
    if (broad->env->options.broad_phase != BROAD_AUTO)
        return broad->env->options.broad_phase == BROAD_GRID;
    broad->allotment.sweeps_to_wait -= broad->allotment.sweeps_to_wait > 0;
    return broad->allotment.sweeps_to_wait == 0 &&
           may_pay(broad, broad->bodies->awake.count, all) && are_round_and_slow(broad);
}

void allot_solids(Broad *broad, bool for_support) {
    Grid *grid = &broad->grid;
    size_t before = grid->count, all = before;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        all += broad->trees[kind].count;
    broad->allotment.support_searches =
        for_support || broad->bodies->has_piles ? broad->allotment.support_searches + 1 : 0;
    if (!is_worth_a_try(broad, all)) {
        if (before > 0)
            broad->allotment.sweeps_to_wait = SWEEPS_BETWEEN_TRIES;
        allot_all_to_trees(broad);
        return;
    }
    take_names(broad);
    size_t stayers = fill_grid(broad, for_support);
    if (broad->env->options.broad_phase == BROAD_AUTO && !has_paid(broad, all)) {
        broad->allotment.sweeps_to_wait = SWEEPS_BETWEEN_TRIES;
        grid->count = grid->names.count = stayers = 0;
    }
    if (grid->count > stayers)
        take_from_tree(broad);
    if (before > stayers)
        rehouse(broad, &broad->allotment.former);
}
