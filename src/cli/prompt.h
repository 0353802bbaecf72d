/* The prompt: clauses typed at a terminal, run one after another in one instance. */
#pragma once

#include "vm/instance.h"

/* The program that an instance for the prompt must be started with. It is never run. */
#define PROMPT_PROGRAM "interpret ''"

/* Returns at the end of the input, or when what was typed ends the program. */
void prompt_run(Instance *instance);
