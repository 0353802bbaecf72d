/* Up to 18 digits, an exact result fits two words. Longer ones come from decimal.h, which is asked
 * for enough digits to lose nothing that could decide the rounding. */
#include "value/nearest.h"

#include "base/signals.h"
#include "value/number.h"

#define EXACT INT64_C(1000000000000) /* More digits than any number has. */

Value nearest_operand(Runtime *runtime, Value value) {
    Value number = number_of(runtime, value);
    if (UNLIKELY(number == VALUE_NONE)) {
        Text text = TEXT(runtime, value);
        signals_raise(&runtime->fault, SIGNAL_CONVERSION_ERROR, "\"%.*s\" is not a number",
                      SIGNALS_QUOTED(text));
    }
    return number;
}

/* Rounding */

static bool is_tie(const Decimal *decimal, int64_t digits) {
    int64_t place = decimal->top - digits - 1;
    if (decimal->count == 0 || decimal_last_place(decimal) != place) {
        return false;
    }
    int64_t limb = decimal_limb_of(place);
    return decimal_limb(decimal, limb) / tens_power(place - limb * LIMB_DIGITS) % 10 == 5;
}

static bool has_even_digit(const Decimal *decimal, int64_t place) {
    int64_t limb = decimal_limb_of(place);
    return decimal_limb(decimal, limb) / tens_power(place - limb * LIMB_DIGITS) % 2 == 0;
}

/* `exact` is not in the workspace's `left`. */
static Value round_long(Runtime *runtime, Decimal exact, Precision precision) {
    if (decimal_length(&exact) > precision.digits) {
        int64_t last = exact.top - precision.digits;
        bool stays =
            precision.to_even && is_tie(&exact, precision.digits) && has_even_digit(&exact, last);
        decimal_truncate(runtime, &exact, last - !stays, &decimal_workspace(runtime)->left);
        decimal_round(&exact, precision.digits);
    }
    if (decimal_overflows(&exact) || decimal_underflows(&exact)) {
        signals_raise(&runtime->fault, SIGNAL_OVERFLOW_UNDERFLOW,
                      "the exponent of a decimal needs more than nine digits");
    }
    return number_from_decimal(runtime, &exact);
}

/* The magnitude is below 10^37, and there are at most LIMB_DIGITS digits to keep. */
ALWAYS_INLINE Value round_wide(Runtime *runtime, Wide magnitude, int32_t exponent, bool negative,
                               Precision precision) {
    uint64_t kept = (uint64_t)magnitude;
    if (magnitude >= tens_power(precision.digits)) {
        int32_t length = magnitude >> 64 == 0
                             ? text_count_digits(kept)
                             : TENS_MOST + text_count_digits(tens_drop_wide(magnitude, TENS_MOST));
        int32_t excess = length - precision.digits;
        Wide unit = (Wide)tens_power(excess / 2) * tens_power(excess - excess / 2);
        kept =
            excess <= TENS_MOST ? tens_drop_wide(magnitude, excess) : (uint64_t)(magnitude / unit);
        Wide twice_rest = 2 * (magnitude - kept * unit);
        kept += twice_rest + (!precision.to_even || kept % 2 != 0) > unit;
        exponent += excess;
    }
    return number_from_small(
        runtime, small_after_rounding((Small){kept, exponent, negative}, precision.digits));
}

ALWAYS_INLINE bool to_small(Value number, Precision precision, Small *small) {
    return precision.digits <= LIMB_DIGITS && number_to_small(number, small) &&
           small_exponent_fits(small->exponent * INT64_C(4));
}

Value nearest_round(Runtime *runtime, Value number, Precision precision) {
    number = nearest_operand(runtime, number);
    if (number_fits(number, precision.digits)) {
        return value_retain(number);
    }
    NumberView view;
    return round_long(runtime, *number_view(number, &view), precision);
}

Value nearest_truncate(Runtime *runtime, Value number, int64_t places) {
    number = nearest_operand(runtime, number);
    if (number_is_inline(number)) {
        Small small = number_small(number);
        return small.exponent >= -places
                   ? number
                   : number_from_small(runtime,
                                       small_drop(small, (int32_t)-places - small.exponent));
    }
    NumberView view;
    Decimal decimal = *number_view(number, &view);
    if (decimal.exponent >= -places) {
        return value_retain(number);
    }
    decimal_truncate(runtime, &decimal, -places, &decimal_workspace(runtime)->left);
    return number_from_decimal(runtime, &decimal);
}

