/* Checking and converting a built-in function's arguments. Each takes the argument's index from
 * zero, and what to return if it was omitted. Each raises the standard's error 40. */
#pragma once

#include "builtins/builtins.h"
#include "value/string.h"

/* Raises an error whose inserts are the argument's number and its value. */
noreturn void argument_reject(Runtime *runtime, ErrorCode code, const Value *arguments,
                              size_t index);

int64_t argument_convert_whole(Runtime *runtime, const Value *arguments, size_t index,
                               int64_t least);

static inline bool argument_given(const Value *arguments, size_t index) {
    return arguments[index] != VALUE_NONE;
}

/* A whole number, of at most VALUE_INTEGER_MAX in magnitude. */
static inline int64_t argument_whole(Runtime *runtime, const Value *arguments, size_t index,
                                     int64_t omitted) {
    if (LIKELY(value_is_integer(arguments[index]))) {
        return value_integer(arguments[index]);
    }
    return argument_given(arguments, index)
               ? argument_convert_whole(runtime, arguments, index, INT64_MIN)
               : omitted;
}

/* Zero or more. */
static inline size_t argument_count(Runtime *runtime, const Value *arguments, size_t index,
                                    size_t omitted) {
    if (LIKELY(arguments[index] <= VALUE_INTEGER_MAX)) {
        return arguments[index];
    }
    return argument_given(arguments, index)
               ? (size_t)argument_convert_whole(runtime, arguments, index, 0)
               : omitted;
}

/* One or more. */
static inline size_t argument_position(Runtime *runtime, const Value *arguments, size_t index,
                                       size_t omitted) {
    if (LIKELY(arguments[index] - 1 < VALUE_INTEGER_MAX)) {
        return arguments[index];
    }
    return argument_given(arguments, index)
               ? (size_t)argument_convert_whole(runtime, arguments, index, 1)
               : omitted;
}

/* Whether a value is one character, and if so which. */
static inline bool argument_is_byte(Value value, char *byte) {
    *byte = (char)(value <= 9 ? '0' + value : value);
    return value <= 9 || value >> 8 == value_from_short(0, 1) >> 8;
}

/* Exactly one character. */
static inline char argument_pad(Runtime *runtime, const Value *arguments, size_t index,
                                char omitted) {
    char pad = omitted;
    if (argument_given(arguments, index) && UNLIKELY(!argument_is_byte(arguments[index], &pad))) {
        argument_reject(runtime, ERROR(40, 23), arguments, index);
    }
    return pad;
}

char argument_convert_option(Runtime *runtime, const Value *arguments, size_t index,
                             const char *letters);

/* The first character, in upper case, which must be one of `letters`. */
ALWAYS_INLINE char argument_option(Runtime *runtime, const Value *arguments, size_t index,
                                   const char *letters, char omitted) {
    if (!argument_given(arguments, index)) {
        return omitted;
    }
    uint32_t allowed = 0; /* The letters are a literal, so this folds to a constant. */
#pragma GCC unroll 26
    for (size_t i = strlen(letters); i > 0; i--) {
        allowed |= 1U << (letters[i - 1] - 'A');
    }
    unsigned letter = ((unsigned char)arguments[index] & ~32U) - 'A';
    return value_is_short(arguments[index]) && letter < 26 && (allowed >> letter & 1)
               ? (char)('A' + letter)
               : argument_convert_option(runtime, arguments, index, letters);
}
