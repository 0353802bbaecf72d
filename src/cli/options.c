/* Reading the command line. */
#include "cli/options.h"

#include "vm/trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    STATUS_MISUSE = 2,
};

static const char usage[] =
    "Usage: regulus [OPTION...] FILE [ARG...]     run a Rexx program\n"
    "       regulus [OPTION...] -e CODE [ARG...]  run CODE\n"
    "       regulus [OPTION...] - [ARG...]        run the program on standard input\n"
    "       regulus                               open a prompt, at a terminal\n"
    "       regulus check FILE...                 report errors and likely mistakes\n"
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

static const char regina_usage[] =
    "Usage: rexx [FLAG...] FILE [ARG...]\n"
    "\n"
    "  -a           pass each ARG as an argument of its own\n"
    "  -t[SETTING]  start with this TRACE setting; A if there is none\n"
    "  -i           start with TRACE ?A\n"
    "  -v           show the version\n"
    "  -h           show this text\n"
    "\n"
    "-p, -l and -o are accepted and do nothing. Run as \"regulus\" for more.\n";

/* Flags may share a word. The rest of the word belongs to one that takes a value. */
static void read_regina_flags(Options *options, const char *word) {
    for (const char *flag = word + 1; *flag != '\0'; flag++) {
        switch (*flag) {
        case 'a':
            options->separates_arguments = true;
            break;
        case 'i':
            options->trace = "?A";
            break;
        case 'p':
            break;
        case 't':
            options->trace = flag[1] != '\0' ? flag + 1 : "A";
            if (!trace_is_setting(text_of(options->trace))) {
                refuse("the TRACE setting must start with one of ACEFILNOR in ", word);
            }
            return;
        case 'l':
        case 'o':
            return;
        case 'v':
            print_and_exit(REGULUS_PARSE_VERSION "\n");
        case 'h':
        case '?':
            print_and_exit(regina_usage);
        case 'r':
            refuse("there is no restricted mode, so the program was not run: ", word);
        default:
            refuse("unknown flag ", word);
        }
    }
}

static void read_option(Options *options, const char *word) {
    static const char engine_option[] = "--engine=";
    if (strncmp(word, engine_option, sizeof engine_option - 1) == 0) {
        options->engine = find_engine(word + sizeof engine_option - 1);
    } else if (strcmp(word, "--help") == 0) {
        print_and_exit(usage);
    } else if (strcmp(word, "--version") == 0) {
        print_and_exit("Regulus " REGULUS_VERSION "\n");
    } else {
        refuse("unknown option ", word);
    }
}

static Task find_task(const char *word) {
    return strcmp(word, "check") == 0 ? TASK_CHECK : TASK_RUN;
}

Options options_read(char **words) {
    const char *name = *words != NULL ? basename(*words++) : "";
    bool is_regina = strcmp(name, "rexx") == 0 || strcmp(name, "regina") == 0;
    Options options = {.engine = &engine_threaded, .path = "-"};
    bool takes_task = !is_regina;
    for (; *words != NULL && (*words)[0] == '-' && (*words)[1] != '\0'; words++) {
        const char *word = *words;
        if (strcmp(word, "--") == 0) {
            takes_task = false;
            words++;
            break;
        }
        if (is_regina && word[1] != '-') {
            read_regina_flags(&options, word);
        } else if (strcmp(word, "-e") != 0) {
            read_option(&options, word);
        } else if (words[1] == NULL) {
            refuse("code must follow ", word);
        } else {
            options.code = words[1];
            options.arguments = words + 2;
            return options;
        }
    }
    if (*words != NULL) {
        options.task = takes_task ? find_task(*words) : TASK_RUN;
        options.path = *words++;
    } else if (!is_regina && isatty(STDIN_FILENO)) {
        options.task = TASK_PROMPT;
    }
    options.arguments = words;
    return options;
}
