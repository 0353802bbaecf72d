/* Abandoning an operation: for an error, or because it must wait or be interrupted.
 *
 * All of these unwind with longjmp, so fast paths test no status. The price is one rule: check
 * first, then allocate. A value held only by a C local when something unwinds stays allocated until
 * its heap is destroyed, which is tolerable after error 5 and a leak after anything else. */
#pragma once

#include "base/error.h"
#include "base/text.h"

#include <setjmp.h>

typedef enum {
    UNWIND_NONE,
    UNWIND_ERROR,       /* SYNTAX; `code` and the inserts say which. */
    UNWIND_PENDING,     /* The host cannot answer yet. The instruction will be run again. */
    UNWIND_HALT,        /* Long work was given up for an interrupt. */
    UNWIND_LOST_DIGITS, /* LOSTDIGITS is trapped; the first insert is the number. */
    UNWIND_SIGNAL,      /* A SIGNAL ON trap was taken; the machine has noted which. */
} Unwind;

enum {
    FAULT_MAX_INSERTS = 3,
    FAULT_INSERT_LIMIT = 250,
    FAULT_MESSAGE_LIMIT = 1024,
};

#define FAULT_NO_OFFSET SIZE_MAX

typedef struct {
    size_t length; /* Before truncation. */
    char bytes[FAULT_INSERT_LIMIT];
} FaultInsert;

typedef struct {
    sigjmp_buf *handler;
    ErrorCode code;
    size_t source_offset; /* Where a compiler found the error, or FAULT_NO_OFFSET. */
    const char *advice;   /* A static sentence on the likely cause, or null. */
    size_t insert_count;
    FaultInsert inserts[FAULT_MAX_INSERTS];
} Fault;

/* Raises an error. Give a Text for each <insert> of its message except <bif>, which the machine
 * supplies: FAULT_RAISE(fault, ERROR(40, 12), TEXT_OF_INTEGER(2), found). */
#define FAULT_RAISE(fault, code, ...) \
    fault_raise_with((fault), (code), (const Text[FAULT_MAX_INSERTS]){__VA_ARGS__})

/* Raises an error whose message has no inserts. */
noreturn void fault_raise(Fault *fault, ErrorCode code);
noreturn void fault_raise_with(Fault *fault, ErrorCode code, const Text inserts[FAULT_MAX_INSERTS]);

/* The two halves of raising, for callers that add an offset or advice, or clean up, between. */
void fault_describe(Fault *fault, ErrorCode code, const Text inserts[FAULT_MAX_INSERTS]);
noreturn void fault_unwind(Fault *fault, Unwind reason);

/* Runs `body`, and returns UNWIND_NONE or why it was abandoned. */
Unwind fault_protect(Fault *fault, void (*body)(void *context), void *context);

Text fault_insert(const Fault *fault, size_t index);

/* Expands the message into `buffer`, with `builtin` for <bif>. */
Text fault_message(const Fault *fault, Text builtin, char buffer[FAULT_MESSAGE_LIMIT]);
