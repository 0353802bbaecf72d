/* Making, unsharing, resizing and freeing aggregates. */
#include "value/aggregate.h"

#include "base/signals.h"
#include "value/charges.h"

static size_t element_size(Shape shape) {
    return shape == SHAPE_BYTES ? 1 : sizeof(Value);
}

static size_t array_size(Shape shape, size_t capacity) {
    return sizeof(Array) + capacity * element_size(shape);
}

static bool holds_values(Shape shape) {
    return shape >= SHAPE_VALUES;
}

ALWAYS_INLINE void owe_upkeep(Runtime *runtime, size_t bytes) {
    if (charges_apply(runtime, bytes, RATE_SCAN)) {
        fuel_owe(&runtime->fuel, FUEL_MAINTENANCE, bytes >> RATE_SCAN);
    }
}

static void check_count(Runtime *runtime, size_t count) {
    if (count > ARRAY_COUNT_LIMIT) {
        signals_raise(&runtime->fault, SIGNAL_OUT_OF_RANGE,
                      "an array or a binary can have at most %zu elements", ARRAY_COUNT_LIMIT);
    }
}

static Array *allocate_array(Runtime *runtime, Shape shape, size_t capacity) {
    Array *array = heap_allocate(&runtime->heap, array_size(shape, capacity));
    array->object = aggregate_header(shape);
    array->count = 0;
    array->capacity = capacity;
    array->skipped = 0;
    return array;
}

static void start_elements(Array *array, Shape shape, size_t index, size_t count) {
    if (shape != SHAPE_STRINGS) {
        memset(aggregate_bytes(array) + index * element_size(shape), 0,
               count * element_size(shape));
        return;
    }
    for (size_t end = index + count; index < end; index++) {
        array->items[index] = VALUE_EMPTY;
    }
}

static void retain_all(const Value *values, size_t count) {
    for (size_t index = 0; index < count; index++) {
        value_retain(values[index]);
    }
}

Value aggregate_make_array(Runtime *runtime, Shape shape, size_t count) {
    check_count(runtime, count);
    Array *array = allocate_array(runtime, shape, count);
    array->count = count;
    start_elements(array, shape, 0, count);
    return value_from_object(&array->object);
}

Value aggregate_make_binary(Runtime *runtime, Text bytes) {
    check_count(runtime, bytes.length);
    Array *array = allocate_array(runtime, SHAPE_BYTES, bytes.length);
    array->count = bytes.length;
    text_copy(aggregate_bytes(array), bytes);
    return value_from_object(&array->object);
}

Value aggregate_make_immortal(Value value) {
    Object *object = value_object(value);
    object->references = 2;
    object->immortal = true;
    return VALUE_TAGGED(VALUE_TAG_IMMORTAL, (uintptr_t)object >> 3);
}

static Object *copy_record(Runtime *runtime, const Record *record) {
    const RecordLayout *layout = record->layout;
    owe_upkeep(runtime, layout->field_count * sizeof(Value));
    Record *copy = aggregate_allocate_record(runtime, layout);
    size_t index = 0;
    for (; index < layout->raw_count; index++) {
        copy->fields[index] = record->fields[index];
    }
    for (; index < layout->field_count; index++) {
        copy->fields[index] = value_retain(record->fields[index]);
    }
    return &copy->object;
}

static Array *copy_array(Runtime *runtime, const Array *array, size_t capacity) {
    Shape shape = aggregate_shape(&array->object);
    owe_upkeep(runtime, array->count * element_size(shape));
    Array *copy = allocate_array(runtime, shape, capacity);
    copy->count = array->count;
    memcpy(copy->items, array->items, array->count * element_size(shape));
    retain_all(copy->items, holds_values(shape) ? copy->count : 0);
    return copy;
}

Object *aggregate_own(Runtime *runtime, Value *slot) {
    Object *object = value_object(*slot);
    if (aggregate_is_shared(object)) {
        const Array *array = (Array *)object;
        object = aggregate_shape(object) == SHAPE_RECORD
                     ? copy_record(runtime, (Record *)object)
                     : &copy_array(runtime, array, array->count)->object;
        value_store(runtime, slot, value_from_object(object));
    }
    return object;
}

/* Moves the header and the first `count` elements along their block, by so many words. The room
 * before an array lets it change near its front without moving all the rest. */
static Array *slide(Value *slot, size_t count, int64_t distance) {
    Array *array = aggregate_array(*slot);
    array = memmove((Value *)array + distance, array, array_size(SHAPE_WORDS, count));
    array->capacity = (uint32_t)(array->capacity - distance);
    array->skipped = (uint32_t)(array->skipped + distance);
    *slot = value_from_object(&array->object);
    return array;
}

