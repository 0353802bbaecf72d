/* Open files, by name and position, and what has been read of the default input. A thaw only opens
 * files, and only those that are as they were. */
#include "vm/frozen/context.h"

#include "host/file.h"
#include "host/fingerprint.h"
#include "host/state.h"

enum {
    OPEN_FOR_READING = 1 << SIDE_READ,
    OPEN_FOR_WRITING = 1 << SIDE_WRITE,
    OPEN_UNBUFFERED = 1 << 2,
    OPEN_HAS_MOVED = 1 << 3,
    OPEN_DEVICE = 1 << 4, /* Such as /dev/null, which has no position and cannot have changed. */
    OPEN_LIMIT = 1 << 5,

    PROBLEM_LIMIT = 1 << 12,
};

typedef enum {
    INPUT_BUFFERED, /* It has no positions, so what was read ahead is kept. */
    INPUT_FILE,
    INPUT_KIND_COUNT
} InputKind;

#define OFFSET_LIMIT (UINT64_C(1) << 62)

/* Freezing */

static void put_fingerprint(WireOutput *output, Fingerprint fingerprint) {
    wire_put(output, fingerprint.kind);
    wire_put(output, fingerprint.size);
    wire_put(output, fingerprint.mark);
}

static noreturn void refuse_stream(Freezer *freezer, const Stream *stream, const char *problem) {
    TextBuffer buffer;
    Text name = catalog_name(&freezer->instance->host->catalog, stream, &buffer);
    FREEZER_REFUSE(freezer, "the stream \"%.*s\" %s", BUNDLE_QUOTED(name), problem);
}

static void check_output(Stream *stream, void *freezer) {
    if (writer_unsent(&stream->writer) > 0 || stream_loss(stream) != 0) {
        refuse_stream(freezer, stream, "has output that could not be written");
    }
}

static unsigned sides_of(const Stream *stream) {
    return (stream->reader.port.kind != PORT_CLOSED ? OPEN_FOR_READING : 0) |
           (stream->writer.port.kind != PORT_CLOSED ? OPEN_FOR_WRITING : 0);
}

/* Programs often remove a file that they have read to its end and not closed. */
static unsigned examine(Freezer *freezer, Stream *stream, Fingerprint *fingerprint) {
    unsigned sides = sides_of(stream);
    const Port *port = sides & OPEN_FOR_WRITING ? &stream->writer.port : &stream->reader.port;
    if (sides == 0 || port->kind == PORT_DEVICE) {
        return sides != 0 ? sides | OPEN_DEVICE : 0;
    }
    if (port->kind != PORT_FILE) {
        refuse_stream(freezer, stream, "is open on a pipe or a terminal");
    }
    Path path;
    int problem = file_path_of(&freezer->instance->runtime, stream->name, &path);
    if (problem == 0) {
        problem = fingerprint_take_named(path.bytes, port, FINGERPRINT_CONTENTS, fingerprint);
    }
    bool is_spent = problem == ENOENT && sides == OPEN_FOR_READING &&
                    reader_offset(&stream->reader) >= port_size(port);
    if (problem != 0 && !is_spent) {
        refuse_stream(freezer, stream, "is open on a file that its name no longer leads to");
    }
    return is_spent ? 0 : sides;
}

static void put_stream(Freezer *freezer, Stream *stream) {
    WireOutput *output = freezer->output;
    Fingerprint fingerprint = {0};
    unsigned flags = examine(freezer, stream, &fingerprint);
    pool_put(freezer, stream->name);
    wire_put_signed(output, stream->problem);
    wire_put(output, flags | (stream->is_unbuffered ? OPEN_UNBUFFERED : 0) |
                         (stream->writer.has_moved ? OPEN_HAS_MOVED : 0));
    if (flags != 0 && !(flags & OPEN_DEVICE)) {
        int64_t written = stream->writer.offset;
        put_fingerprint(output, fingerprint);
        wire_put(output, (uint64_t)reader_offset(&stream->reader));
        wire_put(output, written != PORT_NO_OFFSET ? (uint64_t)written + 1 : 0);
    }
}

static void put_named(Stream *stream, void *freezer) {
    if (!stream->is_standard && !stream->is_private) {
        put_stream(freezer, stream);
    }
}

