/* What native code calls, besides the steppers. The module is linked with nothing, so a plan gives
 * it the addresses. All arguments are passed as whole words. */
#pragma once

#include "base/attributes.h"

#define HELPERS(X)          \
    X(arithmetic_add)       \
    X(arithmetic_divide)    \
    X(arithmetic_multiply)  \
    X(arithmetic_power)     \
    X(arithmetic_quotient)  \
    X(arithmetic_remainder) \
    X(arithmetic_subtract)  \
    X(compare_normal)       \
    X(compare_normal_equal) \
    X(compare_strict)       \
    X(concat_append_one)    \
    X(concat_two)           \
    X(crossing_blame)       \
    X(crossing_detour)      \
    X(crossing_exit)        \
    X(crossing_leave)       \
    X(crossing_rejoin)      \
    X(places_try_append)    \
    X(stack_unwatch)        \
    X(steps_complete)       \
    X(text_powers_of_ten)   \
    X(unicode_compare)      \
    X(value_destroy)

typedef struct {
#define X(name) uintptr_t name;
    HELPERS(X)
#undef X
} Helpers;

Helpers helpers_addresses(void);
