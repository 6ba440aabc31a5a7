// Steps a scenario. No I/O and no clock; one simulation belongs to one thread at a time.
// Bodies are known by number: the scenario's by their ranks, and then newcomers as they came.
#ifndef SIM_SIM_H
#define SIM_SIM_H
#include "model/script.h"
#include "sim/common/options.h"

typedef struct Sim Sim;

// A simulation at frame 0, or null and an error. The scenario must outlive it.
Sim *sim_create(const Scenario *scenario, const SimOptions *options, Error *error);
void sim_destroy(Sim *sim);

// Runs one frame. After a failure only sim_destroy may be called.
bool sim_step(Sim *sim, Error *error);

// Between steps: does one action at once, as a timeline entry would at the next frame's start,
// ahead of the scenario's own. Its times are not read, nothing of it is kept, and it may not add a
// body. What does not suit the body (see why_unsuited) is passed over. A failure is as a step's.
bool sim_act(Sim *sim, const Action *action, Error *error);

// The same for an entry that load_script has just read against sim_so_far. What is due later is
// kept until then. The simulation owns the script from here on, even after a failure.
bool sim_take_script(Sim *sim, Script *script, Error *error);
RunSoFar sim_so_far(const Sim *sim);

// The numbers that have been given so far.
Rank sim_body_count(const Sim *sim);

// A body as actions have left it, until the next step or action. Null for a newcomer that is yet to
// come, or that went before the latest frame and has since been forgotten.
const Body *sim_describe(const Sim *sim, Rank number);

// Of a body of the scenario, or a newcomer that is present; or NO_RANK.
Rank sim_find(const Sim *sim, const char *id);

// The latest frame; its contacts last until the next step.
Frame sim_frame(const Sim *sim);

// Between steps, any number of threads may call these two at once.
BodyState sim_body(const Sim *sim, Rank number);

// Likewise.
JointState sim_joint(const Sim *sim, uint32_t joint);

// The first body that is present from a number on, or NO_RANK. Absent ones cost next to nothing.
Rank sim_present(const Sim *sim, Rank from);

// Whether a body rests or lies flush on one that passes a test, in any direction, or is inside such
// a sensor. Asking changes no result, but it uses the simulation's working space.
bool sim_touching(Sim *sim, Rank number, bool (*test)(void *context, Rank other), void *context);

// Likewise, on anything whose normal is within 50 degrees of opposing its acceleration.
bool sim_is_grounded(Sim *sim, Rank number);

// The first visits the bodies that are present, and the second all of them.
Totals sim_totals(const Sim *sim);
Summary sim_summary(const Sim *sim);

// That of the totals, but in a scenario where nothing turns too.
Vec sim_angular_momentum(const Sim *sim);

void sim_stats(const Sim *sim, PhaseStats phases[SIM_PHASES]);
PairStats sim_pair_stats(const Sim *sim);

#endif
