/* A numeric context: the NUMERIC settings of a typed routine, packed in one number.
 *
 * A routine's own context may leave parts to its caller. The primitive vm..context fills those in,
 * and every other primitive is given a context that is complete. */
#pragma once

#include "base/attributes.h"

enum {
    CONTEXT_DIGITS = 0xFFFF, /* From 1. */
    CONTEXT_FUZZ_SHIFT = 16,
    CONTEXT_FUZZ = 0xFF << CONTEXT_FUZZ_SHIFT,
    CONTEXT_ENGINEERING = 1 << 24,
    CONTEXT_UPPER_CASE = 1 << 25,
    CONTEXT_CLASSIC = 1 << 26,

    /* Digits of zero, and a fuzz of all ones, are inherited. So is a flag with one of these. */
    CONTEXT_INHERITS_SHIFT = 3,
    CONTEXT_INHERITS_FORM = CONTEXT_ENGINEERING << CONTEXT_INHERITS_SHIFT,
    CONTEXT_INHERITS_CASE = CONTEXT_UPPER_CASE << CONTEXT_INHERITS_SHIFT,
    CONTEXT_INHERITS_STANDARD = CONTEXT_CLASSIC << CONTEXT_INHERITS_SHIFT,

    CONTEXT_DEFAULT = 18,
};

/* The bits of `context` that its caller decides. */
static inline uint32_t context_inherited(uint32_t context) {
    return ((context & CONTEXT_DIGITS) == 0 ? CONTEXT_DIGITS : 0) |
           ((context & CONTEXT_FUZZ) == CONTEXT_FUZZ ? CONTEXT_FUZZ : 0) |
           (context >> CONTEXT_INHERITS_SHIFT &
            (CONTEXT_ENGINEERING | CONTEXT_UPPER_CASE | CONTEXT_CLASSIC));
}
