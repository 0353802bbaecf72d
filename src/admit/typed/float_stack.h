/* What the instructions of the float stack have in common, for the checker and the translators. */
#pragma once

#include "module/module.h"
#include "value/value.h"

static inline bool float_stack_has(Opcode opcode) {
    return opcode >= OP_FLD && opcode <= OP_FDECSTP;
}

/* How many values it pops, which is the last thing that it does. */
uint32_t float_stack_pops(Opcode opcode);

/* The bits of what it pushes, for an opcode from FLDZ to FLDLN2. */
Value float_stack_constant(Opcode opcode);

/* For an instruction that reads or writes a binary. */
static inline Field float_stack_field(const Instruction *instruction) {
    return instruction->mode + (instruction->opcode == OP_FILD_MEMORY ? 0 : FIELD_F32);
}

/* ST(a) becomes ST(left) and ST(right) combined, as by one of FLOAT_ADD to FLOAT_DIVIDE. */
typedef struct {
    Opcode operation;
    uint32_t left, right;
} FloatArithmetic;

/* For an instruction from FADD to FDIVRP. */
FloatArithmetic float_stack_arithmetic(const Instruction *instruction);
