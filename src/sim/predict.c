#include "sim/predict.h"

#include "sim/sensor.h"

INLINE Motion motion_from(const Sim *sim, const Pair *pair, double from, int dimensions) {
    Vec speeds =
        vec_max(vec_abs(sim->movers[pair->a].velocity), vec_abs(sim->movers[pair->b].velocity));
    return (Motion){vec_in(pair_velocity(sim, pair), dimensions), sim->dt - from,
                    SPEED_ROUNDING * highest_in(speeds, dimensions)};
}

Meeting predicted_meeting(const Sim *sim, const Pair *pair) {
    double from = pair_course_start(sim, pair);
    Facing facing = facing_at(sim, pair, from);
    Motion motion = motion_from(sim, pair, from, 3);
    return facing_sweep(&facing, &motion);
}

INLINE void queue_hit(Sim *sim, const Pair *pair, Vec normal, bool at_corner, double time,
                      double closing, double slack) {
    // One that has passed was looked at then, and was no hit.
    if (time < sim->now)
        return;
    Due due = {.opens = closing > 0 ? greater(time - slack / 2 / closing, 0) : time,
               .time = time,
               .pair = *pair,
               .stamp_a = sim->movers[pair->a].stamp,
               .stamp_b = sim->movers[pair->b].stamp,
               .kind = DUE_HIT,
               .at_corner = at_corner,
               .normal = normal};
    allocated(sim, queue_push(&sim->queue, &due));
}

// Within a pile the solver lets bodies sink a little, and only a barrier below that is a hit.
// Returns when it is reached, or infinity.
static double barrier_time(const Sim *sim, const Link *link, double *slack) {
    const Pair *pair = &link->pair;
    double closing = -vec_dot(pair_velocity(sim, pair), link->normal);
    if (closing <= 0)
        return INFINITY;
    double from = pair_course_start(sim, pair);
    Facing facing = facing_at(sim, pair, from);
    double skin = facing_skin(&facing, link->normal);
    double barrier = link->floor + skin - (skin > 0 ? 0 : PILE_BARRIER * pair_width(sim, pair));
    double room = greater(facing_gap_along(&facing, link->normal) - barrier, 0);
    *slack = facing_slack(&facing);
    return closing * (sim->dt - from) <= room + *slack / 8 ? INFINITY : from + room / closing;
}

static void predict_barrier(Sim *sim, const Link *link) {
    double slack = 0, time = barrier_time(sim, link, &slack);
    if (time < INFINITY)
        queue_hit(sim, &link->pair, link->normal, false, time,
                  -vec_dot(pair_velocity(sim, &link->pair), link->normal), slack);
}

// Whether a meeting that sinks by no more than slack may be left for a later frame, because the
// pair will still be flush at the end of this one. That covers a meeting at the frame's very end,
// and closing speeds that are rounding.
static bool can_wait(const Facing *facing, const Meeting *meeting, double sinking, double floor) {
    double slack = facing_slack(facing);
    double skin = facing_skin(facing, meeting->normal);
    if (skin == 0 && sinking <= slack * 0x1p-8)
        return true;
    double gap = meeting->time > 0 ? skin : facing_gap_along(facing, meeting->normal);
    return gap - sinking >= (skin > 0 ? skin / 2 : floor - slack);
}

static bool is_thin_mover(const Sim *sim, Rank rank) {
    const Mover *mover = &sim->movers[rank];
    return mover->type != BODY_STATIC && !mover->wall && shape_least_width(mover->shape) == 0;
}

static bool passes_one_way(const Sim *sim, const Pair *pair, const Facing *facing,
                           const Meeting *meeting, const Link *link) {
    if (!pair_is_one_way(sim, pair))
        return false;
    bool inside =
        meeting->time == 0 && !link && facing_gap(facing).distance < -facing_slack(facing);
    return inside || !pair_blocks(sim, pair, meeting->normal);
}

// Most pairs are plain and have no link, and are compiled apart.
INLINE void predict_meeting(Sim *sim, const Pair *pair, const Link *link, bool plain,
                            int dimensions) {
    double from = pair_course_start(sim, pair);
    Facing facing = plain ? plain_facing(sim, pair, from, dimensions) : facing_at(sim, pair, from);
    Motion motion = motion_from(sim, pair, from, dimensions);
    Meeting meeting = plain ? sweep(&facing.placement, &motion) : facing_sweep(&facing, &motion);
    double time = from + meeting.time;
    if (meeting.kind == MEETING_NONE || time >= sim->dt)
        return;
    if (meeting.kind == MEETING_GRAZE && !is_thin_mover(sim, pair->a) &&
        !is_thin_mover(sim, pair->b))
        return;
    double closing = -dot_in(motion.velocity, meeting.normal, dimensions),
           sinking = closing * (sim->dt - time);
    if ((sinking <= facing_slack(&facing) &&
         can_wait(&facing, &meeting, sinking, link ? link->floor : 0)) ||
        (!plain && passes_one_way(sim, pair, &facing, &meeting, link)))
        return;
    queue_hit(sim, pair, meeting.normal, meeting.kind == MEETING_GRAZE || meeting.face_count > 0,
              time, closing, facing_slack(&facing));
}

static void predict_hit(Sim *sim, const Pair *pair, void *unused) {
    (void)unused;
    const Link *link = link_find(sim, pair);
    if (link && link->crushed)
        return;
    if (link && link_is_in_pile(sim, link))
        predict_barrier(sim, link);
    else
        predict_meeting(sim, pair, link, false, 3);
}

static void predict_passage(Sim *sim, const Pair *pair, void *unused) {
    (void)unused;
    sensor_predict(sim, pair);
}

HOT void predict(Sim *sim, Couple bodies) {
    Pair pair = {bodies.a, bodies.b, 0, 0};
    const Mover *a = &sim->movers[pair.a], *b = &sim->movers[pair.b];
    sim->phases[PHASE_NARROW].count++;
    if (a->plain && b->plain) {
        if (a->type != BODY_DYNAMIC && b->type != BODY_DYNAMIC)
            return;
        if (a->link_count > 0 && b->link_count > 0)
            predict_hit(sim, &pair, NULL);
        else
            IN_SPACE(sim->dimensions, predict_meeting, sim, &pair, NULL, true);
        return;
    }
    Relation relation = pair_relation(sim, pair.a, pair.b);
    if (relation != RELATION_NONE)
        pair_visit_parts(sim, bodies, pair_course_start(sim, &pair), sim->dt, 0,
                         relation == RELATION_SOLID ? predict_hit : predict_passage, NULL);
}

bool stays_above_barrier(const Sim *sim, Couple bodies) {
    const Link *link = sim->movers[bodies.a].plain && sim->movers[bodies.b].plain
                           ? link_find(sim, &(Pair){bodies.a, bodies.b, 0, 0})
                           : NULL;
    double slack;
    return link && link_is_in_pile(sim, link) && barrier_time(sim, link, &slack) == INFINITY;
}
