/* Reading and writing whole files, apart from any stream that the program has open on them. */
#include "builtins/typed/outside.h"
#include "host/transfer.h"

#define FAILED_READ "-8 OPEN ERROR"

enum {
    EXECIO_FAILURE = -12,
};

/* A name such as "stdin" means here what it does to LINEIN. */
static int with_stream(Runtime *runtime, Value name, TransferBody *body, void *context) {
    Catalog *catalog = streams_catalog(runtime);
    Stream *stream = name != VALUE_EMPTY ? catalog_find(catalog, name, SIDE_READ) : NULL;
    return stream != NULL && stream->is_standard ? body(catalog, stream, context)
                                                 : transfer_with(catalog, name, body, context);
}

/* If so the primitive will be run again, and must not have done half of its work. */
static bool may_be_pending(const Catalog *catalog, const Stream *stream, const Port *port) {
    bool may_be_hurried = port == &stream->reader.port && catalog->waiter.runtime->fuel.is_metered;
    return stream->is_standard &&
           (catalog->waiter.never_waits || port->kind == PORT_CALLBACK || may_be_hurried);
}

/* Reading */

typedef struct {
    int64_t skipped;
    int64_t wanted;
    Value lines;   /* Owned. */
    Value refused; /* Owned: a line that is not UTF-8, or zero. */
} Reading;

static bool is_utf8(Runtime *runtime, Value string) {
    if (unicode_is_ascii(runtime, string)) {
        return true;
    }
    TextBuffer buffer;
    Text text = string_text(runtime, string, &buffer);
    return utf8_valid_length(text) == text.length;
}

static int take_lines(Catalog *catalog, Stream *stream, void *context) {
    Runtime *runtime = catalog->waiter.runtime;
    Reading *reading = context;
    int problem = stream_ready(catalog, stream, SIDE_READ);
    if (problem == 0 && may_be_pending(catalog, stream, &stream->reader.port)) {
        stream_await_lines(catalog, stream, (uint64_t)reading->skipped + (uint64_t)reading->wanted);
    }
    while (problem == 0 && reading->wanted > 0) {
        Value line = reader_take_line(runtime, &stream->reader, 0);
        if (line == VALUE_NONE) {
            runtime_poll(runtime);
            problem = stream_read_line(catalog, stream, &line);
        }
        if (problem != 0 || reading->skipped-- > 0) {
            value_release(runtime, line);
        } else if (is_utf8(runtime, line)) {
            outside_append(runtime, &reading->lines, line);
            reading->wanted--;
        } else {
            reading->refused = line;
            return EILSEQ;
        }
    }
    return problem == STREAM_AT_END ? 0 : problem;
}

/* Leaves no lines if it fails. */
static int read_lines(Runtime *runtime, Value name, Reading *reading) {
    int problem = with_stream(runtime, name, take_lines, reading);
    if (problem != 0) {
        value_store(runtime, &reading->lines, 0);
    }
    if (reading->refused != 0) {
        outside_check(runtime, reading->refused);
    }
    return problem;
}

/* What a failed read gives, unless the program asked for a signal. */
static Value refuse_read(Runtime *runtime, Value name, Value policy, int problem) {
    TextBuffer buffer;
    Text text = string_text(runtime, name, &buffer);
    if (text_is_word(TEXT(runtime, policy), "RAISE")) {
        signals_raise(&runtime->fault, SIGNAL_ERROR, "cannot read \"%.*s\": %s",
                      SIGNALS_QUOTED(text), stream_describe(problem));
    }
    return string_from_text(runtime, text_of(FAILED_READ));
}

PRIMITIVE(rxfnsb, readlines) {
    int64_t first = (int64_t)arguments[1];
    int64_t most = (int64_t)arguments[2];
    Reading reading = {first > 1 ? first - 1 : 0, most > 0 ? most : INT64_MAX};
    int problem = read_lines(runtime, arguments[0], &reading);
    if (problem != 0) {
        outside_append(runtime, &reading.lines,
                       refuse_read(runtime, arguments[0], arguments[3], problem));
    }
    return reading.lines;
}

static int take_all(Catalog *catalog, Stream *stream, void *context) {
    int problem = stream_read(catalog, stream, VALUE_INTEGER_MAX, context);
    return problem == STREAM_AT_END ? 0 : problem;
}

PRIMITIVE(rxfnsb, loadtext) {
    Value whole = VALUE_EMPTY;
    int problem = with_stream(runtime, arguments[0], take_all, &whole);
    if (problem != 0) {
        return refuse_read(runtime, arguments[0], arguments[2], problem);
    }
    TextBuffer buffers[2];
    Text rest = string_text(runtime, outside_admit(runtime, whole), &buffers[0]);
    Text ending = string_text(runtime, arguments[1], &buffers[1]);
    Bytes *joined = &runtime->scratch;
    joined->count = 0;
    while (rest.length > 0) {
        vector_append_text(&runtime->heap, joined, reader_split_line(&rest));
        vector_append_text(&runtime->heap, joined, ending);
    }
    value_release(runtime, whole);
    return string_from_text(runtime, vector_text(joined));
}

