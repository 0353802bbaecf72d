/* The parts of a Host, for the built-in functions and instructions that work on them. */
#pragma once

#include "host/dataset.h"
#include "host/extras.h"
#include "host/host.h"
#include "host/process.h"
#include "host/stack.h"

struct Host {
    Catalog catalog;
    Queues queues;
    EnvironmentVariables variables;
    Process process;
    Datasets datasets;
    HostExtras extras;
};

/* The stack that PUSH, QUEUE and PULL use. */
static inline Stack *state_stack(Host *host) {
    return &host->queues.current->stack;
}
