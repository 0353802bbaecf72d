/* Writing executable code, and finishing it. */
#include "admit/emitter.h"

enum {
    MOST_BYTES = 1 << 30, /* Of instructions, of constants and of lists: offsets have 32 bits. */
    LONGEST_JUMP_CHAIN = 8,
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
    if (emitter->is_metered) {
        VECTOR_PUSH(&emitter->runtime->heap, &emitter->mileposts, emitter->milepost);
        emitter->milepost.start = CODE_NO_START;
    }
}

void emitter_emit_jump(Emitter *emitter, uint32_t position, Op op) {
    VECTOR_PUSH(&emitter->runtime->heap, &emitter->jumps, (uint32_t)emitter->ops.count);
    if (emitter->is_metered) {
        VECTOR_PUSH(&emitter->runtime->heap, &emitter->jump_mileage, emitter->milepost.mileage);
    }
    emitter_emit(emitter, position, op);
}

size_t emitter_add_labels(Emitter *emitter, size_t count) {
    VECTOR_RESERVE(&emitter->runtime->heap, &emitter->labels, count);
    emitter->labels.count += count;
    if (emitter->is_metered) {
        VECTOR_RESERVE(&emitter->runtime->heap, &emitter->label_mileage, emitter->labels.count);
    }
    return emitter->labels.count - count;
}

/* Metering */

void emitter_count(Emitter *emitter, const Instruction *first, const Instruction *end) {
    if (!emitter->is_metered || first == end) {
        return;
    }
    emitter->milepost.length = (uint32_t)(end - first);
    emitter->milepost.mileage.instructions += (int32_t)(end - first);
    for (; first < end; first++) {
        emitter->milepost.mileage.blocks += opcodes_end_block(first->opcode);
    }
}

void emitter_fails_at(Emitter *emitter, Milepost earlier) {
    if (emitter->is_metered) {
        VECTOR_LAST(&emitter->mileposts).mileage = earlier.mileage;
        VECTOR_LAST(&emitter->mileposts).length = earlier.length;
    }
}

void emitter_charge(Emitter *emitter, uint32_t position) {
    Mileage mileage = emitter->milepost.mileage;
    if (mileage.instructions != 0 || mileage.blocks != 0) {
        emitter_emit(emitter, position,
                     (Op){.action = DO_CHARGE, .c = mileage.instructions, .d = mileage.blocks});
        emitter->milepost.mileage = (Mileage){0};
    }
}

size_t emitter_route(Emitter *emitter, size_t label, Mileage mileage) {
    if (!emitter->is_metered) {
        return label;
    }
    Route route = {emitter_add_labels(emitter, 1), label, mileage, mileage};
    VECTOR_PUSH(&emitter->runtime->heap, &emitter->routes, route);
    return route.entrance;
}

size_t emitter_detour(Emitter *emitter, size_t label, Milepost earlier) {
    label = emitter_route(emitter, label, emitter->milepost.mileage);
    emitter->milepost = earlier;
    if (emitter->is_metered) {
        VECTOR_LAST(&emitter->routes).arrival = earlier.mileage;
    }
    return label;
}

/* False, with nothing changed, if the sum does not fit. */
static bool add_charge(Op *op, int32_t instructions, int32_t blocks) {
    instructions += op->charge.instructions;
    blocks += op->charge.blocks;
    bool fits = instructions == (int16_t)instructions && blocks == (int16_t)blocks;
    if (fits) {
        op->charge.instructions = (int16_t)instructions;
        op->charge.blocks = (int16_t)blocks;
    }
    return fits;
}

/* Routes, and jumps that are too long for their charge, go after code that never falls through. */
static void charge_jumps(Emitter *emitter) {
    uint32_t position = VECTOR_LAST(&emitter->positions);
    emitter->milepost.start = CODE_NO_START;
    for (size_t index = 0; index < emitter->routes.count; index++) {
        Route route = emitter->routes.items[index];
        emitter->milepost.mileage = route.arrival;
        emitter_place(emitter, route.entrance);
        emitter->milepost.mileage = route.departure;
        emitter_emit_jump(emitter, position, (Op){.action = DO_JUMP, .label = route.label});
    }
    emitter->routes.count = 0;
    for (size_t jump = 0; jump < emitter->jumps.count; jump++) {
        uint32_t index = emitter->jumps.items[jump];
        Op op = emitter->ops.items[index];
        Mileage from = emitter->jump_mileage.items[jump];
        Mileage to = emitter->label_mileage.items[op.label];
        Mileage cost = {from.instructions - to.instructions, from.blocks - to.blocks};
        if (!(code_action_has[op.action] & HAS_ROUTES) &&
            !add_charge(&op, cost.instructions, cost.blocks)) {
            size_t label = op.label;
            op.label = emitter_add_labels(emitter, 1);
            emitter->milepost.mileage = from;
            emitter_place(emitter, op.label);
            emitter_emit(emitter, position,
                         (Op){.action = DO_CHARGE, .c = cost.instructions, .d = cost.blocks});
            emitter->milepost.mileage = to;
            emitter_emit_jump(emitter, position, (Op){.action = DO_JUMP, .label = label});
        }
        emitter->ops.items[index] = op;
    }
    emitter->milepost.mileage = (Mileage){0};
    emitter->jump_mileage.count = 0;
}

