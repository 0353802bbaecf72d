/* The arithmetic that stands in for GMP's on millions of digits, checked against it on thousands.
 * With an argument it is also checked at the lengths for which it is used. */
#include "value/blocks.h"

#include "check.h"
#include "value/binary.h"

#include <gmp.h>

static Runtime runtime;
static uint64_t seed = 1971;

static uint64_t random_word(void) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return seed ^ seed >> 29;
}

static size_t below(size_t limit) {
    return (random_word() >> 20) % limit;
}

/* Runs of the least and the greatest items make long carries, and quotients that are misjudged. */
static uint64_t *random_items(Base base, size_t count) {
    uint64_t *items = calloc(count + 1, sizeof *items);
    CHECK(items != NULL);
    uint64_t most = base == BASE_DECIMAL ? LIMB_BASE - 1 : UINT64_MAX;
    for (size_t index = 0, kind = below(3); index < count; index++) {
        kind = below(count) == 0 ? below(3) : kind;
        items[index] = kind == 0 ? random_word() % most : (kind == 1 ? most : 0);
    }
    items[count - 1] += items[count - 1] == 0;
    return items;
}

static void take(mpz_t number, Base base, const uint64_t *items, size_t count) {
    if (base == BASE_BINARY) {
        mpz_import(number, count, -1, sizeof *items, 0, 0, items);
        return;
    }
    char *digits = calloc(count * LIMB_DIGITS + 1, 1);
    CHECK(digits != NULL);
    for (size_t index = 0; index < count; index++) {
        CHECK(items[index] < LIMB_BASE);
        limbs_spell_one(digits + (count - 1 - index) * LIMB_DIGITS, items[index]);
    }
    mpz_set_str(number, digits, 10);
    free(digits);
}

static mpz_t first;
static mpz_t second;
static mpz_t expected;
static mpz_t found;

static void expect(Base base, const uint64_t *items, size_t count) {
    take(found, base, items, count);
    CHECK(mpz_cmp(found, expected) == 0);
}

static void check_product(Base base, size_t left_count, size_t right_count) {
    uint64_t *left = random_items(base, left_count);
    uint64_t *right = left_count == right_count ? left : random_items(base, right_count);
    uint64_t *product = random_items(base, left_count + right_count);
    take(first, base, left, left_count);
    take(second, base, right, right_count);
    mpz_mul(expected, first, second);
    transform_multiply(&runtime, base, product, (Natural){left, left_count},
                       (Natural){right, right_count});
    expect(base, product, left_count + right_count);
    free(right != left ? right : NULL);
    free(left);
    free(product);
}

static void check_division(size_t quotient_count, size_t divisor_count) {
    size_t count = quotient_count + divisor_count - 1;
    Limb *divisor = random_items(BASE_DECIMAL, divisor_count);
    LimbDivision division = {random_items(BASE_DECIMAL, count),
                             count,
                             divisor,
                             divisor_count,
                             random_items(BASE_DECIMAL, quotient_count),
                             random_items(BASE_DECIMAL, divisor_count),
                             true};
    take(first, BASE_DECIMAL, division.dividend, count);
    take(second, BASE_DECIMAL, divisor, divisor_count);
    blocks_divide(&runtime, &division);
    mpz_tdiv_qr(expected, first, first, second);
    expect(BASE_DECIMAL, division.quotient, quotient_count);
    mpz_swap(expected, first);
    expect(BASE_DECIMAL, division.dividend, divisor_count);
    free(division.dividend);
    free(divisor);
    free(division.quotient);
    free(division.spare);
}

static void check_conversion(Base base, size_t count, size_t block) {
    Base other = base == BASE_DECIMAL ? BASE_BINARY : BASE_DECIMAL;
    size_t room = base == BASE_DECIMAL ? binary_limbs_for(count) : count;
    uint64_t *from = random_items(other, count);
    uint64_t *to = random_items(base, room);
    take(expected, other, from, count);
    blocks_convert(&runtime, base, to, room, (Natural){from, count}, block);
    expect(base, to, room);
    free(from);
    free(to);
}

static void multiply_interrupted(void *items) {
    Natural operand = {items, 2000};
    transform_multiply(&runtime, BASE_DECIMAL, (uint64_t *)items + 2000, operand, operand);
}

static void check_interrupt(void) {
    uint64_t *items = random_items(BASE_DECIMAL, 6000);
    size_t used = runtime.heap.used;
    runtime.attention = ATTENTION_INTERRUPT;
    CHECK(fault_protect(&runtime.fault, multiply_interrupted, items) == UNWIND_HALT);
    CHECK(runtime.heap.used == used);
    runtime.attention = 0;
    free(items);
}

int main(int count, char **words) {
    runtime_init(&runtime, (size_t)1 << 30, 0);
    mpz_inits(first, second, expected, found, NULL);
    for (size_t trial = 0; trial < 600; trial++) {
        size_t scale = trial % 25 == 0 ? 2000 : 20;
        Base base = trial % 2 == 0 ? BASE_DECIMAL : BASE_BINARY;
        check_product(base, 1 + below(scale), 1 + below(scale));
        check_division(3 + below(scale), 1 + below(2 * scale));
        check_conversion(base, 1 + below(2 * scale), 1 + below(scale / 4));
    }
    check_interrupt();
    if (count > 1) {
        check_product(BASE_DECIMAL, 300000, 250001);
        check_product(BASE_BINARY, 600000, 500001);
        check_division(200000, 150001);
        check_conversion(BASE_DECIMAL, 200000, 1 << 14);
        check_conversion(BASE_BINARY, 200000, 1 << 14);
    }
    mpz_clears(first, second, expected, found, NULL);
    runtime_destroy(&runtime);
    return 0;
}
