/* Handlers for the arithmetic, comparisons and branches of typed code. */
#pragma once

#include "value/compare.h"
#include "value/number.h"
#include "value/unicode.h"
#include "vm/handlers/typed_places.h"

ALWAYS_INLINE int64_t int_at(const Machine *machine, int32_t offset) {
    return (int64_t)word_at(machine, offset);
}

ALWAYS_INLINE double float_at(const Machine *machine, int32_t offset) {
    return aggregate_float(word_at(machine, offset));
}

ALWAYS_INLINE Flow yield_float(const Machine *machine, double number) {
    return yield_word(machine, aggregate_word(number));
}

COLD noreturn static void reject_overflow(Instance *instance) {
    signals_raise(&instance->runtime.fault, SIGNAL_OVERFLOW_UNDERFLOW,
                  "the result does not fit the 64 bits of an .int");
}

COLD noreturn static void reject_zero_divisor(Instance *instance) {
    signals_raise(&instance->runtime.fault, SIGNAL_DIVISION_BY_ZERO, "the divisor is zero");
}

/* The handlers of TYPED_FORMS, from one body that uses `left` and `right`. */
#define HANDLER_OPERATOR(NAME, Number, read, operand, body) \
    HANDLER(NAME) {                                         \
        const Op *pc = machine->pc;                         \
        Number left = read(machine, pc->b);                 \
        Number right = (operand);                           \
        return (body);                                      \
    }
