/* The read and write positions of a stream, in characters or lines, numbered from one. Results are
 * as in stream.h; only files have positions. */
#pragma once

#include "host/stream.h"

typedef enum {
    UNIT_CHARACTER,
    UNIT_LINE,
} Unit;

int position_get(Catalog *catalog, Stream *stream, Side side, Unit unit, int64_t *position);

/* The position that follows the last character or line. */
int position_end(Catalog *catalog, Stream *stream, Side side, Unit unit, int64_t *position);

/* Any position from one to the end will do. */
int position_set(Catalog *catalog, Stream *stream, Side side, Unit unit, int64_t position);

/* How much is left to read. Of a transient stream, how much can be read without waiting. */
int position_remaining(Catalog *catalog, Stream *stream, Unit unit, int64_t *count);
