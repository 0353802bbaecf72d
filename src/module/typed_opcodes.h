/* The canonical instructions of typed code. A module is typed or Classic, never both; only CLAUSE,
 * JUMP and END are in both sets.
 *
 * A typed module is NAMESPACE, then declarations and routines in any order, then END. A routine is
 * ROUTINE, its REGISTERs with the parameters first, and code whose last instruction does not fall
 * through. Jumps stay within it. CLAUSEs mark statements, and may come in any order.
 *
 * Names are in lower case and in full: "ns..name" for a routine, global or class, and
 * "ns..class.name" for a method. One is looked for in its own module first, and then among the
 * classes and the public names of all that are linked. Types are spelt as in types.h.
 *
 * Every register, attribute, global and element always holds a value of its type. It starts as 0,
 * "", an empty array or binary, an object that is not initialised, or an invalid reference; but a
 * register that is a string starts unspecified. A boolean can be read as an int. All object types
 * fit each other, and so do arrays that differ only in their bounds: what those would protect is
 * checked when the code runs.
 *
 * A constant takes the type that its instruction wants. It spells an int or a float as C does, is
 * the bytes of a string, decimal or binary, and is "" for the starting value of any other type.
 *
 * A place is a root and steps. The root is a register, or a constant that names a global. A step
 * from an array is an index in the array's own bounds, from a class a constant with an attribute's
 * bare name, and from a reference or a shared variable the constant "*". An array grows to hold any
 * index that is used. Values are copied on write, so writing to a place changes nothing else.
 *
 * A `lent` parameter is a place of the caller's. It can be the root of a place, and nothing else.
 * The receiver of a method is its first parameter, and is lent.
 *
 * A shared variable lasts as long as anything holds it, and all that hold it see its changes. A
 * procedure value is a closure with a shared variable for each of its `captured` registers. */
#pragma once

#include "module/float_stack_opcodes.h"

/* X(name, operands a b c, number of modes) */
#define TYPED_OPCODES(X)                                                                          \
    X(NAMESPACE, "K--", 1)                                                                        \
    /* Mode 1 is an interface. The interfaces and attributes of a class follow it. */             \
    X(CLASS, "K--", 2)                                                                            \
    X(IMPLEMENTS, "K--", 1)                                                                       \
    /* A name and a type. A global of mode 1 is public, and all modules that declare it share it. \
     */                                                                                           \
    X(ATTRIBUTE, "KK-", 1)                                                                        \
    X(GLOBAL, "KK-", 2)                                                                           \
    /* Its name, the type of its result, and its numeric context (context.h). RoutineKind. */     \
    X(ROUTINE, "KkN", ROUTINE_KIND_COUNT)                                                         \
    /* Declares the next register, from zero. The name is "" for a temporary. RegisterKind. */    \
    X(REGISTER, "KK-", REGISTER_KIND_COUNT)                                                       \
    X(COPY, "RU-", 1)                                                                             \
    X(GET, "RW-", 1)                                                                              \
    X(PUT, "WU-", 1)                                                                              \
    /* How many elements an array has, or bytes a binary. */                                      \
    X(COUNT, "RW-", 1)                                                                            \
    /* An object of the class, with its attributes at their starting values. In mode 1 it has the \
     * class but is not initialised. */                                                           \
    X(NEW, "RK-", 2)                                                                              \
    /* A new shared variable, with this value. */                                                 \
    X(SHARE, "RU-", 1)                                                                            \
    /* A procedure value: the closure of that name, with these shared variables. */               \
    X(ENCLOSE, "RKM", 1)                                                                          \
    /* Overflow and division by zero raise signals. Shifts take their count modulo 64. */         \
    X(INT_ADD, "RUU", 1)                                                                          \
    X(INT_SUBTRACT, "RUU", 1)                                                                     \
    X(INT_MULTIPLY, "RUU", 1)                                                                     \
    X(INT_QUOTIENT, "RUU", 1)                                                                     \
    X(INT_REMAINDER, "RUU", 1)                                                                    \
    X(INT_AND, "RUU", 1)                                                                          \
    X(INT_OR, "RUU", 1)                                                                           \
    X(INT_XOR, "RUU", 1)                                                                          \
    X(INT_SHIFT_LEFT, "RUU", 1)                                                                   \
    X(INT_SHIFT_RIGHT, "RUU", 1)                                                                  \
    X(FLOAT_ADD, "RUU", 1)                                                                        \
    X(FLOAT_SUBTRACT, "RUU", 1)                                                                   \
    X(FLOAT_MULTIPLY, "RUU", 1)                                                                   \
    X(FLOAT_DIVIDE, "RUU", 1)                                                                     \
    X(FLOAT_OF_INT, "RU-", 1)                                                                     \
    /* The mode is a set of RELATION_ bits, of which only strings take RELATION_STRICT. Floats    \
     * that are unordered satisfy only "less or greater". The result is a boolean or an int. */   \
    X(INT_COMPARE, "RUU", RELATION_STRICT)                                                        \
    X(FLOAT_COMPARE, "RUU", RELATION_STRICT)                                                      \
    X(STRING_COMPARE, "RUU", RELATION_COUNT)                                                      \
    /* Jumps if an int is not zero, or in mode 1 if it is. */                                     \
    X(JUMP_IF, "U-J", 2)                                                                          \
    /* Concatenates strings and ints. */                                                          \
    X(JOIN, "RM-", 1)                                                                             \
    /* A Field at an offset in a binary. POKE's operands are the binary, offset and value. */     \
    X(PEEK, "RWU", FIELD_COUNT)                                                                   \
    X(POKE, "WUU", FIELD_COUNT)                                                                   \
    /* Each lent parameter of the INVOKE or PRIMITIVE that follows at once has a LEND, in order.  \
     * The list has the other arguments. A method of an interface is chosen by the class of its   \
     * receiver. To invoke a signature is to call the procedure value that heads the list, which  \
     * raises INVALID_ARGUMENTS unless it has that signature. A result need not be taken. */      \
    X(LEND, "W--", 1)                                                                             \
    X(INVOKE, "rKM", 1)                                                                           \
    X(PRIMITIVE, "rKM", 1)                                                                        \
    /* Calls an external Classic routine with strings, for a string. */                           \
    X(FOREIGN, "rKM", 1)                                                                          \
    X(GIVE, "u--", 1)                                                                             \
    /* Leaves the gate that this run of typed code was entered by, perhaps with a string. */      \
    X(FINISH, "u--", 1)                                                                           \
    /* A weak reference to a place. It is invalid once the root's routine has returned, or has    \
     * run EXPIRE for the root. VALID asks whether one can still be followed. */                  \
    X(REFERENCE, "RW-", 1)                                                                        \
    X(EXPIRE, "R--", 1)                                                                           \
    X(VALID, "RU-", 1)                                                                            \
    /* Whether an object is of a class, or implements an interface. */                            \
    X(IS, "RUK", 1)                                                                               \
    /* An array with a NEW object of every linked class that implements an interface, in order of \
     * their names. */                                                                            \
    X(PROVIDERS, "RK-", 1)                                                                        \
    /* Bit N of a mask is the Signal N. GUARD traps those until the routine returns, or until     \
     * UNGUARD leaves only the given number of the routine's guards. A signal goes to the target  \
     * of the latest guard that traps it, which ends with all later ones. */                      \
    X(GUARD, "N-J", 1)                                                                            \
    X(UNGUARD, "N--", 1)                                                                          \
    /* Until the routine returns, a handler is called for those signals, or without one they are  \
     * not trapped. The handler ends by RESUME with a Resumption. */                              \
    X(HANDLE, "Nk-", 1)                                                                           \
    X(RESUME, "U--", 1)                                                                           \
    FLOAT_STACK_OPCODES(X)

