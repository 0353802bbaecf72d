/* Passing between Classic and typed code.
 *
 * To a Classic caller, a gate is an external routine with no registers, whose Frame is marked
 * FRAME_TYPED while typed frames run above it. Typed code calls out through a FRAME_FOREIGN, whose
 * window lies above the typed frames and holds the arguments of an ordinary external call. */
#pragma once

#include "vm/typed/stack.h"

/* These four are the handlers of their actions, and leave `pc` at the one to run next. */
void gates_enter(Instance *instance);
void gates_finish(Instance *instance, Value result); /* Takes over `result`. */
void gates_open_foreign(Instance *instance);
void gates_close_foreign(Instance *instance);

/* What frames_pop() does for those two flags. */
void gates_leave(Instance *instance);

/* The registers of the typed frame that made a foreign call, from that call's window. */
static inline Value *gates_foreign_caller(const Instance *instance, const Value *window) {
    return stack_at(instance, window[FOREIGN_CALLER]);
}

/* Makes the program's typed modules the instance's. */
void gates_start(Instance *instance, const Linkage *linkage);

/* Links the typed modules of a bundle that lasts as long as the instance. */
void gates_link(Instance *instance, const Bundle *bundle, Text path);

/* What a Classic call of this name, in upper case, runs in a typed module. Null if nothing. */
const Scope *gates_find(Runtime *runtime, const Image *image, Value name);
