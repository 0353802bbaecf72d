/* Confining a test's own process, before it runs code that might do anything. */
#pragma once

#include "check.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define SANDBOX_ALLOW(name)                                \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, 1), \
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)

/* From now on the process has only memory, clocks, its own signals, the files that it has open,
 * and stat, without which a stream cannot be written. Every other system call fails. False if the
 * system cannot do that. */
static inline bool sandbox_enter(void) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        SANDBOX_ALLOW(read),
        SANDBOX_ALLOW(write),
        SANDBOX_ALLOW(writev),
        SANDBOX_ALLOW(fstat),
        SANDBOX_ALLOW(newfstatat),
        SANDBOX_ALLOW(brk),
        SANDBOX_ALLOW(mmap),
        SANDBOX_ALLOW(mremap),
        SANDBOX_ALLOW(mprotect),
        SANDBOX_ALLOW(madvise),
        SANDBOX_ALLOW(munmap),
        SANDBOX_ALLOW(clock_gettime),
        SANDBOX_ALLOW(getpid),
        SANDBOX_ALLOW(gettid),
        SANDBOX_ALLOW(sigaltstack),
        SANDBOX_ALLOW(rt_sigaction),
        SANDBOX_ALLOW(rt_sigprocmask),
        SANDBOX_ALLOW(rt_sigreturn),
        SANDBOX_ALLOW(exit_group),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
    };
    struct sock_fprog program = {sizeof filter / sizeof filter[0], filter};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) {
        return false;
    }
    CHECK(open("/dev/null", O_RDONLY) < 0 && errno == EPERM);
    return true;
}
