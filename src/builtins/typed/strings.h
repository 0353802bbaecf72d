/* What the primitives on strings share: taking their arguments, and padding with any character. */
#pragma once

#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "value/pieces.h"
#include "value/unicode.h"

/* Calls the body of a Classic function. The arguments that are left out count as omitted. */
#define CLASSIC(runtime, name, ...)                                                             \
    builtin_##name((runtime), (const Value[]){__VA_ARGS__, VALUE_NONE, VALUE_NONE, VALUE_NONE}, \
                   COUNT_OF(((const Value[]){__VA_ARGS__})))

#define STRINGS_ALL ((size_t)VALUE_INTEGER_MAX) /* More than any string has of anything. */
#define STRINGS_SPACE value_from_short(' ', 1)

/* An int as a count, which is also a Value. One that is negative stands for `otherwise`. */
static inline size_t strings_count(Value integer, size_t otherwise) {
    return (int64_t)integer < 0 ? otherwise : size_min(integer, STRINGS_ALL);
}

/* An int as a position. One that is not positive stands for `otherwise`. */
static inline size_t strings_position(Value integer, size_t otherwise) {
    return (int64_t)integer < 1 ? otherwise : size_min(integer, STRINGS_ALL);
}

Value strings_find_first(Runtime *runtime, Value string);

/* The first character of a string, or a space if it is empty. It is inline. */
static inline Value strings_first(Runtime *runtime, Value string) {
    return LIKELY(string <= 9 || string >> 7 == value_from_short(0, 1) >> 7)
               ? string
               : strings_find_first(runtime, string);
}

/* The first byte of an option, in upper case. A space if it is empty. */
static inline char strings_option(Runtime *runtime, Value option) {
    Value first = strings_first(runtime, option);
    return value_is_short(first) ? text_upper((char)first) : '0';
}

/* Whether a value is this short string. */
#define STRINGS_IS(value, literal) \
    ((value) == value_from_short(lanes_load_word((literal), strlen(literal)), strlen(literal)))

/* `count` code points from `index`, and the pads that make up for any that are missing. */
Piece strings_fitted(Runtime *runtime, Value value, Text text, size_t index, size_t count);

/* As pieces_join(), with one character for a pad. */
Value strings_join(Runtime *runtime, Value pad, Piece first, Piece second, Text last);

/* The runtime's scratch, emptied and with room for `size` bytes. */
static inline char *strings_scratch(Runtime *runtime, size_t size) {
    runtime->scratch.count = 0;
    VECTOR_RESERVE(&runtime->heap, &runtime->scratch, size + 1);
    return runtime->scratch.items;
}

/* Without blanks of any kind at its start, or its end. */
Text strings_trim_start(Text text);
Text strings_trim_end(Text text);

/* Without the copies of one character that it starts with. */
Text strings_strip_start(Text text, Text character);
