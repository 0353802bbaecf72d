/* The only code that is compiled for more than the baseline processor. */
#include "base/wide.h"

#if defined(__x86_64__) && __has_include(<sys/platform/x86.h>)

#define WIDE __attribute__((target("avx2,popcnt")))

#include <immintrin.h>
#include <sys/platform/x86.h>

typedef unsigned char Wide __attribute__((vector_size(2 * LANES)));

WIDE ALWAYS_INLINE Wide load(const char *at) {
    Wide bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

WIDE ALWAYS_INLINE uint64_t mask_of(Wide passed) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)passed);
}

WIDE static const char *pass_misses(const char *at, const char *end, const char *needle,
                                    const size_t offsets[WIDE_PROBES]) {
    for (; end - at > LANES_BLOCK; at += LANES_BLOCK) {
        Wide first = ~(Wide){0};
        Wide second = first;
#pragma GCC unroll 4
        for (size_t probe = 0; probe < WIDE_PROBES; probe++) {
            unsigned char byte = (unsigned char)needle[offsets[probe]];
            first &= (Wide)(load(at + offsets[probe]) == byte);
            second &= (Wide)(load(at + offsets[probe] + sizeof(Wide)) == byte);
        }
        if (mask_of(first | second) != 0) {
            break;
        }
    }
    return at;
}

WIDE ALWAYS_INLINE uint64_t blanks_at(const char *at) {
    Wide bytes = load(at);
    return mask_of((Wide)(bytes == ' ') | (Wide)(bytes - '\t' <= '\r' - '\t'));
}

WIDE static const char *pass_words(const char *at, const char *end, size_t *count, bool *in_word) {
    size_t left = *count;
    uint64_t carry = *in_word;
    for (; end - at > LANES_BLOCK; at += LANES_BLOCK) {
        uint64_t letters = ~(blanks_at(at) | blanks_at(at + sizeof(Wide)) << 32);
        size_t starts = (size_t)__builtin_popcountll(letters & ~(letters << 1 | carry));
        if (starts > left) {
            break;
        }
        left -= starts;
        carry = letters >> 63;
    }
    *count = left;
    *in_word = carry;
    return at;
}

/* The C library has asked the processor already. Asking again would slow every start, since in a
 * virtual machine each question is a trap. */
#define IF_WIDE(call, otherwise) (CPU_FEATURE_ACTIVE(AVX2) ? (call) : (otherwise))

#else

#define IF_WIDE(call, otherwise) (otherwise)

#endif

const char *wide_pass_misses(const char *at, const char *end, const char *needle,
                             const size_t offsets[WIDE_PROBES]) {
    return IF_WIDE(pass_misses(at, end, needle, offsets), at);
}

const char *wide_pass_words(const char *at, const char *end, size_t *count, bool *in_word) {
    return IF_WIDE(pass_words(at, end, count, in_word), at);
}
