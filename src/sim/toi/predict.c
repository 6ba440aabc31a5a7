#include "sim/toi/predict.h"

#include "sim/broad/legs.h"
#include "sim/contact/lasting.h"
#include "sim/contact/twins.h"
#include "sim/toi/arc.h"
#include "sim/toi/passage.h"

#include <inttypes.h>

static inline double pair_course_start(const Bodies *bodies, const ShapePair *pair) {
    return greater(course_start(bodies, pair->a), course_start(bodies, pair->b));
}

INLINE void enqueue(Predictor *predictor, const ShapePair *pair, PredictionKind kind, double opens,
                    double time, Vec normal, bool at_corner) {
    Prediction prediction = {opens,
                             time,
                             *pair,
                             mover_of(predictor->bodies, pair->a)->stamp,
                             mover_of(predictor->bodies, pair->b)->stamp,
                             kind,
                             at_corner,
                             normal};
    predictor->meetings += kind >= DUE_HIT;
    allocated(predictor->env, queue_push(&predictor->queue, &prediction));
}

INLINE Motion motion_from(const Bodies *bodies, const ShapePair *pair, double from,
                          int dimensions) {
    Vec speeds =
        vec_max(vec_abs(velocity_of(bodies, pair->a)), vec_abs(velocity_of(bodies, pair->b)));
    return (Motion){vec_in(pair_velocity(bodies, pair), dimensions), bodies->env->dt - from,
                    SPEED_ROUNDING * highest_in(speeds, dimensions)};
}

static Image image_now(const Bodies *bodies, const ShapePair *pair) {
    return (Image){*pair, nearest_shift(bodies, pair, bodies->env->now)};
}

// A contact is with the nearest image and no other, but those of a wide solid may overlap.
static const Contact *contact_of(const Predictor *predictor, const Image *image) {
    const Bodies *bodies = predictor->bodies;
    const ShapePair *pair = &image->pair;
    const Contact *contact = contact_find(predictor->contacts, pair);
    if (!contact || !predictor->env->torus.wraps ||
        (!is_sensing(contact) &&
         (mover_of(bodies, pair->a)->wide || mover_of(bodies, pair->b)->wide)))
        return contact;
    return vec_equal(image->shift, image_now(bodies, pair).shift) ? contact : NULL;
}

Meeting predicted_meeting(const Bodies *bodies, const ShapePair *pair) {
    double from = pair_course_start(bodies, pair);
    Image image = image_now(bodies, pair);
    Pose pose = pose_of_image(bodies, &image, from);
    Motion motion = motion_from(bodies, pair, from, 3);
    return pose_sweep(&pose, &motion);
}

INLINE void queue_hit(Predictor *predictor, const ShapePair *pair, Vec normal, bool at_corner,
                      double time, double closing, double slack) {
    // One that has passed was looked at then, and was no hit.
    if (!(time < predictor->env->now))
        enqueue(predictor, pair, DUE_HIT,
                closing > 0 ? greater(time - slack / 2 / closing, 0) : time, time, normal,
                at_corner);
}

// Within a pile the solver lets bodies sink a little, and only a barrier below that is a hit.
// Returns when it is reached, or infinity.
static double barrier_time(const Bodies *bodies, const Contact *contact, double *slack) {
    const ShapePair *pair = &contact->pair;
    double closing = closing_speed(bodies, pair, contact->normal);
    if (closing <= 0)
        return INFINITY;
    double from = pair_course_start(bodies, pair);
    Pose pose = pose_at(bodies, pair, from);
    double skin = pose_skin(&pose, contact->normal);
    double barrier =
        contact->floor + skin - (skin > 0 ? 0 : contact->barrier * pair_width(bodies, pair));
    double room = greater(pose_gap_along(&pose, contact->normal) - barrier, 0);
    *slack = pose_slack(&pose);
    return closing * (bodies->env->dt - from) <= room + *slack / 8 ? INFINITY
                                                                   : from + room / closing;
}

static void predict_barrier(Predictor *predictor, const Contact *contact) {
    double slack = 0, time = barrier_time(predictor->bodies, contact, &slack);
    if (time < INFINITY)
        queue_hit(predictor, &contact->pair, contact->normal, false, time,
                  closing_speed(predictor->bodies, &contact->pair, contact->normal), slack);
}

