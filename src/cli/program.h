/* Turning what the command line names into an Image. */
#pragma once

#include "admit/load.h"
#include "cli/options.h"

#include <limits.h>

/* Assembly that has been read, kept because linking may yet refuse it. The places of its modules
 * count from `start`, so that an offset also tells which file is meant. */
typedef struct {
    const char *name;
    Bytes text;
    size_t start;
} Assembly;

typedef struct {
    Runtime home; /* Of the image. */
    char found[PATH_MAX];
    char path[PATH_MAX];
    const char *name;
    const char *written_name; /* As on the command line. */
    const char *trace;        /* The setting to compile Level B with, or null. */
    bool is_sandboxed;        /* If so, Level B imports no files. */
    LoadKind kind;
    Module rejected;
    Bundle bundle;
    VECTOR(Assembly) assemblies;
    bool is_linking;
    const Image *image; /* Of the bundle's first module. */
} Program;

/* Returns zero, or reports why it could not and returns the exit status. */
int program_load(Program *program, const Options *options, Target target);

/* The steps of that, for tools that run nothing. Reading fills the empty bundle from the file
 * itself, with no search, or unwinds. Reporting the fault then returns the exit status. */
void program_init(Program *program);
void program_read(Program *program, const char *path);
int program_report(const Program *program);

/* Unwinds unless the typed modules of `bundle`, which have all been read here, link. */
void program_check_links(Program *program, const Bundle *bundle, Target target);

static inline int program_status_of_error(ErrorCode code) {
    return (unsigned char)-ERROR_MAJOR(code);
}
