/* Reading and writing when the buffer alone will not do: opening, waiting and flushing. */
#include "host/stream.h"

#include "base/scan.h"

#include <sys/stat.h>
#include <unistd.h>

const char *stream_describe(int problem) {
    switch (problem) {
    case 0:
        return "";
    case STREAM_AT_END:
        return "EOF";
    case STREAM_OUT_OF_BOUNDS:
        return "Position is outside the stream";
    case STREAM_TRANSIENT:
        return "Stream cannot be positioned";
    default:
        return strerror(problem);
    }
}

/* Whoever is to provide the input may be waiting for the output, so that is written first. With a
 * negative descriptor this only lets a slice of time pass. */
static int flush_and_wait(Catalog *catalog, int descriptor) {
    const Waiter *waiter = &catalog->waiter;
    int problem = catalog_flush(catalog);
    if (problem == 0 || problem == EAGAIN) {
        problem = wait_slice(waiter, &(struct pollfd){descriptor, POLLIN}, 1);
    }
    return problem == ETIMEDOUT ? 0 : wait_unwind(waiter, problem);
}

int stream_ready(Catalog *catalog, Stream *stream, Side side) {
    int problem = catalog_open(catalog, stream, side);
    while (problem == EAGAIN && (problem = flush_and_wait(catalog, -1)) == 0) {
        problem = catalog_open(catalog, stream, side);
    }
    if (problem == 0 && side == SIDE_READ && stream->reader.port.kind == PORT_FILE) {
        catalog_flush_file(catalog, stream->reader.port.identity);
        /* The file lacks some of what was written, and the program does not know that yet. */
        problem = stream->writer.unreturned;
    }
    return problem;
}

static int cut(Catalog *catalog, Stream *stream, int64_t size) {
    Writer *writer = &stream->writer;
    if (writer->port.kind != PORT_FILE || stream->is_standard) {
        return 0;
    }
    writer_flush(writer, &catalog->waiter);
    catalog_claim_file(catalog, writer, size);
    int descriptor = writer->port.descriptor;
    /* After a cut to nothing, even of a new file, ext4 makes closing wait for the disk. */
    struct stat status;
    if (fstat(descriptor, &status) == 0 && status.st_size == size) {
        futimens(descriptor, NULL);
        return 0;
    }
    return ftruncate(descriptor, size) == 0 || errno == EINVAL ? 0 : errno;
}

int stream_replace(Catalog *catalog, Stream *stream) {
    int problem = stream_ready(catalog, stream, SIDE_WRITE);
    return problem != 0 ? problem : cut(catalog, stream, 0);
}

int stream_truncate(Catalog *catalog, Stream *stream) {
    const Writer *writer = &stream->writer;
    return writer->offset != PORT_NO_OFFSET
               ? cut(catalog, stream, writer->offset + (int64_t)writer_unsent(writer))
               : 0;
}

/* Reading */

static int fill(Catalog *catalog, Stream *stream) {
    Reader *reader = &stream->reader;
    for (;;) {
        int problem = reader_fill(catalog_heap(catalog), reader);
        if (problem != EAGAIN) {
            return problem;
        }
        if (reader->port.kind == PORT_CALLBACK ||
            (stream->is_standard && wait_is_hurried(&catalog->waiter))) {
            catalog_flush(catalog);
            wait_unwind(&catalog->waiter, problem);
        }
        problem = flush_and_wait(catalog, reader->port.descriptor);
        if (problem != 0) {
            return problem;
        }
    }
}

int stream_await(Catalog *catalog, Stream *stream) {
    if (reader_available(&stream->reader) > 0) {
        return 0;
    }
    int problem = stream_ready(catalog, stream, SIDE_READ);
    return problem != 0 ? problem : fill(catalog, stream);
}

int stream_await_bytes(Catalog *catalog, Stream *stream, size_t count) {
    int problem = 0;
    while (problem == 0 && reader_available(&stream->reader) < count) {
        runtime_poll(catalog->waiter.runtime);
        problem = fill(catalog, stream);
    }
    return problem;
}

void stream_await_lines(Catalog *catalog, Stream *stream, uint64_t count) {
    Reader *reader = &stream->reader;
    size_t searched = 0;
    do {
        Text unread = reader_unread(reader);
        size_t found =
            scan_count_byte(text_between(unread.bytes + searched, text_end(unread)), '\n');
        count -= found < count ? found : count;
        searched = unread.length;
    } while (count > 0 && stream_await_bytes(catalog, stream, searched + 1) == 0);
}

/* Ends a read that could not be completed. A terminal may be read again once its end is told. */
static Value take_remainder(Runtime *runtime, Reader *reader, int problem) {
    if (problem != STREAM_AT_END) {
        return VALUE_EMPTY;
    }
    reader->ended &= reader_available(reader) > 0;
    return reader_take(runtime, reader, reader_available(reader));
}

