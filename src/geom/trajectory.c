// The searches along two trajectories, and what counts as a meeting.
#include "geom/advance.h"
#include "geom/clearance.h"

enum { MAX_STEPS = 256, MAX_REFINEMENTS = 128 };

// Of the smaller shape: how well the gap between a cylinder and anything but a ball is known.
#define CYLINDER_TOLERANCE 0x1p-28

// Of a speed, or of the distance that it has covered.
#define ROUNDING 0x1p-50

// Of the smaller shape's radius: the widest parting that a sensor may pass over.
#define UNSEEN_PARTING 0x1p-7

static const Arrival NO_ARRIVAL = {.kind = ARRIVAL_NONE, .time = INFINITY};

typedef struct {
    const Lookout *lookout;
    const HalfSpace *half_space; // in place of a's shape
    bool senses;                 // the search is for an overlap, not a hit
    Flyer a, b;
    double time;
    int steps;
    double widths; // the least of the two shapes, together
    double finest; // the tolerance, but for the rounding of the time
    bool is_thin;  // rounding could swap the shapes' sides
    bool has_skin; // they meet a little apart
    // These follow the time.
    double speed;     // no point of one shape is faster than this, as against any of the other
    double tolerance; // of a gap
    double level;
} Search;

static void begin(Search *search, const Trajectory *a, const Trajectory *b,
                  const Lookout *lookout) {
    search->lookout = lookout;
    search->half_space = NULL;
    search->senses = false;
    search->time = lookout->from;
    search->steps = 0;
    flyer_begin(&search->a, a);
    flyer_begin(&search->b, b);
}

static double smaller_radius(const Shape *a, const Shape *b) {
    double of_a = vec_largest(a->half), of_b = vec_largest(b->half);
    return lesser(of_a, of_b) > 0 ? lesser(of_a, of_b) : greater(of_a, of_b);
}

static void judge_shapes(Search *search) {
    const Shape *a = search->a.trajectory->shape, *b = search->b.trajectory->shape;
    double slack = search->lookout->slack;
    search->widths = a ? shape_least_width(a) + shape_least_width(b) : INFINITY;
    search->is_thin = search->widths <= THIN_WIDTH * slack;
    // Without a skin, a point could slip into the seam between two shapes that are flush.
    search->has_skin = search->is_thin || (a && !search->senses && search->lookout->level == 0 &&
                                           (shape_is_point(a) || shape_is_point(b)));
    search->finest = slack;
    if (a && (a->kind == SHAPE_CYLINDER || b->kind == SHAPE_CYLINDER) && a->kind != SHAPE_BALL &&
        b->kind != SHAPE_BALL)
        search->finest = greater(slack, CYLINDER_TOLERANCE * smaller_radius(a, b));
    double for_skin = slack * THIN_SKIN / 2;
    search->finest = search->has_skin
                         ? for_skin
                         : greater(lesser(search->finest, search->widths / 16), for_skin);
}

static void move_to(Search *search, double time) {
    search->time = time;
    flyer_move(&search->a, time);
    flyer_move(&search->b, time);
}

static void turn_shapes(Search *search) {
    Flyer *a = &search->a, *b = &search->b;
    double time = search->time;
    flyer_turn(a, time);
    flyer_turn(b, time);
    search->speed = vec_length(vec_sub(b->velocity, a->velocity)) + a->limits.speed * a->radius +
                    b->limits.speed * b->radius;
    search->tolerance = greater(search->finest, ROUNDING * fabs(time) * search->speed);
    double level = search->senses ? -2 * search->tolerance : search->lookout->level;
    search->level = greater(level, search->has_skin ? 2 * search->tolerance : -search->widths / 4);
}

static double fine_slack(const Search *search) {
    return lesser(search->lookout->slack, search->tolerance) / 4;
}

static Separation separate(const Search *search) {
    if (search->half_space) {
        Gap gap = {half_space_gap(search->half_space, &search->b.posed),
                   search->half_space->normal};
        return (Separation){gap, FACE_OF_A, false};
    }
    return turned_separation(&search->a.posed, &search->b.posed, INFINITY, fine_slack(search));
}

static bool are_polygons(const Search *search) {
    const Shape *a = search->a.posed.shape, *b = search->b.posed.shape;
    return a && a->dimensions == 2 && a->kind != SHAPE_BALL && b->kind != SHAPE_BALL;
}

