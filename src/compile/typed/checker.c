/* Scopes, variables and signatures, and the checking of a whole routine.
 *
 * A variable belongs to the scope in which it is first assigned or declared, from there on. A
 * declaration in an inner scope hides an outer variable; an assignment does not. */
#include "compile/typed/checker.h"

#include "compile/typed/imports.h"
#include "compile/typed/statements.h"

enum {
    /* A constant that does not fold is evaluated where it is used, so it must stay small. */
    CONSTANT_NODE_LIMIT = 200,
};

static void check_routine(Routine *routine);

/* Scopes */

void checker_open(Checker *checker, Enclosure *enclosure, Node *node) {
    *enclosure = (Enclosure){checker->enclosure, node, checker->scope, checker->is_conditional};
    checker->enclosure = enclosure;
    if (node->kind == NODE_SCOPE) {
        checker->scope = node;
        checker->is_conditional = false;
    }
}

void checker_close(Checker *checker) {
    const Enclosure *enclosure = checker->enclosure;
    if (enclosure->node->kind == NODE_SCOPE) {
        for (Variable *local = enclosure->node->variables; local != NULL; local = local->earlier) {
            local->name->variable = local->shadowed;
        }
    }
    checker->enclosure = enclosure->outer;
    checker->scope = enclosure->outer_scope;
    checker->is_conditional = enclosure->was_conditional;
}

Variable *checker_bind(Checker *checker, Variable *variable) {
    variable->checker = checker;
    variable->scope = checker->scope;
    variable->earlier = checker->scope->variables;
    variable->shadowed = variable->name->variable;
    checker->scope->variables = variable->name->variable = variable;
    return variable;
}

static Variable *new_local(const Checker *checker, Name *name, const Type *type, uint32_t offset) {
    Variable *variable = COMPILER_NEW(checker->compiler, Variable);
    *variable = (Variable){name, STORAGE_REGISTER, offset, type, checker->unit};
    return variable;
}

Variable *checker_declare(Checker *checker, Name *name, const Type *type, uint32_t offset) {
    Variable *variable = checker_bind(checker, new_local(checker, name, type, offset));
    variable->needs_start = checker->is_conditional;
    VECTOR_PUSH(&checker->compiler->heap, &checker->routine->locals, variable);
    return variable;
}

/* Each file that uses a global of its namespace declares it. */
static Variable *adopt_global(Checker *checker, const Variable *sibling) {
    if (sibling == NULL || sibling->storage != STORAGE_GLOBAL) {
        return NULL;
    }
    Variable *global = new_local(checker, sibling->name, NULL, checker->routine->offset);
    global->storage = STORAGE_GLOBAL;
    global->is_public = true;
    compiler_define(checker->compiler, &checker->unit->globals, global->name, global);
    VECTOR_PUSH(&checker->compiler->heap, &checker->unit->globals, global);
    return global;
}

Variable *checker_find(Checker *checker, const Name *name) {
    const Compiler *compiler = checker->compiler;
    Routine *routine = checker->routine;
    if (name->variable != NULL && name->variable->checker == checker) {
        return name->variable;
    }
    Variable *variable = compiler_find(compiler, &routine->shared, name);
    if (variable == NULL && routine->self != NULL) {
        variable = name == routine->self->name
                       ? routine->self
                       : compiler_find(compiler, &routine->class->attributes, name);
    }
    if (variable != NULL) {
        return variable;
    }
    variable = compiler_find(compiler, &checker->unit->globals, name);
    if (variable == NULL) {
        return adopt_global(checker, imports_variable(checker->unit, NULL, name));
    }
    return variable->is_public || variable->storage == STORAGE_CONSTANT ? variable : NULL;
}

/* Globals and constants */

static bool is_declared(const Variable *global) {
    return global->declaration != NULL && global->declaration->kind == NODE_TYPE;
}

static void infer_global(Variable *global) {
    const Node *declaration = global->declaration;
    if (is_declared(global)) {
        global->type = checker_value_type(global->unit, declaration);
    }
    for (size_t index = 0; global->type == NULL && index < global->assigners.count; index++) {
        check_routine(global->assigners.items[index]);
    }
    if (global->type == NULL && declaration != NULL) {
        global->type = declaration->kind == NODE_FACTORY
                           ? model_resolve(global->unit, declaration->first)
                           : declaration->type;
    }
}

/* A file that assigns a global yields only to another that declares it or has typed it already. */
static void infer_from_siblings(Variable *global) {
    const Compiler *compiler = global->unit->compiler;
    bool is_assigned = global->assigners.count > 0;
    if (!is_assigned) {
        imports_read_siblings(global->unit, global->name);
    }
    for (size_t index = 0; global->type == NULL && index < compiler->units.count; index++) {
        const Unit *unit = compiler->units.items[index];
        Variable *twin = compiler_find(compiler, &unit->globals, global->name);
        if (unit->space == global->unit->space && twin != NULL && twin != global &&
            twin->is_public && twin->storage == STORAGE_GLOBAL) {
            if (twin->type == NULL && (!is_assigned || is_declared(twin))) {
                infer_global(twin);
            }
            global->type = twin->type;
        }
    }
}

