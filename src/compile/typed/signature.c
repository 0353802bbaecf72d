/* Reading a row of the table of primitives. */
#include "compile/typed/signature.h"

#include "compile/typed/grammar.h"

static const Type *type_of_letter(Compiler *compiler, char letter) {
    static const char letters[] = {
        [TYPE_INT] = 'i',     [TYPE_FLOAT] = 'f',  [TYPE_BOOLEAN] = 'b', [TYPE_STRING] = 's',
        [TYPE_DECIMAL] = 'd', [TYPE_BINARY] = 'y', [TYPE_OBJECT] = 'o',  [TYPE_VOID] = 'v',
    };
    const char *found = memchr(letters, text_lower(letter), sizeof letters);
    const Type *type = model_builtin(compiler, (TypeKind)(found - letters));
    return letter == *found ? type : model_array(compiler, type, 1, TYPES_UNBOUNDED);
}

static void read_parameters(Compiler *compiler, Routine *routine, const char *letters) {
    routine->takes_context = *letters == 'n';
    for (letters += routine->takes_context; *letters != '\0' && *letters != '+'; letters++) {
        bool is_lent = *letters == '&';
        letters += is_lent;
        Parameter parameter = {COMPILER_NEW(compiler, Variable), .is_exposed = is_lent,
                               .is_lent = is_lent};
        parameter.variable->type = type_of_letter(compiler, *letters);
        if (letters[1] == '*') {
            routine->tail = parameter;
            return;
        }
        VECTOR_PUSH(&compiler->heap, &routine->parameters, parameter);
    }
    routine->folds = *letters == '+';
}

/* An empty entry is for a parameter that has no default, although earlier ones have. */
static void read_defaults(Compiler *compiler, Routine *routine, Text defaults) {
    Unit unit = {.compiler = compiler,
                 .source = defaults,
                 .member_name = routine->full_name->text,
                 .is_library = true};
    Tokens tokens = {0};
    Grammar grammar;
    grammar_start(&grammar, &unit, &tokens);
    Node *call = grammar_node(&grammar, NODE_CALL);
    do {
        bool is_empty = grammar_at(&grammar, TOKEN_COMMA) || grammar_at_end(&grammar);
        syntax_add(compiler, call,
                   grammar_accept(&grammar, TOKEN_QUESTION)
                       ? syntax_string(compiler, 0, text_of(PRIMITIVE_OMITTED))
                   : is_empty ? NULL
                              : terms_expression(&grammar));
    } while (grammar_accept(&grammar, TOKEN_COMMA));
    for (size_t index = routine->parameters.count; index > 0 && call->list.count > 0; index--) {
        Parameter *parameter = &routine->parameters.items[index - 1];
        parameter->fallback = call->list.items[--call->list.count];
        parameter->is_optional = parameter->fallback != NULL;
    }
    VECTOR_FREE(&compiler->heap, &tokens);
}

Routine *signature_primitive(Compiler *compiler, const Name *space, const Name *name) {
    const Name *full_name =
        compiler_format(compiler, "%s..%s", space->text.bytes, name->text.bytes);
    Primitive primitive = primitives_find(full_name->text);
    if (primitive == PRIMITIVE_COUNT) {
        return NULL;
    }
    const PrimitiveInfo *info = &primitives[primitive];
    Routine *routine = COMPILER_NEW(compiler, Routine);
    *routine = (Routine){
        .name = compiler_name(compiler, name->text),
        .full_name = full_name,
        .role = ROLE_PRIMITIVE,
        .result = type_of_letter(compiler, info->result[0]),
        .signature = PROGRESS_DONE,
    };
    read_parameters(compiler, routine, info->parameters);
    if (info->defaults[0] != '\0') {
        read_defaults(compiler, routine, text_of(info->defaults));
    }
    return routine;
}
