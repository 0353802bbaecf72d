/* The compiler for Classic Rexx. */
#pragma once

#include "module/module.h"

typedef enum {
    SOURCE_FILE,      /* May have a byte-order mark, a shebang line and a trailing 0x1A. */
    SOURCE_INTERPRET, /* May not have labels. */
} SourceKind;

/* Fills the empty `module`. An error unwinds with its offset in `module->source`, which is already
 * filled; the caller destroys the module either way, and nothing else is left allocated. */
void classic_compile(Heap *heap, Text source, SourceKind kind, Module *module);
