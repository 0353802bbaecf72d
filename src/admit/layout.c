/* Names and their registers. */
#include "admit/layout.h"

enum {
    MOST_REGISTERS = 1 << 27,
};

int32_t layout_find(Runtime *runtime, const Layout *layout, Value name) {
    Value offset =
        layout->base != NULL ? table_get(runtime, &layout->base->offsets, name) : VALUE_NONE;
    if (offset == VALUE_NONE) {
        offset = table_get(runtime, &layout->offsets, name);
    }
    return offset != VALUE_NONE ? (int32_t)offset : LAYOUT_ABSENT;
}

int32_t layout_bind(Runtime *runtime, Layout *layout, Value name) {
    int32_t offset = layout_find(runtime, layout, name);
    if (offset != LAYOUT_ABSENT) {
        return offset;
    }
    if (layout_count(layout) == MOST_REGISTERS) {
        heap_exhausted(&runtime->heap);
    }
    offset = (int32_t)(layout_count(layout) * sizeof(Value));
    VECTOR_RESERVE(&runtime->heap, &layout->names, 1);
    VECTOR_RESERVE(&runtime->heap, &layout->work, value_is_integer(name));
    table_add(runtime, &layout->offsets, name, value_from_integer(offset));
    VECTOR_PUSH(&runtime->heap, &layout->names, name);
    if (value_is_integer(name)) {
        VECTOR_PUSH(&runtime->heap, &layout->work, offset);
    }
    return offset;
}

Value layout_name(const Layout *layout, int32_t offset) {
    size_t index = (size_t)offset / sizeof(Value);
    size_t inherited = layout_count(layout) - layout->names.count;
    return index < inherited ? layout->base->names.items[index]
                             : layout->names.items[index - inherited];
}

void layout_clear(Runtime *runtime, Layout *layout) {
    table_destroy(runtime, &layout->offsets);
    VECTOR_FREE(&runtime->heap, &layout->names);
    VECTOR_FREE(&runtime->heap, &layout->work);
}
