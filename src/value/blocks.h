/* Division and changes of base that are too long for one call of GMP, which cannot be interrupted.
 * They are made from shorter ones and from products, and hold no memory if they unwind. */
#pragma once

#include "value/transform.h"

/* As limbs_divide(), for a quotient of at least three limbs. */
void blocks_divide(Runtime *runtime, const LimbDivision *division);

/* Fills all `count` items of `to`, which must be enough, with a number that is in the other base.
 * GMP converts `block` items of that at a time. */
void blocks_convert(Runtime *runtime, Base base, uint64_t *to, size_t count, Natural from,
                    size_t block);
