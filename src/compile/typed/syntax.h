/* Syntax trees. The parser makes them, and the checker turns them into simpler ones.
 *
 * An expression is checked exactly if it has a type. The checker leaves such a one as it is, so
 * whoever builds a tree may mix both sorts. A checked expression is never changed, and may be
 * shared; any other node must be used only once. */
#pragma once

#include "compile/typed/compiler.h"

typedef struct Checker Checker;
typedef VECTOR(Node *) Nodes;

typedef enum {
    /* Expressions as they are parsed. */
    NODE_NAME,        /* name */
    NODE_TYPE,        /* .space..name[list], perhaps after REFERENCE */
    NODE_BOUNDS,      /* low TO high */
    NODE_PREFIX,      /* operation first */
    NODE_INFIX,       /* first operation second, with a relation in `mode` */
    NODE_INDEX,       /* first[list] or first.list; a null in the list is an empty index */
    NODE_CALL,        /* space..name(list); a null in the list is an omitted argument */
    NODE_METHOD,      /* first.name(list) */
    NODE_FACTORY,     /* first(list) or first.name(list), where first is a type */
    NODE_AS,          /* first AS second */
    NODE_IS,          /* first IS second */
    NODE_PRESENT,     /* ?name */
    NODE_TAIL,        /* ARG, as an array */
    NODE_SNAPSHOT,    /* SNAPSHOT first */
    NODE_DEREFERENCE, /* DEREFERENCE first */
    NODE_INTRINSIC,   /* <space..name>(list) first */
    NODE_DEFERRED,    /* An expression or statement that `lower` makes once types are known. */

    /* Expressions before and after checking. */
    NODE_CONSTANT,  /* integer, real or text, which a float has too if it was written so */
    NODE_JOIN,      /* The list, concatenated. */
    NODE_REFERENCE, /* REFERENCE first */
    NODE_BLOCK,     /* A DO expression, whose scope is first. */

    /* Checked expressions. */
    NODE_VARIABLE,  /* variable */
    NODE_ELEMENT,   /* first[second] */
    NODE_TARGET,    /* What the reference first refers to. */
    NODE_COPY,      /* The value of the place first, which is no place itself. */
    NODE_COUNT,     /* Of the elements or bytes of first. */
    NODE_OPERATION, /* The opcode `operation` in `mode`, on first and perhaps second. */
    NODE_PEEK,      /* The field `mode` of first at the offset second. */
    NODE_NOT,       /* first */
    NODE_AND,       /* first, second */
    NODE_OR,        /* first, second */
    NODE_RETYPE,    /* first, under another type that it fits as it is */
    NODE_CAST,      /* first, which must prove to be of this type */
    NODE_TEST,      /* Whether first is of `class`. */
    NODE_ARRAY,     /* An array of the list. */
    NODE_INVOKE,    /* routine(list), with an item for each of its registers that is a parameter */
    NODE_LEND,      /* An argument first that is passed as a place. */
    NODE_FOREIGN,   /* The Classic routine text(list). */

    /* Statements. */
    NODE_SEQUENCE, /* The list. */
    NODE_SCOPE,    /* The list, with `variables` of its own. */
    NODE_ASSIGN,   /* first = second, which declares first if nothing has */
    NODE_DEFINE,   /* CONSTANT name = first */
    NODE_LINK,     /* variable = DEREFERENCE first */
    NODE_POKE,     /* first, a NODE_PEEK, = second */
    NODE_EVALUATE, /* first, for its effect */
    NODE_IF,       /* The list of arms, or else second. A SELECT may have the subject first. */
    NODE_ARM,      /* WHEN first THEN second, or ON SIGNAL mask AS name; second */
    NODE_LOOP,     /* loop */
    NODE_LEAVE,    /* name, and once checked the loop `target` */
    NODE_ITERATE,  /* likewise */
    NODE_YIELD,    /* LEAVE WITH first, from the block `target` */
    NODE_RETURN,   /* first, which may be null */
    NODE_EXIT,     /* likewise */
    NODE_GUARD,    /* The scope first, and the list of arms that handle its signals. */
    NODE_RAISE,    /* SIGNAL integer first, or without a code SIGNAL first */
    NODE_HANDLE,   /* SIGNAL ON mask CALL name, or without a name SIGNAL OFF */
} NodeKind;

/* The checker turns the first row into the second. Any part but the body may be null. */
typedef struct {
    Node *control, *start, *limit, *step, *count;
    Node *setup, *test, *advance;
    Node *while_test, *until_test;
    Node *body;
} Loop;

typedef Node *Lowering(Checker *checker, Node *node);

struct Node {
    uint8_t kind;
    uint8_t operation; /* A TokenKind, or once checked an Opcode. */
    uint8_t mode;
    bool has_effects : 1;   /* It might change a variable. */
    bool is_reference : 1;  /* Of a type. */
    bool is_library : 1;    /* Of a call: its namespace need not be imported, and may be `vm`. */
    bool is_quoted : 1;     /* Of a call: it passes over the file's private routines. */
    bool is_bounded : 1;    /* Of an element: the array does not grow for it. */
    bool is_unassigned : 1; /* Of a constant: it is the name of a variable that has no value. */
    uint32_t offset;
    uint32_t line, end; /* A statement that has a line is a clause, and this is its extent. */
    const Type *type;
    Node *first, *second;
    Nodes list;
    Name *space, *name;
    Text text;
    union {
        int64_t integer;
        double real;
        uint32_t mask;
        struct {
            int64_t low, high;
        };
        Variable *variable;
        Variable *variables;
        Routine *routine;
        const Class *class;
        Loop *loop;
        const Node *target;
        struct {
            Lowering *lower;
            void *data;
        };
    };
};

Node *syntax_node(Compiler *compiler, NodeKind kind, uint32_t offset, Node *first, Node *second);

/* Appends `item` to the list, and returns `node`. */
Node *syntax_add(Compiler *compiler, Node *node, Node *item);

/* Constants. They keep `text` without copying it. */
Node *syntax_integer(Compiler *compiler, uint32_t offset, int64_t integer);
Node *syntax_boolean(Compiler *compiler, uint32_t offset, bool truth);
Node *syntax_float(Compiler *compiler, uint32_t offset, double real);
Node *syntax_string(Compiler *compiler, uint32_t offset, Text text);
Node *syntax_bytes(Compiler *compiler, uint32_t offset, TypeKind kind, Text text);

/* What a variable of this type starts as. */
Node *syntax_start(Compiler *compiler, uint32_t offset, const Type *type);

Node *syntax_name(Compiler *compiler, uint32_t offset, Name *name);

/* A call of a primitive or of a routine of the standard library, whatever the program imports:
 * SYNTAX_CALL(compiler, offset, "vm", "say", text). syntax_add() gives it further arguments. */
#define SYNTAX_CALL(compiler, offset, space, name, ...)                         \
    syntax_call((compiler), (offset), (space), (name), (Node *[]){__VA_ARGS__}, \
                sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *))
Node *syntax_call(Compiler *compiler, uint32_t offset, const char *space, const char *name,
                  Node *const *arguments, size_t count);

/* The statement that evaluates an expression and drops any result. */
Node *syntax_evaluate(Compiler *compiler, Node *expression);

/* The statement IF test THEN body. Its `second` is the ELSE. */
Node *syntax_if(Compiler *compiler, Node *test, Node *body);

Node *syntax_deferred(Compiler *compiler, uint32_t offset, Lowering *lower, void *data);
