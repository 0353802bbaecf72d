/* The assembler: one pass over the lines, and then each module's jumps are resolved.
 *
 * A module that is given no source has its own assembly for one, so that errors and traces show
 * the lines that were written. */
#include "module/assembler.h"

#include "base/signals.h"
#include "base/symbol.h"
#include "module/assembler_tokens.h"
#include "module/builder.h"
#include "module/notation.h"

enum {
    TEXT_LIMIT = INT32_MAX,
};

typedef struct {
    uint32_t position; /* OPERAND_ABSENT until it is defined. */
    const char *first_mention;
} JumpLabel;

/* The module that is being assembled. */
typedef struct {
    Member *member; /* Null before the first. */
    Builder builder;
    const char *start;
    size_t lines_above;
    bool has_source;
    Lines lines;
    uint32_t anchor; /* The position of the latest, if there is any code. */

    Module jump_names; /* Only its strings are used, to number the labels. */
    Builder jump_builder;
    VECTOR(JumpLabel) jump_labels;
} Draft;

typedef struct {
    Heap *heap;
    Text text;
    Text name;
    Bundle *bundle;
    Tokens tokens;
    size_t lines_above;
    Draft draft;
} Assembler;

static Module *module_of(const Assembler *assembler) {
    return &assembler->draft.member->module;
}

/* Operands */

static uint32_t name(Assembler *assembler, SymbolKind least, SymbolKind most,
                     const char *expectation) {
    Tokens *tokens = &assembler->tokens;
    SymbolKind kind = symbol_kind(tokens_peek_symbol(tokens));
    if (kind < least || kind > most) {
        tokens_reject(tokens, expectation);
    }
    return builder_intern_upper(&assembler->draft.builder, tokens_symbol(tokens, expectation));
}

static uint32_t constant(Assembler *assembler) {
    Tokens *tokens = &assembler->tokens;
    if (tokens_at(tokens, '"')) {
        return builder_intern(&assembler->draft.builder, tokens_string(tokens, "a string"));
    }
    return name(assembler, SYMBOL_CONSTANT, SYMBOL_COMPOUND, "a string or a symbol");
}

static uint32_t temporary(Assembler *assembler) {
    return tokens_number(&assembler->tokens, "T", "a temporary such as t0");
}

static uint32_t literal(Assembler *assembler) {
    return builder_intern(&assembler->draft.builder,
                          tokens_literal(&assembler->tokens, "a string or a number"));
}

static uint32_t use(Assembler *assembler) {
    Tokens *tokens = &assembler->tokens;
    if (tokens_at(tokens, '"') || tokens_at_numeral(tokens)) {
        return USE_ENCODE(USE_CONSTANT, literal(assembler));
    }
    const char *start = tokens->at;
    uint32_t index = tokens_number(tokens, "R", "a register such as r0, a string or a number");
    if (index > USE_INDEX(UINT32_MAX)) {
        TOKENS_REFUSE(tokens, start, "the number is too great");
    }
    return USE_ENCODE(tokens_accept(tokens, '!') ? USE_LAST : USE_REGISTER, index);
}

static uint32_t item(Assembler *assembler, char kind) {
    Tokens *tokens = &assembler->tokens;
    if (kind == OPERAND_USES || kind == OPERAND_PLACE) {
        return use(assembler);
    }
    if (kind == OPERAND_ARGUMENTS) {
        return tokens_accept(tokens, '-') ? OPERAND_ABSENT : temporary(assembler);
    }
    if (kind == OPERAND_TAIL) {
        return tokens_at(tokens, '"') || tokens_at_number(tokens)
                   ? constant(assembler)
                   : name(assembler, SYMBOL_SIMPLE, SYMBOL_SIMPLE, "a string or a simple symbol") |
                         OPERAND_MARK;
    }
    bool is_marked = tokens_accept(tokens, '(');
    uint32_t symbol = name(assembler, SYMBOL_SIMPLE, SYMBOL_COMPOUND, "a variable's symbol");
    if (is_marked) {
        tokens_expect(tokens, ')', "\")\"");
    }
    return is_marked ? symbol | OPERAND_MARK : symbol;
}

static uint32_t list(Assembler *assembler, char kind) {
    Tokens *tokens = &assembler->tokens;
    Builder *builder = &assembler->draft.builder;
    size_t mark = builder_open_list(builder);
    tokens_expect(tokens, '[', "a list in square brackets");
    if (!tokens_accept(tokens, ']')) {
        do {
            builder_add_item(builder, item(assembler, kind));
        } while (tokens_accept(tokens, ','));
        tokens_expect(tokens, ']', "\",\" or \"]\"");
    }
    return builder_close_list(builder, mark);
}

