/* Numbers as text: the syntax that is read, and the layouts that are written. */
#pragma once

#include "value/decimal.h"

/* A number's parts, without leading zeros. Zero has no digits. */
typedef struct {
    Text whole;
    Text fraction;
    int64_t exponent; /* The place of the last digit. */
    bool negative;
} Numeral;

typedef enum {
    NUMERAL_VALID,
    NUMERAL_INVALID,
    NUMERAL_OUT_OF_RANGE, /* Its exponent needs more than nine digits. */
} NumeralVerdict;

NumeralVerdict numeral_scan(Text text, Numeral *numeral);

bool numeral_to_small(const Numeral *numeral, Small *small);

/* The limbs go in the workspace's `result`. */
void numeral_to_decimal(Runtime *runtime, const Numeral *numeral, Decimal *decimal);

typedef struct {
    int64_t exponent;      /* The place of the digit before the point. Written unless zero. */
    size_t fraction;       /* How many digits follow the point. */
    size_t exponent_width; /* The least count of digits in the exponent. */
} NumeralLayout;

/* The exponent that leaves one digit before the point, or up to three. */
int64_t numeral_exponent(const Decimal *decimal, bool engineering);

/* Shows every significant digit. */
static inline NumeralLayout numeral_layout(const Decimal *decimal, int64_t exponent) {
    return (NumeralLayout){
        exponent, exponent > decimal->exponent ? (size_t)(exponent - decimal->exponent) : 0};
}

/* How a number value spells itself; see value.h. */
static inline NumeralLayout numeral_canonical(const Decimal *decimal) {
    bool exponential = decimal_is_exponential(decimal, decimal_length(decimal));
    return numeral_layout(decimal, exponential ? decimal->top - 1 : 0);
}

/* The length of the sign and the digits before the point, and of the whole. */
size_t numeral_whole_length(const Decimal *decimal, const NumeralLayout *layout);
size_t numeral_length(const Decimal *decimal, const NumeralLayout *layout);

/* Returns the end of what it wrote. */
char *numeral_put(char *to, const Decimal *decimal, const NumeralLayout *layout);
