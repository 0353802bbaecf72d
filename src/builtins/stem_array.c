/* Reaching an array's elements through its stem. */
#include "builtins/stem_array.h"

#include "base/symbol.h"
#include "builtins/extras.h"
#include "value/charges.h"
#include "value/number.h"
#include "vm/variables.h"

/* No memory holds more, and sizes that are reckoned from a length cannot overflow. */
#define LONGEST (INT64_C(1) << 48)

void stem_array_open(Runtime *runtime, Value name, StemArray *array) {
    Text text = TEXT(runtime, name);
    if (text.length > STEM_ARRAY_NAME_LIMIT || symbol_kind(text) < SYMBOL_SIMPLE) {
        extras_refuse(runtime, "needs the name of a stem", name);
    }
    for (size_t index = 0; index < text.length; index++) {
        array->name[index] = text_upper(text.bytes[index]);
    }
    array->name[text.length] = '.';
    array->name_length = text.length + (text_end(text)[-1] != '.');
    Text stem_name = variables_stem_part((Text){array->name, array->name_length});
    array->stem_length = stem_name.length;
    array->stem = variables_stem(instance_of(runtime), stem_name);
    array->runtime = runtime;
}

static bool is_whole_stem(const StemArray *array) {
    return array->stem_length == array->name_length;
}

void stem_array_open_whole(Runtime *runtime, Value name, StemArray *array) {
    stem_array_open(runtime, name, array);
    if (!is_whole_stem(array)) {
        extras_refuse(runtime, "needs the name of a stem with no tail", name);
    }
}

/* An element's name from the byte `start` on. */
static Value spell(StemArray *array, size_t start, size_t index) {
    const char *end = text_put_digits(array->name + array->name_length, index);
    return string_from_text(array->runtime, text_between(array->name + start, end));
}

static Value tail_of(StemArray *array, size_t index) {
    return is_whole_stem(array) ? value_from_integer((int64_t)index)
                                : spell(array, array->stem_length, index);
}

/* Borrowed, or VALUE_NONE. */
static Value peek(StemArray *array, size_t index) {
    Value tail = tail_of(array, index);
    Value value = stem_get(array->runtime, array->stem, tail);
    value_release(array->runtime, tail);
    return value;
}

Value stem_array_get(StemArray *array, size_t index) {
    Value value = peek(array, index);
    charges_owe_element(array->runtime, value);
    return value != VALUE_NONE ? value_retain(value) : spell(array, 0, index);
}

static void store(StemArray *array, size_t index, Value value) {
    Value tail = tail_of(array, index);
    stem_set(array->runtime, array->stem, tail, value);
    value_release(array->runtime, tail);
}

void stem_array_set(StemArray *array, size_t index, Value value) {
    charges_owe_element(array->runtime, value);
    store(array, index, value);
}

bool stem_array_length(StemArray *array, size_t *length) {
    Value value = peek(array, 0);
    int64_t whole = 0;
    bool is_valid = value != VALUE_NONE && number_to_whole(array->runtime, value, true, &whole) &&
                    whole >= 0 && whole <= LONGEST;
    *length = is_valid ? (size_t)whole : 0;
    return is_valid;
}

void stem_array_set_length(StemArray *array, size_t length) {
    stem_array_set(array, 0, value_from_integer((int64_t)length));
}

/* For elements that are all in the stem's own array. Places that are left hold no value. */
static void slide(Runtime *runtime, Value *elements, size_t to, size_t from, size_t count) {
    size_t distance = size_max(to, from) - size_min(to, from);
    size_t changed = size_min(distance, count);
    Value *covered = elements + (to < from ? to : to + count - changed);
    Value *left = elements + (to < from ? from + count - changed : from);
    for (size_t index = 0; index < changed; index++) {
        value_release(runtime, covered[index]);
    }
    memmove(elements + to, elements + from, count * sizeof(Value));
    for (size_t index = 0; index < changed; index++) {
        left[index] = VALUE_NONE;
    }
}

static void move(StemArray *array, size_t to, size_t from, size_t count) {
    if (is_whole_stem(array) && size_max(to, from) + count <= array->stem->length) {
        slide(array->runtime, array->stem->array, to, from, count);
        return;
    }
    for (size_t moved = 0; moved < count; moved++) {
        runtime_poll(array->runtime);
        size_t offset = to < from ? moved : count - 1 - moved;
        store(array, to + offset, value_retain(peek(array, from + offset)));
    }
}

void stem_array_splice(StemArray *array, size_t length, size_t index, size_t removed,
                       size_t added) {
    fuel_owe(&array->runtime->fuel, FUEL_SIZED, length + 1 - index - removed);
    move(array, index + added, index + removed, length + 1 - index - removed);
    size_t new_length = length + added - removed;
    for (; length > new_length; length--) {
        runtime_poll(array->runtime);
        stem_array_set(array, length, VALUE_NONE);
    }
    stem_array_set_length(array, new_length);
}

bool stem_array_open_measured(Runtime *runtime, Value name, StemArray *array, size_t *length) {
    stem_array_open(runtime, name, array);
    return stem_array_length(array, length);
}

void stem_array_require(Runtime *runtime, size_t count) {
    fuel_require(runtime, charges_times(count, CHARGES_PER_ELEMENT));
}

Value *stem_array_allocate(Runtime *runtime, size_t count) {
    return heap_allocate(&runtime->heap, (count + 1) * sizeof(Value));
}

void stem_array_store(StemArray *array, size_t first, Value *values, size_t count) {
    for (size_t index = 0; index < count; index++) {
        stem_array_set(array, first + index, values[index]);
    }
    heap_free(&array->runtime->heap, values, (count + 1) * sizeof(Value));
}
