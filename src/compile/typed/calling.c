/* Calls. Each becomes a list with one item for every register that the routine takes: a receiver,
 * each argument with its presence if that is wanted, and an array of the rest. */
#include "compile/typed/checker.h"

#include "compile/typed/imports.h"
#include "compile/typed/statements.h"
#include "host/search.h"
#include "module/context.h"

typedef struct {
    char text[sizeof "for argument 18446744073709551615"];
} Purpose;

static const char *purpose_of(size_t index, Purpose *purpose) {
    TextBuffer buffer;
    char *end = text_copy(purpose->text, text_of("for argument "));
    *text_copy(end, text_of_integer((int64_t)index + 1, &buffer)) = '\0';
    return purpose->text;
}

static Node *lend(Checker *checker, Node *place, bool is_assigned) {
    typing_note_change(checker, place, is_assigned);
    Node *node = typing_node(checker, NODE_LEND, place->type, place->offset, place, NULL);
    node->has_effects = true;
    return node;
}

/* A variable that has no value yet is declared by being exposed. */
static Node *exposed(Checker *checker, Node *given, const Type *type, const char *purpose) {
    if (given->kind == NODE_NAME && given->space == NULL) {
        Variable *variable = checker_find(checker, given->name);
        if (variable == NULL) {
            checker_declare(checker, given->name, type, given->offset)->needs_start = true;
        } else if (checker_type_of(variable) == NULL) {
            variable->type = type;
        }
    }
    Node *value = typing_value(checker, given);
    if (typing_root(value) != NULL && !coerce_fits(value->type, type)) {
        CHECKER_REFUSE(checker, value, "expected a variable of %s %s, which is exposed, found %s",
                       model_describe(checker->compiler, type), purpose,
                       model_describe(checker->compiler, value->type));
    }
    return coerce_to(checker, value, type, purpose);
}

static void add_argument(Checker *checker, Node *call, const Node *syntax, size_t index) {
    Compiler *compiler = checker->compiler;
    const Parameter *parameter = &call->routine->parameters.items[index];
    const Variable *variable = parameter->variable;
    Node *given = index < syntax->list.count ? syntax->list.items[index] : NULL;
    Purpose buffer;
    const char *purpose = purpose_of(index, &buffer);
    Node *value = NULL;
    if (given != NULL && parameter->is_exposed) {
        value = exposed(checker, given, variable->type, purpose);
    } else if (given != NULL) {
        value = coerce_to(checker, typing_value(checker, given), variable->type, purpose);
    } else if (!parameter->is_optional) {
        CHECKER_REFUSE(checker, syntax, "expected %s %s of \"%s\", found none",
                       model_describe(compiler, variable->type), purpose,
                       call->routine->name->text.bytes);
    } else if (variable->presence != NULL) {
        value = syntax_start(compiler, syntax->offset, variable->type);
    } else {
        Node *fallback = COMPILER_NEW(compiler, Node);
        *fallback = *typing_value(checker, parameter->fallback);
        fallback->offset = syntax->offset;
        value = coerce_to(checker, fallback, variable->type, purpose);
    }
    typing_add(checker, call,
               parameter->is_lent ? lend(checker, value, parameter->is_exposed) : value);
    if (variable->presence != NULL) {
        typing_add(checker, call, syntax_boolean(compiler, syntax->offset, given != NULL));
    }
}

static Node *given_at(Checker *checker, const Node *syntax, size_t index) {
    if (syntax->list.items[index] == NULL) {
        CHECKER_REFUSE(checker, syntax, "argument %zu cannot be omitted", index + 1);
    }
    return syntax->list.items[index];
}

/* An exposed value that is no place needs a variable to be referred to. */
static Node *exposed_item(Checker *checker, Node *value) {
    if (typing_root(value) == NULL) {
        Variable *hidden = checker_declare(checker, compiler_hidden_name(checker->compiler),
                                           value->type, value->offset);
        Node *steps = syntax_node(checker->compiler, NODE_SCOPE, value->offset, NULL, NULL);
        Node *place = checker_read(checker, hidden, value->offset);
        syntax_add(checker->compiler, steps, assigning_store(checker, place, value));
        return flow_after(checker, steps, typing_reference(checker, place));
    }
    typing_note_change(checker, value, true);
    return typing_reference(checker, value);
}

