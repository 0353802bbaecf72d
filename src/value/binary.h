/* The door to GMP: conversion between decimal limbs and binary words, and the multiplication and
 * division of very long numbers. Binary words are also least significant first. */
#pragma once

#include "value/limbs.h"

/* Enough words for `count` limbs, and enough limbs for `count` words. */
static inline size_t binary_words_for(size_t count) {
    return count + 1;
}

static inline size_t binary_limbs_for(size_t count) {
    return count + count / 14 + 1;
}

/* Raises error 5 unless there is room to work on numbers of `count` limbs in all. GMP takes its
 * scratch space from malloc and aborts if that fails, so it must never be asked for too much. */
void binary_check_room(Runtime *runtime, size_t count);

/* Returns how many words there are, without leading zeros. */
size_t binary_from_limbs(Runtime *runtime, uint64_t *words, const Limb *limbs, size_t count);

/* Fills all `limb_count` limbs, which must be enough. The words, and one after them, are spoilt. */
void binary_to_limbs(Runtime *runtime, Limb *limbs, size_t limb_count, uint64_t *words,
                     size_t count);

/* As limbs_multiply(), the shorter operand second, and limbs_divide(). */
void binary_multiply(Runtime *runtime, Limb *product, const Limb *left, size_t left_count,
                     const Limb *right, size_t right_count);
void binary_divide(Runtime *runtime, const LimbDivision *division);

/* As limbs_multiply(), for words. */
void binary_multiply_words(Runtime *runtime, uint64_t *product, const uint64_t *left,
                           size_t left_count, const uint64_t *right, size_t right_count);

/* The other number is no longer than the sum, and nothing is carried out. */
void binary_add_words(uint64_t *sum, size_t count, const uint64_t *other, size_t other_count);
