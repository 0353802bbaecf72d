/* Passing between the interpreter and native code.
 *
 * Native calls nest on the C stack, to a bounded depth, but each also has its frame on the
 * machine's stack. So to give up, native code writes what it has in locals and returns, all the way
 * out. */
#pragma once

#include "vm/tier/steps.h"
#include "vm/tier/units.h"

/* Runs the entrance's native code, if it has any that can be entered now. Its calls may take
 * `allowance` bytes of the C stack. Returns the EXIT_ bits. */
unsigned crossing_enter(Instance *instance, const Entrance *entrance, size_t allowance);

/* The last thing that a function does on any exit of its own. `records` are its ExitRecords. */
void crossing_exit(Instance *instance, Value *registers, const char *records, Unit *unit);

/* The rest are for native code too. Each leaves the instance's `exit` set, unless the code can go
 * on with the instruction after `op`. */

/* Goes where a stepper has led. This one always exits. */
void crossing_leave(Instance *instance, Stride stride, bool has_returned);

/* Runs an instruction that may reload or call, and any routine that it calls. */
void crossing_detour(Instance *instance, const Op *op, Stepper *stepper);

/* Comes after an exit from the callee of `op`, in case that has only returned slowly. */
void crossing_rejoin(Instance *instance, const Op *op, const Value *registers, const Frame *frame);

/* The same for code that is not ready for that, and so is at fault if it has happened. */
void crossing_blame(Instance *instance, Unit *caller);
