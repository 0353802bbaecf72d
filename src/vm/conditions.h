/* Raising conditions, and delivering them to traps. */
#pragma once

#include "vm/command.h"

/* Raises any condition but SYNTAX and HALT. Unwinds if SIGNAL ON traps it; otherwise returns, and
 * a CALL ON trap runs at the end of the clause. */
void conditions_raise(Instance *instance, Condition condition, Text description);

/* CALL ON, SIGNAL ON and their OFF forms. */
void conditions_set_trap(Instance *instance, Condition condition, TrapAction action, Value label);

/* Acts on the runtime's `attention`, just before the instruction at `pc`. Returns whether it has
 * entered a handler, which will come back to that instruction. */
bool conditions_attend(Instance *instance, bool is_clause_end);

/* Moves `pc` to where the program goes on after unwinding, or ends the program. */
void conditions_recover(Instance *instance, Unwind reason);

/* Acts on the outcome of a command. */
void conditions_after_command(Instance *instance, Value command, Value code,
                              CommandOutcome outcome);
