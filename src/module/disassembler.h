/* Writing verified modules as assembly, which docs/assembly.md describes. */
#pragma once

#include "module/bundle.h"

/* Appends text that assembles to the same file as `bundle` saves to. */
void disassembler_bundle(Heap *heap, const Bundle *bundle, Bytes *text);

/* Appends an instruction's mnemonic and operands. */
void disassembler_instruction(Heap *heap, const Module *module, size_t position, Bytes *text);

/* Appends the operand that is written at `index`, from zero, or nothing if that is absent. A
 * constant is given as it is, without quotes, and a jump as its position. */
void disassembler_operand(Heap *heap, const Module *module, size_t position, size_t index,
                          Bytes *text);
