/* Writing executable code, and finishing it. */
#include "admit/emitter.h"

enum {
    MOST_BYTES = 1 << 30, /* Of instructions, of constants and of lists: offsets have 32 bits. */
    LONGEST_JUMP_CHAIN = 8,
};

static const uint8_t action_has[SINGLE_ACTION_COUNT] = {
#define X(name, has) has,
    ACTIONS(X)
#undef X
};

int32_t emitter_use(Emitter *emitter, Operand operand) {
    if (emitter_is_register(operand)) {
        return operand.offset;
    }
    VECTOR_PUSH(&emitter->runtime->heap, &emitter->constants, operand.constant);
    return (int32_t)(0 - emitter->constants.count * sizeof(Value) -
                     emitter->ops.count * sizeof(Op));
}

void emitter_emit(Emitter *emitter, uint32_t position, Op op) {
    VECTOR_PUSH(&emitter->runtime->heap, &emitter->ops, op);
    VECTOR_PUSH(&emitter->runtime->heap, &emitter->positions, position);
}

void emitter_emit_jump(Emitter *emitter, uint32_t position, Op op) {
    VECTOR_PUSH(&emitter->runtime->heap, &emitter->jumps, (uint32_t)emitter->ops.count);
    emitter_emit(emitter, position, op);
}

size_t emitter_add_labels(Emitter *emitter, size_t count) {
    VECTOR_RESERVE(&emitter->runtime->heap, &emitter->labels, count);
    emitter->labels.count += count;
    return emitter->labels.count - count;
}

void emitter_resolve(Emitter *emitter) {
    const uint32_t *labels = emitter->labels.items;
    for (size_t jump = 0; jump < emitter->jumps.count; jump++) {
        uint32_t index = emitter->jumps.items[jump];
        Op *op = &emitter->ops.items[index];
        op->label = labels[op->label];
        for (size_t slot = 0; (action_has[op->action] & HAS_CASES) && slot < op->cases->size;
             slot++) {
            Value *arm = &op->cases->entries[slot].value;
            *arm =
                *arm != VALUE_NONE ? value_from_integer((int64_t)labels[*arm] - index) : VALUE_NONE;
        }
    }
    emitter->jumps.count = emitter->labels.count = 0;
}

Table *emitter_add_cases(Emitter *emitter) {
    Heap *heap = &emitter->runtime->heap;
    VECTOR_PUSH(heap, &emitter->code->case_tables, heap_allocate_zeroed(heap, sizeof(Table)));
    return VECTOR_LAST(&emitter->code->case_tables);
}

static size_t past_jumps(const Op *ops, size_t index) {
    for (size_t hop = 0; hop < LONGEST_JUMP_CHAIN && ops[index].action == DO_JUMP; hop++) {
        index = ops[index].label;
    }
    return index;
}

static void bind(const Emitter *emitter, const Target *target) {
    const Op *written = emitter->ops.items;
    Code *code = emitter->code;
    for (size_t index = 0; index < code->count; index++) {
        code->actions[index] = (uint16_t)written[index].action;
    }
    for (size_t index = 0; index < code->count; index++) {
        Op op = written[index];
        if (action_has[op.action] & HAS_TARGET) {
            op.target =
                &code->ops[target->keeps_clauses ? op.label : past_jumps(written, op.label)];
        }
        if (action_has[op.action] & HAS_LIST) {
            op.d += (int32_t)((code->count - index) * sizeof(Op));
        }
        code_bind(&op, target, code_action(code, index, false));
        code->ops[index] = op;
    }
}

void emitter_finish(Emitter *emitter, const Target *target) {
    Heap *heap = &emitter->runtime->heap;
    Code *code = emitter->code;
    size_t constant_bytes = heap_round(emitter->constants.count * sizeof(Value));
    size_t op_bytes = emitter->ops.count * sizeof(Op);
    size_t list_bytes = emitter->lists.count * sizeof(int32_t);
    if (size_max(constant_bytes, size_max(op_bytes, list_bytes)) >= MOST_BYTES) {
        FAULT_RAISE(heap->fault, ERROR(5, 1), text_of("the program is too large"));
    }
    code->count = emitter->ops.count;
    code->size = constant_bytes + op_bytes + list_bytes +
                 code->count * (sizeof(uint32_t) + sizeof(uint16_t));
    code->block = heap_allocate(heap, code->size);
    code->ops = (Op *)((char *)code->block + constant_bytes);
    for (size_t index = 0; index < emitter->constants.count; index++) {
        *((Value *)code->ops - 1 - index) = emitter->constants.items[index];
    }
    char *lists = (char *)(code->ops + code->count);
    code->positions =
        (uint32_t *)text_copy(lists, (Text){(char *)emitter->lists.items, list_bytes});
    memcpy(code->positions, emitter->positions.items, code->count * sizeof(uint32_t));
    code->actions = (uint16_t *)(code->positions + code->count);
    bind(emitter, target);

    VECTOR_FREE(heap, &emitter->ops);
    VECTOR_FREE(heap, &emitter->positions);
    VECTOR_FREE(heap, &emitter->constants);
    VECTOR_FREE(heap, &emitter->lists);
    VECTOR_FREE(heap, &emitter->labels);
    VECTOR_FREE(heap, &emitter->jumps);
}
