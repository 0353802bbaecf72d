/* Finding, reading and admitting the modules of a running program. */
#include "vm/library.h"

#include "admit/load.h"
#include "host/search.h"
#include "value/charges.h"
#include "value/string.h"
#include "vm/typed/gates.h"

typedef struct Unit {
    Value full_name;
    Value name; /* In upper case. */
    const Member *member;
    Bundle bundle; /* That it is in, whose first unit has the path for its full name. */
    Value path;
    const Image *image;  /* Null until it is admitted. */
    const Table *linked; /* From a name to a Unit, if its file has more than one. */
} Unit;

struct Library {
    VECTOR(Unit *) units;
    Table by_full_name;
    Table loaded; /* From a name to a Unit. */
};

static Unit *lookup(Runtime *runtime, const Table *table, Value key) {
    const Value *place = table != NULL ? table_find(runtime, table, key) : NULL;
    return place != NULL ? VALUE_POINTER(*place) : NULL;
}

static Unit *lookup_text(Runtime *runtime, const Table *table, Text text) {
    Value key = string_from_text(runtime, text);
    Unit *unit = lookup(runtime, table, key);
    value_release(runtime, key);
    return unit;
}

/* Of two units with one key, the first counts. */
static void enter(Runtime *runtime, Table *table, Value key, const Unit *unit) {
    if (table_find(runtime, table, key) == NULL) {
        table_add(runtime, table, key, VALUE_FROM_POINTER(unit));
    }
}

/* `name` is within BUNDLE_NAME_LIMIT. */
static Text upper(Text name, char buffer[BUNDLE_NAME_LIMIT]) {
    for (size_t index = 0; index < name.length; index++) {
        buffer[index] = text_upper(name.bytes[index]);
    }
    return (Text){buffer, name.length};
}

/* Adding files */

static Unit *make_unit(Runtime *runtime, Value full_name, Text name) {
    Unit *unit = heap_allocate_zeroed(&runtime->heap, sizeof(Unit));
    char buffer[BUNDLE_NAME_LIMIT];
    name.length = size_min(name.length, sizeof buffer);
    unit->full_name = full_name;
    unit->name = string_from_text(runtime, upper(name, buffer));
    return unit;
}

static void publish(Runtime *runtime, Library *library, Unit *unit) {
    VECTOR_PUSH(&runtime->heap, &library->units, unit);
    enter(runtime, &library->by_full_name, unit->full_name, unit);
}

/* The members must last as long as the instance. Returns the first. */
static Unit *add_bundle(Runtime *runtime, Library *library, Text path, const Bundle *bundle) {
    Table *linked = bundle->count > 1 ? heap_allocate_zeroed(&runtime->heap, sizeof(Table)) : NULL;
    size_t first = library->units.count;
    for (size_t index = 0; index < bundle->count; index++) {
        Text name = vector_text(&bundle->items[index].name);
        char buffer[BUNDLE_FULL_NAME_LIMIT];
        Value full_name = string_from_text(runtime, bundle_full_name(bundle, index, path, buffer));
        Unit *unit = make_unit(runtime, full_name, name);
        unit->member = &bundle->items[index];
        unit->bundle = *bundle;
        unit->path = index == 0 ? full_name : library->units.items[first]->full_name;
        unit->linked = linked;
        if (linked != NULL) {
            enter(runtime, linked, unit->name, unit);
        }
        publish(runtime, library, unit);
    }
    return library->units.items[first];
}

/* Most programs call no other, so it is made when first needed. */
static Library *library_of(Instance *instance) {
    Runtime *runtime = &instance->runtime;
    if (instance->library == NULL) {
        Library *library = heap_allocate_zeroed(&runtime->heap, sizeof(Library));
        TextBuffer buffer;
        Text path = string_text(runtime, instance->program->name, &buffer);
        if (instance->options.bundle != NULL) {
            add_bundle(runtime, library, path, instance->options.bundle);
        } else {
            publish(runtime, library,
                    make_unit(runtime, instance->program->name, bundle_name_of_path(path)));
        }
        library->units.items[0]->image = instance->program;
        instance->library = library;
    }
    return instance->library;
}

typedef struct {
    Instance *instance;
    Text path;
    Bundle bundle;
} Reading;

static void read_bundle(void *context) {
    Reading *reading = context;
    Runtime *runtime = &reading->instance->runtime;
    load_bundle(&runtime->heap, reading->path, vector_text(&runtime->scratch), &reading->bundle,
                &reading->instance->rejected);
    /* Linking comes when the text has gone, so it must name an instruction by its position. */
    for (size_t index = 0; index < reading->bundle.count; index++) {
        VECTOR_FREE(&runtime->heap, &reading->bundle.items[index].places);
    }
}

