/* --profile and --events. */
#include "cli/observed.h"

#include "cli/profile_report.h"
#include "cli/run.h"
#include "host/replacement.h"
#include "observe/events.h"
#include "observe/profiler.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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

typedef struct {
    const Profile *profile;
    const char *path;
} Output;

static int write_profile(int descriptor, const void *context) {
    const Output *output = context;
    int copy = dup(descriptor);
    FILE *file = copy >= 0 ? fdopen(copy, "w") : NULL;
    if (file == NULL) {
        int problem = errno;
        close(copy);
        return problem;
    }
    int problem = profile_report(output->profile, output->path, file) ? 0 : errno;
    return fclose(file) != 0 && problem == 0 ? errno : problem;
}

/* The file is opened first, so that a long run is not made in vain, and it stays open in case it is
 * a pipe. Its full path is kept because the program may change its folder. */
int observed_profile(const Options *options) {
    const char *path = options->profile_path;
    Target target = run_target(&engine_profiler);
    target.keeps_calls = true;
    Instance *instance = run_start(options, &engine_profiler, target);
    if (path != NULL && options->code == NULL && are_one_file(path, options->path)) {
        return refuse_profile(path, "it is the program");
    }
    if (path != NULL && open(path, O_WRONLY | O_CREAT | O_CLOEXEC, DEFFILEMODE) < 0) {
        return refuse_profile(path, strerror(errno));
    }
    char full_path[PATH_MAX];
    const char *place = path != NULL && realpath(path, full_path) != NULL ? full_path : path;
    Output output = {profiler_run(instance), path};
    int status = run_finish(instance);
    Replacement contents = {.write = write_profile, .context = &output};
    int problem = ENOMEM;
    if (output.profile != NULL) {
        problem = path != NULL ? replacement_save(place, &contents)
                               : replacement_send(STDERR_FILENO, &contents);
    }
    int refusal = problem != 0 ? refuse_profile(path, strerror(problem)) : 0;
    return status != 0 ? status : refusal;
}

int observed_events(const Options *options) {
    static Events events;
    Instance *instance = run_start(options, &engine_events, run_target(&engine_events));
    instance->observer = &events;
    instance_run(instance);
    events_report(instance, &events);
    return run_finish(instance);
}
