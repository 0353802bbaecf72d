/* LLVM ends the process when it meets an error or runs out of memory, maps code wherever the system
 * likes, and has destructors that exit() would run beneath a compilation. Here it does none. */
#include "native/shelter.h"

#include <llvm-c/ErrorHandling.h>
#include <malloc.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    RESERVE_SIZE = 2 << 20, /* Several times what LLVM's constructors allocate. */
    RESERVE_GRAIN = 64,
};

typedef struct {
    jmp_buf escape;
    Arena *arena;
} Shelter;

/* glibc ends the process if it cannot allocate a loaded module's thread-local variables. This model
 * puts them all, and LLVM's few too, in room that every thread already has. */
#ifdef __GLIBC__
__attribute__((tls_model("initial-exec")))
#endif
static _Thread_local Shelter *current;

static atomic_bool is_broken;

/* Constructors run inside dlopen(), from which nothing can escape. If they are refused memory they
 * finish on this, and the module is then never used. */
static _Alignas(RESERVE_GRAIN) char reserve[RESERVE_SIZE];
static atomic_size_t reserve_used;

noreturn void __real_abort(void);
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__real_aligned_alloc(size_t alignment, size_t size);
void *__real_mmap64(void *near, size_t size, int access, int flags, int file, off_t offset);
int __real_munmap(void *start, size_t size);

int __wrap___cxa_atexit(void (*destroy)(void *object), void *object, void *owner);
noreturn void __wrap_abort(void);
__typeof__(__real_malloc) __wrap_malloc;
__typeof__(__real_calloc) __wrap_calloc;
__typeof__(__real_realloc) __wrap_realloc;
__typeof__(__real_free) __wrap_free;
__typeof__(__real_aligned_alloc) __wrap_aligned_alloc;
__typeof__(__real_mmap64) __wrap_mmap64;
__typeof__(__real_mmap64) __wrap_mmap __attribute__((alias("__wrap_mmap64")));
__typeof__(__real_munmap) __wrap_munmap;

/* Returns only if this thread is not in a shelter. */
static void escape(const char *reason) {
    if (current != NULL) {
        is_broken = true;
        (void)snprintf(current->arena->cause, sizeof current->arena->cause, "%s", reason);
        longjmp(current->escape, 1);
    }
}

static bool is_reserved(const void *block) {
    return (uintptr_t)block - (uintptr_t)reserve < RESERVE_SIZE;
}

/* Nothing in the reserve is used twice, so it is all zeros. */
static void *check(void *block, size_t size) {
    if (block != NULL || size == 0) {
        return block;
    }
    escape("there is not enough memory");
    is_broken = true;
    size = (size_min(size, RESERVE_SIZE) / RESERVE_GRAIN + 1) * RESERVE_GRAIN;
    size_t start = atomic_fetch_add(&reserve_used, size);
    return start + size <= RESERVE_SIZE ? reserve + start : NULL;
}

int __wrap___cxa_atexit(void (*destroy)(void *object), void *object, void *owner) {
    return 0;
}

noreturn void __wrap_abort(void) {
    escape("it aborted");
    __real_abort();
}

void *__wrap_malloc(size_t size) {
    return check(__real_malloc(size), size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return check(__real_calloc(count, size),
                 count == 0 || size <= SIZE_MAX / count ? count * size : SIZE_MAX);
}

void *__wrap_realloc(void *block, size_t size) {
    void *moved = is_reserved(block) ? NULL : __real_realloc(block, size);
    if (moved == NULL && (moved = check(NULL, size)) != NULL && block != NULL) {
        size_t most = is_reserved(block) ? (size_t)((char *)moved - (char *)block)
                                         : malloc_usable_size(block);
        memcpy(moved, block, size_min(size, most));
    }
    return moved;
}

void __wrap_free(void *block) {
    if (!is_reserved(block)) {
        __real_free(block);
    }
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return check(__real_aligned_alloc(alignment, size), size);
}

/* LLVM maps whole pages. */
void *__wrap_mmap64(void *near, size_t size, int access, int flags, int file, off_t offset) {
    if (current == NULL || file >= 0) {
        return __real_mmap64(near, size, access, flags, file, offset);
    }
    Arena *arena = current->arena;
    char *start = arena->start + arena->used;
    if (size > arena->size - arena->used || mprotect(start, size, access) != 0) {
        return MAP_FAILED;
    }
    arena->used += size;
    return start;
}

int __wrap_munmap(void *start, size_t size) {
    if (current != NULL &&
        (uintptr_t)start - (uintptr_t)current->arena->start < current->arena->size) {
        return 0;
    }
    return __real_munmap(start, size);
}

bool shelter_reserve(Arena *arena, size_t size) {
    void *start = __real_mmap64(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *arena = (Arena){start, size};
    return start != MAP_FAILED;
}

void shelter_release(Arena *arena) {
    __real_munmap(arena->start, arena->size);
}

__attribute__((constructor)) static void catch_fatal_errors(void) {
    LLVMInstallFatalErrorHandler(escape);
}

const char *shelter_run(Arena *arena, void (*work)(void *context), void *context) {
    if (is_broken) {
        return reserve_used > 0 ? "there is not enough memory" : "it has failed before";
    }
    Shelter shelter = {.arena = arena};
    if (setjmp(shelter.escape) != 0) {
        current = NULL;
        return arena->cause;
    }
    current = &shelter;
    work(context);
    current = NULL;
    return NULL;
}
