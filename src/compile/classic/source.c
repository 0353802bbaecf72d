/* Byte-order and end-of-file marks, the shebang line, UTF-16 and sequence numbers. */
#include "compile/classic/source.h"

#include "base/scan.h"
#include "compile/classic/lexer.h"

enum {
    SOURCE_LIMIT = 1 << 30, /* Keeps every offset, index and position within 31 bits. */
    END_OF_FILE_MARK = 0x1A,
    CARD_COLUMNS = 80,
    SEQUENCE_COLUMNS = 8,
};

static bool starts_with(Text text, const char *prefix) {
    size_t length = strlen(prefix);
    return text.length >= length && memcmp(text.bytes, prefix, length) == 0;
}

static Text without_marks(Text source) {
    const char *start = source.bytes + (starts_with(source, "\xEF\xBB\xBF") ? 3 : 0);
    const char *end = text_end(source);
    for (const char *at = end; at > start; at--) {
        if (at[-1] == END_OF_FILE_MARK) {
            end = at - 1;
        } else if (!text_is_blank(at[-1])) {
            break;
        }
    }
    return text_between(start, end);
}

/* Takes the first line from `rest`, and returns it without its ending. */
static Text take_line(Text *rest) {
    const char *start = rest->bytes;
    const char *newline = memchr(start, '\n', rest->length);
    const char *end = newline != NULL ? newline : text_end(*rest);
    *rest = text_between(newline != NULL ? newline + 1 : end, text_end(*rest));
    return text_between(start, end > start && end[-1] == '\r' ? end - 1 : end);
}

static size_t count_utf8_characters(Text text) {
    size_t count = 0;
    for (size_t index = 0; index < text.length; index++) {
        count += (text.bytes[index] & 0xC0) != 0x80;
    }
    return count;
}

static bool is_numbered(Text line) {
    if (line.length < CARD_COLUMNS) {
        return false;
    }
    for (size_t index = line.length - SEQUENCE_COLUMNS; index < line.length; index++) {
        if (!text_is_digit(line.bytes[index])) {
            return false;
        }
    }
    return line.length == CARD_COLUMNS || count_utf8_characters(line) == CARD_COLUMNS;
}

/* A single line is no evidence: it may well end in a long number. */
static bool is_numbered_throughout(Text source) {
    size_t count = 0;
    while (source.length > 0) {
        Text line = take_line(&source);
        if (is_numbered(line)) {
            count++;
        } else if (scan_past_blanks(line.bytes, text_end(line)) != text_end(line)) {
            return false;
        }
    }
    return count > 1;
}

static void blank_sequence_numbers(Bytes *source) {
    for (Text rest = vector_text(source); rest.length > 0;) {
        Text line = take_line(&rest);
        if (is_numbered(line)) {
            size_t end = (size_t)(text_end(line) - source->items);
            memset(source->items + end - SEQUENCE_COLUMNS, ' ', SEQUENCE_COLUMNS);
        }
    }
}

size_t source_prepare(Heap *heap, Text source, SourceKind kind, Bytes *copy) {
    if (source.length > SOURCE_LIMIT) {
        FAULT_RAISE(heap->fault, ERROR(5, 1), text_of("the source is larger than 1 GiB"));
    }
    if (kind == SOURCE_FILE) {
        source = without_marks(source);
    }
    VECTOR_RESERVE(heap, copy, source.length + LEXER_PADDING);
    memset(text_copy(copy->items, source), 0, LEXER_PADDING);
    copy->count = source.length;
    if (kind != SOURCE_FILE) {
        return 0;
    }
    if (is_numbered_throughout(source)) {
        blank_sequence_numbers(copy);
    }
    return starts_with(source, "#!") ? take_line(&source).length : 0;
}

const char *source_advice(Text source) {
    if (starts_with(source, "\xFF\xFE") || starts_with(source, "\xFE\xFF") ||
        memchr(source.bytes, '\0', size_min(source.length, 2)) != NULL) {
        return "This file seems to be in UTF-16. Save it as UTF-8.";
    }
    while (source.length > 0) {
        if (is_numbered(take_line(&source))) {
            return "Some lines seem to have sequence numbers in columns 73 to 80. Remove them.";
        }
    }
    return NULL;
}
