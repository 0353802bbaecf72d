/* Seeded random arithmetic and comparison, checked against reference_arithmetic.h, and against
 * GMP's integers at lengths for which that is too slow. An argument multiplies the number of
 * trials. */
#include "value/arithmetic.h"

#include "reference_arithmetic.h"
#include "value/compare.h"
#include "value/number.h"

#include <gmp.h>

typedef Value Operator(Runtime *runtime, Value left, Value right);

static const struct {
    char symbol;
    Operator *apply;
} operators[] = {
    {'+', arithmetic_add},    {'-', arithmetic_subtract}, {'*', arithmetic_multiply},
    {'/', arithmetic_divide}, {'%', arithmetic_quotient}, {'R', arithmetic_remainder},
    {'P', arithmetic_power},
};

static Runtime runtime;
static uint64_t seed = 1996;

static int below(int limit) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((seed >> 33) % (uint64_t)limit);
}

/* Runs of nines and zeros make the carries, ties and cancellations that uniform digits never do. */
static char *put_random_digits(char *to, int count) {
    static const char *const alphabets[] = {"0123456789", "0123456789", "09", "059", "0", "9"};
    int change = 2 + below(2 * count + 1);
    const char *alphabet = alphabets[0];
    for (int i = 0; i < count; i++) {
        if (below(i < 2 ? 2 : change) == 0) {
            alphabet = alphabets[below(COUNT_OF(alphabets))];
        }
        *to++ = alphabet[below((int)strlen(alphabet))];
    }
    *to = '\0';
    return to;
}

static void random_number(char *text, int digits) {
    /* Where one form gives way to the next, and some divisors that leave exact quotients. */
    static const char *const edges[] = {"2305843009213693951",
                                        "2305843009213693952",
                                        "9007199254740991",
                                        "9007199254740992",
                                        "18446744073709551616",
                                        "1208925819614629174706176",
                                        "1024",
                                        "3125",
                                        "1",
                                        "2"};
    static const char *const starts[] = {"", "", "", "", "", "-", "-", "-", " ", "+", " - 0", "00"};
    static const int exponents[] = {3, 3, 12, 12, 40, 140, 2000, 40000000, 999990000};
    char *start = stpcpy(text, starts[below(COUNT_OF(starts))]);
    int length = 1 + below(below(3) == 0 ? 20 : below(2) == 0 ? digits + 4 : 4);
    length = below(4) == 0 ? digits + below(3) : length;
    char *end = below(12) == 0 ? stpcpy(start, edges[below(COUNT_OF(edges))])
                               : put_random_digits(start, length);
    if (below(2) == 0) {
        char *point = start + below(below(2) == 0 ? 2 : (int)(end - start) + 1);
        memmove(point + 1, point, (size_t)(++end - point));
        *point = '.';
    }
    if (below(4) == 0) {
        int size = exponents[below(COUNT_OF(exponents))];
        snprintf(end, 24, below(2) == 0 ? "E%+d" : "e%d ", below(size) * (1 - 2 * below(2)));
    }
}

/* A number that shares all but its last few digits with `other`. */
static void nearby_number(char *text, const char *other) {
    memcpy(text, other, strlen(other) + 1);
    int changes = 1 + below(3);
    for (size_t i = strcspn(text, "Ee"); i-- > 0 && changes > 0;) {
        if (text_is_digit(text[i])) {
            text[i] = (char)('0' + below(10));
            changes--;
        }
    }
}

/* The same text, in any of the forms that a value can give it. */
static Value random_form(const char *text) {
    Value value = string_from_text(&runtime, text_of(text));
    Value number = number_of(&runtime, value);
    CHECK(number != VALUE_NONE);
    if (string_is_heap(value) && below(2) == 0 && text_is(TEXT(&runtime, number), text)) {
        value_store(&runtime, &value, value_retain(number));
    }
    return value;
}

