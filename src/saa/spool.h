/* A growing run of bytes, and the strings that it can hold one after another. */
#pragma once

#include "saa/saa.h"

/* All zeros is an empty one. Once memory has run out, nothing more is added. */
typedef struct {
    char *bytes;
    size_t length;
    size_t capacity;
    bool has_failed;
} Spool;

static inline rgl_string spool_view(const Spool *spool) {
    return (rgl_string){spool->bytes != NULL ? spool->bytes : "", spool->length};
}

void spool_add(Spool *spool, rgl_string bytes);

/* A field is its length in eight bytes, high first, and then its bytes. */
void spool_add_field(Spool *spool, rgl_string field);

/* Takes a field from the front of `rest`. It has no value if a whole one is not there. */
rgl_string spool_take_field(rgl_string *rest);

/* Adds a whole file. Returns zero or an errno. */
int spool_add_file(Spool *spool, const char *path);
