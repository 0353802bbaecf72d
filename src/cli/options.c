/* Reading the command line. */
#include "cli/options.h"

#include "cli/heat.h"
#include "cli/standalone.h"
#include "cli/toolchain.h"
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
    "       regulus compile [-S] [-o OUT] FILE    save a module, or with -S its assembly\n"
    "       regulus asm [-o OUT] FILE             turn assembly into a module\n"
    "       regulus disasm [-o OUT] FILE          show a module as assembly\n"
    "       regulus link [--exe] -o OUT FILE...   join modules, or make an executable\n"
    "       regulus debug FILE [ARG...]           run under the debugger\n"
    "       regulus resume [OPTION...] FILE       go on from a checkpoint\n"
    "\n"
    "The ARGs reach the program as one string, joined by blanks.\n"
    "\n"
    "  --engine=NAME  auto (the default), native, threaded or switch\n"
    "  --native=LIST  tune native code, as in --native=perf=1,log=1; see --native=help\n"
    "  --rename=N     rename float stack regions of N instructions or more, or with 0 none\n"
    "  --profile[=FILE]  show where the time went; FILE may end in .csv, .folded or .html\n"
    "  --fuel N       stop after N units of work\n"
    "  --max-memory SIZE  stop at SIZE bytes, which may end in K, M or G\n"
    "  --sandbox      allow no files, commands, environment, clock or native libraries\n"
    "  --checkpoint FILE  on SIGTERM, save the running program in FILE and stop\n"
    "  --counters     show the work that was done\n"
    "  --events       show the last events of the engine\n"
    "  --help         show this text\n"
    "  --version      show the version\n";

