/* The parser's errors, its keyword choices and the instructions that every rule emits. */
#include "compile/classic/parser.h"

#include <stdio.h>

enum {
    KEYWORD_LIST_LIMIT = 128,
};

static Text found_text(const Parser *parser) {
    Text text = parser_token(parser)->text;
    return text.length == 0 || text.bytes[0] == '\n' ? text_of("end-of-line") : text;
}

/* An error at the end of the source points just past the last thing in it. */
static size_t found_offset(const Parser *parser) {
    size_t offset = parser_token(parser)->offset;
    if (parser_at_clause_end(parser) && found_text(parser).bytes[0] != ';') {
        while (offset > 0 && text_is_blank(parser->lexer.source.bytes[offset - 1])) {
            offset--;
        }
    }
    return offset;
}

void parser_reject(const Parser *parser, ErrorCode code) {
    LEXER_RAISE(&parser->lexer, found_offset(parser), code, found_text(parser));
}

void parser_reject_for_line(const Parser *parser, ErrorCode code, uint32_t line) {
    LEXER_RAISE(&parser->lexer, found_offset(parser), code, TEXT_OF_INTEGER(line),
                found_text(parser));
}

void parser_raise_at(const Parser *parser, uint32_t offset, ErrorCode code) {
    LEXER_RAISE(&parser->lexer, offset, code, {0});
}

void parser_check_nesting(const Parser *parser) {
    const char *problem = nesting_problem(parser->nesting);
    if (problem != NULL) {
        char words[FAULT_INSERT_LIMIT];
        (void)snprintf(words, sizeof words, "instructions or expressions are nested %s", problem);
        LEXER_RAISE(&parser->lexer, found_offset(parser), ERROR(11, 1), text_of(words));
    }
}

/* Lists the keywords as "A or B", or as "A, B, or C". */
COLD static noreturn void reject_keyword(const Parser *parser, Keywords keywords, ErrorCode code) {
    size_t total = 0;
    for (size_t index = 0; index < keywords.count; index++) {
        total += keywords.words[index] != NULL;
    }
    char list[KEYWORD_LIST_LIMIT] = "";
    char *end = list;
    for (size_t index = 0, written = 0; index < keywords.count; index++) {
        if (keywords.words[index] == NULL) {
            continue;
        }
        if (written++ > 0) {
            end = text_copy(end, text_of(total > 2 ? ", " : " "));
            end = text_copy(end, text_of(written == total ? "or " : ""));
        }
        end = text_copy(end, text_of(keywords.words[index]));
    }
    LEXER_RAISE(&parser->lexer, found_offset(parser), code, text_between(list, end),
                found_text(parser));
}

size_t parser_find_keyword(const Parser *parser, Keywords keywords) {
    size_t index = 0;
    while (index < keywords.count &&
           (keywords.words[index] == NULL || !parser_at_keyword(parser, keywords.words[index]))) {
        index++;
    }
    return index;
}

size_t parser_expect_keyword(Parser *parser, Keywords keywords, ErrorCode code) {
    size_t index = parser_find_keyword(parser, keywords);
    if (index == keywords.count) {
        reject_keyword(parser, keywords, code);
    }
    parser_advance(parser);
    return index;
}

uint32_t parser_taken_constant(Parser *parser, ErrorCode code) {
    if (!token_is_operand(parser_token(parser))) {
        parser_reject(parser, code);
    }
    uint32_t string = lexer_intern(&parser->lexer, &parser->builder);
    parser_advance(parser);
    return string;
}

void parser_begin_clause(Parser *parser, ClauseKind kind) {
    const Token *token = parser_token(parser);
    parser->clause = builder_position(&parser->builder);
    EMIT(parser, OP_CLAUSE, kind, token->offset, .a = token->line,
         .b = token->offset + (uint32_t)token->text.length, .c = parser->loop_slots);
}

void parser_emit_use(Parser *parser, Opcode opcode, unsigned mode, uint32_t offset) {
    EMIT(parser, opcode, mode, offset, .a = parser_pop(parser));
}

void parser_emit_unary(Parser *parser, Opcode opcode, unsigned mode, uint32_t offset) {
    uint32_t top = parser->temporaries - 1;
    EMIT(parser, opcode, mode, offset, .a = top, .b = top);
}

void parser_emit_binary(Parser *parser, Operator operation, uint32_t offset) {
    uint32_t right = parser_pop(parser);
    EMIT(parser, operation.opcode, operation.mode, offset, .a = right - 1, .b = right - 1,
         .c = right);
}

void parser_push_text(Parser *parser, Text text, uint32_t offset) {
    uint32_t string = builder_intern(&parser->builder, text);
    EMIT(parser, OP_CONSTANT, UNTRACED, offset, .a = parser_push(parser), .b = string);
}

void parser_push_taken_constant(Parser *parser, ErrorCode code) {
    uint32_t offset = parser_token(parser)->offset;
    uint32_t string = parser_taken_constant(parser, code);
    EMIT(parser, OP_CONSTANT, UNTRACED, offset, .a = parser_push(parser), .b = string);
}
