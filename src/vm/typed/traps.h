/* Trapping the signals of typed code. A trap belongs to a frame and covers all that it calls, so
 * the instance keeps one stack of them, and code that sets none pays nothing. */
#pragma once

#include "vm/typed/stack.h"

/* The instructions of the same names. */
void traps_guard(Instance *instance, uint32_t signals, const Op *target);
void traps_unguard(Instance *instance, uint32_t kept);
void traps_handle(Instance *instance, uint32_t signals, const Routine *handler);
void traps_resume(Instance *instance, Value resumption);

/* Raises a signal whose message may be of any length. */
noreturn void traps_raise(Instance *instance, Signal signal, Value message);

/* Hands the error that has just unwound to a trap, if there is one for it, and sets `pc`. Unless it
 * `may_leave`, only the running typed frames' traps are tried. */
bool traps_catch(Instance *instance, bool may_leave);
