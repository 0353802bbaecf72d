/* Arrays of strings and of objects, as the primitives see them. */
#pragma once

#include "builtins/typed/primitive.h"

/* Borrowed. `index` is from 1, and any that is outside the array gives `otherwise`. */
static inline Value arrays_item(Value array, uint64_t index, Value otherwise) {
    return index - 1 < aggregate_count(array) ? aggregate_array(array)->items[index - 1]
                                              : otherwise;
}

/* The items of an array that is not empty, which can then be written. */
static inline Value *arrays_own(Runtime *runtime, Value *array) {
    if (UNLIKELY(aggregate_is_shared(value_object(*array)))) {
        aggregate_own(runtime, array);
    }
    return aggregate_array(*array)->items;
}

/* Makes the array unshared, with at least `count` items, which is not zero. */
static inline Value *arrays_extend(Runtime *runtime, Value *array, Shape shape, size_t count) {
    Array *present = aggregate_array(*array);
    if (count <= aggregate_count(*array)) {
        return arrays_own(runtime, array);
    }
    if (present == NULL || aggregate_is_shared(&present->object) || count > present->capacity ||
        count != present->count + 1) {
        return aggregate_resize(runtime, array, shape, count)->items;
    }
    present->items[present->count++] = shape == SHAPE_STRINGS ? VALUE_EMPTY : 0;
    return present->items;
}

/* Says what is in the runtime's scratch space. */
static inline void arrays_say_scratch(Runtime *runtime) {
    Value text = string_from_text(runtime, vector_text(&runtime->scratch));
    primitive_vm_say(runtime, &text);
    value_release(runtime, text);
}
