/* Module files, as docs/modules.md specifies them. */
#pragma once

#include "module/bundle.h"

#define FORMAT_SIGNATURE "\x89RGB\r\n\x1A\n"

enum {
    FORMAT_VERSION = 1,
    FORMAT_SIGNATURE_SIZE = 8,
    FORMAT_VERSION_SIZE = 4,
    FORMAT_LENGTH_SIZE = 8,
    FORMAT_HEADER_SIZE = FORMAT_SIGNATURE_SIZE + FORMAT_VERSION_SIZE + FORMAT_LENGTH_SIZE,
    FORMAT_CHECKSUM_SIZE = 8,
    FORMAT_TAG_SIZE = 4,
    FORMAT_SECTION_LENGTH_SIZE = 4,
    FORMAT_SECTION_LIMIT = INT32_MAX,
};

/* Whether the file starts like a module file. No program does. */
bool format_recognises(Text file);

/* Fills the empty `bundle`, or raises error 3.1 and leaves it for the caller to destroy. The
 * modules are still to be verified. */
void format_read(Heap *heap, Text file, Bundle *bundle);

/* Appends the file of a verified bundle. Its bytes depend on what the code says, and not on how
 * strings and lists happen to be numbered. */
void format_write(Heap *heap, const Bundle *bundle, Bytes *file);

uint64_t format_checksum(Text bytes);
