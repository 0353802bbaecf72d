/* Positions in files.
 *
 * Reading and writing do not count lines. A line number is worked out when it is asked for, by
 * moving a LineMark from where the last answer left it, so a walk through a file by line number,
 * in either direction, takes linear time. Marks look at the file through the stream's reader. */
#include "host/position.h"

#include "base/scan.h"

#include <fcntl.h>

enum {
    BLOCK_SIZE = 4096
};

static int64_t count_newlines(Text text) {
    return (int64_t)scan_count_byte(text, '\n');
}

/* Looking at the file. A Survey leaves the reader's position as it found it, so an interrupt is
 * left for the caller to deliver. */

typedef struct {
    const Waiter *waiter;
    Reader *reader;
    int64_t home;
    int problem; /* Once set, nothing more is seen. */
} Survey;

static Survey survey_begin(Catalog *catalog, Stream *stream) {
    int problem = stream_ready(catalog, stream, SIDE_READ);
    return (Survey){&catalog->waiter, &stream->reader, reader_offset(&stream->reader), problem};
}

static int survey_end(Survey *survey) {
    reader_seek(survey->reader, survey->home);
    return survey->problem == EINTR ? wait_unwind(survey->waiter, EINTR) : survey->problem;
}

/* Some of the bytes from `start` to `end`, beginning with the first; none at the file's end. */
static Text look_ahead(Survey *survey, int64_t start, int64_t end) {
    Runtime *runtime = survey->waiter->runtime;
    if (survey->problem == 0 && wait_is_interrupted(survey->waiter) && !runtime->defers_halt) {
        survey->problem = EINTR;
    }
    if (survey->problem != 0) {
        return text_of("");
    }
    reader_seek(survey->reader, start);
    if (reader_available(survey->reader) == 0) {
        int problem = reader_fill(&runtime->heap, survey->reader);
        survey->problem = problem == STREAM_AT_END ? 0 : problem;
    }
    Text text = reader_unread(survey->reader);
    return (Text){text.bytes, size_min(text.length, (size_t)(end - start))};
}

/* The bytes that come just before `end`, back to the start of their block; none if unreadable. */
static Text look_behind(Survey *survey, int64_t end) {
    int64_t start = (end - 1) / BLOCK_SIZE * BLOCK_SIZE;
    Text text = look_ahead(survey, start, end);
    while (text.length > 0 && start + (int64_t)text.length < end) {
        start += (int64_t)text.length;
        text = look_ahead(survey, start, end);
    }
    return text;
}

/* Moves a mark to `offset`, or to the file's end if that comes first. */
static void move_to_offset(Survey *survey, LineMark *mark, int64_t offset) {
    if (offset < mark->offset / 2) {
        *mark = (LineMark){0};
    }
    while (mark->offset > offset) {
        Text text = look_behind(survey, mark->offset);
        size_t length = size_min(text.length, (size_t)(mark->offset - offset));
        mark->offset -= (int64_t)length;
        mark->newlines -= count_newlines((Text){text_end(text) - length, length});
        if (length == 0) {
            *mark = (LineMark){0};
        }
    }
    for (size_t length = 1; mark->offset < offset && length > 0;) {
        Text text = look_ahead(survey, mark->offset, offset);
        length = text.length;
        mark->offset += (int64_t)length;
        mark->newlines += count_newlines(text);
    }
}

/* Moves a mark back until fewer than `newlines` precede it, or to the start. */
static void retreat_before(Survey *survey, LineMark *mark, int64_t newlines) {
    if (newlines <= mark->newlines / 2) {
        *mark = (LineMark){0};
    }
    while (mark->offset > 0 && mark->newlines >= newlines) {
        Text text = look_behind(survey, mark->offset);
        const char *newline = memrchr(text.bytes, '\n', text.length);
        mark->offset -= text_end(text) - (newline != NULL ? newline : text.bytes);
        mark->newlines -= newline != NULL;
        if (text.length == 0) {
            *mark = (LineMark){0};
        }
    }
}

