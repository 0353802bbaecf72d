/* The modules. Every file that the instance knows is carried as a module file, and its modules are
 * numbered as MODULES() lists them. Linking them in the old order gives classes and globals their
 * old numbers. */
#include "vm/frozen/context.h"

#include "admit/load.h"
#include "module/format.h"
#include "vm/library.h"

/* Freezing */

static void put_file(Freezer *freezer, LibraryEntry first) {
    WireOutput *output = freezer->output;
    Bytes file = {0};
    format_write(output->heap, first.bundle, &file);
    wire_put_text(output, TEXT(&freezer->instance->runtime, first.path));
    wire_put_text(output, vector_text(&file));
    VECTOR_FREE(output->heap, &file);
    for (size_t index = 0; index < first.bundle->count; index++) {
        wire_put_text(output, vector_text(&first.bundle->items[index].path));
    }
}

static void put_admitted(Freezer *freezer, const Image *image, size_t index) {
    context_add(&freezer->work, &freezer->numbers, image, index);
    wire_put(freezer->output, index + 1);
}

/* A scope's entry does not tell: if its segment is empty, that stands for the next. */
static void number_scopes(Freezer *freezer, const Image *image) {
    for (size_t index = 0; index < image->segments.count; index++) {
        const Segment *segment = &image->segments.items[index];
        if (segment->scope != NULL) {
            context_add(&freezer->work, &freezer->numbers, segment->scope, segment->header);
        }
    }
}

void units_freeze(Freezer *freezer) {
    Instance *instance = freezer->instance;
    if (instance->options.bundle == NULL) {
        FREEZER_REFUSE(freezer, "it was started without its modules");
    }
    size_t count = library_count(instance);
    Table members = {0};
    for (size_t index = 0; index < count; index++) {
        LibraryEntry entry = library_entry(instance, index);
        context_add(&freezer->work, &members, entry.member, index);
        if (entry.member == entry.bundle->items) {
            put_file(freezer, entry);
        }
    }
    wire_put(freezer->output, 0);
    const Linkage *linkage = instance->typed.linkage;
    for (size_t index = 0; linkage != NULL && index < linkage->outlines.count; index++) {
        const Outline *outline = linkage->outlines.items[index];
        put_admitted(freezer, outline->image,
                     *context_find(&freezer->work, &members, outline->member));
    }
    for (size_t index = 0; index < count; index++) {
        const Image *image = library_entry(instance, index).image;
        if (image != NULL && image->outline == NULL) {
            put_admitted(freezer, image, index);
            number_scopes(freezer, image);
        }
    }
    wire_put(freezer->output, 0);
    for (size_t index = 0; index < count; index++) {
        wire_put(freezer->output, library_entry(instance, index).is_loaded);
    }
}

static void put_position(Freezer *freezer, const Image *image, uint32_t position) {
    wire_put(freezer->output, *context_find(&freezer->work, &freezer->numbers, image));
    wire_put(freezer->output, position);
}

void units_put_routine(Freezer *freezer, const Routine *routine) {
    put_position(freezer, routine->outline->image, routine->header);
}

/* A scope is known by its PROCEDURE or its gate, and neither can be at position zero. */
void units_put_scope(Freezer *freezer, const Scope *scope) {
    const Image *image = scope->image;
    uint32_t position = 0;
    if (scope != &image->main) {
        position = image->outline != NULL ? scope->entry->routine->header
                                          : *context_find(&freezer->work, &freezer->numbers, scope);
    }
    put_position(freezer, image, position);
}

void units_freeze_bindings(Freezer *freezer) {
    const Table *extensions = &freezer->instance->extensions;
    for (size_t index = 0; index < extensions->size; index++) {
        TableEntry extension = extensions->entries[index];
        const Table *routines = extension.value != VALUE_NONE
                                    ? &((const Extension *)VALUE_POINTER(extension.value))->routines
                                    : &(Table){0};
        for (size_t slot = 0; slot < routines->size; slot++) {
            TableEntry binding = routines->entries[slot];
            if (binding.value == VALUE_NONE) {
                continue;
            }
            pool_put(freezer, binding.key);
            units_put_scope(freezer, VALUE_POINTER(extension.key));
            wire_put(freezer->output, binding.value != 0);
            if (binding.value != 0) {
                units_put_scope(freezer, VALUE_POINTER(binding.value));
            }
        }
    }
    pool_put(freezer, VALUE_NONE);
}

