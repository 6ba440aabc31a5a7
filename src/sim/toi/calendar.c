#include "sim/toi/calendar.h"

#include "sim/toi/bound.h"

enum { PREFETCH_DISTANCE = 8 };

static inline const Broad *broad_of(const Calendar *calendar) {
    return calendar->predictor.contacts->broad;
}

// For so many frames after this one.
static inline int64_t page_of(const Calendar *calendar, int64_t later) {
    return frames_left(calendar) + 1 - later;
}

// In a coast, a pair that is near stays in the calendar although it parts.
INLINE bool may_meet_now(const Calendar *calendar, BodyPair pair) {
    const Bodies *bodies = calendar->predictor.bodies;
    const Env *env = bodies->env;
    return !broad_of(calendar)->allows_for_kicks || bodies->may_curve ||
           toi_bound(bodies, pair, env->torus.wraps ? &env->torus : NULL, env->dt - env->now, 3)
               .exists;
}

// A pair that may meet in this frame is asked again in the next, until it has parted.
INLINE void see_to(Calendar *calendar, BodyPair pair, double wait) {
    const Bodies *bodies = calendar->predictor.bodies;
    Env *env = calendar->predictor.env;
    const Mover *a = mover_of(bodies, pair.a), *b = mover_of(bodies, pair.b);
    if (!(a->awake | b->awake) || (a->unswept | b->unswept))
        return;
    int64_t frames = (int64_t)((env->now + greater(wait, 0)) / env->dt);
    if (frames == 0) {
        if (may_meet_now(calendar, pair))
            predict(&calendar->predictor, pair);
        frames = 1;
    }
    // A new leg finds its pairs afresh.
    int64_t page = page_of(calendar, frames),
            last_page = broad_of(calendar)->allows_for_kicks ? 0 : 1;
    if (page >= last_page && !(a->proxy.needs_leg | b->proxy.needs_leg))
        allocated(env, ARRAY_PUSH(&calendar->pages[page],
                                  (Reminder){pair, stamps_of(bodies, pair.a, pair.b)}));
}

INLINE void prefetch_pair(const Bodies *bodies, const Vec *positions, BodyPair pair) {
    __builtin_prefetch(mover_of(bodies, pair.a));
    __builtin_prefetch(mover_of(bodies, pair.b));
    __builtin_prefetch(&positions[pair.a]);
    __builtin_prefetch(&positions[pair.b]);
}

INLINE void prefetch_rotor(const Bodies *bodies, Rank rank) {
    const Rotor *rotor = &bodies->rotors[rank];
    prefetch_turning(rotor);
    __builtin_prefetch(&rotor->shape);
    __builtin_prefetch(&body_of(bodies->env, rank)->traits);
}

static void see_to_all(Calendar *calendar, const Prospect *prospect, const Prospect *end,
                       BodyPair but) {
    const Bodies *bodies = calendar->predictor.bodies;
    for (; prospect < end; prospect++) {
        if (end - prospect > PREFETCH_DISTANCE)
            prefetch_pair(bodies, bodies->positions.current, prospect[PREFETCH_DISTANCE].pair);
        if (bodies->rotors && end - prospect > 2) {
            prefetch_rotor(bodies, prospect[2].pair.a);
            prefetch_rotor(bodies, prospect[2].pair.b);
        }
        BodyPair pair = index_pair(prospect->pair.a, prospect->pair.b);
        if (pair.a != but.a || pair.b != but.b)
            see_to(calendar, pair, prospect->wait);
    }
}

// Most pairs come to nothing. Returns the end of the prospects, of which there may be as many.
INLINE Prospect *weigh_as(const Calendar *calendar, const BodyPair *pairs, size_t count,
                          Prospect *restrict end, const Torus *torus, bool may_curve,
                          int dimensions) {
    const Bodies *bodies = calendar->predictor.bodies;
    double longest = broad_of(calendar)->horizon - bodies->env->now;
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            prefetch_pair(bodies, bodies->positions.next, pairs[i + PREFETCH_DISTANCE]);
        Bound bound = may_curve ? arc_bound(bodies, pairs[i], torus, longest, dimensions)
                                : toi_bound(bodies, pairs[i], torus, longest, dimensions);
        *end = (Prospect){pairs[i], bound.wait};
        end += bound.exists & !(bound.wait > longest);
    }
    return end;
}

