/* Assignments, and the declarations that look like them. */
#include "compile/typed/checker.h"

#include "compile/typed/scanner.h"

Node *assigning_store(Checker *checker, Node *place, Node *value) {
    Variable *root = typing_root(place);
    if (root == NULL || place->kind == NODE_CAST || place->kind == NODE_RETYPE) {
        CHECKER_REFUSE(checker, place,
                       place->type->kind == TYPE_INT && place->kind != NODE_ELEMENT
                           ? "an array's count cannot be assigned"
                           : "expected a variable or an element to assign");
    }
    root->is_written = true;
    root->is_volatile |= checker->block_depth > 0;
    return syntax_node(checker->compiler, NODE_ASSIGN, place->offset, place,
                       coerce_to(checker, value, place->type, "in this assignment"));
}

Node *assigning_hold(Checker *checker, Node *sequence, Node *value) {
    Variable *hidden = checker_declare(checker, compiler_hidden_name(checker->compiler),
                                       value->type, value->offset);
    hidden->needs_start = false;
    Node *place = checker_read(checker, hidden, value->offset);
    syntax_add(checker->compiler, sequence,
               syntax_node(checker->compiler, NODE_ASSIGN, value->offset, place, value));
    return place;
}

static Variable *find_assignable(Checker *checker, const Node *target) {
    Variable *variable = checker_find(checker, target->name);
    if (target->space != NULL || (variable != NULL && variable->storage == STORAGE_CONSTANT)) {
        CHECKER_REFUSE(checker, target, "\"%s\" is a constant, and cannot be assigned",
                       target->name->text.bytes);
    }
    return variable;
}

/* To declare again what the same scope has changes neither its type nor its value. */
static Variable *declare(Checker *checker, const Node *target, const Type *type) {
    Variable *known = checker_find(checker, target->name);
    bool is_outermost = checker->scope == checker->routine->body;
    if (known == NULL || known->storage == STORAGE_ATTRIBUTE ||
        (known->scope != checker->scope && !(is_outermost && known->scope == NULL))) {
        Variable *variable = checker_declare(checker, target->name, type, target->offset);
        variable->needs_start = variable->is_declared = true;
        return variable;
    }
    find_assignable(checker, target);
    if (checker_type_to_assign(checker, known) == NULL) {
        known->type = type;
    }
    if (!coerce_fits(type, known->type) &&
        !(model_is_scalar(type) && model_is_scalar(known->type))) {
        CHECKER_REFUSE(checker, target, "expected %s, which \"%s\" is already, found %s",
                       model_describe(checker->compiler, known->type), target->name->text.bytes,
                       model_describe(checker->compiler, type));
    }
    return known;
}

static Node *link_to(Checker *checker, const Node *target, Node *reference) {
    const Type *type = typing_target(checker, reference)->type;
    Variable *variable = find_assignable(checker, target);
    if (variable != NULL && variable->storage != STORAGE_REGISTER &&
        variable->storage != STORAGE_LINKED) {
        CHECKER_REFUSE(checker, target, "\"dereference\" can only be assigned to a local variable");
    }
    if (variable != NULL && variable->scope == checker->scope) {
        if (!coerce_fits(type, variable->type)) {
            CHECKER_REFUSE(checker, reference, "expected a reference to %s, found %s",
                           model_describe(checker->compiler, variable->type),
                           model_describe(checker->compiler, reference->type));
        }
        type = variable->type;
    }
    if (variable == NULL || variable->storage != STORAGE_LINKED ||
        variable->scope != checker->scope) {
        variable = checker_declare(checker, target->name, type, target->offset);
        variable->storage = STORAGE_LINKED;
    }
    Node *node = syntax_node(checker->compiler, NODE_LINK, target->offset, reference, NULL);
    node->variable = variable;
    return node;
}

/* Its own value may read it, as in `total = total + 1`. It then starts as zero or "". */
static Node *assign_first(Checker *checker, const Node *target, Variable *variable, Node *syntax) {
    const Type *outer = checker->guess;
    bool is_sum = syntax->kind == NODE_INFIX && syntax->operation < TOKEN_JOIN;
    const Type *operand = is_sum ? syntax->second->type : NULL;
    checker->guess = operand != NULL && model_is_number(operand)
                         ? operand
                         : model_builtin(checker->compiler, is_sum ? TYPE_INT : TYPE_STRING);
    Node *value = typing_value(checker, syntax);
    checker->guess = outer;
    if (variable->type == NULL) {
        variable->type = value->type;
    }
    return assigning_store(checker, checker_read(checker, variable, target->offset), value);
}

