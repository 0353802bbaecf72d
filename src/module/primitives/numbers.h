/* Primitives for conversions, for arithmetic that has no instruction, and for rxmath. */
#pragma once

#define NUMBER_PRIMITIVES(X)                                                    \
    /* Conversions. One that cannot be made raises CONVERSION_ERROR. */         \
    X(vm, string_of_int, "s", "i", "", FIXED)                                   \
    X(vm, string_of_float, "s", "nf", "", FIXED)                                \
    X(vm, string_of_decimal, "s", "nd", "", SCAN)                               \
    X(vm, int_of_string, "i", "s", "", SCAN)                                    \
    X(vm, int_of_float, "i", "f", "", FIXED)                                    \
    X(vm, int_of_decimal, "i", "d", "", SCAN)                                   \
    X(vm, float_of_string, "f", "s", "", SCAN)                                  \
    X(vm, float_of_decimal, "f", "d", "", SCAN)                                 \
    X(vm, decimal_of_string, "d", "ns", "", SCAN)                               \
    X(vm, decimal_of_int, "d", "ni", "", FIXED)                                 \
    X(vm, decimal_of_float, "d", "nf", "", FIXED)                               \
    X(vm, int_power, "i", "ii", "", FIXED)                                      \
    X(vm, float_power, "f", "ff", "", FIXED)                                    \
    X(vm, float_quotient, "f", "ff", "", FIXED)                                 \
    X(vm, float_remainder, "f", "ff", "", FIXED)                                \
    X(vm, decimal_add, "d", "ndd", "", SCAN)                                    \
    X(vm, decimal_subtract, "d", "ndd", "", SCAN)                               \
    X(vm, decimal_multiply, "d", "ndd", "", SCAN)                               \
    X(vm, decimal_divide, "d", "ndd", "", SCAN)                                 \
    X(vm, decimal_quotient, "d", "ndd", "", SCAN)                               \
    X(vm, decimal_remainder, "d", "ndd", "", SCAN)                              \
    X(vm, decimal_power, "d", "ndd", "", SCAN)                                  \
    /* These give -1, 0 or 1. Floats need theirs only if there is some fuzz. */ \
    X(vm, decimal_compare, "i", "ndd", "", SCAN)                                \
    X(vm, float_compare, "i", "nff", "", FIXED)                                 \
    /* The caller's settings. */                                                \
    X(rxfnsb, digits, "i", "n", "", FIXED)                                      \
    X(rxfnsb, fuzz, "i", "n", "", FIXED)                                        \
    X(rxfnsb, form, "s", "n", "", FIXED)                                        \
    X(rxfnsb, numcase, "s", "n", "", FIXED)                                     \
    X(rxfnsb, standard, "s", "n", "", FIXED)                                    \
    /* Numbers, mostly as strings. */                                           \
    X(rxfnsb, abs, "s", "s", "", SCAN)                                          \
    X(rxfnsb, sign, "i", "f", "", FIXED)                                        \
    X(rxfnsb, max, "f", "ff+", "", FIXED)                                       \
    X(rxfnsb, min, "f", "ff+", "", FIXED)                                       \
    X(rxfnsb, trunc, "s", "si", "0", SCAN)                                      \
    X(rxfnsb, format, "s", "siiii", "0, 0, 0, -1", SCAN)                        \
    X(rxfnsb, datatype, "s", "ss", "''", SCAN)                                  \
    X(rxfnsb, random, "i", "iii", "0, -1, -1", FIXED)                           \
    /* Mathematics. */                                                          \
    X(rxmath, acos, "f", "f", "", FIXED)                                        \
    X(rxmath, acosh, "f", "f", "", FIXED)                                       \
    X(rxmath, asin, "f", "f", "", FIXED)                                        \
    X(rxmath, asinh, "f", "f", "", FIXED)                                       \
    X(rxmath, atan, "f", "f", "", FIXED)                                        \
    X(rxmath, atanh, "f", "f", "", FIXED)                                       \
    X(rxmath, cbrt, "f", "f", "", FIXED)                                        \
    X(rxmath, ceil, "f", "f", "", FIXED)                                        \
    X(rxmath, cos, "f", "f", "", FIXED)                                         \
    X(rxmath, cosh, "f", "f", "", FIXED)                                        \
    X(rxmath, erf, "f", "f", "", FIXED)                                         \
    X(rxmath, erfc, "f", "f", "", FIXED)                                        \
    X(rxmath, exp, "f", "f", "", FIXED)                                         \
    X(rxmath, exp2, "f", "f", "", FIXED)                                        \
    X(rxmath, fabs, "f", "f", "", FIXED)                                        \
    X(rxmath, floor, "f", "f", "", FIXED)                                       \
    X(rxmath, lgamma, "f", "f", "", FIXED)                                      \
    X(rxmath, log, "f", "f", "", FIXED)                                         \
    X(rxmath, log10, "f", "f", "", FIXED)                                       \
    X(rxmath, log2, "f", "f", "", FIXED)                                        \
    X(rxmath, pow10, "f", "f", "", FIXED)                                       \
    X(rxmath, round, "f", "f", "", FIXED)                                       \
    X(rxmath, sin, "f", "f", "", FIXED)                                         \
    X(rxmath, sinh, "f", "f", "", FIXED)                                        \
    X(rxmath, sqrt, "f", "f", "", FIXED)                                        \
    X(rxmath, tan, "f", "f", "", FIXED)                                         \
    X(rxmath, tanh, "f", "f", "", FIXED)                                        \
    X(rxmath, tgamma, "f", "f", "", FIXED)                                      \
    X(rxmath, trunc, "f", "f", "", FIXED)                                       \
    X(rxmath, fmod, "f", "ff", "", FIXED)                                       \
    X(rxmath, hypot, "f", "ff", "", FIXED)                                      \
    X(rxmath, pow, "f", "ff", "", FIXED)                                        \
    X(rxmath, pi, "f", "", "", FIXED)                                           \
    X(rxmath, euler, "f", "", "", FIXED)                                        \
    X(rxmath, mean, "f", "F", "", SCAN)                                         \
    X(rxmath, stddev, "f", "F", "", SCAN)                                       \
    X(rxmath, covar, "f", "FF", "", SCAN)                                       \
    X(rxmath, correl, "f", "FF", "", SCAN)                                      \
    X(rxmath, regression, "f", "FF&f&f", "", BULK)                              \
    X(rxmath, crc32, "i", "s", "", SCAN)                                        \
    X(rxmath, djb2, "i", "s", "", SCAN)                                         \
    X(rxmath, fnv1a, "i", "s", "", SCAN)                                        \
    X(rxmath, murmur, "i", "si", "", SCAN)                                      \
    X(rxmath, uuid, "s", "", "", FIXED)                                         \
    X(rxmath, inlinec, "s", "s", "", SCAN)
