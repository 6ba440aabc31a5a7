#include "sim/contact/virial.h"

static Contact *solid(Contacts *contacts, const Contact *contact) {
    INVARIANT(contact->state >= CONTACT_TOUCHING);
    return &contacts->all.items[contact - contacts->all.items];
}

static void set_state(Contact *contact, bool rests, bool clumped) {
    contact->state = rests ? (clumped ? CONTACT_PACKED : CONTACT_RESTING)
                           : (clumped ? CONTACT_CLUMPED : CONTACT_TOUCHING);
}

static void set_overlap(Contact *contact, bool logged, bool crushed) {
    contact->overlap = crushed ? (logged ? OVERLAP_CRUSHED : OVERLAP_CRUSHING)
                               : (logged ? OVERLAP_LOGGED : OVERLAP_NONE);
}

void contact_land(Contacts *contacts, const Contact *contact, uint64_t instant, double press,
                  Vec rub) {
    Contact *own = solid(contacts, contact);
    if (own->landing == UNSTRUCK)
        own->landing = LANDED;
    own->landed_at = instant;
    own->press += press;
    own->rub = vec_add(own->rub, rub);
}

void contact_jam(Contacts *contacts, const Contact *contact) {
    Contact *own = solid(contacts, contact);
    own->landing = JAMMED;
    set_state(own, is_resting(own), true);
    contacts->has_clumps = true;
}

void contact_rattle(Contacts *contacts, const Contact *contact, uint32_t recheck_at) {
    solid(contacts, contact)->recheck_at = recheck_at;
}

void contact_press(Contacts *contacts, const Contact *contact, double impulse, Vec friction) {
    Contact *own = solid(contacts, contact);
    own->press += impulse;
    own->rub = vec_add(own->rub, friction);
    add_virial(contacts, &own->pair, own->normal, impulse, friction);
}

void contact_turn(Contacts *contacts, const Contact *contact, Vec normal) {
    solid(contacts, contact)->normal = normal;
}

void contact_enter_substep(Contacts *contacts, const Contact *contact, bool enters) {
    solid(contacts, contact)->in_substep = enters;
}

void contact_crush(Contacts *contacts, const ShapePair *pair, Vec normal) {
    const Contact *contact = contact_obtain(contacts, pair, normal);
    if (contact)
        set_overlap(solid(contacts, contact), overlap_is_logged(contact), true);
}

void contact_start_sunk(Contacts *contacts, const ShapePair *pair, Gap gap) {
    const Contact *contact = contact_obtain(contacts, pair, gap.normal);
    if (!contact)
        return;
    set_overlap(solid(contacts, contact), true, is_crushed(contact));
    solid(contacts, contact)->floor = gap.distance;
}

static void bear(Contact *contact, const Bearing *bearing, bool clumped) {
    contact->normal = bearing->normal;
    contact->floor = bearing->floor;
    contact->load = bearing->load;
    contact->tangent_load = bearing->tangent_load;
    contact->press += bearing->impulse;
    contact->rub = vec_add(contact->rub, bearing->friction);
    contact->loaded |= bearing->loaded;
    set_state(contact, is_resting(contact), clumped);
}

void contact_bear_exactly(Contacts *contacts, const Contact *contact, const Bearing *bearing) {
    bear(solid(contacts, contact), bearing, contact->state == CONTACT_CLUMPED);
    add_virial(contacts, &contact->pair, bearing->normal, bearing->impulse, bearing->friction);
}

void contact_bear_softly(Contacts *contacts, const Contact *contact, const Bearing *bearing,
                         bool clumps, double barrier) {
    solid(contacts, contact)->barrier = (float)barrier;
    bear(solid(contacts, contact), bearing, clumps || is_clumped(contact));
}

void contact_vouch_for(Contacts *contacts, const Contact *contact) {
    Contact *own = solid(contacts, contact);
    own->is_vouched_for = true;
    own->vouched_at = stamps_of(contacts->bodies, own->pair.a, own->pair.b);
}

void contact_begin_frame(Contacts *contacts, const Contact *contact) {
    Contact *own = solid(contacts, contact);
    own->landing = UNSTRUCK;
    own->loaded = own->is_vouched_for = false;
    own->recheck_at = 0;
    own->press = 0;
    own->rub = vec_zero();
}

void contact_carry_over(Contacts *contacts, const Contact *contact, bool rests, double gap,
                        bool sunk) {
    Contact *own = solid(contacts, contact);
    own->floor = lesser(is_crushed(own) ? gap : greater(own->floor, gap), 0);
    set_state(own, rests, is_clumped(own));
    Rank driver = pair_other(&own->pair, pair_owner(contacts->bodies, &own->pair));
    set_overlap(own, sunk && own->overlap != OVERLAP_NONE,
                sunk && is_crushed(own) &&
                    is_pushing(contacts->bodies, &own->pair, driver, own->normal));
    contact_begin_frame(contacts, own);
    contacts->has_clumps |= is_clumped(own);
}
