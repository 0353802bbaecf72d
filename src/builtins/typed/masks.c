/* Picture masks, such as "Name: XXXXXX  Price: $$,$$9.99", and the function behind FSAY. */
#include "base/placeholders.h"
#include "builtins/typed/parts.h"
#include "value/numeral.h"

typedef struct {
    bool is_text;
    size_t width; /* In characters, with the point, commas and currency signs. */
    size_t decimals;
    bool has_commas;
    Text currency; /* The first of its signs, if it has any. */
} Field;

/* The bytes of the digit position at `at`, which is a 9 or a currency sign, or else zero. */
ALWAYS_INLINE size_t position_length(const char *at, const char *end) {
    if (at == end || (*at & 0x80) == 0) {
        return at < end && (*at == '9' || *at == '$');
    }
    Text sign = text_between(at, utf8_next(at, end));
    return text_is(sign, "€") || text_is(sign, "£") || text_is(sign, "¥") ? sign.length : 0;
}

static bool is_point(const char *at, const char *end) {
    return end - at > 1 && at[0] == '.' && at[1] == '9';
}

static const char *find_field(const char *at, const char *end) {
    while (at < end && *at != 'X' && position_length(at, end) == 0 && !is_point(at, end)) {
        at++;
    }
    return at;
}

static const char *read_numeric_field(const char *at, const char *end, Field *field) {
    bool has_point = false;
    for (; at < end; field->width++) {
        size_t length = position_length(at, end);
        if (length != 0) {
            field->decimals += has_point;
            if (*at != '9' && field->currency.length == 0) {
                field->currency = (Text){at, length};
            }
            at += length;
        } else if (!has_point && is_point(at, end)) {
            has_point = true;
            at++;
        } else if (!has_point && *at == ',' && position_length(at + 1, end) != 0) {
            field->has_commas = true;
            at++;
        } else {
            break;
        }
    }
    return at;
}

/* Gives the end of the field that starts at `at`. */
static const char *read_field(const char *at, const char *end, Field *field) {
    *field = (Field){.is_text = *at == 'X', .currency = {at, 0}};
    if (!field->is_text) {
        return read_numeric_field(at, end, field);
    }
    const char *past = scan_strip_start(text_between(at, end), 'X').bytes;
    field->width = (size_t)(past - at);
    return past;
}

static void put_copies(Runtime *runtime, char byte, size_t count) {
    for (; count != 0; count--) {
        parts_put_byte(runtime, byte);
    }
}

static void put_text(Runtime *runtime, const Field *field, Text text) {
    text = text_between(text.bytes, utf8_skip(text.bytes, text_end(text), field->width));
    parts_put(runtime, text);
    put_copies(runtime, ' ', field->width - utf8_count(text));
}

/* Fills the field up to a number of this length, with a currency sign if there is room. False if
 * the number does not fit, and the field has been filled with asterisks. */
static bool put_lead(Runtime *runtime, const Field *field, size_t length) {
    if (length > field->width) {
        put_copies(runtime, '*', field->width);
        return false;
    }
    bool has_sign = length < field->width && field->currency.length != 0;
    put_copies(runtime, ' ', field->width - length - has_sign);
    parts_put(runtime, has_sign ? field->currency : text_of(""));
    return true;
}

static int64_t digit_count(const Numeral *numeral) {
    return (int64_t)(numeral->whole.length + numeral->fraction.length);
}

/* The digit that stands for this power of ten. */
static char digit_at(const Numeral *numeral, int64_t place) {
    int64_t index = numeral->exponent + digit_count(numeral) - 1 - place;
    if (index < 0 || index >= digit_count(numeral)) {
        return '0';
    }
    int64_t whole = (int64_t)numeral->whole.length;
    return index < whole ? numeral->whole.bytes[index] : numeral->fraction.bytes[index - whole];
}

/* Digits that have no position are dropped, not rounded. */
static void put_numeral(Runtime *runtime, const Field *field, const Numeral *numeral) {
    int64_t top = digit_count(numeral) != 0 ? numeral->exponent + digit_count(numeral) : INT64_MIN;
    int64_t last = -(int64_t)field->decimals;
    bool is_negative = numeral->negative && top > last;
    bool groups = field->has_commas && field->decimals != 0;
    int64_t first = top > 0 ? top - 1 : 0;
    int64_t marks = is_negative + (groups ? first / 3 : 0) + (last != 0);
    if (!put_lead(runtime, field, (size_t)(first - last + 1 + marks))) {
        return;
    }
    put_copies(runtime, '-', is_negative);
    for (int64_t place = first; place >= last; place--) {
        put_copies(runtime, '.', place == -1);
        parts_put_byte(runtime, digit_at(numeral, place));
        put_copies(runtime, ',', groups && place > 0 && place % 3 == 0);
    }
}

