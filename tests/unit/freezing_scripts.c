/* Every test script, frozen and thawed again and again under a different engine, writes what it
 * does in one go and ends with the same counters. `freezing_scripts STEPS [FILE...]` looks harder.
 */
#include "thawed.h"

enum {
    MOST_FUEL = 200000, /* A longer program is left out. */
    USUAL_STEPS = 12,
    FEWEST_COMPARED = 500,
    FEWEST_NATIVE_STOPS = 20,
};

static size_t compared, differing, native_stops;

static bool has_ended(RunState state) {
    return state == RUN_FINISHED || state == RUN_FAILED;
}

static uint64_t units_of(Counters counters) {
    return counters.fixed_units + counters.sized_units + counters.maintenance_units;
}

/* Null if it agrees with `whole`. */
static const char *run_in_steps(Job *job, const Job *whole, Counters expected, uint64_t steps) {
    uint64_t slice = units_of(expected) / steps;
    bool must_move = true;
    for (RunState state = RUN_EXHAUSTED; !has_ended(state);) {
        if (must_move && job_move(job) == 0) {
            return job->problem.text;
        }
        state = job_run(job, (int64_t)(slice + job->instance->runtime.fuel.shortfall));
        must_move = job->instance->is_at_safepoint;
        native_stops += tiered_was_stopped(job->instance) && must_move;
        if (units_of(meter_read(job->instance)) > units_of(expected)) {
            return "it does more work";
        }
    }
    Counters found = meter_read(job->instance);
    if (job->length != whole->length ||
        (job->length > 0 && memcmp(job->output, whole->output, job->length) != 0)) {
        return "its output differs";
    }
    return memcmp(&found, &expected, sizeof found) != 0 ? "its counters differ" : NULL;
}

/* One that runs out of memory or stack does so sooner or later as the heap is laid out. */
static void compare(const char *path, const char *trace, uint64_t steps) {
    Job whole = {0};
    if (strstr(path, "/limits/") != NULL || !job_start(&whole, path, NULL, trace)) {
        return;
    }
    bool is_usable = has_ended(job_run(&whole, MOST_FUEL));
    Counters expected = meter_read(whole.instance);
    job_end(&whole);
    Job job = {.may_compile = trace == NULL && tiered_suits(path)};
    if (is_usable && job_start(&job, path, NULL, trace)) {
        const char *problem = run_in_steps(&job, &whole, expected, steps);
        if (problem != NULL) {
            fprintf(stderr, "%s%s: %s\n", path, trace != NULL ? ", traced" : "", problem);
        }
        compared++;
        differing += problem != NULL;
        if (job.instance != NULL) {
            job_end(&job);
        }
    }
    free(whole.output);
    free(job.output);
}

int main(int count, char **words) {
    uint64_t steps = count > 1 ? strtoull(words[1], NULL, 10) : USUAL_STEPS;
    glob_t scripts = {0};
    job_find("scripts/*/*.[cr]*", &scripts);
    for (char **path = count > 2 ? words + 2 : scripts.gl_pathv; *path != NULL; path++) {
        bool is_classic = strstr(*path, ".rexx") != NULL;
        compare(*path, NULL, is_classic && !tiered_suits(*path) ? 4 * steps : steps);
        if (is_classic) {
            compare(*path, "I", steps);
        }
    }
    globfree(&scripts);
    CHECK(differing == 0);
    CHECK(count > 2 || compared >= FEWEST_COMPARED);
    CHECK(count > 1 || !tiered_is_possible || native_stops >= FEWEST_NATIVE_STOPS);
    return 0;
}
