#include "sim/contact/virial.h"

#include "model/wrap.h"

void sum_virial(Contacts *contacts, const ShapePair *pair, Vec impulse) {
    const Bodies *bodies = contacts->bodies;
    const Env *env = contacts->env;
    if (!both_dynamic(bodies, pair))
        return;
    Vec offset =
        vec_sub(position_at(bodies, pair->b, env->now), position_at(bodies, pair->a, env->now));
    contacts->virial += vec_dot(impulse, bounds_wrap_offset(&env->scenario->bounds, offset));
}