#define HANDLER_INTS(NAME, body, constant_body)                           \
    HANDLER_OPERATOR(NAME, int64_t, int_at, int_at(machine, pc->c), body) \
    HANDLER_OPERATOR(NAME##_CONSTANT, int64_t, int_at, pc->integer, constant_body)
#define HANDLER_FLOATS(NAME, body, constant_body)                                                  \
    HANDLER_OPERATOR(NAME, double, float_at, float_at(machine, pc->c), yield_float(machine, body)) \
    HANDLER_OPERATOR(NAME##_CONSTANT, double, float_at, aggregate_float((Value)pc->integer),       \
                     yield_float(machine, constant_body))
#define HANDLER_BITS(NAME, body) \
    HANDLER_INTS(NAME, yield_word(machine, (Value)(body)), yield_word(machine, (Value)(body)))

#define CHECKED(operation)                                                          \
    ALWAYS_INLINE int64_t checked_##operation(const Machine *machine, int64_t left, \
                                              int64_t right) {                      \
        int64_t result;                                                             \
        if (UNLIKELY(__builtin_##operation##_overflow(left, right, &result))) {     \
            reject_overflow(synced(machine));                                       \
        }                                                                           \
        return result;                                                              \
    }
CHECKED(add)
CHECKED(sub)
CHECKED(mul)
#undef CHECKED

ALWAYS_INLINE Flow divide_ints(const Machine *machine, int64_t left, int64_t right,
                               bool wants_remainder) {
    if (UNLIKELY((Value)right + 1 <= 1)) {
        if (right == 0) {
            reject_zero_divisor(synced(machine));
        }
        return yield_word(machine, wants_remainder ? 0 : (Value)checked_sub(machine, 0, left));
    }
    return yield_word(machine, (Value)(wants_remainder ? left % right : left / right));
}

ALWAYS_INLINE Flow divide_by_constant(const Machine *machine, int64_t left, int64_t reciprocal,
                                      bool wants_remainder) {
    int64_t divisor = (uint32_t)machine->pc->c;
    int64_t quotient =
        LIKELY(left >= 0) ? (int64_t)((Value)((__uint128_t)(Value)left * (Value)reciprocal >> 64) >>
                                      machine->pc->d)
                          : left / divisor;
    return yield_word(machine, (Value)(wants_remainder ? left - quotient * divisor : quotient));
}

HANDLER_BITS(INT_ADD, checked_add(machine, left, right))
HANDLER_BITS(INT_MULTIPLY, checked_mul(machine, left, right))
HANDLER_INTS(INT_SUBTRACT, yield_word(machine, (Value)checked_sub(machine, left, right)),
             yield_word(machine, (Value)checked_sub(machine, right, left)))
HANDLER_INTS(INT_QUOTIENT, divide_ints(machine, left, right, false),
             divide_by_constant(machine, left, right, false))
HANDLER_INTS(INT_REMAINDER, divide_ints(machine, left, right, true),
             divide_by_constant(machine, left, right, true))
HANDLER_BITS(INT_AND, (left & right))
HANDLER_BITS(INT_OR, left | right)
HANDLER_BITS(INT_XOR, left ^ right)
HANDLER_BITS(INT_SHIFT_LEFT, (Value)left << (right & 63))
HANDLER_BITS(INT_SHIFT_RIGHT, left >> (right & 63))

HANDLER_FLOATS(FLOAT_ADD, left + right, left + right)
HANDLER_FLOATS(FLOAT_SUBTRACT, left - right, right - left)
HANDLER_FLOATS(FLOAT_MULTIPLY, (left * right), (left * right))
HANDLER_FLOATS(FLOAT_DIVIDE, left / right, left / right)

HANDLER(FLOAT_OF_INT) {
    return yield_float(machine, (double)int_at(machine, machine->pc->b));
}

HANDLER(FLOAT_ROOT) {
    return yield_float(machine, __builtin_sqrt(aggregate_float(peek(machine, machine->pc->b))));
}

/* Comparisons. Each `outcome` is the RELATION_ bit that holds. */

ALWAYS_INLINE unsigned int_outcome(int64_t left, int64_t right) {
    return 1U << ((left > right) + (left >= right));
}

/* Orders as its bytes do, padded with blanks. */
ALWAYS_INLINE int64_t padded_order(Value text) {
    unsigned bits = (unsigned)value_short_length(text) * 8;
    return (int64_t)(__builtin_bswap64((text | LANES_EACH(' ') << bits) << 8));
}

ALWAYS_INLINE unsigned text_outcome(const Machine *machine) {
    Pair pair = peek_pair(machine, FORM_ANY);
    if (UNLIKELY(machine->pc->d & RELATION_STRICT)) {
        return 1U << (compare_strict(synchronise(machine), pair.left, pair.right) + 1);
    }
    if (value_is_short(pair.left) && value_is_short(pair.right) &&
        (number_is_ruled_out(pair.right) || number_is_ruled_out(pair.left))) {
        return int_outcome(padded_order(pair.left), padded_order(pair.right));
    }
    if (value_is_integer(pair.left) && value_is_integer(pair.right)) {
        return int_outcome(value_integer(pair.left), value_integer(pair.right));
    }
    return 1U << (unicode_compare(synchronise(machine), pair.left, pair.right) + 1);
}

HANDLER(INT_COMPARE) {
    Pair pair = peek_pair(machine, FORM_ANY);
    return yield_word(machine,
                      (int_outcome((int64_t)pair.left, (int64_t)pair.right) & machine->pc->d) != 0);
}

HANDLER(FLOAT_COMPARE) {
    double left = aggregate_float(peek(machine, machine->pc->b));
    double right = aggregate_float(peek(machine, machine->pc->c));
    int relation = machine->pc->d;
    int outcome = (left < right) * RELATION_LESS + (left == right) * RELATION_EQUAL +
                  (left > right) * RELATION_GREATER;
    return yield_word(machine, outcome != 0 ? (outcome & relation) != 0
                                            : relation == (RELATION_LESS | RELATION_GREATER));
}

HANDLER(TEXT_COMPARE) {
    return yield_word(machine, (text_outcome(machine) & machine->pc->d) != 0);
}

/* Branches */

#define HANDLER_IF_INTS(NAME, condition)                                     \
    HANDLER_OPERATOR(IF_INT_##NAME, int64_t, int_at, int_at(machine, pc->c), \
                     jump_if(machine, condition))
#define HANDLER_IF_CONSTANT(NAME, condition)                                        \
    HANDLER_OPERATOR(IF_INT_##NAME##_CONSTANT, int64_t, int_at, (int64_t)pc->value, \
                     jump_if(machine, condition))
#define HANDLER_IF_FLOATS(NAME, condition)                                          \
    HANDLER_OPERATOR(IF_FLOAT_##NAME, double, any_float, any_float(machine, pc->c), \
                     jump_if(machine, (condition) == pc->d))

ALWAYS_INLINE double any_float(const Machine *machine, int32_t offset) {
    return aggregate_float(peek(machine, offset));
}

HANDLER_IF_INTS(LESS, left < right)
HANDLER_IF_INTS(EQUAL, left == right)
HANDLER_IF_INTS(AT_MOST, left <= right)
HANDLER_IF_INTS(UNEQUAL, left != right)
HANDLER_IF_CONSTANT(LESS, left < right)
HANDLER_IF_CONSTANT(EQUAL, left == right)
HANDLER_IF_CONSTANT(AT_MOST, left <= right)
HANDLER_IF_CONSTANT(GREATER, left > right)
HANDLER_IF_CONSTANT(UNEQUAL, left != right)
HANDLER_IF_CONSTANT(AT_LEAST, left >= right)
HANDLER_IF_FLOATS(LESS, left < right)
HANDLER_IF_FLOATS(EQUAL, left == right)
HANDLER_IF_FLOATS(AT_MOST, left <= right)

HANDLER(IF_TEXT) {
    return jump_if(machine, text_outcome(machine) & machine->pc->d);
}

ALWAYS_INLINE Flow jump_to_arm(Machine *machine, const Value *arm) {
    return jump(machine, arm != NULL ? machine->pc + *arm : machine->pc->target);
}

HANDLER(SWITCH_INT) {
    Value key = word_at(machine, machine->pc->b);
    return jump_to_arm(machine, value_is_integer(key)
                                    ? table_find(runtime_of(machine), machine->pc->cases, key)
                                    : NULL);
}

HANDLER(SWITCH_TEXT) {
    Runtime *runtime = synchronise(machine);
    Value key = word_at(machine, machine->pc->b);
    if (!(number_is_ruled_out(key) && !string_has_outer_space(key)) && !value_is_integer(key)) {
        key = unicode_comparison_key(runtime, key);
    }
    const Value *arm = table_find(runtime, machine->pc->cases, key);
    value_release(runtime, key);
    return jump_to_arm(machine, arm);
}

HANDLER(SWITCH_DENSE) {
    const Op *pc = machine->pc;
    Value slot = word_at(machine, pc->b) - (Value)pc->c;
    machine->pc += slot < (Value)pc->d ? 1 + slot : 0;
    return jump(machine, machine->pc->target);
}

ALWAYS_INLINE Flow step_loop(Machine *machine, bool is_up, bool has_constant_limit) {
    const Op *pc = machine->pc;
    int64_t counter = checked_add(machine, int_at(machine, pc->b), pc->d);
    *register_at(machine, pc->b) = (Value)counter;
    int64_t limit = has_constant_limit ? pc->c : int_at(machine, pc->c);
    /* With a weaker hint, GCC puts the jump back out of line. */
    bool has_ended = is_up ? counter > limit : counter < limit;
    return __builtin_expect_with_probability(has_ended, false, 0.999) ? FLOW_NEXT
                                                                      : jump(machine, pc->target);
}

HANDLER(STEP_UP) {
    return step_loop(machine, true, false);
}

HANDLER(STEP_UP_CONSTANT) {
    return step_loop(machine, true, true);
}

HANDLER(STEP_DOWN) {
    return step_loop(machine, false, false);
}

HANDLER(STEP_DOWN_CONSTANT) {
    return step_loop(machine, false, true);
}

HANDLER(STEP_UP_BY) {
    const Op *pc = machine->pc;
    int64_t step = int_at(machine, pc->d);
    int64_t counter = checked_add(machine, int_at(machine, pc->b), step);
    *register_at(machine, pc->b) = (Value)counter;
    return jump_if(machine, LIKELY(step >= 0 && counter <= int_at(machine, pc->c)));
}
