// Lists of numbered things, and of couples of them.
#ifndef SIM_INDICES_H
#define SIM_INDICES_H

#include "base/array.h"

#include <stdint.h>

#define NONE UINT32_MAX

typedef ARRAY(uint32_t) Indices;

typedef struct {
    uint32_t a, b;
} Couple;
typedef ARRAY(Couple) Couples;

static inline Couple couple_of(uint32_t one, uint32_t other) {
    return (Couple){one < other ? one : other, one < other ? other : one};
}

#define NO_COUPLE ((Couple){NONE, NONE})

#endif
