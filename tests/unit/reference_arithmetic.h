/* The standard's arithmetic (ANSI X3.274-1996, section 7.4.10) on arrays of digits, with no thought
 * for speed and no code in common with the product.
 *
 * It departs from the standard's own code only as docs/arithmetic.md says. */
#pragma once

#include "check.h"

#include <stdbool.h>
#include <string.h>

enum {
    REFERENCE_DIGITS = 2048,
    REFERENCE_TEXT = REFERENCE_DIGITS + 32,
    REFERENCE_MAX_EXPONENT = 999999999,
};

typedef struct {
    bool negative;
    long long exponent;
    int length;                           /* Zero has no digits. */
    signed char digits[REFERENCE_DIGITS]; /* The last first. */
} Reference;

static int digit_at(const Reference *number, long long place) {
    long long index = place - number->exponent;
    return index >= 0 && index < number->length ? number->digits[index] : 0;
}

static long long top_of(const Reference *number) {
    return number->exponent + number->length;
}

static void trim(Reference *number) {
    while (number->length > 0 && number->digits[number->length - 1] == 0) {
        number->length--;
    }
}

/* Appends zeros, or drops digits, so that the last digit is at `place`. */
static void move_end(Reference *number, long long place) {
    long long length = number->length == 0 ? 0 : top_of(number) - place;
    CHECK(length < REFERENCE_DIGITS);
    signed char digits[REFERENCE_DIGITS];
    for (int i = 0; i < length; i++) {
        digits[i] = (signed char)digit_at(number, place + i);
    }
    number->length = length > 0 ? (int)length : 0;
    number->exponent = place;
    memcpy(number->digits, digits, (size_t)number->length);
}

/* Adds `sign` times the digits of `term` to those of `sum`, which must not go below zero. */
static void accumulate(Reference *sum, const Reference *term, int sign) {
    int carry = 0;
    int i = 0;
    for (; i < sum->length || i < term->length || carry > 0; i++) {
        CHECK(i < REFERENCE_DIGITS);
        int digit = (i < sum->length ? sum->digits[i] : 0) + carry +
                    (i < term->length ? sign * term->digits[i] : 0);
        carry = digit < 0 ? -1 : digit / 10;
        sum->digits[i] = (signed char)(digit - 10 * carry);
    }
    CHECK(carry == 0);
    sum->length = i;
    trim(sum);
}

static bool digits_are_less(const Reference *a, const Reference *b) {
    if (a->length != b->length) {
        return a->length < b->length;
    }
    int i = a->length - 1;
    while (i >= 0 && a->digits[i] == b->digits[i]) {
        i--;
    }
    return i >= 0 && a->digits[i] < b->digits[i];
}

static void append_digit(Reference *number, int digit) {
    CHECK(number->length < REFERENCE_DIGITS);
    memmove(number->digits + 1, number->digits, (size_t)number->length++);
    number->digits[0] = (signed char)digit;
    trim(number);
}

static void round_off(Reference *number, long long place, int digits) {
    static const Reference one = {.length = 1, .digits = {1}};
    bool up = digit_at(number, place - 1) >= 5;
    move_end(number, place);
    if (up) {
        accumulate(number, &one, 1);
    }
    if (number->length > digits) {
        move_end(number, place + 1);
    }
}

static void round_to(Reference *number, int digits) {
    if (number->length > digits) {
        round_off(number, top_of(number) - digits, digits);
    }
}

static void strip_zeros(Reference *number) {
    int zeros = 0;
    while (zeros < number->length && number->digits[zeros] == 0) {
        zeros++;
    }
    move_end(number, number->exponent + zeros);
}

/* `text` is a number. */
static void prepare(Reference *number, const char *text, int digits) {
    number->negative = false;
    number->exponent = 0;
    number->length = 0;
    for (bool in_fraction = false; *text != '\0'; text++) {
        if (*text == 'e' || *text == 'E') {
            number->exponent += strtoll(text + 1, NULL, 10);
            break;
        }
        number->negative |= *text == '-';
        in_fraction |= *text == '.';
        if (*text >= '0' && *text <= '9') {
            append_digit(number, *text - '0');
            number->exponent -= in_fraction;
        }
    }
    if (number->length > digits + 1) {
        move_end(number, top_of(number) - digits - 1);
    }
}

static void add(Reference *sum, Reference *left, Reference *right, int digits) {
    if (left->length == 0 || right->length == 0) {
        *sum = left->length == 0 ? *right : *left;
        return;
    }
    long long top = top_of(left) > top_of(right) ? top_of(left) : top_of(right);
    long long low = left->exponent < right->exponent ? left->exponent : right->exponent;
    low = low > top - digits - 1 ? low : top - digits - 1;
    move_end(left, low);
    move_end(right, low);
    bool right_is_larger = digits_are_less(left, right);
    *sum = right_is_larger ? *right : *left;
    accumulate(sum, right_is_larger ? left : right, left->negative == right->negative ? 1 : -1);
    long long dropped = (top_of(sum) > top ? top + 1 : top) - low - digits;
    if (dropped > 0) {
        round_off(sum, low + dropped, digits);
    }
}

