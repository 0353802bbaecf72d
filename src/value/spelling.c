/* The canonical spellings of inline values, in both directions. */
#include "base/lanes.h"
#include "value/number.h"
#include "value/string.h"

enum {
    LEAST_PLAIN_EXPONENT = -6, /* Of the first digit. */
    MOST_DIGITS = 19,          /* That always fit 64 bits. */
};

static uint64_t magnitude_of(int64_t integer) {
    return integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
}

static bool is_plain(int exponent, int digits) {
    return exponent < 0 && exponent + digits - 1 >= LEAST_PLAIN_EXPONENT;
}

/* Writes the digits with a period after the first `whole` of them. */
static char *put_with_period(char *to, uint64_t magnitude, int whole) {
    char *end = text_put_digits(to + 1, magnitude);
    for (int index = 0; index < whole; index++) {
        to[index] = to[index + 1];
    }
    to[whole] = '.';
    return end;
}

Text string_spell_number(Runtime *runtime, Value number, TextBuffer *buffer) {
    if (!value_is_decimal(number)) {
        return number_text(runtime, (Number *)value_object(number));
    }
    uint64_t magnitude = magnitude_of(value_coefficient(number));
    int digits = text_count_digits(magnitude);
    int whole = digits + value_exponent(number);
    buffer->bytes[0] = '-';
    char *to = buffer->bytes + (value_coefficient(number) < 0);
    if (!is_plain(value_exponent(number), digits)) {
        to = put_with_period(to, magnitude, 1) - (digits == 1);
        *to++ = 'E';
        *to++ = whole > 0 ? '+' : '-';
        to = text_put_digits(to, magnitude_of(whole - 1));
    } else if (whole > 0) {
        to = put_with_period(to, magnitude, whole);
    } else {
        text_copy(to, text_of("0.00000"));
        to = text_put_digits(to + 2 - whole, magnitude);
    }
    return text_between(buffer->bytes, to);
}

char *string_put_number(Runtime *runtime, char *to, Value number) {
    TextBuffer buffer;
    return text_copy(to, string_spell_number(runtime, number, &buffer));
}

size_t string_length_of_number(Runtime *runtime, Value number) {
    if (value_is_integer(number)) {
        int64_t integer = value_integer(number);
        return (size_t)text_count_digits(magnitude_of(integer)) + (integer < 0);
    }
    if (!value_is_decimal(number)) {
        return number_length(runtime, (Number *)value_object(number));
    }
    int digits = text_count_digits(magnitude_of(value_coefficient(number)));
    int places = -value_exponent(number);
    if (!is_plain(-places, digits)) {
        return TEXT(runtime, number).length;
    }
    return size_max((size_t)digits, (size_t)places + 1) + 1 + (value_coefficient(number) < 0);
}

typedef struct {
    const char *at;
    const char *end;
} Reader;

ALWAYS_INLINE bool take_byte(Reader *reader, char byte) {
    bool found = reader->at < reader->end && *reader->at == byte;
    reader->at += found;
    return found;
}

/* Appends digits to `*magnitude`, which may wrap, and returns how many there were. */
ALWAYS_INLINE int take_digits(Reader *reader, uint64_t *magnitude) {
    const char *start = reader->at;
    for (; reader->at < reader->end && text_is_digit(*reader->at); reader->at++) {
        *magnitude = *magnitude * 10 + (uint64_t)(*reader->at - '0');
    }
    return (int)(reader->at - start);
}

/* Takes the rest of the text as E, a sign and up to three digits. Zero if it is not that. */
static int take_exponent(Reader *reader) {
    if (!take_byte(reader, 'E')) {
        return 0;
    }
    bool negative = take_byte(reader, '-');
    uint64_t magnitude = 0;
    if ((!negative && !take_byte(reader, '+')) || take_byte(reader, '0') ||
        take_digits(reader, &magnitude) > 3 || reader->at != reader->end) {
        return 0;
    }
    return negative ? -(int)magnitude : (int)magnitude;
}

Value string_inline_number(Text text) {
    Reader reader = {text.bytes, text_end(text)};
    int64_t sign = take_byte(&reader, '-') ? -1 : 1;
    bool starts_with_zero = take_byte(&reader, '0');
    uint64_t magnitude = 0;
    int digits = starts_with_zero ? 0 : take_digits(&reader, &magnitude);
    if (reader.at == reader.end) {
        bool fits = digits > 0 ? digits <= MOST_DIGITS && magnitude <= VALUE_INTEGER_MAX
                               : starts_with_zero && sign > 0;
        return fits ? value_from_integer(sign * (int64_t)magnitude) : VALUE_NONE;
    }
    int whole = digits;
    int exponent = 0;
    if (take_byte(&reader, '.')) {
        while (starts_with_zero && take_byte(&reader, '0')) {
            whole--;
        }
        digits += take_digits(&reader, &magnitude);
        exponent = whole - digits;
        if (exponent == 0 || (whole == 0 && !starts_with_zero)) {
            return VALUE_NONE;
        }
    }
    bool has_exponent = reader.at != reader.end;
    if (has_exponent) {
        int power = whole == 1 ? take_exponent(&reader) : 0;
        exponent = power != 0 ? exponent + power : 0;
    }
    if (exponent == 0 || exponent < VALUE_EXPONENT_MIN || exponent > VALUE_EXPONENT_MAX ||
        digits == 0 || digits > MOST_DIGITS || magnitude > VALUE_COEFFICIENT_MAX ||
        is_plain(exponent, digits) == has_exponent) {
        return VALUE_NONE;
    }
    return value_from_decimal(sign * (int64_t)magnitude, exponent);
}

/* Amounts such as 12.50 are read a word at a time. So few digits are always plain. */
Value string_from_packed_numeral(uint64_t bytes, size_t length) {
    bool is_negative = (char)bytes == '-';
    uint64_t rest = bytes >> is_negative * 8;
    uint64_t marks = rest ^ LANES_EACH('.');
    uint64_t periods = (marks - LANES_EACH(1)) & ~marks & LANES_EACH(0x80);
    size_t count = length - is_negative - (periods != 0);
    size_t whole = periods != 0 ? lanes_lowest(periods) / 8 : count;
    if (whole > 0 && (periods == 0 || count > whole) && ((char)rest != '0' || whole == 1)) {
        uint64_t before = (UINT64_C(1) << whole * 8) - 1;
        Value magnitude = string_from_packed_digits((rest & before) | (rest >> 8 & ~before), count);
        if (magnitude != VALUE_NONE && (magnitude != 0 || length == 1)) {
            int64_t coefficient = value_integer(magnitude) * (is_negative ? -1 : 1);
            return periods != 0 ? value_from_decimal(coefficient, -(int)(count - whole))
                                : value_from_integer(coefficient);
        }
    }
    char text[sizeof bytes];
    text_put_word(text, bytes);
    Value number = string_inline_number((Text){text, length});
    return number != VALUE_NONE ? number : value_from_short(bytes, length);
}

Value string_inline(Text text) {
    if (text.length <= VALUE_SHORT_LIMIT) {
        return string_from_packed(lanes_load_word(text.bytes, text.length), text.length);
    }
    return string_may_be_number(text) ? string_inline_number(text) : VALUE_NONE;
}
