/* Handlers for entering and leaving a renamed region, and for the float work that only it has. */
#pragma once

#include "admit/typed/snapshots.h"
#include "vm/handlers/typed_operators.h"
#include "vm/typed/float_stack.h"

/* It goes forward and has no charge, so it need not look for interrupts. */
HANDLER(ENTER_REGION) {
    const Op *pc = machine->pc;
    FloatStack *stack = machine->instance->typed.float_stack;
    if (UNLIKELY(stack == NULL)) {
        stack = float_stack_create(synced(machine));
    }
    uint32_t depth = (uint32_t)pc->c;
    uint32_t full = (1U << depth) - 1;
    uint32_t empty = ~(uint32_t)UINT8_MAX >> (pc->d - pc->c);
    if (UNLIKELY((stack->tags & (full | empty)) != full)) {
        return FLOW_NEXT;
    }
    Value *named = register_at(machine, pc->b);
    for (uint32_t level = 0; level < depth; level++) {
        named[level] = aggregate_word(*float_stack_at(stack, depth - 1 - level));
    }
    float_stack_pop(stack, depth);
    *frames_register(named, SNAPSHOTS_CONDITIONS) = stack->conditions;
    *frames_register(named, SNAPSHOTS_TOP) = stack->top << FLOAT_STACK_TOP_SHIFT;
    machine->pc = pc->target;
    return FLOW_JUMP;
}

HANDLER(LEAVE_REGION) {
    const Op *pc = machine->pc;
    FloatStack *stack = machine->instance->typed.float_stack;
    for (int32_t level = 0; level < pc->c; level++) {
        float_stack_push(stack, any_float(machine, code_list(pc)[level]));
    }
    stack->conditions = (uint32_t)word_at(machine, pc->b + SNAPSHOTS_CONDITIONS);
    return jump(machine, pc->target);
}

HANDLER(FLOAT_ABSOLUTE) {
    return yield_float(machine, __builtin_fabs(any_float(machine, machine->pc->b)));
}

HANDLER(FLOAT_NEGATE) {
    return yield_float(machine, -any_float(machine, machine->pc->b));
}

HANDLER(FLOAT_CONDITIONS) {
    return yield_word(machine, float_stack_compare(any_float(machine, machine->pc->b),
                                                   any_float(machine, machine->pc->c)));
}

HANDLER(FLOAT_STATUS) {
    const Op *pc = machine->pc;
    Value top = word_at(machine, pc->c) - ((Value)pc->d << FLOAT_STACK_TOP_SHIFT);
    return yield_word(machine, word_at(machine, pc->b) | (top & FLOAT_STACK_TOP));
}
