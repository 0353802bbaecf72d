/* C2D, X2D, D2C and D2X: whole numbers to and from two's complement.
 *
 * All four go by way of binary words, the least significant first. A number that fits one word
 * needs no memory. */
#include "base/radix.h"
#include "builtins/argument.h"
#include "value/charges.h"
#include "value/number.h"
#include "value/pieces.h"

#define OMITTED SIZE_MAX

/* The bits that one character of the text stands for. */
typedef enum {
    UNIT_HEX = 4,
    UNIT_BYTE = 8,
} Unit;

/* Two's complement, in place. */
static void negate(uint64_t *words, size_t count) {
    bool carry = true;
    for (size_t i = 0; i < count; i++) {
        words[i] = ~words[i] + carry;
        carry = carry && words[i] == 0;
    }
}

/* To decimal */

static noreturn void reject_result(Runtime *runtime, const Value *arguments) {
    FAULT_RAISE(&runtime->fault, ERROR(40, 35), TEXT(runtime, arguments[0]));
}

/* Gathers the last `count` units of a valid text into words that are zero. */
ALWAYS_INLINE void gather_units(uint64_t *words, Text text, size_t count, Unit unit) {
    const char *at = text_end(text);
    for (size_t bit = 0; bit < count * unit;) {
        char byte = *--at;
        if (unit == UNIT_BYTE || !text_is_blank(byte)) {
            uint64_t bits = unit == UNIT_BYTE ? (unsigned char)byte : radix_digit_value(byte);
            words[bit / 64] |= bits << bit % 64;
            bit += unit;
        }
    }
}

static NOINLINE Value long_to_decimal(Runtime *runtime, const Value *arguments, Text text,
                                      size_t units, Unit unit, bool is_signed) {
    FuelAttempt outer = fuel_begin(&runtime->fuel, FUEL_REPEATABLE);
    charges_owe(runtime, units, RATE_STEP);
    size_t bits = units * unit;
    size_t count = bits / 64 + 1;
    uint64_t *words = limbs_reserve(runtime, &decimal_workspace(runtime)->words, count + 1);
    memset(words, 0, count * sizeof *words);
    gather_units(words, text, units, unit);
    bool negative = is_signed && (words[(bits - 1) / 64] >> (bits - 1) % 64 & 1);
    if (negative) {
        words[count - 1] |= UINT64_MAX << bits % 64;
        negate(words, count);
    }
    while (count > 0 && words[count - 1] == 0) {
        count--;
    }
    /* Each whole word is worth more than a limb of digits, so the hopeless are not converted. */
    if (count > (size_t)runtime->numeric.digits / LIMB_DIGITS + 1) {
        reject_result(runtime, arguments);
    }
    Decimal decimal;
    decimal_from_binary(runtime, &decimal, words, count);
    if (decimal.top > runtime->numeric.digits) {
        reject_result(runtime, arguments);
    }
    decimal.negative = negative;
    fuel_end(&runtime->fuel, outer);
    return number_from_decimal(runtime, &decimal);
}

/* `text` has `units` units. If a size is given, that many are taken as a signed number. */
ALWAYS_INLINE Value to_decimal(Runtime *runtime, const Value *arguments, Text text, size_t units,
                               Unit unit) {
    size_t size = argument_count(runtime, arguments, 1, OMITTED);
    bool is_signed = size <= units;
    units = size_min(units, size);
    if (units * unit > VALUE_TAG_SHIFT) {
        return long_to_decimal(runtime, arguments, text, units, unit, is_signed);
    }
    uint64_t word = 0;
    gather_units(&word, text, units, unit);
    uint64_t sign = (uint64_t)is_signed << units * unit >> 1;
    int64_t integer = (int64_t)(word ^ sign) - (int64_t)sign;
    if ((uint64_t)__builtin_llabs(integer) >= tens_limit(runtime->numeric.digits)) {
        reject_result(runtime, arguments);
    }
    return value_from_integer(integer);
}