// The points of polygons come almost free with their gap. Those of others are left to
// fastest_point.
static Separation separate_with_points(const Search *search, TurnedManifold *manifold) {
    const Posed *a = &search->a.posed, *b = &search->b.posed;
    if (!are_polygons(search))
        return separate(search);
    return polygons_contact(a, b, INFINITY, search->level + search->tolerance,
                            slack_in_focus(a->shape, b->shape, fine_slack(search)), manifold);
}

static Arrival outcome(const Search *search, ArrivalKind kind) {
    bool in_time = search->time <= search->lookout->horizon;
    return (Arrival){.kind = in_time ? kind : ARRIVAL_NONE,
                     .steps = search->steps,
                     .time = in_time && kind != ARRIVAL_NONE ? search->time : INFINITY};
}

// Moves on while the balls that the shapes turn within are well apart. False if they do not meet.
static bool close_in(Search *search) {
    const Flyer *a = &search->a, *b = &search->b;
    Vec acceleration = vec_sub(b->trajectory->acceleration, a->trajectory->acceleration);
    double reach = (a->radius + b->radius) * (1 + 0x1p-20) + 4 * search->lookout->slack +
                   greater(search->lookout->level, 0);
    for (; search->steps < MAX_STEPS; search->steps++) {
        Vec offset = vec_sub(b->pivot, a->pivot);
        double apart =
            search->half_space ? vec_dot(offset, search->half_space->normal) : vec_length(offset);
        if (apart <= reach)
            break;
        Vec normal = search->half_space ? search->half_space->normal : vec_divide(offset, apart);
        double step =
            time_to_fall(apart - reach, vec_dot(vec_sub(b->velocity, a->velocity), normal),
                         vec_dot(acceleration, normal));
        double later = search->time + step;
        if (step == FOREVER || later > search->lookout->horizon + 0x1p-40 * fabs(later))
            return false;
        if (apart < 1.25 * reach || later == search->time)
            break;
        move_to(search, later);
    }
    return true;
}

// The point that closes fastest, among those that are as near as the level.
static Arrival fastest_point(const Search *search, TurnedManifold *manifold, double gap,
                             double *gap_there) {
    double margin = lesser(search->level, gap) + search->tolerance;
    if (search->half_space)
        half_space_manifold(search->half_space, &search->b.posed, margin, fine_slack(search),
                            manifold);
    else if (!are_polygons(search))
        manifold_between(&search->a.posed, &search->b.posed, margin, fine_slack(search), manifold);
    Arrival hit = {ARRIVAL_FOUND,    search->steps, search->time,
                   manifold->normal, vec_zero(),    -INFINITY};
    for (const ManifoldPoint *point = manifold->points; point < manifold->points + manifold->count;
         point++) {
        Vec at = point->position;
        double closing =
            closing_speed(manifold->normal, vec_sub(flyer_velocity_at(&search->b, at),
                                                    flyer_velocity_at(&search->a, at)));
        if (closing > hit.closing && point->gap <= margin) {
            hit.closing = closing;
            hit.point = at;
            *gap_there = point->gap;
        }
    }
    return hit;
}

static double step_past(const Search *search, Vec normal, double least) {
    Gap plane = {turned_gap_along(&search->a.posed, &search->b.posed, normal), normal};
    if (plane.distance < least)
        return 0;
    return safe_step(&search->a, &search->b, (Separation){plane, FACE_OF_NEITHER, false},
                     least - search->tolerance, INFINITY);
}

// At a corner, or in a graze, the shapes may close along one normal and yet slide past along
// another plane. Returns for how long, or 0.
static double time_sliding_past(const Search *search, const Arrival *hit, bool is_square,
                                double least) {
    if (search->half_space || search->has_skin || (is_square && hit->closing > search->speed / 64))
        return 0;
    Vec velocity = vec_sub(flyer_velocity_at(&search->b, hit->point),
                           flyer_velocity_at(&search->a, hit->point));
    Vec across = vec_cross(vec_cross(velocity, hit->normal), velocity);
    double longest = step_past(search, vec_direction(across, hit->normal), least);
    for (int side = 0; side < 2; side++) {
        const Posed *posed = side == 0 ? &search->a.posed : &search->b.posed;
        Vec point = quat_unrotate(posed->turn, vec_sub(hit->point, posed->center));
        Face room[6];
        int count;
        const Face *faces = core_faces(posed->shape, room, &count);
        for (int i = 0; i < count; i++) {
            double height =
                vec_dot(faces[i].normal, point) - faces[i].level - shape_rounding(posed->shape);
            if (height < least - 2 * search->tolerance)
                continue;
            Vec normal = vec_scale(quat_rotate(posed->turn, faces[i].normal), side == 0 ? 1 : -1);
            double cosine = vec_dot(normal, hit->normal);
            if (cosine > -0.5 && cosine < 1 - ROUNDING)
                longest = greater(longest, step_past(search, normal, least));
        }
    }
    return longest * hit->closing > 16 * search->tolerance ? longest : 0;
}