// Whether a meeting that sinks by no more than slack may be left for a later frame, because the
// pair will still be flush at the end of this one. That covers a meeting at the frame's very end,
// and closing speeds that are rounding.
static bool can_wait(const Pose *pose, const Meeting *meeting, double sinking, double floor) {
    double slack = pose_slack(pose);
    double skin = pose_skin(pose, meeting->normal);
    if (skin == 0 && sinking <= slack * 0x1p-8)
        return true;
    double gap = meeting->time > 0 ? skin : pose_gap_along(pose, meeting->normal);
    return gap - sinking >= (skin > 0 ? skin / 2 : floor - slack);
}

static bool is_thin_mover(const Bodies *bodies, Rank rank) {
    const Mover *mover = mover_of(bodies, rank);
    return mover->type != BODY_STATIC && !mover->wall && width_of(bodies, rank) == 0;
}

static bool passes_one_way(const Bodies *bodies, const ShapePair *pair, const Pose *pose,
                           const Meeting *meeting, const Contact *contact) {
    if (!pair_is_one_way(bodies, pair))
        return false;
    bool inside = meeting->time == 0 && !contact && pose_gap(pose).distance < -pose_slack(pose);
    // The side that a sliding body meets may be that of a seam.
    return inside || !(pair_blocks(bodies->env, pair, meeting->normal) ||
                       has_contacts(bodies, pair_owner(bodies, pair)));
}

static bool flies_freely(const Bodies *bodies, const ShapePair *pair, const Contact *contact) {
    return !is_held(contact) && !mover_of(bodies, pair->a)->in_pile &&
           !mover_of(bodies, pair->b)->in_pile;
}

// Most pairs are plain and have no contact, and are compiled apart.
INLINE void predict_meeting(Predictor *predictor, const ShapePair *pair, const Image *image,
                            const Contact *contact, bool plain, int dimensions) {
    const Bodies *bodies = predictor->bodies;
    double from = pair_course_start(bodies, pair), dt = bodies->env->dt;
    Pose pose = plain                      ? plain_pose(bodies, pair, from, dimensions)
                : bodies->env->torus.wraps ? pose_of_image(bodies, image, from)
                                           : pose_at(bodies, pair, from);
    Motion motion = motion_from(bodies, pair, from, dimensions);
    Meeting meeting = dimensions == 3 && !pose.has_wall && !flies_freely(bodies, pair, contact)
                          ? closed_sweep(&pose.placement, &motion)
                      : plain ? sweep(&pose.placement, &motion)
                              : pose_sweep(&pose, &motion);
    double time = from + meeting.time;
    if (meeting.kind == MEETING_NONE || time >= dt)
        return;
    if (meeting.kind == MEETING_GRAZE && !is_thin_mover(bodies, pair->a) &&
        !is_thin_mover(bodies, pair->b))
        return;
    double closing = -dot_in(motion.velocity, meeting.normal, dimensions),
           sinking = closing * (dt - time);
    if ((sinking <= pose_slack(&pose) &&
         can_wait(&pose, &meeting, sinking, contact ? contact->floor : 0)) ||
        (!plain && passes_one_way(bodies, pair, &pose, &meeting, contact)))
        return;
    queue_hit(predictor, pair, meeting.normal,
              meeting.kind == MEETING_GRAZE || meeting.face_count > 0, time, closing,
              pose_slack(&pose));
}

// Of work in one frame that has no end of its own, as hits have.
static uint64_t most_repeats(const Env *env) {
    return 1024 + env->scenario->max_hits / 64;
}

// A sweep is never dropped, so one that would take for ever must end the run.
static bool may_go_on(Predictor *predictor, const ShapePair *pair) {
    Env *env = predictor->env;
    if (++predictor->unfinished > most_repeats(env))
        ENV_FAIL(env,
                 "frame %" PRId64 ": \"%s\" and \"%s\" turn too fast, for how near they are, to be "
                 "swept. Shorten \"dt\" or raise \"max_hits\"",
                 env->frame, body_of(env, pair->a)->id, body_of(env, pair->b)->id);
    return !env->failed;
}

