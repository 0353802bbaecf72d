/* Reading assembly, which docs/assembly.md describes. */
#pragma once

#include "module/bundle.h"

/* Fills the empty `bundle`, whose first module is called `name` unless the text says otherwise. An
 * error unwinds with its offset in `text`, and leaves the bundle for the caller to destroy. The
 * modules are still to be verified. */
void assembler_read(Heap *heap, Text text, Text name, Bundle *bundle);
