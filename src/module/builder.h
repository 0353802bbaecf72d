/* Writes a Module's tables: its instructions, its strings, each stored once, and its lists. */
#pragma once

#include "module/module.h"

enum {
    BUILDER_FIRST_SLOTS = 16,
};

typedef struct {
    uint32_t hash;
    uint32_t ordinal; /* The string's index plus one, or zero in an empty slot. */
} BuilderSlot;

/* It points into itself, so it must not be copied. */
typedef struct {
    Heap *heap;
    Module *module;
    BuilderSlot *slots; /* Finds a string's index. A power of two, at most half full. */
    size_t slot_count;
    VECTOR(uint32_t) items; /* Of the lists that are open, outermost first. */
    BuilderSlot first_slots[BUILDER_FIRST_SLOTS];
} Builder;

/* Jumps that wait for one target, chained through their target operands. */
typedef struct {
    uint32_t latest;
} Jumps;

#define NO_JUMPS ((Jumps){OPERAND_ABSENT})

/* `module` is borrowed, and has no strings yet. */
void builder_init(Builder *builder, Heap *heap, Module *module);

/* Frees the builder's own memory. The module stays. */
void builder_destroy(Builder *builder);

/* The index of the string. `text` must not lie in the module's own strings. */
uint32_t builder_intern(Builder *builder, Text text);
uint32_t builder_intern_upper(Builder *builder, Text text);

/* Room to spell a string of up to `limit` bytes in place, for builder_intern_draft. */
static inline char *builder_draft(Builder *builder, size_t limit) {
    Bytes *bytes = &builder->module->string_bytes;
    VECTOR_RESERVE(builder->heap, bytes, limit + 1);
    return bytes->items + bytes->count;
}

uint32_t builder_intern_draft(Builder *builder, Text draft);

/* Lists nest. Opening one gives a mark, and closing it by that mark gives its index. */
static inline size_t builder_open_list(const Builder *builder) {
    return builder->items.count;
}

static inline void builder_add_item(Builder *builder, uint32_t item) {
    VECTOR_PUSH(builder->heap, &builder->items, item);
}

uint32_t builder_close_list(Builder *builder, size_t mark);

/* Where the next instruction will go. */
static inline uint32_t builder_position(const Builder *builder) {
    return (uint32_t)builder->module->code.count;
}

/* Valid until the next instruction is emitted. */
static inline Instruction *builder_instruction(const Builder *builder, uint32_t position) {
    return &builder->module->code.items[position];
}

/* Unused operands are zero. */
ALWAYS_INLINE void builder_emit(Builder *builder, Instruction instruction) {
    VECTOR_PUSH(builder->heap, &builder->module->code, instruction);
}

/* Emits a forward jump, and adds it to `jumps`. */
void builder_emit_jump(Builder *builder, Jumps *jumps, Instruction instruction);

/* Points all of `jumps` at the next instruction. */
void builder_land(Builder *builder, Jumps jumps);
