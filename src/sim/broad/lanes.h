// Turning the lanes of a node or leaf that pass a test into a list. Whether any one passes is a
// toss-up, so nothing branches on it. The searches that use this are written once and compiled for
// 2D and 3D, for any processor and for AVX2, and all give the same answers.
#ifndef SIM_BROAD_LANES_H
#define SIM_BROAD_LANES_H

#include "sim/broad/tree.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

typedef struct {
    int dimensions;
    bool has_avx2;
} Machine;

#define IN_LANES(has_avx2, function, owner, ...)                                                   \
    ((owner)->dimensions == 2 ? function(owner, __VA_ARGS__, (Machine){2, has_avx2})               \
                              : function(owner, __VA_ARGS__, (Machine){3, has_avx2}))

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2,popcnt")))

// Calls task_with_avx2, or else task_as.
#define AT_BEST(task, owner, ...)                                                                  \
    ((owner)->uses_avx2 ? task##_with_avx2(owner, __VA_ARGS__)                                     \
                        : IN_LANES(false, task##_as, owner, __VA_ARGS__))
#define BY_MACHINE(machine, task, ...)                                                             \
    ((machine).has_avx2 ? task##_with_avx2(__VA_ARGS__) : task##_portably(__VA_ARGS__))

// The lanes that are set in each byte, packed a byte to a lane from the low end.
#define PLACE(set, lane)                                                                           \
    ((uint64_t)((set) >> (lane)&1) * (lane) << 8 * __builtin_popcount((set) & ((1 << (lane)) - 1)))
#define PACK_1(set)                                                                                \
    PLACE(set, 1) | PLACE(set, 2) | PLACE(set, 3) | PLACE(set, 4) | PLACE(set, 5) |                \
        PLACE(set, 6) | PLACE(set, 7)
#define PACK_4(set) PACK_1(set), PACK_1((set) + 1), PACK_1((set) + 2), PACK_1((set) + 3)
#define PACK_16(set) PACK_4(set), PACK_4((set) + 4), PACK_4((set) + 8), PACK_4((set) + 12)
#define PACK_64(set) PACK_16(set), PACK_16((set) + 16), PACK_16((set) + 32), PACK_16((set) + 48)

AVX2 static inline size_t list_with_avx2(unsigned lanes, uint32_t first, uint32_t *slots) {
    static const uint64_t PACKED[256] = {PACK_64(0), PACK_64(64), PACK_64(128), PACK_64(192)};
    __m256i listed = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&PACKED[lanes]));
    _mm256_storeu_si256((__m256i *)slots, _mm256_add_epi32(listed, _mm256_set1_epi32((int)first)));
    return (size_t)__builtin_popcountll(lanes);
}

AVX2 static inline void repeat_with_avx2(uint32_t slot, uint32_t *slots) {
    _mm256_storeu_si256((__m256i *)slots, _mm256_set1_epi32((int)slot));
}
#else
#define AT_BEST(task, owner, ...) IN_LANES(false, task##_as, owner, __VA_ARGS__)
#define BY_MACHINE(machine, task, ...) ((void)(machine), task##_portably(__VA_ARGS__))
#endif

static inline size_t list_portably(unsigned lanes, uint32_t first, uint32_t *slots) {
    size_t count = 0;
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < TREE_WIDTH; lane++) {
        slots[count] = first + lane;
        count += lanes >> lane & 1;
    }
    return count;
}

static inline void repeat_portably(uint32_t slot, uint32_t *slots) {
    for (int lane = 0; lane < TREE_WIDTH; lane++)
        slots[lane] = slot;
}

// Writes `first` plus each lane that is set, and returns how many. It may scribble on the rest of
// the eight.
INLINE size_t list_lanes(unsigned lanes, uint32_t first, uint32_t *slots, Machine machine) {
    return BY_MACHINE(machine, list, lanes, first, slots);
}

// Writes a slot beside each of some lanes, and returns the front's new length.
INLINE size_t extend(const Front *front, size_t count, uint32_t slot, uint32_t first,
                     unsigned lanes, Machine machine) {
    BY_MACHINE(machine, repeat, slot, front->probes.items + count);
    return count + list_lanes(lanes, first, front->nodes.items + count, machine);
}

static inline bool make_room(Front *front, size_t visits) {
    size_t most = front->nodes.count + TREE_WIDTH * visits;
    return ARRAY_RESERVE(&front->probes, most) && ARRAY_RESERVE(&front->nodes, most);
}

#endif
