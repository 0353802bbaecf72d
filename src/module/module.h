/* A Module is a compiled source file or INTERPRET string in canonical form. Its tables refer to
 * each other by index, and nothing writes to it once it is built. Errors and traces use its
 * positions. */
#pragma once

#include "base/vector.h"
#include "module/opcodes.h"

typedef struct {
    uint8_t opcode;
    uint8_t mode;
    uint32_t offset; /* In the source, of the token that an error here should point at. */
    union {
        struct {
            uint32_t a, b, c;
        };
        uint32_t operands[3];
    };
} Instruction;

typedef struct {
    uint32_t start;
    uint32_t length;
} Span;

typedef struct {
    uint32_t name;
    uint32_t position; /* Of its CLAUSE. */
    bool trace_only;   /* Inside IF, DO or SELECT, where it cannot be called or signalled. */
} Label;

typedef struct {
    const uint32_t *items;
    uint32_t count;
} OperandList;

typedef struct {
    Bytes source; /* Without a byte-order mark or end-of-file mark. */
    VECTOR(Instruction) code;
    VECTOR(Span) strings; /* In `string_bytes`. No two are equal. */
    Bytes string_bytes;
    VECTOR(uint32_t) lists; /* Each is its count and then its items. */
    VECTOR(Label) labels;   /* In order of position. Of two with one name, the first counts. */
    uint32_t temporary_count;
    uint32_t loop_count;
} Module;

static inline Text module_string(const Module *module, uint32_t index) {
    Span span = module->strings.items[index];
    return (Text){vector_text(&module->string_bytes).bytes + span.start, span.length};
}

static inline OperandList module_list(const Module *module, uint32_t index) {
    return (OperandList){module->lists.items + index + 1, module->lists.items[index]};
}

static inline bool module_is_typed(const Module *module) {
    return module->code.count > 0 && module->code.items[0].opcode == OP_NAMESPACE;
}

/* The CLAUSE that the instruction at `position` belongs to. Null before the first, and for a
 * declaration. */
const Instruction *module_clause(const Module *module, size_t position);

/* In UTF-8 characters from 1, within the line that has this offset in the source. */
size_t module_column(const Module *module, size_t offset);

/* Frees the tables, and leaves an empty module. */
void module_destroy(Heap *heap, Module *module);
