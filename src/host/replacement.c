/* Replacing a file by writing another beside it and renaming that. */
#include "host/replacement.h"

#include "host/host.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const Replacement *contents;
    mode_t mode;
    bool ignores_umask;
    bool is_durable;
} Plan;

int replacement_send(int descriptor, const Replacement *contents) {
    if (contents->write != NULL) {
        return contents->write(descriptor, contents->context);
    }
    for (size_t sent = 0; sent < contents->length;) {
        ssize_t count = write(descriptor, contents->bytes + sent, contents->length - sent);
        if (count < 0) {
            return errno;
        }
        sent += (size_t)count;
    }
    return 0;
}

static int send_and_close(int descriptor, const Replacement *contents, bool is_durable) {
    int problem = replacement_send(descriptor, contents);
    if (problem == 0 && is_durable && fsync(descriptor) != 0) {
        problem = errno;
    }
    return close(descriptor) != 0 && problem == 0 ? errno : problem;
}

static int overwrite(const char *path, const Replacement *contents) {
    int descriptor = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    return descriptor >= 0 ? send_and_close(descriptor, contents, false) : errno;
}

/* The new name is on disk only once its folder is. Not every file system can be asked for that. */
static void synchronise_folder(char *path) {
    *basename(path) = '\0';
    int descriptor = open(*path != '\0' ? path : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

/* mkstemp() would ignore the umask, which a thread cannot read without changing it for all. */
static int write_beside(const char *path, const Plan *plan) {
    char temporary[PATH_MAX];
    if (snprintf(temporary, sizeof temporary, "%.*s.regulus-%016" PRIx64,
                 (int)(basename(path) - path), path, host_entropy()) >= PATH_MAX) {
        return ENAMETOOLONG;
    }
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, plan->mode);
    if (descriptor < 0) {
        return errno;
    }
    if (plan->ignores_umask) {
        (void)fchmod(descriptor, plan->mode); /* Not every file system has modes. */
    }
    int problem = send_and_close(descriptor, plan->contents, plan->is_durable);
    if (problem == 0 && rename(temporary, path) != 0) {
        problem = errno;
    }
    if (problem != 0) {
        unlink(temporary);
    } else if (plan->is_durable) {
        synchronise_folder(temporary);
    }
    return problem;
}

/* An interrupt waits, so that it leaves no temporary file. */
static int replace(const char *path, Plan plan) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    char target[PATH_MAX];
    int problem = write_beside(realpath(path, target) != NULL ? target : path, &plan);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return problem;
}

int replacement_make(const char *path, const Replacement *contents, mode_t mode, bool is_durable) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode)
               ? overwrite(path, contents)
               : replace(path, (Plan){contents, mode, .is_durable = is_durable});
}

static bool is_open_on(int descriptor, const struct stat *file) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

int replacement_save(const char *path, const Replacement *contents) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return replace(path, (Plan){contents, DEFFILEMODE});
    }
    bool can_replace = S_ISREG(status.st_mode) && status.st_nlink == 1 &&
                       status.st_uid == geteuid() && access(path, W_OK) == 0 &&
                       !is_open_on(STDOUT_FILENO, &status) && !is_open_on(STDERR_FILENO, &status);
    int problem =
        can_replace ? replace(path, (Plan){contents, status.st_mode & ACCESSPERMS, true}) : EACCES;
    /* A file that is mounted on its own is busy. */
    return problem == EACCES || problem == EBUSY ? overwrite(path, contents) : problem;
}
