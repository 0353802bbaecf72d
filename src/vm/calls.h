/* The transfers of control that are not worth a fast path. Each starts with the instance's `pc` at
 * the instruction that asks for it, and leaves `pc` at the one to run next. */
#pragma once

#include "vm/frames.h"

/* The value of an operand of the instruction at `pc`, which is VALUE_NONE for an unset variable. */
ALWAYS_INLINE Value calls_operand(const Op *pc, const Value *registers, int32_t offset) {
    const char *base = offset < 0 ? (const char *)pc : (const char *)registers;
    return *(const Value *)(base + offset);
}

/* Reads operands into the instance's `gathered`, padded as built-in functions expect. */
const Value *calls_gather(Instance *instance, const int32_t *operands, size_t count);

/* Hands the result over to the call at `pc`, and goes on after it. */
void calls_deliver(Instance *instance, Value result);

/* DO_CALL_NAMED, in general and for a name that is known to be a built-in function's. */
void calls_by_name(Instance *instance);
void calls_by_builtin(Instance *instance, Builtin builtin);

/* Push a frame with these flags for the instruction at `pc`, and go to a label of the running image
 * or to an external routine. The arguments are borrowed, and must not be on the stack. */
void calls_enter_label(Instance *instance, Value name, const Value *arguments, size_t count,
                       unsigned flags);
void calls_enter_program(Instance *instance, const Scope *routine, const Value *arguments,
                         size_t count, unsigned flags);

/* Calls the label of a CALL ON trap, to go on at `pc` afterwards. */
void calls_trap(Instance *instance, Value label);

/* These take over `result`, which may be VALUE_NONE. The first is calls_return() for a DO_RETURN,
 * which has already been charged for. */
void calls_leave(Instance *instance, Value result);
void calls_return(Instance *instance, Value result);
void calls_exit(Instance *instance, Value result);

void calls_signal(Instance *instance, Value name);

/* `flags` is zero, FRAME_PAUSE or FRAME_PROMPT. */
void calls_interpret(Instance *instance, Value text, unsigned flags);
void calls_end_interpret(Instance *instance);
