/* Both divide and conquer, so they cost a product times the logarithm of the number of blocks. */
#include "value/blocks.h"

#include "value/binary.h"

/* Division */

enum {
    SHORT_PART = 160, /* With a quotient or a divisor no longer, long division is quicker. */
};

static size_t quotient_count_of(const LimbDivision *division) {
    return division->dividend_count - division->divisor_count + 1;
}

static void divide_part(Runtime *runtime, const LimbDivision *division) {
    runtime_poll(runtime);
    bool is_short = size_min(quotient_count_of(division), division->divisor_count) <= SHORT_PART;
    (is_short ? limbs_divide : blocks_divide)(runtime, division);
}

/* Adds or subtracts a number that is no longer. Returns the carry or the borrow. */
static Limb accumulate(Limb *limbs, size_t count, Natural other, bool subtracts) {
    Limb carry = 0;
    for (size_t i = 0; i < count && (i < other.count || carry != 0); i++) {
        Limb limb = i < other.count ? other.items[i] : 0;
        limbs[i] = subtracts ? limbs_subtract_one(limbs[i], limb, &carry)
                             : limbs_add_one(limbs[i], limb, &carry);
    }
    return carry;
}

/* What is left of the divisor is still greater than the quotient, so that is at most one too large.
 */
static void divide_by_top(Runtime *runtime, const LimbDivision *division, size_t quotient_count) {
    size_t count = division->divisor_count;
    size_t dropped = count - quotient_count - 1;
    LimbDivision top = *division;
    top.dividend += dropped;
    top.dividend_count -= dropped;
    top.divisor += dropped;
    top.divisor_count -= dropped;
    top.needs_remainder = true;
    divide_part(runtime, &top);
    limbs_multiply(runtime, division->spare, division->quotient, quotient_count, division->divisor,
                   dropped);
    if (accumulate(division->dividend, count, (Natural){division->spare, count - 1}, true) != 0) {
        accumulate(division->dividend, count, (Natural){division->divisor, count}, false);
        accumulate(division->quotient, quotient_count, (Natural){&(Limb){1}, 1}, true);
    }
}

/* The second half writes a leading zero over the last limb of the first. */
static void divide_by_halves(Runtime *runtime, const LimbDivision *division, size_t low_count) {
    LimbDivision high = *division;
    high.dividend += low_count;
    high.dividend_count -= low_count;
    high.quotient += low_count;
    high.needs_remainder = true;
    divide_part(runtime, &high);
    Limb shared = high.quotient[0];
    LimbDivision low = *division;
    low.dividend_count = division->divisor_count + low_count;
    divide_part(runtime, &low);
    high.quotient[0] = shared;
}

void blocks_divide(Runtime *runtime, const LimbDivision *division) {
    size_t quotient_count = quotient_count_of(division);
    if (division->divisor_count > quotient_count + 1) {
        divide_by_top(runtime, division, quotient_count);
    } else {
        divide_by_halves(runtime, division, (quotient_count - 1) / 2);
    }
}

/* Changing base. Each block is converted into a slot, and then neighbouring slots are merged until
 * there is one. */

typedef struct {
    Runtime *runtime;
    Base base;
    uint64_t *to;
    size_t count;
    Natural from;
    size_t block;
    size_t slot;  /* Enough for a block, and for the power of the old base that it spans. */
    size_t total; /* Of all the slots. */
} Conversion;

/* `items` are spoilt, and have room for one more. */
static void convert_block(const Conversion *conversion, uint64_t *slot, uint64_t *items,
                          size_t count) {
    if (conversion->base == BASE_DECIMAL) {
        binary_to_limbs(conversion->runtime, slot, conversion->slot, items, count);
        return;
    }
    size_t written = binary_from_limbs(conversion->runtime, slot, items, count);
    memset(slot + written, 0, (conversion->slot - written) * sizeof *slot);
}

static Natural trimmed(const uint64_t *items, size_t count) {
    return (Natural){items, size_max(limbs_significant(items, count), 1)};
}

static void multiply(const Conversion *conversion, uint64_t *product, Natural left, Natural right) {
    (conversion->base == BASE_DECIMAL ? limbs_multiply : binary_multiply_words)(
        conversion->runtime, product, left.items, left.count, right.items, right.count);
}

/* The first `half` of `count` items are the low part, and the rest count `power` each. */
static void merge(const Conversion *conversion, uint64_t *items, size_t count, size_t half,
                  Natural power, uint64_t *spare) {
    Natural high = trimmed(items + half, count - half);
    multiply(conversion, spare, high, power);
    memset(items + half, 0, (count - half) * sizeof *items);
    Natural product = {spare, high.count + power.count};
    if (conversion->base == BASE_DECIMAL) {
        accumulate(items, count, product, false);
    } else {
        binary_add_words(items, count, product.items, product.count);
    }
}

static void convert(void *context, uint64_t *slots) {
    const Conversion *conversion = context;
    size_t total = conversion->total;
    uint64_t *powers = slots + total;
    uint64_t *spare = powers + total;
    Natural from = conversion->from;
    for (size_t done = 0, at = 0; at < total; done += conversion->block, at += conversion->slot) {
        runtime_poll(conversion->runtime);
        size_t count = size_min(conversion->block, from.count - done);
        limbs_copy(spare, from.items + done, count);
        convert_block(conversion, slots + at, spare, count);
    }
    memset(spare, 0, conversion->block * sizeof *spare);
    spare[conversion->block] = 1;
    convert_block(conversion, powers, spare, conversion->block + 1);
    Natural power = trimmed(powers, conversion->slot);
    for (size_t half = conversion->slot; half < total; half *= 2) {
        for (size_t at = 0; at + half < total; at += 2 * half) {
            merge(conversion, slots + at, size_min(2 * half, total - at), half, power, spare);
        }
        if (2 * half < total) {
            multiply(conversion, spare, power, power);
            limbs_copy(powers, spare, 2 * power.count);
            power = trimmed(powers, 2 * power.count);
        }
    }
    size_t count = size_min(conversion->count, total);
    limbs_copy(conversion->to, slots, count);
    memset(conversion->to + count, 0, (conversion->count - count) * sizeof *slots);
}

void blocks_convert(Runtime *runtime, Base base, uint64_t *to, size_t count, Natural from,
                    size_t block) {
    size_t slot = base == BASE_DECIMAL ? binary_limbs_for(block + 1) : binary_words_for(block + 1);
    size_t total = (from.count + block - 1) / block * slot;
    Conversion conversion = {runtime, base, to, count, from, block, slot, total};
    limbs_with_room(runtime, 3 * total, convert, &conversion);
}
