/* Commands: choosing the environment, connecting its input and output, and acting on the result. */
#pragma once

#include "vm/instance.h"

/* REDIRECT. `name` is VALUE_NONE for RESOURCE_NORMAL. */
void command_redirect(Instance *instance, Channel channel, unsigned resource, Value name);

/* ADDRESS. VALUE_NONE swaps the environment with the previous one. */
void command_address(Instance *instance, Value environment);

typedef enum {
    COMMAND_SUCCEEDED,
    COMMAND_ERROR,
    COMMAND_FAILURE,
} CommandOutcome;

/* COMMAND, in the current environment if `environment` is VALUE_NONE. Sets RC, and leaves tracing
 * and conditions to the caller. */
CommandOutcome command_run(Instance *instance, Value text, Value environment);
