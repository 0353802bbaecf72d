/* Loading external routines. */
#include "vm/routines.h"

#include "compile/classic/classic.h"
#include "host/search.h"
#include "value/string.h"
#include "vm/late.h"

const Image *routines_known(Instance *instance, Value name) {
    const Table *routines = &late_extension(instance, frames_scope(instance))->routines;
    const Value *known = table_find(&instance->runtime, routines, name);
    return known != NULL ? VALUE_POINTER(*known) : NULL;
}

/* A null image remembers that there is none. */
bool routines_has_file(Instance *instance, Value name) {
    Runtime *runtime = &instance->runtime;
    const Scope *scope = frames_scope(instance);
    Table *routines = &late_extension(instance, scope)->routines;
    if (table_find(runtime, routines, name) != NULL) {
        return false;
    }
    char path[PATH_MAX];
    if (search_routine(instance->host, runtime, TEXT(runtime, name),
                       TEXT(runtime, scope->image->name), path)) {
        return true;
    }
    table_add(runtime, routines, name, VALUE_FROM_POINTER(NULL));
    return false;
}

/* An error leaves the module in the instance, to be reported. */
static const Image *admit_file(Instance *instance, const char *path, Value name) {
    Runtime *runtime = &instance->runtime;
    value_store(runtime, &instance->rejected_name, name);
    module_destroy(&runtime->heap, &instance->rejected);
    runtime->scratch.count = 0;
    int problem = host_read_file(&runtime->heap, path, &runtime->scratch);
    if (problem != 0) {
        runtime->scratch.count = 0;
        vector_append_text(&runtime->heap, &runtime->scratch, text_of(path));
        vector_append_text(&runtime->heap, &runtime->scratch, text_of(": "));
        vector_append_text(&runtime->heap, &runtime->scratch, text_of(strerror(problem)));
        FAULT_RAISE(&runtime->fault, ERROR(48, 1), vector_text(&runtime->scratch));
    }
    classic_compile(&runtime->heap, vector_text(&runtime->scratch), SOURCE_FILE,
                    &instance->rejected);
    const Image *image = image_admit(runtime, &instance->rejected, text_of(path),
                                     frames_scope(instance)->image->target);
    table_add(runtime, &instance->routines, image->name, VALUE_FROM_POINTER(image));
    return image;
}

const Image *routines_load(Instance *instance, Value name) {
    Runtime *runtime = &instance->runtime;
    const Scope *scope = frames_scope(instance);
    char path[PATH_MAX];
    if (!search_routine(instance->host, runtime, TEXT(runtime, name),
                        TEXT(runtime, scope->image->name), path)) {
        FAULT_RAISE(&runtime->fault, ERROR(43, 1), TEXT(runtime, name));
    }
    Value key = string_from_text(runtime, text_of(path));
    Value image = table_get(runtime, &instance->routines, key);
    if (image == VALUE_NONE) {
        image = VALUE_FROM_POINTER(admit_file(instance, path, key));
    } else {
        value_release(runtime, key);
    }
    table_add(runtime, &late_extension(instance, scope)->routines, name, image);
    return VALUE_POINTER(image);
}
