/* How a module spells the types of typed code.
 *
 *   .int .float .boolean .string .decimal .binary .object
 *   .ns..name                   a class or an interface
 *   [1:*].int  [0:9][1:*].int   an array with its bounds, and an array of those
 *   &.int                       a reference
 *   ^.int                       a shared variable
 *   .procedure                  a closure, with the shared variables that it has captured
 */
#pragma once

#include "base/text.h"

/* The first three are raw in a register. The rest are Values. */
typedef enum {
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_BOOLEAN,
    TYPE_STRING,
    TYPE_DECIMAL,
    TYPE_REFERENCE,
    TYPE_SHARED,
    TYPE_PROCEDURE,
    TYPE_BINARY,
    TYPE_OBJECT,
    TYPE_ARRAY,
    TYPE_VOID,
} TypeKind;

enum {
    TYPES_NESTING_LIMIT = 32,
};

#define TYPES_UNBOUNDED INT64_MAX

typedef struct {
    TypeKind kind;
    Text inner;        /* The element's or target's type, or a class's name without the period. */
    int64_t low, high; /* Of an array. Both fit 32 bits, unless `high` is TYPES_UNBOUNDED. */
} TypeHead;

/* Whether a place can step to what a value of this kind leads to, by "*". */
static inline bool types_can_follow(TypeKind kind) {
    return kind == TYPE_REFERENCE || kind == TYPE_SHARED;
}

/* Reads the outermost part of a type. False if that is malformed. */
bool types_read(Text spelling, TypeHead *head);
