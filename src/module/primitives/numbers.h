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
    X(vm, float_compare, "i", "nff", "")
