/* Small blocks are cut from chunks and recycled through one free list for each size. Chunks and
 * large blocks come from malloc, and only they count against the limit. */
#include "base/heap.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    FIRST_CHUNK_SIZE = 4 << 10,
    LARGEST_CHUNK_SIZE = 16 << 20,
    HUGE_SIZE = 4 << 20,
};

struct HeapBlock {
    _Alignas(HEAP_GRAIN) HeapBlock *next;
    HeapBlock **link; /* What points at this block. */
};

void heap_init(Heap *heap, Fault *fault, size_t limit) {
    *heap = (Heap){.chunk_size = FIRST_CHUNK_SIZE, .limit = limit, .fault = fault};
}

void heap_destroy(Heap *heap) {
    for (HeapBlock *block = heap->blocks, *next = NULL; block != NULL; block = next) {
        next = block->next;
        free(block);
    }
    heap_init(heap, heap->fault, heap->limit);
}

noreturn void heap_exhausted(Heap *heap) {
    FAULT_RAISE(heap->fault, ERROR(5, 1), text_of("not enough memory"));
}

const char heap_at_limit[] = "The memory limit has been reached.";

void heap_check_room(Heap *heap, size_t size) {
    if (size > heap->limit - heap->used) {
        fault_describe(heap->fault, ERROR(5, 1),
                       (const Text[FAULT_MAX_INSERTS]){text_of("not enough memory")});
        heap->fault->advice = heap_at_limit;
        fault_unwind(heap->fault, UNWIND_ERROR);
    }
}

/* Huge pages make a large block several times quicker to fill. The advice covers whole pages on
 * both sides, so that it does not split the block's mapping and stop realloc from moving that. */
static void advise_huge_pages(void *block, size_t size) {
    if (size >= HUGE_SIZE) {
        size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - before, before + size, MADV_HUGEPAGE);
    }
}

static void *link_block(HeapBlock *block) {
    *block->link = block;
    if (block->next != NULL) {
        block->next->link = &block->next;
    }
    return block + 1;
}

static void *try_large(Heap *heap, size_t size, bool zeroed) {
    if (size > heap->limit - heap->used) {
        return NULL;
    }
    size_t total = sizeof(HeapBlock) + heap_round(size);
    HeapBlock *block = zeroed ? calloc(1, total) : malloc(total);
    if (block == NULL) {
        return NULL;
    }
    advise_huge_pages(block, total);
    heap->used += size;
    *block = (HeapBlock){heap->blocks, &heap->blocks};
    return link_block(block);
}

static void *allocate_large(Heap *heap, size_t size, bool zeroed) {
    void *block = try_large(heap, size, zeroed);
    if (block == NULL) {
        heap_check_room(heap, size);
        heap_exhausted(heap);
    }
    return block;
}

/* At first glibc gives memory back to the kernel whenever 128 KiB is free, so a loop over a few
 * strings of 50 KB would spend most of its time waiting for the same pages again. It raises that
 * threshold on seeing a larger block freed. mallopt() would fix it, for the host as well. */
static NOINLINE void keep_more_pages(void) {
    void *volatile block = malloc(HUGE_SIZE);
    free(block);
}

void heap_free_large(Heap *heap, void *block, size_t size) {
    HeapBlock *header = (HeapBlock *)block - 1;
    *header->link = header->next;
    if (header->next != NULL) {
        header->next->link = header->link;
    }
    heap->used -= size;
    free(header);
    if (heap->turnover < HUGE_SIZE) {
        heap->turnover += size;
        if (heap->turnover >= HUGE_SIZE) {
            keep_more_pages();
        }
    }
}

void *heap_lend(Heap *heap, size_t size) {
    size_t *block = size < SIZE_MAX / 2 ? try_large(heap, HEAP_GRAIN + size, false) : NULL;
    if (block == NULL) {
        return NULL;
    }
    *block = HEAP_GRAIN + size;
    return (char *)block + HEAP_GRAIN;
}

void heap_take_back(Heap *heap, void *block) {
    if (block != NULL) {
        size_t *start = (size_t *)((char *)block - HEAP_GRAIN);
        heap_free_large(heap, start, *start);
    }
}

/* What is left of the old chunk becomes a free block. */
static void add_chunk(Heap *heap, size_t least) {
    size_t wanted = size_min(heap_share(heap, heap->chunk_size), (heap->limit - heap->used) / 2);
    size_t size = size_max(wanted & ~(size_t)(HEAP_GRAIN - 1), least);
    char *chunk = allocate_large(heap, size, false);
    heap_free(heap, heap->chunk_next, (uintptr_t)heap->chunk_end - (uintptr_t)heap->chunk_next);
    heap->chunk_next = chunk;
    heap->chunk_end = chunk + size;
    heap->chunk_size = size_min(2 * heap->chunk_size, LARGEST_CHUNK_SIZE);
}

void *heap_allocate_slow(Heap *heap, size_t size) {
    if (size > HEAP_SMALL_LIMIT) {
        return allocate_large(heap, size, false);
    }
    size = heap_round(size);
    if ((uintptr_t)heap->chunk_end - (uintptr_t)heap->chunk_next < size) {
        add_chunk(heap, size);
    }
    heap->chunk_next += size;
    return heap->chunk_next - size;
}

void *heap_allocate_zeroed(Heap *heap, size_t size) {
    return size > HEAP_SMALL_LIMIT ? allocate_large(heap, size, true)
                                   : memset(heap_allocate(heap, size), 0, size);
}

void *heap_resize(Heap *heap, void *block, size_t old_size, size_t new_size) {
    if (old_size <= HEAP_SMALL_LIMIT || new_size <= HEAP_SMALL_LIMIT) {
        void *moved = heap_allocate(heap, new_size);
        if (old_size > 0) {
            memcpy(moved, block, size_min(old_size, new_size));
            heap_free(heap, block, old_size);
        }
        return moved;
    }
    heap_check_room(heap, new_size - size_min(old_size, new_size));
    HeapBlock *header = realloc((HeapBlock *)block - 1, sizeof(HeapBlock) + heap_round(new_size));
    if (header == NULL) {
        heap_exhausted(heap);
    }
    advise_huge_pages(header, sizeof(HeapBlock) + new_size);
    heap->used += new_size - old_size;
    return link_block(header);
}
