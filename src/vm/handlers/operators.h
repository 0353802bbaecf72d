/* Handlers for arithmetic and logic. Only whole numbers within DIGITS are worked on here. */
#pragma once

#include "value/arithmetic.h"
#include "vm/handlers/machine.h"
#include "vm/slow.h"

/* Returns false unless the result is exact, whole and within DIGITS. */
typedef bool WholeOperator(const Machine *machine, Form form, Pair pair, Value *result);
typedef Value Operator(Runtime *runtime, Value left, Value right);

ALWAYS_INLINE Flow operate(Machine *machine, Form form, WholeOperator *whole, Operator *general) {
    Pair pair = peek_pair(machine, form);
    Value result = 0;
    if (LIKELY(are_whole(machine, form, pair) && whole(machine, form, pair, &result))) {
        return yield(machine, result);
    }
    pair = resolve_pair(machine, pair);
    return yield(machine, general(synchronise(machine), pair.left, pair.right));
}

ALWAYS_INLINE bool whole_add(const Machine *machine, Form form, Pair pair, Value *result) {
    *result = pair.left + pair.right;
    return is_whole(machine, *result);
}

ALWAYS_INLINE bool whole_subtract(const Machine *machine, Form form, Pair pair, Value *result) {
    *result = pair.left - pair.right;
    return is_whole(machine, *result);
}

ALWAYS_INLINE bool whole_multiply(const Machine *machine, Form form, Pair pair, Value *result) {
    int64_t product = 0;
    bool overflows =
        __builtin_mul_overflow(value_integer(pair.left), value_integer(pair.right), &product);
    *result = value_from_integer(product);
    return !overflows && is_whole(machine, *result);
}

/* Dividing 32 bits is much the quicker on many processors, and multiplying is quicker still. */
ALWAYS_INLINE bool whole_division(const Machine *machine, Form form, Pair pair, Value *quotient,
                                  Value *remainder) {
    if (form == FORM_RI && LIKELY(pair.left <= UINT32_MAX)) {
        *quotient = (Value)((__uint128_t)pair.left * machine->pc->reciprocal >> 64);
        *remainder = pair.left - *quotient * pair.right;
    } else if (form != FORM_RI && UNLIKELY(pair.right == 0)) {
        return false;
    } else if (form != FORM_RI && LIKELY((pair.left | pair.right) <= UINT32_MAX)) {
        *quotient = (uint32_t)pair.left / (uint32_t)pair.right;
        *remainder = (uint32_t)pair.left % (uint32_t)pair.right;
    } else {
        *quotient = value_from_integer(value_integer(pair.left) / value_integer(pair.right));
        *remainder = value_from_integer(value_integer(pair.left) % value_integer(pair.right));
    }
    return true;
}

ALWAYS_INLINE bool whole_quotient(const Machine *machine, Form form, Pair pair, Value *result) {
    Value remainder = 0;
    return whole_division(machine, form, pair, result, &remainder);
}

ALWAYS_INLINE bool whole_remainder(const Machine *machine, Form form, Pair pair, Value *result) {
    Value quotient = 0;
    return whole_division(machine, form, pair, &quotient, result);
}

ALWAYS_INLINE bool whole_divide(const Machine *machine, Form form, Pair pair, Value *result) {
    Value remainder = 0;
    return whole_division(machine, form, pair, result, &remainder) && remainder == 0;
}

ALWAYS_INLINE bool whole_square(const Machine *machine, Form form, Pair pair, Value *result) {
    return pair.right == 2 && whole_multiply(machine, form, (Pair){pair.left, pair.left}, result);
}

HANDLER_FORMS(ADD, operate(machine, form, whole_add, arithmetic_add))
HANDLER_FORMS(SUBTRACT, operate(machine, form, whole_subtract, arithmetic_subtract))
HANDLER_FORMS(MULTIPLY, operate(machine, form, whole_multiply, arithmetic_multiply))
HANDLER_FORMS(QUOTIENT, operate(machine, form, whole_quotient, arithmetic_quotient))
HANDLER_FORMS(REMAINDER, operate(machine, form, whole_remainder, arithmetic_remainder))

HANDLER(DIVIDE) {
    return operate(machine, FORM_ANY, whole_divide, arithmetic_divide);
}

HANDLER(POWER) {
    return operate(machine, FORM_ANY, whole_square, arithmetic_power);
}

HANDLER(PLUS) {
    Value value = operand(machine, machine->pc->b);
    return yield(machine,
                 is_whole(machine, value) ? value : arithmetic_plus(synchronise(machine), value));
}

HANDLER(MINUS) {
    Value value = operand(machine, machine->pc->b);
    return yield(machine, is_whole(machine, value) ? 0 - value
                                                   : arithmetic_minus(synchronise(machine), value));
}

HANDLER(NOT) {
    Value value = peek(machine, machine->pc->b);
    if (UNLIKELY(value > 1)) {
        slow_reject_test(synced(machine), TEST_KIND_COUNT);
    }
    return yield(machine, value ^ 1);
}

ALWAYS_INLINE Pair logical_pair(const Machine *machine, const char *spelling) {
    Pair pair = peek_pair(machine, FORM_ANY);
    if (UNLIKELY((pair.left | pair.right) > 1)) {
        slow_reject_logical(synced(machine), spelling);
    }
    return pair;
}

HANDLER(AND) {
    Pair pair = logical_pair(machine, "&");
    return yield(machine, pair.left & pair.right);
}

HANDLER(OR) {
    Pair pair = logical_pair(machine, "|");
    return yield(machine, pair.left | pair.right);
}

HANDLER(XOR) {
    Pair pair = logical_pair(machine, "&&");
    return yield(machine, pair.left ^ pair.right);
}
