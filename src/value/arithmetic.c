/* The operators on values: choosing the cheapest form that gives the standard's answer, raising the
 * errors, and giving results the standard's notation.
 *
 * Each entry point is `operate` specialised for one operator. It holds only the common case, two
 * small numbers within DIGITS, and leaves by a tail call for anything else: `operate_generally`
 * reads strings, `operate_wide` tries whole numbers of two words, and `operate_long` anything. */
#include "value/arithmetic.h"

#include "value/charges.h"
#include "value/number.h"

typedef enum {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_QUOTIENT,
    OPERATOR_REMAINDER,
    OPERATOR_POWER,
} Operator;

static const char *const operator_names[] = {"+", "-", "*", "/", "%", "//", "**"};

/* What an error message needs. */
typedef struct {
    Value left;
    Value right;
    Operator kind;
} Operation;

/* Errors */

static COLD noreturn void reject_operand(Runtime *runtime, ErrorCode code, Value operand,
                                         Operator kind) {
    if (number_is_out_of_range(runtime, operand)) {
        FAULT_RAISE(&runtime->fault, ERROR(41, 7), TEXT(runtime, operand));
    }
    FAULT_RAISE(&runtime->fault, code, TEXT(runtime, operand), text_of(operator_names[kind]));
}

static COLD noreturn void reject_range(Runtime *runtime, ErrorCode code,
                                       const Operation *operation) {
    FAULT_RAISE(&runtime->fault, code, TEXT(runtime, operation->left),
                text_of(operator_names[operation->kind]), TEXT(runtime, operation->right));
}

static COLD noreturn void reject_quotient(Runtime *runtime, const Operation *operation) {
    FAULT_RAISE(&runtime->fault,
                operation->kind == OPERATOR_QUOTIENT ? ERROR(26, 11) : ERROR(26, 12),
                TEXT(runtime, operation->left), TEXT(runtime, operation->right),
                TEXT_OF_INTEGER(runtime->numeric.digits));
}

/* Results */

/* A result with an exponent is a string if engineering notation spells it otherwise, or if it is
 * as short as 1E+999. */
static NOINLINE Value exponential_result(Runtime *runtime, const Decimal *result) {
    NumeralLayout layout =
        numeral_layout(result, numeral_exponent(result, runtime->numeric.engineering));
    if (layout.exponent == result->top - 1 && numeral_length(result, &layout) > VALUE_SHORT_LIMIT) {
        return number_from_decimal(runtime, result);
    }
    return number_laid_out(runtime, result, &layout, 0, 0);
}

/* Whether a long number plus zero is that number. */
ALWAYS_INLINE bool is_own_result(const Runtime *runtime, const Decimal *decimal) {
    return decimal_length(decimal) <= runtime->numeric.digits && decimal->exponent <= 0 &&
           !decimal_is_exponential(decimal, runtime->numeric.digits);
}

ALWAYS_INLINE Value decimal_result(Runtime *runtime, Decimal *result) {
    if (!decimal_is_exponential(result, runtime->numeric.digits)) {
        result->exponent = result->exponent < 0 ? result->exponent : 0;
    } else if (runtime->numeric.engineering || decimal_length(result) == 1) {
        return exponential_result(runtime, result);
    }
    charges_make(runtime, (size_t)decimal_length(result)); /* Its zeros may yet be spelt. */
    return number_from_decimal(runtime, result);
}

static NOINLINE Value unusual_small_result(Runtime *runtime, Small result) {
    if (result.magnitude == 0) {
        return value_from_integer(0);
    }
    int32_t top = small_top(result);
    bool padded = result.exponent > 0 && top <= runtime->numeric.digits;
    if (padded && top < TENS_MOST) {
        return value_from_integer(small_coefficient(result) * (int64_t)tens_power(result.exponent));
    }
    if (!padded && !runtime->numeric.engineering && small_exponent_fits(result.exponent) &&
        (result.magnitude > 9 || __builtin_abs(result.exponent) <= VALUE_EXPONENT_MAX)) {
        return number_from_small(runtime, result);
    }
    NumberView view;
    decimal_from_small(&view.decimal, result, view.limbs);
    return decimal_result(runtime, &view.decimal);
}

