/* A host that never waits answers a sleep with "pending", and keeps its deadline between tries. */
#include "check.h"

#include "host/console.h"

#include <unistd.h>

typedef struct {
    Host *host;
    int64_t microseconds;
} Nap;

static void take_nap(void *context) {
    const Nap *nap = context;
    console_sleep(nap->host, nap->microseconds);
}

static Unwind try_sleep(Runtime *runtime, Host *host, int64_t microseconds) {
    return fault_protect(&runtime->fault, take_nap, &(Nap){host, microseconds});
}

int main(void) {
    Runtime runtime;
    runtime_init(&runtime, 1 << 20, 1);
    Host *host = host_create(
        &runtime, &(HostOptions){STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, true, GRANT_CLOCK});

    CHECK(try_sleep(&runtime, host, 0) == UNWIND_NONE);

    /* No one try lasts as long as the sleep. */
    Unwind reason = UNWIND_PENDING;
    for (int tries = 0; tries < 100 && reason == UNWIND_PENDING; tries++) {
        usleep(1000);
        reason = try_sleep(&runtime, host, 20000);
    }
    CHECK(reason == UNWIND_NONE);

    CHECK(try_sleep(&runtime, host, CONSOLE_FOREVER) == UNWIND_PENDING);
    CHECK(try_sleep(&runtime, host, CONSOLE_FOREVER) == UNWIND_PENDING);
    runtime.attention = ATTENTION_INTERRUPT;
    CHECK(try_sleep(&runtime, host, CONSOLE_FOREVER) == UNWIND_HALT);

    /* The sleep that was given up leaves no deadline behind. */
    runtime.attention = 0;
    CHECK(try_sleep(&runtime, host, 0) == UNWIND_NONE);

    CHECK(host_finish(host));
    runtime_destroy(&runtime);
    return 0;
}
