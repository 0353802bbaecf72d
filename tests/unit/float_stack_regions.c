/* Which code is renamed and which is not, what it becomes, and leaving it in the middle. */
#include "thawed.h"

#include "vm/typed/float_stack.h"

#include <signal.h>
#include <sys/time.h>

#define SQUARES "fld r0\n fmul 0, 0\n fld r1\n fmul 0, 0\n faddp 1\n fstp r0\n"
#define WHILE_BELOW(limit, label) \
    "int_add r2, r2, 1\n int_compare.lt r3, r2, " #limit "\n jump_if r3!, " #label "\n"

typedef struct {
    uint16_t shortest_region;
    bool keeps_ring, keeps_clauses, is_metered;
} Choice;

static const Choice usual = {0};
static const Choice eager = {1};

/* The handler counts interrupts in the first global, and has its own use for the stack. */
static void start(Job *job, const char *code, Choice choice) {
    char *source = NULL;
    CHECK(asprintf(&source,
                   "namespace \"t\"\n global \"t..count\", \".int\"\n"
                   "routine.handler \"t..note\", -, 18\n register \"\", \".int\"\n"
                   "get r0, [\"t..count\"]\n int_add r0, r0, 1\n put [\"t..count\"], r0\n"
                   "ffree 7\n fldpi\n ftst\n fstp_st 0\n resume 1\n"
                   "routine.gate \"\", -, 18\n register \"x\", \".float\"\n"
                   "register \"y\", \".float\"\n register \"i\", \".int\"\n"
                   "register \"\", \".int\"\n register \"\", \"&.float\"\n %s finish\n end\n",
                   code) > 0);
    JobStart start = {job, "regions.rga", source};
    *job = (Job){0};
    start.options = job_prepare(job, &start.target);
    start.target.shortest_region = choice.shortest_region;
    start.target.keeps_ring = choice.keeps_ring;
    start.target.keeps_clauses = choice.keeps_clauses;
    start.target.is_metered = choice.is_metered;
    start.options.engine = choice.is_metered ? &engine_metered : &engine_threaded;
    start.target.handlers = start.options.engine->run(NULL);
    CHECK(fault_protect(&job->home->fault, job_admit, &start) == UNWIND_NONE);
    free(source);
}

static void end(Job *job) {
    job_end(job);
    free(job->output);
}

/* The names of the gate's entrances and of its renamed instructions, in order. */
static void check_renamed(const char *code, Choice choice, const char *expected) {
    Job job;
    start(&job, code, choice);
    const Image *image = job.instance->program;
    const Routine *gate = &image->outline->routines[1];
    char found[1024] = "";
    char *cursor = found;
    for (size_t index = (size_t)(gate->entry - image->code.ops); index < image->code.count;
         index++) {
        Action action = image->code.actions[index];
        if (action == DO_ENTER_REGION ||
            snapshots_find(&image->outline->snapshots, index) != NULL) {
            CHECK(cursor + sizeof code_action_names[0] < found + sizeof found);
            cursor = stpcpy(stpcpy(cursor, cursor > found ? " " : ""), code_action_names[action]);
        }
    }
    if (strcmp(found, expected) != 0) {
        fprintf(stderr, "%sbecame: %s\n", code, found);
    }
    CHECK(strcmp(found, expected) == 0);
    end(&job);
}

static void test_pushes_pops_and_exchanges_emit_nothing(void) {
    check_renamed(SQUARES, usual,
                  "ENTER_REGION FLOAT_MULTIPLY FLOAT_MULTIPLY FLOAT_ADD LEAVE_REGION");
    check_renamed("fld r0\n fld1\n fld_st 1\n fxch 1\n fstp_st 0\n fst_st 1\n fstp_st 0\n", usual,
                  "ENTER_REGION LEAVE_REGION");
}

static void test_a_value_is_copied_before_its_register_changes(void) {
    check_renamed("fld r0\n float_add r0, r1, r1\n fstp r1\n", eager,
                  "ENTER_REGION MOVE_WORD FLOAT_ADD MOVE_WORD LEAVE_REGION");
}

static void test_loops(void) {
    check_renamed("again: fild r2\n faddp 1\n" WHILE_BELOW(9, again), eager,
                  "ENTER_REGION FLOAT_OF_INT FLOAT_ADD STEP_UP_CONSTANT LEAVE_REGION");
    check_renamed("fldz\n again: ftst\n fstsw r3\n" WHILE_BELOW(9, again) "fstp r0\n", eager,
                  "ENTER_REGION ENTER_REGION LOAD_WORD FLOAT_CONDITIONS FLOAT_STATUS "
                  "STEP_UP_CONSTANT MOVE_WORD LEAVE_REGION");
    /* This one grows, so only its body is a region. */
    check_renamed("again: fild r2\n" WHILE_BELOW(5, again), eager,
                  "ENTER_REGION FLOAT_OF_INT LEAVE_REGION");
}

