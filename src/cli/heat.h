/* The command's native tier, and the timer that gives it ticks. */
#pragma once

#include "cli/options.h"

/* Before `--native`. Native calls may take half of the stack that the process is allowed. */
Tuning heat_tuning(bool is_insistent);

/* Gives the instance a tier, if the options and its engine allow one. Exits if native code is
 * insisted on and cannot be had. */
void heat_start(const Options *options, Instance *instance);

/* Ends the process with `status` at once, if exit() might have to wait for the tier. */
void heat_leave(int status);
