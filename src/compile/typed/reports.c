/* MSAY, FSAY and EXECIO, each of which is one call of the library. */
#include "base/placeholders.h"
#include "compile/typed/statements.h"

static Node *say(Compiler *compiler, Node *text) {
    return syntax_evaluate(compiler, SYNTAX_CALL(compiler, text->offset, "vm", "say", text));
}

Node *reports_msay(Grammar *grammar) {
    Compiler *compiler = grammar->compiler;
    uint32_t offset = grammar->token->offset;
    Node *call = SYNTAX_CALL(compiler, offset, "rxfnsb", "fmtmask", terms_expression(grammar));
    while (grammar_accept(grammar, TOKEN_COMMA)) {
        syntax_add(compiler, call, terms_expression(grammar));
    }
    return say(compiler, call);
}

/* FSAY */

typedef struct {
    Unit unit; /* Its source is the expression that fills in the template. */
    Tokens tokens;
    Node *expression;
} Expansion;

static void read_expansion(void *context) {
    Expansion *expansion = context;
    Grammar grammar;
    grammar_start(&grammar, &expansion->unit, &expansion->tokens);
    /* With no end of a clause in it, it can hold no statements. */
    for (const Token *token = grammar.token; token->kind != TOKEN_END_OF_SOURCE; token++) {
        if (token->kind == TOKEN_END_OF_CLAUSE && token[1].kind != TOKEN_END_OF_SOURCE) {
            grammar_expected(&grammar, "a variable");
        }
    }
    expansion->expression = terms_expression(&grammar);
    grammar_expect_end(&grammar);
}

static bool is_formatter(const Node *call) {
    Text name = call->name->text;
    return call->space == NULL && (text_is(name, "left") || text_is(name, "right") ||
                                   text_is(name, "center") || text_is(name, "format"));
}

/* Makes a tree that was read from an expansion a part of the statement. */
static void adopt(const Grammar *grammar, Node *node, uint32_t offset) {
    if (node == NULL) {
        return;
    }
    compiler_descend(grammar->unit, offset);
    node->offset = offset;
    if (node->kind == NODE_CALL && is_formatter(node)) {
        node->space = compiler_name(grammar->compiler, text_of("rxfnsb"));
        node->is_library = true;
    }
    adopt(grammar, node->first, offset);
    adopt(grammar, node->second, offset);
    for (size_t index = 0; index < node->list.count; index++) {
        adopt(grammar, node->list.items[index], offset);
    }
    compiler_ascend(grammar->compiler);
}

Node *reports_fsay(Grammar *grammar) {
    Compiler *compiler = grammar->compiler;
    if (!grammar_at(grammar, TOKEN_STRING)) {
        grammar_expected(grammar, "a template in quotes");
    }
    const Node *template = terms_literal(grammar);
    Bytes source = {0};
    const char *problem = placeholders_expand(&compiler->heap, &source, template->text);
    Expansion expansion = {*grammar->unit};
    expansion.unit.source = vector_text(&source);
    if (problem == NULL &&
        fault_protect(compiler->heap.fault, read_expansion, &expansion) != UNWIND_NONE) {
        problem = "a placeholder must name a variable";
    }
    if (problem != NULL) {
        compiler_refuse(grammar->unit, template->offset, "%s", problem);
    }
    adopt(grammar, expansion.expression, template->offset);
    return say(compiler, expansion.expression);
}

/* EXECIO */

#define OPERATIONS " diskr diskw diska read write append "

/* A name that is no variable's is the file's, as it is written. */
static Node *lower_file_name(Checker *checker, Node *deferred) {
    Node *name = deferred->data;
    return checker_find(checker, name->name) != NULL
               ? name
               : syntax_string(checker->compiler, name->offset, name->text);
}

static Node *read_file_name(Grammar *grammar) {
    if (grammar_at(grammar, TOKEN_STRING)) {
        return terms_literal(grammar);
    }
    const Token *token = grammar->token;
    Node *name = syntax_name(grammar->compiler, token->offset,
                             grammar_expect_name(grammar, "the name of a file"));
    name->text = scanner_text(grammar->unit->source, token);
    return syntax_deferred(grammar->compiler, token->offset, lower_file_name, name);
}

static Node *read_operation(Grammar *grammar) {
    const Token *token = grammar->token;
    if (token->kind != TOKEN_NAME ||
        strstr(OPERATIONS,
               compiler_format(grammar->compiler, " %s ", token->name->text.bytes)->text.bytes) ==
            NULL) {
        grammar_expected(grammar, "DISKR, DISKW or DISKA");
    }
    grammar->token++;
    return syntax_string(grammar->compiler, token->offset, token->name->text);
}

/* The file is always opened and closed, and there is no queue, so only STEM matters. */
static Node *read_stem(Grammar *grammar) {
    Node *stem = NULL;
    grammar_expect(grammar, TOKEN_OPEN, "\"(\" and STEM");
    while (stem == NULL || !(grammar_at_end(grammar) || grammar_accept(grammar, TOKEN_CLOSE))) {
        if (grammar_accept_word(grammar, "stem")) {
            stem = grammar_node(grammar, NODE_NAME);
            stem->name = grammar_expect_name(grammar, "the name of an array");
            headings_note_assignment(grammar, stem->name, NULL);
            grammar_accept(grammar, TOKEN_PERIOD);
        } else if (!grammar_accept_word(grammar, "finis") &&
                   !grammar_accept_word(grammar, "open") && !grammar_accept_word(grammar, "fifo") &&
                   !grammar_accept_word(grammar, "lifo")) {
            grammar_expected(grammar, "STEM or FINIS");
        }
    }
    return stem;
}

Node *reports_execio(Grammar *grammar) {
    Compiler *compiler = grammar->compiler;
    uint32_t offset = grammar->token->offset;
    Node *count = grammar_accept(grammar, TOKEN_STAR)
                      ? syntax_string(compiler, offset, text_of("*"))
                      : terms_expression_until(grammar, OPERATIONS);
    Node *call = SYNTAX_CALL(compiler, offset, "rxfnsb", "_execio", count);
    syntax_add(compiler, call, read_operation(grammar));
    syntax_add(compiler, call, read_file_name(grammar));
    syntax_add(compiler, call, read_stem(grammar));
    Name *result = compiler_name(compiler, text_of("__rc"));
    return syntax_node(compiler, NODE_ASSIGN, offset, syntax_name(compiler, offset, result), call);
}
