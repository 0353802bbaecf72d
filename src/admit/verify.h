/* The verifier. Every Module passes it once, and after that the engines trust the code. */
#pragma once

#include "module/module.h"

/* Raises error 3.1, saying what is wrong and where, unless the module keeps the rules of
 * module/opcodes.h and module/module.h. Leaves nothing allocated. */
void verify_module(Heap *heap, const Module *module);
