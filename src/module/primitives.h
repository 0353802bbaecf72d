/* Primitives: the functions of typed code that are written in C. Modules refer to them by name.
 *
 * A row is X(namespace, name, result, parameters, defaults, tariff). Programs cannot name the
 * namespace `vm`, which is for the compiler and the standard library. Types are letters:
 *
 *   i .int   f .float   b .boolean   s .string   d .decimal   y .binary   o any object   v .void
 *
 * A capital is an array of that type, from 1 up. Among the parameters there may also be:
 *
 *   &  before a letter: it is lent, as by `arg expose`
 *   n  first: the caller's numeric context, an int that the compiler supplies
 *   *  last, after a capital: the compiler gathers the remaining arguments into that array
 *   +  last, after two letters: one or more arguments, which the compiler folds from the left
 *
 * `defaults` has Level B literals for the last parameters, with commas between. The compiler fills
 * them in, so a body always gets every argument. A `?` there is PRIMITIVE_OMITTED.
 * builtins/typed/primitive.h has the rules for bodies. */
#pragma once

#include "module/primitives/collections.h"
#include "module/primitives/machine.h"
#include "module/primitives/numbers.h"
#include "module/primitives/patterns.h"
#include "module/primitives/strings.h"
#include "module/primitives/system.h"
#include "module/tariff.h"
#include "value/value.h"

#define PRIMITIVES(X)        \
    MACHINE_PRIMITIVES(X)    \
    NUMBER_PRIMITIVES(X)     \
    STRING_PRIMITIVES(X)     \
    COLLECTION_PRIMITIVES(X) \
    PATTERN_PRIMITIVES(X)    \
    SYSTEM_PRIMITIVES(X)

/* No string of a program's can equal it, because it is not UTF-8. */
#define PRIMITIVE_OMITTED "\xFF"

typedef Value PrimitiveBody(Runtime *runtime, const Value *arguments);

typedef enum {
#define X(space, name, result, parameters, defaults, tariff) PRIMITIVE_##space##_##name,
    PRIMITIVES(X)
#undef X
    PRIMITIVE_COUNT
} Primitive;

enum {
    PRIMITIVE_MOST_ARGUMENTS = 10,
};

/* It holds no pointers, so that starting the program has nothing to relocate. */
typedef struct {
    char name[40]; /* "rxfnsb..substr" */
    char result[2];
    char parameters[14];
    char defaults[40];
} PrimitiveInfo;

extern const PrimitiveInfo primitives[PRIMITIVE_COUNT];

/* By its full name. PRIMITIVE_COUNT if there is none. */
Primitive primitives_find(Text name);
