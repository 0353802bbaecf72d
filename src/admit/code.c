/* Finding a place in executable code, and freeing it. */
#include "admit/code.h"

const char code_action_names[SINGLE_ACTION_COUNT][28] = {
#define X(name, has) #name,
    ACTIONS(X)
#undef X
};

const uint8_t code_action_has[SINGLE_ACTION_COUNT] = {
#define X(name, has) has,
    ACTIONS(X)
#undef X
};

static Action fused(Action first, Action second) {
    switch (first * SINGLE_ACTION_COUNT + second) {
#define X(one, other)                                \
    case DO_##one *SINGLE_ACTION_COUNT + DO_##other: \
        return DO_##one##_THEN_##other;
        PAIRS(X)
#undef X
    default:
        return first;
    }
}

Action code_action(const Code *code, size_t index, bool is_alone) {
    return is_alone || index + 1 == code->count
               ? code->actions[index]
               : fused(code->actions[index], code->actions[index + 1]);
}

const Op *code_at(const Code *code, uint32_t position) {
    size_t index = 0;
    while (code->positions[index] != position) {
        index++;
    }
    return &code->ops[index];
}

void code_destroy(Runtime *runtime, Code *code) {
    for (size_t index = 0; index < code->case_tables.count; index++) {
        table_destroy(runtime, code->case_tables.items[index]);
        heap_free(&runtime->heap, code->case_tables.items[index], sizeof(Table));
    }
    VECTOR_FREE(&runtime->heap, &code->case_tables);
    heap_free(&runtime->heap, code->block, code->size);
    *code = (Code){0};
}
