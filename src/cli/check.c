/* Compiles files without running them, and prints errors and warnings in the form that editors
 * understand. Each file has a runtime of its own, which takes all its memory with it. */
#include "cli/check.h"

#include "admit/load.h"
#include "admit/typed/linkage.h"
#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "compile/classic/classic.h"
#include "compile/typed/typed.h"
#include "lint/lint.h"
#include "vm/report.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    STATUS_MISUSE = 2,
};

/* It only moves forward, so that all of a file's places cost one pass. */
typedef struct {
    size_t offset;
    size_t line;
    size_t column;
} Cursor;

typedef struct {
    const char *path; /* Null for standard input. */
    const char *name;
    Runtime runtime;
    Module module;
    Cursor cursor;
} Check;

/* Control characters would break the rule of one line a message. */
static void print(Text text) {
    for (size_t index = 0; index < text.length; index++) {
        unsigned char byte = (unsigned char)text.bytes[index];
        putchar(byte < ' ' ? '?' : byte);
    }
}

/* A byte that would continue a UTF-8 character is a character itself after ASCII, as in Latin-1. */
static bool continues_character(Text source, size_t offset) {
    return offset > 0 && (source.bytes[offset] & 0xC0) == 0x80 &&
           (source.bytes[offset - 1] & 0x80) != 0;
}

static void print_place(Check *check, const Module *module, size_t offset) {
    Text source = vector_text(&module->source);
    Cursor *cursor = &check->cursor;
    for (; cursor->offset < offset; cursor->offset++) {
        if (source.bytes[cursor->offset] == '\n') {
            cursor->line++;
            cursor->column = 1;
        } else {
            cursor->column += !continues_character(source, cursor->offset);
        }
    }
    Text file = typed_rejected_file(&check->runtime.fault, text_of(check->name));
    printf("%.*s:%zu:%zu: ", (int)file.length, file.bytes, cursor->line, cursor->column);
}

static void print_fault(const Fault *fault) {
    char buffer[FAULT_MESSAGE_LIMIT];
    print(fault_message(fault, text_of(""), buffer));
    printf(" (error %s)", report_number(fault->code, &(ReportNumber){{0}}).bytes);
}

static void print_error(Check *check) {
    const Fault *fault = &check->runtime.fault;
    if (fault->source_offset != FAULT_NO_OFFSET) {
        print_place(check, &check->module, fault->source_offset);
    } else {
        printf("%s: ", check->name);
    }
    printf("error: ");
    print_fault(fault);
    if (fault->advice != NULL) {
        printf(". %s", fault->advice);
    }
    putchar('\n');
}

static void print_complaint(const Warning *warning) {
    /* What comes before the name, and after it. */
    static const char *const phrases[][2] = {
        [WARNING_NEVER_SET] = {"variable ", " is read but never set"},
        [WARNING_ONLY_UPDATED] = {"variable ", " is updated but never set to a first value"},
        [WARNING_NOT_EXPOSED] = {"variable ", " is read but never set in this scope; is it missing "
                                              "from a PROCEDURE EXPOSE?"},
        [WARNING_NO_LABEL] = {"label ", " not found"},
        [WARNING_NO_ROUTINE] = {"routine ", " not found"},
        [WARNING_LABEL_IN_GROUP] = {"label ", " is inside IF, DO or SELECT, so it cannot be used"},
        [WARNING_TOO_FEW_ARGUMENTS] = {"not enough arguments to ", "; the minimum is "},
        [WARNING_TOO_MANY_ARGUMENTS] = {"too many arguments to ", "; the maximum is "},
        [WARNING_OMITTED_ARGUMENT] = {"missing argument to ", "; it requires argument "},
    };
    printf("%s\"", phrases[warning->kind][0]);
    print(warning->name);
    printf("\"%s", phrases[warning->kind][1]);
    if (warning->kind >= WARNING_TOO_FEW_ARGUMENTS) {
        printf("%u", warning->number);
    }
    if (warning->suggestion.length > 0) {
        printf("; did you mean \"");
        print(warning->suggestion);
        printf("\"?");
    }
}

static void print_warning(Check *check, const Module *module, const Warning *warning) {
    print_place(check, module, warning->offset);
    printf("warning: ");
    if (warning->kind == WARNING_WILL_RAISE) {
        Fault fault;
        fault_describe(&fault, warning->number, (const Text[FAULT_MAX_INSERTS]){warning->name});
        print_fault(&fault);
    } else {
        print_complaint(warning);
    }
    putchar('\n');
}

static void examine(void *context) {
    Check *check = context;
    Runtime *runtime = &check->runtime;
    Bytes source = {0};
    int problem = host_read_file(&runtime->heap, check->path, &source);
    if (problem != 0) {
        bundle_refuse(&runtime->fault, FAULT_NO_OFFSET, "cannot read the program: %s",
                      host_describe_reading(problem));
    }
    Target target = {engine_switch.run(NULL), builtins_bodies, primitive_body};
    if (load_kind(text_of(check->name), vector_text(&source)) != LOAD_SOURCE ||
        typed_recognises(text_of(check->name), vector_text(&source))) {
        Bundle bundle = {0};
        load_bundle(&runtime->heap, text_of(check->name), vector_text(&source), &bundle,
                    &check->module);
        check->module.source = source;
        linkage_admit(runtime, linkage_create(runtime, NULL), &bundle, text_of(check->name),
                      target);
        return;
    }
    classic_compile(&runtime->heap, vector_text(&source), SOURCE_FILE, &check->module);

    /* External routines are sought beside the file itself, not beside a link to it. */
    char real[PATH_MAX];
    bool is_resolved = check->path != NULL && realpath(check->path, real) != NULL;
    const Image *image =
        image_admit(runtime, &check->module, text_of(is_resolved ? real : check->name), target);
    Host *host = host_create(
        runtime, &(HostOptions){STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, .grants = GRANT_ALL});
    Warnings warnings = lint_image(runtime, host, image);
    for (size_t index = 0; index < warnings.count; index++) {
        print_warning(check, &image->module, &warnings.items[index]);
    }
}

static bool check_file(const char *path, size_t memory_limit) {
    bool is_input = strcmp(path, "-") == 0;
    Check check = {is_input ? NULL : path, is_input ? "<stdin>" : path, .cursor = {0, 1, 1}};
    runtime_init(&check.runtime, memory_limit, host_entropy());
    bool compiles = fault_protect(&check.runtime.fault, examine, &check) == UNWIND_NONE;
    if (!compiles) {
        print_error(&check);
    }
    runtime_destroy(&check.runtime);
    return compiles;
}

int check_main(char **files) {
    if (*files == NULL) {
        (void)fputs("regulus: a file must follow check\nTry \"regulus --help\".\n", stderr);
        return STATUS_MISUSE;
    }
    size_t memory_limit = host_memory_size() / 2;
    bool all_compile = true;
    for (; *files != NULL; files++) {
        all_compile &= check_file(*files, memory_limit);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        (void)fprintf(stderr, "regulus: cannot write the report: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return all_compile ? EXIT_SUCCESS : EXIT_FAILURE;
}
