/* The routines that no source spells out: gates, signal handlers, and interfaces' factories.
 *
 * Each factory of an interface adds two hidden methods to it, one to score a class and one to make
 * an object. So the factory can ask whatever classes are linked, even later ones. */
#include "compile/typed/generator.h"

#include "base/signals.h"
#include "compile/typed/checker.h"
#include "compile/typed/scanner.h"
#include "module/context.h"

/* A routine with the place of another, in which trees can be checked. */
typedef struct {
    Routine routine;
    Checker checker;
    Enclosure enclosure;
} Shell;

static void open_shell(Shell *shell, Unit *unit, const Routine *model) {
    shell->routine = (Routine){.offset = model->offset,
                               .line = model->line,
                               .end = model->end,
                               .unit = unit,
                               .context = model->context};
    shell->routine.body = syntax_node(unit->compiler, NODE_SCOPE, model->offset, NULL, NULL);
    shell->checker = checker_start(&shell->routine);
    checker_open(&shell->checker, &shell->enclosure, shell->routine.body);
}

/* Gates */

static bool is_words(const Variable *variable) {
    const Type *type = variable->type;
    return type->kind == TYPE_ARRAY && type->low == 1 && type->inner->kind == TYPE_STRING;
}

static bool has_gate(const Routine *routine) {
    const Variable *tail = routine->tail.variable;
    bool is_plain = (model_is_scalar(routine->result) || routine->result->kind == TYPE_VOID) &&
                    (tail == NULL || model_is_scalar(tail->type->inner));
    for (size_t index = 0; index < routine->parameters.count; index++) {
        is_plain &= model_is_scalar(routine->parameters.items[index].variable->type);
    }
    return is_plain;
}

static Node *all_arguments(Checker *checker, const char *primitive) {
    return calling_function(checker, syntax_call(checker->compiler, checker->routine->offset, "vm",
                                                 primitive, NULL, 0));
}

static void add_refusal(Checker *checker, Node *test, const Name *message) {
    Compiler *compiler = checker->compiler;
    Node *raise =
        CALLING_PRIMITIVE(checker, test->offset, "raise",
                          syntax_integer(compiler, test->offset, SIGNAL_INVALID_ARGUMENTS),
                          syntax_string(compiler, test->offset, message->text));
    syntax_add(compiler, checker->scope,
               syntax_if(compiler, test, syntax_evaluate(compiler, raise)));
}

static void add_parameter(Checker *checker, Node *call, size_t index) {
    Compiler *compiler = checker->compiler;
    const Parameter *parameter = &call->routine->parameters.items[index];
    const Variable *variable = parameter->variable;
    uint32_t offset = call->offset;
    Node *number = syntax_integer(compiler, offset, (int64_t)index + 1);
    Node *is_given = CALLING_PRIMITIVE(checker, offset, "has_argument", number);
    Node *value = coerce_to(checker, CALLING_PRIMITIVE(checker, offset, "argument", number),
                            variable->type, "");
    if (parameter->is_optional) {
        Node *held = assigning_hold(checker, checker->scope,
                                    variable->presence != NULL
                                        ? syntax_start(compiler, offset, variable->type)
                                        : parameter->fallback);
        syntax_add(compiler, checker->scope,
                   syntax_if(compiler, is_given, assigning_store(checker, held, value)));
        value = held;
    } else {
        add_refusal(checker, typing_node(checker, NODE_NOT, is_given->type, offset, is_given, NULL),
                    compiler_format(compiler, "%s needs argument %zu, \"%s\"",
                                    call->routine->name->text.bytes, index + 1,
                                    variable->name->text.bytes));
    }
    typing_add(checker, call,
               parameter->is_lent
                   ? typing_node(checker, NODE_LEND, value->type, offset, value, NULL)
                   : value);
    if (variable->presence != NULL) {
        typing_add(checker, call, is_given);
    }
}

