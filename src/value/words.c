/* Words by way of a string's cursor.
 *
 * The starts are listed only once a string has been searched a few times, and only as far as they
 * are asked for, so a string that is looked at once costs a plain scan.
 *
 * Taking words off the front of a string makes a new slice each time. So a holder's cursor also
 * keeps the count for the stretch that was last asked about, from which the next is a short step.
 */
#include "value/words.h"

#include "value/cursors.h"

enum {
    SCANS_BEFORE_LISTING = 3,
    SHORTEST_STRETCH = 1024, /* A shorter slice is as quickly counted afresh. */
};

static bool follows_word(const String *string, size_t offset) {
    return offset > 0 && !text_is_blank(string->bytes[offset - 1]);
}

static bool splits_word(const String *string, size_t offset) {
    return follows_word(string, offset) && !text_is_blank(string->bytes[offset]);
}

static size_t count_starts(const String *string, size_t start, size_t end) {
    return start < end ? scan_count_words((Text){string->bytes + start, end - start}) -
                             splits_word(string, start)
                       : 0;
}

static size_t count_slice(Runtime *runtime, const String *slice) {
    String *holder = slice->holder;
    Stretch *known = &cursors_of(runtime, holder)->stretch;
    size_t start = (size_t)(slice->bytes - holder->bytes);
    size_t end = start + slice->length;
    size_t shared_start = size_max(start, known->start);
    size_t shared_end = size_min(end, known->end);
    size_t count = 0;
    if (shared_start + (known->end - known->start) / 2 < shared_end) {
        count = known->count - count_starts(holder, known->start, shared_start) -
                count_starts(holder, shared_end, known->end) +
                count_starts(holder, start, shared_start) + count_starts(holder, shared_end, end);
    } else {
        count = count_starts(holder, start, end);
    }
    *known = (Stretch){start, end, count};
    return count + splits_word(holder, start);
}

NOINLINE static size_t count_further(Runtime *runtime, String *string, Cursor *cursor) {
    size_t count = 0;
    if (cursor->counted == 0 && string_holder(string) != string &&
        string->length >= SHORTEST_STRETCH) {
        /* This cursor is the most recently used, so claiming one for the holder leaves it be. */
        count = count_slice(runtime, string);
    } else {
        count = cursor->count + count_starts(string, cursor->counted, string->length);
    }
    cursor->count = count;
    cursor->counted = string->length;
    return count;
}

size_t words_count_long(Runtime *runtime, String *string) {
    Cursor *cursor = cursors_of(runtime, string);
    return cursor->counted == string->length ? cursor->count
                                             : count_further(runtime, string, cursor);
}

/* Lists starts, a block at a time, until `index` is among them or the string ends. */
static void list_starts(Runtime *runtime, Cursor *cursor, size_t index) {
    const String *string = cursor->string;
    const char *end = string->bytes + string->length;
    bool in_word = follows_word(string, cursor->listed);
    while (cursor->starts.count <= index && cursor->listed < string->length) {
        VECTOR_RESERVE(&runtime->heap, &cursor->starts, LANES_BLOCK / 2);
        size_t offset = cursor->listed;
        size_t *next = cursor->starts.items + cursor->starts.count;
        uint64_t starts = scan_word_starts(string->bytes + offset, end, &in_word);
        for (; starts != 0; starts &= starts - 1) {
            *next++ = offset + lanes_lowest(starts);
        }
        cursor->starts.count = (size_t)(next - cursor->starts.items);
        cursor->listed = size_min(offset + LANES_BLOCK, string->length);
    }
}

NOINLINE static const char *find_unlisted(Runtime *runtime, Cursor *cursor, size_t index) {
    const char *bytes = cursor->string->bytes;
    const char *end = bytes + cursor->string->length;
    if (cursor->scans < SCANS_BEFORE_LISTING) {
        cursor->scans++;
        return scan_skip_words(bytes, end, index);
    }
    list_starts(runtime, cursor, index);
    return index < cursor->starts.count ? bytes + cursor->starts.items[index] : end;
}

const char *words_find_long(Runtime *runtime, String *string, size_t index) {
    Cursor *cursor = cursors_of(runtime, string);
    return LIKELY(index < cursor->starts.count) ? string->bytes + cursor->starts.items[index]
                                                : find_unlisted(runtime, cursor, index);
}
