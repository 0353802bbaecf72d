/* Making the nodes of syntax trees. */
#include "compile/typed/model.h"

enum {
    FIRST_LIST_CAPACITY = 2,
};

Node *syntax_node(Compiler *compiler, NodeKind kind, uint32_t offset, Node *first, Node *second) {
    Node *node = heap_allocate(&compiler->heap, sizeof(Node));
    *node = (Node){.kind = (uint8_t)kind, .offset = offset, .first = first, .second = second};
    return node;
}

Node *syntax_add(Compiler *compiler, Node *node, Node *item) {
    if (node->list.capacity == 0) { /* Most lists are far shorter than a vector starts. */
        node->list.items = heap_allocate(&compiler->heap, FIRST_LIST_CAPACITY * sizeof(Node *));
        node->list.capacity = FIRST_LIST_CAPACITY;
    }
    VECTOR_PUSH(&compiler->heap, &node->list, item);
    return node;
}

Node *syntax_start(Compiler *compiler, uint32_t offset, const Type *type) {
    Node *node = syntax_node(compiler, NODE_CONSTANT, offset, NULL, NULL);
    node->type = type;
    node->text = text_of(type->kind == TYPE_DECIMAL ? "0" : "");
    return node;
}

Node *syntax_integer(Compiler *compiler, uint32_t offset, int64_t integer) {
    Node *node = syntax_start(compiler, offset, model_builtin(compiler, TYPE_INT));
    node->integer = integer;
    return node;
}

Node *syntax_boolean(Compiler *compiler, uint32_t offset, bool truth) {
    Node *node = syntax_start(compiler, offset, model_builtin(compiler, TYPE_BOOLEAN));
    node->integer = truth;
    return node;
}

Node *syntax_float(Compiler *compiler, uint32_t offset, double real) {
    Node *node = syntax_start(compiler, offset, model_builtin(compiler, TYPE_FLOAT));
    node->real = real;
    return node;
}

Node *syntax_bytes(Compiler *compiler, uint32_t offset, TypeKind kind, Text text) {
    Node *node = syntax_start(compiler, offset, model_builtin(compiler, kind));
    node->text = text;
    return node;
}

Node *syntax_string(Compiler *compiler, uint32_t offset, Text text) {
    return syntax_bytes(compiler, offset, TYPE_STRING, text);
}

Node *syntax_name(Compiler *compiler, uint32_t offset, Name *name) {
    Node *node = syntax_node(compiler, NODE_NAME, offset, NULL, NULL);
    node->name = name;
    return node;
}

Node *syntax_call(Compiler *compiler, uint32_t offset, const char *space, const char *name,
                  Node *const *arguments, size_t count) {
    Node *call = syntax_node(compiler, NODE_CALL, offset, NULL, NULL);
    call->space = compiler_name(compiler, text_of(space));
    call->name = compiler_name(compiler, text_of(name));
    call->is_library = true;
    for (size_t index = 0; index < count; index++) {
        syntax_add(compiler, call, arguments[index]);
    }
    return call;
}

Node *syntax_evaluate(Compiler *compiler, Node *expression) {
    return syntax_node(compiler, NODE_EVALUATE, expression->offset, expression, NULL);
}

Node *syntax_if(Compiler *compiler, Node *test, Node *body) {
    return syntax_add(compiler, syntax_node(compiler, NODE_IF, test->offset, NULL, NULL),
                      syntax_node(compiler, NODE_ARM, test->offset, test, body));
}

Node *syntax_deferred(Compiler *compiler, uint32_t offset, Lowering *lower, void *data) {
    Node *node = syntax_node(compiler, NODE_DEFERRED, offset, NULL, NULL);
    node->lower = lower;
    node->data = data;
    return node;
}
