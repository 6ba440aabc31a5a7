// Making a simulation from a scenario, and taking it down.
#include "base/table.h"
#include "sim/calendar.h"
#include "sim/flight.h"
#include "sim/forecast.h"
#include "sim/journal.h"
#include "sim/paths.h"
#include "sim/pile.h"
#include "sim/placing.h"
#include "sim/rest.h"
#include "sim/support.h"
#include "sim/system.h"
#include "sim/timeline.h"
#include "sim/wave.h"
#include "sim/zone.h"

static bool anything_is_forced(const Scenario *scenario) {
    bool forced = !vec_is_zero(scenario->gravity);
    for (size_t i = 0; i < scenario->bodies.count && !forced; i++) {
        const Traits *traits = scenario->bodies.items[i].traits;
        forced = traits->drag > 0 || !vec_is_zero(traits->acceleration);
    }
    for (size_t i = 0; i < scenario->timeline.count && !forced; i++)
        forced = !vec_is_zero(scenario->timeline.items[i].acceleration.value);
    return forced;
}

#define ALLOCATE(pointer, count) (((pointer) = calloc(count, sizeof *(pointer))) != NULL)

static bool allocate_tables(Sim *sim) {
    size_t count = sim->body_count + 1;
    sim->movers = table_allocate(count, sizeof(Mover));
    sim->current = table_allocate(count, sizeof(Vec));
    sim->next = table_allocate(count, sizeof(Vec));
    if (anything_is_forced(sim->scenario) &&
        !(ALLOCATE(sim->acceleration, count) && ALLOCATE(sim->net, count)))
        return false;
    if (sim->scenario->boxes_only && !ALLOCATE(sim->stand_ins, count))
        return false;
    return sim->movers && sim->current && sim->next && ALLOCATE(sim->turns, count) &&
           ALLOCATE(sim->journal, 1) && ALLOCATE(sim->links, 1) && ALLOCATE(sim->timeline, 1) &&
           ALLOCATE(sim->wave, 1) && ALLOCATE(sim->zones, 1) && ALLOCATE(sim->support, 1) &&
           ALLOCATE(sim->piles, 1) && ALLOCATE(sim->system, 1) && ALLOCATE(sim->forecast, 1) &&
           ALLOCATE(sim->calendar, 1) && ALLOCATE(sim->rests, 1);
}

static const Shape *shape_for(Sim *sim, Rank rank) {
    const Shape *shape = &body_of(sim, rank)->form->shape;
    if (!sim->stand_ins || shape->kind == SHAPE_BOX || shape_is_point(shape))
        return shape;
    sim->stand_ins[rank] =
        (Shape){.kind = SHAPE_BOX, .dimensions = sim->dimensions, .half = shape->half};
    return &sim->stand_ins[rank];
}

static bool set_up_body(Sim *sim, Rank rank) {
    const Body *body = body_of(sim, rank);
    const Traits *traits = body->traits;
    const Shape *shape = shape_for(sim, rank);
    bool moves = traits->type != BODY_STATIC && !body->added_later;
    sim->movers[rank] = (Mover){.velocity = body->velocity,
                                .shape = shape,
                                .entry = NONE,
                                .turn = NONE,
                                .first_link = NONE,
                                .type = (uint8_t)traits->type,
                                .present = !body->added_later,
                                .awake = moves,
                                .listed = moves,
                                .plain = !traits->sensor && !traits->wall && !traits->accepted &&
                                         vec_is_zero(traits->one_way) &&
                                         shape->kind != SHAPE_POLYLINE && !shape_is_point(shape),
                                .wall = traits->wall,
                                .dragged = traits->drag > 0,
                                .fated = traits->on_contact || traits->other_on_contact};
    sim->movers[rank].ball = sim->movers[rank].plain && shape->kind == SHAPE_BALL;
    sim->current[rank] = sim->next[rank] = vec_add(body->position, form_center(body->form));
    if (sim->acceleration)
        sim->acceleration[rank] = traits->acceleration;
    update_forced(sim, rank);
    return !moves || ARRAY_PUSH(&sim->awake, rank);
}

static bool set_up(Sim *sim) {
    if (!allocate_tables(sim) ||
        (sim->options.threads > 1 && !(sim->pool = pool_create(sim->options.threads))))
        return false;
    sim->links->first_unused = NONE;
    for (Rank rank = 0; rank < sim->body_count; rank++)
        if (!set_up_body(sim, rank))
            return false;
    return paths_create(sim) && timeline_start(sim);
}

// Frame 0 moves nothing, but a body that starts in a sensor may be stopped or removed by it.
static void report_start(Sim *sim) {
    if (sim->options.clock)
        sim->phase_began = sim->options.clock();
    inspect_start(sim);
    end_turns(sim);
    enter_phase(sim, PHASE_KICK);
}

Sim *sim_create(const Scenario *scenario, const SimOptions *options, Error *error) {
    Sim *sim = calloc(1, sizeof *sim);
    if (!sim) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    sim->scenario = scenario;
    sim->options = *options;
    sim->dimensions = scenario->dimensions;
    sim->dt = sim->horizon = scenario->dt;
    sim->body_count = scenario->bodies.count;
    if (allocated(sim, set_up(sim)))
        report_start(sim);
    if (!sim->failed)
        return sim;
    *error = sim->failure;
    sim_destroy(sim);
    return NULL;
}

static void free_parts(Sim *sim) {
    // The parts are allocated in one go, before any is used, and this one last.
    if (sim->rests) {
        journal_free(sim->journal);
        ARRAY_FREE(&sim->links->all);
        queue_free(&sim->timeline->agenda);
        ARRAY_FREE(&sim->timeline->placed);
        wave_free(sim->wave);
        ARRAY_FREE(&sim->zones->all);
        support_free(sim->support);
        piles_free(sim->piles);
        system_free(sim->system);
        calendar_free(sim->calendar);
        rests_free(sim->rests);
    }
    void *const blocks[] = {
        sim->journal,      sim->links,  sim->timeline,  sim->wave,   sim->zones,    sim->support,
        sim->piles,        sim->system, sim->rests,     sim->movers, sim->current,  sim->next,
        sim->acceleration, sim->net,    sim->stand_ins, sim->turns,  sim->forecast, sim->calendar};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
}

void sim_destroy(Sim *sim) {
    if (!sim)
        return;
    pool_destroy(sim->pool);
    paths_destroy(sim);
    free_parts(sim);
    ARRAY_FREE(&sim->awake);
    ARRAY_FREE(&sim->unswept);
    queue_free(&sim->queue);
    free(sim);
}
