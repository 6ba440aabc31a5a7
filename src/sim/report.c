// What callers may ask between frames.
#include "base/hash.h"
#include "model/turning.h"
#include "sim/body/laps.h"
#include "sim/body/rotor.h"
#include "sim/body/state.h"
#include "sim/contact/lasting.h"
#include "sim/parts.h"

Frame sim_frame(const Sim *sim) {
    const ContactRecords *records = sim->is_open ? &sim->journal.earlier : &sim->journal.records;
    return (Frame){sim->env.frame - sim->is_open,
                   sim->is_open ? sim->env.start_time : sim->env.end_time, records->items,
                   records->count};
}

static Rank rank_of(const Sim *sim, Rank number) {
    return is_newcomer(sim->env.scenario, number) ? roll_rank(&sim->stage.roll, number) : number;
}

BodyState sim_body(const Sim *sim, Rank number) {
    Rank rank = rank_of(sim, number);
    return rank == NO_RANK ? (BodyState){.present = false} : state_now(&sim->bodies, rank);
}

Rank sim_body_count(const Sim *sim) {
    return (Rank)sim->env.scenario->bodies.count + sim->stage.roll.born;
}

const Body *sim_describe(const Sim *sim, Rank number) {
    Rank rank = rank_of(sim, number);
    return rank == NO_RANK ? NULL : body_of(&sim->env, rank);
}

static const Body *find_newcomer(const void *context, const char *id, Rank *number) {
    const Sim *sim = context;
    Rank rank = roll_find(&sim->stage.roll, id);
    if (rank == NO_RANK)
        return NULL;
    *number = number_of(&sim->env, rank);
    return body_of(&sim->env, rank);
}

Rank sim_find(const Sim *sim, const char *id) {
    Rank number = scenario_find(sim->env.scenario, id);
    if (number == NO_RANK)
        find_newcomer(sim, id, &number);
    return number;
}

RunSoFar sim_so_far(const Sim *sim) {
    const Roll *roll = &sim->stage.roll;
    return (RunSoFar){sim_frame(sim).number, (const char *const *)roll->new_layers.items,
                      roll->new_layers.count, find_newcomer, sim};
}

static Rank next_rank(const Sim *sim, Rank from) {
    return bitset_next(&sim->bodies.present, from);
}

Rank sim_present(const Sim *sim, Rank from) {
    const Scenario *scenario = sim->env.scenario;
    Rank rank = is_newcomer(scenario, from) ? NO_RANK : next_rank(sim, from);
    return is_newcomer(scenario, rank) ? roll_next_present(&sim->stage.roll, from) : rank;
}

typedef struct {
    const Env *env;
    bool (*test)(void *context, Rank other);
    void *context;
} Wanted;

static bool is_wanted(void *context, Rank other, Vec normal) {
    const Wanted *wanted = context;
    (void)normal;
    return wanted->test(wanted->context, number_of(wanted->env, other));
}

bool sim_touching(Sim *sim, Rank number, bool (*test)(void *context, Rank other), void *context) {
    Rank rank = rank_of(sim, number);
    return rank != NO_RANK &&
           touches_any(&sim->contacts, rank, is_wanted, &(Wanted){&sim->env, test, context});
}

bool sim_is_grounded(Sim *sim, Rank number) {
    Rank rank = rank_of(sim, number);
    return rank != NO_RANK && is_grounded(&sim->contacts, rank);
}

static Vec spin_momentum(const Bodies *bodies, Rank rank) {
    Tumble tumble = tumble_at(bodies, rank, 0);
    Mat3 inertia = inertia_at(bodies, rank, tumble.turn);
    return mat3_apply(&inertia, tumble.spin);
}

Vec sim_angular_momentum(const Sim *sim) {
    const Bodies *bodies = &sim->bodies;
    Vec total = vec_zero();
    for (Rank rank = next_rank(sim, 0); rank != NO_RANK; rank = next_rank(sim, rank + 1)) {
        const Body *body = body_of(&sim->env, rank);
        if (!is_dynamic(bodies, rank))
            continue;
        Vec center = center_of(bodies, rank);
        if (body->turns)
            total = vec_add(total, spin_momentum(bodies, rank));
        else if (body->form->shape.core)
            center = vec_add(center, body_pivot(body));
        total = vec_add_scaled(total, vec_cross(center, velocity_of(bodies, rank)), body->mass);
    }
    return total;
}

JointState sim_joint(const Sim *sim, uint32_t joint) {
    return link_state(&sim->bodies, &sim->joints.links[joint]);
}

