/* The verifier. Every Module passes it once, and after that the engines trust the code. */
#pragma once

#include "module/bundle.h"

/* Raises error 3.1, saying what is wrong and where, unless the module keeps the rules of
 * module/opcodes.h and module/module.h. Leaves nothing allocated. */
void verify_module(Heap *heap, const Module *module);

/* The same, naming the member, or if it was assembled giving the offset in that text. */
void verify_member(Heap *heap, const Member *member);
