/* A stand-alone executable is a copy of this one with a module file after it. A marker in the copy
 * says where that starts, so the ordinary command learns that it has none from one load. */
#pragma once

#include "base/vector.h"

#define STANDALONE_PATH "/proc/self/exe"

bool standalone_is_running(void);

/* Puts a marked copy of this executable in the empty `file`, for a module file to be appended. */
void standalone_start(Heap *heap, Bytes *file);

/* Appends the running executable's module file. Returns 0 or an errno. */
int standalone_read(Heap *heap, Bytes *contents);
