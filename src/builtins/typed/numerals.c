/* rxfnsb's functions of numbers, most of which take and give them as strings. */
#include "builtins/datatype.h"
#include "builtins/random.h"
#include "builtins/typed/numbers.h"
#include "builtins/typed/strings.h"
#include "value/charges.h"
#include "value/floating.h"

/* The number is kept as it is spelt, less its blanks and its sign. */
PRIMITIVE(rxfnsb, abs) {
    Value number = arguments[0];
    if (value_is_integer(number)) {
        return value_from_integer(__builtin_llabs(value_integer(number)));
    }
    if (value_is_decimal(number)) {
        return value_from_decimal(__builtin_llabs(value_coefficient(number)),
                                  value_exponent(number));
    }
    number = primitive_rxfnsb_space(runtime, (Value[]){number, 0, STRINGS_SPACE});
    Text text = TEXT(runtime, number);
    if (text.length > 0 && (text.bytes[0] == '-' || text.bytes[0] == '+')) {
        value_store(runtime, &number, string_part(runtime, number, pieces_after(text, 1)));
    }
    return number;
}

PRIMITIVE(rxfnsb, sign) {
    double number = aggregate_float(arguments[0]);
    return value_from_integer((number > 0) - (number < 0));
}

PRIMITIVE(rxfnsb, max) {
    return arguments[aggregate_float(arguments[1]) > aggregate_float(arguments[0])];
}

PRIMITIVE(rxfnsb, min) {
    return arguments[aggregate_float(arguments[1]) < aggregate_float(arguments[0])];
}

PRIMITIVE(rxfnsb, trunc) {
    size_t places = strings_count(arguments[1], 0);
    if (places == 0 && value_is_integer(arguments[0])) {
        return arguments[0];
    }
    Value number = nearest_truncate(runtime, arguments[0], (int64_t)places);
    NumberView view;
    value_store(runtime, &number,
                number_laid_out(runtime, number_view(number, &view),
                                &(NumeralLayout){.fraction = places}, 0, 0));
    return number;
}

PRIMITIVE(rxfnsb, random) {
    enum {
        DEFAULT_MAXIMUM = 999
    };
    int64_t least = (int64_t)arguments[0];
    int64_t most = (int64_t)arguments[1] < 0 ? DEFAULT_MAXIMUM : (int64_t)arguments[1];
    if (least < 0 || least > most) {
        signals_raise(&runtime->fault, SIGNAL_INVALID_ARGUMENTS,
                      "the least random number must be from 0 to %lld, not %lld", (long long)most,
                      (long long)least);
    }
    if ((int64_t)arguments[2] >= 0) {
        random_seed(runtime, arguments[2]);
    }
    return (Value)least + random_below(runtime, (uint64_t)(most - least) + 1);
}

/* FORMAT. It sees a float's digits, cuts off those that do not fit, and answers with a sentence if
 * a width is too small. A zero stands for an argument that was omitted. */

enum {
    FORMAT_BEFORE = 1,
    FORMAT_AFTER,
    FORMAT_EXPONENT_WIDTH,
    FORMAT_TRIGGER,

    FORMAT_MANTISSA_PLACES = 3,
};

/* With no trailing zeros. */
static Decimal format_digits(Runtime *runtime, Value string, NumberView *view) {
    Value number = nearest_round(runtime, string, (Precision){NUMBERS_FLOAT_DIGITS, false});
    Decimal decimal = *number_view(number, view);
    if (decimal.count > 0) {
        memmove(view->limbs, decimal.limbs, (size_t)decimal.count * sizeof(Limb));
        decimal.limbs = view->limbs;
        decimal.exponent = decimal_last_place(&decimal);
    }
    value_release(runtime, number);
    return decimal;
}

PRIMITIVE(rxfnsb, format) {
    NumberView view;
    Decimal decimal = format_digits(runtime, arguments[0], &view);
    bool exponential = (int64_t)arguments[FORMAT_TRIGGER] >= 0;
    NumeralLayout layout =
        numeral_layout(&decimal, exponential ? numeral_exponent(&decimal, false) : 0);
    layout.fraction = strings_position(arguments[FORMAT_AFTER],
                                       exponential ? FORMAT_MANTISSA_PLACES : layout.fraction);
    layout.exponent_width = strings_position(arguments[FORMAT_EXPONENT_WIDTH], 1);
    if ((size_t)text_count_digits((uint64_t)__builtin_llabs(layout.exponent)) >
        layout.exponent_width) {
        return string_from_text(runtime, text_of("Exponent exceeds maximum formatted Exponent"));
    }
    size_t whole = numeral_whole_length(&decimal, &layout);
    size_t before = strings_position(arguments[FORMAT_BEFORE], whole);
    if (whole > before) {
        return string_from_text(runtime, text_of("integer part number to large"));
    }
    size_t zero_exponent = exponential && layout.exponent == 0 ? 2 + layout.exponent_width : 0;
    StringDraft draft;
    char *to = charges_begin_string(
        runtime, &draft, before - whole + numeral_length(&decimal, &layout) + zero_exponent);
    to = numeral_put(pieces_fill(to, ' ', before - whole), &decimal, &layout);
    if (zero_exponent > 0) {
        pieces_fill(text_copy(to, text_of("E+")), '0', layout.exponent_width);
    }
    return string_finish(runtime, &draft);
}

/* DATATYPE */

static Lanes not_symbolic(Lanes bytes, const void *unused) {
    return ~(lanes_within(bytes | 0x20, 'a', 'z') | lanes_within(bytes, '0', '9') |
             lanes_within(bytes, '#', '$') | lanes_within(bytes, '?', '@') | (Lanes)(bytes == '!') |
             (Lanes)(bytes == '_'));
}

/* A fraction below half a millionth is taken for the error of a float. */
static bool is_nearly_whole(Runtime *runtime, Value number) {
    NumberView view;
    return decimal_limb(number_view(number_of(runtime, number), &view), -1) < LIMB_BASE / 2000000;
}

static bool has_type(Runtime *runtime, Value string, char type) {
    Text text = strings_trim_end(strings_trim_start(TEXT(runtime, string)));
    Numeral numeral;
    switch (type) {
    case 'N':
    case 'W':
        return number_is_ready(string) || floating_scan(TEXT(runtime, string), &numeral)
                   ? type == 'N' || is_nearly_whole(runtime, string)
                   : false;
    case 'D':
        return datatype_consists_without(text, string_not_digit);
    case 'S':
        return datatype_consists_without(text, not_symbolic);
    case 'A':
    case 'B':
    case 'L':
    case 'M':
    case 'U':
    case 'X':
        return datatype_of_text(text, type);
    default:
        return false;
    }
}

PRIMITIVE(rxfnsb, datatype) {
    if (arguments[1] == VALUE_EMPTY) {
        return string_inline(text_of(has_type(runtime, arguments[0], 'N') ? "NUM" : "CHAR"));
    }
    return has_type(runtime, arguments[0], strings_option(runtime, arguments[1]));
}
