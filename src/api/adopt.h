/* A public handle for an instance that was made and is run without one, as the command's is. */
#pragma once

#include "regulus.h"
#include "vm/instance.h"

/* Of the options, only the bindings and `data` count, and no callback may answer later. The handle
 * is for adopt_release(), after the last run. Null if there is not enough memory. */
rgl_instance *adopt_instance(Instance *core, const rgl_options *options);
void adopt_release(rgl_instance *instance);
