#include "sim/contact/seams.h"

#include "sim/contact/handover.h"
#include "sim/contact/junction.h"
#include "sim/contact/surface.h"

// Of the rider's width, and in slacks: a junction's stride is the greater.
#define STRIDE 1e-5
#define STRIDE_SLACKS 0x1p10

static Placement under_rider(const ShapePair *pair, const Pose *pose, Rank rider) {
    Placement placement = pose->placement;
    return rider == pair->b ? placement
                            : (Placement){placement.b, placement.a, vec_negate(placement.offset),
                                          placement.slack};
}

static Junction junction_of(const Bodies *bodies, const Encounter *encounter, Rank rider,
                            const Cover *cover) {
    double slack = 2 * greater(pose_slack(&encounter->pose), cover->slack),
           width = width_of(bodies, rider);
    // A pile's bodies give a little under their loads, and not all alike.
    bool gives = mover_of(bodies, rider)->in_pile &&
                 (both_dynamic(bodies, &encounter->pair) || both_dynamic(bodies, &cover->pair));
    return (Junction){.placement = under_rider(&encounter->pair, &encounter->pose, rider),
                      .up = pair_toward(&cover->pair, rider, cover->normal),
                      .level = cover->gap,
                      .tolerance = seam_tolerance(bodies, rider) +
                                   gives * cover->give * pair_width(bodies, &encounter->pair) +
                                   slack,
                      .stride = greater(STRIDE * width, STRIDE_SLACKS * slack)};
}

// A normal is impossible where the cover stands out of its plane.
static bool is_hidden(const Bodies *bodies, const Encounter *encounter, double gap, Rank rider,
                      const Cover *cover) {
    Pose pose = pose_now(bodies, &cover->pair);
    Vec normal = borrow_normal(&cover->pair, &encounter->pair, encounter->normal, rider);
    return pose_gap_along(&pose, normal) < gap - cover->slack;
}

// Whether the obstacle and the cover stay in one plane, but for `play` in a frame.
static bool keep_level(const Bodies *bodies, const ShapePair *pair, Rank rider, const Cover *cover,
                       const Junction *junction, double play) {
    Vec apart = vec_sub(velocity_of(bodies, pair_other(pair, rider)),
                        velocity_of(bodies, pair_other(&cover->pair, rider)));
    return fabs(vec_dot(apart, junction->up)) * bodies->env->dt <= junction->tolerance + play;
}

static Vec normal_at_seam(const Bodies *bodies, const ShapePair *pair, Rank rider,
                          const Cover *cover, const Junction *junction, Vec own) {
    bool sunk = cover->floor < -junction->tolerance;
    // Loose bodies are a surface only where they are level, and never from inside. One of them may
    // have had a kick that its support has yet to take.
    if (both_dynamic(bodies, pair) || both_dynamic(bodies, &cover->pair)) {
        double dt = bodies->env->dt,
               fall = fabs(vec_dot(acceleration_of(bodies, rider), junction->up)) * dt * dt;
        return !sunk && junction_is_level(junction) &&
                       keep_level(bodies, pair, rider, cover, junction, 2 * fall)
                   ? junction->up
                   : own;
    }
    // Below the surface, the far side of a pit is a wall.
    if (!keep_level(bodies, pair, rider, cover, junction, 0) ||
        (sunk && !adjoin(bodies, pair, &cover->pair, rider)))
        return own;
    return junction_normal(junction, own);
}

// A corner that is being left behind holds nothing back, and keeps its own normal.
static bool is_leaving(const Bodies *bodies, const Encounter *encounter, Vec up) {
    return vec_dot(pair_velocity(bodies, &encounter->pair), vec_across(encounter->normal, up)) > 0;
}

// A thin rider between two bodies finds both in one plane, but they are not one surface.
static bool is_overhead(Vec normal, Vec up) {
    return are_parallel(normal, vec_negate(up));
}

// The rider will slide on along the mended plane, and so get as deep as it is behind that now. A
// cover vouches only for its own floor: the rider may have dropped past its edge since they met.
static bool stays_shallow(const Bodies *bodies, const ShapePair *pair, const Junction *junction,
                          Vec mended, double gap, Rank rider, const Cover *cover) {
    // A point that is behind a triangle by any hair is through it.
    if (bodies->env->dimensions == 3 && shape_least_width(junction->placement.a) == 0 &&
        width_of(bodies, rider) == 0)
        return gap_along(&junction->placement, mended) > 0;
    double give = mover_of(bodies, rider)->in_pile * cover->give * pair_width(bodies, pair);
    return gap_along(&junction->placement, mended) >=
           lesser(gap, cover->floor - junction->tolerance - give);
}

