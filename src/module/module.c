/* Queries on a Module. */
#include "module/module.h"

#include "base/utf8.h"

const Instruction *module_clause(const Module *module, size_t position) {
    for (size_t index = position + 1; index-- > 0;) {
        if (module->code.items[index].opcode == OP_CLAUSE) {
            return &module->code.items[index];
        }
        if (module->code.items[index].opcode >= OP_NAMESPACE &&
            module->code.items[index].opcode <= OP_REGISTER) {
            break;
        }
    }
    return NULL;
}

size_t module_column(const Module *module, size_t offset) {
    size_t column = 1;
    for (; offset > 0 && module->source.items[offset - 1] != '\n'; offset--) {
        column += !utf8_is_continuation(module->source.items[offset - 1]);
    }
    return column;
}

void module_destroy(Heap *heap, Module *module) {
    VECTOR_FREE(heap, &module->source);
    VECTOR_FREE(heap, &module->code);
    VECTOR_FREE(heap, &module->strings);
    VECTOR_FREE(heap, &module->string_bytes);
    VECTOR_FREE(heap, &module->lists);
    VECTOR_FREE(heap, &module->labels);
    *module = (Module){0};
}
