/* The built-in functions that load modules and look into them. They read only the Module, so they
 * show canonical code whatever the translator has made of it. Like SOURCELINE, each gives a count
 * when it is not asked for an item. */
#include "admit/typed/names.h"
#include "builtins/extras.h"
#include "module/disassembler.h"
#include "module/notation.h"
#include "vm/frames.h"
#include "vm/library.h"

#include <stdio.h>

/* The first argument names a known module. If it is omitted, the running one is meant. */
static const Image *module_argument(Runtime *runtime, const Value *arguments) {
    Instance *instance = instance_of(runtime);
    if (!argument_given(arguments, 0)) {
        return frames_scope(instance)->image;
    }
    const Image *image = library_find(instance, arguments[0]);
    if (image == NULL) {
        extras_refuse(runtime, "argument 1 must name a loaded module", arguments[0]);
    }
    return image;
}

/* The index of the item that an argument names, where the first of `count` is called `first`. */
static size_t item_argument(Runtime *runtime, const Value *arguments, size_t index, size_t first,
                            size_t count) {
    if (!argument_given(arguments, index)) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 5), TEXT_OF_INTEGER((int64_t)index + 1));
    }
    size_t item = first == 0 ? argument_count(runtime, arguments, index, 0)
                             : argument_position(runtime, arguments, index, 1) - 1;
    if (item >= count) {
        char expectation[FAULT_INSERT_LIMIT];
        (void)snprintf(expectation, sizeof expectation, "argument %zu must be less than %zu",
                       index + 1, first + count);
        extras_refuse(runtime, expectation, arguments[index]);
    }
    return item;
}

static Value whole(size_t number) {
    return value_from_integer((int64_t)number);
}

Value builtin_loadmodule(Runtime *runtime, const Value *arguments, size_t count) {
    return library_load(instance_of(runtime), arguments[0])->name;
}

Value builtin_modules(Runtime *runtime, const Value *arguments, size_t count) {
    Instance *instance = instance_of(runtime);
    size_t known = library_count(instance);
    return count == 0 ? whole(known)
                      : value_retain(
                            library_name(instance, item_argument(runtime, arguments, 0, 1, known)));
}

Value builtin_modulesource(Runtime *runtime, const Value *arguments, size_t count) {
    const Image *image = module_argument(runtime, arguments);
    size_t lines = image->line_starts.count;
    if (count < 2) {
        return whole(lines);
    }
    size_t index = item_argument(runtime, arguments, 1, 1, lines);
    return string_from_text(runtime, image_line(image, index + 1));
}

static const char *label_kind(Runtime *runtime, const Image *image, const Label *label) {
    if (image_label(runtime, image, image->strings[label->name]) != label) {
        return "DUPLICATE";
    }
    if (label->trace_only) {
        return "NESTED";
    }
    if (image_segment_at(image, label->position)->scope == NULL) {
        return "LABEL";
    }
    return library_is_exported(image, label) ? "PROCEDURE" : "EXPOSING";
}

/* A procedure that Classic code can call has a gate, whose name is its own in upper case. */
static bool has_gate(Runtime *runtime, const Routine *routine) {
    Value name = string_from_text(runtime, names_of_routine(routine, &(RoutineName){{0}}));
    Value upper = string_upper(runtime, name);
    bool is_found = table_find(runtime, &routine->outline->gate_names, upper) != NULL;
    value_release(runtime, name);
    value_release(runtime, upper);
    return is_found;
}

static const char *routine_kind(Runtime *runtime, const Routine *routine) {
    Text name = names_full(routine);
    if (names_is_glue(routine)) {
        return "GENERATED";
    }
    if (!outline_has_code(routine)) {
        return "ABSTRACT";
    }
    if (routine->owner != NULL) {
        return "METHOD";
    }
    if (routine->kind == ROUTINE_CLOSURE) {
        return "PRIVATE";
    }
    if (memchr(name.bytes, ':', name.length) != NULL) {
        return routine->kind == ROUTINE_PUBLIC ? "FACTORY" : "MATCH";
    }
    if (routine->kind == ROUTINE_PRIVATE) {
        return "PRIVATE";
    }
    return has_gate(runtime, routine) ? "PROCEDURE" : "TYPED";
}

/* A typed module has routines in place of labels. */
static Value describe_routine(Runtime *runtime, const Value *arguments, const Outline *outline) {
    const Routine *routine =
        &outline->routines[item_argument(runtime, arguments, 1, 1, outline->routine_count)];
    switch (argument_option(runtime, arguments, 2, "KLNP", 'N')) {
    case 'K':
        return extras_string(runtime, routine_kind(runtime, routine));
    case 'L':
        return whole(names_line(outline->image, routine->header));
    case 'P':
        return whole(routine->header);
    default:
        return string_from_text(runtime, names_of_routine(routine, &(RoutineName){{0}}));
    }
}

Value builtin_modulelabel(Runtime *runtime, const Value *arguments, size_t count) {
    const Image *image = module_argument(runtime, arguments);
    const Module *module = &image->module;
    if (count < 2) {
        return whole(image->outline != NULL ? image->outline->routine_count : module->labels.count);
    }
    if (image->outline != NULL) {
        return describe_routine(runtime, arguments, image->outline);
    }
    const Label *label =
        &module->labels.items[item_argument(runtime, arguments, 1, 1, module->labels.count)];
    switch (argument_option(runtime, arguments, 2, "KLNP", 'N')) {
    case 'K':
        return extras_string(runtime, label_kind(runtime, image, label));
    case 'L':
        return whole(module->code.items[label->position].a);
    case 'P':
        return whole(label->position);
    default:
        return image->strings[label->name];
    }
}

Value builtin_modulecode(Runtime *runtime, const Value *arguments, size_t count) {
    const Image *image = module_argument(runtime, arguments);
    const Module *module = &image->module;
    if (count < 2) {
        return whole(module->code.count);
    }
    size_t position = item_argument(runtime, arguments, 1, 0, module->code.count);
    char option = argument_option(runtime, arguments, 2, "ABCLMT", 'T');
    if (option == 'L') {
        return whole(names_line(image, (uint32_t)position));
    }
    if (option == 'M') {
        return string_from_text(runtime,
                                notation_mnemonic(&module->code.items[position], &(Mnemonic){{0}}));
    }
    runtime->scratch.count = 0;
    if (option == 'T') {
        disassembler_instruction(&runtime->heap, module, position, &runtime->scratch);
    } else {
        disassembler_operand(&runtime->heap, module, position, (size_t)(option - 'A'),
                             &runtime->scratch);
    }
    return string_from_text(runtime, vector_text(&runtime->scratch));
}
