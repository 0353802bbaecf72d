/* The worker loads the native module and has it compile one job at a time, on a thread of its own
 * unless it is tuned for the foreground. Only one thread at a time may call these. */
#pragma once

#include "vm/tier/tuning.h"

typedef struct Job Job;
typedef struct Worker Worker;

typedef enum {
    WORKER_COLD, /* The module has not been asked for. */
    WORKER_IDLE,
    WORKER_BUSY,
    WORKER_USELESS, /* There is no module, or no more room for code. */
} WorkerState;

/* Null if there is not enough memory. `tuning` is copied. */
Worker *worker_create(const Tuning *tuning);

/* Loads the module on this thread. Returns null, or why it cannot be. */
const char *worker_insist(Worker *worker);

WorkerState worker_state(const Worker *worker);
bool worker_has_thread(const Worker *worker);

/* The worker is cold or idle. It calls `finish` on its own thread, when each of the job's functions
 * has its address or never will. The job stays the caller's. */
void worker_submit(Worker *worker, Job *job, void (*finish)(Job *job));

/* Once this returns, the job and the images are not touched again and `finish` is not called. It
 * waits only while they are being read: the thread goes on alone to free the machine code and
 * itself. */
void worker_destroy(Worker *worker);
