/* Finding streams, and keeping those of one file in step.
 *
 * Programs seldom close what they read, so the files least recently used are set aside when there
 * are too many, and opened again when next used. That also bounds every walk of the active list. */
#include "host/catalog.h"

#include "host/file.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    SMALLEST_TABLE = 8,
    FEW_ACTIVE = 8,
    MOST_ACTIVE = 256,
};

static const struct {
    char name[9];
    char word[7];
    char bracketed[9];
    char device[12];
} standard_names[STANDARD_COUNT] = {
    {"<stdin>", "STDIN", "<STDIN>", "/dev/stdin"},
    {"<stdout>", "STDOUT", "<STDOUT>", "/dev/stdout"},
    {"<stderr>", "STDERR", "<STDERR>", "/dev/stderr"},
};

static Stream closed_stream(Value name) {
    return (Stream){.reader = {.port = PORT_NONE},
                    .writer = {.port = PORT_NONE, .offset = PORT_NO_OFFSET},
                    .name = name};
}

static void activate(Catalog *catalog, Stream *stream) {
    if (!stream->is_active) {
        stream->is_active = true;
        stream->next_active = catalog->active;
        catalog->active = stream;
        catalog->active_count++;
    }
}

static Stream *default_stream(Catalog *catalog, Side side) {
    return &catalog->standard[side == SIDE_READ ? STANDARD_INPUT : STANDARD_OUTPUT];
}

static void forget_recent(Catalog *catalog, Side side) {
    value_store(catalog->waiter.runtime, &catalog->recent[side].name, VALUE_NONE);
    catalog->recent[side].stream = default_stream(catalog, side);
}

static Port standard_port(const Catalog *catalog, int descriptor, bool has_callback) {
    return has_callback || descriptor < 0
               ? (Port){descriptor, PORT_CALLBACK, .callbacks = &catalog->callbacks}
               : (Port){descriptor, PORT_UNEXAMINED};
}

void catalog_init(Catalog *catalog, Runtime *runtime, const HostOptions *options) {
    const int descriptors[STANDARD_COUNT] = {options->input, options->output, options->error};
    *catalog =
        (Catalog){.waiter = {runtime, options->never_waits}, .callbacks = options->callbacks};
    for (int index = STANDARD_COUNT - 1; index >= 0; index--) {
        Stream *stream = &catalog->standard[index];
        *stream = closed_stream(VALUE_EMPTY);
        stream->is_standard = true;
        if (index == STANDARD_INPUT) {
            stream->reader.port =
                standard_port(catalog, descriptors[index], options->callbacks.read != NULL);
        } else {
            stream->writer.port =
                standard_port(catalog, descriptors[index], options->callbacks.write != NULL);
        }
        activate(catalog, stream);
    }
    forget_recent(catalog, SIDE_READ);
    forget_recent(catalog, SIDE_WRITE);
}

/* Names */

static Stream **bucket_of(const Catalog *catalog, Text name) {
    uint64_t hash = text_hash(name, catalog->waiter.runtime->hash_seed);
    return &catalog->buckets[hash & (catalog->bucket_count - 1)];
}

Stream *catalog_find(Catalog *catalog, Value name, Side side) {
    Runtime *runtime = catalog->waiter.runtime;
    if (name == VALUE_NONE || name == VALUE_EMPTY) {
        return default_stream(catalog, side);
    }
    Text text = TEXT(runtime, name);
    Stream *stream = catalog->count > 0 ? *bucket_of(catalog, text) : NULL;
    for (; stream != NULL; stream = stream->next_in_bucket) {
        if (!stream->is_private &&
            (stream->name == name || text_equal(TEXT(runtime, stream->name), text))) {
            return stream;
        }
    }
    for (size_t index = 0; index < STANDARD_COUNT; index++) {
        if (text_is_word(text, standard_names[index].word) ||
            text_is_word(text, standard_names[index].bracketed) ||
            text_is(text, standard_names[index].device)) {
            return &catalog->standard[index];
        }
    }
    return NULL;
}

static void link_stream(Catalog *catalog, Stream *stream) {
    Stream **bucket = bucket_of(catalog, TEXT(catalog->waiter.runtime, stream->name));
    stream->next_in_bucket = *bucket;
    *bucket = stream;
}

