/* Checking and decoding hexadecimal and binary strings. */
#include "base/radix.h"

#include "base/scan.h"

static inline Lanes not_binary(Lanes bytes, const void *unused) {
    return ~lanes_within(bytes, '0', '1');
}

static inline Lanes not_hex(Lanes bytes, const void *unused) {
    return ~(lanes_within(bytes, '0', '9') | lanes_within(bytes | 32, 'a', 'f'));
}

ALWAYS_INLINE const char *past_digits(const char *at, const char *end, Radix radix) {
    return radix == RADIX_HEX ? lanes_first(at, end, not_hex, NULL)
                              : lanes_first(at, end, not_binary, NULL);
}

NOINLINE static RadixCheck check_groups(Text text, Radix radix) {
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

RadixCheck radix_check(Text text, Radix radix) {
    return past_digits(text.bytes, text_end(text), radix) == text_end(text)
               ? (RadixCheck){RADIX_VALID, 0, text.length}
               : check_groups(text, radix);
}

/* Eight hexadecimal digits as four bytes. */
static void decode_eight(const char *digits, char *bytes) {
    uint64_t word = lanes_load_word(digits, 8);
    word = (word & LANES_EACH(15)) + (word >> 6 & LANES_EACH(1)) * 9;
    word = (word << 4 | word >> 8) & 0x00FF00FF00FF00FF;
    word = (word | word >> 8) & 0x0000FFFF0000FFFF;
    uint32_t packed = htole32((uint32_t)(word | word >> 16));
    memcpy(bytes, &packed, sizeof packed);
}

/* Eight binary digits as one. */
static char decode_byte(const char *digits) {
    return (char)((lanes_load_word(digits, 8) & LANES_EACH(1)) * 0x8040201008040201 >> 56);
}

void radix_decode(Text text, Radix radix, size_t digits, char *bytes) {
    const char *at = text.bytes;
    const char *end = text_end(text);
    bool is_solid = digits == text.length;
    size_t bits = radix_byte_count(digits, radix) * 8 - digits * radix;
    unsigned byte = 0;
    while (at < end) {
        if (is_solid && bits % 8 == 0 && end - at >= 8) {
            if (radix == RADIX_HEX) {
                decode_eight(at, bytes);
            } else {
                *bytes = decode_byte(at);
            }
            at += 8;
            bytes += radix;
            continue;
        }
        at = scan_past_blanks(at, end);
        byte = byte << radix | radix_digit_value(*at++);
        bits += radix;
        if (bits % 8 == 0) {
            *bytes++ = (char)byte;
        }
    }
}

/* Four bytes as eight hexadecimal digits. */
static void encode_four(const char *bytes, char *digits) {
    uint64_t word = lanes_load_word(bytes, 4);
    word = (word | word << 16) & 0x0000FFFF0000FFFF;
    word = (word | word << 8) & 0x00FF00FF00FF00FF;
    word = (word >> 4 | word << 8) & LANES_EACH(15);
    uint64_t letters = (word + LANES_EACH(6)) >> 4 & LANES_EACH(1);
    word = htole64(word + LANES_EACH('0') + letters * ('A' - '9' - 1));
    memcpy(digits, &word, sizeof word);
}

void radix_encode_hex(Text bytes, char *digits) {
    size_t i = 0;
    for (; bytes.length - i >= 4; i += 4) {
        encode_four(bytes.bytes + i, digits + 2 * i);
    }
    for (; i < bytes.length; i++) {
        unsigned byte = (unsigned char)bytes.bytes[i];
        digits[2 * i] = radix_digit(byte >> 4);
        digits[2 * i + 1] = radix_digit(byte & 15);
    }
}
