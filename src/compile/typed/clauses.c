/* Parsing statements. Each function is called after its keyword, and stops at the end of its last
 * clause. */
#include "compile/typed/grammar.h"

#include "base/signals.h"
#include "compile/typed/statements.h"

static const char loop_words[] = " to by for while until ";

static Node *statement(Grammar *grammar);

/* Whether the next token is this keyword, and not a variable that is being assigned. */
static bool is_at_keyword(const Grammar *grammar, const char *word) {
    return grammar_is_word(grammar->token, word) && grammar->token[1].kind != TOKEN_EQUALS &&
           grammar->token[1].kind != TOKEN_COLON;
}

static bool accept_keyword(Grammar *grammar, const char *word) {
    return is_at_keyword(grammar, word) && grammar_accept(grammar, TOKEN_NAME);
}

static bool is_at_handler(const Grammar *grammar) {
    return grammar_is_word(grammar->token, "on") && grammar_is_word(grammar->token + 1, "signal");
}

static bool is_at_closer(const Grammar *grammar) {
    return is_at_keyword(grammar, "end") || is_at_keyword(grammar, "when") ||
           is_at_keyword(grammar, "otherwise") || is_at_keyword(grammar, "else") ||
           is_at_handler(grammar);
}

static bool is_at_statement_end(const Grammar *grammar) {
    return grammar_at_end(grammar) ||
           (is_at_closer(grammar) && grammar->token->name->assigned_in != grammar->routine);
}

static Node *optional_expression(Grammar *grammar) {
    return is_at_statement_end(grammar) ? NULL : terms_expression(grammar);
}

void clauses_read(Grammar *grammar, Node *list) {
    for (grammar_skip_ends(grammar);
         !grammar_at_end(grammar) && !is_at_closer(grammar) && !headings_is_at_heading(grammar);
         grammar_skip_ends(grammar)) {
        syntax_add(grammar->compiler, list, statement(grammar));
    }
}

static Node *scope(Grammar *grammar) {
    Node *node = grammar_node(grammar, NODE_SCOPE);
    const char *stops = grammar->stops;
    grammar->stops = NULL;
    grammar->scopes++;
    clauses_read(grammar, node);
    grammar->scopes--;
    grammar->stops = stops;
    return node;
}

static void expect_end_of(Grammar *grammar, const Token *opener) {
    if (grammar_at_end(grammar) || headings_is_at_heading(grammar)) {
        compiler_refuse(grammar->unit, opener->offset, "this \"%s\" has no \"end\"",
                        opener->name->text.bytes);
    }
    if (!accept_keyword(grammar, "end")) {
        grammar_expected(grammar, "a statement or \"end\"");
    }
}

/* IF and SELECT */

static Node *branch(Grammar *grammar) {
    grammar_skip_ends(grammar);
    if (grammar_at_end(grammar) || is_at_closer(grammar) || headings_is_at_heading(grammar)) {
        grammar_expected(grammar, "a statement");
    }
    return statement(grammar);
}

/* Its list has the alternatives. */
static Node *arm(Grammar *grammar) {
    const Token *keyword = grammar->token - 1;
    Node *node = grammar_node(grammar, NODE_ARM);
    node->first = terms_expression(grammar);
    while (grammar_is_word(keyword, "when") && grammar_accept(grammar, TOKEN_COMMA)) {
        syntax_add(grammar->compiler, node, terms_expression(grammar));
    }
    grammar_clause(grammar, node, keyword);
    grammar_skip_ends(grammar);
    if (!grammar_accept_word(grammar, "then")) {
        grammar_expected(grammar, "\"then\"");
    }
    node->second = branch(grammar);
    return node;
}

/* A chain of ELSE IF is one node, so that its length is no depth. */
static Node *if_statement(Grammar *grammar) {
    Node *node = grammar_node(grammar, NODE_IF);
    do {
        syntax_add(grammar->compiler, node, arm(grammar));
        const Token *end = grammar->token;
        grammar_skip_ends(grammar);
        if (!accept_keyword(grammar, "else")) {
            grammar->token = end;
            return node;
        }
        grammar_skip_ends(grammar);
    } while (accept_keyword(grammar, "if"));
    node->second = branch(grammar);
    return node;
}

