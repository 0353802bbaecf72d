/* A thread's cache of admitted programs. They are known by name and contents, so a file that has
 * changed is never mistaken for its old self, however soon. */
#pragma once

#include "saa/thread.h"

struct Program {
    Program *next;
    size_t users; /* Runs, and the cache. */
    rgl_image *image;
    char *name;
    rgl_string contents;
    unsigned grants;
    rgl_string module; /* No value until it is asked for. */
};

/* To be released. Null on failure, with `error` handed over unless memory ran out. */
Program *programs_admit(Thread *thread, const char *name, rgl_string contents, unsigned grants,
                        rgl_error **error);
void programs_release(Program *program);

/* The program as a saved module, borrowed; no value if there is no memory. */
rgl_string programs_module(Program *program);

void programs_clear(Thread *thread);
