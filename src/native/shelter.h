/* What keeps LLVM from harming the process. The linker sends its calls of a few functions of the C
 * library here (see cmake/native.cmake). */
#pragma once

#include "base/attributes.h"

/* One reservation for all of a session's code and data. It caps them, and keeps them within reach
 * of each other's 32-bit offsets. */
typedef struct {
    char *start;
    size_t size;
    size_t used;
    char cause[200]; /* Why LLVM gave up. */
} Arena;

bool shelter_reserve(Arena *arena, size_t size);
void shelter_release(Arena *arena);

/* Calls `work`, whose mappings are taken from `arena`. Returns null, or why LLVM gave up. Its state
 * is then unknown, so every later call in the process gives up at once. */
const char *shelter_run(Arena *arena, void (*work)(void *context), void *context);