static Node *gather(Checker *checker, const Routine *routine, const Node *syntax) {
    const Type *type = routine->tail.variable->type;
    Node *array = typing_node(checker, NODE_ARRAY, type, syntax->offset, NULL, NULL);
    for (size_t index = routine->parameters.count; index < syntax->list.count; index++) {
        Purpose buffer;
        const char *purpose = purpose_of(index, &buffer);
        Node *given = given_at(checker, syntax, index);
        typing_add(checker, array,
                   routine->tail.is_exposed
                       ? exposed_item(checker, exposed(checker, given, type->inner->inner, purpose))
                       : coerce_to(checker, typing_value(checker, given), type->inner, purpose));
    }
    return array;
}

static Node *begin_call(Checker *checker, Routine *routine, uint32_t offset) {
    Node *call = typing_node(checker, NODE_INVOKE, routine->result, offset, NULL, NULL);
    call->routine = routine;
    call->has_effects = routine->role != ROLE_PRIMITIVE;
    if (routine->takes_context) {
        uint32_t context = checker->routine->context;
        typing_add(checker, call,
                   context_inherited(context) == 0
                       ? syntax_integer(checker->compiler, offset, context)
                       : calling_function(checker, syntax_call(checker->compiler, offset, "vm",
                                                               "context", NULL, 0)));
    }
    return call;
}

/* f(a, b, c) is f(f(a, b), c), and f(a) is a. */
static Node *fold_left(Checker *checker, Routine *routine, const Node *syntax) {
    Node *result = NULL;
    for (size_t index = 0; index < syntax->list.count; index++) {
        compiler_descend(checker->unit, syntax->offset);
        Purpose buffer;
        Node *value = coerce_to(checker, typing_value(checker, given_at(checker, syntax, index)),
                                routine->result, purpose_of(index, &buffer));
        if (result != NULL) {
            Node *call = begin_call(checker, routine, syntax->offset);
            typing_add(checker, call, result);
            typing_add(checker, call, value);
            value = call;
        }
        result = value;
    }
    checker->compiler->depth -= (unsigned)syntax->list.count;
    return result;
}

static Node *invoke(Checker *checker, Routine *routine, Node *receiver, const Node *syntax) {
    checker_signature(routine);
    if (routine->folds && syntax->list.count > 0) {
        return fold_left(checker, routine, syntax);
    }
    size_t most = routine->parameters.count;
    if (syntax->list.count > most && routine->tail.variable == NULL) {
        CHECKER_REFUSE(checker, syntax, "expected at most %zu argument%s for \"%s\", found %zu",
                       most, most == 1 ? "" : "s", routine->name->text.bytes, syntax->list.count);
    }
    Node *call = begin_call(checker, routine, syntax->offset);
    if (receiver != NULL) {
        typing_add(checker, call, lend(checker, receiver, false));
    }
    for (size_t index = 0; index < most; index++) {
        add_argument(checker, call, syntax, index);
    }
    if (routine->tail.variable != NULL) {
        typing_add(checker, call, gather(checker, routine, syntax));
    }
    return call;
}

/* Functions that are part of the language */

static Node *only_argument(Checker *checker, const Node *call) {
    if (call->list.count != 1) {
        CHECKER_REFUSE(checker, call, "expected 1 argument for \"%s\", found %zu",
                       call->name->text.bytes, call->list.count);
    }
    return typing_value(checker, call->list.items[0]);
}

/* An array has the name of its elements. */
static Node *type_of(Checker *checker, const Node *call) {
    Compiler *compiler = checker->compiler;
    Node *value = only_argument(checker, call);
    if (value->type->kind == TYPE_OBJECT) {
        return CALLING_PRIMITIVE(checker, call->offset, "type_of", value);
    }
    const Type *type = model_innermost(value->type);
    type = type->kind == TYPE_OBJECT ? model_builtin(compiler, TYPE_OBJECT) : type;
    return syntax_string(compiler, call->offset, text_of(model_describe(compiler, type)));
}

static Node *initialized(Checker *checker, const Node *call) {
    Node *value = only_argument(checker, call);
    return value->type->kind == TYPE_OBJECT
               ? CALLING_PRIMITIVE(checker, call->offset, "is_initialized", value)
               : syntax_boolean(checker->compiler, call->offset, true);
}

static Node *reference_is_valid(Checker *checker, const Node *call) {
    Node *reference = typing_target(checker, only_argument(checker, call))->first;
    Node *node =
        typing_node(checker, NODE_OPERATION, model_builtin(checker->compiler, TYPE_BOOLEAN),
                    call->offset, reference, NULL);
    node->operation = OP_VALID;
    return node;
}

