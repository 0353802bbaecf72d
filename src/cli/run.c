/* Starting and ending the command's one instance. */
#include "cli/run.h"

#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "cli/heat.h"
#include "cli/packages.h"
#include "value/number.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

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

typedef struct {
    Heap *heap;
    const Options *options;
    bool are_joined;
    Bytes joined;
    VECTOR(Text) texts;
} Arguments;

static void collect_arguments(void *context) {
    Arguments *arguments = context;
    char **words = arguments->options->arguments;
    for (char **word = words; *word != NULL; word++) {
        vector_append_text(arguments->heap, &arguments->joined, (Text){" ", word != words});
        vector_append_text(arguments->heap, &arguments->joined, text_of(*word));
        VECTOR_PUSH(arguments->heap, &arguments->texts, text_of(*word));
    }
    if (*words != NULL && arguments->are_joined) {
        arguments->texts.count = 0;
        VECTOR_PUSH(arguments->heap, &arguments->texts, vector_text(&arguments->joined));
    }
}

/* Level B is traced by code that its compiler adds. */
static void check_typed_trace(const Program *program) {
    if (program->trace[0] == '?') {
        options_refuse("Level B has no interactive trace; use regulus debug ", program->name);
    }
    if (program->kind != LOAD_SOURCE) {
        options_refuse("Level B can only be traced from its source: ", program->name);
    }
}

Target run_target(const Engine *engine) {
    return (Target){engine->run(NULL), builtins_bodies, primitive_body};
}

InstanceOptions run_settings(const Options *options, const Engine *engine, const Program *program) {
    return (InstanceOptions){
        .engine = engine,
        .memory_limit = size_min(program->home.heap.limit,
                                 options->max_memory != 0 ? options->max_memory : SIZE_MAX),
        .host = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO,
                 .grants = options->is_sandboxed ? 0 : GRANT_ALL},
        .trace = options->trace,
        .bundle = &program->bundle,
        .load_package = packages_load,
    };
}

void run_adopt(const Options *options, Instance *instance) {
    running = instance;
    catch_signals();
    heat_start(options, instance);
}

Instance *run_start(const Options *options, const Engine *engine, Target target) {
    static Program program;
    int status = program_load(&program, options, target);
    if (status != 0) {
        exit(status);
    }
    if (options->trace != NULL && program.image->outline != NULL) {
        check_typed_trace(&program);
    }
    InstanceOptions settings = run_settings(options, engine, &program);
    Arguments arguments = {&program.home.heap, options,
                           !options->separates_arguments && program.image->outline == NULL};
    if (fault_protect(&program.home.fault, collect_arguments, &arguments) == UNWIND_NONE) {
        running =
            instance_create(program.image, &settings, arguments.texts.items, arguments.texts.count);
    }
    if (running == NULL) {
        (void)fputs("regulus: not enough memory\n", stderr);
        exit(program_status_of_error(ERROR(5, 0)));
    }
    run_adopt(options, running);
    return running;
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

int run_finish(Instance *instance) {
    Result result = {instance, 0};
    fault_protect(&instance->runtime.fault, read_result, &result);
    int status = instance->error != 0 ? program_status_of_error(instance->error)
                                      : (unsigned char)result.whole;
    bool is_whole = instance_finish(instance);
    return is_whole || status != 0 ? status : program_status_of_error(ERROR(48, 0));
}
