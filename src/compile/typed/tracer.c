/* The TRACE statement, which becomes calls on stdlib/rxfnsb/trace.crexx. */
#include "base/trace_mode.h"
#include "compile/typed/statements.h"

#define CALL(grammar, name, ...) \
    SYNTAX_CALL((grammar)->compiler, (grammar)->token[-1].offset, "rxfnsb", name, __VA_ARGS__)

static void expect_word(Grammar *grammar, const char *word) {
    if (!grammar_accept_word(grammar, word)) {
        grammar_expected(grammar, compiler_format(grammar->compiler, "\"%s\"", word)->text.bytes);
    }
}

/* A word, or a string, as a constant. */
static Node *read_word(Grammar *grammar, const char *what) {
    uint32_t offset = grammar->token->offset;
    return grammar_at(grammar, TOKEN_STRING)
               ? terms_literal(grammar)
               : syntax_string(grammar->compiler, offset, grammar_expect_name(grammar, what)->text);
}

/* Null unless the statement is about namespaces. */
static Node *read_filter(Grammar *grammar) {
    if (grammar_accept_word(grammar, "reset")) {
        expect_word(grammar, "namespaces");
        return syntax_call(grammar->compiler, grammar->token[-1].offset, "rxfnsb",
                           "_trace_reset_namespace_filters", NULL, 0);
    }
    const Token *verb = grammar->token;
    if (grammar_accept_word(grammar, "add") || grammar_accept_word(grammar, "remove")) {
        expect_word(grammar, "suppressed");
    } else if (!grammar_accept_word(grammar, "suppress") &&
               !grammar_accept_word(grammar, "unsuppress")) {
        return NULL;
    }
    expect_word(grammar, "namespace");
    bool hides = grammar_is_word(verb, "add") || grammar_is_word(verb, "suppress");
    Node *name = read_word(grammar, "a namespace");
    return CALL(grammar, hides ? "_trace_suppress_namespace" : "_trace_unsuppress_namespace", name);
}

static Node *read_option(Grammar *grammar) {
    uint32_t start = grammar->token->offset;
    Text option = text_of("");
    if (grammar_at(grammar, TOKEN_STRING)) {
        option = terms_literal(grammar)->text;
    }
    for (; !grammar_at_end(grammar) && !grammar_is_word(grammar->token, "to") &&
           (grammar->token->offset == start || !grammar->token->follows_blank);
         grammar->token++) {
        option = (Text){grammar->unit->source.bytes + start, grammar->token->end - start};
    }
    if (trace_mode_of(option)[0] == '\0') {
        compiler_refuse(grammar->unit, start, "there is no TRACE option \"%.*s\"",
                        (int)size_min(option.length, FAULT_INSERT_LIMIT / 2), option.bytes);
    }
    return syntax_string(grammar->compiler, start, option);
}

static Node *read_sink(Grammar *grammar) {
    if (grammar_is_word(grammar->token, "stdout") || grammar_is_word(grammar->token, "stderr")) {
        return read_word(grammar, "");
    }
    if (grammar->token[!grammar_at_end(grammar)].kind > TOKEN_END_OF_CLAUSE) {
        grammar_accept_word(grammar, "file");
    }
    return terms_expression(grammar);
}

Node *tracer_statement(Grammar *grammar) {
    Compiler *compiler = grammar->compiler;
    grammar->unit->is_traced = true;
    Node *call = read_filter(grammar);
    if (call != NULL) {
        return syntax_evaluate(compiler, call);
    }
    grammar->routine->sets_trace = true;
    Node *sequence = grammar_node(grammar, NODE_SEQUENCE);
    Node *option = grammar_accept_word(grammar, "env")     ? NULL
                   : grammar_accept_word(grammar, "value") ? terms_expression_until(grammar, " to ")
                                                           : read_option(grammar);
    bool has_sink = grammar_accept_word(grammar, "to");
    if (has_sink) {
        Node *sink = read_sink(grammar);
        syntax_add(compiler, sequence,
                   syntax_evaluate(compiler, CALL(grammar, "_trace_set_output", sink)));
    }
    call = option != NULL ? CALL(grammar, "_trace_set", option)
                          : CALL(grammar, "_trace_set_from_env",
                                 syntax_integer(compiler, sequence->offset, !has_sink));
    return syntax_add(compiler, sequence, syntax_evaluate(compiler, call));
}
