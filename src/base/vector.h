/* Growable arrays of any type, on a Heap. All zeros is an empty vector. The macros evaluate their
 * `vector` argument, a pointer, more than once. */
#pragma once

#include "base/heap.h"

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): elements have any type.
#define VECTOR(Type)     \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

/* Makes room for `extra` more items. */
#define VECTOR_RESERVE(heap, vector, extra)                                             \
    (UNLIKELY((vector)->capacity - (vector)->count < (extra))                           \
         ? (void)((vector)->items =                                                     \
                      vector_grow((heap), (vector)->items, &(vector)->capacity,         \
                                  (vector)->count + (extra), sizeof(*(vector)->items))) \
         : (void)0)

/* The item must not refer to the vector itself. */
#define VECTOR_PUSH(heap, vector, ...)                                                  \
    (VECTOR_RESERVE(heap, vector, 1), (vector)->items[(vector)->count] = (__VA_ARGS__), \
     (void)(vector)->count++)

#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])

#define VECTOR_FREE(heap, vector)                                                               \
    (heap_free((heap), (void *)(vector)->items, (vector)->capacity * sizeof(*(vector)->items)), \
     (vector)->items = NULL, (void)((vector)->count = (vector)->capacity = 0))
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)

typedef VECTOR(char) Bytes;

__attribute__((returns_nonnull)) void *vector_grow(Heap *heap, void *items, size_t *capacity,
                                                   size_t needed, size_t item_size);

static inline void vector_append_text(Heap *heap, Bytes *bytes, Text text) {
    if (text.length > 0) {
        VECTOR_RESERVE(heap, bytes, text.length);
        text_copy(bytes->items + bytes->count, text);
        bytes->count += text.length;
    }
}

static inline Text vector_text(const Bytes *bytes) {
    return (Text){bytes->items != NULL ? bytes->items : "", bytes->count};
}
