/* The rates that take some working out. */
#include "value/charges.h"

enum {
    PRODUCTS_PER_UNIT = 4,
};

size_t charges_length(Runtime *runtime, Value value) {
    size_t length = charges_may_be_long(value) ? string_length(runtime, value) : 0;
    return length >= CHARGES_SHORTEST ? length : 0;
}

void charges_owe_long(Runtime *runtime, Value value, Rate rate) {
    charges_owe(runtime, string_length(runtime, value), rate);
}

uint64_t charges_times(uint64_t left, uint64_t right) {
    uint64_t product = 0;
    return __builtin_mul_overflow(left, right, &product) || product > FUEL_DEAREST
               ? FUEL_DEAREST + 1
               : product;
}

static uint64_t count_bits(size_t size) {
    return 64 - (uint64_t)__builtin_clzll(size | 1);
}

uint64_t charges_sorting(size_t count) {
    return charges_times(count, CHARGES_PER_ELEMENT + count_bits(count));
}

/* Past a few hundred limbs, the time for each limb of the longer grows only with a logarithm. */
uint64_t charges_product(size_t left, size_t right) {
    size_t shorter = size_min(left, right);
    uint64_t each = size_min(shorter, 4 * count_bits(shorter) * count_bits(shorter));
    uint64_t products = charges_times(size_max(left, right), each);
    return products < CHARGES_FEWEST_PRODUCTS ? 0 : products / PRODUCTS_PER_UNIT;
}