// A sweep that ran out of steps is taken up where it stopped, so that its result does not depend on
// when the pair was proposed.
static void predict_arc(Predictor *predictor, const Image *image, double from, bool is_solid) {
    const Bodies *bodies = predictor->bodies;
    const ShapePair *pair = &image->pair;
    const Contact *contact = contact_of(predictor, image);
    double now = predictor->env->now, slack = 0;
    Arrival next = {.kind = ARRIVAL_UNFINISHED, .time = from};
    do
        next = is_solid ? next_arc_hit(bodies, image, contact, next.time, &slack)
                        : next_arc_crossing(bodies, image, next.time, contact != NULL);
    while (next.kind == ARRIVAL_UNFINISHED && may_go_on(predictor, pair) && next.time < now);
    if (next.kind == ARRIVAL_NONE || next.time < now)
        return;
    if (next.kind == ARRIVAL_UNFINISHED)
        predict_known(predictor, pair, DUE_SWEEP, next.time, vec_zero());
    else if (is_solid)
        queue_hit(predictor, pair, next.normal, false, next.time, next.closing, slack);
    else
        predict_known(predictor, pair, contact ? DUE_EXIT : DUE_ENTER, next.time, next.normal);
}

void predict_known(Predictor *predictor, const ShapePair *pair, PredictionKind kind, double time,
                   Vec normal) {
    enqueue(predictor, pair, kind, time, time, normal, false);
}

void predict_from_now(Predictor *predictor, const ShapePair *pair) {
    Image image = image_now(predictor->bodies, pair);
    bool is_solid = pair_relation(predictor->bodies, pair->a, pair->b) == RELATION_SOLID;
    if (is_solid || may_go_on(predictor, pair))
        predict_arc(predictor, &image, predictor->env->now, is_solid);
}

static void predict_solid(Predictor *predictor, const Image *image) {
    const ShapePair *pair = &image->pair;
    const Contact *contact = contact_of(predictor, image);
    if (is_crushed(contact) || (contact && contact->in_substep) ||
        are_twins(predictor->bodies, pair->a, pair->b))
        return;
    if (predictor->bodies->may_curve && pair_arcs(predictor->bodies, pair))
        predict_arc(predictor, image, pair_course_start(predictor->bodies, pair), true);
    else if (contact && pair_is_in_pile(predictor->bodies, pair))
        predict_barrier(predictor, contact);
    else
        predict_meeting(predictor, pair, image, contact, false, 3);
}

static void predict_crossing(Predictor *predictor, const Image *image) {
    bool inside = contact_of(predictor, image) != NULL;
    Crossing crossing = next_crossing(predictor->bodies, image,
                                      pair_course_start(predictor->bodies, &image->pair), inside);
    if (crossing.time < INFINITY)
        predict_known(predictor, &image->pair, inside ? DUE_EXIT : DUE_ENTER, crossing.time,
                      crossing.normal);
}

void predict_passage(Predictor *predictor, const ShapePair *pair) {
    Image image = image_now(predictor->bodies, pair);
    predict_crossing(predictor, &image);
}

// Two bodies whose parts are being gone through.
typedef struct {
    Predictor *predictor;
    Relation relation;
    Vec shift; // of the image in hand
} Sighting;

static void sight_parts(void *context, const ShapePair *pair) {
    const Sighting *sighting = context;
    const Bodies *bodies = sighting->predictor->bodies;
    Image image = {*pair, sighting->shift};
    if (sighting->relation == RELATION_SOLID)
        predict_solid(sighting->predictor, &image);
    else if (pair_arcs(bodies, pair))
        predict_arc(sighting->predictor, &image, pair_course_start(bodies, pair), false);
    else
        predict_crossing(sighting->predictor, &image);
}

static void sight_image(void *context, const Image *image) {
    Sighting *sighting = context;
    const Bodies *bodies = sighting->predictor->bodies;
    sighting->shift = image->shift;
    visit_parts_of_image(bodies, image, pair_course_start(bodies, &image->pair), bodies->env->dt, 0,
                         sight_parts, sighting);
}

// The pair is proposed again when either's leg ends, so later images can wait until then.
static void sight_images(Sighting *sighting, BodyPair whole) {
    const Broad *broad = sighting->predictor->contacts->broad;
    const Env *env = broad->env;
    double until = env->dt, margin = 0;
    for (int side = 0; side < 2; side++) {
        const Mover *mover = mover_of(broad->bodies, side ? whole.b : whole.a);
        if (speed_of(mover, 3) > 0)
            until = lesser(until, env->now + longest_leg(broad, mover, 3) / speed_of(mover, 3));
        margin += 2 * mover->proxy.fuzz;
    }
    visit_images(broad->bodies, whole, env->now, until, margin, sight_image, sighting);
}