Value builtin_c2d(Runtime *runtime, const Value *arguments, size_t count) {
    if (arguments[0] >> 8 == value_from_short(0, 1) >> 8 && !argument_given(arguments, 1) &&
        runtime->numeric.digits >= 3) {
        return value_from_integer((unsigned char)arguments[0]);
    }
    Text text = TEXT(runtime, arguments[0]);
    return to_decimal(runtime, arguments, text, text.length, UNIT_BYTE);
}

Value builtin_x2d(Runtime *runtime, const Value *arguments, size_t count) {
    Text text = TEXT(runtime, arguments[0]);
    RadixCheck check = radix_check(text, RADIX_HEX);
    if (check.verdict != RADIX_VALID) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 25), text);
    }
    return to_decimal(runtime, arguments, text, check.digits, UNIT_HEX);
}

/* From decimal */

ALWAYS_INLINE char unit_at(const uint64_t *words, size_t index, Unit unit) {
    unsigned bits = (unsigned)(words[index * unit / 64] >> index * unit % 64);
    return unit == UNIT_BYTE ? (char)bits : radix_digit(bits & 15);
}

/* `words` hold a magnitude. There is at least one, and only a lone zero is zero at the top. */
ALWAYS_INLINE Value spell_units(Runtime *runtime, const Value *arguments, uint64_t *words,
                                size_t count, bool negative, Unit unit) {
    size_t length = argument_count(runtime, arguments, 1, OMITTED);
    if (length == OMITTED) {
        if (negative) {
            argument_reject(runtime, ERROR(40, 13), arguments, 0);
        }
        length = (count * 64 - (size_t)__builtin_clzll(words[count - 1] | 1) + unit - 1) / unit;
    }
    if (negative) {
        negate(words, count);
    }
    if (length <= VALUE_SHORT_LIMIT) {
        uint64_t bytes = 0;
        for (size_t index = 0; index < length; index++) {
            bytes = bytes << 8 | (unsigned char)unit_at(words, index, unit);
        }
        return string_from_packed(bytes, length);
    }
    StringDraft draft;
    char *to = charges_begin_string(runtime, &draft, length);
    size_t held = size_min(length, count * 64 / unit);
    uint64_t extension = negative ? UINT64_MAX : 0;
    to = pieces_fill(to, unit_at(&extension, 0, unit), length - held);
    while (held-- > 0) {
        *to++ = unit_at(words, held, unit);
    }
    return string_finish(runtime, &draft);
}

static NOINLINE Value long_from_decimal(Runtime *runtime, const Value *arguments, Unit unit) {
    FuelAttempt outer = fuel_begin(&runtime->fuel, FUEL_REPEATABLE);
    Decimal whole;
    if (!number_to_whole_decimal(runtime, arguments[0], runtime->numeric.digits, &whole)) {
        argument_reject(runtime, ERROR(40, 12), arguments, 0);
    }
    size_t count = size_max(decimal_to_binary(runtime, &whole), 1);
    Value spelt = spell_units(runtime, arguments, decimal_workspace(runtime)->words.items, count,
                              whole.negative, unit);
    fuel_end(&runtime->fuel, outer);
    return spelt;
}

ALWAYS_INLINE Value from_decimal(Runtime *runtime, const Value *arguments, Unit unit) {
    Small small;
    if (!number_to_small(number_of(runtime, arguments[0]), &small) || small.exponent != 0 ||
        small.magnitude >= tens_limit(runtime->numeric.digits)) {
        return long_from_decimal(runtime, arguments, unit);
    }
    return spell_units(runtime, arguments, &small.magnitude, 1, small.negative, unit);
}

Value builtin_d2c(Runtime *runtime, const Value *arguments, size_t count) {
    return from_decimal(runtime, arguments, UNIT_BYTE);
}

Value builtin_d2x(Runtime *runtime, const Value *arguments, size_t count) {
    return from_decimal(runtime, arguments, UNIT_HEX);
}
