/* Keeping registers in locals.
 *
 * Typed code writes a register back only on the way to an exit or a call that may look at it. A
 * Classic one is written at once: its store is cheap beside its checks, and then an exit has
 * nothing to do.
 *
 * An offset from zero up is a register of the running activation. A cell's home is the same, from
 * the function's registers. */
#pragma once

#include "native/ir.h"

/* The offset of a field of the instance, which can have a cell too. */
#define CELL_OF(field) (-1 - (int32_t)offsetof(Instance, field))

/* Its type is a word, a real, or for the first word of a loan the pointer that it stands for. */
Ir cells_read_as(Native *native, int32_t offset, LLVMTypeRef type);

static inline Ir cells_read(Native *native, int32_t offset) {
    return cells_read_as(native, offset, native->word);
}

/* A word or a real, whichever it already is. */
Ir cells_read_number(Native *native, int32_t offset);

unsigned cells_facts(Native *native, int32_t offset);

void cells_write(Native *native, int32_t offset, Ir value, unsigned facts);

/* Copies a loan, and leaves the work until its words are wanted if that can be done. */
void cells_copy_loan(Native *native, int32_t to, int32_t from);

/* Says what memory already holds. `value` may be null. */
void cells_assume(Native *native, int32_t offset, Ir value, unsigned facts);

void cells_learn(Native *native, int32_t offset, unsigned facts);

Ir cells_address(Native *native, int32_t offset);

/* Writes back all but what is dead in the running activation. */
void cells_flush(Native *native, Words dead);

/* Writes back the registers from `offset` up, and the instance's fields. */
void cells_flush_from(Native *native, int32_t offset);

/* Stores a value in the home of the cell with that index. */
void cells_write_back(Native *native, uint32_t index, Ir value);

void cells_drop_dead(Native *native, Words dead);

/* What is dead at an instruction of the running activation. */
Words cells_dead_at(const Native *native, const Op *op);

/* These follow a call that may have changed memory. A constant stays, unless all is forgotten. */
void cells_forget_all(Native *native);
void cells_forget_values(Native *native);
void cells_forget_fuel(Native *native);

/* Drops the registers from `offset` up, which were a callee's. */
void cells_drop_from(Native *native, int32_t offset);

/* States */

State cells_save(Native *native);
void cells_restore(Native *native, State state);

/* Takes the edges to a new block, and goes on there with what they have in common. */
void cells_merge(Native *native, const Edge *edges, Words dead);

/* Writes back what would otherwise have to be carried round a loop. */
void cells_settle(Native *native, Words dead);

/* The first starts a loop at `join`, and the second goes back there. */
void cells_open_loop(Native *native, Join *join, uint64_t key, Words dead);
void cells_close_loop(Native *native, const Join *join, uint64_t key, Words dead);
