/* Weak references. One is an array that is never changed: the cell of its root, and then its steps.
 *
 * The cell is an array of one word, which says where the root is, or that it has gone. All
 * references to one register share a cell, which the register's anchor holds too. */
#pragma once

#include "vm/typed/loans.h"

/* A cell's word is a register's place, or a global's index with this bit. */
#define REFERENCES_GLOBAL (UINT64_C(1) << 32)
#define REFERENCES_GONE 0

enum {
    REFERENCES_KIND_SHIFT = 32, /* A step is its LentKind above a loan's `step`. */
};

/* A shared variable is a record with one field. It can be followed like a reference, and it is its
 * own cell in a reference that leads into it. `value` is not zero. */
static inline bool references_is_shared_variable(Value value) {
    return aggregate_shape(value_object(value)) == SHAPE_RECORD;
}

/* Borrowed: the cell of the references to a register, or zero if it has had none. */
Value references_cell(const Instance *instance, const Value *root);

/* A reference to the place of a loan. */
Value references_make(Instance *instance, const Lent *loan);

/* Where a reference leads, or null. If it `is_written`, all on the way is made unshared. Otherwise
 * `is_shared` says whether any of that is shared. */
Value *references_resolve(Instance *instance, Value reference, bool is_written, bool *is_shared);

/* Points a LENT_TARGET at its place, or raises REFERENCE_INVALID. */
void references_follow(Instance *instance, Lent *loan, bool is_written);

/* Makes the references to a register invalid. */
void references_expire(Instance *instance, const Value *root);

/* The same, for an anchor that has been removed. */
void references_cut(Runtime *runtime, Anchor anchor);
