#include "verify/matcher.h"

#include "base/hash.h"

// How far out of order a subject's records of one instant may be, and still pair off.
enum { SEARCH_REACH = 32 };

// One log's waiting records on one subject, in order.
typedef struct {
    Waiting *next, *end;
} Span;

static bool is_empty(const Span *span) {
    return span->next == span->end;
}

bool matcher_start(Matcher *matcher, Tally tallies[RECORD_KINDS], Error *error) {
    *matcher = (Matcher){.tallies = tallies};
    // So that a span always has somewhere to point.
    return (ARRAY_RESERVE(&matcher->waiting[SIDE_A], 1) &&
            ARRAY_RESERVE(&matcher->waiting[SIDE_B], 1)) ||
           OUT_OF_MEMORY(error);
}

bool matcher_clock(const Tally *tally, Field *clock) {
    *clock = tally->fields & FIELD_BIT(FIELD_TIME) ? FIELD_TIME : FIELD_FRAME;
    return tally->fields & CLOCK_FIELDS;
}

// The same contact as it is written with the lesser id first.
static void order_pair(LogRecord *record) {
    FieldValue a = record->values[FIELD_A], b = record->values[FIELD_B];
    if (strcmp(a.text, b.text) <= 0)
        return;
    record->values[FIELD_A] = b;
    record->values[FIELD_B] = a;
    FieldSet directed = record->fields & (FIELD_RUN(FIELD_NX, 3) | FIELD_RUN(FIELD_FX, 3));
    for (int field = FIELD_NX; directed >> field; field++)
        if (directed & FIELD_BIT(field))
            record->values[field].number = -record->values[field].number;
}

static uint64_t subject_of(const LogRecord *record, FieldSet compared) {
    uint64_t hash = 0;
    for (Field field = FIELD_EVENT; field <= FIELD_ID; field++)
        if (compared & FIELD_BIT(field))
            hash = hash_bytes(hash, record->values[field].text, strlen(record->values[field].text));
    return hash;
}

bool matcher_add(Matcher *matcher, Side side, const LogRecord *record, Error *error) {
    const Tally *tally = &matcher->tallies[record->kind];
    LogRecord *copy = log_record_clone(record);
    if (!copy)
        return OUT_OF_MEMORY(error);
    if (tally->fields & PAIR_FIELDS)
        order_pair(copy);

    Field clock;
    Moment moment = {matcher_clock(tally, &clock) ? copy->values[clock].number : 0,
                     matcher->added++};
    Waiting waiting = {copy,   copy->kind, subject_of(copy, tally->fields),
                       moment, INFINITY,   INFINITY};
    if (ARRAY_PUSH(&matcher->waiting[side], waiting))
        return true;
    free(copy);
    return OUT_OF_MEMORY(error);
}

static int compare_subjects(const Waiting *a, const Waiting *b) {
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return (a->subject > b->subject) - (a->subject < b->subject);
}

static int compare_waiting(const void *first, const void *second) {
    const Waiting *a = first, *b = second;
    int order = compare_subjects(a, b);
    return order ? order
                 : moment_before(b->moment, a->moment) - moment_before(a->moment, b->moment);
}

static bool simultaneous(const Tally *tally, const Waiting *a, const Waiting *b) {
    Field clock;
    matcher_clock(tally, &clock);
    return tolerance_accepts(tally->tolerances[clock], a->moment.at, b->moment.at);
}

static double distance(const Waiting *a, const Waiting *b) {
    return fabs(a->moment.at - b->moment.at);
}

static bool is_sample(const Waiting *waiting) {
    return waiting->kind != RECORD_CONTACTS;
}

static void note_nearest(Span span, Span others) {
    const Waiting *other = others.next;
    for (Waiting *waiting = span.next; waiting < span.end && !is_empty(&others); waiting++) {
        while (other + 1 < others.end && other[1].moment.at <= waiting->moment.at)
            other++;
        waiting->nearest = lesser(waiting->nearest, distance(waiting, other));
        if (other + 1 < others.end)
            waiting->nearest = lesser(waiting->nearest, distance(waiting, other + 1));
    }
}

static bool lie_within(const Waiting *a, const Waiting *b, double most) {
    return distance(a, b) <= most + ROUNDING * fabs(a->moment.at);
}

static bool are_nearest(const Tally *tally, const Waiting *a, const Waiting *b) {
    return simultaneous(tally, a, b) && lie_within(a, b, lesser(a->nearest, b->nearest));
}

