/* Binding DD names to files, and updating lines in place. */
#include "host/dataset.h"

#include "host/position.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    DD_NAME_LIMIT = 64
};

const char *dataset_describe(int problem) {
    switch (problem) {
    case DATASET_UNBOUND:
        return "No environment variable of that name says which file it is";
    case DATASET_NOTHING_READ:
        return "No line has been read for update since the last was written";
    case DATASET_LINE_PASSED:
        return "That line has been passed; close the file with FINIS to go back";
    default:
        return stream_describe(problem);
    }
}

/* Names */

static bool is_path(Text name) {
    return memchr(name.bytes, '/', name.length) != NULL ||
           memchr(name.bytes, '.', name.length) != NULL;
}

/* Empty if the name is not bound. */
static Text path_of(const EnvironmentVariables *variables, Text name) {
    if (is_path(name)) {
        return name;
    }
    if (name.length > DD_NAME_LIMIT) {
        return text_of("");
    }
    char prefixed[DD_NAME_LIMIT + 3] = "DD_";
    for (size_t index = 0; index < name.length; index++) {
        prefixed[index + 3] = text_upper(name.bytes[index]);
    }
    const Text spellings[] = {{prefixed, name.length + 3}, {prefixed + 3, name.length}, name};
    for (size_t index = 0; index < COUNT_OF(spellings); index++) {
        const char *path = environment_get(variables, spellings[index]);
        if (path != NULL) {
            return text_of(path);
        }
    }
    return text_of("");
}

Dataset *dataset_find(Catalog *catalog, const Datasets *datasets, Text name) {
    Dataset *dataset = datasets->open;
    for (; dataset != NULL; dataset = dataset->next) {
        Text known = TEXT(catalog->waiter.runtime, dataset->name);
        bool matches = known.length == name.length;
        for (size_t index = 0; matches && index < name.length; index++) {
            matches = known.bytes[index] == name.bytes[index] ||
                      (known.bytes[index] == text_upper(name.bytes[index]) && !is_path(name));
        }
        if (matches) {
            break;
        }
    }
    return dataset;
}

/* Opening */

typedef struct {
    Catalog *catalog;
    Stream *stream;
    Access access;
    bool appends;
    int problem;
} Opening;

static void open_sides(void *context) {
    Opening *opening = context;
    Catalog *catalog = opening->catalog;
    Stream *stream = opening->stream;
    if (opening->access == ACCESS_WRITE) {
        opening->problem = opening->appends ? stream_ready(catalog, stream, SIDE_WRITE)
                                            : stream_replace(catalog, stream);
        return;
    }
    opening->problem = stream_ready(catalog, stream, SIDE_READ);
    if (opening->problem == 0 && opening->access == ACCESS_UPDATE) {
        opening->problem = stream->reader.port.kind == PORT_FILE
                               ? stream_ready(catalog, stream, SIDE_WRITE)
                               : STREAM_TRANSIENT;
    }
}

int dataset_open(Catalog *catalog, Datasets *datasets, const EnvironmentVariables *variables,
                 Text name, Access access) {
    Runtime *runtime = catalog->waiter.runtime;
    if (!is_path(name)) {
        grants_require(runtime, GRANT_ENVIRONMENT);
    }
    Text path = path_of(variables, name);
    bool appends = path.length >= 2 && text_is((Text){path.bytes, 2}, ">>");
    path = text_between(path.bytes + (appends ? 2 : 0), text_end(path));
    if (path.length == 0) {
        return DATASET_UNBOUND;
    }
    Value file = string_from_text(runtime, path);
    Opening opening = {catalog, catalog_enter_private(catalog, file), access, appends};
    value_release(runtime, file);
    Unwind reason = fault_protect(&runtime->fault, open_sides, &opening);
    if (reason != UNWIND_NONE || opening.problem != 0) {
        if (!opening.stream->is_standard) {
            stream_close(catalog, opening.stream);
        }
        if (reason != UNWIND_NONE) {
            fault_unwind(&runtime->fault, reason);
        }
        return opening.problem;
    }
    Value given = string_from_text(runtime, name);
    Dataset *dataset = heap_allocate(&runtime->heap, sizeof *dataset);
    *dataset = (Dataset){is_path(name) ? value_retain(given) : string_upper(runtime, given), access,
                         opening.stream, .latest = {-1}, .next = datasets->open};
    value_release(runtime, given);
    datasets->open = dataset;
    return 0;
}

/* Lines */

int dataset_skip_to(Catalog *catalog, Dataset *dataset, int64_t line) {
    Stream *stream = dataset->stream;
    int64_t current = 0;
    int problem = position_get(catalog, stream, SIDE_READ, UNIT_LINE, &current);
    if (problem != 0 || line < current) {
        return problem != 0 ? problem : DATASET_LINE_PASSED;
    }
    problem = position_set(catalog, stream, SIDE_READ, UNIT_LINE, line);
    if (problem == STREAM_OUT_OF_BOUNDS) {
        reader_seek(&stream->reader, reader_size(&stream->reader));
        return STREAM_AT_END;
    }
    return problem;
}

int dataset_read(Catalog *catalog, Dataset *dataset, Value *line) {
    Runtime *runtime = catalog->waiter.runtime;
    Reader *reader = &dataset->stream->reader;
    int64_t offset = reader_offset(reader);
    *line = reader_take_line(runtime, reader, 0);
    int problem = *line != VALUE_NONE ? 0 : stream_read_line(catalog, dataset->stream, line);
    if (problem == 0 && dataset->access == ACCESS_UPDATE) {
        dataset->latest = (Edit){offset, string_length(runtime, *line)};
    }
    return problem;
}

