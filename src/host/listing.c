/* Walking a folder, and those within it. */
#include "host/listing.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>

typedef struct {
    size_t name;        /* Where it starts among the walk's names. */
    size_t names_end;   /* Of those of its folder. */
    size_t path_length; /* Of its folder, with a slash. */
    bool matches;
    bool is_folder;
} Entry;

/* Only the names that are wanted are kept, and only those are asked about, which fts() and nftw()
 * cannot be made to do. The walk owns all that unwinding would leak. */
typedef struct {
    Runtime *runtime;
    const ListingSearch *search;
    Path wildcard;
    Path path;
    DIR *folder;           /* That is being read, or null. */
    Bytes names;           /* In the folders on the way. */
    VECTOR(Entry) waiting; /* The next is last. */
    int problem;
} Walk;

static int compare_in_reverse(const void *left, const void *right, void *names) {
    return strcmp((char *)names + ((const Entry *)right)->name,
                  (char *)names + ((const Entry *)left)->name);
}

static bool is_folder(DIR *parent, const struct dirent *entry) {
    struct stat status;
    return entry->d_type != DT_UNKNOWN
               ? entry->d_type == DT_DIR
               : fstatat(dirfd(parent), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
                     S_ISDIR(status.st_mode);
}

static void note_entry(Walk *walk, const struct dirent *found) {
    Heap *heap = &walk->runtime->heap;
    Text name = text_of(found->d_name);
    int flags = walk->search->ignores_case ? FNM_CASEFOLD : 0;
    Entry entry = {
        .name = walk->names.count,
        .matches = fnmatch(walk->wildcard.bytes, name.bytes, flags) == 0,
        .is_folder = is_folder(walk->folder, found),
    };
    if ((entry.matches || (entry.is_folder && walk->search->descends)) && !text_is(name, ".") &&
        !text_is(name, "..")) {
        VECTOR_PUSH(heap, &walk->waiting, entry);
        vector_append_text(heap, &walk->names, (Text){name.bytes, name.length + 1});
    }
}

/* Makes the entries of the folder at the walk's path the next to be visited. */
static int enter_folder(Walk *walk) {
    size_t first = walk->waiting.count;
    walk->folder = opendir(walk->path.bytes);
    if (walk->folder == NULL) {
        return errno;
    }
    for (struct dirent *found; errno = 0, (found = readdir(walk->folder)) != NULL;) {
        runtime_poll(walk->runtime);
        note_entry(walk, found);
    }
    int problem = errno;
    closedir(walk->folder);
    walk->folder = NULL;

    size_t length = strlen(walk->path.bytes);
    if (walk->path.bytes[length - 1] != '/') {
        walk->path.bytes[length++] = '/';
    }
    for (size_t index = first; index < walk->waiting.count; index++) {
        walk->waiting.items[index].names_end = walk->names.count;
        walk->waiting.items[index].path_length = length;
    }
    if (walk->waiting.count > first) {
        qsort_r(walk->waiting.items + first, walk->waiting.count - first, sizeof(Entry),
                compare_in_reverse, walk->names.items);
    }
    return problem;
}

static void visit_entry(Walk *walk, Entry entry) {
    const ListingSearch *search = walk->search;
    Text name = text_of(walk->names.items + entry.name);
    Text path = {walk->path.bytes, entry.path_length + name.length};
    if (path.length >= sizeof walk->path.bytes) {
        walk->problem = ENAMETOOLONG;
        return;
    }
    *text_copy(walk->path.bytes + entry.path_length, name) = '\0';
    struct stat status = {.st_mode = entry.is_folder ? S_IFDIR : 0};
    if (entry.matches && (!search->needs_status || lstat(path.bytes, &status) == 0)) {
        search->visit(path, &status, search->context);
    }
    if (entry.is_folder && search->descends) {
        enter_folder(walk);
    }
}

/* A folder that cannot be read is a problem only at the top. */
static void walk_tree(void *context) {
    Walk *walk = context;
    walk->problem = enter_folder(walk);
    while (walk->waiting.count > 0) {
        runtime_poll(walk->runtime);
        Entry entry = walk->waiting.items[--walk->waiting.count];
        walk->names.count = entry.names_end;
        visit_entry(walk, entry);
    }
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
    VECTOR_FREE(&walk.runtime->heap, &walk.waiting);
    if (reason != UNWIND_NONE) {
        fault_unwind(&walk.runtime->fault, reason);
    }
    return walk.problem;
}
