/* Handlers for comparisons, branches and DO loops. */
#pragma once

#include "value/arithmetic.h"
#include "value/compare.h"
#include "value/tails.h"
#include "vm/handlers/machine.h"
#include "vm/slow.h"

/* Whether two whole numbers are in `relation`, which is a constant wherever that matters. */
ALWAYS_INLINE bool wholes_relate(Pair pair, unsigned relation) {
    int64_t left = value_integer(pair.left);
    int64_t right = value_integer(pair.right);
    if (!__builtin_constant_p(relation)) {
        return relation >> ((left > right) + (left >= right)) & 1;
    }
    switch (relation) {
    case RELATION_LESS:
        return left < right;
    case RELATION_LESS | RELATION_EQUAL:
        return left <= right;
    case RELATION_GREATER:
        return left > right;
    case RELATION_GREATER | RELATION_EQUAL:
        return left >= right;
    default:
        return (left == right) == (relation == RELATION_EQUAL);
    }
}

ALWAYS_INLINE bool values_relate(Runtime *runtime, Pair pair, unsigned relation) {
    bool is_strict = relation & RELATION_STRICT;
    int order = 0;
    if (code_asks_only_equality(relation)) {
        order = is_strict ? !compare_operands_equal(runtime, pair.left, pair.right)
                          : !compare_normal_equal(runtime, pair.left, pair.right);
    } else {
        order = is_strict ? compare_strict(runtime, pair.left, pair.right)
                          : compare_normal(runtime, pair.left, pair.right);
    }
    return relation >> (order + 1) & 1;
}

HANDLER(COMPARE) {
    Pair pair = peek_pair(machine, FORM_ANY);
    unsigned relation = (unsigned)machine->pc->d;
    if (are_whole(machine, FORM_ANY, pair) &&
        (!(relation & RELATION_STRICT) || code_asks_only_equality(relation))) {
        return yield(machine, wholes_relate(pair, relation));
    }
    pair = resolve_pair(machine, pair);
    return yield(machine, values_relate(synchronise(machine), pair, relation));
}

ALWAYS_INLINE Flow jump_if_related(Machine *machine, Form form, unsigned relation) {
    Pair pair = peek_pair(machine, form);
    if (LIKELY(are_whole(machine, form, pair))) {
        return jump_if(machine, wholes_relate(pair, relation));
    }
    pair = resolve_pair(machine, pair);
    return jump_if(machine, values_relate(synchronise(machine), pair, relation));
}

HANDLER_FORMS(IF_LESS, jump_if_related(machine, form, RELATION_LESS))
HANDLER_FORMS(IF_EQUAL, jump_if_related(machine, form, RELATION_EQUAL))
HANDLER_FORMS(IF_AT_MOST, jump_if_related(machine, form, RELATION_LESS | RELATION_EQUAL))
HANDLER_FORMS(IF_GREATER, jump_if_related(machine, form, RELATION_GREATER))
HANDLER_FORMS(IF_UNEQUAL, jump_if_related(machine, form, RELATION_LESS | RELATION_GREATER))
HANDLER_FORMS(IF_AT_LEAST, jump_if_related(machine, form, RELATION_GREATER | RELATION_EQUAL))

ALWAYS_INLINE bool are_same(const Machine *machine) {
    Pair pair = operand_pair(machine);
    return compare_operands_equal(synchronise(machine), pair.left, pair.right);
}

HANDLER(IF_SAME) {
    return jump_if(machine, are_same(machine));
}

HANDLER(IF_DIFFERENT) {
    return jump_if(machine, !are_same(machine));
}

ALWAYS_INLINE Value register_b(const Machine *machine) {
    return resolve(machine, *register_at(machine, machine->pc->b), machine->pc->b);
}

HANDLER(IF_IS) {
    return jump_if(machine, register_b(machine) == machine->pc->value);
}

HANDLER(IF_IS_NOT) {
    return jump_if(machine, register_b(machine) != machine->pc->value);
}

ALWAYS_INLINE bool matches(const Machine *machine) {
    Value value = register_b(machine);
    if (UNLIKELY(string_has_outer_space(value))) {
        return compare_normal_equal(synchronise(machine), value, machine->pc->value);
    }
    return value == machine->pc->value;
}

HANDLER(IF_MATCHES) {
    return jump_if(machine, matches(machine));
}

HANDLER(IF_MISMATCHES) {
    return jump_if(machine, !matches(machine));
}

HANDLER(JUMP) {
    return jump(machine, machine->pc->target);
}

ALWAYS_INLINE bool truth(const Machine *machine) {
    Value value = peek(machine, machine->pc->b);
    if (UNLIKELY(value > 1)) {
        slow_reject_test(synced(machine), (TestKind)machine->pc->d);
    }
    return value;
}

HANDLER(IF_FALSE) {
    return jump_if(machine, !truth(machine));
}

