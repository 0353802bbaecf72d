/* Connecting the command's instance to the SAA interface. */
#include "cli/packages.h"

#include "api/adopt.h"
#include "saa/handlers.h"
#include "value/string.h"
#include "vm/embedder.h"

bool packages_load(Instance *instance, const Value *arguments, size_t count, Value *result) {
    static const rgl_binding functions = {NULL, rgl_package_function};
    static const rgl_binding environments = {NULL, rgl_package_command};
    static const rgl_options options = {
        .functions = &functions,
        .function_count = 1,
        .last_resort = {NULL, handlers_last_resort},
        .environments = &environments,
        .environment_count = 1,
        .packages = {NULL, rgl_package_request},
    };
    Runtime *runtime = &instance->runtime;
    Value name = string_from_text(runtime, text_of("RXFUNCADD"));
    template_take(runtime, &instance->template, name);
    rgl_instance *handle = adopt_instance(instance, &options);
    if (handle == NULL) {
        heap_exhausted(&runtime->heap);
    }
    Answer answer;
    if (!instance->embedder->serve(instance, &(Request){REQUEST_FUNCTION, name, arguments, count},
                                   &answer)) {
        adopt_release(handle);
        return false;
    }
    *result = answer.value;
    return true;
}
