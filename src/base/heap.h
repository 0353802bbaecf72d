/* The one allocator. A Heap belongs to one thread at a time and owns all that it hands out, so
 * destroying it frees everything. Allocation never returns null: it raises error 5.
 *
 * Callers give the size back when they free, so small blocks need no header. */
#pragma once

#include "base/fault.h"

enum {
    HEAP_GRAIN = 16,
    HEAP_SHARES = 32,
    HEAP_LEAST_SHARE = 256,
#ifdef REGULUS_SANITIZE
    HEAP_SMALL_LIMIT = 0, /* Every block comes from malloc, where the sanitizer can watch it. */
#else
    HEAP_SMALL_LIMIT = 1024,
#endif
};

typedef struct HeapLink {
    struct HeapLink *next;
} HeapLink;

typedef struct HeapBlock HeapBlock;

typedef struct {
    HeapLink *free_lists[HEAP_SMALL_LIMIT / HEAP_GRAIN + 1];
    char *chunk_next;
    char *chunk_end;
    size_t chunk_size;
    HeapBlock *blocks; /* Everything taken from malloc: chunks and large blocks. */
    size_t used;
    size_t limit;
    size_t turnover; /* The bytes of large blocks freed, counted until they are many. */
    Fault *fault;
} Heap;

void heap_init(Heap *heap, Fault *fault, size_t limit);
void heap_destroy(Heap *heap);
noreturn void heap_exhausted(Heap *heap);

/* The advice with error 5 when it is the heap's limit, and not the system, that refuses. */
extern const char heap_at_limit[];

/* Raises error 5 unless `size` more bytes would fit, as for a library's scratch space. */
void heap_check_room(Heap *heap, size_t size);

/* How large a buffer or a cache may be: `most`, or less under a small limit. */
static inline size_t heap_share(const Heap *heap, size_t most) {
    return size_min(most, size_max(heap->limit / HEAP_SHARES, HEAP_LEAST_SHARE));
}

/* For a library's allocator hook, which must not unwind. Null if there is no room. These blocks
 * know their size, and giving back null does nothing. */
void *heap_lend(Heap *heap, size_t size);
void heap_take_back(Heap *heap, void *block);

void *heap_allocate_slow(Heap *heap, size_t size);
void heap_free_large(Heap *heap, void *block, size_t size);

/* The usable size of a block of `size` bytes. */
static inline size_t heap_round(size_t size) {
    return (size + HEAP_GRAIN - 1) & ~(size_t)(HEAP_GRAIN - 1);
}

/* `size` is not zero. Blocks are aligned to HEAP_GRAIN. */
static inline void *heap_allocate(Heap *heap, size_t size) {
    if (LIKELY(size <= HEAP_SMALL_LIMIT)) {
        HeapLink **list = &heap->free_lists[(size + HEAP_GRAIN - 1) / HEAP_GRAIN];
        HeapLink *block = *list;
        if (LIKELY(block != NULL)) {
            *list = block->next;
            return block;
        }
    }
    return heap_allocate_slow(heap, size);
}

/* Whether heap_allocate() has a free block of this size, and so cannot fail. */
static inline bool heap_has_at_hand(const Heap *heap, size_t size) {
    return size <= HEAP_SMALL_LIMIT &&
           heap->free_lists[(size + HEAP_GRAIN - 1) / HEAP_GRAIN] != NULL;
}

/* A block of size zero, such as an empty array's null, is ignored. */
static inline void heap_free(Heap *heap, void *block, size_t size) {
    if (LIKELY(size != 0 && size <= HEAP_SMALL_LIMIT)) {
        HeapLink **list = &heap->free_lists[(size + HEAP_GRAIN - 1) / HEAP_GRAIN];
        ((HeapLink *)block)->next = *list;
        *list = block;
    } else if (size != 0) {
        heap_free_large(heap, block, size);
    }
}

void *heap_allocate_zeroed(Heap *heap, size_t size);

/* On failure the old block is untouched. */
void *heap_resize(Heap *heap, void *block, size_t old_size, size_t new_size);
