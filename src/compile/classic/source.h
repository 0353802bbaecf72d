/* The forms in which editors and file transfers leave a source file. */
#pragma once

#include "compile/classic/classic.h"

/* Copies the program into `copy` without a file's marks and sequence numbers, pads it for the
 * lexer, and returns the offset at which Rexx begins. */
size_t source_prepare(Heap *heap, Text source, SourceKind kind, Bytes *copy);

/* Why the form of a file may have caused a syntax error, or null. */
const char *source_advice(Text source);
