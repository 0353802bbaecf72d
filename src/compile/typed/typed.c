/* The compiler's entry: it takes each file through the stages, and cleans up after them. */
#include "compile/typed/typed.h"

#include "compile/typed/checker.h"
#include "compile/typed/generator.h"
#include "compile/typed/grammar.h"
#include "compile/typed/imports.h"

typedef struct {
    Compiler compiler;
    Heap *heap;
    Text path;
    Text source;
    Bundle *bundle;
    Module *rejected;
    Builder builder;
    bool is_building;
} Compilation;

static bool has_extension(Text path, const char *extension) {
    size_t length = strlen(extension);
    return path.length > length && text_is_word((Text){text_end(path) - length, length}, extension);
}

bool typed_recognises(Text path, Text source) {
    Scanner scanner;
    scanner_start(&scanner, source);
    return (scanner.options & OPTION_LEVEL_B) != 0 ||
           ((scanner.options & OPTION_LEVEL_C) == 0 &&
            (has_extension(path, ".CREXX") || has_extension(path, ".CRX")));
}

#define COPY_TABLE(heap, to, from)                        \
    for (size_t item = 0; item < (from)->count; item++) { \
        VECTOR_PUSH(heap, to, (from)->items[item]);       \
    }

static void copy_module(Heap *heap, Module *to, const Module *from) {
    COPY_TABLE(heap, &to->code, &from->code)
    COPY_TABLE(heap, &to->strings, &from->strings)
    COPY_TABLE(heap, &to->lists, &from->lists)
    vector_append_text(heap, &to->string_bytes, vector_text(&from->string_bytes));
    vector_append_text(heap, &to->source, vector_text(&from->source));
}

/* A member is named after its file, and if that is taken after its namespace too. */
static void add_member(Compilation *compilation, Unit *unit) {
    Heap *heap = compilation->heap;
    bool is_program = compilation->bundle->count == 0;
    Text name = unit->member_name;
    if (!is_program && bundle_name_problem(compilation->bundle, name) != NULL) {
        name = compiler_format(unit->compiler, "%s.%.*s", unit->space->text.bytes, (int)name.length,
                               name.bytes)
                   ->text;
    }
    Member *member = bundle_add(heap, compilation->bundle, name);
    if (!is_program) {
        vector_append_text(heap, &member->path, unit->path);
    }
    if (unit->saved != NULL) {
        copy_module(heap, &member->module, unit->saved);
        return;
    }
    vector_append_text(heap, &member->module.source, unit->source);
    builder_init(&compilation->builder, heap, &member->module);
    compilation->is_building = true;
    generator_unit(unit, &compilation->builder);
    compilation->is_building = false;
    builder_destroy(&compilation->builder);
}

static void start_tracing(Unit *unit, Text option) {
    Compiler *compiler = unit->compiler;
    Node *body = unit->main->body;
    Node *call = SYNTAX_CALL(compiler, body->offset, "rxfnsb", "_trace_set",
                             syntax_string(compiler, body->offset, option));
    Nodes clauses = body->list;
    body->list = (Nodes){0};
    syntax_add(compiler, body, syntax_evaluate(compiler, call));
    for (size_t index = 0; index < clauses.count; index++) {
        syntax_add(compiler, body, clauses.items[index]);
    }
    unit->is_traced = true;
}

/* Each stage may read further files, which join the end of the list. */
static void compile(void *context) {
    Compilation *compilation = context;
    Compiler *compiler = &compilation->compiler;
    model_init(compiler);
    clauses_init(compiler);
    imports_start(compiler, compilation->path, compilation->source);
    for (size_t index = 0; index < compiler->units.count; index++) {
        imports_read(compiler->units.items[index]);
        if (index == 0 && compiler->options->trace.length > 0 &&
            compiler->units.items[0]->main != NULL) {
            start_tracing(compiler->units.items[0], compiler->options->trace);
        }
        checker_unit(compiler->units.items[index]);
        add_member(compilation, compiler->units.items[index]);
    }
}

static void keep_rejected(void *context) {
    const Compilation *compilation = context;
    vector_append_text(compilation->heap, &compilation->rejected->source,
                       compilation->compiler.rejected->source);
}

void typed_compile(Heap *heap, Text path, Text source, const TypedOptions *options, Bundle *bundle,
                   Module *rejected) {
    Compilation compilation = {
        .heap = heap, .path = path, .source = source, .bundle = bundle, .rejected = rejected};
    compiler_init(&compilation.compiler, heap);
    compilation.compiler.options = options;
    Unwind unwind = fault_protect(heap->fault, compile, &compilation);
    if (compilation.is_building) {
        builder_destroy(&compilation.builder);
    }
    if (compilation.compiler.rejected != NULL) {
        fault_protect(heap->fault, keep_rejected, &compilation);
    }
    heap_destroy(&compilation.compiler.heap);
    if (unwind != UNWIND_NONE) {
        fault_unwind(heap->fault, unwind);
    }
}
