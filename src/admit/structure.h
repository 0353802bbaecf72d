/* What can be checked of a typed module by itself: enough to save it, list it and walk its code.
 * Its registers, types, names and routines are checked when it is linked. */
#pragma once

#include "module/module.h"

/* The first thing that is wrong and its position, or null. The module ends with END, and its
 * strings are sound. */
const char *structure_problem(Heap *heap, const Module *module, size_t *position);
