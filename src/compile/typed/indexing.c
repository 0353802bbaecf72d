/* Indices: of arrays, of objects that have `get` and `set`, and of the remaining arguments. */
#include "compile/typed/checker.h"

#include "compile/typed/scanner.h"

#include <inttypes.h>

static bool is_literally(const Node *node, int64_t integer) {
    return node->kind == NODE_CONSTANT && node->type->kind == TYPE_INT && node->integer == integer;
}

static Node *highest_index(Checker *checker, Node *array) {
    Compiler *compiler = checker->compiler;
    const Type *type = array->type;
    if (type->high != TYPES_UNBOUNDED) {
        return syntax_integer(compiler, array->offset, type->high);
    }
    Node *count = typing_node(checker, NODE_COUNT, model_builtin(compiler, TYPE_INT), array->offset,
                              array, NULL);
    return type->low == 1 ? count
                          : operators_infix(checker, TOKEN_PLUS, count,
                                            syntax_integer(compiler, array->offset, type->low - 1),
                                            array->offset);
}

/* An empty index asks for the highest, and so does a literal zero if the lowest is one. */
static Node *element(Checker *checker, Node *array, Node *index) {
    const Type *type = array->type;
    if (index != NULL) {
        index = coerce_to(checker, typing_value(checker, index),
                          model_builtin(checker->compiler, TYPE_INT), "as an index");
    }
    if (index == NULL || (type->low == 1 && is_literally(index, 0))) {
        return highest_index(checker, array);
    }
    if (index->kind == NODE_CONSTANT &&
        (index->integer < type->low || index->integer > type->high)) {
        CHECKER_REFUSE(checker, index, "expected an index within the bounds of %s, found %" PRId64,
                       model_describe(checker->compiler, type), index->integer);
    }
    return typing_node(checker, NODE_ELEMENT, type->inner, array->offset, array, index);
}

/* The remaining arguments */

static Node *tail(Checker *checker, uint32_t offset) {
    Compiler *compiler = checker->compiler;
    Variable *variable = checker->routine->tail.variable;
    if (variable != NULL && variable->type != NULL) {
        return checker_read(checker, variable, offset);
    }
    return syntax_start(
        compiler, offset,
        model_array(compiler, model_builtin(compiler, TYPE_STRING), 1, TYPES_UNBOUNDED));
}

static Node *argument(Checker *checker, uint32_t offset, Node *index) {
    Node *node = element(checker, tail(checker, offset), index);
    if (node->kind != NODE_ELEMENT) {
        return node;
    }
    node->is_bounded = true;
    return checker->routine->tail.is_exposed ? typing_target(checker, node) : node;
}

Node *indexing_argument(Checker *checker, const Node *call) {
    const Nodes *list = &call->list;
    if (list->count < 2) {
        return argument(checker, call->offset, list->count > 0 ? list->items[0] : NULL);
    }
    const Node *option = VECTOR_LAST(list);
    Text word = option->kind == NODE_NAME ? option->name->text : option->text;
    char letter = word.length > 0 && option->kind != NODE_CALL ? text_lower(word.bytes[0]) : ' ';
    if (list->count > 2 || list->items[0] == NULL || (letter != 'e' && letter != 'o')) {
        CHECKER_REFUSE(checker, option, "expected a number and then \"E\" or \"O\" for \"arg\"");
    }
    return operators_compare(
        checker, letter == 'e' ? RELATION_LESS | RELATION_EQUAL : RELATION_GREATER,
        typing_as(checker, list->items[0], TYPE_INT), argument(checker, call->offset, NULL));
}

/* Objects */

/* The indices from `start` make one key, with periods between. */
static Node *property(Checker *checker, Node *object, const Node *index, size_t start,
                      Node *value) {
    Compiler *compiler = checker->compiler;
    Node *call = syntax_name(compiler, index->offset,
                             compiler_name(compiler, text_of(value != NULL ? "set" : "get")));
    if (contracts_method(object->type->class, call->name) == NULL) {
        CHECKER_REFUSE(checker, index, "%s cannot be indexed, as it has no method \"%s\"",
                       model_describe(compiler, object->type), call->name->text.bytes);
    }
    bool is_joined = index->list.count - start > 1;
    Node *key = is_joined ? syntax_node(compiler, NODE_JOIN, index->offset, NULL, NULL) : call;
    for (size_t at = start; at < index->list.count; at++) {
        Node *item = index->list.items[at];
        if (at > start) {
            syntax_add(compiler, key, syntax_string(compiler, index->offset, text_of(".")));
        }
        syntax_add(compiler, key,
                   item != NULL ? item : syntax_string(compiler, index->offset, text_of("")));
    }
    if (is_joined) {
        syntax_add(compiler, call, key);
    }
    if (value == NULL) {
        return calling_method(checker, object, call);
    }
    typing_note_change(checker, object, true);
    return syntax_evaluate(compiler,
                           calling_method(checker, object, syntax_add(compiler, call, value)));
}

Node *indexing_apply(Checker *checker, Node *index, Node *value) {
    bool is_tail = index->first->kind == NODE_TAIL;
    Node *node = is_tail ? argument(checker, index->offset, index->list.items[0])
                         : typing_value(checker, index->first);
    for (size_t at = is_tail; at < index->list.count; at++) {
        if (node->type->class != NULL) {
            return property(checker, node, index, at, value);
        }
        if (node->is_unassigned) {
            CHECKER_REFUSE(checker, node,
                           "expected an array, found \"%s\", which has no value here",
                           node->text.bytes);
        }
        if (node->type->kind != TYPE_ARRAY) {
            CHECKER_REFUSE(checker, node, "expected an array for index %zu, found %s", at + 1,
                           model_describe(checker->compiler, node->type));
        }
        node = element(checker, node, index->list.items[at]);
    }
    return value != NULL ? assigning_store(checker, node, typing_value(checker, value)) : node;
}
