/* The system's names for the user, the process and itself. */
#include "host/identity.h"

#include "value/string.h"

#include <pthread.h>
#include <pwd.h>
#include <time.h>
#include <unistd.h>

enum {
    USER_RECORD_LIMIT = 16384
};

Value identity_user(Runtime *runtime) {
    grants_require(runtime, GRANT_ENVIRONMENT);
    char record[USER_RECORD_LIMIT];
    struct passwd entry;
    struct passwd *user = NULL;
    getpwuid_r(getuid(), &entry, record, sizeof record, &user);
    return user != NULL ? string_from_text(runtime, text_of(user->pw_name))
                        : value_from_integer(getuid());
}

int64_t identity_process(Runtime *runtime) {
    grants_require(runtime, GRANT_ENVIRONMENT);
    return getpid();
}

int64_t identity_parent(Runtime *runtime) {
    grants_require(runtime, GRANT_ENVIRONMENT);
    return getppid();
}

/* Linux names a thread's clock by the complement of its number, above three bits for the kind of
 * clock. The C library keeps that, whereas gettid() asks the kernel. */
int64_t identity_thread(Runtime *runtime) {
    grants_require(runtime, GRANT_ENVIRONMENT);
    clockid_t clock = 0;
    pthread_getcpuclockid(pthread_self(), &clock);
    return ~(clock >> 3);
}

struct utsname identity_system(Runtime *runtime) {
    grants_require(runtime, GRANT_ENVIRONMENT);
    struct utsname names = {0};
    uname(&names);
    return names;
}

const char *identity_zone(Runtime *runtime, bool in_summer) {
    grants_require(runtime, GRANT_CLOCK);
    tzset();
    return tzname[in_summer];
}
