/* The regulus command: compiles a program, runs it, and turns its end into an exit status. */
#include "builtins/builtins.h"
#include "cli/check.h"
#include "cli/options.h"
#include "cli/prompt.h"
#include "compile/classic/classic.h"
#include "host/search.h"
#include "value/number.h"
#include "vm/report.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    Options options;
    Runtime home; /* Of the image. */
    char path[PATH_MAX];
    const char *name;
    Module module;
    const Image *image;
    Bytes joined;
    VECTOR(Text) arguments;
} Program;

static Instance *_Atomic running;

static void interrupt(int signal) {
    Instance *instance = running;
    if (instance != NULL) {
        instance_interrupt(instance, signal == SIGINT ? "SIGINT"
                                                      : (signal == SIGTERM ? "SIGTERM" : "SIGHUP"));
    }
}

/* Waiting must be cut short by HALT, so system calls are not restarted. A signal that was ignored
 * when the command started, as under nohup, stays so. */
static void catch_signals(void) {
    static const int halting[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t index = 0; index < COUNT_OF(halting); index++) {
        struct sigaction before;
        sigaction(halting[index], &(struct sigaction){.sa_handler = interrupt}, &before);
        if (before.sa_handler == SIG_IGN) {
            sigaction(halting[index], &before, NULL);
        }
    }
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)signal(SIGCHLD, SIG_DFL);
}

static void read_source(Program *program, Bytes *source) {
    Heap *heap = &program->home.heap;
    const char *path = strcmp(program->options.path, "-") != 0 ? program->options.path : NULL;
    program->name = path != NULL ? path : "<stdin>";
    char found[PATH_MAX];
    int problem = host_read_file(heap, path, source);
    if (problem == ENOENT && path != NULL && search_program(text_of(path), found)) {
        path = found;
        problem = host_read_file(heap, path, source);
    }
    if (problem != 0) {
        char description[FAULT_INSERT_LIMIT];
        (void)snprintf(description, sizeof description, "cannot read the program: %s",
                       strerror(problem));
        FAULT_RAISE(heap->fault, ERROR(3, 1), text_of(description));
    }
    if (path != NULL && realpath(path, program->path) != NULL) {
        program->name = program->path;
    }
}

static void collect_arguments(Program *program) {
    Heap *heap = &program->home.heap;
    char **words = program->options.arguments;
    for (char **word = words; *word != NULL; word++) {
        vector_append_text(heap, &program->joined, (Text){" ", word != words});
        vector_append_text(heap, &program->joined, text_of(*word));
        VECTOR_PUSH(heap, &program->arguments, text_of(*word));
    }
    if (*words != NULL && !program->options.separates_arguments) {
        program->arguments.count = 0;
        VECTOR_PUSH(heap, &program->arguments, vector_text(&program->joined));
    }
}

static void prepare(void *context) {
    Program *program = context;
    Heap *heap = &program->home.heap;
    const Options *options = &program->options;
    Bytes source = {0};
    if (options->task == TASK_PROMPT) {
        program->name = "<prompt>";
        vector_append_text(heap, &source, text_of(PROMPT_PROGRAM));
    } else if (options->code != NULL) {
        program->name = "<command line>";
        vector_append_text(heap, &source, text_of(options->code));
    } else {
        read_source(program, &source);
    }
    classic_compile(heap, vector_text(&source), SOURCE_FILE, &program->module);
    VECTOR_FREE(heap, &source);
    Target target = {options->engine->run(NULL), builtins_bodies};
    program->image = image_admit(&program->home, &program->module, text_of(program->name), target);
    collect_arguments(program);
}

static int status_of_error(ErrorCode code) {
    return (unsigned char)-ERROR_MAJOR(code);
}

typedef struct {
    Instance *instance;
    int64_t whole;
} Result;

static void read_result(void *context) {
    Result *result = context;
    Instance *instance = result->instance;
    if (instance->result == VALUE_NONE ||
        !number_to_whole(&instance->runtime, instance->result, true, &result->whole) ||
        result->whole < INT32_MIN || result->whole > INT32_MAX) {
        result->whole = 0;
    }
}

static int run(const Program *program) {
    InstanceOptions options = {
        .engine = program->options.engine,
        .memory_limit = program->home.heap.limit,
        .host = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO},
        .trace = program->options.trace,
    };
    Instance *instance = instance_create(program->image, &options, program->arguments.items,
                                         program->arguments.count);
    if (instance == NULL) {
        (void)fputs("regulus: not enough memory\n", stderr);
        return status_of_error(ERROR(5, 0));
    }
    running = instance;
    catch_signals();
    if (program->options.task == TASK_PROMPT) {
        prompt_run(instance);
    } else {
        instance_run(instance);
    }
    bool failed = instance->error != 0;
    Result result = {instance, 0};
    fault_protect(&instance->runtime.fault, read_result, &result);
    int status = failed ? status_of_error(instance->error) : (unsigned char)result.whole;
    bool is_whole = instance_finish(instance);
    return is_whole || status != 0 ? status : status_of_error(ERROR(48, 0));
}

/* Memory is left for the system to take back, which is quicker. */
int main(int count, char **words) {
    static Program program;
    program.options = options_read(words);
    if (program.options.task == TASK_CHECK) {
        return check_main(program.options.arguments);
    }
    runtime_init(&program.home, host_memory_size() / 2, host_entropy());
    if (fault_protect(&program.home.fault, prepare, &program) == UNWIND_NONE) {
        return run(&program);
    }
    Report report;
    Text text =
        report_rejection(&report, &program.home.fault, text_of(program.name), &program.module);
    (void)fwrite(text.bytes, 1, text.length, stderr);
    return status_of_error(program.home.fault.code);
}
