/* The code on the way out of a function, which rebuilds the interpreter's state.
 *
 * An exit writes its number and the running frame's cells. The frames beneath that are written by
 * blocks that exits share, and a last one looks up the rest in a table. */
#pragma once

#include "native/cells.h"

/* Ends the running block. */
void exits_take(Native *native, const Op *op, unsigned reason);

/* The same, after a callee has exited. */
void exits_pass_on(Native *native, Words dead);

/* Comes when all have been taken. */
void exits_finish(Native *native);
