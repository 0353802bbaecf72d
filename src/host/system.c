/* What the machine as a whole can tell: the time, randomness, its memory, and a file's contents. */
#include "host/state.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MICROSECONDS = 1000000,
    SMALLEST_READ = 4096,
    LARGEST_READ = 16 << 20,
    LONGEST_STREAM = 1 << 30, /* A pipe or a device may never end. */
};

static int64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * MICROSECONDS + now.tv_nsec / 1000;
}

int64_t host_now(Host *host) {
    grants_require(host->catalog.waiter.runtime, GRANT_CLOCK);
    return read_clock(CLOCK_REALTIME);
}

int64_t host_processor_time(Host *host) {
    grants_require(host->catalog.waiter.runtime, GRANT_CLOCK);
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

int64_t host_zone_offset(Host *host, int64_t microseconds) {
    time_t seconds = microseconds / MICROSECONDS - (microseconds % MICROSECONDS < 0);
    struct tm local;
    bool has_zone = grants_have(host->catalog.waiter.runtime, GRANT_CLOCK);
    return has_zone && localtime_r(&seconds, &local) != NULL ? local.tm_gmtoff : 0;
}

uint64_t host_entropy(void) {
    uint64_t entropy = 0;
    if (getrandom(&entropy, sizeof entropy, GRND_NONBLOCK) != sizeof entropy) {
        entropy = ((uint64_t)read_clock(CLOCK_REALTIME) ^ (uintptr_t)&entropy) * 0x9E3779B97F4A7C15;
    }
    return entropy;
}

/* The number that a file starts with, SIZE_MAX if it starts with none, or zero if it is missing. */
static size_t read_limit(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return 0;
    }
    char digits[32] = "";
    bool has_number = read(descriptor, digits, sizeof digits - 1) > 0 && text_is_digit(digits[0]);
    close(descriptor);
    return has_number ? strtoull(digits, NULL, 10) : SIZE_MAX;
}

size_t host_memory_size(void) {
    long pages = sysconf(_SC_PHYS_PAGES);
    size_t physical = pages > 0 ? (size_t)pages * (size_t)sysconf(_SC_PAGESIZE) : SIZE_MAX;
    size_t limit = read_limit("/sys/fs/cgroup/memory.max");
    if (limit == 0) {
        limit = read_limit("/sys/fs/cgroup/memory/memory.limit_in_bytes");
    }
    return limit != 0 ? size_min(physical, limit) : physical;
}

typedef struct {
    Heap *heap;
    Bytes *contents;
    int descriptor;
    int problem;
} Slurp;

static void slurp_all(void *context) {
    Slurp *slurp = context;
    Bytes *contents = slurp->contents;
    struct stat status;
    bool is_regular = fstat(slurp->descriptor, &status) == 0 && S_ISREG(status.st_mode);
    if (is_regular) {
        VECTOR_RESERVE(slurp->heap, contents, (size_t)status.st_size + 1);
    }
    for (size_t start = contents->count; is_regular || contents->count - start <= LONGEST_STREAM;) {
        if (contents->count == contents->capacity) {
            VECTOR_RESERVE(slurp->heap, contents, SMALLEST_READ);
        }
        ssize_t count = read(slurp->descriptor, contents->items + contents->count,
                             size_min(contents->capacity - contents->count, LARGEST_READ));
        if (count <= 0) {
            slurp->problem = count < 0 ? errno : 0;
            return;
        }
        contents->count += (size_t)count;
    }
    slurp->problem = EFBIG;
}

const char *host_describe_reading(int problem) {
    return problem == EFBIG ? "a pipe or a device gave more than 1 GiB" : strerror(problem);
}

int host_read_file(Heap *heap, const char *path, Bytes *contents) {
    Slurp slurp = {heap, contents, path != NULL ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO};
    if (slurp.descriptor < 0) {
        return errno;
    }
    Unwind reason = fault_protect(heap->fault, slurp_all, &slurp);
    if (path != NULL) {
        close(slurp.descriptor);
    }
    return reason == UNWIND_NONE ? slurp.problem : ENOMEM;
}
