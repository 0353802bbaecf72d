/* The names and folders under which a package is looked for. */
#include "saa/loader.h"

#include "saa/bridge.h"
#include "saa/rxstring.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>

static void note(Thread *thread, const char *message) {
    (void)snprintf(thread->message, sizeof thread->message, "%s", message);
}

/* False if it is too long to be the name of a file. */
static bool recase(char buffer[PATH_MAX], const char *name, char (*change)(char byte)) {
    size_t length = strlen(name);
    for (size_t index = 0; length < PATH_MAX && index <= length; index++) {
        buffer[index] = change(name[index]);
    }
    return length < PATH_MAX;
}

/* That a file is there but cannot be loaded says more than that others are not there. */
static void *try_file(Thread *thread, const char *path) {
    void *library = dlopen(path, RTLD_LAZY);
    const char *message = library == NULL ? dlerror() : NULL;
    if (message != NULL) {
        bool is_absent =
            strncmp(message, path, strlen(path)) == 0 && strstr(message, strerror(ENOENT)) != NULL;
        if (!is_absent || thread->message[0] == '\0') {
            note(thread, message);
        }
    }
    return library;
}

/* With no folder, the system's loader looks along its own path. */
static void *try_folder(Thread *thread, const char *folder, const char *name) {
    static const char *const affixes[][2] = {{"lib", ".so"}, {"", ""}, {"", ".so"}};
    void *library = NULL;
    for (size_t index = strchr(name, '/') != NULL;
         library == NULL && index < sizeof affixes / sizeof *affixes; index++) {
        char path[PATH_MAX];
        int length = snprintf(path, sizeof path, "%s%s%s%s%s", folder, *folder != '\0' ? "/" : "",
                              affixes[index][0], name, affixes[index][1]);
        library = length < PATH_MAX ? try_file(thread, path) : NULL;
    }
    return library;
}

static void *try_name(Thread *thread, const char *name) {
    if (strchr(name, '/') != NULL) {
        return try_folder(thread, "", name);
    }
    const char *chosen = secure_getenv("REGINA_ADDON_DIR");
    void *library = chosen != NULL ? try_folder(thread, chosen, name) : NULL;
    library = library != NULL ? library : try_folder(thread, "", name);
    return library != NULL || chosen != NULL ? library
                                             : try_folder(thread, REGULUS_PACKAGE_FOLDER, name);
}

/* Programs come from systems whose files have no case, and where regutil is RexxUtil. */
static void *open_library(Thread *thread, const char *name) {
    char lower[PATH_MAX];
    if (*name == '\0' || !recase(lower, name, rxstring_lower)) {
        note(thread, "A library's name cannot be empty, or longer than a file's");
        return NULL;
    }
    void *library = try_name(thread, name);
    if (library == NULL && strcmp(lower, name) != 0) {
        library = try_name(thread, lower);
    }
    return library == NULL && strcmp(lower, "rexxutil") == 0 ? try_name(thread, "regutil")
                                                             : library;
}

static void *find_symbol(void *library, const char *symbol) {
    char other[PATH_MAX];
    void *address = dlsym(library, symbol);
    if (address == NULL && recase(other, symbol, rxstring_lower)) {
        address = dlsym(library, other);
    }
    if (address == NULL && recase(other, symbol, rxstring_upper)) {
        address = dlsym(library, other);
    }
    return address;
}

APIRET loader_find(Thread *thread, const char *library, const char *symbol, Handler *handler) {
    const char *problem = bridge_open();
    note(thread, problem != NULL ? problem : "");
    void *handle = problem == NULL ? open_library(thread, library) : NULL;
    if (handle == NULL) {
        return RXFUNC_MODNOTFND;
    }
    *handler = (Handler)find_symbol(handle, symbol);
    if (*handler == NULL) {
        (void)snprintf(thread->message, sizeof thread->message, "%s has no function named %s",
                       library, symbol);
        return RXFUNC_ENTNOTFND;
    }
    note(thread, "");
    return RXFUNC_OK;
}
