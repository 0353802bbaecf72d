/* Writing a module file. Mnemonics and strings are numbered in order of first use. */
#include "module/format.h"

#include "module/notation.h"

enum {
    MODE_LIMIT = UINT8_MAX + 1,
};

/* Gives new numbers, from zero, to things that have a number already. */
typedef struct {
    VECTOR(uint32_t) ordinals; /* By old number: the new one plus one, or zero. */
    VECTOR(uint32_t) order;    /* By new number: the old one. */
} Numbering;

typedef struct {
    Heap *heap;
    Bytes *file;
    Bytes code;
    Numbering mnemonics;
    Numbering strings;
} Writer;

static void numbering_reset(Heap *heap, Numbering *numbering, size_t count) {
    numbering->order.count = 0;
    VECTOR_RESERVE(heap, &numbering->ordinals, count + 1);
    memset(numbering->ordinals.items, 0, count * sizeof(uint32_t));
}

static uint32_t numbering_get(Heap *heap, Numbering *numbering, uint32_t old) {
    if (numbering->ordinals.items[old] == 0) {
        VECTOR_PUSH(heap, &numbering->order, old);
        numbering->ordinals.items[old] = (uint32_t)numbering->order.count;
    }
    return numbering->ordinals.items[old] - 1;
}

static void numbering_destroy(Heap *heap, Numbering *numbering) {
    VECTOR_FREE(heap, &numbering->ordinals);
    VECTOR_FREE(heap, &numbering->order);
}

/* Fields */

static void store_fixed(char *to, uint64_t number, size_t size) {
    for (size_t index = 0; index < size; index++) {
        to[index] = (char)(number >> 8 * index);
    }
}

static void put_fixed(Writer *writer, uint64_t number, size_t size) {
    char bytes[sizeof number];
    store_fixed(bytes, number, size);
    vector_append_text(writer->heap, writer->file, (Text){bytes, size});
}

static void put_number(Heap *heap, Bytes *to, uint32_t number) {
    for (; number >= 0x80; number >>= 7) {
        VECTOR_PUSH(heap, to, (char)(number | 0x80));
    }
    VECTOR_PUSH(heap, to, (char)number);
}

static void put_text(Heap *heap, Bytes *to, Text text) {
    put_number(heap, to, (uint32_t)text.length);
    vector_append_text(heap, to, text);
}

/* Returns where its contents start. */
static size_t open_section(Writer *writer, const char *tag) {
    vector_append_text(writer->heap, writer->file, text_of(tag));
    put_fixed(writer, 0, FORMAT_SECTION_LENGTH_SIZE);
    return writer->file->count;
}

static void close_section(Writer *writer, size_t start) {
    size_t length = writer->file->count - start;
    if (length > FORMAT_SECTION_LIMIT) {
        bundle_refuse(writer->heap->fault, FAULT_NO_OFFSET, "the module is too large to save");
    }
    store_fixed(writer->file->items + start - FORMAT_SECTION_LENGTH_SIZE, length,
                FORMAT_SECTION_LENGTH_SIZE);
}

static void put_section(Writer *writer, const char *tag, const Bytes *contents) {
    size_t start = open_section(writer, tag);
    vector_append_text(writer->heap, writer->file, vector_text(contents));
    close_section(writer, start);
}

/* Code */

static uint32_t mnemonic_number(Writer *writer, const Instruction *instruction) {
    return numbering_get(writer->heap, &writer->mnemonics,
                         instruction->opcode * MODE_LIMIT + instruction->mode);
}

static void put_code(Writer *writer, uint32_t number) {
    put_number(writer->heap, &writer->code, number);
}

static uint32_t string_number(Writer *writer, uint32_t index) {
    return numbering_get(writer->heap, &writer->strings, index);
}

_Static_assert(USE_ENCODE(USE_REGISTER, 1) == 4 && USE_LAST == 1 && USE_CONSTANT == 2,
               "A file holds a use as a Module does.");

static uint32_t use_number(Writer *writer, uint32_t use) {
    return USE_KIND(use) == USE_CONSTANT
               ? USE_ENCODE(USE_CONSTANT, string_number(writer, USE_INDEX(use)))
               : use;
}

static uint32_t item_number(Writer *writer, char kind, uint32_t item) {
    switch (kind) {
    case OPERAND_ARGUMENTS:
        return item + 1;
    case OPERAND_USES:
    case OPERAND_PLACE:
        return use_number(writer, item);
    default:
        return 2 * string_number(writer, item & ~OPERAND_MARK) + ((item & OPERAND_MARK) != 0);
    }
}

static void put_list(Writer *writer, char kind, OperandList list) {
    put_code(writer, list.count);
    for (uint32_t index = 0; index < list.count; index++) {
        put_code(writer, item_number(writer, kind, list.items[index]));
    }
}

