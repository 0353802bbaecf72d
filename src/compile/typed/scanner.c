/* Cutting a source into tokens. */
#include "compile/typed/scanner.h"

#include <ctype.h>

enum {
    NAME_LIMIT = 250,
    END_OF_FILE_MARK = 0x1A,
    LESS = RELATION_LESS,
    EQUAL = RELATION_EQUAL,
    GREATER = RELATION_GREATER,
    STRICT = RELATION_STRICT,
};

typedef struct {
    char spelling[7];
    uint8_t kind;
    uint8_t relation;
} Operator;

/* The longest come first. Every spelling of NOT is a backslash here. */
static const Operator operators[] = {
    {"\\==", TOKEN_COMPARE, STRICT | LESS | GREATER},
    {"/==", TOKEN_COMPARE, STRICT | LESS | GREATER},
    {"\\>>", TOKEN_COMPARE, STRICT | LESS | EQUAL},
    {"/>>", TOKEN_COMPARE, STRICT | LESS | EQUAL},
    {"\\<<", TOKEN_COMPARE, STRICT | GREATER | EQUAL},
    {"/<<", TOKEN_COMPARE, STRICT | GREATER | EQUAL},
    {">>=", TOKEN_COMPARE, STRICT | GREATER | EQUAL},
    {"<<=", TOKEN_COMPARE, STRICT | LESS | EQUAL},
    {"==", TOKEN_COMPARE, STRICT | EQUAL},
    {">>", TOKEN_COMPARE, STRICT | GREATER},
    {"<<", TOKEN_COMPARE, STRICT | LESS},
    {"\\=", TOKEN_COMPARE, LESS | GREATER},
    {"/=", TOKEN_COMPARE, LESS | GREATER},
    {"<>", TOKEN_COMPARE, LESS | GREATER},
    {"><", TOKEN_COMPARE, LESS | GREATER},
    {">=", TOKEN_COMPARE, GREATER | EQUAL},
    {"\\<", TOKEN_COMPARE, GREATER | EQUAL},
    {"<=", TOKEN_COMPARE, LESS | EQUAL},
    {"\\>", TOKEN_COMPARE, LESS | EQUAL},
    {"**", TOKEN_POWER},
    {"//", TOKEN_REMAINDER},
    {"||", TOKEN_JOIN},
    {"&&", TOKEN_XOR},
    {"=", TOKEN_EQUALS, EQUAL},
    {"<", TOKEN_COMPARE, LESS},
    {">", TOKEN_COMPARE, GREATER},
    {"*", TOKEN_STAR},
    {"/", TOKEN_SLASH},
    {"\\", TOKEN_NOT},
    {"|", TOKEN_OR},
    {"&", TOKEN_AND},
};

static const Operator named_operators[] = {
    {"AND", TOKEN_BIT_AND},    {"OR", TOKEN_BIT_OR},      {"XOR", TOKEN_BIT_XOR},
    {"NOT", TOKEN_BIT_NOT},    {"IDIV", TOKEN_QUOTIENT},  {"MOD", TOKEN_REMAINDER},
    {"REM", TOKEN_REMAINDER},  {"SHL", TOKEN_SHIFT_LEFT}, {"SHR", TOKEN_SHIFT_RIGHT},
    {"HAS", TOKEN_HAS},        {"SET", TOKEN_BIT_OR},     {"CLEAR", TOKEN_CLEAR},
    {"BLEN", TOKEN_INTRINSIC},
};

/* Zero past the end. */
static char peek(const Scanner *scanner, size_t ahead) {
    size_t at = scanner->at + ahead;
    return at < scanner->source.length ? scanner->source.bytes[at] : '\0';
}

static bool is_at_not_sign(const Scanner *scanner, size_t ahead) {
    return peek(scanner, ahead) == '\xC2' && peek(scanner, ahead + 1) == '\xAC';
}

ALWAYS_INLINE bool is_plain_in_name(char byte) {
    return (unsigned char)((byte | ' ') - 'a') < 26 || text_is_digit(byte) || byte == '_';
}

ALWAYS_INLINE bool is_in_name(const Scanner *scanner, size_t ahead) {
    char byte = peek(scanner, ahead);
    return is_plain_in_name(byte) || ((byte & 0x80) != 0 && !is_at_not_sign(scanner, ahead));
}

static size_t past_name(const Scanner *scanner, size_t ahead) {
    while (is_in_name(scanner, ahead)) {
        ahead++;
    }
    return ahead;
}

static size_t past_digits(const Scanner *scanner, size_t ahead) {
    while (text_is_digit(peek(scanner, ahead))) {
        ahead++;
    }
    return ahead;
}

static TokenKind take(Scanner *scanner, size_t length, TokenKind kind) {
    scanner->at += length;
    return kind;
}

