/* Decoding the instructions of the float stack. */
#include "admit/typed/float_stack.h"

#include "admit/typed/outline.h"

#include <math.h>

uint32_t float_stack_pops(Opcode opcode) {
    switch (opcode) {
    case OP_FSTP:
    case OP_FSTP_ST:
    case OP_FSTP_MEMORY:
    case OP_FISTP:
    case OP_FADDP ... OP_FDIVRP:
    case OP_FCOMP:
        return 1;
    case OP_FCOMPP:
        return 2;
    default:
        return 0;
    }
}

Value float_stack_constant(Opcode opcode) {
    static const double constants[] = {
        0, 1, M_PI, M_LOG2E, 3.32192809488736234787, 0.30102999566398119521, M_LN2,
    };
    return aggregate_word(constants[opcode - OP_FLDZ]);
}

FloatArithmetic float_stack_arithmetic(const Instruction *instruction) {
    static const struct {
        uint8_t operation;
        bool is_reversed;
    } forms[] = {
        {OP_FLOAT_ADD},      {OP_FLOAT_SUBTRACT}, {OP_FLOAT_SUBTRACT, true},
        {OP_FLOAT_MULTIPLY}, {OP_FLOAT_DIVIDE},   {OP_FLOAT_DIVIDE, true},
    };
    size_t form = (size_t)(instruction->opcode - OP_FADD) % COUNT_OF(forms);
    return forms[form].is_reversed
               ? (FloatArithmetic){forms[form].operation, instruction->b, instruction->a}
               : (FloatArithmetic){forms[form].operation, instruction->a, instruction->b};
}
