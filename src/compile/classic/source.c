/* Byte-order and end-of-file marks, line ends, the shebang line, encodings and sequence numbers. */
#include "compile/classic/source.h"

#include "base/scan.h"
#include "base/symbol.h"
#include "base/utf8.h"
#include "compile/classic/lexer.h"

enum {
    SOURCE_LIMIT = 1 << 30, /* Keeps every offset, index and position within 31 bits. */
    END_OF_FILE_MARK = 0x1A,
    CARD_COLUMNS = 80,
    SEQUENCE_COLUMNS = 8,
    SEQUENCE_NAME_COLUMNS = 3,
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
        count += !utf8_is_continuation(text.bytes[index]);
    }
    return count;
}

/* TSO fills the field with digits. CMS starts it with three letters of the file's name. */
static bool is_numbered(Text line) {
    if (line.length < CARD_COLUMNS) {
        return false;
    }
    const char *field = text_end(line) - SEQUENCE_COLUMNS;
    for (size_t index = 0; index < SEQUENCE_COLUMNS; index++) {
        bool is_name = index < SEQUENCE_NAME_COLUMNS && symbol_has_byte(field[index]) &&
                       text_upper(field[index]) == field[index];
        if (!is_name && !text_is_digit(field[index])) {
            return false;
        }
    }
    return line.length == CARD_COLUMNS || count_utf8_characters(line) == CARD_COLUMNS;
}

/* Nobody writes an operand so: with leading zeros, after a gap, and in just these columns. */
static bool is_plainly_numbered(Text line) {
    static const char start[] = "    0";
    return is_numbered(line) && memcmp(text_end(line) - SEQUENCE_COLUMNS - (sizeof start - 2),
                                       start, sizeof start - 1) == 0;
}

/* A single line is no evidence: it may well end in a long number. Lines that were added after the
 * file left the mainframe have no numbers. */
static bool is_numbered_throughout(Text source) {
    size_t lines = 0;
    size_t numbered = 0;
    size_t plainly = 0;
    while (source.length > 0) {
        Text line = take_line(&source);
        lines += scan_past_blanks(line.bytes, text_end(line)) != text_end(line);
        numbered += is_numbered(line);
        plainly += is_plainly_numbered(line);
    }
    return numbered > 1 && (numbered == lines || plainly > lines / 2);
}

static void blank_sequence_numbers(Bytes *source) {
    bool is_throughout = is_numbered_throughout(vector_text(source));
    for (Text rest = vector_text(source); rest.length > 0;) {
        Text line = take_line(&rest);
        if (is_throughout ? is_numbered(line) : is_plainly_numbered(line)) {
            size_t end = (size_t)(text_end(line) - source->items);
            memset(source->items + end - SEQUENCE_COLUMNS, ' ', SEQUENCE_COLUMNS);
        }
    }
}

/* Where there is no line feed at all, carriage returns end the lines. */
static void mend_line_ends(Bytes *source) {
    if (memchr(source->items, '\n', source->count) != NULL) {
        return;
    }
    for (size_t index = 0; index < source->count; index++) {
        if (source->items[index] == '\r') {
            source->items[index] = '\n';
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
    mend_line_ends(copy);
    blank_sequence_numbers(copy);
    source = vector_text(copy);
    return starts_with(source, "#!") ? take_line(&source).length : 0;
}

const char *source_advice(Text source) {
    if (starts_with(source, "\xFF\xFE") || starts_with(source, "\xFE\xFF") ||
        memchr(source.bytes, '\0', size_min(source.length, 2)) != NULL) {
        return "This file seems to be in UTF-16. Save it as UTF-8.";
    }
    if (starts_with(source, "\x61\x5C\x40")) { /* The start of a comment, and a blank. */
        return "This file seems to be in EBCDIC. Transfer it as text.";
    }
    while (source.length > 0) {
        if (is_numbered(take_line(&source))) {
            return "Some lines seem to have sequence numbers in columns 73 to 80. Remove them.";
        }
    }
    return NULL;
}