bool seams_mend(const Bodies *bodies, Encounter *encounter, double gap, Rank rider,
                const Cover *cover) {
    const ShapePair *pair = &encounter->pair;
    Junction junction = junction_of(bodies, encounter, rider, cover);
    Vec own = pair_toward(pair, rider, encounter->normal);
    bool apart = gap > 2 * greater(pose_slack(&encounter->pose), cover->slack);
    if (encounter->pose.has_wall || cover->gap > gap + junction.tolerance ||
        vec_equal(own, junction.up) || is_overhead(own, junction.up) ||
        (apart && is_leaving(bodies, encounter, pair_toward(pair, rider, junction.up))))
        return false;
    Vec mended = normal_at_seam(bodies, pair, rider, cover, &junction, own);
    if (is_same_face(mended, own) ||
        !stays_shallow(bodies, pair, &junction, mended, gap, rider, cover) ||
        !is_hidden(bodies, encounter, gap, rider, cover))
        return false;
    encounter->normal = pair_toward(pair, rider, mended);
    return true;
}

typedef struct {
    const Bodies *bodies;
    const ShapePair *pair;
    Rank rider;
    Vec point, normal; // on the obstacle, from the rider's centre and toward it
    double slack;
    bool buried;
} Burial;

static void try_burial(void *context, const ShapePair *neighbour) {
    Burial *burial = context;
    const Bodies *bodies = burial->bodies;
    if (burial->buried || !is_on_ground(bodies, neighbour) ||
        pair_order(neighbour, burial->pair) == 0)
        return;
    Pose pose = pose_now(bodies, neighbour);
    Placement placement = under_rider(neighbour, &pose, burial->rider);
    double slack = 2 * greater(burial->slack, placement.slack);
    burial->buried =
        !pose.has_wall &&
        junction_hides(placement.a, vec_add(placement.offset, burial->point), burial->normal,
                       seam_tolerance(bodies, burial->rider) + slack, slack);
}

bool seams_bury(const Contacts *contacts, const Encounter *encounter, double gap) {
    const Bodies *bodies = contacts->bodies;
    const ShapePair *pair = &encounter->pair;
    if (gap <= 2 * pose_slack(&encounter->pose) || !is_on_ground(bodies, pair) ||
        encounter->pose.has_wall || pair_is_in_pile(bodies, pair))
        return false;
    Rank rider = pair_owner(bodies, pair);
    Placement own = under_rider(pair, &encounter->pose, rider);
    Vec normal = pair_toward(pair, rider, encounter->normal),
        point = vec_sub(vec_add_scaled(touch_point(&own, normal), normal, -gap / 2), own.offset);
    Burial burial = {bodies, pair, rider, point, normal, own.slack, false};
    visit_solids_near(contacts, rider, gap + seam_tolerance(bodies, rider), try_burial, &burial);
    return burial.buried;
}

// Zero if it would miss.
static Vec landing_on(const ShapePair *pair, const Pose *pose, Rank rider, Vec up) {
    return pair_toward(pair, rider,
                       landing_normal(under_rider(pair, pose, rider), vec_unit(up),
                                      STRIDE_SLACKS * pose_slack(pose)));
}

// The plane on which a rider slides along a body that it has no contact with; or zero. A one-way
// body that it is passing through has the face that it would have landed on.
static Vec plane_of_sliding(const Bodies *bodies, const ShapePair *pair, const Pose *pose,
                            Rank rider, bool may_pass_through) {
    Gap gap = pose_gap(pose);
    double slack = pose_slack(pose);
    if (gap.distance > 2 * slack)
        return vec_zero();
    if (gap.distance < -slack && pair_is_one_way(bodies, pair)) {
        Vec way = traits_of(bodies->env, pair_other(pair, rider))->one_way;
        if (!may_pass_through || vec_is_zero(way))
            return vec_zero();
        Vec face = landing_on(pair, pose, rider, way);
        return vec_is_zero(face) ? pair_toward(pair, rider, vec_unit(way)) : face;
    }
    Vec sides[2] = {gap.normal};
    bool slides = pose_bears(pose, gap.normal)
                      ? closing_speed(bodies, pair, gap.normal) <= slack / bodies->env->dt
                      : pose_sides(pose, pair_velocity(bodies, pair), sides) == 1;
    return slides && pair_blocks(bodies->env, pair, sides[0]) ? sides[0] : vec_zero();
}

