/* Walking a folder, and those within it. */
#include "host/listing.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>

/* Only the names that are wanted are kept, and only those are asked about, which fts() and nftw()
 * cannot be made to do. The walk owns all that unwinding would leak. */
typedef struct {
    Runtime *runtime;
    const ListingSearch *search;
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
    const ListingSearch *search = walk->search;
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
    int problem = name != VALUE_NONE ? file_path_of(runtime, name, path) : ENOENT;
    value_release(runtime, name);
    return problem;
}

int listing_search(Catalog *catalog, const ListingSearch *search) {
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
