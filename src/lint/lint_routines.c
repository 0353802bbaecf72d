/* A routine is sought as the machine seeks it: among labels, built-in functions and then files. */
#include "lint/lint_routines.h"

#include "admit/load.h"
#include "host/search.h"
#include "lint/lint_spelling.h"
#include "value/string.h"

typedef enum {
    FILE_UNSOUGHT,
    FILE_FOUND,
    FILE_MISSING,
} FileSearch;

typedef struct {
    Linter *linter;
    Vocabulary labels;
    Vocabulary routines;
    uint32_t *first_uses; /* For each string, the first instruction in the source that needs a
                             label or file of that name, or zero. */
    FileSearch *files;    /* For each string that names a built-in function that yields. */
    Table registered;     /* What RXFUNCADD and LOADMODULE provide, in upper case. */
    Table loaded;         /* The names that LOADMODULE is given. */
    bool loads_package;   /* So there may be functions that nothing names. */
} Routines;

static void learn_names(Routines *routines) {
    const Module *module = routines->linter->module;
    Heap *heap = &routines->linter->runtime->heap;
    for (size_t index = 0; index < module->labels.count; index++) {
        Label label = module->labels.items[index];
        Text name =
            lint_written(routines->linter, label.name, module->code.items[label.position].offset);
        lint_spelling_add(heap, &routines->labels, name);
        lint_spelling_add(heap, &routines->routines, name);
    }
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++) {
        lint_spelling_add(heap, &routines->routines, text_of(signatures[builtin].name));
    }
}

static bool has_file(Linter *linter, uint32_t name) {
    char path[PATH_MAX];
    return search_routine(linter->host, linter->runtime, module_string(linter->module, name),
                          TEXT(linter->runtime, linter->image->name), path);
}

/* A search reads folders, so it is made once for each name. */
static bool is_replaced(Routines *routines, Builtin builtin, uint32_t name) {
    if (!signatures_yields(builtin)) {
        return false;
    }
    if (routines->files[name] == FILE_UNSOUGHT) {
        routines->files[name] = has_file(routines->linter, name) ? FILE_FOUND : FILE_MISSING;
    }
    return routines->files[name] == FILE_FOUND;
}

static void check_arguments(Linter *linter, const Instruction *call, Signature signature) {
    OperandList arguments = module_list(linter->module, call->c);
    uint32_t given = 0;
    while (given < arguments.count && arguments.items[given] != OPERAND_ABSENT) {
        given++;
    }
    Text name = lint_written(linter, call->b, call->offset);
    if (arguments.count < signature.required) {
        lint_warn(linter,
                  (Warning){WARNING_TOO_FEW_ARGUMENTS, call->offset, signature.required, name});
    } else if (signature.most != BUILTIN_ANY && arguments.count > signature.most) {
        lint_warn(linter,
                  (Warning){WARNING_TOO_MANY_ARGUMENTS, call->offset, signature.most, name});
    } else if (given < signature.required) {
        lint_warn(linter, (Warning){WARNING_OMITTED_ARGUMENT, call->offset, given + 1, name});
    }
}

/* Registers `name` within `module`. Either may be empty. */
static void register_name(Routines *routines, Text module, Text name) {
    Runtime *runtime = routines->linter->runtime;
    runtime->scratch.count = 0;
    vector_append_text(&runtime->heap, &runtime->scratch, module);
    vector_append_text(&runtime->heap, &runtime->scratch,
                       (Text){".", module.length > 0 && name.length > 0});
    vector_append_text(&runtime->heap, &runtime->scratch, name);
    Value key = string_upper(runtime, string_from_text(runtime, vector_text(&runtime->scratch)));
    if (table_find(runtime, &routines->registered, key) == NULL) {
        table_add(runtime, &routines->registered, key, value_from_integer(1));
    }
}

/* A typed module's procedures can be called with or without its name. */
static void register_member(Routines *routines, const Member *member) {
    const Module *module = &member->module;
    Text own = vector_text(&member->name);
    register_name(routines, own, text_of(""));
    for (size_t index = 0; index < module->labels.count; index++) {
        register_name(routines, own, module_string(module, module->labels.items[index].name));
    }
    for (size_t position = 0; position < module->code.count; position++) {
        const Instruction *instruction = &module->code.items[position];
        if (instruction->opcode == OP_ROUTINE && instruction->mode == ROUTINE_GATE) {
            register_name(routines, own, module_string(module, instruction->a));
            register_name(routines, text_of(""), module_string(module, instruction->a));
        }
    }
}

typedef struct {
    Heap *heap;
    char path[PATH_MAX];
    Bytes contents;
    Bundle bundle;
    Module rejected;
} Loading;

static void load(void *context) {
    Loading *loading = context;
    if (host_read_file(loading->heap, loading->path, &loading->contents) == 0) {
        load_bundle(loading->heap, text_of(loading->path), vector_text(&loading->contents),
                    &loading->bundle, &loading->rejected);
    }
}

/* `first` is what computed the argument of LOADMODULE. A file that cannot be read here may provide
 * anything. */
