/* The disassembler. Each source line comes before the first code that refers to it, and a place in
 * the source is given only where the assembler would assume another. */
#include "module/disassembler.h"

#include "base/signals.h"
#include "base/utf8.h"
#include "module/notation.h"

enum {
    INDENT = 8,
    OPERAND_COLUMN = 28,
    PLACE_COLUMN = 56,
    REMARK_COLUMN = 68,
    REMARK_LIMIT = 80,
};

typedef struct {
    Heap *heap;
    const Module *module;
    Bytes *text;
    size_t line_start; /* In `text`. */
    Lines lines;
    size_t shown; /* Bytes of the source. */
    uint32_t anchor_offset;
    uint32_t register_count; /* That the current routine has declared. */
} Listing;

static void put(Listing *listing, Text text) {
    vector_append_text(listing->heap, listing->text, text);
}

static void put_string(Listing *listing, const char *string) {
    put(listing, text_of(string));
}

static void put_number(Listing *listing, const char *prefix, size_t number) {
    put_string(listing, prefix);
    put(listing, TEXT_OF_INTEGER((int64_t)number));
}

/* At least one blank. */
static void pad(Listing *listing, size_t column) {
    do {
        put_string(listing, " ");
    } while (listing->text->count - listing->line_start < column);
}

static void end_line(Listing *listing) {
    put_string(listing, "\n");
    listing->line_start = listing->text->count;
}

/* Strings */

