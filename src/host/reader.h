/* The reading half of a stream: a buffer over a port. It never waits, and knows of no other stream.
 * Functions that return an int give 0, an errno or READER_AT_END. */
#pragma once

#include "host/port.h"
#include "value/string.h"

enum {
    READER_AT_END = -1
};

/* A place in a file, and how many lines end before it. */
typedef struct {
    int64_t offset;
    int64_t newlines;
} LineMark;

typedef struct {
    Bytes buffer;
    size_t next;           /* The first unread byte of the buffer. */
    int64_t end_offset;    /* Of the byte that follows the buffer's last. */
    int64_t searched_to;   /* The unread bytes before this offset hold no newline. */
    int64_t known_size;    /* Zero until asked for, and again whenever it may have changed. */
    size_t read_size;      /* Doubles for as long as reading is sequential. */
    bool ended;            /* A transient stream's end was seen, and is yet to be reported. */
    LineMark read_mark;    /* Where lines were last counted near the read position, */
    LineMark far_mark;     /* and near the write position or the end. */
    int64_t counted_lines; /* In the whole file, when its size was `counted_size`. */
    int64_t counted_size;
    Port port;
} Reader;

static inline size_t reader_available(const Reader *reader) {
    return reader->buffer.count - reader->next;
}

static inline Text reader_unread(const Reader *reader) {
    return (Text){vector_text(&reader->buffer).bytes + reader->next, reader_available(reader)};
}

static inline int64_t reader_offset(const Reader *reader) {
    return reader->end_offset - (int64_t)reader_available(reader);
}

/* The line from `start` to `newline`, without the carriage return of a CRLF. */
static inline Text reader_line_between(const char *start, const char *newline) {
    return text_between(start, newline - (newline > start && newline[-1] == '\r'));
}

/* Takes the first line of a text, whose last needs no newline. */
static inline Text reader_split_line(Text *text) {
    Text whole = *text;
    const char *newline = memchr(whole.bytes, '\n', whole.length);
    *text = text_between(newline != NULL ? newline + 1 : text_end(whole), text_end(whole));
    return newline != NULL ? reader_line_between(whole.bytes, newline) : whole;
}

/* Finds the next line and how many bytes to pass, or gives zero if its end is not in the buffer.
 * Its first `searched` bytes are known to hold no newline. */
ALWAYS_INLINE size_t reader_find_line(const Reader *reader, size_t searched, Text *line) {
    size_t available = reader_available(reader);
    if (UNLIKELY(available == searched)) {
        return 0;
    }
    const char *start = reader->buffer.items + reader->next;
    const char *newline = memchr(start + searched, '\n', available - searched);
    if (UNLIKELY(newline == NULL)) {
        return 0;
    }
    *line = reader_line_between(start, newline);
    return (size_t)(newline + 1 - start);
}

/* Takes that line, or gives VALUE_NONE. */
ALWAYS_INLINE Value reader_take_line(Runtime *runtime, Reader *reader, size_t searched) {
    Text text;
    size_t passed = reader_find_line(reader, searched, &text);
    if (UNLIKELY(passed == 0)) {
        return VALUE_NONE;
    }
    Value line = string_from_text(runtime, text);
    reader->next += passed;
    return line;
}

/* Takes bytes that are in the buffer. */
static inline Value reader_take(Runtime *runtime, Reader *reader, size_t count) {
    const char *start = reader_unread(reader).bytes;
    Value taken =
        count == 1 ? value_from_byte(*start) : string_from_text(runtime, (Text){start, count});
    reader->next += count;
    return taken;
}

/* Adds to the unread bytes with one read. */
int reader_fill(Heap *heap, Reader *reader);

/* Reads a file straight into a string, if `count` and the file are large enough for that to save
 * copying. Otherwise, and on any problem, it takes nothing and gives VALUE_NONE. */
Value reader_take_bulk(Runtime *runtime, Reader *reader, size_t count);

/* The rest are for files only. */

void reader_seek(Reader *reader, int64_t offset);
int64_t reader_size(Reader *reader);

/* Forgets what it knows of the file from `offset` on, because that is being changed. */
void reader_forget(Reader *reader, int64_t offset);

/* Frees the buffer, and keeps the position. */
void reader_release(Heap *heap, Reader *reader);
