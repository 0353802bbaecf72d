/* Concatenation, in the first way of these that applies: in a register; in the spare room after the
 * left string's bytes; into a new string, with room to spare if it looks like one that grows.
 *
 * A long string that gains a beginning moves to a buffer: a holder that is not itself a value, with
 * room at both ends. Its `bytes` is the lower mark, as `used` is the upper.
 *
 * A short result is written out once and then copied. For others the lengths are added up first,
 * so that numbers can be spelt straight into the result. */
#include "value/concat.h"

#include "base/utf8.h"
#include "value/charges.h"
#include "value/cursors.h"
#include "value/pieces.h"

enum {
    OVERRUN = 8,           /* Inline values are written a word at a time. */
    SHORTEST_SHARED = 128, /* Below this, a copy is as cheap as a slice. */
    APPEND_ROOM = 48,
    LONGEST_BRIEF = 32, /* Up to this, copying costs less than measuring. */
    SHORTEST_BUFFERED = 1024,
};

typedef struct {
    const Value *values;
    size_t count;
    unsigned blanks;
    size_t length;
} Parts;

ALWAYS_INLINE Parts measure(Runtime *runtime, const Value *values, size_t count, unsigned blanks) {
    size_t length = 0;
    for (size_t index = 0; index < count; index++) {
        length += string_length(runtime, values[index]) + (blanks >> index & 1);
    }
    return (Parts){values, count, blanks, length};
}

/* The same without the loop, which GCC does not unroll. */
ALWAYS_INLINE Parts measure_two(Runtime *runtime, const Value values[2], bool blank) {
    size_t length = string_length(runtime, values[0]) + blank + string_length(runtime, values[1]);
    return (Parts){values, 2, (unsigned)blank << 1, length};
}

/* A chain costs what its steps would one at a time, as traced code takes them. */
static NOINLINE uint64_t units_of_steps(Runtime *runtime, const Value *values, size_t count,
                                        unsigned blanks) {
    size_t length = string_length(runtime, values[0]);
    uint64_t units = 0;
    for (size_t index = 1; index < count; index++) {
        size_t added = string_length(runtime, values[index]);
        units += charges_units(length, RATE_GLANCE) + charges_units(added, RATE_SCAN);
        length += (blanks >> index & 1) + added;
    }
    return units;
}

/* Most often a little is added to a long string, and every step costs the same. */
ALWAYS_INLINE Parts charged(Runtime *runtime, Parts parts) {
    if (UNLIKELY(runtime->fuel.is_metered) && parts.length >= CHARGES_SHORTEST) {
        size_t first = string_length(runtime, parts.values[0]);
        uint64_t each = parts.length >> RATE_GLANCE;
        if (parts.length - first >= CHARGES_SHORTEST || first >> RATE_GLANCE != each) {
            charges_spend(runtime,
                          units_of_steps(runtime, parts.values, parts.count, parts.blanks));
        } else if (each > 0) {
            charges_spend(runtime, each * (parts.count - 1));
        }
    }
    return parts;
}

ALWAYS_INLINE void put_parts(Runtime *runtime, char *to, Parts parts, size_t first) {
    for (size_t index = first; index < parts.count; index++) {
        *to = ' ';
        to = string_put(runtime, to + (parts.blanks >> index & 1), parts.values[index]);
    }
}

/* Writes the later parts after the bytes of `string`, if they end at their holder's mark. */
ALWAYS_INLINE bool extend(Runtime *runtime, String *string, Parts parts) {
    String *holder = string_holder(string);
    size_t end = (size_t)(string->bytes - holder->storage) + string->length;
    size_t added = parts.length - string->length;
    if (end != holder->used || added + OVERRUN > holder->capacity - end) {
        return false;
    }
    put_parts(runtime, holder->storage + end, parts, 1);
    holder->used += added;
    return true;
}

ALWAYS_INLINE bool may_be_inline(Parts parts) {
    Value first = parts.values[0];
    if (parts.length > VALUE_INLINE_LIMIT || parts.length <= VALUE_SHORT_LIMIT) {
        return parts.length <= VALUE_SHORT_LIMIT;
    }
    return parts.blanks == 0 &&
           (string_is_heap(first) ? string_may_start_number(string_of(first)->bytes[0])
                                  : !value_is_short(first) || first == VALUE_EMPTY ||
                                        string_may_start_number((char)first));
}

/* Typed code would otherwise scan all of a growing string each time that it indexed it. */
NOINLINE static void extend_ascii(String *string, size_t known) {
    string->object.is_ascii = utf8_is_ascii((Text){string->bytes + known, string->length - known});
}

static bool is_buffer(const String *holder) {
    return holder->bytes != holder->storage;
}

