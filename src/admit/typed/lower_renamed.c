/* Translating the float stack's instructions into ordinary ones, through a map of its values.
 *
 * Pushing, popping and exchanging only change the map. A result takes a named word that no other
 * value is in, and of those its level's own if it can, since that is where labels want it. */
#include "admit/typed/float_stack.h"
#include "admit/typed/lowerer.h"

static Operand *at(StackMap *map, uint32_t index) {
    return &map->levels[map->depth - 1 - index];
}

static int32_t named_word(const Lowerer *lowerer, uint32_t level) {
    return (int32_t)(lowerer->routine->named_start + level * sizeof(Value));
}

static uint32_t count_users(const StackMap *map, int32_t offset) {
    uint32_t count = 0;
    for (uint32_t level = 0; level < map->depth; level++) {
        count += map->levels[level].offset == offset;
    }
    return count;
}

/* A word for the next value of a level. The others are at most seven, so there is always one. */
static int32_t choose_word(const Lowerer *lowerer, StackMap map, uint32_t level) {
    map.levels[level] = emitter_constant(0);
    int32_t word = named_word(lowerer, level);
    for (uint32_t other = FLOAT_STACK_SLOTS; count_users(&map, word) > 0;) {
        word = named_word(lowerer, --other);
    }
    return word;
}

static void emit_move(Lowerer *lowerer, int32_t to, Operand from) {
    if (emitter_is_register(from)) {
        lower_emit(lowerer, DO_MOVE_WORD, (Op){.a = to, .b = from.offset});
    } else {
        lower_emit(lowerer, DO_LOAD_WORD, (Op){.a = to, .value = from.constant});
    }
}

/* Copies what is in a register to another, where all the levels that share it then find it. */
static void evict(Lowerer *lowerer, StackMap *map, int32_t from, int32_t to) {
    emit_move(lowerer, to, emitter_register(from));
    for (uint32_t level = 0; level < map->depth; level++) {
        map->levels[level].offset =
            map->levels[level].offset == from ? to : map->levels[level].offset;
    }
}

void lower_detach(Lowerer *lowerer, StackMap *map, int32_t offset) {
    for (uint32_t level = 0; level < map->depth; level++) {
        int32_t held = map->levels[level].offset;
        if (held >= 0 && held < named_word(lowerer, 0) && (held == offset || offset < 0)) {
            evict(lowerer, map, held, choose_word(lowerer, *map, level));
        }
    }
}

StackMap lower_settled_map(const Lowerer *lowerer, uint32_t depth) {
    StackMap map = {depth};
    for (uint32_t level = 0; level < depth; level++) {
        map.levels[level] = emitter_register(named_word(lowerer, level));
    }
    return map;
}

/* A parallel move. When only cycles are left, a scratch word opens one. */
void lower_settle(Lowerer *lowerer, StackMap *map) {
    for (;;) {
        int32_t blocked = -1;
        bool has_moved = false;
        for (uint32_t level = 0; level < map->depth; level++) {
            int32_t word = named_word(lowerer, level);
            if (count_users(map, word) == 0) {
                emit_move(lowerer, word, map->levels[level]);
                map->levels[level] = emitter_register(word);
                has_moved = true;
            } else if (map->levels[level].offset != word) {
                blocked = word;
            }
        }
        if (blocked < 0) {
            return;
        }
        if (!has_moved) {
            evict(lowerer, map, blocked, lower_scratch_word(lowerer, 0));
        }
    }
}

/* Results */

/* The register that the next instruction stores ST(0) in, if the result can go straight there. */
static int32_t find_destination(const Lowerer *lowerer, const StackMap *map, uint32_t level) {
    uint32_t position = lowerer->position + 1;
    const Instruction *next = lower_at(lowerer, position);
    if ((next->opcode != OP_FST && next->opcode != OP_FSTP) || level + 1 != map->depth ||
        (lowerer->marks[position] & POSITION_IS_TARGET) || position == lowerer->region->end) {
        return -1;
    }
    StackMap others = *map;
    others.depth--;
    int32_t offset = lower_register(lowerer, next->a)->offset;
    return count_users(&others, offset) == 0 ? offset : -1;
}

/* Pops as the instruction does, and returns where the new value of ST(index) is to be written. */
static int32_t place_result(Lowerer *lowerer, StackMap *map, uint32_t index) {
    uint32_t level = map->depth - 1 - index;
    map->depth -= float_stack_pops(lower_at(lowerer, lowerer->position)->opcode);
    int32_t word = find_destination(lowerer, map, level);
    map->levels[level] = emitter_register(word >= 0 ? word : choose_word(lowerer, *map, level));
    return map->levels[level].offset;
}

static void emit_result(Lowerer *lowerer, StackMap *map, uint32_t index, Op op) {
    op.a = place_result(lowerer, map, index);
    lower_emit(lowerer, (Action)op.action, op);
}