/* Moves a mark to just after the file's `newlines`th newline, or to its end if it has fewer. */
static void move_to_newline(Survey *survey, LineMark *mark, int64_t newlines) {
    retreat_before(survey, mark, newlines);
    for (size_t length = 1; mark->newlines < newlines && length > 0;) {
        Text text = look_ahead(survey, mark->offset, INT64_MAX);
        const char *newline = memchr(text.bytes, '\n', text.length);
        length = newline != NULL ? (size_t)(newline + 1 - text.bytes) : text.length;
        mark->offset += (int64_t)length;
        mark->newlines += newline != NULL;
    }
}

/* How many lines start before a mark: one more than end there, if it is in the middle of one. */
static int64_t lines_begun(Survey *survey, const LineMark *mark) {
    Text last = mark->offset > 0 ? look_ahead(survey, mark->offset - 1, mark->offset) : text_of("");
    return mark->newlines + (last.length > 0 && last.bytes[0] != '\n');
}

static LineMark *mark_of(Stream *stream, Side side) {
    return side == SIDE_READ ? &stream->reader.read_mark : &stream->reader.far_mark;
}

static int line_at(Catalog *catalog, Stream *stream, Side side, int64_t offset, int64_t *line) {
    Survey survey = survey_begin(catalog, stream);
    move_to_offset(&survey, mark_of(stream, side), offset);
    *line = mark_of(stream, side)->newlines + 1;
    return survey_end(&survey);
}

static int offset_of(Catalog *catalog, Stream *stream, Side side, int64_t line, int64_t *offset) {
    Survey survey = survey_begin(catalog, stream);
    LineMark *mark = mark_of(stream, side);
    move_to_newline(&survey, mark, line - 1);
    *offset = mark->offset;
    bool exists = mark->newlines == line - 1 || lines_begun(&survey, mark) == line - 1;
    int problem = survey_end(&survey);
    return problem == 0 && !exists ? STREAM_OUT_OF_BOUNDS : problem;
}

/* The count is kept with the size it was made for, so asking for it in a loop reads nothing. */
static int count_lines(Catalog *catalog, Stream *stream, int64_t *count) {
    Survey survey = survey_begin(catalog, stream);
    Reader *reader = &stream->reader;
    int64_t size = survey.problem == 0 ? reader_size(reader) : 0;
    if (size == 0 || size != reader->counted_size) {
        move_to_offset(&survey, &reader->far_mark, size > 0 ? size : INT64_MAX);
        reader->counted_lines = lines_begun(&survey, &reader->far_mark);
        reader->counted_size = survey.problem == 0 ? size : 0;
    }
    *count = reader->counted_lines;
    return survey_end(&survey);
}

/* Positions */

/* Standard output has none even when it is a file, because other processes share its offset. */
static int prepare(Catalog *catalog, Stream *stream, Side side) {
    int problem = stream_ready(catalog, stream, side);
    if (problem != 0) {
        return problem;
    }
    bool has_positions = side == SIDE_READ
                             ? stream->reader.port.kind == PORT_FILE
                             : stream->writer.port.kind == PORT_FILE && !stream->is_standard;
    return has_positions ? 0 : STREAM_TRANSIENT;
}

static int64_t size_of(Catalog *catalog, Stream *stream, Side side) {
    if (side == SIDE_READ) {
        return reader_size(&stream->reader);
    }
    catalog_flush_file(catalog, stream->writer.port.identity);
    return port_size(&stream->writer.port);
}

/* For a writer that follows the file's end, PORT_NO_OFFSET. */
static int64_t offset_of_side(const Stream *stream, Side side) {
    const Writer *writer = &stream->writer;
    if (side == SIDE_READ) {
        return reader_offset(&stream->reader);
    }
    return writer->offset + (writer->offset != PORT_NO_OFFSET ? (int64_t)writer_unsent(writer) : 0);
}

