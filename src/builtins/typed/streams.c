/* LINEIN, CHARIN, LINES, LINEOUT and CHAROUT. Each tries the stream's buffer first.
 *
 * Unlike Classic's, a stream here is open on one side at a time: reading after a write starts from
 * the top. A problem gives a result that says so, and a line on the error stream. */
#include "builtins/typed/outside.h"

#define OMITTED value_from_byte(PRIMITIVE_OMITTED[0])

/* Closes the other side. Returns the stream, and leaves in `problem` why it is not ready. */
static Stream *turn_to(Runtime *runtime, Value name, Side side, int *problem) {
    Catalog *catalog = streams_catalog(runtime);
    Stream *stream = catalog_enter(catalog, name, side);
    const Port *other = side == SIDE_READ ? &stream->writer.port : &stream->reader.port;
    if (!stream->is_standard && other->kind != PORT_CLOSED) {
        /* If this fails the loss stays with the stream, and is told when the program ends. */
        stream_close(catalog, stream);
        stream = catalog_enter(catalog, name, side);
    }
    *problem = stream_ready(catalog, stream, side);
    return stream;
}

/* Reading */

static void conclude_read(Runtime *runtime, Value name, int problem) {
    if (problem > 0 && problem != EINTR) {
        outside_complain(runtime, "read", name, problem);
    }
}

NOINLINE static Value read_line(Runtime *runtime, Value name) {
    int problem = 0;
    Stream *stream = turn_to(runtime, name, SIDE_READ, &problem);
    Value line = VALUE_EMPTY;
    problem = problem != 0 ? problem : stream_read_line(streams_catalog(runtime), stream, &line);
    conclude_read(runtime, name, problem);
    return line;
}

PRIMITIVE(rxfnsb, linein) {
    Stream *stream = catalog_enter(streams_catalog(runtime), arguments[0], SIDE_READ);
    Value line = reader_take_line(runtime, &stream->reader, 0);
    return outside_admit(runtime,
                         LIKELY(line != VALUE_NONE) ? line : read_line(runtime, arguments[0]));
}

/* What a character's first byte promises. Whether it keeps its word is checked later. */
static size_t width_of(char first) {
    unsigned char byte = (unsigned char)first;
    return byte < 0xC0 ? 1 : byte < 0xE0 ? 2 : byte < 0xF0 ? 3 : UTF8_LONGEST;
}

/* It waits for no byte beyond the last that is wanted, and takes none until it has them all. */
NOINLINE static Value read_characters(Runtime *runtime, Value name, size_t count) {
    Catalog *catalog = streams_catalog(runtime);
    int problem = 0;
    Stream *stream = turn_to(runtime, name, SIDE_READ, &problem);
    size_t length = 0;
    while (problem == 0 && count > 0) {
        problem = stream_await_bytes(catalog, stream, length + count);
        for (Text text = reader_unread(&stream->reader); count > 0 && length < text.length;
             count--) {
            length += width_of(text.bytes[length]);
        }
    }
    Value characters = VALUE_EMPTY;
    if (problem <= 0) {
        problem = stream_read(catalog, stream, length + (count > 0), &characters);
    }
    conclude_read(runtime, name, problem);
    return outside_admit(runtime, characters);
}

PRIMITIVE(rxfnsb, charin) {
    if ((int64_t)arguments[1] <= 0) {
        return VALUE_EMPTY;
    }
    Reader *reader = &catalog_enter(streams_catalog(runtime), arguments[0], SIDE_READ)->reader;
    size_t count = size_min(arguments[1], VALUE_INTEGER_MAX);
    if (LIKELY(count <= reader_available(reader))) {
        const char *next = reader_unread(reader).bytes;
        if (count == 1 ? (unsigned char)*next < 0x80 : utf8_is_ascii((Text){next, count})) {
            return reader_take(runtime, reader, count);
        }
    }
    return read_characters(runtime, arguments[0], count);
}

NOINLINE static int64_t await_line(Runtime *runtime, Value name) {
    int problem = 0;
    Stream *stream = turn_to(runtime, name, SIDE_READ, &problem);
    problem = problem != 0 ? problem : stream_await(streams_catalog(runtime), stream);
    conclude_read(runtime, name, problem);
    return problem == 0 || problem == EINTR ? 1 : problem == STREAM_AT_END ? 0 : -1;
}

PRIMITIVE(rxfnsb, lines) {
    const Stream *stream = catalog_enter(streams_catalog(runtime), arguments[0], SIDE_READ);
    return LIKELY(reader_available(&stream->reader) > 0) ? 1
                                                         : (Value)await_line(runtime, arguments[0]);
}

/* Writing */

/* Output that was lost is told again when the program ends, which then fails. A program that could
 * otherwise go on for ever with nobody listening gets NOTREADY. */
static bool conclude_write(Runtime *runtime, Stream *stream, Value name, int problem) {
    Catalog *catalog = streams_catalog(runtime);
    if (problem == 0) {
        return false;
    }
    if (problem == EPIPE || stream == &catalog->standard[STANDARD_OUTPUT]) {
        stream_abort(catalog, stream, problem);
    }
    if (stream->writer.lost != problem) {
        outside_complain(runtime, "write to", name, problem);
    }
    return true;
}

NOINLINE static Value write_slowly(Runtime *runtime, Value name, Value text, bool ends_line) {
    Catalog *catalog = streams_catalog(runtime);
    if (text == OMITTED) {
        Stream *open = catalog_find(catalog, name, SIDE_WRITE);
        return open != NULL && conclude_write(runtime, open, name, stream_close(catalog, open));
    }
    int problem = 0;
    Stream *stream = turn_to(runtime, name, SIDE_WRITE, &problem);
    problem =
        problem != 0 ? problem : stream_write(catalog, stream, TEXT(runtime, text), ends_line);
    return conclude_write(runtime, stream, name, problem);
}

ALWAYS_INLINE Value write_out(Runtime *runtime, Value name, Value text, bool ends_line) {
    TextBuffer buffer;
    if (LIKELY(text != OMITTED) &&
        LIKELY(writer_try(&catalog_enter(streams_catalog(runtime), name, SIDE_WRITE)->writer,
                          string_text(runtime, text, &buffer), ends_line))) {
        return 0;
    }
    return write_slowly(runtime, name, text, ends_line);
}

PRIMITIVE(rxfnsb, lineout) {
    return write_out(runtime, arguments[0], arguments[1], true);
}

PRIMITIVE(rxfnsb, charout) {
    return write_out(runtime, arguments[0], arguments[1], false);
}