Totals sim_totals(const Sim *sim) {
    const Bodies *bodies = &sim->bodies;
    Totals totals = {.hits = sim->journal.hits, .virial = sim->contacts.virial};
    for (Rank rank = next_rank(sim, 0); rank != NO_RANK; rank = next_rank(sim, rank + 1)) {
        const Mover *mover = mover_of(bodies, rank);
        if (mover->type != BODY_DYNAMIC)
            continue;
        double mass = mass_of(bodies, rank),
               lead = velocity_lags(bodies, rank) ? sim->env.dt / 2 : 0;
        totals.bodies++;
        double energy = mass * vec_dot(mover->velocity, mover->velocity) / 2;
        totals.kinetic += energy;
        totals.translational += energy;
        totals.momentum = vec_add_scaled(totals.momentum, mover->velocity, mass);
        if (mover->turns)
            totals.kinetic += vec_dot(spin_momentum(bodies, rank), spin_at(bodies, rank, 0)) / 2;
        if (mover->forced)
            totals.potential -=
                mass *
                vec_dot(vec_add(own_acceleration(bodies, rank), sim->env.scenario->gravity),
                        vec_add_scaled(unwrapped(bodies, rank,
                                                 mover->turns ? center_of(bodies, rank)
                                                              : anchored_position(bodies, rank)),
                                       mover->velocity, -lead));
    }
    if (sim->joints.count > 0)
        totals.potential += springs_energy(&sim->joints);
    if (bodies->rotors)
        totals.angular_momentum = sim_angular_momentum(sim);
    return totals;
}

static uint64_t hash_turning(uint64_t hash, const Bodies *bodies, Rank rank) {
    Tumble tumble = tumble_at(bodies, rank, 0);
    for (int axis = 0; axis < 3; axis++)
        hash =
            hash_number(hash_number(hash, quat_vector(tumble.turn).at[axis]), tumble.spin.at[axis]);
    return hash_number(hash, tumble.turn.w);
}

// The digest is of every contact so far, and of where they have led.
Summary sim_summary(const Sim *sim) {
    const Env *env = &sim->env;
    const Journal *journal = &sim->journal;
    Frame frame = sim_frame(sim);
    Summary summary = {.frames = frame.number,
                       .time = frame.time,
                       .bodies = sim->stage.roll.born,
                       .hits = journal->hits,
                       .jams = journal->jams};
    uint64_t digest = hash_number(hash_word(journal->digest, (uint64_t)frame.number), frame.time);
    for (Rank rank = 0; rank < sim->bodies.count; rank++) {
        const Mover *mover = mover_of(&sim->bodies, rank);
        bool listed = !is_newcomer(env->scenario, rank);
        if (!listed && !mover->present)
            continue;
        const char *id = body_of(env, rank)->id;
        uint64_t hash = hash_bytes(mover->present, id, strlen(id));
        for (int axis = 0; axis < env->dimensions && mover->present; axis++)
            hash = hash_number(hash_number(hash, center_of(&sim->bodies, rank).at[axis]),
                               mover->velocity.at[axis]);
        if (mover->turns && mover->present)
            hash = hash_turning(hash, &sim->bodies, rank);
        digest = hash_word(digest, hash);
        summary.bodies += listed && !mover->wall;
    }
    summary.digest = digest;
    return summary;
}

void sim_stats(const Sim *sim, PhaseStats phases[SIM_PHASES]) {
    static const PhaseStats labels[SIM_PHASES] = {
        [PHASE_KICK] = {.name = "kick", .unit = "awake bodies"},
        [PHASE_SUPPORT] = {.name = "lasting contact", .unit = "touching pairs"},
        [PHASE_BROAD] = {.name = "broad phase", .unit = "neighbouring pairs"},
        [PHASE_NARROW] = {.name = "narrow phase", .unit = "swept pairs"},
        [PHASE_EVENTS] = {.name = "events", .unit = "events"}};
    for (int i = 0; i < SIM_PHASES; i++)
        phases[i] = (PhaseStats){labels[i].name, labels[i].unit, sim->env.phases[i].seconds,
                                 sim->env.phases[i].count};
}

PairStats sim_pair_stats(const Sim *sim) {
    const PhaseStats *phases = sim->env.phases;
    return (PairStats){sim->broad.sweeps, sim->broad.grid_sweeps, sim->broad.grid.neighbours,
                       phases[PHASE_BROAD].count,
                       sim->forecast.calendar.predictor.meetings + phases[PHASE_SUPPORT].count};
}
