/* Text is a borrowed run of bytes. It has no terminator and its pointer is never null. */
#pragma once

#include "base/attributes.h"

#include <endian.h>
#include <string.h>

typedef struct {
    const char *bytes;
    size_t length;
} Text;

/* Room for the text of any 64-bit integer or inline value, and for whole-word stores past it. */
typedef struct {
    char bytes[40];
} TextBuffer;

/* The digits of an integer, valid to the end of the enclosing block. */
#define TEXT_OF_INTEGER(integer) text_of_integer((integer), &(TextBuffer){{0}})

static inline Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

static inline Text text_between(const char *start, const char *end) {
    return (Text){start, (size_t)(end - start)};
}

static inline const char *text_end(Text text) {
    return text.bytes + text.length;
}

static inline bool text_equal(Text a, Text b) {
    if (a.length != b.length) {
        return false;
    }
    if (a.length < 8 || a.length > 16) {
        return memcmp(a.bytes, b.bytes, a.length) == 0;
    }
    return memcmp(a.bytes, b.bytes, 8) == 0 && memcmp(text_end(a) - 8, text_end(b) - 8, 8) == 0;
}

static inline bool text_is(Text text, const char *string) {
    return text_equal(text, text_of(string));
}

/* What separates words: space, tab, line feed, vertical tab, form feed and carriage return. */
static inline bool text_is_blank(char byte) {
    return byte == ' ' || (unsigned char)(byte - '\t') <= '\r' - '\t';
}

static inline bool text_is_digit(char byte) {
    return (unsigned char)(byte - '0') <= 9;
}

static inline char text_upper(char byte) {
    return (char)((unsigned char)(byte - 'a') < 26 ? byte - 32 : byte);
}

static inline char text_lower(char byte) {
    return (char)((unsigned char)(byte - 'A') < 26 ? byte + 32 : byte);
}

/* memcpy, without the call for the short lengths that most Rexx strings have. */
ALWAYS_INLINE char *text_copy(char *to, Text text) {
    const char *from = text.bytes;
    size_t length = text.length;
    if (length > 32) {
        memcpy(to, from, length);
    } else if (length >= 16) {
        memcpy(to, from, 16);
        memcpy(to + length - 16, from + length - 16, 16);
    } else if (length >= 8) {
        memcpy(to, from, 8);
        memcpy(to + length - 8, from + length - 8, 8);
    } else if (length >= 4) {
        memcpy(to, from, 4);
        memcpy(to + length - 4, from + length - 4, 4);
    } else if (length > 0) {
        to[0] = from[0];
        to[length / 2] = from[length / 2];
        to[length - 1] = from[length - 1];
    }
    return to + length;
}

extern const uint64_t text_powers_of_ten[20];

/* The number of decimal digits in `magnitude`; zero has one. */
static inline int text_count_digits(uint64_t magnitude) {
    int estimate = (64 - __builtin_clzll(magnitude | 1)) * 1233 >> 12;
    return estimate + ((magnitude | 1) >= text_powers_of_ten[estimate]);
}

/* The eight digits of a magnitude below 10^8 as the bytes of a word, the first lowest. Each step
 * halves every field at once, dividing by multiplication. */
static inline uint64_t text_eight_digits(uint64_t magnitude) {
    uint64_t high = (uint32_t)magnitude / 10000;
    uint64_t fours = high | (magnitude - high * 10000) << 32;
    high = (fours * 10486 >> 20) & 0x0000007F0000007F;
    uint64_t twos = high | (fours - high * 100) << 16;
    high = (twos * 103 >> 10) & 0x000F000F000F000F;
    return high | (twos - high * 10) << 8 | 0x3030303030303030;
}

enum {
    TEXT_EIGHT_DIGITS = 100000000, /* The least magnitude that has more. */
};

/* The same without leading zeros, and how many that leaves. */
static inline uint64_t text_few_digits(uint64_t magnitude, size_t *count) {
    if (magnitude < 100) {
        uint64_t tens = magnitude * 103 >> 10;
        *count = 1 + (size_t)(tens > 0);
        return (tens | (magnitude - tens * 10) << 8 | 0x3030) >> (tens > 0 ? 0 : 8);
    }
    if (magnitude < 10000) {
        uint32_t hundreds = (uint32_t)magnitude * 10486 >> 20;
        uint32_t twos = hundreds | ((uint32_t)magnitude - hundreds * 100) << 16;
        uint32_t tens = (twos * 103 >> 10) & 0x000F000F;
        *count = 3 + (size_t)(magnitude >= 1000);
        return (tens | (twos - tens * 10) << 8 | 0x30303030) >> (magnitude >= 1000 ? 0 : 8);
    }
    uint64_t digits = text_eight_digits(magnitude);
    *count = (size_t)text_count_digits(magnitude);
    return digits >> (64 - *count * 8);
}

/* Writes all eight bytes of a word whose first is its lowest. */
static inline void text_put_word(char *to, uint64_t bytes) {
    bytes = htole64(bytes);
    memcpy(to, &bytes, sizeof bytes);
}

/* These return the end of the number, and may write up to seven bytes past that. */
char *text_put_digits(char *to, uint64_t magnitude);
char *text_put_integer(char *to, int64_t integer);

static inline Text text_of_integer(int64_t integer, TextBuffer *buffer) {
    return text_between(buffer->bytes, text_put_integer(buffer->bytes, integer));
}

/* Orders two texts bytewise, a prefix first: negative, zero or positive. */
int text_compare(Text a, Text b);

/* Whether `text`, in any letter case, is the upper-case `word`. */
bool text_is_word(Text text, const char *word);

uint64_t text_hash(Text text, uint64_t seed);
