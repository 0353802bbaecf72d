/* UTF-8: checking, counting, decoding and encoding.
 *
 * Only utf8_valid_length() minds bytes that are not UTF-8. To the rest, a character is a byte that
 * is not a continuation and all the continuations after it. */
#pragma once

#include "base/lanes.h"

enum {
    UTF8_LONGEST = 4,
    UTF8_LAST_CODE = 0x10FFFF,
    UTF8_REPLACEMENT = 0xFFFD,
};

static inline Lanes utf8_beyond_ascii(Lanes bytes, const void *unused) {
    return (Lanes)(bytes >= 0x80);
}

static inline bool utf8_is_ascii(Text text) {
    return lanes_first(text.bytes, text_end(text), utf8_beyond_ascii, NULL) == text_end(text);
}

static inline bool utf8_is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

/* Whether `code` can be encoded: it is in range, and is not a surrogate. */
static inline bool utf8_is_scalar(int64_t code) {
    return code >= 0 && code <= UTF8_LAST_CODE && (code < 0xD800 || code > 0xDFFF);
}

/* The end of the character at `at`, which is before `end`. */
static inline const char *utf8_next(const char *at, const char *end) {
    do {
        at++;
    } while (at < end && utf8_is_continuation(*at));
    return at;
}

/* The start of the character before `at`, which is after `start`. */
static inline const char *utf8_previous(const char *start, const char *at) {
    do {
        at--;
    } while (at > start && utf8_is_continuation(*at));
    return at;
}

/* Takes the first character of a text that is not empty. */
static inline Text utf8_take(Text *text) {
    const char *start = text->bytes;
    *text = text_between(utf8_next(start, text_end(*text)), text_end(*text));
    return text_between(start, text->bytes);
}

/* Takes the ASCII that a text starts with. */
static inline Text utf8_take_ascii(Text *text) {
    const char *start = text->bytes;
    const char *end = text_end(*text);
    *text = text_between(lanes_first(start, end, utf8_beyond_ascii, NULL), end);
    return text_between(start, text->bytes);
}

size_t utf8_count(Text text);

/* The start of the character that has `count` before it, or `end`. */
const char *utf8_skip(const char *at, const char *end, size_t count);

/* How many bytes at the start of `text` are well formed. */
size_t utf8_valid_length(Text text);

/* The code point of one character, or UTF8_REPLACEMENT if it is not well formed. */
uint32_t utf8_decode(Text character);

/* Whether one character is a blank: white space to Unicode, or its Mongolian vowel separator. */
bool utf8_is_blank(Text character);

/* Writes a scalar, and returns its end. */
char *utf8_put(char *to, uint32_t code);
