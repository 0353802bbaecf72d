/* Making the Nth allocation, read or write fail, for every N. A program that includes this defines
 * those functions of the C library itself, so every library in the process calls them here and the
 * product needs no hook. */
#pragma once

#include "check.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <gmp.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

typedef enum {
    INJECT_NOTHING,
    INJECT_ALLOCATION,
    INJECT_OPEN, /* Also making a pipe, and starting a process. */
    INJECT_READ,
    INJECT_WRITE,
    INJECT_TORN_WRITE, /* It takes half of its bytes, and the next write fails. */
    INJECT_FINISH,     /* Closing a file that was written, fsync, ftruncate and rename. */
    INJECT_KIND_COUNT,
} InjectionKind;

static const struct {
    const char *name;
    int problem;
} injection_kinds[INJECT_KIND_COUNT] = {
    {"nothing"},       {"allocation", ENOMEM}, {"open", ENFILE},   {"read", EIO},
    {"write", ENOSPC}, {"torn write", ENOSPC}, {"finish", EDQUOT},
};

typedef struct {
    _Atomic InjectionKind kind;
    size_t first;  /* The call that fails, from 1. */
    bool persists; /* So do all later ones. */
    bool spares_main_thread;
    atomic_size_t calls;
} Injection;

static Injection own_injection;
static Injection *injection = &own_injection; /* A test that forks moves it to shared memory. */
static int spared_descriptor = -1;            /* Writing to it never fails. */
static atomic_long live_blocks;

static bool injector_has_fired(void) {
    return injection->first != 0 && injection->calls >= injection->first;
}

static void injector_disarm(void) {
    injection->kind = INJECT_NOTHING;
}

static bool is_thread_spared(void) {
#ifdef REGULUS_SANITIZE
    return gettid() != getpid(); /* The sanitizer itself aborts if it cannot set a thread up. */
#else
    return injection->spares_main_thread && gettid() == getpid();
#endif
}

static bool fails_now(InjectionKind kind) {
    if (injection->kind != kind || is_thread_spared()) {
        return false;
    }
    size_t call = ++injection->calls;
    size_t first = injection->first + (kind == INJECT_TORN_WRITE);
    bool fails = call == first || (call > first && injection->persists);
    errno = fails ? injection_kinds[kind].problem : errno;
    return fails;
}

/* The function that `name` stands in front of. A large-file build calls some by other names. */
#define NEXT_AS(name, spelling)                                                    \
    ({                                                                             \
        static __typeof__(name) *next;                                             \
        next = next != NULL ? next : (__typeof__(next))dlsym(RTLD_NEXT, spelling); \
    })
#define NEXT(name) NEXT_AS(name, #name)
#ifdef __GLIBC__
#define NEXT_LARGE(name) NEXT_AS(name, #name "64")
#else
#define NEXT_LARGE(name) NEXT(name)
#endif

/* The loader allocates before a sanitizer is ready. */
#define UNWATCHED __attribute__((no_sanitize("address", "undefined")))

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

UNWATCHED static bool is_refused(void) {
    return injection->kind == INJECT_ALLOCATION && fails_now(INJECT_ALLOCATION);
}

UNWATCHED void *malloc(size_t size) {
    void *block = is_refused() ? NULL : NEXT(malloc)(size);
    live_blocks += block != NULL;
    return block;
}

UNWATCHED void *calloc(size_t count, size_t size) {
    void *block = is_refused() ? NULL : NEXT(calloc)(count, size);
    live_blocks += block != NULL;
    return block;
}

UNWATCHED void *realloc(void *old, size_t size) {
    void *block = is_refused() ? NULL : NEXT(realloc)(old, size);
    live_blocks += old == NULL && block != NULL;
    return block;
}

#ifdef REGULUS_SANITIZE
/* The sanitizer's own strdup() and its kin pass malloc() by, so it is asked for the sum. */
size_t __sanitizer_get_current_allocated_bytes(void);

static long injector_memory_in_use(void) {
    return (long)__sanitizer_get_current_allocated_bytes();
}
#else
void free(void *block) {
    live_blocks -= block != NULL;
    NEXT(free)(block);
}

static long injector_memory_in_use(void) {
    return live_blocks;
}
#endif

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return fails_now(INJECT_OPEN) ? -1 : NEXT_LARGE(open)(path, flags, mode);
}

int pipe2(int ends[2], int flags) {
    return fails_now(INJECT_OPEN) ? -1 : NEXT(pipe2)(ends, flags);
}

int posix_spawn(pid_t *process, const char *path, const posix_spawn_file_actions_t *actions,
                const posix_spawnattr_t *attributes, char *const words[], char *const variables[]) {
    return fails_now(INJECT_OPEN)
               ? errno
               : NEXT(posix_spawn)(process, path, actions, attributes, words, variables);
}

ssize_t read(int descriptor, void *bytes, size_t room) {
    return fails_now(INJECT_READ) ? -1 : NEXT(read)(descriptor, bytes, room);
}

ssize_t pread(int descriptor, void *bytes, size_t room, off_t offset) {
    return fails_now(INJECT_READ) ? -1 : NEXT_LARGE(pread)(descriptor, bytes, room, offset);
}

static bool write_fails(int descriptor, size_t *length) {
    if (descriptor == spared_descriptor) {
        return false;
    }
    bool fails = fails_now(INJECT_WRITE) || fails_now(INJECT_TORN_WRITE);
    if (injection->kind == INJECT_TORN_WRITE && injection->calls == injection->first) {
        *length -= *length / 2;
    }
    return fails;
}

ssize_t write(int descriptor, const void *bytes, size_t length) {
    return write_fails(descriptor, &length) ? -1 : NEXT(write)(descriptor, bytes, length);
}

ssize_t pwrite(int descriptor, const void *bytes, size_t length, off_t offset) {
    return write_fails(descriptor, &length) ? -1
                                            : NEXT_LARGE(pwrite)(descriptor, bytes, length, offset);
}

/* As on Linux, the descriptor is closed even if that fails. */
int close(int descriptor) {
    bool was_written = injection->kind == INJECT_FINISH &&
                       (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY &&
                       lseek(descriptor, 0, SEEK_CUR) >= 0;
    int outcome = NEXT(close)(descriptor);
    return was_written && fails_now(INJECT_FINISH) ? -1 : outcome;
}

int fsync(int descriptor) {
    return fails_now(INJECT_FINISH) ? -1 : 0; /* No test outlives the machine. */
}

int ftruncate(int descriptor, off_t size) {
    return fails_now(INJECT_FINISH) ? -1 : NEXT_LARGE(ftruncate)(descriptor, size);
}

int rename(const char *from, const char *to) {
    return fails_now(INJECT_FINISH) ? -1 : NEXT(rename)(from, to);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* GMP aborts if it is refused memory, so the product asks the system first on its behalf. That
 * request is failed, and GMP's own are not. */
static void *allocate_for_gmp(size_t size) {
    live_blocks++;
    return NEXT(malloc)(size);
}

/* Looking a function up would disturb a dlopen() that was under way, so those that it calls are
 * found now. */
__attribute__((constructor)) static void injector_begin(void) {
    void *volatile block = calloc(1, 1);
    block = realloc(block, 2);
    free(block);
    mp_set_memory_functions(allocate_for_gmp, NULL, NULL);
}
