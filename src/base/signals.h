/* Level B's signals. Each is an error whose minor number is the signal's code. */
#pragma once

#include "base/fault.h"

/* X(name, code) */
#define SIGNALS(X)                \
    X(KILL, 1)                    \
    X(FAILURE, 2)                 \
    X(ERROR, 3)                   \
    X(OVERFLOW_UNDERFLOW, 4)      \
    X(DIVISION_BY_ZERO, 5)        \
    X(CONVERSION_ERROR, 6)        \
    X(INVALID_ARGUMENTS, 7)       \
    X(OUT_OF_RANGE, 8)            \
    X(UNICODE_ERROR, 9)           \
    X(UNKNOWN_INSTRUCTION, 10)    \
    X(FUNCTION_NOT_FOUND, 11)     \
    X(NOT_IMPLEMENTED, 12)        \
    X(INVALID_SIGNAL_CODE, 13)    \
    X(REFERENCE_INVALID, 14)      \
    X(NOTREADY, 15)               \
    X(OBJECT_NOT_INITIALIZED, 16) \
    X(QUIT, 19)                   \
    X(TERM, 20)                   \
    X(POSIX_INT, 21)              \
    X(POSIX_HUP, 22)              \
    X(POSIX_USR1, 23)             \
    X(POSIX_USR2, 24)             \
    X(POSIX_CHLD, 25)             \
    X(OTHER, 30)                  \
    X(BREAKPOINT, 31)

typedef enum {
    SIGNAL_NONE,
#define X(name, code) SIGNAL_##name = (code),
    SIGNALS(X)
#undef X
    SIGNAL_LIMIT
} Signal;

enum {
    SIGNALS_MAJOR = 91,
};

/* The name, or "" for a code that has none. */
const char *signals_name(Signal signal);

/* In any letter case. SYNTAX is another name for ERROR. SIGNAL_NONE if there is none. */
Signal signals_find(Text name);

/* The signal that typed code sees for an error, which may be one of Classic Rexx's. */
Signal signals_of_error(ErrorCode code);

/* Raises a signal with a message made as by printf. */
__attribute__((format(printf, 3, 4))) noreturn void signals_raise(Fault *fault, Signal signal,
                                                                  const char *format, ...);

/* The arguments of "%.*s", for a text that may be long. */
#define SIGNALS_QUOTED(text) (int)size_min((text).length, FAULT_INSERT_LIMIT / 2), (text).bytes
