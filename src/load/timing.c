#include "load/timing.h"

#include "model/schedule.h"

#include <inttypes.h>

static bool read_frames(const Json *const keys[CUE_KEY_COUNT], Action *action, Error *error) {
    int64_t start = 1, every = 0, length = 0;
    if (!json_whole(keys[CUE_FRAME], 1, INT64_MAX, &start, error))
        return false;
    int64_t until = start;
    bool valid = json_whole(keys[CUE_UNTIL], start, INT64_MAX, &until, error) &&
                 json_whole(keys[CUE_FOR], 1, INT64_MAX, &length, error) &&
                 json_whole(keys[CUE_EVERY], 1, INT64_MAX, &every, error);
    action->start = (double)start;
    action->until = (double)until + (double)length;
    action->every = (double)every;
    return valid;
}

// Without `start`, the action keeps its own.
static bool read_seconds(const Json *start, const Json *const keys[CUE_KEY_COUNT], Action *action,
                         Error *error) {
    double length = 0;
    action->in_seconds = true;
    if (!json_number(start, 0, LARGEST_NUMBER, &action->start, error) ||
        !json_number(keys[CUE_FOR], SMALLEST_SIZE, LARGEST_NUMBER, &length, error))
        return false;
    action->until = action->start + length;
    return json_number(keys[CUE_UNTIL], action->start, LARGEST_NUMBER, &action->until, error) &&
           json_number(keys[CUE_EVERY], SMALLEST_SIZE, LARGEST_NUMBER, &action->every, error);
}

static bool read_end(const Json *const keys[CUE_KEY_COUNT], Action *action, Error *error) {
    action->open_ended = keys[CUE_FOR] != NULL;
    if (keys[CUE_EVERY] && !keys[CUE_UNTIL] && !keys[CUE_FOR])
        return KEY_FAIL(keys[CUE_EVERY], error,
                        "\"every\" needs \"until\" or \"for\", to say when it ends");
    return json_not_both(keys[CUE_UNTIL], keys[CUE_FOR], error);
}

static bool check_not_past(const Loader *loader, const Json *entry, const Action *action) {
    int64_t frame = loader->so_far ? loader->so_far->frame : 0;
    return frame == 0 || action_next_frame(loader->scenario, action, frame) != NEVER ||
           action_next_frame(loader->scenario, action, 0) == NEVER ||
           JSON_FAIL(entry, loader->error,
                     "the entry's time is past, since frame %" PRId64
                     " has been run; leave out \"frame\" and \"time\" to act now",
                     frame);
}

bool read_when(const Loader *loader, const Json *entry, const Json *const keys[CUE_KEY_COUNT],
               Action *action) {
    Error *error = loader->error;
    if (keys[CUE_AFTER])
        return KEY_FAIL(keys[CUE_AFTER], error,
                        "\"after\" is for the entries of a rule; give a \"time\"");
    if (loader->so_far)
        action->start = scenario_time(loader->scenario, loader->so_far->frame);
    else if (!keys[CUE_FRAME] && !keys[CUE_TIME])
        return JSON_FAIL(entry, error, "say when it acts, with \"frame\" or \"time\"");
    return read_end(keys, action, error) && json_not_both(keys[CUE_FRAME], keys[CUE_TIME], error) &&
           (keys[CUE_FRAME] ? read_frames(keys, action, error)
                            : read_seconds(keys[CUE_TIME], keys, action, error)) &&
           check_not_past(loader, entry, action);
}

bool read_delay(const Json *const keys[CUE_KEY_COUNT], Action *action, Error *error) {
    for (int key = CUE_FRAME; key <= CUE_UNTIL; key++)
        if (keys[key])
            return KEY_FAIL(keys[key], error,
                            "a rule acts at its contact, so its entries take no \"%s\"; use \"%s\"",
                            CUE_KEYS[key], CUE_KEYS[key == CUE_UNTIL ? CUE_FOR : CUE_AFTER]);
    return read_end(keys, action, error) && read_seconds(keys[CUE_AFTER], keys, action, error);
}
