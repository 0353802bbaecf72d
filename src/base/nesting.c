/* Measuring what is left of this thread's stack, which grows down. */
#include "base/nesting.h"

#include <limits.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>

enum {
    MARGIN = 48 << 10, /* For the work of the deepest level, and for reporting an error. */
    UNMEASURED_LIMIT = 2000,
    LEAST_GAP = 128 << 20, /* That Linux leaves between the first stack and any other. */
};

typedef struct {
    bool is_sought;
    uintptr_t lowest;
    size_t size; /* Zero if the system would not say. */
} Extent;

/* It is set as the library is loaded, and then only read. */
static Extent first_stack;

/* The C library would read a file to find this one, which a host that has confined itself may not
 * allow. The program's name is at its very top. */
__attribute__((constructor)) static void find_first_stack(void) {
    struct rlimit limit;
    uintptr_t top = getauxval(AT_EXECFN);
    if (top != 0 && getrlimit(RLIMIT_STACK, &limit) == 0) {
        first_stack.size = size_min(limit.rlim_cur, LEAST_GAP);
        first_stack.lowest = top + PATH_MAX - first_stack.size;
    }
}

static const Extent *extent_of_thread(void) {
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

static size_t room_in(const Extent *extent) {
    size_t left = (uintptr_t)__builtin_frame_address(0) - extent->lowest;
    return left <= extent->size ? left : SIZE_MAX;
}

/* A coroutine's stack is in neither. */
size_t nesting_room(void) {
    size_t left = room_in(&first_stack);
    return left != SIZE_MAX ? left : room_in(extent_of_thread());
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