static bool is_constant(const Node *node, size_t *budget) {
    if (node == NULL) {
        return true;
    }
    bool is_pure = node->kind == NODE_INVOKE
                       ? node->routine->role == ROLE_PRIMITIVE &&
                             memcmp(node->routine->full_name->text.bytes, "vm..", 4) == 0
                       : node->kind != NODE_VARIABLE && node->kind != NODE_FOREIGN &&
                             node->kind != NODE_BLOCK && !node->is_unassigned;
    bool holds = is_pure && (*budget)-- > 0 && is_constant(node->first, budget) &&
                 is_constant(node->second, budget);
    for (size_t index = 0; holds && index < node->list.count; index++) {
        holds = is_constant(node->list.items[index], budget);
    }
    return holds;
}

void checker_constant(Checker *checker, Variable *constant) {
    if (constant->progress == PROGRESS_DONE) {
        return;
    }
    if (constant->progress == PROGRESS_BEGUN) {
        compiler_refuse(constant->unit, constant->offset, "the constant \"%s\" depends on itself",
                        constant->name->text.bytes);
    }
    constant->progress = PROGRESS_BEGUN;
    Node *value = typing_value(checker, constant->declaration);
    if (!is_constant(value, &(size_t){CONSTANT_NODE_LIMIT}) ||
        (!model_is_scalar(value->type) && value->type->kind != TYPE_BINARY)) {
        CHECKER_REFUSE(checker, constant->declaration,
                       "expected a short expression of literals and other constants");
    }
    constant->declaration = value;
    constant->type = value->type;
    constant->progress = PROGRESS_DONE;
}

Checker checker_start(Routine *routine) {
    Compiler *compiler = routine->unit->compiler;
    return (Checker){compiler, routine->unit, routine, .scope = routine->body};
}

const Type *checker_type_of(Variable *variable) {
    if (variable->type != NULL) {
        return variable->type;
    }
    if (variable->storage == STORAGE_CONSTANT) {
        Checker checker = checker_start(variable->home);
        Enclosure enclosure;
        checker_open(&checker, &enclosure,
                     syntax_node(checker.compiler, NODE_SCOPE, variable->offset, NULL, NULL));
        checker_constant(&checker, variable);
        checker_close(&checker);
    } else if (variable->storage == STORAGE_ATTRIBUTE) {
        variable->type = checker_value_type(variable->unit, variable->declaration);
    } else if (variable->storage == STORAGE_GLOBAL) {
        if (variable->is_public && !is_declared(variable)) {
            infer_from_siblings(variable);
        }
        if (variable->type == NULL) {
            infer_global(variable);
        }
    }
    return variable->type;
}

const Type *checker_type_to_assign(const Checker *checker, Variable *variable) {
    bool is_first = variable->storage == STORAGE_GLOBAL && variable->type == NULL &&
                    !is_declared(variable) && variable->assigners.count > 0 &&
                    variable->assigners.items[0] == checker->routine;
    if (is_first && variable->is_public) {
        infer_from_siblings(variable);
    }
    return is_first ? variable->type : checker_type_of(variable);
}

const Type *checker_value_type(Unit *unit, const Node *syntax) {
    const Type *type = model_resolve(unit, syntax);
    if (type->kind == TYPE_VOID) {
        compiler_refuse(unit, syntax->offset, "expected the type of a value, found .void");
    }
    return type;
}

Node *checker_read(Checker *checker, Variable *variable, uint32_t offset) {
    if (checker_type_of(variable) == NULL) {
        variable->type =
            checker->guess != NULL ? checker->guess : model_builtin(checker->compiler, TYPE_STRING);
        variable->needs_start = true;
    }
    if (variable->storage == STORAGE_CONSTANT) {
        Node *value = COMPILER_NEW(checker->compiler, Node);
        *value = *variable->declaration;
        value->offset = offset;
        return value;
    }
    Node *node = typing_node(checker, NODE_VARIABLE, variable->type, offset, NULL, NULL);
    node->variable = variable;
    return node;
}

/* Signatures */

