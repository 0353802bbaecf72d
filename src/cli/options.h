/* The command line. */
#pragma once

#include "vm/instance.h"
#include "vm/tier/tuning.h"

typedef enum {
    TASK_RUN,
    TASK_PROMPT,
    TASK_CHECK,
    TASK_TOOL,   /* `path` is its name: see toolchain.h. */
    TASK_RESUME, /* `path` is the frozen file. */
    TASK_DEBUG,
    TASK_PROFILE,
    TASK_EVENTS,
} Task;

typedef enum {
    TIERING_BACKGROUND,
    TIERING_INSISTENT,
    TIERING_NONE,
} Tiering;

typedef struct {
    Task task;
    const Engine *engine;
    Tiering tiering;
    Tuning tunings[TIERING_NONE]; /* For each, as --engine may come after --native. */
    const char *path;             /* Of the program; "-" for standard input, null with `code`. */
    const char *code;
    const char *trace;        /* The setting to start with, or null. */
    const char *profile_path; /* Null for standard error. */
    const char *checkpoint;   /* Where to freeze the program on SIGTERM, or null. */
    int64_t fuel;             /* Zero if there is no limit. */
    size_t max_memory;        /* Likewise. */
    uint16_t shortest_region; /* These two are the Target's. */
    bool keeps_ring;
    bool is_sandboxed;
    bool shows_counters;
    bool separates_arguments;
    char **arguments; /* The program's or the task's own, ending with null. */
} Options;

/* Exits after --help, --version or a mistake. Called as `rexx` or `regina`, takes Regina's flags.
 */
Options options_read(char **words);

static inline void options_choose_renaming(const Options *options, Target *target) {
    target->keeps_ring = options->keeps_ring;
    target->shortest_region = options->shortest_region;
}

noreturn void options_show_usage(void);

/* Exits for a mistake, which is told as `problem` and then `word`. */
noreturn void options_refuse(const char *problem, const char *word);
