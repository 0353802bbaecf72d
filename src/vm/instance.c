/* Starting, running and ending an instance. */
#include "vm/instance.h"

#include "value/string.h"
#include "vm/conditions.h"
#include "vm/frames.h"

#include <stdlib.h>

typedef struct {
    Instance *instance;
    const Image *image;
    const Text *arguments;
    size_t count;
} Start;

static void start(void *context) {
    const Start *start = context;
    Instance *instance = start->instance;
    Runtime *runtime = &instance->runtime;
    instance->host = host_create(runtime, &instance->options.host);
    settings_init(instance);
    for (size_t index = 0; index < RESERVED_COUNT; index++) {
        instance->reserved[index] = VALUE_NONE;
    }
    instance->result = VALUE_NONE;
    frames_init(instance, start->count, &start->image->main);
    for (size_t index = 0; index < start->count; index++) {
        instance->frame->values[index] = string_from_text(runtime, start->arguments[index]);
    }
    instance->pc = start->image->main.entry;
}

Instance *instance_create(const Image *image, const InstanceOptions *options, const Text *arguments,
                          size_t count) {
    Instance *instance = calloc(1, sizeof(Instance));
    if (instance == NULL) {
        return NULL;
    }
    runtime_init(&instance->runtime, options->memory_limit, image->hash_seed);
    instance->options = *options;
    Start context = {instance, image, arguments, count};
    if (fault_protect(&instance->runtime.fault, start, &context) != UNWIND_NONE) {
        instance_destroy(instance);
        return NULL;
    }
    return instance;
}

/* Recovery can unwind in its turn, as when a trap's label is missing. */
static void proceed(void *context) {
    Instance *instance = context;
    conditions_recover(instance, instance->unwound);
    instance->options.engine->run(instance);
}

RunState instance_run(Instance *instance) {
    while (instance->pc != NULL) {
        instance->unwound = fault_protect(&instance->runtime.fault, proceed, instance);
        if (instance->unwound == UNWIND_PENDING) {
            instance->resumed = instance->pc;
            return RUN_PENDING;
        }
    }
    return instance->error == 0 ? RUN_FINISHED : RUN_FAILED;
}

void instance_interrupt(Instance *instance, const char *description) {
    instance->interruption = description;
    atomic_fetch_or(&instance->runtime.attention, ATTENTION_INTERRUPT);
}

bool instance_finish(Instance *instance) {
    Host *host = instance->host;
    instance->host = NULL;
    return host == NULL || host_finish(host);
}

void instance_destroy(Instance *instance) {
    instance_finish(instance);
    runtime_destroy(&instance->runtime);
    free(instance);
}
