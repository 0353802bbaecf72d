/* The names of modes and other enumerations, and what a written module leaves out. */
#include "module/notation.h"

#include <stdlib.h>
#include <strings.h>

typedef struct {
    const char *const *names;
    size_t count;
} Names;

#define NAMES(...) \
    { (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})) }

#define RELATION(bits, name) [bits] = name, [(bits) | RELATION_STRICT] = "strict_" name
#define RELATIONS                                                                           \
    NAMES(RELATION(RELATION_LESS, "lt"), RELATION(RELATION_EQUAL, "eq"),                    \
          RELATION(RELATION_LESS | RELATION_EQUAL, "le"), RELATION(RELATION_GREATER, "gt"), \
          RELATION(RELATION_LESS | RELATION_GREATER, "ne"),                                 \
          RELATION(RELATION_EQUAL | RELATION_GREATER, "ge"))
#define FIELDS                                                                                \
    NAMES([FIELD_U8] = "u8", [FIELD_I8] = "i8", [FIELD_U16] = "u16", [FIELD_I16] = "i16",     \
          [FIELD_U32] = "u32", [FIELD_I32] = "i32", [FIELD_I64] = "i64", [FIELD_F32] = "f32", \
          [FIELD_F64] = "f64")
#define FLOAT_FIELDS NAMES("f32", "f64")

/* An empty name is the default. A mode that has no name is written as its number. */
static const Names modes[OPCODE_COUNT] = {
    [OP_CLAUSE] = NAMES([CLAUSE_PAUSING] = "", [CLAUSE_PASSING] = "passing",
                        [CLAUSE_COMMAND] = "command", [CLAUSE_LABEL] = "label"),
    [OP_CONSTANT] = NAMES("", "quiet"),
    [OP_VARIABLE] = NAMES("", "quiet"),
    [OP_STEM] = NAMES("", "quiet"),
    [OP_ELEMENT] = NAMES("", "quiet"),
    [OP_RESERVED] = NAMES([RESERVED_MN] = "mn", [RESERVED_RC] = "rc", [RESERVED_RESULT] = "result",
                          [RESERVED_RS] = "rs", [RESERVED_SIGL] = "sigl"),
    [OP_ASSIGN] = NAMES("", "quiet"),
    [OP_ASSIGN_STEM] = NAMES("", "quiet"),
    [OP_ASSIGN_ELEMENT] = NAMES("", "quiet"),
    [OP_CONCATENATE] = NAMES("", "blank"),
    [OP_COMPARE] = RELATIONS,
    [OP_BRANCH] = NAMES([TEST_IF] = "if", [TEST_WHEN] = "when", [TEST_WHILE] = "while",
                        [TEST_UNTIL] = "until"),
    [OP_LOOP_VALUE] = NAMES([LOOP_START] = "start", [LOOP_TO] = "to", [LOOP_BY] = "by",
                            [LOOP_FOR] = "for", [LOOP_REPEAT] = "repeat"),
    [OP_CALL] = NAMES("", "quoted"),
    [OP_TRAP] = NAMES([TRAP_OFF] = "off", [TRAP_SIGNAL] = "signal", [TRAP_CALL] = "call"),
    [OP_PARSE_FIND] = NAMES("", "caseless"),
    [OP_PARSE_MOVE] = NAMES([MOVE_ABSOLUTE] = "absolute", [MOVE_FORWARD] = "forward",
                            [MOVE_BACKWARD] = "backward"),
    [OP_NUMERIC] =
        NAMES([NUMERIC_DIGITS] = "digits", [NUMERIC_FUZZ] = "fuzz", [NUMERIC_FORM] = "form"),
#define RESOURCE(resource, name) [resource] = name, [(resource) + RESOURCE_APPEND] = "append_" name
    [OP_REDIRECT] = NAMES([RESOURCE_NORMAL] = "normal", RESOURCE(RESOURCE_STREAM, "stream"),
                          RESOURCE(RESOURCE_STEM, "stem"), RESOURCE(RESOURCE_FIFO, "fifo"),
                          RESOURCE(RESOURCE_LIFO, "lifo")),
    [OP_CLASS] = NAMES("", "interface"),
    [OP_GLOBAL] = NAMES("", "public"),
    [OP_ROUTINE] = NAMES([ROUTINE_PRIVATE] = "", [ROUTINE_PUBLIC] = "public",
                         [ROUTINE_METHOD] = "method", [ROUTINE_ABSTRACT] = "abstract",
                         [ROUTINE_CLOSURE] = "closure", [ROUTINE_SIGNATURE] = "signature",
                         [ROUTINE_HANDLER] = "handler", [ROUTINE_GATE] = "gate"),
    [OP_REGISTER] = NAMES([REGISTER_LOCAL] = "", [REGISTER_PARAMETER] = "parameter",
                          [REGISTER_LENT] = "lent", [REGISTER_CAPTURED] = "captured"),
    [OP_NEW] = NAMES("", "uninitialised"),
    [OP_INT_COMPARE] = RELATIONS,
    [OP_FLOAT_COMPARE] = RELATIONS,
    [OP_STRING_COMPARE] = RELATIONS,
    [OP_JUMP_IF] = NAMES("", "zero"),
    [OP_PEEK] = FIELDS,
    [OP_POKE] = FIELDS,
    [OP_FLD_MEMORY] = FLOAT_FIELDS,
    [OP_FILD_MEMORY] = FIELDS,
    [OP_FST_MEMORY] = FLOAT_FIELDS,
    [OP_FSTP_MEMORY] = FLOAT_FIELDS,
};

