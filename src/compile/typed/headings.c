/* Parsing a file's header, its classes and the headings of its routines, and the statements that
 * declare something about a routine. */
#include "compile/typed/grammar.h"

#include "module/context.h"

static Variable *new_variable(const Grammar *grammar, Name *name, Storage storage,
                              uint32_t offset) {
    Variable *variable = COMPILER_NEW(grammar->compiler, Variable);
    *variable = (Variable){name, storage, offset, .unit = grammar->unit};
    return variable;
}

static void define(const Grammar *grammar, const void *owner, const Name *name, uint32_t offset,
                   void *meaning) {
    if (compiler_find(grammar->compiler, owner, name) != NULL) {
        compiler_refuse(grammar->unit, offset, "\"%s\" is declared twice", name->text.bytes);
    }
    compiler_define(grammar->compiler, owner, name, meaning);
}

static Node *name_node(Grammar *grammar, const char *what) {
    uint32_t offset = grammar->token->offset;
    return syntax_name(grammar->compiler, offset, grammar_expect_name(grammar, what));
}

static bool is_exposed(const Grammar *grammar, const Name *name) {
    return compiler_find(grammar->compiler, &grammar->unit->exposed, name) != NULL;
}

/* Globals and constants */

static Variable *global(const Grammar *grammar, Name *name, uint32_t offset) {
    Unit *unit = grammar->unit;
    Variable *variable = compiler_find(grammar->compiler, &unit->globals, name);
    if (variable == NULL) {
        variable = new_variable(grammar, name, STORAGE_GLOBAL, offset);
        variable->is_public = is_exposed(grammar, name);
        compiler_define(grammar->compiler, &unit->globals, name, variable);
        VECTOR_PUSH(&grammar->compiler->heap, &unit->globals, variable);
    }
    return variable;
}

void headings_note_assignment(Grammar *grammar, Name *name, Node *value) {
    Routine *routine = grammar->routine;
    name->assigned_in = routine;
    Variable *variable = is_exposed(grammar, name)
                             ? global(grammar, name, routine->offset)
                             : compiler_find(grammar->compiler, &routine->shared, name);
    if (variable == NULL || variable->storage != STORAGE_GLOBAL) {
        return;
    }
    if (variable->assigners.count == 0 || VECTOR_LAST(&variable->assigners) != routine) {
        VECTOR_PUSH(&grammar->compiler->heap, &variable->assigners, routine);
    }
    const Node *known = variable->declaration;
    bool declares = value != NULL && value->kind == NODE_TYPE && grammar->scopes == 0;
    bool shows_type =
        value != NULL && (value->kind == NODE_CONSTANT || value->kind == NODE_FACTORY);
    if (known == NULL ? declares || shows_type : declares && known->kind != NODE_TYPE) {
        variable->declaration = value;
    }
}

/* One that is outside any block is known to the whole routine. It is known to the whole file if it
 * is exposed, or comes before the first heading. */
Node *headings_constant(Grammar *grammar) {
    Routine *routine = grammar->routine;
    Node *node = name_node(grammar, "the name of a constant");
    node->kind = NODE_DEFINE;
    node->name->assigned_in = routine;
    grammar_expect(grammar, TOKEN_EQUALS, "\"=\"");
    node->first = terms_expression(grammar);
    Variable *exposed = compiler_find(grammar->compiler, &routine->shared, node->name);
    if (grammar->scopes == 0 &&
        (routine->is_implicit || exposed != NULL || is_exposed(grammar, node->name))) {
        node->variable = global(grammar, node->name, node->offset);
    } else {
        node->variable = new_variable(grammar, node->name, STORAGE_CONSTANT, node->offset);
    }
    if (node->variable->declaration != NULL || node->variable->assigners.count > 0 ||
        (grammar->scopes == 0 && exposed != NULL && exposed != node->variable)) {
        compiler_refuse(grammar->unit, node->offset, "\"%s\" is declared twice",
                        node->name->text.bytes);
    }
    node->variable->storage = STORAGE_CONSTANT;
    node->variable->declaration = node->first;
    node->variable->home = routine;
    if (grammar->scopes == 0) {
        compiler_define(grammar->compiler, &routine->shared, node->name, node->variable);
    }
    return node;
}

/* ARG */

