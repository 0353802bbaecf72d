/* Binding the names of external routines. Each scope remembers what its names have meant. */
#include "vm/routines.h"

#include "vm/late.h"
#include "vm/library.h"

static Table *bindings(Instance *instance) {
    return &late_extension(instance, frames_scope(instance))->routines;
}

const Scope *routines_known(Instance *instance, Value name) {
    const Value *known = table_find(&instance->runtime, bindings(instance), name);
    return known != NULL ? VALUE_POINTER(*known) : NULL;
}

/* A null scope remembers that there is none. */
bool routines_has_file(Instance *instance, Value name) {
    Runtime *runtime = &instance->runtime;
    if (table_find(runtime, bindings(instance), name) != NULL) {
        return false;
    }
    if (library_has(instance, name)) {
        return true;
    }
    table_add(runtime, bindings(instance), name, VALUE_FROM_POINTER(NULL));
    return false;
}

const Scope *routines_load(Instance *instance, Value name) {
    const Scope *scope = library_routine(instance, name);
    table_add(&instance->runtime, bindings(instance), name, VALUE_FROM_POINTER(scope));
    return scope;
}