static noreturn void reject_file(Runtime *runtime, ErrorCode code, Text path, Text problem) {
    runtime->scratch.count = 0;
    vector_append_text(&runtime->heap, &runtime->scratch, path);
    vector_append_text(&runtime->heap, &runtime->scratch, text_of(": "));
    vector_append_text(&runtime->heap, &runtime->scratch, problem);
    FAULT_RAISE(&runtime->fault, code, vector_text(&runtime->scratch));
}

/* An error that has a place leaves its text in the instance, to be reported. Any other is reported
 * as the caller's, so it must name the file. */
static Unit *add_file(Instance *instance, const char *path) {
    Runtime *runtime = &instance->runtime;
    Fault *fault = &runtime->fault;
    Reading reading = {instance, text_of(path)};
    value_store(runtime, &instance->rejected_name, string_from_text(runtime, reading.path));
    module_destroy(&runtime->heap, &instance->rejected);
    runtime->scratch.count = 0;
    int problem = host_read_file(&runtime->heap, path, &runtime->scratch);
    if (problem != 0) {
        reject_file(runtime, ERROR(48, 1), reading.path, text_of(host_describe_reading(problem)));
    }
    fuel_charge(runtime, FUEL_SIZED, charges_source(runtime->scratch.count));
    Unwind unwind = fault_protect(fault, read_bundle, &reading);
    if (unwind == UNWIND_NONE) {
        return add_bundle(runtime, library_of(instance), reading.path, &reading.bundle);
    }
    if (fault->code == ERROR(3, 1) && fault->source_offset == FAULT_NO_OFFSET) {
        reject_file(runtime, fault->code, text_of(basename(path)), fault_insert(fault, 0));
    }
    fault_unwind(fault, unwind);
}

/* The image shares the module's tables, which it never frees. */
static const Image *image_of(Instance *instance, Unit *unit) {
    Runtime *runtime = &instance->runtime;
    if (unit->image == NULL && module_is_typed(&unit->member->module)) {
        if (linkage_image(instance->typed.linkage, unit->member) == NULL) {
            gates_link(instance, &unit->bundle, TEXT(runtime, unit->path));
        }
        unit->image = linkage_image(instance->typed.linkage, unit->member);
    } else if (unit->image == NULL) {
        Module shared = unit->member->module;
        unit->image = image_admit(runtime, &shared, TEXT(runtime, unit->full_name),
                                  instance->program->target);
    }
    return unit->image;
}

/* Finding by name */

static Unit *find_named(Runtime *runtime, const Table *table, Text name) {
    char buffer[BUNDLE_NAME_LIMIT];
    return table != NULL && name.length <= sizeof buffer
               ? lookup_text(runtime, table, upper(name, buffer))
               : NULL;
}

/* A linked module also answers to the relative names that its file had. */
static Unit *find_linked(Runtime *runtime, const Unit *with, Text name) {
    Unit *unit = find_named(runtime, with->linked, name);
    return unit != NULL || name.length == 0 || name.bytes[0] == '/'
               ? unit
               : find_named(runtime, with->linked, search_bare_name(name));
}

static Unit *find_known(Instance *instance, Text name) {
    Runtime *runtime = &instance->runtime;
    const Library *library = library_of(instance);
    const Unit *caller =
        lookup(runtime, &library->by_full_name, frames_scope(instance)->image->name);
    Unit *unit = lookup_text(runtime, &library->by_full_name, name);
    unit = unit != NULL ? unit : find_linked(runtime, caller, name);
    unit = unit != NULL ? unit : find_linked(runtime, library->units.items[0], name);
    return unit != NULL ? unit : find_named(runtime, &library->loaded, name);
}

static bool find_file(Instance *instance, Text name, char path[PATH_MAX]) {
    Runtime *runtime = &instance->runtime;
    return search_routine(instance->host, runtime, name,
                          TEXT(runtime, frames_scope(instance)->image->name), path);
}

static Unit *require_file(Instance *instance, Text name) {
    char path[PATH_MAX];
    if (!find_file(instance, name, path)) {
        Fault *fault = &instance->runtime.fault;
        fault_describe(fault, ERROR(43, 1), (const Text[FAULT_MAX_INSERTS]){name});
        if (!grants_have(&instance->runtime, GRANT_FILES)) {
            fault->advice = "No file was looked for, because access to files has not been granted.";
        }
        fault_unwind(fault, UNWIND_ERROR);
    }
    Unit *unit =
        lookup_text(&instance->runtime, &library_of(instance)->by_full_name, text_of(path));
    return unit != NULL ? unit : add_file(instance, path);
}

