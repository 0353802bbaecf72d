/* Seeded programs leave the same registers, stack and counters on the ring and renamed, in every
 * engine, whether they run in one go, are suspended or are frozen. On x86-64 they also agree with
 * the processor. `float_stack_random FIRST END` tries other seeds. */
#include "float_programs.h"
#include "thawed.h"

#include "vm/typed/float_stack.h"

#ifdef __x86_64__
#include "float_processor.h"
#endif

enum {
    USUAL_SEEDS = 450,
    NATIVE_SHARE = 29, /* Compiling is slow, so it is for one seed in this many. */
    SLICES = 6,
};

typedef enum {
    PACE_UNMETERED,
    PACE_METERED,
    PACE_SUSPENDED,
    PACE_FROZEN, /* It changes engine at each thaw, and between the ring and renaming. */
    PACE_COUNT
} Pace;

typedef struct {
    const Engine *engine;
    bool is_native;
    bool keeps_ring;
    Pace pace;
} Arm;

typedef struct {
    Outcome outcome;
    Counters counters;
} Result;

static size_t renamed, native_stops, on_processor;

static Outcome outcome_of(const Instance *instance) {
    const Value *globals = instance->typed.globals.items;
    FloatStack stack = instance->typed.float_stack != NULL
                           ? *instance->typed.float_stack
                           : (FloatStack){.control = FLOAT_STACK_FIRST_CONTROL};
    Outcome outcome = {globals[0], globals[1], .tags = stack.tags,
                       .status = float_stack_status(&stack), .control = stack.control};
    for (size_t index = 0; index < FLOATS; index++) {
        outcome.floats[index] = outcome_bits(aggregate_float(globals[2 + index]));
    }
    for (uint32_t depth = 0; depth < FLOAT_STACK_SLOTS; depth++) {
        bool is_full = stack.tags >> depth & 1;
        outcome.stack[depth] = is_full ? outcome_bits(*float_stack_at(&stack, depth)) : 0;
    }
    return outcome;
}

static bool has_region(const Code *code) {
    size_t index = 0;
    while (index < code->count && code->actions[index] != DO_ENTER_REGION) {
        index++;
    }
    return index < code->count;
}

static void start(Job *job, const char *source, Arm arm) {
    JobStart start = {job, "random.rga", source};
    job->keeps_ring = arm.keeps_ring;
    start.options = job_prepare(job, &start.target);
    start.options.engine = job->engine = arm.engine;
    start.target.handlers = arm.engine->run(NULL);
    start.target.is_metered = arm.pace != PACE_UNMETERED;
    start.target.shortest_region = arm.engine == &engine_switch; /* However short, or as usual. */
    CHECK(fault_protect(&job->home->fault, job_admit, &start) == UNWIND_NONE);
    bool is_renamed = has_region(&job->instance->program->code);
    CHECK(!is_renamed || !arm.keeps_ring);
    renamed += is_renamed && arm.engine == &engine_switch && arm.pace == PACE_UNMETERED;
    if (arm.is_native) {
        tiered_begin(job->instance);
    }
}

static RunState run_in_slices(Job *job, Pace pace, uint64_t slice) {
    for (;;) {
        RunState state = job_run(job, (int64_t)(slice + job->instance->runtime.fuel.shortfall));
        if (state != RUN_EXHAUSTED) {
            return state;
        }
        native_stops += tiered_was_stopped(job->instance);
        if (pace == PACE_FROZEN && job->instance->is_at_safepoint) {
            job->keeps_ring = !job->keeps_ring;
            CHECK(job_move(job) != 0);
        }
    }
}

static Result run(const char *source, Arm arm, uint64_t slice) {
    Job job = {0};
    start(&job, source, arm);
    Result result = {0};
    RunState state =
        arm.pace == PACE_UNMETERED
            ? instance_run(job.instance)
            : run_in_slices(&job, arm.pace, arm.pace == PACE_METERED ? INT32_MAX : slice);
    if (state != RUN_FINISHED) {
        fprintf(stderr, "%s%s", source, job.output);
    }
    CHECK(state == RUN_FINISHED);
    result.outcome = outcome_of(job.instance);
    if (arm.pace != PACE_UNMETERED) {
        result.counters = meter_read(job.instance);
    }
    job_end(&job);
    free(job.output);
    return result;
}

static bool agrees(const char *source, Arm arm, const Result *expected) {
    Result found = run(source, arm, 1 + expected->counters.fixed_units / SLICES);
    bool has_outcome = memcmp(&found.outcome, &expected->outcome, sizeof(Outcome)) == 0;
    bool has_counters = arm.pace == PACE_UNMETERED ||
                        memcmp(&found.counters, &expected->counters, sizeof(Counters)) == 0;
    if (!has_outcome || !has_counters) {
        fprintf(stderr, "%s, %s, pace %d: its %s differ\n",
                arm.is_native ? "native" : arm.engine->name, arm.keeps_ring ? "ring" : "renamed",
                arm.pace, has_outcome ? "counters" : "results");
    }
    return has_outcome && has_counters;
}

static bool agrees_with_processor(const Script *script, const Outcome *expected) {
#ifdef __x86_64__
    Outcome found;
    if (x87_run(script, &found)) {
        on_processor++;
        if (memcmp(&found, expected, sizeof found) != 0) {
            fputs("the processor's results differ\n", stderr);
            return false;
        }
    }
#endif
    return true;
}

static bool try_seed(uint64_t seed) {
    Script script;
    make_script(&script, seed);
    char *source = write_script(&script);
    Result expected = run(source, (Arm){&engine_switch, false, true, PACE_METERED}, 0);
    bool holds = agrees_with_processor(&script, &expected.outcome);
    for (int variant = 0; variant < 2 * PACE_COUNT; variant++) {
        bool keeps_ring = variant % 2;
        Pace pace = variant / 2;
        const Engine *threaded = pace == PACE_UNMETERED ? &engine_threaded : &engine_metered;
        holds &= agrees(source, (Arm){&engine_switch, false, keeps_ring, pace}, &expected);
        holds &= agrees(source, (Arm){threaded, false, keeps_ring, pace}, &expected);
        if (tiered_is_possible && seed % NATIVE_SHARE == 0 && pace != PACE_METERED) {
            holds &= agrees(source, (Arm){threaded, true, keeps_ring, pace}, &expected);
        }
    }
    if (!holds) {
        fprintf(stderr, "%sThat was seed %llu.\n", source, (unsigned long long)seed);
    }
    free(source);
    return holds;
}

int main(int count, char **words) {
    uint64_t first = count > 2 ? strtoull(words[1], NULL, 10) : 0;
    uint64_t end = count > 2 ? strtoull(words[2], NULL, 10) : USUAL_SEEDS;
    for (uint64_t seed = first; seed < end; seed++) {
        CHECK(try_seed(seed));
    }
    printf("%zu renamed, %zu on the processor, %zu stops in native code\n", renamed, on_processor,
           native_stops);
    CHECK(count > 2 || renamed > USUAL_SEEDS * 3 / 4);
    CHECK(count > 2 || !tiered_is_possible || native_stops > 0);
#ifdef __x86_64__
    CHECK(count > 2 || on_processor > USUAL_SEEDS * 3 / 4);
#endif
    return 0;
}
