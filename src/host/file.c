/* Names and attributes of files. */
#include "host/file.h"

#include <grp.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ACCOUNT_RECORD_LIMIT = 16384
};

int file_path(Runtime *runtime, Text name, Path *path) {
    grants_require(runtime, GRANT_FILES);
    if (name.length >= sizeof path->bytes) {
        return ENAMETOOLONG;
    }
    *(char *)mempcpy(path->bytes, name.bytes, name.length) = '\0';
    return strlen(path->bytes) == name.length ? 0 : ENOENT;
}

static int look_up(Catalog *catalog, Value name, bool follows_links, struct stat *status) {
    const Stream *stream = catalog_find(catalog, name, SIDE_READ);
    if (stream != NULL && stream->is_standard) {
        grants_require(catalog->waiter.runtime, GRANT_FILES);
        int descriptor = stream->reader.port.descriptor;
        return fstat(descriptor >= 0 ? descriptor : stream->writer.port.descriptor, status) == 0
                   ? 0
                   : errno;
    }
    Path path;
    int problem = file_path_of(catalog->waiter.runtime, name, &path);
    if (problem == 0 && (follows_links ? stat : lstat)(path.bytes, status) != 0) {
        problem = errno;
    }
    return problem;
}

static int look_up_flushed(Catalog *catalog, Value name, bool follows_links, struct stat *status) {
    *status = (struct stat){0};
    int problem = look_up(catalog, name, follows_links, status);
    if (problem == 0 &&
        catalog_flush_file(catalog, (FileIdentity){status->st_dev, status->st_ino})) {
        problem = look_up(catalog, name, follows_links, status);
    }
    return problem;
}

int file_status(Catalog *catalog, Value name, struct stat *status) {
    return look_up_flushed(catalog, name, true, status);
}

bool file_allows(Runtime *runtime, Value name, int way) {
    Path path;
    return file_path_of(runtime, name, &path) == 0 && access(path.bytes, way) == 0;
}

/* Resolves as many of a path's leading folders as exist, and returns the rest. */
static Text resolve_start(Path *path, Path *resolved) {
    Text whole = text_of(path->bytes);
    /* The current folder is resolved already, so a bare name needs it only if it is a link. */
    bool is_bare = strchr(path->bytes, '/') == NULL &&
                   (text_is(whole, ".") || readlink(path->bytes, &(char){0}, 1) < 0);
    for (char *end = path->bytes + whole.length; !is_bare && end > path->bytes; end--) {
        char cut = *end;
        if (cut == '/' || cut == '\0') {
            *end = '\0';
            bool exists = realpath(path->bytes, resolved->bytes) != NULL;
            *end = cut;
            if (exists) {
                return text_between(end, text_end(whole));
            }
        }
    }
    if (path->bytes[0] == '/' || getcwd(resolved->bytes, sizeof resolved->bytes) == NULL) {
        resolved->bytes[0] = '\0';
    }
    return whole;
}

/* Adds one name to a path that has no slash at its end, so that the root is empty. */
static void step_into(Heap *heap, Bytes *path, Text name) {
    if (text_is(name, "..")) {
        const char *slash = memrchr(vector_text(path).bytes, '/', path->count);
        path->count = slash != NULL ? (size_t)(slash - path->items) : 0;
    } else if (name.length > 0 && !text_is(name, ".")) {
        VECTOR_PUSH(heap, path, '/');
        vector_append_text(heap, path, name);
    }
}

Value file_qualify(Runtime *runtime, Value name) {
    Path path;
    Path resolved;
    if (file_path_of(runtime, name, &path) != 0) {
        return VALUE_NONE;
    }
    Text rest = resolve_start(&path, &resolved);
    Bytes *qualified = &runtime->scratch;
    qualified->count = 0;
    if (strcmp(resolved.bytes, "/") != 0) {
        vector_append_text(&runtime->heap, qualified, text_of(resolved.bytes));
    }
    for (const char *at = rest.bytes; at < text_end(rest);) {
        const char *end = strchrnul(at, '/');
        step_into(&runtime->heap, qualified, text_between(at, end));
        at = end + 1;
    }
    return string_from_text(runtime, qualified->count > 0 ? vector_text(qualified) : text_of("/"));
}

static const char *kind_name(mode_t mode) {
    switch (mode & S_IFMT) {
    case S_IFDIR:
        return "Directory";
    case S_IFBLK:
        return "BlockSpecial";
    case S_IFCHR:
        return "CharacterSpecial";
    case S_IFIFO:
        return "FIFO";
    case S_IFLNK:
        return "SymbolicLink";
    case S_IFSOCK:
        return "Socket";
    default:
        return "RegularFile";
    }
}

static void append_word(Runtime *runtime, Text word) {
    vector_append_text(&runtime->heap, &runtime->scratch, word);
    VECTOR_PUSH(&runtime->heap, &runtime->scratch, ' ');
}

/* Each is a name, or a number if the system knows no name. */
static void append_owners(Runtime *runtime, const struct stat *status) {
    char record[ACCOUNT_RECORD_LIMIT];
    struct passwd user_entry;
    struct passwd *user = NULL;
    getpwuid_r(status->st_uid, &user_entry, record, sizeof record, &user);
    append_word(runtime, user != NULL ? text_of(user->pw_name) : TEXT_OF_INTEGER(status->st_uid));
    struct group group_entry;
    struct group *group = NULL;
    getgrgid_r(status->st_gid, &group_entry, record, sizeof record, &group);
    append_word(runtime, group != NULL ? text_of(group->gr_name) : TEXT_OF_INTEGER(status->st_gid));
}

Value file_describe(Catalog *catalog, Value name) {
    Runtime *runtime = catalog->waiter.runtime;
    struct stat status;
    if (look_up_flushed(catalog, name, false, &status) != 0) {
        return VALUE_NONE;
    }
    char numbers[80];
    snprintf(numbers, sizeof numbers, "%ju %ju %03o %ju", (uintmax_t)status.st_dev,
             (uintmax_t)status.st_ino, status.st_mode & 0777U, (uintmax_t)status.st_nlink);
    runtime->scratch.count = 0;
    append_word(runtime, text_of(numbers));
    append_owners(runtime, &status);
    append_word(runtime, TEXT_OF_INTEGER(status.st_size));
    vector_append_text(&runtime->heap, &runtime->scratch, text_of(kind_name(status.st_mode)));
    return string_from_text(runtime, vector_text(&runtime->scratch));
}
