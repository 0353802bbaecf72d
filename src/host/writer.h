/* The writing half of a stream: a buffer over a port. It knows of no other stream.
 *
 * A write that is cut short (EAGAIN, EINTR) keeps its bytes for later. One that fails drops them,
 * and is remembered twice: until an operation on the stream returns the failure, and until the
 * program has been told in a way that it cannot overlook. */
#pragma once

#include "host/port.h"

/* How much is buffered at most. */
static inline size_t writer_limit(const Waiter *waiter) {
    return heap_share(&waiter->runtime->heap, 65536);
}

typedef struct {
    Bytes buffer;
    size_t window;  /* How far writer_try() may fill the buffer; zero sends writes the long way. */
    size_t sent;    /* How much of the buffer has been written. */
    int64_t offset; /* Where the first unsent byte goes, or PORT_NO_OFFSET for the end. */
    int unreturned; /* The errno of a failure that no operation has returned yet. */
    int lost;       /* The errno of a failure that the program has not been told of. */
    bool doubted;   /* Nothing is buffered until a write succeeds. */
    bool has_moved; /* Its position was set after the latest write. */
    Port port;
} Writer;

/* Adds the text, and a newline if `ends_line`, if that takes nothing but copying. */
ALWAYS_INLINE bool writer_try(Writer *writer, Text text, bool ends_line) {
    size_t count = writer->buffer.count + text.length;
    if (UNLIKELY(count >= writer->window)) {
        return false;
    }
    char *end = text_copy(writer->buffer.items + writer->buffer.count, text);
    *end = '\n';
    writer->buffer.count = count + ends_line;
    return true;
}

static inline size_t writer_unsent(const Writer *writer) {
    return writer->buffer.count - writer->sent;
}

/* Accepts the text whatever its size, unless writing it fails, and then opens the window. */
void writer_add(Writer *writer, const Waiter *waiter, Text text, bool ends_line);

/* Writes out the buffer and closes the window. Returns 0 unless that is cut short. Never unwinds.
 */
int writer_flush(Writer *writer, const Waiter *waiter);

void writer_fail(Writer *writer, int problem);

/* The failure that no operation has returned yet, or 0. The caller is to return it. */
static inline int writer_take_failure(Writer *writer) {
    int problem = writer->unreturned;
    writer->unreturned = 0;
    return problem;
}
