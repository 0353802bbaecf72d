/* Loading the relay from memory. */
#include "saa/bridge.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

__asm__(".pushsection .rodata\n"
        "relay_start:\n"
        ".incbin \"" REGULUS_RELAY_FILE "\"\n"
        "relay_end:\n"
        ".popsection");
extern const char relay_start[] __attribute__((visibility("hidden")));
extern const char relay_end[] __attribute__((visibility("hidden")));

static const Bridge bridge = {
#define X(Result, name, parameters, arguments) name,
    BRIDGE_FUNCTIONS(X)
#undef X
};

static pthread_once_t opened = PTHREAD_ONCE_INIT;
static char problem[512];

static void fail(const char *reason) {
    (void)snprintf(problem, sizeof problem, "Packages cannot be loaded: %s", reason);
}

/* The file stays open, so that the name by which the loader knows it never means another. */
static void load_relay(void) {
    int file = memfd_create("regulus-relay", MFD_CLOEXEC);
    ssize_t size = (ssize_t)((uintptr_t)relay_end - (uintptr_t)relay_start);
    if (file < 0 || write(file, relay_start, (size_t)size) != size) {
        fail(strerror(errno));
        return;
    }
    char path[64];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    void *relay = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    const Bridge **slot = relay != NULL ? dlsym(relay, "regulus_bridge") : NULL;
    if (slot == NULL) {
        fail(dlerror());
        return;
    }
    *slot = &bridge;
}

static bool is_this_library(void *library) {
    Dl_info ours;
    Dl_info theirs;
    return dladdr(&bridge, &ours) != 0 && dladdr(dlsym(library, "RexxStart"), &theirs) != 0 &&
           ours.dli_fbase == theirs.dli_fbase;
}

static void open_once(void) {
    void *loaded = dlopen("libregina.so.3", RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
    if (loaded == NULL) {
        load_relay();
    } else if (!is_this_library(loaded)) {
        fail("they would call another libregina.so.3 that this process has");
    }
}

const char *bridge_open(void) {
    pthread_once(&opened, open_once);
    return problem[0] != '\0' ? problem : NULL;
}
