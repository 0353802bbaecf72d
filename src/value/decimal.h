/* The standard's arithmetic on numbers of any length.
 *
 * A digit's place is the power of ten that it stands for. Limbs sit on a fixed grid: limb number n
 * holds places 18n to 18n + 17 in every number. So operands are always aligned, and rounding
 * touches one limb. Limbs of zero at either end are left out, however many of their digits are
 * significant.
 *
 * A result lives in the workspace until the next operation, and may be changed in place. */
#pragma once

#include "value/limbs.h"
#include "value/small.h"

/* Like fields are kept apart. Otherwise compilers copy two at once, and such a load stalls on the
 * two stores that have just been made. */
typedef struct {
    int64_t top; /* The place above the first digit. */
    Limb *limbs;
    int64_t exponent; /* The place of the last significant digit. Below it all are zero. */
    int32_t scale;    /* The number of limbs[0] on the grid. */
    bool negative;
    int32_t count; /* Zero is all zeros. */
} Decimal;

enum {
    WORKSPACE_RECENT = 64,
    WORKSPACE_LOANS = 4,
};

/* Buffers that outlive unwinding, so that no operation has anything to free. */
struct NumberCache {
    LimbBuffer left; /* For operands that have to be copied. */
    LimbBuffer right;
    LimbBuffer result;
    LimbBuffer previous; /* The result before, while a power is worked out. */
    LimbBuffer division;
    LimbBuffer words; /* In binary. */
    /* A short string has nowhere to keep its number. Inline ones are remembered here, each after
     * its string, and Numbers are owned until a few more have been needed. */
    Value recent[WORKSPACE_RECENT][2];
    Value loans[WORKSPACE_LOANS];
    size_t loan_count;
};

static inline NumberCache *decimal_workspace(Runtime *runtime) {
    if (UNLIKELY(runtime->number_cache == NULL)) {
        runtime->number_cache = heap_allocate_zeroed(&runtime->heap, sizeof(NumberCache));
    }
    return runtime->number_cache;
}

/* The number of the limb that holds `place`. The bias makes the division round down. */
ALWAYS_INLINE int64_t decimal_limb_of(int64_t place) {
    const int64_t bias = INT64_C(1) << 57;
    return (int64_t)((uint64_t)(place + bias * LIMB_DIGITS) / LIMB_DIGITS) - bias;
}

ALWAYS_INLINE Limb decimal_limb(const Decimal *decimal, int64_t number) {
    uint64_t index = (uint64_t)(number - decimal->scale);
    return index < (uint64_t)decimal->count ? decimal->limbs[index] : 0;
}

static inline int64_t decimal_length(const Decimal *decimal) {
    return decimal->top - decimal->exponent;
}

static inline int decimal_sign(const Decimal *decimal) {
    return decimal->count == 0 ? 0 : 1 - 2 * decimal->negative;
}

static inline bool decimal_overflows(const Decimal *decimal) {
    return decimal->top - 1 > NUMERIC_MAX_EXPONENT;
}

static inline bool decimal_underflows(const Decimal *decimal) {
    return decimal->top - 1 < -NUMERIC_MAX_EXPONENT;
}

/* Whether the standard writes a result that has been rounded to `digits` with an exponent. */
static inline bool decimal_is_exponential(const Decimal *decimal, int64_t digits) {
    return decimal->top > digits || decimal->top < -5;
}

/* Leaves out the limbs of zero at either end, and finds `top`. */
ALWAYS_INLINE void decimal_settle(Decimal *decimal) {
    while (decimal->count > 0 && decimal->limbs[decimal->count - 1] == 0) {
        decimal->count--;
    }
    if (UNLIKELY(decimal->count == 0)) {
        *decimal = (Decimal){0};
        return;
    }
    while (UNLIKELY(decimal->limbs[0] == 0)) {
        decimal->limbs++;
        decimal->scale++;
        decimal->count--;
    }
    decimal->top = ((int64_t)decimal->scale + decimal->count - 1) * LIMB_DIGITS +
                   text_count_digits(decimal->limbs[decimal->count - 1]);
}

ALWAYS_INLINE void decimal_from_small(Decimal *decimal, Small small, Limb limbs[2]) {
    if (small.exponent == 0 && small.magnitude - 1 < LIMB_BASE - 1) {
        limbs[0] = small.magnitude;
        *decimal = (Decimal){small_top(small), limbs, .negative = small.negative, .count = 1};
        return;
    }
    int32_t scale = (int32_t)decimal_limb_of(small.exponent);
    uint64_t shift = tens_power(small.exponent - scale * LIMB_DIGITS);
    limbs[1] = limbs_split((Wide)small.magnitude * shift, &limbs[0]);
    Decimal result = {0, limbs, small.exponent, scale, small.negative, 2};
    decimal_settle(&result);
    *decimal = result;
}

bool decimal_to_small(const Decimal *decimal, Small *small);

/* The place of the last digit that is not zero. */
int64_t decimal_last_place(const Decimal *decimal);

/* Moves `decimal` into `buffer`, where it may be changed, without the digits below `place`. */
void decimal_truncate(Runtime *runtime, Decimal *decimal, int64_t place, LimbBuffer *buffer);

/* These round half up, in place: to a place, or to a count of digits. */
void decimal_round_at(Decimal *decimal, int64_t place);
void decimal_round(Decimal *decimal, int64_t digits);

/* The operators. Only addition takes operands of any length: the others expect them cut to
 * `digits` + 1 digits. No divisor is zero. */
void decimal_add(Runtime *runtime, Decimal *sum, const Decimal *left, const Decimal *right,
                 bool subtract, int64_t digits);
void decimal_multiply(Runtime *runtime, Decimal *product, const Decimal *left, const Decimal *right,
                      int64_t digits);
void decimal_divide(Runtime *runtime, Decimal *quotient, const Decimal *left, const Decimal *right,
                    int64_t digits);

/* Gives the whole quotient or the remainder. False if the quotient has more than `digits`. */
bool decimal_divide_whole(Runtime *runtime, Decimal *result, const Decimal *left,
                          const Decimal *right, bool remainder, int64_t digits);

/* `power` is whole, and not negative if `base` is zero. The work stops as soon as it overflows or
 * underflows, leaving a result of which only that can be asked. */
void decimal_power(Runtime *runtime, Decimal *result, const Decimal *base, const Decimal *power,
                   int64_t digits);

/* The sign of the difference at `digits`. */
int decimal_compare(Runtime *runtime, const Decimal *left, const Decimal *right, int64_t digits);

/* Puts the magnitude of a whole number in the workspace's `words`, and returns their count. */
size_t decimal_to_binary(Runtime *runtime, const Decimal *decimal);

/* The reverse. `words` has room for one more, and is spoilt. */
void decimal_from_binary(Runtime *runtime, Decimal *decimal, uint64_t *words, size_t count);