/* Until the module ends, a jump's operand is the number of its label. */
static uint32_t jump_label(Assembler *assembler, Text symbol) {
    Draft *draft = &assembler->draft;
    uint32_t number = builder_intern_upper(&draft->jump_builder, symbol);
    if (number == draft->jump_labels.count) {
        VECTOR_PUSH(assembler->heap, &draft->jump_labels,
                    (JumpLabel){OPERAND_ABSENT, symbol.bytes});
    }
    return number;
}

static uint32_t word(Tokens *tokens, Opcode opcode) {
    const char *expectation = opcode == OP_TRAP ? "a condition" : "input, output or error";
    uint32_t value = notation_find_word(opcode, tokens_peek_symbol(tokens));
    if (value == OPERAND_ABSENT) {
        tokens_reject(tokens, expectation);
    }
    tokens_symbol(tokens, expectation);
    return value;
}

static ErrorCode error_code(Tokens *tokens) {
    const char *start = tokens->at;
    uint32_t major = tokens_number(tokens, "", "an error's number");
    uint32_t minor = tokens_at(tokens, '.') ? tokens_number(tokens, ".", "an error's subcode") : 0;
    if (major >= ERROR(1, 0) || minor >= ERROR(1, 0)) {
        TOKENS_REFUSE(tokens, start, "no such error");
    }
    return ERROR(major, minor);
}

static uint32_t signal_code(Tokens *tokens) {
    const char *start = tokens->at;
    bool is_number = tokens_at_number(tokens);
    uint32_t code = is_number ? tokens_number(tokens, "", "a signal")
                              : signals_find(tokens_symbol(tokens, "a signal"));
    if (is_number ? code >= SIGNAL_LIMIT : code == SIGNAL_NONE) {
        TOKENS_REFUSE(tokens, start, "no such signal");
    }
    return code;
}

static uint32_t signal_mask(Tokens *tokens) {
    uint32_t mask = 0;
    tokens_expect(tokens, '[', "signals in square brackets");
    if (!tokens_accept(tokens, ']')) {
        do {
            mask |= UINT32_C(1) << signal_code(tokens);
        } while (tokens_accept(tokens, ','));
        tokens_expect(tokens, ']', "\",\" or \"]\"");
    }
    return mask;
}

static uint32_t operand(Assembler *assembler, Opcode opcode, char kind) {
    Tokens *tokens = &assembler->tokens;
    if (notation_is_optional(kind) && !tokens_at_numeral(tokens) && tokens_accept(tokens, '-')) {
        return OPERAND_ABSENT;
    }
    switch (text_upper(kind)) {
    case OPERAND_RESULT:
    case OPERAND_TEMPORARY:
        return temporary(assembler);
    case OPERAND_REGISTER:
        return tokens_number(tokens, "R", "a register such as r0");
    case OPERAND_USE:
        return use(assembler);
    case OPERAND_CONSTANT:
        return opcode >= OP_NAMESPACE ? literal(assembler) : constant(assembler);
    case OPERAND_VARIABLE:
        return name(assembler, SYMBOL_SIMPLE, SYMBOL_SIMPLE, "a simple symbol");
    case OPERAND_STEM:
        return name(assembler, SYMBOL_STEM, SYMBOL_STEM, "a stem");
    case OPERAND_TAIL:
    case OPERAND_ARGUMENTS:
    case OPERAND_EXPOSED:
    case OPERAND_USES:
    case OPERAND_PLACE:
        return list(assembler, kind);
    case OPERAND_JUMP:
        return jump_label(assembler, tokens_symbol(tokens, "a jump label"));
    case OPERAND_LOOP:
    case NOTATION_DEPTH:
        return tokens_number(tokens, "LOOP", "a loop slot such as loop0") +
               (kind == NOTATION_DEPTH);
    case NOTATION_WORD:
        return word(tokens, opcode);
    case NOTATION_ERROR:
        return error_code(tokens);
    case NOTATION_SIGNALS:
        return signal_mask(tokens);
    default:
        return tokens_number(tokens, "", "a number");
    }
}

