/* Spelling integers, and comparing and hashing text. */
#include "base/text.h"

#include <endian.h>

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

static char *put_digits(char *to, uint64_t magnitude, int count) {
    uint64_t bytes = htole64(text_eight_digits(magnitude) >> (8 - count) * 8);
    memcpy(to, &bytes, sizeof bytes);
    return to + count;
}

char *text_put_digits(char *to, uint64_t magnitude) {
    const uint64_t group = 100000000;
    int count = text_count_digits(magnitude);
    if (count <= 8) {
        return put_digits(to, magnitude, count);
    }
    uint64_t high = magnitude / group;
    to = count <= 16 ? put_digits(to, high, count - 8)
                     : put_digits(put_digits(to, high / group, count - 16), high % group, 8);
    return put_digits(to, magnitude % group, 8);
}

Text text_of_integer(int64_t integer, TextBuffer *buffer) {
    buffer->bytes[0] = '-';
    uint64_t magnitude = integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
    return text_between(buffer->bytes, text_put_digits(buffer->bytes + (integer < 0), magnitude));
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
