#include "sim/kick.h"

#include "sim/share.h"

typedef struct {
    const Rank *ranks;
    bool after_move;
    bool any[MOST_SHARES];
} Kicks;

static void apply_drag(const Sim *sim, Rank rank, Vec acceleration) {
    Mover *mover = &sim->movers[rank];
    Vec kicked = mover->velocity;
    mover->velocity = vec_divide(kicked, 1 + traits_of(sim, rank)->drag * sim->dt);
    sim->net[rank] = vec_add_scaled(acceleration, vec_sub(mover->velocity, kicked), 1 / sim->dt);
}

static void kick_share(Sim *sim, Share share, void *context) {
    Kicks *kicks = context;
    bool after_move = kicks->after_move, any = false;
    double time = kick_time(sim);
    for (size_t i = share.first; i < share.end; i++) {
        Rank rank = kicks->ranks[i];
        Mover *mover = &sim->movers[rank];
        if (!mover->forced || !mover->present || (after_move && mover->in_pile))
            continue;
        any = true;
        Vec acceleration = acceleration_of(sim, rank);
        mover->velocity = vec_add_scaled(mover->velocity, acceleration, time);
        if (after_move)
            continue;
        sim->net[rank] = acceleration;
        if (mover->dragged)
            apply_drag(sim, rank, acceleration);
    }
    kicks->any[share.number] = any;
}

bool kick_bodies(Sim *sim, size_t first, bool after_move) {
    if (!sim->net || first == sim->awake.count)
        return false;
    Kicks kicks = {.ranks = sim->awake.items + first, .after_move = after_move};
    bool any = false;
    for (size_t i = share_loop(sim, sim->awake.count - first, kick_share, &kicks); i-- > 0;)
        any |= kicks.any[i];
    return any;
}
