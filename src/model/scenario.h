// A scenario after expansion, as plain data. A simulation only reads it, so many may share one.
#ifndef MODEL_SCENARIO_H
#define MODEL_SCENARIO_H

#include "base/arena.h"
#include "base/array.h"
#include "geom/shape.h"
#include "model/joint.h"

#include <stdint.h>

// A body's place in `Scenario.bodies`, which is sorted by id. Every tie is broken by it.
typedef uint32_t Rank;
#define NO_RANK UINT32_MAX

// A restitution, friction or threshold that the scenario leaves open.
#define UNSET (-1.0)

typedef enum { BODY_DYNAMIC, BODY_KINEMATIC, BODY_STATIC } BodyType;
typedef enum { FATE_NONE, FATE_STOP, FATE_REMOVE } Fate;
typedef enum { INTEGRATOR_EULER, INTEGRATOR_VERLET, INTEGRATOR_EXACT } Integrator;

// A body's geometry. Bodies that are alike share one.
typedef struct {
    Shape shape;
    OutlineKind kind;
    bool corner_anchor;
    const Outline *outline; // null where `shape` says it all: points, and unturned balls and boxes
} Form;

// The rest of what bodies tend to have in common, shared likewise.
typedef struct {
    BodyType type;
    bool sensor;
    bool wall; // one side of `bounds`; see Bounds
    Fate on_contact, other_on_contact;
    Vec acceleration; // without gravity
    Vec one_way;      // zero when solid from all sides
    double restitution, friction, boost, drag;
    uint32_t layer;           // index in `Scenario.layers`
    const uint32_t *accepted; // the layers of `collides_with`, rising; null for all
    size_t accepted_count;
    const char *color;    // or null
    bool spin;            // contacts turn it; only if it is dynamic
    bool refuses_spin;    // it says so, and no joint gives it any
    bool turns;           // it has spin, or an angular velocity of its own
    Vec angular_velocity; // at the start; in 2D along z
    Vec inertia;          // along the outline's own axes; zero for a uniform solid's
    double angular_drag, rolling_friction;
    Vec thrust, surface_velocity; // in the body's own axes
    double max_speed;             // 0 for none
    const struct Route *route;    // or null
    double lifetime;              // or 0 for no end
} Traits;

static inline bool accepts_layer(const Traits *traits, uint32_t layer) {
    for (size_t i = 0; traits->accepted && i < traits->accepted_count; i++)
        if (traits->accepted[i] == layer)
            return true;
    return !traits->accepted;
}

typedef struct {
    const char *id;
    const Form *form;
    const Traits *traits;
    double mass;
    Vec position; // as the scenario gives it, or on its route from there; see form_center
    Vec velocity;
    bool added_later; // absent until an ACTION_ADD
    bool turns;       // by its traits, or by the timeline
} Body;

// Each wall is a static body, so that it has an id and a rank. Its form is a point and means
// nothing: the wall is all of space beyond its side.
typedef struct {
    bool present;
    Aabb room;
    bool wraps[3];    // by axis
    Rank walls[3][2]; // by axis, then min and max; NO_RANK where it wraps
} Bounds;

static inline bool bounds_wrap(const Bounds *bounds) {
    return bounds->wraps[0] || bounds->wraps[1] || bounds->wraps[2];
}

static inline int wall_axis(const Bounds *bounds, Rank wall) {
    int axis = 0;
    while (bounds->walls[axis][0] != wall && bounds->walls[axis][1] != wall)
        axis++;
    return axis;
}

typedef struct {
    const char *between[2]; // globs
    double restitution, friction, rolling_friction;
} PairRule;

// A vector of which only some components are given.
typedef struct {
    Vec value;
    bool given[3];
} PartialVec;

static inline bool partial_is_given(const PartialVec *vector) {
    return vector->given[0] || vector->given[1] || vector->given[2];
}

typedef enum {
    ACTION_STEER,
    ACTION_ADD,
    ACTION_REMOVE,
    ACTION_REMOVE_JOINT,
    ACTION_MOTOR,
    ACTION_SPAWN // adds newcomers; see brood.h
} ActionKind;

// What a timeline entry says of turning.
typedef struct {
    bool sets_angle; // or, in 3D, the orientation
    bool has_point;  // at which the impulse acts
    double angle;
    Quat orientation; // as in an Outline
    PartialVec angular_velocity;
    Vec point;
} Twist;

// Whom an entry names.
typedef struct {
    Rank body;                     // or a newcomer's number; unused with either of the next
    uint8_t party;                 // 1 or 2 for `$1` or `$2`; or 0
    const struct Matches *matches; // of a glob, which newcomers are held up to as well; or null
} Target;

// An `if`. Zeroed, it always holds.
typedef struct {
    bool asks_ground, grounded, asks_touch, names_body;
    Target touching, body;
} Condition;

