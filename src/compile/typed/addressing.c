/* ADDRESS, and clauses that are commands. They become calls on stdlib/_rxsysb/address.crexx. */
#include "compile/typed/statements.h"

static const char keywords[] = " input output error expose sandbox ";

/* In the order of the bits of _command.connect(). */
typedef enum {
    REDIRECT_INPUT,
    REDIRECT_OUTPUT,
    REDIRECT_ERROR,
    REDIRECT_COUNT
} Redirect;

/* A variable that the command may name. */
typedef struct {
    Name *name;
    uint32_t offset;
    const char *method; /* That gives a scalar to the command. */
    bool is_array;
    bool is_exposed;
} Anchor;

typedef struct {
    Compiler *compiler;
    uint32_t offset;
    Text environment;
    Node *text;
    Node *redirects[REDIRECT_COUNT];
    VECTOR(Anchor) anchors;

    /* While it is lowered. */
    Name *object;
    Node *sequence;
} Command;

/* Lowering */

static Node *object(const Command *command) {
    return syntax_name(command->compiler, command->offset, command->object);
}

/* Either argument may be null. */
static Node *ask(const Command *command, const char *method, Node *first, Node *second) {
    Compiler *compiler = command->compiler;
    Node *call = syntax_node(compiler, NODE_METHOD, command->offset, object(command), NULL);
    call->name = compiler_name(compiler, text_of(method));
    if (first != NULL) {
        syntax_add(compiler, call, first);
    }
    return second != NULL ? syntax_add(compiler, call, second) : call;
}

static void perform(const Command *command, Node *call) {
    syntax_add(command->compiler, command->sequence, syntax_evaluate(command->compiler, call));
}

static Node *assignment(Compiler *compiler, Name *name, Node *value) {
    return syntax_node(compiler, NODE_ASSIGN, value->offset,
                       syntax_name(compiler, value->offset, name), value);
}

static Name *rc(Compiler *compiler) {
    return compiler_name(compiler, text_of("rc"));
}

/* What merely looks like an anchor is left as it is. */
static void bind(Checker *checker, const Command *command, const Anchor *anchor) {
    Compiler *compiler = command->compiler;
    Variable *variable = checker_find(checker, anchor->name);
    const Type *type = variable != NULL ? checker_type_of(variable) : NULL;
    if (type == NULL && anchor->is_exposed) {
        CHECKER_REFUSE(checker, anchor, "EXPOSE names \"%s\", which is not a variable",
                       anchor->name->text.bytes);
    }
    bool is_array = type != NULL && type->kind == TYPE_ARRAY;
    if (anchor->is_exposed ||
        (type != NULL && (anchor->is_array ? is_array : model_is_scalar(type)))) {
        perform(command, ask(command, is_array ? "bind_array" : anchor->method,
                             syntax_string(compiler, anchor->offset, anchor->name->text),
                             syntax_name(compiler, anchor->offset, anchor->name)));
    }
}

/* A name that has no value yet is left unchecked, and becomes a string. */
static bool is_array(Checker *checker, Node **redirect) {
    if ((*redirect)->kind == NODE_NAME) {
        Variable *variable = checker_find(checker, (*redirect)->name);
        const Type *type = variable != NULL ? checker_type_of(variable) : NULL;
        return type != NULL && type->kind == TYPE_ARRAY;
    }
    *redirect = typing_value(checker, *redirect);
    return (*redirect)->type->kind == TYPE_ARRAY;
}

static void connect(Checker *checker, Command *command) {
    int64_t connected = 0;
    for (Redirect redirect = 0; redirect < REDIRECT_COUNT; redirect++) {
        connected |= (command->redirects[redirect] != NULL) << redirect;
    }
    perform(command, ask(command, "connect",
                         syntax_integer(command->compiler, command->offset, connected), NULL));
    Node **input = &command->redirects[REDIRECT_INPUT];
    if (*input != NULL) {
        const char *method = is_array(checker, input) ? "feed_array" : "feed";
        perform(command, ask(command, method, *input, NULL));
    }
}

static void collect(Checker *checker, const Command *command, Node *target, const char *method) {
    if (target != NULL) {
        bool takes_lines = is_array(checker, &target);
        if (target->type != NULL && typing_root(target) == NULL) {
            CHECKER_REFUSE(checker, target, "expected a variable to take what the command writes");
        }
        perform(command,
                SYNTAX_CALL(command->compiler, target->offset, takes_lines ? "vm" : "_rxsysb",
                            takes_lines ? "append_lines" : "_append_text", target,
                            ask(command, method, NULL, NULL)));
    }
}

static Node *run(const Checker *checker, const Command *command) {
    Compiler *compiler = command->compiler;
    if (checker->unit->is_traced) {
        return SYNTAX_CALL(compiler, command->offset, "rxfnsb", "_trace_command", object(command));
    }
    return command->environment.length == 0 || text_is(command->environment, "crexx")
               ? SYNTAX_CALL(compiler, command->offset, "_rxsysb", "_run_command", object(command))
               : ask(command, "run", NULL, NULL);
}