typedef struct {
    const Contacts *contacts;
    Encounter *encounter;
    Rank rider;
    double gap;
    Cover cover;
    bool found;
    bool is_parallel; // some cover has all but the pair's own normal
} CoverSearch;

static void try_cover(void *context, const ShapePair *pair) {
    CoverSearch *search = context;
    const Bodies *bodies = search->contacts->bodies;
    Rank rider = search->rider;
    const ShapePair *own = &search->encounter->pair;
    if (search->found || !can_be_flush(bodies, pair_other(pair, rider)) ||
        pair_order(pair, own) == 0)
        return;
    const Contact *contact = contact_find(search->contacts, pair);
    if (contact && (is_sensing(contact) || is_crushed(contact)))
        return;
    Pose pose = pose_now(bodies, pair);
    Vec normal = contact
                     ? contact->normal
                     : plane_of_sliding(bodies, pair, &pose, rider, pair_is_one_way(bodies, own));
    if (vec_is_zero(normal))
        return;
    double level = pose_gap_along(&pose, normal), slack = pose_slack(&pose);
    search->cover =
        (Cover){*pair, normal,          level, contact ? contact->floor : floor_for(level, slack),
                slack, give_of(contact)};
    search->found = seams_mend(bodies, search->encounter, search->gap, rider, &search->cover);
    search->is_parallel |=
        fabs(level - search->gap) <= seam_tolerance(bodies, rider) + 2 * slack &&
        are_parallel(borrow_normal(own, pair, normal, rider), search->encounter->normal);
}

// Loose bodies make a surface only where they lean on something.
static bool may_have_seam(const Bodies *bodies, const ShapePair *pair, Rank rider) {
    Rank obstacle = pair_other(pair, rider);
    return is_dynamic(bodies, rider) && mover_of(bodies, obstacle)->shape->kind != SHAPE_BALL &&
           (!is_dynamic(bodies, obstacle) ||
            (has_contacts(bodies, obstacle) && has_contacts(bodies, rider)));
}

// A ball meets a low step, or a face like the last, at a slant.
static bool is_glancing(const Bodies *bodies, const ShapePair *pair, Vec normal, Rank ball) {
    Vec velocity = pair_velocity(bodies, pair);
    double closing = vec_dot(velocity, normal);
    return closing * closing * mover_of(bodies, ball)->shape->radius <
           4 * seam_tolerance(bodies, ball) * vec_dot(velocity, velocity);
}

// Whether a hit may be near the edge of what the rider slides on, by the shapes that tell cheaply.
static bool is_at_rim(const Bodies *bodies, const Encounter *hit, Rank rider) {
    const Shape *shape = mover_of(bodies, rider)->shape;
    double tolerance = seam_tolerance(bodies, rider) + 2 * pose_slack(&hit->pose);
    if (shape->kind == SHAPE_BALL)
        return is_glancing(bodies, &hit->pair, hit->normal, rider);
    if (shape->kind != SHAPE_BOX)
        return true;
    Placement placement = under_rider(&hit->pair, &hit->pose, rider);
    Vec point = vec_sub(touch_point(&placement, pair_toward(&hit->pair, rider, hit->normal)),
                        placement.offset);
    int faces = 0;
    for (int axis = 0; axis < shape->dimensions; axis++)
        faces += fabs(point.at[axis]) >= shape->half.at[axis] - tolerance;
    return faces > 1;
}

// Most hits in free flight are spared the search for a cover.
static bool is_plainly_seamless(const Bodies *bodies, const Encounter *hit, Rank rider) {
    return !has_contacts(bodies, rider) && !pair_is_one_way(bodies, &hit->pair) &&
           !is_at_rim(bodies, hit, rider);
}

static CoverSearch find_cover(const Contacts *contacts, Encounter *encounter) {
    const ShapePair *pair = &encounter->pair;
    CoverSearch search = {.contacts = contacts, .encounter = encounter};
    for (int side = 0; side < 2 && !search.found; side++) {
        Rank rider = side ? pair->b : pair->a;
        if (!may_have_seam(contacts->bodies, pair, rider) ||
            is_plainly_seamless(contacts->bodies, encounter, rider))
            continue;
        search.rider = rider;
        search.gap = pose_gap_along(&encounter->pose, encounter->normal);
        visit_solids_near(contacts, rider, 0, try_cover, &search);
        // It may be resting across a gap.
        for (const Contact *contact = first_contact(contacts, rider); contact;
             contact = next_contact(contacts, contact, rider))
            try_cover(&search, &contact->pair);
    }
    return search;
}

