/* Finding the variables of a stopped typed routine by name, and the values within them.
 *
 * Its image must have been admitted with `keeps_clauses`, so that no register holds garbage. Any of
 * these functions may raise a signal, whose message is for the user. */
#pragma once

#include "admit/typed/outline.h"
#include "vm/walk.h"

typedef struct {
    Value *slot;
    const Type *type;
    bool is_unset; /* It is a register that nothing has written yet. */
} Local;

/* Any letter case will do. A name is looked for among the registers, the receiver's attributes and
 * then the module's globals. If it `is_written`, all on the way to it is made unshared. */
Local locals_find(Instance *instance, const Walk *walk, Text name, bool is_written);

/* Calls `visit` for each name that a register has. */
void locals_list(const Walk *walk, void (*visit)(void *context, Text name), void *context);

/* One step into an object or an array, after following any reference. */
Local locals_attribute(Instance *instance, Local holder, Text name, bool is_written);
Local locals_element(Instance *instance, Local holder, int64_t index, bool is_written);
Local locals_past_references(Instance *instance, Local local, bool is_written);

/* A boolean may be one byte of an array, so a slot is read and written only through these. */
Value locals_read(Local local);
void locals_write(Instance *instance, Local local, Value value); /* Takes over `value`. */
