/* Turning what the command line names into an Image. */
#pragma once

#include "cli/options.h"

#include <limits.h>

typedef struct {
    Runtime home; /* Of the image. */
    char path[PATH_MAX];
    const char *name;
    Module module;
    const Image *image;
} Program;

/* Returns zero, or reports why it could not and returns the exit status. */
int program_load(Program *program, const Options *options, Target target);

static inline int program_status_of_error(ErrorCode code) {
    return (unsigned char)-ERROR_MAJOR(code);
}
