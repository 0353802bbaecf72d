/* Running a program to its end, for RexxStart or for a call into the macro space. */
#pragma once

#include "saa/thread.h"

typedef struct {
    Run run; /* With its exits, environment and grants. */
    const char *name;
    rgl_string contents;
    const char *call_type;
    const rgl_string *arguments;
    size_t count;
    RXSTRING *image;  /* If not null, it is handed the program's module. */
    bool only_admits; /* Nothing is run. */
    RXSTRING result;  /* Offers a buffer, and receives the result. */
} Start;

/* Returns zero, or the number of an error that has been reported. */
int start_run(Thread *thread, Start *start);
