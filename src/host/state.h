/* The parts of a Host, for the built-in functions and instructions that work on them. */
#pragma once

#include "host/host.h"
#include "host/process.h"
#include "host/queue.h"

struct Host {
    Catalog catalog;
    Queue session_queue;
    EnvironmentVariables variables;
    Process process;
};

/* The queue that PUSH, QUEUE and PULL use. */
static inline Queue *state_queue(Host *host) {
    return &host->session_queue;
}
