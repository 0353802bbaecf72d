/* Marking a copy of the executable, and reading the marker. */
#include "cli/standalone.h"

#include "host/host.h"
#include "module/bundle.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char tag[24];
    uint64_t start; /* Of the module file, or zero. */
} Marker;

/* Being volatile, it is read from the file's own bytes, and its tag is there only once. */
static volatile Marker marker = {"Regulus program marker", 0};

bool standalone_is_running(void) {
    return marker.start != 0;
}

void standalone_start(Heap *heap, Bytes *file) {
    int problem = host_read_file(heap, STANDALONE_PATH, file);
    Marker copy = marker;
    char *place = problem == 0 ? memmem(file->items, file->count, &copy, sizeof copy) : NULL;
    if (place == NULL) {
        bundle_refuse(heap->fault, FAULT_NO_OFFSET, "cannot copy %s: %s", STANDALONE_PATH,
                      problem != 0 ? strerror(problem) : "it is not Regulus itself");
    }
    copy.start = file->count;
    memcpy(place, &copy, sizeof copy);
}

/* Under QEMU, stat() of the path would describe the emulator. */
static int describe(struct stat *status) {
    int descriptor = open(STANDALONE_PATH, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno;
    }
    int problem = fstat(descriptor, status) != 0 ? errno : 0;
    close(descriptor);
    return problem;
}

int standalone_read(Heap *heap, Bytes *contents) {
    struct stat status = {0};
    int problem = describe(&status);
    if (problem != 0) {
        return problem;
    }
    size_t length = (uint64_t)status.st_size > marker.start ? status.st_size - marker.start : 0;
    VECTOR_RESERVE(heap, contents, length + 1);
    int descriptor = open(STANDALONE_PATH, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno;
    }
    ssize_t count = 0;
    do {
        contents->count += (size_t)count;
        count = pread(descriptor, contents->items + contents->count, length - contents->count,
                      (off_t)(marker.start + contents->count));
    } while (count > 0);
    problem = count < 0 ? errno : 0;
    close(descriptor);
    return problem;
}
