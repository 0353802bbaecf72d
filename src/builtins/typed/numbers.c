/* Conversions among ints, floats, decimals and strings, and the settings that govern them. */
#include "builtins/typed/numbers.h"

#include "base/scan.h"
#include "builtins/typed/primitive.h"
#include "value/charges.h"
#include "value/floating.h"
#include "value/unicode.h"

enum {
    DECIMAL_FLOAT_DIGITS = 16, /* That a decimal takes from a float. */
    LEAST_PLAIN_TOP = -5,
};

static COLD noreturn void reject(Runtime *runtime, Value value, const char *type) {
    Text text = TEXT(runtime, value);
    signals_raise(&runtime->fault, SIGNAL_CONVERSION_ERROR, "\"%.*s\" cannot be converted to %s",
                  SIGNALS_QUOTED(text), type);
}

static COLD noreturn void reject_float(Runtime *runtime, double number, const char *type) {
    signals_raise(&runtime->fault, SIGNAL_CONVERSION_ERROR, "%.17g cannot be converted to %s",
                  number, type);
}

/* To strings */

/* The decimal has no trailing zeros. */
static Value spell(Runtime *runtime, const Decimal *decimal, bool is_large, Value context) {
    bool exponential = is_large || decimal->top < LEAST_PLAIN_TOP;
    NumeralLayout layout = numeral_layout(
        decimal, exponential ? numeral_exponent(decimal, context & CONTEXT_ENGINEERING) : 0);
    size_t length = numeral_length(decimal, &layout);
    StringDraft draft;
    char *to = charges_begin_string(runtime, &draft, length);
    numeral_put(to, decimal, &layout);
    if (layout.exponent != 0 && !(context & CONTEXT_UPPER_CASE)) {
        *(char *)memrchr(to, 'E', length) = 'e';
    }
    return string_finish(runtime, &draft);
}

/* Whether a number with no trailing zeros spells itself just as typed code would. */
static bool is_own_spelling(Small small) {
    return small.exponent < 0 && small_top(small) >= LEAST_PLAIN_TOP;
}

Value numbers_string_of_float(Runtime *runtime, Value context, double number) {
    if (!__builtin_isfinite(number)) {
        static const char names[2][3][5] = {{"nan", "inf", "-inf"}, {"NAN", "INF", "-INF"}};
        size_t which = number > 0 ? 1 : number < 0 ? 2 : 0;
        return string_from_text(runtime,
                                text_of(names[(context & CONTEXT_UPPER_CASE) != 0][which]));
    }
    int32_t digits = numbers_precision(context).digits;
    Small small = floating_to_shown(number, (int)size_min((size_t)digits, NUMBERS_FLOAT_DIGITS));
    if (small.exponent == 0 && small.magnitude < tens_limit(digits)) {
        return value_from_integer(small_coefficient(small));
    }
    small = small_strip(small);
    if (is_own_spelling(small)) {
        return value_from_decimal(small_coefficient(small), small.exponent);
    }
    NumberView view;
    decimal_from_small(&view.decimal, small, view.limbs);
    return spell(runtime, &view.decimal, view.decimal.top > digits, context);
}

PRIMITIVE(vm, string_of_int) {
    return numbers_string_of_int(runtime, (int64_t)arguments[0]);
}

PRIMITIVE(vm, string_of_float) {
    return numbers_string_of_float(runtime, arguments[0], aggregate_float(arguments[1]));
}

/* A decimal is written in full unless that takes as many trailing zeros as there are digits. */
PRIMITIVE(vm, string_of_decimal) {
    Precision precision = numbers_precision(arguments[0]);
    Value number = nearest_round(runtime, arguments[1], precision);
    if (value_is_integer(number)) {
        return number;
    }
    Small small;
    if (number_to_small(number, &small) && is_own_spelling(small_strip(small))) {
        value_release(runtime, number);
        return number_from_small(runtime, small_strip(small));
    }
    NumberView view;
    Decimal decimal = *number_view(number, &view);
    decimal.exponent = decimal_last_place(&decimal);
    Value string = spell(runtime, &decimal, decimal.exponent >= precision.digits, arguments[0]);
    value_release(runtime, number);
    return string;
}

/* To ints */

