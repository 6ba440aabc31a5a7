#include "sim/broad/edges.h"

#include "sim/broad/nearby.h"
#include "sim/broad/own_boxes.h"

Aabb box_brought_in(const Torus *torus, Aabb box) {
    for (int axis = 0; axis < 3; axis++) {
        double period = torus->period.at[axis], min = torus->room.min.at[axis];
        if (period == 0)
            continue;
        if (box.max.at[axis] - box.min.at[axis] >= period) {
            box.min.at[axis] = min;
            box.max.at[axis] = torus->room.max.at[axis];
            continue;
        }
        // It is widened by what the shift may be out by.
        double middle = (box.min.at[axis] + box.max.at[axis]) / 2,
               rounding = SLACK / 16 * (torus->scale + fabs(middle)),
               shift = floor((middle - min) / period) * period;
        box.min.at[axis] -= shift + rounding;
        box.max.at[axis] -= shift - rounding;
    }
    return box;
}

static void search_image(Broad *broad, Rank rank, const Aabb *box, const Ball *ball, Vec shift,
                         BodyPairs *found) {
    Query query = {1, {rank}, {{vec_add(box->min, shift), vec_add(box->max, shift)}}};
    Ball shifted = ball ? ball_shifted(&broad->grid.cells, ball, shift) : NO_BALL;
    TreeKind own = mover_of(broad->bodies, rank)->proxy.tree;
    size_t kept = found->count;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        if (broad->trees[kind].count > 0 && (kind != own || kind == TREE_SOLIDS))
            allocated(broad->env, tree_search(&broad->trees[kind], &query, NONE, found));
    search_grid(broad, &query, ball ? &shifted : NULL, found);
    for (size_t i = kept; i < found->count; i++)
        if (found->items[i].b != rank)
            found->items[kept++] = found->items[i];
    found->count = kept;
}

void find_across_edges(Broad *broad, Rank rank, const Aabb *box, const Ball *ball,
                       BodyPairs *found) {
    const Torus *torus = &broad->env->torus;
    int least[3], most[3];
    for (int axis = 0; axis < 3; axis++) {
        double period = torus->period.at[axis];
        least[axis] =
            period > 0 ? (int)floor((broad->inland.max.at[axis] - box->max.at[axis]) / period) : 0;
        most[axis] =
            period > 0 ? -(int)floor((box->min.at[axis] - broad->inland.min.at[axis]) / period) : 0;
    }
    for (int x = least[0]; x <= most[0]; x++)
        for (int y = least[1]; y <= most[1]; y++)
            for (int z = least[2]; z <= most[2]; z++) {
                Vec shift = vec(x * torus->period.x, y * torus->period.y, z * torus->period.z);
                if (x || y || z)
                    search_image(broad, rank, box, ball, shift, found);
            }
}

static Aabb filed_box(const Broad *broad, Rank rank) {
    const Proxy *proxy = &mover_of(broad->bodies, rank)->proxy;
    if (proxy->tree == IN_GRID)
        return grid_box(&broad->grid, proxy->entry);
    const Tree *tree = &broad->trees[proxy->tree];
    return tree_box(tree, tree->first_entry + proxy->entry);
}

// Each as the second of a pair, and once.
static void list_overhanging(Broad *broad, BodyPairs *list) {
    const Torus *torus = &broad->env->torus;
    list->count = 0;
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        Query beyond = {1, {NONE}, {box_beyond(&broad->env->scenario->bounds, axis, side % 2)}};
        for (Tree *tree = broad->trees;
             tree < broad->trees + TREE_COUNT && torus->period.at[axis] > 0; tree++) {
            if (tree->count > 0)
                allocated(broad->env, tree_search(tree, &beyond, NONE, list));
        }
        if (torus->period.at[axis] > 0)
            search_grid(broad, &beyond, NULL, list);
    }
    for (size_t i = 0; i < list->count; i++)
        list->items[i].a = 0;
    allocated(broad->env, sort_index_pairs(list, &broad->sorting));
    drop_repeats(list);
}

void pair_across_edges(Broad *broad, BodyPairs *pairs) {
    BodyPairs *list = &broad->overhanging;
    size_t first = pairs->count;
    list_overhanging(broad, list);
    broad->inland = broad->env->torus.room;
    for (size_t i = 0; i < list->count; i++) {
        Aabb box = filed_box(broad, list->items[i].b);
        note_extent(broad, &box);
    }
    for (size_t i = 0; i < list->count; i++) {
        Aabb box = filed_box(broad, list->items[i].b);
        const Proxy *proxy = &mover_of(broad->bodies, list->items[i].b)->proxy;
        Ball ball = proxy->tree == IN_GRID
                        ? grid_ball(&broad->grid, proxy->entry, broad->env->dimensions)
                        : NO_BALL;
        find_across_edges(broad, list->items[i].b, &box, proxy->tree == IN_GRID ? &ball : NULL,
                          pairs);
    }
    order_each_pair(pairs, first);
}

// A wall's box has no middle, but then it covers every axis that wraps.
bool images_overlap(const Torus *torus, Aabb a, Aabb b, int dimensions) {
    bool all = true;
    for (int axis = 0; axis < dimensions; axis++) {
        double period = torus->period.at[axis], low = b.min.at[axis] - a.max.at[axis],
               high = b.max.at[axis] - a.min.at[axis];
        all &= period > 0 ? high - low > period || (floor(low / period) + 1) * period < high
                          : low < 0 && high > 0;
    }
    return all;
}

bool image_holds(const Torus *torus, Aabb outer, Aabb inner) {
    for (int axis = 0; axis < 3; axis++) {
        double period = torus->period.at[axis], *min = &inner.min.at[axis],
               *max = &inner.max.at[axis];
        if (period == 0)
            continue;
        double shift = floor((*min - outer.min.at[axis]) / period) * period;
        bool covers = outer.max.at[axis] - outer.min.at[axis] >= period;
        *min = covers ? outer.min.at[axis] : *min - shift;
        *max = covers ? outer.max.at[axis] : *max - shift;
    }
    return aabb_holds(&outer, &inner);
}

void drop_repeats(BodyPairs *pairs) {
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++)
        if (kept == 0 || memcmp(&pairs->items[i], &pairs->items[kept - 1], sizeof(BodyPair)) != 0)
            pairs->items[kept++] = pairs->items[i];
    pairs->count = kept;
}
