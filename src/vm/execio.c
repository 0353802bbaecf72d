/* EXECIO: moving lines between a file and the data stack or a set of variables.
 *
 *   EXECIO {lines | *} {DISKR | DISKRU} name [first line] [( options [)]]
 *   EXECIO {lines | *} DISKW name [( options [)]] */
#include "base/scan.h"
#include "base/symbol.h"
#include "host/state.h"
#include "value/charges.h"
#include "vm/mainframe.h"
#include "vm/variables.h"

enum {
    RC_END_OF_FILE = 2,
    RC_SEVERE = 20,
    PREFIX_LIMIT = 250,
};

#define ALL_LINES INT64_MAX

typedef enum {
    PLACE_FIFO,
    PLACE_LIFO,
    PLACE_SKIP,
    PLACE_VARIABLES,
} Place;

typedef struct {
    Instance *instance;
    Text operands;
    int64_t lines;
    Access access;
    Text name;
    int64_t first_line; /* Zero to carry on. */
    Place place;
    bool opens;
    bool closes;
    char symbol[PREFIX_LIMIT + sizeof(TextBuffer)]; /* The prefix, and room for a number. */
    size_t prefix_length;
    int64_t code;
} Request;

/* Parsing. Each function returns what is wrong, or null. */

static const char *parse_prefix(Request *request, Text word) {
    if (word.length > PREFIX_LIMIT || symbol_kind(word) < SYMBOL_SIMPLE) {
        return "STEM must be followed by the name of a variable";
    }
    for (size_t index = 0; index < word.length; index++) {
        request->symbol[index] = text_upper(word.bytes[index]);
    }
    request->prefix_length = word.length;
    request->place = PLACE_VARIABLES;
    return NULL;
}

static const char *parse_options(Request *request, Text options) {
    options = scan_strip_end(scan_strip_end(options, ' '), ')');
    bool reads = request->access != ACCESS_WRITE;
    const char *wrong = NULL;
    for (Text word; wrong == NULL && (word = scan_take_word(&options)).length > 0;) {
        if (text_is_word(word, "STEM")) {
            wrong = parse_prefix(request, scan_take_word(&options));
        } else if (text_is_word(word, "OPEN")) {
            request->opens = true;
        } else if (text_is_word(word, "FINIS")) {
            request->closes = true;
        } else if (reads && text_is_word(word, "FIFO")) {
            request->place = PLACE_FIFO;
        } else if (reads && text_is_word(word, "LIFO")) {
            request->place = PLACE_LIFO;
        } else if (reads && text_is_word(word, "SKIP")) {
            request->place = PLACE_SKIP;
        } else {
            wrong = "The options are STEM, OPEN and FINIS, and for reading FIFO, LIFO and SKIP";
        }
    }
    return wrong;
}

static const char *parse(Request *request) {
    const char *end = text_end(request->operands);
    const char *parenthesis = scan_find_byte(request->operands, '(');
    Text rest = text_between(request->operands.bytes, parenthesis != NULL ? parenthesis : end);
    Text word = scan_take_word(&rest);
    request->lines = text_is(word, "*") ? ALL_LINES : mainframe_number(word);
    if (request->lines < 0) {
        return "The number of lines must be a whole number or *";
    }
    word = scan_take_word(&rest);
    if (text_is_word(word, "DISKW")) {
        request->access = ACCESS_WRITE;
    } else if (text_is_word(word, "DISKRU")) {
        request->access = ACCESS_UPDATE;
    } else if (!text_is_word(word, "DISKR")) {
        return "The operation must be DISKR, DISKRU or DISKW";
    }
    request->name = scan_take_word(&rest);
    if (request->name.length == 0) {
        return "The DD name is missing";
    }
    word = scan_take_word(&rest);
    request->first_line = word.length > 0 ? mainframe_number(word) : 0;
    if (request->first_line < 0 || (word.length > 0 && request->access == ACCESS_WRITE) ||
        scan_take_word(&rest).length > 0) {
        return "Only a line number to read from, and then (, may follow the DD name";
    }
    return parenthesis != NULL ? parse_options(request, text_between(parenthesis + 1, end)) : NULL;
}

/* Variables */

static Text symbol_for(Request *request, int64_t number) {
    return text_between(request->symbol,
                        text_put_integer(request->symbol + request->prefix_length, number));
}

/* Null unless the prefix is a stem, whose elements need no symbols. */
static Stem *stem_for(const Request *request) {
    Text prefix = {request->symbol, request->prefix_length};
    return symbol_kind(prefix) == SYMBOL_STEM ? variables_stem(request->instance, prefix) : NULL;
}

/* Takes over `value`. */
static void assign(Request *request, Stem *stem, int64_t number, Value value) {
    if (stem != NULL) {
        stem_set(&request->instance->runtime, stem, value_from_integer(number), value);
    } else {
        variables_set(request->instance, symbol_for(request, number), value);
    }
}

/* Moving lines. These return a problem as in stream.h. */

