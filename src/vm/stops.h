/* Stops, which a debugger is built on. A stop covers an instruction with DO_BREAK, so the rest of
 * the code runs as ever. The instance's images must be its own, and admitted with `keeps_clauses`.
 */
#pragma once

#include "vm/instance.h"

/* The canonical instructions whose work an instruction is the first to do. */
typedef struct {
    const Image *image;
    uint32_t first;
    uint32_t last;
    bool starts_clause;
} Stretch;

struct Stops {
    bool (*wants)(void *context, const Op *op, Stretch stretch);
    void *context;
    VECTOR(const Image *) images; /* That the instance has run. */
};

/* Asks `wants` afresh about every instruction, apart from those of INTERPRET. */
void stops_refresh(Instance *instance);

/* Asks it about code that is new. */
void stops_add_image(Instance *instance, const Image *image);
void stops_add_linkage(Instance *instance); /* The typed modules, apart from the library. */
void stops_cover(Instance *instance, const Image *image, const Code *code);

/* Of the instruction at `pc`. Its image is null in INTERPRET. */
Stretch stops_current_stretch(const Instance *instance);
Action stops_covered_action(const Instance *instance);

static inline bool stops_is_covered(const Instance *instance, const Op *op) {
    return instance->stops != NULL && op->handler == instance->program->target.handlers[DO_BREAK];
}

/* Suspends the instance as RUN_STOPPED, to go on at `pc`. */
noreturn void stops_stop(Instance *instance);
