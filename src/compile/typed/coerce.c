/* Conversions. Any number or string becomes any other, and a string becomes a binary. A constant
 * is converted here if the numeric context cannot matter. */
#include "compile/typed/checker.h"

#include "base/utf8.h"
#include "value/floating.h"

enum {
    SAFE_DIGITS = 18, /* Any number of so many fits an int. */
    QUOTED_LIMIT = 40,
};

bool coerce_fits(const Type *type, const Type *wanted) {
    if (type == wanted) {
        return true;
    }
    if (type->kind != wanted->kind) {
        return false;
    }
    if (type->kind == TYPE_OBJECT) {
        return wanted->class == NULL ||
               (type->class != NULL && contracts_implements(type->class, wanted->class));
    }
    if (type->kind == TYPE_ARRAY &&
        (type->low != wanted->low ||
         (type->high != wanted->high && wanted->high != TYPES_UNBOUNDED))) {
        return false;
    }
    return coerce_fits(type->inner, wanted->inner);
}

static Node *wrap(Checker *checker, NodeKind kind, Node *value, const Type *type) {
    return typing_node(checker, kind, type, value->offset, value, NULL);
}

static noreturn void refuse(Checker *checker, const Node *value, const Type *type,
                            const char *purpose) {
    Compiler *compiler = checker->compiler;
    const char *wanted = model_describe(compiler, type);
    const char *blank = *purpose != '\0' ? " " : "";
    if (value->is_unassigned) {
        CHECKER_REFUSE(checker, value, "expected %s%s%s, found \"%s\", which has no value here",
                       wanted, blank, purpose, value->text.bytes);
    }
    if (value->kind == NODE_CONSTANT && model_is_number(type) && model_is_scalar(value->type) &&
        value->text.length > 0) {
        CHECKER_REFUSE(checker, value, "expected %s%s%s, found the %s \"%.*s\"", wanted, blank,
                       purpose, model_describe(compiler, value->type),
                       (int)size_min(value->text.length, QUOTED_LIMIT), value->text.bytes);
    }
    CHECKER_REFUSE(checker, value, "expected %s%s%s, found %s", wanted, blank, purpose,
                   model_describe(compiler, value->type));
}

/* Constants */

static bool read_plain_integer(Text text, int64_t *integer) {
    bool is_negative = text.length > 0 && text.bytes[0] == '-';
    size_t digits = text.length - is_negative;
    *integer = 0;
    for (size_t index = is_negative; digits <= SAFE_DIGITS && index < text.length; index++) {
        if (!text_is_digit(text.bytes[index])) {
            return false;
        }
        *integer = *integer * 10 + (text.bytes[index] - '0');
    }
    *integer = is_negative ? -*integer : *integer;
    return digits > 0 && digits <= SAFE_DIGITS;
}

/* One with no digit is no number, unless it is a float's name. */
static bool is_plainly_no_number(Text text, TypeKind kind) {
    for (size_t index = 0; index < text.length; index++) {
        if (text_is_digit(text.bytes[index])) {
            return false;
        }
    }
    return text.length > 0 &&
           (kind == TYPE_INT || kind == TYPE_BOOLEAN ||
            (memmem(text.bytes, text.length, "inf", 3) == NULL &&
             memmem(text.bytes, text.length, "INF", 3) == NULL && !text_is_word(text, "NAN")));
}

static Node *fold_integer(Compiler *compiler, uint32_t offset, int64_t integer, TypeKind kind) {
    switch (kind) {
    case TYPE_INT:
        return syntax_integer(compiler, offset, integer);
    case TYPE_BOOLEAN:
        return syntax_boolean(compiler, offset, integer != 0);
    case TYPE_FLOAT:
        return syntax_float(compiler, offset, (double)integer);
    default:
        return syntax_bytes(compiler, offset, kind,
                            compiler_keep(compiler, TEXT_OF_INTEGER(integer)));
    }
}

/* Null if it is left for the run. */
static Node *fold(Compiler *compiler, const Node *value, TypeKind kind) {
    uint32_t offset = value->offset;
    int64_t integer = 0;
    switch (value->type->kind) {
    case TYPE_INT:
    case TYPE_BOOLEAN:
        return fold_integer(compiler, offset, value->integer, kind);
    case TYPE_FLOAT:
        if (kind == TYPE_DECIMAL && value->text.length > 0) {
            return syntax_bytes(compiler, offset, kind, value->text);
        }
        if (kind == TYPE_BOOLEAN) {
            return syntax_boolean(compiler, offset, value->real != 0);
        }
        return kind == TYPE_INT && floating_to_integer(value->real, &integer)
                   ? syntax_integer(compiler, offset, integer)
                   : NULL;
    case TYPE_STRING:
        if (kind == TYPE_BINARY) {
            return syntax_bytes(compiler, offset, kind, value->text);
        }
        return read_plain_integer(value->text, &integer)
                   ? fold_integer(compiler, offset, integer, kind)
                   : NULL;
    default:
        return NULL;
    }
}

