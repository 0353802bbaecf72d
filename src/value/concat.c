/* Concatenation, in the first way of these that applies: in a register; in the spare room after the
 * left string's bytes; into a new string, with room to spare if it looks like one that grows. */
#include "value/concat.h"

#include "value/words.h"

enum {
    APPEND_ROOM = 2 * sizeof(TextBuffer),
    SHORTEST_SHARED = 128, /* Below this, a copy is as cheap as a slice. */
};

typedef struct {
    const Text *texts;
    size_t count;
    unsigned blanks;
    size_t length;
} Parts;

ALWAYS_INLINE void put_parts(char *to, Parts parts, size_t first) {
    for (size_t index = first; index < parts.count; index++) {
        if (parts.blanks >> index & 1) {
            *to++ = ' ';
        }
        to = text_copy(to, parts.texts[index]);
    }
}

/* Writes the later parts after the bytes of `string`, if they end at their holder's mark. */
ALWAYS_INLINE bool extend(String *string, Parts parts) {
    String *holder = string_holder(string);
    size_t end = (size_t)(string->bytes - holder->storage) + string->length;
    size_t added = parts.length - string->length;
    if (end != holder->used || added > holder->capacity - end || holder->object.immortal) {
        return false;
    }
    put_parts(holder->storage + end, parts, 1);
    holder->used += added;
    return true;
}

ALWAYS_INLINE bool may_be_inline(Parts parts) {
    return parts.length <= VALUE_SHORT_LIMIT ||
           (parts.length <= VALUE_INLINE_LIMIT &&
            (parts.texts[0].length == 0 || string_may_start_number(parts.texts[0].bytes[0])));
}

ALWAYS_INLINE Value join(Runtime *runtime, Value first, Parts parts, bool appends) {
    if (may_be_inline(parts)) {
        TextBuffer buffer;
        put_parts(buffer.bytes, parts, 0);
        return string_from_text(runtime, (Text){buffer.bytes, parts.length});
    }
    bool is_long = parts.texts[0].length >= SHORTEST_SHARED && value_is_counted(first) &&
                   string_is_heap(first);
    String *result = NULL;
    if (is_long && extend(string_of(first), parts)) {
        result = string_slice(runtime, string_holder(string_of(first)),
                              (Text){parts.texts[0].bytes, parts.length});
    } else {
        size_t spare = is_long || appends ? size_min(parts.texts[0].length, parts.length / 2) : 0;
        spare += appends ? APPEND_ROOM : 0;
        result = string_allocate(runtime, parts.length, parts.length + spare);
        put_parts(result->storage, parts, 0);
    }
    if (is_long && value_object(first)->has_cursor) {
        words_follow(runtime, string_of(first), result);
    }
    return value_from_object(&result->object);
}

ALWAYS_INLINE void note_growth(Runtime *runtime, String *string, size_t length) {
    string->length = length;
    string->object.hash = 0;
    value_store(runtime, &string->number, VALUE_NONE);
}

ALWAYS_INLINE void append(Runtime *runtime, Value *target, Parts parts) {
    Value first = *target;
    if (value_is_counted(first) && value_object(first)->references == 1 && string_is_heap(first) &&
        !may_be_inline(parts) && extend(string_of(first), parts)) {
        note_growth(runtime, string_of(first), parts.length);
        return;
    }
    value_store(runtime, target, join(runtime, first, parts, true));
}

ALWAYS_INLINE Parts spell(Runtime *runtime, const Value *values, size_t count, unsigned blanks,
                          Text *texts, TextBuffer *buffers) {
    size_t length = 0;
    for (size_t index = 0; index < count; index++) {
        texts[index] = string_text(runtime, values[index], &buffers[index]);
        length += texts[index].length + (blanks >> index & 1);
    }
    return (Parts){texts, count, blanks, length};
}

/* The text of a short string or a small whole number as a word. False for any other value. */
ALWAYS_INLINE bool pack(Value value, uint64_t *bytes, size_t *length) {
    if (value_is_short(value)) {
        *bytes = value << 8 >> 8;
        *length = value_short_length(value);
    } else if (value <= 9) {
        *bytes = '0' + value;
        *length = 1;
    } else if (value < TEXT_EIGHT_DIGITS) {
        *bytes = text_few_digits(value, length);
    } else {
        return false;
    }
    return true;
}

