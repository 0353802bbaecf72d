/* Appending to the map, in a folder where anybody may have laid a trap. */
#include "native/perf_map.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool perf_map_add(const void *code, size_t size, const char *name) {
    char path[32];
    (void)snprintf(path, sizeof path, "/tmp/perf-%d.map", (int)getpid());
    int file =
        open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    if (file < 0) {
        return false;
    }
    struct stat status;
    bool is_written = fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
                      status.st_uid == geteuid() && status.st_nlink == 1 &&
                      dprintf(file, "%" PRIxPTR " %zx %.*s\n", (uintptr_t)code, size,
                              (int)strcspn(name, "\n"), name) > 0;
    close(file);
    return is_written;
}
