#include "sim/impact/wave.h"

#include "sim/contact/corners.h"
#include "sim/contact/turned_seams.h"
#include "sim/contact/virial.h"
#include "sim/impact/cluster.h"
#include "sim/impact/energy.h"
#include "sim/impact/jam.h"
#include "sim/impact/point_cluster.h"
#include "sim/impact/point_hits.h"
#include "sim/impact/strike.h"
#include "sim/life/fate.h"
#include "sim/life/sleep.h"

enum { MOST_ALIGNED = 8 };

static int by_pair(const void *first, const void *second) {
    return pair_order(&((const Prediction *)first)->pair, &((const Prediction *)second)->pair);
}

// Going back along its new path would take it through what it has bounced off.
static bool has_just_been_hit(const Impacts *impacts, Rank rank) {
    const History *history = history_if_any(impacts, rank);
    return history && impacts->env->now - history->last_hit <= HAIR * impacts->env->dt;
}

// A thin pair meets a skin early. If that alone brings its hit into this frame, one body goes back
// along its path by that hair, and the hit is left to the next frame.
static bool put_off(Impacts *impacts, const Hit *hit) {
    Bodies *bodies = impacts->bodies;
    double time_left = impacts->env->dt - impacts->env->now;
    if (time_left > HAIR * impacts->env->dt ||
        closing_speed(bodies, &hit->pair, hit->normal) * time_left > pose_slack(&hit->pose) ||
        pose_skin(&hit->pose, hit->normal) == 0 || strike_applies(impacts, hit))
        return false;
    Rank rank = is_dynamic(bodies, hit->pair.b) ? hit->pair.b : hit->pair.a;
    if (!mover_of(bodies, rank)->awake || has_contacts(bodies, rank) ||
        has_just_been_hit(impacts, rank))
        return false;
    shift_course(
        bodies, rank,
        vec_scale(pair_velocity(bodies, &hit->pair), rank == hit->pair.b ? -time_left : time_left));
    return true;
}

static Encounter encounter_of(const Hit *hit) {
    return (Encounter){hit->pair, hit->pose, hit->normal};
}

// Whether a hit that was predicted for two shapes is one for the surface that they are part of.
static bool is_real(Impacts *impacts, const Prediction *due, Hit *hit) {
    Bodies *bodies = impacts->bodies;
    const ShapePair *pair = &hit->pair;
    Encounter encounter = encounter_of(hit);
    // Its footprint mends its seams.
    if (hit->by_points)
        return !pair_is_one_way(bodies, pair) ||
               ((pair_arcs(bodies, pair) || pair_blocks(impacts->env, pair, hit->normal)) &&
                !passes_along_row(impacts->contacts, &encounter));
    if (due->at_corner) {
        Meeting meeting = predicted_meeting(bodies, pair);
        if (!corners_admit(impacts->contacts, &encounter, &meeting))
            return false;
    }
    bool at_barrier = pair_is_in_pile(bodies, pair) && contact_find(impacts->contacts, pair);
    SeamCrossing crossing = at_barrier ? NO_SEAM : seams_cross(impacts->contacts, &encounter);
    hit->pose = encounter.pose;
    hit->normal = encounter.normal;
    hit->silent = crossing == SEAM_BRUSHED;
    return crossing != SEAM_PASSED && (!pair_is_one_way(bodies, pair) || at_barrier ||
                                       pair_blocks(impacts->env, pair, hit->normal));
}

// A pair may have been predicted more than once.
static void list_hits(Impacts *impacts) {
    impacts->hits.count = impacts->jams.count = 0;
    impacts->judged.hit = NULL;
    ARRAY_SORT(&impacts->due, by_pair);
    if (!allocated(impacts->env, ARRAY_RESERVE(&impacts->hits, impacts->due.count)))
        return;
    for (size_t i = 0; i < impacts->due.count; i++) {
        const Prediction *due = &impacts->due.items[i];
        if (i > 0 && by_pair(due - 1, due) == 0)
            continue;
        Hit *hit = &impacts->hits.items[impacts->hits.count];
        hit->pair = due->pair;
        hit->pose = pose_now(impacts->bodies, &due->pair);
        hit->normal = due->normal;
        hit->impulse = 0;
        hit->friction = vec_zero();
        hit->by_points = pair_needs_points(impacts->bodies, &due->pair);
        hit->silent = hit->jams = hit->welds = hit->solved = false;
        impacts->hits.count +=
            is_real(impacts, due, hit) && (hit->by_points || !put_off(impacts, hit));
    }
}

