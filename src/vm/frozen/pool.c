/* Strings and stems. A string that has several holders, or whose bytes several strings share, is
 * written once among the file's strings, and is as much shared after the thaw. */
#include "vm/frozen/context.h"

#include "value/elements.h"

/* A value is a number with one of these in its lowest bits. */
enum {
    FORM_OF_NOTHING,
    FORM_OF_WHOLE,
    FORM_OF_TEXT,
    FORM_OF_POOLED,
    FORM_BITS = 2,
    FORM_MASK = 3,
};

/* Freezing */

/* All the bytes of a holder that a string can have. */
static Text held_text(const String *holder) {
    return text_between(holder->bytes, holder->storage + holder->used);
}

static size_t add_text(Freezer *freezer, Text text) {
    wire_put(&freezer->sections[SECTION_STRINGS], 0);
    wire_put_text(&freezer->sections[SECTION_STRINGS], text);
    return freezer->string_count++;
}

static size_t add_string(Freezer *freezer, Value value) {
    String *string = string_of(value);
    TextBuffer buffer;
    Text text = string_text(&freezer->instance->runtime, value, &buffer);
    if (!string_is_heap(value) || string->length < STRING_SHORTEST_SLICE) {
        return add_text(freezer, text);
    }
    const String *holder = string_holder(string);
    Text held = held_text(holder);
    if (text.bytes < held.bytes || text_end(text) > text_end(held)) {
        return add_text(freezer, text);
    }
    const Value *known = context_find(&freezer->work, &freezer->numbers, holder->storage);
    size_t whole = known != NULL ? *known
                                 : context_add(&freezer->work, &freezer->numbers, holder->storage,
                                               add_text(freezer, held));
    if (text.length == held.length) {
        return whole;
    }
    WireOutput *output = &freezer->sections[SECTION_STRINGS];
    wire_put(output, whole + 1);
    wire_put(output, (size_t)(text.bytes - held.bytes));
    wire_put(output, text.length);
    return freezer->string_count++;
}

static bool is_shared(Value value) {
    return value_is_object(value) &&
           (!value_is_counted(value) || value_object(value)->references > 1 ||
            (string_is_heap(value) && string_of(value)->capacity == 0));
}

void pool_put(Freezer *freezer, Value string) {
    WireOutput *output = freezer->output;
    if (value_is_marker(string)) {
        wire_put(output, FORM_OF_NOTHING);
    } else if (value_is_integer(string)) {
        uint64_t folded = string << 1 ^ (value_integer(string) < 0 ? UINT64_MAX : 0);
        wire_put(output, folded << FORM_BITS | FORM_OF_WHOLE);
    } else if (is_shared(string)) {
        const Object *object = value_object(string);
        const Value *known = context_find(&freezer->work, &freezer->numbers, object);
        uint64_t number = known != NULL ? *known
                                        : context_add(&freezer->work, &freezer->numbers, object,
                                                      add_string(freezer, string));
        wire_put(output, number << FORM_BITS | FORM_OF_POOLED);
    } else {
        TextBuffer buffer;
        Text text = string_text(&freezer->instance->runtime, string, &buffer);
        wire_put(output, (uint64_t)text.length << FORM_BITS | FORM_OF_TEXT);
        wire_put_bytes(output, text);
    }
}

static void put_element(void *context, const Value *parts, size_t count, Value value) {
    Freezer *freezer = context;
    wire_put(freezer->output, count);
    for (size_t index = 0; index < count; index++) {
        pool_put(freezer, parts[index]);
    }
    pool_put(freezer, value);
}

void pool_put_stem(Freezer *freezer, const Stem *stem) {
    pool_put(freezer, stem->fallback);
    elements_visit(&freezer->instance->runtime, stem, put_element, freezer);
    wire_put(freezer->output, 0);
}

/* Thawing */

static Value take_part(Thawer *thawer, Value whole) {
    Runtime *runtime = &thawer->instance->runtime;
    thawer_require(thawer, string_is_heap(whole), "a part of a string that is too short");
    String *string = string_of(whole);
    size_t start = wire_take_below(thawer->input, string->length, "a part's start");
    Text part = {string->bytes + start,
                 wire_take_below(thawer->input, string->length - start + 1, "a part's length")};
    return part.length >= STRING_SHORTEST_SLICE
               ? value_from_object(&string_slice(runtime, string_holder(string), part)->object)
               : string_from_text(runtime, part);
}

void pool_thaw(Thawer *thawer) {
    while (wire_has_more(thawer->input)) {
        size_t whole = wire_take_below(thawer->input, thawer->strings.count + 1, "a string");
        Value string = whole != 0 ? take_part(thawer, thawer->strings.items[whole - 1])
                                  : string_from_text(&thawer->instance->runtime,
                                                     wire_take_text(thawer->input));
        VECTOR_PUSH(&thawer->work.heap, &thawer->strings, string);
    }
}

Value pool_take_optional(Thawer *thawer) {
    uint64_t word = wire_take(thawer->input);
    uint64_t number = word >> FORM_BITS;
    switch (word & FORM_MASK) {
    case FORM_OF_WHOLE:
        thawer_require(thawer, number <= 2 * VALUE_INTEGER_MAX, "a whole number is too large");
        return number >> 1 ^ (0 - (number & 1));
    case FORM_OF_TEXT:
        return string_from_text(&thawer->instance->runtime, wire_take_bytes(thawer->input, number));
    case FORM_OF_POOLED:
        thawer_require(thawer, number < thawer->strings.count, "a string is out of range");
        return value_retain(thawer->strings.items[number]);
    default:
        thawer_require(thawer, number == 0, "a value of an unknown form");
        return VALUE_NONE;
    }
}

Value pool_take(Thawer *thawer) {
    Value value = pool_take_optional(thawer);
    thawer_require(thawer, value != VALUE_NONE, "a value is missing");
    return value;
}

bool pool_names_stem(Thawer *thawer, Value name) {
    TextBuffer buffer;
    Text text = string_text(&thawer->instance->runtime, name, &buffer);
    return text.length > 0 && text_end(text)[-1] == '.';
}

Value pool_take_stem(Thawer *thawer) {
    Runtime *runtime = &thawer->instance->runtime;
    Value made = VALUE_NONE;
    Stem *stem = stem_ensure(runtime, &made);
    stem_reset(runtime, stem, pool_take_optional(thawer));
    for (size_t count; (count = wire_take_below(thawer->input, STEM_MOST_PARTS + 1, "a tail"));) {
        Value parts[STEM_MOST_PARTS];
        for (size_t index = 0; index < count; index++) {
            parts[index] = pool_take(thawer);
        }
        if (count == 1) {
            stem_set(runtime, stem, parts[0], pool_take_optional(thawer));
        } else {
            stem_set_parts(runtime, stem, parts, count, pool_take_optional(thawer));
        }
        for (size_t index = 0; index < count; index++) {
            value_release(runtime, parts[index]);
        }
    }
    return made;
}

Value pool_take_list(Thawer *thawer) {
    Runtime *runtime = &thawer->instance->runtime;
    Value list = VALUE_NONE;
    Stem *holder = stem_ensure(runtime, &list);
    size_t count = wire_take_count(thawer->input);
    holder->array = count > 0 ? heap_allocate(&runtime->heap, count * sizeof(Value)) : NULL;
    for (; holder->length < count; holder->length++) {
        holder->array[holder->length] = pool_take(thawer);
    }
    return list;
}
