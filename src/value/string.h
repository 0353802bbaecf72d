/* Values as text: reading any value's bytes, and making canonical values from bytes.
 *
 * A String either holds its bytes or is a slice of one that does. Bytes below a holder's `used`
 * mark never change while anything else refers to them, so whichever string ends at the mark may
 * append there even when it is shared. That keeps `s = s x` linear wherever `s` lives. */
#pragma once

#include "base/lanes.h"
#include "value/runtime.h"

enum {
    STRING_SHORTEST_SLICE = 64,
};

typedef struct String {
    Object object;
    size_t length;
    char *bytes;
    Value number;    /* Owned. VALUE_NONE until known, VALUE_VOID if this is not a number. */
    size_t capacity; /* Of `storage`; zero in a slice. */
    union {
        size_t used;
        struct String *holder;
    };
    char storage[];
} String;

/* The text of a value, valid to the end of the enclosing block while the value is held. */
#define TEXT(runtime, value) string_text((runtime), (value), &(TextBuffer){{0}})

/* The value of a literal of up to seven bytes that is not a number. */
#define STRING_SHORT(literal) \
    value_from_short(lanes_load_word((literal), sizeof(literal) - 1), sizeof(literal) - 1)

static inline bool string_is_heap(Value value) {
    return value_is_object(value) && value_object(value)->kind == OBJECT_STRING;
}

static inline String *string_of(Value value) {
    return (String *)value_object(value);
}

Text string_spell_number(Runtime *runtime, Value number, TextBuffer *buffer);

/* An inline value is spelt into `buffer`. */
ALWAYS_INLINE Text string_text(Runtime *runtime, Value value, TextBuffer *buffer) {
    if (string_is_heap(value)) {
        return (Text){string_of(value)->bytes, string_of(value)->length};
    }
    if (value_is_short(value)) {
        text_put_word(buffer->bytes, value);
        return (Text){buffer->bytes, value_short_length(value)};
    }
    if (value_is_integer(value)) {
        return text_of_integer(value_integer(value), buffer);
    }
    return string_spell_number(runtime, value, buffer);
}

char *string_put_number(Runtime *runtime, char *to, Value number);

/* Writes the text of `value`, and perhaps seven bytes more. Returns the end of the text. */
ALWAYS_INLINE char *string_put(Runtime *runtime, char *to, Value value) {
    if (string_is_heap(value)) {
        return text_copy(to, (Text){string_of(value)->bytes, string_of(value)->length});
    }
    if (value_is_short(value)) {
        text_put_word(to, value);
        return to + value_short_length(value);
    }
    return value_is_integer(value) ? text_put_integer(to, value_integer(value))
                                   : string_put_number(runtime, to, value);
}

size_t string_length_of_number(Runtime *runtime, Value number);

ALWAYS_INLINE size_t string_length(Runtime *runtime, Value value) {
    if (value <= VALUE_INTEGER_MAX) {
        return (size_t)text_count_digits(value);
    }
    if (string_is_heap(value)) {
        return string_of(value)->length;
    }
    return value_is_short(value) ? value_short_length(value)
                                 : string_length_of_number(runtime, value);
}

uint32_t string_learn_hash(Runtime *runtime, Value value);

/* The hash of the text of a value that is not inline. */
static inline uint32_t string_hash(Runtime *runtime, Value value) {
    uint32_t known = value_object(value)->hash;
    return known != 0 ? known : string_learn_hash(runtime, value);
}

/* Whether its text starts or ends with a space. */
ALWAYS_INLINE bool string_has_outer_space(Value value) {
    if (value_is_short(value)) {
        return (char)value == ' ' || (char)(value << 8 >> value_short_length(value) * 8) == ' ';
    }
    const String *string = string_of(value);
    return string_is_heap(value) &&
           (string->bytes[0] == ' ' || string->bytes[string->length - 1] == ' ');
}

/* Whether an inline number's text can start with `byte`. */
static inline bool string_may_start_number(char byte) {
    return text_is_digit(byte) || byte == '-';
}

/* Of up to eight `bytes`, packed as in a short string and not starting with a zero: the number that
 * they spell if they are all digits, or else VALUE_NONE. */
ALWAYS_INLINE Value string_from_packed_digits(uint64_t bytes, size_t length) {
    uint64_t digits = (bytes ^ 0x3030303030303030) << (64 - length * 8);
    if (((digits + 0x7676767676767676) | digits) & 0x8080808080808080) {
        return VALUE_NONE;
    }
    uint64_t twos = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
    uint64_t fours = (twos * 100 + (twos >> 16)) & 0x0000FFFF0000FFFF;
    return (uint32_t)(fours * 10000 + (fours >> 32));
}

static inline Lanes string_not_digit(Lanes bytes, const void *unused) {
    return ~lanes_within(bytes, '0', '9');
}

/* Whether a text that is too long for a short string could be an inline number. Its first eight
 * bytes rule out nearly all dates, times and addresses, without a loop. */
