// Conservative advancement, to third order. The gap along any direction, however that turns, is at
// most the true gap. It is the least of the heights of the vertices, and each of those is above a
// cubic in time: its own first three Taylor terms, less a bound on the fourth. The steps are long
// if the direction turns as the true normal does.
#include "geom/advance.h"

#include "geom/cubic.h"
#include "geom/front.h"

// Edges that cross at a smaller sine give no plane to follow.
#define PARALLEL 0x1p-30

// What carries the direction round.
typedef struct {
    Vec spin, spin_rate;
    TumbleLimits limits;
    const Flyer *flyer; // if it is fixed in one
} Carrier;

typedef struct {
    Carrier carrier;
    Vec normal, rate, bend;
    double window, clearance;
} Direction;

INLINE Cubic cubic_add(Cubic a, Cubic b) {
    return (Cubic){a.value + b.value, a.rate + b.rate, a.bend + b.bend, a.jerk + b.jerk};
}

// The height of b's pivot over a's.
static Cubic pivots_height(const Flyer *a, const Flyer *b, const Direction *direction) {
    Vec offset = vec_sub(b->pivot, a->pivot), velocity = vec_sub(b->velocity, a->velocity);
    Vec acceleration = relative_acceleration(a, b), normal = direction->normal;
    Cubic height = {vec_dot(normal, offset), vec_dot(normal, velocity),
                    vec_dot(normal, acceleration), 0};
    TumbleLimits limits = direction->carrier.limits;
    if (limits.speed == 0)
        return height;
    height.rate += vec_dot(direction->rate, offset);
    height.bend += vec_dot(direction->bend, offset) + 2 * vec_dot(direction->rate, velocity);

    // Bounds on the derivatives of the normal and of the offset.
    double window = direction->window;
    double first = lesser(limits.speed, vec_length(direction->rate) + limits.acceleration * window);
    double second = limits.acceleration + limits.speed * first;
    double third = limits.jerk + 2 * limits.acceleration * first + limits.speed * second;
    double pull = vec_length(acceleration), speed = vec_length(velocity) + pull * window;
    height.jerk =
        third * (vec_length(offset) + speed * window) + 3 * (second * speed + first * pull);
    return height;
}

// The direction as a body sees it, in its own axes.
typedef struct {
    Vec normal, rate, bend;
    // The height of a point r has a third derivative of at most steady |r| + swing |spin x r|.
    Vec spin;
    double steady, swing;
} Seen;

// `sign` is 1 for b, and -1 for a, whose heights count downward.
static Seen seen_by(const Flyer *flyer, double sign, const Direction *direction) {
    const Carrier *carrier = &direction->carrier;
    Vec own = flyer->tumble.spin, spin = vec_sub(carrier->spin, own);
    Vec normal = vec_scale(direction->normal, sign), rate = vec_cross(spin, normal);
    Vec twist = vec_cross(own, carrier->spin);
    Vec change = vec_sub(vec_sub(carrier->spin_rate, flyer->spin_rate), twist);
    Vec bend = vec_add(vec_cross(change, normal), vec_cross(spin, rate));

    // Bounds on the relative spin, on its two derivatives in the body, and on the normal's rate.
    TumbleLimits of_body = flyer->limits, of_carrier = carrier->limits;
    double window = direction->window, wander = of_body.acceleration + of_carrier.acceleration;
    double speed = lesser(vec_length(spin) + wander * window, of_body.speed + of_carrier.speed);
    double crossed = wander > 0 ? of_body.speed * of_carrier.speed : vec_length(twist);
    double first = wander + crossed;
    double second = of_body.jerk + of_carrier.jerk + of_body.acceleration * of_carrier.speed +
                    of_body.speed * (2 * of_carrier.acceleration + crossed);
    double sway = lesser(speed, vec_length(rate) + first * window);
    double drift = lesser(first * window, 2 * speed);

    Mat3 axes = mat3_from_quat(flyer->posed.turn);
    return (Seen){mat3_unapply(&axes, normal),
                  mat3_unapply(&axes, rate),
                  mat3_unapply(&axes, bend),
                  mat3_unapply(&axes, spin),
                  second + first * (2 * sway + speed) + speed * sway * drift,
                  speed * sway};
}

static double jerk_of(const Seen *seen, Vec point) {
    return seen->steady * vec_length(point) +
           seen->swing * vec_length(vec_cross(seen->spin, point));
}

static double jerk_within(const Seen *seen, double radius) {
    return (seen->steady + seen->swing * vec_length(seen->spin)) * radius;
}

