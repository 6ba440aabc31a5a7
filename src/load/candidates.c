#include "load/candidates.h"

#include "model/matches.h"
#include "model/room.h"
#include "model/turning.h"

typedef struct {
    Loader *loader;
    const Action *action;
    const Body *misfit; // the first
    bool any_suits, any_outside;
} Fitting;

static void try_on(Fitting *fitting, Body *body) {
    if (why_unsuited(fitting->action, body)) {
        fitting->misfit = fitting->misfit ? fitting->misfit : body;
        return;
    }
    fitting->any_suits = true;
    fitting->any_outside |=
        placed_outside(fitting->loader->scenario, body, fitting->action->position);
    if (action_turns(fitting->action))
        body->turns = fitting->loader->scenario->turns = true;
}

// Returns the id of the first brood that it does not suit, or null.
static const char *try_on_broods(Fitting *fitting, const char *glob) {
    const char *misfit = NULL;
    for (size_t i = 0; i < fitting->loader->broods.count; i++) {
        const BroodDraft *draft = &fitting->loader->broods.items[i];
        const Body *before = fitting->misfit;
        if (!brood_may_match(draft->brood, glob))
            continue;
        for (size_t j = 0; j < draft->brood->each * draft->brood->variants; j++)
            try_on(fitting, &draft->bodies[j]);
        misfit = fitting->misfit != before ? draft->brood->id : misfit;
    }
    return misfit;
}

static const Matches *matches_of_party(const Cue *cue, uint8_t party) {
    return cue->rule->rule.between[party - 1].matches;
}

bool check_party(Loader *loader, const Cue *cue) {
    const Matches *matches = matches_of_party(cue, cue->action.party);
    Fitting fitting = {.loader = loader, .action = &cue->action};
    for (size_t i = 0; i < matches->count; i++)
        try_on(&fitting, &loader->scenario->bodies.items[matches->ranks[i]]);
    const char *brood = try_on_broods(&fitting, matches->glob);
    if (fitting.any_outside)
        place_warning(cue->origin.place, &loader->document.options->warnings,
                      "this \"position\" may put \"$%d\" outside \"bounds\"", cue->action.party);
    return fitting.any_suits || !fitting.misfit ||
           ORIGIN_FAIL(loader, cue->origin, brood ? brood : fitting.misfit->id, "%s",
                       why_unsuited(&cue->action, fitting.misfit));
}

bool check_newcomers(Loader *loader, const Cue *cue) {
    Fitting fitting = {.loader = loader, .action = &cue->action};
    const char *brood = try_on_broods(&fitting, cue->target);
    return !fitting.misfit || ORIGIN_FAIL(loader, cue->origin, brood, "%s",
                                          why_unsuited(&cue->action, fitting.misfit));
}

static bool may_stand_turned(const Body *body) {
    return body->turns || (body->form->outline && outline_is_turned(body->form->outline));
}

static bool reference_may_be_turned(const Loader *loader, const Cue *cue) {
    const Scenario *scenario = loader->scenario;
    Target reference = cue->terms->reference;
    const Matches *matches =
        reference.party ? matches_of_party(cue, reference.party) : reference.matches;
    if (!matches)
        return may_stand_turned(&scenario->bodies.items[reference.body]);
    bool any = false;
    for (size_t i = 0; i < matches->count; i++)
        any |= may_stand_turned(&scenario->bodies.items[matches->ranks[i]]);
    for (size_t i = 0; i < scenario->broods.count; i++) {
        const Brood *brood = scenario->broods.items[i];
        any |= may_stand_turned(brood->bodies) && brood_may_match(brood, matches->glob);
    }
    return any;
}

// Returns whether that is news.
static bool let_turn(Scenario *scenario, Body *body) {
    if (body->turns || body->form->kind == OUTLINE_POINT)
        return false;
    return body->turns = scenario->turns = true;
}

static bool let_added_turn(Loader *loader, const Cue *cue, const Rank *ranks) {
    Scenario *scenario = loader->scenario;
    bool any = false;
    if (cue->terms->brood) {
        const BroodDraft *draft = &loader->broods.items[cue->family];
        for (size_t i = 0; i < draft->brood->each * draft->brood->variants; i++)
            any |= let_turn(scenario, &draft->bodies[i]);
        return any;
    }
    const Family *family = &loader->families.items[cue->family];
    for (size_t i = 0; i < family->times * family->each; i++)
        any |= let_turn(scenario, &scenario->bodies.items[ranks[family->first + i]]);
    return any;
}

// One such body may be the reference of the next.
void let_relatives_turn(Loader *loader, const Rank *ranks) {
    for (bool again = true; again;) {
        again = false;
        for (const Cue *cue = loader->cues.items; cue < loader->cues.items + loader->cues.count;
             cue++)
            if (cue->terms && cue->terms->is_relative && reference_may_be_turned(loader, cue))
                again |= let_added_turn(loader, cue, ranks);
    }
}