ALWAYS_INLINE Value small_result(Runtime *runtime, Small result) {
    if (result.exponent == 0) {
        return value_from_integer(small_coefficient(result));
    }
    if (LIKELY(result.exponent < 0 && result.exponent >= VALUE_EXPONENT_MIN &&
               result.magnitude - 1 < VALUE_COEFFICIENT_MAX && !runtime->numeric.engineering)) {
        return value_from_decimal(small_coefficient(result), result.exponent);
    }
    return unusual_small_result(runtime, result);
}

/* Small numbers */

ALWAYS_INLINE bool apply_small(Operator kind, Small left, Small right, int32_t digits,
                               Small *result) {
    Small other;
    switch (kind) {
    case OPERATOR_ADD:
    case OPERATOR_SUBTRACT:
        right.negative ^= kind == OPERATOR_SUBTRACT;
        return small_add(left, right, digits, result);
    case OPERATOR_MULTIPLY:
        return small_multiply(left, right, digits, result);
    case OPERATOR_DIVIDE:
        return small_divide(left, right, digits, result);
    case OPERATOR_QUOTIENT:
        return small_divide_whole(left, right, digits, result, &other);
    case OPERATOR_REMAINDER:
        return small_divide_whole(left, right, digits, &other, result);
    case OPERATOR_POWER:
        return small_power(left, right, digits, result);
    }
    return false;
}

/* Numbers of any length */

static void raise_to_power(Runtime *runtime, const Operation *operation, const Decimal *base,
                           Decimal *result) {
    Decimal power;
    if (!number_to_whole_decimal(runtime, operation->right, runtime->numeric.digits, &power)) {
        FAULT_RAISE(&runtime->fault, ERROR(26, 8), TEXT(runtime, operation->right));
    }
    if (base->count == 0 && power.negative) {
        fault_raise(&runtime->fault, ERROR(42, 3));
    }
    decimal_truncate(runtime, &power, 0, &decimal_workspace(runtime)->right);
    decimal_power(runtime, result, base, &power, runtime->numeric.digits);
}

/* The standard's preparation of an operand: no more than one digit past DIGITS is used. */
ALWAYS_INLINE const Decimal *prepare(Runtime *runtime, Value number, NumberView *view, bool first) {
    const Decimal *decimal = number_view(number, view);
    int64_t place = decimal->top - runtime->numeric.digits - 1;
    if (LIKELY(place <= decimal->exponent)) {
        return decimal;
    }
    NumberCache *workspace = decimal_workspace(runtime);
    view->decimal = *decimal;
    decimal_truncate(runtime, &view->decimal, place, first ? &workspace->left : &workspace->right);
    return &view->decimal;
}

ALWAYS_INLINE void apply_prepared(Runtime *runtime, const Operation *operation, const Decimal *left,
                                  const Decimal *right, Decimal *result) {
    int64_t digits = runtime->numeric.digits;
    Operator kind = operation->kind;
    if (kind == OPERATOR_MULTIPLY) {
        decimal_multiply(runtime, result, left, right, digits);
    } else if (kind == OPERATOR_POWER) {
        raise_to_power(runtime, operation, left, result);
    } else if (right->count == 0) {
        fault_raise(&runtime->fault, ERROR(42, 3));
    } else if (kind == OPERATOR_DIVIDE) {
        decimal_divide(runtime, result, left, right, digits);
    } else if (!decimal_divide_whole(runtime, result, left, right, kind == OPERATOR_REMAINDER,
                                     digits)) {
        reject_quotient(runtime, operation);
    }
}

/* Takes numbers, not strings. */
static NOINLINE Value operate_long(Runtime *runtime, Value left, Value right, Operator kind) {
    /* Sums start at zero, and adding zero is how programs ask for rounding. */
    Value other = left == 0 ? right : left;
    if (kind == OPERATOR_ADD && (left == 0 || right == 0) && number_is_long(other) &&
        is_own_result(runtime, &number_object(other)->decimal)) {
        return value_retain(other);
    }
    NumberView views[2];
    Decimal result;
    if (kind == OPERATOR_ADD || kind == OPERATOR_SUBTRACT) {
        decimal_add(runtime, &result, number_view(left, &views[0]), number_view(right, &views[1]),
                    kind == OPERATOR_SUBTRACT, runtime->numeric.digits);
    } else {
        apply_prepared(runtime, &(Operation){left, right, kind},
                       prepare(runtime, left, &views[0], true),
                       prepare(runtime, right, &views[1], false), &result);
    }
    if (UNLIKELY(decimal_overflows(&result) || decimal_underflows(&result))) {
        reject_range(runtime, result.top > 0 ? ERROR(42, 1) : ERROR(42, 2),
                     &(Operation){left, right, kind});
    }
    return decimal_result(runtime, &result);
}