typedef struct {
    const Contacts *contacts;
    const Encounter *encounter;
    Rank rider;
    double gap;
    Gap best;
} WayOut;

static void try_way_out(WayOut *way, const ShapePair *neighbour, const Pose *pose, Vec normal,
                        bool is_known) {
    const Bodies *bodies = way->contacts->bodies;
    const Encounter *encounter = way->encounter;
    if (vec_is_zero(normal))
        return;
    Vec borrowed = borrow_normal(neighbour, &encounter->pair, normal, way->rider);
    Cover cover = {*neighbour, borrowed,         pose_gap_along(pose, borrowed),
                   0,          pose_slack(pose), PILE_AIM};
    Junction junction = junction_of(bodies, encounter, way->rider, &cover);
    double gap = pose_gap_along(&encounter->pose, normal);
    if (gap > way->best.distance && junction_is_level(&junction) &&
        !is_same_face(normal, encounter->normal) &&
        is_hidden(bodies, encounter, way->gap, way->rider, &cover) &&
        (is_known || adjoin(bodies, &encounter->pair, neighbour, way->rider)))
        way->best = (Gap){gap, normal};
}

// Along its normal. A rider that has slid deeper that way was being held by some other face.
static bool is_above_floor(const WayOut *way, const Contact *contact) {
    const Pose *pose = &way->encounter->pose;
    return pose_gap_along(pose, contact->normal) >=
           contact->floor - seam_tolerance(way->contacts->bodies, way->rider) -
               2 * pose_slack(pose);
}

// The surface's normal may be the one that the pair had, the neighbour's, or that of the top of
// either.
static void try_neighbour(void *context, const ShapePair *neighbour) {
    WayOut *way = context;
    const Bodies *bodies = way->contacts->bodies;
    const ShapePair *pair = &way->encounter->pair;
    if (!is_on_ground(bodies, neighbour) || pair_order(neighbour, pair) == 0)
        return;
    Pose pose = pose_now(bodies, neighbour);
    const Contact *contact = contact_find(way->contacts, pair);
    Vec up = vec_negate(acceleration_of(bodies, way->rider));
    if (contact)
        try_way_out(way, neighbour, &pose, contact->normal, is_above_floor(way, contact));
    try_way_out(way, neighbour, &pose,
                borrow_normal(pair, neighbour, pose_gap(&pose).normal, way->rider), false);
    if (contact || vec_is_zero(up))
        return;
    // A tip that is exactly over the seam lands on a corner, which tells nothing of the top.
    try_way_out(way, neighbour, &pose, pair_toward(pair, way->rider, vec_unit(up)), false);
    try_way_out(way, neighbour, &pose, landing_on(pair, &way->encounter->pose, way->rider, up),
                false);
    try_way_out(
        way, neighbour, &pose,
        borrow_normal(pair, neighbour, landing_on(neighbour, &pose, way->rider, up), way->rider),
        false);
}

// In 3D a corner may give way to an edge, and that to a face.
bool seams_mend_sunk(const Contacts *contacts, Encounter *encounter) {
    const Bodies *bodies = contacts->bodies;
    const Pose *pose = &encounter->pose;
    if (!is_on_ground(bodies, &encounter->pair) || pose->has_wall)
        return false;
    int turns = 0;
    for (; turns < bodies->env->dimensions - 1; turns++) {
        WayOut way = {contacts,
                      encounter,
                      pair_owner(bodies, &encounter->pair),
                      pose_gap_along(pose, encounter->normal),
                      {-INFINITY, vec_zero()}};
        if (way.gap < -pose_slack(pose))
            visit_solids_near(contacts, way.rider, 0, try_neighbour, &way);
        if (vec_is_zero(way.best.normal))
            break;
        encounter->normal = way.best.normal;
    }
    return turns > 0;
}

bool seams_mend_alone(const Contacts *contacts, Encounter *encounter) {
    return seams_mend_sunk(contacts, encounter) || find_cover(contacts, encounter).found;
}

bool seams_are_near(const Contacts *contacts, const ShapePair *pair, Vec normal) {
    const Bodies *bodies = contacts->bodies;
    Rank rider = pair_owner(bodies, pair);
    if (!may_have_seam(bodies, pair, rider) ||
        (mover_of(bodies, rider)->shape->kind == SHAPE_BALL &&
         !is_glancing(bodies, pair, normal, rider)))
        return false;
    Encounter hit = {*pair, pose_now(bodies, pair), normal};
    CoverSearch search = find_cover(contacts, &hit);
    return search.found || search.is_parallel;
}