int64_t numbers_int_of_string(Runtime *runtime, Value string) {
    int64_t integer = value_integer(string);
    if (!value_is_integer(string) && !unicode_to_integer(TEXT(runtime, string), &integer)) {
        reject(runtime, string, "an int");
    }
    return integer;
}

PRIMITIVE(vm, int_of_string) {
    return (Value)numbers_int_of_string(runtime, arguments[0]);
}

PRIMITIVE(vm, int_of_float) {
    int64_t integer = 0;
    if (!floating_to_integer(aggregate_float(arguments[0]), &integer)) {
        reject_float(runtime, aggregate_float(arguments[0]), "an int");
    }
    return (Value)integer;
}

PRIMITIVE(vm, int_of_decimal) {
    Value number = nearest_operand(runtime, arguments[0]);
    if (value_is_integer(number)) {
        return number;
    }
    NumberView view;
    const Decimal *decimal = number_view(number, &view);
    Wide magnitude = (Wide)decimal_limb(decimal, 1) * LIMB_BASE + decimal_limb(decimal, 0);
    if (decimal->scale < 0 || decimal->top > TENS_MOST ||
        magnitude > (Wide)INT64_MAX + decimal->negative) {
        reject(runtime, number, "an int");
    }
    return decimal->negative ? 0 - (Value)magnitude : (Value)magnitude;
}

/* To floats */

static NOINLINE double float_of_word(Runtime *runtime, Value string) {
    Text rest = TEXT(runtime, string);
    Text word = scan_take_word(&rest);
    double sign = word.length > 0 && word.bytes[0] == '-' ? -1 : 1;
    if (word.length > 0 && (word.bytes[0] == '-' || word.bytes[0] == '+')) {
        word = (Text){word.bytes + 1, word.length - 1};
    }
    bool is_infinite = text_is_word(word, "INF") || text_is_word(word, "INFINITY");
    if (scan_take_word(&rest).length > 0 || !(is_infinite || text_is_word(word, "NAN"))) {
        reject(runtime, string, "a float");
    }
    return is_infinite ? sign * __builtin_inf() : __builtin_nan("");
}

double numbers_float_of_string(Runtime *runtime, Value string) {
    double number = (double)value_integer(string);
    return value_is_integer(string) || floating_of_value(runtime, string, &number)
               ? number
               : float_of_word(runtime, string);
}

PRIMITIVE(vm, float_of_string) {
    return aggregate_word(numbers_float_of_string(runtime, arguments[0]));
}

PRIMITIVE(vm, float_of_decimal) {
    return primitive_vm_float_of_string(runtime, arguments);
}

/* To decimals */

PRIMITIVE(vm, decimal_of_string) {
    return nearest_round(runtime, arguments[1], numbers_precision(arguments[0]));
}

/* Takes over the number. */
static Value rounded(Runtime *runtime, Value number, Value context) {
    Value result = nearest_round(runtime, number, numbers_precision(context));
    value_release(runtime, number);
    return result;
}

PRIMITIVE(vm, decimal_of_int) {
    return rounded(runtime, numbers_string_of_int(runtime, (int64_t)arguments[1]), arguments[0]);
}

PRIMITIVE(vm, decimal_of_float) {
    double number = aggregate_float(arguments[1]);
    if (!__builtin_isfinite(number)) {
        reject_float(runtime, number, "a decimal");
    }
    Small small = floating_to_small(number, DECIMAL_FLOAT_DIGITS);
    return rounded(runtime,
                   number_from_small(runtime, small.exponent == 0 ? small : small_strip(small)),
                   arguments[0]);
}

/* The caller's settings */

PRIMITIVE(rxfnsb, digits) {
    return arguments[0] & CONTEXT_DIGITS;
}

PRIMITIVE(rxfnsb, fuzz) {
    return (arguments[0] & CONTEXT_FUZZ) >> CONTEXT_FUZZ_SHIFT;
}

PRIMITIVE(rxfnsb, form) {
    return string_from_text(
        runtime, text_of(arguments[0] & CONTEXT_ENGINEERING ? "engineering" : "scientific"));
}

PRIMITIVE(rxfnsb, numcase) {
    return string_from_text(runtime,
                            text_of(arguments[0] & CONTEXT_UPPER_CASE ? "upper" : "lower"));
}

PRIMITIVE(rxfnsb, standard) {
    return string_from_text(runtime,
                            text_of(arguments[0] & CONTEXT_CLASSIC ? "classic" : "common"));
}