static TokenKind reject(Scanner *scanner, const char *problem) {
    scanner->problem = problem;
    return TOKEN_BAD;
}

/* Blanks and comments */

/* A carriage return ends a line only where no line feed does it. */
ALWAYS_INLINE bool is_at_line_end(const Scanner *scanner) {
    return peek(scanner, 0) == '\n' || (peek(scanner, 0) == '\r' && peek(scanner, 1) != '\n');
}

static bool is_at_line_comment(const Scanner *scanner) {
    char byte = peek(scanner, 0);
    if (byte == '#') {
        return (scanner->options & OPTION_HASH_COMMENTS) != 0;
    }
    unsigned option = byte == '/' ? OPTION_SLASH_COMMENTS : byte == '-' ? OPTION_DASH_COMMENTS : 0;
    return (scanner->options & option) != 0 && peek(scanner, 1) == byte;
}

static bool is_at_block_comment(const Scanner *scanner) {
    return peek(scanner, 0) == '/' && peek(scanner, 1) == '*';
}

/* It stays at the start of one that has no end. */
static bool skip_block_comment(Scanner *scanner) {
    const char *at = scanner->source.bytes + scanner->at + 2;
    uint32_t line = scanner->line;
    for (size_t depth = 1; at + 1 < text_end(scanner->source); at++) {
        line += *at == '\n';
        if (at[0] == '/' && at[1] == '*') {
            depth++;
            at++;
        } else if (at[0] == '*' && at[1] == '/') {
            at++;
            if (--depth == 0) {
                scanner->at = (size_t)(at + 1 - scanner->source.bytes);
                scanner->line = line;
                return true;
            }
        }
    }
    return false;
}

/* Up to a token or the end of the line. Gives whether there was a blank. */
static bool skip_within_line(Scanner *scanner) {
    bool has_blank = peek(scanner, 0) == ' ';
    while (peek(scanner, 0) == ' ') {
        scanner->at++;
    }
    while (!is_plain_in_name(peek(scanner, 0)) && !is_at_line_end(scanner)) {
        char byte = peek(scanner, 0);
        if (text_is_blank(byte) || byte == END_OF_FILE_MARK) {
            has_blank = true;
            scanner->at++;
        } else if (is_at_line_comment(scanner)) {
            while (scanner->at < scanner->source.length && !is_at_line_end(scanner)) {
                scanner->at++;
            }
        } else if (!is_at_block_comment(scanner) || !skip_block_comment(scanner)) {
            break;
        }
    }
    return has_blank;
}

/* A comma or hyphen that is last in its line stands for a blank. */
static bool skip_continuation(Scanner *scanner) {
    if (peek(scanner, 0) != ',' && peek(scanner, 0) != '-') {
        return false;
    }
    size_t at = scanner->at++;
    uint32_t line = scanner->line;
    skip_within_line(scanner);
    if (is_at_line_end(scanner)) {
        scanner->line += scanner->source.bytes[scanner->at++] == '\n';
        return true;
    }
    scanner->at = at;
    scanner->line = line;
    return false;
}

/* Tokens */

static TokenKind scan_name(Scanner *scanner) {
    size_t length = past_name(scanner, 0);
    return length <= NAME_LIMIT ? take(scanner, length, TOKEN_NAME)
                                : reject(scanner, "a name cannot be longer than 250 bytes");
}

static TokenKind scan_number(Scanner *scanner) {
    size_t length = past_digits(scanner, 0);
    if (scanner->is_in_tail) {
        return is_in_name(scanner, length) ? scan_name(scanner)
                                           : take(scanner, length, TOKEN_INTEGER);
    }
    if (peek(scanner, 0) == '0' && text_lower(peek(scanner, 1)) == 'x' &&
        isxdigit((unsigned char)peek(scanner, 2))) {
        for (length = 2; isxdigit((unsigned char)peek(scanner, length)); length++) {
        }
        return take(scanner, length, TOKEN_INTEGER);
    }
    TokenKind kind = TOKEN_INTEGER;
    if (peek(scanner, length) == '.') {
        kind = TOKEN_FLOAT;
        length = past_digits(scanner, length + 1);
    }
    if (text_lower(peek(scanner, length)) == 'e') {
        char sign = peek(scanner, length + 1);
        size_t exponent = length + 1 + (sign == '+' || sign == '-');
        if (text_is_digit(peek(scanner, exponent))) {
            kind = TOKEN_FLOAT;
            length = past_digits(scanner, exponent);
        }
    }
    bool is_decimal = text_lower(peek(scanner, length)) == 'd' && !is_in_name(scanner, length + 1);
    return take(scanner, length + is_decimal, is_decimal ? TOKEN_DECIMAL : kind);
}

