/* Reading, writing and copying whole files, apart from any stream that the program has on them.
 * Results are as in stream.h. */
#pragma once

#include "host/stream.h"

typedef int TransferBody(Catalog *catalog, Stream *stream, void *context);

/* Runs `body` with an unopened stream on the file, which is flushed and closed however that ends.
 * Half a transfer cannot be run again, so where it would be pending it fails with EAGAIN. */
int transfer_with(Catalog *catalog, Value name, TransferBody *body, void *context);

/* Keeps the permissions and times. EINVAL if the two names lead to one file. */
int transfer_copy(Catalog *catalog, Value from, Value to);
