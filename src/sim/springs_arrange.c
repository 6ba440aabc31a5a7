// Strips let threads work apart, and colours let a processor work on several springs at once.
#include "sim/springs.h"

enum {
    // Fewer springs than this are not worth a thread's attention.
    SPRINGS_PER_STRIP = 1500,
    MOST_STRIPS = 32,
    BINS = 1024,
    // A bead with more springs than colours gives the rest a batch each.
    COLOURS = 64
};

typedef struct {
    int axis;
    double origin, per_bin;
} Ruler;

static Ruler longest_side(const Springs *springs) {
    Aabb box = {springs->beads.items[0].position, springs->beads.items[0].position};
    for (size_t i = 1; i < springs->beads.count; i++)
        box = aabb_union(
            box, (Aabb){springs->beads.items[i].position, springs->beads.items[i].position});
    Vec sides = vec_sub(box.max, box.min);
    int axis = sides.x >= sides.y && sides.x >= sides.z ? 0 : sides.y >= sides.z ? 1 : 2;
    return (Ruler){axis, box.min.at[axis], (BINS - 1) / greater(sides.at[axis], 1e-50)};
}

// Cuts across the longest side, so that the strips have about as many springs each. Leaves each
// bead's strip in `slot_of`.
static void cut_strips(Springs *springs, size_t slices) {
    uint32_t bins[BINS] = {0}, *strip_of = springs->slot_of.items;
    Ruler ruler = longest_side(springs);
    for (size_t i = 0; i < springs->beads.count; i++)
        strip_of[i] = (uint32_t)((springs->beads.items[i].position.at[ruler.axis] - ruler.origin) *
                                 ruler.per_bin);
    for (size_t i = 0; i < springs->springs.count; i++)
        bins[strip_of[springs->springs.items[i].a]]++;
    for (size_t bin = 0, before = 0; bin < BINS; bin++) {
        size_t here = bins[bin];
        bins[bin] = (uint32_t)(before * slices / (springs->springs.count + 1));
        before += here;
    }
    for (size_t i = 0; i < springs->beads.count; i++)
        strip_of[i] = bins[strip_of[i]];
}

static void share_out(Springs *springs) {
    Strip *strips = springs->strips.items;
    uint32_t *strip_of = springs->slot_of.items, *home = springs->colour_of.items,
             between = (uint32_t)springs->strip_count - 1;
    for (size_t i = 0; i < springs->strip_count; i++)
        strips[i].slot_count = 1, strips[i].spring_count = 0;
    for (size_t i = 0; i < springs->beads.count; i++)
        strips[strip_of[i]].slot_count++;
    springs->has_friction = false;
    for (size_t i = 0; i < springs->springs.count; i++) {
        const Spring *spring = &springs->springs.items[i];
        home[i] = strip_of[spring->a] == strip_of[spring->b] ? strip_of[spring->a] : between;
        strips[home[i]].spring_count++;
        springs->has_friction |= spring->friction > 0;
    }
    for (uint32_t i = 0, slots = 0, listed = 0; i < springs->strip_count; i++) {
        strips[i].first_slot = slots;
        strips[i].first_spring = listed;
        springs->bead_in.items[slots] = NONE;
        slots += strips[i].slot_count;
        listed += strips[i].spring_count;
        strips[i].slot_count = 1, strips[i].spring_count = 0;
    }
    for (uint32_t i = 0; i < springs->springs.count; i++)
        springs->by_strip.items[strips[home[i]].first_spring + strips[home[i]].spring_count++] = i;
    for (uint32_t i = 0; i < springs->beads.count; i++) {
        Strip *strip = &strips[strip_of[i]];
        springs->slot_of.items[i] = strip->first_slot + strip->slot_count++;
        springs->bead_in.items[springs->slot_of.items[i]] = i;
    }
}

