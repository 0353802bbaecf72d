/* Finding and opening a companion module. No path here depends on the current folder. */
#include "host/companion.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LEAST_ADDRESS_SPACE = 1 << 30,
};

static const char *const from_command[] = {".", REGULUS_FOLDER_FROM_COMMAND, NULL};
static const char *const from_library[] = {".", "regulus", "..", NULL};

/* Returns the places to try, relative to `folder`. */
static const char *const *find_origin(char folder[PATH_MAX]) {
    Dl_info details;
    struct link_map *map = NULL;
    if (dladdr1(from_library, &details, (void **)&map, RTLD_DL_LINKMAP) != 0 &&
        map->l_name[0] != '\0') {
        return dlinfo(map, RTLD_DI_ORIGIN, folder) == 0 ? from_library : NULL;
    }
    ssize_t length = readlink("/proc/self/exe", folder, PATH_MAX - 1);
    if (length <= 0) {
        return NULL;
    }
    folder[length] = '\0';
    dirname(folder);
    return from_command;
}

/* An executable may have been put in a folder where anybody can leave a file. */
static bool is_trusted(const char *path, uid_t owner) {
    struct stat status;
    return lstat(path, &status) == 0 &&
           (status.st_uid == 0 || status.st_uid == owner || status.st_uid == geteuid());
}

static bool find(const char *name, char path[PATH_MAX]) {
    char folder[PATH_MAX];
    struct stat status;
    const char *const *place = find_origin(folder);
    if (place != NULL && folder[0] == '/' && stat(folder, &status) == 0) {
        for (; *place != NULL; place++) {
            if (snprintf(path, PATH_MAX, "%s/%s/%s", folder, *place, name) < PATH_MAX &&
                is_trusted(path, status.st_uid)) {
                return true;
            }
        }
    }
    (void)snprintf(path, PATH_MAX, "%s/%s", REGULUS_FOLDER, name);
    return is_trusted(path, 0);
}

/* What a module maps would be missed by the program, and its constructors cannot cope with
 * running out. */
static bool is_cramped(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur < LEAST_ADDRESS_SPACE;
}

const void *companion_load(const char *name, const char *symbol, char *problem, size_t size) {
    char path[PATH_MAX];
    if (!find(name, path)) {
        (void)snprintf(problem, size, "%s is not installed", name);
        return NULL;
    }
    if (is_cramped(RLIMIT_AS) || is_cramped(RLIMIT_DATA)) {
        (void)snprintf(problem, size, "the process is limited to less than 1 GiB of memory");
        return NULL;
    }
    void *module = dlopen(path, RTLD_LAZY | RTLD_NODELETE);
    const void *address = module != NULL ? dlsym(module, symbol) : NULL;
    if (address == NULL) {
        (void)snprintf(problem, size, "%s", dlerror());
    }
    return address;
}
