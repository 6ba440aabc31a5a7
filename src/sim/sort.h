// The broad phase proposes pairs in the order of its cells, which must not reach a result.
#ifndef SIM_SORT_H
#define SIM_SORT_H

#include "sim/indices.h"

// By a, then b, in linear time. The two arrays may trade their memory.
bool sort_couples(Couples *couples, Couples *spare);

#endif
