/* Translating a pattern. Every literal is written as a code, so none can mean anything else. */
#include "builtins/typed/regex_dialect.h"

#include "builtins/typed/parts.h"

#include <stdio.h>

#define IGNORE_CASE "(?i)"
#define NOTHING "[]"

typedef struct {
    Heap *heap;
    Bytes *output;
    Text rest;
} Translation;

bool regex_dialect_is_plain(Text pattern) {
    for (size_t index = 0; index < pattern.length; index++) {
        if (scan_find_byte(text_of("\\[.*+?|^$"), pattern.bytes[index]) != NULL) {
            return false;
        }
    }
    return pattern.length != 0;
}

static void put(Translation *translation, const char *string) {
    vector_append_text(translation->heap, translation->output, text_of(string));
}

static void put_code(Translation *translation, uint32_t code) {
    char spelling[sizeof "\\x{ffffffff}"];
    (void)snprintf(spelling, sizeof spelling, "\\x{%x}", (unsigned)code);
    put(translation, spelling);
}

static bool next_is(const Translation *translation, size_t offset, char byte) {
    return offset < translation->rest.length && translation->rest.bytes[offset] == byte;
}

static uint32_t take_code(Translation *translation) {
    return utf8_decode(utf8_take(&translation->rest));
}

static bool take(Translation *translation, char byte) {
    bool is_next = next_is(translation, 0, byte);
    translation->rest.bytes += is_next;
    translation->rest.length -= is_next;
    return is_next;
}

static bool alternative_ends(const Translation *translation, size_t offset) {
    return offset == translation->rest.length || next_is(translation, offset, '|');
}

/* In a class only \n, \r and \t are escapes. A backslash makes anything else stand for itself. */
static uint32_t take_class_member(Translation *translation) {
    if (translation->rest.length == 1 || !take(translation, '\\')) {
        return take_code(translation);
    }
    uint32_t code = take_code(translation);
    return code == 'n' ? '\n' : code == 'r' ? '\r' : code == 't' ? '\t' : code;
}

/* A class that is not closed matches nothing, and so does a range that runs backwards. */
static void class(Translation *translation) {
    put(translation, take(translation, '^') ? "[^" : "[");
    for (bool is_first = true; is_first || !take(translation, ']'); is_first = false) {
        if (translation->rest.length == 0) {
            put(translation, "]" NOTHING NOTHING);
            return;
        }
        uint32_t low = take_class_member(translation);
        uint32_t high = low;
        if (translation->rest.length > 1 && !next_is(translation, 1, ']') &&
            take(translation, '-')) {
            high = take_class_member(translation);
        }
        if (low <= high) {
            put_code(translation, low);
        }
        if (low < high) {
            put(translation, "-");
            put_code(translation, high);
        }
    }
    put(translation, "]");
}

static void escape(Translation *translation) {
    if (translation->rest.length == 0) {
        put(translation, NOTHING);
        return;
    }
    uint32_t code = take_code(translation);
    if (code == 'd' || code == 'D' || code == 'w' || code == 'W') {
        put(translation, (char[]){'\\', (char)code, '\0'});
    } else if (code == 's' || code == 'S') {
        put(translation, code == 's' ? "[ \\t\\n\\r\\f]" : "[^ \\t\\n\\r\\f]");
    } else {
        put_code(translation, code);
    }
}

static void atom(Translation *translation) {
    if (take(translation, '.')) {
        put(translation, ".");
    } else if (take(translation, '[')) {
        class(translation);
    } else if (take(translation, '\\')) {
        escape(translation);
    } else {
        put_code(translation, take_code(translation));
    }
}

/* A search that has failed with a repetition at its front would fail again from anywhere in the
 * same run. Not trying that keeps \w+x linear on a long word. */
static void forbid_start_within_run(Translation translation) {
    put(&translation, "(?<!");
    atom(&translation);
    put(&translation, "(?!\\G))");
}

static void term(Translation *translation, bool is_first) {
    Translation start = *translation;
    size_t written = translation->output->count;
    atom(translation);
    bool is_optional = next_is(translation, 0, '?');
    if (!is_optional && !next_is(translation, 0, '*') && !next_is(translation, 0, '+')) {
        return;
    }
    *translation = start;
    translation->output->count = written;
    if (is_first && !is_optional) {
        forbid_start_within_run(start);
    }
    put(translation, "(?C)");
    atom(translation);
    put(translation, (char[]){(char)take_code(translation), '\0'});
    put(translation, !is_optional && take(translation, '?') ? "?" : "");
}

static void alternative(Translation *translation, bool moves_itself) {
    if (take(translation, '^')) {
        put(translation, "\\A");
    } else if (moves_itself) {
        put(translation, "\\G.*?\\K");
    }
    for (bool is_first = true; !alternative_ends(translation, 0); is_first = false) {
        if (alternative_ends(translation, 1) && take(translation, '$')) {
            put(translation, "\\z");
        } else {
            term(translation, is_first);
        }
    }
}

void regex_dialect_translate(Heap *heap, Bytes *output, Text pattern, RegexPreference preference) {
    Translation translation = {heap, output, pattern};
    if (parts_starts_with(pattern, text_of(IGNORE_CASE))) {
        translation.rest = text_between(pattern.bytes + strlen(IGNORE_CASE), text_end(pattern));
        put(&translation, IGNORE_CASE);
    }
    /* An alternative that moves along the subject by itself has tried all of it before the next. */
    bool moves = preference == REGEX_FIRST_ALTERNATIVE;
    alternative(&translation, moves);
    while (take(&translation, '|')) {
        put(&translation, "|");
        alternative(&translation, moves);
    }
}
