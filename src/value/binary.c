/* Only GMP's mpn functions are used, on our own buffers. An interrupt is noticed before they start,
 * so nothing but error 5 unwinds while a buffer is held. They cannot be interrupted, so what would
 * keep one busy for more than a fraction of a second goes to blocks.c or transform.c. */
#include "value/binary.h"

#include "base/nesting.h"
#include "value/blocks.h"

#include <gmp.h>

_Static_assert(GMP_NUMB_BITS == 64, "GMP's limbs must be whole 64-bit words");

enum {
    /* Our buffers and GMP's scratch space together, in words for each limb of the operands. */
    ROOM_PER_LIMB = 16,
    LIMBS_AT_ONCE = 1 << 23,   /* More would take minutes, and is probably a mistake. */
    LONGEST_PRODUCT = 1 << 18, /* These are for one call of GMP, in limbs or words. */
    LONGEST_CONVERSION = 1 << 17,
    BLOCK = LONGEST_CONVERSION / 2,
    /* GMP keeps its smaller scratch spaces on the C stack. */
    MOST_STACK = 160 << 10,
    LEAST_STACK = 8 << 10,
    PRODUCT_BITS = 120, /* Of two limbs. */
    WORD_DIGITS = 20,
};

void binary_check_room(Runtime *runtime, size_t count) {
    if (count > LIMBS_AT_ONCE) {
        FAULT_RAISE(&runtime->fault, ERROR(5, 1),
                    text_of("an operation on more than 150 million digits"));
    }
    size_t size = (count + 1) * ROOM_PER_LIMB * sizeof(Limb);
    if (size > LEAST_STACK && nesting_room() < size_min(LEAST_STACK + size, MOST_STACK)) {
        FAULT_RAISE(&runtime->fault, ERROR(11, 1),
                    text_of("arithmetic on numbers this long needs up to 160 KiB of C stack"));
    }
    /* Taking the memory, untouched, asks the system as well as the heap's own limit. */
    heap_free(&runtime->heap, heap_allocate(&runtime->heap, size), size);
}

size_t binary_from_limbs(Runtime *runtime, uint64_t *words, const Limb *limbs, size_t count) {
    count = limbs_significant(limbs, count);
    if (count == 0) {
        return 0;
    }
    binary_check_room(runtime, count);
    if (count > LONGEST_CONVERSION) {
        blocks_convert(runtime, BASE_BINARY, words, count, (Natural){limbs, count}, BLOCK);
        return limbs_significant(words, count);
    }
    size_t length = count * LIMB_DIGITS;
    char *digits = heap_allocate(&runtime->heap, length);
    for (size_t i = 0; i < count; i++) {
        limbs_spell_one(digits + length - (i + 1) * LIMB_DIGITS, limbs[i]);
    }
    for (size_t i = 0; i < length; i++) {
        digits[i] &= 15;
    }
    mp_size_t written = mpn_set_str((mp_limb_t *)words, (unsigned char *)digits, length, 10);
    heap_free(&runtime->heap, digits, length);
    return limbs_significant(words, (size_t)written);
}

void binary_to_limbs(Runtime *runtime, Limb *limbs, size_t limb_count, uint64_t *words,
                     size_t count) {
    count = limbs_significant(words, count);
    binary_check_room(runtime, count);
    if (count > LONGEST_CONVERSION) {
        blocks_convert(runtime, BASE_DECIMAL, limbs, limb_count, (Natural){words, count}, BLOCK);
        return;
    }
    size_t size = count * WORD_DIGITS + 1;
    char *digits = heap_allocate(&runtime->heap, size);
    size_t length =
        count == 0 ? 0
                   : mpn_get_str((unsigned char *)digits, 10, (mp_limb_t *)words, (mp_size_t)count);
    for (size_t i = 0; i < limb_count; i++) {
        size_t taken = size_min(length, LIMB_DIGITS);
        length -= taken;
        limbs[i] = limbs_read_one(digits + length, taken);
    }
    heap_free(&runtime->heap, digits, size);
}

/* Multiplication needs no change of base. With the limbs set `width` bits apart, the binary product
 * holds the sum of each column in a field of its own (Kronecker substitution). */

static void spread(uint64_t *words, const Limb *limbs, size_t count, size_t width) {
    for (size_t i = 0, bit = 0; i < count; i++, bit += width) {
        Wide shifted = (Wide)limbs[i] << bit % 64;
        words[bit / 64] = (uint64_t)shifted;
        words[bit / 64 + 1] = (uint64_t)(shifted >> 64);
    }
}