static inline bool condition_is_given(const Condition *condition) {
    return condition->asks_ground || condition->asks_touch;
}

// What few entries have.
typedef struct {
    Condition condition;
    bool waits; // it has an `after`
    bool is_relative;
    Target reference;
    const struct Brood *brood; // for ACTION_SPAWN
    PartialVec move_to, thrust;
    bool sets_layer;
    uint32_t layer;
    const uint32_t *accepted; // as in Traits, but null leaves them as they are
    size_t accepted_count;
} Terms;

// A timeline entry, but there an `add` is one action for each body that it makes. The times of a
// rule's actions count from its contact.
typedef struct {
    ActionKind kind;
    Rank body; // these three as in a Target
    const struct Matches *matches;
    uint8_t party;
    bool open_ended;            // `until` itself is left out
    bool in_seconds;            // else the next three count frames
    double start, until, every; // until == start for once; every == 0 for each frame
    PartialVec position, velocity, acceleration, impulse;
    const Twist *twist; // or null
    const Terms *terms; // likewise
    uint32_t joint;     // for the two kinds that have one, whose `body` is that joint's `a`
    Motor motor;
} Action;

static inline Target action_target(const Action *action) {
    return (Target){action->body, action->party, action->matches};
}

static inline bool action_moves_to(const Action *action) {
    return action->terms && partial_is_given(&action->terms->move_to);
}

static inline bool action_sets_thrust(const Action *action) {
    return action->terms && partial_is_given(&action->terms->thrust);
}

// Whether it sets how its body stands or turns.
static inline bool action_turns(const Action *action) {
    return action->twist &&
           (action->twist->sets_angle || partial_is_given(&action->twist->angular_velocity));
}

static inline bool action_changes_velocity(const Action *action) {
    return partial_is_given(&action->velocity) || partial_is_given(&action->acceleration) ||
           partial_is_given(&action->impulse) || action_moves_to(action);
}

static inline bool action_changes_motion(const Action *action) {
    return action_changes_velocity(action) || action_sets_thrust(action) ||
           (action->twist && partial_is_given(&action->twist->angular_velocity));
}

// Why an action cannot be done to a body, for a message; or null.
const char *why_unsuited(const Action *action, const Body *body);

// The ids ID.N that rules give, which all that add the same ID share.
typedef struct {
    const char *id;
    uint64_t first; // past any that the scenario's own bodies have
} Lineage;

typedef struct {
    Arena arena; // owns whatever the fields below point to, arrays aside
    const char *name, *description;
    int dimensions;
    double dt;
    double fps; // 0 unless the frame length was given this way
    int64_t frames;
    Vec gravity;
    Integrator integrator;
    double bounce_threshold; // UNSET for automatic
    double seam_tolerance;   // likewise
    bool boxes_only;         // narrow_phase is "box"
    bool in_radians;         // every angle and angular velocity in the model; else degrees
    bool turns;              // some body does
    bool has_mortals;        // some body has a lifetime
    size_t most_bodies;      // that may be present at once
    uint64_t max_hits, seed;
    Bounds bounds;
    ARRAY(Body) bodies;
    ARRAY(Joint) joints;
    ARRAY(const char *) layers;
    ARRAY(PairRule) pair_rules;
    const struct PairIndex *pair_index; // null if there are no rules
    ARRAY(Action) timeline;             // in file order
    const struct Rule *rules;           // likewise
    size_t rule_count;
    ARRAY(const struct Brood *) broods; // of the rules
    ARRAY(Lineage) lineages;
} Scenario;

// By its number or its rank in a simulation.
static inline bool is_newcomer(const Scenario *scenario, Rank body) {
    return body >= scenario->bodies.count;
}

// From a body's position to the centre of its shape.
static inline Vec form_center(const Form *form) {
    if (form->corner_anchor)
        return form->shape.half;
    return form->shape.core ? shape_center(&form->shape) : vec_zero();
}

// The outline that a form was built from.
static inline Outline form_outline(const Form *form) {
    if (form->outline)
        return *form->outline;
    if (form->kind == OUTLINE_BOX)
        return (Outline){.kind = OUTLINE_BOX, .size = vec_scale(form->shape.half, 2)};
    return (Outline){.kind = form->kind, .radius = form->shape.radius};
}

// When a frame ends.
static inline double scenario_time(const Scenario *scenario, int64_t frame) {
    return scenario->fps > 0 ? (double)frame / scenario->fps : (double)frame * scenario->dt;
}

// In place of a frame.
#define NEVER INT64_MAX

// NO_RANK if no body has that id.
Rank scenario_find(const Scenario *scenario, const char *id);

// Whether a body is the other end of a joint to the world. It is marked as a wall, but has no side.
bool stands_for_world(const Scenario *scenario, Rank rank);

// Frees what the scenario owns and zeroes it.
void scenario_free(Scenario *scenario);

#endif
