/* /tmp/perf-PID.map, where perf looks for the names of code that has no file. */
#pragma once

#include "base/attributes.h"

/* False if the file cannot be written, or is not this user's alone. */
bool perf_map_add(const void *code, size_t size, const char *name);
