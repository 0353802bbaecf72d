/* What a program declares: types, variables, routines, classes, and the files that hold them.
 *
 * The parser makes these with their types still as syntax. Each is resolved when it is first
 * wanted, so files may import each other in any order. */
#pragma once

#include "compile/typed/syntax.h"
#include "module/primitives.h"

enum {
    MODEL_DIMENSION_LIMIT = TYPES_NESTING_LIMIT - 4, /* It leaves room for what is put around. */
};

/* There is one for each spelling, so types are compared by address. */
struct Type {
    TypeKind kind;
    const Name *spelling; /* As in a module. */
    const Type *inner;    /* Of an array or reference. */
    int64_t low, high;
    Class *class; /* Null for .object. */
};

typedef enum {
    PROGRESS_NONE,
    PROGRESS_BEGUN,
    PROGRESS_DONE,
} Progress;

typedef enum {
    STORAGE_REGISTER,
    STORAGE_LENT,
    STORAGE_LINKED, /* By DEREFERENCE. Its register has the reference. */
    STORAGE_GLOBAL,
    STORAGE_ATTRIBUTE,
    STORAGE_CONSTANT,
} Storage;

typedef VECTOR(Routine *) Routines;

struct Variable {
    Name *name;
    Storage storage;
    uint32_t offset;
    const Type *type; /* Null until it is known. */
    Unit *unit;

    /* Of what outlives a routine. */
    Node *declaration; /* A constant's value, or else a type, literal or factory that shows the
                          type. */
    Progress progress; /* These two are of a constant. */
    Routine *home;
    bool is_public;
    Routines assigners; /* Any of them may give a global its type. */

    /* Of a local. */
    const Checker *checker;
    const Node *scope;
    Variable *earlier;  /* In the same scope. */
    Variable *shadowed; /* With the same name. */
    Variable *presence; /* Of an optional parameter: whether it was given. */
    bool needs_start;   /* It might be read before it is assigned. */
    bool is_declared;   /* By a type, so it starts again whenever its scope does. */
    bool is_written;
    bool is_volatile; /* It might change while an expression is evaluated. */
    bool is_referenced;
    uint32_t ordinal; /* Its register plus one, once it has one. */
};

typedef struct {
    Variable *variable;
    Node *fallback; /* The default of an optional one. Callers supply it, unless it has presence. */
    bool is_optional;
    bool is_exposed;
    bool is_touched; /* The routine might lend it. */
    bool is_tested;  /* The routine asks whether it was given. */
    bool is_lent;
} Parameter;

typedef enum {
    ROLE_PROCEDURE,
    ROLE_METHOD,
    ROLE_FACTORY,
    ROLE_MATCH,
    ROLE_PRIMITIVE,
} Role;

struct Routine {
    Name *name;
    const Name *full_name;
    Role role;
    uint32_t offset, line, end; /* Of its heading. */
    Unit *unit;
    Class *class;
    Node *result_syntax;
    const Type *result;
    VECTOR(Parameter) parameters;
    Parameter tail; /* An array of the remaining arguments, if it has a variable. */
    Variable *self;
    uint32_t context;
    bool is_public;
    bool is_implicit; /* The statements before a file's first routine. */
    bool is_abstract;
    bool sets_trace;
    bool takes_context; /* These two are of a primitive. */
    bool folds;
    Progress signature, progress;
    Node *body;                /* A scope. */
    VECTOR(Variable *) locals; /* Of all its scopes. */
    char shared;               /* Owns the globals that it exposes, and its constants. */
};

struct Class {
    Name *name;
    const Name *full_name;
    uint32_t offset;
    Unit *unit;
    const Type *type;
    bool is_interface;
    Nodes interface_syntax;
    VECTOR(Class *) interfaces; /* See contracts_interfaces(). */
    VECTOR(Variable *) attributes;
    Routines methods, factories, matches;
};

/* A source file. */
struct Unit {
    Compiler *compiler;
    Text path; /* Empty in the standard library. */
    Text source;
    Text member_name; /* In a bundle. Only those of the standard library have two periods. */
    bool is_library;
    bool is_traced;      /* It has a TRACE statement. */
    const Module *saved; /* Its code, if it has been compiled before. */
    unsigned options;
    Name *space;
    Nodes exposed, imports; /* Names. */
    bool has_read_imports;
    Routines procedures;
    Routines routines; /* With those of its classes, in order. */
    VECTOR(Class *) classes;
    VECTOR(Variable *) globals; /* It also owns the constants that all routines see. */
    Routine *main;
    Nodes handlers; /* For each routine that SIGNAL ON names, such a statement with its call. */
};

static inline const Type *model_builtin(const Compiler *compiler, TypeKind kind) {
    return compiler->types[kind];
}

void model_init(Compiler *compiler);

const Type *model_array(Compiler *compiler, const Type *element, int64_t low, int64_t high);
const Type *model_reference(Compiler *compiler, const Type *target);
const Type *model_class_type(Compiler *compiler, Class *class);

/* The built-in type that a NODE_TYPE starts with, or null. */
const Type *model_find_builtin(const Unit *unit, const Node *syntax);

/* The type that a NODE_TYPE names. */
const Type *model_resolve(Unit *unit, const Node *syntax);

/* The element of an array, however many dimensions it has. Any other type is itself. */
const Type *model_innermost(const Type *type);

static inline bool model_is_number(const Type *type) {
    return type->kind <= TYPE_BOOLEAN || type->kind == TYPE_DECIMAL;
}

/* A number or a string: what can be converted to any other of these. */
static inline bool model_is_scalar(const Type *type) {
    return type->kind <= TYPE_DECIMAL;
}

/* As a program would write it, for a message. */
const char *model_describe(Compiler *compiler, const Type *type);
