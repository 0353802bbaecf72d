/* Reading, compiling and admitting the program. */
#include "cli/program.h"

#include "admit/typed/linkage.h"
#include "base/utf8.h"
#include "cli/prompt.h"
#include "cli/standalone.h"
#include "compile/typed/typed.h"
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

void program_init(Program *program) {
    runtime_init(&program->home, host_memory_size() / 2, host_entropy());
}

static void keep_assembly(Program *program, const char *name, Text text) {
    Assembly assembly = {name};
    if (program->assemblies.count > 0) {
        const Assembly *previous = &VECTOR_LAST(&program->assemblies);
        assembly.start = previous->start + previous->text.count + 1;
    }
    vector_append_text(&program->home.heap, &assembly.text, text);
    VECTOR_PUSH(&program->home.heap, &program->assemblies, assembly);
    for (size_t index = 0; index < program->bundle.count; index++) {
        Member *member = &program->bundle.items[index];
        for (size_t position = 0; position < member->places.count; position++) {
            member->places.items[position] += (uint32_t)assembly.start;
        }
    }
}

/* The name tells what kind of file it is, if its contents do not. */
static void take_text(Program *program, const char *name, Text text) {
    program->kind = load_kind(text_of(name), text);
    TypedOptions options = {.reads_no_files = program->is_sandboxed};
    if (program->trace != NULL) {
        /* As in Classic Rexx, only the first letter of the setting counts. */
        options.trace = text_of(program->trace + strspn(program->trace, "?"));
        options.trace.length = size_min(options.trace.length, 1);
    }
    load_bundle_with(&program->home.heap, text_of(name), text, &options, &program->bundle,
                     &program->rejected);
    if (program->kind == LOAD_ASSEMBLY) {
        keep_assembly(program, name, text);
    }
}

/* `problem` is the outcome of reading `contents`. */
static void take_file(Program *program, const char *path, int problem, Bytes *contents) {
    bool is_input = strcmp(path, "-") == 0;
    program->name = program->written_name = is_input ? "<stdin>" : path;
    if (problem != 0) {
        bundle_refuse(&program->home.fault, FAULT_NO_OFFSET, "cannot read the program: %s",
                      host_describe_reading(problem));
    }
    if (!is_input && realpath(path, program->path) != NULL) {
        program->name = program->path;
    }
    take_text(program, program->written_name, vector_text(contents));
    VECTOR_FREE(&program->home.heap, contents);
}

static void read_file(Program *program, const char *path, bool searches) {
    Heap *heap = &program->home.heap;
    Bytes contents = {0};
    int problem = host_read_file(heap, strcmp(path, "-") != 0 ? path : NULL, &contents);
    if (problem == ENOENT && searches && search_program(text_of(path), program->found)) {
        path = program->found;
        problem = host_read_file(heap, path, &contents);
    }
    take_file(program, path, problem, &contents);
}

void program_read(Program *program, const char *path) {
    read_file(program, path, false);
}

void program_check_links(Program *program, const Bundle *bundle, Target target) {
    program->is_linking = true;
    linkage_admit(&program->home, linkage_create(&program->home, NULL), bundle,
                  text_of(program->name), target);
}

static void read_standalone(Program *program) {
    Bytes contents = {0};
    int problem = standalone_read(&program->home.heap, &contents);
    if (problem == 0 && contents.count == 0) {
        program->name = STANDALONE_PATH;
        bundle_refuse(&program->home.fault, FAULT_NO_OFFSET,
                      "the executable has lost its program, as happens when it is stripped");
    }
    take_file(program, STANDALONE_PATH, problem, &contents);
}

static void load(void *context) {
    const Loading *loading = context;
    Program *program = loading->program;
    const Options *options = loading->options;
    if (options->task == TASK_PROMPT || options->code != NULL) {
        program->name = options->code != NULL ? "<command line>" : "<prompt>";
        take_text(program, program->name,
                  text_of(options->code != NULL ? options->code : PROMPT_PROGRAM));
    } else if (standalone_is_running()) {
        read_standalone(program);
    } else {
        read_file(program, options->path, true);
    }
    program->is_linking = true;
    program->image = linkage_admit_program(&program->home, &program->bundle, text_of(program->name),
                                           loading->target);
}

/* In the form that editors understand. A column counts UTF-8 characters. */
static void report_assembly(const Fault *fault, const Assembly *assembly) {
    size_t line = 1;
    size_t column = 1;
    for (size_t offset = 0; offset < fault->source_offset - assembly->start; offset++) {
        char byte = assembly->text.items[offset];
        line += byte == '\n';
        column = byte == '\n' ? 1 : column + !utf8_is_continuation(byte);
    }
    Text message = fault_insert(fault, 0);
    (void)fprintf(stderr, "%s:%zu:%zu: %.*s\n", assembly->name, line, column, (int)message.length,
                  message.bytes);
}

int program_report(const Program *program) {
    const Fault *fault = &program->home.fault;
    bool has_place = fault->source_offset != FAULT_NO_OFFSET;
    if (has_place && program->is_linking && program->assemblies.count > 0) {
        const Assembly *assembly = &VECTOR_LAST(&program->assemblies);
        while (assembly->start > fault->source_offset) {
            assembly--;
        }
        report_assembly(fault, assembly);
    } else if (has_place && program->kind == LOAD_ASSEMBLY) {
        report_assembly(fault, &(Assembly){program->written_name, program->rejected.source});
    } else {
        Report report;
        Text text = report_rejection(&report, fault, text_of(program->name), &program->rejected);
        (void)fwrite(text.bytes, 1, text.length, stderr);
    }
    return program_status_of_error(fault->code);
}

int program_load(Program *program, const Options *options, Target target) {
    program_init(program);
    program->trace = options->trace;
    program->is_sandboxed = options->is_sandboxed;
    options_choose_renaming(options, &target);
    Unwind unwind = fault_protect(&program->home.fault, load, &(Loading){program, options, target});
    return unwind == UNWIND_NONE ? 0 : program_report(program);
}
