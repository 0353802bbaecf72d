/* Reading, compiling and admitting the program. */
#include "cli/program.h"

#include "cli/prompt.h"
#include "compile/classic/classic.h"
#include "host/search.h"
#include "vm/report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    Program *program;
    const Options *options;
    Target target;
} Loading;

static void read_source(Program *program, const char *named, Bytes *source) {
    Heap *heap = &program->home.heap;
    const char *path = strcmp(named, "-") != 0 ? named : NULL;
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

static void load(void *context) {
    const Loading *loading = context;
    Program *program = loading->program;
    const Options *options = loading->options;
    Heap *heap = &program->home.heap;
    Bytes source = {0};
    if (options->task == TASK_PROMPT) {
        program->name = "<prompt>";
        vector_append_text(heap, &source, text_of(PROMPT_PROGRAM));
    } else if (options->code != NULL) {
        program->name = "<command line>";
        vector_append_text(heap, &source, text_of(options->code));
    } else {
        read_source(program, options->path, &source);
    }
    classic_compile(heap, vector_text(&source), SOURCE_FILE, &program->module);
    VECTOR_FREE(heap, &source);
    program->image =
        image_admit(&program->home, &program->module, text_of(program->name), loading->target);
}

int program_load(Program *program, const Options *options, Target target) {
    Fault *fault = &program->home.fault;
    runtime_init(&program->home, host_memory_size() / 2, host_entropy());
    if (fault_protect(fault, load, &(Loading){program, options, target}) == UNWIND_NONE) {
        return 0;
    }
    Report report;
    Text text = report_rejection(&report, fault, text_of(program->name), &program->module);
    (void)fwrite(text.bytes, 1, text.length, stderr);
    return program_status_of_error(fault->code);
}
