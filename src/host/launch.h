/* Turning a command's text into a running process. */
#pragma once

#include "host/environment.h"
#include "host/file.h"

typedef struct {
    Text text;
    bool uses_shell; /* Otherwise the text is split into words, and the first names the program. */
    const EnvironmentVariables *variables;
    int descriptors[STANDARD_COUNT]; /* Each is that standard descriptor, or above all three. */
} Launch;

/* Returns 0 or an errno. Uses the runtime's scratch space. */
int launch_start(Runtime *runtime, const Launch *launch, pid_t *process);

/* Searches PATH, unless the name has a slash. Returns 0 or an errno. */
int launch_find_program(const EnvironmentVariables *variables, const char *name, Path *path);