/* VALUE_NONE unless both values fit a word. */
ALWAYS_INLINE Value join_words(Runtime *runtime, Value left, Value right, bool blank) {
    const uint64_t billion = 1000000000;
    if (left - 1 < billion * billion / 10 && right < billion && !blank &&
        (right <= 9 || left < billion)) {
        return left * text_powers_of_ten[text_count_digits(right)] + right;
    }
    uint64_t bytes = 0;
    uint64_t more = 0;
    size_t split = 0;
    size_t added = 0;
    if (!pack(left, &bytes, &split) || !pack(right, &more, &added)) {
        return VALUE_NONE;
    }
    size_t length = split + blank + added;
    if (length <= VALUE_SHORT_LIMIT) {
        return blank ? value_from_short(bytes | (more << 8 | ' ') << split * 8, length)
                     : string_from_packed(bytes | more << split * 8, length);
    }
    if (!blank && string_may_start_number((char)(split > 0 ? bytes : more))) {
        return VALUE_NONE;
    }
    String *string = string_allocate(runtime, length, 3 * sizeof bytes);
    text_put_word(string->storage, bytes);
    string->storage[split] = ' ';
    text_put_word(string->storage + split + blank, more);
    return value_from_object(&string->object);
}

/* The commonest append, of an inline value to a string of one's own, spells it in place. */
ALWAYS_INLINE bool append_inline(Runtime *runtime, Value target, Value right, bool blank) {
    String *string = string_of(target);
    if (!value_is_counted(target) || !string_is_heap(target) || string->object.references != 1 ||
        string->length + sizeof(TextBuffer) > string->capacity ||
        (string->length < VALUE_INLINE_LIMIT && !blank &&
         string_may_start_number(*string->storage))) {
        return false;
    }
    char *to = string->storage + string->length;
    if (value_is_short(right)) {
        *to = ' ';
        text_put_word(to + blank, right);
        to += blank + value_short_length(right);
    } else if (value_is_integer(right)) {
        *to = ' ';
        to = text_put_integer(to + blank, value_integer(right));
    } else {
        return false;
    }
    string->used = (size_t)(to - string->storage);
    note_growth(runtime, string, string->used);
    return true;
}

NOINLINE static Value join_two(Runtime *runtime, Value left, Value right, bool blank) {
    Text texts[2];
    TextBuffer buffers[2];
    Parts parts = spell(runtime, (Value[]){left, right}, 2, (unsigned)blank << 1, texts, buffers);
    return join(runtime, left, parts, false);
}

Value concat_two(Runtime *runtime, Value left, Value right, bool blank) {
    Value small = join_words(runtime, left, right, blank);
    return small != VALUE_NONE ? small : join_two(runtime, left, right, blank);
}

NOINLINE static void append_two(Runtime *runtime, Value *target, Value right, bool blank) {
    Text texts[2];
    TextBuffer buffers[2];
    append(runtime, target,
           spell(runtime, (Value[]){*target, right}, 2, (unsigned)blank << 1, texts, buffers));
}

void concat_append_one(Runtime *runtime, Value *target, Value right, bool blank) {
    if (append_inline(runtime, *target, right, blank)) {
        return;
    }
    Value small = join_words(runtime, *target, right, blank);
    if (small != VALUE_NONE) {
        *target = small;
    } else {
        append_two(runtime, target, right, blank);
    }
}

Value concat_many(Runtime *runtime, const Value *values, size_t count, unsigned blanks) {
    Text texts[CONCAT_MOST];
    TextBuffer buffers[CONCAT_MOST];
    return join(runtime, values[0], spell(runtime, values, count, blanks, texts, buffers), false);
}

void concat_append_many(Runtime *runtime, Value *target, const Value *values, size_t count,
                        unsigned blanks) {
    Text texts[CONCAT_MOST];
    TextBuffer buffers[CONCAT_MOST];
    append(runtime, target, spell(runtime, values, count, blanks, texts, buffers));
}
