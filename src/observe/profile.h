/* What a profiled run measured. Counts are exact. Times are elapsed time, shared out by sampling.
 */
#pragma once

#include "vm/hooks.h"

typedef struct {
    uint64_t count;
    uint64_t nanoseconds;
} Measure;

typedef struct {
    const Image *image;
    Measure *lines; /* From the first line. The count is that of its busiest instruction. */
} ProfileFile;

/* A typed routine, or the code from a label to the next, or from the start of a file. */
typedef struct {
    const Image *image;
    Text name; /* The routine's, the label's or the file's. */
    uint32_t line;
    Measure self; /* The count is of calls. */
    uint64_t total_nanoseconds;
} ProfileProcedure;

/* A tree of calls, in which a parent comes before its children. Direct recursion is one node. */
typedef struct {
    size_t parent; /* PROFILE_ROOT at the top. */
    size_t procedure;
    uint64_t self_nanoseconds;
    uint64_t total_nanoseconds;
} ProfileCall;

#define PROFILE_ROOT SIZE_MAX

/* X(name, what it counts) */
#define TRANSITIONS(X)                 \
    X(NEXT, "next instruction")        \
    X(BRANCH, "branch taken")          \
    X(CALL, "call")                    \
    X(RETURN, "return")                \
    X(INTERRUPT, "handler of CALL ON") \
    X(ENTRY, "entry from the host")

typedef enum {
#define X(name, description) TRANSITION_##name,
    TRANSITIONS(X)
#undef X
    TRANSITION_COUNT
} Transition;

typedef struct {
    uint64_t nanoseconds;
    VECTOR(ProfileFile) files; /* The main program's is first. */
    VECTOR(ProfileProcedure) procedures;
    VECTOR(ProfileCall) calls;
    Measure
        actions[SINGLE_ACTION_COUNT]; /* By opcode of the executable code: see code_action_names. */
    uint64_t pairs[SINGLE_ACTION_COUNT]
                  [SINGLE_ACTION_COUNT]; /* The second ran straight after the first. */
    uint64_t transitions[TRANSITION_COUNT];
    uint64_t signals[CAUSE_COUNT]; /* Those that were trapped, or that ended the run. */
} Profile;
