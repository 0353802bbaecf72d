/* Keeping registers in locals.
 *
 * Typed code writes a register back only on the way to an exit or a call that may look at it, and
 * so does a Classic call that is inlined. The function's own Classic registers are written at once:
 * a store is cheap beside the checks, and then an exit has nothing to do.
 *
 * An offset is like a home (vm/tier/homes.h), but from the registers or frame of the running
 * activation. */
#pragma once

#include "native/ir.h"
#include "vm/tier/homes.h"

#define CELL_OF(field) (HOME_OF_INSTANCE + (int32_t)offsetof(Instance, field))
#define CELL_OF_FRAME(field) (HOME_OF_FRAME + (int32_t)offsetof(Frame, field))
#define CELL_OF_WINDOW(field) (HOME_OF_WINDOW + (int32_t)offsetof(Window, field))

/* Its type is a word, a real, or for the first word of a loan the pointer that it stands for. */
Ir cells_read_as(Native *native, int32_t offset, LLVMTypeRef type);

static inline Ir cells_read(Native *native, int32_t offset) {
    return cells_read_as(native, offset, native->word);
}

/* A word or a real, whichever it already is. */
Ir cells_read_number(Native *native, int32_t offset);

unsigned cells_facts(Native *native, int32_t offset);

void cells_write(Native *native, int32_t offset, Ir value, unsigned facts);

/* The same, but never written back at once. */
void cells_defer(Native *native, int32_t offset, Ir value, unsigned facts);

/* Copies a loan, and leaves the work until its words are wanted if that can be done. */
void cells_copy_loan(Native *native, int32_t to, int32_t from);

/* The home of the function's own parameter that a loan is a copy of, or else of the register that
 * it lends, or else -1. */
int32_t cells_loan_root(Native *native, int32_t offset, bool *is_parameter);

/* Says what memory already holds. `value` may be null. */
void cells_assume(Native *native, int32_t offset, Ir value, unsigned facts);

/* Says that a guard has found a constant in it. */
void cells_fix(Native *native, int32_t offset, Value word);

void cells_learn(Native *native, int32_t offset, unsigned facts);

Ir cells_address(Native *native, int32_t offset);

/* Writes back all but what is dead in the running activation. */
void cells_flush(Native *native, Words dead);

/* Writes back the registers from `offset` up, and the instance's fields. */
void cells_flush_from(Native *native, int32_t offset);

/* Describes the dirty cells that are constants, and takes them to be clean. Returns how many words.
 */
size_t cells_list_constants(Native *native, ExitWord *words);

void cells_drop_dead(Native *native, Words dead);

/* What is dead at an instruction of the running activation. */
Words cells_dead_at(const Native *native, const Op *op);

/* These follow a call that may have changed memory. A constant stays, unless all is forgotten. */
void cells_forget_all(Native *native);
void cells_forget_values(Native *native);
void cells_forget_fuel(Native *native);

/* Drop what was a callee's: the registers from `offset` up, and the frames under the running one.
 */
void cells_drop_from(Native *native, int32_t offset);
void cells_drop_frames(Native *native);

/* States */

State cells_save(Native *native);
void cells_restore(Native *native, State state);

/* Writes back what would otherwise have to be carried round a loop. */
void cells_settle(Native *native, Words dead);

/* By home, and by index in the State, for what works on all cells at once */

bool cells_is_field(int32_t home);
bool cells_is_dead(const Native *native, int32_t home, Words dead);
bool cells_is_echo(const Native *native, Ir value);
uint32_t cells_index_of_home(Native *native, int32_t home);
Cell *cells_at(Native *native, uint32_t index);
Ir cells_read_at(Native *native, uint32_t index, LLVMTypeRef type);
void cells_write_back(Native *native, uint32_t index);
