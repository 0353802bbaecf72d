/* A rank is a word that settles most normal comparisons of a string without reading it again.
 * Sorting many strings would otherwise spend its time waiting for memory. */
#pragma once

#include "value/aggregate.h"
#include "value/charges.h"
#include "value/unicode.h"

typedef uint64_t Rank;

enum {
    RANK_UNKNOWN,
};

/* The first bytes, padded. */
static inline Rank ranks_of_text(Text text) {
    size_t length = size_min(text.length, sizeof(Rank));
    uint64_t padding = length < sizeof(Rank) ? LANES_EACH(' ') << 8 * length : 0;
    return __builtin_bswap64(lanes_load_word(text.bytes, length) | padding);
}

/* The bits, changed so that they rise with the number. */
static inline Rank ranks_of_float(double number) {
    uint64_t bits = aggregate_word(number + 0.0); /* The two zeros become one. */
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

/* A rank that holds among any strings. One that starts above the digits is no number, and follows
 * all of them. Numbers lie below those, by their floors. Trees keep these, so they are fixed. */
static inline Rank ranks_of(Runtime *runtime, Value value) {
    const uint64_t bias = UINT64_C(1) << 60;
    if (value_is_integer(value)) {
        return value + bias < 2 * bias ? value + bias : RANK_UNKNOWN;
    }
    Rank rank = ranks_of_text(TEXT(runtime, value));
    if (rank >> 56 > '9') {
        return rank;
    }
    double number = 0;
    if (charges_may_be_long(value) || !unicode_to_float(runtime, value, &number) ||
        __builtin_fabs(number) >= 0x1p52) {
        return RANK_UNKNOWN;
    }
    return (Rank)((int64_t)number - ((double)(int64_t)number > number)) + bias;
}

/* Whether two strings are in the order of their ranks. */
static inline bool ranks_decide(Rank left, Rank right) {
    return left != right && left != RANK_UNKNOWN && right != RANK_UNKNOWN;
}