static void test_paths(void) {
    check_renamed("fabs\n jump_if r2, over\n fchs\n over: fsqrt\n", eager,
                  "ENTER_REGION FLOAT_ABSOLUTE IF_INT_UNEQUAL_CONSTANT FLOAT_NEGATE FLOAT_ROOT "
                  "LEAVE_REGION");
    check_renamed("fabs\n jump_if r2, over\n fld1\n over: fsqrt\n", eager,
                  "ENTER_REGION FLOAT_ABSOLUTE IF_INT_UNEQUAL_CONSTANT LEAVE_REGION LEAVE_REGION "
                  "ENTER_REGION FLOAT_ROOT LEAVE_REGION");
}

static void test_what_ends_a_region(void) {
    static const char two[] = "ENTER_REGION LEAVE_REGION ENTER_REGION LEAVE_REGION";
    check_renamed("fld1\n fldcw 0\n fld1\n", eager, two);
    check_renamed("fld1\n fincstp\n fld1\n", eager, two);
    check_renamed("fld1\n primitive -, \"vm..say\", [\"\"]\n fld1\n", eager, two);
    check_renamed("fxch 7\n fld1\n", eager, two);
}

static void test_what_stays_on_the_ring(void) {
    check_renamed("fld1\n fstp r0\n", usual, "");
    check_renamed("again: fadd 0, 7\n fadd 1, 6\n fxch 2\n fxch 3\n" WHILE_BELOW(9, again), usual,
                  "");
    check_renamed(SQUARES, (Choice){7}, "");
    check_renamed(SQUARES, (Choice){.keeps_ring = true}, "");
    check_renamed(SQUARES, (Choice){.keeps_clauses = true}, "");
}

/* The ring does what comes before the fault, and raises its signal. */
static void test_faults_are_not_renamed(void) {
    static const char *const codes[] = {
        "fld1\n fld1\n faddp 1\n faddp 1\n",
        "fld1\n fld1\n fldcw 0\n fld1\n fld1\n fld1\n fld1\n fld1\n fld1\n fld1\n",
    };
    static const uint32_t tags[] = {1, UINT8_MAX};
    for (size_t index = 0; index < COUNT_OF(codes); index++) {
        Job job;
        start(&job, codes[index], eager);
        CHECK(instance_run(job.instance) == RUN_FAILED);
        CHECK(strstr(job.output, "OVERFLOW_UNDERFLOW") != NULL);
        CHECK(job.instance->typed.float_stack->tags == tags[index]);
        end(&job);
    }
}

/* Two counts that change places on each trip, above a value that the loop does not touch. */
#define COUNTING(test)                                                           \
    "handle [POSIX_INT], \"t..note\"\n fld 7\n fldcw 0\n fldz\n fldz\n"          \
    "again: fld1\n faddp 1\n fxch 1\n fld1\n faddp 1\n int_add r2, r2, 1\n" test \
    "jump_if r3!, again\n fild r2\n fsub 1, 0\n fsubp 2\n"

static void check_counts(Job *job) {
    FloatStack *stack = job->instance->typed.float_stack;
    CHECK(stack->tags == 7 && stack->top == 5);
    CHECK(*float_stack_at(stack, 0) == 0 && *float_stack_at(stack, 1) == 0);
    CHECK(*float_stack_at(stack, 2) == 7);
    end(job);
}

/* Each slice stops at the loop's entrance, with the whole stack on the ring. */
static void test_freezing_in_a_loop(void) {
    Job job;
    start(&job, COUNTING("int_compare.lt r3, r2, 100\n"), (Choice){.is_metered = true});
    size_t stops = 0;
    for (; job_run(&job, 40) == RUN_EXHAUSTED; stops++) {
        const Code *code = &job.instance->program->code;
        CHECK(code->actions[job.instance->pc - code->ops] == DO_ENTER_REGION);
        CHECK(job.instance->typed.float_stack->tags == 7);
        CHECK(job_move(&job) != 0);
    }
    CHECK(stops > 10);
    check_counts(&job);
}

/* Tangles: jumps to anywhere, at any depth, with faults that a handler skips. */

enum {
    TANGLES = 1500,
    TANGLE_LINES = 20,
};

static unsigned pick(uint64_t *state, unsigned count) {
    *state = *state * UINT64_C(6364136223846793005) + 1;
    return (unsigned)(*state >> 33) % count;
}