// Where frames must be equal, samples that agree are of one frame, whatever lies nearer.
static bool goes_by_nearness(const Tally *tally, const Waiting *waiting) {
    return is_sample(waiting) && (!(tally->fields & FIELD_BIT(FIELD_FRAME)) ||
                                  tally->tolerances[FIELD_FRAME].absolute > 0);
}

static bool may_agree(const Tally *tally, const Waiting *a, const Waiting *b) {
    return (goes_by_nearness(tally, a) ? are_nearest : simultaneous)(tally, a, b);
}

// Either may be null.
static Difference take_pair(Waiting *a, Waiting *b) {
    const Waiting *earlier = !b || (a && moment_before(a->moment, b->moment)) ? a : b;
    Difference pair = {.moment = earlier->moment};
    Waiting *const both[SIDES] = {a, b};
    for (int side = 0; side < SIDES; side++) {
        if (both[side]) {
            pair.records[side] = both[side]->record;
            both[side]->record = NULL;
        }
    }
    return pair;
}

static Waiting *find_agreeing(const Tally *tally, const Waiting *a, Waiting *from, const Span *bs) {
    for (Waiting *b = from; b < bs->end && b - from < SEARCH_REACH; b++) {
        if (!may_agree(tally, a, b))
            break;
        if (b->record && !tally_differences(tally, a->record, b->record))
            return b;
    }
    return NULL;
}

static bool nearer_may_come(const Waiting *a, const Waiting *b, const Span spans[SIDES],
                            Rest rest) {
    bool overtaken = a + 1 < spans[SIDE_A].end && b + 1 < spans[SIDE_B].end;
    return rest != REST_NONE && !lie_within(a, b, 0) && !(rest == REST_IN_ORDER && overtaken);
}

static void note_next_matches(Span span) {
    double next_match = INFINITY;
    while (span.end > span.next) {
        Waiting *waiting = --span.end;
        if (waiting->record)
            waiting->next_match = lesser(waiting->next_match, next_match);
        else
            next_match = waiting->moment.at;
    }
}

// Where a contact may move far, it agrees with several, and only all of them show which is its own.
static bool needs_the_rest(const Tally *tally, const Waiting *waiting) {
    Field clock;
    if (is_sample(waiting) || !matcher_clock(tally, &clock))
        return false;
    Tolerance tolerance = tally->tolerances[clock];
    return greater(tolerance.absolute, tolerance.relative) > DEFAULT_TOLERANCE;
}

static void pair_subject(Tally *tally, const Span spans[SIDES], Rest rest) {
    if (rest == REST_IN_ANY_ORDER && !is_empty(&spans[SIDE_A]) &&
        needs_the_rest(tally, spans[SIDE_A].next))
        return;
    for (int side = 0; side < SIDES; side++)
        if (!is_empty(&spans[side]) && is_sample(spans[side].next))
            note_nearest(spans[side], spans[!side]);
    Span bs = spans[SIDE_B];
    for (Waiting *a = spans[SIDE_A].next; a < spans[SIDE_A].end; a++) {
        while (bs.next < bs.end && bs.next->moment.at < a->moment.at &&
               !may_agree(tally, a, bs.next))
            bs.next++;
        Waiting *b = find_agreeing(tally, a, bs.next, &bs);
        if (!b || (goes_by_nearness(tally, a) && nearer_may_come(a, b, spans, rest)))
            continue;
        tally_add(tally, take_pair(a, b));
        if (b - bs.next > SEARCH_REACH / 2)
            bs.next = b - SEARCH_REACH / 2;
    }
    for (int side = 0; side < SIDES; side++)
        note_next_matches(spans[side]);
}

// Whether the first records of two spans are one thing that has changed, rather than two things.
static bool are_partners(const Tally *tally, const Span spans[SIDES], Side earlier) {
    const Waiting *a = spans[SIDE_A].next, *b = spans[SIDE_B].next;
    if (is_sample(a))
        return are_nearest(tally, a, b) ||
               (tally->fields & FIELD_BIT(FIELD_FRAME) &&
                a->record->values[FIELD_FRAME].number == b->record->values[FIELD_FRAME].number);
    if (simultaneous(tally, a, b))
        return true;

    // A contact may have moved in time, but not past one that agreed or that has a better claim.
    const Waiting *first = spans[earlier].next, *rival = first + 1;
    double moved_to = spans[!earlier].next->moment.at;
    return moved_to <= first->next_match &&
           (rival == spans[earlier].end ||
            fabs(rival->moment.at - moved_to) >= moved_to - first->moment.at);
}

