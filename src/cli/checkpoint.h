/* --checkpoint and `regulus resume`: a job that outlives its process. */
#pragma once

#include "cli/options.h"

enum {
    CHECKPOINT_STATUS = 75, /* EX_TEMPFAIL: run it again later. */
};

/* The instance in the options' file. Exits if that is refused. */
Instance *checkpoint_resume(const Options *options, Target target);

/* Makes SIGTERM suspend the instance, for it to be written to the options' file. */
void checkpoint_arm(Instance *instance, const Options *options);

/* For an instance that has paused as that asked. If it cannot be written now, this says why and
 * leaves it ready to go on. */
bool checkpoint_write(Instance *instance);