/* DO i = 1 TO count - fixed; rest[i] = argument(i + fixed); END */
static Node *gather_rest(Checker *checker, const Routine *routine) {
    Compiler *compiler = checker->compiler;
    uint32_t offset = routine->offset;
    Node *fixed = syntax_integer(compiler, offset, (int64_t)routine->parameters.count);
    if (fixed->integer == 0 && is_words(routine->tail.variable)) {
        return all_arguments(checker, "arguments");
    }
    Node *rest = assigning_hold(checker, checker->scope,
                                syntax_start(compiler, offset, routine->tail.variable->type));
    Name *index = compiler_hidden_name(compiler);
    Node *number =
        syntax_node(compiler, NODE_INFIX, offset, syntax_name(compiler, offset, index), fixed);
    number->operation = TOKEN_PLUS;
    Node *element = syntax_add(compiler, syntax_node(compiler, NODE_INDEX, offset, rest, NULL),
                               syntax_name(compiler, offset, index));
    Node *loop = syntax_node(compiler, NODE_LOOP, offset, NULL, NULL);
    loop->loop = COMPILER_NEW(compiler, Loop);
    *loop->loop = (Loop){
        .control = syntax_name(compiler, offset, index),
        .start = syntax_integer(compiler, offset, 1),
        .limit = operators_infix(checker, TOKEN_MINUS, all_arguments(checker, "argument_count"),
                                 fixed, offset),
        .body = syntax_add(compiler, syntax_node(compiler, NODE_SCOPE, offset, NULL, NULL),
                           syntax_node(compiler, NODE_ASSIGN, offset, element,
                                       SYNTAX_CALL(compiler, offset, "vm", "argument", number))),
    };
    syntax_add(compiler, checker->scope, flow_statement(checker, loop));
    return rest;
}

/* A program may take its words as one array, and need not take them at all. */
static Node *gate_call(Checker *checker, Routine *routine, bool is_program) {
    Compiler *compiler = checker->compiler;
    size_t count = routine->parameters.count;
    Node *call = typing_node(checker, NODE_INVOKE, routine->result, routine->offset, NULL, NULL);
    call->routine = routine;
    if (is_program && count == 1 && routine->tail.variable == NULL &&
        is_words(routine->parameters.items[0].variable)) {
        const Parameter *parameter = &routine->parameters.items[0];
        Node *words = all_arguments(checker, "arguments");
        typing_add(checker, call,
                   parameter->is_lent
                       ? typing_node(checker, NODE_LEND, words->type, call->offset, words, NULL)
                       : words);
        if (parameter->variable->presence != NULL) {
            typing_add(checker, call, syntax_boolean(compiler, call->offset, true));
        }
        return call;
    }
    if (!has_gate(routine)) {
        CHECKER_REFUSE(checker, call,
                       "expected .string[], or numbers and strings, as the arguments of \"main\"");
    }
    if (routine->tail.variable == NULL && (!is_program || count > 0)) {
        Node *most = syntax_integer(compiler, call->offset, (int64_t)count);
        add_refusal(checker,
                    operators_compare(checker, RELATION_GREATER,
                                      all_arguments(checker, "argument_count"), most),
                    compiler_format(compiler, "%s takes at most %zu argument%s",
                                    routine->name->text.bytes, count, count == 1 ? "" : "s"));
    }
    for (size_t index = 0; index < count; index++) {
        add_parameter(checker, call, index);
    }
    if (routine->tail.variable != NULL) {
        typing_add(checker, call, gather_rest(checker, routine));
    }
    return call;
}

static void gate(Generator *generator, Routine *routine, Text name) {
    Compiler *compiler = generator->compiler;
    Shell shell;
    open_shell(&shell, generator->unit,
               routine != NULL ? routine : &(Routine){.line = 1, .context = CONTEXT_DEFAULT});
    Node *body = shell.routine.body;
    Node *finish = syntax_node(compiler, NODE_EXIT, body->offset, NULL, NULL);
    if (routine != NULL) {
        Node *call = gate_call(&shell.checker, routine, name.length == 0);
        if (routine->result->kind == TYPE_VOID) {
            syntax_add(compiler, body, syntax_evaluate(compiler, call));
        } else {
            finish->first = coerce_to_kind(&shell.checker, call, TYPE_STRING);
        }
    }
    checker_close(&shell.checker);
    generator_begin(generator, &shell.routine, name, ROUTINE_GATE, NULL);
    syntax_add(compiler, body, finish);
    execute_body(generator);
    generator_end(generator);
}

void glue_gates(Generator *generator) {
    const Unit *unit = generator->unit;
    gate(generator, unit->main, text_of(""));
    for (size_t index = 0; index < unit->procedures.count; index++) {
        Routine *routine = unit->procedures.items[index];
        if (routine->is_public && has_gate(routine)) {
            Text name = routine->name->text;
            char *upper = heap_allocate(&generator->compiler->heap, name.length);
            for (size_t at = 0; at < name.length; at++) {
                upper[at] = text_upper(name.bytes[at]);
            }
            gate(generator, routine, (Text){upper, name.length});
        }
    }
}

