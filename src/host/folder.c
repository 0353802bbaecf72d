/* Operations on the entries of folders. */
#include "host/folder.h"

#include "host/transfer.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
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

/* Searching */

/* Only the names that are wanted are kept, and only those are asked about, which fts() and nftw()
 * cannot be made to do. The walk owns all that unwinding would leak. */
typedef struct {
    Runtime *runtime;
    const FolderSearch *search;
    Path wildcard;
    Path path;
    DIR *folder; /* That is being read, or null. */
    Bytes names; /* Of the folders on the way. Each has a byte of ENTRY_ bits before it. */
    VECTOR(size_t) starts; /* Of those. */
    int problem;
} Walk;

enum {
    ENTRY_MATCHES = 1,
    ENTRY_IS_FOLDER = 2,
};

static int compare_names(const void *left, const void *right, void *names) {
    return strcmp((char *)names + *(const size_t *)left, (char *)names + *(const size_t *)right);
}

static bool is_folder(DIR *parent, const struct dirent *entry) {
    struct stat status;
    return entry->d_type != DT_UNKNOWN
               ? entry->d_type == DT_DIR
               : fstatat(dirfd(parent), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
                     S_ISDIR(status.st_mode);
}

static void note_entry(Walk *walk, const struct dirent *entry) {
    Heap *heap = &walk->runtime->heap;
    Text name = text_of(entry->d_name);
    int flags = walk->search->ignores_case ? FNM_CASEFOLD : 0;
    int bits = (fnmatch(walk->wildcard.bytes, name.bytes, flags) == 0 ? ENTRY_MATCHES : 0) |
               (is_folder(walk->folder, entry) ? ENTRY_IS_FOLDER : 0);
    if ((bits & ENTRY_MATCHES || (bits && walk->search->descends)) && !text_is(name, ".") &&
        !text_is(name, "..")) {
        VECTOR_PUSH(heap, &walk->names, (char)bits);
        VECTOR_PUSH(heap, &walk->starts, walk->names.count);
        vector_append_text(heap, &walk->names, (Text){name.bytes, name.length + 1});
    }
}

/* Adds the entries of the folder at the walk's path, in order. */
static int list_folder(Walk *walk) {
    size_t first = walk->starts.count;
    walk->folder = opendir(walk->path.bytes);
    if (walk->folder == NULL) {
        return errno;
    }
    for (struct dirent *entry; errno = 0, (entry = readdir(walk->folder)) != NULL;) {
        runtime_poll(walk->runtime);
        note_entry(walk, entry);
    }
    int problem = errno;
    closedir(walk->folder);
    walk->folder = NULL;
    if (walk->starts.count > first) {
        qsort_r(walk->starts.items + first, walk->starts.count - first, sizeof(size_t),
                compare_names, walk->names.items);
    }
    return problem;
}

/* A folder that cannot be read is a problem only at the top. */
static int walk_folder(Walk *walk, size_t length) {
    const FolderSearch *search = walk->search;
    size_t first = walk->starts.count;
    size_t first_byte = walk->names.count;
    int problem = list_folder(walk);
    length -= length == 1;
    walk->path.bytes[length++] = '/';
    for (size_t index = first; index < walk->starts.count; index++) {
        runtime_poll(walk->runtime);
        Text name = text_of(walk->names.items + walk->starts.items[index]);
        char bits = name.bytes[-1];
        if (length + name.length >= sizeof walk->path.bytes) {
            continue;
        }
        *text_copy(walk->path.bytes + length, name) = '\0';
        struct stat status = {.st_mode = bits & ENTRY_IS_FOLDER ? S_IFDIR : 0};
        if (bits & ENTRY_MATCHES &&
            (!search->needs_status || lstat(walk->path.bytes, &status) == 0)) {
            search->visit((Text){walk->path.bytes, length + name.length}, &status, search->context);
        }
        if (bits & ENTRY_IS_FOLDER && search->descends) {
            walk_folder(walk, length + name.length);
        }
    }
    walk->starts.count = first;
    walk->names.count = first_byte;
    return problem;
}

static void walk_tree(void *context) {
    Walk *walk = context;
    walk->problem = walk_folder(walk, strlen(walk->path.bytes));
}

static int qualify(Catalog *catalog, Text folder, Path *path) {
    Runtime *runtime = catalog->waiter.runtime;
    Value name = string_from_text(runtime, folder.length > 0 ? folder : text_of("."));
    value_store(runtime, &name, file_qualify(runtime, name));
    int problem = name != VALUE_NONE ? path_of(catalog, name, path) : ENOENT;
    value_release(runtime, name);
    return problem;
}

int folder_search(Catalog *catalog, const FolderSearch *search) {
    Walk walk = {catalog->waiter.runtime, search};
    Text pattern = search->pattern;
    const char *slash = memrchr(pattern.bytes, '/', pattern.length);
    Text name = slash != NULL ? text_between(slash + 1, text_end(pattern)) : pattern;
    int problem = file_path(walk.runtime, name.length > 0 ? name : text_of("*"), &walk.wildcard);
    problem = problem != 0 ? problem
                           : qualify(catalog, text_between(pattern.bytes, name.bytes), &walk.path);
    if (problem != 0) {
        return problem;
    }
    wait_unwind(&catalog->waiter, catalog_flush(catalog));
    Unwind reason = fault_protect(&walk.runtime->fault, walk_tree, &walk);
    if (walk.folder != NULL) {
        closedir(walk.folder);
    }
    VECTOR_FREE(&walk.runtime->heap, &walk.names);
    VECTOR_FREE(&walk.runtime->heap, &walk.starts);
    if (reason != UNWIND_NONE) {
        fault_unwind(&walk.runtime->fault, reason);
    }
    return walk.problem;
}