// How far a cylinder's rim hangs below the centre of its cap. It is above the ball that touches
// the rim all round from the side; where the cap is all but level, a cone serves better.
static Cubic rim_height(const Shape *cylinder, const Seen *seen, double clearance) {
    Vec axis = cylinder_axis(cylinder), tilt = vec_cross(seen->normal, axis);
    Vec rate = vec_cross(seen->rate, axis), bend = vec_cross(seen->bend, axis);
    double sine = vec_length(tilt), radius = cylinder->radius;
    if (radius * sine <= clearance && sine < 0.5)
        return (Cubic){-radius * sine, -radius * vec_length(rate), -radius * vec_length(bend),
                       jerk_within(seen, radius)};
    double scale = radius / sine;
    return (Cubic){-radius * sine, -scale * vec_dot(rate, tilt),
                   -scale * (vec_dot(seen->rate, seen->rate) + vec_dot(bend, tilt)),
                   scale * fabs(vec_dot(seen->normal, axis)) * jerk_of(seen, axis)};
}

// The heights over the pivot of the shape's surface at each vertex. Returns how many.
static int vertex_heights(const Flyer *flyer, double sign, const Direction *direction,
                          Cubic *heights) {
    const Shape *shape = flyer->posed.shape;
    Seen seen = seen_by(flyer, sign, direction);
    Cubic skin = shape->kind == SHAPE_CYLINDER ? rim_height(shape, &seen, direction->clearance)
                                               : (Cubic){-shape->radius, 0, 0, 0};
    Vec room[8], arm = flyer->trajectory->arm;
    int count;
    const Vec *vertices = core_vertices(shape, room, &count);
    double jerk = jerk_within(&seen, flyer->radius);
    for (int i = 0; i < count; i++) {
        Vec at = vec_add(arm, vertices[i]);
        heights[i] = cubic_add(skin, (Cubic){vec_dot(seen.normal, at), vec_dot(seen.rate, at),
                                             vec_dot(seen.bend, at),
                                             count <= 2 ? jerk_of(&seen, at) : jerk});
    }
    return count;
}

// One cubic that is below all of a shape's heights for a time, to which `limit` is cut.
static Cubic lowest_height(const Flyer *flyer, double sign, const Direction *direction,
                           double *limit) {
    Cubic heights[MAX_CONVEX_VERTICES], lowest = {INFINITY, INFINITY, INFINITY, 0};
    int count = vertex_heights(flyer, sign, direction, heights);
    for (int i = 0; i < count; i++)
        lowest.value = lesser(lowest.value, heights[i].value);
    double band = lowest.value + direction->clearance / 2;
    for (int i = 0; i < count; i++)
        if (heights[i].value <= band)
            lowest = (Cubic){lowest.value, lesser(lowest.rate, heights[i].rate),
                             lesser(lowest.bend, heights[i].bend),
                             greater(lowest.jerk, heights[i].jerk)};
    for (int i = 0; i < count; i++)
        if (heights[i].value > band)
            *limit = first_fall(
                (Cubic){heights[i].value - lowest.value, heights[i].rate - lowest.rate,
                        heights[i].bend - lowest.bend, greater(heights[i].jerk - lowest.jerk, 0)},
                *limit);
    return lowest;
}

// The height of a shape's lowest point over its pivot.
static double fixed_height(const Flyer *flyer, Vec upward) {
    if (!flyer->posed.shape)
        return 0;
    return vec_dot(vec_sub(flyer->posed.center, flyer->pivot), upward) -
           turned_reach(&flyer->posed, vec_negate(upward));
}

// Whether the shape's reach along the direction stays as it is.
static bool is_fixed(const Flyer *flyer, const Carrier *carrier) {
    return flyer == carrier->flyer || (!flyer_turns(flyer) && carrier->limits.speed == 0);
}

static double step_along(const Flyer *a, const Flyer *b, const Carrier *carrier, Gap plane,
                         double least) {
    Vec normal = plane.normal, rate = vec_cross(carrier->spin, normal);
    double limit =
        window_for(greater(carrier->limits.speed, greater(a->limits.speed, b->limits.speed)));
    Direction direction = {
        *carrier, normal,
        rate,     vec_add(vec_cross(carrier->spin_rate, normal), vec_cross(carrier->spin, rate)),
        limit,    greater(plane.distance - least, 0)};
    Cubic base = pivots_height(a, b, &direction);
    base.value -= least;

    // One shape is taken as a whole, and the other vertex by vertex.
    bool flipped = is_fixed(b, carrier);
    const Flyer *whole = flipped ? b : a, *other = flipped ? a : b;
    double sign = flipped ? -1 : 1;
    if (is_fixed(whole, carrier))
        base.value += fixed_height(whole, vec_scale(normal, -sign));
    else
        base = cubic_add(base, lowest_height(whole, -sign, &direction, &limit));
    if (is_fixed(other, carrier)) {
        base.value += fixed_height(other, vec_scale(normal, sign));
        return first_fall(base, limit);
    }
    Cubic heights[MAX_CONVEX_VERTICES];
    int count = vertex_heights(other, sign, &direction, heights), lowest = 0;
    for (int i = 1; i < count; i++)
        lowest = heights[i].value < heights[lowest].value ? i : lowest;
    // The lowest is the likeliest to fall first, which spares the rest most of the work.
    for (int i = 0, at = lowest; i < count; i++, at = at + 1 == count ? 0 : at + 1)
        limit = first_fall(cubic_add(base, heights[at]), limit);
    return limit;
}

