// Which names will still mean something in a saved scenario.
#ifndef SAVE_REMAINS_H
#define SAVE_REMAINS_H

#include "model/brood.h"
#include "model/matches.h"
#include "model/rule.h"
#include "save/saver.h"

// What is left of a glob's bodies, be they present or yet to come.
typedef struct {
    const Matches *matches; // or null, while unknown
    bool any, any_static, any_shifted;
} Remains;

typedef struct {
    Saver *saver;
    ARRAY(Remains) globs;        // by the index of the matches
    ARRAY(const Brood *) broods; // that rules may still add
} Survivors;

// False when there is no memory.
bool survivors_find(Survivors *survivors, Saver *saver);
void survivors_free(Survivors *survivors);

Remains remains_of(Survivors *survivors, const Matches *matches);
// Whether a rule that survives may yet add a body that matches.
bool may_be_added(const Survivors *survivors, const Matches *matches);

// What a 3D `angle` comes to for the bodies that match, now or later. False if their axes differ.
bool common_orientation(const Survivors *survivors, const Matches *matches, const Twist *twist,
                        Quat *orientation);

bool target_survives(Survivors *survivors, Target target);

// Those of its `if` and `relative_to`.
bool terms_survive(Survivors *survivors, const Action *action);

// Whether it may act again.
bool rule_survives(Survivors *survivors, size_t index);

// Whether an action on `$1` or `$2` can suit any body that is left to be that.
bool party_survives(Survivors *survivors, const Rule *rule, const Action *action);

#endif
