/* What an instance keeps for native code. */
#pragma once

#include "base/attributes.h"

#include <stdatomic.h>

/* Why native code has given up. The instance's `pc` and frames are then exactly the interpreter's.
 */
enum {
    EXIT_PLAIN = 1,
    EXIT_ATTENDS = 2,  /* The interpreter would look at what wants attention here. */
    EXIT_FAILED = 4,   /* A guess was wrong, so the culprit would be better compiled again. */
    EXIT_RETURNED = 8, /* A procedure has returned, by the slow path. */
    EXIT_CRAMPED = 16, /* It has asked at its entry for more of the stack than there is. */
};

typedef struct {
    uint64_t exit;   /* Zero while native code runs. */
    uint64_t record; /* The offset of the latest exit's, among those of its function. */
    uintptr_t floor; /* It calls no deeper into the C stack than this. */
    struct Unit *culprit;
    atomic_bool is_running;
    bool has_moved; /* The stack has, since it was entered. */
} NativeState;
