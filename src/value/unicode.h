/* Strings as typed code sees them: UTF-8, indexed by code point, and compared in its own way.
 *
 * A string that is ASCII is scanned once. A long one that is not gets a cursor, after which any of
 * its code points is found in constant time, even while it grows. */
#pragma once

#include "base/utf8.h"
#include "value/string.h"

/* The normal comparison: as numbers if both are, and else padded with blanks. Gives -1, 0 or 1. */
int unicode_compare(Runtime *runtime, Value left, Value right);

/* A value that is strictly equal for two strings exactly if they compare equal, so that a table
 * can stand for a chain of comparisons. Handed over. */
Value unicode_comparison_key(Runtime *runtime, Value value);

/* Whether `text` is an int: digits and perhaps a sign, with any blanks around them. */
bool unicode_to_integer(Text text, int64_t *integer);

/* Whether the normal comparison takes a string for a number, and if so the nearest float. */
bool unicode_to_float(Runtime *runtime, Value value, double *number);

/* In code points. */
size_t unicode_length(Runtime *runtime, Value value);

/* Whether a heap string is already known to be all ASCII. It costs no more than a load or two. */
static inline bool unicode_is_known_ascii(const String *string) {
    return string->object.is_ascii;
}

bool unicode_learn_ascii(Runtime *runtime, String *string);

ALWAYS_INLINE bool unicode_is_ascii(Runtime *runtime, Value value) {
    if (value_is_short(value)) {
        return (value & LANES_EACH(0x80)) == 0;
    }
    return !string_is_heap(value) || unicode_is_known_ascii(string_of(value)) ||
           unicode_learn_ascii(runtime, string_of(value));
}

/* Two short cuts for a string that is unlikely to be ASCII, which charge nothing. One is its
 * length. The other is the value of a few code points, or VALUE_NONE unless they are all there and
 * are free. */
size_t unicode_count_wide(Runtime *runtime, Value value);
Value unicode_few_wide(Runtime *runtime, Value value, size_t index, size_t count);

/* The start of the code point that has `index` before it, or the end of the text. `text` is the
 * text of `value`, here and below. */
const char *unicode_find(Runtime *runtime, Value value, Text text, size_t index);

/* The reverse: how many code points start before `at`. */
size_t unicode_index(Runtime *runtime, Value value, Text text, const char *at);

/* The text of `count` code points from there, or of as many as there are. */
Text unicode_span(Runtime *runtime, Value value, Text text, size_t index, size_t count);

/* The value of that. Taking a long string apart from either end does not count it again. */
Value unicode_part(Runtime *runtime, Value value, Text text, size_t index, size_t count);

/* The same string with spaces for the bytes of each blank that is not ASCII, so that what finds
 * words in bytes finds them at the right offsets. */
Value unicode_with_plain_blanks(Runtime *runtime, Value value);

/* Raises UNICODE_ERROR unless the bytes are UTF-8. */
void unicode_check(Runtime *runtime, Text bytes);
