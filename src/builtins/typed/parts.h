/* What the primitives that take text apart have in common. */
#pragma once

#include "base/scan.h"
#include "builtins/typed/arrays.h"
#include "builtins/typed/strings.h"

/* Hands `part` over to the end of an array of strings. */
static inline void parts_append(Runtime *runtime, Value *array, Value part) {
    size_t count = aggregate_count(*array);
    arrays_extend(runtime, array, SHAPE_STRINGS, count + 1)[count] = part;
}

/* How many items come before the one with this number. A number below 1 means the first. */
static inline size_t parts_index(Value number) {
    return strings_position(number, 1) - 1;
}

static inline Text parts_strip(Text text) {
    return strings_trim_end(strings_trim_start(text));
}

/* Nothing starts with a prefix that is empty. */
static inline bool parts_starts_with(Text text, Text prefix) {
    return prefix.length - 1 < text.length && *text.bytes == *prefix.bytes &&
           memcmp(text.bytes, prefix.bytes, prefix.length) == 0;
}

/* Whether an option string has the upper-case `letter`, in either case. */
static inline bool parts_has_option(Runtime *runtime, Value options, char letter) {
    Text text = TEXT(runtime, options);
    return scan_find_byte(text, letter) != NULL || scan_find_byte(text, text_lower(letter)) != NULL;
}

/* A result of unknown length is built in the runtime's scratch bytes. */
static inline Bytes *parts_begin(Runtime *runtime) {
    runtime->scratch.count = 0;
    return &runtime->scratch;
}

static inline void parts_put(Runtime *runtime, Text text) {
    vector_append_text(&runtime->heap, &runtime->scratch, text);
}

static inline void parts_put_byte(Runtime *runtime, char byte) {
    VECTOR_PUSH(&runtime->heap, &runtime->scratch, byte);
}

static inline Value parts_finish(Runtime *runtime) {
    return string_from_text(runtime, vector_text(&runtime->scratch));
}
