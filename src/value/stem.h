/* Stems. */
#pragma once

#include "value/runtime.h"

typedef struct Stem Stem;

/* Borrowed: the element, or the stem's default, or VALUE_NONE. */
Value stem_get(Runtime *runtime, const Stem *stem, Value tail);

/* Takes over `value`. VALUE_NONE drops the element. */
void stem_set(Runtime *runtime, Stem *stem, Value tail, Value value);
