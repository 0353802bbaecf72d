/* The architectural state of the float stack: a ring of eight doubles, as in the x87.
 *
 * An instance has one for all its routines, from the first instruction that wants it. */
#pragma once

#include "vm/instance.h"

enum {
    FLOAT_STACK_LAST_TAG = 1 << (FLOAT_STACK_SLOTS - 1), /* A push needs it to be clear. */

    /* The status word. Its other bits are always zero. */
    FLOAT_STACK_C0 = 1 << 8,
    FLOAT_STACK_C2 = 1 << 10,
    FLOAT_STACK_TOP_SHIFT = 11,
    FLOAT_STACK_TOP = (FLOAT_STACK_SLOTS - 1) << FLOAT_STACK_TOP_SHIFT,
    FLOAT_STACK_C3 = 1 << 14,
    FLOAT_STACK_CONDITIONS = FLOAT_STACK_C0 | FLOAT_STACK_C2 | FLOAT_STACK_C3,

    /* The control word starts with every exception masked, 53 bits, and rounding to nearest. */
    FLOAT_STACK_FIRST_CONTROL = 0x027F,
    FLOAT_STACK_ROUNDING_SHIFT = 10,
};

struct FloatStack {
    double slots[FLOAT_STACK_SLOTS]; /* What an empty one holds means nothing. */
    uint32_t top;                    /* The slot that is ST(0). A push lowers it. */
    uint32_t tags;       /* Bit `i` is set if ST(i) is full, so they turn with the top. */
    uint32_t conditions; /* Where they are in the status word. */
    uint32_t control;
};

/* Gives the instance its stack, which is empty. */
FloatStack *float_stack_create(Instance *instance);

/* The stack, made if need be. Raises a signal unless it has the tags `full` and none of `empty`. */
COLD FloatStack *float_stack_require(Instance *instance, uint32_t full, uint32_t empty);

/* Runs an instruction that has no handler. `operand` is its number or int. Returns any result. */
Value float_stack_perform(Instance *instance, Opcode opcode, Value operand, uint32_t pops);

static inline double *float_stack_at(FloatStack *stack, uint32_t depth) {
    return &stack->slots[(stack->top + depth) % FLOAT_STACK_SLOTS];
}

/* Makes ST(count) the top, and leaves each slot as it is. */
static inline void float_stack_turn(FloatStack *stack, uint32_t count) {
    stack->top = (stack->top + count) % FLOAT_STACK_SLOTS;
    stack->tags = (uint8_t)(stack->tags >> count | stack->tags << (FLOAT_STACK_SLOTS - count));
}

static inline void float_stack_push(FloatStack *stack, double number) {
    stack->top = (stack->top - 1) % FLOAT_STACK_SLOTS;
    stack->tags = stack->tags << 1 | 1;
    stack->slots[stack->top] = number;
}

static inline void float_stack_pop(FloatStack *stack, uint32_t count) {
    stack->top = (stack->top + count) % FLOAT_STACK_SLOTS;
    stack->tags >>= count;
}

static inline uint32_t float_stack_compare(double left, double right) {
    return (left >= right ? 0 : FLOAT_STACK_C0) |
           (left < right || left > right ? 0 : FLOAT_STACK_C3) |
           (__builtin_isunordered(left, right) ? FLOAT_STACK_C2 : 0);
}

static inline uint32_t float_stack_status(const FloatStack *stack) {
    return stack->conditions | stack->top << FLOAT_STACK_TOP_SHIFT;
}
