// Where every body is and how it moves. Others read this; only src/sim/body writes it.
#ifndef SIM_BODY_BODIES_H
#define SIM_BODY_BODIES_H

#include "base/bitset.h"
#include "sim/common/env.h"

// A body's place in the broad phase, which owns it.
typedef struct {
    uint32_t entry; // in its tree or the grid; or NONE
    float fuzz;     // the most that rounding and slack can amount to on its path
    uint16_t tree;
    uint8_t leg_doublings;
    bool needs_leg; // its filed path stops short of the horizon, or is no longer its own
} Proxy;

// A body's list in the contact graph, which owns it.
typedef struct {
    uint32_t first, count;
} ContactList;

// The kind of a body's path. See gait.h.
typedef enum {
    GAIT_STRAIGHT,
    GAIT_CURVED, // on a parabola
    GAIT_HALTED, // between two substeps, for an instant
    GAIT_STEPPED // straight, until its substep ends
} Gait;

// What every phase needs of a body. Two parts have other owners, and lodge here so that all of it
// is one cache line.
typedef struct {
    Vec velocity; // along its path
    const Shape *shape;
    uint32_t stamp;  // counts changes of course
    uint32_t course; // in `Bodies.courses`, or NONE
    Proxy proxy;
    ContactList contacts;
    uint8_t type; // a BodyType
    bool present : 1;
    bool awake : 1;   // else it stands still and costs nothing
    bool listed : 1;  // in `Bodies.awake`, which drops sleepers only between frames
    bool drowsy : 1;  // it will sleep when the frame ends, unless it is disturbed
    bool forced : 1;  // by acceleration, drag or its Drive
    bool dragged : 1; // or it has a top speed
    bool driven : 1;  // it has a Drive
    bool conveys : 1; // its surface moves
    bool in_pile : 1;
    bool accounted : 1; // in this frame's ledger of energy
    bool unswept : 1;   // its new course has no predictions yet
    bool plain : 1;     // convex, solid from all sides to every layer, and no wall
    bool ball : 1;      // a plain one
    bool wall : 1;
    bool fated : 1;   // it stops or removes what it touches, or is stopped or removed
    bool turns : 1;   // it has a Rotor
    bool spins : 1;   // contacts turn it
    bool swings : 1;  // its outline turns, so `shape` only bounds it; see true_shape
    bool jointed : 1; // or once was
    bool wide : 1; // static, and at least half as wide as a room that wraps; see contact/images.h
    bool in_parts : 1; // that, or its true shape has parts
    uint8_t gait : 2;
} Mover;

_Static_assert(sizeof(Mover) <= 64, "a mover must fit in a cache line");

// The present course of a body whose frame has been eventful. It lasts until the frame ends.
typedef struct {
    Rank rank;
    double since;
    Vec origin;
    Vec arrival; // the velocity with which the body came there
    Vec lag;     // velocity less path velocity, which differ in a pile
} Course;

// For a body with thrust, a top speed or a route. See drive.h.
typedef struct {
    // These last from frame to frame.
    Vec acceleration; // its own, without the thrust
    Vec thrust;
    const struct Route *route; // null, too, once it has come to the end
    int64_t since;             // the frames that had ended when it appeared

    Vec unkicked; // its velocity before the last kick
    Vec cut;      // what its top speed changed of that kick
} Drive;

// The centres, or the pivots of bodies that turn, at the frame's start, which the flight only
// reads, and at its end, which it fills.
typedef struct {
    Vec *current, *next;
} PositionTables;

typedef struct {
    Env *env;
    size_t count;
    Mover *movers;
    PositionTables positions;
    double *widths;
    Vec *acceleration;     // without gravity; null if no body is ever forced
    Vec *net;              // the acceleration that is left after drag and resting contacts
    Drive *drives;         // null if no body has one
    Vec *laps;             // null unless the room wraps
    Shape *stand_ins;      // bounding boxes, for narrow_phase "box"
    struct Rotor *rotors;  // null if no body can turn
    struct Joints *joints; // lodges here, for every question about a pair
    Course *courses;       // with room for every body's
    uint32_t course_count;
    Bitset present;
    Indices awake;
    Indices unswept;
    Indices pushed;   // not forced, but accelerated by their contacts in this frame
    Indices departed; // newcomers that have been removed
    bool some_retire; // from `awake`, when the frame ends
    bool has_piles;
    bool may_curve; // else every gait is straight, and nothing turns
    bool has_angular_drag;
} Bodies;

// As at frame 0. False when there is no memory.
bool bodies_create(Bodies *bodies, Env *env);
void bodies_destroy(Bodies *bodies);

// After rank_tables_grow. Here and in the next three, false means that there is no memory.
bool bodies_follow_tables(Bodies *bodies);

// Readies a rank, which may be the next new one, for the absent body that the cast has there.
bool body_set_up_newcomer(Bodies *bodies, Rank rank);

