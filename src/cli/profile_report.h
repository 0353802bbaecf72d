/* Writing a profile for people and for other tools. */
#pragma once

#include "observe/profile.h"

#include <stdio.h>

/* The form follows the extension of `path`, which is null for standard error. Returns false, with
 * errno set, if writing failed. */
bool profile_report(const Profile *profile, const char *path, FILE *file);