static Node *lower(Checker *checker, Node *deferred) {
    Command *command = deferred->data;
    Compiler *compiler = command->compiler;
    uint32_t offset = command->offset;
    command->object = compiler_hidden_name(compiler);
    command->sequence = syntax_node(compiler, NODE_SEQUENCE, offset, NULL, NULL);
    Node *made = SYNTAX_CALL(compiler, offset, "_rxsysb", "_new_command",
                             syntax_string(compiler, offset, command->environment), command->text);
    syntax_add(compiler, command->sequence, assignment(compiler, command->object, made));
    for (size_t index = 0; index < command->anchors.count; index++) {
        bind(checker, command, &command->anchors.items[index]);
    }
    connect(checker, command);
    Node *code = run(checker, command);
    syntax_add(compiler, command->sequence, assignment(compiler, rc(compiler), code));
    collect(checker, command, command->redirects[REDIRECT_OUTPUT], "output");
    collect(checker, command, command->redirects[REDIRECT_ERROR], "errors");
    return command->sequence;
}

/* Reading */

static bool is_name_part(char byte) {
    return text_is_digit(byte) || byte == '_' || text_upper(byte) != text_lower(byte);
}

/* Notes each :name and ${name} in the spelling of a string. */
static void find_anchors(Command *command, Text spelling, uint32_t offset) {
    const char *end = text_end(spelling);
    for (const char *at = spelling.bytes; at + 2 < end; at++) {
        bool is_braced = at[0] == '$' && at[1] == '{';
        const char *start = at + 1 + is_braced;
        if ((!is_braced && at[0] != ':') || text_is_digit(*start)) {
            continue;
        }
        const char *past = start;
        while (past < end - 1 && is_name_part(*past)) {
            past++;
        }
        if (past > start) {
            Anchor anchor = {compiler_name(command->compiler, text_between(start, past)), offset,
                             is_braced ? "offer" : "bind", *past == '[' || *past == '.'};
            VECTOR_PUSH(&command->compiler->heap, &command->anchors, anchor);
        }
    }
}

static bool is_at_keyword(const Grammar *grammar) {
    const Token *token = grammar->token;
    return grammar_is_word(token, "input") || grammar_is_word(token, "output") ||
           grammar_is_word(token, "error") || grammar_is_word(token, "expose");
}

static void read_exposed(Grammar *grammar, Command *command) {
    do {
        Anchor anchor = {.offset = grammar->token->offset, .method = "share", .is_exposed = true};
        anchor.name = grammar_expect_name(grammar, "a variable");
        VECTOR_PUSH(&command->compiler->heap, &command->anchors, anchor);
        if (grammar_accept(grammar, TOKEN_OPEN_BRACKET)) {
            grammar_expect(grammar, TOKEN_CLOSE_BRACKET, "\"]\"");
        }
        grammar_accept(grammar, TOKEN_COMMA);
    } while (!grammar_at_end(grammar) && !is_at_keyword(grammar));
}

static void read_clause(Grammar *grammar, Command *command) {
    static const char names[REDIRECT_COUNT][7] = {"input", "output", "error"};
    if (grammar_accept_word(grammar, "expose")) {
        read_exposed(grammar, command);
        return;
    }
    if (grammar_is_word(grammar->token, "sandbox")) {
        compiler_refuse(grammar->unit, grammar->token->offset,
                        "SANDBOX is for the environments of a host program, and there are none");
    }
    for (Redirect redirect = 0; redirect < REDIRECT_COUNT; redirect++) {
        Node **node = &command->redirects[redirect];
        if (*node == NULL && grammar_accept_word(grammar, names[redirect])) {
            if (redirect != REDIRECT_INPUT && grammar_at(grammar, TOKEN_NAME)) {
                headings_note_assignment(grammar, grammar->token->name, NULL);
            }
            *node = terms_expression_until(grammar, keywords);
            return;
        }
    }
    grammar_expected(grammar, "EXPOSE, or one each of INPUT, OUTPUT and ERROR");
}

static Node *read_command(Grammar *grammar, Text environment, Node *term, const Token *first) {
    Compiler *compiler = grammar->compiler;
    const char *stops = grammar->stops;
    grammar->stops = keywords;
    Node *text = term != NULL ? terms_continue(grammar, term) : terms_expression(grammar);
    grammar->stops = stops;
    Command *command = COMPILER_NEW(compiler, Command);
    *command = (Command){compiler, first->offset, environment, text};
    for (const Token *token = first; token < grammar->token; token++) {
        if (token->kind == TOKEN_STRING) {
            find_anchors(command, scanner_text(grammar->unit->source, token), token->offset);
        }
    }
    while (!grammar_at_end(grammar)) {
        read_clause(grammar, command);
    }
    headings_note_assignment(grammar, rc(compiler), NULL);
    return syntax_deferred(compiler, first->offset, lower, command);
}

Node *addressing_command(Grammar *grammar, Node *term, const Token *first) {
    return read_command(grammar, text_of(""), term, first);
}

Node *addressing_statement(Grammar *grammar) {
    Compiler *compiler = grammar->compiler;
    uint32_t offset = grammar->token->offset;
    Text environment = grammar_at(grammar, TOKEN_STRING)
                           ? text_of("")
                           : grammar_expect_name(grammar, "an environment or a command")->text;
    if (grammar_at_end(grammar)) {
        headings_note_assignment(grammar, rc(compiler), NULL);
        return assignment(compiler, rc(compiler),
                          SYNTAX_CALL(compiler, offset, "_rxsysb", "_set_address_environment",
                                      syntax_string(compiler, offset, environment)));
    }
    return read_command(grammar, environment, NULL, grammar->token);
}
