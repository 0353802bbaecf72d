/* The commands that TSO/E gives every exec: EXECIO, and those that manage the data stack. */
#pragma once

#include "vm/instance.h"

/* Runs the command and gives its RC, or returns false if it is none of them. */
bool mainframe_run(Instance *instance, Text command, int64_t *code);

/* `operands` is what follows the word EXECIO. */
int64_t mainframe_execio(Instance *instance, Text operands);

/* The value of a word of up to 18 digits, or -1. */
int64_t mainframe_number(Text word);
