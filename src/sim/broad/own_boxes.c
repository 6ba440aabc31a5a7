#include "sim/broad/own_boxes.h"

#include "base/parallel.h"

#include <float.h>

// Of a body's fuzz. The rest allows for the rounding of the path under which it is filed.
#define STANDING_FUZZ 0.75

Aabb box_beyond(const Bounds *bounds, int axis, int side) {
    Aabb beyond = aabb_around(vec_zero(), vec(DBL_MAX, DBL_MAX, DBL_MAX));
    if (side)
        beyond.min.at[axis] = bounds->room.max.at[axis];
    else
        beyond.max.at[axis] = bounds->room.min.at[axis];
    return beyond;
}

static Aabb wall_box(const Broad *broad, Rank rank) {
    const Bounds *bounds = &broad->env->scenario->bounds;
    int wall = 0;
    while (bounds->walls[wall / 2][wall % 2] != rank)
        wall++;
    return box_beyond(bounds, wall / 2, wall % 2);
}

Aabb standing_box(const Broad *broad, Rank rank, double margin) {
    const Mover *mover = mover_of(broad->bodies, rank);
    if (mover->wall)
        return wall_box(broad, rank);
    Vec position = position_at(broad->bodies, rank, broad->env->now);
    double fuzz = fuzz_until(broad, mover, position, broad->env->dt, 3);
    return swept_box(mover, position, 0, STANDING_FUZZ * fuzz + margin);
}

static Aabb support_box(const Broad *broad, Rank rank) {
    const Mover *mover = mover_of(broad->bodies, rank);
    if (!mover->listed)
        return standing_box(broad, rank, 0);
    Vec start = center_of(broad->bodies, rank);
    return swept_box(mover, start, support_time(broad, rank, 3),
                     fuzz_until(broad, mover, start, broad->env->dt, 3) +
                         bulge_of(broad->bodies, rank) + support_margin(broad, rank, 3));
}

// As in a tree, touching does not count.
static bool overlap(const Broad *broad, Aabb a, Aabb b) {
    if (broad->env->torus.wraps)
        return images_overlap(&broad->env->torus, a, b, broad->env->dimensions);
    bool all = true;
    for (int axis = 0; axis < broad->env->dimensions; axis++)
        all &= (a.min.at[axis] < b.max.at[axis]) & (b.min.at[axis] < a.max.at[axis]);
    return all;
}

// Whether the search compares the very boxes of awake bodies.
static bool is_exact(const Broad *broad) {
    return broad->box_margin == 0 && broad->grid.count == 0 && !broad->env->torus.wraps;
}

static bool may_support(const Broad *broad, BodyPair pair) {
    const Mover *a = mover_of(broad->bodies, pair.a), *b = mover_of(broad->bodies, pair.b);
    if (!a->listed && !b->listed)
        return false;
    if (is_exact(broad) && (a->listed || a->wall) && (b->listed || b->wall))
        return true;
    return overlap(broad, support_box(broad, pair.a), support_box(broad, pair.b));
}

void keep_supporting_pairs(const Broad *broad, BodyPairs *pairs) {
    if (is_exact(broad) && broad_has_no_sleeper(broad) && broad->trees[TREE_STATIC].count == 0)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++)
        if (may_support(broad, pairs->items[i]))
            pairs->items[kept++] = pairs->items[i];
    pairs->count = kept;
}

void keep_pairs_within(const Broad *broad, const Aabb *box, BodyPairs *pairs) {
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        BodyPair pair = pairs->items[i];
        if (pair.a != pair.b && overlap(broad, *box, standing_box(broad, pair.b, 0)))
            pairs->items[kept++] = index_pair(pair.a, pair.b);
    }
    pairs->count = kept;
}

typedef struct {
    const Broad *broad;
    const Rank *ranks;
    size_t strays[MOST_CHUNKS];
} PathCheck;

INLINE bool stays_in_box(const Broad *broad, Rank rank, int dimensions) {
    const Mover *mover = mover_of(broad->bodies, rank);
    const Tree *tree = &broad->trees[mover->proxy.tree];
    const double *filed = tree_column(tree, tree->first_entry + mover->proxy.entry, dimensions);
    Aabb path =
        box_of_leg(broad, mover, begin_first_leg(broad, rank, false, dimensions), dimensions);
    bool stays = !mover->proxy.needs_leg;
    for (int axis = 0; axis < dimensions; axis++, filed += (size_t)2 * TREE_WIDTH)
        stays &= (filed[0] <= path.min.at[axis]) & (path.max.at[axis] <= -filed[TREE_WIDTH]);
    return stays;
}

INLINE size_t count_strays(const Broad *broad, const Rank *ranks, Chunk chunk, int dimensions) {
    size_t strays = 0;
    bool may_stay = is_exact(broad);
    for (size_t i = chunk.first; i < chunk.end; i++) {
        const Mover *mover = mover_of(broad->bodies, ranks[i]);
        if (!mover->listed)
            continue;
        bool stays = may_stay && mover->in_pile && mover->proxy.entry != NONE &&
                     stays_in_box(broad, ranks[i], dimensions);
        writable_proxy(broad->bodies, ranks[i])->needs_leg = !stays;
        strays += !stays;
    }
    return strays;
}

static void check_paths(void *context, Chunk chunk) {
    PathCheck *check = context;
    check->strays[chunk.number] =
        IN_SPACE(check->broad->env->dimensions, count_strays, check->broad, check->ranks, chunk);
}

size_t broad_check_paths(Broad *broad, const Indices *ranks) {
    PathCheck check = {broad, ranks->items, {0}};
    size_t strays = 0;
    for (size_t i = parallel_for(broad->env->pool, ranks->count, check_paths, &check); i-- > 0;)
        strays += check.strays[i];
    broad->may_need_legs |= strays > 0;
    return strays;
}
