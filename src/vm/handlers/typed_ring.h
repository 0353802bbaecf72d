/* Handlers for the float stack, where it runs on the ring. Each checks all its tags before it
 * changes anything. */
#pragma once

#include "vm/handlers/typed_operators.h"
#include "vm/typed/float_stack.h"

/* The stack, whose slots have the tags `full` and have none of `empty`. */
ALWAYS_INLINE FloatStack *ring_with(const Machine *machine, uint32_t full, uint32_t empty) {
    FloatStack *stack = machine->instance->typed.float_stack;
    return LIKELY(stack != NULL) && LIKELY((stack->tags & (full | empty)) == full)
               ? stack
               : float_stack_require(synced(machine), full, empty);
}

ALWAYS_INLINE FloatStack *ring_of(const Machine *machine) {
    return ring_with(machine, (uint32_t)machine->pc->integer, 0);
}

HANDLER(RING_PUSH) {
    FloatStack *stack = ring_with(machine, 0, FLOAT_STACK_LAST_TAG);
    float_stack_push(stack, any_float(machine, machine->pc->b));
    return FLOW_NEXT;
}

/* ST(7) cannot be both full and empty, so the two tests are not folded into one. */
HANDLER(RING_PUSH_AGAIN) {
    double number = *float_stack_at(ring_of(machine), (uint32_t)machine->pc->b);
    float_stack_push(ring_with(machine, 0, FLOAT_STACK_LAST_TAG), number);
    return FLOW_NEXT;
}

HANDLER(RING_STORE) {
    FloatStack *stack = ring_with(machine, 1, 0);
    double number = *float_stack_at(stack, 0);
    float_stack_pop(stack, (uint32_t)machine->pc->d);
    return yield_float(machine, number);
}

HANDLER(RING_EXCHANGE) {
    FloatStack *stack = ring_of(machine);
    double *top = float_stack_at(stack, 0);
    double *other = float_stack_at(stack, (uint32_t)machine->pc->b);
    double number = *top;
    *top = *other;
    *other = number;
    return FLOW_NEXT;
}

#define HANDLER_RING(NAME, body)                                \
    HANDLER(RING_##NAME) {                                      \
        const Op *pc = machine->pc;                             \
        FloatStack *stack = ring_of(machine);                   \
        double left = *float_stack_at(stack, (uint32_t)pc->b);  \
        double right = *float_stack_at(stack, (uint32_t)pc->c); \
        *float_stack_at(stack, (uint32_t)pc->a) = (body);       \
        float_stack_pop(stack, (uint32_t)pc->d);                \
        return FLOW_NEXT;                                       \
    }
HANDLER_RING(ADD, left + right)
HANDLER_RING(SUBTRACT, left - right)
HANDLER_RING(MULTIPLY, (left * right))
HANDLER_RING(DIVIDE, left / right)

HANDLER(RING_COMPARE) {
    FloatStack *stack = ring_of(machine);
    stack->conditions = float_stack_compare(*float_stack_at(stack, 0),
                                            *float_stack_at(stack, (uint32_t)machine->pc->b));
    float_stack_pop(stack, (uint32_t)machine->pc->d);
    return FLOW_NEXT;
}

HANDLER(RING_OTHER) {
    const Op *pc = machine->pc;
    return yield_word(machine, float_stack_perform(synced(machine), (Opcode)pc->c,
                                                   peek(machine, pc->b), (uint32_t)pc->d));
}
