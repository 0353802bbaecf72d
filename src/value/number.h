/* Numbers: recognising them in strings, and the heap form for those too large to be inline.
 *
 * Here a "number" is an inline integer, an inline decimal or a Number, and never a string. */
#pragma once

#include "value/numeral.h"
#include "value/string.h"

typedef struct {
    size_t length;
    char bytes[];
} NumberText;

/* One that a Small can hold has no limbs: its `decimal` has a count of zero, and storage[0] is its
 * magnitude. */
typedef struct Number {
    Object object;
    NumberText *text; /* Null until it is needed. */
    Decimal decimal;
    Limb storage[];
} Number;

static inline bool number_is_inline(Value value) {
    return value_is_decimal(value) || value_is_integer(value);
}

ALWAYS_INLINE int64_t number_inline_coefficient(Value number) {
    return value_is_decimal(number) ? value_coefficient(number) : value_integer(number);
}

ALWAYS_INLINE int32_t number_inline_exponent(Value number) {
    return value_is_decimal(number) ? value_exponent(number) : 0;
}

static inline bool number_is_heap(Value value) {
    return value_is_object(value) && value_object(value)->kind == OBJECT_NUMBER;
}

static inline Number *number_object(Value value) {
    return (Number *)value_object(value);
}

/* Whether `value` is a number already, rather than a string that may spell one. */
static inline bool number_is_ready(Value value) {
    return number_is_inline(value) || number_is_heap(value);
}

/* Whether `value` is a number that a Small cannot hold. */
static inline bool number_is_long(Value value) {
    return number_is_heap(value) && number_object(value)->decimal.count != 0;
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

/* `number` is not long. */
ALWAYS_INLINE Small number_small(Value number) {
    if (value_is_decimal(number)) {
        return small_make(value_coefficient(number), value_exponent(number));
    }
    if (value_is_integer(number)) {
        return small_make(value_integer(number), 0);
    }
    const Number *object = number_object(number);
    return (Small){object->storage[0], (int32_t)object->decimal.exponent, object->decimal.negative};
}

/* False unless `value` is a number that a Small can hold. */
ALWAYS_INLINE bool number_to_small(Value value, Small *small) {
    if (!number_is_inline(value) && (!number_is_heap(value) || number_is_long(value))) {
        return false;
    }
    *small = number_small(value);
    return true;
}

/* Whether rounding to `digits` leaves `number` as it is. */
ALWAYS_INLINE bool number_fits(Value number, int32_t digits) {
    return number_is_long(number) ? decimal_length(&number_object(number)->decimal) <= digits
                                  : number_small(number).magnitude < tens_limit(digits);
}

enum {
    NUMBER_WIDE_DIGITS = 2 * LIMB_DIGITS
};

/* False unless `number` is whole as it stands, in at most NUMBER_WIDE_DIGITS digits. */
ALWAYS_INLINE bool number_to_wide(Value number, SignedWide *wide) {
    if (!value_is_object(number)) {
        *wide = value_integer(number);
        return value_is_integer(number);
    }
    const Decimal *decimal = &number_object(number)->decimal;
    if (decimal->exponent != 0 || decimal->top > NUMBER_WIDE_DIGITS) {
        return false;
    }
    Limb low = decimal->count == 2 ? decimal->limbs[0] : 0;
    *wide = (SignedWide)((Wide)decimal->limbs[decimal->count - 1] * LIMB_BASE + low);
    *wide = decimal->negative ? -*wide : *wide;
    return true;
}

/* Room to see a number that has no limbs of its own as a Decimal. */
typedef struct {
    Decimal decimal;
    Limb limbs[2];
} NumberView;

ALWAYS_INLINE const Decimal *number_view(Value number, NumberView *view) {
    if (number_is_long(number)) {
        return &number_object(number)->decimal;
    }
    decimal_from_small(&view->decimal, number_small(number), view->limbs);
    return &view->decimal;
}

/* The number rounded to `digits`, in the workspace's `result`, where it may be changed. */
void number_round(Runtime *runtime, Value number, int32_t digits, Decimal *rounded);

/* Whether `value` is a whole number that needs no exponent once rounded to `digits`. If so, `whole`
 * is as from number_round(). */
bool number_to_whole_decimal(Runtime *runtime, Value value, int32_t digits, Decimal *whole);

/* Whether `value` is a whole number once rounded to the current DIGITS (or to 18 if `wide` and that
 * is more), as counts and positions must be. A magnitude beyond VALUE_INTEGER_MAX is clamped. */
bool number_to_whole(Runtime *runtime, Value value, bool wide, int64_t *whole);

/* The number with exactly this coefficient and exponent. */
Value number_from_small(Runtime *runtime, Small small);
Value number_from_wide(Runtime *runtime, SignedWide wide); /* Within NUMBER_WIDE_DIGITS. */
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