/* Addition */

/* An operand that lies wholly below the other's digits and the result's counts only by its sign, so
 * a digit just below them stands for it. */
static const Decimal *bring_near(const Decimal *lesser, const Decimal *greater, int32_t digits,
                                 NumberView *view) {
    int64_t length = decimal_length(greater) > digits ? decimal_length(greater) : digits;
    int64_t place = greater->top - length - 3;
    if (lesser->count == 0 || greater->count == 0 || lesser->top > place) {
        return lesser;
    }
    decimal_from_small(&view->decimal, (Small){1, (int32_t)place, lesser->negative}, view->limbs);
    return &view->decimal;
}

static NOINLINE Value add_long(Runtime *runtime, Value left, Value right, bool subtract,
                               Precision precision) {
    NumberView views[2];
    const Decimal *a = number_view(nearest_operand(runtime, left), &views[0]);
    const Decimal *b = number_view(nearest_operand(runtime, right), &views[1]);
    a = bring_near(a, b, precision.digits, &views[0]);
    b = bring_near(b, a, precision.digits, &views[1]);
    Decimal sum;
    decimal_add(runtime, &sum, a, b, subtract, EXACT);
    return round_long(runtime, sum, precision);
}

/* The exact sum or difference of two short numbers, if it fits two words. */
ALWAYS_INLINE bool add_small(Small a, Small b, bool subtract, SignedWide *sum, int32_t *exponent) {
    if (__builtin_abs(a.exponent - b.exponent) > LIMB_DIGITS) {
        return false;
    }
    b.negative ^= subtract;
    *exponent = a.exponent < b.exponent ? a.exponent : b.exponent;
    *sum = (SignedWide)small_coefficient(a) * (int64_t)tens_power(a.exponent - *exponent) +
           (SignedWide)small_coefficient(b) * (int64_t)tens_power(b.exponent - *exponent);
    return true;
}

ALWAYS_INLINE Value add(Runtime *runtime, Value left, Value right, bool subtract,
                        Precision precision) {
    Small a;
    Small b;
    SignedWide sum = 0;
    int32_t exponent = 0;
    if (!to_small(left, precision, &a) || !to_small(right, precision, &b) ||
        !add_small(a, b, subtract, &sum, &exponent)) {
        return add_long(runtime, left, right, subtract, precision);
    }
    return round_wide(runtime, (Wide)(sum < 0 ? -sum : sum), exponent, sum < 0, precision);
}

Value nearest_add(Runtime *runtime, Value left, Value right, Precision precision) {
    return add(runtime, left, right, false, precision);
}

Value nearest_subtract(Runtime *runtime, Value left, Value right, Precision precision) {
    return add(runtime, left, right, true, precision);
}

int nearest_compare(Runtime *runtime, Value left, Value right) {
    SignedWide difference = 0;
    int32_t exponent = 0;
    if (number_is_inline(left) && number_is_inline(right) &&
        add_small(number_small(left), number_small(right), true, &difference, &exponent)) {
        return (difference > 0) - (difference < 0);
    }
    NumberView views[2];
    const Decimal *a = number_view(nearest_operand(runtime, left), &views[0]);
    const Decimal *b = number_view(nearest_operand(runtime, right), &views[1]);
    return decimal_compare(runtime, a, b, EXACT);
}

/* Multiplication and division */

Value nearest_multiply(Runtime *runtime, Value left, Value right, Precision precision) {
    Small a;
    Small b;
    if (to_small(left, precision, &a) && to_small(right, precision, &b)) {
        return round_wide(runtime, (Wide)a.magnitude * b.magnitude, a.exponent + b.exponent,
                          a.negative != b.negative, precision);
    }
    NumberView views[2];
    Decimal product;
    decimal_multiply(runtime, &product, number_view(nearest_operand(runtime, left), &views[0]),
                     number_view(nearest_operand(runtime, right), &views[1]), EXACT);
    return round_long(runtime, product, precision);
}

static noreturn void reject_division(Runtime *runtime) {
    signals_raise(&runtime->fault, SIGNAL_DIVISION_BY_ZERO, "a decimal was divided by zero");
}