static int read_lines(Request *request, Dataset *dataset) {
    Runtime *runtime = &request->instance->runtime;
    Host *host = request->instance->host;
    int64_t *moved = &host->datasets.progress.lines_moved;
    Stem *stem = stem_for(request);
    int problem = 0;
    if (request->first_line > 0) {
        problem = dataset_skip_to(&host->catalog, dataset, request->first_line);
    }
    Value line = VALUE_EMPTY;
    while (problem == 0 && *moved < request->lines &&
           (problem = dataset_read(&host->catalog, dataset, &line)) == 0) {
        ++*moved;
        if (request->place == PLACE_VARIABLES) {
            assign(request, stem, *moved, value_retain(line));
        } else if (request->place != PLACE_SKIP) {
            (request->place == PLACE_LIFO ? host_push : host_queue)(host, line);
        }
        charges_owe_element(runtime, line);
        value_release(runtime, line);
        runtime_poll(runtime);
        fuel_require(runtime, CHARGES_PER_ELEMENT);
    }
    if (request->place == PLACE_VARIABLES) {
        assign(request, stem, 0, value_from_integer(*moved));
    }
    return problem == STREAM_AT_END && request->lines == ALL_LINES ? 0 : problem;
}

/* With *, the variables end at the first that is null or has no value. */
static int write_variables(Request *request, Dataset *dataset) {
    Instance *instance = request->instance;
    Runtime *runtime = &instance->runtime;
    int64_t *moved = &instance->host->datasets.progress.lines_moved;
    const Stem *stem = stem_for(request);
    int problem = 0;
    for (; problem == 0 && *moved < request->lines; ++*moved) {
        runtime_poll(runtime);
        fuel_require(runtime, CHARGES_PER_ELEMENT);
        Value line = stem != NULL ? stem_get(runtime, stem, value_from_integer(*moved + 1))
                                  : variables_get(instance, symbol_for(request, *moved + 1));
        if (request->lines == ALL_LINES && (line == VALUE_NONE || line == VALUE_EMPTY)) {
            break;
        }
        if (line == VALUE_NONE) {
            line = variables_derived_name(instance, symbol_for(request, *moved + 1));
            value_store(runtime, &instance->host->datasets.held, line);
        }
        problem = dataset_write(&instance->host->catalog, dataset, line);
        charges_owe_element(runtime, line);
    }
    return problem;
}

/* Lines come as PULL would give them, and with * they end at a null one. Each stays on the stack
 * until it has been written. */
static int write_stack(Request *request, Dataset *dataset) {
    Runtime *runtime = &request->instance->runtime;
    Host *host = request->instance->host;
    Stack *stack = state_stack(host);
    for (int64_t *moved = &host->datasets.progress.lines_moved; *moved < request->lines; ++*moved) {
        runtime_poll(runtime);
        if (stack_count_lines(stack) == 0) {
            Value typed = VALUE_EMPTY;
            if (!host_read_line(host, &typed)) {
                return request->lines == ALL_LINES ? 0 : STREAM_AT_END;
            }
            host_push(host, typed);
            value_release(runtime, typed);
        }
        Queue *buffer = stack_front(runtime, stack);
        bool ends = request->lines == ALL_LINES && queue_peek(buffer, 0) == VALUE_EMPTY;
        int problem = ends ? 0 : dataset_write(&host->catalog, dataset, queue_peek(buffer, 0));
        if (problem != 0) {
            return problem;
        }
        value_release(runtime, queue_take(buffer));
        if (ends) {
            break;
        }
    }
    return 0;
}

static int move_lines(Request *request, Dataset *dataset) {
    if (request->access != ACCESS_WRITE) {
        return read_lines(request, dataset);
    }
    return request->place == PLACE_VARIABLES ? write_variables(request, dataset)
                                             : write_stack(request, dataset);
}

/* Running */

static int64_t complain(const Request *request, const char *reason) {
    const Text parts[] = {text_of("EXECIO"), request->operands, text_of(": "), text_of(reason),
                          text_of("\n")};
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        host_report(request->instance->host, parts[index]);
    }
    return RC_SEVERE;
}

static int64_t code_for(const Request *request, int problem) {
    if (problem == 0 || problem == STREAM_AT_END) {
        return problem == 0 ? 0 : RC_END_OF_FILE;
    }
    return complain(request, dataset_describe(problem));
}

/* After a pending wait this is entered again, and carries on from the progress in Datasets. */
static void run(void *context) {
    Request *request = context;
    Host *host = request->instance->host;
    Datasets *datasets = &host->datasets;
    Dataset *dataset = dataset_find(&host->catalog, datasets, request->name);
    bool moves = request->lines > 0 || request->first_line > 0;
    if (dataset == NULL && (moves || request->opens)) {
        int problem = dataset_open(&host->catalog, datasets, &host->variables, request->name,
                                   request->access);
        if (problem != 0) {
            request->code = code_for(request, problem);
            return;
        }
        dataset = datasets->open;
    }
    if (dataset == NULL) {
        return;
    }
    if (moves && dataset->access != request->access && dataset->access != ACCESS_UPDATE) {
        request->code = complain(request, "It is open for another operation; close it with FINIS");
        return;
    }
    if (moves && !datasets->progress.has_moved_all) {
        datasets->progress.code = code_for(request, move_lines(request, dataset));
        datasets->progress.has_moved_all = true;
    }
    request->code = datasets->progress.code;
    if (request->closes) {
        int problem = dataset_close(&host->catalog, datasets, dataset);
        request->code = problem != 0 ? code_for(request, problem) : request->code;
    }
}

int64_t mainframe_execio(Instance *instance, Text operands) {
    Request request = {instance, operands};
    const char *wrong = parse(&request);
    if (wrong != NULL) {
        return complain(&request, wrong);
    }
    Unwind reason = fault_protect(&instance->runtime.fault, run, &request);
    if (reason != UNWIND_PENDING) {
        instance->host->datasets.progress = (Progress){0};
    }
    if (reason != UNWIND_NONE) {
        fault_unwind(&instance->runtime.fault, reason);
    }
    return request.code;
}
