#include "sim/body/laps.h"

#include "model/wrap.h"

// Each time, the broad phase must sort its trees again.
enum { FRAMES_BETWEEN_WRAPS = 64 };

void note_leap(Bodies *bodies, Rank rank, Vec from, Vec to) {
    Vec period = bodies->env->torus.period;
    for (int axis = 0; axis < 3; axis++)
        if (period.at[axis] > 0)
            bodies->laps[rank].at[axis] +=
                floor((from.at[axis] - to.at[axis]) / period.at[axis] + 0.5);
}

static void bring_back(Bodies *bodies, Rank rank) {
    Vec *position = &bodies->positions.current[rank],
        inside = bounds_wrap_point(&bodies->env->scenario->bounds, *position);
    note_leap(bodies, rank, *position, inside);
    *position = inside;
}

void bodies_wrap(Bodies *bodies) {
    if (!bodies->env->torus.wraps || bodies->env->frame % FRAMES_BETWEEN_WRAPS != 0)
        return;
    for (size_t i = 0; i < bodies->awake.count; i++) {
        Vec position = center_of(bodies, bodies->awake.items[i]);
        if (!aabb_holds(&bodies->env->torus.room, &(Aabb){position, position}))
            bring_back(bodies, bodies->awake.items[i]);
    }
}
