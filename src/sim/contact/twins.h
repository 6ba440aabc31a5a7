// Bodies that are put in one place each overlap all the rest, which would give a pile a contact for
// every pair of them. But twins are already as deep as they can be, so nothing need hold them.
#ifndef SIM_CONTACT_TWINS_H
#define SIM_CONTACT_TWINS_H
#include "sim/common/pile_tolerances.h"
#include "sim/contact/pair.h"

// As the frame began.
INLINE bool are_twins(const Bodies *bodies, Rank first, Rank second) {
    const Mover *a = mover_of(bodies, first), *b = mover_of(bodies, second);
    if (!a->in_pile || !b->in_pile || !(a->shape == b->shape || (a->ball && b->ball)))
        return false;
    Vec offset = shortest_offset(bodies, center_of(bodies, first), center_of(bodies, second));
    double reach = PILE_TWINS * (a->ball ? 2 * lesser(a->shape->radius, b->shape->radius)
                                         : width_of(bodies, first));
    return vec_dot(offset, offset) < reach * reach;
}

#endif
