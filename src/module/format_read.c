/* Reading a module file. It trusts no byte, and allocates only in proportion to those it has seen.
 * Whether the code makes sense is the verifier's question. */
#include "module/format.h"

#include "module/notation.h"

#include <inttypes.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    RECOGNISED_SIZE = 4,
};

typedef struct {
    uint8_t opcode;
    uint8_t mode;
    char kinds[3];
} Form;

/* The unread part of the file, or of a section. */
typedef struct {
    Fault *fault;
    const char *at;
    const char *end;
} Input;

typedef struct {
    Heap *heap;
    Bundle *bundle;
    Input file;
    VECTOR(Form) forms;
    Lines lines;
} Reader;

#define REFUSE(fault, ...) bundle_refuse((fault), FAULT_NO_OFFSET, __VA_ARGS__)

COLD static noreturn void reject(Fault *fault, const char *problem) {
    REFUSE(fault, "the module file is malformed: %s", problem);
}

/* Fields */

static size_t remaining(const Input *input) {
    return (size_t)(input->end - input->at);
}

static Text take_bytes(Input *input, size_t length) {
    if (length > remaining(input)) {
        reject(input->fault, "a length is too great");
    }
    input->at += length;
    return (Text){input->at - length, length};
}

static uint64_t take_fixed(Input *input, size_t size) {
    Text bytes = take_bytes(input, size);
    uint64_t number = 0;
    while (size > 0) {
        number = number << 8 | (unsigned char)bytes.bytes[--size];
    }
    return number;
}

ALWAYS_INLINE uint32_t take_number(Input *input) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 32 && input->at < input->end; shift += 7) {
        unsigned char byte = (unsigned char)*input->at++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (LIKELY(byte < 0x80 && number <= UINT32_MAX)) {
            return (uint32_t)number;
        }
    }
    reject(input->fault, "a number is cut short or too great");
}

/* Of things that take at least a byte each. */
ALWAYS_INLINE uint32_t take_count(Input *input) {
    uint32_t count = take_number(input);
    if (count > remaining(input)) {
        reject(input->fault, "a count is too great");
    }
    return count;
}

static Text take_text(Input *input) {
    return take_bytes(input, take_number(input));
}

/* Sections */

static Input take_contents(Input *file) {
    uint64_t length = take_fixed(file, FORMAT_SECTION_LENGTH_SIZE);
    Text contents = take_bytes(file, length <= FORMAT_SECTION_LIMIT ? length : SIZE_MAX);
    return (Input){file->fault, contents.bytes, text_end(contents)};
}

/* Passes over the sections that a reader need not know, and returns whether another follows. */
static bool has_section(Input *file) {
    while (remaining(file) > 0 && *file->at != text_upper(*file->at)) {
        take_bytes(file, FORMAT_TAG_SIZE);
        take_contents(file);
    }
    return remaining(file) > 0;
}

static Input take_section(Input *file, const char *expected) {
    static const char *const tags[] = {"INST", "NAME", "SRCE", "STRS", "CODE"};
    if (!has_section(file)) {
        reject(file->fault, "a section is missing");
    }
    Text tag = take_bytes(file, FORMAT_TAG_SIZE);
    if (text_is(tag, expected)) {
        return take_contents(file);
    }
    for (size_t index = 0; index < COUNT_OF(tags); index++) {
        if (text_is(tag, tags[index])) {
            reject(file->fault, "a section is out of place");
        }
    }
    REFUSE(file->fault, "the module file needs a newer Regulus: it has the section \"%.*s\"",
           BUNDLE_QUOTED(tag));
}

static Text take_whole_section(Input *file, const char *tag) {
    Input section = take_section(file, tag);
    return text_between(section.at, section.end);
}

static void finish_section(const Input *section) {
    if (remaining(section) > 0) {
        reject(section->fault, "a section has bytes left over");
    }
}

COLD static noreturn void reject_name(Fault *fault, Text name) {
    REFUSE(fault, "the module file needs a newer Regulus: it uses \"%.*s\"", BUNDLE_QUOTED(name));
}

static void read_mnemonics(Reader *reader) {
    Input section = take_section(&reader->file, "INST");
    for (uint32_t count = take_count(&section); count > 0; count--) {
        Text mnemonic = take_text(&section);
        Instruction instruction;
        if (!notation_find_mnemonic(mnemonic, &instruction)) {
            reject_name(section.fault, mnemonic);
        }
        Form form = {instruction.opcode, instruction.mode};
        memcpy(form.kinds, notation_operands(form.opcode), sizeof form.kinds);
        VECTOR_PUSH(reader->heap, &reader->forms, form);
    }
    finish_section(&section);
}

/* The section is kept whole, and the strings are found in it. */
static void read_strings(Reader *reader, Module *module) {
    Input section = take_section(&reader->file, "STRS");
    const char *start = section.at;
    vector_append_text(reader->heap, &module->string_bytes, text_between(start, section.end));
    uint32_t count = take_count(&section);
    VECTOR_RESERVE(reader->heap, &module->strings, count);
    while (module->strings.count < count) {
        Text text = take_text(&section);
        module->strings.items[module->strings.count++] =
            (Span){(uint32_t)(text.bytes - start), (uint32_t)text.length};
    }
    finish_section(&section);
}

ALWAYS_INLINE uint32_t take_item(Input *code, char kind) {
    uint32_t item = take_number(code);
    switch (kind) {
    case OPERAND_ARGUMENTS:
        return item - 1;
    case OPERAND_USES:
    case OPERAND_PLACE:
        return item;
    default:
        return item / 2 | (item % 2 != 0 ? OPERAND_MARK : 0);
    }
}

