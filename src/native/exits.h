/* The way out of a function, which rebuilds the interpreter's state.
 *
 * An exit's own code only writes back the values that have been computed. All that was known
 * beforehand, such as the header of an inlined frame, goes into a record for crossing_exit(). */
#pragma once

#include "native/cells.h"

/* Ends the running block. `op` is null after a callee has exited. */
void exits_take(Native *native, const Op *op, unsigned reason, Words dead);

/* Comes when all have been taken. */
void exits_finish(Native *native);