static uint64_t word_at(const uint64_t *words, size_t bit) {
    return (uint64_t)(((Wide)words[bit / 64 + 1] << 64 | words[bit / 64]) >> bit % 64);
}

static void gather(Limb *limbs, size_t count, const uint64_t *words, size_t width) {
    Wide carry = 0;
    for (size_t i = 0, bit = 0; i < count; i++, bit += width) {
        Wide lower = carry + word_at(words, bit);
        uint64_t third = word_at(words, bit + 128) & ((UINT64_C(1) << (width - 128)) - 1);
        Wide upper = ((Wide)third << 64 | word_at(words, bit + 64)) + (lower >> 64);
        carry = limbs_carry_column(upper, (uint64_t)lower, &limbs[i]);
    }
}

void binary_multiply(Runtime *runtime, Limb *product, const Limb *left, size_t left_count,
                     const Limb *right, size_t right_count) {
    runtime_poll(runtime);
    binary_check_room(runtime, left_count + right_count);
    if (left_count + right_count > LONGEST_PRODUCT) {
        transform_multiply(runtime, BASE_DECIMAL, product, (Natural){left, left_count},
                           (Natural){right, right_count});
        return;
    }
    size_t width = size_max(128, PRODUCT_BITS + 64 - (size_t)__builtin_clzll(right_count));
    size_t left_words = left_count * width / 64 + 2;
    size_t right_words = right_count * width / 64 + 2;
    size_t size = 2 * (left_words + right_words) * sizeof(uint64_t);
    uint64_t *words = heap_allocate_zeroed(&runtime->heap, size);
    mp_limb_t *first = (mp_limb_t *)words;
    mp_limb_t *second = first + left_words;
    mp_limb_t *result = second + right_words;
    spread(words, left, left_count, width);
    if (left == right && left_count == right_count) {
        mpn_sqr(result, first, (mp_size_t)left_words);
    } else {
        spread(words + left_words, right, right_count, width);
        mpn_mul(result, first, (mp_size_t)left_words, second, (mp_size_t)right_words);
    }
    gather(product, left_count + right_count, words + left_words + right_words, width);
    heap_free(&runtime->heap, words, size);
}

void binary_multiply_words(Runtime *runtime, uint64_t *product, const uint64_t *left,
                           size_t left_count, const uint64_t *right, size_t right_count) {
    if (left_count < right_count) {
        binary_multiply_words(runtime, product, right, right_count, left, left_count);
    } else if (left_count + right_count > 2 * LONGEST_PRODUCT) { /* Nothing is spread out. */
        transform_multiply(runtime, BASE_BINARY, product, (Natural){left, left_count},
                           (Natural){right, right_count});
    } else {
        runtime_poll(runtime);
        binary_check_room(runtime, left_count + right_count);
        mpn_mul((mp_limb_t *)product, (const mp_limb_t *)left, (mp_size_t)left_count,
                (const mp_limb_t *)right, (mp_size_t)right_count);
    }
}

void binary_add_words(uint64_t *sum, size_t count, const uint64_t *other, size_t other_count) {
    mpn_add((mp_limb_t *)sum, (mp_limb_t *)sum, (mp_size_t)count, (const mp_limb_t *)other,
            (mp_size_t)other_count);
}

void binary_divide(Runtime *runtime, const LimbDivision *division) {
    runtime_poll(runtime);
    binary_check_room(runtime, division->dividend_count + division->divisor_count);
    if (division->dividend_count > LONGEST_CONVERSION) {
        blocks_divide(runtime, division);
        return;
    }
    size_t room = binary_words_for(division->dividend_count);
    size_t size = 3 * room * sizeof(uint64_t);
    uint64_t *dividend = heap_allocate_zeroed(&runtime->heap, size);
    uint64_t *divisor = dividend + room;
    uint64_t *quotient = divisor + room;
    size_t count = binary_from_limbs(runtime, divisor, division->divisor, division->divisor_count);
    size_t dividend_count = size_max(
        count, binary_from_limbs(runtime, dividend, division->dividend, division->dividend_count));
    mpn_tdiv_qr((mp_limb_t *)quotient, (mp_limb_t *)dividend, 0, (mp_limb_t *)dividend,
                (mp_size_t)dividend_count, (mp_limb_t *)divisor, (mp_size_t)count);
    binary_to_limbs(runtime, division->quotient,
                    division->dividend_count - division->divisor_count + 1, quotient,
                    dividend_count - count + 1);
    if (division->needs_remainder) {
        binary_to_limbs(runtime, division->dividend, division->divisor_count, dividend, count);
    }
    heap_free(&runtime->heap, dividend, size);
}
