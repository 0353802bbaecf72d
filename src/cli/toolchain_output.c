/* Replacing a file by writing another beside it and renaming that. */
#include "cli/toolchain_output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool find_status(const char *path, int standard, struct stat *status) {
    return (strcmp(path, "-") == 0 ? fstat(standard, status) : stat(path, status)) == 0;
}

bool toolchain_would_overwrite(const char *output, const char *input) {
    struct stat written;
    struct stat read;
    return find_status(output, STDOUT_FILENO, &written) && S_ISREG(written.st_mode) &&
           find_status(input, STDIN_FILENO, &read) && written.st_dev == read.st_dev &&
           written.st_ino == read.st_ino;
}

static int write_all(int descriptor, Text contents) {
    while (contents.length > 0) {
        ssize_t count = write(descriptor, contents.bytes, contents.length);
        if (count < 0) {
            return errno;
        }
        contents = text_between(contents.bytes + count, text_end(contents));
    }
    return 0;
}

static int write_and_close(int descriptor, Text contents) {
    int problem = write_all(descriptor, contents);
    return close(descriptor) != 0 && problem == 0 ? errno : problem;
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

static int replace(const char *path, Text contents, mode_t mode, bool is_durable) {
    char temporary[PATH_MAX];
    int folder = (int)(basename(path) - path);
    if (snprintf(temporary, sizeof temporary, "%.*s.regulus-XXXXXX", folder, path) >= PATH_MAX) {
        return ENAMETOOLONG;
    }
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        return errno;
    }
    mode_t mask = umask(0);
    umask(mask);
    (void)fchmod(descriptor, mode & ~mask); /* Not every file system has modes. */
    int problem = write_all(descriptor, contents);
    if (problem == 0 && is_durable && fsync(descriptor) != 0) {
        problem = errno;
    }
    if (close(descriptor) != 0 && problem == 0) {
        problem = errno;
    }
    if (problem == 0 && rename(temporary, path) != 0) {
        problem = errno;
    }
    if (problem != 0) {
        unlink(temporary);
    } else if (is_durable) {
        synchronise_folder(temporary);
    }
    return problem;
}

static int write_file(const char *path, Text contents, mode_t mode, bool is_durable) {
    (void)signal(SIGXFSZ, SIG_IGN);
    if (strcmp(path, "-") == 0) {
        return write_all(STDOUT_FILENO, contents);
    }
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        int descriptor = open(path, O_WRONLY | O_CLOEXEC);
        return descriptor >= 0 ? write_and_close(descriptor, contents) : errno;
    }
    /* An interrupt waits, so that it leaves no temporary file. A symbolic link is followed. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    char target[PATH_MAX];
    int problem =
        replace(realpath(path, target) != NULL ? target : path, contents, mode, is_durable);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return problem;
}

int toolchain_write(const char *path, Text contents, bool is_executable) {
    return write_file(path, contents, is_executable ? ACCESSPERMS : DEFFILEMODE, false);
}

int toolchain_write_durably(const char *path, Text contents) {
    return write_file(path, contents, S_IRUSR | S_IWUSR, true);
}
