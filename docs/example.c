/* Prints each contact of a scenario. This is both C and C++:
 *
 *     cc example.c $(pkg-config --cflags --libs collsim) -o example
 *     ./example scene.json
 */
#include <collsim/collsim.h>

#include <stdio.h>

static void print_contacts(const CollsimScenario *scenario, const CollsimSim *sim) {
    CollsimContact contact;
    for (size_t i = 0; collsim_contact(sim, i, &contact); i++)
        if (contact.event != COLLSIM_PRESS)
            printf("%g: %s %s %s at speed %g\n", contact.time, collsim_body_id(scenario, contact.a),
                   collsim_event_name(contact.event), collsim_body_id(scenario, contact.b),
                   contact.speed);
}

int main(int argc, char **argv) {
    CollsimError error;
    CollsimScenario *scenario = collsim_load_file(argc > 1 ? argv[1] : "-", NULL, &error);
    CollsimSim *sim = scenario ? collsim_start(scenario, &error) : NULL;

    bool ok = sim != NULL;
    while (ok) {
        print_contacts(scenario, sim);
        if (collsim_frame(sim) == collsim_frame_count(scenario))
            break;
        ok = collsim_step(sim, &error);
    }
    if (!ok)
        (void)fprintf(stderr, "%s\n", error.message);

    collsim_sim_free(sim);
    collsim_scenario_free(scenario);
    return ok ? 0 : (int)error.status;
}
