/* The templates of FSAY: text with placeholders such as {name}, {name:<10} and {price:8.2}. */
#pragma once

#include "base/vector.h"

/* Appends the source of an expression that fills in the template. Gives null, or else a static
 * sentence that says what is malformed. */
const char *placeholders_expand(Heap *heap, Bytes *source, Text template);
