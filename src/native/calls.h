/* What the calls of both languages have in common. */
#pragma once

#include "native/values.h"

/* Whatever would make the interpreter stop at the callee's entry leaves the whole call to that. So
 * this exits unless there is fuel for `charge` and nothing wants attention; and unless `unit` is
 * null, for a call that is inlined, the C stack has room and the unit has code. Returns the address
 * of that. */
Ir calls_prepare(Native *native, const Unit *unit, int64_t charge);

/* Returns from the function. */
void calls_hand_back(Native *native, Ir result);
