/* The types of operators, and their folding.
 *
 * Arithmetic is decimal if either operand is, whole if both are, and otherwise floating, even on
 * strings. An operation that would raise a signal is not folded. */
#include "compile/typed/checker.h"

#include "compile/typed/scanner.h"
#include "module/context.h"

#include <math.h>

enum {
    UNEQUAL = RELATION_LESS | RELATION_GREATER,
};

/* The instruction for ints and for floats, or zero where a primitive such as "int_NAME" does it. */
typedef struct {
    uint8_t of_ints, of_floats;
    char name[10];
} Arithmetic;

static const Arithmetic arithmetic[TOKEN_KIND_COUNT] = {
    [TOKEN_PLUS] = {OP_INT_ADD, OP_FLOAT_ADD, "add"},
    [TOKEN_MINUS] = {OP_INT_SUBTRACT, OP_FLOAT_SUBTRACT, "subtract"},
    [TOKEN_STAR] = {OP_INT_MULTIPLY, OP_FLOAT_MULTIPLY, "multiply"},
    [TOKEN_SLASH] = {OP_INT_QUOTIENT, OP_FLOAT_DIVIDE, "divide"},
    [TOKEN_QUOTIENT] = {OP_INT_QUOTIENT, 0, "quotient"},
    [TOKEN_REMAINDER] = {OP_INT_REMAINDER, 0, "remainder"},
    [TOKEN_POWER] = {0, 0, "power"},
    [TOKEN_BIT_AND] = {OP_INT_AND},
    [TOKEN_BIT_OR] = {OP_INT_OR},
    [TOKEN_BIT_XOR] = {OP_INT_XOR},
    [TOKEN_SHIFT_LEFT] = {OP_INT_SHIFT_LEFT},
    [TOKEN_SHIFT_RIGHT] = {OP_INT_SHIFT_RIGHT},
};

static bool is_whole(const Type *type) {
    return type->kind == TYPE_INT || type->kind == TYPE_BOOLEAN;
}

static bool are_constants(const Node *left, const Node *right) {
    return left->kind == NODE_CONSTANT && right->kind == NODE_CONSTANT;
}

const Type *operators_common_type(Checker *checker, const Type *left, const Type *right) {
    TypeKind kind = left->kind == TYPE_DECIMAL || right->kind == TYPE_DECIMAL ? TYPE_DECIMAL
                    : is_whole(left) && is_whole(right)                       ? TYPE_INT
                                                                              : TYPE_FLOAT;
    return model_builtin(checker->compiler, kind);
}

static Node *operation(Checker *checker, Opcode opcode, TypeKind kind, Node *left, Node *right,
                       uint32_t offset) {
    Node *node = typing_node(checker, NODE_OPERATION, model_builtin(checker->compiler, kind),
                             offset, left, right);
    node->operation = (uint8_t)opcode;
    return node;
}

static Node *to_number(Checker *checker, Node *operand, const Type *type) {
    if (!model_is_scalar(operand->type)) {
        CHECKER_REFUSE(checker, operand, "expected a number, found %s",
                       model_describe(checker->compiler, operand->type));
    }
    return coerce_to(checker, operand, type, "for arithmetic");
}

/* Arithmetic */

static bool fold_power(int64_t base, int64_t exponent, int64_t *result) {
    *result = 1;
    for (int64_t done = 0; exponent < 64 && done < exponent; done++) {
        if (__builtin_mul_overflow(*result, base, result)) {
            return false;
        }
    }
    return exponent >= 0 && exponent < 64;
}

static bool fold_ints(unsigned opcode, int64_t left, int64_t right, int64_t *result) {
    switch (opcode) {
    case OP_INT_ADD:
        return !__builtin_add_overflow(left, right, result);
    case OP_INT_SUBTRACT:
        return !__builtin_sub_overflow(left, right, result);
    case OP_INT_MULTIPLY:
        return !__builtin_mul_overflow(left, right, result);
    case OP_INT_QUOTIENT:
    case OP_INT_REMAINDER:
        if (right == 0 || (right == -1 && left == INT64_MIN)) {
            return false;
        }
        *result = opcode == OP_INT_QUOTIENT ? left / right : left % right;
        return true;
    case OP_INT_AND:
    case OP_INT_OR:
    case OP_INT_XOR:
        *result = opcode == OP_INT_AND  ? left & right
                  : opcode == OP_INT_OR ? left | right
                                        : left ^ right;
        return true;
    case OP_INT_SHIFT_LEFT:
        *result = (int64_t)((uint64_t)left << (right & 63));
        return true;
    case OP_INT_SHIFT_RIGHT:
        *result = left >> (right & 63);
        return true;
    default:
        return fold_power(left, right, result);
    }
}

static bool fold_floats(unsigned opcode, double left, double right, double *result) {
    *result = opcode == OP_FLOAT_ADD                    ? left + right
              : opcode == OP_FLOAT_SUBTRACT             ? left - right
              : opcode == OP_FLOAT_MULTIPLY             ? left * right
              : opcode == OP_FLOAT_DIVIDE && right != 0 ? left / right
                                                        : NAN;
    return isfinite(*result) && (*result != 0 || !signbit(*result));
}

