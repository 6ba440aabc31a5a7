// A pair as it lies at one time. These are the questions of geom/query.h, answered also for the
// walls of `bounds`, which have no shape.
#ifndef SIM_CONTACT_POSE_H
#define SIM_CONTACT_POSE_H
#include "sim/contact/images.h"
#include "sim/contact/pair.h"

typedef struct {
    Placement placement;
    Vec center; // of a
    bool has_wall;
    bool wall_is_a;
    bool turned;     // the shapes are, so the queries of geom/query.h will not do
    Vec wall_normal; // from a toward b
    Quat turns[2];   // set only if they are
} Pose;

INLINE double slack_of(const Env *env, const Mover *a, const Mover *b, const Placement *placement,
                       Vec at_a, Vec at_b, int dimensions) {
    Vec places = vec_max(vec_abs(at_a), vec_abs(at_b));
    Vec sizes = vec_scale(vec_max(placement->a->half, placement->b->half), 2);
    Vec travels = vec_scale(vec_max(vec_abs(a->velocity), vec_abs(b->velocity)), env->dt);
    return SLACK * greater(highest_in(vec_max(places, vec_max(sizes, travels)), dimensions),
                           env->torus.scale);
}

// For a pair with a wall, parts or an outline that turns; pose_at serves any.
Pose pose_with_parts(const Bodies *bodies, const ShapePair *pair, double time);

// For any pair, with b shifted to one of its images and not to the nearest.
Pose pose_of_image(const Bodies *bodies, const Image *image, double time);

INLINE Pose plain_pose(const Bodies *bodies, const ShapePair *pair, double time, int dimensions) {
    const Mover *a = mover_of(bodies, pair->a), *b = mover_of(bodies, pair->b);
    Vec at_a = vec_in(position_at(bodies, pair->a, time), dimensions),
        at_b = vec_in(position_at(bodies, pair->b, time), dimensions);
    Placement placement = {a->shape, b->shape,
                           vec_in(shortest_offset(bodies, at_a, at_b), dimensions), 0};
    placement.slack = slack_of(bodies->env, a, b, &placement, at_a, at_b, dimensions);
    return (Pose){.placement = placement, .center = at_a};
}

static inline Pose pose_at(const Bodies *bodies, const ShapePair *pair, double time) {
    return mover_of(bodies, pair->a)->plain && mover_of(bodies, pair->b)->plain
               ? plain_pose(bodies, pair, time, 3)
               : pose_with_parts(bodies, pair, time);
}

static inline Pose pose_now(const Bodies *bodies, const ShapePair *pair) {
    return pose_at(bodies, pair, bodies->env->now);
}

static inline double pose_slack(const Pose *pose) {
    return pose->placement.slack;
}

// One side's shape, relative to the centre of a.
static inline Posed pose_side(const Pose *pose, bool of_b) {
    return (Posed){of_b ? pose->placement.b : pose->placement.a,
                   pose->turned ? pose->turns[of_b] : quat_identity(),
                   of_b ? pose->placement.offset : vec_zero()};
}

// What is behind a wall.
HalfSpace wall_space(const Bounds *bounds, Rank wall);

// The points that are within a margin, in the scene's coordinates.
void pose_points(const Pose *pose, double margin, TurnedManifold *manifold);

Gap pose_gap(const Pose *pose);
// Quicker, and the same to within rounding. See closed_gap.
Gap pose_gap_in_pile(const Pose *pose);
double pose_gap_along(const Pose *pose, Vec normal);
// These two are for a pose that is not turned.
Meeting pose_sweep(const Pose *pose, const Motion *motion);
int pose_sides(const Pose *pose, Vec velocity, Vec sides[2]);

// In the scene's coordinates.
Vec pose_point(const Pose *pose, Vec normal);

// The gap at which the pair counts as touching: 0, unless both are too thin to tell their sides.
static inline double pose_skin(const Pose *pose, Vec normal) {
    return !pose->has_wall && !pose->turned && pair_is_thin(&pose->placement, normal)
               ? THIN_SKIN * pose_slack(pose)
               : 0;
}

// Whether a push along the normal would be borne. At an exact corner it would slide past.
bool pose_bears(const Pose *pose, Vec normal);

// What counts as touching for a pair that first meets with this gap: it is not pushed out.
static inline double floor_for(double gap, double slack) {
    return gap < -slack ? gap : 0;
}

// A pair, how it lies, and the normal that it would use.
typedef struct {
    ShapePair pair;
    Pose pose;
    Vec normal;
} Encounter;

#endif
