/* Finding the file of an external routine. */
#pragma once

#include "host/host.h"

#include <limits.h>

/* Looks beside the `caller`'s file, in the current folder, and along REGULUS_PATH and
 * REGINA_MACROS, as far as that is granted. On success `path` is absolute. */
bool search_routine(Host *host, Runtime *runtime, Text name, Text caller, char path[PATH_MAX]);

/* The same for a program named on the command line, before there is a host. */
bool search_program(Text name, char path[PATH_MAX]);

/* The same for a compiler, which has no host either. The caller's own file does not count. */
bool search_nearby(Text name, Text caller, char path[PATH_MAX]);

/* Appends the paths of the files that are beside the `caller`'s, in the current folder and along
 * REGULUS_PATH, and that end in one of the `endings`, which a null ends. Each path is followed by
 * a zero. Those of one folder are in order of name, and no folder comes twice. Returns 0,
 * or the errno of a folder that the system failed to list. */
int search_list_files(Heap *heap, Text caller, const char *const *endings, Bytes *paths);

/* A routine's name without its folder, or an extension that the search would have tried. */
Text search_bare_name(Text name);
