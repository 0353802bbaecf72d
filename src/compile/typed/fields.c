/* The intrinsics that see a binary as fields: <at..type>, <compare..type>, <sizeof..type>, <blen>.
 */
#include "compile/typed/checker.h"

#include "compile/typed/scanner.h"

typedef struct {
    char name[6];
    uint8_t field;
    uint8_t size;
} Fixed;

static const Fixed *find_fixed(const Name *name) {
    static const Fixed all[] = {
        {"u8", FIELD_U8, 1},   {"i8", FIELD_I8, 1},     {"u16", FIELD_U16, 2},
        {"i16", FIELD_I16, 2}, {"u32", FIELD_U32, 4},   {"i32", FIELD_I32, 4},
        {"i64", FIELD_I64, 8}, {"int", FIELD_I64, 8},   {"f32", FIELD_F32, 4},
        {"f64", FIELD_F64, 8}, {"float", FIELD_F64, 8},
    };
    for (size_t index = 0; index < COUNT_OF(all); index++) {
        if (text_is(name->text, all[index].name)) {
            return &all[index];
        }
    }
    return NULL;
}

static noreturn void refuse_type(Checker *checker, const Node *node, const char *others) {
    CHECKER_REFUSE(checker, node,
                   "expected u8, i8, u16, i16, u32, i32, i64, f32, f64, %s, found \"%s\"", others,
                   node->name->text.bytes);
}

static Node *const *arguments(Checker *checker, const Node *node, size_t count, const char *what) {
    bool is_right = node->list.count == count;
    for (size_t index = 0; index < node->list.count; index++) {
        is_right &= node->list.items[index] != NULL;
    }
    if (!is_right) {
        CHECKER_REFUSE(checker, node, "expected %s in the parentheses", what);
    }
    return node->list.items;
}

static Node *memory(Checker *checker, Node *node) {
    node = typing_value(checker, node);
    if (node->type->kind != TYPE_BINARY) {
        CHECKER_REFUSE(checker, node, "expected .binary, found %s",
                       model_describe(checker->compiler, node->type));
    }
    return node;
}

static Node *peek(Checker *checker, const Fixed *fixed, Node *binary, Node *offset,
                  uint32_t place) {
    bool is_float = fixed->field == FIELD_F32 || fixed->field == FIELD_F64;
    Node *node = typing_node(checker, NODE_PEEK,
                             model_builtin(checker->compiler, is_float ? TYPE_FLOAT : TYPE_INT),
                             place, binary, typing_as(checker, offset, TYPE_INT));
    node->mode = fixed->field;
    return node;
}

static Node *read_field(Checker *checker, const Node *node) {
    Node *binary = memory(checker, node->first);
    const Fixed *fixed = find_fixed(node->name);
    Text type = node->name->text;
    if (fixed != NULL) {
        return peek(checker, fixed, binary, *arguments(checker, node, 1, "an offset"),
                    node->offset);
    }
    if (text_is(type, "binary") || (text_is(type, "string") && node->list.count > 1)) {
        Node *const *span = arguments(checker, node, 2, "an offset and a length");
        return CALLING_PRIMITIVE(checker, node->offset,
                                 text_is(type, "binary") ? "binary_bytes_at"
                                                         : "binary_characters_at",
                                 binary, span[0], span[1]);
    }
    if (!text_is(type, "string") && !text_is(type, "decimal")) {
        refuse_type(checker, node, "int, float, binary, string or decimal");
    }
    Node *text = CALLING_PRIMITIVE(checker, node->offset, "binary_text_at", binary,
                                   *arguments(checker, node, 1, "an offset"));
    return text_is(type, "string") ? text : coerce_to_kind(checker, text, TYPE_DECIMAL);
}

static Node *write_field(Checker *checker, const Node *node, Node *value) {
    Compiler *compiler = checker->compiler;
    Node *binary = memory(checker, node->first);
    if (typing_root(binary) == NULL) {
        CHECKER_REFUSE(checker, binary, "expected a .binary variable to write to");
    }
    typing_note_change(checker, binary, true);
    const Fixed *fixed = find_fixed(node->name);
    bool is_string = text_is(node->name->text, "string");
    if (fixed == NULL && !is_string && !text_is(node->name->text, "decimal")) {
        refuse_type(checker, node, "int, float, string or decimal to write");
    }
    Node *offset = *arguments(checker, node, 1, "only an offset");
    if (fixed == NULL) {
        value = typing_as(checker, value, is_string ? TYPE_STRING : TYPE_DECIMAL);
        return syntax_evaluate(
            compiler,
            CALLING_PRIMITIVE(checker, node->offset, "binary_put_text_at", binary, offset, value));
    }
    Node *field = peek(checker, fixed, binary, offset, node->offset);
    return syntax_node(compiler, NODE_POKE, node->offset, field,
                       typing_as(checker, value, field->type->kind));
}

/* DO; a = field; b = value; LEAVE WITH (a > b) - (a < b); END */
static Node *compare_fixed(Checker *checker, Node *field, Node *value) {
    Compiler *compiler = checker->compiler;
    uint32_t offset = field->offset;
    Node *steps = syntax_node(compiler, NODE_SCOPE, offset, NULL, NULL);
    Node *left = assigning_hold(checker, steps, field);
    Node *right = assigning_hold(checker, steps, typing_as(checker, value, field->type->kind));
    Node *order = operators_infix(checker, TOKEN_MINUS,
                                  operators_compare(checker, RELATION_GREATER, left, right),
                                  operators_compare(checker, RELATION_LESS, left, right), offset);
    return flow_after(checker, steps, order);
}

static Node *compare_field(Checker *checker, const Node *node) {
    Node *const *given = arguments(checker, node, 3, "a binary, an offset and a value");
    Node *binary = memory(checker, given[0]);
    const Fixed *fixed = find_fixed(node->name);
    if (fixed != NULL) {
        return compare_fixed(checker, peek(checker, fixed, binary, given[1], node->offset),
                             given[2]);
    }
    bool is_string = text_is(node->name->text, "string");
    if (!is_string && !text_is(node->name->text, "binary")) {
        refuse_type(checker, node, "int, float, binary or string");
    }
    return CALLING_PRIMITIVE(checker, node->offset,
                             is_string ? "binary_compare_text_at" : "binary_compare_at", binary,
                             given[1], given[2]);
}

Node *fields_intrinsic(Checker *checker, const Node *node, Node *value) {
    Compiler *compiler = checker->compiler;
    Text head = node->space->text;
    if (text_is(head, "at")) {
        return value != NULL ? write_field(checker, node, value) : read_field(checker, node);
    }
    if (value != NULL) {
        CHECKER_REFUSE(checker, node, "expected <at..type> to write to, found <%s>", head.bytes);
    }
    if (text_is(head, "compare")) {
        return compare_field(checker, node);
    }
    if (text_is(head, "sizeof")) {
        const Fixed *fixed = find_fixed(node->name);
        if (fixed == NULL) {
            refuse_type(checker, node, "int or float");
        }
        return syntax_integer(compiler, node->offset, fixed->size);
    }
    if (!text_is(head, "blen")) {
        CHECKER_REFUSE(checker, node, "expected at, compare or sizeof, found \"%s\"", head.bytes);
    }
    Node *binary = memory(checker, *arguments(checker, node, 1, "a binary"));
    return binary->kind == NODE_CONSTANT
               ? syntax_integer(compiler, node->offset, (int64_t)binary->text.length)
               : typing_node(checker, NODE_COUNT, model_builtin(compiler, TYPE_INT), node->offset,
                             binary, NULL);
}
