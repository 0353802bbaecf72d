/* Tables of the powers of ten. */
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

const double tens_scales[2 * TENS_SCALE_MOST + 1] = {
    1e-20, 1e-19, 1e-18, 1e-17, 1e-16, 1e-15, 1e-14, 1e-13, 1e-12, 1e-11, 1e-10, 1e-9, 1e-8, 1e-7,
    1e-6,  1e-5,  1e-4,  1e-3,  1e-2,  1e-1,  1e0,   1e1,   1e2,   1e3,   1e4,   1e5,  1e6,  1e7,
    1e8,   1e9,   1e10,  1e11,  1e12,  1e13,  1e14,  1e15,  1e16,  1e17,  1e18,  1e19, 1e20,
};
