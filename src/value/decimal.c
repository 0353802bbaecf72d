/* Rounding, and the operators on numbers of any length. Work and memory follow the limbs that the
 * operands and the result really have, never the precision. */
#include "value/decimal.h"

#include "value/binary.h"
#include "value/charges.h"

static int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* The number of the limb above the first. */
static int64_t end_of(const Decimal *decimal) {
    return (int64_t)decimal->scale + decimal->count;
}

/* Charges */

enum {
    DIVISION_WEIGHT = 4, /* Against a product of as many limbs. Likewise a change of base. */
    FREE_POWER_BITS = 16,
};

ALWAYS_INLINE void owe_limbs(Runtime *runtime, int64_t count) {
    if (UNLIKELY(runtime->fuel.is_metered)) {
        charges_owe(runtime, (size_t)count * LIMB_DIGITS, RATE_SCAN);
    }
}

ALWAYS_INLINE void charge_product(Runtime *runtime, size_t left, size_t right, uint64_t weight) {
    if (UNLIKELY(runtime->fuel.is_metered) && left * right >= CHARGES_FEWEST_PRODUCTS) {
        charges_spend(runtime, charges_product(left, right) * weight);
    }
}

/* Forms */

bool decimal_to_small(const Decimal *decimal, Small *small) {
    if (decimal_length(decimal) > TENS_MOST || !small_exponent_fits(decimal->exponent)) {
        return false;
    }
    Limb low = decimal_limb(decimal, decimal->scale);
    Limb high = decimal_limb(decimal, decimal->scale + 1);
    int64_t shift = (int64_t)decimal->scale * LIMB_DIGITS - decimal->exponent;
    uint64_t magnitude = shift >= 0
                             ? (high * LIMB_BASE + low) * tens_power(shift)
                             : high * tens_power(LIMB_DIGITS + shift) + tens_drop(low, -shift);
    *small = (Small){magnitude, (int32_t)decimal->exponent, decimal->negative};
    return magnitude <= VALUE_INTEGER_MAX;
}

int64_t decimal_last_place(const Decimal *decimal) {
    if (decimal->count == 0) {
        return 0;
    }
    Limb limb = decimal->limbs[0];
    return (int64_t)decimal->scale * LIMB_DIGITS + tens_strip(&limb);
}

/* Rounding */

ALWAYS_INLINE Limb clear_digits(Limb limb, int64_t count) {
    return tens_drop(limb, count) * tens_power(count);
}

/* Forgets the limbs below number `scale`. */
ALWAYS_INLINE void drop_limbs(Decimal *decimal, int64_t scale) {
    int64_t dropped = lesser(greater(scale - decimal->scale, 0), decimal->count);
    decimal->limbs += dropped;
    decimal->scale += (int32_t)dropped;
    decimal->count -= (int32_t)dropped;
}

void decimal_truncate(Runtime *runtime, Decimal *decimal, int64_t place, LimbBuffer *buffer) {
    if (decimal->count == 0) {
        return;
    }
    int64_t scale = decimal_limb_of(place);
    drop_limbs(decimal, scale);
    owe_limbs(runtime, decimal->count);
    Limb *limbs = limbs_reserve(runtime, buffer, (size_t)decimal->count);
    limbs_copy(limbs, decimal->limbs, (size_t)decimal->count);
    if (decimal->count > 0 && decimal->scale == scale) {
        limbs[0] = clear_digits(limbs[0], place - scale * LIMB_DIGITS);
    }
    decimal->limbs = limbs;
    decimal->exponent = greater(decimal->exponent, place);
    decimal_settle(decimal);
}

/* Stores the lowest limb when it has been rounded to zero or to the base, or is the only one. */
static NOINLINE void finish_rounding(Decimal *decimal, Limb limb) {
    while (limb == LIMB_BASE) {
        /* This limb becomes zero and is left out. If it is the only one, it is reused. */
        limb = 1 + decimal_limb(decimal, decimal->scale + 1);
        decimal->limbs += decimal->count > 1;
        decimal->count -= decimal->count > 1;
        decimal->scale++;
    }
    if (decimal->count > 0) {
        decimal->limbs[0] = limb;
    }
    decimal_settle(decimal);
}