static double step_fixed_in(const Flyer *flyer, const Flyer *a, const Flyer *b, Gap plane,
                            double least) {
    if (b->posed.shape->dimensions == 2)
        return flyer == a
                   ? planar_step(a, b, plane, least)
                   : planar_step(b, a, (Gap){plane.distance, vec_negate(plane.normal)}, least);
    Carrier carrier = {flyer->tumble.spin, flyer->spin_rate, flyer->limits, flyer};
    return step_along(a, b, &carrier, plane, least);
}

// The direction stays square to the leading edges of both shapes.
static double step_between_edges(const Flyer *a, const Flyer *b, Gap plane, double least) {
    Mat3 axes = axes_along(plane.normal);
    Vec lines[2];
    double leans[2];
    for (int i = 0; i < 2; i++) {
        const Flyer *flyer = i == 0 ? a : b;
        Solid solid;
        solid_from(&solid, &flyer->posed, flyer->posed.center);
        solid = solid_seen_in(&solid, &axes);
        LeadingEdge edge = leading_edge(&solid, i == 0 ? 1 : -1, vec_zero(), 0);
        lines[i] = vec_direction(vec_sub(edge.ends[1].at, edge.ends[0].at), vec_zero());
        leans[i] = vec_cross_2d(mat3_unapply(&axes, flyer->tumble.spin), lines[i]);
    }
    double sine = vec_cross_2d(lines[0], lines[1]);
    if (fabs(sine) < PARALLEL)
        return 0;
    Vec spin = vec_divide(vec_add_scaled(vec_scale(lines[0], leans[1]), lines[1], -leans[0]), sine);
    spin.z = vec_dot(vec_middle(a->tumble.spin, b->tumble.spin), plane.normal);
    Carrier carrier = {mat3_apply(&axes, spin), vec_zero(), {vec_length(spin), 0, 0}, NULL};
    return step_along(a, b, &carrier, plane, least);
}

// With each shape that turns taken as the ball that it turns within.
static double step_clear_of_turning(const Flyer *a, const Flyer *b, Vec normal, double least) {
    double clearance = vec_dot(vec_sub(b->pivot, a->pivot), normal) - least +
                       (flyer_turns(a) ? -a->radius : fixed_height(a, vec_negate(normal))) +
                       (flyer_turns(b) ? -b->radius : fixed_height(b, normal));
    if (clearance <= 0)
        return 0;
    return time_to_fall(clearance, vec_dot(vec_sub(b->velocity, a->velocity), normal),
                        vec_dot(relative_acceleration(a, b), normal));
}

static bool has_edges(const Flyer *flyer) {
    return flyer->posed.shape->dimensions == 3 && flyer->posed.shape->kind != SHAPE_BALL;
}

double safe_step(const Flyer *a, const Flyer *b, Separation plane, double least, double enough) {
    double speed = greater(a->limits.speed, b->limits.speed);
    bool by_b = plane.owner == FACE_OF_B ||
                (plane.owner == FACE_OF_NEITHER && b->limits.speed < a->limits.speed);
    double step = step_fixed_in(by_b ? b : a, a, b, plane.gap, least);
    if (step > enough || speed == 0)
        return step;
    if (step * speed > WINDOW / 8)
        return greater(step, step_clear_of_turning(a, b, plane.gap.normal, least));
    if (plane.owner != FACE_OF_NEITHER || !a->posed.shape)
        return step;
    step = greater(step, step_fixed_in(by_b ? a : b, a, b, plane.gap, least));
    if (step > enough || !has_edges(a) || !has_edges(b))
        return step;
    return greater(step, step_between_edges(a, b, plane.gap, least));
}

// No point of `guest` moves further in the axes of `host`.
static double step_as_seen_by(const Flyer *host, const Flyer *guest, double change) {
    Vec offset = vec_sub(guest->pivot, host->pivot);
    Vec velocity = vec_sub(guest->velocity, host->velocity);
    double window = window_for(greater(host->limits.speed, guest->limits.speed));
    double pull = vec_length(relative_acceleration(host, guest));
    double fastest = vec_length(velocity) + pull * window;
    double wander = host->limits.acceleration + guest->limits.acceleration;
    double speed = vec_length(vec_sub(velocity, vec_cross(host->tumble.spin, offset))) +
                   vec_length(vec_sub(guest->tumble.spin, host->tumble.spin)) * guest->radius;
    double gain = pull + host->limits.speed * fastest + wander * guest->radius +
                  host->limits.acceleration * (vec_length(offset) + fastest * window);
    return lesser(time_to_fall(change, -speed, -gain), window);
}

double steady_step(const Flyer *a, const Flyer *b, double change) {
    return greater(step_as_seen_by(a, b, change), step_as_seen_by(b, a, change));
}