PRIMITIVE(vm, read_file) {
    Value whole = VALUE_EMPTY;
    int problem = transfer_with(streams_catalog(runtime), arguments[0], take_all, &whole);
    if (problem == 0 && !is_utf8(runtime, whole)) {
        value_store(runtime, &whole, VALUE_EMPTY);
        problem = EILSEQ;
    }
    value_store(runtime, primitive_lent(arguments[1]), whole);
    return outside_reason(runtime, problem);
}

PRIMITIVE(vm, append_lines) {
    TextBuffer buffer;
    Text rest = string_text(runtime, arguments[1], &buffer);
    while (rest.length > 0) {
        outside_append(runtime, primitive_lent(arguments[0]),
                       string_from_text(runtime, reader_split_line(&rest)));
    }
    return 0;
}

/* Writing */

typedef struct {
    const Value *texts;
    size_t count;
    bool are_lines;
    bool appends;
} Writing;

static int put_at_once(Catalog *catalog, Stream *stream, const Writing *writing) {
    Runtime *runtime = catalog->waiter.runtime;
    Bytes *joined = &runtime->scratch;
    joined->count = 0;
    for (size_t index = 0; index < writing->count; index++) {
        vector_append_text(&runtime->heap, joined, TEXT(runtime, writing->texts[index]));
        vector_append_text(&runtime->heap, joined, (Text){"\n", writing->are_lines});
    }
    return stream_write(catalog, stream, vector_text(joined), false);
}

static int put_texts(Catalog *catalog, Stream *stream, void *context) {
    Runtime *runtime = catalog->waiter.runtime;
    const Writing *writing = context;
    if (may_be_pending(catalog, stream, &stream->writer.port)) {
        return put_at_once(catalog, stream, writing);
    }
    int problem = writing->appends ? stream_ready(catalog, stream, SIDE_WRITE)
                                   : stream_replace(catalog, stream);
    for (size_t index = 0; problem == 0 && index < writing->count; index++) {
        TextBuffer buffer;
        Text text = string_text(runtime, writing->texts[index], &buffer);
        if (!writer_try(&stream->writer, text, writing->are_lines)) {
            problem = stream_write(catalog, stream, text, writing->are_lines);
        }
    }
    return problem;
}

PRIMITIVE(vm, write_file) {
    Writing writing = {&arguments[1], 1, .appends = arguments[2]};
    return outside_reason(
        runtime, transfer_with(streams_catalog(runtime), arguments[0], put_texts, &writing));
}

PRIMITIVE(rxfnsb, erasefile) {
    Catalog *catalog = streams_catalog(runtime);
    Stream *open = catalog_find(catalog, arguments[0], SIDE_WRITE);
    if (open != NULL) {
        stream_close(catalog, open);
    }
    int problem = with_stream(runtime, arguments[0], put_texts, &(Writing){0});
    if (problem != 0) {
        outside_complain(runtime, "erase", arguments[0], problem);
    }
    return value_from_integer(problem != 0 ? -1 : 0);
}

/* EXECIO */

static int64_t count_of(Runtime *runtime, Value count) {
    if (count <= VALUE_INTEGER_MAX) {
        return value_integer(count);
    }
    TextBuffer buffer;
    Text text = string_text(runtime, count, &buffer);
    if (!text_is(text, "*")) {
        signals_raise(&runtime->fault, SIGNAL_INVALID_ARGUMENTS,
                      "EXECIO's count must be * or a whole number from 0; found \"%.*s\"",
                      SIGNALS_QUOTED(text));
    }
    return INT64_MAX;
}

static bool is_either(Text text, const char *one, const char *other) {
    return text_is_word(text, one) || text_is_word(text, other);
}

/* Gives the number of lines that were moved. */
PRIMITIVE(rxfnsb, _execio) {
    int64_t count = count_of(runtime, arguments[0]);
    TextBuffer buffer;
    Text operation = string_text(runtime, arguments[1], &buffer);
    Value *lines = primitive_lent(arguments[3]);
    bool reads = is_either(operation, "DISKR", "READ");
    bool appends = is_either(operation, "DISKA", "APPEND");
    if (!reads && !appends && !is_either(operation, "DISKW", "WRITE")) {
        signals_raise(&runtime->fault, SIGNAL_INVALID_ARGUMENTS,
                      "EXECIO's operation must be DISKR, DISKW or DISKA; found \"%.*s\"",
                      SIGNALS_QUOTED(operation));
    }
    Reading reading = {.wanted = count};
    Writing writing = {*lines != 0 ? aggregate_array(*lines)->items : NULL,
                       size_min((size_t)count, aggregate_count(*lines)), true, appends};
    int problem = reads ? read_lines(runtime, arguments[2], &reading)
                        : with_stream(runtime, arguments[2], put_texts, &writing);
    if (problem != 0) {
        outside_complain(runtime, reads ? "read" : "write to", arguments[2], problem);
        return value_from_integer(EXECIO_FAILURE);
    }
    if (reads) {
        value_store(runtime, lines, reading.lines);
    }
    return reads ? aggregate_count(*lines) : writing.count;
}
