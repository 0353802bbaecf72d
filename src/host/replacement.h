/* Writing a whole file so that a failure leaves the old one as it was. These need no instance, and
 * return 0 or an errno. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* The contents are `bytes`, or else what `write` puts on a descriptor. */
typedef struct {
    const char *bytes;
    size_t length;
    int (*write)(int descriptor, const void *context);
    const void *context;
} Replacement;

int replacement_send(int descriptor, const Replacement *contents);

/* Makes a new file, with `mode` less the umask, that takes the place of any regular one in one
 * step. A symbolic link is followed. If `is_durable`, it is on disk when this returns. */
int replacement_make(const char *path, const Replacement *contents, mode_t mode, bool is_durable);

/* The same, but the file keeps its permissions, and must allow writing. It is overwritten in place
 * if its folder allows nothing else, or if it has another name, another owner or is a standard
 * stream. */
int replacement_save(const char *path, const Replacement *contents);
