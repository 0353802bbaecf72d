/* Writing a frozen job on SIGTERM, and reading it back. */
#include "cli/checkpoint.h"

#include "cli/run.h"
#include "cli/toolchain_output.h"
#include "host/state.h"
#include "vm/freeze.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static Instance *_Atomic armed;
static char full_path[2 * PATH_MAX]; /* The job may change its folder. */

static void suspend(int signal) {
    Instance *instance = armed;
    instance_suspend(instance);
    atomic_fetch_or(&instance->runtime.attention, ATTENTION_HURRY);
}

static void find_full_path(const char *path) {
    char folder[PATH_MAX];
    bool is_relative = path[0] != '/' && getcwd(folder, sizeof folder) != NULL;
    (void)snprintf(full_path, sizeof full_path, "%s%s%s", is_relative ? folder : "",
                   is_relative ? "/" : "", path);
}

void checkpoint_arm(Instance *instance, const Options *options) {
    if (options->task != TASK_RESUME) {
        find_full_path(options->checkpoint);
    }
    armed = instance;
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = suspend}, NULL);
}

/* The checkpoint is of no use after a crash unless the files that it describes are on disk too. */
static void synchronise(Stream *stream, void *failure) {
    const Port *port = &stream->writer.port;
    if (port->kind == PORT_FILE && port->descriptor >= 0 && fsync(port->descriptor) != 0 &&
        errno != EINVAL && errno != EROFS) { /* These two mean that it cannot be asked. */
        *(int *)failure = errno;
    }
}

bool checkpoint_write(Instance *instance) {
    atomic_fetch_and(&instance->runtime.attention, ~(unsigned)ATTENTION_HURRY);
    FreezeProblem problem = {"a function package is loaded"};
    size_t length;
    char *bytes = instance->embedder == NULL ? freeze_instance(instance, &length, &problem) : NULL;
    if (bytes == NULL) {
        (void)fprintf(stderr, "regulus: cannot checkpoint %s, so the job goes on: %s\n",
                      instance->wants_suspension ? "yet" : "now", problem.text);
        return false;
    }
    int failure = 0;
    catalog_visit(&instance->host->catalog, synchronise, &failure);
    failure = failure != 0 ? failure : toolchain_write_durably(full_path, (Text){bytes, length});
    free(bytes);
    if (failure != 0) {
        instance->wants_suspension = false;
        (void)fprintf(stderr, "regulus: cannot write the checkpoint %s, so the job goes on: %s\n",
                      full_path, strerror(failure));
    }
    return failure == 0;
}

static noreturn void refuse(const char *path, const char *problem) {
    (void)fprintf(stderr, "regulus: cannot resume %s: %s\n", path, problem);
    exit(program_status_of_error(ERROR(3, 1)));
}

typedef struct {
    Heap *heap;
    const char *path;
    Bytes contents;
    int problem;
} Reading;

static void read_file(void *context) {
    Reading *reading = context;
    reading->problem = host_read_file(reading->heap, reading->path, &reading->contents);
}

/* On a machine that has no such folder, the job's files are looked for in the present one. */
static void enter_folder(const char *path, Text folder) {
    char name[PATH_MAX];
    struct stat status;
    (void)snprintf(name, sizeof name, "%.*s", (int)size_min(folder.length, PATH_MAX), folder.bytes);
    if (stat(name, &status) == 0 && chdir(name) != 0) {
        refuse(path, "the folder that it was running in cannot be entered");
    }
}

Instance *checkpoint_resume(const Options *options, Target target) {
    static Program program;
    program_init(&program);
    options_choose_renaming(options, &target);
    Reading reading = {&program.home.heap, options->path, .problem = ENOMEM};
    fault_protect(&program.home.fault, read_file, &reading);
    if (reading.problem != 0) {
        refuse(options->path, host_describe_reading(reading.problem));
    }
    find_full_path(options->checkpoint != NULL ? options->checkpoint : options->path);
    FreezeOrigin origin = freeze_origin(vector_text(&reading.contents));
    InstanceOptions settings = run_settings(options, options->engine, &program);
    settings.host.grants &= origin.grants;
    if (settings.host.grants != 0) {
        enter_folder(options->path, origin.folder);
    }
    FreezeProblem problem;
    Instance *instance =
        freeze_thaw(&program.home, vector_text(&reading.contents), target, &settings, &problem);
    if (instance == NULL) {
        refuse(options->path, problem.text);
    }
    VECTOR_FREE(reading.heap, &reading.contents);
    run_adopt(options, instance);
    return instance;
}
