/* Moving a program out of a renamed region, to the same point of the ring's code.
 *
 * Signals, interrupts and suspension do this first, so nothing that deals with them knows of
 * regions. Outside a region it changes nothing. */
#pragma once

#include "vm/instance.h"

/* After the instruction at the instance's `pc` has unwound. */
void regions_leave_at_fault(Instance *instance);

/* Between instructions. False if it is in a region but not at a label. A jump will soon come. */
bool regions_leave_at_label(Instance *instance);
