// Packing beads and springs for the substeps, and reading them back.
#include "sim/springs.h"

// A spring gives this many times as far, under a steady load, as that load would move its pair in a
// substep. More give damps more; at half of this some piles hum for ever.
#define GIVE 3.0

// How many times in a frame a spring relaxes from its response to a blow to its response to a
// steady load. That is what damps a pile's slowest ringing.
#define RELAXATIONS 2.0

// Of a depth that the load does not explain, the part that pushes back. All of it would launch the
// pile.
#define EASING 0.05
#define EXPLAINED_DEPTH (1.2 * GIVE)

static double pair_inverse_mass(const Springs *springs, const Spring *spring) {
    return springs->beads.items[spring->a].inverse_mass +
           springs->beads.items[spring->b].inverse_mass;
}

static double substep_time(const Springs *springs) {
    return springs->dt / springs->substeps;
}

double springs_give(const Springs *springs, const Spring *spring, double load) {
    return GIVE * load * pair_inverse_mass(springs, spring) * substep_time(springs) *
           substep_time(springs);
}

static Vec tangent_of(Vec normal) {
    return vec(-normal.y, normal.x, 0);
}

// The substeps carry each bead's last change of velocity forward, which applies the kick and the
// springs' last pushes without a pass of their own. So they start from a velocity before the first.
static void pack_beads(Springs *springs, const Strip *strip) {
    size_t width = slot_width(springs->dimensions);
    double step = substep_time(springs);
    for (uint32_t slot = strip->first_slot; slot < strip->first_slot + strip->slot_count; slot++) {
        uint32_t index = springs->bead_in.items[slot];
        Bead bead = index == NONE ? (Bead){.inverse_mass = 0} : springs->beads.items[index];
        double *motion = &springs->motion.items[2 * width * slot],
               *last = &springs->last_velocity.items[width * slot];
        for (size_t axis = 0; axis < width; axis++) {
            motion[axis] = axis < 3 ? bead.velocity.at[axis] * step : 0;
            motion[width + axis] = -motion[axis];
            last[axis] =
                axis < 3 ? motion[axis] - bead.kick.at[axis] * step / springs->substeps : 0;
        }
    }
}

static void pack_lane(Springs *springs, Batch *batch, int lane, const Spring *spring) {
    int dimensions = springs->dimensions;
    double inverse_mass = pair_inverse_mass(springs, spring);
    double per_force = inverse_mass * substep_time(springs) * substep_time(springs);
    double push = spring->load * per_force,
           share_a = springs->beads.items[spring->a].inverse_mass / inverse_mass;
    Vec grip = vec_scale(vec_across(spring->grip, spring->normal), per_force);
    batch->a[lane] = springs->slot_of.items[spring->a];
    batch->b[lane] = springs->slot_of.items[spring->b];
    batch->gap[lane] =
        spring->gap + (1 - EASING) * greater(-spring->gap - EXPLAINED_DEPTH * push, 0);
    batch->share_a[lane] = share_a;
    batch->friction[lane] = spring->friction;
    batch->push[lane] = push;
    for (int axis = 0; axis < dimensions; axis++)
        batch->vectors[axis][lane] = spring->normal.at[axis];
    if (dimensions == 2)
        batch->vectors[2][lane] = vec_dot(grip, tangent_of(spring->normal));
    for (int axis = 0; dimensions == 3 && axis < 3; axis++)
        batch->vectors[3 + axis][lane] = grip.at[axis];

    Vec change = vec_add_scaled(grip, spring->normal, push);
    size_t width = slot_width(dimensions);
    for (int axis = 0; axis < dimensions; axis++) {
        springs->last_velocity.items[width * batch->a[lane] + (size_t)axis] +=
            share_a * change.at[axis];
        springs->last_velocity.items[width * batch->b[lane] + (size_t)axis] -=
            (1 - share_a) * change.at[axis];
    }
}

static void pack_strip(void *context, size_t index) {
    Springs *springs = context;
    Strip *strip = &springs->strips.items[index];
    pack_beads(springs, strip);
    for (size_t i = 0; i < strip->lanes.count; i++) {
        Batch *batch = batch_at(springs, strip, i / LANES);
        int lane = (int)(i % LANES);
        if (lane == 0)
            memset(batch, 0, batch_numbers(springs->dimensions) * sizeof(double));
        if (strip->lanes.items[i] == NONE)
            batch->a[lane] = batch->b[lane] = strip->first_slot;
        else
            pack_lane(springs, batch, lane, &springs->springs.items[strip->lanes.items[i]]);
    }
}

static void unpack_beads(void *context, size_t index) {
    Springs *springs = context;
    const Strip *strip = &springs->strips.items[index];
    size_t width = slot_width(springs->dimensions);
    for (uint32_t slot = strip->first_slot + 1; slot < strip->first_slot + strip->slot_count;
         slot++) {
        Bead *bead = &springs->beads.items[springs->bead_in.items[slot]];
        const double *motion = &springs->motion.items[2 * width * slot];
        bead->travel = bead->end_velocity = vec_zero();
        for (size_t axis = 0; axis < (size_t)springs->dimensions; axis++) {
            bead->travel.at[axis] = motion[width + axis] + motion[axis];
            bead->end_velocity.at[axis] = motion[axis] / substep_time(springs);
        }
    }
}

// The slices at once, and then the springs between them.
static void for_each_strip(Springs *springs, void (*task)(void *springs, size_t strip)) {
    pool_run(springs->pool, springs->strip_count - 1, task, springs);
    task(springs, springs->strip_count - 1);
}

void springs_run(Springs *springs, int substeps) {
    springs->substeps = substeps;
    springs->stiffness = RELAXATIONS / substeps;
    springs->leak = GIVE * springs->stiffness;
    for_each_strip(springs, pack_strip);
    for (int substep = 0; substep < substeps; substep++)
        for_each_strip(springs, springs_substep);
    for_each_strip(springs, unpack_beads);
}

static void unpack_springs(void *context, size_t index) {
    Springs *springs = context;
    const Strip *strip = &springs->strips.items[index];
    double step = substep_time(springs);
    for (size_t i = 0; i < strip->lanes.count; i++) {
        if (strip->lanes.items[i] == NONE)
            continue;
        Spring *spring = &springs->springs.items[strip->lanes.items[i]];
        const Batch *batch = batch_at(springs, strip, i / LANES);
        const Lanes *vectors = batch->vectors;
        size_t lane = i % LANES;
        double force = 1 / (pair_inverse_mass(springs, spring) * step * step);
        Vec grip = springs->dimensions == 2
                       ? vec_scale(tangent_of(spring->normal), vectors[2][lane])
                       : vec(vectors[3][lane], vectors[4][lane], vectors[5][lane]);
        spring->load = batch->push[lane] * force;
        spring->grip = vec_scale(grip, force);
        spring->impulse = batch->pushed[lane] * force * step;
    }
}

void springs_finish(Springs *springs) {
    for_each_strip(springs, unpack_springs);
}
