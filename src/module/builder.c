/* Building a Module. A short INTERPRET string needs no memory here beyond the Builder itself. */
#include "module/builder.h"

void builder_init(Builder *builder, Heap *heap, Module *module) {
    builder->heap = heap;
    builder->module = module;
    builder->slots = builder->first_slots;
    builder->slot_count = BUILDER_FIRST_SLOTS;
    memset(&builder->items, 0, sizeof builder->items);
    memset(builder->first_slots, 0, sizeof builder->first_slots);
}

static void free_slots(Builder *builder) {
    if (builder->slots != builder->first_slots) {
        heap_free(builder->heap, builder->slots, builder->slot_count * sizeof(BuilderSlot));
    }
}

void builder_destroy(Builder *builder) {
    free_slots(builder);
    VECTOR_FREE(builder->heap, &builder->items);
}

NOINLINE static void grow_slots(Builder *builder) {
    size_t count = builder->slot_count * 4;
    BuilderSlot *slots = heap_allocate_zeroed(builder->heap, count * sizeof(BuilderSlot));
    for (size_t old = 0; old < builder->slot_count; old++) {
        BuilderSlot slot = builder->slots[old];
        if (slot.ordinal != 0) {
            size_t index = slot.hash & (count - 1);
            while (slots[index].ordinal != 0) {
                index = (index + 1) & (count - 1);
            }
            slots[index] = slot;
        }
    }
    free_slots(builder);
    builder->slots = slots;
    builder->slot_count = count;
}

/* Makes the draft a string, in the empty `slot`. */
static uint32_t keep_draft(Builder *builder, Text draft, BuilderSlot *slot, uint32_t hash) {
    Module *module = builder->module;
    uint32_t index = (uint32_t)module->strings.count;
    VECTOR_PUSH(builder->heap, &module->strings,
                (Span){(uint32_t)module->string_bytes.count, (uint32_t)draft.length});
    module->string_bytes.count += draft.length;
    *slot = (BuilderSlot){hash, index + 1};
    if (module->strings.count * 2 > builder->slot_count) {
        grow_slots(builder);
    }
    return index;
}

uint32_t builder_intern_draft(Builder *builder, Text draft) {
    /* The seed varies from run to run, but indices depend only on the order of arrival. */
    uint32_t hash = (uint32_t)text_hash(draft, (uintptr_t)builder);
    size_t mask = builder->slot_count - 1;
    for (size_t index = hash & mask;; index = (index + 1) & mask) {
        BuilderSlot *slot = &builder->slots[index];
        if (slot->ordinal == 0) {
            return keep_draft(builder, draft, slot, hash);
        }
        if (slot->hash == hash &&
            text_equal(module_string(builder->module, slot->ordinal - 1), draft)) {
            return slot->ordinal - 1;
        }
    }
}

uint32_t builder_intern(Builder *builder, Text text) {
    char *draft = builder_draft(builder, text.length);
    return builder_intern_draft(builder, text_between(draft, text_copy(draft, text)));
}

uint32_t builder_intern_upper(Builder *builder, Text text) {
    char *draft = builder_draft(builder, text.length);
    for (size_t index = 0; index < text.length; index++) {
        draft[index] = text_upper(text.bytes[index]);
    }
    return builder_intern_draft(builder, (Text){draft, text.length});
}

uint32_t builder_close_list(Builder *builder, size_t mark) {
    Module *module = builder->module;
    size_t count = builder->items.count - mark;
    uint32_t list = (uint32_t)module->lists.count;
    VECTOR_RESERVE(builder->heap, &module->lists, count + 1);
    module->lists.items[list] = (uint32_t)count;
    for (size_t index = 0; index < count; index++) {
        module->lists.items[list + 1 + index] = builder->items.items[mark + index];
    }
    module->lists.count += count + 1;
    builder->items.count = mark;
    return list;
}

void builder_emit_jump(Builder *builder, Jumps *jumps, Instruction instruction) {
    instruction.c = jumps->latest;
    jumps->latest = builder_position(builder);
    builder_emit(builder, instruction);
}

void builder_land(Builder *builder, Jumps jumps) {
    for (uint32_t position = jumps.latest; position != OPERAND_ABSENT;) {
        Instruction *jump = builder_instruction(builder, position);
        position = jump->c;
        jump->c = builder_position(builder);
    }
}
