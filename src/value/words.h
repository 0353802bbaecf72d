/* Finding and counting the words of a value, without starting over each time.
 *
 * A long string that is asked about repeatedly gets a cursor, which remembers how many words it has
 * and where they start. Any order of visits is then linear overall, even while the string grows. */
#pragma once

#include "base/scan.h"
#include "value/string.h"

enum {
    WORDS_NEAR = 4, /* Scanning past so few words is as quick as looking up a cursor. */
};

size_t words_count_long(Runtime *runtime, String *string);
const char *words_find_long(Runtime *runtime, String *string, size_t index);

/* `text` is the text of `value`, here and below. */
static inline size_t words_count(Runtime *runtime, Value value, Text text) {
    return text.length > LANES_BLOCK && string_is_heap(value)
               ? words_count_long(runtime, string_of(value))
               : scan_count_words(text);
}

/* The start of the word that has `index` words before it, or the end of the text. */
static inline const char *words_find(Runtime *runtime, Value value, Text text, size_t index) {
    if (index == 0) {
        return scan_past_blanks(text.bytes, text_end(text));
    }
    return text.length > LANES_BLOCK && index >= WORDS_NEAR && string_is_heap(value)
               ? words_find_long(runtime, string_of(value), index)
               : scan_skip_words(text.bytes, text_end(text), index);
}

/* The same for the word `count` after the one at `start`, which has `index` before it. */
static inline const char *words_skip(Runtime *runtime, Value value, Text text, const char *start,
                                     size_t index, size_t count) {
    if (count >= text.length) {
        return text_end(text);
    }
    return count <= WORDS_NEAR ? scan_skip_words(start, text_end(text), count)
                               : words_find(runtime, value, text, index + count);
}