typedef struct {
    const Bodies *bodies;
    Rank rider;
    Vec lift;
    bool blocked;
} Headroom;

static void check_headroom(void *context, const ShapePair *pair) {
    Headroom *headroom = context;
    Pose pose = pose_now(headroom->bodies, pair);
    Gap gap = pose_gap(&pose);
    double closed = -vec_dot(headroom->lift, pair_toward(pair, headroom->rider, gap.normal));
    headroom->blocked |= closed > greater(gap.distance, 0) + pose_slack(&pose) &&
                         pair_blocks(headroom->bodies->env, pair, gap.normal);
}

// With no room above, the rider goes on sunk, and is eased out together with whatever it bears.
static void lift(Contacts *contacts, Encounter *hit, Rank rider, double height) {
    Bodies *bodies = contacts->bodies;
    Headroom headroom = {bodies, rider,
                         vec_scale(pair_toward(&hit->pair, rider, hit->normal), height),
                         mover_of(bodies, rider)->in_pile || !mover_of(bodies, rider)->awake};
    visit_solids_near(contacts, rider, height, check_headroom, &headroom);
    if (headroom.blocked)
        return;
    shift_course(bodies, rider, headroom.lift);
    // Its path has a corner at the top of the step too.
    change_course(bodies, rider, velocity_of(bodies, rider));
    hit->pose = pose_now(bodies, &hit->pair);
}

// Whether the rider is in a one-way surface, on its way through.
static bool passes_through(const Bodies *bodies, const Encounter *hit, double floor) {
    return !pair_blocks(bodies->env, &hit->pair, hit->normal) ||
           (pair_is_one_way(bodies, &hit->pair) && floor < -2 * pose_slack(&hit->pose));
}

// It goes on at the height, or the depth, that it had on its cover.
static void step_up(Contacts *contacts, Encounter *hit, Rank rider, const Cover *cover) {
    double floor = cover->floor, height = floor - pose_gap_along(&hit->pose, hit->normal);
    bool is_step = height > 2 * pose_slack(&hit->pose);
    if (is_step)
        lift(contacts, hit, rider, height);
    if (!is_step && floor == 0)
        return;
    const Contact *contact = contact_obtain(contacts, &hit->pair, hit->normal);
    bool loaded = vec_dot(acceleration_of(contacts->bodies, rider),
                          pair_toward(&cover->pair, rider, cover->normal)) < 0;
    if (contact)
        contact_bear_exactly(contacts, contact,
                             &(Bearing){.normal = hit->normal,
                                        .floor = lesser(floor, contact->floor),
                                        .loaded = loaded});
}

SeamCrossing seams_cross(Contacts *contacts, Encounter *hit) {
    const Bodies *bodies = contacts->bodies;
    const ShapePair *pair = &hit->pair;
    bool sunk = has_contacts(bodies, pair->a) && contact_find(contacts, pair) &&
                seams_mend_sunk(contacts, hit);
    CoverSearch search =
        sunk ? (CoverSearch){.rider = pair_owner(bodies, pair)} : find_cover(contacts, hit);
    if (search.found && passes_through(bodies, hit, search.cover.floor))
        return SEAM_PASSED;
    if (search.found)
        step_up(contacts, hit, search.rider, &search.cover);
    double sinking = closing_speed(bodies, pair, hit->normal) * bodies->env->dt;
    if ((sunk || search.found) && sinking <= pose_slack(&hit->pose))
        return SEAM_PASSED;
    // An heir has rested all along, so a slow landing on it is no news.
    const Contact *heir = both_dynamic(bodies, pair) || contact_find(contacts, pair)
                              ? NULL
                              : handover_begin(contacts, hit);
    if (heir)
        contact_land(contacts, heir, 0, 0, vec_zero());
    if (search.is_parallel && sinking <= seam_tolerance(bodies, search.rider))
        return SEAM_BRUSHED;
    return sunk || search.found ? SEAM_STRUCK : NO_SEAM;
}

bool seams_bridge(const Bodies *bodies, const Pose *pose, const Contact *contact, Gap *gap) {
    if (!is_leaning(contact) || !is_on_ground(bodies, &contact->pair) ||
        gap->distance > seam_tolerance(bodies, pair_owner(bodies, &contact->pair)))
        return false;
    Vec sliding = vec_across(pair_velocity(bodies, &contact->pair), contact->normal);
    double level = pose_gap_along(pose, contact->normal);
    if (vec_dot(sliding, gap->normal) >= 0 || fabs(level) > 2 * pose_slack(pose))
        return false;
    *gap = (Gap){level, contact->normal};
    return true;
}
