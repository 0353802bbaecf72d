/* Operations on the entries of folders. */
#include "host/folder.h"

#include "host/transfer.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <unistd.h>

static int path_of(Catalog *catalog, Value name, Path *path) {
    return file_path_of(catalog->waiter.runtime, name, path);
}

static int outcome(int result) {
    return result == 0 ? 0 : errno;
}

static int apply(Catalog *catalog, int (*operation)(const char *), Value name) {
    Path path;
    int problem = path_of(catalog, name, &path);
    return problem != 0 ? problem : outcome(operation(path.bytes));
}

static int apply_to_pair(Catalog *catalog, int (*operation)(const char *, const char *), Value from,
                         Value to) {
    Path paths[2];
    int problem = path_of(catalog, from, &paths[0]);
    problem = problem != 0 ? problem : path_of(catalog, to, &paths[1]);
    return problem != 0 ? problem : outcome(operation(paths[0].bytes, paths[1].bytes));
}

int folder_enter(Catalog *catalog, Value name) {
    return apply(catalog, chdir, name);
}

static int make(const char *path) {
    return mkdir(path, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH);
}

int folder_make(Catalog *catalog, Value name) {
    return apply(catalog, make, name);
}

int folder_remove(Catalog *catalog, Value name) {
    return apply(catalog, rmdir, name);
}

int folder_remove_file(Catalog *catalog, Value name) {
    return apply(catalog, unlink, name);
}

int folder_move(Catalog *catalog, Value from, Value to) {
    struct stat status;
    int problem = apply_to_pair(catalog, rename, from, to);
    if (problem == EXDEV && file_status(catalog, from, &status) == 0 && S_ISREG(status.st_mode)) {
        problem = transfer_copy(catalog, from, to);
        problem = problem != 0 ? problem : folder_remove_file(catalog, from);
    }
    return problem;
}

static int link_symbolically(const char *from, const char *to) {
    Path absolute;
    return realpath(from, absolute.bytes) != NULL ? symlink(absolute.bytes, to) : -1;
}

int folder_link(Catalog *catalog, Value from, Value to) {
    int problem = apply_to_pair(catalog, link, from, to);
    return problem == EXDEV || problem == EPERM
               ? apply_to_pair(catalog, link_symbolically, from, to)
               : problem;
}

bool folder_has(Runtime *runtime, Text name) {
    Path path;
    struct stat status;
    return file_path(runtime, name, &path) == 0 && lstat(path.bytes, &status) == 0;
}

bool folder_has_link(Runtime *runtime, Text name) {
    Path path;
    struct stat status;
    return file_path(runtime, name, &path) == 0 && lstat(path.bytes, &status) == 0 &&
           S_ISLNK(status.st_mode);
}

int folder_space(Catalog *catalog, Value name, uint64_t *available, uint64_t *total) {
    Path path;
    struct statvfs status = {0};
    int problem = path_of(catalog, name, &path);
    problem = problem != 0 ? problem : outcome(statvfs(path.bytes, &status));
    *available = (uint64_t)status.f_bavail * status.f_frsize;
    *total = (uint64_t)status.f_blocks * status.f_frsize;
    return problem;
}

/* Times */

Text folder_spell_time(time_t moment, const char *format, TextBuffer *buffer) {
    struct tm local;
    return (Text){buffer->bytes, localtime_r(&moment, &local) != NULL
                                     ? strftime(buffer->bytes, sizeof buffer->bytes, format, &local)
                                     : 0};
}

static bool parse_time(Catalog *catalog, Value value, const char *format, struct tm *local) {
    Path spelt;
    if (value == VALUE_NONE || path_of(catalog, value, &spelt) != 0) {
        return value == VALUE_NONE;
    }
    const char *end = strptime(spelt.bytes, format, local);
    return end != NULL && *end == '\0';
}

int folder_set_time(Catalog *catalog, Value name, Value date, Value time) {
    Path path;
    struct stat status;
    int problem = path_of(catalog, name, &path);
    problem = problem != 0 ? problem : file_status(catalog, name, &status);
    if (problem != 0) {
        return problem;
    }
    struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_nsec = UTIME_NOW}};
    if (date != VALUE_NONE || time != VALUE_NONE) {
        struct tm local;
        if (localtime_r(&status.st_mtime, &local) == NULL ||
            !parse_time(catalog, date, "%Y-%m-%d", &local) ||
            !parse_time(catalog, time, "%H:%M:%S", &local)) {
            return EINVAL;
        }
        int month = local.tm_mon;
        local.tm_isdst = -1;
        times[1] = (struct timespec){.tv_sec = mktime(&local)};
        if (local.tm_mon != month) { /* The month has no such day. */
            return EINVAL;
        }
    }
    return outcome(utimensat(AT_FDCWD, path.bytes, times, 0));
}
