/* An Instance is one run of a program. */
#pragma once

#include "host/host.h"
#include "vm/settings.h"

typedef struct {
    uint64_t state;
    bool seeded;
} Random;

struct Instance {
    Runtime runtime;
    Host *host;
    Settings settings;
    Random random;
    Redirection redirections[CHANNEL_COUNT]; /* From REDIRECT, for the instruction after it. */
};

static inline Instance *instance_of(Runtime *runtime) {
    return (Instance *)runtime;
}
