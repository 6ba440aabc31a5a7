// What the files of this folder share: the hits of the instant in hand, and what the frame's
// earlier hits have done to each body.
#ifndef SIM_IMPACT_IMPACTS_H
#define SIM_IMPACT_IMPACTS_H
#include "sim/contact/bounce.h"
#include "sim/contact/seams.h"
#include "sim/impact/ledger.h"
#include "sim/island/substeps.h"
#include "sim/island/system.h"
#include "sim/life/life.h"

typedef struct {
    ShapePair pair;
    Pose pose;
    Vec normal;
    Vec point;    // these two only if it is by points
    double floor; // that its contact would have
    Incidence incidence;
    double impulse;
    Vec friction;     // on b
    uint32_t next[2]; // on the lists that start at each body's `History.first_hit`
    bool by_points;   // see point_hits.h
    bool bounces;
    bool silent;
    bool jams, welds;
    bool solved;
} Hit;

typedef struct {
    double last_hit;
    uint32_t first_hit;           // of the instant in hand
    uint32_t strain, wedged_hits; // see jam.h
    uint32_t zone, next_in_zone;  // see zone.h
    bool jammed;
} History;

// How firmly a zone's path is dictated.
typedef enum { ZONE_FREE, ZONE_DRIVEN, ZONE_GROUNDED } Hold;

typedef struct {
    Rank first, last;
    uint32_t count, deflections;
    double mass;
    Vec velocity;
    Hold hold;
    Rank carrier; // an obstacle with which it turns, in place of having one velocity; or NONE
} Zone;

typedef struct {
    Env *env;
    Bodies *bodies;
    Contacts *contacts;
    Life *life;
    Substeps *substeps;
    System system;
    Levers levers;
    Linkage linkage;
    Ledger ledger;
    uint64_t instant;   // counts the distinct times at which hits were resolved
    History *histories; // by course, with room for every body's
    uint32_t history_count;
    ARRAY(Zone) zones;
    Predictions due;
    ARRAY(Hit) hits; // in order of pair
    Indices members; // of the cluster in hand, by row: a hit, or NONE for a lasting contact
    // Of a lone hit between free bodies, with the sum of their stamps when it was judged.
    struct {
        const Hit *hit; // or null
        uint32_t stamps;
        Footprint print;
    } judged;
    ARRAY(ShapePair) jams;        // pairs that were crushed, with or without a hit of their own
    void (*react)(void *context); // to the contacts that the journal has noted
    void *reaction_context;
} Impacts;

bool impacts_create(Impacts *impacts, Life *life, Substeps *substeps);
void impacts_destroy(Impacts *impacts);

static inline void impacts_set_reaction(Impacts *impacts, void (*react)(void *), void *context) {
    impacts->react = react;
    impacts->reaction_context = context;
}

#define NO_HISTORY ((History){.last_hit = -INFINITY, .first_hit = NONE, .zone = NONE})

// Null for a body that has none.
INLINE const History *history_if_any(const Impacts *impacts, Rank rank) {
    uint32_t course = mover_of(impacts->bodies, rank)->course;
    return course < impacts->history_count ? &impacts->histories[course] : NULL;
}

INLINE History *history_of(Impacts *impacts, Rank rank) {
    uint32_t course = course_number(impacts->bodies, rank);
    while (impacts->history_count <= course)
        impacts->histories[impacts->history_count++] = NO_HISTORY;
    return &impacts->histories[course];
}

static inline uint32_t next_hit(const Hit *hit, Rank rank) {
    return hit->next[hit->pair.b == rank];
}

static inline Vec hit_point(const Hit *hit) {
    return hit->by_points ? hit->point : pose_point(&hit->pose, hit->normal);
}

// Null for a row that is a lasting contact.
static inline Hit *member_hit(const Impacts *impacts, size_t row) {
    uint32_t hit = impacts->members.items[row];
    return hit == NONE ? NULL : &impacts->hits.items[hit];
}

// Whether a contact is solved with a cluster of hits, given whether any of them bounces and the
// speed of the fastest.
static inline bool joins_cluster(const Impacts *impacts, const Contact *contact, bool bounces,
                                 double fastest) {
    if (is_jammed(contact))
        return true;
    return !bounces && ((contact->landing != UNSTRUCK && contact->landed_at == impacts->instant) ||
                        is_slow_behind_hit(impacts->bodies, contact,
                                           pair_material(impacts->env, &contact->pair), fastest));
}

// A body's true velocity is not known within a substep.
static inline void halt_if_stepping(Impacts *impacts, const ShapePair *pair) {
    for (int side = 0; side < 2; side++)
        if (is_stepping(impacts->bodies, side ? pair->b : pair->a))
            substeps_halt(impacts->substeps, side ? pair->b : pair->a);
}

INLINE ContactRecord hit_record(const Env *env, const ShapePair *pair, Vec point, Vec normal,
                                double speed, double impulse, Vec friction) {
    return (ContactRecord){EVENT_HIT, pair->a, pair->b, run_time(env), point, normal,
                           speed,     impulse, 0,       friction};
}

// As the hit acts: one that does not bounce has only friction.
static inline Material hit_material(const Hit *hit) {
    return hit->bounces ? hit->incidence.material
                        : (Material){.friction = hit->incidence.material.friction};
}

#endif
