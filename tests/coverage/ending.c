/* How a process leaves its counts of lines behind. */
#include "base/attributes.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

void __gcov_dump(void);
noreturn void ending_exit(int status);

/* Counts are added to their files in place, so a write that stopped short would spoil those of all
 * the tests. This runs before they are written. */
__attribute__((destructor)) static void spare_files(void) {
    struct rlimit size;
    if (getrlimit(RLIMIT_FSIZE, &size) == 0 && size.rlim_cur != RLIM_INFINITY) {
        setenv("GCOV_PREFIX", "/dev/null", 1);
        close(STDERR_FILENO); /* Or it would be told of each file that was skipped. */
    }
}

/* Stands in for _exit(), which would write none. */
void ending_exit(int status) {
    spare_files();
    __gcov_dump();
    _exit(status);
}
