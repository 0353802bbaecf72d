/* Floats to and from decimal digits. Nothing here depends on the locale. */
#pragma once

#include "value/numeral.h"

/* The number that typed code reads in `text`. It is a Rexx number with no blank after its sign. */
bool floating_scan(Text text, Numeral *numeral);

/* These give the nearest float. They fail if the number is too large or too small to have one. */
bool floating_of_small(Small small, double *number);
bool floating_of_numeral(const Numeral *numeral, double *number);

/* For any value: whether it spells such a number, and one that has a float. */
bool floating_of_value(Runtime *runtime, Value value, double *number);

/* A finite float, rounded to at most 17 digits. */
Small floating_to_small(double number, int digits);

/* The digits that cREXX shows. It rounds the float's quotient by a power of ten, so the last of 15
 * is now and then one out. */
Small floating_to_shown(double number, int digits);

/* Whether a float is whole, and is in the range of an int. */
static inline bool floating_to_integer(double number, int64_t *integer) {
    if (!(number >= -0x1p63 && number < 0x1p63)) {
        return false;
    }
    *integer = (int64_t)number;
    return (double)*integer == number;
}

/* Without its fraction. */
static inline double floating_truncate(double number) {
    return __builtin_fabs(number) < 0x1p52 ? __builtin_copysign((double)(int64_t)number, number)
                                           : number;
}
