/* What an instance may ask of the operating system. docs/sandbox.md has the promise.
 *
 * Each grant is checked at a door that every use must pass: file_path(), process_start() and
 * process_signal(), state_variables() and identity.c, and the clock's functions. */
#pragma once

#include "value/runtime.h"

typedef enum {
    GRANT_FILES = 1 << 0,
    GRANT_COMMANDS = 1 << 1,
    GRANT_ENVIRONMENT = 1 << 2, /* Its variables, and facts about the machine and the process. */
    GRANT_CLOCK = 1 << 3,       /* And the time zone, sleeping and fresh randomness. */
    GRANT_LIBRARIES = 1 << 4,
    GRANT_ALL = (1 << 5) - 1,
} Grant;

static inline bool grants_have(const Runtime *runtime, Grant grant) {
    return (runtime->grants & grant) != 0;
}

/* Raises error 48.1, which names the grant, unless the instance has it. */
void grants_require(Runtime *runtime, Grant grant);