static void tail_parameter(Grammar *grammar, Parameter parameter) {
    parameter.variable = new_variable(grammar, compiler_hidden_name(grammar->compiler),
                                      STORAGE_REGISTER, grammar->token[-1].offset);
    grammar_expect(grammar, TOKEN_EQUALS, "\"=\" and a type");
    parameter.variable->declaration = terms_type(grammar);
    grammar->routine->tail = parameter;
}

static void parameter(Grammar *grammar) {
    Routine *routine = grammar->routine;
    Parameter parameter = {.is_optional = grammar_accept(grammar, TOKEN_QUESTION)};
    parameter.is_exposed =
        grammar->token[1].kind != TOKEN_EQUALS && grammar_accept_word(grammar, "expose");
    if (grammar_accept(grammar, TOKEN_ELLIPSIS)) {
        tail_parameter(grammar, parameter);
        return;
    }
    parameter.is_optional |= grammar_accept(grammar, TOKEN_QUESTION);
    const Node *name = name_node(grammar, "the name of an argument");
    name->name->assigned_in = routine;
    parameter.variable = new_variable(grammar, name->name, STORAGE_REGISTER, name->offset);
    define(grammar, &routine->parameters, name->name, name->offset, parameter.variable);
    grammar_expect(grammar, TOKEN_EQUALS, "\"=\" and a type or a default");
    Node *value = terms_expression(grammar);
    if (value->kind == NODE_TYPE) {
        parameter.variable->declaration = value;
    } else {
        parameter.fallback = value;
        parameter.is_optional = true;
    }
    VECTOR_PUSH(&grammar->compiler->heap, &routine->parameters, parameter);
}

Node *headings_arguments(Grammar *grammar) {
    if (grammar->has_arguments || grammar->scopes > 0) {
        compiler_refuse(grammar->unit, grammar->token[-1].offset,
                        "a routine can have only one \"arg\", and not inside a block");
    }
    grammar->has_arguments = true;
    if (!grammar_at_end(grammar)) {
        do {
            parameter(grammar);
        } while (grammar->routine->tail.variable == NULL && grammar_accept(grammar, TOKEN_COMMA));
    }
    return grammar_node(grammar, NODE_SEQUENCE);
}

/* NUMERIC */

static uint32_t numeric_amount(Grammar *grammar, int64_t least, int64_t most) {
    if (!grammar_at(grammar, TOKEN_INTEGER)) {
        grammar_expected(grammar, "a whole number or \"inherited\"");
    }
    const Node *amount = terms_literal(grammar);
    if (amount->type->kind != TYPE_INT || amount->integer < least || amount->integer > most) {
        compiler_refuse(grammar->unit, amount->offset, "expected a number from %d to %d",
                        (int)least, (int)most);
    }
    return (uint32_t)amount->integer;
}

static void numeric_flag(Grammar *grammar, uint32_t *context) {
    static const struct {
        char setting[9], off[11], on[12];
        uint32_t flag;
    } flags[] = {
        {"form", "scientific", "engineering", CONTEXT_ENGINEERING},
        {"case", "lower", "upper", CONTEXT_UPPER_CASE},
        {"standard", "common", "classic", CONTEXT_CLASSIC},
    };
    for (size_t index = 0; index < COUNT_OF(flags); index++) {
        if (grammar_accept_word(grammar, flags[index].setting)) {
            uint32_t inherits = flags[index].flag << CONTEXT_INHERITS_SHIFT;
            *context &= ~(flags[index].flag | inherits);
            if (grammar_accept_word(grammar, flags[index].on)) {
                *context |= flags[index].flag;
            } else if (grammar_accept_word(grammar, "inherited")) {
                *context |= inherits;
            } else if (!grammar_accept_word(grammar, flags[index].off)) {
                grammar_expected(grammar, compiler_format(grammar->compiler,
                                                          "\"%s\", \"%s\" or \"inherited\"",
                                                          flags[index].off, flags[index].on)
                                              ->text.bytes);
            }
            return;
        }
    }
    grammar_expected(grammar, "\"digits\", \"fuzz\", \"form\", \"case\" or \"standard\"");
}

