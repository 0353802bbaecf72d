/* In each folder the name is tried as written, in lower case and in upper case, with each of the
 * usual extensions and then with none. */
#include "host/search.h"

#include "host/wait.h"
#include "value/string.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

static const char *const extensions[] = {".rexx",  ".rex", ".rx",  ".cmd", ".exec",
                                         ".crexx", ".crx", ".rgb", ""};
static const char *const path_variables[] = {"REGULUS_PATH", "REGINA_MACROS"};

static char as_written(char byte) {
    return byte;
}

typedef char Case(char byte);

static char *put_cased(char *to, Text text, Case *change) {
    for (size_t index = 0; index < text.length; index++) {
        *to++ = change(text.bytes[index]);
    }
    *to = '\0';
    return to;
}

static bool search_folder(Text folder, Text name, char path[PATH_MAX]) {
    static Case *const cases[][2] = {
        {as_written, text_lower},
        {text_lower, text_lower},
        {text_upper, text_lower},
        {text_upper, text_upper},
    };
    char candidate[PATH_MAX];
    if (folder.length + name.length + sizeof "/.crexx" > sizeof candidate) {
        return false;
    }
    char *start =
        name.bytes[0] == '/' ? candidate : text_copy(text_copy(candidate, folder), text_of("/"));
    for (size_t extension = 0; extension < COUNT_OF(extensions); extension++) {
        for (size_t index = 0; index < COUNT_OF(cases); index++) {
            put_cased(put_cased(start, name, cases[index][0]), text_of(extensions[extension]),
                      cases[index][1]);
            struct stat status;
            if (stat(candidate, &status) == 0 && S_ISREG(status.st_mode)) {
                return realpath(candidate, path) != NULL;
            }
        }
    }
    return false;
}

static bool search_list(Text list, Text name, char path[PATH_MAX]) {
    while (list.length > 0) {
        const char *colon = memchr(list.bytes, ':', list.length);
        Text folder = colon != NULL ? text_between(list.bytes, colon) : list;
        if (folder.length > 0 && search_folder(folder, name, path)) {
            return true;
        }
        list = text_between(text_end(folder) + (colon != NULL), text_end(list));
    }
    return false;
}

bool search_routine(Host *host, Runtime *runtime, Text name, Text caller, char path[PATH_MAX]) {
    if (!grants_have(runtime, GRANT_FILES) || name.length == 0 ||
        memchr(name.bytes, '\0', name.length) != NULL) {
        return false;
    }
    host_flush(host);
    const char *slash = memrchr(caller.bytes, '/', caller.length);
    bool found = (slash != NULL && search_folder(text_between(caller.bytes, slash), name, path)) ||
                 search_folder(text_of("."), name, path);
    size_t count = grants_have(runtime, GRANT_ENVIRONMENT) ? COUNT_OF(path_variables) : 0;
    for (size_t index = 0; !found && index < count; index++) {
        Value list = host_get_variable(host, text_of(path_variables[index]));
        found = list != VALUE_NONE && search_list(TEXT(runtime, list), name, path);
        value_release(runtime, list);
    }
    return found;
}

Text search_bare_name(Text name) {
    const char *slash = memrchr(name.bytes, '/', name.length);
    name = slash != NULL ? text_between(slash + 1, text_end(name)) : name;
    for (size_t index = 0; index < COUNT_OF(extensions); index++) {
        size_t length = strlen(extensions[index]);
        if (length < name.length &&
            strncasecmp(text_end(name) - length, extensions[index], length) == 0) {
            return (Text){name.bytes, name.length - length};
        }
    }
    return name;
}

bool search_program(Text name, char path[PATH_MAX]) {
    bool found = name.length > 0 && search_folder(text_of("."), name, path);
    for (size_t index = 0; name.length > 0 && !found && index < COUNT_OF(path_variables); index++) {
        const char *list = getenv(path_variables[index]);
        found = list != NULL && search_list(text_of(list), name, path);
    }
    return found;
}

/* Makes `path` absolute and free of links. False if there is no such file. */
static bool resolve(Text path, char real[PATH_MAX]) {
    char given[PATH_MAX];
    if (path.length >= sizeof given) {
        return false;
    }
    put_cased(given, path, as_written);
    return realpath(given, real) != NULL;
}

static Text folder_of(const char *real) {
    return text_between(real, strrchr(real, '/') + 1);
}

bool search_nearby(Text name, Text caller, char path[PATH_MAX]) {
    char own[PATH_MAX];
    if (name.length == 0 || memchr(name.bytes, '\0', name.length) != NULL) {
        return false;
    }
    if (!resolve(caller, own)) {
        return search_program(name, path);
    }
    return (search_folder(folder_of(own), name, path) || search_program(name, path)) &&
           strcmp(path, own) != 0;
}

static bool has_ending(const char *name, const char *const *endings) {
    const char *period = strrchr(name, '.');
    while (period != NULL && *endings != NULL && strcasecmp(period, *endings) != 0) {
        endings++;
    }
    return period != NULL && *endings != NULL;
}

static bool is_listed(const Bytes *paths, Text folder) {
    for (size_t at = 0; at < paths->count; at += strlen(paths->items + at) + 1) {
        Text other = folder_of(paths->items + at);
        if (text_equal((Text){other.bytes, other.length - 1}, folder)) {
            return true;
        }
    }
    return false;
}

static int by_name(const struct dirent **one, const struct dirent **other) {
    return strcmp((*one)->d_name, (*other)->d_name);
}

typedef struct {
    Heap *heap;
    const char *const *endings;
    Bytes *paths;
    int problem;

    /* Of one folder. */
    char real[PATH_MAX];
    struct dirent **entries;
    int count;
} Listing;

static void list_entries(void *context) {
    const Listing *listing = context;
    Bytes *paths = listing->paths;
    for (int index = 0; index < listing->count; index++) {
        const char *name = listing->entries[index]->d_name;
        if (has_ending(name, listing->endings)) {
            size_t start = paths->count;
            vector_append_text(listing->heap, paths, text_of(listing->real));
            VECTOR_PUSH(listing->heap, paths, '/');
            vector_append_text(listing->heap, paths, text_of(name));
            VECTOR_PUSH(listing->heap, paths, '\0');
            struct stat status;
            if (stat(paths->items + start, &status) != 0 || !S_ISREG(status.st_mode)) {
                paths->count = start;
            }
        }
    }
}

static void list_folder(Listing *listing, Text folder) {
    if (listing->problem != 0 || !resolve(folder, listing->real) ||
        is_listed(listing->paths, text_of(listing->real))) {
        return;
    }
    listing->count = scandir(listing->real, &listing->entries, NULL, by_name);
    if (listing->count < 0) {
        listing->problem = wait_is_system_failure(errno) ? errno : 0;
        return;
    }
    if (fault_protect(listing->heap->fault, list_entries, listing) != UNWIND_NONE) {
        listing->problem = ENOMEM;
    }
    for (int index = 0; index < listing->count; index++) {
        free(listing->entries[index]);
    }
    free((void *)listing->entries);
}

int search_list_files(Heap *heap, Text caller, const char *const *endings, Bytes *paths) {
    Listing listing = {heap, endings, paths};
    char own[PATH_MAX];
    if (resolve(caller, own)) {
        list_folder(&listing, folder_of(own));
    }
    list_folder(&listing, text_of("."));
    for (const char *at = getenv(path_variables[0]); at != NULL && *at != '\0';) {
        const char *end = strchrnul(at, ':');
        list_folder(&listing, text_between(at, end));
        at = end + (*end != '\0');
    }
    return listing.problem;
}
