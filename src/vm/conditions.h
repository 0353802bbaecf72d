/* Raising conditions, and delivering them to traps. */
#pragma once

#include "vm/instance.h"

/* Raises any condition but SYNTAX and HALT. Unwinds if SIGNAL ON traps it; otherwise returns, and
 * a CALL ON trap runs at the end of the clause. */
void conditions_raise(Instance *instance, Condition condition, Text description);
