/* Spans of binaries, by offsets from zero. One that does not lie within its binary raises
 * OUT_OF_RANGE, and so does a byte that is not from 0 to 255. */
#pragma once

#include "builtins/typed/primitive.h"

/* Valid while the binary is held and not changed. */
Text binaries_span(Runtime *runtime, Value binary, int64_t offset, int64_t length);

char binaries_byte(Runtime *runtime, int64_t byte);