static TokenKind scan_string(Scanner *scanner) {
    char quote = peek(scanner, 0);
    size_t length = 1;
    for (; peek(scanner, length) != quote || peek(scanner, length + 1) == quote; length++) {
        if (scanner->at + length >= scanner->source.length || peek(scanner, length) == '\n') {
            return reject(scanner, "this string has no closing quote");
        }
        length += peek(scanner, length) == quote;
    }
    char suffix = text_lower(peek(scanner, ++length));
    bool has_suffix = (suffix == 'x' || suffix == 'b') && !is_in_name(scanner, length + 1);
    return take(scanner, length + has_suffix, TOKEN_STRING);
}

static TokenKind scan_period(Scanner *scanner) {
    TokenKind previous = scanner->previous.kind;
    bool follows_term = scanner->previous.end == scanner->at &&
                        (previous == TOKEN_NAME || previous == TOKEN_CLOSE ||
                         previous == TOKEN_CLOSE_BRACKET || previous == TOKEN_INTEGER);
    if (peek(scanner, 1) == '.' && peek(scanner, 2) == '.') {
        return take(scanner, 3, TOKEN_ELLIPSIS);
    }
    if (follows_term && peek(scanner, 1) == '.' && is_in_name(scanner, 2)) {
        return take(scanner, 2, TOKEN_QUALIFIER);
    }
    if (!follows_term && text_is_digit(peek(scanner, 1))) {
        return scan_number(scanner);
    }
    return take(scanner, 1, TOKEN_PERIOD);
}

/* The length of the <name> or <name..name> that is `ahead`, or zero. */
static size_t measure_named(const Scanner *scanner, size_t ahead, TokenKind *kind) {
    size_t end = past_name(scanner, ahead + 1);
    if (peek(scanner, ahead) != '<' || end == ahead + 1) {
        return 0;
    }
    if (peek(scanner, end) == '.' && peek(scanner, end + 1) == '.') {
        end = past_name(scanner, end + 2);
        *kind = TOKEN_INTRINSIC;
        return peek(scanner, end) == '>' ? end + 1 - ahead : 0;
    }
    Text word = {scanner->source.bytes + scanner->at + ahead + 1, end - ahead - 1};
    for (size_t index = 0; peek(scanner, end) == '>' && index < COUNT_OF(named_operators);
         index++) {
        if (text_is_word(word, named_operators[index].spelling)) {
            *kind = named_operators[index].kind;
            return end + 1 - ahead;
        }
    }
    return 0;
}

/* Gathers up to three characters, which may have blanks between, and where each of them ends. */
static void gather_operator(const Scanner *scanner, char bytes[3], size_t ends[3]) {
    Scanner ahead = *scanner;
    for (size_t count = 0; count < 3; count++) {
        TokenKind named = TOKEN_BAD;
        char byte = peek(&ahead, 0);
        bool is_not_sign = is_at_not_sign(&ahead, 0);
        if ((!is_not_sign && (byte == '\0' || strchr("=<>*/\\|&^~", byte) == NULL)) ||
            is_at_block_comment(&ahead) || is_at_line_comment(&ahead) ||
            measure_named(&ahead, 0, &named) > 0) {
            return;
        }
        bytes[count] = is_not_sign || byte == '^' || byte == '~' ? '\\' : byte;
        ends[count] = ahead.at += 1 + is_not_sign;
        while (peek(&ahead, 0) == ' ' || peek(&ahead, 0) == '\t') {
            ahead.at++;
        }
    }
}

static TokenKind scan_operator(Scanner *scanner, Token *token) {
    TokenKind kind = TOKEN_BAD;
    size_t length = measure_named(scanner, 0, &kind);
    if (length > 0) {
        return take(scanner, length, kind);
    }
    if (is_at_block_comment(scanner)) {
        return reject(scanner, "this comment has no end");
    }
    char bytes[3] = {0};
    size_t ends[3] = {0};
    gather_operator(scanner, bytes, ends);
    for (const Operator *known = operators; known < operators + COUNT_OF(operators); known++) {
        if (known->spelling[0] == bytes[0]) {
            length = strlen(known->spelling);
            if (memcmp(known->spelling, bytes, length) == 0) {
                token->relation = known->relation;
                scanner->at = ends[length - 1];
                return known->kind;
            }
        }
    }
    return reject(scanner, "this character cannot be used outside a string or comment");
}