/* Scalars */

static Node *convert(Checker *checker, Node *value, TypeKind kind) {
    static const char names[][8] = {
        [TYPE_INT] = "int",       [TYPE_FLOAT] = "float",     [TYPE_BOOLEAN] = "int",
        [TYPE_STRING] = "string", [TYPE_DECIMAL] = "decimal", [TYPE_BINARY] = "binary",
    };
    Compiler *compiler = checker->compiler;
    const Type *type = model_builtin(compiler, kind);
    TypeKind from = value->type->kind;
    Node *folded = from == kind                   ? value
                   : value->kind == NODE_CONSTANT ? fold(compiler, value, kind)
                                                  : NULL;
    if (folded != NULL) {
        return folded;
    }
    if (kind == TYPE_BOOLEAN) {
        value = from == TYPE_STRING ? convert(checker, value, TYPE_INT) : value;
        return operators_compare(checker, RELATION_LESS | RELATION_GREATER, value,
                                 syntax_integer(compiler, value->offset, 0));
    }
    if (from == TYPE_BOOLEAN && kind == TYPE_INT) {
        return wrap(checker, NODE_RETYPE, value, type);
    }
    if (kind == TYPE_FLOAT && (from == TYPE_INT || from == TYPE_BOOLEAN)) {
        Node *node = wrap(checker, NODE_OPERATION, value, type);
        node->operation = OP_FLOAT_OF_INT;
        return node;
    }
    if (kind == TYPE_BINARY && from != TYPE_STRING) {
        return convert(checker, convert(checker, value, TYPE_STRING), kind);
    }
    char name[sizeof "decimal_of_decimal"];
    stpcpy(stpcpy(stpcpy(name, names[kind]), "_of_"), names[from]);
    return CALLING_PRIMITIVE(checker, value->offset, name, value);
}

static bool can_convert(const Node *value, const Type *type) {
    TypeKind from = value->type->kind;
    if (value->kind == NODE_CONSTANT && from == TYPE_STRING && model_is_number(type)) {
        return !value->is_unassigned && !is_plainly_no_number(value->text, type->kind);
    }
    if (value->kind == NODE_CONSTANT && from == TYPE_FLOAT && type->kind == TYPE_INT) {
        return floating_to_integer(value->real, &(int64_t){0});
    }
    return model_is_scalar(value->type) && (model_is_scalar(type) || type->kind == TYPE_BINARY);
}

Node *coerce_to(Checker *checker, Node *value, const Type *type, const char *purpose) {
    const Type *from = value->type;
    if (from == type) {
        return value;
    }
    if (can_convert(value, type)) {
        return convert(checker, value, type->kind);
    }
    if (coerce_fits(from, type)) {
        return wrap(checker, NODE_RETYPE, value, type);
    }
    if (from->class != NULL && from->class->is_interface && type->class != NULL &&
        type->class->is_interface) {
        return wrap(checker, NODE_CAST, value, type);
    }
    refuse(checker, value, type, purpose);
}

Node *coerce_to_kind(Checker *checker, Node *value, TypeKind kind) {
    return coerce_to(checker, value, model_builtin(checker->compiler, kind), "");
}

Node *coerce_cast(Checker *checker, Node *value, const Type *type) {
    const Type *from = value->type;
    if (from->kind == TYPE_OBJECT && type->kind == TYPE_OBJECT && !coerce_fits(from, type)) {
        return wrap(checker, NODE_CAST, value, type);
    }
    if (from->kind == TYPE_BINARY && type->kind == TYPE_STRING) {
        if (value->kind != NODE_CONSTANT) {
            return convert(checker, value, TYPE_STRING);
        }
        if (utf8_valid_length(value->text) < value->text.length) {
            CHECKER_REFUSE(checker, value, "expected bytes that are UTF-8, to make a .string of");
        }
        return syntax_string(checker->compiler, value->offset, value->text);
    }
    return coerce_to(checker, value, type, "");
}
