/* The parameters of whatever an instruction calls, be it a routine or a primitive. */
#pragma once

#include "admit/typed/outline.h"
#include "module/primitives.h"

typedef struct {
    const Routine *routine; /* Null for a primitive. */
    Primitive primitive;
    const Type *result;
    uint32_t count;
    const Register *parameters; /* A primitive's have no offsets. */
    Register own[PRIMITIVE_MOST_ARGUMENTS];
} Callee;

/* `call` is an INVOKE or a PRIMITIVE. False if there is nothing that it could call. */
bool callee_find(Runtime *runtime, const Outline *outline, const Instruction *call, Callee *callee);

/* Whether the call's list starts with the procedure value that it is to call. */
static inline bool callee_is_signature(const Callee *callee) {
    return callee->routine != NULL && callee->routine->kind == ROUTINE_SIGNATURE;
}

/* The call that the LEND, or the call, at `instruction` is part of. */
static inline const Instruction *callee_call_of(const Instruction *instruction) {
    while (instruction->opcode == OP_LEND) {
        instruction++;
    }
    return instruction;
}

/* The first of the LENDs that belong with `instruction`, or that itself if there are none. */
static inline const Instruction *callee_first_lend(const Instruction *instruction) {
    while (instruction[-1].opcode == OP_LEND) {
        instruction--;
    }
    return instruction;
}
