// Each file in engines/ provides these functions, and is linked with the harness into a program.
#ifndef BENCH_WORLD_H
#define BENCH_WORLD_H

#include "harness/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct World World;

// `cell` is the size for a spatial hash, where the engine has one; 0 asks for its tree.
World *world_create(const Scene *scene, double cell);
void world_step(World *world);

// Of `scene->moving.items[index]`.
State world_state(const World *world, size_t index);

#ifdef __cplusplus
}
#endif

#endif
