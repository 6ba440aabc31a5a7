#include "render/rehearsal.h"

#include "run/interrupt.h"

// The simulation may own the id and the traits.
static bool take_newcomers(Scenario *whole, const Sim *sim, Arena *arena, Error *error) {
    while (whole->bodies.count < sim_body_count(sim)) {
        Body body = *sim_describe(sim, (Rank)whole->bodies.count);
        Traits *traits = arena_alloc(arena, 1, sizeof *traits);
        if (!traits || !(body.id = arena_string(arena, body.id)))
            return OUT_OF_MEMORY(error);
        *traits = *body.traits;
        traits->accepted = NULL;
        traits->accepted_count = 0;
        body.traits = traits;
        if (!ARRAY_PUSH(&whole->bodies, body))
            return OUT_OF_MEMORY(error);
    }
    return true;
}

static const Scenario *keep(Scenario whole, Arena *arena, Error *error) {
    Scenario *kept = arena_alloc(arena, 1, sizeof *kept);
    Body *bodies = arena_alloc(arena, whole.bodies.count, sizeof *bodies);
    if (!kept || !bodies) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    whole.bodies.items = memcpy(bodies, whole.bodies.items, whole.bodies.count * sizeof *bodies);
    *kept = whole;
    return kept;
}

const Scenario *rehearse(const Scenario *scenario, int64_t frames, const SimOptions *options,
                         Arena *arena, Error *error) {
    SimOptions quiet = *options;
    quiet.warnings = (Warnings){0};
    quiet.events = 0;
    Sim *sim = sim_create(scenario, &quiet, error);
    Scenario whole = *scenario;
    memset(&whole.bodies, 0, sizeof whole.bodies);
    bool ok = sim && (ARRAY_APPEND(&whole.bodies, &scenario->bodies) || OUT_OF_MEMORY(error)) &&
              take_newcomers(&whole, sim, arena, error);
    for (int64_t frame = 0; ok && frame < frames; frame++)
        ok = check_not_interrupted(options, error) && sim_step(sim, error) &&
             take_newcomers(&whole, sim, arena, error);
    const Scenario *kept = ok ? keep(whole, arena, error) : NULL;
    ARRAY_FREE(&whole.bodies);
    sim_destroy(sim);
    return kept;
}
