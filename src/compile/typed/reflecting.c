/* VALUE and SYMBOL. No names are left when the program runs, so each call is given its own. */
#include "compile/typed/statements.h"

#include <stdlib.h>

typedef VECTOR(Variable *) Variables;

static int by_name(const void *left, const void *right) {
    return strcmp((*(Variable *const *)left)->name->text.bytes,
                  (*(Variable *const *)right)->name->text.bytes);
}

/* Those in scope that have a type. A constant `name` can only mean one of them. */
static Variables find_variables(Checker *checker, const Node *name) {
    Compiler *compiler = checker->compiler;
    VECTOR(const Name *) names = {0};
    if (name->kind == NODE_CONSTANT) {
        VECTOR_PUSH(&compiler->heap, &names, compiler_name(compiler, name->text));
    }
    for (size_t slot = 0; name->kind != NODE_CONSTANT && slot < compiler->name_slots; slot++) {
        if (compiler->names[slot] != NULL) {
            VECTOR_PUSH(&compiler->heap, &names, compiler->names[slot]);
        }
    }
    Variables variables = {0};
    for (size_t index = 0; index < names.count; index++) {
        Variable *variable = checker_find(checker, names.items[index]);
        if (variable != NULL && !compiler_is_hidden(variable->name) &&
            checker_type_of(variable) != NULL) {
            VECTOR_PUSH(&compiler->heap, &variables, variable);
        }
    }
    VECTOR_FREE(&compiler->heap, &names);
    /* The slots are in the order of a seeded hash, which must not show in the module. */
    if (variables.count > 1) {
        qsort(variables.items, variables.count, sizeof(Variable *), by_name);
    }
    return variables;
}

static Node *recase(Checker *checker, const char *function, Node *name) {
    return calling_function(checker,
                            SYNTAX_CALL(checker->compiler, name->offset, "rxfnsb", function, name));
}

/* A block that selects on the name. */
static Node *value(Checker *checker, Node *name) {
    Compiler *compiler = checker->compiler;
    uint32_t offset = name->offset;
    Variables variables = find_variables(checker, name);
    Node *steps = syntax_node(compiler, NODE_SCOPE, offset, NULL, NULL);
    Node *key = assigning_hold(checker, steps, recase(checker, "lower", name));
    Node *choice = syntax_node(compiler, NODE_IF, offset, NULL, NULL);
    syntax_add(compiler, steps, choice);
    Node *block = flow_after(checker, steps, recase(checker, "upper", key));
    for (size_t index = 0; index < variables.count; index++) {
        Variable *variable = variables.items[index];
        if (model_is_scalar(variable->type)) {
            Node *test = operators_compare(checker, RELATION_STRICT | RELATION_EQUAL, key,
                                           syntax_string(compiler, offset, variable->name->text));
            Node *text =
                coerce_to_kind(checker, checker_read(checker, variable, offset), TYPE_STRING);
            Node *yield = syntax_node(compiler, NODE_YIELD, offset, text, NULL);
            yield->target = block;
            syntax_add(compiler, choice, syntax_node(compiler, NODE_ARM, offset, test, yield));
        }
    }
    return block;
}

static Node *symbol(Checker *checker, Node *name) {
    Compiler *compiler = checker->compiler;
    Variables variables = find_variables(checker, name);
    Bytes words = {0};
    for (size_t index = 0; index < variables.count; index++) {
        vector_append_text(&compiler->heap, &words, variables.items[index]->name->text);
        VECTOR_PUSH(&compiler->heap, &words, ' ');
    }
    Node *known = syntax_string(compiler, name->offset, vector_text(&words));
    return calling_function(checker,
                            SYNTAX_CALL(compiler, name->offset, "rxfnsb", "_symbol", name, known));
}

Node *reflecting_call(Checker *checker, const Node *call) {
    bool is_value = text_is(call->name->text, "value");
    if ((!is_value && !text_is(call->name->text, "symbol")) ||
        (call->space != NULL && !text_is(call->space->text, "rxfnsb"))) {
        return NULL;
    }
    if (call->list.count != 1) {
        CHECKER_REFUSE(checker, call, "expected 1 argument for \"%s\", found %zu",
                       call->name->text.bytes, call->list.count);
    }
    Node *name = typing_as(checker, call->list.items[0], TYPE_STRING);
    return is_value ? value(checker, name) : symbol(checker, name);
}
