/* Running one trial with each fault in turn, in a folder of its own, and seeing that it leaves no
 * memory, descriptor or file behind. A word on the command line selects the sweeps with that name.
 */
#pragma once

#include "fault_injector.h"

#include <dirent.h>
#include <limits.h>
#include <sys/param.h>

enum {
    SWEEP_TEXT_LIMIT = 1 << 14,
    SWEEP_DESCRIPTORS = 32,
    SWEEP_MOST_COMPLAINTS = 3, /* For one kind of fault. */
};

typedef struct {
    char folder[32];
    char sources[PATH_MAX]; /* The folder of this file. */
    const char *selection;
    char name[PATH_MAX];
    InjectionKind kind;
    size_t
        stride; /* Unless it is zero, N grows by a quarter at a time, up to steps of this size. */
    size_t complaints;
    size_t trials[INJECT_KIND_COUNT];
    size_t refusals; /* Trials that ended in an error, and not in the right result. */
} Sweeps;

static Sweeps sweeps = {"/tmp/regulus-faults-XXXXXX"};

/* A check that lets the sweep go on, so that one run shows every kind of fault. */
#define EXPECT(condition, detail) ((condition) ? (void)0 : sweep_complain(#condition, detail))

static inline void sweep_complain(const char *condition, const char *detail) {
    injector_disarm();
    sweeps.complaints++;
    printf("%s, failing %s %zu%s: expected %s: %.600s\n", sweeps.name,
           injection_kinds[sweeps.kind].name, injection->first, injection->persists ? " on" : "",
           condition, detail);
    fflush(stdout);
}

static inline bool sweep_names_cause(const char *report) {
    return strstr(report, strerror(injection_kinds[sweeps.kind].problem)) != NULL ||
           (sweeps.kind == INJECT_ALLOCATION && (strstr(report, "not enough memory") != NULL ||
                                                 strstr(report, "resources exhausted") != NULL));
}

/* Something has failed. It must have been for the fault, and say so. No more calls fail. */
static inline void sweep_blame(const char *report) {
    EXPECT(injection->kind != INJECT_NOTHING && injector_has_fired(), report);
    injector_disarm();
    EXPECT(sweep_names_cause(report), report);
    sweeps.refusals++;
}

/* The same for a function that gives no reason, because it can only have one. */
static inline void sweep_blame_memory(void) {
    sweep_blame("not enough memory");
}

/* The path of a file in fault_programs/. */
static inline char *sweep_program(const char *name, char path[PATH_MAX]) {
    CHECK(snprintf(path, PATH_MAX, "%s/fault_programs/%s", sweeps.sources, name) < PATH_MAX);
    return path;
}

/* These two are never made to fail. */
static inline void sweep_put_file(const char *path, const char *text) {
    InjectionKind kind = atomic_exchange(&injection->kind, INJECT_NOTHING);
    FILE *file = fopen(path, "we");
    CHECK(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
    injection->kind = kind;
}

/* Returns the length, which is zero if there is no such file. */
static inline size_t sweep_get_file(const char *path, char text[SWEEP_TEXT_LIMIT]) {
    InjectionKind kind = atomic_exchange(&injection->kind, INJECT_NOTHING);
    FILE *file = fopen(path, "re");
    size_t length = file != NULL ? fread(text, 1, SWEEP_TEXT_LIMIT - 1, file) : 0;
    CHECK(file == NULL || fclose(file) == 0);
    text[length] = '\0';
    injection->kind = kind;
    return length;
}

static inline size_t sweep_count_descriptors(void) {
    size_t count = 0;
    for (int descriptor = 0; descriptor < SWEEP_DESCRIPTORS; descriptor++) {
        count += fcntl(descriptor, F_GETFD) >= 0;
    }
    return count;
}

/* The product's temporary files are hidden, and no other is. */
static inline void sweep_empty_folder(void) {
    DIR *folder = opendir(".");
    CHECK(folder != NULL);
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        if (unlink(entry->d_name) == 0) {
            EXPECT(entry->d_name[0] != '.', entry->d_name);
        }
    }
    closedir(folder);
}

typedef void Trial(void *context);

/* False if the trial makes fewer calls than `first`. */
static inline bool sweep_try(Trial *trial, void *context, size_t first, bool persists) {
    long memory = injector_memory_in_use();
    size_t descriptors = sweep_count_descriptors();
    injection->first = first;
    injection->persists = persists;
    injection->calls = 0;
    injection->kind = sweeps.kind;
    trial(context);
    injector_disarm();
    sweep_empty_folder();
    EXPECT(first == 0 || injector_memory_in_use() <= memory, "memory was leaked");
    EXPECT(sweep_count_descriptors() == descriptors, "a descriptor was leaked");
    sweeps.trials[sweeps.kind] += injector_has_fired();
    return injector_has_fired();
}

/* Whether this is the first trial of a sweep, which has no fault and shows what is right. */
static inline bool sweep_is_rehearsal(void) {
    return sweeps.kind == INJECT_NOTHING;
}

static inline void sweep(const char *activity, const char *subject, Trial *trial, void *context) {
    snprintf(sweeps.name, sizeof sweeps.name, "%s %s", activity, subject);
    if (sweeps.selection != NULL && strstr(sweeps.name, sweeps.selection) == NULL) {
        return;
    }
    sweeps.kind = INJECT_NOTHING;
    sweep_try(trial, context, 0, false);
    size_t calls[INJECT_KIND_COUNT] = {0};
    for (sweeps.kind = INJECT_ALLOCATION; sweeps.kind < INJECT_KIND_COUNT; sweeps.kind++) {
        size_t first = 1;
        size_t enough = sweeps.complaints + SWEEP_MOST_COMPLAINTS;
        while (sweeps.complaints < enough && sweep_try(trial, context, first, false)) {
            sweep_try(trial, context, first, true);
            first += sweeps.stride == 0 ? 1 : MIN(1 + first / 4, sweeps.stride);
        }
        calls[sweeps.kind] = injection->calls;
    }
    printf("%s: %zu allocations, %zu opens, %zu reads, %zu writes, %zu finishes\n", sweeps.name,
           calls[INJECT_ALLOCATION], calls[INJECT_OPEN], calls[INJECT_READ], calls[INJECT_WRITE],
           calls[INJECT_FINISH]);
    fflush(stdout);
}

static inline void sweep_begin(char **words) {
    sweeps.selection = words[1];
    CHECK(realpath(__FILE__, sweeps.sources) != NULL);
    *strrchr(sweeps.sources, '/') = '\0';
    CHECK(mkdtemp(sweeps.folder) != NULL && chdir(sweeps.folder) == 0);
}

/* The exit status. Every kind of fault must have been met, or the injector is being passed by. */
static inline int sweep_end(void) {
    CHECK(chdir("/") == 0 && rmdir(sweeps.folder) == 0);
    size_t trials = 0;
    for (InjectionKind kind = INJECT_ALLOCATION; kind < INJECT_KIND_COUNT; kind++) {
        CHECK(sweeps.selection != NULL || sweeps.trials[kind] > 0);
        trials += sweeps.trials[kind];
    }
    printf("%zu trials, %zu errors\n", trials, sweeps.refusals);
    return sweeps.complaints == 0 && sweeps.refusals > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