static noreturn void print_and_exit(const char *text) {
    exit(fputs(text, stdout) < 0 || fflush(stdout) != 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

noreturn void options_show_usage(void) {
    print_and_exit(usage);
}

noreturn void options_refuse(const char *problem, const char *word) {
    (void)fprintf(stderr, "regulus: %s%s\nTry \"regulus --help\".\n", problem, word);
    exit(STATUS_MISUSE);
}

static void choose_engine(Options *options, const char *name) {
    static const struct {
        const char *name;
        const Engine *engine;
        Tiering tiering;
    } choices[] = {
        {"auto", &engine_threaded, TIERING_BACKGROUND},
        {"native", &engine_threaded, TIERING_INSISTENT},
        {"threaded", &engine_threaded, TIERING_NONE},
        {"switch", &engine_switch, TIERING_NONE},
    };
    for (size_t index = 0; index < COUNT_OF(choices); index++) {
        if (strcmp(name, choices[index].name) == 0) {
            options->engine = choices[index].engine;
            options->tiering = choices[index].tiering;
            return;
        }
    }
    options_refuse("there is no engine called ", name);
}

static noreturn void show_tunables(void) {
    (void)printf("%-12s %6s %6s\n", "--engine:", "auto", "native");
#define X(name, usual, insistent, meaning) \
    (void)printf("%-12s %6d %6d  %s\n", #name, usual, insistent, meaning);
    TUNABLES(X)
#undef X
    print_and_exit("");
}

static void read_tunables(Options *options, const char *list) {
    if (strcmp(list, "help") == 0) {
        show_tunables();
    }
    for (size_t index = 0; index < COUNT_OF(options->tunings); index++) {
        Text wrong;
        if (!tuning_parse(&options->tunings[index], text_of(list), &wrong)) {
            char item[80];
            (void)snprintf(item, sizeof item, "\"%.*s\"", (int)size_min(wrong.length, 64),
                           wrong.bytes);
            options_refuse("--native takes NAME=NUMBER for the names in --native=help, not ", item);
        }
    }
}

static const char regina_usage[] =
    "Usage: rexx [FLAG...] FILE [ARG...]\n"
    "\n"
    "  -a           pass each ARG as an argument of its own\n"
    "  -c           save FILE as a module, in the file that ARG names\n"
    "  -t[SETTING]  start with this TRACE setting; A if there is none\n"
    "  -i           start with TRACE ?A\n"
    "  -r           allow no files, commands, environment, clock or native libraries\n"
    "  -v           show the version\n"
    "  -h           show this text\n"
    "\n"
    "-e, -p, -l and -o are accepted and do nothing. Run as \"regulus\" for more.\n";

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
        case 'c':
            options->task = TASK_TOOL;
            break;
        case 'e':
        case 'p':
            break;
        case 't':
            options->trace = flag[1] != '\0' ? flag + 1 : "A";
            if (!trace_is_setting(text_of(options->trace))) {
                options_refuse("the TRACE setting must start with one of ACEFILNOR in ", word);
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
            options->is_sandboxed = true;
            break;
        default:
            options_refuse("unknown flag ", word);
        }
    }
}

static void set_task(Options *options, Task task, const char *word) {
    if (options->task != TASK_RUN && options->task != task) {
        options_refuse("this cannot be combined with what comes before it: ", word);
    }
    options->task = task;
}

/* The value of `--name VALUE` or `--name=VALUE` at `*words`, which is left at its last word. Null
 * if that is another option. */
static const char *option_value(char ***words, const char *name) {
    const char *word = **words;
    size_t length = strlen(name);
    if (strncmp(word, name, length) != 0 || (word[length] != '=' && word[length] != '\0')) {
        return NULL;
    }
    if (word[length] == '\0' && (*words)[1] == NULL) {
        options_refuse("a value must follow ", word);
    }
    return word[length] == '=' ? word + length + 1 : *++*words;
}

static int64_t read_fuel(const char *value) {
    char *end;
    long long fuel = strtoll(value, &end, 10);
    if (!text_is_digit(value[0]) || *end != '\0' || fuel <= 0) {
        options_refuse("--fuel takes a whole number above zero, not ", value);
    }
    return fuel;
}

static size_t read_size(const char *value) {
    static const char units[] = "KMG";
    char *end;
    unsigned long long count = strtoull(value, &end, 10);
    const char *unit = *end != '\0' ? strchr(units, text_upper(*end)) : NULL;
    unsigned shift = unit != NULL ? 10 * (unsigned)(unit - units + 1) : 0;
    if (!text_is_digit(value[0]) || end[unit != NULL] != '\0' || count == 0) {
        options_refuse("--max-memory takes a size such as 65536, 64K, 16M or 2G, not ", value);
    }
    return count > SIZE_MAX >> shift ? SIZE_MAX : (size_t)count << shift;
}

static void read_renaming(Options *options, const char *value) {
    char *end;
    unsigned long count = strtoul(value, &end, 10);
    if (!text_is_digit(value[0]) || *end != '\0' || count > UINT16_MAX) {
        options_refuse("--rename takes a whole number from 0 to 65535, not ", value);
    }
    options->keeps_ring = count == 0;
    options->shortest_region = (uint16_t)count;
}

static void read_option(Options *options, char ***words) {
    const char *word = **words;
    const char *fuel = option_value(words, "--fuel");
    const char *size = fuel == NULL ? option_value(words, "--max-memory") : NULL;
    const char *checkpoint =
        fuel == NULL && size == NULL ? option_value(words, "--checkpoint") : NULL;
    static const char profile_option[] = "--profile=";
    static const char engine_option[] = "--engine=";
    static const char native_option[] = "--native=";
    static const char rename_option[] = "--rename=";
    if (strncmp(word, engine_option, sizeof engine_option - 1) == 0) {
        choose_engine(options, word + sizeof engine_option - 1);
    } else if (strncmp(word, native_option, sizeof native_option - 1) == 0) {
        read_tunables(options, word + sizeof native_option - 1);
    } else if (strncmp(word, rename_option, sizeof rename_option - 1) == 0) {
        read_renaming(options, word + sizeof rename_option - 1);
    } else if (strcmp(word, "--profile") == 0 ||
               (strncmp(word, profile_option, sizeof profile_option - 1) == 0 &&
                word[sizeof profile_option - 1] != '\0')) {
        set_task(options, TASK_PROFILE, word);
        options->profile_path = strchr(word, '=') != NULL ? word + sizeof profile_option - 1 : NULL;
    } else if (fuel != NULL) {
        options->fuel = read_fuel(fuel);
    } else if (size != NULL) {
        options->max_memory = read_size(size);
    } else if (checkpoint != NULL && *checkpoint != '\0') {
        options->checkpoint = checkpoint;
    } else if (strcmp(word, "--sandbox") == 0) {
        options->is_sandboxed = true;
    } else if (strcmp(word, "--counters") == 0) {
        options->shows_counters = true;
    } else if (strcmp(word, "--events") == 0) {
        set_task(options, TASK_EVENTS, word);
    } else if (strcmp(word, "--help") == 0) {
        options_show_usage();
    } else if (strcmp(word, "--version") == 0) {
        print_and_exit("Regulus " REGULUS_VERSION "\n");
    } else {
        options_refuse("unknown option ", word);
    }
}

/* `rexx -c IN OUT` is `regulus compile -o OUT -- IN`. */
static Options compile_for_regina(char **words) {
    static char *arguments[] = {"-o", NULL, "--", NULL, NULL};
    if (words[0] == NULL || words[1] == NULL || words[2] != NULL) {
        options_refuse("a program and an output file must follow ", "-c");
    }
    arguments[1] = words[1];
    arguments[3] = words[0];
    return (Options){.task = TASK_TOOL, .path = "compile", .arguments = arguments};
}

static Task find_task(const char *word) {
    if (toolchain_has(word)) {
        return TASK_TOOL;
    }
    if (strcmp(word, "check") == 0) {
        return TASK_CHECK;
    }
    if (strcmp(word, "resume") == 0) {
        return TASK_RESUME;
    }
    return strcmp(word, "debug") == 0 ? TASK_DEBUG : TASK_RUN;
}

/* Options may come on either side of the file. */
static Options read_resume(Options options, char **words) {
    options.path = NULL;
    for (; *words != NULL; words++) {
        if ((*words)[0] == '-') {
            read_option(&options, &words);
        } else if (options.path == NULL) {
            options.path = *words;
        } else {
            options_refuse("a resumed program keeps its arguments, so it cannot take ", *words);
        }
    }
    if (options.path == NULL) {
        options_refuse("a file must follow ", "resume");
    }
    options.arguments = words;
    return options;
}

Options options_read(char **words) {
    const char *name = *words != NULL ? basename(*words++) : "";
    bool is_regina = strcmp(name, "rexx") == 0 || strcmp(name, "regina") == 0;
    Options options = {.engine = &engine_threaded,
                       .tunings = {heat_tuning(false), heat_tuning(true)},
                       .path = "-"};
    if (standalone_is_running()) {
        options.arguments = words;
        return options;
    }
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
            read_option(&options, &words);
        } else if (words[1] == NULL) {
            options_refuse("code must follow ", word);
        } else {
            options.code = words[1];
            options.arguments = words + 2;
            return options;
        }
    }
    if (options.task == TASK_TOOL) {
        return compile_for_regina(words);
    }
    if (*words != NULL) {
        if (takes_task && find_task(*words) != TASK_RUN) {
            set_task(&options, find_task(*words), *words);
        }
        if (options.task == TASK_RESUME) {
            return read_resume(options, words + 1);
        }
        words += options.task == TASK_DEBUG;
        if (*words == NULL) {
            options_refuse("a file must follow ", words[-1]);
        }
        options.path = *words++;
    } else if (!is_regina && options.task == TASK_RUN && isatty(STDIN_FILENO)) {
        options.task = TASK_PROMPT;
    }
    options.arguments = words;
    return options;
}
