/* Working on sixteen bytes at a time, with the vector extension of GCC and Clang.
 *
 * A test sets each lane to all ones or to zero. A mask has one bit for each lane, the first byte
 * lowest, on any machine. Nothing here reads outside the bytes that it is given. */
#pragma once

#include "base/text.h"

#include <endian.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    LANES = 16,
    LANES_BLOCK = 64, /* The bytes whose mask fills a word. */
};

/* A 64-bit word with `byte` in each of its bytes. */
#define LANES_EACH(byte) (UINT64_C(0x0101010101010101) * (unsigned char)(byte))

typedef unsigned char Lanes __attribute__((vector_size(LANES)));
typedef uint64_t LanesAsWords __attribute__((vector_size(LANES)));

/* Each lane's own number. */
#define LANES_NUMBERS ((Lanes){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

/* Pass one as a constant, so that it is inlined. */
typedef Lanes LanesTest(Lanes bytes, const void *context);

ALWAYS_INLINE unsigned lanes_mask(Lanes passed) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8((__m128i)passed);
#else
    const uint64_t gather = 0x0002040810204081;
    LanesAsWords words = (LanesAsWords)(passed & 0x80);
    return (unsigned)(le64toh(words[0]) * gather >> 56 | le64toh(words[1]) * gather >> 56 << 8);
#endif
}

/* In each byte, how many bits the mask has in that byte and those below. */
ALWAYS_INLINE uint64_t lanes_running_totals(uint64_t mask) {
    mask -= mask >> 1 & LANES_EACH(0x55);
    mask = (mask & LANES_EACH(0x33)) + (mask >> 2 & LANES_EACH(0x33));
    return ((mask + (mask >> 4)) & LANES_EACH(0x0F)) * LANES_EACH(1);
}

/* The number of bits in a mask. The compilers' own is a call on baseline x86-64. */
ALWAYS_INLINE size_t lanes_count(uint64_t mask) {
    return lanes_running_totals(mask) >> 56;
}

/* The first and the last lane in a mask that is not zero. */
ALWAYS_INLINE size_t lanes_lowest(uint64_t mask) {
    return (unsigned)__builtin_ctzll(mask);
}

ALWAYS_INLINE size_t lanes_highest(uint64_t mask) {
    return 63 - (unsigned)__builtin_clzll(mask);
}

ALWAYS_INLINE Lanes lanes_of(char byte) {
    return (Lanes){0} + (unsigned char)byte;
}

ALWAYS_INLINE Lanes lanes_load(const char *at) {
    Lanes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

ALWAYS_INLINE void lanes_store(char *at, Lanes bytes) {
    memcpy(at, &bytes, sizeof bytes);
}

/* Up to eight bytes as a word, the first lowest and the rest zero. */
ALWAYS_INLINE uint64_t lanes_load_word(const char *at, size_t length) {
    if (length >= 4) {
        uint32_t head;
        uint32_t tail;
        memcpy(&head, at, 4);
        memcpy(&tail, at + length - 4, 4);
        return le32toh(head) | (uint64_t)le32toh(tail) << (length - 4) * 8;
    }
    if (length == 0) {
        return 0;
    }
    const unsigned char *bytes = (const unsigned char *)at;
    return bytes[0] | (unsigned)bytes[length / 2] << length / 2 * 8 |
           (unsigned)bytes[length - 1] << (length - 1) * 8;
}

/* The bytes of such a word. The other lanes are zero. */
ALWAYS_INLINE Lanes lanes_of_word(uint64_t word) {
    return (Lanes)(LanesAsWords){htole64(word), 0};
}

/* Up to LANES bytes. The other lanes are zero. */
ALWAYS_INLINE Lanes lanes_load_few(const char *at, size_t length) {
    if (length <= 8) {
        return lanes_of_word(lanes_load_word(at, length));
    }
    uint64_t head;
    uint64_t tail;
    memcpy(&head, at, 8);
    memcpy(&tail, at + length - 8, 8);
    return (Lanes)(LanesAsWords){head, htole64(le64toh(tail) >> (LANES - length) * 8)};
}

ALWAYS_INLINE Lanes lanes_within(Lanes bytes, char low, char high) {
    return (Lanes)(bytes - lanes_of(low) <= lanes_of((char)(high - low)));
}

/* Flips the case of the letters from `first` to the one 25 after it. */
ALWAYS_INLINE Lanes lanes_flip_case(Lanes bytes, char first) {
    return bytes ^ (lanes_within(bytes, first, (char)(first + 25)) & 0x20);
}

/* Tests. Those that compare take a pointer to a char as their context. */

static inline Lanes lanes_equal(Lanes bytes, const void *byte) {
    return (Lanes)(bytes == lanes_of(*(const char *)byte));
}

static inline Lanes lanes_unequal(Lanes bytes, const void *byte) {
    return ~lanes_equal(bytes, byte);
}

/* As text_is_blank(). */
static inline Lanes lanes_blank(Lanes bytes, const void *unused) {
    return (Lanes)(bytes == ' ') | lanes_within(bytes, '\t', '\r');
}

static inline Lanes lanes_not_blank(Lanes bytes, const void *unused) {
    return ~lanes_blank(bytes, unused);
}

/* The mask of exactly LANES bytes. */
ALWAYS_INLINE uint64_t lanes_test(const char *at, LanesTest *test, const void *context) {
    return lanes_mask(test(lanes_load(at), context));
}

/* The mask of up to LANES bytes. */
ALWAYS_INLINE uint64_t lanes_test_few(const char *at, size_t length, LanesTest *test,
                                      const void *context) {
    return lanes_mask(test(lanes_load_few(at, length), context)) & ((1U << length) - 1);
}

/* The mask of the first LANES_BLOCK bytes from `at`, or of as many as there are. */
ALWAYS_INLINE uint64_t lanes_test_block(const char *at, const char *end, LanesTest *test,
                                        const void *context) {
    size_t length = (size_t)(end - at);
    if (length >= LANES_BLOCK) {
        return lanes_test(at, test, context) | lanes_test(at + 16, test, context) << 16 |
               lanes_test(at + 32, test, context) << 32 | lanes_test(at + 48, test, context) << 48;
    }
    if (length < LANES) {
        return lanes_test_few(at, length, test, context);
    }
    uint64_t mask = lanes_test(end - LANES, test, context) << (length - LANES);
    for (size_t offset = 0; offset < length - LANES; offset += LANES) {
        mask |= lanes_test(at + offset, test, context) << offset;
    }
    return mask;
}

/* The first byte that passes, or `end`. */
ALWAYS_INLINE const char *lanes_first(const char *at, const char *end, LanesTest *test,
                                      const void *context) {
    size_t length = (size_t)(end - at);
    for (; length >= LANES; at += LANES, length -= LANES) {
        uint64_t mask = lanes_test(at, test, context);
        if (mask != 0) {
            return at + lanes_lowest(mask);
        }
    }
    return at + lanes_lowest(lanes_mask(test(lanes_load_few(at, length), context)) | 1U << length);
}

/* Just past the last byte that passes, or `start`. */
ALWAYS_INLINE const char *lanes_past_last(const char *start, const char *end, LanesTest *test,
                                          const void *context) {
    for (; end - start >= LANES; end -= LANES) {
        uint64_t mask = lanes_test(end - LANES, test, context);
        if (mask != 0) {
            return end - LANES + lanes_highest(mask) + 1;
        }
    }
    uint64_t mask = lanes_test_few(start, (size_t)(end - start), test, context);
    return start + lanes_highest(mask << 1 | 1);
}
