/* What an instance keeps for typed code. All zeros is the state of one that has run none. */
#pragma once

#include "admit/code.h"
#include "base/signals.h"

typedef struct FloatStack FloatStack;
typedef struct Linkage Linkage;

/* The root of references to one register. Places on the stack are offsets, as it can move. */
typedef struct {
    size_t place;
    Value cell;
} Anchor;

typedef struct {
    enum {
        TRAP_GUARD,
        TRAP_HANDLER,
        TRAP_RUNNING, /* No trap, but the frame of a handler that was called for one. */
    } kind;
    uint32_t signals; /* A bit for each. A running handler has only the one that it is for. */
    size_t place;     /* Of the frame's registers. */
    union {
        const Op *target;
        const Routine *handler; /* Null if the signals are not to be trapped. */
        Value message;
    };
    size_t cause;      /* The index of the trap whose handler is running. */
    bool is_interrupt; /* Its signal came between instructions, so there is none to skip. */
} Trap;

typedef struct {
    Signal signal;
    Value message;
    uint32_t module;
    uint32_t position;
} Caught;

/* Of a regular expression. */
typedef struct {
    size_t start; /* In code points from 1. Zero if the search failed. */
    size_t length;
} LatestMatch;

typedef struct {
    Value *registers;     /* Of the running frame, or null while Classic code runs. */
    const Value *watched; /* No frame above this has an anchor or a trap. */
    uint64_t epoch;       /* See loans.h. */
    VECTOR(Value) globals;
    VECTOR(Anchor) anchors; /* These two are in order of their places. */
    VECTOR(Trap) traps;
    bool is_fatal; /* The signal being raised is not to be trapped. */
    Value message; /* The whole of that of the signal being raised, if it `has_message`. */
    bool has_message;
    Caught caught;
    LatestMatch match;
    FloatStack *float_stack; /* Null until it is needed. */
    const Linkage *linkage;
    Table providers;             /* From an interface to the array of them. */
    VECTOR(struct Lent *) chain; /* For use within one operation. */
} TypedState;