// The steps end anywhere within tolerance. Where the closing is brisk, it tells the rest.
static Arrival polished(const Search *search, Arrival hit, double gap) {
    const Flyer *a = &search->a, *b = &search->b;
    double left = gap - (search->has_skin && !search->is_thin ? 0 : search->level);
    double spin = a->limits.speed + b->limits.speed;
    double bend = vec_length(vec_sub(b->trajectory->acceleration, a->trajectory->acceleration)) +
                  2 * spin * search->speed;
    double time = hit.time + left / hit.closing;
    if (hit.time > search->lookout->from && time > search->lookout->from &&
        fabs(left) <= 4 * search->tolerance && hit.closing > search->speed / 64 &&
        hit.closing * hit.closing > 256 * bend * search->tolerance)
        hit.time = time;
    if (hit.time <= search->lookout->horizon)
        return hit;
    return outcome(search, ARRIVAL_NONE);
}

// The gap that the next step must keep. Shapes that are at the level need room to show their way.
static double least_gap(const Search *search, double gap) {
    double give = search->tolerance;
    if (search->is_thin && gap > 0)
        give = clamp(gap / 2, give / 16, give);
    return lesser(search->level, gap - give);
}

// Shapes that lie above a barrier mostly move together. As `a` sees it, no point of `b` then goes
// far enough in the time, whichever way that is.
static bool stays_above_level(const Search *search, double gap, double time) {
    const Flyer *a = &search->a, *b = &search->b;
    const Trajectory *of_a = a->trajectory, *of_b = b->trajectory;
    if (!tumble_is_steady(&of_a->tumble) || !tumble_is_steady(&of_b->tumble) ||
        !vec_equal(of_a->acceleration, of_b->acceleration))
        return false;
    Vec velocity = vec_sub(b->velocity, a->velocity),
        slip = vec_sub(velocity, vec_cross(of_a->tumble.spin, vec_sub(b->pivot, a->pivot)));
    double speed = vec_length(slip) +
                   vec_length(of_a->tumble.spin) * vec_length(velocity) * time / 2 +
                   vec_length(vec_sub(of_b->tumble.spin, of_a->tumble.spin)) * b->radius;
    return gap - speed * time > search->level + 2 * search->tolerance;
}

// A hit is found a little after the time that polishing gives it. Where rounding is wider than the
// shapes, that could be any number of turns.
static double spare_time(const Search *search) {
    double spare = search->speed > 0 ? 256 * search->tolerance / search->speed : 0,
           rate = search->a.limits.speed + search->b.limits.speed;
    return spare * rate > 1 ? 1 / rate : spare;
}

static Arrival search_for_meeting(Search *search) {
    const Lookout *lookout = search->lookout;
    double deepest = INFINITY; // that the shapes may slide past at
    move_to(search, lookout->from);
    for (bool is_first = true;; is_first = false, search->steps++) {
        if (!close_in(search))
            return outcome(search, ARRIVAL_NONE);
        if (search->steps >= MAX_STEPS)
            return outcome(search, ARRIVAL_UNFINISHED);
        if (is_first)
            judge_shapes(search);
        turn_shapes(search);
        TurnedManifold manifold;
        Separation plane = separate_with_points(search, &manifold);
        double gap = plane.gap.distance, step = 0;
        if (is_first)
            deepest = lesser(search->level, gap) - search->tolerance;
        if (gap <= search->level + search->tolerance) {
            double gap_there = gap;
            Arrival hit = fastest_point(search, &manifold, gap, &gap_there);
            bool closes = hit.closing > greater(lookout->speed_slack, ROUNDING * search->speed);
            if (search->senses && (closes || gap <= -search->tolerance))
                return hit.time <= lookout->horizon ? hit : outcome(search, ARRIVAL_NONE);
            if (closes && (step = time_sliding_past(search, &hit, plane.is_square, deepest)) == 0)
                return polished(search, hit, gap_there);
            // Where faces are flush, either may be the one to follow.
            plane.owner = FACE_OF_NEITHER;
        }
        double enough = lookout->horizon - search->time + spare_time(search);
        if (step == 0 && is_first && search->level < 0 && stays_above_level(search, gap, enough))
            return outcome(search, ARRIVAL_NONE);
        if (step == 0)
            step = safe_step(&search->a, &search->b, plane, least_gap(search, gap), enough);
        if (step > enough || step == FOREVER)
            return outcome(search, ARRIVAL_NONE);
        move_to(search, search->time + step);
    }
}

