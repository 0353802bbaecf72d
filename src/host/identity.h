/* Who and where the process is. The time zone needs the clock, and the rest the environment. */
#pragma once

#include "host/grants.h"

#include <sys/utsname.h>

/* The user's name, or number if the system knows no name. */
Value identity_user(Runtime *runtime);

int64_t identity_process(Runtime *runtime);
int64_t identity_parent(Runtime *runtime);
int64_t identity_thread(Runtime *runtime);
struct utsname identity_system(Runtime *runtime);

/* Of the time zone, in winter or in summer. */
const char *identity_zone(Runtime *runtime, bool in_summer);