// Greedily: each spring takes the first colour that neither of its beads has.
static void colour_strip(void *context, size_t index) {
    Springs *springs = context;
    Strip *strip = &springs->strips.items[index];
    const uint32_t *listed = springs->by_strip.items + strip->first_spring,
                   *slot_of = springs->slot_of.items;
    uint32_t *colour_of = springs->colour_of.items + strip->first_spring;
    uint64_t *used = springs->colours_used.items;
    size_t next_lane[COLOURS + 1] = {0}, lanes = 0;
    for (size_t i = 0; i < strip->spring_count; i++)
        used[slot_of[springs->springs.items[listed[i]].a]] =
            used[slot_of[springs->springs.items[listed[i]].b]] = 0;
    for (size_t i = 0; i < strip->spring_count; i++) {
        uint64_t *a = &used[slot_of[springs->springs.items[listed[i]].a]],
                 *b = &used[slot_of[springs->springs.items[listed[i]].b]];
        uint64_t spare = ~(*a | *b), first = spare & -spare;
        colour_of[i] = spare ? (uint32_t)__builtin_ctzll(spare) : COLOURS;
        *a |= first;
        *b |= first;
        next_lane[colour_of[i]] += spare ? 1 : LANES;
    }
    for (int colour = 0; colour <= COLOURS; colour++) {
        size_t count = next_lane[colour];
        next_lane[colour] = lanes;
        lanes += (count + LANES - 1) / LANES * LANES;
    }
    strip->failed =
        !ARRAY_RESIZE(&strip->lanes, lanes) ||
        !ARRAY_RESIZE(&strip->batches, lanes / LANES * batch_numbers(springs->dimensions));
    for (size_t lane = 0; lane < lanes && !strip->failed; lane++)
        strip->lanes.items[lane] = NONE;
    for (size_t i = 0; i < strip->spring_count && !strip->failed; i++) {
        strip->lanes.items[next_lane[colour_of[i]]] = listed[i];
        next_lane[colour_of[i]] += colour_of[i] < COLOURS ? 1 : LANES;
    }
}

bool springs_arrange(Springs *springs) {
    size_t slices = 1, count = springs->springs.count;
    while (slices < MOST_STRIPS && count >= 2 * slices * slices * SPRINGS_PER_STRIP)
        slices *= 2;
    springs->strip_count = slices + 1;
    while (springs->strips.count < springs->strip_count)
        if (!ARRAY_PUSH(&springs->strips, (Strip){0}))
            return false;
    size_t slots = springs->beads.count + springs->strip_count,
           width = slot_width(springs->dimensions);
    if (!ARRAY_RESIZE(&springs->slot_of, springs->beads.count) ||
        !ARRAY_RESIZE(&springs->bead_in, slots) || !ARRAY_RESIZE(&springs->by_strip, count + 1) ||
        !ARRAY_RESIZE(&springs->colour_of, count + 1) ||
        !ARRAY_RESIZE(&springs->colours_used, slots) ||
        !ARRAY_RESIZE(&springs->motion, 2 * width * slots) ||
        !ARRAY_RESIZE(&springs->last_velocity, width * slots))
        return false;
    cut_strips(springs, slices);
    share_out(springs);
    pool_run(springs->pool, slices, colour_strip, springs);
    colour_strip(springs, slices);
    for (size_t i = 0; i < springs->strip_count; i++)
        if (springs->strips.items[i].failed)
            return false;
    return true;
}

void springs_free(Springs *springs) {
    for (size_t i = 0; i < springs->strips.count; i++) {
        ARRAY_FREE(&springs->strips.items[i].lanes);
        ARRAY_FREE(&springs->strips.items[i].batches);
    }
    ARRAY_FREE(&springs->beads);
    ARRAY_FREE(&springs->springs);
    ARRAY_FREE(&springs->strips);
    ARRAY_FREE(&springs->slot_of);
    ARRAY_FREE(&springs->bead_in);
    ARRAY_FREE(&springs->by_strip);
    ARRAY_FREE(&springs->colour_of);
    ARRAY_FREE(&springs->colours_used);
    ARRAY_FREE(&springs->motion);
    ARRAY_FREE(&springs->last_velocity);
}
