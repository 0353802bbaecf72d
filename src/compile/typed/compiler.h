/* What all stages of one compilation share: memory, names, one table of declarations, and errors.
 *
 * The stages are these, each with a header of its own:
 *
 *   scanner     source to tokens
 *   grammar     tokens to a Unit: its routines and classes, with bodies as syntax trees
 *   imports     finds what a name means in other files, and reads those when it must
 *   checker     binds names, infers types, and makes every conversion and default explicit
 *   generator   checked trees to canonical code
 *
 * All memory is the compiler's own heap's, and nothing is freed until that is. */
#pragma once

#include "compile/typed/typed.h"
#include "module/bundle.h"
#include "module/types.h"

typedef struct Class Class;
typedef struct Node Node;
typedef struct Routine Routine;
typedef struct Type Type;
typedef struct Unit Unit;
typedef struct Variable Variable;

enum {
    COMPILER_SOURCE_LIMIT = 1 << 30, /* Keeps every offset within 31 bits. */
};

/* There is one for each spelling, so names are compared by address. */
typedef struct {
    Text text; /* In lower case, and followed by a zero. */
    uint32_t hash;
    uint8_t statement;          /* The row, from one, of the statement that it starts. */
    const Routine *assigned_in; /* The latest routine whose text assigns it. */
    const Routine *touched_in;  /* The latest whose text might lend it. */
    Variable *variable;         /* The innermost that is in scope, in any routine being checked. */
} Name;

typedef struct {
    const void *owner;
    const Name *name;
    void *meaning;
} Entry;

typedef struct {
    Heap heap;
    const TypedOptions *options;
    Name **names;
    size_t name_slots, name_count;
    Entry *entries;
    size_t entry_slots, entry_count;
    Bytes spelling; /* Of the name being made. */
    unsigned depth, deepest;
    const Type *types[TYPE_VOID + 1]; /* The built-in ones. */
    VECTOR(Unit *) units;             /* The program first. */
    bool has_shelf;                   /* The files that can be imported have been sought. */
    const Unit *rejected;
} Compiler;

void compiler_init(Compiler *compiler, const Heap *like);

/* A zeroed `Kind`. */
#define COMPILER_NEW(compiler, Kind) ((Kind *)heap_allocate_zeroed(&(compiler)->heap, sizeof(Kind)))

/* A copy that is followed by a zero. */
Text compiler_keep(Compiler *compiler, Text text);

/* The name with this spelling in any letter case. */
Name *compiler_name(Compiler *compiler, Text text);
__attribute__((format(printf, 2, 3))) Name *compiler_format(Compiler *compiler, const char *format,
                                                            ...);

/* A fresh name that no program can spell, for a variable of the compiler's own. */
Name *compiler_hidden_name(Compiler *compiler);

static inline bool compiler_is_hidden(const Name *name) {
    return name->text.bytes[0] == '#';
}

/* What `name` means to `owner`, or null. An owner is any address, by custom that of the list that
 * holds such things, so a class's methods are compiler_find(compiler, &class->methods, name). */
void *compiler_find(const Compiler *compiler, const void *owner, const Name *name);
void compiler_define(Compiler *compiler, const void *owner, const Name *name, void *meaning);

/* Raises error 92.1 with a description made as by printf. */
__attribute__((format(printf, 3, 4))) noreturn void
compiler_refuse(const Unit *unit, uint32_t offset, const char *format, ...);

/* Every recursion passes between these two. */
void compiler_descend(const Unit *unit, uint32_t offset);

static inline void compiler_ascend(Compiler *compiler) {
    compiler->depth--;
}

/* For each level of a walk over a tree that has been checked, and so is of bounded depth. */
void compiler_check_stack(const Unit *unit, uint32_t offset);