/* It holds for the whole routine, wherever it stands. */
Node *headings_numeric(Grammar *grammar) {
    uint32_t *context = &grammar->routine->context;
    do {
        if (grammar_accept_word(grammar, "digits")) {
            *context &= ~(uint32_t)CONTEXT_DIGITS;
            if (!grammar_accept_word(grammar, "inherited")) {
                *context |= numeric_amount(grammar, 1, CONTEXT_DIGITS);
            }
        } else if (grammar_accept_word(grammar, "fuzz")) {
            *context &= ~(uint32_t)CONTEXT_FUZZ;
            *context |= grammar_accept_word(grammar, "inherited")
                            ? CONTEXT_FUZZ
                            : numeric_amount(grammar, 0, (CONTEXT_FUZZ >> CONTEXT_FUZZ_SHIFT) - 1)
                                  << CONTEXT_FUZZ_SHIFT;
        } else {
            numeric_flag(grammar, context);
        }
    } while (!grammar_at_end(grammar));
    return grammar_node(grammar, NODE_SEQUENCE);
}

/* Routines */

static Routine *begin_routine(Grammar *grammar, Name *name, Role role, const Token *first) {
    Routine *routine = grammar->routine = COMPILER_NEW(grammar->compiler, Routine);
    bool is_classic = (grammar->unit->options & OPTION_CLASSIC_NUMBERS) != 0;
    *routine = (Routine){
        .name = name,
        .role = role,
        .offset = first->offset,
        .line = first->line,
        .end = first->end,
        .unit = grammar->unit,
        .class = grammar->class,
        .context = CONTEXT_DEFAULT | (is_classic ? CONTEXT_CLASSIC : 0),
    };
    grammar->has_arguments = false;
    return routine;
}

static void routine_body(Grammar *grammar) {
    Routine *routine = grammar->routine;
    routine->body = grammar_node(grammar, NODE_SCOPE);
    clauses_read(grammar, routine->body);
    if (!grammar_at_end(grammar) && !headings_is_at_heading(grammar)) {
        grammar_expected(grammar, "a statement");
    }
    for (size_t index = 0; index < routine->parameters.count; index++) {
        Parameter *parameter = &routine->parameters.items[index];
        parameter->is_touched = parameter->variable->name->touched_in == routine;
    }
    uint32_t digits = routine->context & CONTEXT_DIGITS;
    uint32_t fuzz = routine->context & CONTEXT_FUZZ;
    if (digits != 0 && fuzz != CONTEXT_FUZZ && fuzz >> CONTEXT_FUZZ_SHIFT >= digits) {
        compiler_refuse(grammar->unit, routine->offset,
                        "this routine's numeric fuzz must be less than its digits");
    }
    routine->is_abstract = grammar->class != NULL && grammar->class->is_interface &&
                           routine->body->list.count == grammar->has_arguments;
}

/* A method is "ns..class.name". Factories and matches are plain routines, so have no such period.
 */
static void add_routine(Grammar *grammar, Routine *routine) {
    Compiler *compiler = grammar->compiler;
    Unit *unit = grammar->unit;
    Class *class = routine->class;
    const char *name = routine->name->text.bytes;
    Routines *list = &unit->procedures;
    if (class == NULL) {
        routine->full_name = compiler_format(compiler, "%s..%s", unit->space->text.bytes, name);
        routine->is_public = is_exposed(grammar, routine->name);
    } else {
        Role role = routine->role;
        list = role == ROLE_METHOD    ? &class->methods
               : role == ROLE_FACTORY ? &class->factories
                                      : &class->matches;
        const char *mark = role == ROLE_METHOD ? "." : role == ROLE_FACTORY ? ":" : ":match:";
        routine->full_name =
            compiler_format(compiler, "%s%s%s", class->full_name->text.bytes, mark, name);
        routine->is_public = role == ROLE_FACTORY;
    }
    define(grammar, list, routine->name, routine->offset, routine);
    VECTOR_PUSH(&compiler->heap, list, routine);
    VECTOR_PUSH(&compiler->heap, &unit->routines, routine);
}

static void routine(Grammar *grammar, Name *name, Role role, const Token *first) {
    Routine *routine = begin_routine(grammar, name, role, first);
    if (role != ROLE_FACTORY && grammar_accept(grammar, TOKEN_EQUALS)) {
        routine->result_syntax = terms_type(grammar);
    }
    if (grammar_accept_word(grammar, "expose")) {
        do {
            const Node *exposed = name_node(grammar, "the name of a variable");
            exposed->name->assigned_in = routine;
            compiler_define(grammar->compiler, &routine->shared, exposed->name,
                            global(grammar, exposed->name, exposed->offset));
            grammar_accept(grammar, TOKEN_PERIOD);
        } while (!grammar_at_end(grammar));
    }
    grammar_expect_end(grammar);
    routine->end = grammar->token[-1].end;
    add_routine(grammar, routine);
    routine_body(grammar);
    if (role == ROLE_FACTORY && grammar->class->is_interface && !routine->is_abstract) {
        compiler_refuse(grammar->unit, routine->offset,
                        "an interface's factory cannot have a body");
    }
}