int stream_read_line(Catalog *catalog, Stream *stream, Value *line) {
    Runtime *runtime = catalog->waiter.runtime;
    Reader *reader = &stream->reader;
    int problem = stream_ready(catalog, stream, SIDE_READ);
    while (problem == 0) {
        int64_t searched = reader->searched_to - reader_offset(reader);
        *line = reader_take_line(runtime, reader, searched > 0 ? (size_t)searched : 0);
        if (*line != VALUE_NONE) {
            return 0;
        }
        reader->searched_to = reader->end_offset;
        if (searched > 0) {
            runtime_poll(runtime);
        }
        problem = fill(catalog, stream);
    }
    *line = take_remainder(runtime, reader, problem);
    return *line != VALUE_EMPTY ? 0 : problem;
}

int stream_read(Catalog *catalog, Stream *stream, size_t count, Value *characters) {
    Runtime *runtime = catalog->waiter.runtime;
    Reader *reader = &stream->reader;
    int problem = stream_ready(catalog, stream, SIDE_READ);
    if (problem == 0 && (*characters = reader_take_bulk(runtime, reader, count)) != VALUE_NONE) {
        return 0;
    }
    problem = problem != 0 ? problem : stream_await_bytes(catalog, stream, count);
    *characters = problem == 0 ? reader_take(runtime, reader, count)
                               : take_remainder(runtime, reader, problem);
    return problem;
}

/* Writing */

/* Whether someone is likely to be watching, so that each write should be seen at once. */
static bool is_watched(const Catalog *catalog, const Stream *stream) {
    return stream->is_unbuffered || stream->writer.port.kind == PORT_TERMINAL ||
           stream == &catalog->standard[STANDARD_ERROR];
}

/* Does all that may be pending, so that the write itself can be accepted whole. An interrupt that
 * is deferred leaves the output in the buffer. */
static void make_way(Catalog *catalog, Stream *stream, size_t length) {
    const Waiter *waiter = &catalog->waiter;
    Writer *writer = &stream->writer;
    if (is_watched(catalog, stream)) {
        wait_unwind(waiter, writer_flush(&catalog->standard[STANDARD_OUTPUT].writer, waiter));
    }
    if (writer->buffer.count + length >= writer_limit(waiter)) {
        wait_unwind(waiter, writer_flush(writer, waiter));
    }
    if (writer->port.kind == PORT_FILE) {
        catalog_claim_file(catalog, writer, writer->offset);
    }
}

/* The line is joined in the writer's buffer, which is taken away meanwhile in case the callback
 * makes the instance write again. */
static int call_back(Catalog *catalog, Stream *stream, Text text, bool ends_line) {
    Heap *heap = catalog_heap(catalog);
    Writer *writer = &stream->writer;
    Bytes line = {0};
    if (ends_line) {
        VECTOR_RESERVE(heap, &writer->buffer, text.length + 1);
        line = writer->buffer;
        writer->buffer = (Bytes){0};
        *text_copy(line.items, text) = '\n';
        text = (Text){line.items, text.length + 1};
    }
    int problem =
        port_call_back(&writer->port, stream == &catalog->standard[STANDARD_ERROR], text, true);
    if (writer->buffer.capacity == 0 && line.capacity <= writer_limit(&catalog->waiter)) {
        writer->buffer = line;
    } else {
        VECTOR_FREE(heap, &line);
    }
    if (wait_unwind(&catalog->waiter, problem) != 0) {
        writer->lost = problem;
    }
    return problem;
}

int stream_write(Catalog *catalog, Stream *stream, Text text, bool ends_line) {
    Writer *writer = &stream->writer;
    int problem = stream_ready(catalog, stream, SIDE_WRITE);
    if (problem != 0) {
        return problem;
    }
    if (writer->port.kind == PORT_CALLBACK) {
        return call_back(catalog, stream, text, ends_line);
    }
    make_way(catalog, stream, text.length);
    writer->has_moved = false;
    if (writer->unreturned == 0) {
        writer_add(writer, &catalog->waiter, text, ends_line);
    }
    if (writer->doubted || is_watched(catalog, stream)) {
        writer_flush(writer, &catalog->waiter);
    }
    return writer_take_failure(writer);
}

int stream_flush(Catalog *catalog, Stream *stream) {
    int problem = wait_unwind(&catalog->waiter, writer_flush(&stream->writer, &catalog->waiter));
    return problem != 0 ? problem : writer_take_failure(&stream->writer);
}

int stream_close(Catalog *catalog, Stream *stream) {
    int problem = stream_flush(catalog, stream);
    if (problem == EINTR || stream->is_standard) {
        return problem;
    }
    catalog_close(catalog, stream);
    int closing_problem = writer_take_failure(&stream->writer);
    problem = problem != 0 ? problem : closing_problem;
    stream->problem = problem;
    if (problem == 0 && stream_loss(stream) == 0) {
        catalog_remove(catalog, stream);
    }
    return problem;
}

void stream_abort(Catalog *catalog, Stream *stream, int problem) {
    Runtime *runtime = catalog->waiter.runtime;
    TextBuffer buffer;
    const Text parts[] = {text_of("cannot write to "), catalog_name(catalog, stream, &buffer),
                          text_of(": "), text_of(stream_describe(problem))};
    runtime->scratch.count = 0;
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        vector_append_text(&runtime->heap, &runtime->scratch, parts[index]);
    }
    stream->writer.lost = 0;
    FAULT_RAISE(&runtime->fault, ERROR(48, 1), vector_text(&runtime->scratch));
}
