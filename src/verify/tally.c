#include "verify/tally.h"

#include <float.h>
#include <string.h>

static double change_in(Field field, const LogRecord *a, const LogRecord *b) {
    return b->values[field].number - a->values[field].number;
}

static bool field_agrees(const Tally *tally, Field field, const LogRecord *a, const LogRecord *b) {
    if (log_field_is_text(field))
        return strcmp(a->values[field].text, b->values[field].text) == 0;
    return tolerance_accepts(tally->tolerances[field], a->values[field].number,
                             b->values[field].number);
}

FieldSet tally_differences(const Tally *tally, const LogRecord *a, const LogRecord *b) {
    FieldSet shared = tally->fields & a->fields & b->fields, differing = 0;
    for (int field = 0; field < FIELDS; field++)
        if (shared & FIELD_BIT(field) && !field_agrees(tally, field, a, b))
            differing |= FIELD_BIT(field);

    // A contact whose time may move may also move over the end of a frame.
    if (a->kind == RECORD_CONTACTS && (shared & CLOCK_FIELDS) == CLOCK_FIELDS &&
        !(differing & FIELD_BIT(FIELD_TIME)) &&
        change_in(FIELD_TIME, a, b) * change_in(FIELD_FRAME, a, b) > 0)
        differing &= ~FIELD_BIT(FIELD_FRAME);
    return differing;
}

static void measure(Tally *tally, const LogRecord *a, const LogRecord *b) {
    FieldSet shared = tally->fields & a->fields & b->fields;
    for (int field = TEXT_FIELDS; field < FIELDS; field++) {
        if (!(shared & FIELD_BIT(field)))
            continue;
        double size = lesser(fabs(change_in(field, a, b)), DBL_MAX);
        tally->measured |= FIELD_BIT(field);
        tally->worst[field] = greater(tally->worst[field], size);
    }
}

static void difference_free(Difference *difference) {
    for (int side = 0; side < SIDES; side++)
        free(difference->records[side]);
    *difference = (Difference){0};
}

void tally_add(Tally *tally, LogRecord *a, LogRecord *b, Moment moment) {
    Difference difference = {.records = {a, b}, .moment = moment};
    if (a && b) {
        difference.fields = tally_differences(tally, a, b);
        measure(tally, a, b);
        tally->matched++;
        tally->changed += difference.fields != 0;
    } else {
        tally->unmatched[a ? SIDE_A : SIDE_B]++;
    }

    bool differs = !a || !b || difference.fields;
    if (differs && (!tally_differs(tally) || moment_before(moment, tally->first.moment))) {
        difference_free(&tally->first);
        tally->first = difference;
    } else {
        difference_free(&difference);
    }
}

void tally_free(Tally *tally) {
    difference_free(&tally->first);
}