ALWAYS_INLINE void round_at(Decimal *decimal, int64_t place) {
    decimal->exponent = place;
    int64_t count = place - (int64_t)decimal->scale * LIMB_DIGITS;
    if (count > LIMB_DIGITS) {
        int64_t scale = decimal_limb_of(place - 1);
        drop_limbs(decimal, scale);
        count = place - scale * LIMB_DIGITS;
    } else if (count <= 0) {
        return;
    }
    Limb limb = decimal->count > 0 ? clear_digits(decimal->limbs[0] + tens_half(count), count) : 0;
    if (LIKELY(limb - 1 < LIMB_BASE - 1 && decimal->count > 1)) {
        decimal->limbs[0] = limb;
    } else {
        finish_rounding(decimal, limb);
    }
}

void decimal_round_at(Decimal *decimal, int64_t place) {
    if (place > decimal->exponent && decimal->count > 0) {
        round_at(decimal, place);
    }
}

/* Keeps the `digits` places below `top`, or those below a carry out of them. */
ALWAYS_INLINE void round_below(Decimal *decimal, int64_t top, int64_t digits) {
    if (top - decimal->exponent > digits) {
        round_at(decimal, top - digits);
        decimal->exponent += decimal->top > top && decimal->count > 0;
    }
}

void decimal_round(Decimal *decimal, int64_t digits) {
    round_below(decimal, decimal->top, digits);
}

/* Addition and comparison */

ALWAYS_INLINE int compare_magnitudes(Runtime *runtime, const Decimal *left, const Decimal *right) {
    if (left->top != right->top) {
        return left->top > right->top ? 1 : -1;
    }
    owe_limbs(runtime, lesser(left->count, right->count));
    for (int32_t i = 1; i <= left->count && i <= right->count; i++) {
        Limb a = left->limbs[left->count - i];
        Limb b = right->limbs[right->count - i];
        if (a != b) {
            return a > b ? 1 : -1;
        }
    }
    return (left->count > right->count) - (left->count < right->count);
}

/* Adds the magnitudes, or takes the second from the first, ignoring the places below `low`. */
ALWAYS_INLINE void combine(Runtime *runtime, Decimal *sum, const Decimal *first,
                           const Decimal *second, bool subtract, int64_t low) {
    int64_t scale = lesser(first->scale, second->scale);
    int64_t cleared = low - scale * LIMB_DIGITS;
    if (cleared >= LIMB_DIGITS) {
        scale = decimal_limb_of(low);
        cleared = low - scale * LIMB_DIGITS;
    }
    size_t count = (size_t)(greater(end_of(first), end_of(second)) - scale);
    if (UNLIKELY(runtime->fuel.is_metered)) {
        /* Only operands that lie apart can be refused, so a comparison never is. */
        if (count > (size_t)first->count + (size_t)second->count + 1) {
            charges_make(runtime, count * LIMB_DIGITS);
        } else {
            owe_limbs(runtime, (int64_t)count);
        }
    }
    Limb *restrict limbs = limbs_reserve(runtime, &decimal_workspace(runtime)->result, count + 1);
    Limb a = decimal_limb(first, scale);
    Limb b = decimal_limb(second, scale);
    if (cleared > 0) {
        a = clear_digits(a, cleared);
        b = clear_digits(b, cleared);
    }
    Limb carry = 0;
    for (size_t i = 0;;) {
        limbs[i] = subtract ? limbs_subtract_one(a, b, &carry) : limbs_add_one(a, b, &carry);
        if (++i == count) {
            break;
        }
        a = decimal_limb(first, scale + (int64_t)i);
        b = decimal_limb(second, scale + (int64_t)i);
    }
    limbs[count] = carry;
    Decimal result = {0, limbs, low, (int32_t)scale, sum->negative, (int32_t)(count + carry)};
    decimal_settle(&result);
    *sum = result;
}

static NOINLINE void add_zero(Runtime *runtime, Decimal *sum, const Decimal *operand, bool negative,
                              int64_t digits) {
    *sum = *operand;
    sum->negative = negative && sum->count > 0;
    if (decimal_length(sum) > digits) {
        decimal_truncate(runtime, sum, sum->top - digits - 1, &decimal_workspace(runtime)->result);
        decimal_round(sum, digits);
    }
}

