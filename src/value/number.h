/* Numbers: recognising them in strings, and the heap form for those too large to be inline.
 *
 * Here a "number" is an inline integer, an inline decimal or a Number, and never a string. */
#pragma once

#include "value/numeral.h"
#include "value/string.h"

/* One that a Small can hold has no limbs: its `decimal` has a count of zero, and storage[0] is its
 * magnitude. */
typedef struct Number {
    Object object;
    char *text; /* Null until it is needed. */
    Decimal decimal;
    Limb storage[];
} Number;

static inline bool number_is_inline(Value value) {
    return value_is_integer(value) || value_is_decimal(value);
}

static inline bool number_is_heap(Value value) {
    return value_is_object(value) && value_object(value)->kind == OBJECT_NUMBER;
}

static inline Number *number_object(Value value) {
    return (Number *)value_object(value);
}

/* Whether a short string has no digit, which is how nearly all that are not numbers are known. */
static inline bool number_is_ruled_out(Value value) {
    const uint64_t ones = 0x0001010101010101;
    uint64_t offsets = value ^ ones * '0';
    return value_is_short(value) && ((offsets - ones * 10) & ~offsets & ones * 0x80) == 0;
}

Value number_parse(Runtime *runtime, Value string);

/* The number that `value` spells, unrounded, or VALUE_NONE if it is not one. It is borrowed from
 * `value`, or for a short string such as 1E+999 from the runtime, which keeps the last few. */
ALWAYS_INLINE Value number_of(Runtime *runtime, Value value) {
    if (value_is_object(value)) {
        if (value_object(value)->kind == OBJECT_NUMBER) {
            return value;
        }
        Value known = string_of(value)->number;
        if (known != VALUE_NONE) {
            return known == VALUE_VOID ? VALUE_NONE : known;
        }
    } else if (!value_is_short(value)) {
        return value;
    }
    return number_parse(runtime, value);
}

/* Whether a value that is not a number fails only by the size of its exponent. */
bool number_is_out_of_range(Runtime *runtime, Value value);

/* False unless `value` is a number that a Small can hold. */
ALWAYS_INLINE bool number_to_small(Value value, Small *small) {
    if (value_is_decimal(value)) {
        *small = small_make(value_coefficient(value), value_exponent(value));
    } else if (value_is_integer(value)) {
        *small = small_make(value_integer(value), 0);
    } else if (number_is_heap(value) && number_object(value)->decimal.count == 0) {
        const Number *number = number_object(value);
        *small = (Small){number->storage[0], (int32_t)number->decimal.exponent,
                         number->decimal.negative};
    } else {
        return false;
    }
    return true;
}

/* Room to see a number that has no limbs of its own as a Decimal. */
typedef struct {
    Decimal decimal;
    Limb limbs[2];
} NumberView;

ALWAYS_INLINE const Decimal *number_view(Value number, NumberView *view) {
    Small small;
    if (!number_to_small(number, &small)) {
        return &number_object(number)->decimal;
    }
    decimal_from_small(&view->decimal, small, view->limbs);
    return &view->decimal;
}

/* The number rounded to `digits`, in the workspace's `result`, where it may be changed. */
Decimal number_rounded(Runtime *runtime, Value number, int64_t digits);

/* Whether `value` is a whole number that needs no exponent once rounded to `digits`. If so, `whole`
 * is as from number_rounded(). */
bool number_to_whole_decimal(Runtime *runtime, Value value, int64_t digits, Decimal *whole);

/* Whether `value` is a whole number once rounded to the current DIGITS (or to 18 if `wide` and that
 * is more), as counts and positions must be. A magnitude beyond VALUE_INTEGER_MAX is clamped. */
bool number_to_whole(Runtime *runtime, Value value, bool wide, int64_t *whole);

/* The number with exactly this coefficient and exponent. */
Value number_from_small(Runtime *runtime, Small small);
Value number_from_decimal(Runtime *runtime, const Decimal *decimal);

/* The value that is `decimal` written in `layout`, between that many spaces. */
Value number_laid_out(Runtime *runtime, const Decimal *decimal, const NumeralLayout *layout,
                      size_t before, size_t after);

/* Raises LOSTDIGITS, with `operand`, if its `number` has digits other than zeros past DIGITS. */
void number_check_lost_digits(Runtime *runtime, Value operand, Value number);

/* Its canonical spelling, which it keeps. */
Text number_text(Runtime *runtime, Number *number);

/* The length of that, without making it. */
size_t number_length(Runtime *runtime, Number *number);

/* Fills its caches and marks it, and what it holds, immortal. */
void number_make_immortal(Runtime *runtime, Number *number);

void number_destroy(Runtime *runtime, Number *number);
