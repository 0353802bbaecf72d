/* An instance's random numbers, which both languages draw from. */
#pragma once

#include "value/runtime.h"

void random_seed(Runtime *runtime, uint64_t seed);

/* From zero up to `limit`, which is not zero. */
uint64_t random_below(Runtime *runtime, uint64_t limit);

/* Bits from the system whatever the seed, or without the clock from the generator. */
uint64_t random_fresh(Runtime *runtime);
