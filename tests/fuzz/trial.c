/* Taking one input through loading, admission and a short run. It has no grants, imports only from
 * the standard library, and its streams are callbacks, so it can touch nothing outside.
 *
 * Whatever differs from one trial to the next is chosen by the input's checksum, so that a failure
 * can be had again from the input alone. */
#include "fuzz.h"

#include "../unit/round_trip.h"
#include "../unit/thawed.h"

#include "lint/lint.h"
#include "vm/report.h"

#include <signal.h>
#include <sys/time.h>

enum {
    INSTANCE_MEMORY = 2 << 20,
    MOST_OUTPUT = 1 << 20, /* Tracing a long expression writes far more. */
    FUEL = 10000,
    MOST_EARLY_FUEL = 300, /* Before it is frozen. */
    MOST_SECONDS = 10,
    RARE_SHARE = 8, /* One trial in so many has each of the costly checks. */
    TWICE_SHARE = 3,
};

static const char input[] = "one two\n3\n";

typedef struct {
    Job job;
    uint64_t state;
    Target target;
    InstanceOptions options;
    Text name;
    Text contents;
    Bundle bundle;
    Module rejected;
    const Image *image;
} Trial;

/* Both limits count processor time, so a busy machine changes nothing. */

static void report_slowness(int signal) {
    static const char message[] = "The input has taken too much processor time.\n";
    CHECK(write(STDERR_FILENO, message, sizeof message - 1) > 0);
    abort();
}

static void allow_seconds(int seconds) {
    CHECK(setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {seconds}}, NULL) == 0);
}

/* libFuzzer takes this as a request to stop after the present input. */
static void end_session(int signal) {
    raise(SIGUSR1);
}

int LLVMFuzzerInitialize(int *count, char ***words) {
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = report_slowness}, NULL);
    sigaction(SIGXCPU, &(struct sigaction){.sa_handler = end_session, .sa_flags = SA_RESTART},
              NULL);
    return 0;
}

static bool is_chosen(Trial *trial) {
    return fuzz_below(&trial->state, RARE_SHARE) == 0;
}

static void begin(Trial *trial, Text contents) {
    allow_seconds(MOST_SECONDS);
    *trial = (Trial){{input, .memory_limit = INSTANCE_MEMORY, .output_limit = MOST_OUTPUT},
                     format_checksum(contents),
                     .contents = contents};
    trial->job.engine = fuzz_below(&trial->state, 2) == 0 ? &engine_switch : &engine_metered;
    trial->job.keeps_ring = is_chosen(trial);
}

static void end(Trial *trial) {
    free(trial->job.output);
    allow_seconds(0);
}

/* Running */

/* Returns whether it has ended. */
static bool go_on(Job *job, int64_t fuel) {
    RunState state = job_run(job, fuel);
    if (state == RUN_PENDING) {
        job->input = NULL;
        state = job_run(job, fuel);
    }
    return state == RUN_FINISHED || state == RUN_FAILED;
}

/* What could be frozen must thaw, if there is room. Returns whether the job still stands. */
static bool move(Job *job) {
    if (job_move(job) == 0 && job->instance == NULL &&
        strstr(job->problem.text, "not enough memory") == NULL) {
        check_fail(__FILE__, __LINE__, job->problem.text);
    }
    return job->instance != NULL;
}

/* Ends the job. */
static void run(Trial *trial) {
    Job *job = &trial->job;
    CHECK(job->instance->runtime.grants == 0);
    RunState state = job_run(job, (int64_t)fuzz_below(&trial->state, MOST_EARLY_FUEL));
    if (state == RUN_PENDING || state == RUN_EXHAUSTED) {
        if (is_chosen(trial) && !move(job)) {
            return;
        }
        go_on(job, FUEL);
    }
    job_end(job);
}

/* False if there is no room, as for the traced code of a long program. */
static bool start(Trial *trial) {
    trial->job.input = input;
    trial->job.instance =
        instance_create(trial->image, &trial->options, (Text[]){text_of("one two")}, 1);
    return trial->job.instance != NULL;
}

/* A program that moves to the other engine midway must write and count what it does in one go. It
 * is given more memory than its fuel can fill, since the engines may differ in where that ends. */