static void push(StackMap *map, Operand value) {
    map->levels[map->depth++] = value;
}

static void push_converted(Lowerer *lowerer, StackMap *map, Operand whole) {
    if (!emitter_is_register(whole)) {
        push(map, emitter_constant(aggregate_word((double)(int64_t)whole.constant)));
        return;
    }
    push(map, emitter_constant(0));
    emit_result(lowerer, map, 0, (Op){.action = DO_FLOAT_OF_INT, .b = whole.offset});
}

static void push_field(Lowerer *lowerer, StackMap *map, const Instruction *instruction) {
    int32_t scratch =
        lower_read_field(lowerer, instruction->a, instruction->b, float_stack_field(instruction));
    if (instruction->opcode == OP_FILD_MEMORY) {
        push_converted(lowerer, map, emitter_register(scratch));
        return;
    }
    push(map, emitter_constant(0));
    VECTOR_LAST(&lowerer->emitter.ops).a = place_result(lowerer, map, 0);
}

static void store(Lowerer *lowerer, StackMap *map, int32_t offset) {
    if (at(map, 0)->offset != offset) {
        lower_detach(lowerer, map, offset);
        emit_move(lowerer, offset, *at(map, 0));
    }
}

static void combine(Lowerer *lowerer, StackMap *map, const Instruction *instruction) {
    FloatArithmetic arithmetic = float_stack_arithmetic(instruction);
    emit_result(lowerer, map, instruction->a,
                lower_float_operation(lowerer, arithmetic.operation, *at(map, arithmetic.left),
                                      *at(map, arithmetic.right)));
}

static void change_top(Lowerer *lowerer, StackMap *map, Opcode opcode) {
    static const Action actions[] = {DO_FLOAT_ROOT, DO_FLOAT_ABSOLUTE, DO_FLOAT_NEGATE};
    emit_result(lowerer, map, 0,
                (Op){.action = actions[opcode - OP_FSQRT],
                     .b = emitter_use(&lowerer->emitter, *at(map, 0))});
}

static void compare(Lowerer *lowerer, StackMap *map, Operand right) {
    Op op = {.a = named_word(lowerer, 0) + SNAPSHOTS_CONDITIONS};
    op.b = emitter_use(&lowerer->emitter, *at(map, 0));
    op.c = emitter_use(&lowerer->emitter, right);
    lower_emit(lowerer, DO_FLOAT_CONDITIONS, op);
}

static void read_status(Lowerer *lowerer, const StackMap *map, const Instruction *instruction) {
    lower_emit(lowerer, DO_FLOAT_STATUS,
               (Op){.a = lower_register(lowerer, instruction->a)->offset,
                    .b = named_word(lowerer, 0) + SNAPSHOTS_CONDITIONS,
                    .c = named_word(lowerer, 0) + SNAPSHOTS_TOP,
                    .d = (int32_t)map->depth});
}

void lower_renamed(Lowerer *lowerer, StackMap *map, const Instruction *instruction) {
    Opcode opcode = instruction->opcode;
    switch (opcode) {
    case OP_FLD:
        push(map, lower_operand(lowerer, instruction->a, TYPE_FLOAT));
        break;
    case OP_FILD:
        push_converted(lowerer, map, lower_operand(lowerer, instruction->a, TYPE_INT));
        break;
    case OP_FLD_ST:
        push(map, *at(map, instruction->a));
        break;
    case OP_FLD_MEMORY:
    case OP_FILD_MEMORY:
        push_field(lowerer, map, instruction);
        break;
    case OP_FLDZ ... OP_FLDLN2:
        push(map, emitter_constant(float_stack_constant(opcode)));
        break;
    case OP_FST:
    case OP_FSTP:
        store(lowerer, map, lower_register(lowerer, instruction->a)->offset);
        break;
    case OP_FST_ST:
    case OP_FSTP_ST:
        *at(map, instruction->a) = *at(map, 0);
        break;
    case OP_FST_MEMORY:
    case OP_FSTP_MEMORY:
        lower_write_field(lowerer, instruction->a, instruction->b, float_stack_field(instruction),
                          *at(map, 0));
        break;
    case OP_FXCH: {
        Operand top = *at(map, 0);
        *at(map, 0) = *at(map, instruction->a);
        *at(map, instruction->a) = top;
        break;
    }
    case OP_FADD ... OP_FDIVRP:
        combine(lowerer, map, instruction);
        return; /* It has popped already. */
    case OP_FSQRT ... OP_FCHS:
        change_top(lowerer, map, opcode);
        break;
    case OP_FCOM ... OP_FCOMPP:
        compare(lowerer, map, *at(map, opcode == OP_FCOMPP ? 1 : instruction->a));
        break;
    case OP_FTST:
        compare(lowerer, map, emitter_constant(aggregate_word(0)));
        break;
    default:
        read_status(lowerer, map, instruction);
    }
    map->depth -= float_stack_pops(opcode);
}