int dataset_write(Catalog *catalog, Dataset *dataset, Value line) {
    Runtime *runtime = catalog->waiter.runtime;
    if (dataset->access == ACCESS_WRITE) {
        Text text = TEXT(runtime, line);
        return writer_try(&dataset->stream->writer, text, true)
                   ? 0
                   : stream_write(catalog, dataset->stream, text, true);
    }
    if (dataset->latest.offset < 0) {
        return DATASET_NOTHING_READ;
    }
    dataset->latest.line = line;
    VECTOR_PUSH(&runtime->heap, &dataset->edits, dataset->latest);
    value_retain(line);
    dataset->latest.offset = -1;
    return 0;
}

/* Closing */

/* `old`, the file from the first edit on, with the edits made. It is in the scratch space. */
static Text make_edited(Runtime *runtime, const Dataset *dataset, Text old) {
    Bytes *edited = &runtime->scratch;
    edited->count = 0;
    const char *at = old.bytes;
    for (size_t index = 0; index < dataset->edits.count; index++) {
        const Edit *edit = &dataset->edits.items[index];
        const char *replaced = old.bytes + (edit->offset - dataset->edits.items[0].offset);
        vector_append_text(&runtime->heap, edited, text_between(at, replaced));
        vector_append_text(&runtime->heap, edited, TEXT(runtime, edit->line));
        at = replaced + edit->length;
    }
    vector_append_text(&runtime->heap, edited, text_between(at, text_end(old)));
    return vector_text(edited);
}

/* Makes `text` all that follows `start`. */
static int put_tail(Catalog *catalog, Writer *writer, int64_t start, Text text) {
    int64_t size = start + (int64_t)text.length;
    catalog_claim_file(catalog, writer, start);
    int problem = port_write(&writer->port, &catalog->waiter, &text, start);
    return problem == 0 && ftruncate(writer->port.descriptor, size) != 0 ? errno : problem;
}

/* Memory and room are claimed first, so that a lack of either leaves the file as it was. After any
 * other failure the old text is put back, if the system will take it. */
static int rewrite(Catalog *catalog, const Dataset *dataset, Text old) {
    int64_t start = dataset->edits.items[0].offset;
    int64_t old_size = start + (int64_t)old.length;
    const Edit *last = &VECTOR_LAST(&dataset->edits);
    if (last->offset + (int64_t)last->length > old_size) {
        return ESTALE;
    }
    int problem = position_set(catalog, dataset->stream, SIDE_WRITE, UNIT_CHARACTER, start + 1);
    if (problem != 0) {
        return problem;
    }
    Writer *writer = &dataset->stream->writer;
    Text edited = make_edited(catalog->waiter.runtime, dataset, old);
    if (edited.length > old.length &&
        fallocate(writer->port.descriptor, 0, 0, start + (int64_t)edited.length) != 0 &&
        errno != EOPNOTSUPP) {
        problem = errno;
        return ftruncate(writer->port.descriptor, old_size) == 0 ? problem : errno;
    }
    problem = put_tail(catalog, writer, start, edited);
    if (problem != 0) {
        put_tail(catalog, writer, start, old);
    }
    return problem;
}

typedef struct {
    Catalog *catalog;
    Dataset *dataset;
} Update;

/* A failure is left with the stream, as that of any late write is. */
static void make_edits(void *context) {
    Catalog *catalog = ((Update *)context)->catalog;
    Dataset *dataset = ((Update *)context)->dataset;
    Runtime *runtime = catalog->waiter.runtime;
    Stream *stream = dataset->stream;
    Value old = VALUE_EMPTY;
    int64_t first = dataset->edits.items[0].offset + 1;
    int problem = position_set(catalog, stream, SIDE_READ, UNIT_CHARACTER, first);
    problem = problem != 0 ? problem : stream_read(catalog, stream, VALUE_INTEGER_MAX, &old);
    problem = problem == STREAM_AT_END ? rewrite(catalog, dataset, TEXT(runtime, old)) : problem;
    value_release(runtime, old);
    if (problem != 0) {
        writer_fail(&stream->writer, problem);
    }
}

/* An interrupt must not leave the file half rewritten. */
static void settle(Catalog *catalog, Dataset *dataset) {
    Runtime *runtime = catalog->waiter.runtime;
    bool defers_halt = runtime->defers_halt;
    runtime->defers_halt = true;
    if (dataset->edits.count > 0 &&
        fault_protect(&runtime->fault, make_edits, &(Update){catalog, dataset}) != UNWIND_NONE) {
        writer_fail(&dataset->stream->writer, ENOMEM);
    }
    runtime->defers_halt = defers_halt;
    for (size_t index = 0; index < dataset->edits.count; index++) {
        value_release(runtime, dataset->edits.items[index].line);
    }
    VECTOR_FREE(&runtime->heap, &dataset->edits);
}

int dataset_close(Catalog *catalog, Datasets *datasets, Dataset *dataset) {
    settle(catalog, dataset);
    int problem = stream_close(catalog, dataset->stream);
    Dataset **link = &datasets->open;
    while (*link != dataset) {
        link = &(*link)->next;
    }
    *link = dataset->next;
    value_release(catalog->waiter.runtime, dataset->name);
    heap_free(catalog_heap(catalog), dataset, sizeof *dataset);
    return problem;
}

void dataset_finish(Catalog *catalog, Datasets *datasets) {
    for (Dataset *dataset = datasets->open; dataset != NULL; dataset = dataset->next) {
        settle(catalog, dataset);
    }
}
