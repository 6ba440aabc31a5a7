#include "sim/sort.h"

enum { DIGIT_BITS = 9, DIGITS = 1 << DIGIT_BITS, FEW = 48 };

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

static inline size_t digit_of(Couple couple, int rank_bits, int shift) {
    return ((uint64_t)couple.a << rank_bits | couple.b) >> shift & (DIGITS - 1);
}

bool sort_couples(Couples *couples, Couples *spare) {
    if (couples->count <= FEW) {
        insertion_sort(couples);
        return true;
    }
    if (!ARRAY_RESIZE(spare, couples->count))
        return false;
    uint64_t all_bits = 0;
    for (size_t i = 0; i < couples->count; i++)
        all_bits |= couples->items[i].a | couples->items[i].b;
    int rank_bits = 0;
    while (all_bits >> rank_bits)
        rank_bits++;

    for (int shift = 0; shift < 2 * rank_bits; shift += DIGIT_BITS) {
        size_t ends[DIGITS + 1] = {0};
        for (size_t i = 0; i < couples->count; i++)
            ends[digit_of(couples->items[i], rank_bits, shift) + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            ends[digit] += ends[digit - 1];
        for (size_t i = 0; i < couples->count; i++)
            spare->items[ends[digit_of(couples->items[i], rank_bits, shift)]++] = couples->items[i];
        Couples sorted = *spare;
        *spare = *couples;
        *couples = sorted;
    }
    return true;
}
