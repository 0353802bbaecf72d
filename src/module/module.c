/* Queries on a Module. */
#include "module/module.h"

const Instruction *module_clause(const Module *module, size_t position) {
    for (size_t index = position + 1; index-- > 0;) {
        if (module->code.items[index].opcode == OP_CLAUSE) {
            return &module->code.items[index];
        }
    }
    return NULL;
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
