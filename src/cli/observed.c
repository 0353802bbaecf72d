/* --profile and --events. */
#include "cli/observed.h"

#include "cli/profile_report.h"
#include "cli/run.h"
#include "observe/events.h"
#include "observe/profiler.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

static int refuse_profile(const char *path, const char *reason) {
    (void)fprintf(stderr, "regulus: cannot write the profile to %s: %s\n",
                  path != NULL ? path : "standard error", reason);
    return program_status_of_error(ERROR(48, 0));
}

static bool are_one_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* The file is opened first, so that a long run is not made in vain. */
int observed_profile(const Options *options) {
    const char *path = options->profile_path;
    Target target = run_target(&engine_profiler);
    target.keeps_calls = true;
    Instance *instance = run_start(options, &engine_profiler, target);
    if (path != NULL && options->code == NULL && are_one_file(path, options->path)) {
        return refuse_profile(path, "it is the program");
    }
    FILE *file = path != NULL ? fopen(path, "we") : stderr;
    if (file == NULL) {
        return refuse_profile(path, strerror(errno));
    }
    const Profile *profile = profiler_run(instance);
    int status = run_finish(instance);
    errno = ENOMEM;
    bool is_written = profile != NULL && profile_report(profile, path, file);
    if ((path != NULL && fclose(file) != 0) || !is_written) {
        int refusal = refuse_profile(path, strerror(errno));
        return status != 0 ? status : refusal;
    }
    return status;
}

int observed_events(const Options *options) {
    static Events events;
    Instance *instance = run_start(options, &engine_events, run_target(&engine_events));
    instance->observer = &events;
    instance_run(instance);
    events_report(instance, &events);
    return run_finish(instance);
}
