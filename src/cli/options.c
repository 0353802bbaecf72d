/* Reading the command line. */
#include "cli/options.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    STATUS_MISUSE = 2,
};

static const char usage[] =
    "Usage: regulus [OPTION...] FILE [ARG...]     run a Rexx program\n"
    "       regulus [OPTION...] -e CODE [ARG...]  run CODE\n"
    "       regulus [OPTION...] - [ARG...]        run the program on standard input\n"
    "\n"
    "The ARGs reach the program as one string, joined by blanks.\n"
    "\n"
    "  --engine=NAME  threaded (the default) or switch\n"
    "  --help         show this text\n"
    "  --version      show the version\n";

static noreturn void print_and_exit(const char *text) {
    exit(fputs(text, stdout) < 0 || fflush(stdout) != 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

static noreturn void refuse(const char *problem, const char *word) {
    (void)fprintf(stderr, "regulus: %s%s\nTry \"regulus --help\".\n", problem, word);
    exit(STATUS_MISUSE);
}

static const Engine *find_engine(const char *name) {
    static const Engine *const engines[] = {&engine_threaded, &engine_switch};
    for (size_t index = 0; index < COUNT_OF(engines); index++) {
        if (strcmp(name, engines[index]->name) == 0) {
            return engines[index];
        }
    }
    refuse("there is no engine called ", name);
}

Options options_read(char **words) {
    static const char engine_option[] = "--engine=";
    Options options = {.engine = &engine_threaded};
    for (words++; *words != NULL && (*words)[0] == '-' && (*words)[1] != '\0'; words++) {
        const char *word = *words;
        if (strcmp(word, "--") == 0) {
            words++;
            break;
        }
        if (strcmp(word, "-e") == 0) {
            if (words[1] == NULL) {
                refuse("code must follow ", word);
            }
            options.code = words[1];
            options.arguments = words + 2;
            return options;
        }
        if (strncmp(word, engine_option, sizeof engine_option - 1) == 0) {
            options.engine = find_engine(word + sizeof engine_option - 1);
        } else if (strcmp(word, "--help") == 0) {
            print_and_exit(usage);
        } else if (strcmp(word, "--version") == 0) {
            print_and_exit("Regulus " REGULUS_VERSION "\n");
        } else {
            refuse("unknown option ", word);
        }
    }
    options.path = *words != NULL ? *words++ : "-";
    options.arguments = words;
    return options;
}