void decimal_add(Runtime *runtime, Decimal *sum, const Decimal *left, const Decimal *right,
                 bool subtract, int64_t digits) {
    bool negative = right->negative != subtract;
    if (UNLIKELY(left->count == 0)) {
        add_zero(runtime, sum, right, negative, digits);
        return;
    }
    if (UNLIKELY(right->count == 0)) {
        add_zero(runtime, sum, left, left->negative, digits);
        return;
    }
    int64_t top = greater(left->top, right->top);
    int64_t low = greater(lesser(left->exponent, right->exponent), top - digits - 1);
    /* Digits are counted from the operands' first, or from a carry, even if they have cancelled. */
    if (left->negative == negative) {
        sum->negative = negative;
        combine(runtime, sum, left, right, false, low);
        top = sum->top;
    } else {
        bool flips = compare_magnitudes(runtime, left, right) < 0;
        sum->negative = flips == negative;
        combine(runtime, sum, flips ? right : left, flips ? left : right, true, low);
        if (UNLIKELY(sum->count == 0)) {
            return;
        }
    }
    round_below(sum, top, digits);
}

int decimal_compare(Runtime *runtime, const Decimal *left, const Decimal *right, int64_t digits) {
    int sign = decimal_sign(left);
    if (sign != decimal_sign(right) || sign == 0) {
        return (sign > decimal_sign(right)) - (sign < decimal_sign(right));
    }
    int64_t top = greater(left->top, right->top);
    if (top - lesser(left->top, right->top) > 1 ||
        top - lesser(left->exponent, right->exponent) <= digits) {
        return sign * compare_magnitudes(runtime, left, right);
    }
    /* Limbs that lie within `digits` settle it, unless a borrow could cancel their difference. */
    owe_limbs(runtime, greater(left->count, right->count));
    int64_t last = lesser(left->scale, right->scale);
    for (int64_t number = greater(end_of(left), end_of(right)) - 1, gap = 0;
         number >= last && number * LIMB_DIGITS > top - digits && gap == 0; number--) {
        gap = (int64_t)(decimal_limb(left, number) - decimal_limb(right, number));
        if (gap > 1 || gap < -1) {
            return gap > 0 ? sign : -sign;
        }
    }
    Decimal difference;
    decimal_add(runtime, &difference, left, right, true, digits);
    return decimal_sign(&difference);
}

/* Multiplication and division */

void decimal_multiply(Runtime *runtime, Decimal *product, const Decimal *left, const Decimal *right,
                      int64_t digits) {
    if (UNLIKELY(left->count == 0 || right->count == 0)) {
        *product = (Decimal){0};
        return;
    }
    charge_product(runtime, (size_t)left->count, (size_t)right->count, 1);
    int32_t count = left->count + right->count;
    Limb *limbs = limbs_reserve(runtime, &decimal_workspace(runtime)->result, (size_t)count);
    limbs_multiply(runtime, limbs, left->limbs, (size_t)left->count, right->limbs,
                   (size_t)right->count);
    Decimal result = {.limbs = limbs,
                      .exponent = left->exponent + right->exponent,
                      .scale = left->scale + right->scale,
                      .count = count,
                      .negative = left->negative != right->negative};
    decimal_settle(&result);
    *product = result;
    round_below(product, result.top, digits);
}

/* Works out the quotient down to limb number `scale`, which is not above its first, and the
 * remainder if there is somewhere to put it. */