static void operands(Assembler *assembler, Instruction *instruction) {
    Tokens *tokens = &assembler->tokens;
    const char *kinds = notation_operands(instruction->opcode);
    for (size_t index = 0, taken = 0; index < 3; index++) {
        char kind = kinds[index];
        bool is_left_off = tokens_at_end(tokens) || tokens_at(tokens, '@');
        if (kind == OPERAND_UNUSED || (is_left_off && kind == NOTATION_DEPTH)) {
            continue;
        }
        if (is_left_off && notation_is_optional(kind)) {
            instruction->operands[index] = OPERAND_ABSENT;
            continue;
        }
        if (taken++ > 0) {
            tokens_expect(tokens, ',', "\",\" and another operand");
        }
        instruction->operands[index] = operand(assembler, instruction->opcode, kind);
    }
}

/* Places in the source */

/* LINE:COLUMN, or a column on the line of `usual`. */
static uint32_t place(Assembler *assembler, size_t usual) {
    Tokens *tokens = &assembler->tokens;
    const Lines *lines = &assembler->draft.lines;
    const char *start = tokens->at;
    size_t line = lines_number(lines, usual);
    size_t column = tokens_number(tokens, "", "a place such as 12 or 3:12");
    if (tokens_accept(tokens, ':')) {
        line = column;
        column = tokens_number(tokens, "", "a column");
    }
    if (line == 0 || line > lines->starts.count || column == 0 ||
        lines_start(lines, line) + column - 1 > lines_end(lines, line)) {
        TOKENS_REFUSE(tokens, start, "the source above has no line %zu, column %zu", line, column);
    }
    return (uint32_t)(lines_start(lines, line) + column - 1);
}

static Instruction *latest_anchor(const Assembler *assembler) {
    const Module *module = module_of(assembler);
    return module->code.count > 0 ? &module->code.items[assembler->draft.anchor] : NULL;
}

static Instruction *latest_clause(const Assembler *assembler) {
    Instruction *clause = latest_anchor(assembler);
    return clause != NULL && clause->opcode == OP_CLAUSE ? clause : NULL;
}

static void place_in_source(Assembler *assembler, Instruction *instruction, bool is_given) {
    Text source = vector_text(&module_of(assembler)->source);
    if (instruction->opcode == OP_CLAUSE) {
        Span latest = lines_latest(&assembler->draft.lines, source);
        instruction->offset = is_given ? place(assembler, latest.start) : latest.start;
        instruction->b = latest.start + latest.length;
        if (is_given && tokens_accept(&assembler->tokens, '-')) {
            instruction->b = place(assembler, instruction->offset);
        }
        return;
    }
    const Instruction *anchor = latest_anchor(assembler);
    instruction->offset = anchor != NULL ? anchor->offset : 0;
    if (is_given) {
        instruction->offset = place(assembler, instruction->offset);
    } else if (instruction->opcode == OP_END) {
        instruction->offset = (uint32_t)source.length;
    }
}

/* The source will be the module's text, after a line feed for each line above that. */
static uint32_t own_offset(const Draft *draft, const char *at) {
    return (uint32_t)(draft->lines_above + (size_t)(at - draft->start));
}

/* Instructions */

static void emit(Assembler *assembler, Instruction instruction, Text written, bool has_place) {
    Draft *draft = &assembler->draft;
    if (draft->has_source) {
        place_in_source(assembler, &instruction, has_place);
    } else {
        instruction.offset = own_offset(draft, written.bytes);
    }
    if (notation_is_anchor(instruction.opcode)) {
        draft->anchor = builder_position(&draft->builder);
    }
    builder_emit(&draft->builder, instruction);
    VECTOR_PUSH(assembler->heap, &draft->member->places,
                (uint32_t)(written.bytes - assembler->text.bytes));
    if (!draft->has_source && instruction.opcode != OP_END && latest_clause(assembler) != NULL) {
        latest_clause(assembler)->b = own_offset(draft, text_end(written));
    }
}

static bool ends_with(const Module *module, Opcode opcode, unsigned mode) {
    return module->code.count > 0 && VECTOR_LAST(&module->code).opcode == opcode &&
           VECTOR_LAST(&module->code).mode == mode;
}

static bool accept_nested(Tokens *tokens) {
    if (!tokens_accept(tokens, ',')) {
        return false;
    }
    if (!text_is_word(tokens_peek_symbol(tokens), "NESTED")) {
        tokens_reject(tokens, "\"nested\"");
    }
    tokens_symbol(tokens, "\"nested\"");
    return true;
}

static noreturn void reject_mnemonic(const Tokens *tokens, Text mnemonic, Opcode opcode) {
    if (opcode == OPCODE_COUNT) {
        TOKENS_REFUSE(tokens, mnemonic.bytes, "there is no instruction \"%.*s\"",
                      BUNDLE_QUOTED(mnemonic));
    }
    Mnemonic buffer;
    Text example =
        notation_mnemonic(&(Instruction){opcode, opcodes[opcode].mode_count > 1}, &buffer);
    TOKENS_REFUSE(tokens, mnemonic.bytes, "\"%.*s\" needs a mode that exists, as in \"%.*s\"",
                  BUNDLE_QUOTED(mnemonic), BUNDLE_QUOTED(example));
}

