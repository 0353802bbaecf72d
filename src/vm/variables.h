/* The running routine's variables, by name. A symbol is in upper case, and may be simple, a stem or
 * compound; a compound symbol's tail is substituted as in a program. What adds a name may move the
 * stack. */
#pragma once

#include "value/stem.h"
#include "vm/instance.h"

/* Borrowed; VALUE_NONE if the variable has no value. */
Value variables_get(Instance *instance, Text symbol);

/* The register of a simple variable. Null for any other string, and for a name that has none. */
Value *variables_find_simple(Instance *instance, Value name);

/* The value that the variable has while it is unset. */
Value variables_derived_name(Instance *instance, Text symbol);

/* Takes over `value`. VALUE_NONE drops the variable. */
void variables_set(Instance *instance, Text symbol, Value value);

/* The same for a name that is known to be a simple symbol. */
void variables_set_simple(Instance *instance, Value name, Value value);

/* The stem that `symbol` names, made if need be. Borrowed until the next change to that stem as a
 * whole. */
Stem *variables_stem(Instance *instance, Text symbol);

/* The same, but null if there is none. */
const Stem *variables_find_stem(Instance *instance, Text symbol);

/* The stem part of a compound symbol, with its period, and the value of its tail. */
Text variables_stem_part(Text symbol);
Value variables_tail(Instance *instance, Text symbol);

/* Takes the next word from an upper-case list for DROP or EXPOSE; empty at its end. Raises an error
 * unless the word is a variable's symbol. */
Text variables_next_listed(Runtime *runtime, Text *list);
void variables_drop_listed(Instance *instance, Value list);

/* What the engines call when they find no value. The first two raise NOVALUE. */

/* Borrowed: the name of the register at `offset`, or VALUE_NONE for a constant operand. */
Value variables_read_unset(Instance *instance, int32_t offset);
Value variables_read_unset_element(Instance *instance, int32_t stem, const Value *parts,
                                   size_t count);
Value variables_register_name(Instance *instance, int32_t offset);
