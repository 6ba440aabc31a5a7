// A frame, phase by phase.
#include "sim/flight.h"
#include "sim/journal.h"
#include "sim/kick.h"
#include "sim/life.h"
#include "sim/rest.h"
#include "sim/support.h"
#include "sim/timeline.h"

static void begin_frame(Sim *sim) {
    sim->frame++;
    sim->start_time = sim->end_time;
    sim->end_time = scenario_time(sim->scenario, sim->frame);
    if (sim->options.clock)
        sim->phase_began = sim->options.clock();
    journal_begin_frame(sim);
}

static void kick_and_support(Sim *sim, bool after_move) {
    enter_phase(sim, PHASE_KICK);
    sim->phases[PHASE_KICK].count += sim->awake.count;
    bool any_forced = kick_bodies(sim, 0, after_move);
    if (!sim->failed && (any_forced || (!after_move && (sim->has_clumps || sim->has_piles))))
        support_bodies(sim, after_move);
}

static void swap_tables(Sim *sim) {
    Vec *old = sim->current;
    sim->current = sim->next;
    sim->next = old;
    sim->now = 0;
}

bool sim_step(Sim *sim, Error *error) {
    begin_frame(sim);
    timeline_act(sim);
    end_turns(sim);
    kick_and_support(sim, false);
    if (!sim->failed)
        fly(sim);
    end_turns(sim);
    swap_tables(sim);
    if (sim->scenario->integrator == INTEGRATOR_VERLET)
        kick_and_support(sim, true);
    enter_phase(sim, PHASE_SUPPORT);
    if (!sim->failed) {
        rest_review(sim);
        let_bodies_sleep(sim);
        journal_end_frame(sim);
    }
    enter_phase(sim, PHASE_KICK);
    if (sim->failed)
        *error = sim->failure;
    return !sim->failed;
}
