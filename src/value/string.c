/* Making, sharing and freeing strings. */
#include "value/string.h"

#include "base/utf8.h"
#include "value/charges.h"
#include "value/cursors.h"
#include "value/number.h"

enum {
    SLICE_SHARE = 4, /* A slice is at least this fraction of what it keeps alive. */
};

String *string_slice(Runtime *runtime, String *holder, Text text) {
    String *slice = heap_allocate(&runtime->heap, sizeof(String));
    *slice = (String){
        .object = {.references = 1, .kind = OBJECT_STRING},
        .length = text.length,
        .bytes = (char *)text.bytes,
        .number = VALUE_NONE,
        .holder = holder,
    };
    if (!holder->object.immortal) {
        holder->object.references++;
    }
    return slice;
}

void string_destroy_fully(Runtime *runtime, String *string) {
    if (UNLIKELY(string->object.has_cursor)) {
        cursors_forget(runtime, string);
    }
    value_release(runtime, string->number);
    if (string->capacity == 0 && !string->holder->object.immortal) {
        value_release(runtime, value_from_object(&string->holder->object));
    }
    heap_free(&runtime->heap, string, sizeof(String) + string->capacity);
}

NOINLINE static Value copy_any_text(Runtime *runtime, Text text) {
    String *string = string_allocate(runtime, text.length, text.length);
    text_copy(string->storage, text);
    return value_from_object(&string->object);
}

/* The text is too long for a short string. Most then fit the smallest block, and one is at hand. */
ALWAYS_INLINE Value copy_text(Runtime *runtime, Text text) {
    if (text.length > HEAP_GRAIN ||
        !heap_has_at_hand(&runtime->heap, sizeof(String) + HEAP_GRAIN)) {
        return copy_any_text(runtime, text);
    }
    String *string = string_allocate(runtime, text.length, HEAP_GRAIN);
    memcpy(string->storage, text.bytes, 8);
    memcpy(string->storage + text.length - 8, text_end(text) - 8, 8);
    return value_from_object(&string->object);
}

NOINLINE static Value from_short_text(Runtime *runtime, Text text) {
    Value value = string_inline(text);
    return value != VALUE_NONE ? value : copy_any_text(runtime, text);
}

Value string_from_text(Runtime *runtime, Text text) {
    bool may_be_inline = text.length <= VALUE_SHORT_LIMIT || string_may_be_number(text);
    return may_be_inline ? from_short_text(runtime, text) : copy_text(runtime, text);
}

Value string_part(Runtime *runtime, Value whole, Text part) {
    charges_owe(runtime, part.length, RATE_GLANCE);
    if (part.length >= STRING_SHORTEST_SLICE && string_is_heap(whole)) {
        String *holder = string_holder(string_of(whole));
        if (holder->object.immortal || part.length >= holder->capacity / SLICE_SHARE) {
            String *slice = string_slice(runtime, holder, part);
            slice->object.is_ascii = value_object(whole)->is_ascii;
            return value_from_object(&slice->object);
        }
    }
    return string_from_text(runtime, part);
}

bool string_overlay(Runtime *runtime, Value target, Value added, Value position) {
    String *string = string_of(target);
    if (!value_is_counted(target) || !string_is_heap(target) || string->object.references != 1 ||
        string->capacity == 0 || string->length <= VALUE_INLINE_LIMIT ||
        position - 1 >= string->length || value_is_marker(added) || added == target ||
        runtime->fuel.is_metered) {
        return false;
    }
    TextBuffer buffer;
    Text text = string_text(runtime, added, &buffer);
    if (text.length > string->length - (position - 1)) {
        return false;
    }
    if (string->object.has_cursor) {
        cursors_forget(runtime, string);
    }
    string->object.is_ascii = false;
    string->object.hash = 0;
    value_store(runtime, &string->number, VALUE_NONE);
    text_copy(string->bytes + position - 1, text);
    return true;
}

static Lanes is_flipped(Lanes bytes, const void *first) {
    return (Lanes)(lanes_flip_case(bytes, *(const char *)first) != bytes);
}

ALWAYS_INLINE void put_flipped(char *to, Text text, char first) {
    if (text.length < LANES) {
        Lanes flipped = lanes_flip_case(lanes_load_few(text.bytes, text.length), first);
        text_copy(to, (Text){(const char *)&flipped, text.length});
        return;
    }
    for (size_t offset = 0; offset < text.length; offset += LANES) {
        size_t start = size_min(offset, text.length - LANES);
        lanes_store(to + start, lanes_flip_case(lanes_load(text.bytes + start), first));
    }
}

void string_put_in_case(char *to, Text text, bool is_upper) {
    put_flipped(to, text, is_upper ? 'a' : 'A');
}

static Value change_case(Runtime *runtime, Value value, char first) {
    if (value_is_integer(value)) {
        return value;
    }
    if (value_is_short(value) && !string_may_start_number((char)value)) {
        LanesAsWords flipped =
            (LanesAsWords)lanes_flip_case((Lanes)(LanesAsWords){value << 8 >> 8}, first);
        return value_from_short(flipped[0], value_short_length(value));
    }
    TextBuffer buffer;
    Text text = string_text(runtime, value, &buffer);
    charges_owe(runtime, text.length, RATE_SCAN);
    if (lanes_first(text.bytes, text_end(text), is_flipped, &first) == text_end(text)) {
        return value_retain(value);
    }
    StringDraft draft;
    char *to = string_begin(runtime, &draft, text.length);
    if (text.length < LANES) {
        /* Reading back what was stored in overlapping pieces would stall. */
        lanes_store(draft.buffer.bytes,
                    lanes_flip_case(lanes_load_few(text.bytes, text.length), first));
    } else {
        put_flipped(to, text, first);
    }
    return string_finish(runtime, &draft);
}

Value string_upper(Runtime *runtime, Value value) {
    return change_case(runtime, value, 'a');
}

Value string_lower(Runtime *runtime, Value value) {
    return change_case(runtime, value, 'A');
}

uint32_t string_learn_hash(Runtime *runtime, Value value) {
    TextBuffer buffer;
    uint64_t hash = text_hash(string_text(runtime, value, &buffer), runtime->hash_seed);
    hash >>= 64 - OBJECT_HASH_BITS;
    return value_object(value)->hash = hash != 0 ? hash : 1;
}

Value string_make_immortal(Runtime *runtime, Value value) {
    if (!value_is_counted(value)) {
        return value;
    }
    Object *object = value_object(value);
    string_hash(runtime, value);
    if (object->kind == OBJECT_NUMBER) {
        number_make_immortal(runtime, (Number *)object);
    } else {
        String *string = string_of(value);
        Value number = number_of(runtime, value);
        string->number = number == VALUE_NONE ? VALUE_VOID : string_make_immortal(runtime, number);
        string->used = string->capacity; /* Nothing may append here. */
        object->is_ascii = utf8_is_ascii((Text){string->bytes, string->length});
        object->immortal = true;
    }
    return VALUE_TAGGED(VALUE_TAG_IMMORTAL, (uintptr_t)object >> 3);
}
