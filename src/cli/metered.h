/* Running a program whose work is counted or limited. */
#pragma once

#include "cli/options.h"

static inline bool metered_is_wanted(const Options *options) {
    return options->fuel != 0 || options->shows_counters || options->checkpoint != NULL ||
           options->task == TASK_RESUME;
}

int metered_main(const Options *options);