typedef struct {
    Operator *apply;
    Value left;
    Value right;
    Value result;
} Trial;

static void run_trial(void *context) {
    Trial *trial = context;
    trial->result = trial->apply(&runtime, trial->left, trial->right);
}

static bool is_canonical_spelling_of(Value value, const char *text) {
    Value spelt = string_from_text(&runtime, text_of(text));
    bool same = compare_strict_equal(&runtime, value, spelt) &&
                string_length(&runtime, value) == strlen(text) &&
                text_is(TEXT(&runtime, value), text);
    value_release(&runtime, spelt);
    return same;
}

static void check_operation(const char *left, size_t index, const char *right) {
    char expected[REFERENCE_TEXT] = "";
    Numeric numeric = runtime.numeric;
    int error = reference_operate(expected, left, operators[index].symbol, right, numeric.digits,
                                  numeric.engineering);
    Trial trial = {operators[index].apply, random_form(left), random_form(right), VALUE_EMPTY};
    int raised = fault_protect(&runtime.fault, run_trial, &trial) ? (int)runtime.fault.code : 0;
    bool agrees =
        raised == error && (error != 0 || is_canonical_spelling_of(trial.result, expected));
    if (!agrees) {
        Text found = TEXT(&runtime, trial.result);
        fprintf(stderr,
                "'%s' %c '%s' at %d digits: expected %s (error %d), found %.*s (error %d)\n", left,
                operators[index].symbol, right, numeric.digits, expected, error, (int)found.length,
                found.bytes, raised);
    }
    CHECK(agrees);
    value_release(&runtime, trial.left);
    value_release(&runtime, trial.right);
    value_release(&runtime, trial.result);
}

static void check_comparison(const char *left_text, const char *right_text) {
    Numeric numeric = runtime.numeric;
    int expected = reference_compare(left_text, right_text, numeric.digits, numeric.fuzz);
    Value left = random_form(left_text);
    Value right = random_form(right_text);
    bool agrees = compare_normal(&runtime, left, right) == expected &&
                  compare_normal_equal(&runtime, left, right) == (expected == 0) &&
                  compare_strict_equal(&runtime, left, right) == !strcmp(left_text, right_text);
    if (!agrees) {
        fprintf(stderr, "'%s' against '%s' at %d digits with fuzz %d: expected %d\n", left_text,
                right_text, numeric.digits, numeric.fuzz, expected);
    }
    CHECK(agrees);
    value_release(&runtime, left);
    value_release(&runtime, right);
}

static void test_against_the_reference(int trials) {
    static const int precisions[] = {1,  2,  3,  5,  9,  9,  9,  12, 15, 16,
                                     17, 18, 18, 19, 20, 30, 36, 37, 50, 100};
    for (int trial = 0; trial < trials; trial++) {
        int digits = below(100) == 0 ? 1 + below(700) : precisions[below(COUNT_OF(precisions))];
        runtime.numeric = (Numeric){digits, below(3) == 0 ? below(digits) : 0, below(6) == 0};
        char left[REFERENCE_TEXT];
        char right[REFERENCE_TEXT];
        random_number(left, digits);
        random_number(right, digits);
        if (below(4) == 0) {
            nearby_number(right, left);
        }
        check_comparison(left, right);
        for (size_t index = 0; index < COUNT_OF(operators); index++) {
            if (operators[index].symbol == 'P') {
                static const char *const shapes[] = {"%d", "%d", "-%d", "%d.0", "%dE1", "%dE-1"};
                snprintf(right, sizeof right, shapes[below(COUNT_OF(shapes))],
                         below(below(8) == 0 && digits < 40 ? 2000000000 : 24));
            }
            check_operation(left, index, right);
        }
    }
}

static void check_whole(Value found, const mpz_t expected) {
    char *text = mpz_get_str(NULL, 10, expected);
    CHECK(is_canonical_spelling_of(found, text));
    free(text);
    value_release(&runtime, found);
}