static const struct {
    char name[12];
    Node *(*check)(Checker *checker, const Node *call);
} intrinsics[] = {
    {"arg", indexing_argument},
    {"initialized", initialized},
    {"refvalid", reference_is_valid},
    {"typeof", type_of},
};

/* Finding what is called */

/* Inlined, its buffer would be on the C stack at every level of nested calls. */
NOINLINE static bool is_foreign(const Checker *checker, const Node *syntax) {
    const TypedOptions *options = checker->compiler->options;
    for (const char *const *name = options->host_functions; name != NULL && *name != NULL; name++) {
        if (strlen(*name) == syntax->text.length &&
            strncasecmp(*name, syntax->text.bytes, syntax->text.length) == 0) {
            return true;
        }
    }
    char path[PATH_MAX];
    return !options->reads_no_files && search_nearby(syntax->text, checker->unit->path, path);
}

static Node *foreign(Checker *checker, const Node *syntax) {
    if (syntax->space != NULL || checker->unit->is_library || !is_foreign(checker, syntax)) {
        imports_refuse(checker->unit, syntax, "routine");
    }
    Node *call = typing_node(checker, NODE_FOREIGN, model_builtin(checker->compiler, TYPE_STRING),
                             syntax->offset, NULL, NULL);
    call->text = syntax->text;
    call->is_quoted = syntax->is_quoted;
    for (size_t index = 0; index < syntax->list.count; index++) {
        Purpose buffer;
        Node *value = typing_value(checker, given_at(checker, syntax, index));
        typing_add(checker, call,
                   coerce_to(checker, value, call->type, purpose_of(index, &buffer)));
    }
    return call;
}

Node *calling_function(Checker *checker, Node *call) {
    Routine *caller = checker->routine;
    if (call->space == NULL && !call->is_quoted) {
        Routine *method = caller->self != NULL ? contracts_method(caller->class, call->name) : NULL;
        if (method != NULL) {
            return invoke(checker, method, checker_read(checker, caller->self, call->offset), call);
        }
        for (size_t index = 0; index < COUNT_OF(intrinsics); index++) {
            if (text_is(call->name->text, intrinsics[index].name) &&
                compiler_find(checker->compiler, &checker->unit->procedures, call->name) == NULL) {
                return intrinsics[index].check(checker, call);
            }
        }
    }
    Routine *routine = imports_routine(checker->unit, call);
    Node *known =
        routine != NULL ? invoke(checker, routine, NULL, call) : reflecting_call(checker, call);
    return known != NULL ? known : foreign(checker, call);
}

Node *calling_method(Checker *checker, Node *receiver, const Node *call) {
    Class *class = receiver->type->class;
    if (receiver->is_unassigned) {
        CHECKER_REFUSE(checker, receiver,
                       "expected an object, found \"%s\", which has no value here",
                       receiver->text.bytes);
    }
    Routine *method = class != NULL ? contracts_method(class, call->name) : NULL;
    if (method == NULL) {
        CHECKER_REFUSE(checker, call, "expected an object with the method \"%s\", found %s",
                       call->name->text.bytes, model_describe(checker->compiler, receiver->type));
    }
    return invoke(checker, method, receiver, call);
}

static Node *construct(Checker *checker, const Node *call, const Type *type) {
    if (call->name != NULL || call->list.count > 1 || type->kind == TYPE_VOID) {
        CHECKER_REFUSE(checker, call, "%s has no such factory", type->spelling->text.bytes);
    }
    return call->list.count == 0
               ? syntax_start(checker->compiler, call->offset, type)
               : coerce_cast(checker, typing_value(checker, call->list.items[0]), type);
}

/* `.space..name()` may also be a function. */
Node *calling_factory(Checker *checker, Node *call) {
    Compiler *compiler = checker->compiler;
    const Node *syntax = call->first;
    const Type *built_in = model_find_builtin(checker->unit, syntax);
    if (built_in != NULL) {
        return construct(checker, call, built_in);
    }
    if (syntax->space != NULL && call->name == NULL) {
        Routine *function = imports_routine(checker->unit, syntax);
        if (function != NULL) {
            return invoke(checker, function, NULL, call);
        }
    }
    const Class *class = model_resolve(checker->unit, syntax)->class;
    const Name *name = call->name != NULL ? call->name : compiler_name(compiler, text_of("*"));
    Routine *factory = compiler_find(compiler, &class->factories, name);
    if (factory == NULL) {
        CHECKER_REFUSE(checker, call, "%s has no factory \"%s\"", class->type->spelling->text.bytes,
                       name->text.bytes);
    }
    return invoke(checker, factory, NULL, call);
}
