/* Translating arithmetic, comparisons that are kept, and concatenation. */
#include "admit/typed/lowerer.h"

#include "value/concat.h"

typedef struct {
    Operand left;
    Operand right;
} Operands;

static Operands operands_of(Lowerer *lowerer, const Instruction *instruction, TypeKind kind) {
    Operand left = lower_operand(lowerer, instruction->b, kind);
    return (Operands){left, lower_operand(lowerer, instruction->c, kind)};
}

static Operands swapped(Operands operands) {
    return (Operands){operands.right, operands.left};
}

/* `action` is the form for two registers. The next takes the right operand as a constant. */
static Op make_operator(Lowerer *lowerer, Action action, Operands operands, bool takes_constant) {
    Op op = {.action = action, .b = lower_in_register(lowerer, operands.left, 0)};
    if (takes_constant && !emitter_is_register(operands.right)) {
        op.integer = (int64_t)operands.right.constant;
        op.action++;
    } else {
        op.c = lower_in_register(lowerer, operands.right, 1);
    }
    return op;
}

static Op make_commutative(Lowerer *lowerer, Action action, Operands operands) {
    return make_operator(lowerer, action,
                         emitter_is_register(operands.left) ? operands : swapped(operands), true);
}

static Op make_subtraction(Lowerer *lowerer, Action action, Operands operands) {
    bool is_from_constant =
        !emitter_is_register(operands.left) && emitter_is_register(operands.right);
    return make_operator(lowerer, action, is_from_constant ? swapped(operands) : operands,
                         is_from_constant);
}

/* Granlund and Montgomery's reciprocal, which is exact for every dividend of 63 bits. */
static Op make_division(Lowerer *lowerer, Action action, Operands operands) {
    Value divisor = operands.right.constant;
    if (emitter_is_register(operands.right) || divisor < 2 || divisor > UINT32_MAX) {
        return make_operator(lowerer, action, operands, false);
    }
    int bits = 64 - __builtin_clzll(divisor - 1);
    return (Op){
        .action = action + 1,
        .b = lower_in_register(lowerer, operands.left, 0),
        .c = (int32_t)(uint32_t)divisor,
        .d = bits - 1,
        .reciprocal = (uint64_t)(((__uint128_t)1 << (63 + bits)) / divisor) + 1,
    };
}

static Op make_int_operation(Lowerer *lowerer, Opcode opcode, Operands operands) {
    Action action = DO_INT_ADD + 2 * (opcode - OP_INT_ADD);
    switch (opcode) {
    case OP_INT_SUBTRACT:
        if (!emitter_is_register(operands.right) && (int64_t)operands.right.constant != INT64_MIN) {
            operands.right.constant = 0 - operands.right.constant;
            return make_commutative(lowerer, DO_INT_ADD, operands);
        }
        return make_subtraction(lowerer, action, operands);
    case OP_INT_QUOTIENT:
    case OP_INT_REMAINDER:
        return make_division(lowerer, action, operands);
    case OP_INT_SHIFT_LEFT:
    case OP_INT_SHIFT_RIGHT:
        return make_operator(lowerer, action, operands, true);
    default:
        return make_commutative(lowerer, action, operands);
    }
}

void lower_int_operator(Lowerer *lowerer, const Instruction *instruction) {
    Op op = make_int_operation(lowerer, instruction->opcode,
                               operands_of(lowerer, instruction, TYPE_INT));
    lower_emit_result(lowerer, (Action)op.action, op, outline_type_of_letter('i'));
}

Op lower_float_operation(Lowerer *lowerer, Opcode opcode, Operand left, Operand right) {
    Action action = DO_FLOAT_ADD + 2 * (opcode - OP_FLOAT_ADD);
    Operands operands = {left, right};
    if (opcode == OP_FLOAT_SUBTRACT && !emitter_is_register(right)) {
        operands.right.constant = aggregate_word(-aggregate_float(right.constant));
        return make_commutative(lowerer, DO_FLOAT_ADD, operands);
    }
    if (opcode == OP_FLOAT_SUBTRACT) {
        return make_subtraction(lowerer, action, operands);
    }
    return opcode == OP_FLOAT_DIVIDE ? make_operator(lowerer, action, operands, true)
                                     : make_commutative(lowerer, action, operands);
}

