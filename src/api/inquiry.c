/* What a host can ask about a running program, and about what programs and functions there are. */
#include "api/handle.h"
#include "host/search.h"
#include "module/signatures.h"
#include "vm/frames.h"
#include "vm/slow.h"

unsigned rgl_grants(const rgl_instance *instance) {
    return instance->core->options.host.grants;
}

static const Frame *program_frame(const rgl_instance *instance) {
    const Frame *frame = instance->core->frame;
    while (!(frame->flags & FRAME_PROGRAM)) {
        frame = frames_outer(frame);
    }
    return frame;
}

typedef struct {
    rgl_instance *instance;
    Value value;
    rgl_string string;
} Fact;

static void copy_fact(void *context) {
    Fact *fact = context;
    fact->string =
        handle_copy(&fact->instance->core->runtime, &fact->instance->fetched, fact->value);
}

size_t rgl_argument_count(const rgl_instance *instance) {
    return program_frame(instance)->argument_count;
}

rgl_string rgl_argument(rgl_instance *instance, size_t index) {
    const Frame *frame = program_frame(instance);
    Fact fact = {instance, index < frame->argument_count ? frame->values[index] : VALUE_NONE};
    handle_attempt(instance, copy_fact, &fact);
    return fact.string;
}

static void copy_source(void *context) {
    Fact *fact = context;
    fact->value = slow_source(fact->instance->core);
    copy_fact(fact);
}

rgl_string rgl_source(rgl_instance *instance) {
    Fact fact = {instance, VALUE_NONE};
    handle_attempt(instance, copy_source, &fact);
    value_release(&instance->core->runtime, fact.value);
    return fact.string;
}

bool rgl_is_built_in(rgl_string name) {
    char upper[sizeof signatures[0].name];
    if (name.bytes == NULL || name.length > sizeof upper) {
        return false;
    }
    for (size_t index = 0; index < name.length; index++) {
        upper[index] = text_upper(name.bytes[index]);
    }
    return signatures_find((Text){upper, name.length}) != BUILTIN_COUNT;
}

bool rgl_find_program(const char *name, char *path, size_t size) {
    char found[PATH_MAX];
    if (!search_program(text_of(name), found) || strlen(found) >= size) {
        return false;
    }
    memcpy(path, found, strlen(found) + 1);
    return true;
}