/* Handlers */

const Name *glue_handler_name(const Generator *generator, const Name *procedure) {
    return compiler_format(generator->compiler, "%s..on:%s", generator->unit->space->text.bytes,
                           procedure->text.bytes);
}

void glue_handler(Generator *generator, const Node *handler) {
    uint32_t offset = handler->offset;
    Shell shell;
    open_shell(&shell, generator->unit,
               &(Routine){.offset = offset,
                          .line = handler->line,
                          .end = handler->end,
                          .context = CONTEXT_DEFAULT});
    Node *resumption =
        typing_value(&shell.checker, SYNTAX_CALL(generator->compiler, offset, "rxfnsb",
                                                 "_resumption", handler->first));
    checker_close(&shell.checker);
    generator_begin(generator, &shell.routine, glue_handler_name(generator, handler->name)->text,
                    ROUTINE_HANDLER, NULL);
    GENERATE(generator, OP_RESUME, offset, .a = evaluate_to(generator, resumption, GENERATOR_ANY));
    generator_end(generator);
}

/* Factories */

static Text hidden_method(const Generator *generator, const Class *owner, const Routine *factory,
                          const char *job) {
    const Class *interface = factory->class;
    return compiler_format(generator->compiler, "%s.%s:%s:%s:%s", owner->full_name->text.bytes, job,
                           interface->unit->space->text.bytes, interface->name->text.bytes,
                           factory->name->text.bytes)
        ->text;
}

/* Calls with the running routine's own parameters, from `first`, and perhaps with a receiver. */
static void forward(Generator *generator, Text callee, uint32_t receiver, uint32_t first,
                    uint32_t result) {
    Builder *builder = generator->builder;
    uint32_t offset = generator->routine->offset;
    if (receiver != OPERAND_ABSENT) {
        GENERATE(generator, OP_LEND, offset,
                 .a = GENERATOR_LIST(generator, USE_ENCODE(USE_REGISTER, receiver)));
    }
    size_t mark = builder_open_list(builder);
    for (uint32_t own = first; own < generator->registers.count; own++) {
        RegisterKind kind = generator->registers.items[own].kind;
        if (kind == REGISTER_LENT) {
            GENERATE(generator, OP_LEND, offset,
                     .a = GENERATOR_LIST(generator, USE_ENCODE(USE_REGISTER, own)));
        } else if (kind == REGISTER_PARAMETER) {
            builder_add_item(builder, USE_ENCODE(USE_REGISTER, own));
        }
    }
    uint32_t list = builder_close_list(builder, mark);
    GENERATE(generator, OP_INVOKE, offset, .a = result, .b = builder_intern(builder, callee),
             .c = list);
}

/* One of the two methods. A class with no `body` for it scores one. */
static void provide(Generator *generator, const Routine *own, const Routine *factory,
                    const char *job, const Type *result, const Routine *body) {
    const Class *class = own->class;
    generator_begin(generator, own, hidden_method(generator, class, factory, job),
                    class->is_interface ? ROUTINE_ABSTRACT : ROUTINE_METHOD, result);
    generator_register(generator, NULL, class->type, REGISTER_LENT);
    uint32_t first = generator_parameters(generator, own);
    uint32_t use = generator_integer(generator, 1);
    if (body != NULL) {
        uint32_t answer = generator_temporary(generator, result);
        forward(generator, body->full_name->text, OPERAND_ABSENT, first, answer);
        use = USE_ENCODE(USE_LAST, answer);
    }
    GENERATE(generator, OP_GIVE, own->offset, .a = use);
    generator_end(generator);
}

