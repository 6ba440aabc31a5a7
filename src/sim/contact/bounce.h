// Whether a pair bounces, and by how much.
#ifndef SIM_CONTACT_BOUNCE_H
#define SIM_CONTACT_BOUNCE_H
#include "sim/body/kick.h"
#include "sim/contact/contact.h"
#include "sim/solver/row.h"

// The closing speed below which the pair does not bounce. A boost counts toward it.
INLINE double bounce_threshold(const Bodies *bodies, const ShapePair *pair, Vec normal) {
    const Env *env = bodies->env;
    if (env->scenario->bounce_threshold != UNSET)
        return greater(env->scenario->bounce_threshold - pair_boost(env, pair), 0);
    if (!bodies->acceleration)
        return 0;
    double pull = greater(fabs(vec_dot(acceleration_of(bodies, pair->a), normal)),
                          fabs(vec_dot(acceleration_of(bodies, pair->b), normal)));
    return greater(THRESHOLD_KICKS * env->dt * pull - pair_boost(env, pair), 0);
}

// The acceleration with which spin can press a pair together.
double spin_pull(const Bodies *bodies, const ShapePair *pair);

// The threshold for a pair that turns or curves. Spin can press bodies together as gravity does.
// With true parabolas, though, an elastic pair loses nothing by bouncing on.
double arc_threshold(const Bodies *bodies, const ShapePair *pair, Vec normal, Material material,
                     const Contact *contact, double slack);

INLINE bool is_slow(const Bodies *bodies, const ShapePair *pair, Vec normal, double speed) {
    return speed < bounce_threshold(bodies, pair, normal) || speed <= 0;
}

// How a pair comes to a hit in flight. A path is the chord of a parabola, so a body's true velocity
// is its path's only at mid-frame. Bouncing with the true one is what keeps energy under gravity.
typedef struct {
    Material material;
    Vec drift;      // the true velocity less that along the paths
    double closing; // along the paths
    double speed;   // the true one
} Incidence;

INLINE Incidence incidence_of(const Bodies *bodies, const ShapePair *pair, Vec normal,
                              int dimensions) {
    const Env *env = bodies->env;
    double closing = -dot_in(pair_velocity(bodies, pair), normal, dimensions);
    Incidence incidence = {pair_material(env, pair), vec_zero(), closing, closing};
    if (bodies->net) {
        incidence.drift =
            vec_scale(vec_sub(bodies->net[pair->b], bodies->net[pair->a]), env->now - env->dt / 2);
        incidence.speed -= vec_dot(incidence.drift, normal);
    }
    return incidence;
}

// For a hit that is not slow. The bounce must at least stop the paths from closing.
INLINE bool rebounds(const Incidence *incidence) {
    Material material = incidence->material;
    return is_bouncy(material) &&
           (1 + material.restitution) * incidence->speed + material.boost >= incidence->closing;
}

// A pair that has landed in this frame rests, although the log has yet to say so.
static inline bool has_landed(const Bodies *bodies, const Contact *contact) {
    return is_resting(contact) ||
           (contact->landing != UNSTRUCK && pair_fall(bodies, &contact->pair) > 0);
}

// The next three spare a resting pair, each by the speed that is known at its time.

// In flight, the pair may be closing the gap across which it rests.
static inline bool is_slow_in_flight(const Bodies *bodies, const ShapePair *pair,
                                     const Incidence *incidence, const Contact *contact,
                                     double rounding, double threshold) {
    const Env *env = bodies->env;
    return incidence->speed < threshold || incidence->speed <= 0 ||
           (is_resting(contact) &&
            incidence->closing <= rounding + 2 * pair_fall(bodies, pair) / env->dt *
                                                 (env->scenario->bounce_threshold != UNSET));
}

// At a kick, only the speed from before it counts.
INLINE bool is_slow_at_kick(const Bodies *bodies, const ShapePair *pair, Vec normal, double closing,
                            const Contact *contact) {
    return is_slow(bodies, pair, normal, closing) ||
           (is_leaning(contact) && closing <= pair_fall(bodies, pair) / bodies->env->dt);
}

// Behind a hit that does not bounce, the pair's speed is yet to be found, but is at most the hit's.
static inline bool is_slow_behind_hit(const Bodies *bodies, const Contact *contact,
                                      Material material, double fastest) {
    return is_leaning(contact) &&
           (!is_bouncy(material) ||
            fastest < THRESHOLD_KICKS * pair_fall(bodies, &contact->pair) / bodies->env->dt);
}

// A corner that stands exactly on a seam bears nothing until a hit has found the surface there.
static inline bool is_only_kicked(const Bodies *bodies, const ShapePair *pair, Vec normal,
                                  double closing, double rounding) {
    if (bodies->env->now > 0 || !bodies->net)
        return false;
    double kick =
        vec_dot(vec_sub(kick_of(bodies, pair->a, FIRST_KICK), kick_of(bodies, pair->b, FIRST_KICK)),
                normal);
    return kick > rounding && fabs(closing - kick) <= rounding;
}

// A pair's row, given the numbers of its bodies in a solver: NONE for one that cannot be pushed.
INLINE Row pair_row(const Bodies *bodies, const ShapePair *pair, uint32_t a, uint32_t b,
                    Vec normal) {
    Row row = {.a = a, .b = b, .normal = normal};
    if (a == NONE)
        row.drift = vec_negate(velocity_of(bodies, pair->a));
    if (b == NONE)
        row.drift = velocity_of(bodies, pair->b);
    if (pair_conveys(bodies, pair))
        row.drift = vec_add(row.drift, surface_slip(bodies, pair, normal));
    return row;
}

// Makes a row stop a hit, or bounce it.
INLINE void aim_row(Row *row, const Incidence *incidence, bool bounces) {
    row->friction = incidence->material.friction;
    if (!bounces)
        return;
    row->drift = vec_add(row->drift, incidence->drift);
    row->target = incidence->material.restitution * incidence->speed + incidence->material.boost;
}

// Solves a hit that is tied to no other contact. Sets the two velocities, and returns the solved
// row.
INLINE Row solve_lone_hit(const Bodies *bodies, const ShapePair *pair, Vec normal,
                          const Incidence *incidence, bool bounces, Vec velocities[2],
                          int dimensions) {
    SolverBody two[2] = {
        {vec_in(velocity_of(bodies, pair->a), dimensions), mass_of(bodies, pair->a)},
        {vec_in(velocity_of(bodies, pair->b), dimensions), mass_of(bodies, pair->b)}};
    Row row = pair_row(bodies, pair, is_dynamic(bodies, pair->a) ? 0 : NONE,
                       is_dynamic(bodies, pair->b) ? 1 : NONE, normal);
    aim_row(&row, incidence, bounces);
    row.drift = vec_in(row.drift, dimensions);
    row_solve_alone(two, &row);
    velocities[0] = vec_in(two[0].velocity, dimensions);
    velocities[1] = vec_in(two[1].velocity, dimensions);
    return row;
}

// The soft solver stops a hit dead, so its bounce is added when the frame ends. This is the
// impulse. It is no more than the restitution's share of the one that stopped the hit, which keeps
// a crowd of hits from making energy. A boost comes on top.
static inline double late_bounce(Material material, double speed, double parting,
                                 double inverse_mass, double stopping_impulse) {
    return clamp((material.restitution * speed - greater(parting, 0)) / inverse_mass, 0,
                 material.restitution * stopping_impulse) +
           material.boost / inverse_mass;
}

#endif
