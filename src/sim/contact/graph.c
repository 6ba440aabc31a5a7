#include "sim/contact/graph.h"

enum { FIRST_BUCKETS = 64 };

void contacts_destroy(Contacts *contacts) {
    ARRAY_FREE(&contacts->all);
    ARRAY_FREE(&contacts->unused);
    ARRAY_FREE(&contacts->point_loads);
    ARRAY_FREE(&contacts->buckets);
}

// A floor may have thousands of contacts; what lies on it has few.
static Rank less_touched(const Bodies *bodies, const ShapePair *pair) {
    return mover_of(bodies, pair->a)->contacts.count <= mover_of(bodies, pair->b)->contacts.count
               ? pair->a
               : pair->b;
}

static void file_contact(Contacts *contacts, uint32_t index) {
    uint32_t *bucket = bucket_of(contacts, &contacts->all.items[index].pair);
    contacts->all.items[index].next_in_bucket = *bucket;
    *bucket = index;
}

bool contacts_refile(Contacts *contacts) {
    size_t buckets = FIRST_BUCKETS;
    while (buckets <= 2 * contacts->all.count)
        buckets *= 2;
    if (!ARRAY_RESIZE(&contacts->buckets, buckets))
        return false;
    memset(contacts->buckets.items, 0xff, buckets * sizeof(uint32_t));
    for (uint32_t i = 0; i < contacts->all.count; i++)
        if (contacts->all.items[i].state != CONTACT_UNUSED)
            file_contact(contacts, i);
    return true;
}

bool contacts_allow_points(Contacts *contacts) {
    return ARRAY_RESERVE(&contacts->point_loads, contacts->all.count * most_points(contacts));
}

// While every contact is in use.
static bool make_room(Contacts *contacts) {
    size_t count = contacts->all.count;
    if (2 * count >= contacts->buckets.count && !contacts_refile(contacts))
        return false;
    return ARRAY_RESERVE(&contacts->point_loads, (count + 1) * most_points(contacts)) &&
           ARRAY_RESERVE(&contacts->unused, count + 1) && ARRAY_RESIZE(&contacts->all, count + 1);
}

bool contact_has_sibling(const Contacts *contacts, const Contact *contact,
                         bool (*test)(const Contact *)) {
    Rank rank = less_touched(contacts->bodies, &contact->pair);
    for (const Contact *other = first_contact(contacts, rank); other;
         other = next_contact(contacts, other, rank))
        if (other != contact && other->pair.a == contact->pair.a &&
            other->pair.b == contact->pair.b && test(other))
            return true;
    return false;
}

const Contact *contact_begin(Contacts *contacts, const ShapePair *pair, ContactState state,
                             Vec normal, double floor) {
    INVARIANT(pair->a < pair->b && !contact_find(contacts, pair) && floor <= 0);
    if (contacts->unused.count == 0 && !allocated(contacts->env, make_room(contacts)))
        return NULL;
    uint32_t index = contacts->unused.count > 0 ? contacts->unused.items[--contacts->unused.count]
                                                : (uint32_t)contacts->all.count - 1;
    Contact *all = contacts->all.items;
    all[index] = (Contact){.pair = *pair,
                           .newer = {NONE, NONE},
                           .normal = normal,
                           .floor = floor,
                           .barrier = (float)barrier_of(NULL),
                           .state = state};
    for (int side = 0; side < 2; side++) {
        Rank rank = side ? pair->b : pair->a;
        ContactList *list = writable_contact_list(contacts->bodies, rank);
        if (list->first != NONE)
            all[list->first].newer[all[list->first].pair.b == rank] = index;
        all[index].older[side] = list->first;
        *list = (ContactList){index, list->count + 1};
    }
    file_contact(contacts, index);
    return &all[index];
}