// For what the scenario did not foresee. The cast must say that the body turns.
bool bodies_allow_forces(Bodies *bodies);
bool body_give_rotor(Bodies *bodies, Rank rank);

// Replaces a list by that of the newcomers which have gone since the last call.
void bodies_hand_over_departed(Bodies *bodies, Indices *departed);

// After the cast has given it others.
void body_follow_layers(Bodies *bodies, Rank rank);

// Like body_place, but in flight too, where it starts a new course.
void body_put(Bodies *bodies, Rank rank, Vec center);

// Between frames, a body may be brought in, put somewhere, or given a new motion.
void body_add(Bodies *bodies, Rank rank);
void body_place(Bodies *bodies, Rank rank, Vec center);
void body_accelerate(Bodies *bodies, Rank rank, Vec acceleration);

// Outside the flight, where change_course does this.
static inline void body_set_velocity(Bodies *bodies, Rank rank, Vec velocity) {
    bodies->movers[rank].velocity = velocity;
}

// These two act at the present time.
void body_remove(Bodies *bodies, Rank rank);
void body_stop(Bodies *bodies, Rank rank);

static inline void body_set_in_pile(Bodies *bodies, Rank rank, bool in_pile) {
    bodies->movers[rank].in_pile = in_pile;
}

static inline void body_set_accounted(Bodies *bodies, Rank rank, bool accounted) {
    bodies->movers[rank].accounted = accounted;
}

static inline void bodies_set_joints(Bodies *bodies, struct Joints *joints) {
    bodies->joints = joints;
}

// Before the first frame.
static inline void body_set_jointed(Bodies *bodies, Rank rank, bool collides) {
    Mover *mover = &bodies->movers[rank];
    mover->jointed = true;
    mover->plain &= collides;
    mover->ball &= collides;
}

static inline void bodies_set_has_piles(Bodies *bodies, bool has_piles) {
    bodies->has_piles = has_piles;
}

static inline const Mover *mover_of(const Bodies *bodies, Rank rank) {
    return &bodies->movers[rank];
}

// For the two lodgers' owners.
static inline Proxy *writable_proxy(const Bodies *bodies, Rank rank) {
    return &bodies->movers[rank].proxy;
}
static inline ContactList *writable_contact_list(const Bodies *bodies, Rank rank) {
    return &bodies->movers[rank].contacts;
}

static inline bool is_dynamic(const Bodies *bodies, Rank rank) {
    return bodies->movers[rank].type == BODY_DYNAMIC;
}

static inline bool is_held_by_joint(const Mover *mover) {
    return mover->jointed && mover->type == BODY_DYNAMIC;
}

// Then it has no part in the second half.
static inline bool has_had_whole_kick(const Mover *mover) {
    return mover->in_pile || mover->gait == GAIT_STEPPED;
}

static inline Vec velocity_of(const Bodies *bodies, Rank rank) {
    return bodies->movers[rank].velocity;
}

static inline double mass_of(const Bodies *bodies, Rank rank) {
    return body_of(bodies->env, rank)->mass;
}

// The least width of its true shape.
static inline double width_of(const Bodies *bodies, Rank rank) {
    return bodies->widths[rank];
}

// At the frame's start.
static inline Vec center_of(const Bodies *bodies, Rank rank) {
    return bodies->positions.current[rank];
}

// Without gravity, and without what its Drive adds.
static inline Vec own_acceleration(const Bodies *bodies, Rank rank) {
    if (bodies->movers[rank].driven)
        return bodies->drives[rank].acceleration;
    return bodies->acceleration && bodies->movers[rank].type != BODY_STATIC
               ? bodies->acceleration[rank]
               : vec_zero();
}

// With gravity, and before drag and contacts.
static inline Vec acceleration_of(const Bodies *bodies, Rank rank) {
    const Mover *mover = &bodies->movers[rank];
    if (!mover->forced)
        return vec_zero();
    Vec own = bodies->acceleration[rank];
    return mover->type == BODY_DYNAMIC ? vec_add(own, bodies->env->scenario->gravity) : own;
}

static inline Vec net_acceleration(const Bodies *bodies, Rank rank) {
    return bodies->net ? bodies->net[rank] : vec_zero();
}

// The offset of one place from another. Where the room wraps, the caller has chosen their images;
// the second finds the shortest.
INLINE Vec offset_between(Vec from, Vec to) {
    return vec_sub(to, from);
}

INLINE Vec shortest_offset(const Bodies *bodies, Vec from, Vec to) {
    return offset_between(from, image_near(&bodies->env->torus, to, from));
}

// How far apart a resting pair may be, given a frame's fall. Points have no width to limit it.
static inline double resting_reach(double fall, double width) {
    return width > 0 ? lesser(fall, RESTING_GAP * width) : fall;
}

INLINE void prefetch_motion(const Bodies *bodies, size_t rank) {
    __builtin_prefetch(&bodies->movers[rank]);
    __builtin_prefetch(&bodies->positions.current[rank]);
    __builtin_prefetch(&bodies->positions.next[rank]);
}

#endif