/* A class is also a value: an object that is not initialised. */
static Node *assign_type(Checker *checker, const Node *target, const Type *type) {
    const Variable *known = checker_find(checker, target->name);
    Variable *variable = declare(checker, target, type);
    if (variable != known || type->kind != TYPE_OBJECT) {
        return syntax_node(checker->compiler, NODE_SEQUENCE, target->offset, NULL, NULL);
    }
    return assigning_store(checker, checker_read(checker, variable, target->offset),
                           syntax_start(checker->compiler, target->offset, type));
}

static Node *assign_name(Checker *checker, const Node *target, Node *syntax) {
    if (syntax->kind == NODE_TYPE) {
        return assign_type(checker, target, checker_value_type(checker->unit, syntax));
    }
    if (syntax->kind == NODE_DEREFERENCE) {
        return link_to(checker, target, typing_value(checker, syntax->first));
    }
    Variable *variable = find_assignable(checker, target);
    if (assigning_is_construction(checker, syntax) &&
        (variable == NULL || variable->storage != STORAGE_ATTRIBUTE)) {
        syntax = typing_value(checker, syntax);
        variable = declare(checker, target, syntax->type);
    } else if (variable == NULL) {
        variable = checker_declare(checker, target->name,
                                   checker_is_return_code(target->name)
                                       ? model_builtin(checker->compiler, TYPE_INT)
                                       : NULL,
                                   target->offset);
    }
    if (checker_type_to_assign(checker, variable) == NULL) {
        return assign_first(checker, target, variable, syntax);
    }
    return assigning_store(checker, checker_read(checker, variable, target->offset),
                           typing_value(checker, syntax));
}

bool assigning_is_construction(const Checker *checker, const Node *syntax) {
    return syntax->kind == NODE_FACTORY && model_find_builtin(checker->unit, syntax->first) != NULL;
}

/* To assign an element of what has no value declares an array of as many dimensions. */
static Node *assign_element(Checker *checker, Node *target, Node *value) {
    const Node *array = target->first;
    Variable *variable = array->kind == NODE_NAME ? find_assignable(checker, array) : NULL;
    if (array->kind == NODE_NAME &&
        (variable == NULL || checker_type_to_assign(checker, variable) == NULL)) {
        if (target->list.count > MODEL_DIMENSION_LIMIT) {
            CHECKER_REFUSE(checker, target, "an array can have at most %d dimensions",
                           MODEL_DIMENSION_LIMIT);
        }
        value = typing_value(checker, value);
        const Type *type = value->type;
        if (type->kind == TYPE_ARRAY || type->kind == TYPE_REFERENCE) {
            CHECKER_REFUSE(checker, value, "expected an element for the new array \"%s\", found %s",
                           array->name->text.bytes, model_describe(checker->compiler, type));
        }
        for (size_t count = 0; count < target->list.count; count++) {
            type = model_array(checker->compiler, type, 1, TYPES_UNBOUNDED);
        }
        variable = variable != NULL ? variable
                                    : checker_declare(checker, array->name, NULL, array->offset);
        variable->type = variable->type != NULL ? variable->type : type;
        variable->needs_start = variable->is_declared = true;
    }
    return indexing_apply(checker, target, value);
}

Node *assigning_statement(Checker *checker, Node *node) {
    Node *target = node->first;
    if (target->kind == NODE_NAME) {
        return assign_name(checker, target, node->second);
    }
    if (target->kind == NODE_INDEX) {
        return assign_element(checker, target, node->second);
    }
    if (target->kind == NODE_INTRINSIC) {
        return fields_intrinsic(checker, target, node->second);
    }
    if (target->type == NULL) {
        CHECKER_REFUSE(checker, target, "expected a variable or an element to assign");
    }
    return assigning_store(checker, target, typing_value(checker, node->second));
}
