/* regulus debug: a debugger that reads commands from standard input. */
#pragma once

#include "cli/options.h"

/* Returns the exit status. */
int debug_main(const Options *options);