static void instruction(Assembler *assembler, Text mnemonic) {
    Tokens *tokens = &assembler->tokens;
    Module *module = module_of(assembler);
    Instruction instruction = {.opcode = OPCODE_COUNT};
    if (!notation_find_mnemonic(mnemonic, &instruction)) {
        reject_mnemonic(tokens, mnemonic, instruction.opcode);
    }
    operands(assembler, &instruction);
    bool is_label = instruction.opcode == OP_LABEL;
    bool is_nested = is_label && accept_nested(tokens);
    Text written = text_between(mnemonic.bytes, tokens->taken_end);
    if (is_label && !ends_with(module, OP_CLAUSE, CLAUSE_LABEL)) {
        emit(assembler, (Instruction){OP_CLAUSE, CLAUSE_LABEL}, written, false);
    }
    if (tokens_at(tokens, '@') && !assembler->draft.has_source) {
        TOKENS_REFUSE(tokens, tokens->at, "a place needs source lines above it");
    }
    emit(assembler, instruction, written, tokens_accept(tokens, '@'));
    if (is_label) {
        notation_add_label(assembler->heap, module, is_nested);
    }
}

/* Modules */

static void begin_module(Assembler *assembler, Text name, const char *start) {
    Draft *draft = &assembler->draft;
    const char *problem = bundle_name_problem(assembler->bundle, name);
    if (problem != NULL) {
        TOKENS_REFUSE(&assembler->tokens, start, "%s", problem);
    }
    draft->member = bundle_add(assembler->heap, assembler->bundle, name);
    bool is_first = assembler->bundle->count == 1;
    draft->start = is_first ? assembler->text.bytes : start;
    draft->lines_above = is_first ? 0 : assembler->lines_above;
    builder_init(&draft->builder, assembler->heap, &draft->member->module);
    builder_init(&draft->jump_builder, assembler->heap, &draft->jump_names);
}

static void discard_draft(Heap *heap, Draft *draft) {
    if (draft->member != NULL) {
        builder_destroy(&draft->builder);
        builder_destroy(&draft->jump_builder);
    }
    module_destroy(heap, &draft->jump_names);
    VECTOR_FREE(heap, &draft->jump_labels);
    lines_destroy(heap, &draft->lines);
    *draft = (Draft){0};
}

static void resolve_jumps(Assembler *assembler) {
    Module *module = module_of(assembler);
    for (size_t position = 0; position < module->code.count; position++) {
        Instruction *jump = &module->code.items[position];
        if (opcodes[jump->opcode].operands[2] != OPERAND_JUMP) {
            continue;
        }
        JumpLabel label = assembler->draft.jump_labels.items[jump->c];
        Text name = {label.first_mention,
                     module_string(&assembler->draft.jump_names, jump->c).length};
        if (label.position == OPERAND_ABSENT) {
            TOKENS_REFUSE(&assembler->tokens, name.bytes, "there is no jump label \"%.*s\"",
                          BUNDLE_QUOTED(name));
        }
        jump->c = label.position;
    }
}

static void finish_module(Assembler *assembler, const char *end) {
    Heap *heap = assembler->heap;
    Draft *draft = &assembler->draft;
    Module *module = module_of(assembler);
    if (!ends_with(module, OP_END, 0)) {
        emit(assembler, (Instruction){OP_END}, (Text){end, 0}, false);
    }
    resolve_jumps(assembler);
    if (!draft->has_source) {
        while (module->source.count < draft->lines_above) {
            VECTOR_PUSH(heap, &module->source, '\n');
        }
        vector_append_text(heap, &module->source, text_between(draft->start, end));
        lines_extend(heap, &draft->lines, vector_text(&module->source));
    }
    notation_complete(module, &draft->lines);
    discard_draft(heap, draft);
}

/* Lines */

static void add_source(Assembler *assembler, const char *start, Text text) {
    Module *module = module_of(assembler);
    if (!assembler->draft.has_source && module->code.count > 0) {
        TOKENS_REFUSE(&assembler->tokens, start, "the source must start before the code");
    }
    assembler->draft.has_source = true;
    vector_append_text(assembler->heap, &module->source, text);
    lines_extend(assembler->heap, &assembler->draft.lines, vector_text(&module->source));
}

