// The contact graph: each contact is on a list of each of its two bodies.
#ifndef SIM_CONTACT_GRAPH_H
#define SIM_CONTACT_GRAPH_H
#include "sim/broad/broad.h"
#include "sim/contact/contact.h"

struct Contacts {
    Env *env;
    Bodies *bodies;
    Broad *broad;
    ARRAY(Contact) all;
    Indices unused;  // with room for all
    Indices buckets; // a hash table of the contacts, by pair; its size is a power of two
    ARRAY(PointLoad) point_loads; // `most_points` for each contact
    uint64_t walks;
    double virial;   // since the start; see virial.h
    bool has_clumps; // that are awake
};

void contacts_destroy(Contacts *contacts);

// Whose loads a contact can remember.
static inline size_t most_points(const Contacts *contacts) {
    return !contacts->bodies->may_curve     ? 0
           : contacts->env->dimensions == 2 ? 2
                                            : MAX_MANIFOLD_POINTS;
}

// For when the first body that can turn comes after the first contact. False if there is no memory.
bool contacts_allow_points(Contacts *contacts);

// The address lasts until the next contact begins.
static inline const Contact *contact_at(const Contacts *contacts, uint32_t index) {
    return index == NONE ? NULL : &contacts->all.items[index];
}

static inline uint32_t contact_index(const Contacts *contacts, const Contact *contact) {
    return contact ? (uint32_t)(contact - contacts->all.items) : NONE;
}

static inline bool has_any_contact(const Contacts *contacts) {
    return contacts->all.count > contacts->unused.count;
}

static inline bool has_contacts(const Bodies *bodies, Rank rank) {
    return mover_of(bodies, rank)->contacts.count > 0;
}

static inline const Contact *first_contact(const Contacts *contacts, Rank rank) {
    return contact_at(contacts, mover_of(contacts->bodies, rank)->contacts.first);
}

static inline const Contact *next_contact(const Contacts *contacts, const Contact *contact,
                                          Rank rank) {
    return contact_at(contacts, contact->older[contact->pair.b == rank]);
}

// A body's pairs with its neighbours in rank lie side by side, as they are mostly asked for in
// order.
static inline uint32_t *bucket_of(const Contacts *contacts, const ShapePair *pair) {
    uint64_t key = ((uint64_t)pair->a << 32) + ((uint64_t)pair->part_a << 16) + pair->part_b;
    size_t start = (size_t)((key ^ key >> 29) * 0x9e3779b97f4a7c15U >> 32);
    return &contacts->buckets.items[(start + pair->b) & (contacts->buckets.count - 1)];
}

// Contacts lie in no order, so a loop over many fetches each so many turns ahead.
enum { CONTACTS_AHEAD = 8 };

INLINE void prefetch_contact(const Contacts *contacts, uint32_t index) {
    if (index == NONE)
        return;
    const Contact *contact = &contacts->all.items[index];
    __builtin_prefetch(contact);
    __builtin_prefetch(&contact->load);
    __builtin_prefetch(&contact->landed_at);
    __builtin_prefetch(&contact->in_substep);
}

INLINE void prefetch_contact_of(const Contacts *contacts, BodyPair whole) {
    if (contacts->buckets.count > 0)
        prefetch_contact(contacts, *bucket_of(contacts, &(ShapePair){whole.a, whole.b, 0, 0}));
}

// Null if there is none.
static inline const Contact *contact_search(const Contacts *contacts, const ShapePair *pair) {
    const Contact *contact = contact_at(contacts, *bucket_of(contacts, pair));
    while (contact && memcmp(&contact->pair, pair, sizeof *pair) != 0)
        contact = contact_at(contacts, contact->next_in_bucket);
    return contact;
}

static inline const Contact *contact_find(const Contacts *contacts, const ShapePair *pair) {
    return has_contacts(contacts->bodies, pair->a) && has_contacts(contacts->bodies, pair->b)
               ? contact_search(contacts, pair)
               : NULL;
}

// Whether another contact of the same two bodies passes a test: a polyline has one to each segment.
bool contact_has_sibling(const Contacts *contacts, const Contact *contact,
                         bool (*test)(const Contact *));

// For a pair that has none. Null when there is no memory.
const Contact *contact_begin(Contacts *contacts, const ShapePair *pair, ContactState state,
                             Vec normal, double floor);

// Turns a solid pair's contact to a normal, or begins one.
const Contact *contact_obtain(Contacts *contacts, const ShapePair *pair, Vec normal);

void contact_end(Contacts *contacts, const Contact *contact);

// Makes the hash table anew, with room to grow. False when there is no memory.
bool contacts_refile(Contacts *contacts);

// Before a review, which finds the clumps again.
static inline void contacts_forget_clumps(Contacts *contacts) {
    contacts->has_clumps = false;
}

// Visits the solid pairs of a body with those that may be within a margin of it now, in order.
void visit_solids_near(const Contacts *contacts, Rank rank, double margin, PartVisitor visit,
                       void *context);

// A breadth-first walk. The caller appends to `queue` the bodies that it is to reach.
typedef struct {
    Contacts *contacts;
    const Indices *queue;
    size_t taken; // from the queue
    Rank rank;
    const Contact *contact, *next; // of that body
} Walk;

// It starts with the contacts of `rank`, unless that is NONE.
Walk walk_begin(Contacts *contacts, Rank rank, const Indices *queue, size_t taken);

// Moves to the next contact, which is of another body only if it may go further.
bool walk_on(Walk *walk, bool may_go_further);

// A contact is met from both its bodies. This is true once in a walk.
bool walk_claims(const Walk *walk, const Contact *contact);

// Whether the lists agree with each other and with the contacts, and each pair has one at most.
bool contacts_are_valid(const Contacts *contacts);

#endif
