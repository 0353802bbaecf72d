/* The command that an instance is running. All its progress is here, so that waiting for it can be
 * pending. The caller fills in the links, starts it, waits, reads the links and then resets it. */
#pragma once

#include "host/environment.h"
#include "host/stream.h"

typedef enum {
    LINK_STREAM,      /* A stream by name, which is closed first; "" for the standard one. */
    LINK_MEMORY,      /* `bytes`: given as the input, or collected from the output. */
    LINK_WITH_OUTPUT, /* For the error stream: wherever the output goes. */
} LinkKind;

typedef struct {
    LinkKind kind;
    bool appends;
    Value name; /* Borrowed. */
    Bytes bytes;
    int ours; /* The ends that are open, or -1. */
    int theirs;
} Link;

typedef struct {
    Link links[STANDARD_COUNT];
    size_t fed;  /* How much of the input has been written. */
    int problem; /* The errno of a pipe that failed. */
    pid_t id;    /* Zero unless it has started and has not been waited for. */
} Process;

void process_init(Process *process);

static inline bool process_is_running(const Process *process) {
    return process->id != 0;
}

/* Flushes all output and starts the command. Returns 0 or an errno. */
int process_start(Catalog *catalog, Process *process, const EnvironmentVariables *variables,
                  Text command, bool uses_shell);

/* Feeds and drains the command until it ends. Returns its exit status, or a signal's number
 * negated. Raises error 48.1 if some of its input or output was lost. */
int process_wait(Catalog *catalog, Process *process);

/* Ends the command if it is still running, and frees everything. Never unwinds. */
void process_reset(Catalog *catalog, Process *process);

/* Sends a signal, or with zero only asks whether it could, to one process. Returns 0 or an errno.
 */
int process_signal(Runtime *runtime, int64_t id, int64_t signal);
