#include "sim/predict.h"

#include "sim/sensor.h"
#include "sim/share.h"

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

// The square of two balls' distance is a parabola in time. Most pairs are parting, or stay clear
// even of its tangent, or of its lowest point.
static inline bool balls_surely_miss(const Mover *a, const Mover *b, Vec offset, double time_left) {
    Vec velocity = vec_sub(b->velocity, a->velocity);
    double approach = vec_dot(offset, velocity), reach = a->shape->radius + b->shape->radius;
    double clearance = vec_dot(offset, offset) * (1 - 1e-9) - reach * reach;
    return (approach >= 0) | (clearance + 2 * approach * time_left > 0) |
           (clearance * vec_dot(velocity, velocity) > approach * approach);
}

// Whether the line of b's motion passes wide of the two bounding boxes.
static bool boxes_surely_miss(const Sim *sim, const Pair *pair) {
    const Mover *a = &sim->movers[pair->a], *b = &sim->movers[pair->b];
    double from = pair_course_start(sim, pair);
    Vec at_a = position_at(sim, pair->a, from),
        offset = vec_sub(position_at(sim, pair->b, from), at_a);
    Vec velocity = vec_sub(b->velocity, a->velocity), speed = vec_abs(velocity),
        half = vec_add(a->shape->half, b->shape->half);
    Vec scale = vec_add(vec_add(vec_abs(at_a), vec_abs(offset)),
                        vec_add_scaled(half, vec_add(vec_abs(a->velocity), speed), sim->dt));
    double slack = 8 * SLACK * (scale.x + scale.y + scale.z);
    half = vec_add(half, vec(slack, slack, slack));
    Vec wide = vec_abs(vec_cross(offset, velocity));
    return wide.z > half.x * speed.y + half.y * speed.x ||
           wide.x > half.y * speed.z + half.z * speed.y ||
           wide.y > half.z * speed.x + half.x * speed.z;
}

static void predict_in_full(Sim *sim, Couple bodies) {
    Pair pair = {bodies.a, bodies.b, 0, 0};
    const Mover *a = &sim->movers[pair.a], *b = &sim->movers[pair.b];
    if (!a->awake && !b->awake)
        return;
    Relation relation = pair_relation(sim, pair.a, pair.b);
    if (relation == RELATION_SOLID && a->plain && b->plain) {
        if ((a->ball && b->ball) || !boxes_surely_miss(sim, &pair))
            predict_hit(sim, &pair, NULL);
    } else if (relation != RELATION_NONE)
        pair_visit_parts(sim, bodies, pair_course_start(sim, &pair), sim->dt, 0,
                         relation == RELATION_SOLID ? predict_hit : predict_passage, NULL);
}

static inline __attribute__((always_inline)) bool surely_misses(const Sim *sim, Couple bodies) {
    const Mover *a = &sim->movers[bodies.a], *b = &sim->movers[bodies.b];
    if (!(a->ball & b->ball))
        return false;
    if ((a->turn & b->turn) == NONE)
        return balls_surely_miss(a, b, vec_sub(sim->current[bodies.b], sim->current[bodies.a]),
                                 sim->dt);
    double from = greater(course_start(sim, bodies.a), course_start(sim, bodies.b));
    return balls_surely_miss(
        a, b, vec_sub(position_at(sim, bodies.b, from), position_at(sim, bodies.a, from)),
        sim->dt - from);
}

void predict(Sim *sim, Rank first, Rank second) {
    Couple bodies = couple_of(first, second);
    sim->phases[PHASE_NARROW].count++;
    if (!surely_misses(sim, bodies))
        predict_in_full(sim, bodies);
}

static bool stays_above_barrier(const Sim *sim, Couple bodies) {
    const Link *link = sim->movers[bodies.a].plain && sim->movers[bodies.b].plain
                           ? link_find(sim, &(Pair){bodies.a, bodies.b, 0, 0})
                           : NULL;
    double slack;
    return link && link_is_in_pile(sim, link) && barrier_time(sim, link, &slack) == INFINITY;
}

typedef struct {
    Couple *couples;
    Share kept[MOST_SHARES];
} Sieve;

static void sift(Sim *sim, Share share, void *context) {
    Sieve *sieve = context;
    Couple *couples = sieve->couples;
    size_t kept = share.first;
    for (size_t i = share.first; i < share.end; i++) {
        Couple bodies = couples[kept] = couples[i];
        kept += !surely_misses(sim, bodies);
    }
    share.end = kept;
    if (sim->has_piles) {
        share.end = share.first;
        for (size_t i = share.first; i < kept; i++)
            if (!stays_above_barrier(sim, couples[i]))
                couples[share.end++] = couples[i];
    }
    sieve->kept[share.number] = share;
}

// Most couples come to nothing, and those can be sifted out on any thread.
void predict_couples(Sim *sim, Couples *couples) {
    Sieve sieve;
    sieve.couples = couples->items;
    size_t shares = share_loop(sim, couples->count, sift, &sieve);
    sim->phases[PHASE_NARROW].count += couples->count;
    for (const Share *kept = sieve.kept; kept < sieve.kept + shares; kept++)
        for (size_t i = kept->first; i < kept->end; i++)
            predict_in_full(sim, couples->items[i]);
}
