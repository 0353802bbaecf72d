/* The spelling of string literals: quoted, hexadecimal and binary. */
#pragma once

#include "compile/classic/lexer.h"

/* Checks the literal that opens at `start`, and returns its end. */
const char *literal_scan(const Lexer *lexer, const char *start);

/* Writes the value of a checked literal, which is never longer than it, and returns the end. */
char *literal_decode(Text literal, char *to);