static void thread_hits(Impacts *impacts) {
    const Bodies *bodies = impacts->bodies;
    for (uint32_t i = (uint32_t)impacts->hits.count; i-- > 0;) {
        Hit *hit = &impacts->hits.items[i];
        for (int side = 0; side < 2; side++) {
            Rank rank = side ? hit->pair.b : hit->pair.a;
            if (!is_dynamic(bodies, rank))
                continue;
            if (!mover_of(bodies, rank)->awake || has_contacts(bodies, rank))
                wake(impacts->life, rank);
            History *history = history_of(impacts, rank);
            hit->next[side] = history->first_hit;
            history->first_hit = i;
        }
    }
}

static void unthread_hits(Impacts *impacts) {
    for (size_t i = 0; i < impacts->hits.count; i++)
        for (int side = 0; side < 2; side++) {
            Rank rank = side ? impacts->hits.items[i].pair.b : impacts->hits.items[i].pair.a;
            if (is_dynamic(impacts->bodies, rank))
                history_of(impacts, rank)->first_hit = NONE;
        }
}

static void align_hits(Impacts *impacts) {
    Hit *hits = impacts->hits.items;
    for (uint32_t i = 0; i < impacts->hits.count; i++) {
        if (hits[i].by_points || both_dynamic(impacts->bodies, &hits[i].pair))
            continue;
        Rank mover = pair_owner(impacts->bodies, &hits[i].pair);
        uint32_t other = history_of(impacts, mover)->first_hit;
        for (int compared = 0; other != NONE && compared < MOST_ALIGNED;
             compared++, other = next_hit(&hits[other], mover))
            if (other != i) {
                Encounter own = encounter_of(&hits[i]), lender = encounter_of(&hits[other]);
                corners_align(&own, &lender, mover);
                hits[i].normal = own.normal;
            }
    }
}

static void judge(Impacts *impacts, Hit *hit) {
    const Bodies *bodies = impacts->bodies;
    const ShapePair *pair = &hit->pair;
    const Contact *contact = contact_find(impacts->contacts, pair);
    hit->incidence = incidence_of(bodies, pair, hit->normal, 3);
    double rounding = pose_slack(&hit->pose) / impacts->env->dt, closing = hit->incidence.closing;
    bool slow = is_slow_in_flight(bodies, pair, &hit->incidence, contact, rounding,
                                  bounce_threshold(bodies, pair, hit->normal)),
         unfelt = hit->silent || is_only_kicked(bodies, pair, hit->normal, closing, rounding);
    hit->bounces = !slow && !unfelt && rebounds(&hit->incidence);
    hit->silent = unfelt || (contact && ((has_landed(bodies, contact) && slow) ||
                                         is_jammed(contact) || closing <= rounding));
    jam_judge(impacts, hit);
    hit->bounces &= !hit->jams;
}

static void judge_hits(Impacts *impacts) {
    FOR_EACH (Hit, hit, &impacts->hits)
        if (hit->by_points)
            judge_by_points(impacts, hit);
        else
            judge(impacts, hit);
}

static bool is_tied(const Bodies *bodies, Rank rank) {
    return is_dynamic(bodies, rank) && has_contacts(bodies, rank);
}

// Poisson's law goes first, and takes in every hit that is tied to one of its own.
static void solve_hits_by_points(Impacts *impacts) {
    substeps_spread(impacts->substeps);
    for (uint32_t i = 0; i < impacts->hits.count && !impacts->env->failed; i++) {
        const Hit *hit = &impacts->hits.items[i];
        if (!hit->solved && !strike_applies(impacts, hit) && needs_poisson(impacts, hit))
            point_cluster_solve(impacts, i);
    }
}

