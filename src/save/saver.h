// What the writers of a saved scenario share: the text, and the bodies as the run has left them.
#ifndef SAVE_SAVER_H
#define SAVE_SAVER_H

#include "base/text.h"
#include "model/matches.h"
#include "save/save.h"

typedef struct {
    FILE *file;
    const Loaded *loaded;
    const Scenario *scenario;
    const Snapshot *snapshot;
    Arena arena;
    Text text;
    int write_error; // an errno
    bool *to_come;   // by rank: the timeline has yet to add it
    size_t entries;  // so far, in the list being written
    bool warned, moved_in;
} Saver;

void saver_flush(Saver *saver);
void begin_setting(Saver *saver, int key);

// A list is written only if it gets an entry.
void begin_entry(Saver *saver, int list_key);
void end_list(Saver *saver);

// One that is to come counts as present.
BodyState saved_state(const Saver *saver, Rank number);
JointState saved_joint_state(const Saver *saver, uint32_t index);

// These two are for a body that is present.
const Body *saved_body(const Saver *saver, Rank number);
void write_body(Saver *saver, Rank number, const BodyState *state);

// The first newcomer that is present from a number on, or NO_RANK.
Rank next_newcomer(const Saver *saver, Rank from);

// Zeroed but for the first, it is at its start.
typedef struct {
    const Matches *matches;
    size_t listed;
    Rank newcomer;
} MatchWalk;

// A glob's bodies: the scenario's, present or not, and then the newcomers. NO_RANK at the end.
Rank next_match(const Saver *saver, MatchWalk *walk);

#endif
