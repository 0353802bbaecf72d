/* Visiting all that a stem holds, without changing it. */
#pragma once

#include "value/stem.h"

/* The tail is in one to STEM_MOST_PARTS parts. `value` is VALUE_VOID for an element that has been
 * dropped from a stem with a default. All are borrowed. */
typedef void ElementVisitor(void *context, const Value *parts, size_t count, Value value);

/* The order is not defined. */
void elements_visit(Runtime *runtime, const Stem *stem, ElementVisitor *visit, void *context);
