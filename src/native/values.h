/* Values, with what is known of them. That is what spares tests of their types and counts. */
#pragma once

#include "native/flow.h"

typedef struct {
    Ir word;
    unsigned facts;
    int32_t offset; /* Of the register that holds it, or below zero. */
} Known;

static inline Known values_known(Ir word, unsigned facts) {
    return (Known){word, facts, -1};
}

Known values_constant(const Native *native, Value value);

/* An operand of the instruction, as it is stored. */
Known values_operand(Native *native, int32_t offset);

Ir values_has_tag(Native *native, Ir word, unsigned tag);
Ir values_is_integer(Native *native, Ir word);
Ir values_is_whole(Native *native, Ir word);
Ir values_is_object(Native *native, Ir word);

/* What it points to, which is null for zero. */
Ir values_object(Native *native, Ir word);

/* Whether an Object has all the bits of its flags that `example` has, among those of `mask`. */
Ir values_has_flags(Native *native, Ir object, Object mask, Object example);

/* Guards for one of the FACT_ bits, unless that is known. */
void values_require(Native *native, Known *value, unsigned fact);

/* The operand, which must not be an unset variable. An omitted one is VALUE_NONE. */
Known values_given(Native *native, int32_t offset);

/* Guards that a value is not a marker, and for what else is worth knowing of the kinds that it has
 * been seen to have. */
void values_expect(Native *native, Known *value, unsigned kinds);

void values_retain(Native *native, Known value);
void values_release(Native *native, Known value);

/* Hands `value` over to a register, and releases what was there. */
void values_store(Native *native, int32_t offset, Known value);

static inline void values_yield(Native *native, Known value) {
    values_store(native, native_op(native)->a, value);
}

static inline void values_yield_truth(Native *native, Ir truth) {
    values_yield(native, values_known(ir_widen(native, truth), FACTS_BOOLEAN));
}

/* Moves a value out of a typed register, and leaves zero. */
Known values_take(Native *native, int32_t offset);