static NOINLINE Value attempt_long(Runtime *runtime, Value left, Value right, Operator kind) {
    FuelAttempt outer = fuel_begin(&runtime->fuel, FUEL_REPEATABLE);
    Value result = operate_long(runtime, left, right, kind);
    fuel_end(&runtime->fuel, outer);
    return result;
}

/* Whole numbers of two words */

ALWAYS_INLINE bool is_within(SignedWide wide, Wide limit) {
    return (Wide)wide + limit - 1 < 2 * limit - 1;
}

/* False unless the result is whole. */
ALWAYS_INLINE bool apply_wide(Operator kind, SignedWide left, SignedWide right,
                              SignedWide *result) {
    switch (kind) {
    case OPERATOR_ADD:
        *result = left + right;
        return true;
    case OPERATOR_SUBTRACT:
        *result = left - right;
        return true;
    case OPERATOR_MULTIPLY: {
        Wide product = 0;
        bool overflows = __builtin_mul_overflow((Wide)(left < 0 ? -left : left),
                                                (Wide)(right < 0 ? -right : right), &product);
        *result = (SignedWide)((left < 0) != (right < 0) ? 0 - product : product);
        return !overflows && product >> 127 == 0;
    }
    case OPERATOR_POWER:
        return false;
    default:
        if (right == 0) {
            return false;
        }
        *result = kind == OPERATOR_REMAINDER ? left % right : left / right;
        return kind != OPERATOR_DIVIDE || *result * right == left;
    }
}

/* Takes numbers that small.h could not deal with. Hashes, generators and modular powers keep whole
 * numbers just past a word, where nothing is rounded and the grid would be all overhead. */
static NOINLINE Value operate_wide(Runtime *runtime, Value left, Value right, Operator kind) {
    SignedWide a = 0;
    SignedWide b = 0;
    SignedWide result = 0;
    int32_t digits = runtime->numeric.digits;
    if (number_to_wide(left, &a) && number_to_wide(right, &b) && digits > LIMB_DIGITS) {
        Wide limit =
            (Wide)LIMB_BASE *
            tens_power((digits < NUMBER_WIDE_DIGITS ? digits : NUMBER_WIDE_DIGITS) - LIMB_DIGITS);
        if (is_within(a, limit) && is_within(b, limit) && apply_wide(kind, a, b, &result) &&
            is_within(result, limit)) {
            return number_from_wide(runtime, result);
        }
    }
    return UNLIKELY(runtime->fuel.is_metered) && digits > CHARGES_FREE_DIGITS
               ? attempt_long(runtime, left, right, kind)
               : operate_long(runtime, left, right, kind);
}

/* Any operands */

static NOINLINE Value operate_generally(Runtime *runtime, Value left, Value right, Operator kind) {
    Value left_number = number_of(runtime, left);
    if (UNLIKELY(left_number == VALUE_NONE)) {
        reject_operand(runtime, ERROR(41, 1), left, kind);
    }
    Value right_number = number_of(runtime, right);
    if (UNLIKELY(right_number == VALUE_NONE)) {
        reject_operand(runtime, kind == OPERATOR_POWER ? ERROR(26, 8) : ERROR(41, 2), right, kind);
    }
    if (UNLIKELY(runtime->traps_lost_digits)) {
        number_check_lost_digits(runtime, left, left_number);
        number_check_lost_digits(runtime, right, right_number);
    }
    int32_t digits = runtime->numeric.digits;
    Small result;
    if (!number_is_long(left_number) && !number_is_long(right_number) &&
        apply_small(kind, small_truncate(number_small(left_number), digits + 1),
                    small_truncate(number_small(right_number), digits + 1), digits, &result)) {
        return small_result(runtime, result);
    }
    return operate_wide(runtime, left_number, right_number, kind);
}

ALWAYS_INLINE Value operate(Runtime *runtime, Value left, Value right, Operator kind) {
    int32_t digits = runtime->numeric.digits;
    Small a;
    Small b;
    Small result;
    if (LIKELY(number_to_small(left, &a) && number_to_small(right, &b))) {
        if (UNLIKELY(a.magnitude >= tens_limit(digits) || b.magnitude >= tens_limit(digits))) {
            return operate_generally(runtime, left, right, kind);
        }
        if (LIKELY(apply_small(kind, a, b, digits, &result))) {
            return small_result(runtime, result);
        }
    } else if (!number_is_ready(left) || !number_is_ready(right) || runtime->traps_lost_digits) {
        return operate_generally(runtime, left, right, kind);
    }
    return operate_wide(runtime, left, right, kind);
}

