#include "sim/sort.h"

enum { MOST_DIGIT_BITS = 13, FEW = 48 };

static void insertion_sort(Couples *couples) {
    Couple *items = couples->items;
    for (size_t i = 1; i < couples->count; i++) {
        Couple moving = items[i];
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

// A stable counting sort, by some bits of one of the two ranks.
static void sort_by_digit(const Couples *from, Couple *to, bool by_a, int shift, int bits) {
    uint32_t ends[1 << MOST_DIGIT_BITS], digits = 1U << bits;
    const Couple *couple, *end = from->items + from->count;
    memset(ends, 0, digits * sizeof *ends);
    for (couple = from->items; couple < end; couple++)
        ends[(by_a ? couple->a : couple->b) >> shift & (digits - 1)]++;
    for (uint32_t digit = 0, before = 0; digit < digits; digit++) {
        before += ends[digit];
        ends[digit] = before - ends[digit];
    }
    for (couple = from->items; couple < end; couple++)
        to[ends[(by_a ? couple->a : couple->b) >> shift & (digits - 1)]++] = *couple;
}

bool sort_couples(Couples *couples, Couples *spare) {
    if (couples->count <= FEW) {
        insertion_sort(couples);
        return true;
    }
    if (couples->count > UINT32_MAX || !ARRAY_RESIZE(spare, couples->count))
        return false;
    uint64_t all_bits = 0;
    for (size_t i = 0; i < couples->count; i++)
        all_bits |= couples->items[i].a | couples->items[i].b;
    // As few passes as there can be with no more digits than couples.
    int rank_bits = bits_in(all_bits), widest = bits_in(couples->count);
    widest = widest < MOST_DIGIT_BITS ? widest : MOST_DIGIT_BITS;
    int passes = (rank_bits + widest - 1) / widest;
    for (int pass = 0; pass < 2 * passes; pass++) {
        int bits = (rank_bits + passes - 1) / passes;
        sort_by_digit(couples, spare->items, pass >= passes, pass % passes * bits, bits);
        Couples sorted = *spare;
        *spare = *couples;
        *couples = sorted;
    }
    return true;
}
