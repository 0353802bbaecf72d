/* Checking and decoding hexadecimal and binary strings. */
#include "base/radix.h"

#include "base/scan.h"

static bool is_digit(char byte, Radix radix) {
    if (radix == RADIX_BINARY) {
        return (byte | 1) == '1';
    }
    return text_is_digit(byte) || (unsigned char)((byte | 32) - 'a') < 6;
}

static const char *past_digits(const char *at, const char *end, Radix radix) {
    while (at < end && is_digit(*at, radix)) {
        at++;
    }
    return at;
}

RadixCheck radix_check(Text text, Radix radix) {
    const size_t group_unit = radix == RADIX_HEX ? 2 : 4;
    const char *end = text_end(text);
    size_t digits = 0;
    for (const char *at = text.bytes; at < end;) {
        const char *group = scan_past_blanks(at, end);
        const char *group_end = past_digits(group, end, radix);
        size_t size = (size_t)(group_end - group);
        bool leading_blank = group > at && at == text.bytes;
        if (!leading_blank && group_end < end && !text_is_blank(*group_end)) {
            return (RadixCheck){RADIX_BAD_CHARACTER, (size_t)(group_end - text.bytes), 0};
        }
        if (leading_blank || (group > at && (size == 0 || size % group_unit != 0))) {
            return (RadixCheck){RADIX_MISPLACED_BLANK, (size_t)(at - text.bytes), 0};
        }
        digits += size;
        at = group_end;
    }
    return (RadixCheck){RADIX_VALID, 0, digits};
}

void radix_decode(Text text, Radix radix, size_t digits, char *bytes) {
    size_t bits = radix_byte_count(digits, radix) * 8 - digits * radix;
    unsigned byte = 0;
    for (const char *at = text.bytes; at < text_end(text); at++) {
        if (text_is_blank(*at)) {
            continue;
        }
        byte = byte << radix | radix_digit_value(*at);
        bits += radix;
        if (bits % 8 == 0) {
            *bytes++ = (char)byte;
        }
    }
}

void radix_encode_hex(Text bytes, char *digits) {
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned byte = (unsigned char)bytes.bytes[i];
        digits[2 * i] = radix_digit(byte >> 4);
        digits[2 * i + 1] = radix_digit(byte & 15);
    }
}
