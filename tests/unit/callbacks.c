/* Standard streams that are callbacks or nothing, and the counting of requests. */
#include "confined.h"

typedef struct {
    const char *source;
    const char *input;
    const char *output;
    uint64_t requests;
} Case;

static const Case cases[] = {
    {"say 'a'; call charout , 'b'; call lineout , 'c'; say", NULL, "a\nbc\n\n", 4},
    {"pull a; parse linein b; say a b linein() charin(, , 2)", "x\ny\nz\nwv", "X y z wv\n", 5},
    {"push 'q'; pull a; pull b; say a '|' b lines()", NULL, "Q |  0\n", 3},
    {"do while lines() > 0; say linein(); end", "1\n2\n", "1\n2\n", 7},
    {"'EXECIO * DISKR /dev/stdin (STEM s. FINIS'; say s.0 s.2", "a\nb\n", "2 b\n", 2},
    {"interpret 'say sysgetkey()' value('x')", "k", "k X\n", 2},
    {"signal on syntax; call time; syntax: say rc", NULL, "48\n", 2},
    {"options levelb\nimport rxfnsb\nlines = readlines('stdin')\n"
     "call _execio '*', 'DISKW', 'stdout', lines\nsay lines[0]",
     "a\nb\nc", "a\nb\nc\n3\n", 3},
};

static void check_case(const Case *test, const Engine *engine, bool hesitates, const char *trace) {
    Confined confined = {test->source, NULL, test->input,
                         hesitates,    true, {engine, .trace = trace}};
    confined_start(&confined);
    size_t waits = 0;
    RunState state;
    for (; (state = instance_run(confined.instance)) == RUN_PENDING; waits++) {
        Counters counters = meter_read(confined.instance);
        CHECK(counters.requests == counters.responses + 1);
    }
    Counters counters = meter_read(confined.instance);
    CHECK(state == RUN_FINISHED && (waits > 0) == hesitates);
    CHECK(strcmp(confined.written[0], test->output) == 0);
    CHECK(counters.requests == test->requests && counters.responses == test->requests);
    confined_end(&confined);
}

static int break_pipe(void *context, bool is_error, Text text, bool can_wait) {
    return is_error ? confined_write(context, is_error, text, can_wait) : EPIPE;
}

static void check_failed_write(void) {
    Confined confined = {"do forever; say 1; end"};
    confined_start(&confined);
    instance_destroy(confined.instance);
    confined.options.host.callbacks.write = break_pipe;
    confined.instance = instance_create(confined.image, &confined.options, NULL, 0);
    CHECK(instance_run(confined.instance) == RUN_FAILED);
    CHECK(strstr(confined.written[1], "cannot write to <stdout>") != NULL);
    confined_end(&confined);
}

/* A command that is granted alone has no streams and none of the process's variables. */
static void check_lone_command(void) {
    CHECK(setenv("PROBE", "set", 1) == 0);
    Confined confined = {"'echo lost; read line || exit 1${PROBE:+1}'; say rc",
                         .options.host.grants = GRANT_COMMANDS};
    confined_start(&confined);
    CHECK(instance_run(confined.instance) == RUN_FINISHED);
    CHECK(strcmp(confined.written[0], "1\n") == 0);
    confined_end(&confined);
}

int main(void) {
    for (const Case *test = cases; test < cases + COUNT_OF(cases); test++) {
        check_case(test, &engine_threaded, false, NULL);
        check_case(test, &engine_switch, true, NULL);
        check_case(test, &engine_threaded, true, "I");
    }
    check_failed_write();
    check_lone_command();
    return 0;
}
