/* `fuzz_seeds FOLDER FILE...` makes each target's first inputs from programs and frozen instances.
 * They go in FOLDER/TARGET, which must exist. The programs are run, but with no grants. */
#include "../unit/thawed.h"

#include "module/disassembler.h"
#include "module/format.h"

#include <inttypes.h>

enum {
    MOST_FUEL = 5000,
    MOMENTS = 2, /* At which each program is frozen. */
};

static const char *folder;

static void put(const char *target, Text contents) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s/%016" PRIx64, folder, target, format_checksum(contents));
    FILE *file = fopen(path, "wb");
    CHECK(file != NULL && fwrite(contents.bytes, 1, contents.length, file) == contents.length);
    CHECK(fclose(file) == 0);
}

static void put_as_it_is(const char *path) {
    static const char *const targets[] = {
        [LOAD_SOURCE] = "classic", [LOAD_ASSEMBLY] = "assembly", [LOAD_SAVED] = "module"};
    Runtime runtime;
    runtime_init(&runtime, MEMORY_LIMIT, 1);
    Bytes file = {0};
    CHECK(host_read_file(&runtime.heap, path, &file) == 0);
    Text contents = vector_text(&file);
    LoadKind kind = load_kind(text_of(path), contents);
    bool is_typed = kind == LOAD_SOURCE && typed_recognises(text_of(path), contents);
    put(freeze_recognises(contents) ? "thaw" : is_typed ? "levelb" : targets[kind], contents);
    runtime_destroy(&runtime);
}

static void put_compiled(Job *job) {
    Bytes file = {0};
    Bytes assembly = {0};
    format_write(&job->home->heap, job->instance->options.bundle, &file);
    disassembler_bundle(&job->home->heap, job->instance->options.bundle, &assembly);
    put("module", vector_text(&file));
    put("assembly", vector_text(&assembly));
}

static void put_frozen(const char *path, size_t fuel) {
    Job job = {0};
    CHECK(job_start(&job, path, NULL, NULL));
    for (size_t moment = 0;
         moment < MOMENTS && job_run(&job, (int64_t)fuel / (MOMENTS + 1)) == RUN_EXHAUSTED;
         moment++) {
        size_t length;
        char *frozen = freeze_instance(job.instance, &length, &job.problem);
        if (frozen != NULL) {
            put("thaw", (Text){frozen, length});
        }
        free(frozen);
    }
    job_end(&job);
    free(job.output);
}

int main(int count, char **words) {
    CHECK(count > 2);
    folder = words[1];
    for (char **path = words + 2; *path != NULL; path++) {
        put_as_it_is(*path);
        Job job = {0};
        if (job_start(&job, *path, NULL, NULL)) {
            put_compiled(&job);
            job_run(&job, MOST_FUEL);
            put_frozen(*path, meter_read(job.instance).fixed_units);
            job_end(&job);
        }
        free(job.output);
    }
    return 0;
}
