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

/* The environment variables, if they are granted. */
static inline EnvironmentVariables *state_variables(Host *host) {
    grants_require(host->catalog.waiter.runtime, GRANT_ENVIRONMENT);
    return &host->variables;
}

/* The stack that PUSH, QUEUE and PULL use. */
static inline Stack *state_stack(Host *host) {
    return &host->queues.current->stack;
}