static void settle_subject(Matcher *matcher, const Tally *tally, Span spans[SIDES], double cutoff) {
    Field clock;
    if (!matcher_clock(tally, &clock) && cutoff < INFINITY)
        return;
    Span *as = &spans[SIDE_A], *bs = &spans[SIDE_B];
    while (!is_empty(as) || !is_empty(bs)) {
        bool both = !is_empty(as) && !is_empty(bs);
        bool a_first = both ? as->next->moment.at <= bs->next->moment.at : !is_empty(as);
        Side side = a_first ? SIDE_A : SIDE_B;
        if (spans[side].next->moment.at >= cutoff)
            return;
        bool partners = both && are_partners(tally, spans, side);
        matcher->settled.items[matcher->settled.count++] = take_pair(
            partners || a_first ? as->next++ : NULL, partners || !a_first ? bs->next++ : NULL);
    }
}

// Moves the spans on to the next subject that either log has. Zeroed, they start at the first.
static bool next_subject(const Matcher *matcher, Span spans[SIDES]) {
    Span rests[SIDES];
    for (int side = 0; side < SIDES; side++) {
        Waiting *items = matcher->waiting[side].items;
        size_t done = spans[side].end ? (size_t)(spans[side].end - items) : 0;
        rests[side] = (Span){items + done, items + matcher->waiting[side].count};
    }
    const Span *as = &rests[SIDE_A], *bs = &rests[SIDE_B];
    if (is_empty(as) && is_empty(bs))
        return false;
    bool a_first = is_empty(bs) || (!is_empty(as) && compare_subjects(as->next, bs->next) < 0);
    const Waiting *least = a_first ? as->next : bs->next;
    for (int side = 0; side < SIDES; side++) {
        Waiting *end = rests[side].next;
        while (end < rests[side].end && compare_subjects(end, least) == 0)
            end++;
        spans[side] = (Span){rests[side].next, end};
    }
    return true;
}

static Tally *tally_for(const Matcher *matcher, const Span spans[SIDES]) {
    Side side = is_empty(&spans[SIDE_A]) ? SIDE_B : SIDE_A;
    return &matcher->tallies[spans[side].next->kind];
}

static void drop_sent(Matcher *matcher) {
    for (int side = 0; side < SIDES; side++) {
        size_t kept = 0;
        for (size_t i = 0; i < matcher->waiting[side].count; i++)
            if (matcher->waiting[side].items[i].record)
                matcher->waiting[side].items[kept++] = matcher->waiting[side].items[i];
        matcher->waiting[side].count = kept;
    }
}

void matcher_pair(Matcher *matcher, Rest rest) {
    for (int side = 0; side < SIDES; side++)
        ARRAY_SORT(&matcher->waiting[side], compare_waiting);
    for (Span spans[SIDES] = {{0}}; next_subject(matcher, spans);)
        pair_subject(tally_for(matcher, spans), spans, rest);
    drop_sent(matcher);
}

static int compare_settled(const void *first, const void *second) {
    const Difference *a = first, *b = second;
    return moment_before(b->moment, a->moment) - moment_before(a->moment, b->moment);
}

bool matcher_settle(Matcher *matcher, double cutoff, Error *error) {
    matcher->settled.count = 0;
    if (!ARRAY_RESERVE(&matcher->settled, matcher_count(matcher)))
        return OUT_OF_MEMORY(error);
    for (Span spans[SIDES] = {{0}}; next_subject(matcher, spans);)
        settle_subject(matcher, tally_for(matcher, spans), spans, cutoff);
    drop_sent(matcher);

    ARRAY_SORT(&matcher->settled, compare_settled);
    for (size_t i = 0; i < matcher->settled.count; i++) {
        const Difference *pair = &matcher->settled.items[i];
        tally_add(&matcher->tallies[difference_record(pair)->kind], *pair);
    }
    return true;
}

double matcher_oldest(const Matcher *matcher) {
    double oldest = INFINITY;
    for (int side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < matcher->waiting[side].count; i++) {
            const Waiting *waiting = &matcher->waiting[side].items[i];
            if (matcher->tallies[waiting->kind].fields & CLOCK_FIELDS)
                oldest = lesser(oldest, waiting->moment.at);
        }
    }
    return oldest;
}

void matcher_free(Matcher *matcher) {
    for (int side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < matcher->waiting[side].count; i++)
            free(matcher->waiting[side].items[i].record);
        ARRAY_FREE(&matcher->waiting[side]);
    }
    ARRAY_FREE(&matcher->settled);
}