HANDLER(IF_TRUE) {
    return jump_if(machine, truth(machine));
}

/* Whether the only string that a switch can hold and that equals `value` is `value` itself. */
ALWAYS_INLINE bool equals_only_itself(Value value) {
    if (value_is_short(value)) {
        size_t length = value_short_length(value);
        return length > 0 && (length == 1 || (unsigned char)value > '9') &&
               (char)(value >> (length - 1) * 8) != ' ';
    }
    const String *string = string_of(value);
    return string_is_heap(value) && (unsigned char)string->bytes[0] > '9' &&
           string->bytes[string->length - 1] != ' ';
}

ALWAYS_INLINE Flow jump_by_table(Machine *machine, bool is_exact) {
    const Op *pc = machine->pc;
    Value value = *register_at(machine, pc->b);
    if (is_exact ? value == VALUE_NONE : !is_whole(machine, value) && !equals_only_itself(value)) {
        return FLOW_NEXT;
    }
    const Value *arm = table_find(synchronise(machine), pc->cases, value);
    return jump(machine, arm != NULL ? pc + *arm : pc->target);
}

HANDLER(SWITCH) {
    return jump_by_table(machine, false);
}

HANDLER(SWITCH_EXACT) {
    return jump_by_table(machine, true);
}

/* Loops */

HANDLER(LOOP_VALUE) {
    Value value = peek(machine, machine->pc->b);
    if (LIKELY(is_whole(machine, value) &&
               (value_integer(value) >= 0 || machine->pc->d < LOOP_FOR))) {
        return yield(machine, value);
    }
    return yield(machine,
                 slow_loop_value(synced(machine), resolve(machine, value, machine->pc->b)));
}

ALWAYS_INLINE bool is_within_limit(const Machine *machine, Value control, Value step) {
    Value limit = *register_at(machine, machine->pc->c);
    if (LIKELY(is_whole(machine, control) && is_whole(machine, limit) && value_is_integer(step))) {
        return value_integer(step) >= 0 ? value_integer(control) <= value_integer(limit)
                                        : value_integer(control) >= value_integer(limit);
    }
    return slow_is_within_limit(synced(machine), resolve(machine, control, machine->pc->b), step);
}

ALWAYS_INLINE bool count_down(const Machine *machine) {
    Value *count = register_at(machine, machine->pc->c);
    if (UNLIKELY(*count - 1 >= VALUE_INTEGER_MAX)) {
        return false;
    }
    --*count;
    return true;
}

/* Returns the control variable's new value. */
ALWAYS_INLINE Value take_step(const Machine *machine, Value step, bool is_one) {
    Value *control = register_at(machine, machine->pc->b);
    Value value = *control + step;
    if (LIKELY(is_whole(machine, *control) && (is_one || is_whole(machine, step)) &&
               is_whole(machine, value))) {
        *control = value;
        return value;
    }
    return slow_take_step(synced(machine), step);
}

HANDLER(LOOP_TEST) {
    const Op *pc = machine->pc;
    return jump_if(machine, !is_within_limit(machine, peek(machine, pc->b), peek(machine, pc->d)));
}

HANDLER(LOOP_COUNT) {
    return jump_if(machine, !count_down(machine));
}

HANDLER(LOOP_OVER) {
    Value stem = *register_at(machine, machine->pc->b);
    size_t count = 0;
    Value tails = stem != VALUE_NONE ? tails_list(synchronise(machine), stem_of_value(stem), &count)
                                     : VALUE_NONE;
    store(machine, register_at(machine, machine->pc->c), count);
    return yield(machine, tails);
}

HANDLER(LOOP_TAIL) {
    const Value *tail = stem_array_place(*register_at(machine, machine->pc->b),
                                         *register_at(machine, machine->pc->c));
    return yield(machine, tail != NULL && *tail != VALUE_NONE ? value_retain(*tail) : VALUE_EMPTY);
}

HANDLER(NEXT_TO) {
    Value *control = register_at(machine, machine->pc->b);
    Value limit = *register_at(machine, machine->pc->c);
    if (LIKELY(is_whole(machine, *control) && is_whole(machine, limit) &&
               value_integer(*control) < value_integer(limit))) {
        ++*control;
        return jump(machine, machine->pc->target);
    }
    return jump_if(machine, is_within_limit(machine, take_step(machine, 1, true), 1));
}

HANDLER(NEXT_BY_TO) {
    Value step = *register_at(machine, machine->pc->d);
    return jump_if(machine, is_within_limit(machine, take_step(machine, step, false), step));
}

HANDLER(NEXT_FOR) {
    take_step(machine, 1, true);
    return jump_if(machine, count_down(machine));
}

HANDLER(NEXT_BY_FOR) {
    take_step(machine, *register_at(machine, machine->pc->d), false);
    return jump_if(machine, count_down(machine));
}

HANDLER(NEXT_REPEAT) {
    return jump_if(machine, count_down(machine));
}
