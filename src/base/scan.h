/* Scanning text for words and substrings, shared by PARSE and the built-in functions.
 *
 * Every scan takes time in proportion to the bytes that it passes, and reads only its text. */
#pragma once

#include "base/lanes.h"

const char *scan_past_many_blanks(const char *at, const char *end);

/* The first byte from `at` that is not a blank, or `end`. */
static inline const char *scan_past_blanks(const char *at, const char *end) {
    if (at < end && text_is_blank(*at)) {
        at++;
        if (at < end && text_is_blank(*at)) {
            return scan_past_many_blanks(at, end);
        }
    }
    return at;
}

/* The first blank from `at`, or `end`. */
static inline const char *scan_past_word(const char *at, const char *end) {
    return lanes_first(at, end, lanes_blank, NULL);
}

/* Takes the first word from `text`. It is empty if there is none. */
static inline Text scan_take_word(Text *text) {
    const char *end = text_end(*text);
    const char *start = scan_past_blanks(text->bytes, end);
    *text = text_between(scan_past_word(start, end), end);
    return text_between(start, text->bytes);
}

/* The mask of the bytes that start a word in the block at `at`. `in_word` says whether the byte
 * before belongs to a word, and is updated for the next block. */
ALWAYS_INLINE uint64_t scan_word_starts(const char *at, const char *end, bool *in_word) {
    uint64_t letters = lanes_test_block(at, end, lanes_not_blank, NULL);
    uint64_t starts = letters & ~(letters << 1 | *in_word);
    *in_word = letters >> 63;
    return starts;
}

size_t scan_count_words(Text text);

/* The start of the word that has `count` words before it, or `end`. */
const char *scan_skip_words(const char *at, const char *end, size_t count);

/* `text` without the copies of `byte` that it starts with, or ends with. */
static inline Text scan_strip_start(Text text, char byte) {
    if (text.length == 0 || text.bytes[0] != byte) {
        return text;
    }
    return text_between(lanes_first(text.bytes, text_end(text), lanes_unequal, &byte),
                        text_end(text));
}

static inline Text scan_strip_end(Text text, char byte) {
    if (text.length == 0 || text_end(text)[-1] != byte) {
        return text;
    }
    return text_between(text.bytes,
                        lanes_past_last(text.bytes, text_end(text), lanes_unequal, &byte));
}

size_t scan_count_byte(Text text, char byte);

/* Where `byte` first occurs, or null. */
static inline const char *scan_find_byte(Text haystack, char byte) {
    if (haystack.length > LANES) {
        return memchr(haystack.bytes, byte, haystack.length);
    }
    uint64_t mask = lanes_test_few(haystack.bytes, haystack.length, lanes_equal, &byte);
    return mask != 0 ? haystack.bytes + lanes_lowest(mask) : NULL;
}

const char *scan_find_several(Text haystack, Text needle);

/* Where `needle` first occurs, or null. An empty needle occurs nowhere. */
static inline const char *scan_find(Text haystack, Text needle) {
    return needle.length == 1 ? scan_find_byte(haystack, needle.bytes[0])
                              : scan_find_several(haystack, needle);
}

/* Where `needle` last occurs, or null. */
const char *scan_find_last(Text haystack, Text needle);

/* How many bytes `a` and `b`, both `length` long, start with in common. */
size_t scan_common_prefix(const char *a, const char *b, size_t length);
