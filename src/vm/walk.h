/* Walking the chain of calls outward, through Classic and typed frames alike. */
#pragma once

#include "vm/late.h"

typedef struct {
    const Instance *instance;
    const Frame *frame;
    Value *registers; /* Of the Classic window, which for typed code is its gate's. */
    Value *typed;     /* The registers of the typed frame, or null. */
    const Op *pc;
} Walk;

Walk walk_start(const Instance *instance);

/* Moves to the caller. False, with nothing changed, at the main program. */
bool walk_outward(Walk *walk);

/* Moves out of the standard library, to the code that called it. */
void walk_past_library(Walk *walk);

/* Whether it is in typed code that the programmer did not write: the library's, or glue. */
bool walk_is_hidden(const Walk *walk);

static inline uint64_t walk_level(const Walk *walk) {
    return frames_level_of(walk->instance, walk->frame, walk->typed);
}

static inline Place walk_place(const Walk *walk) {
    return late_place(walk->instance, walk->frame, walk->registers, walk->pc);
}
