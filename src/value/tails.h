/* Listing a stem's tails, in an order that does not depend on how they are stored. */
#pragma once

#include "value/stem.h"

/* The tails of the elements that have been given values: whole numbers in ascending order, and then
 * the rest in the order of their bytes. They are in the array of a new stem, the last at zero. */
Value tails_list(Runtime *runtime, Stem *stem, size_t *count);
