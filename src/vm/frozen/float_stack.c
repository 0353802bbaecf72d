/* The float stack, which ends the section of state if the program has used it. */
#include "vm/typed/float_stack.h"

#include "vm/frozen/context.h"

void float_stack_freeze(Freezer *freezer) {
    FloatStack *stack = freezer->instance->typed.float_stack;
    if (stack == NULL) {
        return;
    }
    wire_put(freezer->output, stack->control);
    wire_put(freezer->output, float_stack_status(stack));
    wire_put(freezer->output, stack->tags);
    for (uint32_t depth = 0; depth < FLOAT_STACK_SLOTS; depth++) {
        if (stack->tags >> depth & 1) {
            wire_put(freezer->output, aggregate_word(*float_stack_at(stack, depth)));
        }
    }
}

void float_stack_thaw(Thawer *thawer) {
    WireInput *input = thawer->input;
    if (!wire_has_more(input)) {
        return;
    }
    FloatStack *stack = float_stack_create(thawer->instance);
    stack->control = (uint32_t)wire_take_below(input, UINT16_MAX + 1, "a control word");
    uint64_t status = wire_take(input);
    stack->conditions = status & FLOAT_STACK_CONDITIONS;
    stack->top = (status >> FLOAT_STACK_TOP_SHIFT) % FLOAT_STACK_SLOTS;
    thawer_require(thawer, status == float_stack_status(stack), "a status word that cannot be");
    stack->tags = (uint32_t)wire_take_below(input, 1 << FLOAT_STACK_SLOTS, "a set of tags");
    for (uint32_t depth = 0; depth < FLOAT_STACK_SLOTS; depth++) {
        if (stack->tags >> depth & 1) {
            *float_stack_at(stack, depth) = aggregate_float(wire_take(input));
        }
    }
}