static void put_standard(Freezer *freezer, Catalog *catalog) {
    WireOutput *output = freezer->output;
    for (size_t index = 0; index < STANDARD_COUNT; index++) {
        wire_put_signed(output, catalog->standard[index].problem);
        wire_put(output, catalog->standard[index].is_unbuffered);
    }
    const Reader *reader = &catalog->standard[STANDARD_INPUT].reader;
    if (reader->port.kind == PORT_FILE && reader_offset(reader) > 0) {
        wire_put(output, INPUT_FILE);
        put_fingerprint(output, fingerprint_take(reader->port.descriptor, FINGERPRINT_CONTENTS));
        wire_put(output, (uint64_t)reader_offset(reader));
    } else {
        wire_put(output, INPUT_BUFFERED);
        wire_put_text(output, reader->port.kind != PORT_FILE ? reader_unread(reader) : text_of(""));
    }
}

static void put_datasets(Freezer *freezer, Host *host) {
    for (const Dataset *dataset = host->datasets.open; dataset != NULL; dataset = dataset->next) {
        Stream *stream = dataset->stream;
        if (dataset->access == ACCESS_UPDATE) {
            refuse_stream(freezer, stream, "is open for EXECIO DISKRU");
        }
        pool_put(freezer, dataset->name);
        wire_put(freezer->output, dataset->access == ACCESS_WRITE);
        wire_put(freezer->output,
                 stream->is_standard ? (size_t)(stream - host->catalog.standard) + 1 : 0);
        if (!stream->is_standard) {
            put_stream(freezer, stream);
        }
    }
    pool_put(freezer, VALUE_NONE);
}

void files_freeze(Freezer *freezer) {
    Host *host = freezer->instance->host;
    catalog_flush(&host->catalog);
    catalog_visit(&host->catalog, check_output, freezer);
    put_standard(freezer, &host->catalog);
    catalog_visit(&host->catalog, put_named, freezer);
    pool_put(freezer, VALUE_NONE);
    put_datasets(freezer, host);
}

/* Thawing */

static Fingerprint take_fingerprint(WireInput *input) {
    Fingerprint fingerprint = {wire_take_below(input, FINGERPRINT_KIND_COUNT, "a fingerprint")};
    fingerprint.size = wire_take(input);
    fingerprint.mark = wire_take(input);
    return fingerprint;
}

static int take_problem(WireInput *input) {
    int64_t problem = wire_take_signed(input);
    wire_require(input, problem > -PROBLEM_LIMIT && problem < PROBLEM_LIMIT,
                 "a stream's state is out of range");
    return (int)problem;
}

static noreturn void reject_file(Thawer *thawer, const Stream *stream, const char *problem,
                                 const char *cause) {
    TextBuffer buffer;
    Text name = catalog_name(&thawer->instance->host->catalog, stream, &buffer);
    THAWER_REFUSE(thawer, "the file \"%.*s\" %s%s", BUNDLE_QUOTED(name), problem, cause);
}

/* Opening for writing would make a file that is missing. */
static void check_file(Thawer *thawer, const Stream *stream, bool is_device) {
    Path path;
    Fingerprint before =
        is_device ? (Fingerprint){FINGERPRINT_TIME} : take_fingerprint(thawer->input);
    Fingerprint now = {0};
    int problem = file_path_of(&thawer->instance->runtime, stream->name, &path);
    problem = problem != 0 ? problem : fingerprint_take_named(path.bytes, NULL, before.kind, &now);
    if (problem != 0 && problem != ESTALE) {
        reject_file(thawer, stream, "was open, and cannot be found: ", strerror(problem));
    }
    if (now.problem != 0 && before.kind != now.kind) {
        reject_file(thawer, stream, "was open, and cannot be read: ", strerror(now.problem));
    }
    if (is_device ? problem == 0 : problem != 0 || !fingerprint_matches(before, now)) {
        reject_file(thawer, stream, "has changed since the program was frozen", "");
    }
}