int position_get(Catalog *catalog, Stream *stream, Side side, Unit unit, int64_t *position) {
    /* Asking where a write would go must not need the right to write. */
    Side open_side = stream->writer.port.kind == PORT_CLOSED ? SIDE_READ : side;
    int problem = prepare(catalog, stream, open_side);
    if (problem != 0) {
        return problem;
    }
    int64_t offset = offset_of_side(stream, side);
    offset = offset != PORT_NO_OFFSET ? offset : size_of(catalog, stream, open_side);
    *position = offset + 1;
    return unit == UNIT_LINE ? line_at(catalog, stream, side, offset, position) : 0;
}

int position_end(Catalog *catalog, Stream *stream, Side side, Unit unit, int64_t *position) {
    int64_t count = 0;
    int problem = prepare(catalog, stream, side);
    if (problem == 0 && unit == UNIT_LINE) {
        problem = count_lines(catalog, stream, &count);
    } else if (problem == 0) {
        count = size_of(catalog, stream, side);
    }
    *position = count + 1;
    return problem;
}

static int move_writer(Catalog *catalog, Writer *writer, int64_t offset) {
    writer_flush(writer, &catalog->waiter);
    if (writer->offset == PORT_NO_OFFSET && fcntl(writer->port.descriptor, F_SETFL, 0) != 0) {
        return errno;
    }
    writer->offset = offset;
    writer->has_moved = true;
    return 0;
}

int position_set(Catalog *catalog, Stream *stream, Side side, Unit unit, int64_t position) {
    int problem = prepare(catalog, stream, side);
    if (problem != 0 || position < 1) {
        return problem != 0 ? problem : STREAM_OUT_OF_BOUNDS;
    }
    int64_t offset = position - 1;
    if (offset > 0 && unit == UNIT_LINE) {
        problem = offset_of(catalog, stream, side, position, &offset);
    } else if (offset > 0 && offset != offset_of_side(stream, side) &&
               offset > size_of(catalog, stream, side)) {
        problem = STREAM_OUT_OF_BOUNDS;
    }
    if (problem != 0 || offset == offset_of_side(stream, side)) {
        return problem;
    }
    if (side == SIDE_WRITE) {
        return move_writer(catalog, &stream->writer, offset);
    }
    reader_seek(&stream->reader, offset);
    return 0;
}

/* What is left */

static int remaining_in_transient(Catalog *catalog, Reader *reader, Unit unit, int64_t *count) {
    Text unread = reader_unread(reader);
    int problem = 0;
    if (unit == UNIT_LINE ? !memchr(unread.bytes, '\n', unread.length) : unread.length == 0) {
        problem = reader_fill(catalog_heap(catalog), reader);
        unread = reader_unread(reader);
    }
    *count = unit == UNIT_LINE ? count_newlines(unread) : (int64_t)unread.length;
    if (*count == 0 && reader->ended) {
        *count = unread.length > 0;
    }
    if (*count == 0) {
        /* A program that polls for input is waiting for it. */
        catalog_flush(catalog);
    }
    return problem == EAGAIN || problem == STREAM_AT_END ? 0 : problem;
}

int position_remaining(Catalog *catalog, Stream *stream, Unit unit, int64_t *count) {
    Reader *reader = &stream->reader;
    *count = 0;
    int problem = prepare(catalog, stream, SIDE_READ);
    if (problem == STREAM_TRANSIENT) {
        return remaining_in_transient(catalog, reader, unit, count);
    }
    problem = problem != 0 ? problem : stream_await(catalog, stream);
    if (problem != 0) {
        return problem == STREAM_AT_END ? 0 : problem;
    }
    if (unit == UNIT_CHARACTER) {
        /* The files of /proc claim a size of zero. */
        int64_t size = reader_size(reader);
        *count = (size > reader->end_offset ? size : reader->end_offset) - reader_offset(reader);
        return 0;
    }
    int64_t line = 0;
    int64_t total = 0;
    problem = line_at(catalog, stream, SIDE_READ, reader_offset(reader), &line);
    problem = problem != 0 ? problem : count_lines(catalog, stream, &total);
    *count = problem == 0 && total >= line ? total - line + 1 : problem == 0;
    return problem;
}