static const Names words[OPCODE_COUNT] = {
    [OP_TRAP] = {opcodes_condition_names, CONDITION_COUNT},
    [OP_REDIRECT] =
        NAMES([CHANNEL_INPUT] = "INPUT", [CHANNEL_OUTPUT] = "OUTPUT", [CHANNEL_ERROR] = "ERROR"),
};

static Text mode_name(Opcode opcode, unsigned mode, TextBuffer *buffer) {
    if (mode < modes[opcode].count && modes[opcode].names[mode] != NULL) {
        return text_of(modes[opcode].names[mode]);
    }
    return opcodes[opcode].mode_count == 1 ? text_of("") : text_of_integer(mode, buffer);
}

Text notation_mnemonic(const Instruction *instruction, Mnemonic *buffer) {
    char *to = buffer->bytes;
    for (const char *letter = opcodes[instruction->opcode].name; *letter != '\0'; letter++) {
        *to++ = text_lower(*letter);
    }
    TextBuffer digits;
    Text mode = mode_name(instruction->opcode, instruction->mode, &digits);
    to = text_copy(text_copy(to, (Text){".", mode.length > 0}), mode);
    return text_between(buffer->bytes, to);
}

static bool find_mode(Text name, Instruction *instruction) {
    for (unsigned mode = 0; mode < opcodes[instruction->opcode].mode_count; mode++) {
        TextBuffer digits;
        Text known = mode_name(instruction->opcode, mode, &digits);
        if (known.length == name.length && strncasecmp(known.bytes, name.bytes, name.length) == 0) {
            instruction->mode = (uint8_t)mode;
            return true;
        }
    }
    return false;
}

bool notation_find_mnemonic(Text mnemonic, Instruction *instruction) {
    const char *period = memchr(mnemonic.bytes, '.', mnemonic.length);
    Text name = period != NULL ? text_between(mnemonic.bytes, period) : mnemonic;
    Text mode = period != NULL ? text_between(period + 1, text_end(mnemonic)) : text_of("");
    for (Opcode opcode = 0; opcode < OPCODE_COUNT && name.length > 0; opcode++) {
        if (opcodes[opcode].name[0] == text_upper(name.bytes[0]) &&
            text_is_word(name, opcodes[opcode].name)) {
            instruction->opcode = (uint8_t)opcode;
            return find_mode(mode, instruction);
        }
    }
    return false;
}

const char *notation_operands(Opcode opcode) {
    switch (opcode) {
    case OP_CLAUSE:
        return "--H";
    case OP_TRAP:
        return "OK-";
    case OP_REDIRECT:
        return "Ot-";
    case OP_RAISE:
        return "Xk-";
    case OP_GUARD:
        return "G-J";
    case OP_HANDLE:
        return "Gk-";
    default:
        return opcodes[opcode].operands;
    }
}

static size_t skip_digits(Text text, size_t index) {
    while (index < text.length && text_is_digit(text.bytes[index])) {
        index++;
    }
    return index;
}

size_t notation_numeral_length(Text text) {
    size_t sign = text.length > 0 && text.bytes[0] == '-';
    size_t whole = skip_digits(text, sign);
    if (whole == sign) {
        return 0;
    }
    bool has_fraction =
        whole + 1 < text.length && text.bytes[whole] == '.' && text_is_digit(text.bytes[whole + 1]);
    return has_fraction ? skip_digits(text, whole + 1) : whole;
}

const char *notation_word(Opcode opcode, uint32_t value) {
    return value < words[opcode].count ? words[opcode].names[value] : NULL;
}

uint32_t notation_find_word(Opcode opcode, Text word) {
    for (uint32_t value = 0; value < words[opcode].count; value++) {
        if (text_is_word(word, words[opcode].names[value])) {
            return value;
        }
    }
    return OPERAND_ABSENT;
}

void notation_add_label(Heap *heap, Module *module, bool trace_only) {
    Label label = {VECTOR_LAST(&module->code).a, (uint32_t)module->code.count - 2, trace_only};
    VECTOR_PUSH(heap, &module->labels, label);
}

static int compare_position(const void *position, const void *label) {
    size_t own = ((const Label *)label)->position + (size_t)1;
    return (*(const size_t *)position > own) - (*(const size_t *)position < own);
}

bool notation_is_nested(const Module *module, size_t position) {
    const Label *label = bsearch(&position, module->labels.items, module->labels.count,
                                 sizeof(Label), compare_position);
    return label->trace_only;
}

/* Most clauses are on the line of the one before, or the next. */
static uint32_t line_near(const Lines *lines, uint32_t line, size_t offset) {
    line += line < lines->starts.count && offset >= lines_end(lines, line);
    return offset >= lines_start(lines, line) && offset < lines_end(lines, line)
               ? line
               : lines_number(lines, offset);
}

void notation_complete(Module *module, const Lines *lines) {
    uint32_t line = 1;
    for (size_t position = 0; position < module->code.count; position++) {
        Instruction *instruction = &module->code.items[position];
        if (instruction->opcode == OP_CLAUSE) {
            instruction->a = line = line_near(lines, line, instruction->offset);
            module->loop_count = (uint32_t)size_max(module->loop_count, instruction->c);
        } else if (opcodes_have_result(instruction->opcode, instruction->a)) {
            module->temporary_count =
                (uint32_t)size_max(module->temporary_count, instruction->a + 1);
        }
    }
}
