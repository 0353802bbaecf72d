/* How deep recursion on the C stack may go: to a fixed limit, or until the thread's stack is nearly
 * used up. The compilers and a host's callbacks recurse; Rexx's own calls do not. */
#pragma once

#include "base/attributes.h"

enum {
    NESTING_LIMIT = 10000,
    /* Finding a thread's stack makes a system call, which ordinary programs are spared. */
    NESTING_UNCHECKED = 32,
};

/* The bytes that are left of the caller's stack, or SIZE_MAX if that is not known. */
size_t nesting_room(void);

/* Why the caller, at that depth, can go no deeper: words that follow "nested". Null if it can. */
const char *nesting_measure(size_t depth);

/* The same, for levels that take no more than a kilobyte or so each. */
static inline const char *nesting_problem(size_t depth) {
    return LIKELY(depth <= NESTING_UNCHECKED) ? NULL : nesting_measure(depth);
}
