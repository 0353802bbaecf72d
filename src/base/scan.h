/* Scanning text for words and substrings, shared by PARSE and the built-in functions. */
#pragma once

#include "base/text.h"

/* The first byte from `at` that is not a blank, or `end`. */
static inline const char *scan_past_blanks(const char *at, const char *end) {
    while (at < end && text_is_blank(*at)) {
        at++;
    }
    return at;
}

/* The first blank from `at`, or `end`. */
static inline const char *scan_past_word(const char *at, const char *end) {
    while (at < end && !text_is_blank(*at)) {
        at++;
    }
    return at;
}

/* Where `needle` first occurs, or null. An empty needle occurs nowhere. */
static inline const char *scan_find(Text haystack, Text needle) {
    return needle.length == 0
               ? NULL
               : memmem(haystack.bytes, haystack.length, needle.bytes, needle.length);
}