static void run_twice(Trial *trial) {
    Job *job = &trial->job;
    trial->options.memory_limit = job->memory_limit = MEMORY_LIMIT;
    CHECK(start(trial));
    if (!go_on(job, FUEL)) {
        job_end(job);
        return;
    }
    Counters expected = meter_read(job->instance);
    instance_destroy(job->instance);
    Job whole = *job;
    job->output = NULL;
    job->length = job->capacity = 0;
    CHECK(start(trial));
    if (!go_on(job, (int64_t)fuzz_below(&trial->state, expected.fixed_units + 1))) {
        CHECK(!job->instance->is_at_safepoint || move(job));
        CHECK(go_on(job, 4 * FUEL));
    }
    Counters found = meter_read(job->instance);
    job_end(job);
    CHECK(job->length == whole.length);
    CHECK(job->length == 0 || memcmp(job->output, whole.output, job->length) == 0);
    CHECK(memcmp(&found, &expected, sizeof found) == 0);
    free(whole.output);
}

void trial_frozen(Text contents) {
    Trial trial;
    begin(&trial, contents);
    freeze_origin(contents);
    if (job_thaw(&trial.job, contents)) {
        run(&trial);
    } else {
        CHECK(trial.job.problem.text[0] != '\0');
    }
    end(&trial);
}

/* Loading */

static void load(void *context) {
    Trial *trial = context;
    load_bundle_with(&trial->job.home->heap, trial->name, trial->contents,
                     &(TypedOptions){.reads_no_files = true}, &trial->bundle, &trial->rejected);
}

static void admit(void *context) {
    Trial *trial = context;
    trial->image =
        linkage_admit_program(trial->job.home, &trial->bundle, trial->name, trial->target);
}

static void check_round_trip(void *context) {
    Trial *trial = context;
    round_trip_check(&trial->job.home->heap, &trial->bundle);
}

static void lint(void *context) {
    Trial *trial = context;
    Host *host = host_create(trial->job.home, &trial->options.host);
    lint_image(trial->job.home, host, trial->image);
    host_finish(host);
}

/* An input is small, so running out of memory is no good reason to refuse it. */
static bool passes(Trial *trial, void (*step)(void *context), bool may_refuse) {
    Fault *fault = &trial->job.home->fault;
    if (fault_protect(fault, step, trial) == UNWIND_NONE) {
        return true;
    }
    if (fault->source_offset > trial->rejected.source.count) {
        fault->source_offset = FAULT_NO_OFFSET;
    }
    Report report;
    Text text = report_rejection(&report, fault, trial->name, &trial->rejected);
    if (!may_refuse || fault->code == ERROR(5, 1)) {
        fwrite(text.bytes, 1, text.length, stderr);
        check_fail(__FILE__, __LINE__, "it should not have been refused");
    }
    return false;
}

static bool is_source(const Trial *trial) {
    return load_kind(trial->name, trial->contents) == LOAD_SOURCE;
}

/* What a compiler has accepted, admission must. */
static bool is_admitted(Trial *trial) {
    Heap *heap = &trial->job.home->heap;
    if (!passes(trial, load, true)) {
        module_destroy(heap, &trial->rejected);
        CHECK(heap->used == 0);
        return false;
    }
    if (!passes(trial, admit, !is_source(trial))) {
        return false;
    }
    if (is_chosen(trial)) {
        passes(trial, check_round_trip, false);
    }
    if (is_source(trial) && trial->image->outline == NULL && is_chosen(trial)) {
        passes(trial, lint, false);
    }
    return true;
}

static bool is_of_its_kind(Text name, Text contents) {
    LoadKind kind = load_kind(name, contents);
    Text nothing = text_of("");
    return kind == load_kind(name, nothing) &&
           (kind != LOAD_SOURCE ||
            typed_recognises(name, contents) == typed_recognises(name, nothing));
}

void trial_program(const char *name, Text contents) {
    Trial trial;
    begin(&trial, contents);
    trial.name = text_of(name);
    trial.options = job_prepare(&trial.job, &trial.target);
    trial.options.bundle = &trial.bundle;
    trial.options.trace = is_chosen(&trial) ? "I" : NULL;
    if (!is_of_its_kind(trial.name, contents) || !is_admitted(&trial)) {
        job_end(&trial.job);
    } else if (is_source(&trial) && fuzz_below(&trial.state, TWICE_SHARE) == 0) {
        run_twice(&trial);
    } else if (start(&trial)) {
        run(&trial);
    } else {
        job_end(&trial.job);
    }
    end(&trial);
}
