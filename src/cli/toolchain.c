/* compile, asm, disasm and link. Each reads files of any kind into one bundle and writes that, so
 * they differ only in what they write by default. */
#include "cli/toolchain.h"

#include "cli/program.h"
#include "cli/run.h"
#include "cli/standalone.h"
#include "cli/toolchain_output.h"
#include "module/disassembler.h"
#include "module/format.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef enum {
    PRODUCT_MODULE,
    PRODUCT_ASSEMBLY,
    PRODUCT_EXECUTABLE,
} Product;

typedef struct {
    const char *name;
    Product product;
    const char *flag; /* Asks for the other product. */
    Product other_product;
    const char *output; /* The default; null for one named after the input. */
    bool links;
} Tool;

static const Tool tools[] = {
    {"compile", PRODUCT_MODULE, "-S", PRODUCT_ASSEMBLY},
    {"asm", PRODUCT_MODULE},
    {"disasm", PRODUCT_ASSEMBLY, .output = "-"},
    {"link", PRODUCT_MODULE, "--exe", PRODUCT_EXECUTABLE, .links = true},
};

typedef struct {
    Product product;
    char **inputs;
    size_t input_count;
    const char *output;
    char named_output[PATH_MAX];
    Program program;
    Bytes contents;
} Job;

static const Tool *find_tool(const char *name) {
    for (size_t index = 0; index < COUNT_OF(tools); index++) {
        if (strcmp(name, tools[index].name) == 0) {
            return &tools[index];
        }
    }
    return NULL;
}

bool toolchain_has(const char *subcommand) {
    return find_tool(subcommand) != NULL;
}

/* The command line */

/* Options may come anywhere. The inputs are gathered at the front of `words`. */
static void read_words(Job *job, const Tool *tool, char **words) {
    job->inputs = words;
    for (bool takes_options = true; *words != NULL; words++) {
        char *word = *words;
        if (!takes_options || word[0] != '-' || word[1] == '\0') {
            job->inputs[job->input_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            takes_options = false;
        } else if (tool->flag != NULL && strcmp(word, tool->flag) == 0) {
            job->product = tool->other_product;
        } else if (strcmp(word, "--help") == 0) {
            options_show_usage();
        } else if (strcmp(word, "-o") != 0) {
            options_refuse("unknown option ", word);
        } else if (words[1] == NULL || words[1][0] == '\0') {
            options_refuse("a file must follow ", word);
        } else {
            job->output = *++words;
        }
    }
}

static void name_output(Job *job) {
    const char *input = job->inputs[0];
    int length = (int)(text_end(bundle_name_of_path(text_of(input))) - input);
    length = snprintf(job->named_output, sizeof job->named_output, "%.*s%s", length, input,
                      job->product == PRODUCT_ASSEMBLY ? ".rga" : ".rgb");
    if ((size_t)length >= sizeof job->named_output) {
        options_refuse("the name is too long: ", input);
    }
    job->output = strcmp(input, "-") == 0 ? "-" : job->named_output;
}

static void plan(Job *job, const Tool *tool, char **words) {
    job->product = tool->product;
    job->output = tool->output;
    read_words(job, tool, words);
    if (job->input_count == 0) {
        options_refuse("a file must follow ", tool->name);
    }
    if (job->input_count > 1 && !tool->links) {
        options_refuse("only link takes a second file: ", job->inputs[1]);
    }
    if (job->output == NULL && tool->links) {
        options_refuse("link needs ", "-o OUT");
    }
    if (job->output == NULL) {
        name_output(job);
    }
    for (size_t index = 0; index < job->input_count; index++) {
        if (toolchain_would_overwrite(job->output, job->inputs[index])) {
            options_refuse("the output would overwrite the input ", job->inputs[index]);
        }
    }
    if (job->product != PRODUCT_ASSEMBLY && strcmp(job->output, "-") == 0 &&
        isatty(STDOUT_FILENO)) {
        options_refuse("a module is not written to a terminal; give ", "-o OUT");
    }
}

/* The work */

static void make(void *context) {
    Job *job = context;
    Program *program = &job->program;
    Heap *heap = &program->home.heap;
    Bundle linked = {0};
    for (size_t index = 0; index < job->input_count; index++) {
        program_read(program, job->inputs[index]);
        bundle_link(heap, &linked, &program->bundle);
    }
    if (job->product == PRODUCT_ASSEMBLY) {
        disassembler_bundle(heap, &linked, &job->contents);
        return;
    }
    /* Only now, so that a module which does not link can still be listed. */
    program_check_links(program, &linked, run_target(&engine_switch));
    if (job->product == PRODUCT_EXECUTABLE) {
        standalone_start(heap, &job->contents);
    }
    format_write(heap, &linked, &job->contents);
}

int toolchain_main(const char *subcommand, char **words) {
    static Job job;
    plan(&job, find_tool(subcommand), words);
    program_init(&job.program);
    if (fault_protect(&job.program.home.fault, make, &job) != UNWIND_NONE) {
        return program_report(&job.program);
    }
    int problem =
        toolchain_write(job.output, vector_text(&job.contents), job.product == PRODUCT_EXECUTABLE);
    if (problem != 0) {
        (void)fprintf(stderr, "regulus: cannot write %s: %s\n",
                      strcmp(job.output, "-") != 0 ? job.output : "the output", strerror(problem));
        return program_status_of_error(ERROR(48, 0));
    }
    return EXIT_SUCCESS;
}