void lower_float_operator(Lowerer *lowerer, const Instruction *instruction) {
    Op op = {.action = DO_FLOAT_OF_INT};
    if (instruction->opcode == OP_FLOAT_OF_INT) {
        op.b = lower_in_register(lowerer, lower_operand(lowerer, instruction->b, TYPE_INT), 0);
    } else {
        Operands operands = operands_of(lowerer, instruction, TYPE_FLOAT);
        op = lower_float_operation(lowerer, instruction->opcode, operands.left, operands.right);
    }
    lower_emit_result(lowerer, (Action)op.action, op, outline_type_of_letter('f'));
}

void lower_comparison(Lowerer *lowerer, const Instruction *instruction) {
    static const TypeKind kinds[] = {TYPE_INT, TYPE_FLOAT, TYPE_STRING};
    unsigned which = instruction->opcode - OP_INT_COMPARE;
    Op op = {.b = lower_any(lowerer, instruction->b, kinds[which]), .d = instruction->mode};
    op.c = lower_any(lowerer, instruction->c, kinds[which]);
    lower_emit_result(lowerer, DO_INT_COMPARE + which, op, outline_type_of_letter('b'));
}

/* Concatenation */

typedef struct {
    Operand pieces[CONCAT_MOST];
    unsigned count;
    unsigned blanks;
} Chain;

static Operand piece_of(Lowerer *lowerer, uint32_t use) {
    Operand piece = lower_operand(lowerer, use, TYPE_STRING);
    if (!emitter_is_register(piece) ||
        outline_is_counted(lower_register(lowerer, USE_INDEX(use))->type)) {
        return piece;
    }
    Op op = {.a = lower_scratch_value(lowerer), .b = piece.offset};
    op.primitive = lowerer->outline->image->target.primitive(PRIMITIVE_vm_string_of_int, false);
    lower_emit(lowerer, DO_STRING_OF_INT, op);
    return emitter_register(op.a);
}

static void emit_chain(Lowerer *lowerer, const Chain *chain, int32_t result) {
    Emitter *emitter = &lowerer->emitter;
    bool appends = chain->pieces[0].offset == result;
    Op op = {.a = result};
    if (chain->count <= 2) {
        op.b = emitter_use(emitter, chain->pieces[0]);
        op.c = emitter_use(emitter, chain->pieces[chain->count - 1]);
        op.d = chain->blanks != 0;
        lower_emit(lowerer, chain->count == 1 ? DO_MOVE : (appends ? DO_APPEND : DO_CONCAT), op);
        return;
    }
    op.b = (int32_t)chain->blanks;
    op.c = (int32_t)chain->count;
    op.d = emitter_open_list(emitter);
    for (unsigned index = 0; index < chain->count; index++) {
        emitter_add_item(emitter, emitter_use(emitter, chain->pieces[index]));
    }
    lower_emit(lowerer, appends ? DO_APPEND_MANY : DO_CONCAT_MANY, op);
}

void lower_join(Lowerer *lowerer, const Instruction *instruction) {
    OperandList uses = module_list(lowerer->module, instruction->b);
    Chain chain = {{emitter_constant(VALUE_EMPTY)}, uses.count == 0};
    int32_t partial = uses.count > CONCAT_MOST ? lower_scratch_value(lowerer) : -1;
    for (uint32_t index = 0; index < uses.count; index++) {
        if (chain.count == CONCAT_MOST) {
            emit_chain(lowerer, &chain, partial);
            chain = (Chain){{emitter_register(partial)}, 1};
            lowerer->values.used = 1;
        }
        Operand piece = piece_of(lowerer, uses.items[index]);
        if (piece.constant == value_from_byte(' ') && chain.count > 0 && index + 1 < uses.count) {
            chain.blanks |= 1U << chain.count;
            piece = piece_of(lowerer, uses.items[++index]);
        }
        chain.pieces[chain.count++] = piece;
    }
    emit_chain(lowerer, &chain, lower_register(lowerer, instruction->a)->offset);
}
