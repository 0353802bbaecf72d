/* Questions about files by name. A failure is an errno, or VALUE_NONE in place of a value. */
#pragma once

#include "host/catalog.h"

#include <limits.h>
#include <sys/stat.h>

typedef struct {
    char bytes[PATH_MAX];
} Path;

/* The name as a C string, if files are granted. One that holds a null byte names no file. */
int file_path(Runtime *runtime, Text name, Path *path);

static inline int file_path_of(Runtime *runtime, Value name, Path *path) {
    return file_path(runtime, TEXT(runtime, name), path);
}

/* The status of what a stream's name leads to, with anything buffered for it written first. */
int file_status(Catalog *catalog, Value name, struct stat *status);

/* Whether the user may use it in a way: R_OK, W_OK or X_OK. */
bool file_allows(Runtime *runtime, Value name, int way);

/* The absolute name, free of symbolic links and dots. The file need not exist. */
Value file_qualify(Runtime *runtime, Value name);

/* Device, inode, permissions, links, owner, group, size and kind, as words. A symbolic link is
 * described, not followed. */
Value file_describe(Catalog *catalog, Value name);