bool library_is_exported(const Image *image, const Label *label) {
    const Segment *segment = image_segment_at(image, label->position);
    return !label->trace_only && segment->scope != NULL &&
           module_list(&image->module, image->module.code.items[segment->header].a).count == 0;
}

static const Scope *exported_scope(Runtime *runtime, const Image *image, Text name) {
    Value key = string_from_text(runtime, name);
    const Scope *gate = image->outline != NULL ? gates_find(runtime, image, key) : NULL;
    const Label *label = image_label(runtime, image, key);
    value_release(runtime, key);
    if (gate != NULL) {
        return gate;
    }
    return label != NULL && library_is_exported(image, label)
               ? image_segment_at(image, label->position)->scope
               : NULL;
}

/* Both halves of MODULE.LABEL may have periods of their own. */
static const Scope *find_procedure(Instance *instance, Text name) {
    for (size_t index = 1; index < size_min(name.length, BUNDLE_FULL_NAME_LIMIT); index++) {
        Unit *unit =
            name.bytes[index] == '.' ? find_known(instance, (Text){name.bytes, index}) : NULL;
        const Scope *scope =
            unit != NULL ? exported_scope(&instance->runtime, image_of(instance, unit),
                                          text_between(name.bytes + index + 1, text_end(name)))
                         : NULL;
        if (scope != NULL) {
            return scope;
        }
    }
    return NULL;
}

/* A typed module that exposes a procedure of its own name is called for that. */
static const Scope *start_of(Instance *instance, Unit *unit) {
    const Image *image = image_of(instance, unit);
    const Scope *gate =
        image->outline != NULL ? gates_find(&instance->runtime, image, unit->name) : NULL;
    return gate != NULL ? gate : &image->main;
}

const Image *library_find(Instance *instance, Value name) {
    Unit *unit = find_known(instance, TEXT(&instance->runtime, name));
    return unit != NULL ? image_of(instance, unit) : NULL;
}

bool library_has(Instance *instance, Value name) {
    char path[PATH_MAX];
    return find_known(instance, TEXT(&instance->runtime, name)) != NULL ||
           find_file(instance, TEXT(&instance->runtime, name), path);
}

const Scope *library_routine(Instance *instance, Value name) {
    TextBuffer buffer;
    Text text = string_text(&instance->runtime, name, &buffer);
    Unit *unit = find_known(instance, text);
    const Scope *procedure = unit == NULL ? find_procedure(instance, text) : NULL;
    if (unit == NULL && procedure == NULL) {
        procedure = linkage_find(&instance->runtime, instance->typed.linkage, NAME_GATE, name);
    }
    return procedure != NULL
               ? procedure
               : start_of(instance, unit != NULL ? unit : require_file(instance, text));
}

const Image *library_load(Instance *instance, Value name) {
    Runtime *runtime = &instance->runtime;
    Unit *unit = find_known(instance, TEXT(runtime, name));
    unit = unit != NULL ? unit : require_file(instance, TEXT(runtime, name));
    const Image *image = image_of(instance, unit);
    Table *loaded = &library_of(instance)->loaded;
    enter(runtime, loaded, unit->name, unit);
    for (size_t index = 0; unit->linked != NULL && index < unit->linked->size; index++) {
        TableEntry entry = unit->linked->entries[index];
        if (entry.key != VALUE_NONE) {
            enter(runtime, loaded, entry.key, VALUE_POINTER(entry.value));
        }
    }
    return image;
}

size_t library_count(Instance *instance) {
    return library_of(instance)->units.count;
}

Value library_name(Instance *instance, size_t index) {
    return library_of(instance)->units.items[index]->full_name;
}

/* Freezing and thawing */

LibraryEntry library_entry(Instance *instance, size_t index) {
    const Library *library = library_of(instance);
    const Unit *unit = library->units.items[index];
    return (LibraryEntry){&unit->bundle, unit->path, unit->member, unit->image,
                          lookup(&instance->runtime, &library->loaded, unit->name) == unit};
}

void library_add(Instance *instance, Text path, const Bundle *bundle) {
    add_bundle(&instance->runtime, library_of(instance), path, bundle);
}

void library_admit(Instance *instance, size_t index) {
    image_of(instance, library_of(instance)->units.items[index]);
}

void library_mark_loaded(Instance *instance, size_t index) {
    Library *library = library_of(instance);
    const Unit *unit = library->units.items[index];
    enter(&instance->runtime, &library->loaded, unit->name, unit);
}
