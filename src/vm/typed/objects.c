/* Listing an interface's providers, and reporting a call that cannot be made. */
#include "vm/typed/objects.h"

#include "admit/typed/names.h"
#include "value/string.h"

#include <stdlib.h>

/* A class's name is never a number, so its text needs no runtime. */
static int compare_names(const void *one, const void *other) {
    TextBuffer buffers[2];
    Text names[2];
    for (size_t index = 0; index < 2; index++) {
        const Class *class = objects_class(*(const Value *)(index == 0 ? one : other));
        Text name = string_text(NULL, class->name, &buffers[index]);
        const char *period = memrchr(name.bytes, '.', name.length);
        names[index] = period != NULL ? text_between(period + 1, text_end(name)) : name;
    }
    int order = memcmp(names[0].bytes, names[1].bytes, size_min(names[0].length, names[1].length));
    if (order == 0 && names[0].length == names[1].length) {
        return objects_class(*(const Value *)one)->number <
                       objects_class(*(const Value *)other)->number
                   ? -1
                   : 1;
    }
    return order != 0 ? order : (names[0].length < names[1].length ? -1 : 1);
}

Value objects_providers(Instance *instance, const Class *interface) {
    Runtime *runtime = &instance->runtime;
    const Linkage *linkage = instance->typed.linkage;
    Value *known = table_find(runtime, &instance->typed.providers, VALUE_FROM_POINTER(interface));
    if (known != NULL) {
        return *known;
    }
    Value providers = aggregate_make_array(runtime, SHAPE_VALUES, 0);
    for (size_t batch = 0; batch < linkage->tables.count; batch++) {
        const Value *place = table_find(runtime, &linkage->tables.items[batch].implementers,
                                        VALUE_FROM_POINTER(interface));
        const Implementers *classes = place != NULL ? VALUE_POINTER(*place) : NULL;
        for (size_t index = 0; classes != NULL && index < classes->count; index++) {
            size_t count = aggregate_count(providers);
            Array *array = aggregate_resize(runtime, &providers, SHAPE_VALUES, count + 1);
            array->items[count] = classes->items[index]->prototype;
            aggregate_own(runtime, &array->items[count]); /* A loan may have to mark it. */
        }
    }
    qsort(aggregate_array(providers)->items, aggregate_count(providers), sizeof(Value),
          compare_names);
    return *table_add(runtime, &instance->typed.providers, VALUE_FROM_POINTER(interface),
                      providers);
}

noreturn void objects_reject_call(Instance *instance, Value object, const Class *wanted) {
    Runtime *runtime = &instance->runtime;
    const Class *class = objects_class(object);
    TextBuffer buffers[2];
    Text interface = string_text(runtime, wanted->name, &buffers[0]);
    if (class == NULL || class != class->real) {
        signals_raise(&runtime->fault, SIGNAL_OBJECT_NOT_INITIALIZED,
                      "no factory has made this .%.*s", SIGNALS_QUOTED(interface));
    }
    Text name = string_text(runtime, class->name, &buffers[1]);
    signals_raise(&runtime->fault, SIGNAL_FUNCTION_NOT_FOUND, ".%.*s does not implement .%.*s",
                  SIGNALS_QUOTED(name), SIGNALS_QUOTED(interface));
}

noreturn void objects_reject_closure(Instance *instance, const Routine *closure,
                                     const Routine *signature) {
    Fault *fault = &instance->runtime.fault;
    if (closure == NULL) {
        signals_raise(fault, SIGNAL_FUNCTION_NOT_FOUND, "this .procedure has not been set");
    }
    RoutineName buffer;
    Text name = names_of_routine(closure, &buffer);
    uint32_t count = outline_argument_count(closure);
    if (count != outline_argument_count(signature)) {
        signals_raise(fault, SIGNAL_INVALID_ARGUMENTS, "%.*s takes %u argument%s, not %u",
                      SIGNALS_QUOTED(name), count, count == 1 ? "" : "s",
                      outline_argument_count(signature));
    }
    for (uint32_t index = 0; index < count; index++) {
        if (!outline_are_passed_alike(&closure->registers[index], &signature->registers[index])) {
            signals_raise(fault, SIGNAL_INVALID_ARGUMENTS,
                          "argument %u of %.*s is not of the kind that it takes", index + 1,
                          SIGNALS_QUOTED(name));
        }
    }
    signals_raise(fault, SIGNAL_INVALID_ARGUMENTS,
                  "%.*s does not have the result that its caller expects", SIGNALS_QUOTED(name));
}
