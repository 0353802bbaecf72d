/* The checker: checker.c has scopes and routines, flow.c statements, typing.c expressions,
 * operators.c, coerce.c, calling.c and fields.c their kinds, and contracts.c classes.
 *
 * A routine may be checked in the middle of another, to learn the type of a global. */
#pragma once

#include "compile/typed/model.h"

typedef struct Enclosure {
    const struct Enclosure *outer;
    Node *node; /* A scope, loop or block. */
    Node *outer_scope;
    bool was_conditional;
} Enclosure;

struct Checker {
    Compiler *compiler;
    Unit *unit;
    Routine *routine;
    const Enclosure *enclosure;
    Node *scope;          /* The innermost. Its `variables` are the latest first. */
    bool is_conditional;  /* The statement may be skipped while the rest of its scope is not. */
    unsigned block_depth; /* Of DO expressions. */
    const Type *guess;    /* For a variable that is read by the assignment that declares it. */
};

#define CHECKER_REFUSE(checker, node, ...) \
    compiler_refuse((checker)->unit, (node)->offset, __VA_ARGS__)

void checker_unit(Unit *unit);

/* A checker with no scope open. */
Checker checker_start(Routine *routine);

/* Resolves the types of a routine's parameters and result, and how each is passed. */
void checker_signature(Routine *routine);

/* Between these, the checker is inside a loop, block or scope. New variables belong to that. */
void checker_open(Checker *checker, Enclosure *enclosure, Node *node);
void checker_close(Checker *checker);

/* What a name means here, or null: a local, attribute, global or constant. */
Variable *checker_find(Checker *checker, const Name *name);

/* RC is an int, and is zero until it is assigned. */
static inline bool checker_is_return_code(const Name *name) {
    return text_is(name->text, "rc");
}

/* A new local in the innermost scope. */
Variable *checker_declare(Checker *checker, Name *name, const Type *type, uint32_t offset);

/* Puts one that exists there. */
Variable *checker_bind(Checker *checker, Variable *variable);

/* The type that a NODE_TYPE names, which must not be .void. */
const Type *checker_value_type(Unit *unit, const Node *syntax);

/* Its type, which is worked out if need be. Null for a global that nothing has assigned yet. */
const Type *checker_type_of(Variable *variable);

/* The same, for an assignment to it. Null if that is the one to give it a type. */
const Type *checker_type_to_assign(const Checker *checker, Variable *variable);

/* The checked expression that reads a variable. */
Node *checker_read(Checker *checker, Variable *variable, uint32_t offset);

/* Works out the value of a named constant. */
void checker_constant(Checker *checker, Variable *constant);

/* Each of these takes a tree, and returns what replaces it. */
Node *flow_statement(Checker *checker, Node *node);
Node *flow_scope(Checker *checker, Node *scope);
Node *flow_block(Checker *checker, Node *block);
Node *assigning_statement(Checker *checker, Node *node);

/* Checks the statements of a list where they are. */
void flow_list(Checker *checker, Node *node);

/* The expression that runs a checked scope, and then has a checked value. */
Node *flow_after(Checker *checker, Node *scope, Node *value);

/* The statement that assigns a checked value to a checked place. */
Node *assigning_store(Checker *checker, Node *place, Node *value);

/* Whether it is such as `.int(1)`, which declares what it is assigned to. */
bool assigning_is_construction(const Checker *checker, const Node *syntax);

/* Assigns a checked value to a new hidden variable, in `sequence`, and gives what reads it. */
Node *assigning_hold(Checker *checker, Node *sequence, Node *value);

/* The first allows a call that has no result. */
Node *typing_effect(Checker *checker, Node *node);
Node *typing_value(Checker *checker, Node *node);
Node *typing_as(Checker *checker, Node *node, TypeKind kind);

/* A checked node, which has the effects of its operands. */
Node *typing_node(Checker *checker, NodeKind kind, const Type *type, uint32_t offset, Node *first,
                  Node *second);

/* Adds an operand to the list of one. */
void typing_add(Checker *checker, Node *node, Node *item);

/* A reference to a checked place, and the place that a checked reference leads to. */
Node *typing_reference(Checker *checker, Node *place);
Node *typing_target(Checker *checker, Node *reference);

/* Indexes an array or object. With a `value` it is the statement that assigns that instead. */
Node *indexing_apply(Checker *checker, Node *index, Node *value);

/* ARG(), ARG(n) and ARG(n, option). */
Node *indexing_argument(Checker *checker, const Node *call);

/* The variable that a checked expression is or is a part of, or null if it is no place. */
Variable *typing_root(const Node *node);

/* Notes that a place may be changed. `is_assigned` unless that is only by its methods. */
void typing_note_change(Checker *checker, const Node *place, bool is_assigned);

/* The operands are checked. */
Node *operators_prefix(Checker *checker, unsigned token, Node *operand, uint32_t offset);
Node *operators_infix(Checker *checker, unsigned token, Node *left, Node *right, uint32_t offset);
Node *operators_compare(Checker *checker, unsigned relation, Node *left, Node *right);

/* The parts of this one are not. */
Node *operators_join(Checker *checker, Node *join);

/* The type that arithmetic on these two is done in. */
const Type *operators_common_type(Checker *checker, const Type *left, const Type *right);

/* Converts a checked value as assignment does. `purpose` ends the complaint: "for argument 2". */
Node *coerce_to(Checker *checker, Node *value, const Type *type, const char *purpose);
Node *coerce_to_kind(Checker *checker, Node *value, TypeKind kind);

/* As AS does. */
Node *coerce_cast(Checker *checker, Node *value, const Type *type);

/* Whether a value of one type is also one of the other, as it is. */
bool coerce_fits(const Type *type, const Type *wanted);

Node *calling_function(Checker *checker, Node *call);
Node *calling_factory(Checker *checker, Node *call);

/* `call` has the method's name and arguments. */
Node *calling_method(Checker *checker, Node *receiver, const Node *call);

/* A checked call of a primitive of `vm`. */
#define CALLING_PRIMITIVE(checker, offset, name, ...) \
    calling_function((checker), SYNTAX_CALL((checker)->compiler, (offset), "vm", name, __VA_ARGS__))

/* The binary intrinsics. With a `value` it is the statement that assigns that instead. */
Node *fields_intrinsic(Checker *checker, const Node *node, Node *value);

/* Resolves `class->interfaces`. */
void contracts_interfaces(Class *class);
bool contracts_implements(Class *class, const Class *interface);

/* A method of the class itself or of one of its interfaces, or null. */
Routine *contracts_method(Class *class, const Name *name);

/* Whether a routine is called through an interface, so that all its like must be called alike. */
bool contracts_binds(Routine *routine);

/* Checks that a class keeps the promises of its interfaces. */
void contracts_verify(Class *class);