static void take_stream(Thawer *thawer, Stream *stream) {
    WireInput *input = thawer->input;
    thawer_require(thawer, !stream->is_standard && !stream_is_open(stream),
                   "a stream opened twice");
    stream->problem = take_problem(input);
    unsigned flags = (unsigned)wire_take_below(input, OPEN_LIMIT, "a stream's state");
    stream->is_unbuffered = flags & OPEN_UNBUFFERED;
    stream->writer.has_moved = flags & OPEN_HAS_MOVED;
    if (!(flags & (OPEN_FOR_READING | OPEN_FOR_WRITING))) {
        return;
    }
    check_file(thawer, stream, flags & OPEN_DEVICE);
    int64_t read = 0;
    if (!(flags & OPEN_DEVICE)) {
        read = (int64_t)wire_take_below(input, OFFSET_LIMIT, "a position in a file");
        int64_t written = (int64_t)wire_take_below(input, OFFSET_LIMIT, "a position in a file");
        stream->writer.offset = written != 0 ? written - 1 : PORT_NO_OFFSET;
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        int problem =
            flags >> side & 1 ? catalog_open(&thawer->instance->host->catalog, stream, side) : 0;
        if (problem != 0) {
            reject_file(thawer, stream, "cannot be opened again: ", strerror(problem));
        }
    }
    if (stream->reader.port.kind == PORT_FILE) {
        reader_seek(&stream->reader, read);
    }
}

/* One that had been read to its end may be followed by any other input. */
static void take_input_file(Thawer *thawer, Stream *stream) {
    Fingerprint before = take_fingerprint(thawer->input);
    uint64_t offset = wire_take_below(thawer->input, OFFSET_LIMIT, "a position in a file");
    const Port *port = &stream->reader.port;
    if (catalog_open(&thawer->instance->host->catalog, stream, SIDE_READ) == 0 &&
        port->kind == PORT_FILE &&
        fingerprint_matches(before, fingerprint_take(port->descriptor, before.kind))) {
        reader_seek(&stream->reader, (int64_t)offset);
    } else if (offset < before.size) {
        THAWER_REFUSE(thawer, "the program had read part of a file on its standard input, and "
                              "needs the same file there");
    }
}

static void take_standard(Thawer *thawer, Catalog *catalog) {
    WireInput *input = thawer->input;
    for (size_t index = 0; index < STANDARD_COUNT; index++) {
        catalog->standard[index].problem = take_problem(input);
        catalog->standard[index].is_unbuffered = wire_take_flag(input);
    }
    Stream *stream = &catalog->standard[STANDARD_INPUT];
    if (wire_take_below(input, INPUT_KIND_COUNT, "a kind of input") == INPUT_FILE) {
        take_input_file(thawer, stream);
        return;
    }
    Text unread = wire_take_text(input);
    if (unread.length == 0) {
        return;
    }
    /* A file's buffer must be true to the file, so this one is read as if it were a pipe. */
    Reader *reader = &stream->reader;
    if (catalog_open(catalog, stream, SIDE_READ) == 0 && reader->port.kind == PORT_FILE) {
        reader->port.kind = PORT_PIPE;
    }
    vector_append_text(catalog_heap(catalog), &reader->buffer, unread);
    reader->end_offset += (int64_t)unread.length;
}

static void take_datasets(Thawer *thawer, Host *host) {
    Runtime *runtime = &thawer->instance->runtime;
    Dataset **link = &host->datasets.open;
    for (Value name; (name = pool_take_optional(thawer)) != VALUE_NONE; link = &(*link)->next) {
        Dataset dataset = {name, wire_take_flag(thawer->input) ? ACCESS_WRITE : ACCESS_READ,
                           .latest = {-1}};
        size_t standard = wire_take_below(thawer->input, STANDARD_COUNT + 1, "a stream");
        if (standard != 0) {
            dataset.stream = &host->catalog.standard[standard - 1];
        } else {
            Value file = pool_take(thawer);
            dataset.stream = catalog_enter_private(&host->catalog, file);
            value_release(runtime, file);
            take_stream(thawer, dataset.stream);
        }
        *link = memcpy(heap_allocate(&runtime->heap, sizeof dataset), &dataset, sizeof dataset);
    }
}

void files_thaw(Thawer *thawer) {
    Host *host = thawer->instance->host;
    take_standard(thawer, &host->catalog);
    for (Value name; (name = pool_take_optional(thawer)) != VALUE_NONE;) {
        take_stream(thawer, catalog_enter(&host->catalog, name, SIDE_READ));
        value_release(&thawer->instance->runtime, name);
    }
    take_datasets(thawer, host);
}