/* The length of the printable ASCII or UTF-8 character that `text` starts with, or zero. */
static size_t printable_length(Text text) {
    static const uint32_t least[] = {0, 0, 0xA0, 0x800, 0x10000};
    unsigned char first = (unsigned char)text.bytes[0];
    if (first < 0xC0 || first > 0xF4) {
        return first >= ' ' && first <= '~';
    }
    size_t length = first < 0xE0 ? 2 : (first < 0xF0 ? 3 : 4);
    uint32_t code = first & (0x7FU >> length);
    for (size_t index = 1; index < length; index++) {
        if (index == text.length || !utf8_is_continuation(text.bytes[index])) {
            return 0;
        }
        code = code << 6 | (text.bytes[index] & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code >= least[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

static bool is_printable(Text text) {
    while (text.length > 0) {
        size_t length = text.bytes[0] == '\t' ? 1 : printable_length(text);
        if (length == 0) {
            return false;
        }
        text = text_between(text.bytes + length, text_end(text));
    }
    return true;
}

static void put_quoted(Listing *listing, Text text) {
    static const char escaped[] = "\"\\\n\r\t";
    static const char escapes[] = "\"\\nrt";
    static const char digits[] = "0123456789ABCDEF";
    put_string(listing, "\"");
    while (text.length > 0) {
        unsigned char byte = (unsigned char)text.bytes[0];
        const char *known = memchr(escaped, byte, sizeof escaped - 1);
        size_t length = printable_length(text);
        if (known != NULL) {
            put(listing, (Text){(char[]){'\\', escapes[known - escaped]}, 2});
        } else if (length == 0) {
            put(listing, (Text){(char[]){'\\', 'x', digits[byte / 16], digits[byte % 16]}, 4});
        } else {
            put(listing, (Text){text.bytes, length});
        }
        text = text_between(text.bytes + size_max(length, 1), text_end(text));
    }
    put_string(listing, "\"");
}

/* Operands */

static void put_use(Listing *listing, uint32_t use) {
    if (USE_KIND(use) != USE_CONSTANT) {
        put_number(listing, "r", USE_INDEX(use));
        put(listing, (Text){"!", USE_KIND(use) == USE_LAST});
        return;
    }
    Text text = module_string(listing->module, USE_INDEX(use));
    bool is_numeral = text.length > 0 && notation_numeral_length(text) == text.length;
    is_numeral ? put(listing, text) : put_quoted(listing, text);
}

static void put_signals(Listing *listing, uint32_t mask) {
    put_string(listing, "[");
    for (uint32_t rest = mask; rest != 0; rest &= rest - 1) {
        Signal signal = (Signal)__builtin_ctz(rest);
        const char *name = signals_name(signal);
        put_string(listing, rest != mask ? ", " : "");
        name[0] != '\0' ? put_string(listing, name) : put_number(listing, "", signal);
    }
    put_string(listing, "]");
}

static void put_item(Listing *listing, char kind, uint32_t item) {
    if (kind == OPERAND_USES || kind == OPERAND_PLACE) {
        put_use(listing, item);
        return;
    }
    if (kind == OPERAND_ARGUMENTS) {
        item == OPERAND_ABSENT ? put_string(listing, "-") : put_number(listing, "t", item);
        return;
    }
    bool is_marked = item & OPERAND_MARK;
    Text text = module_string(listing->module, item & ~OPERAND_MARK);
    if (kind == OPERAND_TAIL && !is_marked) {
        put_quoted(listing, text);
        return;
    }
    bool has_parentheses = kind == OPERAND_EXPOSED && is_marked;
    put(listing, (Text){"(", has_parentheses});
    put(listing, text);
    put(listing, (Text){")", has_parentheses});
}

static void put_list(Listing *listing, char kind, OperandList list) {
    put_string(listing, "[");
    for (uint32_t index = 0; index < list.count; index++) {
        put_string(listing, index > 0 ? ", " : "");
        put_item(listing, kind, list.items[index]);
    }
    put_string(listing, "]");
}

static void put_operand(Listing *listing, Opcode opcode, char kind, uint32_t operand) {
    if (notation_is_optional(kind) && operand == OPERAND_ABSENT) {
        put_string(listing, "-");
        return;
    }
    switch (text_upper(kind)) {
    case OPERAND_RESULT:
    case OPERAND_TEMPORARY:
        put_number(listing, "t", operand);
        break;
    case OPERAND_REGISTER:
        put_number(listing, "r", operand);
        break;
    case OPERAND_USE:
        put_use(listing, operand);
        break;
    case OPERAND_CONSTANT:
        put_quoted(listing, module_string(listing->module, operand));
        break;
    case OPERAND_VARIABLE:
    case OPERAND_STEM:
        put(listing, module_string(listing->module, operand));
        break;
    case OPERAND_TAIL:
    case OPERAND_ARGUMENTS:
    case OPERAND_EXPOSED:
    case OPERAND_USES:
    case OPERAND_PLACE:
        put_list(listing, kind, module_list(listing->module, operand));
        break;
    case OPERAND_JUMP:
        put_number(listing, "L", operand);
        break;
    case OPERAND_LOOP:
    case NOTATION_DEPTH:
        put_number(listing, "loop", operand - (kind == NOTATION_DEPTH));
        break;
    case NOTATION_WORD:
        put_string(listing, notation_word(opcode, operand));
        break;
    case NOTATION_ERROR:
        put_number(listing, "", ERROR_MAJOR(operand));
        if (ERROR_MINOR(operand) != 0) {
            put_number(listing, ".", ERROR_MINOR(operand));
        }
        break;
    case NOTATION_SIGNALS:
        put_signals(listing, operand);
        break;
    default:
        put_number(listing, "", operand);
        break;
    }
}

static bool is_absent(char kind, uint32_t operand) {
    return kind == OPERAND_UNUSED || (kind == NOTATION_DEPTH && operand == 0) ||
           (notation_is_optional(kind) && operand == OPERAND_ABSENT);
}

static void put_instruction(Listing *listing, size_t position, size_t operand_column) {
    const Instruction *instruction = &listing->module->code.items[position];
    const char *kinds = notation_operands(instruction->opcode);
    size_t count = 3;
    while (count > 0 && is_absent(kinds[count - 1], instruction->operands[count - 1])) {
        count--;
    }
    put(listing, notation_mnemonic(instruction, &(Mnemonic){{0}}));
    for (size_t index = 0, written = 0; index < count; index++) {
        if (kinds[index] != OPERAND_UNUSED) {
            written++ == 0 ? pad(listing, operand_column) : put_string(listing, ", ");
            put_operand(listing, instruction->opcode, kinds[index], instruction->operands[index]);
        }
    }
    if (instruction->opcode == OP_LABEL && notation_is_nested(listing->module, position)) {
        put_string(listing, ", nested");
    }
}

void disassembler_instruction(Heap *heap, const Module *module, size_t position, Bytes *text) {
    put_instruction(&(Listing){heap, module, text}, position, 0);
}

void disassembler_operand(Heap *heap, const Module *module, size_t position, size_t index,
                          Bytes *text) {
    Listing listing = {heap, module, text};
    const Instruction *instruction = &module->code.items[position];
    const char *kinds = notation_operands(instruction->opcode);
    for (size_t field = 0, written = 0; field < 3; field++) {
        char kind = kinds[field];
        uint32_t operand = instruction->operands[field];
        if (kind == OPERAND_UNUSED || written++ != index || is_absent(kind, operand)) {
            continue;
        }
        if (text_upper(kind) == OPERAND_CONSTANT) {
            put(&listing, module_string(module, operand));
        } else {
            put_operand(&listing, instruction->opcode, kind == OPERAND_JUMP ? OPERAND_NUMBER : kind,
                        operand);
        }
    }
}

/* The source */

static void put_source_line(Listing *listing, size_t number, Text line) {
    Text content = {line.bytes, line.length - (line.length > 0)};
    if (line.length > 0 && text_end(line)[-1] == '\n' && is_printable(content)) {
        pad(listing, INDENT - 3 - size_min((size_t)text_count_digits(number), INDENT - 3));
        put_number(listing, "", number);
        put_string(listing, content.length > 0 ? " | " : " |");
        put(listing, content);
    } else {
        put_string(listing, ".source ");
        put_quoted(listing, line);
    }
    end_line(listing);
}

/* Shows whole lines until `offset` has been passed, or there are no more. */
static void put_source_through(Listing *listing, size_t offset) {
    Text source = vector_text(&listing->module->source);
    if (listing->shown <= offset && listing->shown < source.length) {
        end_line(listing);
    }
    while (listing->shown <= offset && listing->shown < source.length) {
        size_t number = lines_number(&listing->lines, listing->shown);
        size_t end = lines_end(&listing->lines, number);
        put_source_line(listing, number,
                        text_between(source.bytes + listing->shown, source.bytes + end));
        listing->shown = end;
    }
}

/* The line is left out if it is that of `usual`. */
static void put_place(Listing *listing, const char *prefix, size_t offset, size_t usual) {
    size_t line = lines_number(&listing->lines, offset);
    if (line != lines_number(&listing->lines, usual)) {
        put_number(listing, prefix, line);
        prefix = ":";
    }
    put_number(listing, prefix, offset - lines_start(&listing->lines, line) + 1);
}

static void put_places(Listing *listing, const Instruction *instruction) {
    Text shown = {vector_text(&listing->module->source).bytes, listing->shown};
    if (instruction->opcode == OP_CLAUSE) {
        Span latest = lines_latest(&listing->lines, shown);
        if (instruction->offset != latest.start || instruction->b != latest.start + latest.length) {
            pad(listing, PLACE_COLUMN);
            put_place(listing, "@", instruction->offset, latest.start);
            put_place(listing, "-", instruction->b, instruction->offset);
        }
    } else if (instruction->offset !=
               (instruction->opcode == OP_END ? shown.length : listing->anchor_offset)) {
        pad(listing, PLACE_COLUMN);
        put_place(listing, "@", instruction->offset, listing->anchor_offset);
    }
    if (notation_is_anchor(instruction->opcode)) {
        listing->anchor_offset = instruction->offset;
    }
}

static void start_remark(Listing *listing) {
    pad(listing, REMARK_COLUMN);
    put_string(listing, "; ");
}

/* Typed clauses come in any order, so one whose line has gone by repeats how it starts. */
static void put_reminder(Listing *listing, const Instruction *clause) {
    Text source = vector_text(&listing->module->source);
    Text rest = text_between(source.bytes + clause->offset, source.bytes + clause->b);
    Text start = {rest.bytes, 0};
    while (rest.length > 0 && start.length < REMARK_LIMIT && printable_length(rest) > 0) {
        start.length += printable_length(rest);
        rest = text_between(text_end(start), text_end(rest));
    }
    if (start.length > 0 && lines_end(&listing->lines, clause->a) < listing->shown) {
        start_remark(listing);
        put(listing, start);
    }
}

static void put_typed_remark(Listing *listing, const Instruction *instruction) {
    if (instruction->opcode == OP_ROUTINE) {
        listing->register_count = 0;
    } else if (instruction->opcode == OP_REGISTER) {
        start_remark(listing);
        put_number(listing, "r", listing->register_count++);
    } else if (instruction->opcode == OP_CLAUSE) {
        put_reminder(listing, instruction);
    }
}

/* The last byte of the source that must come before the instruction. */
static size_t source_needed(const Instruction *instruction) {
    if (instruction->opcode == OP_CLAUSE && instruction->b > instruction->offset) {
        return instruction->b - 1;
    }
    return instruction->opcode == OP_END ? SIZE_MAX : instruction->offset;
}

static void put_line(Listing *listing, size_t position, bool is_target) {
    const Instruction *instruction = &listing->module->code.items[position];
    bool is_heading = notation_is_heading(instruction->opcode);
    size_t shown = listing->shown;
    put_source_through(listing, source_needed(instruction));
    if (is_heading && listing->shown == shown) {
        end_line(listing);
    }
    if (is_target) {
        put_number(listing, "L", position);
        put_string(listing, ":");
    }
    if (is_target || !is_heading) {
        pad(listing, INDENT);
    }
    put_instruction(listing, position, OPERAND_COLUMN);
    put_places(listing, instruction);
    if (module_is_typed(listing->module)) {
        put_typed_remark(listing, instruction);
    }
    end_line(listing);
}

static void put_module(Listing *listing) {
    const Module *module = listing->module;
    bool *is_target = heap_allocate_zeroed(listing->heap, module->code.count * sizeof(bool));
    for (size_t position = 0; position < module->code.count; position++) {
        const Instruction *instruction = &module->code.items[position];
        if (opcodes[instruction->opcode].operands[2] == OPERAND_JUMP) {
            is_target[instruction->c] = true;
        }
    }
    if (module->source.count == 0) {
        put_source_line(listing, 1, text_of(""));
    }
    for (size_t position = 0; position < module->code.count; position++) {
        put_line(listing, position, is_target[position]);
    }
    heap_free(listing->heap, is_target, module->code.count * sizeof(bool));
}

void disassembler_bundle(Heap *heap, const Bundle *bundle, Bytes *text) {
    for (size_t index = 0; index < bundle->count; index++) {
        const Member *member = &bundle->items[index];
        Listing listing = {heap, &member->module, text};
        lines_extend(heap, &listing.lines, vector_text(&member->module.source));
        put_string(&listing, index > 0 ? "\n.module " : ".module ");
        put_quoted(&listing, vector_text(&member->name));
        end_line(&listing);
        put_module(&listing);
        lines_destroy(heap, &listing.lines);
    }
}
