/* Operations on streams. Each side opens when it is first used.
 *
 * A function that returns an int gives 0 or a problem: an errno, or one of those below. EINTR means
 * that waiting was given up so that a CALL ON HALT trap can run. All may unwind as host.h says. */
#pragma once

#include "host/catalog.h"

enum {
    STREAM_AT_END = READER_AT_END,
    STREAM_OUT_OF_BOUNDS = -2,
    STREAM_TRANSIENT = -3, /* It has no positions. */
};

const char *stream_describe(int problem);

static inline bool stream_is_open(const Stream *stream) {
    return stream->reader.port.kind != PORT_CLOSED || stream->writer.port.kind != PORT_CLOSED;
}

/* The errno of output that was lost without the program's knowing, or 0. */
static inline int stream_loss(const Stream *stream) {
    return stream->writer.lost != 0 ? stream->writer.lost : stream->refusal;
}

/* Opens a side if need be. Once the reading side is ready, its file holds all that was written. */
int stream_ready(Catalog *catalog, Stream *stream, Side side);

/* Makes the writing side ready and, if it is a file that the program named, empties it. */
int stream_replace(Catalog *catalog, Stream *stream);

/* Ends a file that the program named, and is open for writing, at its write position. */
int stream_truncate(Catalog *catalog, Stream *stream);

/* Waits until there is a byte to read. */
int stream_await(Catalog *catalog, Stream *stream);

/* Waits until a side that is ready has so many. */
int stream_await_bytes(Catalog *catalog, Stream *stream, size_t count);

/* The same for lines, so that taking them cannot be pending half way. Taking tells any problem. */
void stream_await_lines(Catalog *catalog, Stream *stream, uint64_t count);

/* These two always give a string: what there was, or nothing if they are interrupted. A last line
 * needs no newline, but fewer characters than were asked for is STREAM_AT_END. */
int stream_read_line(Catalog *catalog, Stream *stream, Value *line);
int stream_read(Catalog *catalog, Stream *stream, size_t count, Value *characters);

/* A failure may be that of an earlier write. writer_try() is the fast path to this. */
int stream_write(Catalog *catalog, Stream *stream, Text text, bool ends_line);

int stream_flush(Catalog *catalog, Stream *stream);

/* Flushes, and closes any but a standard stream. Unless that fails, the stream may be freed. */
int stream_close(Catalog *catalog, Stream *stream);

/* Raises error 48.1 for a failed write, which counts as telling the program. */
noreturn void stream_abort(Catalog *catalog, Stream *stream, int problem);
