/* The command line. */
#pragma once

#include "vm/instance.h"

typedef struct {
    const Engine *engine;
    const char *path; /* Of the program; "-" for standard input, null with `code`. */
    const char *code;
    char **arguments; /* The program's own, ending with null. */
} Options;

/* Exits after --help, --version or a mistake. */
Options options_read(char **words);