static void source_line(Assembler *assembler) {
    Tokens *tokens = &assembler->tokens;
    const char *start = tokens->at;
    size_t expected = size_max(assembler->draft.lines.starts.count, 1);
    if (tokens_at_number(tokens) && tokens_number(tokens, "", "a line number") != expected) {
        TOKENS_REFUSE(tokens, start, "this is line %zu of the source", expected);
    }
    tokens_expect(tokens, '|', "\"|\" and a line of source");
    const char *text = tokens->taken_end;
    text += text < tokens->end && *text == ' ';
    add_source(assembler, start, text_between(text, tokens->end));
    add_source(assembler, start, text_of("\n"));
    tokens->at = tokens->end;
}

static void module_directive(Assembler *assembler, const char *line) {
    Tokens *tokens = &assembler->tokens;
    tokens_symbol(tokens, "a directive");
    if (assembler->draft.member != NULL) {
        finish_module(assembler, line);
    }
    Text name = tokens_at(tokens, '"') ? tokens_string(tokens, "a name")
                                       : tokens_symbol(tokens, "the module's name");
    begin_module(assembler, name, line);
}

static void define_jump_label(Assembler *assembler, Text symbol) {
    uint32_t number = jump_label(assembler, symbol);
    JumpLabel *label = &assembler->draft.jump_labels.items[number];
    if (label->position != OPERAND_ABSENT) {
        TOKENS_REFUSE(&assembler->tokens, symbol.bytes, "there is already a jump label \"%.*s\"",
                      BUNDLE_QUOTED(symbol));
    }
    label->position = builder_position(&assembler->draft.builder);
}

static void statement(Assembler *assembler) {
    Tokens *tokens = &assembler->tokens;
    if (tokens_at(tokens, '|') || tokens_at_number(tokens)) {
        source_line(assembler);
    }
    while (!tokens_at_end(tokens)) {
        Text symbol = tokens_symbol(tokens, "an instruction");
        if (tokens_accept(tokens, ':')) {
            define_jump_label(assembler, symbol);
            continue;
        }
        if (text_is_word(symbol, ".SOURCE")) {
            add_source(assembler, symbol.bytes, tokens_string(tokens, "a string"));
        } else {
            instruction(assembler, symbol);
        }
        return;
    }
}

static void line(Assembler *assembler, Text text) {
    Tokens *tokens = &assembler->tokens;
    text.length -= text.length > 0 && text_end(text)[-1] == '\r';
    tokens_start(tokens, text);
    if (text_is_word(tokens_peek_symbol(tokens), ".MODULE")) {
        module_directive(assembler, text.bytes);
    } else if (!tokens_at_end(tokens)) {
        if (assembler->draft.member == NULL) {
            begin_module(assembler, assembler->name, text.bytes);
        }
        statement(assembler);
    }
    if (!tokens_at_end(tokens)) {
        tokens_reject(tokens, "the end of the line");
    }
}

static void assemble(void *context) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    Assembler *assembler = context;
    Text text = assembler->text;
    if (text.length > TEXT_LIMIT) {
        FAULT_RAISE(assembler->heap->fault, ERROR(5, 1), text_of("the text is larger than 2 GiB"));
    }
    Text mark = {text.bytes, size_min(text.length, sizeof byte_order_mark - 1)};
    const char *at = text_is(mark, byte_order_mark) ? text_end(mark) : text.bytes;
    /* Otherwise a file whose lines end in CR alone could be taken for one long comment. */
    char line_end = text.length > 0 && memchr(text.bytes, '\n', text.length) != NULL ? '\n' : '\r';
    for (; at < text_end(text); assembler->lines_above++) {
        const char *newline = memchr(at, line_end, (size_t)(text_end(text) - at));
        line(assembler, text_between(at, newline != NULL ? newline : text_end(text)));
        at = newline != NULL ? newline + 1 : text_end(text);
    }
    if (assembler->draft.member == NULL) {
        begin_module(assembler, assembler->name, text.bytes);
    }
    finish_module(assembler, text_end(text));
}

void assembler_read(Heap *heap, Text text, Text name, Bundle *bundle) {
    Assembler assembler = {heap, text, name, bundle, .tokens = {heap, text.bytes}};
    Unwind unwind = fault_protect(heap->fault, assemble, &assembler);
    discard_draft(heap, &assembler.draft);
    VECTOR_FREE(heap, &assembler.tokens.string);
    if (unwind != UNWIND_NONE) {
        fault_unwind(heap->fault, unwind);
    }
}
