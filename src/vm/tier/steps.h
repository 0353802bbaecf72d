/* Running one instruction at a time. These are the engines' own handlers, each out of line. */
#pragma once

#include "vm/instance.h"

/* The instruction to run next, plus a StrideKind. The instance's `pc` is not brought up to date. */
typedef uintptr_t Stride;

typedef enum {
    STRIDE_ON,
    STRIDE_AGAIN,    /* A slow path has prepared for it. */
    STRIDE_ATTEND,   /* After a jump or a call that found something wanting attention. */
    STRIDE_RELOADED, /* Anything may have changed, and the program may have ended. */
    STRIDE_KIND_MASK = 3,
} StrideKind;

typedef Stride Stepper(Instance *instance, const Op *op);

static inline StrideKind steps_kind(Stride stride) {
    return (StrideKind)(stride & STRIDE_KIND_MASK);
}

static inline const Op *steps_next(Stride stride) {
    return VALUE_POINTER(stride & ~(Stride)STRIDE_KIND_MASK);
}

Stepper *steps_stepper(Action action);

/* Runs `op`, and if it must start again then whatever leads back to it. `action` points to its own
 * among the code's. */
Stride steps_complete(Instance *instance, const Op *op, const uint16_t *action);

/* The registers that a Classic action can change, unless it reloads. */
typedef enum {
    WRITES_ANY,
    WRITES_NONE,
    WRITES_A,
    WRITES_B,
} Writes;

Writes steps_writes(Action action);
