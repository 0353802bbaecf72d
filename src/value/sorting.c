/* The C library sorts short runs, and they are merged here. */
#include "value/sorting.h"

#include <stdlib.h>

enum {
    LONGEST_RUN = 1 << 16,
};

typedef struct {
    const Sorting *sorting;
    char *items;
    size_t count;
    char *spare; /* Room for half of the items. */
} Work;

ALWAYS_INLINE void move_item(char **to, const char **from, size_t size) {
    for (const char *end = *from + size; *from < end;
         *from += sizeof(Value), *to += sizeof(Value)) {
        memcpy(*to, *from, sizeof(Value));
    }
}

static void merge(const Work *work, char *items, size_t half, size_t count) {
    const Sorting *sorting = work->sorting;
    size_t size = sorting->size;
    const char *left = memcpy(work->spare, items, half * size);
    const char *left_end = left + half * size;
    const char *right = items + half * size;
    const char *right_end = items + count * size;
    while (left < left_end && right < right_end && !runtime_must_halt(sorting->runtime)) {
        move_item(&items, sorting->order(left, right, sorting->context) > 0 ? &right : &left, size);
    }
    memcpy(items, left, (size_t)(left_end - left));
    if (left < left_end && right < right_end) {
        fault_unwind(&sorting->runtime->fault, UNWIND_HALT);
    }
}

static void sort_part(const Work *work, char *items, size_t count) {
    const Sorting *sorting = work->sorting;
    if (count <= LONGEST_RUN) {
        qsort_r(items, count, sorting->size, sorting->order, sorting->context);
        return;
    }
    sort_part(work, items, count / 2);
    sort_part(work, items + count / 2 * sorting->size, count - count / 2);
    merge(work, items, count / 2, count);
}

static void sort_all(void *context) {
    Work *work = context;
    Heap *heap = &work->sorting->runtime->heap;
    /* qsort_r() takes as much again from malloc. */
    heap_check_room(heap, work->count * work->sorting->size);
    if (work->count > LONGEST_RUN) {
        work->spare = heap_allocate(heap, work->count / 2 * work->sorting->size);
    }
    sort_part(work, work->items, work->count);
}

Unwind sorting_sort(const Sorting *sorting, void *items, size_t count) {
    Work work = {sorting, items, count};
    Unwind unwind = fault_protect(&sorting->runtime->fault, sort_all, &work);
    if (work.spare != NULL) {
        heap_free(&sorting->runtime->heap, work.spare, count / 2 * sorting->size);
    }
    return unwind;
}
