/* Spelling integers, and comparing and hashing text. */
#include "base/text.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

const uint64_t text_powers_of_ten[20] = {
    1U,
    10U,
    100U,
    1000U,
    10000U,
    100000U,
    1000000U,
    10000000U,
    100000000U,
    1000000000U,
    10000000000U,
    100000000000U,
    1000000000000U,
    10000000000000U,
    100000000000000U,
    1000000000000000U,
    10000000000000000U,
    100000000000000000U,
    1000000000000000000U,
    10000000000000000000U,
};

ALWAYS_INLINE char *put_few(char *to, uint64_t magnitude) {
    size_t count = 0;
    text_put_word(to, text_few_digits(magnitude, &count));
    return to + count;
}

static char *put_eight(char *to, uint64_t magnitude) {
    text_put_word(to, text_eight_digits(magnitude));
    return to + 8;
}

char *text_put_digits(char *to, uint64_t magnitude) {
    if (magnitude < TEXT_EIGHT_DIGITS) {
        return put_few(to, magnitude);
    }
    uint64_t high = magnitude / TEXT_EIGHT_DIGITS;
    to = high < TEXT_EIGHT_DIGITS
             ? put_few(to, high)
             : put_eight(put_few(to, high / TEXT_EIGHT_DIGITS), high % TEXT_EIGHT_DIGITS);
    return put_eight(to, magnitude % TEXT_EIGHT_DIGITS);
}

char *text_put_integer(char *to, int64_t integer) {
    if (LIKELY((uint64_t)integer < TEXT_EIGHT_DIGITS)) {
        return put_few(to, (uint64_t)integer);
    }
    *to = '-';
    return text_put_digits(to + (integer < 0),
                           integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer);
}

int text_compare(Text a, Text b) {
    int order = memcmp(a.bytes, b.bytes, size_min(a.length, b.length));
    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

bool text_is_word(Text text, const char *word) {
    for (size_t index = 0; index < text.length; index++) {
        if (word[index] == '\0' || text_upper(text.bytes[index]) != word[index]) {
            return false;
        }
    }
    return word[text.length] == '\0';
}

uint64_t text_hash(Text text, uint64_t seed) {
    return XXH3_64bits_withSeed(text.bytes, text.length, seed);
}
