#include "sim/cage_lists.h"

#include "sim/pair.h"

// With fewer awake bodies than one in this many, walking their lists beats reading every couple.
enum { FEW_AWAKE = 6 };

static Box wall_box(const Bounds *bounds, int axis, int side) {
    Aabb box = aabb_around(vec_zero(), vec(INFINITY, INFINITY, INFINITY));
    if (side == 0)
        box.max.at[axis] = bounds->room.min.at[axis];
    else
        box.min.at[axis] = bounds->room.max.at[axis];
    return box_from(&box);
}

static GridItem fixed_item(const void *context, Rank rank) {
    const Sim *sim = context;
    Vec center = sim->current[rank], half = sim->movers[rank].shape->half;
    double slack = 4 * SLACK * greater(vec_largest(center), vec_largest(half));
    return (GridItem){aabb_around(center, vec_add(half, vec(slack, slack, slack))),
                      shape_is_point(sim->movers[rank].shape)};
}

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

static bool resize_cages(Cages *cages, size_t count) {
    return ARRAY_RESIZE(&cages->paths, count) && ARRAY_RESIZE(&cages->owners, count) &&
           ARRAY_RESIZE(&cages->newest_neighbour, count);
}

static void number_fixed_cages(Sim *sim) {
    Cages *cages = sim->cages;
    const Bounds *bounds = &sim->scenario->bounds;
    for (int wall = 0; wall < WALL_CAGES; wall++) {
        bool exists = bounds->present && wall / 2 < sim->dimensions;
        cages->paths.items[wall] = exists ? wall_box(bounds, wall / 2, wall % 2) : box_void();
        cages->owners.items[wall] = exists ? bounds->walls[wall / 2][wall % 2] : NO_RANK;
    }
    for (uint32_t cage = WALL_CAGES; cage < cages->first_moving; cage++) {
        Rank rank = cages->fixed.names.items[cage - WALL_CAGES];
        cages->paths.items[cage] = cages->fixed.boxes.items[cage - WALL_CAGES];
        cages->owners.items[cage] = rank;
        sim->movers[rank].cage = cage;
    }
}

bool cages_create(Sim *sim) {
    Cages *cages = sim->cages = calloc(1, sizeof *cages);
    if (!cages)
        return false;
    cages->fixed.dimensions = cages->moving.dimensions = sim->dimensions;
    cages->typical_size = typical_size(sim);
    cages->most_margin = 0.4;
    Indices *statics = &cages->residents;
    for (Rank rank = 0; rank < sim->body_count; rank++) {
        const Mover *mover = &sim->movers[rank];
        if (mover->present && mover->type == BODY_STATIC && !mover->wall &&
            !ARRAY_PUSH(statics, rank))
            return false;
    }
    cages->first_moving = WALL_CAGES + (uint32_t)statics->count;
    if (!resize_cages(cages, cages->first_moving) ||
        !grid_build(&cages->fixed, statics->items, statics->count, fixed_item, sim, 0,
                    cages->paths.items) ||
        !grid_build(&cages->moving, NULL, 0, fixed_item, sim, 0, NULL))
        return false;
    number_fixed_cages(sim);
    statics->count = 0;
    return true;
}

void cages_destroy(Sim *sim) {
    Cages *cages = sim->cages;
    if (!cages)
        return;
    grid_free(&cages->fixed);
    grid_free(&cages->moving);

    ARRAY_FREE(&cages->paths);
    ARRAY_FREE(&cages->owners);
    ARRAY_FREE(&cages->newest_neighbour);
    ARRAY_FREE(&cages->couples);
    ARRAY_FREE(&cages->neighbours);
    ARRAY_FREE(&cages->built_starts);
    ARRAY_FREE(&cages->built_neighbours);
    ARRAY_FREE(&cages->residents);
    ARRAY_FREE(&cages->strays);
    ARRAY_FREE(&cages->fast);
    ARRAY_FREE(&cages->found);
    ARRAY_FREE(&cages->candidates);
    free(cages);
}

// A counting sort of the couples' ends. Fixed cages keep no lists.
static bool tabulate_couples(Cages *cages) {
    size_t count = cages->moving.built_count;
    const Couple *couples = cages->couples.items;
    uint32_t first = cages->first_moving;
    cages->built_couples = cages->couples.count;
    if (cages->built_couples >= NONE / 2 || !ARRAY_RESIZE(&cages->built_starts, count + 1) ||
        !ARRAY_RESIZE(&cages->built_neighbours, 2 * cages->built_couples))
        return false;
    uint32_t *starts = memset(cages->built_starts.items, 0, (count + 1) * sizeof(uint32_t)),
             *neighbours = cages->built_neighbours.items;
    for (size_t i = 0, end = cages->built_couples; i < end; i++) {
        starts[couples[i].a - first]++;
        if (couples[i].b >= first)
            starts[couples[i].b - first]++;
    }
    for (size_t entry = 1; entry <= count; entry++)
        starts[entry] += starts[entry - 1];
    for (size_t i = 0, end = cages->built_couples; i < end; i++) {
        Couple couple = couples[i];
        neighbours[--starts[couple.a - first]] = couple.b;
        if (couple.b >= first)
            neighbours[--starts[couple.b - first]] = couple.a;
    }
    return true;
}

