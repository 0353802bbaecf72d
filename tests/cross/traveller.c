/* One machine's part in exchange.py. Starting an emulator is slow, so one process does many tasks.
 *
 * Each line of input is `FUEL FROM TO`, with tabs between. FROM is a source or a frozen file. It is
 * run for that much fuel and on to a safepoint; TO.txt gets its output, TO.rgf the frozen job if it
 * has not ended, and TO.rgb the module of a source. A line of output then has its state and its
 * counters, or why it was refused. */
#include "../unit/thawed.h"

#include "module/format.h"

#include <inttypes.h>

static void save(const char *stem, const char *extension, Text contents) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s.%s", stem, extension);
    FILE *file = fopen(path, "w");
    CHECK(file != NULL);
    CHECK(contents.length == 0 || fwrite(contents.bytes, contents.length, 1, file) == 1);
    CHECK(fclose(file) == 0);
}

static bool begin(Job *job, Heap *heap, const char *from, const char *to) {
    Bytes file = {0};
    if (strcmp(strrchr(from, '.'), ".rgf") == 0) {
        CHECK(host_read_file(heap, from, &file) == 0);
        return job_thaw(job, vector_text(&file));
    }
    if (!job_start(job, from, NULL, NULL)) {
        return false;
    }
    format_write(heap, job->instance->options.bundle, &file);
    save(to, "rgb", vector_text(&file));
    return true;
}

static const char *advance(Job *job, int64_t fuel, const char *to) {
    RunState state = job_run(job, fuel);
    while (state == RUN_EXHAUSTED && !job->instance->is_at_safepoint) {
        state = job_run(job, (int64_t)job->instance->runtime.fuel.shortfall);
    }
    save(to, "txt", (Text){job->output, job->length});
    if (state == RUN_FINISHED || state == RUN_FAILED) {
        return state == RUN_FINISHED ? "finished" : "failed";
    }
    size_t length;
    char *frozen = freeze_instance(job->instance, &length, &job->problem);
    if (frozen == NULL) {
        return "stuck";
    }
    save(to, "rgf", (Text){frozen, length});
    free(frozen);
    return "frozen";
}

static void perform(int64_t fuel, const char *from, const char *to) {
    Runtime scratch;
    runtime_init(&scratch, MEMORY_LIMIT, 1);
    Job job = {.engine = &engine_switch};
    if (begin(&job, &scratch.heap, from, to)) {
        const char *state = advance(&job, fuel, to);
        Counters done = meter_read(job.instance);
        printf("%s %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", state, done.fixed_units,
               done.sized_units, done.maintenance_units);
        job_end(&job);
    } else {
        printf("refused %s\n", job.problem.text);
    }
    free(job.output);
    runtime_destroy(&scratch);
}

int main(void) {
    char line[3 * PATH_MAX];
    while (fgets(line, sizeof line, stdin) != NULL) {
        const char *fuel = strtok(line, "\t");
        const char *from = strtok(NULL, "\t");
        const char *to = strtok(NULL, "\n");
        CHECK(to != NULL);
        perform(strtoll(fuel, NULL, 10), from, to);
    }
    return 0;
}