/* Prices and steps: two inline fractions with the same places, of which nothing is rounded.
 * VALUE_NONE for any others. */
ALWAYS_INLINE Value add_like_fractions(const Runtime *runtime, Value left, Value right, int sign) {
    if (!value_is_decimal(left) || !value_is_decimal(right) ||
        value_exponent(left) != value_exponent(right)) {
        return VALUE_NONE;
    }
    int64_t a = value_coefficient(left);
    int64_t b = value_coefficient(right) * sign;
    int64_t most = __builtin_llabs(a) + __builtin_llabs(b);
    bool is_plain = (uint64_t)most < tens_limit(runtime->numeric.digits) &&
                    most <= VALUE_COEFFICIENT_MAX && a + b != 0 && value_exponent(left) < 0 &&
                    !runtime->numeric.engineering;
    return is_plain ? value_from_decimal(a + b, value_exponent(left)) : VALUE_NONE;
}

static NOINLINE Value add(Runtime *runtime, Value left, Value right) {
    return operate(runtime, left, right, OPERATOR_ADD);
}

static NOINLINE Value subtract(Runtime *runtime, Value left, Value right) {
    return operate(runtime, left, right, OPERATOR_SUBTRACT);
}

Value arithmetic_add(Runtime *runtime, Value left, Value right) {
    Value sum = add_like_fractions(runtime, left, right, 1);
    return sum != VALUE_NONE ? sum : add(runtime, left, right);
}

Value arithmetic_subtract(Runtime *runtime, Value left, Value right) {
    Value difference = add_like_fractions(runtime, left, right, -1);
    return difference != VALUE_NONE ? difference : subtract(runtime, left, right);
}

Value arithmetic_multiply(Runtime *runtime, Value left, Value right) {
    return operate(runtime, left, right, OPERATOR_MULTIPLY);
}

Value arithmetic_divide(Runtime *runtime, Value left, Value right) {
    return operate(runtime, left, right, OPERATOR_DIVIDE);
}

Value arithmetic_quotient(Runtime *runtime, Value left, Value right) {
    return operate(runtime, left, right, OPERATOR_QUOTIENT);
}

Value arithmetic_remainder(Runtime *runtime, Value left, Value right) {
    return operate(runtime, left, right, OPERATOR_REMAINDER);
}

Value arithmetic_power(Runtime *runtime, Value left, Value right) {
    return right == value_from_integer(2)
               ? operate(runtime, left, value_from_integer(2), OPERATOR_POWER)
               : operate_generally(runtime, left, right, OPERATOR_POWER);
}

static Value prefix_operand(Runtime *runtime, Value operand, Operator kind) {
    if (UNLIKELY(number_of(runtime, operand) == VALUE_NONE)) {
        reject_operand(runtime, ERROR(41, 3), operand, kind);
    }
    return operand;
}

Value arithmetic_plus(Runtime *runtime, Value operand) {
    return arithmetic_add(runtime, value_from_integer(0),
                          prefix_operand(runtime, operand, OPERATOR_ADD));
}

Value arithmetic_minus(Runtime *runtime, Value operand) {
    return arithmetic_subtract(runtime, value_from_integer(0),
                               prefix_operand(runtime, operand, OPERATOR_SUBTRACT));
}

Value arithmetic_round(Runtime *runtime, Value number, bool absolute) {
    Small small;
    if (number_to_small(number, &small)) {
        small.negative &= !absolute;
        return small_result(runtime, small_round(small, runtime->numeric.digits));
    }
    const Decimal *decimal = &number_object(number)->decimal;
    if (is_own_result(runtime, decimal) && !(absolute && decimal->negative)) {
        return value_retain(number);
    }
    Decimal result;
    number_round(runtime, number, runtime->numeric.digits, &result);
    result.negative &= !absolute;
    if (decimal_overflows(&result)) {
        reject_range(runtime, ERROR(42, 1),
                     &(Operation){value_from_integer(0), number, OPERATOR_ADD});
    }
    return decimal_result(runtime, &result);
}
