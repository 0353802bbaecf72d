/* Typed frames. They lie end to end above the Classic window of the gate that was entered, and need
 * no Frame: a header of two words and then the registers. Which routine a frame is for follows from
 * the instruction that it runs.
 *
 * A frame that has anchors or traps is `watched`, which costs any other return one comparison. */
#pragma once

#include "admit/typed/linkage.h"
#include "vm/frames.h"

typedef struct {
    const Op *site; /* Null in a gate. For a handler, the instruction that raised its signal. */
    size_t below;   /* How far down the caller's registers are. */
} Header;

_Static_assert(sizeof(Header) == TYPED_HEADER_SIZE, "the translator leaves room for a header");

static inline Header *stack_header(Value *registers) {
    return (Header *)registers - 1;
}

static inline Value *stack_caller(Value *registers) {
    return frames_register(registers, -(ptrdiff_t)stack_header(registers)->below);
}

static inline size_t stack_place(const Instance *instance, const void *address) {
    return (size_t)((const char *)address - instance->stack);
}

static inline Value *stack_at(const Instance *instance, size_t place) {
    return (Value *)(instance->stack + place);
}

static inline const Routine *stack_routine(const Instance *instance) {
    return linkage_routine_at(instance->typed.linkage, instance->pc);
}

/* A call clears the registers from the routine's parameters up to here, and perhaps more. */
static inline uint32_t stack_cleared_by_call(const Routine *routine) {
    return (uint32_t)size_min(outline_cleared_on_entry(routine), routine->cleared_end);
}

/* The first executable instruction of the canonical one that `pc` is part of. */
const Op *stack_instruction_start(const Code *code, const Op *pc);

ALWAYS_INLINE void stack_clear(Value *registers, int32_t start, int32_t end) {
    /* There is always room for a word too many. The barrier keeps this from becoming memset. */
    do {
        Value *pair = frames_register(registers, start);
        pair[0] = pair[1] = 0;
        start += 2 * sizeof(Value);
        __asm__("" : "+r"(start));
    } while (start < end);
}

ALWAYS_INLINE void stack_release(Runtime *runtime, Value *registers, int32_t start, int32_t end) {
    for (; start < end; start += sizeof(Value)) {
        value_release(runtime, *frames_register(registers, start));
    }
}

/* Makes room for `size` bytes from the running frame's registers. It may move the stack. */
void stack_reserve(Instance *instance, size_t size);

/* Ends the anchors and traps of the running frame. */
void stack_unwatch(Instance *instance);

/* Brings `watched` up to date. */
void stack_watch(Instance *instance);

/* After an error: finishes or undoes what the failed instruction had half done to its frames. */
void stack_settle(Instance *instance);

/* Abandons the running frame, and leaves `pc` at its site. After a gate's, no typed frame runs. */
void stack_pop(Instance *instance);
