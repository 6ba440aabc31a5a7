// The list of bodies, in the order in which they are made.
#ifndef LOAD_ROSTER_H
#define LOAD_ROSTER_H

#include "load/loader.h"

bool count_bodies(Loader *loader, Origin origin, const char *id, double count);
bool begin_group(Loader *loader, const Template *template);
bool add_body(Loader *loader, const Template *template, Body body);

// The id is the template's, a dot and each of `numbers`.
const char *numbered_id(Loader *loader, const Template *template, const size_t *numbers,
                        size_t count);

// Only along the axes that `position` gives.
bool check_in_bounds(const Loader *loader, Origin origin, const Body *body,
                     const PartialVec *position);

#endif
