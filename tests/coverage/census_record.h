/* The census: a file that all the tests' processes map, with a mark for each action and each
 * canonical opcode in each engine. */
#pragma once

#include "vm/tier/survey.h"

/* X(name, the file that makes it) */
#define CENSUS_ENGINES(X)             \
    X(SWITCH, "/engine_switch.c")     \
    X(THREADED, "/engine_threaded.c") \
    X(METERED, "/engine_metered.c")   \
    X(EVENTS, "/events.c")            \
    X(PROFILER, "/profiler.c")        \
    X(NATIVE, "/translate.c")

typedef enum {
#define X(name, file) ENGINE_##name,
    CENSUS_ENGINES(X)
#undef X
    ENGINE_COUNT
} CensusEngine;

typedef struct {
    bool actions[ACTION_COUNT];
    bool opcodes[OPCODE_COUNT];
} Marks;

typedef struct {
    Marks engines[ENGINE_COUNT];
} Census;

/* The engine in `file` is about to run `op`. A pair counts when it comes to its second half. */
void census_run(const char *file, Action action, const Instance *instance, const Op *op);

void census_compile(const char *file, const Dossier *dossier, const Op *op);
