/* UTF-8. Counting and skipping take a block of bytes at a time. */
#include "base/utf8.h"

enum {
    MOST_BLOCKS_SUMMED = UINT8_MAX / (LANES_BLOCK / LANES),
};

static inline Lanes starts_character(Lanes bytes, const void *unused) {
    return (Lanes)((bytes & 0xC0) != 0x80);
}

static size_t sum_of_bytes(uint64_t word) {
    const uint64_t even = 0x00FF00FF00FF00FF;
    return ((word & even) + (word >> 8 & even)) * 0x0001000100010001 >> 48;
}

size_t utf8_count(Text text) {
    size_t count = 0;
    const char *at = text.bytes;
    while (text_end(text) - at > LANES_BLOCK) {
        /* Each lane counts for itself, for as long as it cannot overflow. */
        Lanes totals = {0};
        for (int block = 0; block < MOST_BLOCKS_SUMMED && text_end(text) - at > LANES_BLOCK;
             block++, at += LANES_BLOCK) {
            totals -= starts_character(lanes_load(at), NULL) +
                      starts_character(lanes_load(at + 16), NULL) +
                      starts_character(lanes_load(at + 32), NULL) +
                      starts_character(lanes_load(at + 48), NULL);
        }
        count += sum_of_bytes(((LanesAsWords)totals)[0]) + sum_of_bytes(((LanesAsWords)totals)[1]);
    }
    return count + lanes_count(lanes_test_block(at, text_end(text), starts_character, NULL));
}

/* The lane of the bit that has `count` below it. There is one. */
static size_t select_lane(uint64_t mask, size_t count) {
    uint64_t totals = lanes_running_totals(mask);
    uint64_t beyond = (totals + LANES_EACH(0x7F - count)) & LANES_EACH(0x80);
    size_t first = lanes_lowest(beyond) - 7;
    mask >>= first;
    for (count -= totals << 8 >> first & 0xFF; count > 0; count--) {
        mask &= mask - 1;
    }
    return first + lanes_lowest(mask);
}

const char *utf8_skip(const char *at, const char *end, size_t count) {
    for (; at < end; at += size_min((size_t)(end - at), LANES_BLOCK)) {
        uint64_t starts = lanes_test_block(at, end, starts_character, NULL);
        if (count < lanes_count(starts)) {
            return at + select_lane(starts, count);
        }
        count -= lanes_count(starts);
    }
    return end;
}

static size_t encoded_length(uint32_t code) {
    return (size_t)1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

/* The length that a character's first byte promises, or one if it can start none. */
static size_t promised_length(char first) {
    unsigned char byte = (unsigned char)first;
    return byte < 0xC0 || byte >= 0xF8 ? 1 : (size_t)2 + (byte >= 0xE0) + (byte >= 0xF0);
}

ALWAYS_INLINE bool decode(Text character, uint32_t *code) {
    *code = (unsigned char)character.bytes[0];
    if (character.length == 2) {
        *code = (*code ^ 0xC0) << 6 | (character.bytes[1] & 0x3F);
        return encoded_length(*code) == 2;
    }
    if (*code < 0x80 || character.length != promised_length(character.bytes[0])) {
        return *code < 0x80 && character.length == 1;
    }
    *code &= 0x7FU >> character.length;
    for (size_t i = 1; i < character.length; i++) {
        *code = *code << 6 | (character.bytes[i] & 0x3F);
    }
    return *code >= 0x80 && encoded_length(*code) == character.length && utf8_is_scalar(*code);
}

size_t utf8_valid_length(Text text) {
    const char *end = text_end(text);
    const char *at = lanes_first(text.bytes, end, utf8_beyond_ascii, NULL);
    while (at < end) {
        const char *next = utf8_next(at, at + size_min(promised_length(*at), (size_t)(end - at)));
        uint32_t code = 0;
        if (!decode(text_between(at, next), &code)) {
            break;
        }
        at = next < end && (*next & 0x80) ? next : lanes_first(next, end, utf8_beyond_ascii, NULL);
    }
    return (size_t)(at - text.bytes);
}

uint32_t utf8_decode(Text character) {
    uint32_t code = 0;
    return decode(character, &code) ? code : UTF8_REPLACEMENT;
}

bool utf8_is_blank(Text character) {
    uint32_t code = utf8_decode(character);
    if (code < 0x2000) {
        return code < 0x80 ? text_is_blank((char)code)
                           : code == 0x85 || code == 0xA0 || code == 0x1680 || code == 0x180E;
    }
    return code <= 0x200A || code == 0x2028 || code == 0x2029 || code == 0x202F || code == 0x205F ||
           code == 0x3000;
}

char *utf8_put(char *to, uint32_t code) {
    size_t length = encoded_length(code);
    for (size_t i = length - 1; i > 0; i--, code >>= 6) {
        to[i] = (char)(0x80 | (code & 0x3F));
    }
    to[0] = (char)(length == 1 ? code : 0xFF00U >> length | code);
    return to + length;
}