static void grow_table(Catalog *catalog) {
    Stream **old_buckets = catalog->buckets;
    size_t old_count = catalog->bucket_count;
    size_t count = size_max(2 * old_count, SMALLEST_TABLE);
    catalog->buckets = heap_allocate_zeroed(catalog_heap(catalog), count * sizeof(Stream *));
    catalog->bucket_count = count;
    for (size_t index = 0; index < old_count; index++) {
        while (old_buckets[index] != NULL) {
            Stream *stream = old_buckets[index];
            old_buckets[index] = stream->next_in_bucket;
            link_stream(catalog, stream);
        }
    }
    heap_free(catalog_heap(catalog), old_buckets, old_count * sizeof(Stream *));
}

static Stream *add_stream(Catalog *catalog, Value name) {
    if (catalog->count == catalog->bucket_count) {
        grow_table(catalog);
    }
    Stream *stream = heap_allocate(catalog_heap(catalog), sizeof *stream);
    *stream = closed_stream(value_retain(name));
    link_stream(catalog, stream);
    catalog->count++;
    return stream;
}

Stream *catalog_enter_private(Catalog *catalog, Value name) {
    Stream *stream = catalog_find(catalog, name, SIDE_READ);
    if (stream == NULL || !stream->is_standard) {
        stream = add_stream(catalog, name);
        stream->is_private = true;
        stream->last_used = ++catalog->clock;
    }
    return stream;
}

Stream *catalog_enter_slowly(Catalog *catalog, Value name, Side side) {
    Stream *stream = catalog_find(catalog, name, side);
    if (stream == NULL) {
        stream = add_stream(catalog, name);
    }
    RecentStream *recent = &catalog->recent[side];
    recent->stream->last_used = ++catalog->clock;
    value_store(catalog->waiter.runtime, &recent->name, value_retain(name));
    recent->stream = stream;
    return stream;
}

void catalog_remove(Catalog *catalog, Stream *stream) {
    Runtime *runtime = catalog->waiter.runtime;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (catalog->recent[side].stream == stream) {
            forget_recent(catalog, side);
        }
    }
    Stream **link = bucket_of(catalog, TEXT(runtime, stream->name));
    while (*link != stream) {
        link = &(*link)->next_in_bucket;
    }
    *link = stream->next_in_bucket;
    catalog->count--;
    value_release(runtime, stream->name);
    heap_free(&runtime->heap, stream, sizeof *stream);
}

Text catalog_name(const Catalog *catalog, const Stream *stream, TextBuffer *buffer) {
    return stream->is_standard ? text_of(standard_names[stream - catalog->standard].name)
                               : string_text(catalog->waiter.runtime, stream->name, buffer);
}

void catalog_visit(Catalog *catalog, void (*visit)(Stream *stream, void *context), void *context) {
    for (size_t index = 0; index < STANDARD_COUNT; index++) {
        visit(&catalog->standard[index], context);
    }
    for (size_t index = 0; index < catalog->bucket_count; index++) {
        for (Stream *stream = catalog->buckets[index]; stream; stream = stream->next_in_bucket) {
            visit(stream, context);
        }
    }
}

/* Descriptors */

static void deactivate(Catalog *catalog, Stream *stream) {
    if (!stream->is_active) {
        return;
    }
    Writer *writer = &stream->writer;
    int problem = port_set_aside(&writer->port);
    if (problem != 0) {
        writer_fail(writer, problem);
    }
    VECTOR_FREE(catalog_heap(catalog), &writer->buffer);
    writer->window = 0;
    writer->sent = 0;
    port_set_aside(&stream->reader.port);
    reader_release(catalog_heap(catalog), &stream->reader);

    Stream **link = &catalog->active;
    while (*link != stream) {
        link = &(*link)->next_active;
    }
    *link = stream->next_active;
    catalog->active_count--;
    stream->is_active = false;
}

static bool can_set_aside(const Catalog *catalog, const Stream *stream) {
    return !stream->is_standard && stream->reader.port.kind <= PORT_FILE &&
           stream->writer.port.kind <= PORT_FILE && stream != catalog->recent[SIDE_READ].stream &&
           stream != catalog->recent[SIDE_WRITE].stream;
}

static bool set_one_aside(Catalog *catalog, const Stream *spared) {
    Stream *oldest = NULL;
    for (Stream *stream = catalog->active; stream != NULL; stream = stream->next_active) {
        if ((oldest == NULL || stream->last_used < oldest->last_used) && stream != spared &&
            can_set_aside(catalog, stream)) {
            oldest = stream;
        }
    }
    if (oldest != NULL) {
        writer_flush(&oldest->writer, &catalog->waiter);
        deactivate(catalog, oldest);
    }
    return oldest != NULL;
}