INLINE Prospect *weigh(const Calendar *calendar, const BodyPair *pairs, size_t count,
                       Prospect *restrict end, int dimensions) {
    const Torus *torus = &calendar->predictor.env->torus;
    if (calendar->predictor.bodies->may_curve || broad_of(calendar)->allows_for_kicks)
        return weigh_as(calendar, pairs, count, end, torus->wraps ? torus : NULL, true, dimensions);
    return torus->wraps ? weigh_as(calendar, pairs, count, end, torus, false, dimensions)
                        : weigh_as(calendar, pairs, count, end, NULL, false, dimensions);
}

void calendar_enter(Calendar *calendar, const BodyPairs *pairs, BodyPair but) {
    Env *env = calendar->predictor.env;
    if (pairs->count == 0 || !allocated(env, ARRAY_RESERVE(&calendar->prospects, pairs->count)))
        return;
    Prospect *first = calendar->prospects.items;
    see_to_all(calendar, first,
               IN_SPACE(env->dimensions, weigh, calendar, pairs->items, pairs->count, first), but);
}

typedef struct {
    const Calendar *calendar;
    const BodyPair *pairs;
    Chunk kept[MOST_CHUNKS];
} Sieve;

static void sift(void *context, Chunk chunk) {
    Sieve *sieve = context;
    const Predictor *predictor = &sieve->calendar->predictor;
    Prospect *all = sieve->calendar->prospects.items, *kept = all + chunk.first,
             *end = IN_SPACE(predictor->env->dimensions, weigh, sieve->calendar,
                             sieve->pairs + chunk.first, chunk.end - chunk.first, kept);
    if (predictor->bodies->has_piles) {
        for (const Prospect *prospect = kept; prospect < end; prospect++) {
            if (end - prospect > CONTACTS_AHEAD)
                prefetch_contact_of(predictor->contacts, prospect[CONTACTS_AHEAD].pair);
            if (!stays_above_barrier(predictor->contacts, prospect->pair))
                *kept++ = *prospect;
        }
        end = kept;
    }
    chunk.end = (size_t)(end - all);
    sieve->kept[chunk.number] = chunk;
}

void calendar_enter_all(Calendar *calendar, const BodyPairs *pairs) {
    Env *env = calendar->predictor.env;
    if (pairs->count == 0 || !allocated(env, ARRAY_RESERVE(&calendar->prospects, pairs->count)))
        return;
    Sieve sieve;
    sieve.calendar = calendar;
    sieve.pairs = pairs->items;
    size_t chunks = parallel_for(env->pool, pairs->count, sift, &sieve);
    for (const Chunk *kept = sieve.kept; kept < sieve.kept + chunks; kept++)
        see_to_all(calendar, calendar->prospects.items + kept->first,
                   calendar->prospects.items + kept->end, NO_PAIR);
}

const BodyPairs *calendar_recall(Calendar *calendar, int later) {
    const Bodies *bodies = calendar->predictor.bodies;
    int64_t page = page_of(calendar, later);
    const Reminder *reminders = calendar->pages[page].items;
    size_t count = calendar->pages[page].count;
    BodyPairs *current = &calendar->recalled;
    if (!allocated(bodies->env, ARRAY_RESERVE(current, count)))
        count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        current->items[kept] = reminders[i].pair;
        kept += reminders[i].stamps == stamps_of(bodies, reminders[i].pair.a, reminders[i].pair.b);
    }
    current->count = kept;
    return current;
}

void calendar_begin(Calendar *calendar, int frames) {
    calendar->last_frame = calendar->predictor.env->frame + frames - 1;
    for (int i = 0; i <= frames; i++)
        calendar->pages[i].count = 0;
}

void calendar_free(Calendar *calendar) {
    queue_free(&calendar->predictor.queue);
    ARRAY_FREE(&calendar->prospects);
    ARRAY_FREE(&calendar->recalled);
    for (int i = 0; i <= LONGEST_SPAN; i++)
        ARRAY_FREE(&calendar->pages[i]);
}
