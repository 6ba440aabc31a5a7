#include "sim/calendar.h"

#include "sim/chance.h"
#include "sim/predict.h"
#include "sim/share.h"

enum { PREFETCH_DISTANCE = 8 };

static uint32_t stamps_of(const Sim *sim, Couple bodies) {
    return sim->movers[bodies.a].stamp + sim->movers[bodies.b].stamp;
}

// A couple that may meet in this frame is asked again in the next, until it has parted.
INLINE void see_to(Sim *sim, Couple bodies, double wait) {
    const Mover *a = &sim->movers[bodies.a], *b = &sim->movers[bodies.b];
    if (!(a->awake | b->awake) || (a->unswept | b->unswept))
        return;
    int64_t frames = (int64_t)((sim->now + greater(wait, 0)) / sim->dt);
    if (frames == 0) {
        predict(sim, bodies);
        frames = 1;
    }
    // A new leg finds its couples afresh.
    int64_t left_then = frames_left(sim) - frames;
    if (left_then >= 0 && !(a->needs_leg | b->needs_leg))
        allocated(sim, ARRAY_PUSH(&sim->calendar->pages[left_then],
                                  (Reminder){bodies, stamps_of(sim, bodies)}));
}

INLINE void prefetch_couple(const Sim *sim, const Vec *positions, Couple bodies) {
    __builtin_prefetch(&sim->movers[bodies.a]);
    __builtin_prefetch(&sim->movers[bodies.b]);
    __builtin_prefetch(&positions[bodies.a]);
    __builtin_prefetch(&positions[bodies.b]);
}

static void see_to_all(Sim *sim, const Prospect *prospect, const Prospect *end, Couple but) {
    for (; prospect < end; prospect++) {
        if (end - prospect > PREFETCH_DISTANCE)
            prefetch_couple(sim, sim->current, prospect[PREFETCH_DISTANCE].bodies);
        Couple bodies = couple_of(prospect->bodies.a, prospect->bodies.b);
        if (bodies.a != but.a || bodies.b != but.b)
            see_to(sim, bodies, prospect->wait);
    }
}

// Most couples come to nothing. Returns the end of the prospects, of which there may be as many.
INLINE Prospect *weigh(const Sim *restrict sim, const Couple *couples, size_t count,
                       Prospect *restrict end, int dimensions) {
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            prefetch_couple(sim, sim->next, couples[i + PREFETCH_DISTANCE]);
        Chance chance = first_chance(sim, couples[i], dimensions);
        *end = (Prospect){couples[i], chance.wait};
        end += chance.exists & !(chance.wait > sim->horizon - sim->now);
    }
    return end;
}

void calendar_enter(Sim *sim, const Couples *couples, Couple but) {
    Calendar *calendar = sim->calendar;
    if (couples->count == 0 || !allocated(sim, ARRAY_RESERVE(&calendar->prospects, couples->count)))
        return;
    Prospect *first = calendar->prospects.items;
    see_to_all(sim, first,
               IN_SPACE(sim->dimensions, weigh, sim, couples->items, couples->count, first), but);
}

typedef struct {
    const Couple *couples;
    Share kept[MOST_SHARES];
} Sieve;

static void sift(Sim *sim, Share share, void *context) {
    Sieve *sieve = context;
    Prospect *all = sim->calendar->prospects.items, *kept = all + share.first,
             *end = IN_SPACE(sim->dimensions, weigh, sim, sieve->couples + share.first,
                             share.end - share.first, kept);
    if (sim->has_piles) {
        for (const Prospect *prospect = kept; prospect < end; prospect++)
            if (!stays_above_barrier(sim, prospect->bodies))
                *kept++ = *prospect;
        end = kept;
    }
    share.end = (size_t)(end - all);
    sieve->kept[share.number] = share;
}

void calendar_enter_all(Sim *sim, const Couples *couples) {
    if (couples->count == 0 ||
        !allocated(sim, ARRAY_RESERVE(&sim->calendar->prospects, couples->count)))
        return;
    Sieve sieve;
    sieve.couples = couples->items;
    size_t shares = share_loop(sim, couples->count, sift, &sieve);
    for (const Share *kept = sieve.kept; kept < sieve.kept + shares; kept++)
        see_to_all(sim, sim->calendar->prospects.items + kept->first,
                   sim->calendar->prospects.items + kept->end, NO_COUPLE);
}

const Couples *calendar_recall(Sim *sim) {
    Calendar *calendar = sim->calendar;
    const Reminder *reminders = calendar->pages[frames_left(sim)].items;
    size_t count = calendar->pages[frames_left(sim)].count;
    Couples *current = &calendar->recalled;
    if (!allocated(sim, ARRAY_RESERVE(current, count)))
        count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        current->items[kept] = reminders[i].bodies;
        kept += reminders[i].stamps == stamps_of(sim, reminders[i].bodies);
    }
    current->count = kept;
    return current;
}

void calendar_begin(Sim *sim, int frames) {
    sim->calendar->last_frame = sim->frame + frames - 1;
    for (int i = 0; i < frames; i++)
        sim->calendar->pages[i].count = 0;
}

void calendar_free(Calendar *calendar) {
    ARRAY_FREE(&calendar->prospects);
    ARRAY_FREE(&calendar->recalled);
    for (int i = 0; i < LONGEST_SPAN; i++)
        ARRAY_FREE(&calendar->pages[i]);
}
