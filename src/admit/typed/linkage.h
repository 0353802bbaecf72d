/* A Linkage is a set of typed modules that know each other's names.
 *
 * The program's is made at admission and is read-only, like its images. An instance that loads more
 * modules has a linkage of its own, which extends that one. Nothing that is linked ever changes, so
 * calls and attributes are bound once, and a class's method table is complete when it is built. */
#pragma once

#include "admit/typed/outline.h"

typedef enum {
    NAME_ROUTINE,
    NAME_CLASS,
    NAME_GLOBAL,
    NAME_SIGNATURE, /* By the letters of its types. */
    NAME_GATE,      /* The Scope by which Classic code calls a procedure. */
    NAME_KIND_COUNT
} NameKind;

typedef VECTOR(const Class *) Implementers;

/* The methods of the classes that were linked together: the Nth has its Heading and then its rows
 * from `offsets[N]` up to `offsets[N + 1]`. */
typedef struct {
    const Class **classes;
    uint32_t class_count;
    uint32_t *offsets;
    Method *methods;
    Table implementers; /* From an interface to its Implementers among these classes. */
} MethodTable;

/* The vectors and counts include those of the base. All zeros is an empty linkage. */
struct Linkage {
    const Linkage *base;
    Table names[NAME_KIND_COUNT];
    VECTOR(const Outline *) outlines;
    VECTOR(Value) globals; /* Their starting values. */
    VECTOR(MethodTable) tables;
    uint32_t class_count;
    bool has_handlers; /* Only then can an instruction that fails be skipped. */
};

/* A new linkage, with all of `base` if that is not null. */
Linkage *linkage_create(Runtime *home, const Linkage *base);

/* Verifies, links and translates the bundle's typed modules, which must last as long as `home`.
 * One that is already linked, under the same name and with the same source, is shared. `path` is
 * the bundle's. If this raises an error, the linkage must not be used again. */
void linkage_admit(Runtime *home, Linkage *linkage, const Bundle *bundle, Text path, Target target);

/* Moves all of a linkage into its base, which must be `home`'s own, and returns that. Otherwise
 * many small linkages would make a long chain of copies. If this raises an error, nothing is lost.
 */
const Linkage *linkage_merge(Runtime *home, Linkage *linkage);

/* Admits a bundle's first module, of either kind, with whatever that has to be linked with. */
const Image *linkage_admit_program(Runtime *home, const Bundle *bundle, Text path, Target target);

/* The image of a member that has been admitted, or null. */
const Image *linkage_image(const Linkage *linkage, const Member *member);

/* Of two with one name, the first counts. */
void linkage_publish(Runtime *home, Linkage *linkage, NameKind kind, Value name,
                     const void *meaning);
const void *linkage_find(Runtime *runtime, const Linkage *linkage, NameKind kind, Value name);

uint32_t linkage_add_global(Runtime *home, Linkage *linkage, const Type *type);

/* The module that has this instruction, or null. */
const Outline *linkage_outline_at(const Linkage *linkage, const Op *pc);

/* The routine that has it, which one must. */
const Routine *linkage_routine_at(const Linkage *linkage, const Op *pc);
