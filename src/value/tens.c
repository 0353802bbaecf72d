/* The reciprocals of the powers of ten. */
#include "value/tens.h"

#define SLACK(power) __builtin_clzll(power)
#define RECIPROCAL(power)                                                            \
    {                                                                                \
        (uint64_t)(((Wide)1 << (127 - SLACK(power))) / (power) + 1),                 \
            (uint64_t)(~(Wide)0 / ((uint64_t)(power) << SLACK(power))), (power) / 2, \
            64 - SLACK(power), SLACK(power)                                          \
    }

const TensReciprocal tens_reciprocals[TENS_MOST + 1] = {
    {.multiplier = UINT64_C(1) << 63},
    RECIPROCAL(10U),
    RECIPROCAL(100U),
    RECIPROCAL(1000U),
    RECIPROCAL(10000U),
    RECIPROCAL(100000U),
    RECIPROCAL(1000000U),
    RECIPROCAL(10000000U),
    RECIPROCAL(100000000U),
    RECIPROCAL(1000000000U),
    RECIPROCAL(10000000000U),
    RECIPROCAL(100000000000U),
    RECIPROCAL(1000000000000U),
    RECIPROCAL(10000000000000U),
    RECIPROCAL(100000000000000U),
    RECIPROCAL(1000000000000000U),
    RECIPROCAL(10000000000000000U),
    RECIPROCAL(100000000000000000U),
    RECIPROCAL(1000000000000000000U),
    RECIPROCAL(10000000000000000000U),
};
