/* Multiplication by number-theoretic transforms, which unlike GMP's can be interrupted. */
#pragma once

#include "value/limbs.h"

typedef enum {
    BASE_DECIMAL, /* Limbs. */
    BASE_BINARY,  /* Whole words. */
} Base;

typedef struct {
    const uint64_t *items; /* The least significant first. */
    size_t count;
} Natural;

/* Writes left.count + right.count items. Neither count is zero, and `product` overlaps nothing. It
 * takes at most nine words of memory for each of those, and holds none if it unwinds. */
void transform_multiply(Runtime *runtime, Base base, uint64_t *product, Natural left,
                        Natural right);
