/* The running routine's variables, by name. A symbol is in upper case, and may be simple, a stem or
 * compound; a compound symbol's tail is substituted as in a program. */
#pragma once

#include "value/stem.h"
#include "vm/instance.h"

/* Borrowed; VALUE_NONE if the variable has no value. */
Value variables_get(Instance *instance, Text symbol);

/* Takes over `value`. VALUE_NONE drops the variable. */
void variables_set(Instance *instance, Text symbol, Value value);

/* The stem that `symbol` names, made if need be. Borrowed until the next change to that stem as a
 * whole. */
Stem *variables_stem(Instance *instance, Text symbol);
