/* Natural numbers as arrays of limbs in base 10^18, the least significant first.
 *
 * A decimal base makes rounding local and conversion to and from text linear, and Rexx does both
 * all the time. This one leaves room to sum a column of 340 products in two words. */
#pragma once

#include "value/runtime.h"
#include "value/tens.h"

typedef uint64_t Limb;
typedef VECTOR(Limb) LimbBuffer;

enum {
    LIMB_DIGITS = 18,
    LIMBS_MOST = 1 << 29, /* In one number, so that counts and scales fit 32 bits. */
};

#define LIMB_BASE UINT64_C(1000000000000000000)

void limbs_grow(Runtime *runtime, LimbBuffer *buffer, size_t count);

/* Room for `count` limbs. What the buffer held is lost. */
static inline Limb *limbs_reserve(Runtime *runtime, LimbBuffer *buffer, size_t count) {
    if (UNLIKELY(count >= buffer->capacity)) {
        limbs_grow(runtime, buffer, count);
    }
    return buffer->items;
}

/* Calls `work` with room for `count` words, which is freed even if that unwinds. */
void limbs_with_room(Runtime *runtime, size_t count, void (*work)(void *context, uint64_t *room),
                     void *context);

/* How many are left without leading zeros. */
static inline size_t limbs_significant(const uint64_t *items, size_t count) {
    while (count > 0 && items[count - 1] == 0) {
        count--;
    }
    return count;
}

/* Most numbers have a few limbs, too few to repay a call. */
ALWAYS_INLINE void limbs_copy(Limb *to, const Limb *from, size_t count) {
    if (count > 8) {
        memcpy(to, from, count * sizeof(Limb));
        return;
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        if (i == count) {
            break;
        }
        to[i] = from[i];
    }
}

/* Divides `wide`, which is below 2^123, by the base. The estimate is at most one short. */
ALWAYS_INLINE Limb limbs_split(Wide wide, Limb *low) {
    const uint64_t reciprocal = (uint64_t)(((Wide)1 << 123) / LIMB_BASE);
    Limb high = (Limb)((Wide)(uint64_t)(wide >> 59) * reciprocal >> 64);
    Limb rest = (Limb)wide - high * LIMB_BASE;
    Limb short_by = rest >= LIMB_BASE;
    *low = rest - (LIMB_BASE & (0 - short_by));
    return high + short_by;
}

/* The same for any two words. */
ALWAYS_INLINE Wide limbs_carry(Wide wide, Limb *low) {
    if (LIKELY(wide >> 123 == 0)) {
        return limbs_split(wide, low);
    }
    Limb rest = 0;
    Wide high = limbs_split(wide >> 32, &rest);
    return (high << 32) + limbs_split((Wide)rest << 32 | (uint32_t)wide, low);
}

/* The same for three words. */
ALWAYS_INLINE Wide limbs_carry_column(Wide upper, uint64_t lower, Limb *low) {
    Limb middle = 0;
    Wide carry = limbs_carry(upper, &middle) << 64;
    return carry + limbs_carry((Wide)middle << 64 | lower, low);
}

/* One step of a sum or a difference. The carry or the borrow is 0 or 1. */
ALWAYS_INLINE Limb limbs_subtract_one(Limb left, Limb right, Limb *borrow) {
    Limb difference = left - right - *borrow;
    *borrow = difference >> 63;
    return difference + (LIMB_BASE & (0 - *borrow));
}

ALWAYS_INLINE Limb limbs_add_one(Limb left, Limb right, Limb *carry) {
    Limb sum = left + right + *carry;
    *carry = sum >= LIMB_BASE;
    return sum - (LIMB_BASE & (0 - *carry));
}

/* Writes exactly LIMB_DIGITS digits. */
void limbs_spell_one(char *to, Limb limb);

/* The value of up to TENS_MOST digits. Only the low four bits of each byte count. */
uint64_t limbs_read_one(const char *digits, size_t count);

/* Writes left_count + right_count limbs. Neither count is zero, and `product` overlaps nothing. */
void limbs_multiply(Runtime *runtime, Limb *product, const Limb *left, size_t left_count,
                    const Limb *right, size_t right_count);

typedef struct {
    Limb *dividend; /* With room for one more limb. Its first divisor_count become the remainder. */
    size_t dividend_count; /* At least divisor_count. */
    const Limb *divisor;   /* Its last limb is not zero. */
    size_t divisor_count;
    Limb *quotient; /* Receives dividend_count - divisor_count + 1 limbs. */
    Limb *spare;    /* Room for divisor_count limbs. */
    bool needs_remainder;
} LimbDivision;

void limbs_divide(Runtime *runtime, const LimbDivision *division);