/* Finishing */

void emitter_resolve(Emitter *emitter) {
    if (emitter->is_metered && emitter->positions.count > 0) {
        charge_jumps(emitter);
    }
    const uint32_t *labels = emitter->labels.items;
    for (size_t jump = 0; jump < emitter->jumps.count; jump++) {
        uint32_t index = emitter->jumps.items[jump];
        Op *op = &emitter->ops.items[index];
        op->label = labels[op->label];
        for (size_t slot = 0; (code_action_has[op->action] & HAS_CASES) && slot < op->cases->size;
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

/* Has an instruction go straight to where any jumps at its target lead, and pay for those. */
static void thread(const Emitter *emitter, Op *op) {
    if (emitter->is_metered &&
        (op->action == DO_CALL_SHARED || (code_action_has[op->action] & HAS_ROUTES))) {
        return;
    }
    for (size_t hop = 0; hop < LONGEST_JUMP_CHAIN; hop++) {
        const Op *next = &emitter->ops.items[op->label];
        if (next->action != DO_JUMP ||
            !add_charge(op, next->charge.instructions, next->charge.blocks)) {
            break;
        }
        op->label = next->label;
    }
}

static void bind(const Emitter *emitter, const Target *target) {
    const Op *written = emitter->ops.items;
    Code *code = emitter->code;
    for (size_t index = 0; index < code->count; index++) {
        code->actions[index] = (uint16_t)written[index].action;
    }
    for (size_t index = 0; index < code->count; index++) {
        Op op = written[index];
        if (code_action_has[op.action] & HAS_TARGET) {
            if (!target->keeps_clauses) {
                thread(emitter, &op);
            }
            op.target = &code->ops[op.label];
        }
        if (code_action_has[op.action] & HAS_LIST) {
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
        FAULT_RAISE(heap->fault, ERROR(5, 1), text_of("the program's code is larger than 1 GiB"));
    }
    code->count = emitter->ops.count;
    size_t milepost_bytes = emitter->mileposts.count * sizeof(Milepost);
    code->size = constant_bytes + op_bytes + list_bytes + milepost_bytes +
                 code->count * (sizeof(uint32_t) + sizeof(uint16_t));
    code->block = heap_allocate(heap, code->size);
    code->ops = (Op *)((char *)code->block + constant_bytes);
    for (size_t index = 0; index < emitter->constants.count; index++) {
        *((Value *)code->ops - 1 - index) = emitter->constants.items[index];
    }
    char *lists = (char *)(code->ops + code->count);
    char *mileposts = text_copy(lists, (Text){(char *)emitter->lists.items, list_bytes});
    code->mileposts = emitter->is_metered ? (Milepost *)mileposts : NULL;
    code->positions =
        (uint32_t *)text_copy(mileposts, (Text){(char *)emitter->mileposts.items, milepost_bytes});
    memcpy(code->positions, emitter->positions.items, code->count * sizeof(uint32_t));
    code->actions = (uint16_t *)(code->positions + code->count);
    bind(emitter, target);

    VECTOR_FREE(heap, &emitter->ops);
    VECTOR_FREE(heap, &emitter->positions);
    VECTOR_FREE(heap, &emitter->constants);
    VECTOR_FREE(heap, &emitter->lists);
    VECTOR_FREE(heap, &emitter->labels);
    VECTOR_FREE(heap, &emitter->jumps);
    VECTOR_FREE(heap, &emitter->mileposts);
    VECTOR_FREE(heap, &emitter->label_mileage);
    VECTOR_FREE(heap, &emitter->jump_mileage);
    VECTOR_FREE(heap, &emitter->routes);
}
