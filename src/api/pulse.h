/* Ticks for the native tier, in a library that may take none of the process's signals or timers.
 *
 * They come from a thread, which an image has only while it is at work. Until then a run finds
 * that out for itself, by asking for attention at every jump and counting. */
#pragma once

#include "vm/instance.h"

#include <sys/types.h>

typedef struct Pulse Pulse;

/* One for each instance. All zeros but for `pulse` to start with. */
typedef struct {
    Pulse *pulse;            /* Null if the image has no tier. */
    Instance *_Atomic *seat; /* Where the thread finds it, or null. */
    pid_t process;           /* That took the seat. */
    uint32_t jumps;          /* That this run has counted. */
    bool is_sample;          /* It counts them even if there is a thread. */
    atomic_uint *wasted;     /* The pulse's tally for this run's routine. */
} Listener;

/* If it `is_insistent`, nothing is counted. Null if there is not enough memory. */
Pulse *pulse_create(bool is_insistent);

/* It has no listeners left. This does not wait for the thread. */
void pulse_destroy(Pulse *pulse);

/* Around each run. `routine` is empty unless the host has called one. */
void pulse_begin(Listener *listener, Instance *instance, Text routine);
void pulse_end(Listener *listener, Instance *instance);

/* Follows ATTENTION_HEAT. Whether that was a tick, for the tier to take. */
bool pulse_attend(Listener *listener, Instance *instance);
