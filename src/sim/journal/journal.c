#include "sim/journal/journal.h"

#include "base/hash.h"
#include "model/wrap.h"
#include "sim/contact/footprint.h"

#include <inttypes.h>

enum { LAST_HITS = 1 << 16 };

void journal_set_aside(Journal *journal) {
    ContactRecords spare = journal->earlier;
    journal->earlier = journal->records;
    journal->records = spare;
}

void journal_begin_frame(Journal *journal) {
    journal->records.count = journal->foreseen.count = journal->last_hits.count = 0;
    journal->foreseen_done = 0;
    journal->frame_hits = journal->frame_jams = 0;
}

ContactRecord record_now(const Bodies *bodies, EventKind event, const ShapePair *pair,
                         const Pose *pose, Vec normal) {
    Vec point = pose_point(pose, normal);
    return (ContactRecord){.event = event,
                           .a = pair->a,
                           .b = pair->b,
                           .time = run_time(bodies->env),
                           .point = point,
                           .normal = normal,
                           .speed = pair_needs_points(bodies, pair)
                                        ? -vec_dot(slip_at(bodies, pair, point), normal)
                                        : closing_speed(bodies, pair, normal)};
}

static int by_bodies(const void *first, const void *second) {
    const BodyPair *a = first, *b = second;
    return pair_order(&(ShapePair){a->a, a->b, 0, 0}, &(ShapePair){b->a, b->b, 0, 0});
}

static void fail_on_busiest_pair(Journal *journal) {
    BodyPairs *hits = &journal->last_hits;
    ARRAY_SORT(hits, by_bodies);
    BodyPair busiest = hits->items[0];
    for (size_t i = 0, run = 0, longest = 0; i < hits->count; i++) {
        run = i > 0 && by_bodies(&hits->items[i - 1], &hits->items[i]) == 0 ? run + 1 : 1;
        if (run > longest)
            longest = run, busiest = hits->items[i];
    }
    ENV_FAIL(journal->env,
             "frame %" PRId64 " has more than %" PRIu64
             " hits; the busiest pair is \"%s\" and \"%s\". Give them room, lower their "
             "restitution, shorten \"dt\" or raise \"max_hits\"",
             journal->env->frame, journal->env->scenario->max_hits,
             body_of(journal->env, busiest.a)->id, body_of(journal->env, busiest.b)->id);
}

static void count_hit(Journal *journal, const ContactRecord *record) {
    journal->hits++;
    if (++journal->frame_hits + LAST_HITS > journal->env->scenario->max_hits &&
        allocated(journal->env,
                  ARRAY_PUSH(&journal->last_hits, (BodyPair){record->a, record->b})) &&
        journal->frame_hits > journal->env->scenario->max_hits)
        fail_on_busiest_pair(journal);
}

static uint64_t hash_record(uint64_t digest, const ContactRecord *record) {
    const double numbers[] = {record->time,     record->point.x,  record->point.y,  record->point.z,
                              record->normal.x, record->normal.y, record->normal.z, record->speed,
                              record->impulse,  record->depth};
    uint64_t hash = (uint64_t)record->event << 60 | (uint64_t)record->a << 30 | record->b;
#pragma GCC unroll 10
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        double unsigned_zero = numbers[i] + 0.0;
        uint64_t bits;
        memcpy(&bits, &unsigned_zero, sizeof bits);
        hash = ((hash << 29 | hash >> 35) ^ bits) * HASH_GOLDEN_RATIO;
    }
    return hash_word(digest, hash);
}

static ContactRecord by_numbers(const Env *env, ContactRecord record) {
    record.a = number_of(env, record.a);
    record.b = number_of(env, record.b);
    return record.a > record.b ? contact_turned(record) : record;
}

static void append(Journal *journal, const ContactRecord *record) {
    ContactRecord numbered;
    ContactRecord wrapped;
    if (journal->env->torus.wraps) {
        wrapped = *record;
        wrapped.point = bounds_wrap_point(&journal->env->scenario->bounds, record->point);
        record = &wrapped;
    }
    if (record->event == EVENT_HIT)
        count_hit(journal, record);
    if (record->event == EVENT_JAM) {
        journal->jams++;
        journal->frame_jams++;
        journal->last_jam = (BodyPair){record->a, record->b};
    }
    if (journal->watched & EVENT_BIT(record->event))
        allocated(journal->env, ARRAY_PUSH(&journal->noted, *record));
    if (journal->env->numbers) {
        numbered = by_numbers(journal->env, *record);
        record = &numbered;
    }
    // Presses are worked out only when they are wanted, and the digest may not depend on that.
    if (record->event != EVENT_PRESS)
        journal->digest = hash_record(journal->digest, record);
    if (journal->env->options.events & EVENT_BIT(record->event))
        allocated(journal->env, ARRAY_PUSH(&journal->records, *record));
}

static void append_foreseen(Journal *journal, double until) {
    while (journal->foreseen_done < journal->foreseen.count &&
           journal->foreseen.items[journal->foreseen_done].time <= until)
        append(journal, &journal->foreseen.items[journal->foreseen_done++]);
}

bool journal_reach_foreseen(Journal *journal, double until) {
    Env *env = journal->env;
    if (journal->foreseen_done == journal->foreseen.count)
        return false;
    double time = journal->foreseen.items[journal->foreseen_done].time,
           now = clamp(time - env->start_time, env->now, env->dt);
    if (now > until)
        return false;
    env->now = now;
    append_foreseen(journal, time);
    return true;
}

void journal_drop_noted(Journal *journal, size_t count) {
    ContactRecords *noted = &journal->noted;
    noted->count -= count;
    memmove(noted->items, noted->items + count, noted->count * sizeof *noted->items);
}

void journal_add(Journal *journal, const ContactRecord *record) {
    append_foreseen(journal, record->time);
    append(journal, record);
}

void journal_foresee(Journal *journal, const ContactRecord *record) {
    allocated(journal->env, ARRAY_PUSH(&journal->foreseen, *record));
}

static int by_time(const void *first, const void *second) {
    const ContactRecord *a = first, *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    int order = by_bodies(&(BodyPair){a->a, a->b}, &(BodyPair){b->a, b->b});
    // Two segments of one polyline.
    uint64_t hash_a = order ? 0 : hash_record(0, a), hash_b = order ? 0 : hash_record(0, b);
    return order ? order : (hash_a > hash_b) - (hash_a < hash_b);
}

void journal_order_foreseen(Journal *journal) {
    ARRAY_SORT(&journal->foreseen, by_time);
}

void journal_end_frame(Journal *journal) {
    append_foreseen(journal, INFINITY);
    if (journal->jammed_frames >= JAM_FRAMES)
        return;
    journal->jammed_frames = journal->frame_jams ? journal->jammed_frames + 1 : 0;
    if (journal->jammed_frames == JAM_FRAMES)
        warnings_add(&journal->env->options.warnings,
                     "warning: bodies have jammed in each of frames %" PRId64 " to %" PRId64
                     " (\"%s\" and \"%s\" among them), so their motion is approximate; shorten "
                     "\"dt\", bring their masses closer together or give them more room",
                     journal->env->frame - JAM_FRAMES + 1, journal->env->frame,
                     body_of(journal->env, journal->last_jam.a)->id,
                     body_of(journal->env, journal->last_jam.b)->id);
}

void journal_free(Journal *journal) {
    ARRAY_FREE(&journal->records);
    ARRAY_FREE(&journal->earlier);
    ARRAY_FREE(&journal->noted);
    ARRAY_FREE(&journal->foreseen);
    ARRAY_FREE(&journal->last_hits);
}
