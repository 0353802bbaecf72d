/* Primitives for conversions, for arithmetic that has no instruction, and for rxmath. */
#pragma once

#define NUMBER_PRIMITIVES(X)                                                    \
    /* Conversions. One that cannot be made raises CONVERSION_ERROR. */         \
    X(vm, string_of_int, "s", "i", "")                                          \
    X(vm, string_of_float, "s", "nf", "")                                       \
    X(vm, string_of_decimal, "s", "nd", "")                                     \
    X(vm, int_of_string, "i", "s", "")                                          \
    X(vm, int_of_float, "i", "f", "")                                           \
    X(vm, int_of_decimal, "i", "d", "")                                         \
    X(vm, float_of_string, "f", "s", "")                                        \
    X(vm, float_of_decimal, "f", "d", "")                                       \
    X(vm, decimal_of_string, "d", "ns", "")                                     \
    X(vm, decimal_of_int, "d", "ni", "")                                        \
    X(vm, decimal_of_float, "d", "nf", "")                                      \
    X(vm, int_power, "i", "ii", "")                                             \
    X(vm, float_power, "f", "ff", "")                                           \
    X(vm, float_quotient, "f", "ff", "")                                        \
    X(vm, float_remainder, "f", "ff", "")                                       \
    X(vm, decimal_add, "d", "ndd", "")                                          \
    X(vm, decimal_subtract, "d", "ndd", "")                                     \
    X(vm, decimal_multiply, "d", "ndd", "")                                     \
    X(vm, decimal_divide, "d", "ndd", "")                                       \
    X(vm, decimal_quotient, "d", "ndd", "")                                     \
    X(vm, decimal_remainder, "d", "ndd", "")                                    \
    X(vm, decimal_power, "d", "ndd", "")                                        \
    /* These give -1, 0 or 1. Floats need theirs only if there is some fuzz. */ \
    X(vm, decimal_compare, "i", "ndd", "")                                      \
    X(vm, float_compare, "i", "nff", "")                                        \
    /* The caller's settings. */                                                \
    X(rxfnsb, digits, "i", "n", "")                                             \
    X(rxfnsb, fuzz, "i", "n", "")                                               \
    X(rxfnsb, form, "s", "n", "")                                               \
    X(rxfnsb, numcase, "s", "n", "")                                            \
    X(rxfnsb, standard, "s", "n", "")                                           \
    /* Numbers, mostly as strings. */                                           \
    X(rxfnsb, abs, "s", "s", "")                                                \
    X(rxfnsb, sign, "i", "f", "")                                               \
    X(rxfnsb, max, "f", "ff+", "")                                              \
    X(rxfnsb, min, "f", "ff+", "")                                              \
    X(rxfnsb, trunc, "s", "si", "0")                                            \
    X(rxfnsb, format, "s", "siiii", "0, 0, 0, -1")                              \
    X(rxfnsb, datatype, "s", "ss", "''")                                        \
    X(rxfnsb, random, "i", "iii", "0, -1, -1")                                  \
    /* Mathematics. */                                                          \
    X(rxmath, acos, "f", "f", "")                                               \
    X(rxmath, acosh, "f", "f", "")                                              \
    X(rxmath, asin, "f", "f", "")                                               \
    X(rxmath, asinh, "f", "f", "")                                              \
    X(rxmath, atan, "f", "f", "")                                               \
    X(rxmath, atanh, "f", "f", "")                                              \
    X(rxmath, cbrt, "f", "f", "")                                               \
    X(rxmath, ceil, "f", "f", "")                                               \
    X(rxmath, cos, "f", "f", "")                                                \
    X(rxmath, cosh, "f", "f", "")                                               \
    X(rxmath, erf, "f", "f", "")                                                \
    X(rxmath, erfc, "f", "f", "")                                               \
    X(rxmath, exp, "f", "f", "")                                                \
    X(rxmath, exp2, "f", "f", "")                                               \
    X(rxmath, fabs, "f", "f", "")                                               \
    X(rxmath, floor, "f", "f", "")                                              \
    X(rxmath, lgamma, "f", "f", "")                                             \
    X(rxmath, log, "f", "f", "")                                                \
    X(rxmath, log10, "f", "f", "")                                              \
    X(rxmath, log2, "f", "f", "")                                               \
    X(rxmath, pow10, "f", "f", "")                                              \
    X(rxmath, round, "f", "f", "")                                              \
    X(rxmath, sin, "f", "f", "")                                                \
    X(rxmath, sinh, "f", "f", "")                                               \
    X(rxmath, sqrt, "f", "f", "")                                               \
    X(rxmath, tan, "f", "f", "")                                                \
    X(rxmath, tanh, "f", "f", "")                                               \
    X(rxmath, tgamma, "f", "f", "")                                             \
    X(rxmath, trunc, "f", "f", "")                                              \
    X(rxmath, fmod, "f", "ff", "")                                              \
    X(rxmath, hypot, "f", "ff", "")                                             \
    X(rxmath, pow, "f", "ff", "")                                               \
    X(rxmath, pi, "f", "", "")                                                  \
    X(rxmath, euler, "f", "", "")                                               \
    X(rxmath, mean, "f", "F", "")                                               \
    X(rxmath, stddev, "f", "F", "")                                             \
    X(rxmath, covar, "f", "FF", "")                                             \
    X(rxmath, correl, "f", "FF", "")                                            \
    X(rxmath, regression, "f", "FF&f&f", "")                                    \
    X(rxmath, crc32, "i", "s", "")                                              \
    X(rxmath, djb2, "i", "s", "")                                               \
    X(rxmath, fnv1a, "i", "s", "")                                              \
    X(rxmath, murmur, "i", "si", "")                                            \
    X(rxmath, uuid, "s", "", "")                                                \
    X(rxmath, inlinec, "s", "s", "")