static Node *select_statement(Grammar *grammar) {
    const Token *keyword = grammar->token - 1;
    Node *node = grammar_node(grammar, NODE_IF);
    node->first = optional_expression(grammar);
    grammar_clause(grammar, node, keyword);
    for (grammar_skip_ends(grammar); accept_keyword(grammar, "when"); grammar_skip_ends(grammar)) {
        syntax_add(grammar->compiler, node, arm(grammar));
    }
    if (accept_keyword(grammar, "otherwise")) {
        node->second = grammar_node(grammar, NODE_SEQUENCE);
        clauses_read(grammar, node->second);
    } else if (!grammar_at_end(grammar) && !is_at_keyword(grammar, "end")) {
        grammar_expected(grammar, "\"when\", \"otherwise\" or \"end\"");
    }
    expect_end_of(grammar, keyword);
    return node;
}

/* Signals */

static Signal signal_name(Grammar *grammar) {
    Signal signal =
        grammar_at(grammar, TOKEN_NAME) ? signals_find(grammar->token->name->text) : SIGNAL_NONE;
    if (signal == SIGNAL_NONE) {
        grammar_expected(grammar, "the name of a signal");
    }
    grammar->token++;
    return signal;
}

static uint32_t signal_mask(Grammar *grammar) {
    uint32_t mask = 0;
    if (grammar_at_end(grammar) || grammar_is_word(grammar->token, "as") ||
        grammar_is_word(grammar->token, "call")) {
#define X(name, code) mask |= UINT32_C(1) << (code);
        SIGNALS(X)
#undef X
        return mask & ~(UINT32_C(1) << SIGNAL_KILL | UINT32_C(1) << SIGNAL_BREAKPOINT);
    }
    do {
        mask |= UINT32_C(1) << signal_name(grammar);
    } while (grammar_accept(grammar, TOKEN_COMMA));
    return mask;
}

static Node *handler(Grammar *grammar) {
    const Token *first = grammar->token;
    Node *node = grammar_node(grammar, NODE_ARM);
    grammar->token += 2;
    node->mask = signal_mask(grammar);
    if (grammar_accept_word(grammar, "as")) {
        node->name = grammar_expect_name(grammar, "a name for the signal");
        node->name->assigned_in = grammar->routine;
    }
    grammar_expect_end(grammar);
    grammar_clause(grammar, node, first);
    node->second = scope(grammar);
    return node;
}

static Node *signal_statement(Grammar *grammar) {
    const Token *token = grammar->token;
    bool is_on = grammar_accept_word(grammar, "on");
    if (is_on || grammar_accept_word(grammar, "off")) {
        Node *node = grammar_node(grammar, NODE_HANDLE);
        node->mask = signal_mask(grammar);
        if (is_on && !grammar_accept_word(grammar, "call")) {
            grammar_expected(grammar, "\"call\" and a handler");
        }
        node->name = is_on ? grammar_expect_name(grammar, "the name of a handler") : NULL;
        return node;
    }
    Node *node = grammar_node(grammar, NODE_RAISE);
    if (token->kind == TOKEN_NAME && signals_find(token->name->text) != SIGNAL_NONE) {
        node->integer = signal_name(grammar);
        node->first = optional_expression(grammar);
    } else {
        node->first = terms_expression(grammar);
    }
    return node;
}

/* DO */

static Node *group(Grammar *grammar, const Token *keyword) {
    Node *head = grammar_clause(grammar, grammar_node(grammar, NODE_GUARD), keyword);
    head->first = scope(grammar);
    while (is_at_handler(grammar)) {
        syntax_add(grammar->compiler, head, handler(grammar));
    }
    expect_end_of(grammar, keyword);
    return head;
}

Node *clauses_block(Grammar *grammar) {
    const Token *keyword = grammar->token;
    Node *block = grammar_node(grammar, NODE_BLOCK);
    grammar->token++;
    grammar_expect_end(grammar);
    block->first = scope(grammar);
    if (!grammar_accept_word(grammar, "end")) {
        expect_end_of(grammar, keyword);
    }
    return block;
}

static bool loop_part(Grammar *grammar, const char *word, Node **part) {
    if (*part != NULL || !grammar_accept_word(grammar, word)) {
        return false;
    }
    *part = terms_expression_until(grammar, loop_words);
    return true;
}

static void loop_heading(Grammar *grammar, Loop *loop) {
    const Token *token = grammar->token;
    if (token->kind == TOKEN_NAME && token[1].kind == TOKEN_EQUALS) {
        loop->control = syntax_name(grammar->compiler, token->offset, token->name);
        headings_note_assignment(grammar, token->name, NULL);
        grammar->token += 2;
        loop->start = terms_expression_until(grammar, loop_words);
        while (loop_part(grammar, "to", &loop->limit) || loop_part(grammar, "by", &loop->step) ||
               loop_part(grammar, "for", &loop->count)) {
        }
    } else if (!grammar_at_end(grammar) && !grammar_accept_word(grammar, "forever") &&
               !grammar_is_word(token, "while") && !grammar_is_word(token, "until")) {
        loop->count = terms_expression_until(grammar, loop_words);
    }
    while (loop_part(grammar, "while", &loop->while_test) ||
           loop_part(grammar, "until", &loop->until_test)) {
    }
    grammar_expect_end(grammar);
}