/* A field without decimals shows a whole number as it was spelt, and also a word such as n/a. */
static void put_number(Runtime *runtime, const Field *field, Text text) {
    text = parts_strip(text);
    text = text.length != 0 ? text : text_of("0");
    Numeral numeral;
    bool is_number = numeral_scan(text, &numeral) == NUMERAL_VALID;
    bool is_whole = is_number && numeral.exponent == 0 && scan_count_byte(text, '.') == 0;
    if (field->decimals == 0 && (is_whole || !is_number)) {
        if (put_lead(runtime, field, utf8_count(text))) {
            parts_put(runtime, text);
        }
    } else if (is_number) {
        put_numeral(runtime, field, &numeral);
    } else {
        signals_raise(&runtime->fault, SIGNAL_CONVERSION_ERROR,
                      "a mask with decimals needs a number; found \"%.*s\"", SIGNALS_QUOTED(text));
    }
}

/* A field that has no value is given "" if `fills_all`. Otherwise the line stops after the last
 * field that has one. */
static Value fill(Runtime *runtime, Value mask, Value values, bool fills_all) {
    Text text = TEXT(runtime, mask);
    const char *at = text.bytes;
    const char *end = text_end(text);
    parts_begin(runtime);
    for (size_t index = 0; at < end; index++) {
        const char *start = find_field(at, end);
        bool has_value = index < aggregate_count(values);
        if (start < end && !has_value && !fills_all) {
            break;
        }
        parts_put(runtime, text_between(at, start));
        if (start == end) {
            break;
        }
        Field field;
        at = read_field(start, end, &field);
        Text value = TEXT(runtime, has_value ? aggregate_array(values)->items[index] : VALUE_EMPTY);
        (field.is_text ? put_text : put_number)(runtime, &field, value);
    }
    return parts_finish(runtime);
}

PRIMITIVE(rxfnsb, fmtmask) {
    return fill(runtime, arguments[0], arguments[1], false);
}

/* Reading a mask is as quick as reading tokens would be, so the array holds the masks themselves.
 */
PRIMITIVE(rxfnsb, compilemask) {
    Value *masks = primitive_lent(arguments[1]);
    Text mask = TEXT(runtime, arguments[0]);
    size_t count = aggregate_count(*masks);
    for (size_t index = 0; index < count; index++) {
        if (text_equal(mask, TEXT(runtime, aggregate_array(*masks)->items[index]))) {
            return index + 1;
        }
    }
    parts_append(runtime, masks, value_retain(arguments[0]));
    return count + 1;
}

PRIMITIVE(rxfnsb, runmask) {
    if (arguments[0] - 1 >= aggregate_count(arguments[1])) {
        signals_raise(&runtime->fault, SIGNAL_INVALID_ARGUMENTS,
                      "runmask needs a number that compilemask gave for the array; found %lld",
                      (long long)arguments[0]);
    }
    return fill(runtime, aggregate_array(arguments[1])->items[arguments[0] - 1], arguments[2],
                true);
}

/* A template may come as the source of a string, in its quotes. */
static Value without_quotes(Runtime *runtime, Value template) {
    Text text = TEXT(runtime, template);
    char quote = text.length > 1 ? text.bytes[0] : '\0';
    if ((quote != '"' && quote != '\'') || text_end(text)[-1] != quote) {
        return value_retain(template);
    }
    parts_begin(runtime);
    for (size_t index = 1; index < text.length - 1; index++) {
        if (text.bytes[index] == quote &&
            (++index == text.length - 1 || text.bytes[index] != quote)) {
            return value_retain(template);
        }
        parts_put_byte(runtime, text.bytes[index]);
    }
    return parts_finish(runtime);
}

PRIMITIVE(rxfnsb, fsayfmt) {
    Value template = without_quotes(runtime, arguments[0]);
    const char *fault =
        placeholders_expand(&runtime->heap, parts_begin(runtime), TEXT(runtime, template));
    value_release(runtime, template);
    if (fault != NULL) {
        signals_raise(&runtime->fault, SIGNAL_INVALID_ARGUMENTS, "%s", fault);
    }
    return parts_finish(runtime);
}
