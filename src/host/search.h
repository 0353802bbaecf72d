/* Finding the file of an external routine. */
#pragma once

#include "host/host.h"

#include <limits.h>

/* Looks beside the `caller`'s file, in the current folder, and along REGULUS_PATH and
 * REGINA_MACROS. On success `path` is absolute. */
bool search_routine(Host *host, Runtime *runtime, Text name, Text caller, char path[PATH_MAX]);

/* The same for a program named on the command line, before there is a host. */
bool search_program(Text name, char path[PATH_MAX]);

/* A routine's name without its folder, or an extension that the search would have tried. */
Text search_bare_name(Text name);
