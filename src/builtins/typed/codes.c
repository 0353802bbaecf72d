/* Characters as numbers, and ints in other bases. Blanks among digits are ignored. */
#include "base/radix.h"
#include "base/scan.h"
#include "builtins/typed/strings.h"

enum {
    INT_NIBBLES = 16,
    HIGHEST_BASE = 16,
};

/* Characters */

PRIMITIVE(rxfnsb, c2d) {
    if (LIKELY(arguments[0] >> 7 == STRINGS_SPACE >> 7)) {
        return (unsigned char)arguments[0];
    }
    Text text = TEXT(runtime, arguments[0]);
    if (text.length == 0 || utf8_next(text.bytes, text_end(text)) != text_end(text)) {
        signals_raise(&runtime->fault, SIGNAL_CONVERSION_ERROR,
                      "exactly one character is needed, not \"%.*s\"", SIGNALS_QUOTED(text));
    }
    return utf8_decode(text);
}

PRIMITIVE(rxfnsb, d2c) {
    int64_t code = (int64_t)arguments[0];
    int64_t length = (int64_t)arguments[1];
    if (length == 0) {
        return VALUE_EMPTY;
    }
    if (UNLIKELY(length != 1 && length != -1)) {
        signals_raise(&runtime->fault, SIGNAL_CONVERSION_ERROR,
                      "the length in d2c must be 0 or 1, not %lld", (long long)length);
    }
    if (LIKELY(arguments[0] < 0x80)) {
        return value_from_byte((char)code);
    }
    if (!utf8_is_scalar(code)) {
        signals_raise(&runtime->fault, SIGNAL_CONVERSION_ERROR,
                      "%lld is not the code point of a character", (long long)code);
    }
    char bytes[UTF8_LONGEST];
    return string_inline(text_between(bytes, utf8_put(bytes, (uint32_t)code)));
}

/* Each character gives the low byte of its code point. */
PRIMITIVE(rxfnsb, c2x) {
    if (unicode_is_ascii(runtime, arguments[0])) {
        return builtin_c2x(runtime, arguments, 1);
    }
    Text text = TEXT(runtime, arguments[0]);
    char *start = strings_scratch(runtime, text.length);
    char *to = start;
    for (to = text_copy(to, utf8_take_ascii(&text)); text.length > 0;) {
        *to++ = (char)utf8_decode(utf8_take(&text));
        to = text_copy(to, utf8_take_ascii(&text));
    }
    StringDraft draft;
    radix_encode_hex(text_between(start, to),
                     string_begin(runtime, &draft, 2 * (size_t)(to - start)));
    return string_finish(runtime, &draft);
}

/* Digits */

static unsigned digit_value(char byte) {
    return text_is_digit(byte) || (unsigned char)(text_upper(byte) - 'A') < 6
               ? radix_digit_value(byte)
               : HIGHEST_BASE;
}

static inline Lanes not_digit(Lanes bytes, const void *base_pointer) {
    unsigned base = *(const unsigned *)base_pointer;
    Lanes digits = lanes_within(bytes, '0', radix_digit(base < 10 ? base - 1 : 9));
    return ~(base > 10 ? digits | lanes_within(bytes & 0xDF, 'A', radix_digit(base - 1)) : digits);
}

/* Copies the digits into the scratch. False if there is anything else but blanks. */
static bool gather_digits(Runtime *runtime, Text text, unsigned base, Text *digits) {
    char *start = strings_scratch(runtime, text.length);
    const char *other = lanes_first(text.bytes, text_end(text), not_digit, &base);
    char *to = text_copy(start, text_between(text.bytes, other));
    for (; other < text_end(text); other++) {
        *to = *other;
        if (digit_value(*to) < base) {
            to++;
        } else if (!text_is_blank(*to)) {
            return false;
        }
    }
    *digits = text_between(start, to);
    return true;
}

static Text checked_digits(Runtime *runtime, Text text, unsigned base) {
    Text digits;
    if (!gather_digits(runtime, text, base, &digits)) {
        signals_raise(&runtime->fault, SIGNAL_CONVERSION_ERROR,
                      "\"%.*s\" is not a number in base %u", SIGNALS_QUOTED(text), base);
    }
    return digits;
}

/* If it is `negative`, the digits are a complement that goes on to the left. */
static int64_t read_digits(Runtime *runtime, Text digits, unsigned base, bool negative) {
    int64_t integer = negative ? -1 : 0;
    for (size_t index = 0; index < digits.length; index++) {
        if (__builtin_mul_overflow(integer, base, &integer) ||
            __builtin_add_overflow(integer, radix_digit_value(digits.bytes[index]), &integer)) {
            signals_raise(&runtime->fault, SIGNAL_OVERFLOW_UNDERFLOW,
                          "\"%.*s\" in base %u is too large for an int", SIGNALS_QUOTED(digits),
                          base);
        }
    }
    return integer;
}

