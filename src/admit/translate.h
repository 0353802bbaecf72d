/* Translating canonical code into executable code. */
#pragma once

#include "admit/image.h"

/* Fills in the code of an outlined image, and the layouts and entries of its scopes. */
void translate_image(Runtime *home, Image *image);

/* One segment of the scope's image, or all of an INTERPRET string's module. */
typedef struct {
    const Scope *scope;
    Layout *layout; /* Extends the scope's. */
    const Module *module;
    const Value *strings;
    const Segment *segment; /* Null for INTERPRET. */
    bool traced;
} LateSource;

/* The code borrows the strings. */
void translate_late(Runtime *runtime, const LateSource *source, Code *code);