/* An unshared array with room for `count` elements, and with all that it had. */
static Array *reserve(Runtime *runtime, Value *slot, Shape shape, size_t count) {
    enum {
        FEWEST = 5 /* With the header, these fill a block. */
    };
    Array *array = aggregate_array(*slot);
    if (array != NULL && !aggregate_is_shared(&array->object) && count <= array->capacity) {
        return array;
    }
    size_t present = aggregate_count(*slot);
    size_t capacity = count <= present ? present : size_max(count, size_max(2 * present, FEWEST));
    capacity = size_min(capacity, ARRAY_COUNT_LIMIT);
    if (array != NULL && !aggregate_is_shared(&array->object)) {
        array = array->skipped != 0 ? slide(slot, present, -(int64_t)array->skipped) : array;
        array = heap_resize(&runtime->heap, array, array_size(shape, array->capacity),
                            array_size(shape, capacity));
        array->capacity = capacity;
        *slot = value_from_object(&array->object);
    } else {
        array = array != NULL ? copy_array(runtime, array, capacity)
                              : allocate_array(runtime, shape, capacity);
        value_store(runtime, slot, value_from_object(&array->object));
    }
    return array;
}

/* The same with room for `wanted` more before it. What else is spare is shared between the ends,
 * and is enough that moving all the elements takes amortised constant time. */
static Array *reserve_front(Runtime *runtime, Value *slot, Shape shape, size_t wanted) {
    Array *array = aggregate_array(*slot);
    if (!aggregate_is_shared(&array->object) && wanted <= array->skipped) {
        return array;
    }
    size_t count = array->count;
    array = reserve(runtime, slot, shape, count + wanted + count / 8);
    return slide(slot, count, (int64_t)(wanted + (array->capacity - count - wanted) / 2));
}

Array *aggregate_splice(Runtime *runtime, Value *slot, Shape shape, size_t index, size_t removed,
                        size_t added) {
    enum {
        FEWEST_KEPT_STILL = 32 /* Fewer are as quickly moved to make way. */
    };
    size_t after = aggregate_count(*slot) - index - removed;
    check_count(runtime, added);
    check_count(runtime, index + added + after);
    if (charges_apply(runtime, added * element_size(shape), RATE_SCAN)) {
        fuel_spend(runtime, FUEL_MAINTENANCE, added * element_size(shape) >> RATE_SCAN);
    }
    bool moves_front =
        shape != SHAPE_BYTES && index < after && (added <= removed || after >= FEWEST_KEPT_STILL);
    Array *array = moves_front && added > removed
                       ? reserve_front(runtime, slot, shape, added - removed)
                       : reserve(runtime, slot, shape, index + added + after);
    for (size_t offset = 0; holds_values(shape) && offset < removed; offset++) {
        value_release(runtime, array->items[index + offset]);
    }
    size_t size = element_size(shape);
    if (index + added != 0 || shape == SHAPE_BYTES) {
        owe_upkeep(runtime, after * size);
    }
    if (moves_front) {
        array = slide(slot, index, (int64_t)removed - (int64_t)added);
    } else if (after != 0) {
        memmove(aggregate_bytes(array) + (index + added) * size,
                aggregate_bytes(array) + (index + removed) * size, after * size);
    }
    start_elements(array, shape, index, added);
    array->count = index + added + after;
    return array;
}

/* An aggregate that waits to be freed has a link to the next in place of its header, with the
 * next one's shape in the low bits. */
typedef uintptr_t Doomed;

static Doomed doom(Object *object, Doomed next) {
    Doomed doomed = (uintptr_t)object | aggregate_shape(object);
    memcpy(object, &next, sizeof next);
    return doomed;
}

static Doomed release_all(Runtime *runtime, const Value *values, size_t count, Doomed doomed) {
    for (size_t index = 0; index < count; index++) {
        Object *object = value_object(values[index]);
        if (!value_is_counted(values[index]) || --object->references != 0) {
            continue;
        }
        if (object->kind == OBJECT_AGGREGATE) {
            doomed = doom(object, doomed);
        } else {
            value_destroy(runtime, object);
        }
    }
    return doomed;
}

void aggregate_destroy(Runtime *runtime, Object *object) {
    for (Doomed doomed = doom(object, 0); doomed != 0;) {
        Shape shape = doomed % sizeof(Value);
        void *block = VALUE_POINTER(doomed - shape);
        memcpy(&doomed, block, sizeof doomed);
        size_t size;
        if (shape == SHAPE_RECORD) {
            const Record *record = block;
            RecordLayout layout = *record->layout;
            doomed = release_all(runtime, record->fields + layout.raw_count,
                                 layout.field_count - layout.raw_count, doomed);
            size = sizeof(Record) + layout.field_count * sizeof(Value);
        } else {
            const Array *array = block;
            doomed =
                release_all(runtime, array->items, holds_values(shape) ? array->count : 0, doomed);
            size = array_size(shape, (size_t)array->capacity + array->skipped);
            block = (Value *)block - array->skipped;
        }
        heap_free(&runtime->heap, block, size);
    }
}
