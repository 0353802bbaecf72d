/* Tests of inline strings. */
#pragma once

#include "native/values.h"

/* Whether a value is inline, and has no space at either end. */
Ir strings_is_trim(Native *native, Ir word);
