/* The tables of instructions in the pages on assembly agree with the opcode table, and every
 * mnemonic names one instruction. */
#include "check.h"

#include "host/host.h"
#include "module/notation.h"

#include <limits.h>

static Fault fault;
static Heap heap;

static void put(Bytes *row, const char *string) {
    vector_append_text(&heap, row, text_of(string));
}

static const char *kind_name(char kind) {
    static const char *const names[] = {
        [OPERAND_RESULT] = "result",     [OPERAND_TEMPORARY] = "value",
        [OPERAND_CONSTANT] = "constant", [OPERAND_VARIABLE] = "variable",
        [OPERAND_STEM] = "stem",         [OPERAND_TAIL] = "tail",
        [OPERAND_EXPOSED] = "names",     [OPERAND_ARGUMENTS] = "arguments",
        [OPERAND_JUMP] = "target",       [OPERAND_LOOP] = "loop",
        [OPERAND_NUMBER] = "number",     [NOTATION_WORD] = "word",
        [NOTATION_ERROR] = "error",      [NOTATION_DEPTH] = "loop?",
        [OPERAND_REGISTER] = "register", [OPERAND_USE] = "use",
        [OPERAND_USES] = "uses",         [OPERAND_PLACE] = "place",
        [NOTATION_SIGNALS] = "signals",
    };
    size_t index = (size_t)text_upper(kind);
    CHECK(index < COUNT_OF(names) && names[index] != NULL);
    return names[index];
}

static void put_operands(Bytes *row, Opcode opcode) {
    const char *separator = " ";
    for (const char *kind = notation_operands(opcode); *kind != '\0'; kind++) {
        if (*kind != OPERAND_UNUSED) {
            put(row, separator);
            put(row, kind_name(*kind));
            put(row, notation_is_optional(*kind) ? "?" : "");
            separator = ", ";
        }
    }
}

/* A mode that has only a number is one that no compiler writes. */
static void put_modes(Bytes *row, Opcode opcode) {
    const char *separator = " ";
    for (unsigned mode = 0; mode < opcodes[opcode].mode_count; mode++) {
        Mnemonic buffer;
        Text mnemonic = notation_mnemonic(&(Instruction){opcode, mode}, &buffer);
        Instruction found;
        CHECK(notation_find_mnemonic(mnemonic, &found));
        CHECK(found.opcode == opcode && found.mode == mode);
        const char *period = memchr(mnemonic.bytes, '.', mnemonic.length);
        Text name = period != NULL ? text_between(period + 1, text_end(mnemonic)) : text_of("none");
        if (opcodes[opcode].mode_count > 1 && !text_is_digit(name.bytes[0])) {
            put(row, separator);
            vector_append_text(&heap, row, name);
            separator = ", ";
        }
    }
    CHECK(opcodes[opcode].mode_count == 1 || separator[0] == ',');
}

static bool has_row(Text page, Opcode opcode) {
    Bytes row = {0};
    put(&row, "\n| `");
    for (const char *letter = opcodes[opcode].name; *letter != '\0'; letter++) {
        VECTOR_PUSH(&heap, &row, text_lower(*letter));
    }
    put(&row, "` |");
    put_operands(&row, opcode);
    put(&row, " |");
    put_modes(&row, opcode);
    put(&row, " | ");
    bool is_there = memmem(page.bytes, page.length, row.items, row.count) != NULL;
    if (!is_there) {
        fprintf(stderr, "The reference needs a row that starts:%.*s\n", (int)row.count, row.items);
    }
    return is_there;
}

static size_t count_rows(Text page) {
    const char *table = memmem(page.bytes, page.length, "\n| Mnemonic", strlen("\n| Mnemonic"));
    CHECK(table != NULL);
    size_t count = 0;
    for (const char *at = table; at + 4 <= text_end(page) && memcmp(at, "\n\n#", 3) != 0; at++) {
        count += memcmp(at, "\n| `", 4) == 0;
    }
    return count;
}

static void check_page(const char *name, Opcode first, Opcode end) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s../../docs/%s", (int)(basename(__FILE__) - __FILE__), __FILE__,
             name);
    Bytes page = {0};
    CHECK(host_read_file(&heap, path, &page) == 0);
    size_t rows = 0;
    for (Opcode opcode = first; opcode < end; opcode++) {
        rows += has_row(vector_text(&page), opcode);
    }
    CHECK(rows == end - first && count_rows(vector_text(&page)) == rows);
}

int main(void) {
    heap_init(&heap, &fault, SIZE_MAX / 2);
    check_page("assembly.md", 0, OP_NAMESPACE);
    check_page("levelb/assembly.md", OP_NAMESPACE, OP_FLD);
    check_page("levelb/float_stack.md", OP_FLD, OPCODE_COUNT);
    heap_destroy(&heap);
    return 0;
}
