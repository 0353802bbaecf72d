/* The one assertion of the C tests. Unlike assert, it stays on in optimised builds. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

/* Ends the test with a failure, naming the place and the condition, unless the condition holds. */
#define CHECK(condition) ((condition) ? (void)0 : check_fail(__FILE__, __LINE__, #condition))

static inline _Noreturn void check_fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    exit(EXIT_FAILURE);
}
