/* What the primitives that deal with the world outside the program have in common. */
#pragma once

#include "builtins/streams.h"
#include "builtins/typed/primitive.h"
#include "value/unicode.h"

static inline Host *outside_host(Runtime *runtime) {
    return instance_of(runtime)->host;
}

/* Takes over a string that came from outside, and gives it back or raises UNICODE_ERROR. */
Value outside_check(Runtime *runtime, Value string);

ALWAYS_INLINE Value outside_admit(Runtime *runtime, Value string) {
    return unicode_is_ascii(runtime, string) ? string : outside_check(runtime, string);
}

/* Adds a string, which it takes over, to an array of them. */
void outside_append(Runtime *runtime, Value *array, Value string);

/* Says on the error stream that something could not be done to a file, and why. */
void outside_complain(Runtime *runtime, const char *verb, Value name, int problem);

/* "" for no problem. */
static inline Value outside_reason(Runtime *runtime, int problem) {
    return string_from_text(runtime, text_of(stream_describe(problem)));
}
