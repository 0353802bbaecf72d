/* The quotas on depth and memory, and the size of an instance. */
#include "confined.h"

#include <sys/resource.h>

enum {
    DEPTH_LIMIT = 100,
    CROWD = 10000,
    CROWD_BYTES = 256000000,
};

#define TRAPPED "n = 0; signal on syntax; call f; exit\nsyntax: say rc n; exit\n"

/* Each says how deep it got. A typed program's own start is a call too. */
static const char *const descents[][2] = {
    {TRAPPED "f: n = n + 1; call f", "11 100\n"},
    {TRAPPED "f: procedure expose n; n = n + 1; return f(copies('x', 99))", "11 100\n"},
    {TRAPPED "f: n = n + 1; interpret 'call f'", "11 50\n"},
    {"n = 0; do 1000; call g; end; call wide 99; signal on syntax; call f\n"
     "syntax: say rc n; exit\nf: n = n + 1; call f\ng: return\n"
     "wide: procedure; arg a b c d e f g h i j k; if a > 0 then call wide a - 1; return",
     "11 100\n"},
    {"n = 0; tries = 0; call f\nf: n = n + 1\n"
     "syntax: tries = tries + 1; if tries = 999 then do; say n; exit; end\n"
     "signal on syntax; call f",
     "100\n"},
    {"options levelb\nmain: procedure\n do 2\n  n = 0\n  do\n   call f n, 'a string on the heap' "
     "n\n"
     "  on signal failure\n   say n\n  end\n end\n"
     "f: procedure\n arg expose n = .int, text = .string\n n = n + 1\n text = text n\n"
     " call f n, text\n return",
     "99\n99\n"},
};

static void check_depth(const char *source, const char *output, const Engine *engine,
                        bool is_metered) {
    Confined confined = {source, .is_metered = is_metered,
                         .options = {engine, .depth_limit = DEPTH_LIMIT}};
    confined_start(&confined);
    CHECK(instance_run(confined.instance) == RUN_FINISHED);
    CHECK(strcmp(confined.written[0], output) == 0);
    confined_end(&confined);
}

/* A call that is refused has already been given what its closure captured, here 4 KiB each time. */
static void check_refused_closures(void) {
    Confined confined = {
        "namespace \"t\"\n"
        "routine.signature \"t..step\", -, 18\n register.parameter \"\", \".procedure\"\n"
        "routine.closure \"t..descend\", -, 18\n register.parameter \"\", \".procedure\"\n"
        " register.captured \"\", \"^[1:*].int\"\n"
        " invoke -, \"t..step\", [r0, r0]\n give\n"
        "routine.gate \"\", -, 18\n register \"\", \".procedure\"\n"
        " register \"\", \"^[1:*].int\"\n register \"\", \".int\"\n register \"\", \".int\"\n"
        "again: share r1, \"\"\n put [r1, \"*\", 512], 1\n enclose r0, \"t..descend\", [r1]\n"
        " guard [FAILURE], deep\n invoke -, \"t..step\", [r0, r0]\n"
        "deep: int_add r2, r2, 1\n int_compare.lt r3, r2, 1000\n jump_if r3!, again\n"
        " primitive -, \"vm..say\", [\"done\"]\n finish\n",
        "test.rga", .options = {.memory_limit = 1 << 20, .depth_limit = DEPTH_LIMIT}};
    confined_start(&confined);
    CHECK(instance_run(confined.instance) == RUN_FINISHED);
    CHECK(strcmp(confined.written[0], "done\n") == 0);
    CHECK(confined.instance->stack_size < 100 * DEPTH_LIMIT);
    confined_end(&confined);
}

static const char *const gluttons[] = {
    "do i = 1; a.i = copies('x', 40) i; end",
    "s = 'x'; do forever; s = s s; end",
    "do forever; queue random() 'in the queue'; end",
    "call f; f: procedure; call f",
    "f: interpret 'call f'",
    "do i = 1; interpret 'v'i '=' i; end",
    "numeric digits 999999999; say 1 / 3",
    "numeric digits 999999999; say 7 ** 99999999",
    "say copies('x', 999999999)",
    ("n = 0\nsyntax: n = n + 1; if n < 99 then signal on syntax\n"
     "do i = 1; a.n.i = copies('x', 40) i; end"),
    "n = 0\nsyntax: n = n + 1; if n < 99 then signal on syntax\ncall f\nf: call f",
    ("options levelb\na = .string[]\ndo 99\n do\n"
     "  do forever\n   a[a[0] + 1] = 'a long string' a[0]\n  end\n"
     " on signal failure\n  nop\n end\nend\n"
     "do forever\n a[a[0] + 1] = 'a long string' a[0]\nend"),
};

static void check_memory(const char *source, size_t quota) {
    Confined confined = {source, .options.memory_limit = quota};
    confined_start(&confined);
    CHECK(instance_run(confined.instance) == RUN_FAILED);
    unsigned major = ERROR_MAJOR(confined.instance->error);
    CHECK(major == 5 || major == 11);
    CHECK(strstr(confined.written[1], major == 5 ? "not enough memory" : "too deeply") != NULL);
    CHECK(confined.instance->runtime.heap.limit <= quota);
    CHECK(confined.instance->runtime.heap.used <= quota);
    confined_end(&confined);
}

static long peak_bytes(void) {
    struct rusage usage;
    CHECK(getrusage(RUSAGE_SELF, &usage) == 0);
    return usage.ru_maxrss * 1024;
}

/* Each has done some work, and waits for input. */
static void check_crowd(void) {
    static Instance *crowd[CROWD];
    Confined confined = {"do i = 1 to 20; a.i = 'item number' i; end; pull", .input = "",
                         .hesitates = true};
    confined_start(&confined);
    long before = peak_bytes();
    for (size_t index = 0; index < CROWD; index++) {
        confined.has_hesitated = false;
        crowd[index] = instance_create(confined.image, &confined.options, NULL, 0);
        CHECK(crowd[index] != NULL && instance_run(crowd[index]) == RUN_PENDING);
    }
    printf("%d instances take %ld bytes\n", CROWD, peak_bytes() - before);
#if !defined(REGULUS_SANITIZE) && !defined(__SANITIZE_THREAD__)
    CHECK(peak_bytes() - before < CROWD_BYTES);
#endif
    for (size_t index = 0; index < CROWD; index++) {
        instance_destroy(crowd[index]);
    }
    confined_end(&confined);
}

int main(void) {
    check_crowd();
    check_refused_closures();
    for (size_t index = 0; index < COUNT_OF(descents); index++) {
        check_depth(descents[index][0], descents[index][1], &engine_threaded, false);
        check_depth(descents[index][0], descents[index][1], &engine_switch, true);
    }
    for (size_t index = 0; index < COUNT_OF(gluttons); index++) {
        for (size_t quota = 8 << 10; quota <= 1 << 20; quota += quota / 2 + 1) {
            check_memory(gluttons[index], quota);
        }
    }
    return 0;
}
