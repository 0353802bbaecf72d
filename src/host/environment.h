/* An instance's environment variables: the process's own, until the instance first sets one and
 * takes a copy of the list. All zeros is the process's. */
#pragma once

#include "base/vector.h"

typedef struct {
    VECTOR(char *) entries; /* "NAME=value", and a null after the last. */
    VECTOR(bool) owned;     /* Whether each entry is on the heap. */
    bool is_cut_off;        /* It starts empty instead. */
} EnvironmentVariables;

/* In the form that a new process takes. */
char *const *environment_entries(const EnvironmentVariables *variables);

/* Null if it is not set. Valid until that variable is next set. */
const char *environment_get(const EnvironmentVariables *variables, Text name);

/* Does nothing if the system could not hold the name. The value ends at its first null byte. */
void environment_set(Heap *heap, EnvironmentVariables *variables, Text name, Text value);

void environment_unset(Heap *heap, EnvironmentVariables *variables, Text name);

/* Makes a list that is all zeros start as another, which must not change while it is in use. */
void environment_borrow(Heap *heap, EnvironmentVariables *variables,
                        const EnvironmentVariables *lender);

void environment_free(Heap *heap, EnvironmentVariables *variables);
