/* What the parts of the linter share. */
#pragma once

#include "lint/lint.h"
#include "module/signatures.h"

typedef struct {
    Runtime *runtime;
    Host *host;
    const Image *image;
    const Module *module;
    Warnings warnings;
} Linter;

/* Zeroed, and never null. */
#define LINT_ARRAY(linter, Type, count) \
    ((Type *)heap_allocate_zeroed(&(linter)->runtime->heap, ((size_t)(count) + 1) * sizeof(Type)))

static inline void lint_warn(Linter *linter, Warning warning) {
    VECTOR_PUSH(&linter->runtime->heap, &linter->warnings, warning);
}

/* One of the module's strings, in the source's letter case if it is written at `offset`. */
Text lint_written(const Linter *linter, uint32_t string, uint32_t offset);

/* The label that a CALL, SIGNAL or TRAP goes to, or null. */
const Label *lint_target(const Linter *linter, const Instruction *instruction);

/* The function that a CALL goes to, or BUILTIN_COUNT. */
Builtin lint_builtin(const Linter *linter, const Instruction *call);
