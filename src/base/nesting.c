/* Measuring what is left of this thread's stack, which grows down. */
#include "base/nesting.h"

#include <pthread.h>

enum {
    MARGIN = 48 << 10, /* For the work of the deepest level, and for reporting an error. */
    UNMEASURED_LIMIT = 2000,
};

typedef struct {
    bool is_sought;
    uintptr_t lowest;
    size_t size; /* Zero if the system would not say. */
} Extent;

static const Extent *extent_of_stack(void) {
    static _Thread_local Extent extent;
    pthread_attr_t attributes;
    if (!extent.is_sought && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void *lowest = NULL;
        pthread_attr_getstack(&attributes, &lowest, &extent.size);
        pthread_attr_destroy(&attributes);
        extent.lowest = (uintptr_t)lowest;
    }
    extent.is_sought = true;
    return &extent;
}

size_t nesting_room(void) {
    const Extent *extent = extent_of_stack();
    size_t left = (uintptr_t)__builtin_frame_address(0) - extent->lowest;
    return left <= extent->size ? left : SIZE_MAX; /* A coroutine's stack is elsewhere. */
}

const char *nesting_measure(size_t depth) {
    size_t left = nesting_room();
    if (left == SIZE_MAX) {
        return depth > UNMEASURED_LIMIT ? "more than 2000 deep, on a C stack of unknown size"
                                        : NULL;
    }
    if (depth > NESTING_LIMIT) {
        return "more than 10000 deep";
    }
    return left < MARGIN ? "too deeply for this thread's C stack" : NULL;
}