ALWAYS_INLINE bool string_may_be_number(Text text) {
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it does not follow vector stores.
    if (text.length > VALUE_INLINE_LIMIT || !string_may_start_number(text.bytes[0])) {
        return false;
    }
    uint64_t others = lanes_test_few(text.bytes, 8, string_not_digit, NULL) & ~UINT64_C(1);
    if (others != 0 && text.bytes[lanes_lowest(others)] == '.') {
        others &= others - 1;
    }
    return others == 0 || text.bytes[lanes_lowest(others)] == 'E';
}

/* The inline value that `text` spells, or VALUE_NONE. */
Value string_inline(Text text);
Value string_inline_number(Text text);

/* string_from_packed(), for bytes that start as a number would. */
Value string_from_packed_numeral(uint64_t bytes, size_t length);

/* The value of up to VALUE_SHORT_LIMIT bytes, packed as a short string packs them. */
ALWAYS_INLINE Value string_from_packed(uint64_t bytes, size_t length) {
    char first = (char)bytes;
    if (first >= '1' && first <= '9') {
        Value integer = string_from_packed_digits(bytes, length);
        if (integer != VALUE_NONE) {
            return integer;
        }
    } else if (first == '0' ? length > 1 && (char)(bytes >> 8) != '.' : first != '-') {
        return value_from_short(bytes, length);
    }
    return string_from_packed_numeral(bytes, length);
}

Value string_from_text(Runtime *runtime, Text text);

/* Whether a text of this length can be made a value with what the heap has at hand, so that nothing
 * can unwind. */
static inline bool string_needs_no_memory(const Runtime *runtime, size_t length) {
    return length <= VALUE_SHORT_LIMIT ||
           (length <= HEAP_SMALL_LIMIT &&
            heap_has_at_hand(&runtime->heap, sizeof(String) + length));
}

/* The value of `part`, which lies within the text of `whole`. Long parts share its bytes. */
Value string_part(Runtime *runtime, Value whole, Text part);

/* The string whose storage has the bytes of `string`. */
static inline String *string_holder(String *string) {
    return string->capacity != 0 ? string : string->holder;
}

/* A counted string for `text`, which is in the storage of `holder`. */
String *string_slice(Runtime *runtime, String *holder, Text text);

/* Gives `old` a new text, which is too long for a short string, if it is a small string that only
 * the caller has. That does for freeing it and allocating another. False if it did nothing. */
ALWAYS_INLINE bool string_overwrite(Value old, Text text) {
    String *string = string_of(old);
    if (!value_is_counted(old) || string->object.references != 1 ||
        string->object.kind != OBJECT_STRING || string->object.has_cursor ||
        text.length > string->capacity || string->capacity > STRING_SHORTEST_SLICE ||
        value_is_counted(string->number) || string_may_be_number(text)) {
        return false;
    }
    string->object.is_ascii = false;
    string->object.hash = 0;
    string->length = string->used = text.length;
    string->bytes = string->storage;
    string->number = VALUE_NONE;
    text_copy(string->storage, text);
    return true;
}

/* Writes `added` into `target` at a position from 1, if nothing else can see that string and it
 * keeps its length. False if it did nothing, as it does for markers and while fuel is counted. */
bool string_overlay(Runtime *runtime, Value target, Value added, Value position);

/* A string of known length being written. Nothing between begin and finish may unwind. */
typedef struct {
    String *string; /* Null while the text fits `buffer`. */
    size_t length;
    TextBuffer buffer;
} StringDraft;

/* A counted string of `length` bytes still to be written, with room for at least `capacity`. */
static inline String *string_allocate(Runtime *runtime, size_t length, size_t capacity) {
    if (UNLIKELY(capacity > VALUE_INTEGER_MAX)) {
        heap_exhausted(&runtime->heap);
    }
    size_t size = heap_round(sizeof(String) + size_max(capacity, 1));
    String *string = heap_allocate(&runtime->heap, size);
    *string = (String){
        .object = {.references = 1, .kind = OBJECT_STRING},
        .length = length,
        .bytes = string->storage,
        .number = VALUE_NONE,
        .capacity = size - sizeof(String),
        .used = length,
    };
    return string;
}

static inline char *string_begin(Runtime *runtime, StringDraft *draft, size_t length) {
    draft->length = length;
    if (length <= VALUE_INLINE_LIMIT) {
        draft->string = NULL;
        return draft->buffer.bytes;
    }
    draft->string = string_allocate(runtime, length, length);
    return draft->string->bytes;
}

static inline Value string_finish(Runtime *runtime, const StringDraft *draft) {
    return draft->string != NULL
               ? value_from_object(&draft->string->object)
               : string_from_text(runtime, (Text){draft->buffer.bytes, draft->length});
}

/* Writes `text` with its ASCII letters in one case. */
void string_put_in_case(char *to, Text text, bool is_upper);

Value string_upper(Runtime *runtime, Value value);
Value string_lower(Runtime *runtime, Value value);

/* Takes over a value that nothing else refers to, and returns it immortal, its caches filled. */
Value string_make_immortal(Runtime *runtime, Value value);

void string_destroy_fully(Runtime *runtime, String *string);

ALWAYS_INLINE void string_destroy(Runtime *runtime, String *string) {
    if (string->object.has_cursor || value_is_counted(string->number) || string->capacity == 0) {
        string_destroy_fully(runtime, string);
    } else {
        heap_free(&runtime->heap, string, sizeof(String) + string->capacity);
    }
}
