// What a pair remembers from frame to frame, and every way in which that changes. Outside this
// folder a contact is const.
#ifndef SIM_CONTACT_CONTACT_H
#define SIM_CONTACT_CONTACT_H
#include "sim/common/pile_tolerances.h"
#include "sim/contact/pose.h"

// A contact begins SENSING, and stays so, or TOUCHING. A jam or a pile's pressure then clumps it:
// TOUCHING to CLUMPED, and RESTING to PACKED. Each frame's review makes it rest or not: TOUCHING to
// or from RESTING, and CLUMPED to or from PACKED. An exact solve takes PACKED back to RESTING.
typedef enum {
    CONTACT_UNUSED,
    CONTACT_SENSING,  // one body is inside a sensor
    CONTACT_TOUCHING, // it ends with the frame, unless it has come to rest or is sunk
    CONTACT_CLUMPED,  // it lasts until the pair parts
    CONTACT_RESTING,  // as the log last said
    CONTACT_PACKED    // resting and clumped
} ContactState;

// Placing a body takes NONE to LOGGED. A kinematic body that cannot be obeyed takes NONE to
// CRUSHING, and LOGGED to CRUSHED. The review logs a crush, goes back to LOGGED when it stops
// coming, and to NONE when the pair is no longer sunk.
typedef enum { OVERLAP_NONE, OVERLAP_LOGGED, OVERLAP_CRUSHING, OVERLAP_CRUSHED } Overlap;

// It only rises within a frame, and begins again with the next.
typedef enum { UNSTRUCK, LANDED, JAMMED } Landing;

typedef struct {
    ShapePair pair;
    uint32_t older[2], newer[2]; // on a's list, and on b's
    Vec normal;
    double floor;        // the gap that counts as touching: below 0 for bodies that began sunk
    double load;         // the last normal force, which is the next solve's warm start
    Vec tangent_load;    // likewise, on b
    double press;        // this frame's normal impulse
    Vec rub;             // and its tangential one, on b
    uint64_t landed_at;  // the instant
    uint64_t walk;       // the last to claim it
    uint32_t recheck_at; // wedged hits; 0 unless it rattles in this frame. See impact/jam.c
    uint32_t next_in_bucket;
    uint32_t vouched_at; // the pair's stamps, if it is vouched for
    float barrier;       // in a pile: how far below its floor it may sink, in widths
    uint8_t state, overlap, landing;
    uint8_t point_count; // see point_loads.h
    bool loaded;         // in this frame
    bool is_vouched_for; // by its pile: on these courses, it ends the frame touching
    bool in_substep;     // which holds the pair apart, in place of a sweep
} Contact;

// The forces on b at one point of a contact.
typedef struct {
    uint64_t id; // as in its manifold
    double load;
    Vec tangent_load, rolling_load;
} PointLoad;

typedef struct Contacts Contacts;

// These six take null, for a pair that has no contact.
static inline bool is_resting(const Contact *contact) {
    return contact && contact->state >= CONTACT_RESTING;
}

static inline bool is_leaning(const Contact *contact) {
    return contact && (is_resting(contact) || contact->loaded);
}

static inline bool is_clumped(const Contact *contact) {
    return contact && (contact->state == CONTACT_CLUMPED || contact->state == CONTACT_PACKED);
}

static inline bool is_crushed(const Contact *contact) {
    return contact && contact->overlap >= OVERLAP_CRUSHING;
}

static inline bool is_jammed(const Contact *contact) {
    return contact && contact->landing == JAMMED;
}

static inline double barrier_of(const Contact *contact) {
    return contact ? contact->barrier : PILE_BARRIER * LEAST_LEEWAY;
}

static inline bool is_sensing(const Contact *contact) {
    return contact->state == CONTACT_SENSING;
}

static inline bool overlap_is_logged(const Contact *contact) {
    return contact->overlap == OVERLAP_LOGGED || contact->overlap == OVERLAP_CRUSHED;
}

// A hit that did not bounce. Only the impulse of one that is not logged counts as pressing.
void contact_land(Contacts *contacts, const Contact *contact, uint64_t instant, double press,
                  Vec rub);
void contact_jam(Contacts *contacts, const Contact *contact);
void contact_rattle(Contacts *contacts, const Contact *contact, uint32_t recheck_at);
void contact_press(Contacts *contacts, const Contact *contact, double impulse, Vec friction);
void contact_turn(Contacts *contacts, const Contact *contact, Vec normal);
void contact_enter_substep(Contacts *contacts, const Contact *contact, bool enters);

// These two begin a contact if there is none.
void contact_crush(Contacts *contacts, const ShapePair *pair, Vec normal);
void contact_start_sunk(Contacts *contacts, const ShapePair *pair, Gap gap);

// What a solver found.
typedef struct {
    Vec normal;
    double floor, impulse, load;
    Vec tangent_load;
    bool loaded;
    Vec friction; // the tangential impulse
} Bearing;

void contact_bear_exactly(Contacts *contacts, const Contact *contact, const Bearing *bearing);

// It touches nothing but the contact, so threads may share the work. The caller adds the virial.
void contact_bear_softly(Contacts *contacts, const Contact *contact, const Bearing *bearing,
                         bool clumps, double barrier);

// Spares the review a measurement, unless either body changes course. It serves threads too.
void contact_vouch_for(Contacts *contacts, const Contact *contact);

// The frame's review has kept the contact. The second is for one that it leaves as it was, and
// serves threads.
void contact_carry_over(Contacts *contacts, const Contact *contact, bool rests, double gap,
                        bool sunk);
void contact_begin_frame(Contacts *contacts, const Contact *contact);

#endif