static NOINLINE Value divide_long(Runtime *runtime, Value left, Value right, Precision precision) {
    NumberView views[2];
    const Decimal *a = number_view(nearest_operand(runtime, left), &views[0]);
    const Decimal *b = number_view(nearest_operand(runtime, right), &views[1]);
    if (b->count == 0) {
        reject_division(runtime);
    }
    Decimal quotient;
    decimal_divide(runtime, &quotient, a, b, precision.digits + LIMB_DIGITS);
    if (is_tie(&quotient, precision.digits)) {
        /* One that only looks like a tie shows it within the length of the operands. */
        decimal_divide(runtime, &quotient, a, b,
                       precision.digits + decimal_length(a) + decimal_length(b) + 2);
    }
    return round_long(runtime, quotient, precision);
}

Value nearest_divide(Runtime *runtime, Value left, Value right, Precision precision) {
    Small a;
    Small b;
    if (!to_small(left, precision, &a) || !to_small(right, precision, &b) || a.magnitude == 0 ||
        b.magnitude == 0) {
        return divide_long(runtime, left, right, precision);
    }
    /* With both operands filled out to the same length, the quotient's length is known. */
    uint64_t dividend = a.magnitude * tens_power(TENS_MOST - text_count_digits(a.magnitude));
    uint64_t divisor = b.magnitude * tens_power(TENS_MOST - text_count_digits(b.magnitude));
    int32_t scale = precision.digits - (dividend >= divisor);
    uint64_t rest = 0;
    uint64_t kept = wide_divide((Wide)dividend * tens_power(scale), divisor, &rest);
    kept += rest + (!precision.to_even || kept % 2 != 0) > divisor - rest;
    Small quotient = {kept, small_top(a) - small_top(b) - scale, a.negative != b.negative};
    return number_from_small(runtime, small_strip(quotient));
}

Value nearest_quotient(Runtime *runtime, Value left, Value right, Precision precision) {
    Value quotient = nearest_divide(runtime, left, right, precision);
    Value whole = nearest_truncate(runtime, quotient, 0);
    value_release(runtime, quotient);
    return whole;
}

Value nearest_remainder(Runtime *runtime, Value left, Value right, Precision precision) {
    Value quotient = nearest_quotient(runtime, left, right, precision);
    Value taken = nearest_multiply(runtime, quotient, right, precision);
    value_release(runtime, quotient);
    Value remainder = nearest_subtract(runtime, left, taken, precision);
    value_release(runtime, taken);
    return remainder;
}

/* VALUE_NONE unless the power is a small count and the exact result fits two words. */
static Value exact_power(Runtime *runtime, Value left, Value right, Precision precision) {
    Small base;
    if (!number_is_inline(left) || !to_small(left, precision, &base) || right - 1 >= LIMB_DIGITS ||
        text_count_digits(base.magnitude) * (int)right > NUMBER_WIDE_DIGITS) {
        return VALUE_NONE;
    }
    Wide product = base.magnitude;
    for (Value count = 1; count < right; count++) {
        product *= base.magnitude;
    }
    return round_wide(runtime, product, base.exponent * (int32_t)right,
                      base.negative && right % 2 != 0, precision);
}

Value nearest_power(Runtime *runtime, Value left, Value right, Precision precision) {
    Value small = exact_power(runtime, left, right, precision);
    if (small != VALUE_NONE) {
        return small;
    }
    NumberView views[2];
    const Decimal *base = number_view(nearest_operand(runtime, left), &views[0]);
    const Decimal *power = number_view(nearest_operand(runtime, right), &views[1]);
    if (power->count != 0 && (power->scale < 0 || power->top > LIMB_DIGITS)) {
        Text text = TEXT(runtime, right);
        signals_raise(&runtime->fault, SIGNAL_ERROR,
                      "the power of a decimal must be a whole number of up to 18 digits, not %.*s",
                      SIGNALS_QUOTED(text));
    }
    if (base->count == 0 && power->negative) {
        reject_division(runtime);
    }
    Decimal result;
    decimal_power(runtime, &result, base, power, precision.digits + LIMB_DIGITS);
    if (result.count == 0) {
        result.exponent = result.top; /* It is zero, or out of range. */
    }
    return round_long(runtime, result, precision);
}