static Node *do_statement(Grammar *grammar) {
    const Token *keyword = grammar->token - 1;
    if (grammar_at_end(grammar) && grammar_is_word(keyword, "do")) {
        return group(grammar, keyword);
    }
    Node *node = grammar_node(grammar, NODE_LOOP);
    Loop *loop = node->loop = COMPILER_NEW(grammar->compiler, Loop);
    loop_heading(grammar, loop);
    grammar_clause(grammar, node, keyword);
    loop->body = scope(grammar);
    expect_end_of(grammar, keyword);
    if (loop->control != NULL && grammar->token->name == loop->control->name &&
        grammar->token[1].kind <= TOKEN_END_OF_CLAUSE) {
        grammar->token++;
    }
    return node;
}

static Node *jump(Grammar *grammar, NodeKind kind) {
    Node *node = grammar_node(grammar, kind);
    if (!is_at_statement_end(grammar)) {
        node->name = grammar_expect_name(grammar, "the variable of a loop");
    }
    return node;
}

static Node *with_expression(Grammar *grammar, NodeKind kind) {
    Node *node = grammar_node(grammar, kind);
    node->first = optional_expression(grammar);
    return node;
}

static Node *leave_statement(Grammar *grammar) {
    if (!grammar_accept_word(grammar, "with")) {
        return jump(grammar, NODE_LEAVE);
    }
    Node *node = grammar_node(grammar, NODE_YIELD);
    node->first = terms_expression(grammar);
    return node;
}

static Node *iterate_statement(Grammar *grammar) {
    return jump(grammar, NODE_ITERATE);
}

/* Simple statements */

static Node *return_statement(Grammar *grammar) {
    return with_expression(grammar, NODE_RETURN);
}

static Node *exit_statement(Grammar *grammar) {
    return with_expression(grammar, NODE_EXIT);
}

static Node *nop_statement(Grammar *grammar) {
    return grammar_node(grammar, NODE_SEQUENCE);
}

static Node *say_statement(Grammar *grammar) {
    Compiler *compiler = grammar->compiler;
    uint32_t offset = grammar->token[-1].offset;
    Node *text = optional_expression(grammar);
    text = text != NULL ? text : syntax_string(compiler, offset, text_of(""));
    return syntax_evaluate(compiler, SYNTAX_CALL(compiler, offset, "vm", "say", text));
}

/* Whether the bracket at `token` holds all the rest of the clause. */
static bool encloses_rest(const Token *token) {
    for (size_t depth = 0; token->kind > TOKEN_END_OF_CLAUSE; token++) {
        depth += (size_t)(token->kind == TOKEN_OPEN) - (token->kind == TOKEN_CLOSE);
        if (depth == 0) {
            return token->kind == TOKEN_CLOSE &&
                   (token[1].kind <= TOKEN_END_OF_CLAUSE || grammar_is_word(token + 1, "else"));
        }
    }
    return true;
}

static Node *call_statement(Grammar *grammar) {
    Compiler *compiler = grammar->compiler;
    const Token *token = grammar->token;
    const Token *name =
        token->kind == TOKEN_NAME && token[1].kind == TOKEN_QUALIFIER ? token + 2 : token;
    if ((name->kind != TOKEN_NAME && name->kind != TOKEN_STRING) ||
        grammar_abuts(name + 1, TOKEN_PERIOD) || grammar_abuts(name + 1, TOKEN_OPEN_BRACKET) ||
        (grammar_abuts(name + 1, TOKEN_OPEN) && !encloses_rest(name + 1))) {
        Node *term = terms_term(grammar);
        if (term->kind != NODE_METHOD && term->kind != NODE_CALL && term->kind != NODE_FACTORY) {
            grammar_expected(grammar, "arguments in parentheses");
        }
        return syntax_evaluate(compiler, term);
    }
    Node *call = grammar_node(grammar, NODE_CALL);
    call->space = name != token ? token->name : NULL;
    call->is_quoted = name->kind == TOKEN_STRING;
    grammar->token = name;
    call->text = call->is_quoted ? terms_literal(grammar)->text
                                 : scanner_text(grammar->unit->source, grammar->token++);
    call->name = compiler_name(compiler, call->text);
    if (encloses_rest(grammar->token) && grammar_accept(grammar, TOKEN_OPEN)) {
        terms_arguments(grammar, call, TOKEN_CLOSE);
        grammar_expect(grammar, TOKEN_CLOSE, "\",\" or \")\"");
    } else if (!is_at_statement_end(grammar)) {
        terms_arguments(grammar, call, TOKEN_END_OF_CLAUSE);
    }
    return syntax_evaluate(compiler, call);
}

