/* The registers that a typed instruction reads and writes. */
#pragma once

#include "module/module.h"

typedef void ReadVisitor(void *context, uint32_t index);

void reads_visit(const Module *module, const Instruction *instruction, ReadVisitor *visit,
                 void *context);

/* Whether it writes register `a`. */
static inline bool reads_has_result(const Instruction *instruction) {
    return text_upper(opcodes[instruction->opcode].operands[0]) == OPERAND_REGISTER &&
           instruction->a != OPERAND_ABSENT && instruction->opcode != OP_EXPIRE;
}
