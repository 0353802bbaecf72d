/* Finding handlers in shared libraries. A library is never unloaded, since it may have registered
 * more of its functions, with any thread. */
#pragma once

#include "saa/registry.h"

/* Returns RXFUNC_OK, or RXFUNC_MODNOTFND or RXFUNC_ENTNOTFND with the thread's message set. */
APIRET loader_find(Thread *thread, const char *library, const char *symbol, Handler *handler);
