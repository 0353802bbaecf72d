/* Growing a vector. */
#include "base/vector.h"

enum {
    FIRST_BYTES = 128,
};

void *vector_grow(Heap *heap, void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t count = size_max(needed, size_max(2 * *capacity, FIRST_BYTES / item_size));
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size)) {
        heap_exhausted(heap);
    }
    items = *capacity == 0 ? heap_allocate(heap, size)
                           : heap_resize(heap, items, *capacity * item_size, size);
    *capacity = count;
    return items;
}
