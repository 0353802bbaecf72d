/* Translating an instruction of the float stack so that it runs on the ring itself. */
#include "admit/typed/float_stack.h"
#include "admit/typed/lowerer.h"
#include "admit/typed/reads.h"

/* The tags that ST(one) and ST(other) have when they are full. */
static int64_t tags_of(uint32_t one, uint32_t other) {
    return 1 << one | 1 << other;
}

static void push(Lowerer *lowerer, Operand value) {
    lower_emit(lowerer, DO_RING_PUSH, (Op){.b = emitter_use(&lowerer->emitter, value)});
}

static void push_int(Lowerer *lowerer, int32_t from) {
    int32_t scratch = lower_scratch_word(lowerer, 0);
    lower_emit(lowerer, DO_FLOAT_OF_INT, (Op){.a = scratch, .b = from});
    push(lowerer, emitter_register(scratch));
}

static void lower_load(Lowerer *lowerer, const Instruction *instruction) {
    uint32_t a = instruction->a;
    switch (instruction->opcode) {
    case OP_FLD:
        push(lowerer, lower_operand(lowerer, a, TYPE_FLOAT));
        break;
    case OP_FILD:
        push_int(lowerer, lower_in_register(lowerer, lower_operand(lowerer, a, TYPE_INT), 0));
        break;
    case OP_FLD_ST:
        lower_emit(lowerer, DO_RING_PUSH_AGAIN, (Op){.b = (int32_t)a, .integer = tags_of(a, a)});
        break;
    case OP_FLD_MEMORY:
        push(lowerer, emitter_register(lower_read_field(lowerer, a, instruction->b,
                                                        float_stack_field(instruction))));
        break;
    case OP_FILD_MEMORY:
        push_int(lowerer,
                 lower_read_field(lowerer, a, instruction->b, float_stack_field(instruction)));
        break;
    default:
        push(lowerer, emitter_constant(float_stack_constant(instruction->opcode)));
    }
}

/* The way to the binary takes both scratch words. The pop waits until nothing more can fail. */
static void lower_store_in_field(Lowerer *lowerer, const Instruction *instruction) {
    int32_t held = lower_scratch_loan(lowerer);
    lower_emit(lowerer, DO_RING_STORE, (Op){.a = held});
    lower_write_field(lowerer, instruction->a, instruction->b, float_stack_field(instruction),
                      emitter_register(held));
    if (instruction->opcode == OP_FSTP_MEMORY) {
        lower_emit(lowerer, DO_RING_STORE, (Op){.a = held, .d = 1});
    }
}

static void lower_arithmetic(Lowerer *lowerer, const Instruction *instruction, Op op) {
    FloatArithmetic arithmetic = float_stack_arithmetic(instruction);
    op.a = (int32_t)instruction->a;
    op.b = (int32_t)arithmetic.left;
    op.c = (int32_t)arithmetic.right;
    op.integer = tags_of(arithmetic.left, arithmetic.right);
    lower_emit(lowerer, DO_RING_ADD + (arithmetic.operation - OP_FLOAT_ADD), op);
}

/* A result never goes straight to a call, since a store that is skipped leaves its register. */
static int32_t result_of(const Lowerer *lowerer, const Instruction *instruction) {
    return lower_register(lowerer, instruction->a)->offset;
}

static void lower_other(Lowerer *lowerer, const Instruction *instruction, Op op) {
    bool has_result = reads_has_result(instruction);
    op.c = instruction->opcode;
    op.b = instruction->opcode == OP_FLDCW
               ? lower_any(lowerer, instruction->a, TYPE_INT)
               : emitter_use(&lowerer->emitter, emitter_constant(has_result ? 0 : instruction->a));
    op.a = has_result ? result_of(lowerer, instruction) : lower_scratch_word(lowerer, 0);
    lower_emit(lowerer, DO_RING_OTHER, op);
}

void lower_ring(Lowerer *lowerer, const Instruction *instruction) {
    Op op = {.d = (int32_t)float_stack_pops(instruction->opcode)};
    switch (instruction->opcode) {
    case OP_FLD ... OP_FLDLN2:
        lower_load(lowerer, instruction);
        break;
    case OP_FST:
    case OP_FSTP:
        op.a = result_of(lowerer, instruction);
        lower_emit(lowerer, DO_RING_STORE, op);
        break;
    case OP_FST_MEMORY:
    case OP_FSTP_MEMORY:
        lower_store_in_field(lowerer, instruction);
        break;
    case OP_FADD ... OP_FDIVRP:
        lower_arithmetic(lowerer, instruction, op);
        break;
    case OP_FXCH:
    case OP_FCOM ... OP_FCOMPP:
        op.b = instruction->opcode == OP_FCOMPP ? 1 : (int32_t)instruction->a;
        op.integer = tags_of(0, (uint32_t)op.b);
        lower_emit(lowerer, instruction->opcode == OP_FXCH ? DO_RING_EXCHANGE : DO_RING_COMPARE,
                   op);
        break;
    default:
        lower_other(lowerer, instruction, op);
    }
}
