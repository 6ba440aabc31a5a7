#include "save/saver.h"

#include "load/keys.h"
#include "model/turning.h"
#include "save/body.h"
#include "sim/progress.h"

#include <errno.h>

enum { FLUSH_SIZE = 1 << 16 };

// For one whose time is up: it still goes at the first frame's start.
#define LEAST_LIFETIME 1e-30

void saver_flush(Saver *saver) {
    size_t length = saver->text.length;
    if (length && !saver->write_error && fwrite(saver->text.bytes, 1, length, saver->file) < length)
        saver->write_error = errno ? errno : EIO;
    text_clear(&saver->text);
}

void begin_setting(Saver *saver, int key) {
    text_format(&saver->text, ",\n  \"%s\": ", TOP_KEYS[key]);
}

void begin_entry(Saver *saver, int list_key) {
    if (saver->text.length >= FLUSH_SIZE)
        saver_flush(saver);
    if (saver->entries++ == 0)
        begin_setting(saver, list_key);
    text_add(&saver->text, saver->entries == 1 ? "[\n    " : ",\n    ");
}

void end_list(Saver *saver) {
    text_add(&saver->text, saver->entries ? "\n  ]" : "");
    saver->entries = 0;
}

BodyState saved_state(const Saver *saver, Rank number) {
    const Snapshot *snapshot = saver->snapshot;
    if (!is_newcomer(saver->scenario, number) && saver->to_come[number]) {
        BodyState state = starting_state(&saver->scenario->bodies.items[number]);
        state.present = true;
        return state;
    }
    BodyState state = snapshot->body(snapshot->context, number);
    if (snapshot->sim && state.type == BODY_KINEMATIC && sim_has_arrived(snapshot->sim, number))
        state.velocity = vec_zero();
    return state;
}

// A joint between bodies that have stopped would not load, and holds nothing.
JointState saved_joint_state(const Saver *saver, uint32_t index) {
    const Joint *joint = &saver->scenario->joints.items[index];
    JointState state = saver->snapshot->joint(saver->snapshot->context, index);
    state.present = state.present && (saved_state(saver, joint->a).type == BODY_DYNAMIC ||
                                      saved_state(saver, joint->b).type == BODY_DYNAMIC);
    return state;
}

const Body *saved_body(const Saver *saver, Rank number) {
    const Sim *sim = saver->snapshot->sim;
    return sim ? sim_describe(sim, number) : &saver->scenario->bodies.items[number];
}

void write_body(Saver *saver, Rank number, const BodyState *state) {
    const Sim *sim = saver->snapshot->sim;
    const char *const *metas = saver->loaded->body_meta;
    Body body = *saved_body(saver, number);
    Traits traits = *body.traits;
    if (sim && traits.lifetime > 0 && sim_body(sim, number).present)
        traits.lifetime = greater(sim_life_left(sim, number), LEAST_LIFETIME);
    body.traits = &traits;
    const char *meta = is_newcomer(saver->scenario, number) ? sim_newcomer_meta(sim, number)
                       : metas                              ? metas[number]
                                                            : NULL;
    save_body(&saver->text, saver->scenario, &body, meta, state);
}

Rank next_newcomer(const Saver *saver, Rank from) {
    Rank first = (Rank)saver->scenario->bodies.count;
    return saver->snapshot->sim ? sim_present(saver->snapshot->sim, from > first ? from : first)
                                : NO_RANK;
}

Rank next_match(const Saver *saver, MatchWalk *walk) {
    const Matches *matches = walk->matches;
    if (walk->listed < matches->count)
        return matches->ranks[walk->listed++];
    for (Rank number; (number = next_newcomer(saver, walk->newcomer)) != NO_RANK;) {
        walk->newcomer = number + 1;
        if (matches_take(matches, saver->scenario, number, saved_body(saver, number)))
            return number;
    }
    return NO_RANK;
}
