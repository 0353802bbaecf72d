/* Emptying a writer's buffer, which starts small and doubles up to writer_limit(). */
#include "host/writer.h"

enum {
    SMALLEST_BUFFER = 128
};

void writer_fail(Writer *writer, int problem) {
    writer->unreturned = problem;
    writer->lost = problem;
    writer->doubted = true;
}

/* Leaves in `text` what is still to be written, which after a failure is nothing. */
static int transmit(Writer *writer, const Waiter *waiter, Text *text) {
    size_t length = text->length;
    int problem = port_write(&writer->port, waiter, text, writer->offset);
    if (writer->offset != PORT_NO_OFFSET) {
        writer->offset += (int64_t)(length - text->length);
    }
    if (problem == 0) {
        writer->doubted = false;
    } else if (!wait_was_cut_short(problem)) {
        writer_fail(writer, problem);
        text->length = 0;
        return 0;
    }
    return problem;
}

int writer_flush(Writer *writer, const Waiter *waiter) {
    writer->window = 0;
    if (writer_unsent(writer) == 0) {
        return 0;
    }
    Bytes *buffer = &writer->buffer;
    Text unsent = {buffer->items + writer->sent, writer_unsent(writer)};
    int problem = transmit(writer, waiter, &unsent);
    writer->sent = buffer->count - unsent.length;
    if (unsent.length == 0) {
        buffer->count = 0;
        writer->sent = 0;
    }
    if (unsent.length == 0 && buffer->capacity > 4 * writer_limit(waiter)) {
        VECTOR_FREE(&waiter->runtime->heap, buffer);
    }
    return problem;
}

void writer_add(Writer *writer, const Waiter *waiter, Text text, bool ends_line) {
    Bytes *buffer = &writer->buffer;
    if (text.length >= writer_limit(waiter) && buffer->count == 0) {
        transmit(writer, waiter, &text);
        if (writer->unreturned != 0) {
            return;
        }
    }
    size_t room = size_max(text.length + 1, buffer->capacity == 0 ? SMALLEST_BUFFER : 0);
    VECTOR_RESERVE(&waiter->runtime->heap, buffer, room);
    writer->window = buffer->capacity;
    writer_try(writer, text, ends_line);
    writer->window = size_min(buffer->capacity, writer_limit(waiter));
}