static void divide_down_to(Runtime *runtime, Decimal *quotient, Decimal *remainder,
                           const Decimal *left, const Decimal *right, int64_t scale) {
    NumberCache *workspace = decimal_workspace(runtime);
    int64_t shift = left->scale - (scale + right->scale);
    size_t padding = (size_t)greater(shift, 0);
    size_t unused = (size_t)greater(-shift, 0);
    size_t total = padding + (size_t)left->count;
    size_t divisor_count = (size_t)right->count;
    size_t count = total - unused - divisor_count + 1;
    charge_product(runtime, count + unused, divisor_count + DIVISION_WEIGHT, DIVISION_WEIGHT);
    Limb *limbs = limbs_reserve(runtime, &workspace->division, total + 1 + divisor_count);
    LimbDivision division = {.dividend = limbs + unused,
                             .dividend_count = total - unused,
                             .divisor = right->limbs,
                             .divisor_count = divisor_count,
                             .quotient = limbs_reserve(runtime, &workspace->result, count),
                             .spare = limbs + total + 1,
                             .needs_remainder = remainder != NULL};
    if (padding > 0) {
        memset(limbs, 0, padding * sizeof(Limb));
    }
    limbs_copy(limbs + padding, left->limbs, (size_t)left->count);
    limbs_divide(runtime, &division);
    *quotient = (Decimal){.limbs = division.quotient,
                          .exponent = scale * LIMB_DIGITS,
                          .scale = (int32_t)scale,
                          .count = (int32_t)count,
                          .negative = left->negative != right->negative};
    decimal_settle(quotient);
    if (remainder != NULL) {
        *remainder = (Decimal){.limbs = limbs,
                               .exponent = lesser(left->exponent, right->exponent),
                               .scale = left->scale - (int32_t)padding,
                               .count = (int32_t)(unused + divisor_count),
                               .negative = left->negative};
        decimal_settle(remainder);
    }
}

/* Tries for an exact quotient that ends well above limb number `scale`. Most end where the dividend
 * does. The rest end within one more digit for each factor of two or five in the divisor. */
static bool divide_exactly(Runtime *runtime, Decimal *quotient, const Decimal *left,
                           const Decimal *right, int64_t scale) {
    int64_t first = end_of(left) - end_of(right);
    int64_t natural = lesser((int64_t)left->scale - right->scale, first);
    for (int64_t extra = 1; extra <= 1 + 4 * (int64_t)right->count; extra += 4 * right->count) {
        if (2 * (first - (natural - extra) + 1) > first - scale) {
            return false;
        }
        Decimal remainder;
        divide_down_to(runtime, quotient, &remainder, left, right, natural - extra);
        if (remainder.count == 0) {
            return true;
        }
    }
    return false;
}

void decimal_divide(Runtime *runtime, Decimal *quotient, const Decimal *left, const Decimal *right,
                    int64_t digits) {
    if (left->count == 0) {
        *quotient = (Decimal){0};
        return;
    }
    int64_t scale = decimal_limb_of(left->top - right->top - digits - 1);
    if (!divide_exactly(runtime, quotient, left, right, scale)) {
        divide_down_to(runtime, quotient, NULL, left, right, scale);
    }
    decimal_round(quotient, digits);
    quotient->exponent = decimal_last_place(quotient);
}

bool decimal_divide_whole(Runtime *runtime, Decimal *result, const Decimal *left,
                          const Decimal *right, bool remainder, int64_t digits) {
    const Decimal zero = {0};
    if (left->count == 0 || compare_magnitudes(runtime, left, right) < 0) {
        add_zero(runtime, result, remainder ? left : &zero, left->negative, digits);
        return true;
    }
    if (left->top - right->top > digits) {
        return false;
    }
    Decimal quotient;
    Decimal rest = zero;
    if (!divide_exactly(runtime, &quotient, left, right, 0)) {
        divide_down_to(runtime, &quotient, remainder ? &rest : NULL, left, right, 0);
    }
    decimal_round(&rest, digits);
    *result = remainder ? rest : quotient;
    return quotient.top <= digits;
}

/* Powers */

/* Lets the last result be an operand. */
static void keep_result(NumberCache *workspace) {
    LimbBuffer result = workspace->result;
    workspace->result = workspace->previous;
    workspace->previous = result;
}