Arrival trajectories_meet(const Trajectory *a, const Trajectory *b, const Lookout *lookout) {
    if (stay_clear(a, b, lookout))
        return NO_ARRIVAL;
    Search search;
    begin(&search, a, b, lookout);
    return search_for_meeting(&search);
}

Arrival trajectory_meets_half_space(const HalfSpace *a, const Trajectory *b,
                                    const Lookout *lookout) {
    Trajectory surface = {.pivot = vec_scale(a->normal, a->level), .tumble.turn = quat_identity()};
    Search search;
    begin(&search, &surface, b, lookout);
    search.half_space = a;
    return search_for_meeting(&search);
}

Arrival overlap_begins(const Trajectory *a, const Trajectory *b, const Lookout *lookout) {
    if (stay_clear(a, b, lookout))
        return NO_ARRIVAL;
    Search search;
    begin(&search, a, b, lookout);
    search.senses = true;
    return search_for_meeting(&search);
}

// The distance is by how much the shapes have parted. That is just clear of where they would be
// found to overlap.
static Gap parting_at(Search *search, double time) {
    search->steps++;
    move_to(search, time);
    turn_shapes(search);
    Gap gap = separate(search).gap;
    gap.distance -= search->level + 1.5 * search->tolerance;
    return gap;
}

// Between a time at which the shapes overlap and the search's own, at which they do not. False
// position, with the weight of an end that stays put halved, and now and then a bisection.
static Arrival refine_parting(Search *search, double inside, double depth, Gap parting) {
    double outside = search->time, aim = search->tolerance / 8;
    double below = depth + aim, above = parting.distance - aim;
    int last_side = 0;
    for (int round = 1; round <= MAX_REFINEMENTS && parting.distance > 2 * aim; round++) {
        double time = inside + (outside - inside) * below / (below + above);
        if (round % 4 == 0 || !(time > inside && time < outside))
            time = inside + (outside - inside) / 2;
        if (time == inside || time == outside)
            break;
        Gap there = parting_at(search, time);
        int side = there.distance > 0 ? 1 : -1;
        if (side > 0) {
            outside = time;
            parting = there;
            above = there.distance - aim;
        } else {
            inside = time;
            below = aim - there.distance;
        }
        if (side == last_side)
            *(side > 0 ? &below : &above) /= 2;
        last_side = side;
    }
    search->time = outside;
    Arrival end = outcome(search, ARRIVAL_FOUND);
    end.normal = parting.normal;
    return end;
}

// A straight course enters at a gap of zero, which here counts as parted. If it bends just then,
// shapes that are on their way in are taken from a moment later.
static Gap first_parting(Search *search) {
    double from = search->lookout->from;
    Gap parting = parting_at(search, from);
    double closing = closing_speed(parting.normal, vec_sub(search->b.velocity, search->a.velocity));
    if (parting.distance <= 0 || parting.distance > 2 * search->tolerance ||
        closing <= search->lookout->speed_slack)
        return parting;
    Gap later = parting_at(search, from + (parting.distance + search->tolerance) / closing);
    return later.distance <= 0 ? later : parting_at(search, from);
}

Arrival overlap_ends(const Trajectory *a, const Trajectory *b, const Lookout *lookout) {
    Search search;
    begin(&search, a, b, lookout);
    search.senses = true;
    judge_shapes(&search);
    double unseen = greater(UNSEEN_PARTING * smaller_radius(a->shape, b->shape), lookout->slack);
    double inside = lookout->from, depth = 0;
    for (Gap parting = first_parting(&search);;) {
        if (parting.distance > 0)
            return refine_parting(&search, inside, depth, parting);
        if (search.steps >= MAX_STEPS || search.time > lookout->horizon)
            return outcome(&search, ARRIVAL_UNFINISHED);
        inside = search.time;
        depth = -parting.distance;
        double step = steady_step(&search.a, &search.b, depth + greater(unseen, search.tolerance));
        if (step == FOREVER || step * (depth / (depth + unseen)) > 2 * (lookout->horizon - inside))
            return outcome(&search, ARRIVAL_NONE);
        parting = parting_at(&search, inside + step);
    }
}