/* Thawing */

static Text take_path(WireInput *input) {
    Text path = wire_take_text(input);
    wire_require(input, path.length < PATH_MAX && memchr(path.bytes, '\0', path.length) == NULL,
                 "a path that no file can have");
    return path;
}

static const Bundle *take_bundle(WireInput *input, Heap *heap) {
    Bundle *bundle = heap_allocate_zeroed(heap, sizeof(Bundle));
    load_bundle(heap, text_of("frozen.rgb"), wire_take_text(input), bundle, &(Module){0});
    for (size_t index = 0; index < bundle->count; index++) {
        vector_append_text(heap, &bundle->items[index].path, take_path(input));
    }
    return bundle;
}

const Image *units_thaw_program(Thawer *thawer, Runtime *home, Target target,
                                const Bundle **bundle) {
    Text path = take_path(thawer->input);
    *bundle = take_bundle(thawer->input, &home->heap);
    return linkage_admit_program(home, *bundle, path, target);
}

void units_thaw_rest(Thawer *thawer) {
    Instance *instance = thawer->instance;
    WireInput *input = thawer->input;
    for (Text path; (path = take_path(input)).length > 0;) {
        library_add(instance, path, take_bundle(input, &instance->runtime.heap));
    }
    size_t count = library_count(instance);
    for (size_t number; (number = wire_take_below(input, count + 1, "a module")) != 0;) {
        library_admit(instance, number - 1);
    }
    for (size_t index = 0; index < count; index++) {
        if (wire_take_flag(input)) {
            library_mark_loaded(instance, index);
        }
    }
}

static const Image *take_position(Thawer *thawer, uint32_t *position) {
    Instance *instance = thawer->instance;
    size_t index = wire_take_below(thawer->input, library_count(instance), "a module");
    const Image *image = library_entry(instance, index).image;
    thawer_require(thawer, image != NULL, "a module that was not admitted");
    *position = (uint32_t)wire_take_below(thawer->input, image->module.code.count, "a position");
    return image;
}

static const Routine *routine_at(const Thawer *thawer, const Image *image, uint32_t position) {
    const Routine *routine =
        image->outline != NULL ? outline_routine_at(image->outline, position) : NULL;
    thawer_require(thawer, routine != NULL && routine->header == position,
                   "a position that starts no routine");
    return routine;
}

const Routine *units_take_routine(Thawer *thawer) {
    uint32_t position;
    const Image *image = take_position(thawer, &position);
    return routine_at(thawer, image, position);
}

static const Scope *scope_at(const Thawer *thawer, const Image *image, uint32_t position) {
    const Scope *scope = &image->main;
    if (position != 0 && image->outline != NULL) {
        scope = routine_at(thawer, image, position)->scope;
    } else if (position != 0) {
        const Segment *segment = image_segment_at(image, position);
        scope = segment->header == position ? segment->scope : NULL;
    }
    thawer_require(thawer, scope != NULL, "a position that starts no scope");
    return scope;
}

const Scope *units_take_scope(Thawer *thawer) {
    uint32_t position;
    const Image *image = take_position(thawer, &position);
    return scope_at(thawer, image, position);
}

const Scope *units_take_external(Thawer *thawer) {
    uint32_t position;
    const Image *image = take_position(thawer, &position);
    const Scope *scope = scope_at(thawer, image, position);
    const Module *module = &image->module;
    thawer_require(thawer,
                   position == 0 || image->outline != NULL ||
                       module_list(module, module->code.items[position].a).count == 0,
                   "an external routine that exposes variables");
    return scope;
}

void units_thaw_bindings(Thawer *thawer) {
    Runtime *runtime = &thawer->instance->runtime;
    for (Value name; (name = pool_take_optional(thawer)) != VALUE_NONE;) {
        Table *routines = &late_extension(thawer->instance, units_take_scope(thawer))->routines;
        const Scope *routine = wire_take_flag(thawer->input) ? units_take_external(thawer) : NULL;
        thawer_require(thawer, table_find(runtime, routines, name) == NULL, "a name bound twice");
        table_add(runtime, routines, name, VALUE_FROM_POINTER(routine));
        value_release(runtime, name);
    }
}
