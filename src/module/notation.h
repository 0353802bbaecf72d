/* How instructions are written down, in assembly and in module files alike. Both use names where a
 * Module has an enumeration, so the enumerations are free to change and these names are not.
 *
 * Neither writes what follows from the rest: a clause's line, the table of labels, and the numbers
 * of temporaries and loop slots. */
#pragma once

#include "module/lines.h"

/* Kinds of operand that refine OPERAND_NUMBER. */
enum {
    NOTATION_WORD = 'O',    /* Has a name: see notation_word(). */
    NOTATION_ERROR = 'X',   /* An ErrorCode. */
    NOTATION_DEPTH = 'H',   /* How many loop slots a clause has. */
    NOTATION_SIGNALS = 'G', /* A mask of Signals. */
};

typedef struct {
    char bytes[48];
} Mnemonic;

/* The opcode in lower case, and a period and the mode if that has a name: "compare.less". */
Text notation_mnemonic(const Instruction *instruction, Mnemonic *buffer);

/* Sets the opcode and the mode from a mnemonic in either letter case. False if there is none. */
bool notation_find_mnemonic(Text mnemonic, Instruction *instruction);

/* The kinds of the three operands. Those that say where a CLAUSE is count as unused. */
const char *notation_operands(Opcode opcode);

static inline bool notation_is_optional(char kind) {
    return kind != text_upper(kind);
}

/* Whether it starts a part of a typed module, which assembly sets apart. */
static inline bool notation_is_heading(Opcode opcode) {
    return opcode == OP_NAMESPACE || opcode == OP_CLASS || opcode == OP_ROUTINE;
}

/* Whether the instructions that follow have its place in the source, unless they give their own. */
static inline bool notation_is_anchor(Opcode opcode) {
    return opcode == OP_CLAUSE || notation_is_heading(opcode);
}

/* The length of the number that `text` starts with, or zero: digits, perhaps with a minus sign and
 * a fraction. Typed code writes such a constant without quotes. */
size_t notation_numeral_length(Text text);

/* The name of an opcode's NOTATION_WORD operand, in upper case; null past the last. */
const char *notation_word(Opcode opcode, uint32_t value);

/* OPERAND_ABSENT if there is no such word. */
uint32_t notation_find_word(Opcode opcode, Text word);

/* Notes that the latest instruction is a LABEL. */
void notation_add_label(Heap *heap, Module *module, bool trace_only);

/* Whether the LABEL at `position` in a verified module is only for tracing. */
bool notation_is_nested(const Module *module, size_t position);

/* Works out the rest of what is not written. `lines` are those of the module's source. */
void notation_complete(Module *module, const Lines *lines);
