/* Turning what the command line names into an Image. */
#pragma once

#include "admit/load.h"
#include "cli/options.h"

#include <limits.h>

typedef struct {
    Runtime home; /* Of the image. */
    char found[PATH_MAX];
    char path[PATH_MAX];
    const char *name;
    const char *written_name; /* As on the command line. */
    LoadKind kind;
    Module rejected;
    Bundle bundle;
    const Image *image; /* Of the bundle's first module. */
} Program;

/* Returns zero, or reports why it could not and returns the exit status. */
int program_load(Program *program, const Options *options, Target target);

/* The steps of that, for tools that run nothing. Reading fills the empty bundle from the file
 * itself, with no search, or unwinds. Reporting the fault then returns the exit status. */
void program_init(Program *program);
void program_read(Program *program, const char *path);
int program_report(const Program *program);

static inline int program_status_of_error(ErrorCode code) {
    return (unsigned char)-ERROR_MAJOR(code);
}