/* An optional operand is written plus one, which makes OPERAND_ABSENT zero. */
static void put_operand(Writer *writer, const Module *module, Opcode opcode, char kind,
                        uint32_t operand) {
    switch (text_upper(kind)) {
    case OPERAND_UNUSED:
        return;
    case OPERAND_TAIL:
    case OPERAND_EXPOSED:
    case OPERAND_ARGUMENTS:
    case OPERAND_USES:
    case OPERAND_PLACE:
        put_list(writer, kind, module_list(module, operand));
        return;
    case NOTATION_WORD:
        put_text(writer->heap, &writer->code, text_of(notation_word(opcode, operand)));
        return;
    case OPERAND_CONSTANT:
    case OPERAND_VARIABLE:
    case OPERAND_STEM:
        if (operand != OPERAND_ABSENT) {
            operand = string_number(writer, operand);
        }
        break;
    case OPERAND_USE:
        operand = use_number(writer, operand);
        break;
    default:
        break;
    }
    put_code(writer, operand + notation_is_optional(kind));
}

static void encode(Writer *writer, const Module *module) {
    writer->code.count = 0;
    numbering_reset(writer->heap, &writer->strings, module->strings.count);
    put_code(writer, (uint32_t)module->code.count);
    uint32_t offset = 0;
    for (size_t position = 0; position < module->code.count; position++) {
        const Instruction *instruction = &module->code.items[position];
        put_code(writer, mnemonic_number(writer, instruction));
        put_code(writer, instruction->offset >= offset ? 2 * (instruction->offset - offset)
                                                       : 2 * (offset - instruction->offset) - 1);
        offset = instruction->offset;
        const char *kinds = notation_operands(instruction->opcode);
        for (size_t index = 0; index < 3; index++) {
            put_operand(writer, module, instruction->opcode, kinds[index],
                        instruction->operands[index]);
        }
        if (instruction->opcode == OP_CLAUSE) {
            put_code(writer, instruction->b - offset);
        } else if (instruction->opcode == OP_LABEL) {
            put_code(writer, notation_is_nested(module, position));
        }
    }
}

/* Sections */

static void put_mnemonics(Writer *writer, const Bundle *bundle) {
    numbering_reset(writer->heap, &writer->mnemonics, OPCODE_COUNT * MODE_LIMIT);
    for (size_t index = 0; index < bundle->count; index++) {
        const Module *module = &bundle->items[index].module;
        for (size_t position = 0; position < module->code.count; position++) {
            mnemonic_number(writer, &module->code.items[position]);
        }
    }
    size_t start = open_section(writer, "INST");
    put_number(writer->heap, writer->file, (uint32_t)writer->mnemonics.order.count);
    for (size_t index = 0; index < writer->mnemonics.order.count; index++) {
        uint32_t old = writer->mnemonics.order.items[index];
        Instruction instruction = {(uint8_t)(old / MODE_LIMIT), (uint8_t)(old % MODE_LIMIT)};
        put_text(writer->heap, writer->file, notation_mnemonic(&instruction, &(Mnemonic){{0}}));
    }
    close_section(writer, start);
}

static void put_member(Writer *writer, const Member *member) {
    encode(writer, &member->module);
    put_section(writer, "NAME", &member->name);
    put_section(writer, "SRCE", &member->module.source);
    size_t start = open_section(writer, "STRS");
    put_number(writer->heap, writer->file, (uint32_t)writer->strings.order.count);
    for (size_t index = 0; index < writer->strings.order.count; index++) {
        put_text(writer->heap, writer->file,
                 module_string(&member->module, writer->strings.order.items[index]));
    }
    close_section(writer, start);
    put_section(writer, "CODE", &writer->code);
}

void format_write(Heap *heap, const Bundle *bundle, Bytes *file) {
    Writer writer = {.heap = heap, .file = file};
    size_t start = file->count;
    vector_append_text(heap, file, (Text){FORMAT_SIGNATURE, FORMAT_SIGNATURE_SIZE});
    put_fixed(&writer, FORMAT_VERSION, FORMAT_VERSION_SIZE);
    put_fixed(&writer, 0, FORMAT_LENGTH_SIZE);
    put_mnemonics(&writer, bundle);
    for (size_t index = 0; index < bundle->count; index++) {
        put_member(&writer, &bundle->items[index]);
    }
    size_t length = file->count - start;
    store_fixed(file->items + start + FORMAT_HEADER_SIZE - FORMAT_LENGTH_SIZE,
                length + FORMAT_CHECKSUM_SIZE, FORMAT_LENGTH_SIZE);
    put_fixed(&writer, format_checksum((Text){file->items + start, length}), FORMAT_CHECKSUM_SIZE);
    VECTOR_FREE(heap, &writer.code);
    numbering_destroy(heap, &writer.mnemonics);
    numbering_destroy(heap, &writer.strings);
}
