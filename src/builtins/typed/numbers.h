/* Conversions between typed code's numbers and strings, for the primitives that share them. */
#pragma once

#include "module/context.h"
#include "value/nearest.h"
#include "value/number.h"

enum {
    NUMBERS_FLOAT_DIGITS = 15, /* The most that a float is shown with. */
};

static inline Precision numbers_precision(Value context) {
    return (Precision){(int32_t)size_max(context & CONTEXT_DIGITS, 1),
                       (context & CONTEXT_CLASSIC) == 0};
}

static inline Value numbers_string_of_int(Runtime *runtime, int64_t integer) {
    return LIKELY(integer >= -VALUE_INTEGER_MAX && integer <= VALUE_INTEGER_MAX)
               ? value_from_integer(integer)
               : number_from_wide(runtime, integer);
}

Value numbers_string_of_float(Runtime *runtime, Value context, double number);

/* These raise CONVERSION_ERROR. */
int64_t numbers_int_of_string(Runtime *runtime, Value string);
double numbers_float_of_string(Runtime *runtime, Value string);
