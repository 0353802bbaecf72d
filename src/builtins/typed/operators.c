/* The arithmetic operators that have no instruction. */
#include "builtins/typed/numbers.h"
#include "builtins/typed/primitive.h"
#include "value/floating.h"

/* Ints */

PRIMITIVE(vm, int_power) {
    int64_t base = (int64_t)arguments[0];
    int64_t power = (int64_t)arguments[1];
    bool fails = power < 0 && base != 1 && base != -1;
    int64_t result = 1;
    for (uint64_t bits = arguments[1]; bits != 0 && !fails; bits >>= 1) {
        fails = (bits & 1 && __builtin_mul_overflow(result, base, &result)) ||
                (bits > 1 && __builtin_mul_overflow(base, base, &base));
    }
    if (fails) {
        signals_raise(&runtime->fault, SIGNAL_OVERFLOW_UNDERFLOW, "%lld ** %lld is not an int",
                      (long long)arguments[0], (long long)power);
    }
    return (Value)result;
}

/* Floats */

PRIMITIVE(vm, float_power) {
    double base = aggregate_float(arguments[0]);
    return aggregate_float(arguments[1]) == 2 ? aggregate_word(base * base)
                                              : primitive_rxmath_pow(runtime, arguments);
}

PRIMITIVE(vm, float_quotient) {
    return aggregate_word(
        floating_truncate(aggregate_float(arguments[0]) / aggregate_float(arguments[1])));
}

PRIMITIVE(vm, float_remainder) {
    int64_t left = 0;
    int64_t right = 0;
    if (floating_to_integer(aggregate_float(arguments[0]), &left) &&
        floating_to_integer(aggregate_float(arguments[1]), &right) && left >= 0 && right > 0) {
        return aggregate_word((double)(left % right));
    }
    return primitive_rxmath_fmod(runtime, arguments);
}

/* The digits that a comparison looks at. */
static Precision fuzzed(Value context) {
    Precision precision = numbers_precision(context);
    int32_t fuzz = (int32_t)primitive_rxfnsb_fuzz(NULL, &context);
    precision.digits = fuzz < precision.digits ? precision.digits - fuzz : 1;
    return precision;
}

static Value compare_fuzzily(Runtime *runtime, Value left, Value right, Value context) {
    Value a = nearest_round(runtime, left, fuzzed(context));
    Value b = nearest_round(runtime, right, fuzzed(context));
    int order = nearest_compare(runtime, a, b);
    value_release(runtime, a);
    value_release(runtime, b);
    return value_from_integer(order);
}

PRIMITIVE(vm, float_compare) {
    double left = aggregate_float(arguments[1]);
    double right = aggregate_float(arguments[2]);
    if (!(arguments[0] & CONTEXT_FUZZ) || !__builtin_isfinite(left) || !__builtin_isfinite(right)) {
        return value_from_integer(left < right ? -1 : left != right);
    }
    Value a = number_from_small(runtime, floating_to_small(left, NUMBERS_FLOAT_DIGITS));
    Value b = number_from_small(runtime, floating_to_small(right, NUMBERS_FLOAT_DIGITS));
    Value order = compare_fuzzily(runtime, a, b, arguments[0]);
    value_release(runtime, a);
    value_release(runtime, b);
    return order;
}

/* Decimals */

typedef Value DecimalOperator(Runtime *runtime, Value left, Value right, Precision precision);

static NOINLINE Value attempt(Runtime *runtime, const Value *arguments, DecimalOperator *apply) {
    FuelAttempt outer = fuel_begin(&runtime->fuel, FUEL_REPEATABLE);
    Value result = apply(runtime, arguments[1], arguments[2], numbers_precision(arguments[0]));
    fuel_end(&runtime->fuel, outer);
    return result;
}

#define DECIMAL_OPERATOR(name)                                           \
    PRIMITIVE(vm, decimal_##name) {                                      \
        return UNLIKELY(runtime->fuel.is_metered)                        \
                   ? attempt(runtime, arguments, nearest_##name)         \
                   : nearest_##name(runtime, arguments[1], arguments[2], \
                                    numbers_precision(arguments[0]));    \
    }

DECIMAL_OPERATOR(add)
DECIMAL_OPERATOR(subtract)
DECIMAL_OPERATOR(multiply)
DECIMAL_OPERATOR(divide)
DECIMAL_OPERATOR(quotient)
DECIMAL_OPERATOR(remainder)
DECIMAL_OPERATOR(power)

PRIMITIVE(vm, decimal_compare) {
    return arguments[0] & CONTEXT_FUZZ
               ? compare_fuzzily(runtime, arguments[1], arguments[2], arguments[0])
               : value_from_integer(nearest_compare(runtime, arguments[1], arguments[2]));
}