/* A use is a register, or a constant's index among the strings, over one of these. */
typedef enum {
    USE_REGISTER,
    USE_LAST, /* The register's value is not wanted again, and is unspecified afterwards. */
    USE_CONSTANT,
    USE_KIND_COUNT
} UseKind;

#define USE_ENCODE(kind, index) ((uint32_t)(index) << 2 | (kind))
#define USE_KIND(use) ((UseKind)((use)&3))
#define USE_INDEX(use) ((uint32_t)(use) >> 2)

typedef enum {
    ROUTINE_PRIVATE,
    ROUTINE_PUBLIC,
    ROUTINE_METHOD,    /* Of a class or an interface in its own module. */
    ROUTINE_ABSTRACT,  /* A method of an interface, with parameters only. */
    ROUTINE_CLOSURE,   /* What a procedure value runs. It is private. */
    ROUTINE_SIGNATURE, /* How procedure values are called. It is private, with parameters only. */
    /* These two cannot be invoked, and have no parameters, no result and no GIVE. */
    ROUTINE_HANDLER,
    ROUTINE_GATE, /* What a Classic call of its name runs, which is in upper case and bare. The
                   * program is the gate "". Primitives give it its arguments. */
    ROUTINE_KIND_COUNT
} RoutineKind;

typedef enum {
    REGISTER_LOCAL,
    REGISTER_PARAMETER,
    REGISTER_LENT,
    REGISTER_CAPTURED, /* After the parameters of a closure. It is a shared variable. */
    REGISTER_KIND_COUNT
} RegisterKind;

/* All are little-endian. A value that does not fit raises OUT_OF_RANGE. */
typedef enum {
    FIELD_U8,
    FIELD_I8,
    FIELD_U16,
    FIELD_I16,
    FIELD_U32,
    FIELD_I32,
    FIELD_I64,
    FIELD_F32,
    FIELD_F64,
    FIELD_COUNT
} Field;

typedef enum {
    RESUME_FAIL,
    RESUME_SKIP, /* Goes on after the instruction that raised the signal. */
    RESUME_RETRY,
} Resumption;
