/* Counting callers, and refusing a call that is too deep. */
#include "vm/depth.h"

#include "vm/typed/stack.h"
#include "vm/walk.h"

/* For a call from the main program, and for frames that were rebuilt rather than called. */
static void list_callers(Instance *instance) {
    size_t count = 0;
    for (Walk walk = walk_start(instance); walk_outward(&walk);) {
        count++;
    }
    VECTOR_RESERVE(&instance->runtime.heap, &instance->callers, count + 1);
    instance->callers.count = count;
    for (Walk walk = walk_start(instance); walk_outward(&walk);) {
        instance->callers.items[--count] = walk_level(&walk);
    }
}

static bool runs_signal_handler(const Instance *instance) {
    const TypedState *typed = &instance->typed;
    return typed->traps.count > 0 && VECTOR_LAST(&typed->traps).kind == TRAP_RUNNING &&
           VECTOR_LAST(&typed->traps).place == stack_place(instance, typed->registers);
}

/* The frame has run nothing yet. A typed one's arguments are still as its caller left them, and
 * are the caller's to release, but what it has captured is not. */
static noreturn void refuse(Instance *instance) {
    TypedState *typed = &instance->typed;
    if (typed->registers == NULL) {
        frames_abandon(instance);
    } else if (runs_signal_handler(instance)) {
        typed->is_fatal = true;
    } else {
        const Routine *callee = stack_routine(instance);
        int32_t end = (int32_t)callee->parameters_end;
        stack_release(&instance->runtime, typed->registers,
                      end - (int32_t)(callee->captures.field_count * sizeof(Value)), end);
        instance->pc = stack_header(typed->registers)->site;
        typed->registers = stack_caller(typed->registers);
    }
    FAULT_RAISE(&instance->runtime.fault, ERROR(11, 1), text_of("calls are nested too deeply"));
}

void depth_attend(Instance *instance) {
    Walk caller = walk_start(instance);
    if (!walk_outward(&caller)) {
        return;
    }
    uint64_t mark = walk_level(&caller);
    while (instance->callers.count > 0 && VECTOR_LAST(&instance->callers) > mark) {
        instance->callers.count--;
    }
    if (instance->callers.count == 0) {
        list_callers(instance);
    }
    if (VECTOR_LAST(&instance->callers) == mark) {
        return;
    }
    /* What a user types at a pause must be able to look at the deepest frame. */
    if (instance->frame->flags & (FRAME_PAUSE | FRAME_PROMPT) &&
        instance->typed.registers == NULL) {
        VECTOR_RESERVE(&instance->runtime.heap, &instance->callers, 1);
    } else if (instance->callers.count >=
               size_min(instance->options.depth_limit, instance->callers.capacity)) {
        refuse(instance);
    }
    /* Room is made afterwards, so that running out of memory leaves no frame uncounted. */
    instance->callers.items[instance->callers.count++] = mark;
    VECTOR_RESERVE(&instance->runtime.heap, &instance->callers, 1);
}
