/* External routines: modules that are admitted on their first call, and kept for the instance's
 * life. A call runs a module's main program, or as MODULE.LABEL one of its procedures. */
#pragma once

#include "vm/instance.h"

static inline Import *routines_import(Instance *instance, const Op *site) {
    return &instance->imports[(uintptr_t)site / sizeof(Op) % INSTANCE_IMPORTS];
}

/* The routine that the running scope has already called by this name, or null. */
const Scope *routines_known(Instance *instance, Value name);

/* Whether there is a module or a file for a name that routines_known() does not know. */
bool routines_has_file(Instance *instance, Value name);

/* Finds the routine and admits it, or raises error 43. */
const Scope *routines_load(Instance *instance, Value name);