/* The power is in `count` words of the workspace. False if it goes out of range. */
static bool square_and_multiply(Runtime *runtime, Decimal *partial, const Decimal *base,
                                size_t count, int64_t digits) {
    NumberCache *workspace = decimal_workspace(runtime);
    const uint64_t *words = workspace->words.items;
    decimal_from_small(partial, small_make(1, 0), limbs_reserve(runtime, &workspace->previous, 2));
    size_t bits = count * 64 - (size_t)__builtin_clzll(words[count - 1]);
    if (bits > FREE_POWER_BITS) {
        fuel_owe(&runtime->fuel, FUEL_SIZED, bits * CHARGES_PER_ELEMENT);
    }
    for (size_t bit = bits; bit-- > 0;) {
        decimal_multiply(runtime, partial, partial, partial, digits);
        keep_result(workspace);
        if (words[bit / 64] >> bit % 64 & 1) {
            decimal_multiply(runtime, partial, partial, base, digits);
            keep_result(workspace);
        }
        if (decimal_overflows(partial) || decimal_underflows(partial)) {
            return false;
        }
        runtime_poll(runtime);
    }
    return true;
}

/* A power that is out of range, or too long to hold, would be found out only after minutes of
 * squaring. So one that may be very long is first worked out to a few digits. */
static bool rehearse(Runtime *runtime, Decimal *partial, const Decimal *base, const Decimal *power,
                     size_t count, int64_t digits) {
    const int64_t very_long = 100000;
    double times = (double)(power->top > LIMB_DIGITS ? LIMB_BASE : power->limbs[0]);
    if (digits < very_long || times * (double)decimal_length(base) < (double)very_long) {
        return true;
    }
    if (!square_and_multiply(runtime, partial, base, count, power->top + LIMB_DIGITS) &&
        __builtin_llabs(partial->top - 1) > NUMERIC_MAX_EXPONENT + 1) {
        return false;
    }
    double length = (double)partial->top - times * (double)decimal_last_place(base);
    length = length < 0 ? 0 : length < (double)digits ? length : (double)digits;
    size_t limbs = (size_t)length / LIMB_DIGITS;
    fuel_require(runtime, charges_product(limbs / 2, limbs / 2));
    binary_check_room(runtime, limbs);
    return true;
}

void decimal_power(Runtime *runtime, Decimal *result, const Decimal *base, const Decimal *power,
                   int64_t digits) {
    if (base->count == 0 || power->count == 0) {
        decimal_from_small(result, small_make(power->count == 0, 0),
                           limbs_reserve(runtime, &decimal_workspace(runtime)->result, 2));
        return;
    }
    size_t count = decimal_to_binary(runtime, power);
    int64_t working = digits + power->top + 1;
    Decimal partial;
    if (!rehearse(runtime, &partial, base, power, count, digits) ||
        !square_and_multiply(runtime, &partial, base, count, working)) {
        *result = (Decimal){.top = power->negative ? 2 - partial.top : partial.top};
        return;
    }
    *result = partial;
    if (power->negative) {
        Decimal one = {.top = 1, .limbs = &(Limb){1}, .count = 1};
        decimal_divide(runtime, result, &one, &partial, working);
    }
    decimal_round(result, digits);
    result->exponent = decimal_last_place(result);
}

/* Binary */

size_t decimal_to_binary(Runtime *runtime, const Decimal *decimal) {
    NumberCache *workspace = decimal_workspace(runtime);
    size_t count = (size_t)end_of(decimal);
    charge_product(runtime, count, count, DIVISION_WEIGHT);
    binary_check_room(runtime, count);
    uint64_t *words = limbs_reserve(runtime, &workspace->words, binary_words_for(count));
    if (count <= 1) {
        words[0] = decimal_limb(decimal, 0);
        return count;
    }
    Limb *limbs = limbs_reserve(runtime, &workspace->division, count);
    for (size_t i = 0; i < count; i++) {
        limbs[i] = decimal_limb(decimal, (int64_t)i);
    }
    return binary_from_limbs(runtime, words, limbs, count);
}

void decimal_from_binary(Runtime *runtime, Decimal *decimal, uint64_t *words, size_t count) {
    charge_product(runtime, count, count, DIVISION_WEIGHT);
    size_t limb_count = binary_limbs_for(count);
    Limb *limbs = limbs_reserve(runtime, &decimal_workspace(runtime)->result, limb_count);
    binary_to_limbs(runtime, limbs, limb_count, words, count);
    *decimal = (Decimal){.limbs = limbs, .count = (int32_t)limb_count};
    decimal_settle(decimal);
}
