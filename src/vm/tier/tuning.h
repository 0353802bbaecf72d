/* The native tier's tunables, which `--native` sets by name. */
#pragma once

#include "base/text.h"

/* X(name, by default, when native code is insisted on, meaning) */
#define TUNABLES(X)                                                                              \
    X(foreground, 0, 1, "1 makes the program wait for each compilation")                         \
    X(eager, 0, 1, "1 looks for loops from the start, and compiles even those that gain little") \
    X(warmup, 8, 0, "ticks of 4 ms that a program runs before LLVM is loaded")                   \
    X(trips, 8, 2, "trips of a loop, or calls of a procedure, that must have been seen")         \
    X(exits, 400, 4, "failed guards after which code is compiled again; it doubles each time")   \
    X(versions, 8, 12, "compilations of one loop or procedure before it is left alone")          \
    X(poll, 16, 16, "instructions after which the next jump or call polls")                      \
    X(inlining, 60, 60, "instructions in the longest routine that is inlined")                   \
    X(peeling, 100, 100, "instructions in the longest loop whose first trip is peeled")          \
    X(memory, 65536, 65536, "KiB of machine code, at most")                                      \
    X(stack, 64, 64, "KiB of the C stack for native calls; the command allows half of its own")  \
    X(perf, 0, 0, "1 names the code in /tmp/perf-PID.map")                                       \
    X(log, 0, 0, "1 reports compilations on standard error, 2 their IR, 3 their assembly")       \
    X(stress, 0, 0, "N makes each guard fail on its Nth test, and now and then afterwards")

enum {
    TUNING_TICK_MICROSECONDS = 4000,
    TUNING_DIGITS = 9, /* In a value, at most. */
};

typedef struct {
#define X(name, usual, insistent, meaning) uint32_t name;
    TUNABLES(X)
#undef X
    /* Null, or what is given each entry of the log, on any thread. */
    void (*report)(const char *text);
} Tuning;

Tuning tuning_default(bool is_insistent);

/* Applies a list such as `poll=32,perf=1`. False, with `wrong` at the item, if one is not valid. */
bool tuning_parse(Tuning *tuning, Text list, Text *wrong);
