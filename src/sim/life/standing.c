#include "sim/life/standing.h"

#include "sim/body/awake.h"
#include "sim/life/sleep.h"

static bool is_wedged(const Contacts *contacts, Rank rank) {
    const Contact *contact = first_contact(contacts, rank);
    while (contact && !is_jammed(contact))
        contact = next_contact(contacts, contact, rank);
    return contact != NULL;
}

// The tables have been swapped, so the next one holds the frame's start.
static bool has_stood(const Contacts *contacts, Rank rank) {
    const Bodies *bodies = contacts->bodies;
    const Mover *mover = mover_of(bodies, rank);
    if (has_had_whole_kick(mover) || mover->turns || mover->jointed || !mover->forced ||
        !mover->awake)
        return false;
    // A bounce may bring a body back to where it was. A weld only hides a speed from its path.
    if (!is_still(bodies, rank) && !is_wedged(contacts, rank))
        return false;
    double dt = bodies->env->dt;
    return vec_largest(vec_sub(center_of(bodies, rank), bodies->positions.next[rank])) <=
           LEAST_LOAD * vec_largest(acceleration_of(bodies, rank)) * dt * dt;
}

void standing_find(Standing *standing) {
    const Bodies *bodies = standing->contacts->bodies;
    for (size_t i = 0; has_any_contact(standing->contacts) && i < bodies->awake.count; i++) {
        Rank rank = bodies->awake.items[i];
        if (has_contacts(bodies, rank) && has_stood(standing->contacts, rank))
            allocated(bodies->env, ARRAY_PUSH(&standing->ranks, rank));
    }
}

static void hold(Standing *standing, Rank rank) {
    Bodies *bodies = standing->contacts->bodies;
    Stance *stance = &standing->stances[rank];
    int64_t frame = bodies->env->frame;
    bool steady = frame > 1 && stance->frame == frame - 1, stirred = steady && stance->stirred;
    if (stirred)
        body_set_velocity(bodies, rank, vec_zero());
    *stance = (Stance){frame, steady, stirred || !is_still(bodies, rank), false};
}

// Returns whether the body could sleep.
static bool join_group(Standing *standing, Rank rank) {
    const Bodies *bodies = standing->contacts->bodies;
    Stance *stance = &standing->stances[rank];
    if (!is_dynamic(bodies, rank) || !mover_of(bodies, rank)->awake)
        return is_still(bodies, rank);
    if (stance->frame != bodies->env->frame)
        return false;
    if (!stance->grouped)
        stance->grouped = allocated(bodies->env, ARRAY_PUSH(&standing->group, rank));
    return stance->steady && is_still(bodies, rank);
}

static void let_group_sleep(Standing *standing, Rank first) {
    standing->group.count = 0;
    bool still = join_group(standing, first);
    for (Walk walk = walk_begin(standing->contacts, NONE, &standing->group, 0);
         walk_on(&walk, true);)
        if (!is_sensing(walk.contact))
            still = join_group(standing, pair_other(&walk.contact->pair, walk.rank)) && still;
    for (size_t i = 0; i < standing->group.count && still; i++)
        body_make_drowsy(standing->contacts->bodies, standing->group.items[i]);
}

void standing_review(Standing *standing) {
    Env *env = standing->contacts->env;
    if (standing->ranks.count == 0 ||
        (!standing->stances && !allocated(env, ALLOCATE_BY_RANK(env, standing->stances))))
        return;
    for (size_t i = 0; i < standing->ranks.count; i++)
        hold(standing, standing->ranks.items[i]);
    for (size_t i = 0; i < standing->ranks.count; i++) {
        Rank rank = standing->ranks.items[i];
        if (!standing->stances[rank].grouped && is_wedged(standing->contacts, rank))
            let_group_sleep(standing, rank);
    }
    standing->ranks.count = 0;
}

void standing_free(Standing *standing) {
    free(standing->stances);
    ARRAY_FREE(&standing->ranks);
    ARRAY_FREE(&standing->group);
}
