// collsim as its users see it: a world that replays `--log states -f csv` from standard input.
#include "harness/require.h"
#include "harness/world.h"

#include <string.h>

struct World {
    const Scene *scene;
    long frame;
    State *states;
    char *line;
    size_t line_size;
};

static char *read_line(World *world) {
    require(getline(&world->line, &world->line_size, stdin) > 0, "the log ends early");
    return world->line;
}

// `*comma` is the comma before the vector, and moves to what follows it.
static Vec read_vector(char **comma, int dimensions) {
    Vec vector = vec_zero();
    for (int axis = 0; axis < dimensions; axis++) {
        require(*comma && **comma == ',', "a row of the log is short");
        vector.at[axis] = strtod(*comma + 1, comma);
    }
    return vector;
}

// The log lists the bodies by id, as the scene does.
static void read_frame(World *world) {
    for (size_t i = 0; i < world->scene->moving.count; i++) {
        char *comma = read_line(world);
        require(strtol(comma, &comma, 10) == world->frame, "the log is out of step");
        for (int skipped = 0; skipped < 2 && comma; skipped++) // the time and the id
            comma = strchr(comma + 1, ',');
        Vec position = read_vector(&comma, world->scene->dimensions);
        world->states[i].position = vec_add(position, world->scene->moving.items[i].center);
        world->states[i].velocity = read_vector(&comma, world->scene->dimensions);
    }
}

World *world_create(const Scene *scene, double cell) {
    (void)cell;
    World *world = allocate(1, sizeof *world);
    world->scene = scene;
    world->states = allocate(scene->moving.count, sizeof(State));
    read_line(world); // the header
    read_frame(world);
    return world;
}

void world_step(World *world) {
    world->frame++;
    read_frame(world);
}

State world_state(const World *world, size_t index) {
    return world->states[index];
}