/* At least `width` digits, with copies of `fill` to make them up. */
ALWAYS_INLINE Value write_digits(Runtime *runtime, uint64_t magnitude, unsigned base, size_t width,
                                 char fill) {
    char buffer[64];
    char *end = buffer + sizeof buffer;
    char *start = end;
    do {
        *--start = radix_digit((unsigned)(magnitude % base));
        magnitude /= base;
    } while (magnitude != 0);
    Text digits = text_between(start, end);
    return PIECES_JOIN(runtime, fill, pieces_padding(width - size_min(width, digits.length)),
                       {digits, 0});
}

/* Each byte gives the character with that code point. */
PRIMITIVE(rxfnsb, x2c) {
    Text digits = checked_digits(runtime, TEXT(runtime, arguments[0]), HIGHEST_BASE);
    size_t count = radix_byte_count(digits.length, RADIX_HEX);
    VECTOR_RESERVE(&runtime->heap, &runtime->scratch, digits.length + 3 * count);
    digits.bytes = runtime->scratch.items;
    char *bytes = runtime->scratch.items + digits.length;
    radix_decode(digits, RADIX_HEX, digits.length, bytes);
    if (utf8_is_ascii((Text){bytes, count})) {
        return string_from_text(runtime, (Text){bytes, count});
    }
    char *to = bytes + count;
    for (size_t index = 0; index < count; index++) {
        to = utf8_put(to, (unsigned char)bytes[index]);
    }
    return string_from_text(runtime, text_between(bytes + count, to));
}

PRIMITIVE(rxfnsb, x2d) {
    Text text = TEXT(runtime, arguments[0]);
    size_t width = strings_count(arguments[1], STRINGS_ALL);
    Text digits = checked_digits(runtime, width > 0 ? text : text_of(""), HIGHEST_BASE);
    bool is_signed = width > 0 && width <= digits.length;
    digits = is_signed ? pieces_after(digits, digits.length - width) : digits;
    return (Value)read_digits(runtime, digits, HIGHEST_BASE,
                              is_signed && radix_digit_value(digits.bytes[0]) >= 8);
}

/* A negative number is given the narrowest of 16, 32 and 64 bits, unless a width is asked for. */
static size_t natural_nibbles(int64_t integer) {
    if (integer >= 0) {
        return lanes_highest((uint64_t)integer | 1) / 4 + 1;
    }
    return integer >= INT16_MIN ? 4 : integer >= INT32_MIN ? 8 : INT_NIBBLES;
}

static uint64_t last_nibbles(uint64_t bits, size_t count) {
    return count < INT_NIBBLES ? bits & ((UINT64_C(1) << 4 * count) - 1) : bits;
}

PRIMITIVE(rxfnsb, d2x) {
    int64_t integer = (int64_t)arguments[0];
    size_t width = strings_count(arguments[1], natural_nibbles(integer));
    return width == 0 ? VALUE_EMPTY
                      : write_digits(runtime, last_nibbles(arguments[0], width), HIGHEST_BASE,
                                     width, integer < 0 && width > INT_NIBBLES ? 'F' : '0');
}

PRIMITIVE(rxfnsb, d2b) {
    size_t width = natural_nibbles((int64_t)arguments[0]);
    return write_digits(runtime, last_nibbles(arguments[0], width), 2, 4 * width, '0');
}

PRIMITIVE(rxfnsb, b2d) {
    return (Value)read_digits(runtime, checked_digits(runtime, TEXT(runtime, arguments[0]), 2), 2,
                              false);
}

static Value convert_digits(Runtime *runtime, Text digits, BuiltinBody *classic) {
    Value string = string_from_text(runtime, digits);
    value_store(runtime, &string, classic(runtime, &string, 1));
    return string;
}

/* Leading zeros are dropped, and the second argument has no effect. */
PRIMITIVE(rxfnsb, x2b) {
    Text digits = checked_digits(runtime, TEXT(runtime, arguments[0]), HIGHEST_BASE);
    Text significant = scan_strip_start(digits, '0');
    return convert_digits(
        runtime, significant.length > 0 ? significant : pieces_fitted(digits, 1).text, builtin_x2b);
}

PRIMITIVE(rxfnsb, b2x) {
    Text digits;
    return gather_digits(runtime, TEXT(runtime, arguments[0]), 2, &digits)
               ? convert_digits(runtime, digits, builtin_b2x)
               : VALUE_EMPTY;
}

static unsigned checked_base(Runtime *runtime, Value base) {
    if (base < 2 || base > HIGHEST_BASE) {
        signals_raise(&runtime->fault, SIGNAL_INVALID_ARGUMENTS,
                      "a base must be from 2 to 16, not %lld", (long long)base);
    }
    return (unsigned)base;
}

/* Between binary and hexadecimal, leading zeros are kept. */
PRIMITIVE(_rxsysb, reradix) {
    unsigned from = checked_base(runtime, arguments[1]);
    unsigned to = checked_base(runtime, arguments[2]);
    Text digits = checked_digits(runtime, TEXT(runtime, arguments[0]), from);
    if ((from == 2 && to == HIGHEST_BASE) || (from == HIGHEST_BASE && to == 2)) {
        return convert_digits(runtime, digits, from == 2 ? builtin_b2x : builtin_x2b);
    }
    return write_digits(runtime, (uint64_t)read_digits(runtime, digits, from, false), to, 1, '0');
}
