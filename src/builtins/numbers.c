/* ABS, FORMAT, MAX, MIN, SIGN and TRUNC. Each first rounds its numbers to DIGITS. */
#include "builtins/argument.h"
#include "value/arithmetic.h"
#include "value/compare.h"
#include "value/number.h"

ALWAYS_INLINE Value number_argument(Runtime *runtime, const Value *arguments, size_t index) {
    if (UNLIKELY(!argument_given(arguments, index))) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 5), TEXT_OF_INTEGER((int64_t)index + 1));
    }
    Value number = number_of(runtime, arguments[index]);
    if (UNLIKELY(number == VALUE_NONE)) {
        bool out_of_range = number_is_out_of_range(runtime, arguments[index]);
        argument_reject(runtime, out_of_range ? ERROR(40, 9) : ERROR(40, 11), arguments, index);
    }
    return number;
}

/* Whether `value` is an integer that rounding leaves alone. */
static bool is_rounded_integer(const Runtime *runtime, Value value) {
    return value_is_integer(value) &&
           (uint64_t)__builtin_llabs(value_integer(value)) < tens_limit(runtime->numeric.digits);
}

ALWAYS_INLINE int sign_of(Value number) {
    Small small;
    return number_to_small(number, &small) ? small_sign(small)
                                           : decimal_sign(&number_object(number)->decimal);
}

Value builtin_sign(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer(sign_of(number_argument(runtime, arguments, 0)));
}

Value builtin_abs(Runtime *runtime, const Value *arguments, size_t count) {
    if (is_rounded_integer(runtime, arguments[0])) {
        return value_from_integer(__builtin_llabs(value_integer(arguments[0])));
    }
    return arithmetic_round(runtime, number_argument(runtime, arguments, 0), true);
}

/* Rounded numbers are compared exactly: FUZZ has no say. */
static int compare_rounded(Runtime *runtime, Value left, Value right) {
    int32_t digits = runtime->numeric.digits;
    if (number_fits(left, digits) && number_fits(right, digits)) {
        return compare_numbers(runtime, left, right, digits + 1);
    }
    Decimal first;
    Decimal second;
    number_round(runtime, left, digits, &first);
    decimal_truncate(runtime, &first, first.exponent, &decimal_workspace(runtime)->left);
    number_round(runtime, right, digits, &second);
    return decimal_compare(runtime, &first, &second, INT64_MAX);
}

/* The first of the arguments that lie furthest in `direction`. */
static NOINLINE Value extreme_number(Runtime *runtime, const Value *arguments, size_t count,
                                     int direction) {
    FuelAttempt outer = fuel_begin(&runtime->fuel, FUEL_REPEATABLE);
    size_t best = 0;
    for (size_t index = 1; index < count; index++) {
        Value leader = number_argument(runtime, arguments, best);
        if (compare_rounded(runtime, number_argument(runtime, arguments, index), leader) ==
            direction) {
            best = index;
        }
    }
    Value result = arithmetic_round(runtime, number_argument(runtime, arguments, best), false);
    fuel_end(&runtime->fuel, outer);
    return result;
}

ALWAYS_INLINE Value extreme(Runtime *runtime, const Value *arguments, size_t count, int direction) {
    int64_t best = value_integer(arguments[0]);
    for (size_t index = 0; index < count; index++) {
        if (!is_rounded_integer(runtime, arguments[index])) {
            return extreme_number(runtime, arguments, count, direction);
        }
        int64_t next = value_integer(arguments[index]);
        best = (direction > 0 ? next > best : next < best) ? next : best;
    }
    return value_from_integer(best);
}

Value builtin_max(Runtime *runtime, const Value *arguments, size_t count) {
    return extreme(runtime, arguments, count, 1);
}

Value builtin_min(Runtime *runtime, const Value *arguments, size_t count) {
    return extreme(runtime, arguments, count, -1);
}

Value builtin_trunc(Runtime *runtime, const Value *arguments, size_t count) {
    Value number = number_argument(runtime, arguments, 0);
    size_t places = argument_count(runtime, arguments, 1, 0);
    Small small;
    if (number_to_small(number, &small)) {
        small = small_round(small, runtime->numeric.digits);
        int64_t excess = -(int64_t)places - small.exponent;
        if (excess >= 0 && (places == 0 || small_top(small) > 0)) {
            return number_from_small(runtime, small_drop(small, (int32_t)excess));
        }
    }
    Decimal decimal;
    number_round(runtime, number, runtime->numeric.digits, &decimal);
    if (decimal.exponent < -(int64_t)places) {
        decimal_truncate(runtime, &decimal, -(int64_t)places, &decimal_workspace(runtime)->left);
    }
    return number_laid_out(runtime, &decimal, &(NumeralLayout){.fraction = places}, 0, 0);
}

enum {
    FORMAT_BEFORE = 1,
    FORMAT_AFTER,
    FORMAT_EXPONENT_WIDTH,
    FORMAT_TRIGGER,
};

#define OMITTED SIZE_MAX

static bool format_is_exponential(const Runtime *runtime, const Decimal *decimal, size_t width,
                                  size_t trigger) {
    int64_t most = trigger == OMITTED ? runtime->numeric.digits : (int64_t)trigger;
    return width != 0 && (most == 0 || decimal_is_exponential(decimal, most));
}

Value builtin_format(Runtime *runtime, const Value *arguments, size_t count) {
    Value number = number_argument(runtime, arguments, 0);
    size_t before = argument_count(runtime, arguments, FORMAT_BEFORE, OMITTED);
    size_t after = argument_count(runtime, arguments, FORMAT_AFTER, OMITTED);
    size_t width = argument_count(runtime, arguments, FORMAT_EXPONENT_WIDTH, OMITTED);
    size_t trigger = argument_count(runtime, arguments, FORMAT_TRIGGER, OMITTED);
    bool engineering = runtime->numeric.engineering;

    Decimal decimal;
    number_round(runtime, number, runtime->numeric.digits, &decimal);
    if (decimal.exponent > 0 && decimal.top <= runtime->numeric.digits) {
        decimal.exponent = 0;
    }
    bool exponential = format_is_exponential(runtime, &decimal, width, trigger);
    NumeralLayout layout =
        numeral_layout(&decimal, exponential ? numeral_exponent(&decimal, engineering) : 0);
    if (after != OMITTED) {
        decimal_round_at(&decimal, layout.exponent - (int64_t)after);
        /* A carry may have moved the exponent, or made one necessary. */
        exponential = exponential || format_is_exponential(runtime, &decimal, width, trigger);
        layout = (NumeralLayout){exponential ? numeral_exponent(&decimal, engineering) : 0, after};
    }

    size_t whole = numeral_whole_length(&decimal, &layout);
    if (whole > before) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 38), TEXT_OF_INTEGER(FORMAT_BEFORE + 1),
                    TEXT(runtime, arguments[0]));
    }
    size_t trailing = 0;
    if (exponential && width != OMITTED) {
        if ((size_t)text_count_digits((uint64_t)__builtin_llabs(layout.exponent)) > width) {
            FAULT_RAISE(&runtime->fault, ERROR(40, 38), TEXT_OF_INTEGER(FORMAT_EXPONENT_WIDTH + 1),
                        TEXT(runtime, arguments[0]));
        }
        layout.exponent_width = width;
        trailing = layout.exponent == 0 ? width + 2 : 0;
    }
    return number_laid_out(runtime, &decimal, &layout, before == OMITTED ? 0 : before - whole,
                           trailing);
}