// Puts the couples that are new at the heads of their cages' lists. Fixed cages keep none.
static bool thread_couples(Cages *cages) {
    uint32_t next = (uint32_t)cages->neighbours.count;
    if (cages->couples.count >= NONE / 2 ||
        !ARRAY_RESIZE(&cages->neighbours, 2 * (cages->couples.count - cages->built_couples)))
        return false;
    uint32_t *newest = cages->newest_neighbour.items;
    Neighbour *neighbours = cages->neighbours.items;
    for (size_t end = cages->neighbours.count; next < end; next += 2) {
        Couple couple = cages->couples.items[cages->built_couples + next / 2];
        neighbours[next] = (Neighbour){couple.b, newest[couple.a]};
        neighbours[next + 1] = (Neighbour){couple.a, newest[couple.b]};
        newest[couple.a] = next;
        newest[couple.b] = next + 1;
    }
    return true;
}

static void renumber(Indices *found, size_t first, uint32_t first_cage) {
    for (size_t i = first; i < found->count; i++)
        found->items[i] += first_cage;
}

// Sets `found` to the fixed cages that meet a box, and the moving ones from a level up.
static bool find_cages(Cages *cages, const GridItem *item, size_t first_level, size_t enough) {
    Indices *found = &cages->found;
    found->count = 0;
    if (!grid_search(&cages->moving, item, first_level, enough, found))
        return false;
    renumber(found, 0, cages->first_moving);
    size_t first_fixed = found->count;
    if (cages->fixed.built_count > 0 && !grid_search(&cages->fixed, item, 0, enough, found))
        return false;
    renumber(found, first_fixed, WALL_CAGES);
    return true;
}

static bool couple_with_found(Cages *cages, uint32_t cage) {
    if (!ARRAY_RESERVE(&cages->couples, cages->couples.count + cages->found.count))
        return false;
    for (size_t i = 0; i < cages->found.count; i++)
        cages->couples.items[cages->couples.count++] = (Couple){cage, cages->found.items[i]};
    return true;
}

static bool couple_with_walls(Sim *sim, uint32_t first_cage) {
    Cages *cages = sim->cages;
    if (!sim->scenario->bounds.present)
        return true;
    Aabb room = sim->scenario->bounds.room;
    if (sim->dimensions == 2)
        room.min.z = -INFINITY, room.max.z = INFINITY;
    Box inside = box_from(&room);
    for (uint32_t cage = first_cage; cage < cages->owners.count; cage++) {
        const Box *box = &cages->moving.boxes.items[cage - cages->first_moving];
        if (box_holds(&inside, box))
            continue;
        for (uint32_t wall = 0; wall < WALL_CAGES; wall++)
            if (box_meets(box, &cages->paths.items[wall]) &&
                !ARRAY_PUSH(&cages->couples, (Couple){cage, wall}))
                return false;
    }
    return true;
}

static bool couple_level(Sim *sim, size_t index, GridSource source, size_t most) {
    Cages *cages = sim->cages;
    size_t first = cages->couples.count;
    if (!grid_level_couples(&cages->moving, index, most, &cages->couples))
        return false;
    for (size_t i = first; i < cages->couples.count; i++) {
        cages->couples.items[i].a += cages->first_moving;
        cages->couples.items[i].b += cages->first_moving;
    }
    if (index + 1 == cages->moving.levels.count && cages->fixed.built_count == 0)
        return true;
    const GridLevel *level = &cages->moving.levels.items[index];
    for (uint32_t entry = level->first_entry;
         entry < level->first_entry + level->entry_count && cages->couples.count <= most; entry++) {
        GridItem item = source(sim, cages->moving.names.items[entry]);
        if (!find_cages(cages, &item, index + 1, SIZE_MAX) ||
            !couple_with_found(cages, cages->first_moving + entry))
            return false;
    }
    return true;
}

bool cage_lists_rebuild(Sim *sim, GridSource source, size_t most) {
    Cages *cages = sim->cages;
    size_t count = cages->residents.count;

    cages->couples.count = cages->neighbours.count = 0;
    if (!resize_cages(cages, cages->first_moving + count) ||
        !grid_build(&cages->moving, cages->residents.items, count, source, sim,
                    count / 4 + 2 * cages->fast.count, cages->paths.items + cages->first_moving))
        return false;
    for (uint32_t entry = 0; entry < count; entry++) {
        uint32_t cage = cages->first_moving + entry;
        Rank rank = cages->moving.names.items[entry];
        cages->owners.items[cage] = rank;
        sim->movers[rank].cage = cage;
        cages->newest_neighbour.items[cage] = NONE;
    }
    for (size_t level = 0; level < cages->moving.levels.count; level++)
        if (!couple_level(sim, level, source, most))
            return false;
    return couple_with_walls(sim, cages->first_moving) && tabulate_couples(cages);
}