// For the whole of this frame.
INLINE bool meets_one_image(const Bodies *bodies, const ShapePair *pair) {
    const Env *env = bodies->env;
    return !env->torus.wraps ||
           has_one_image(&env->torus,
                         shortest_offset(bodies, bodies->positions.next[pair->a],
                                         bodies->positions.next[pair->b]),
                         vec_scale(pair_velocity(bodies, pair), 2 * env->dt),
                         vec_add(mover_of(bodies, pair->a)->shape->half,
                                 mover_of(bodies, pair->b)->shape->half),
                         3);
}

HOT void predict(Predictor *predictor, BodyPair whole) {
    const Bodies *bodies = predictor->bodies;
    ShapePair pair = whole_pair(whole);
    const Mover *a = mover_of(bodies, pair.a), *b = mover_of(bodies, pair.b);
    predictor->env->phases[PHASE_NARROW].count++;
    if (a->plain && b->plain && !bodies->may_curve &&
        (a->contacts.count == 0 || b->contacts.count == 0) && meets_one_image(bodies, &pair)) {
        if ((a->type == BODY_DYNAMIC || b->type == BODY_DYNAMIC) &&
            !are_twins(bodies, pair.a, pair.b))
            IN_SPACE(predictor->env->dimensions, predict_meeting, predictor, &pair, NULL, NULL,
                     true);
        return;
    }
    Sighting sighting = {predictor, pair_relation(bodies, pair.a, pair.b), vec_zero()};
    // A body that is halted is about to be given another course.
    if (sighting.relation == RELATION_NONE || a->gait == GAIT_HALTED || b->gait == GAIT_HALTED)
        return;
    if (predictor->env->torus.wraps)
        sight_images(&sighting, whole);
    else if (a->plain && b->plain)
        sight_parts(&sighting, &pair);
    else
        sight_image(&sighting, &(Image){pair, vec_zero()});
}

void predict_leg_end(Predictor *predictor, LegEnd leg) {
    Env *env = predictor->env;
    Vec reached = position_at(predictor->bodies, leg.rank, lesser(leg.time, env->dt)),
        velocity = velocity_of(predictor->bodies, leg.rank);
    if (!(greater(vec_largest(reached), vec_largest(velocity)) <= RUNAWAY))
        ENV_FAIL(env, "frame %" PRId64 ": the position or velocity of \"%s\" has passed 1e60",
                 env->frame, body_of(env, leg.rank)->id);
    else if (env->torus.wraps &&
             predictor->contacts->broad->legs[leg.rank].ended > most_repeats(env))
        ENV_FAIL(env,
                 "frame %" PRId64 ": \"%s\" goes round the room too often to be swept. Shorten "
                 "\"dt\" or raise \"max_hits\"",
                 env->frame, body_of(env, leg.rank)->id);
    else if (leg.time < env->dt)
        enqueue(predictor, &(ShapePair){leg.rank, leg.rank, 0, 0}, DUE_LEG, leg.time, leg.time,
                vec_zero(), false);
}

bool stays_above_barrier(const Contacts *contacts, BodyPair whole) {
    const Bodies *bodies = contacts->bodies;
    if (are_twins(bodies, whole.a, whole.b))
        return true;
    ShapePair pair = whole_pair(whole);
    const Mover *a = mover_of(bodies, pair.a), *b = mover_of(bodies, pair.b);
    bool swings = pair_swings(bodies, &pair),
         is_simple = swings ? !a->wall && !b->wall && !has_parts(bodies, pair.a, pair.b) &&
                                  !bodies->env->torus.wraps && !bodies->env->options.no_shortcuts
                            : a->plain && b->plain;
    const Contact *contact =
        is_simple && pair_is_in_pile(bodies, &pair) ? contact_find(contacts, &pair) : NULL;
    if (!contact || is_sensing(contact))
        return false;
    double slack;
    return swings ? arcs_stay_above_barrier(bodies, contact)
                  : barrier_time(bodies, contact, &slack) == INFINITY;
}
