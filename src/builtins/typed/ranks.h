/* A rank is a word that settles most normal comparisons of a string without reading it again.
 * Sorting many strings would otherwise spend its time waiting for memory. */
#pragma once

#include "value/unicode.h"

typedef uint64_t Rank;

enum {
    RANK_UNKNOWN,
};

/* A string that starts above the digits is no number, and follows all of them. Its rank is its
 * first bytes, padded. The ranks of whole numbers lie below those. */
static inline Rank ranks_of(Runtime *runtime, Value value) {
    const uint64_t bias = UINT64_C(1) << 60;
    if (value_is_integer(value)) {
        return value + bias < 2 * bias ? value + bias : RANK_UNKNOWN;
    }
    Text text = TEXT(runtime, value);
    size_t length = size_min(text.length, sizeof(Rank));
    uint64_t padding = length < sizeof(Rank) ? LANES_EACH(' ') << 8 * length : 0;
    Rank rank = __builtin_bswap64(lanes_load_word(text.bytes, length) | padding);
    return rank >> 56 > '9' ? rank : RANK_UNKNOWN;
}

/* Whether two strings are in the order of their ranks. */
static inline bool ranks_decide(Rank left, Rank right) {
    return left != right && left != RANK_UNKNOWN && right != RANK_UNKNOWN;
}