/* Every way back is counted in r2, so it ends. */
static void write_line(FILE *file, uint64_t *state, unsigned line) {
    static const char *const plain[] = {
        "",
        "clause",
        "fxch 1",
        "fxch 2",
        "fchs",
        "fsub 1, 0",
        "fst r0",
        "fst_st 2",
        "fcom 1",
        "fld r0",
        "fld r1",
        "fld_st 1",
        "fild r2",
        "fstp r1",
        "fstp_st 1",
        "fsubp 1",
        "fld r0\n fxch 1\n fstp r0",
        "fld1\n fadd 0, 1\n fst r1\n fstp_st 2",
        "float_add r0, r0, r1",
        "put [r4, \"*\"], r1",
        "int_quotient r3, 5, r2",
        "fstsw r3\n float_of_int r1, r3",
    };
    unsigned ahead = line + 1 + pick(state, (unsigned)size_min(4, TANGLE_LINES - line));
    unsigned choice = pick(state, COUNT_OF(plain) + 7);
    fprintf(file, "at%u: ", line);
    if (choice < COUNT_OF(plain)) {
        fprintf(file, "%s\n", plain[choice]);
    } else if (choice == COUNT_OF(plain)) {
        fprintf(file, "jump at%u\n", ahead);
    } else if (choice % 2 != 0) {
        fprintf(file, "int_compare.eq r3, r2, %u\n jump_if r3!, at%u\n", pick(state, 4), ahead);
    } else {
        fprintf(file, "int_add r2, r2, 1\n int_compare.lt r3, r2, %u\n jump_if r3!, at%u\n",
                pick(state, 20), line - pick(state, (unsigned)size_min(6, line + 1)));
    }
}

static char *write_tangle(uint64_t state) {
    char *code = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&code, &length);
    fputs("handle [OVERFLOW_UNDERFLOW, DIVISION_BY_ZERO], \"t..note\"\n reference r4, [r0]\n"
          "copy r0, 0.5\n copy r1, 11\n fld 2\n fld 3\n fld 5\n fld 7\n fldcw 0\n",
          file);
    for (unsigned line = 0; line < TANGLE_LINES; line++) {
        write_line(file, &state, line);
    }
    fprintf(file, "at%d: fldcw 0\n ffree 7\n ffree 6\n fld r0\n fld r1\n", TANGLE_LINES);
    CHECK(fclose(file) == 0);
    return code;
}

typedef struct {
    Value values[FLOAT_STACK_SLOTS];
    Value tags, status, faults;
    Counters counters;
} Ending;

static Ending run_tangle(const char *code, Choice choice, int64_t slice) {
    Job job;
    start(&job, code, choice);
    RunState state;
    while ((state = job_run(&job, slice)) == RUN_EXHAUSTED) {
    }
    if (state != RUN_FINISHED) {
        fprintf(stderr, "%s%s", code, job.output);
    }
    CHECK(state == RUN_FINISHED);
    FloatStack *stack = job.instance->typed.float_stack;
    Ending ending = {{0},
                     stack->tags,
                     float_stack_status(stack),
                     job.instance->typed.globals.items[0],
                     meter_read(job.instance)};
    for (uint32_t depth = 0; depth < FLOAT_STACK_SLOTS; depth++) {
        ending.values[depth] =
            stack->tags >> depth & 1 ? aggregate_word(*float_stack_at(stack, depth)) : 0;
    }
    end(&job);
    return ending;
}

static void test_tangles(void) {
    for (uint64_t seed = 0; seed < TANGLES; seed++) {
        char *code = write_tangle(seed);
        Ending ring = run_tangle(code, (Choice){.keeps_ring = true, .is_metered = true}, INT32_MAX);
        Ending renamed =
            run_tangle(code, (Choice){1, .is_metered = true}, seed % 2 != 0 ? 3 : INT32_MAX);
        if (memcmp(&ring, &renamed, sizeof ring) != 0) {
            fputs(code, stderr);
        }
        CHECK(memcmp(&ring, &renamed, sizeof ring) == 0);
        free(code);
    }
}

static Instance *_Atomic interrupted;

static void interrupt(int number) {
    Instance *instance = interrupted;
    if (instance != NULL) {
        instance_interrupt(instance, "SIGINT");
    }
}

static void test_interrupts(bool is_native) {
    Job job;
    start(&job, COUNTING("get r3, [\"t..count\"]\n int_compare.lt r3, r3, 10\n"), usual);
    if (is_native) {
        tiered_begin(job.instance);
    }
    interrupted = job.instance;
    CHECK(sigaction(SIGPROF, &(struct sigaction){.sa_handler = interrupt, .sa_flags = SA_RESTART},
                    NULL) == 0);
    CHECK(setitimer(ITIMER_PROF, &(struct itimerval){{0, 10000}, {0, 50000}}, NULL) == 0);
    CHECK(instance_run(job.instance) == RUN_FINISHED);
    interrupted = NULL;
    CHECK(setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL) == 0);
    check_counts(&job);
}

int main(void) {
    test_pushes_pops_and_exchanges_emit_nothing();
    test_a_value_is_copied_before_its_register_changes();
    test_loops();
    test_paths();
    test_what_ends_a_region();
    test_what_stays_on_the_ring();
    test_faults_are_not_renamed();
    test_freezing_in_a_loop();
    test_tangles();
    test_interrupts(false);
    if (tiered_is_possible) {
        test_interrupts(true);
    }
    return 0;
}