static Node *calculate(Checker *checker, unsigned token, const Type *type, Node *left, Node *right,
                       uint32_t offset) {
    Compiler *compiler = checker->compiler;
    const Arithmetic *row = &arithmetic[token];
    left = to_number(checker, left, type);
    right = to_number(checker, right, type);
    unsigned opcode = type->kind == TYPE_INT     ? row->of_ints
                      : type->kind == TYPE_FLOAT ? row->of_floats
                                                 : 0;
    int64_t integer = 0;
    double real = 0;
    if (are_constants(left, right) && type->kind == TYPE_INT &&
        fold_ints(opcode, left->integer, right->integer, &integer)) {
        return syntax_integer(compiler, left->offset, integer);
    }
    if (are_constants(left, right) && type->kind == TYPE_FLOAT &&
        fold_floats(opcode, left->real, right->real, &real)) {
        return syntax_float(compiler, left->offset, real);
    }
    if (opcode != 0) {
        return operation(checker, opcode, type->kind, left, right, offset);
    }
    const Name *name =
        compiler_format(compiler, "%s_%s", type->spelling->text.bytes + 1, row->name);
    return CALLING_PRIMITIVE(checker, offset, name->text.bytes, left, right);
}

static Node *bitwise(Checker *checker, unsigned token, Node *left, Node *right, uint32_t offset) {
    return calculate(checker, token, model_builtin(checker->compiler, TYPE_INT), left, right,
                     offset);
}

/* A literal keeps its digits, in case they are wanted as a decimal. */
static Node *negate_literal(Checker *checker, const Node *literal, uint32_t offset) {
    Compiler *compiler = checker->compiler;
    Text text = literal->text;
    if (text_is(text, "9223372036854775808")) {
        return syntax_integer(compiler, offset, INT64_MIN);
    }
    Node *negated = syntax_start(compiler, offset, literal->type);
    negated->real = 0 - literal->real;
    negated->text = compiler_format(compiler, "-%.*s", (int)text.length, text.bytes)->text;
    return negated;
}

static Node *logical_not(Checker *checker, Node *operand, uint32_t offset) {
    operand = coerce_to_kind(checker, operand, TYPE_BOOLEAN);
    return operand->kind == NODE_CONSTANT
               ? syntax_boolean(checker->compiler, offset, operand->integer == 0)
               : typing_node(checker, NODE_NOT, operand->type, offset, operand, NULL);
}

Node *operators_prefix(Checker *checker, unsigned token, Node *operand, uint32_t offset) {
    Compiler *compiler = checker->compiler;
    if (token == TOKEN_NOT) {
        return logical_not(checker, operand, offset);
    }
    if (token == TOKEN_BIT_NOT) {
        return bitwise(checker, TOKEN_BIT_XOR, operand, syntax_integer(compiler, offset, -1),
                       offset);
    }
    const Type *type = operators_common_type(checker, operand->type, operand->type);
    if (token == TOKEN_PLUS) {
        return to_number(checker, operand, type);
    }
    if (operand->kind == NODE_CONSTANT && operand->type == type && operand->text.length > 0 &&
        operand->text.bytes[0] != '-' && !text_is(operand->text, "0")) {
        return negate_literal(checker, operand, offset);
    }
    return calculate(checker, TOKEN_MINUS, type, syntax_integer(compiler, offset, 0), operand,
                     offset);
}

/* Comparisons */

static Node *comparison(Checker *checker, Opcode opcode, unsigned relation, Node *left,
                        Node *right) {
    Node *node = operation(checker, opcode, TYPE_BOOLEAN, left, right, left->offset);
    node->mode = (uint8_t)relation;
    return node;
}

static Node *compare_ints(Checker *checker, unsigned relation, Node *left, Node *right) {
    relation &= ~(unsigned)RELATION_STRICT;
    if (!are_constants(left, right)) {
        return comparison(checker, OP_INT_COMPARE, relation, left, right);
    }
    unsigned outcome = left->integer < right->integer    ? RELATION_LESS
                       : left->integer == right->integer ? RELATION_EQUAL
                                                         : RELATION_GREATER;
    return syntax_boolean(checker->compiler, left->offset, (relation & outcome) != 0);
}

static Node *compare_by(Checker *checker, const char *primitive, unsigned relation, Node *left,
                        Node *right) {
    return compare_ints(checker, relation,
                        CALLING_PRIMITIVE(checker, left->offset, primitive, left, right),
                        syntax_integer(checker->compiler, left->offset, 0));
}