static void multiply(Reference *product, const Reference *left, const Reference *right) {
    Reference result = {.negative = left->negative != right->negative,
                        .exponent = left->exponent + right->exponent,
                        .length = left->length + right->length};
    CHECK(result.length < REFERENCE_DIGITS);
    for (int i = 0; i < left->length; i++) {
        int carry = 0;
        for (int j = 0; j < right->length; j++) {
            carry += result.digits[i + j] + left->digits[i] * right->digits[j];
            result.digits[i + j] = (signed char)(carry % 10);
            carry /= 10;
        }
        result.digits[i + right->length] = (signed char)carry;
    }
    trim(&result);
    *product = result;
}

/* Long division, for `digits` + 1 digits or down to the units. False if the units are too far. */
static bool divide(Reference *quotient, Reference *remainder, const Reference *left,
                   const Reference *right, int digits, bool whole) {
    *quotient = (Reference){.negative = left->negative != right->negative};
    Reference rest = {.negative = left->negative};
    long long place = top_of(left);
    while (left->length > 0 && quotient->length <= digits && (!whole || place > right->exponent)) {
        append_digit(&rest, digit_at(left, --place));
        int digit = 0;
        for (; !digits_are_less(&rest, right); digit++) {
            accumulate(&rest, right, -1);
        }
        append_digit(quotient, digit);
    }
    quotient->exponent = place - right->exponent;
    if (quotient->length == 0) {
        *remainder = *left;
        return true;
    }
    while (place > left->exponent) {
        append_digit(&rest, digit_at(left, --place));
    }
    rest.exponent = place;
    *remainder = rest;
    return quotient->length <= digits;
}

static int range_error(const Reference *number) {
    return number->length == 0                            ? 0
           : top_of(number) - 1 > REFERENCE_MAX_EXPONENT  ? 42001
           : top_of(number) - 1 < -REFERENCE_MAX_EXPONENT ? 42002
                                                          : 0;
}

static int raise_power(Reference *result, const Reference *base, Reference *power, int digits) {
    static const Reference one = {.length = 1, .digits = {1}};
    round_to(power, digits);
    strip_zeros(power);
    if (power->length > 0 && (power->exponent < 0 || top_of(power) > digits)) {
        return 26008;
    }
    *result = one;
    if (power->length == 0) {
        return 0;
    }
    if (base->length == 0 && power->negative) {
        return 42003;
    }
    long long times = 0;
    for (long long place = top_of(power) - 1; place >= 0; place--) {
        times = times * 10 + digit_at(power, place);
    }
    int working = digits + (int)top_of(power) + 1;
    for (int bit = 62; bit >= 0; bit--) {
        multiply(result, result, result);
        round_to(result, working);
        if (times >> bit & 1) {
            multiply(result, result, base);
            round_to(result, working);
        }
        if (range_error(result) != 0) {
            return (range_error(result) == 42001) != power->negative ? 42001 : 42002;
        }
    }
    if (power->negative) {
        Reference divisor = *result;
        Reference remainder;
        divide(result, &remainder, &one, &divisor, working, false);
        round_to(result, working);
    }
    return 0;
}

static void spell(char *text, const Reference *number, int digits, bool engineering) {
    if (number->length == 0) {
        memcpy(text, "0", 2);
        return;
    }
    long long top = top_of(number);
    long long point = top > digits || top < -5 ? top - 1 : 0;
    while (engineering && point % 3 != 0) {
        point--;
    }
    if (number->negative) {
        *text++ = '-';
    }
    for (long long place = top > point ? top - 1 : point;
         place >= point || place >= number->exponent; place--) {
        if (place == point - 1) {
            *text++ = '.';
        }
        *text++ = (char)('0' + digit_at(number, place));
    }
    *text = '\0';
    if (point != 0) {
        snprintf(text, 24, "E%+lld", point);
    }
}

/* Writes the result and returns zero, or returns an error as 42.3 is 42003. R stands for // and P
 * for **. A power is below 10^18. */
static int reference_operate(char *text, const char *left_text, char symbol, const char *right_text,
                             int digits, bool engineering) {
    Reference left;
    Reference right;
    Reference result;
    Reference other;
    prepare(&left, left_text, digits);
    prepare(&right, right_text, digits);
    int error = 0;
    if (symbol == '+' || symbol == '-') {
        right.negative ^= symbol == '-';
        add(&result, &left, &right, digits);
    } else if (symbol == '*') {
        multiply(&result, &left, &right);
    } else if (symbol == 'P') {
        error = raise_power(&result, &left, &right, digits);
    } else if (right.length == 0) {
        error = 42003;
    } else if (symbol == '/') {
        divide(&result, &other, &left, &right, digits, false);
    } else if (symbol == '%') {
        error = divide(&result, &other, &left, &right, digits, true) ? 0 : 26011;
    } else {
        error = divide(&other, &result, &left, &right, digits, true) ? 0 : 26012;
    }
    if (error != 0) {
        return error;
    }
    round_to(&result, digits);
    if (symbol == '/' || symbol == 'P') {
        strip_zeros(&result);
    }
    spell(text, &result, digits, engineering);
    return range_error(&result);
}

static int reference_compare(const char *left_text, const char *right_text, int digits, int fuzz) {
    Reference left;
    Reference right;
    Reference difference;
    prepare(&left, left_text, digits);
    prepare(&right, right_text, digits);
    right.negative = !right.negative;
    add(&difference, &left, &right, digits - fuzz);
    return difference.length == 0 ? 0 : difference.negative ? -1 : 1;
}
