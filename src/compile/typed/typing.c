/* Checking an expression: the choice among its kinds, and those that are small. */
#include "compile/typed/checker.h"

#include "compile/typed/imports.h"
#include "compile/typed/scanner.h"

Node *typing_node(Checker *checker, NodeKind kind, const Type *type, uint32_t offset, Node *first,
                  Node *second) {
    Node *node = syntax_node(checker->compiler, kind, offset, first, second);
    node->type = type;
    node->has_effects =
        (first != NULL && first->has_effects) || (second != NULL && second->has_effects);
    return node;
}

void typing_add(Checker *checker, Node *node, Node *item) {
    syntax_add(checker->compiler, node, item);
    node->has_effects |= item->has_effects;
}

/* Places */

Variable *typing_root(const Node *node) {
    while (node->kind == NODE_ELEMENT || node->kind == NODE_TARGET || node->kind == NODE_CAST ||
           (node->kind == NODE_RETYPE && !model_is_scalar(node->type))) {
        node = node->first;
    }
    return node->kind == NODE_VARIABLE ? node->variable : NULL;
}

void typing_note_change(Checker *checker, const Node *place, bool is_assigned) {
    Variable *root = typing_root(place);
    if (root != NULL) {
        root = root->storage == STORAGE_ATTRIBUTE ? checker->routine->self : root;
        root->is_written |= is_assigned;
        root->is_volatile = true;
    }
}

Node *typing_reference(Checker *checker, Node *place) {
    Variable *root = typing_root(place);
    if (root == NULL) {
        CHECKER_REFUSE(checker, place, "expected a variable, attribute or element to refer to");
    }
    if (place->type->kind == TYPE_REFERENCE) {
        CHECKER_REFUSE(checker, place, "a reference cannot refer to another");
    }
    typing_note_change(checker, place, false);
    root->is_referenced = true;
    return typing_node(checker, NODE_REFERENCE, model_reference(checker->compiler, place->type),
                       place->offset, place, NULL);
}

Node *typing_target(Checker *checker, Node *reference) {
    if (reference->type->kind != TYPE_REFERENCE) {
        CHECKER_REFUSE(checker, reference, "expected a reference, found %s",
                       model_describe(checker->compiler, reference->type));
    }
    return typing_node(checker, NODE_TARGET, reference->type->inner, reference->offset, reference,
                       NULL);
}

/* The kinds */

static Node *name(Checker *checker, const Node *node) {
    Variable *variable = node->space == NULL ? checker_find(checker, node->name) : NULL;
    if (variable == NULL) {
        variable = imports_variable(checker->unit, node->space, node->name);
    }
    if (variable != NULL) {
        return checker_read(checker, variable, node->offset);
    }
    if (node->space != NULL) {
        imports_refuse(checker->unit, node, "constant");
    }
    if (checker_is_return_code(node->name)) {
        return syntax_integer(checker->compiler, node->offset, 0);
    }
    Node *constant = syntax_string(checker->compiler, node->offset, node->name->text);
    constant->is_unassigned = true;
    return constant;
}

static Node *infix(Checker *checker, const Node *node) {
    Node *left = typing_value(checker, node->first);
    Node *right = typing_value(checker, node->second);
    return node->operation == TOKEN_EQUALS || node->operation == TOKEN_COMPARE
               ? operators_compare(checker, node->mode, left, right)
               : operators_infix(checker, node->operation, left, right, node->offset);
}

static Node *type_test(Checker *checker, const Node *node) {
    Node *value = typing_value(checker, node->first);
    const Type *type = model_resolve(checker->unit, node->second);
    if (value->type->kind != TYPE_OBJECT || type->class == NULL) {
        return syntax_boolean(checker->compiler, node->offset, coerce_fits(value->type, type));
    }
    Node *test = typing_node(checker, NODE_TEST, model_builtin(checker->compiler, TYPE_BOOLEAN),
                             node->offset, value, NULL);
    test->class = type->class;
    return test;
}

static Node *presence(Checker *checker, const Node *node) {
    const Variable *parameter =
        compiler_find(checker->compiler, &checker->routine->parameters, node->name);
    if (parameter == NULL) {
        CHECKER_REFUSE(checker, node, "expected an argument after \"?\", found \"%s\"",
                       node->name->text.bytes);
    }
    return parameter->presence != NULL ? checker_read(checker, parameter->presence, node->offset)
                                       : syntax_boolean(checker->compiler, node->offset, true);
}

/* The copy is no place, so that nothing that is done to it reaches the original. */
static Node *snapshot(Checker *checker, const Node *node) {
    Node *target = typing_target(checker, typing_value(checker, node->first));
    return typing_node(checker, NODE_COPY, target->type, node->offset, target, NULL);
}

static Node *by_kind(Checker *checker, Node *node) {
    switch (node->kind) {
    case NODE_NAME:
        return name(checker, node);
    case NODE_TYPE:
        return syntax_start(checker->compiler, node->offset,
                            checker_value_type(checker->unit, node));
    case NODE_PREFIX:
        return operators_prefix(checker, node->operation, typing_value(checker, node->first),
                                node->offset);
    case NODE_INFIX:
        return infix(checker, node);
    case NODE_JOIN:
        return operators_join(checker, node);
    case NODE_INDEX:
        return indexing_apply(checker, node, NULL);
    case NODE_CALL:
        return calling_function(checker, node);
    case NODE_METHOD:
        return calling_method(checker, typing_value(checker, node->first), node);
    case NODE_FACTORY:
        return calling_factory(checker, node);
    case NODE_AS: {
        Node *value = typing_value(checker, node->first);
        return coerce_cast(checker, value, checker_value_type(checker->unit, node->second));
    }
    case NODE_IS:
        return type_test(checker, node);
    case NODE_PRESENT:
        return presence(checker, node);
    case NODE_REFERENCE:
        return typing_reference(checker, typing_value(checker, node->first));
    case NODE_SNAPSHOT:
        return snapshot(checker, node);
    case NODE_INTRINSIC:
        return fields_intrinsic(checker, node, NULL);
    case NODE_BLOCK:
        return flow_block(checker, node);
    case NODE_DEFERRED:
        return typing_effect(checker, node->lower(checker, node));
    case NODE_TAIL:
        CHECKER_REFUSE(checker, node, "expected an index after \"arg\"");
    default:
        CHECKER_REFUSE(checker, node, "\"dereference\" can only be assigned to a local variable");
    }
}

Node *typing_effect(Checker *checker, Node *node) {
    if (node->type != NULL) {
        return node;
    }
    compiler_descend(checker->unit, node->offset);
    node = by_kind(checker, node);
    compiler_ascend(checker->compiler);
    return node;
}

Node *typing_value(Checker *checker, Node *node) {
    node = typing_effect(checker, node);
    if (node->type->kind == TYPE_VOID) {
        CHECKER_REFUSE(checker, node,
                       "expected a value, found a call of \"%s\", which has no result",
                       node->routine->name->text.bytes);
    }
    return node;
}

Node *typing_as(Checker *checker, Node *node, TypeKind kind) {
    return coerce_to_kind(checker, typing_value(checker, node), kind);
}
