// Bodies that lie flush make one surface, although each is met on its own. A rider that slides on
// one, its cover, meets the next by a side or corner that the whole surface does not have. That
// normal is mended: to the one that it will have when it is over the seam.
#ifndef SIM_CONTACT_SEAMS_H
#define SIM_CONTACT_SEAMS_H
#include "sim/contact/graph.h"

// What a rider lies on.
typedef struct {
    ShapePair pair;
    Vec normal;
    double gap; // along that
    double floor, slack;
    double give; // of a pair's width: how far its pile, if it is in one, lets it sag
} Cover;

// A step that passes for sag is also sunk into, so the smallest piles, whose overlaps are held
// closest, allow little. With as little in a tall wall, a heavy crate would catch on its top.
static inline double give_of(const Contact *contact) {
    return contact && contact->barrier > (float)barrier_of(NULL) ? PILE_AIM
                                                                 : LEAST_LEEWAY * PILE_AIM;
}

// Mends a normal if this cover hides it. `gap` is along that normal.
bool seams_mend(const Bodies *bodies, Encounter *encounter, double gap, Rank rider,
                const Cover *cover);

// The same at the present time, with any cover that it can find.
bool seams_mend_alone(const Contacts *contacts, Encounter *encounter);

// Whether a pair that rests `gap` apart is nearest at an edge that other ground covers.
// It should then have no row, which would slow the rider for nothing.
bool seams_bury(const Contacts *contacts, const Encounter *encounter, double gap);

// For a pair that overlaps, whose shortest way out may lead into a neighbour.
bool seams_mend_sunk(const Contacts *contacts, Encounter *encounter);

// Whether a hit on a body that cannot be pushed might be mended, though the rider has no contacts.
bool seams_are_near(const Contacts *contacts, const ShapePair *pair, Vec normal);

typedef enum {
    NO_SEAM,
    SEAM_STRUCK,  // a hit, on the mended normal
    SEAM_BRUSHED, // one on a face that differs from the last by next to nothing, and is not felt
    SEAM_PASSED   // no hit
} SeamCrossing;

// Mends a hit, and lifts the rider over any step.
SeamCrossing seams_cross(Contacts *contacts, Encounter *hit);

// A round body is lifted before it is over the step, whose plane bears it until it is. If that is
// so of a pair that is apart by `gap`, this becomes the plane.
bool seams_bridge(const Bodies *bodies, const Pose *pose, const Contact *contact, Gap *gap);

#endif
