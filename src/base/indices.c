#include "base/indices.h"

#include "base/inline.h"

enum { MOST_DIGIT_BITS = 13, FEW = 48 };

int compare_indices(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static void insertion_sort(IndexPairs *pairs) {
    IndexPair *items = pairs->items;
    for (size_t i = 1; i < pairs->count; i++) {
        IndexPair moving = items[i];
        size_t hole = i;
        for (; hole > 0 && (items[hole - 1].a > moving.a ||
                            (items[hole - 1].a == moving.a && items[hole - 1].b > moving.b));
             hole--)
            items[hole] = items[hole - 1];
        items[hole] = moving;
    }
}

static int bits_in(uint64_t number) {
    return number ? 64 - __builtin_clzll(number) : 0;
}

// A stable counting sort, by some bits of one of the two indices.
INLINE void sort_by_digit(const IndexPairs *from, IndexPair *to, bool by_a, int shift, int bits) {
    uint32_t ends[1 << MOST_DIGIT_BITS], digits = 1U << bits;
    const IndexPair *pair, *end = from->items + from->count;
    memset(ends, 0, digits * sizeof *ends);
    for (pair = from->items; pair < end; pair++)
        ends[(by_a ? pair->a : pair->b) >> shift & (digits - 1)]++;
    for (uint32_t digit = 0, before = 0; digit < digits; digit++) {
        before += ends[digit];
        ends[digit] = before - ends[digit];
    }
    for (pair = from->items; pair < end; pair++)
        to[ends[(by_a ? pair->a : pair->b) >> shift & (digits - 1)]++] = *pair;
}

// By the second indices too, unless the pairs of each first one are in order already.
static bool sort_pairs(IndexPairs *pairs, IndexPairs *spare, bool by_both) {
    if (pairs->count <= FEW) {
        insertion_sort(pairs);
        return true;
    }
    if (pairs->count > UINT32_MAX || !ARRAY_RESIZE(spare, pairs->count))
        return false;
    uint64_t all_bits = 0;
    for (size_t i = 0; i < pairs->count; i++)
        all_bits |= pairs->items[i].a | (by_both ? pairs->items[i].b : 0);
    // As few passes as there can be with no more digits than pairs.
    int index_bits = bits_in(all_bits), widest = bits_in(pairs->count);
    widest = widest < MOST_DIGIT_BITS ? widest : MOST_DIGIT_BITS;
    int passes = (index_bits + widest - 1) / widest;
    for (int pass = by_both ? 0 : passes; pass < 2 * passes; pass++) {
        int bits = (index_bits + passes - 1) / passes;
        if (pass < passes)
            sort_by_digit(pairs, spare->items, false, pass * bits, bits);
        else
            sort_by_digit(pairs, spare->items, true, (pass - passes) * bits, bits);
        IndexPairs sorted = *spare;
        *spare = *pairs;
        *pairs = sorted;
    }
    return true;
}

bool sort_index_pairs(IndexPairs *pairs, IndexPairs *spare) {
    return sort_pairs(pairs, spare, true);
}

bool group_index_pairs(IndexPairs *pairs, IndexPairs *spare) {
    return sort_pairs(pairs, spare, false);
}
