/* Arguments and results that the functions from Regina and RexxUtil have in common. */
#pragma once

#include "builtins/argument.h"
#include "builtins/streams.h"

/* Raises error 40.91, which says what was expected and what was found. */
static inline noreturn void extras_refuse(Runtime *runtime, const char *expectation, Value found) {
    FAULT_RAISE(&runtime->fault, ERROR(40, 91), text_of(expectation), TEXT(runtime, found));
}

static inline Value extras_string(Runtime *runtime, const char *string) {
    return string_from_text(runtime, text_of(string));
}

/* Whether an argument that is a set of options in any order and case has the upper-case `letter`.
 */
static inline bool extras_has_letter(Runtime *runtime, Value letters, char letter) {
    Text text = letters != VALUE_NONE ? TEXT(runtime, letters) : text_of("");
    return memchr(text.bytes, letter, text.length) != NULL ||
           memchr(text.bytes, text_lower(letter), text.length) != NULL;
}

/* Checks and pads the arguments of a function that has more than BUILTIN_PADDED. */
static inline void extras_pad_arguments(Runtime *runtime, const Value *arguments, size_t count,
                                        Value *padded, size_t most) {
    if (count > most) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 4), TEXT_OF_INTEGER((int64_t)most));
    }
    for (size_t index = 0; index < most; index++) {
        padded[index] = index < count ? arguments[index] : VALUE_NONE;
    }
}
