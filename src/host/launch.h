/* Turning a command's text into a running process. */
#pragma once

#include "host/catalog.h"
#include "host/environment.h"

typedef struct {
    Text text;
    bool uses_shell; /* Otherwise the text is split into words, and the first names the program. */
    const EnvironmentVariables *variables;
    int descriptors[STANDARD_COUNT]; /* Each is that standard descriptor, or above all three. */
} Launch;

/* Returns 0 or an errno. Uses the runtime's scratch space. */
int launch_start(Runtime *runtime, const Launch *launch, pid_t *process);
