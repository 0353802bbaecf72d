/* Writing executable code: instructions, their constants and lists, and the labels of jumps. */
#pragma once

#include "admit/code.h"

/* A register, or a constant that has no place yet. */
typedef struct {
    int32_t offset; /* Negative for a constant. */
    Value constant;
} Operand;

typedef struct {
    Runtime *runtime;
    Code *code;
    VECTOR(Op) ops;
    VECTOR(uint32_t) positions;
    VECTOR(Value) constants;
    VECTOR(int32_t) lists;
    VECTOR(uint32_t) labels; /* The index of the instruction at each. */
    VECTOR(uint32_t) jumps;  /* The instructions that refer to labels. */
} Emitter;

static inline Operand emitter_register(int32_t offset) {
    return (Operand){offset, VALUE_VOID};
}

static inline Operand emitter_constant(Value value) {
    return (Operand){-1, value};
}

static inline bool emitter_is_register(Operand operand) {
    return operand.offset >= 0;
}

/* The encoding of `operand` for the next instruction. */
int32_t emitter_use(Emitter *emitter, Operand operand);

/* The `d` of an instruction whose list is the items added from now on. */
static inline int32_t emitter_open_list(const Emitter *emitter) {
    return (int32_t)(emitter->lists.count * sizeof(int32_t));
}

static inline void emitter_add_item(Emitter *emitter, int32_t item) {
    VECTOR_PUSH(&emitter->runtime->heap, &emitter->lists, item);
}

void emitter_emit(Emitter *emitter, uint32_t position, Op op);

/* Emits an instruction whose `label`, and any `cases`, refer to labels. */
void emitter_emit_jump(Emitter *emitter, uint32_t position, Op op);

/* Adds `count` labels, and returns the first. */
size_t emitter_add_labels(Emitter *emitter, size_t count);

static inline void emitter_place(Emitter *emitter, size_t label) {
    emitter->labels.items[label] = (uint32_t)emitter->ops.count;
}

/* Turns the jumps' labels into indices of instructions, and forgets the labels. */
void emitter_resolve(Emitter *emitter);

/* An empty table that the code will own. */
Table *emitter_add_cases(Emitter *emitter);

/* Gives the code its place, fuses its pairs and binds it to the engine. Frees the emitter. */
void emitter_finish(Emitter *emitter, const Target *target);
