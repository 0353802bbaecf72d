/* The spelling of symbols, which the compiler and the running program must agree on. */
#pragma once

#include "base/text.h"

typedef enum {
    SYMBOL_INVALID,
    SYMBOL_CONSTANT, /* Starts with a digit or a period; includes 1E+3. */
    SYMBOL_SIMPLE,
    SYMBOL_STEM, /* Its only period is its last character. */
    SYMBOL_COMPOUND,
} SymbolKind;

/* Letters, digits and . _ ! ? @ # $ */
static inline bool symbol_has_byte(char byte) {
    const uint64_t below_64 = 0x83FF401A00000000;
    const uint64_t from_64 = 0x07FFFFFE87FFFFFF;
    unsigned code = (unsigned char)byte;
    return code < 128 && ((code < 64 ? below_64 : from_64) >> (code & 63) & 1) != 0;
}

/* The length of the symbol that `text` starts with, or zero. */
size_t symbol_length(Text text);

/* What the whole of `text` is, in either letter case. */
SymbolKind symbol_kind(Text text);
