/* Concatenation, in the first way of these that applies: in a register; in the spare room after the
 * left string's bytes; into a new string, with room to spare if it looks like one that grows. */
#include "value/concat.h"

#include "value/words.h"

enum {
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
        result = string_allocate(runtime, parts.length, parts.length + spare);
        put_parts(result->storage, parts, 0);
    }
    if (is_long && value_object(first)->has_cursor) {
        words_follow(runtime, string_of(first), result);
    }
    return value_from_object(&result->object);
}

ALWAYS_INLINE void append(Runtime *runtime, Value *target, Parts parts) {
    Value first = *target;
    if (value_is_counted(first) && value_object(first)->references == 1 && string_is_heap(first) &&
        !may_be_inline(parts) && extend(string_of(first), parts)) {
        String *string = string_of(first);
        string->length = parts.length;
        string->object.hash = 0;
        value_store(runtime, &string->number, VALUE_NONE);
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

/* The bytes of a short string or a digit, with their count in the top byte; otherwise a count that
 * is too large. */
ALWAYS_INLINE uint64_t packed(Value value) {
    if (value <= 9) {
        return UINT64_C(1) << 56 | ('0' + value);
    }
    return value_is_short(value) ? value ^ VALUE_EMPTY : UINT64_C(8) << 56;
}

/* VALUE_NONE unless both values and the result are small enough. */
ALWAYS_INLINE Value join_in_register(Value left, Value right, bool blank) {
    const uint64_t billion = 1000000000;
    if (left - 1 < billion * billion / 10 && right < billion && !blank &&
        (right <= 9 || left < billion)) {
        return left * text_powers_of_ten[text_count_digits(right)] + right;
    }
    uint64_t bytes = packed(left);
    uint64_t more = packed(right);
    size_t split = bytes >> 56;
    size_t length = split + blank + (more >> 56);
    if (length > VALUE_SHORT_LIMIT) {
        return VALUE_NONE;
    }
    more = more << 8 >> 8;
    bytes = bytes << 8 >> 8 | (blank ? more << 8 | ' ' : more) << split * 8;
    if (blank || !string_may_start_number((char)bytes)) {
        return value_from_short(bytes, length);
    }
    uint64_t stored = htole64(bytes);
    return string_inline((Text){(const char *)&stored, length});
}

Value concat_two(Runtime *runtime, Value left, Value right, bool blank) {
    Value small = join_in_register(left, right, blank);
    if (small != VALUE_NONE) {
        return small;
    }
    Text texts[2];
    TextBuffer buffers[2];
    Parts parts = spell(runtime, (Value[]){left, right}, 2, (unsigned)blank << 1, texts, buffers);
    return join(runtime, left, parts, false);
}

void concat_append_one(Runtime *runtime, Value *target, Value right, bool blank) {
    Value small = value_is_object(*target) ? VALUE_NONE : join_in_register(*target, right, blank);
    if (small != VALUE_NONE) {
        *target = small;
        return;
    }
    Text texts[2];
    TextBuffer buffers[2];
    append(runtime, target,
           spell(runtime, (Value[]){*target, right}, 2, (unsigned)blank << 1, texts, buffers));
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
