/* Filling a reader's buffer. Reads start small and double, so that a small file, or a jump within a
 * large one, costs one page, and a long run costs few system calls. */
#include "host/reader.h"

#include <fcntl.h>

enum {
    SMALLEST_READ = 4096,
    LARGEST_READ = 65536,
    PIPE_READ = 2 * LARGEST_READ, /* From a pipe whose writer keeps it full. */
    PIPE_CAPACITY = 4 * PIPE_READ,
};

/* Drops what has been read, and leaves room for the next read. */
static void make_room(Heap *heap, Reader *reader) {
    Bytes *buffer = &reader->buffer;
    Text unread = reader_unread(reader);
    if (reader->next > 0) {
        memmove(buffer->items, unread.bytes, unread.length);
        buffer->count = unread.length;
        reader->next = 0;
    }
    if (buffer->count == 0 && buffer->capacity > 4 * LARGEST_READ) {
        VECTOR_FREE(heap, buffer);
    }
    reader->read_size = heap_share(heap, size_max(reader->read_size, SMALLEST_READ));
    VECTOR_RESERVE(heap, buffer, reader->read_size);
}

/* Each read from a full pipe has to wake its writer, so it pays to make fewer and larger ones. The
 * pipe holds several, so that there is no wait for the writer. A refusal only costs time. */
static void widen_pipe(Reader *reader) {
#ifdef F_SETPIPE_SZ
    if (fcntl(reader->port.descriptor, F_GETPIPE_SZ) < PIPE_CAPACITY) {
        fcntl(reader->port.descriptor, F_SETPIPE_SZ, PIPE_CAPACITY);
    }
#endif
    reader->read_size = PIPE_READ;
}

int reader_fill(Heap *heap, Reader *reader) {
    if (reader->ended) {
        return READER_AT_END;
    }
    make_room(heap, reader);
    Bytes *buffer = &reader->buffer;
    size_t count = 0;
    int problem = port_read(&reader->port, buffer->items + buffer->count, reader->read_size,
                            reader->end_offset, &count);
    if (problem != 0) {
        return problem;
    }
    buffer->count += count;
    reader->end_offset += (int64_t)count;
    reader->known_size = 0;
    if (count == reader->read_size && count < LARGEST_READ) {
        reader->read_size *= 2;
    } else if (count == LARGEST_READ && reader->read_size == count &&
               reader->port.kind == PORT_PIPE) {
        widen_pipe(reader);
    }
    if (count > 0) {
        return 0;
    }
    /* A file may grow, so it is always asked again; a terminal would wait for a second Ctrl-D. */
    reader->ended = reader->port.kind != PORT_FILE;
    if (buffer->count == 0) {
        VECTOR_FREE(heap, buffer);
    }
    return READER_AT_END;
}

Value reader_take_bulk(Runtime *runtime, Reader *reader, size_t count) {
    if (count <= LARGEST_READ || reader->port.kind != PORT_FILE) {
        return VALUE_NONE;
    }
    int64_t offset = reader_offset(reader);
    if (reader_size(reader) - offset < (int64_t)count) {
        return VALUE_NONE;
    }
    StringDraft draft;
    char *bytes = string_begin(runtime, &draft, count);
    size_t filled = 0;
    for (size_t added = 1; filled < count && added > 0; filled += added) {
        port_read(&reader->port, bytes + filled, count - filled, offset + (int64_t)filled, &added);
    }
    Value taken = string_finish(runtime, &draft);
    if (filled < count) {
        value_release(runtime, taken);
        return VALUE_NONE;
    }
    reader_seek(reader, offset + (int64_t)count);
    return taken;
}

static void restart_at(Reader *reader, int64_t offset) {
    reader->buffer.count = 0;
    reader->next = 0;
    reader->end_offset = offset;
    reader->searched_to = 0;
    reader->read_size = 0;
}

void reader_seek(Reader *reader, int64_t offset) {
    int64_t start_offset = reader->end_offset - (int64_t)reader->buffer.count;
    if (offset < start_offset || offset > reader->end_offset) {
        restart_at(reader, offset);
        return;
    }
    reader->next = (size_t)(offset - start_offset);
    reader->searched_to = 0;
}

int64_t reader_size(Reader *reader) {
    if (reader->known_size == 0 || reader_available(reader) == 0) {
        reader->known_size = port_size(&reader->port);
    }
    return reader->known_size;
}

void reader_forget(Reader *reader, int64_t offset) {
    reader->known_size = 0;
    reader->counted_size = 0;
    if (reader->end_offset > offset) {
        restart_at(reader, reader_offset(reader));
    }
    if (reader->read_mark.offset > offset) {
        reader->read_mark = (LineMark){0};
    }
    if (reader->far_mark.offset > offset) {
        reader->far_mark = (LineMark){0};
    }
}

void reader_release(Heap *heap, Reader *reader) {
    reader_forget(reader, 0);
    VECTOR_FREE(heap, &reader->buffer);
}
