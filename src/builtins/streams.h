/* What the stream functions share with STREAM. */
#pragma once

#include "host/state.h"
#include "vm/instance.h"

static inline Catalog *streams_catalog(Runtime *runtime) {
    return &instance_of(runtime)->host->catalog;
}

/* Keeps a problem as the stream's state and raises NOTREADY, which may unwind. It takes over
 * `result` and gives it back, so that unwinding does not leak it. `name` is the program's. */
Value streams_conclude(Runtime *runtime, Stream *stream, Value name, int problem, Value result);

/* Closes a stream if there is one, and returns 0 or the problem for which it raised NOTREADY. */
int streams_close(Runtime *runtime, Value name);
