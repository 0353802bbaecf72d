/* Making types, finding the ones that a program names, and describing them. */
#include "compile/typed/imports.h"
#include "compile/typed/scanner.h"

#include <inttypes.h>

static const Type *intern(Compiler *compiler, Type type) {
    Type *known = compiler_find(compiler, &compiler->types, type.spelling);
    if (known == NULL) {
        known = COMPILER_NEW(compiler, Type);
        *known = type;
        compiler_define(compiler, &compiler->types, type.spelling, known);
    }
    return known;
}

void model_init(Compiler *compiler) {
    static const char spellings[TYPE_VOID + 1][9] = {
        [TYPE_INT] = ".int",       [TYPE_FLOAT] = ".float",     [TYPE_BOOLEAN] = ".boolean",
        [TYPE_STRING] = ".string", [TYPE_DECIMAL] = ".decimal", [TYPE_BINARY] = ".binary",
        [TYPE_OBJECT] = ".object", [TYPE_VOID] = ".void",
    };
    for (TypeKind kind = TYPE_INT; kind <= TYPE_VOID; kind++) {
        if (spellings[kind][0] != '\0') {
            const Name *spelling = compiler_name(compiler, text_of(spellings[kind]));
            compiler->types[kind] = intern(compiler, (Type){kind, spelling});
        }
    }
}

const Type *model_array(Compiler *compiler, const Type *element, int64_t low, int64_t high) {
    const char *inner = element->spelling->text.bytes;
    const Name *spelling =
        high == TYPES_UNBOUNDED
            ? compiler_format(compiler, "[%" PRId64 ":*]%s", low, inner)
            : compiler_format(compiler, "[%" PRId64 ":%" PRId64 "]%s", low, high, inner);
    return intern(compiler, (Type){TYPE_ARRAY, spelling, element, low, high});
}

const Type *model_reference(Compiler *compiler, const Type *target) {
    const Name *spelling = compiler_format(compiler, "&%s", target->spelling->text.bytes);
    return intern(compiler, (Type){TYPE_REFERENCE, spelling, target});
}

const Type *model_class_type(Compiler *compiler, Class *class) {
    const Name *spelling = compiler_format(compiler, ".%s", class->full_name->text.bytes);
    return intern(compiler, (Type){TYPE_OBJECT, spelling, .class = class});
}

const Type *model_find_builtin(const Unit *unit, const Node *syntax) {
    const Compiler *compiler = unit->compiler;
    for (TypeKind kind = TYPE_INT; syntax->space == NULL && kind <= TYPE_VOID; kind++) {
        const Type *type = compiler->types[kind];
        if (type != NULL && text_is(syntax->name->text, type->spelling->text.bytes + 1)) {
            bool is_decimal = kind == TYPE_FLOAT && (unit->options & OPTION_DECIMAL_FLOATS) != 0;
            return is_decimal ? compiler->types[TYPE_DECIMAL] : type;
        }
    }
    return NULL;
}

const Type *model_resolve(Unit *unit, const Node *syntax) {
    const Type *type = model_find_builtin(unit, syntax);
    if (type == NULL) {
        const Class *class = imports_class(unit, syntax);
        if (class == NULL) {
            imports_refuse(unit, syntax, "type");
        }
        type = class->type;
    }
    if (type->kind == TYPE_VOID && (syntax->list.count > 0 || syntax->is_reference)) {
        compiler_refuse(unit, syntax->offset, "expected the type of a value, found .void");
    }
    for (size_t index = syntax->list.count; index-- > 0;) {
        const Node *bounds = syntax->list.items[index];
        type = model_array(unit->compiler, type, bounds->low, bounds->high);
    }
    return syntax->is_reference ? model_reference(unit->compiler, type) : type;
}

const Type *model_innermost(const Type *type) {
    while (type->kind == TYPE_ARRAY) {
        type = type->inner;
    }
    return type;
}

static void describe_bounds(Heap *heap, Bytes *text, const Type *array) {
    if (array->low != 1) {
        vector_append_text(heap, text, TEXT_OF_INTEGER(array->low));
        vector_append_text(heap, text, text_of(" to "));
    }
    if (array->high == TYPES_UNBOUNDED) {
        vector_append_text(heap, text, text_of("*"));
    } else {
        vector_append_text(heap, text, TEXT_OF_INTEGER(array->high));
    }
}

const char *model_describe(Compiler *compiler, const Type *type) {
    Heap *heap = &compiler->heap;
    Bytes text = {0};
    for (; model_innermost(type)->kind == TYPE_REFERENCE; type = type->inner) {
        vector_append_text(heap, &text,
                           text_of(type->kind == TYPE_ARRAY ? "array of " : "reference "));
    }
    vector_append_text(heap, &text, model_innermost(type)->spelling->text);
    for (const Type *array = type; array->kind == TYPE_ARRAY; array = array->inner) {
        vector_append_text(heap, &text, text_of(array == type ? "[" : ","));
        describe_bounds(heap, &text, array);
    }
    vector_append_text(heap, &text, text_of(type->kind == TYPE_ARRAY ? "]" : ""));
    VECTOR_PUSH(heap, &text, '\0');
    return text.items;
}
