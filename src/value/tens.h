/* Powers of ten in one and two machine words: dividing by them with multiplication. */
#pragma once

#include "base/text.h"

__extension__ typedef unsigned __int128 Wide;
__extension__ typedef __int128 SignedWide;

enum {
    TENS_MOST = 19,       /* The greatest power of ten that a word holds. */
    TENS_SCALE_MOST = 20, /* One that outweighs any word. */
};

typedef struct {
    uint64_t multiplier; /* 2^(63 + bits) over the power, rounded up. */
    uint64_t inverse;    /* 2^128 - 1 over the power shifted to the top of a word, less 2^64. */
    uint64_t half;
    uint32_t bits;  /* The power is at most 2^bits. */
    uint32_t slack; /* Its leading zero bits. */
} TensReciprocal;

extern const TensReciprocal tens_reciprocals[TENS_MOST + 1];

/* The powers from -TENS_SCALE_MOST to TENS_SCALE_MOST. */
extern const double tens_scales[2 * TENS_SCALE_MOST + 1];

ALWAYS_INLINE uint64_t tens_power(int64_t count) {
    return text_powers_of_ten[count];
}

/* What a word of at most `digits` digits is below. */
ALWAYS_INLINE uint64_t tens_limit(int64_t digits) {
    return tens_power(digits < TENS_MOST ? digits : TENS_MOST);
}

/* What to add before dropping `count` digits, so as to round half up. */
ALWAYS_INLINE uint64_t tens_half(int64_t count) {
    return tens_reciprocals[count].half;
}

/* `magnitude`, which is below 2^63, without its last `count` digits. `count` is at most 18. */
ALWAYS_INLINE uint64_t tens_drop(uint64_t magnitude, int64_t count) {
    const TensReciprocal *reciprocal = &tens_reciprocals[count];
    return (uint64_t)((Wide)(magnitude * 2) * reciprocal->multiplier >> 64) >> reciprocal->bits;
}

/* The same for two words, when what is left fits one, by Moller and Granlund's "Improved division
 * by invariant integers". `count` is at least 1. */
ALWAYS_INLINE uint64_t tens_drop_wide(Wide magnitude, int64_t count) {
    const TensReciprocal *reciprocal = &tens_reciprocals[count];
    uint64_t divisor = tens_power(count) << reciprocal->slack;
    Wide dividend = magnitude << (reciprocal->slack & 63);
    Wide estimate = (Wide)(uint64_t)(dividend >> 64) * reciprocal->inverse + dividend;
    uint64_t quotient = (uint64_t)(estimate >> 64) + 1;
    uint64_t remainder = (uint64_t)dividend - quotient * divisor;
    uint64_t too_large = 0 - (uint64_t)(remainder > (uint64_t)estimate);
    return quotient + too_large + (remainder + (too_large & divisor) >= divisor);
}

/* Takes the trailing zeros off a magnitude that is not zero, and counts them. */
ALWAYS_INLINE int tens_strip(uint64_t *magnitude) {
    int count = 0;
    if (*magnitude % 10 != 0) {
        return count;
    }
    for (; *magnitude % 100000000 == 0; count += 8) {
        *magnitude /= 100000000;
    }
#pragma GCC unroll 3
    for (int step = 4; step > 0; step /= 2) {
        uint64_t power = step == 4 ? 10000 : step == 2 ? 100 : 10;
        if (*magnitude % power == 0) {
            *magnitude /= power;
            count += step;
        }
    }
    return count;
}

/* The inverse of text_eight_digits(). Only the low four bits of each byte count. */
ALWAYS_INLINE uint64_t tens_read_eight(uint64_t bytes) {
    uint64_t twos = (bytes & 0x0F0F0F0F0F0F0F0F) * (10 << 8 | 1) >> 8;
    uint64_t fours = (twos & 0x00FF00FF00FF00FF) * (100 << 16 | 1) >> 16;
    return (fours & 0x0000FFFF0000FFFF) * (UINT64_C(10000) << 32 | 1) >> 32;
}

/* Division by any word, when the quotient fits one. C cannot promise that, and so makes a call. */
ALWAYS_INLINE uint64_t wide_divide(Wide dividend, uint64_t divisor, uint64_t *remainder) {
#if defined(__x86_64__) && !defined(__clang_analyzer__)
    uint64_t quotient;
    __asm__ volatile("divq %4"
                     : "=a"(quotient), "=d"(*remainder)
                     : "0"((uint64_t)dividend), "1"((uint64_t)(dividend >> 64)), "r"(divisor)
                     : "cc");
#else
    uint64_t quotient = (uint64_t)(dividend / divisor);
    *remainder = (uint64_t)dividend - quotient * divisor;
#endif
    return quotient;
}
