/* Floats are read and rounded as the C library does it. */
#include "value/floating.h"

#include "check.h"
#include "value/aggregate.h"

enum {
    ROUNDS = 100000,
};

static uint64_t next_bits(void) {
    static uint64_t state = 1;
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state;
}

static void check_reading(const char *text) {
    Numeral numeral;
    double number = 0;
    CHECK(floating_scan(text_of(text), &numeral) && floating_of_numeral(&numeral, &number));
    CHECK(number == strtod(text, NULL));
}

static void check_rounding(double number, int digits) {
    char text[40];
    (void)snprintf(text, sizeof text, "%.*e", digits - 1, __builtin_fabs(number));
    int32_t exponent = (int32_t)strtol(strchr(text, 'e') + 1, NULL, 10) - (digits - 1);
    uint64_t kept = limbs_read_one(text, 1) * tens_power(digits - 1) +
                    limbs_read_one(text + 2, (size_t)digits - 1);
    Small wanted = small_strip((Small){kept, exponent});
    Small found = small_strip(floating_to_small(number, digits));
    CHECK(found.magnitude == wanted.magnitude && found.exponent == wanted.exponent);
    CHECK(found.negative == (number < 0));
}

int main(void) {
    for (size_t round = 0; round < ROUNDS; round++) {
        /* Most exponents are everyday ones. */
        uint64_t exponent = round % 8 == 0 ? next_bits() % 2046 : 1023 - 40 + next_bits() % 110;
        double number = aggregate_float((next_bits() & ~(UINT64_C(0x7FF) << 52)) | exponent << 52);
        check_rounding(number, 1 + (int)(round % 17));
        char text[80];
        (void)snprintf(text, sizeof text, "%.*g", 1 + (int)(next_bits() % 25), number);
        check_reading(text);
    }

    /* Only the last of these digits shows that the number is past half way to the next float. */
    char text[2000] = "9007199254740993.";
    memset(text + strlen(text), '0', 1500);
    check_reading(text);
    text[strlen(text)] = '1';
    check_reading(text);
    return 0;
}
