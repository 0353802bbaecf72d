/* The system's names for the user, the process and itself. */
#include "host/identity.h"

#include "value/string.h"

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

int64_t identity_thread(Runtime *runtime) {
    grants_require(runtime, GRANT_ENVIRONMENT);
    return gettid();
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
