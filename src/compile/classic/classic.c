/* The compiler's entry: it prepares the source, runs the parser and cleans up after it. */
#include "compile/classic/classic.h"

#include "compile/classic/parser.h"
#include "compile/classic/source.h"

enum {
    BYTES_PER_INSTRUCTION = 4,
    FEWEST_RESERVED = 16,
    MOST_RESERVED = 1 << 17,
};

typedef struct {
    Parser parser;
    size_t start;
} Compilation;

static void program(void *context) {
    Compilation *compilation = context;
    Parser *parser = &compilation->parser;
    Heap *heap = parser->builder.heap;
    Module *module = parser->builder.module;
    size_t estimate = module->source.count / BYTES_PER_INSTRUCTION + FEWEST_RESERVED;
    VECTOR_RESERVE(heap, &module->code, size_min(estimate, MOST_RESERVED));

    lexer_init(&parser->lexer, heap->fault, vector_text(&module->source), compilation->start);
    instruction_list(parser);
    if (!parser_at(parser, TOKEN_END_OF_SOURCE)) {
        parser_raise_at(parser, parser_token(parser)->offset, ERROR(10, 1));
    }
    EMIT(parser, OP_END, 0, parser_token(parser)->offset);
}

void classic_compile(Heap *heap, Text source, SourceKind kind, Module *module) {
    Compilation compilation = {
        .parser.kind = kind,
        .start = source_prepare(heap, source, kind, &module->source),
    };
    Parser *parser = &compilation.parser;
    builder_init(&parser->builder, heap, module);
    Unwind unwind = fault_protect(heap->fault, program, &compilation);
    builder_destroy(&parser->builder);
    VECTOR_FREE(heap, &parser->targets);
    if (unwind != UNWIND_NONE) {
        if (kind == SOURCE_FILE && heap->fault->source_offset != FAULT_NO_OFFSET) {
            heap->fault->advice = source_advice(vector_text(&module->source));
        }
        fault_unwind(heap->fault, unwind);
    }
}
