/* Lending the host's functions and environments to an instance. */
#include "api/adopt.h"

#include "api/handle.h"

rgl_instance *adopt_instance(Instance *core, const rgl_options *options) {
    rgl_instance *instance = handle_create(options, &(InstanceOptions){0});
    if (instance != NULL) {
        instance->options.fuel = 0;
        instance->has_begun = true;
        handle_attach(instance, core);
    }
    return instance;
}

void adopt_release(rgl_instance *instance) {
    instance->core->embedder = NULL;
    handle_destroy(instance);
}
