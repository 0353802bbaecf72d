/* The standard's arithmetic on coefficients of one word, with intermediates of two.
 *
 * Operands have been cut to `digits` + 1 digits. An operation answers false if its result needs
 * more than a word or is an error, and the caller then turns to decimal.h. */
#pragma once

#include "value/tens.h"
#include "value/value.h"

/* Operands' exponents stay within this, so no result here can overflow or underflow. */
enum {
    SMALL_EXPONENT_LIMIT = 1 << 24
};

typedef struct {
    uint64_t magnitude; /* At most VALUE_INTEGER_MAX. */
    int32_t exponent;
    bool negative;
} Small;

ALWAYS_INLINE Small small_make(int64_t coefficient, int32_t exponent) {
    return (Small){(uint64_t)__builtin_llabs(coefficient), exponent, coefficient < 0};
}

ALWAYS_INLINE int64_t small_coefficient(Small small) {
    int64_t sign = -(int64_t)small.negative;
    return ((int64_t)small.magnitude ^ sign) - sign;
}

ALWAYS_INLINE int small_sign(Small small) {
    return small.magnitude == 0 ? 0 : 1 - 2 * small.negative;
}

ALWAYS_INLINE bool small_exponent_fits(int64_t exponent) {
    return exponent >= -SMALL_EXPONENT_LIMIT && exponent <= SMALL_EXPONENT_LIMIT;
}

/* The place just above the first digit. */
ALWAYS_INLINE int32_t small_top(Small small) {
    return small.exponent + text_count_digits(small.magnitude);
}

/* Drops the last `count` digits, which may be more than there are. */
ALWAYS_INLINE Small small_drop(Small small, int32_t count) {
    small.magnitude = count < TENS_MOST ? tens_drop(small.magnitude, count) : 0;
    small.exponent += count;
    return small;
}

ALWAYS_INLINE Small small_truncate(Small small, int32_t digits) {
    return small.magnitude < tens_limit(digits)
               ? small
               : small_drop(small, text_count_digits(small.magnitude) - digits);
}

/* Rounding up may have turned all nines into one digit too many. */
ALWAYS_INLINE Small small_after_rounding(Small small, int32_t digits) {
    if (UNLIKELY(small.magnitude == tens_power(digits))) {
        small.magnitude = tens_power(digits - 1);
        small.exponent++;
    }
    return small;
}

/* The magnitude may be anything below 2^62. */
ALWAYS_INLINE Small small_round(Small small, int32_t digits) {
    if (small.magnitude < tens_limit(digits)) {
        return small;
    }
    int32_t excess = text_count_digits(small.magnitude) - digits;
    small.magnitude = tens_drop(small.magnitude + tens_half(excess), excess);
    small.exponent += excess;
    return small_after_rounding(small, digits);
}

ALWAYS_INLINE Small small_strip(Small small) {
    small.exponent += tens_strip(&small.magnitude);
    return small;
}

ALWAYS_INLINE bool small_add(Small left, Small right, int32_t digits, Small *sum) {
    if (UNLIKELY(left.magnitude == 0 || right.magnitude == 0)) {
        *sum = small_round(left.magnitude == 0 ? right : left, digits);
        return true;
    }
    Small coarse = left.exponent >= right.exponent ? left : right;
    Small fine = left.exponent >= right.exponent ? right : left;
    int32_t shift = coarse.exponent - fine.exponent;
    int32_t room = (digits < TENS_MOST ? digits : TENS_MOST) - shift;
    if (room <= 0 || coarse.magnitude >= tens_power(room)) {
        /* Together they span more than `digits`, so one more is kept and the rest ignored. */
        if (UNLIKELY(digits >= TENS_MOST)) {
            return false;
        }
        int32_t fill = digits + 1 - text_count_digits(coarse.magnitude);
        fine = small_drop(fine, shift - fill);
        shift = fill;
    }
    uint64_t aligned = coarse.magnitude * tens_power(shift);
    *sum = (Small){aligned + fine.magnitude, fine.exponent, coarse.negative};
    uint64_t widest = sum->magnitude;
    if (coarse.negative != fine.negative) {
        bool flips = aligned < fine.magnitude;
        widest = flips ? fine.magnitude : aligned;
        sum->magnitude = widest - (flips ? aligned : fine.magnitude);
        sum->negative ^= flips;
    }
    /* Digits are counted from the operands' first, or from a carry, even if they have cancelled. */
    if (widest < tens_limit(digits)) {
        return sum->magnitude <= VALUE_INTEGER_MAX;
    }
    if (UNLIKELY(digits >= TENS_MOST)) {
        return false;
    }
    if (UNLIKELY(sum->magnitude + 5 >= tens_power(digits + 1))) {
        *sum = (Small){(sum->magnitude + 50) / 100, sum->exponent + 2, sum->negative};
    } else {
        sum->magnitude = (sum->magnitude + 5) / 10;
        sum->exponent++;
    }
    return true;
}