/* The room that one end gets in a new buffer. It is large only if that end has outgrown the last.
 */
static size_t room_for(size_t added, size_t left, bool was_buffered, size_t length) {
    size_t room = !was_buffered ? 0 : added > 0 ? length / 2 : size_min(left, length / 2);
    return room + APPEND_ROOM;
}

static String *join_in_buffer(Runtime *runtime, Parts parts, size_t front, size_t back) {
    String *buffer = string_allocate(runtime, parts.length, front + parts.length + back);
    buffer->bytes += front;
    buffer->used += front;
    put_parts(runtime, buffer->bytes, parts, 0);
    String *result = string_slice(runtime, buffer, (Text){buffer->bytes, parts.length});
    buffer->object.references--;
    return result;
}

/* Puts the other parts on either side of the one at `index`, which has `before` bytes before it. */
static String *surround(Runtime *runtime, Parts parts, size_t index, size_t before) {
    String *middle = string_of(parts.values[index]);
    String *holder = string_holder(middle);
    size_t after = parts.length - before - middle->length;
    size_t front = (size_t)(holder->bytes - holder->storage);
    size_t back = holder->capacity - holder->used;
    char *end = middle->bytes + middle->length;
    if ((before > 0 && (middle->bytes != holder->bytes || before >= front)) ||
        (after > 0 && (end != holder->storage + holder->used || after + OVERRUN > back))) {
        return join_in_buffer(runtime, parts,
                              room_for(before, front, is_buffer(holder), parts.length),
                              room_for(after, back, is_buffer(holder), parts.length));
    }
    char overrun[OVERRUN];
    memcpy(overrun, middle->bytes, sizeof overrun);
    put_parts(runtime, middle->bytes - before, (Parts){parts.values, index, parts.blanks}, 0);
    memcpy(middle->bytes, overrun, sizeof overrun);
    if (parts.blanks >> index & 1) {
        middle->bytes[-1] = ' ';
    }
    if (after > 0) {
        put_parts(runtime, end, parts, index + 1);
    }
    holder->bytes -= before;
    holder->used += after;
    cursors_forget(runtime, holder);
    return string_slice(runtime, holder, (Text){middle->bytes - before, parts.length});
}

/* Null unless most of the result is one string, which is not the first or is in a buffer. */
NOINLINE static String *join_around(Runtime *runtime, Parts parts) {
    for (size_t index = 0, before = 0; index < parts.count; index++) {
        Value value = parts.values[index];
        size_t length = string_length(runtime, value);
        before += parts.blanks >> index & 1;
        if (length > parts.length / 2 && value_is_counted(value) && string_is_heap(value) &&
            (before > 0 || is_buffer(string_holder(string_of(value))))) {
            String *result = surround(runtime, parts, index, before);
            if (value_object(value)->is_ascii && utf8_is_ascii((Text){result->bytes, before})) {
                extend_ascii(result, before + length);
            }
            return result;
        }
        before += length;
    }
    return NULL;
}

ALWAYS_INLINE Value join(Runtime *runtime, Parts parts, bool appends) {
    if (may_be_inline(parts)) {
        TextBuffer buffer;
        put_parts(runtime, buffer.bytes, parts, 0);
        return string_from_text(runtime, (Text){buffer.bytes, parts.length});
    }
    Value first = parts.values[0];
    String *start = value_is_counted(first) && string_is_heap(first) ? string_of(first) : NULL;
    bool is_long = start != NULL && start->length >= SHORTEST_SHARED;
    String *result = NULL;
    if (is_long && extend(runtime, start, parts)) {
        result = string_slice(runtime, string_holder(start), (Text){start->bytes, parts.length});
    } else if (parts.length < SHORTEST_BUFFERED || (result = join_around(runtime, parts)) == NULL) {
        size_t spare = is_long ? size_min(start->length, parts.length / 2) : 0;
        result = string_allocate(runtime, parts.length,
                                 parts.length + spare + (appends ? APPEND_ROOM : OVERRUN));
        put_parts(runtime, result->storage, parts, 0);
    }
    if (is_long && start->object.has_cursor) {
        cursors_follow(runtime, start, result);
    }
    if (is_long && start->object.is_ascii && !result->object.is_ascii) {
        extend_ascii(result, start->length);
    }
    return value_from_object(&result->object);
}

/* A string that was shortened takes its old end back, once nothing else can see that. */
NOINLINE static bool extend_again(Runtime *runtime, String *slice, Parts parts) {
    String *holder = slice->holder;
    if (holder->object.immortal || holder->object.references != 1) {
        return false;
    }
    cursors_forget(runtime, holder);
    holder->used = (size_t)(slice->bytes - holder->storage) + slice->length;
    return extend(runtime, slice, parts);
}

