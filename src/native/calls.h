/* What the calls of both languages have in common. */
#pragma once

#include "native/values.h"

/* Exits at the call unless nothing wants attention, the C stack has room, and the unit has code.
 * Returns the address of that. */
Ir calls_prepare(Native *native, const Unit *unit);

/* Returns from the function. */
void calls_hand_back(Native *native, Ir result);
