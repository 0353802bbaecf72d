/* Long operations give way to an interrupt that comes while they are at work, and keep no memory.
 * The interrupt is raised from inside the operation, by its first call of qsort_r() or of GMP's
 * allocator, or else just before it. Nothing is timed. */
#include "confined.h"
#include "value/string.h"

#include <dlfcn.h>
#include <gmp.h>

enum {
    SLACK = 1 << 18, /* For the trap, and for the chunks that small values come from. */
};

static Instance *victim;

static void interrupt_once(void) {
    if (victim != NULL) {
        instance_interrupt(victim, "SIGINT");
        victim = NULL;
    }
}

static void *allocate_for_gmp(size_t size) {
    interrupt_once();
    return malloc(size);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
void qsort_r(void *items, size_t count, size_t size,
             int (*order)(const void *left, const void *right, void *context), void *context) {
    __typeof__(qsort_r) *next = dlsym(RTLD_NEXT, "qsort_r");
    next(items, count, size, order, context);
    interrupt_once();
}

/* The operation must not get as far as setting X. It is interrupted twice, because the first time
 * leaves buffers that are used again. Each PULL is pending once, and so gives a place to stop
 * between the times. */
static void check_halted(const char *setup, const char *operation) {
    char source[1024];
    snprintf(
        source, sizeof source,
        "%s; n = 0; again: parse pull; n = n + 1; if n > 2 then do; say symbol('X'); exit; end;"
        "signal on halt name again; %s",
        setup, operation);
    Confined confined = {source, .input = "\n\n\n", .hesitates = true};
    confined.options.memory_limit = 1 << 30;
    confined_start(&confined);
    size_t used[3] = {0};
    for (size_t turn = 0; turn < COUNT_OF(used); turn++) {
        CHECK(instance_run(confined.instance) == RUN_PENDING && victim == NULL);
        used[turn] = confined.instance->runtime.heap.used;
        victim = turn < 2 ? confined.instance : NULL;
    }
    while (instance_run(confined.instance) == RUN_PENDING) {
    }
    CHECK(strcmp(confined.written[0], "LIT\n") == 0);
    CHECK(used[2] < used[1] + SLACK);
    confined_end(&confined);
}

typedef struct {
    Runtime runtime;
    BuiltinBody *body;
    Value arguments[4];
} Call;

static void call_builtin(void *context) {
    Call *call = context;
    call->body(&call->runtime, call->arguments, 3);
}

static void check_search(BuiltinBody *body, const char *needle, const char *third) {
    static char text[3 << 12];
    for (size_t index = 0; index < sizeof text; index++) {
        text[index] = "ab "[index % 3];
    }
    Call call = {.body = body};
    runtime_init(&call.runtime, 1 << 20, 0);
    call.arguments[0] = string_from_text(&call.runtime, text_of(needle));
    call.arguments[1] = string_from_text(&call.runtime, (Text){text, sizeof text});
    call.arguments[2] = string_from_text(&call.runtime, text_of(third));
    size_t used = call.runtime.heap.used;
    call.runtime.attention = ATTENTION_INTERRUPT;
    CHECK(fault_protect(&call.runtime.fault, call_builtin, &call) == UNWIND_HALT);
    CHECK(call.runtime.heap.used == used);
    call.runtime.defers_halt = true;
    CHECK(fault_protect(&call.runtime.fault, call_builtin, &call) == UNWIND_NONE);
    runtime_destroy(&call.runtime);
}

/* Runs that are merged must come out in order too. */
static void check_long_sorts(void) {
    Confined confined = {"numeric digits 12; do i = 1 to 140001; k = i * 7919 // 140002; s.i = "
                         "right(k, 6); t.k.x = 1;"
                         "end; s.0 = 140001; call SysStemSort 's.'; wrong = 0;"
                         "do i = 2 to s.0; j = i - 1; wrong = wrong + (s.j >>= s.i); end;"
                         "last = ''; n = 0; do k over t.; wrong = wrong + (last >>= k); last = k;"
                         "n = n + 1; end; say wrong n"};
    confined.options.memory_limit = 1 << 30;
    confined_start(&confined);
    CHECK(instance_run(confined.instance) == RUN_FINISHED);
    CHECK(strcmp(confined.written[0], "0 140001\n") == 0);
    confined_end(&confined);
}

int main(void) {
    static const char numbers[] = "numeric digits 3000000; a = copies(7, 2500000) + 0";
    mp_set_memory_functions(allocate_for_gmp, NULL, NULL);
    check_halted(numbers, "x = d2x(a)");
    check_halted(numbers, "x = a % left(a, 200000)");
    check_halted("numeric digits 3000000; s = copies('F', 2200000)", "x = x2d(s)");
    check_halted("do i = 1 to 70000; s.i = -i; end; s.0 = 70000", "x = SysStemSort('s.')");
    check_halted("do i = 1 to 70000; k = 'a long key' i; s.k = 1; end", "do x over s.; end");
    check_search(builtin_countstr, "ab", "");
    check_search(builtin_changestr, "ab", "x");
    check_search(builtin_changestr, "a", "x");
    check_search(builtin_wordpos, "ab x", "1");
    check_long_sorts();
    return 0;
}