/* Grows the first part itself, if nothing else can see it. */
ALWAYS_INLINE bool grow_in_place(Runtime *runtime, Parts parts) {
    Value first = parts.values[0];
    String *string = string_of(first);
    if (!value_is_counted(first) || !string_is_heap(first) || string->object.references != 1 ||
        may_be_inline(parts) ||
        !(extend(runtime, string, parts) ||
          (string->capacity == 0 && extend_again(runtime, string, parts)))) {
        return false;
    }
    size_t known = string->length;
    string->length = parts.length;
    if (string->object.is_ascii) {
        extend_ascii(string, known);
    }
    string->object.hash = 0;
    value_store(runtime, &string->number, VALUE_NONE);
    return true;
}

/* VALUE_NONE unless the result is a whole number or no longer than a short string. */
ALWAYS_INLINE Value join_in_register(Value left, Value right, bool blank) {
    const uint64_t billion = 1000000000;
    if (left - 1 < billion * billion / 10 && right < billion && !blank &&
        (right <= 9 || left < billion)) {
        return left * text_powers_of_ten[text_count_digits(right)] + right;
    }
    Packed first;
    Packed second;
    if (!pieces_pack(left, &first) || !pieces_pack(right, &second) ||
        first.length + blank + second.length > VALUE_SHORT_LIMIT) {
        return VALUE_NONE;
    }
    size_t length = first.length + blank + second.length;
    return blank ? value_from_short(first.bytes | (second.bytes << 8 | ' ') << first.length * 8,
                                    length)
                 : string_from_packed(first.bytes | second.bytes << first.length * 8, length);
}

/* VALUE_NONE unless the result is brief, which also makes it free. */
ALWAYS_INLINE Value join_briefly(Runtime *runtime, const Value *values, size_t count,
                                 unsigned blanks) {
    char buffer[2 * LONGEST_BRIEF + OVERRUN];
    char *to = buffer;
    for (size_t index = 0; index < count; index++, blanks >>= 1) {
        Value value = values[index];
        *to = ' ';
        to += blanks & 1;
        if (value_is_short(value)) {
            text_put_word(to, value);
            to += value_short_length(value);
        } else if (!value_is_object(value) ||
                   (string_is_heap(value) && string_of(value)->length < LONGEST_BRIEF)) {
            to = string_put(runtime, to, value);
        } else {
            return VALUE_NONE;
        }
        if (to > buffer + LONGEST_BRIEF) {
            return VALUE_NONE;
        }
    }
    return string_from_text(runtime, text_between(buffer, to));
}

NOINLINE static Value join_two(Runtime *runtime, Value left, Value right, bool blank,
                               bool appends) {
    Value values[] = {left, right};
    Parts parts = measure_two(runtime, values, blank);
    bool has_paid = appends && value_is_counted(left);
    return join(runtime, has_paid ? parts : charged(runtime, parts), appends);
}

NOINLINE static Value join_two_afresh(Runtime *runtime, Value left, Value right, bool blank) {
    Value brief = join_briefly(runtime, (Value[]){left, right}, 2, (unsigned)blank << 1);
    return brief != VALUE_NONE ? brief : join_two(runtime, left, right, blank, false);
}

Value concat_two(Runtime *runtime, Value left, Value right, bool blank) {
    Value small = join_in_register(left, right, blank);
    return small != VALUE_NONE ? small : join_two_afresh(runtime, left, right, blank);
}

void concat_append_one(Runtime *runtime, Value *target, Value right, bool blank) {
    Value values[] = {*target, right};
    if (value_is_counted(*target) &&
        grow_in_place(runtime, charged(runtime, measure_two(runtime, values, blank)))) {
        return;
    }
    Value small = join_in_register(*target, right, blank);
    value_store(runtime, target,
                small != VALUE_NONE ? small : join_two(runtime, *target, right, blank, true));
}

NOINLINE static Value join_many(Runtime *runtime, const Value *values, size_t count,
                                unsigned blanks) {
    return join(runtime, charged(runtime, measure(runtime, values, count, blanks)), false);
}

Value concat_many(Runtime *runtime, const Value *values, size_t count, unsigned blanks) {
    Value brief = join_briefly(runtime, values, count, blanks);
    return brief != VALUE_NONE ? brief : join_many(runtime, values, count, blanks);
}

void concat_append_many(Runtime *runtime, Value *target, const Value *values, size_t count,
                        unsigned blanks) {
    Parts parts = charged(runtime, measure(runtime, values, count, blanks));
    if (!grow_in_place(runtime, parts)) {
        value_store(runtime, target, join(runtime, parts, true));
    }
}
