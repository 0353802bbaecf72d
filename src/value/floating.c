/* Everyday numbers are converted by one exact operation. The C library does the rest, and is given
 * and asked for no decimal point. */
#include "value/floating.h"

#include "value/aggregate.h"
#include "value/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_EXACT_POWER = 22, /* Of ten, in a float. */
    MOST_DECIDING = 768,   /* Later digits matter only by not being all zeros. */
    FRACTION_BITS = DBL_MANT_DIG - 1,
    EXPONENT_BIAS = DBL_MAX_EXP - 1,
};

static const double powers[MOST_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

bool floating_scan(Text text, Numeral *numeral) {
    if (numeral_scan(text, numeral) != NUMERAL_VALID) {
        return false;
    }
    const char *first = text.bytes;
    while (text_is_blank(*first)) {
        first++;
    }
    return (*first != '-' && *first != '+') || !text_is_blank(first[1]);
}

/* There is room after the digits, which are not all zeros, for an exponent. */
static bool read_digits(char *start, char *end, int64_t exponent, bool negative, double *number) {
    *end++ = 'E';
    *text_put_integer(end, exponent) = '\0';
    double magnitude = strtod(start, NULL);
    *number = negative ? -magnitude : magnitude;
    return magnitude > 0 && magnitude <= DBL_MAX;
}

bool floating_of_small(Small small, double *number) {
    if (small.magnitude == 0) {
        *number = small.negative ? -0.0 : 0.0;
        return true;
    }
    if (small.exponent == 0 ||
        (small.magnitude <= VALUE_COEFFICIENT_MAX && abs(small.exponent) <= MOST_EXACT_POWER)) {
        double coefficient = (double)small_coefficient(small);
        *number = small.exponent < 0 ? coefficient / powers[-small.exponent]
                                     : coefficient * powers[small.exponent];
        return true;
    }
    char digits[2 * sizeof(TextBuffer)];
    return read_digits(digits, text_put_digits(digits, small.magnitude), small.exponent,
                       small.negative, number);
}

bool floating_of_numeral(const Numeral *numeral, double *number) {
    Small small = {.negative = numeral->negative};
    size_t length = numeral->whole.length + numeral->fraction.length;
    if (length == 0 || numeral_to_small(numeral, &small)) {
        return floating_of_small(small, number);
    }
    char digits[MOST_DECIDING + sizeof(TextBuffer)];
    size_t count = 0;
    bool inexact = false;
    const Text runs[] = {numeral->whole, numeral->fraction};
    for (size_t run = 0; run < COUNT_OF(runs); run++) {
        size_t kept = size_min(runs[run].length, MOST_DECIDING - count);
        text_copy(digits + count, (Text){runs[run].bytes, kept});
        count += kept;
        const char *end = text_end(runs[run]);
        inexact |= lanes_first(runs[run].bytes + kept, end, lanes_unequal, "0") != end;
    }
    if (inexact) {
        digits[count++] = '1';
    }
    return read_digits(digits, digits + count, numeral->exponent + (int64_t)(length - count),
                       numeral->negative, number);
}

bool floating_of_value(Runtime *runtime, Value value, double *number) {
    Small small;
    if (number_to_small(value, &small)) {
        return floating_of_small(small, number);
    }
    TextBuffer buffer;
    Numeral numeral;
    return floating_scan(string_text(runtime, value, &buffer), &numeral) &&
           floating_of_numeral(&numeral, number);
}

static NOINLINE Small print_digits(double number, int digits) {
    TextBuffer buffer;
    (void)snprintf(buffer.bytes, sizeof buffer.bytes, "%.*E", digits - 1, number);
    Small small = {.negative = number < 0};
    const char *at = buffer.bytes;
    for (; *at != 'E'; at++) {
        if (text_is_digit(*at)) {
            small.magnitude = small.magnitude * 10 + (uint64_t)(*at - '0');
        }
    }
    small.exponent = (int32_t)strtol(at + 1, NULL, 10) - (digits - 1);
    return small;
}

/* The float is `mantissa` over two to the `shift`. Scaled by ten to the `scale`, it still fits two
 * words, and so is exact. A tie goes to even. */
static uint64_t scaled(uint64_t mantissa, int shift, int scale) {
    int first = scale < TENS_MOST ? scale : TENS_MOST;
    Wide product = (Wide)mantissa * tens_power(first) * tens_power(scale - first);
    Wide below_half = ((Wide)1 << (shift - 1)) - 1;
    return (uint64_t)((product + below_half + (product >> shift & 1)) >> shift);
}

static int binary_exponent(double number) {
    return (int)(aggregate_word(__builtin_fabs(number)) >> FRACTION_BITS) - EXPONENT_BIAS;
}

/* The place of the first digit, or the one below. */
static int estimate_place(double number) {
    return binary_exponent(number) * 78913 >> 18;
}

Small floating_to_small(double number, int digits) {
    int64_t integer = 0;
    if (__builtin_fabs(number) < powers[digits] && floating_to_integer(number, &integer)) {
        return small_make(integer, 0);
    }
    const uint64_t unit = UINT64_C(1) << FRACTION_BITS;
    int power = binary_exponent(number);
    int scale = digits - 1 - estimate_place(number);
    if (scale < 1 || scale > MOST_EXACT_POWER || power >= FRACTION_BITS) {
        return print_digits(number, digits);
    }
    uint64_t mantissa = aggregate_word(number) % unit + unit;
    uint64_t magnitude = scaled(mantissa, FRACTION_BITS - power, scale);
    if (magnitude >= tens_power(digits)) {
        magnitude = scaled(mantissa, FRACTION_BITS - power, --scale);
    }
    return (Small){magnitude, -scale, number < 0};
}

static double power_of_ten(int place) {
    double power = 0;
    floating_of_small(small_make(1, place), &power);
    return power;
}

Small floating_to_shown(double number, int digits) {
    int64_t integer = 0;
    int place = estimate_place(number);
    if (place < DBL_MIN_10_EXP ||
        (__builtin_fabs(number) < powers[digits] && floating_to_integer(number, &integer))) {
        return floating_to_small(number, digits);
    }
    place += __builtin_fabs(number) >= power_of_ten(place + 1);
    double quotient = number / power_of_ten(place);
    if (UNLIKELY(__builtin_fabs(quotient) > 9.99) && place < DBL_MAX_10_EXP) {
        /* Where the logarithm rounds up to the next place, cREXX gets here by way of that. */
        double fraction = number / power_of_ten(place + 1);
        double logarithm = place + 1 + (__builtin_fabs(fraction) - 1) * M_LOG10E;
        quotient = logarithm == place + 1 ? fraction * 10 : quotient;
    }
    Small shown = floating_to_small(quotient, digits);
    shown.exponent += place;
    return shown;
}
