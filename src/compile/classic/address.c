/* ADDRESS, and the connections after its WITH. */
#include "compile/classic/parser.h"

typedef struct {
    Channel channel;
    unsigned mode;
    uint32_t offset;
} Redirection;

/* The keywords that may follow a channel: each Resource, and then these. */
enum {
    CHOICE_APPEND = RESOURCE_LIFO + 1,
    CHOICE_REPLACE,
    CHOICE_COUNT,
};

static void resource_name(Parser *parser, Resource resource) {
    if (resource == RESOURCE_STEM) {
        if (!parser_at(parser, TOKEN_STEM)) {
            parser_reject(parser, ERROR(53, token_is_variable(parser_token(parser)) ? 3 : 2));
        }
        parser_push_taken_constant(parser, ERROR(53, 2));
    } else if (parser_at(parser, TOKEN_STRING)) {
        parser_push_taken_constant(parser, ERROR(53, 1));
    } else {
        variable_load(parser, variable_symbol(parser, ERROR(53, 1)), TRACED);
    }
}

/* Pushes the resource's name, unless it is NORMAL, and returns the mode of its REDIRECT. */
static unsigned resource(Parser *parser, Channel channel) {
    static const ErrorCode errors[CHANNEL_COUNT] = {ERROR(25, 6), ERROR(25, 7), ERROR(25, 14)};
    static const char *const words[CHOICE_COUNT] = {
        "NORMAL", "STREAM", "STEM", "FIFO", "LIFO", "APPEND", "REPLACE",
    };
    Keywords allowed = {words, channel == CHANNEL_INPUT ? CHOICE_APPEND : CHOICE_COUNT};
    size_t choice = parser_expect_keyword(parser, allowed, errors[channel]);
    bool append = choice == CHOICE_APPEND;
    if (choice >= CHOICE_APPEND) {
        Keywords named = {words + RESOURCE_STREAM, CHOICE_APPEND - RESOURCE_STREAM};
        choice = RESOURCE_STREAM + parser_expect_keyword(parser, named, ERROR(25, append ? 8 : 9));
    }
    if (choice != RESOURCE_NORMAL) {
        resource_name(parser, (Resource)choice);
    }
    return (unsigned)choice + (append ? RESOURCE_APPEND : 0);
}

/* Every name is loaded before the first REDIRECT, so that no condition can come between them. */
static void connection(Parser *parser) {
    const char *unused[CHANNEL_COUNT] = {"INPUT", "OUTPUT", "ERROR"};
    Redirection redirections[CHANNEL_COUNT];
    size_t count = 0;
    do {
        uint32_t offset = parser_token(parser)->offset;
        Channel channel = (Channel)parser_expect_keyword(parser, KEYWORDS(unused), ERROR(25, 5));
        unused[channel] = NULL;
        redirections[count++] = (Redirection){channel, resource(parser, channel), offset};
    } while (parser_find_keyword(parser, KEYWORDS(unused)) < CHANNEL_COUNT);

    while (count > 0) {
        Redirection last = redirections[--count];
        EMIT(parser, OP_REDIRECT, last.mode, last.offset, .a = last.channel,
             .b = last.mode == RESOURCE_NORMAL ? OPERAND_ABSENT : parser_pop(parser));
    }
}

void address_instruction(Parser *parser, uint32_t offset) {
    if (parser_at_clause_end(parser)) {
        EMIT(parser, OP_ADDRESS, 0, offset, .a = OPERAND_ABSENT);
        return;
    }
    if (parser_at_keyword(parser, "WITH")) {
        parser_reject(parser, ERROR(19, 1));
    }
    uint32_t command_environment = OPERAND_ABSENT;
    if (!expression_after_value(parser, STOP_WITH)) {
        uint32_t name = parser_taken_constant(parser, ERROR(19, 1));
        if (parser_at_clause_end(parser) || parser_at_keyword(parser, "WITH")) {
            EMIT(parser, OP_CONSTANT, UNTRACED, offset, .a = parser_push(parser), .b = name);
        } else {
            command_environment = name;
            expression(parser, STOP_WITH);
        }
    }
    if (parser_accept_keyword(parser, "WITH")) {
        connection(parser);
    }
    if (command_environment == OPERAND_ABSENT) {
        parser_emit_use(parser, OP_ADDRESS, 0, offset);
    } else {
        parser_clause(parser)->mode = CLAUSE_COMMAND;
        EMIT(parser, OP_COMMAND, 0, offset, .a = parser_pop(parser), .b = command_environment);
    }
}