static TokenKind scan(Scanner *scanner, Token *token) {
    static const uint8_t singles[128] = {
        [';'] = TOKEN_END_OF_CLAUSE, ['\n'] = TOKEN_END_OF_CLAUSE, ['\r'] = TOKEN_END_OF_CLAUSE,
        [','] = TOKEN_COMMA,         [':'] = TOKEN_COLON,          ['?'] = TOKEN_QUESTION,
        ['('] = TOKEN_OPEN,          [')'] = TOKEN_CLOSE,          ['['] = TOKEN_OPEN_BRACKET,
        [']'] = TOKEN_CLOSE_BRACKET, ['+'] = TOKEN_PLUS,           ['-'] = TOKEN_MINUS,
        ['%'] = TOKEN_PERCENT,
    };
    char byte = peek(scanner, 0);
    if (scanner->at >= scanner->source.length || scanner->problem != NULL) {
        return TOKEN_END_OF_SOURCE;
    }
    if (is_in_name(scanner, 0)) {
        return text_is_digit(byte) ? scan_number(scanner) : scan_name(scanner);
    }
    if (byte == ':' && peek(scanner, 1) == ':') {
        return take(scanner, 2, TOKEN_QUALIFIER);
    }
    if ((byte & 0x80) == 0 && singles[(size_t)byte] != 0) {
        scanner->line += byte == '\n';
        return take(scanner, 1, singles[(size_t)byte]);
    }
    if (byte == '"' || byte == '\'') {
        return scan_string(scanner);
    }
    return byte == '.' ? scan_period(scanner) : scan_operator(scanner, token);
}

Token scanner_next(Scanner *scanner) {
    Token token = {.follows_blank = skip_within_line(scanner)};
    while (skip_continuation(scanner)) {
        skip_within_line(scanner);
        token.follows_blank = true;
    }
    token.offset = (uint32_t)scanner->at;
    token.line = scanner->line;
    scanner->is_in_tail =
        scanner->previous.kind == TOKEN_PERIOD && scanner->previous.end == scanner->at;
    token.kind = (uint8_t)scan(scanner, &token);
    token.end = (uint32_t)scanner->at;
    scanner->previous = token;
    return token;
}

bool scanner_is_listed(const char *words, Text word) {
    for (const char *at = words; at != NULL && *at != '\0' && (at = strstr(at, word.bytes)) != NULL;
         at++) {
        if (at > words && at[-1] == ' ' && at[word.length] == ' ') {
            return true;
        }
    }
    return false;
}

/* OPTIONS */

static bool apply_option(Text word, unsigned *options) {
    static const struct {
        char word[18];
        uint8_t sets, clears;
    } known[] = {
        {"LEVELB", OPTION_LEVEL_B},
        {"LEVELC", OPTION_LEVEL_C},
        {"LEVELA", OPTION_OTHER_LEVEL},
        {"LEVELD", OPTION_OTHER_LEVEL},
        {"LEVELG", OPTION_OTHER_LEVEL},
        {"LEVELL", OPTION_OTHER_LEVEL},
        {"COMMENTS_HASH", OPTION_HASH_COMMENTS},
        {"COMMENTS_NOHASH", 0, OPTION_HASH_COMMENTS},
        {"COMMENTS_SLASH", OPTION_SLASH_COMMENTS},
        {"COMMENTS_NOSLASH", 0, OPTION_SLASH_COMMENTS},
        {"COMMENTS_DASH", OPTION_DASH_COMMENTS},
        {"COMMENTS_NODASH", 0, OPTION_DASH_COMMENTS},
        {"NUMERIC_CLASSIC", OPTION_CLASSIC_NUMBERS},
        {"NUMERIC_COMMON", 0, OPTION_CLASSIC_NUMBERS},
        {"FLOATS_DECIMAL", OPTION_DECIMAL_FLOATS},
        {"FLOATS_BINARY", 0, OPTION_DECIMAL_FLOATS},
    };
    for (size_t index = 0; index < COUNT_OF(known); index++) {
        if (text_is_word(word, known[index].word)) {
            *options = (*options | known[index].sets) & ~(unsigned)known[index].clears;
            return true;
        }
    }
    return false;
}

void scanner_start(Scanner *scanner, Text source) {
    size_t start = source.length >= 3 && memcmp(source.bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    const Scanner fresh = {source, start, 1, OPTION_HASH_COMMENTS};
    *scanner = fresh;
    /* Comments of every kind may come before the clause that allows them. */
    scanner->options |= OPTION_SLASH_COMMENTS | OPTION_DASH_COMMENTS;
    Token token;
    do {
        token = scanner_next(scanner);
    } while (token.kind == TOKEN_END_OF_CLAUSE);
    bool is_options =
        token.kind == TOKEN_NAME && text_is_word(scanner_text(source, &token), "OPTIONS");
    if (!is_options || (token = scanner_next(scanner)).kind > TOKEN_NAME) {
        *scanner = fresh;
        return;
    }
    unsigned options = fresh.options | OPTION_PRESENT;
    for (; token.kind > TOKEN_END_OF_CLAUSE; token = scanner_next(scanner)) {
        if (!apply_option(scanner_text(source, &token), &options) && scanner->unknown.end == 0) {
            scanner->unknown = token;
        }
    }
    scanner->options = options;
}