static uint32_t take_list(Heap *heap, Input *code, Module *module, char kind) {
    uint32_t list = (uint32_t)module->lists.count;
    uint32_t count = take_count(code);
    VECTOR_RESERVE(heap, &module->lists, count + 1);
    uint32_t *items = module->lists.items + list;
    items[0] = count;
    for (uint32_t index = 1; index <= count; index++) {
        items[index] = take_item(code, kind);
    }
    module->lists.count += count + 1;
    return list;
}

static uint32_t take_word(Input *code, Opcode opcode) {
    Text word = take_text(code);
    uint32_t value = notation_find_word(opcode, word);
    if (value == OPERAND_ABSENT) {
        reject_name(code->fault, word);
    }
    return value;
}

ALWAYS_INLINE uint32_t take_operand(Heap *heap, Input *code, Module *module, Opcode opcode,
                                    char kind) {
    switch (kind) {
    case OPERAND_UNUSED:
        return 0;
    case OPERAND_TAIL:
    case OPERAND_EXPOSED:
    case OPERAND_ARGUMENTS:
    case OPERAND_USES:
    case OPERAND_PLACE:
        return take_list(heap, code, module, kind);
    case NOTATION_WORD:
        return take_word(code, opcode);
    default:
        return take_number(code) - notation_is_optional(kind);
    }
}

static void read_code(Reader *reader, Module *module) {
    Heap *heap = reader->heap;
    Input code = take_section(&reader->file, "CODE");
    uint32_t count = take_count(&code);
    VECTOR_RESERVE(heap, &module->code, count);
    for (uint32_t offset = 0; module->code.count < count;) {
        uint32_t number = take_number(&code);
        if (number >= reader->forms.count) {
            reject(code.fault, "an instruction is not in its table");
        }
        Form form = reader->forms.items[number];
        uint32_t step = take_number(&code);
        offset += step % 2 == 0 ? step / 2 : ~(step / 2);
        Instruction *instruction = &module->code.items[module->code.count++];
        *instruction = (Instruction){form.opcode, form.mode, offset};
        instruction->a = take_operand(heap, &code, module, form.opcode, form.kinds[0]);
        instruction->b = take_operand(heap, &code, module, form.opcode, form.kinds[1]);
        instruction->c = take_operand(heap, &code, module, form.opcode, form.kinds[2]);
        if (form.opcode == OP_CLAUSE) {
            instruction->b = offset + take_number(&code);
        } else if (form.opcode == OP_LABEL) {
            notation_add_label(heap, module, take_number(&code) != 0);
        }
    }
    finish_section(&code);
}

static void read_sections(void *context) {
    Reader *reader = context;
    Heap *heap = reader->heap;
    read_mnemonics(reader);
    do {
        Text name = take_whole_section(&reader->file, "NAME");
        Module *module = &bundle_add(heap, reader->bundle, name)->module;
        vector_append_text(heap, &module->source, take_whole_section(&reader->file, "SRCE"));
        read_strings(reader, module);
        read_code(reader, module);
        lines_destroy(heap, &reader->lines);
        lines_extend(heap, &reader->lines, vector_text(&module->source));
        notation_complete(module, &reader->lines);
    } while (has_section(&reader->file));
}

/* The envelope */

uint64_t format_checksum(Text bytes) {
    return XXH3_64bits(bytes.bytes, bytes.length);
}

static bool has_signature(Text file, size_t size) {
    return memcmp(file.bytes, FORMAT_SIGNATURE, size_min(file.length, size)) == 0;
}

bool format_recognises(Text file) {
    return file.length > 0 && has_signature(file, RECOGNISED_SIZE);
}

/* The envelope is the same in every version, so damage is never taken for a newer version. */
static Input open_envelope(Fault *fault, Text file) {
    if (!has_signature(file, RECOGNISED_SIZE)) {
        REFUSE(fault, "not a module file: it lacks the signature");
    }
    if (!has_signature(file, FORMAT_SIGNATURE_SIZE)) {
        REFUSE(fault, "the module file is corrupt: it seems to have been copied as text");
    }
    if (file.length < FORMAT_HEADER_SIZE + FORMAT_CHECKSUM_SIZE) {
        REFUSE(fault, "the module file is truncated: it has only %zu bytes", file.length);
    }
    const char *end = text_end(file) - FORMAT_CHECKSUM_SIZE;
    Input input = {fault, file.bytes + FORMAT_SIGNATURE_SIZE, end};
    uint64_t version = take_fixed(&input, FORMAT_VERSION_SIZE);
    uint64_t length = take_fixed(&input, FORMAT_LENGTH_SIZE);
    if (length != file.length) {
        REFUSE(fault, "the module file is %s: it has %zu bytes, and should have %" PRIu64,
               length > file.length ? "truncated" : "corrupt", file.length, length);
    }
    if (take_fixed(&(Input){fault, end, text_end(file)}, FORMAT_CHECKSUM_SIZE) !=
        format_checksum(text_between(file.bytes, end))) {
        REFUSE(fault, "the module file is corrupt: its checksum is wrong");
    }
    if (version > FORMAT_VERSION) {
        REFUSE(fault,
               "the module file needs a newer Regulus: it has format %" PRIu64
               ", and this one reads up to %d",
               version, FORMAT_VERSION);
    }
    if (version == 0) {
        reject(fault, "there is no format 0");
    }
    return input;
}

void format_read(Heap *heap, Text file, Bundle *bundle) {
    Reader reader = {.heap = heap, .bundle = bundle, .file = open_envelope(heap->fault, file)};
    Unwind unwind = fault_protect(heap->fault, read_sections, &reader);
    VECTOR_FREE(heap, &reader.forms);
    lines_destroy(heap, &reader.lines);
    if (unwind != UNWIND_NONE) {
        fault_unwind(heap->fault, unwind);
    }
}