Node *operators_compare(Checker *checker, unsigned relation, Node *left, Node *right) {
    const Node *other =
        model_is_scalar(left->type) || left->type->kind == TYPE_BINARY ? right : left;
    if (!model_is_scalar(other->type) && other->type->kind != TYPE_BINARY) {
        CHECKER_REFUSE(checker, other, "expected a number, string or binary to compare, found %s",
                       model_describe(checker->compiler, other->type));
    }
    if (left->type->kind == TYPE_BINARY || right->type->kind == TYPE_BINARY) {
        return compare_by(checker, "binary_compare", relation, left, right);
    }
    bool is_strict = (relation & RELATION_STRICT) != 0;
    unsigned order = relation & UNEQUAL;
    if (is_whole(left->type) && is_whole(right->type) &&
        (!is_strict || order == 0 || order == UNEQUAL)) {
        return compare_ints(checker, relation, left, right);
    }
    if (is_strict || left->type->kind == TYPE_STRING || right->type->kind == TYPE_STRING) {
        return comparison(checker, OP_STRING_COMPARE, relation,
                          coerce_to_kind(checker, left, TYPE_STRING),
                          coerce_to_kind(checker, right, TYPE_STRING));
    }
    if (operators_common_type(checker, left->type, right->type)->kind == TYPE_DECIMAL) {
        return compare_by(checker, "decimal_compare", relation, left, right);
    }
    if ((checker->routine->context & CONTEXT_FUZZ) != 0) {
        return compare_by(checker, "float_compare", relation, left, right);
    }
    return comparison(checker, OP_FLOAT_COMPARE, relation,
                      coerce_to_kind(checker, left, TYPE_FLOAT),
                      coerce_to_kind(checker, right, TYPE_FLOAT));
}

/* The rest */

static Node *logical(Checker *checker, unsigned token, Node *left, Node *right) {
    left = coerce_to_kind(checker, left, TYPE_BOOLEAN);
    right = coerce_to_kind(checker, right, TYPE_BOOLEAN);
    if (token == TOKEN_XOR) {
        return compare_ints(checker, UNEQUAL, left, right);
    }
    if (left->kind == NODE_CONSTANT) {
        return (left->integer != 0) == (token == TOKEN_OR) ? left : right;
    }
    return typing_node(checker, token == TOKEN_AND ? NODE_AND : NODE_OR, left->type, left->offset,
                       left, right);
}

Node *operators_infix(Checker *checker, unsigned token, Node *left, Node *right, uint32_t offset) {
    if (token == TOKEN_AND || token == TOKEN_OR || token == TOKEN_XOR) {
        return logical(checker, token, left, right);
    }
    if (token == TOKEN_HAS) {
        return coerce_to_kind(checker, bitwise(checker, TOKEN_BIT_AND, left, right, offset),
                              TYPE_BOOLEAN);
    }
    if (token == TOKEN_CLEAR) {
        return bitwise(checker, TOKEN_BIT_AND, left,
                       operators_prefix(checker, TOKEN_BIT_NOT, right, offset), offset);
    }
    if (arithmetic[token].name[0] == '\0') {
        return bitwise(checker, token, left, right, offset);
    }
    const Type *type = operators_common_type(checker, left->type, right->type);
    if (token == TOKEN_SLASH && type->kind == TYPE_INT &&
        (checker->unit->options & OPTION_CLASSIC_NUMBERS) != 0) {
        type = model_builtin(checker->compiler, TYPE_FLOAT);
    }
    return calculate(checker, token, type, left, right, offset);
}

/* Concatenation */

/* Merges the run of constants that starts at `*index`, and moves that past it. */
static Node *merge_constants(Checker *checker, const Nodes *parts, size_t *index) {
    Node *first = parts->items[(*index)++];
    Bytes text = {0};
    for (; first->kind == NODE_CONSTANT && *index < parts->count &&
           parts->items[*index]->kind == NODE_CONSTANT;
         ++*index) {
        vector_append_text(&checker->compiler->heap, &text,
                           text.items == NULL ? first->text : text_of(""));
        vector_append_text(&checker->compiler->heap, &text, parts->items[*index]->text);
    }
    return text.items == NULL ? first
                              : syntax_bytes(checker->compiler, first->offset, first->type->kind,
                                             vector_text(&text));
}

Node *operators_join(Checker *checker, Node *join) {
    Compiler *compiler = checker->compiler;
    Nodes *parts = &join->list;
    TypeKind kind = TYPE_STRING;
    for (size_t index = 0; index < parts->count; index++) {
        parts->items[index] = typing_value(checker, parts->items[index]);
        kind = parts->items[index]->type->kind == TYPE_BINARY ? TYPE_BINARY : kind;
    }
    for (size_t index = 0; index < parts->count; index++) {
        Node *part = parts->items[index];
        if (kind == TYPE_BINARY || part->kind == NODE_CONSTANT || !is_whole(part->type)) {
            parts->items[index] = coerce_to_kind(checker, part, kind);
        }
    }
    Node *result =
        typing_node(checker, NODE_JOIN, model_builtin(compiler, kind), join->offset, NULL, NULL);
    for (size_t index = 0; index < parts->count;) {
        typing_add(checker, result, merge_constants(checker, parts, &index));
    }
    if (result->list.count == 0) {
        return syntax_string(compiler, join->offset, text_of(""));
    }
    return result->list.count == 1 && result->list.items[0]->kind == NODE_CONSTANT
               ? syntax_bytes(compiler, join->offset, kind, result->list.items[0]->text)
               : result;
}
