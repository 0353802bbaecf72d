/* Reading and writing numbers, in time proportional to their length. */
#include "value/numeral.h"

#include "base/scan.h"

/* Reading */

static Lanes not_digit(Lanes bytes, const void *unused) {
    return ~lanes_within(bytes, '0', '9');
}

ALWAYS_INLINE Text take_digits(const char **at, const char *end) {
    const char *start = *at;
    if (end - start >= LANES) {
        *at = lanes_first(start, end, not_digit, NULL);
    }
    while (*at < end && text_is_digit(**at)) {
        ++*at;
    }
    return text_between(start, *at);
}

/* Passes a sign if there is one, and says whether it was a minus. */
ALWAYS_INLINE bool take_sign(const char **at, const char *end) {
    return *at < end && (**at == '-' || **at == '+') && *(*at)++ == '-';
}

ALWAYS_INLINE Text without_zeros(Text digits) {
    while (digits.length > 0 && digits.bytes[0] == '0') {
        digits = (Text){digits.bytes + 1, digits.length - 1};
    }
    return digits;
}

NumeralVerdict numeral_scan(Text text, Numeral *numeral) {
    const char *end = text_end(text);
    const char *at = scan_past_blanks(text.bytes, end);
    bool negative = take_sign(&at, end);
    at = scan_past_blanks(at, end);
    Text whole = take_digits(&at, end);
    Text fraction = {at, 0};
    if (at < end && *at == '.') {
        at++;
        fraction = take_digits(&at, end);
    }
    if (whole.length + fraction.length == 0) {
        return NUMERAL_INVALID;
    }
    int64_t exponent = 0;
    if (at < end && text_upper(*at) == 'E') {
        at++;
        bool below = take_sign(&at, end);
        Text digits = take_digits(&at, end);
        if (digits.length == 0) {
            return NUMERAL_INVALID;
        }
        digits = without_zeros(digits);
        exponent = (int64_t)limbs_read_one(digits.bytes, size_min(digits.length, LIMB_DIGITS));
        exponent = below ? -exponent : exponent;
    }
    if (scan_past_blanks(at, end) != end) {
        return NUMERAL_INVALID;
    }
    whole = without_zeros(whole);
    *numeral = (Numeral){whole, whole.length == 0 ? without_zeros(fraction) : fraction,
                         exponent - (int64_t)fraction.length, negative};
    size_t length = whole.length + numeral->fraction.length;
    int64_t first = length == 0 ? exponent : numeral->exponent + (int64_t)length - 1;
    return first > NUMERIC_MAX_EXPONENT || first < -NUMERIC_MAX_EXPONENT ? NUMERAL_OUT_OF_RANGE
                                                                         : NUMERAL_VALID;
}

bool numeral_to_small(const Numeral *numeral, Small *small) {
    Text whole = numeral->whole;
    Text fraction = numeral->fraction;
    if (whole.length + fraction.length > TENS_MOST || !small_exponent_fits(numeral->exponent)) {
        return false;
    }
    uint64_t magnitude =
        limbs_read_one(whole.bytes, whole.length) * tens_power((int64_t)fraction.length) +
        limbs_read_one(fraction.bytes, fraction.length);
    *small = (Small){magnitude, (int32_t)numeral->exponent, numeral->negative};
    return magnitude <= VALUE_INTEGER_MAX;
}

/* Adds in a run of digits whose last is `offset` places up from the start of `limbs`. */
static void deposit(Limb *limbs, Text digits, size_t offset) {
    limbs += offset / LIMB_DIGITS;
    offset %= LIMB_DIGITS;
    for (size_t left = digits.length; left > 0; offset = 0) {
        size_t taken = size_min(left, LIMB_DIGITS - offset);
        left -= taken;
        *limbs++ += limbs_read_one(digits.bytes + left, taken) * tens_power((int64_t)offset);
    }
}

void numeral_to_decimal(Runtime *runtime, const Numeral *numeral, Decimal *decimal) {
    int64_t scale = decimal_limb_of(numeral->exponent);
    size_t offset = (size_t)(numeral->exponent - scale * LIMB_DIGITS);
    size_t count = (offset + numeral->fraction.length + numeral->whole.length) / LIMB_DIGITS + 1;
    Limb *limbs = limbs_reserve(runtime, &decimal_workspace(runtime)->result, count);
    memset(limbs, 0, count * sizeof(Limb));
    deposit(limbs, numeral->fraction, offset);
    deposit(limbs, numeral->whole, offset + numeral->fraction.length);
    *decimal =
        (Decimal){0, limbs, numeral->exponent, (int32_t)scale, numeral->negative, (int32_t)count};
    decimal_settle(decimal);
}

/* Writing */

int64_t numeral_exponent(const Decimal *decimal, bool engineering) {
    int64_t exponent = decimal->count == 0 ? 0 : decimal->top - 1;
    return engineering ? exponent - (exponent % 3 + 3) % 3 : exponent;
}

static size_t whole_digits(const Decimal *decimal, const NumeralLayout *layout) {
    return decimal->top > layout->exponent ? (size_t)(decimal->top - layout->exponent) : 1;
}

static uint64_t exponent_magnitude(const NumeralLayout *layout) {
    return (uint64_t)__builtin_llabs(layout->exponent);
}

static size_t exponent_digits(const NumeralLayout *layout) {
    return size_max(layout->exponent_width, (size_t)text_count_digits(exponent_magnitude(layout)));
}

size_t numeral_whole_length(const Decimal *decimal, const NumeralLayout *layout) {
    return decimal->negative + whole_digits(decimal, layout);
}

size_t numeral_length(const Decimal *decimal, const NumeralLayout *layout) {
    return numeral_whole_length(decimal, layout) + (layout->fraction > 0) + layout->fraction +
           (layout->exponent != 0 ? 2 + exponent_digits(layout) : 0);
}

/* Writes the `count` digits below place `high`. */
static char *put_digits(char *to, const Decimal *decimal, int64_t high, size_t count) {
    char *end = to + count;
    int64_t number = decimal_limb_of(high - 1);
    size_t skipped = (size_t)((number + 1) * LIMB_DIGITS - high);
    for (; to < end && number >= decimal->scale; number--, skipped = 0) {
        size_t taken = size_min(LIMB_DIGITS - skipped, (size_t)(end - to));
        TextBuffer spelt;
        limbs_spell_one(taken == LIMB_DIGITS ? to : spelt.bytes, decimal_limb(decimal, number));
        to =
            taken == LIMB_DIGITS ? to + taken : text_copy(to, (Text){spelt.bytes + skipped, taken});
    }
    if (to < end) {
        memset(to, '0', (size_t)(end - to));
    }
    return end;
}

char *numeral_put(char *to, const Decimal *decimal, const NumeralLayout *layout) {
    if (decimal->negative) {
        *to++ = '-';
    }
    size_t whole = whole_digits(decimal, layout);
    to = put_digits(to, decimal, layout->exponent + (int64_t)whole, whole);
    if (layout->fraction > 0) {
        *to++ = '.';
        to = put_digits(to, decimal, layout->exponent, layout->fraction);
    }
    if (layout->exponent == 0) {
        return to;
    }
    Text digits = TEXT_OF_INTEGER((int64_t)exponent_magnitude(layout));
    size_t zeros = exponent_digits(layout) - digits.length;
    *to++ = 'E';
    *to++ = layout->exponent < 0 ? '-' : '+';
    memset(to, '0', zeros);
    return text_copy(to + zeros, digits);
}
