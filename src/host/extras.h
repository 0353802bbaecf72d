/* What the functions from Regina and RexxUtil remember between calls. All zeros is the start. */
#pragma once

#include "value/value.h"

typedef struct {
    int64_t deadline;      /* Of a wait that was pending, in monotonic microseconds, or zero. */
    int64_t elapsed_start; /* Of typed code's TIME, as from host_now(), or zero. */
    uint64_t fresh_state;  /* Of the generator that a program cannot seed, or zero. */
    int load_result;       /* Of the latest RXFUNCADD. */

    /* REGSTEMDOOVER's walk: the stem's name and tails, both owned, and how many are left. */
    Value walked_name;
    Value walked_tails;
    size_t walked_left;
} HostExtras;