static Node *assembler_statement(Grammar *grammar) {
    compiler_refuse(grammar->unit, grammar->token[-1].offset,
                    "\"assembler\" is not supported: its instructions are those of cREXX's own "
                    "machine");
}

static Node *misplaced_statement(Grammar *grammar) {
    const Token *keyword = grammar->token - 1;
    compiler_refuse(grammar->unit, keyword->offset, "\"%s\" must come %s",
                    keyword->name->text.bytes,
                    grammar_is_word(keyword, "options") ? "first in the file"
                    : grammar_is_word(keyword, "then")  ? "after \"if\" or \"when\""
                                                        : "before the file's other statements");
}

static const struct {
    char keyword[10];
    Node *(*parse)(Grammar *grammar);
} statements[] = {
    {"address", addressing_statement},
    {"arg", headings_arguments},
    {"assembler", assembler_statement},
    {"call", call_statement},
    {"constant", headings_constant},
    {"do", do_statement},
    {"execio", reports_execio},
    {"exit", exit_statement},
    {"fsay", reports_fsay},
    {"if", if_statement},
    {"import", headings_import},
    {"iterate", iterate_statement},
    {"leave", leave_statement},
    {"loop", do_statement},
    {"msay", reports_msay},
    {"namespace", misplaced_statement},
    {"nop", nop_statement},
    {"numeric", headings_numeric},
    {"options", misplaced_statement},
    {"parse", parsing_statement},
    {"return", return_statement},
    {"say", say_statement},
    {"select", select_statement},
    {"signal", signal_statement},
    {"then", misplaced_statement},
    {"trace", tracer_statement},
};

void clauses_init(Compiler *compiler) {
    for (size_t row = 0; row < COUNT_OF(statements); row++) {
        compiler_name(compiler, text_of(statements[row].keyword))->statement = (uint8_t)(row + 1);
    }
}

static Node *assignment(Grammar *grammar, Node *target) {
    const Node *root = target;
    while (root->kind == NODE_INDEX) {
        root = root->first;
    }
    Node *value = terms_expression(grammar);
    if (root->kind == NODE_NAME) {
        headings_note_assignment(grammar, root->name, root == target ? value : NULL);
    }
    return syntax_node(grammar->compiler, NODE_ASSIGN, target->offset, target, value);
}

/* An assignment, a call that stands alone, or a command. */
static Node *plain_statement(Grammar *grammar) {
    const Token *first = grammar->token;
    if (first->kind != TOKEN_NAME && first->kind != TOKEN_INTRINSIC) {
        return addressing_command(grammar, NULL, first);
    }
    Node *term = terms_term(grammar);
    if (grammar_accept(grammar, TOKEN_EQUALS)) {
        return assignment(grammar, term);
    }
    if ((term->kind == NODE_CALL || term->kind == NODE_METHOD) && is_at_statement_end(grammar)) {
        return syntax_evaluate(grammar->compiler, term);
    }
    return addressing_command(grammar, term, first);
}

static bool starts_keyword_statement(const Token *token) {
    return token->kind == TOKEN_NAME && token->name->statement != 0 &&
           token[1].kind != TOKEN_EQUALS && token[1].kind != TOKEN_COLON &&
           !grammar_abuts(token + 1, TOKEN_OPEN_BRACKET) && !grammar_abuts(token + 1, TOKEN_PERIOD);
}

static Node *statement(Grammar *grammar) {
    const Token *first = grammar->token;
    compiler_descend(grammar->unit, first->offset);
    Node *node = starts_keyword_statement(first)
                     ? statements[grammar->token++->name->statement - 1].parse(grammar)
                     : plain_statement(grammar);
    compiler_ascend(grammar->compiler);
    /* Another statement may follow END at once. */
    if (!is_at_statement_end(grammar) && !grammar_is_word(grammar->token - 1, "end")) {
        grammar_expect_end(grammar);
    }
    bool has_clause = node->line != 0 || grammar_is_word(first, "if");
    return has_clause ? node : grammar_clause(grammar, node, first);
}
