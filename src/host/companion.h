/* Loading a module that was built and installed with Regulus. It is looked for from the place of
 * the file that holds this code, and then where the build meant to install it. */
#pragma once

#include "base/attributes.h"

/* The address of `symbol` in the module called `name`, which is never unloaded. Null, with the
 * reason in `problem`, if there is none. */
const void *companion_load(const char *name, const char *symbol, char *problem, size_t size);