static void resolve_parameter(Checker *checker, Parameter *parameter, bool is_bound) {
    Variable *variable = parameter->variable;
    if (parameter->fallback != NULL) {
        parameter->fallback = typing_value(checker, parameter->fallback);
    } else if (parameter->is_optional) {
        parameter->fallback = typing_value(checker, variable->declaration);
    }
    variable->type = parameter->is_optional
                         ? parameter->fallback->type
                         : checker_value_type(checker->unit, variable->declaration);
    if (parameter->is_optional &&
        (is_bound || parameter->is_tested || parameter->fallback->kind != NODE_CONSTANT)) {
        variable->presence =
            new_local(checker, compiler_hidden_name(checker->compiler),
                      model_builtin(checker->compiler, TYPE_BOOLEAN), variable->offset);
    }
    bool has_objects = model_innermost(variable->type)->kind == TYPE_OBJECT;
    parameter->is_lent =
        parameter->is_exposed || (has_objects && (is_bound || parameter->is_touched));
    variable->storage = parameter->is_lent ? STORAGE_LENT : STORAGE_REGISTER;
    checker_bind(checker, variable);
}

static void resolve_tail(Checker *checker, Parameter *tail) {
    Compiler *compiler = checker->compiler;
    if (tail->variable == NULL && checker->routine->is_implicit &&
        checker->routine->parameters.count == 0) {
        tail->variable =
            new_local(checker, compiler_hidden_name(compiler), NULL, checker->routine->offset);
    }
    if (tail->variable != NULL) {
        const Node *syntax = tail->variable->declaration;
        const Type *item = syntax != NULL ? checker_value_type(checker->unit, syntax)
                                          : model_builtin(compiler, TYPE_STRING);
        item = tail->is_exposed ? model_reference(compiler, item) : item;
        tail->variable->type = model_array(compiler, item, 1, TYPES_UNBOUNDED);
    }
}

static const Type *result_of(const Routine *routine) {
    Unit *unit = routine->unit;
    if (routine->role == ROLE_FACTORY) {
        return routine->class->type;
    }
    bool gives_int = routine->role == ROLE_MATCH || routine == unit->main;
    if (routine->result_syntax == NULL) {
        return model_builtin(unit->compiler, gives_int ? TYPE_INT : TYPE_VOID);
    }
    const Type *result = model_resolve(unit, routine->result_syntax);
    if (gives_int && result->kind != TYPE_INT &&
        (result->kind != TYPE_VOID || routine->role == ROLE_MATCH)) {
        compiler_refuse(unit, routine->result_syntax->offset, "expected .int, found %s",
                        model_describe(unit->compiler, result));
    }
    return result;
}

void checker_signature(Routine *routine) {
    if (routine->signature == PROGRESS_DONE) {
        return;
    }
    if (routine->signature == PROGRESS_BEGUN) {
        compiler_refuse(routine->unit, routine->offset, "a default of \"%s\" depends on itself",
                        routine->name->text.bytes);
    }
    routine->signature = PROGRESS_BEGUN;
    Checker checker = checker_start(routine);
    routine->result = result_of(routine);
    if (routine->role == ROLE_METHOD || routine->role == ROLE_FACTORY) {
        routine->self = new_local(&checker, compiler_name(checker.compiler, text_of("self")),
                                  routine->class->type, routine->offset);
        routine->self->storage = routine->role == ROLE_METHOD ? STORAGE_LENT : STORAGE_REGISTER;
    }
    bool is_bound = contracts_binds(routine);
    Enclosure enclosure;
    checker_open(&checker, &enclosure, &(Node){.kind = NODE_SCOPE});
    for (size_t index = 0; index < routine->parameters.count; index++) {
        resolve_parameter(&checker, &routine->parameters.items[index], is_bound);
    }
    checker_close(&checker);
    resolve_tail(&checker, &routine->tail);
    routine->signature = PROGRESS_DONE;
}

/* Routines */

static void check_routine(Routine *routine) {
    if (routine->progress != PROGRESS_NONE || routine->signature == PROGRESS_BEGUN) {
        return;
    }
    routine->progress = PROGRESS_BEGUN;
    compiler_descend(routine->unit, routine->offset);
    checker_signature(routine);
    Checker checker = checker_start(routine);
    Enclosure enclosure;
    checker_open(&checker, &enclosure, routine->body);
    for (size_t index = 0; index < routine->parameters.count; index++) {
        checker_bind(&checker, routine->parameters.items[index].variable);
    }
    flow_list(&checker, routine->body);
    if (routine->unit->is_traced && !routine->is_abstract) {
        instrument_routine(&checker);
    }
    checker_close(&checker);
    compiler_ascend(checker.compiler);
    routine->progress = PROGRESS_DONE;
}

void checker_unit(Unit *unit) {
    if (unit->saved != NULL) {
        return;
    }
    for (size_t index = 0; index < unit->classes.count; index++) {
        contracts_verify(unit->classes.items[index]);
    }
    for (size_t index = 0; index < unit->routines.count; index++) {
        check_routine(unit->routines.items[index]);
    }
    for (size_t index = 0; index < unit->globals.count; index++) {
        checker_type_of(unit->globals.items[index]);
    }
}