ALWAYS_INLINE bool small_multiply(Small left, Small right, int32_t digits, Small *product) {
    Wide wide = (Wide)left.magnitude * right.magnitude;
    *product =
        (Small){(uint64_t)wide, left.exponent + right.exponent, left.negative != right.negative};
    if (LIKELY(wide <= VALUE_INTEGER_MAX)) {
        *product = small_round(*product, digits);
        return true;
    }
    if (digits >= TENS_MOST) {
        return false;
    }
    int32_t excess =
        text_count_digits(left.magnitude) + text_count_digits(right.magnitude) - 1 - digits;
    excess += wide >= (Wide)tens_power(digits) * tens_power(excess);
    product->magnitude = tens_drop_wide(wide + tens_half(excess), excess);
    product->exponent += excess;
    *product = small_after_rounding(*product, digits);
    return true;
}

ALWAYS_INLINE bool small_divide(Small left, Small right, int32_t digits, Small *quotient) {
    if (UNLIKELY(left.magnitude == 0 || right.magnitude == 0)) {
        *quotient = left;
        return right.magnitude != 0;
    }
    /* With both operands filled out to the same length, the quotient's length is known. */
    uint64_t dividend = left.magnitude * tens_power(TENS_MOST - text_count_digits(left.magnitude));
    uint64_t divisor = right.magnitude * tens_power(TENS_MOST - text_count_digits(right.magnitude));
    int32_t scale = (digits < TENS_MOST ? digits : TENS_MOST - 1) - (dividend >= divisor);
    uint64_t remainder = 0;
    uint64_t magnitude = wide_divide((Wide)dividend * tens_power(scale), divisor, &remainder);
    if (digits >= TENS_MOST && remainder != 0) {
        return false;
    }
    magnitude += remainder >= divisor - remainder;
    *quotient = small_strip((Small){magnitude, small_top(left) - small_top(right) - scale,
                                    left.negative != right.negative});
    return true;
}

ALWAYS_INLINE bool small_divide_whole(Small left, Small right, int32_t digits, Small *quotient,
                                      Small *remainder) {
    int32_t shift = left.exponent - right.exponent;
    if (UNLIKELY(shift > TENS_MOST || shift < -TENS_MOST)) {
        return false;
    }
    Wide dividend = (Wide)left.magnitude * tens_power(shift > 0 ? shift : 0);
    Wide divisor = (Wide)right.magnitude * tens_power(shift < 0 ? -shift : 0);
    *quotient = (Small){0, 0, left.negative != right.negative};
    *remainder = left;
    if (dividend >= divisor) {
        if (UNLIKELY(dividend >> 64 >= divisor)) {
            return false;
        }
        quotient->magnitude = wide_divide(dividend, (uint64_t)divisor, &remainder->magnitude);
        remainder->exponent = shift > 0 ? right.exponent : left.exponent;
    }
    *remainder = small_round(*remainder, digits);
    return quotient->magnitude < tens_limit(digits) && quotient->magnitude <= VALUE_INTEGER_MAX;
}

ALWAYS_INLINE bool small_power(Small base, Small power, int32_t digits, Small *result) {
    if (power.exponent != 0 || power.magnitude >= tens_limit(digits) || power.magnitude == 0 ||
        base.magnitude == 0) {
        return false;
    }
    int32_t working = digits + text_count_digits(power.magnitude) + 1;
    Small partial = base;
    for (int bit = 62 - __builtin_clzll(power.magnitude); bit >= 0; bit--) {
        if (!small_multiply(partial, partial, working, &partial) ||
            ((power.magnitude >> bit & 1) && !small_multiply(partial, base, working, &partial)) ||
            !small_exponent_fits(partial.exponent)) {
            return false;
        }
    }
    if (power.negative && !small_divide(small_make(1, 0), partial, working, &partial)) {
        return false;
    }
    partial = small_round(partial, digits);
    *result = partial.exponent == 0 ? partial : small_strip(partial);
    return true;
}

/* Orders two coefficients of any length, the first `shift` places up, by way of floating point.
 * Zero means that they are too close to tell: within a millionth, where DIGITS may have a say. */
ALWAYS_INLINE int small_order_roughly(int64_t left, int64_t right, int32_t shift, int32_t digits) {
    shift = shift > TENS_SCALE_MOST ? TENS_SCALE_MOST : shift;
    shift = shift < -TENS_SCALE_MOST ? -TENS_SCALE_MOST : shift;
    double difference = (double)left * tens_scales[shift + TENS_SCALE_MOST] - (double)right;
    if (digits < 8 || __builtin_fabs(difference) <= __builtin_fabs((double)right) * 1e-6) {
        return 0;
    }
    return difference > 0 ? 1 : -1;
}
