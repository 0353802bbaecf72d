/* Starting a program whose standard streams are callbacks, and which has no grants. */
#pragma once

#include "check.h"

#include "admit/load.h"
#include "admit/typed/linkage.h"
#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "vm/meter.h"

#include <errno.h>

typedef struct {
    const char *source;
    const char *name; /* Its ending tells the language. Null for Classic Rexx. */
    const char *input;
    bool hesitates; /* Every request is first answered "later", and input comes a byte at a time. */
    bool is_metered;
    InstanceOptions options;

    Runtime home;
    Bundle bundle;
    const Image *image;
    Instance *instance;
    bool has_hesitated;
    char written[2][1024]; /* The start of the output, and of the error stream. */
} Confined;

static inline bool confined_hesitates(Confined *confined) {
    confined->has_hesitated = confined->hesitates && !confined->has_hesitated;
    return confined->has_hesitated;
}

static inline int confined_write(void *context, bool is_error, Text text, bool can_wait) {
    Confined *confined = context;
    if (can_wait && confined_hesitates(confined)) {
        return EAGAIN;
    }
    char *end = strchr(confined->written[is_error], '\0');
    size_t room = sizeof confined->written[0] - 1 - (size_t)(end - confined->written[is_error]);
    *text_copy(end, (Text){text.bytes, size_min(text.length, room)}) = '\0';
    return 0;
}

static inline int confined_read(void *context, char *bytes, size_t room, size_t *count) {
    Confined *confined = context;
    if (confined_hesitates(confined)) {
        return EAGAIN;
    }
    *count = strnlen(confined->input, confined->hesitates ? 1 : room);
    memcpy(bytes, confined->input, *count);
    confined->input += *count;
    return 0;
}

static inline void confined_admit(void *context) {
    Confined *confined = context;
    Text name = text_of(confined->name != NULL ? confined->name : "test");
    load_bundle(&confined->home.heap, name, text_of(confined->source), &confined->bundle,
                &(Module){0});
    Target target = {confined->options.engine->run(NULL), builtins_bodies, primitive_body,
                     .is_metered = confined->is_metered};
    confined->image = linkage_admit_program(&confined->home, &confined->bundle, name, target);
}

static inline void confined_start(Confined *confined) {
    InstanceOptions *options = &confined->options;
    options->engine = options->engine != NULL ? options->engine : &engine_threaded;
    options->memory_limit = options->memory_limit != 0 ? options->memory_limit : 16 << 20;
    options->bundle = &confined->bundle;
    options->host.input = options->host.output = options->host.error = HOST_NOTHING;
    options->host.callbacks =
        (HostCallbacks){confined_write, confined->input != NULL ? confined_read : NULL, confined};
    runtime_init(&confined->home, 64 << 20, 1);
    CHECK(fault_protect(&confined->home.fault, confined_admit, confined) == UNWIND_NONE);
    confined->instance = instance_create(confined->image, options, NULL, 0);
    CHECK(confined->instance != NULL);
}

static inline void confined_end(Confined *confined) {
    instance_destroy(confined->instance);
    runtime_destroy(&confined->home);
}
