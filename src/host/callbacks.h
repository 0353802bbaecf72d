/* Functions of the embedder's that stand in for the standard streams' descriptors. Either may be
 * null. Each returns 0, EAGAIN for "later", which is pending even if the host may wait, or another
 * errno. Commands still use the descriptors. */
#pragma once

#include "base/text.h"

typedef struct {
    /* Takes all of one operation's text, or none. Nothing is buffered. Traces and reports of errors
     * cannot wait, and may come in pieces. */
    int (*write)(void *context, bool is_error, Text text, bool can_wait);
    /* `count` is zero at the end. */
    int (*read)(void *context, char *bytes, size_t room, size_t *count);
    void *context;
} HostCallbacks;