/* A stream may hold two descriptors, and half of the process's are left for other uses. */
static bool is_crowded(const Catalog *catalog) {
    struct rlimit limit;
    return catalog->active_count >= MOST_ACTIVE ||
           (catalog->active_count >= FEW_ACTIVE && getrlimit(RLIMIT_NOFILE, &limit) == 0 &&
            catalog->active_count >= limit.rlim_cur / 4);
}

static int open_flags(const Stream *stream, Side side) {
    if (side == SIDE_READ) {
        return O_RDONLY;
    }
    const Writer *writer = &stream->writer;
    return O_WRONLY | (writer->port.kind == PORT_CLOSED ? O_CREAT : 0) |
           (writer->offset == PORT_NO_OFFSET ? O_APPEND : 0);
}

static int open_named(Catalog *catalog, Stream *stream, Port *port, Side side) {
    Path path;
    int problem = file_path_of(catalog->waiter.runtime, stream->name, &path);
    if (problem != 0) {
        return problem;
    }
    if (!stream->is_active && is_crowded(catalog)) {
        set_one_aside(catalog, stream);
    }
    do {
        problem = port_open(port, path.bytes, open_flags(stream, side));
    } while (problem == EMFILE && set_one_aside(catalog, stream));
    if (problem == 0) {
        activate(catalog, stream);
        /* A device that takes nothing should say so at the first write, not at the close. */
        stream->writer.doubted |= side == SIDE_WRITE && port->kind == PORT_DEVICE;
    }
    return problem;
}

/* Standard input may be a file of which another process has read some. */
static void adopt_input_offset(Catalog *catalog) {
    Reader *reader = &catalog->standard[STANDARD_INPUT].reader;
    if (reader->port.kind == PORT_FILE) {
        off_t offset = lseek(reader->port.descriptor, 0, SEEK_CUR);
        reader_seek(reader, offset > 0 ? offset : 0);
    }
}

int catalog_open(Catalog *catalog, Stream *stream, Side side) {
    Port *port = side == SIDE_READ ? &stream->reader.port : &stream->writer.port;
    if (port->kind == PORT_UNEXAMINED) {
        int problem = port_examine(port);
        if (side == SIDE_READ) {
            adopt_input_offset(catalog);
        }
        return problem;
    }
    if (port->descriptor >= 0 || port->kind == PORT_CALLBACK) {
        return 0;
    }
    return stream->is_standard ? EBADF : open_named(catalog, stream, port, side);
}

void catalog_close(Catalog *catalog, Stream *stream) {
    deactivate(catalog, stream);
    Stream closed = closed_stream(stream->name);
    closed.writer.unreturned = stream->writer.unreturned;
    closed.writer.lost = stream->writer.lost;
    stream->reader = closed.reader;
    stream->writer = closed.writer;
    stream->is_unbuffered = false;
}

/* Keeping buffers true */

bool catalog_flush_file(Catalog *catalog, FileIdentity identity) {
    bool wrote = false;
    for (Stream *stream = catalog->active; stream != NULL; stream = stream->next_active) {
        if (port_is_file(&stream->writer.port, identity)) {
            wrote |= writer_unsent(&stream->writer) > 0;
            writer_flush(&stream->writer, &catalog->waiter);
        }
    }
    return wrote;
}

void catalog_claim_file(Catalog *catalog, const Writer *writer, int64_t offset) {
    FileIdentity identity = writer->port.identity;
    for (Stream *stream = catalog->active; stream != NULL; stream = stream->next_active) {
        if (&stream->writer != writer && port_is_file(&stream->writer.port, identity)) {
            writer_flush(&stream->writer, &catalog->waiter);
        }
        if (port_is_file(&stream->reader.port, identity)) {
            reader_forget(&stream->reader, offset);
        }
    }
}

int catalog_flush(Catalog *catalog) {
    int cut_short = 0;
    for (Stream *stream = catalog->active; stream != NULL; stream = stream->next_active) {
        int problem = writer_flush(&stream->writer, &catalog->waiter);
        cut_short = problem != 0 ? problem : cut_short;
    }
    return cut_short;
}

void catalog_lend_input(Catalog *catalog) {
    const Reader *reader = &catalog->standard[STANDARD_INPUT].reader;
    if (reader->port.kind == PORT_FILE) {
        lseek(reader->port.descriptor, reader_offset(reader), SEEK_SET);
    }
}

void catalog_refresh(Catalog *catalog) {
    for (Stream *stream = catalog->active; stream != NULL; stream = stream->next_active) {
        if (stream->reader.port.kind == PORT_FILE) {
            reader_forget(&stream->reader, 0);
        }
    }
    adopt_input_offset(catalog);
}
