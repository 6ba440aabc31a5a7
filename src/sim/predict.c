#include "sim/predict.h"

#include "sim/sensor.h"

static Meeting sweep_from(const Sim *sim, const Pair *pair, const Facing *facing, double from) {
    double speed = greater(vec_largest(sim->movers[pair->a].velocity),
                           vec_largest(sim->movers[pair->b].velocity));
    return facing_sweep(
        facing, &(Motion){pair_velocity(sim, pair), sim->dt - from, SPEED_ROUNDING * speed});
}

Meeting predicted_meeting(const Sim *sim, const Pair *pair) {
    double from = pair_course_start(sim, pair);
    Facing facing = facing_at(sim, pair, from);
    return sweep_from(sim, pair, &facing, from);
}

static void queue_hit(Sim *sim, Due *due, double time, double closing, double slack) {
    // One that has passed was looked at then, and was no hit.
    if (time < sim->now)
        return;
    due->time = time;
    due->opens = closing > 0 ? greater(time - slack / 2 / closing, 0) : time;
    allocated(sim, queue_push(&sim->queue, due));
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
    if (time == INFINITY)
        return;
    Due due = due_for(sim, &link->pair, DUE_HIT);
    due.normal = link->normal;
    queue_hit(sim, &due, time, -vec_dot(pair_velocity(sim, &link->pair), link->normal), slack);
}

// Whether a meeting may be left for a later frame, because the pair will still be flush at the end
// of this one. That covers a meeting at the frame's very end, and closing speeds that are rounding.
static bool can_wait(const Facing *facing, const Meeting *meeting, double sinking, double floor) {
    double slack = facing_slack(facing);
    if (sinking > slack)
        return false;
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

static void predict_hit(Sim *sim, const Pair *pair, void *unused) {
    (void)unused;
    const Link *link = link_find(sim, pair);
    if (link && (link->crushed || link_is_in_pile(sim, link))) {
        if (!link->crushed)
            predict_barrier(sim, link);
        return;
    }
    double from = pair_course_start(sim, pair);
    Facing facing = facing_at(sim, pair, from);
    Meeting meeting = sweep_from(sim, pair, &facing, from);
    if (meeting.kind == MEETING_NONE || from + meeting.time >= sim->dt)
        return;
    if (meeting.kind == MEETING_GRAZE && !is_thin_mover(sim, pair->a) &&
        !is_thin_mover(sim, pair->b))
        return;
    double closing = -vec_dot(pair_velocity(sim, pair), meeting.normal), time = from + meeting.time;
    if (can_wait(&facing, &meeting, closing * (sim->dt - time), link ? link->floor : 0) ||
        passes_one_way(sim, pair, &facing, &meeting, link))
        return;
    Due due = due_for(sim, pair, DUE_HIT);
    due.normal = meeting.normal;
    due.at_corner = meeting.kind == MEETING_GRAZE || meeting.face_count > 0;
    queue_hit(sim, &due, time, closing, facing_slack(&facing));
}

static void predict_passage(Sim *sim, const Pair *pair, void *unused) {
    (void)unused;
    sensor_predict(sim, pair);
}

void predict(Sim *sim, Couple bodies) {
    Pair pair = {bodies.a, bodies.b, 0, 0};
    Relation relation = pair_relation(sim, pair.a, pair.b);
    sim->phases[PHASE_NARROW].count++;
    if (relation == RELATION_SOLID && sim->movers[pair.a].plain && sim->movers[pair.b].plain)
        predict_hit(sim, &pair, NULL);
    else if (relation != RELATION_NONE)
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