const Contact *contact_obtain(Contacts *contacts, const ShapePair *pair, Vec normal) {
    const Contact *contact = contact_find(contacts, pair);
    if (!contact)
        return contact_begin(contacts, pair, CONTACT_TOUCHING, normal, 0);
    contact_turn(contacts, contact, normal);
    return contact;
}

void contact_end(Contacts *contacts, const Contact *contact) {
    INVARIANT(contact->state != CONTACT_UNUSED);
    Contact *all = contacts->all.items;
    for (int side = 0; side < 2; side++) {
        Rank rank = side ? contact->pair.b : contact->pair.a;
        ContactList *list = writable_contact_list(contacts->bodies, rank);
        uint32_t older = contact->older[side], newer = contact->newer[side];
        if (older != NONE)
            all[older].newer[all[older].pair.b == rank] = newer;
        *(newer != NONE ? &all[newer].older[all[newer].pair.b == rank] : &list->first) = older;
        list->count--;
    }
    uint32_t *link = bucket_of(contacts, &contact->pair);
    while (&all[*link] != contact)
        link = &all[*link].next_in_bucket;
    *link = contact->next_in_bucket;
    all[contact - all].state = CONTACT_UNUSED;
    contacts->unused.items[contacts->unused.count++] = contact_index(contacts, contact);
}

void visit_solids_near(const Contacts *contacts, Rank rank, double margin, PartVisitor visit,
                       void *context) {
    const BodyPairs *near = broad_near(contacts->broad, rank, margin);
    double now = contacts->env->now;
    for (size_t i = 0; i < near->count; i++)
        if (pair_relation(contacts->bodies, near->items[i].a, near->items[i].b) == RELATION_SOLID)
            visit_parts(contacts->bodies, near->items[i], now, now, margin, visit, context);
}

Walk walk_begin(Contacts *contacts, Rank rank, const Indices *queue, size_t taken) {
    contacts->walks++;
    return (Walk){contacts, queue, taken,
                  rank,     NULL,  rank == NONE ? NULL : first_contact(contacts, rank)};
}

bool walk_on(Walk *walk, bool may_go_further) {
    while (!walk->next) {
        if (!may_go_further || walk->taken == walk->queue->count)
            return false;
        walk->rank = walk->queue->items[walk->taken++];
        walk->next = first_contact(walk->contacts, walk->rank);
    }
    walk->contact = walk->next;
    walk->next = next_contact(walk->contacts, walk->contact, walk->rank);
    return true;
}

bool walk_claims(const Walk *walk, const Contact *contact) {
    Contacts *contacts = walk->contacts;
    bool is_new = contact->walk != contacts->walks;
    contacts->all.items[contact_index(contacts, contact)].walk = contacts->walks;
    return is_new;
}

static bool list_is_valid(const Contacts *contacts, Rank rank) {
    const Mover *mover = mover_of(contacts->bodies, rank);
    uint32_t count = 0, newer = NONE;
    for (const Contact *contact = first_contact(contacts, rank); contact;
         contact = next_contact(contacts, contact, rank)) {
        if (++count > mover->contacts.count || !mover->present ||
            contact->state == CONTACT_UNUSED ||
            (contact->pair.a != rank && contact->pair.b != rank) ||
            contact->newer[contact->pair.b == rank] != newer)
            return false;
        newer = contact_index(contacts, contact);
    }
    return count == mover->contacts.count;
}

bool contacts_are_valid(const Contacts *contacts) {
    size_t ends = 0;
    for (Rank rank = 0; rank < contacts->bodies->count; rank++) {
        if (!list_is_valid(contacts, rank))
            return false;
        ends += mover_of(contacts->bodies, rank)->contacts.count;
    }
    for (size_t i = 0; i < contacts->all.count; i++) {
        const Contact *contact = &contacts->all.items[i];
        if (contact->state != CONTACT_UNUSED && contact_find(contacts, &contact->pair) != contact)
            return false;
    }
    return ends == 2 * (contacts->all.count - contacts->unused.count);
}
