/* Giving one instance a native tier that compiles early, and seeing that its code was run. */
#pragma once

#include "check.h"

#include "vm/tier/tier.h"

#ifdef HAS_NATIVE_MODULE
static const bool tiered_is_possible = true;
#else
static const bool tiered_is_possible = false;
#endif

/* Compiling is slow, so it is kept for the scripts that are about it. */
static inline bool tiered_suits(const char *path) {
    return tiered_is_possible &&
           (strstr(path, "/instructions/") != NULL || strstr(path, "/native/") != NULL ||
            strstr(path, "/typed_closures/") != NULL);
}

static inline void tiered_begin(Instance *instance) {
    instance->options.tier = tier_create(instance->program, tuning_default(true), true);
    CHECK(instance->options.tier != NULL && tier_insist(instance->options.tier) == NULL);
    tier_tick(instance);
}

/* Whether native code has given way to the meter since this was last asked. */
static inline bool tiered_was_stopped(Instance *instance) {
    bool was_stopped = (instance->native.exit & EXIT_ATTENDS) != 0;
    instance->native.exit = 0;
    return was_stopped;
}

/* Comes before the instance is destroyed. It need not have had a tier. */
static inline void tiered_end(Instance *instance) {
    if (instance->options.tier != NULL) {
        tier_destroy(instance->options.tier);
        instance->options.tier = NULL;
    }
}
