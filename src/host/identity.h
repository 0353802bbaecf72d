/* Who and where the process is. */
#pragma once

#include "value/runtime.h"

#include <sys/utsname.h>

/* The user's name, or number if the system knows no name. */
Value identity_user(Runtime *runtime);

int64_t identity_process(void);
int64_t identity_parent(void);
int64_t identity_thread(void);
struct utsname identity_system(void);

/* Of the time zone, in winter or in summer. */
const char *identity_zone(bool in_summer);