static void note_loading(Routines *routines, const Instruction *first) {
    const Linter *linter = routines->linter;
    Runtime *runtime = linter->runtime;
    if (first->opcode != OP_CONSTANT) {
        routines->loads_package = true;
        return;
    }
    Value name = linter->image->strings[first->b];
    if (table_find(runtime, &routines->loaded, name) != NULL) {
        return;
    }
    table_add(runtime, &routines->loaded, name, value_from_integer(1));
    Loading loading = {&runtime->heap};
    if (search_routine(linter->host, runtime, TEXT(runtime, name),
                       TEXT(runtime, linter->image->name), loading.path)) {
        fault_protect(&runtime->fault, load, &loading);
    }
    routines->loads_package |= loading.bundle.count == 0;
    for (size_t index = 0; index < loading.bundle.count; index++) {
        register_member(routines, &loading.bundle.items[index]);
    }
    VECTOR_FREE(&runtime->heap, &loading.contents);
    bundle_destroy(&runtime->heap, &loading.bundle);
    module_destroy(&runtime->heap, &loading.rejected);
}

/* `first` is what computed the first argument of RXFUNCADD. */
static void note_registration(Routines *routines, const Instruction *first) {
    Runtime *runtime = routines->linter->runtime;
    if (first->opcode != OP_CONSTANT) {
        routines->loads_package = true;
        return;
    }
    Value name = string_upper(runtime, routines->linter->image->strings[first->b]);
    routines->loads_package |= signatures_find(TEXT(runtime, name)) == BUILTIN_COUNT;
    register_name(routines, text_of(""), TEXT(runtime, name));
}

static void note_use(Routines *routines, uint32_t position, uint32_t name) {
    const Instruction *code = routines->linter->module->code.items;
    const Label *label = lint_target(routines->linter, &code[position]);
    uint32_t *first = &routines->first_uses[name];
    if ((label == NULL || label->trace_only) &&
        (*first == 0 || code[position].offset < code[*first].offset)) {
        *first = position;
    }
}

static void visit_call(Routines *routines, uint32_t position, const uint32_t *writers) {
    Linter *linter = routines->linter;
    const Instruction *code = linter->module->code.items;
    const Instruction *call = &code[position];
    OperandList arguments = module_list(linter->module, call->c);
    Text name = module_string(linter->module, call->b);
    bool has_first = arguments.count > 0 && arguments.items[0] != OPERAND_ABSENT;
    if (has_first && text_is(name, "RXFUNCADD")) {
        note_registration(routines, &code[writers[arguments.items[0]]]);
    } else if (has_first && text_is(name, "LOADMODULE")) {
        note_loading(routines, &code[writers[arguments.items[0]]]);
    }
    Builtin builtin = lint_builtin(linter, call);
    if (builtin == BUILTIN_COUNT) {
        note_use(routines, position, call->b);
    } else if (!is_replaced(routines, builtin, call->b)) {
        check_arguments(linter, call, signatures[builtin]);
    }
}

/* A SELECT without OTHERWISE also ends in a RAISE, which need never be reached. */
static void visit_raise(Linter *linter, const Instruction *raise) {
    if (raise->a != ERROR(7, 3)) {
        Text insert =
            raise->b != OPERAND_ABSENT ? module_string(linter->module, raise->b) : text_of("");
        lint_warn(linter, (Warning){WARNING_WILL_RAISE, raise->offset, raise->a, insert});
    }
}

static bool is_external(Routines *routines, uint32_t name) {
    Runtime *runtime = routines->linter->runtime;
    Value upper = string_upper(runtime, routines->linter->image->strings[name]);
    return table_find(runtime, &routines->registered, upper) != NULL ||
           has_file(routines->linter, name);
}

static void judge(Routines *routines, uint32_t name, const Instruction *use) {
    Linter *linter = routines->linter;
    Warning warning = {.offset = use->offset, .name = lint_written(linter, name, use->offset)};
    if (lint_target(linter, use) != NULL) {
        warning.kind = WARNING_LABEL_IN_GROUP;
    } else if (use->opcode != OP_CALL) {
        warning.kind = WARNING_NO_LABEL;
        warning.suggestion = lint_spelling_suggest(&routines->labels, warning.name, LIKENESS_FAIR);
    } else if (is_external(routines, name)) {
        return;
    } else {
        warning.kind = WARNING_NO_ROUTINE;
        warning.suggestion =
            lint_spelling_suggest(&routines->routines, warning.name,
                                  routines->loads_package ? LIKENESS_STRONG : LIKENESS_FAIR);
        if (routines->loads_package && warning.suggestion.length == 0) {
            return;
        }
    }
    lint_warn(linter, warning);
}

void lint_routines(Linter *linter) {
    const Module *module = linter->module;
    Routines routines = {linter, .first_uses = LINT_ARRAY(linter, uint32_t, module->strings.count),
                         .files = LINT_ARRAY(linter, FileSearch, module->strings.count)};
    uint32_t *writers = LINT_ARRAY(linter, uint32_t, module->temporary_count);
    learn_names(&routines);
    for (uint32_t position = 0; position < module->code.count; position++) {
        const Instruction *instruction = &module->code.items[position];
        if (instruction->opcode == OP_CALL) {
            visit_call(&routines, position, writers);
        } else if (instruction->opcode == OP_SIGNAL) {
            note_use(&routines, position, instruction->a);
        } else if (instruction->opcode == OP_TRAP && instruction->mode != TRAP_OFF) {
            note_use(&routines, position, instruction->b);
        } else if (instruction->opcode == OP_RAISE) {
            visit_raise(linter, instruction);
        }
        if (opcodes_have_result(instruction->opcode, instruction->a)) {
            writers[instruction->a] = position;
        }
    }
    for (uint32_t name = 0; name < module->strings.count; name++) {
        if (routines.first_uses[name] != 0) {
            judge(&routines, name, &module->code.items[routines.first_uses[name]]);
        }
    }
}
