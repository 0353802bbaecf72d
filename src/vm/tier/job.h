/* What the machine and the native module say to each other. */
#pragma once

#include "vm/tier/tuning.h"

enum {
    JOB_NAME_LIMIT = 96,
};

typedef struct {
    char name[JOB_NAME_LIMIT]; /* For people: its routine, file and line. It need not be unique. */
    void *address;             /* Of its machine code, or null. */
} JobFunction;

typedef struct Job {
    const struct Plan *plan;
    JobFunction *functions;
    size_t function_count;
    bool is_typed; /* It relies on LLVM to find the loads and checks that repeat. */
} Job;