/* Classes */

static void attribute(Grammar *grammar, Class *class) {
    if (class->is_interface) {
        grammar_expected(grammar, "a method or factory");
    }
    const Node *name = name_node(grammar, "an attribute, method or factory");
    Variable *variable = new_variable(grammar, name->name, STORAGE_ATTRIBUTE, name->offset);
    grammar_expect(grammar, TOKEN_EQUALS, "\"=\" and a type");
    variable->declaration = terms_type(grammar);
    if (grammar_is_word(grammar->token, "with")) {
        compiler_refuse(grammar->unit, grammar->token->offset,
                        "\"with register\" is not supported: it describes cREXX's own machine");
    }
    grammar_expect_end(grammar);
    define(grammar, &class->attributes, name->name, name->offset, variable);
    VECTOR_PUSH(&grammar->compiler->heap, &class->attributes, variable);
}

static void class(Grammar *grammar, Name *name, bool is_interface, const Token *first) {
    Compiler *compiler = grammar->compiler;
    Unit *unit = grammar->unit;
    Class *class = grammar->class = COMPILER_NEW(compiler, Class);
    *class = (Class){
        .name = name,
        .full_name = compiler_format(compiler, "%s..%s", unit->space->text.bytes, name->text.bytes),
        .offset = first->offset,
        .unit = unit,
        .is_interface = is_interface,
    };
    class->type = model_class_type(compiler, class);
    if (class->type->class != class) {
        compiler_refuse(unit, class->offset, "\"%s\" is declared twice",
                        class->full_name->text.bytes);
    }
    compiler_define(compiler, &unit->classes, name, class);
    VECTOR_PUSH(&compiler->heap, &unit->classes, class);
    if (!is_interface && grammar_accept_word(grammar, "implements")) {
        do {
            Node *interface = terms_type(grammar);
            VECTOR_PUSH(&compiler->heap, &class->interface_syntax, interface);
        } while (grammar_accept(grammar, TOKEN_COMMA) || !grammar_at_end(grammar));
    }
    grammar_expect_end(grammar);
    for (grammar_skip_ends(grammar); !grammar_at_end(grammar) && !headings_is_at_heading(grammar);
         grammar_skip_ends(grammar)) {
        attribute(grammar, class);
    }
}

/* Files */

static const Token *heading_keyword(const Grammar *grammar) {
    const Token *token = grammar->token;
    if ((token->kind != TOKEN_NAME && token->kind != TOKEN_STAR) || token[1].kind != TOKEN_COLON) {
        return NULL;
    }
    for (token += 2; token->kind == TOKEN_END_OF_CLAUSE; token++) {
    }
    return token;
}

bool headings_is_at_heading(const Grammar *grammar) {
    return heading_keyword(grammar) != NULL;
}

static void declaration(Grammar *grammar) {
    const Token *first = grammar->token;
    bool is_named = first->kind == TOKEN_NAME;
    Name *name = is_named ? first->name : compiler_name(grammar->compiler, text_of("*"));
    const Class *owner = grammar->class;
    grammar->token = heading_keyword(grammar);
    if (is_named && grammar_accept_word(grammar, "procedure")) {
        grammar->class = NULL;
        routine(grammar, name, ROLE_PROCEDURE, first);
    } else if (is_named && grammar_accept_word(grammar, "class")) {
        class(grammar, name, false, first);
    } else if (is_named && grammar_accept_word(grammar, "interface")) {
        class(grammar, name, true, first);
    } else if (is_named && owner != NULL && grammar_accept_word(grammar, "method")) {
        routine(grammar, name, ROLE_METHOD, first);
    } else if (owner != NULL && grammar_accept_word(grammar, "factory")) {
        routine(grammar, name, ROLE_FACTORY, first);
    } else if (owner != NULL && !owner->is_interface && grammar_accept_word(grammar, "match")) {
        routine(grammar, name, ROLE_MATCH, first);
    } else {
        grammar_expected(grammar, owner == NULL ? "\"procedure\", \"class\" or \"interface\""
                                  : is_named    ? "\"method\", \"factory\" or \"procedure\""
                                                : "\"factory\"");
    }
}