static Value random_whole(mpz_t whole, int length) {
    char *text = malloc((size_t)length + 1);
    CHECK(text != NULL);
    put_random_digits(text, length);
    text[0] = (char)('1' + below(9));
    CHECK(mpz_set_str(whole, text, 10) == 0);
    Value value = random_form(text);
    free(text);
    return value;
}

static void test_against_gmp(int trials) {
    runtime.numeric = (Numeric){NUMERIC_MAX_DIGITS, 0, false};
    mpz_t a;
    mpz_t b;
    mpz_t expected;
    mpz_inits(a, b, expected, NULL);
    for (int trial = 0; trial < trials; trial++) {
        int scale = trial % 8 == 0 ? 30000 : 400;
        Value left = random_whole(a, 1 + below(2 * scale));
        Value right = random_whole(b, 1 + below(scale));
        mpz_sub(expected, a, b);
        check_whole(arithmetic_subtract(&runtime, left, right), expected);
        mpz_tdiv_q(expected, a, b);
        check_whole(arithmetic_quotient(&runtime, left, right), expected);
        mpz_tdiv_r(expected, a, b);
        check_whole(arithmetic_remainder(&runtime, left, right), expected);
        mpz_pow_ui(expected, b, 3);
        check_whole(arithmetic_power(&runtime, right, value_from_integer(3)), expected);
        mpz_mul(expected, a, b);
        Value product = arithmetic_multiply(&runtime, left, right);
        check_whole(arithmetic_divide(&runtime, product, right), a);
        check_whole(product, expected);
        value_release(&runtime, left);
        value_release(&runtime, right);
    }
    mpz_clears(a, b, expected, NULL);
}

static int order_padded(Text a, Text b) {
    size_t i = 0;
    size_t j = 0;
    for (; i < a.length && a.bytes[i] == ' '; i++) {
    }
    for (; j < b.length && b.bytes[j] == ' '; j++) {
    }
    for (; i < a.length || j < b.length; i++, j++) {
        unsigned char first = i < a.length ? (unsigned char)a.bytes[i] : ' ';
        unsigned char second = j < b.length ? (unsigned char)b.bytes[j] : ' ';
        if (first != second) {
            return first > second ? 1 : -1;
        }
    }
    return 0;
}

static void test_string_comparison(int trials) {
    static const char alphabet[] = "    aa\0\t1-\xFF";
    for (int trial = 0; trial < trials; trial++) {
        char bytes[2][12];
        Text texts[2];
        Value values[2];
        for (int side = 0; side < 2; side++) {
            texts[side] = (Text){bytes[side], (size_t)below(below(2) == 0 ? 4 : 12)};
            for (size_t i = 0; i < texts[side].length; i++) {
                bytes[side][i] = alphabet[below(sizeof alphabet - 1)];
            }
            values[side] = string_from_text(&runtime, texts[side]);
        }
        int strict = text_compare(texts[0], texts[1]);
        CHECK(compare_strict(&runtime, values[0], values[1]) == (strict > 0) - (strict < 0));
        int order = compare_normal(&runtime, values[0], values[1]);
        CHECK(compare_normal_equal(&runtime, values[0], values[1]) == (order == 0));
        CHECK(order == order_padded(texts[0], texts[1]) ||
              (number_of(&runtime, values[0]) != VALUE_NONE &&
               number_of(&runtime, values[1]) != VALUE_NONE));
        value_release(&runtime, values[0]);
        value_release(&runtime, values[1]);
    }
}

int main(int count, char **arguments) {
    int scale = count > 1 ? (int)strtol(arguments[1], NULL, 10) : 1;
    runtime_init(&runtime, (size_t)64 << 20, 0);
    test_against_the_reference(20000 * scale);
    test_against_gmp(200 * scale);
    test_string_comparison(50000 * scale);
    runtime_destroy(&runtime);
    return 0;
}
