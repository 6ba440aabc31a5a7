// Warnings: what is allowed, but is unlikely to do what the user meant.
#ifndef LOAD_ADVICE_H
#define LOAD_ADVICE_H

#include "load/loader.h"

void give_advice(const Loader *loader);
void warn_of_no_match(Loader *loader, Place place, const char *glob);

// `; did you mean "ball"?`, or nothing.
Phrase nearest_id(const Scenario *scenario, const char *id);
Phrase nearest_single_id(const Scenario *scenario, const char *id); // where no glob will do

#endif
