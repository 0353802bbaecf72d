/* Running a program in slices, each in an instance that is thawed from the one before. */
#pragma once

#include "tiered.h"

#include "admit/load.h"
#include "admit/typed/linkage.h"
#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "vm/freeze.h"
#include "vm/meter.h"

#include <errno.h>
#include <glob.h>

enum {
    MEMORY_LIMIT = 64 << 20,
};

typedef struct {
    const char *input; /* What is left to read. At its end the job waits, unless it is null. */
    char *output;      /* Both streams, from malloc(). */
    size_t length, capacity;
    const Engine *engine;
    Runtime *home;
    Instance *instance;
    FreezeProblem problem;
    bool may_compile; /* Native code takes its turn after the two interpreters. */
    bool is_native;
    bool keeps_ring;     /* For its next Target. */
    size_t memory_limit; /* Of the instance, or zero for the usual. */
    size_t output_limit; /* What comes after so much is dropped, unless it is zero. */
} Job;

static inline int job_write(void *context, bool is_error, Text text, bool can_wait) {
    Job *job = context;
    if (job->output_limit != 0) {
        text.length = size_min(text.length, job->output_limit - job->length);
    }
    if (job->length + text.length >= job->capacity) {
        job->capacity = 2 * (job->length + text.length + 1);
        job->output = realloc(job->output, job->capacity);
    }
    *text_copy(job->output + job->length, text) = '\0';
    job->length += text.length;
    return 0;
}

static inline int job_read(void *context, char *bytes, size_t room, size_t *count) {
    Job *job = context;
    *count = job->input != NULL ? size_min(room, strlen(job->input)) : 0;
    if (job->input == NULL) {
        return 0;
    }
    memcpy(bytes, job->input, *count);
    job->input += *count;
    return *count > 0 ? 0 : EAGAIN;
}

static inline InstanceOptions job_prepare(Job *job, Target *target) {
    job->is_native = job->may_compile && job->engine == &engine_metered && !job->is_native;
    job->engine =
        job->engine == &engine_switch || job->is_native ? &engine_metered : &engine_switch;
    job->home = malloc(sizeof(Runtime));
    runtime_init(job->home, MEMORY_LIMIT, 1);
    *target = (Target){job->engine->run(NULL), builtins_bodies, primitive_body, .is_metered = true,
                       .keeps_ring = job->keeps_ring};
    return (InstanceOptions){
        job->engine,
        job->memory_limit != 0 ? job->memory_limit : MEMORY_LIMIT,
        {HOST_NOTHING, HOST_NOTHING, HOST_NOTHING, .callbacks = {job_write, job_read, job}}};
}

/* Leaves the output. */
static inline void job_end(Job *job) {
    if (job->instance != NULL) {
        tiered_end(job->instance);
        instance_destroy(job->instance);
    }
    runtime_destroy(job->home);
    free(job->home);
    job->instance = NULL;
}

typedef struct {
    Job *job;
    const char *path;
    const char *source;
    const char *trace;
    Target target;
    InstanceOptions options;
} JobStart;

static inline void job_admit(void *context) {
    JobStart *start = context;
    Runtime *home = start->job->home;
    Bytes file = {0};
    CHECK(start->source != NULL || host_read_file(&home->heap, start->path, &file) == 0);
    Bundle *bundle = heap_allocate_zeroed(&home->heap, sizeof(Bundle));
    load_bundle(&home->heap, text_of(start->path),
                start->source != NULL ? text_of(start->source) : vector_text(&file), bundle,
                &(Module){0});
    start->options.bundle = bundle;
    start->options.trace = start->trace;
    start->job->instance =
        instance_create(linkage_admit_program(home, bundle, text_of(start->path), start->target),
                        &start->options, (Text[]){text_of("one two")}, 1);
}

/* From the file if there is no `source`. False if that has an error. */
static inline bool job_start(Job *job, const char *path, const char *source, const char *trace) {
    JobStart start = {job, path, source, trace};
    start.options = job_prepare(job, &start.target);
    if (fault_protect(&job->home->fault, job_admit, &start) != UNWIND_NONE) {
        job_end(job);
    }
    return job->instance != NULL;
}

/* Under the next engine. */
static inline bool job_thaw(Job *job, Text frozen) {
    Target target;
    InstanceOptions options = job_prepare(job, &target);
    job->instance = freeze_thaw(job->home, frozen, target, &options, &job->problem);
    if (job->instance == NULL) {
        job_end(job);
    } else if (job->is_native) {
        tiered_begin(job->instance);
    }
    return job->instance != NULL;
}

static inline RunState job_run(Job *job, int64_t fuel) {
    meter_refuel(job->instance, -meter_remaining(job->instance));
    meter_refuel(job->instance, fuel);
    return instance_run(job->instance);
}

/* Freezes the job and thaws it. Returns the size of the file, or zero if either was refused. */
static inline size_t job_move(Job *job) {
    size_t length;
    char *frozen = freeze_instance(job->instance, &length, &job->problem);
    if (frozen == NULL) {
        return 0;
    }
    job_end(job);
    bool has_thawed = job_thaw(job, (Text){frozen, length});
    free(frozen);
    return has_thawed ? length : 0;
}

/* `pattern` starts from the folder of the tests. */
static inline void job_find(const char *pattern, glob_t *found) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s../%s", (int)(basename(__FILE__) - __FILE__), __FILE__,
             pattern);
    CHECK(glob(path, 0, NULL, found) == 0);
}