void cages_remove(Sim *sim, Rank rank) {
    Cages *cages = sim->cages;
    uint32_t cage = sim->movers[rank].cage;
    if (cage == NONE)
        return;
    if (cage < cages->first_moving)
        grid_remove(&cages->fixed, cage - WALL_CAGES);
    else
        grid_remove(&cages->moving, cage - cages->first_moving);
    cages->paths.items[cage] = box_void();
    sim->movers[rank].cage = NONE;
}

size_t cage_lists_move(Sim *sim, Rank rank, const GridItem *item, size_t most) {
    Cages *cages = sim->cages;
    cages_remove(sim, rank);
    if (!allocated(sim, find_cages(cages, item, 0, most)))
        return 0;
    if (cages->found.count > most)
        return cages->found.count;
    uint32_t cage = (uint32_t)cages->owners.count;
    if (!allocated(sim, grid_add(&cages->moving, rank, item) && resize_cages(cages, cage + 1)))
        return 0;
    cages->owners.items[cage] = rank;
    cages->newest_neighbour.items[cage] = NONE;
    if (allocated(sim, couple_with_found(cages, cage) && couple_with_walls(sim, cage) &&
                           thread_couples(cages)))
        sim->movers[rank].cage = cage;
    return cages->found.count;
}

// Unlinks abandoned cages on the way.
const Indices *cages_neighbours(Sim *sim, Rank rank) {
    Cages *cages = sim->cages;
    uint32_t cage = sim->movers[rank].cage;
    cages->found.count = 0;
    if (sim->failed || cage == NONE || cage < cages->first_moving)
        return &cages->found;
    Box path = cages->paths.items[cage];
    Indices *found = &cages->found;
    size_t count = 0;
    uint32_t entry = cage - cages->first_moving;
    if (entry < cages->moving.built_count) {
        uint32_t first = cages->built_starts.items[entry],
                 end = cages->built_starts.items[entry + 1];
        if (!allocated(sim, ARRAY_RESERVE(found, end - first)))
            return found;
        for (uint32_t i = first; i < end; i++) {
            uint32_t other = found->items[count] = cages->built_neighbours.items[i];
            count += box_meets(&path, &cages->paths.items[other]);
        }
    }
    for (uint32_t *link = &cages->newest_neighbour.items[cage]; *link != NONE;) {
        Neighbour *neighbour = &cages->neighbours.items[*link];
        const Box *other = &cages->paths.items[neighbour->cage];
        if (!allocated(sim, ARRAY_RESERVE(found, count + 1)))
            break;
        found->items[count] = neighbour->cage;
        count += box_meets(&path, other);
        if (box_is_void(other))
            *link = neighbour->older;
        else
            link = &neighbour->older;
    }
    for (found->count = 0; found->count < count; found->count++)
        found->items[found->count] = cages->owners.items[found->items[found->count]];
    return found;
}

void cages_prefetch(const Sim *sim, Rank rank) {
    const Cages *cages = sim->cages;
    uint32_t cage = sim->movers[rank].cage;
    if (cage == NONE || cage < cages->first_moving)
        return;
    __builtin_prefetch(&cages->paths.items[cage]);
    __builtin_prefetch(&cages->moving.boxes.items[cage - cages->first_moving]);
    if (cage - cages->first_moving < cages->moving.built_count && cages->built_couples > 0)
        __builtin_prefetch(
            &cages->built_neighbours.items[cages->built_starts.items[cage - cages->first_moving]]);
    if (cages->newest_neighbour.items[cage] != NONE)
        __builtin_prefetch(&cages->neighbours.items[cages->newest_neighbour.items[cage]]);
}

static void scan_awake(Sim *sim) {
    for (size_t i = 0; i < sim->awake.count; i++) {
        Rank rank = sim->awake.items[i];
        const Indices *others = cages_neighbours(sim, rank);
        for (size_t j = 0; j < others->count; j++) {
            Rank other = others->items[j];
            if (other > rank || !sim->movers[other].listed)
                allocated(sim, ARRAY_PUSH(&sim->cages->candidates, couple_of(rank, other)));
        }
    }
}

static void scan_couples(Sim *sim) {
    Cages *cages = sim->cages;
    if (cages->couples.count == 0 ||
        !allocated(sim, ARRAY_RESERVE(&cages->candidates, cages->couples.count)))
        return;
    const Box *paths = cages->paths.items;
    Couple *kept = cages->candidates.items;
    size_t count = 0;
    for (const Couple *couple = cages->couples.items, *end = couple + cages->couples.count;
         couple != end; couple++) {
        bool meets = box_meets(&paths[couple->a], &paths[couple->b]);
        kept[count] = *couple;
        count += meets;
    }
    for (size_t i = 0; i < count; i++)
        kept[i] = couple_of(cages->owners.items[kept[i].a], cages->owners.items[kept[i].b]);
    cages->candidates.count = count;
}

void cage_lists_scan(Sim *sim) {
    if (sim->awake.count * FEW_AWAKE < sim->cages->resident_count)
        scan_awake(sim);
    else
        scan_couples(sim);
}