Node *headings_import(Grammar *grammar) {
    do {
        Node *space = name_node(grammar, "the name of a namespace");
        VECTOR_PUSH(&grammar->compiler->heap, &grammar->unit->imports, space);
    } while (grammar_accept(grammar, TOKEN_COMMA) || !grammar_at_end(grammar));
    return grammar_node(grammar, NODE_SEQUENCE);
}

static void namespace(Grammar *grammar) {
    Unit *unit = grammar->unit;
    unit->space = grammar_expect_name(grammar, "the name of a namespace");
    if (grammar_accept_word(grammar, "expose")) {
        do {
            Node *exposed = name_node(grammar, "a name to expose");
            compiler_define(grammar->compiler, &unit->exposed, exposed->name, exposed);
            VECTOR_PUSH(&grammar->compiler->heap, &unit->exposed, exposed);
        } while (grammar_accept(grammar, TOKEN_COMMA) || !grammar_at_end(grammar));
    }
    grammar_expect_end(grammar);
}

/* Without a NAMESPACE it is the file's name, less what would confuse a full name. */
static Name *default_space(const Unit *unit) {
    Text base = bundle_name_of_path(unit->path);
    char *name = heap_allocate(&unit->compiler->heap, base.length + 1);
    for (size_t index = 0; index < base.length; index++) {
        name[index] = base.bytes[index] == '.' ? '_' : base.bytes[index];
    }
    return compiler_name(unit->compiler, (Text){name, base.length});
}

static void header(Grammar *grammar) {
    Unit *unit = grammar->unit;
    if ((unit->options & (OPTION_LEVEL_C | OPTION_OTHER_LEVEL)) != 0) {
        compiler_refuse(unit, 0, "of cREXX's levels, only levelb and levelc are supported");
    }
    for (grammar_skip_ends(grammar); grammar->token[1].kind == TOKEN_NAME;
         grammar_skip_ends(grammar)) {
        if (grammar_accept_word(grammar, "import")) {
            headings_import(grammar);
        } else if (unit->space == NULL && grammar_accept_word(grammar, "namespace")) {
            namespace(grammar);
        } else {
            break;
        }
    }
    if (unit->space == NULL) {
        unit->space = default_space(unit);
    }
    if ((unit->options & OPTION_LEVEL_B) == 0) {
        Node *library =
            syntax_name(grammar->compiler, 0, compiler_name(grammar->compiler, text_of("rxfnsb")));
        VECTOR_PUSH(&grammar->compiler->heap, &unit->imports, library);
    }
}

static bool only_declares(const Node *body) {
    for (size_t index = 0; index < body->list.count; index++) {
        const Node *statement = body->list.items[index];
        if (statement->kind != NODE_DEFINE &&
            (statement->kind != NODE_SEQUENCE || statement->list.count > 0)) {
            return false;
        }
    }
    return true;
}

/* What is exposed and is no routine or class is a global. */
static void settle_globals(const Grammar *grammar) {
    Unit *unit = grammar->unit;
    for (size_t index = 0; index < unit->exposed.count; index++) {
        const Node *exposed = unit->exposed.items[index];
        Variable *variable = compiler_find(grammar->compiler, &unit->globals, exposed->name);
        if (compiler_find(grammar->compiler, &unit->procedures, exposed->name) == NULL &&
            compiler_find(grammar->compiler, &unit->classes, exposed->name) == NULL) {
            global(grammar, exposed->name, exposed->offset);
        } else if (variable != NULL) {
            variable->is_public = false;
        }
    }
}

void headings_read(Unit *unit) {
    Compiler *compiler = unit->compiler;
    Tokens tokens = {0};
    Grammar grammar;
    grammar_start(&grammar, unit, &tokens);
    header(&grammar);
    Name *main = compiler_name(compiler, text_of("main"));
    Routine *opening = begin_routine(&grammar, main, ROLE_PROCEDURE, grammar.token);
    opening->is_implicit = true;
    routine_body(&grammar);
    if (!only_declares(opening->body)) {
        add_routine(&grammar, opening);
    }
    while (!grammar_at_end(&grammar)) {
        declaration(&grammar);
    }
    unit->main = compiler_find(compiler, &unit->procedures, main);
    settle_globals(&grammar);
    VECTOR_FREE(&compiler->heap, &tokens);
}
