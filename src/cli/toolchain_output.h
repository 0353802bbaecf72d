/* Writing a tool's output. A path of "-" means standard output, or standard input. */
#pragma once

#include "base/text.h"

/* Whether both lead to one regular file, under whatever names. */
bool toolchain_would_overwrite(const char *output, const char *input);

/* A regular file is replaced in one step, or not at all. Returns 0 or an errno. */
int toolchain_write(const char *path, Text contents, bool is_executable);

/* The same for a file that only its owner may read, and that is on disk when this returns. */
int toolchain_write_durably(const char *path, Text contents);