static void solve_hits(Impacts *impacts) {
    if (impacts->bodies->may_curve)
        solve_hits_by_points(impacts);
    for (uint32_t i = 0; i < impacts->hits.count && !impacts->env->failed; i++) {
        Hit *hit = &impacts->hits.items[i];
        if (hit->solved || strike_applies(impacts, hit))
            continue;
        if (impacts->hits.count == 1 && !is_tied(impacts->bodies, hit->pair.a) &&
            !is_tied(impacts->bodies, hit->pair.b))
            cluster_solve_alone(impacts, hit);
        else
            cluster_solve(impacts, i);
    }
    for (uint32_t i = 0; i < impacts->hits.count && !impacts->env->failed; i++) {
        Hit *hit = &impacts->hits.items[i];
        if (hit->solved)
            continue;
        if (hit->by_points || pair_needs_points(impacts->bodies, &hit->pair))
            point_strike(impacts, hit);
        else
            strike(impacts, hit);
    }
}

static void log_jam(Impacts *impacts, const Contact *contact) {
    if (!is_jammed(contact) && !contact_has_sibling(impacts->contacts, contact, is_jammed)) {
        Pose pose = pose_now(impacts->bodies, &contact->pair);
        ContactRecord record =
            record_now(impacts->bodies, EVENT_JAM, &contact->pair, &pose, contact->normal);
        journal_add(impacts->life->journal, &record);
    }
    contact_jam(impacts->contacts, contact);
}

// A pair that did not bounce has a contact, since it may now be leaning.
static void land(Impacts *impacts, const Hit *hit) {
    Contacts *contacts = impacts->contacts;
    const Contact *contact = contact_find(contacts, &hit->pair);
    if (!contact)
        contact = contact_begin(contacts, &hit->pair, CONTACT_TOUCHING, hit->normal,
                                hit->by_points ? hit->floor
                                               : floor_for(pose_gap_along(&hit->pose, hit->normal),
                                                           pose_slack(&hit->pose)));
    else if (!pair_is_in_pile(impacts->bodies, &hit->pair))
        contact_turn(contacts, contact, hit->normal);
    if (!contact)
        return;
    contact_land(contacts, contact, impacts->instant, hit->silent ? hit->impulse : 0,
                 hit->silent ? hit->friction : vec_zero());
    if (hit->jams)
        log_jam(impacts, contact);
}

static void log_hits(Impacts *impacts) {
    const Env *env = impacts->env;
    for (size_t i = 0, logged = 0; i < impacts->hits.count && !env->failed; i++) {
        const Hit *hit = &impacts->hits.items[i];
        add_virial(impacts->contacts, &hit->pair, hit->normal, hit->impulse, hit->friction);
        if (!hit->silent && i >= logged) {
            ContactRecord record = hit_record(env, &hit->pair, hit_point(hit), hit->normal,
                                              hit->incidence.speed, hit->impulse, hit->friction);
            logged = i + merge_hits(impacts, i, &record);
            journal_add(impacts->life->journal, &record);
        }
        if (!hit->bounces)
            land(impacts, hit);
    }
    for (size_t i = 0; i < impacts->jams.count && !env->failed; i++)
        log_jam(impacts, contact_find(impacts->contacts, &impacts->jams.items[i]));
}

static void halt_struck_groups(Impacts *impacts) {
    for (size_t i = 0; i < impacts->due.count; i++)
        halt_if_stepping(impacts, &impacts->due.items[i].pair);
    substeps_spread(impacts->substeps);
}

void wave_resolve(Impacts *impacts) {
    if (impacts->bodies->may_curve)
        halt_struck_groups(impacts);
    list_hits(impacts);
    thread_hits(impacts);
    if (impacts->hits.count > 1)
        align_hits(impacts);
    judge_hits(impacts);
    bool accounted = impacts->bodies->net && energy_before_wave(impacts);
    solve_hits(impacts);
    if (accounted)
        energy_after_wave(impacts);
    unthread_hits(impacts);
    log_hits(impacts);
    for (size_t i = 0; i < impacts->hits.count && !impacts->env->failed; i++) {
        const Hit *hit = &impacts->hits.items[i];
        if (!hit->silent && pair_is_fated(impacts->bodies, &hit->pair))
            meet_fates(impacts->life, &hit->pair);
    }
}
