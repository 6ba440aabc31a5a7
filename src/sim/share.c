#include "sim/share.h"

// Fewer items than this take less time than handing them over.
enum { LEAST_SHARE = 1024 };

typedef struct {
    Sim *sim;
    size_t count, shares;
    ShareTask task;
    void *context;
} Loop;

static void run_share(void *context, size_t number) {
    const Loop *loop = context;
    Share share = {number, loop->count * number / loop->shares,
                   loop->count * (number + 1) / loop->shares};
    loop->task(loop->sim, share, loop->context);
}

size_t share_loop(Sim *sim, size_t count, ShareTask task, void *context) {
    size_t shares = (size_t)pool_size(sim->pool);
    if (shares > MOST_SHARES)
        shares = MOST_SHARES;
    if (shares > count / LEAST_SHARE)
        shares = count < LEAST_SHARE ? 1 : count / LEAST_SHARE;
    pool_run(sim->pool, shares, run_share, &(Loop){sim, count, shares, task, context});
    return shares;
}
