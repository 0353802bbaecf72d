/* Writing executable code: instructions, their constants and lists, and the labels of jumps. */
#pragma once

#include "admit/code.h"
#include "module/module.h"

/* A register, or a constant that has no place yet. */
typedef struct {
    int32_t offset; /* Negative for a constant. */
    Value constant;
} Operand;

/* A jump that is taken from a table, and so needs an instruction of its own to be charged by. */
typedef struct {
    size_t entrance, label;
    Mileage arrival, departure;
} Route;

typedef struct {
    Runtime *runtime;
    Code *code;
    VECTOR(Op) ops;
    VECTOR(uint32_t) positions;
    VECTOR(Value) constants;
    VECTOR(int32_t) lists;
    VECTOR(uint32_t) labels; /* The index of the instruction at each. */
    VECTOR(uint32_t) jumps;  /* The instructions that refer to labels. */

    /* The rest is for metered code: see vm/meter.h. */
    bool is_metered;
    Milepost milepost; /* Of the next instruction. */
    VECTOR(Milepost) mileposts;
    VECTOR(Mileage) label_mileage;
    VECTOR(Mileage) jump_mileage; /* For each of `jumps`. */
    VECTOR(Route) routes;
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
    if (emitter->is_metered) {
        emitter->label_mileage.items[label] = emitter->milepost.mileage;
    }
}

/* Moves the Mileage on over canonical instructions that run here, as one statement. */
void emitter_count(Emitter *emitter, const Instruction *first, const Instruction *end);

/* Makes the next instruction a safepoint. */
static inline void emitter_mark_start(Emitter *emitter, uint32_t position) {
    emitter->milepost.start = position;
}

/* The jump just emitted does the work of several statements, and if it fails, fails in an earlier
 * one, which had this Milepost. */
void emitter_fails_at(Emitter *emitter, Milepost earlier);

/* Charges the Mileage so far, before an instruction that leaves without being a jump. */
void emitter_charge(Emitter *emitter, uint32_t position);

/* A route to `label` with the present Mileage, which is then put back to that of `earlier`. */
size_t emitter_detour(Emitter *emitter, size_t label, Milepost earlier);

/* What a table should hold for a jump to `label` that is taken with this Mileage. */
size_t emitter_route(Emitter *emitter, size_t label, Mileage mileage);

/* Turns the jumps' labels into indices of instructions, and forgets the labels. */
void emitter_resolve(Emitter *emitter);

/* An empty table that the code will own. */
Table *emitter_add_cases(Emitter *emitter);

/* Gives the code its place, fuses its pairs and binds it to the engine. Frees the emitter. */
void emitter_finish(Emitter *emitter, const Target *target);