/* The highest score above zero wins, and of equals the first by name. */
static void choose_provider(Generator *generator, const Routine *factory, uint32_t chosen) {
    Compiler *compiler = generator->compiler;
    const Class *interface = factory->class;
    const Type *integer = model_builtin(compiler, TYPE_INT);
    uint32_t offset = factory->offset;
    uint32_t all =
        generator_temporary(generator, model_array(compiler, interface->type, 1, TYPES_UNBOUNDED));
    uint32_t next = generator_temporary(generator, interface->type);
    uint32_t index = generator_temporary(generator, integer);
    uint32_t score = generator_temporary(generator, integer);
    uint32_t best = generator_temporary(generator, integer);
    uint32_t test = generator_temporary(generator, integer);
    uint32_t zero = generator_integer(generator, 0);
    Jumps done = NO_JUMPS;
    Jumps again = NO_JUMPS;
    GENERATE(generator, OP_PROVIDERS, offset, .a = all,
             .b = generator_name(generator, interface->full_name));
    all = USE_ENCODE(USE_REGISTER, all);
    uint32_t top = builder_position(generator->builder);
    GENERATE(generator, OP_COUNT, offset, .a = test, .b = GENERATOR_LIST(generator, all));
    GENERATE(generator, OP_INT_COMPARE, offset, .mode = RELATION_EQUAL, .a = test,
             .b = USE_ENCODE(USE_REGISTER, index), .c = USE_ENCODE(USE_LAST, test));
    GENERATE_JUMP(generator, &done, OP_JUMP_IF, offset, .a = USE_ENCODE(USE_LAST, test));
    GENERATE(generator, OP_INT_ADD, offset, .a = index, .b = USE_ENCODE(USE_REGISTER, index),
             .c = generator_integer(generator, 1));
    GENERATE(generator, OP_GET, offset, .a = next,
             .b = GENERATOR_LIST(generator, all, USE_ENCODE(USE_REGISTER, index)));
    forward(generator, hidden_method(generator, interface, factory, "match"), next, 0, score);
    GENERATE(generator, OP_INT_COMPARE, offset, .mode = RELATION_GREATER, .a = test,
             .b = USE_ENCODE(USE_REGISTER, score), .c = USE_ENCODE(USE_REGISTER, best));
    GENERATE_JUMP(generator, &again, OP_JUMP_IF, offset, .mode = 1,
                  .a = USE_ENCODE(USE_LAST, test));
    GENERATE(generator, OP_COPY, offset, .a = best, .b = USE_ENCODE(USE_LAST, score));
    GENERATE(generator, OP_COPY, offset, .a = chosen, .b = USE_ENCODE(USE_LAST, next));
    GENERATE_JUMP(generator, &again, OP_JUMP, offset, .mode = 0);
    generator_aim(generator, again, top);
    generator_land(generator, done);
    Jumps found = NO_JUMPS;
    GENERATE(generator, OP_INT_COMPARE, offset, .mode = RELATION_GREATER, .a = test,
             .b = USE_ENCODE(USE_REGISTER, best), .c = zero);
    GENERATE_JUMP(generator, &found, OP_JUMP_IF, offset, .a = USE_ENCODE(USE_LAST, test));
    generator_raise(generator, offset, SIGNAL_FUNCTION_NOT_FOUND,
                    compiler_format(compiler, "no class that implements %s accepts these arguments",
                                    interface->type->spelling->text.bytes)
                        ->text.bytes);
    generator_land(generator, found);
}

static void interface_factory(Generator *generator, const Routine *factory) {
    const Class *interface = factory->class;
    provide(generator, factory, factory, "match", model_builtin(generator->compiler, TYPE_INT),
            NULL);
    provide(generator, factory, factory, "make", interface->type, NULL);
    generator_begin(generator, factory, factory->full_name->text, ROUTINE_PUBLIC, interface->type);
    generator_parameters(generator, factory);
    uint32_t chosen = generator_temporary(generator, interface->type);
    uint32_t made = generator_temporary(generator, interface->type);
    choose_provider(generator, factory, chosen);
    forward(generator, hidden_method(generator, interface, factory, "make"), chosen, 0, made);
    GENERATE(generator, OP_GIVE, factory->offset, .a = USE_ENCODE(USE_LAST, made));
    generator_end(generator);
}

void glue_factories(Generator *generator, const Class *class) {
    const Compiler *compiler = generator->compiler;
    for (size_t index = 0; class->is_interface && index < class->factories.count; index++) {
        interface_factory(generator, class->factories.items[index]);
    }
    for (size_t index = 0; index < class->interfaces.count; index++) {
        const Class *interface = class->interfaces.items[index];
        for (size_t member = 0; member < interface->factories.count; member++) {
            const Routine *factory = interface->factories.items[member];
            const Routine *own = compiler_find(compiler, &class->factories, factory->name);
            provide(generator, own, factory, "match", model_builtin(compiler, TYPE_INT),
                    compiler_find(compiler, &class->matches, factory->name));
            provide(generator, own, factory, "make", interface->type, own);
        }
    }
}
