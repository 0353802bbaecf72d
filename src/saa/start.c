/* RexxStart and RexxCallBack. */
#include "saa/start.h"

#include "saa/exits.h"
#include "saa/handlers.h"
#include "saa/programs.h"
#include "saa/registry.h"
#include "saa/rxstring.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

/* Reports an error that no instance could, and returns its number. */
static int refuse(Run *run, int number, const char *name, const char *reason) {
    char line[PATH_MAX];
    (void)snprintf(line, sizeof line, "Error %d running \"%.2000s\": %s", number, name, reason);
    exits_report(run, rgl_text(line));
    return number;
}

static int refuse_for_memory(Start *start) {
    return refuse(&start->run, SAA_NO_MEMORY, start->name, "System resources exhausted");
}

/* The host may read the standard input too, so this goes through its buffer, and takes no more than
 * a line. */
static ptrdiff_t read_input(void *data, char *buffer, size_t room) {
    size_t count = 0;
    clearerr(stdin);
    for (int byte = 0; count < room && byte != '\n' && (byte = getchar()) != EOF;) {
        buffer[count++] = (char)byte;
    }
    /* A count that is too large makes the read fail. */
    return count == 0 && ferror(stdin) && errno != EINTR ? PTRDIFF_MAX : (ptrdiff_t)count;
}

static rgl_instance *make_instance(Thread *thread, const Start *start, const Program *program,
                                   rgl_binding services[EXITS_MOST_SERVICES]) {
    static const int descriptors[] = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
    static const rgl_binding functions = {NULL, rgl_package_function};
    static const rgl_binding environments = {NULL, rgl_package_command};
    rgl_options options = {
        .grants = start->run.grants,
        .max_memory = thread->max_memory,
        .functions = &functions,
        .function_count = 1,
        .last_resort = {NULL, handlers_last_resort},
        .environments = &environments,
        .environment_count = 1,
        .packages = {NULL, rgl_package_request},
        .services = services,
        .service_count = exits_list_services(&start->run, services),
        .input = read_input,
        .descriptors = descriptors,
        .environment = start->run.environment,
        .call_type = start->call_type,
    };
    return rgl_start(program->image, &options, start->arguments, start->count);
}

static int run_between_exits(Start *start) {
    Run *run = &start->run;
    int error = 0;
    if (exits_call(run, RXINI, RXINIEXT, NULL) == RXEXIT_RAISE_ERROR) {
        return refuse(run, SAA_SERVICE_FAILED, start->name, "The exit RXINI failed");
    }
    (void)fflush(stdout);
    if (rgl_run(run->instance) != RGL_FINISHED) {
        error = rgl_failure(run->instance)->number;
    } else if (!rxstring_deliver(&start->result, rgl_result(run->instance))) {
        error = refuse_for_memory(start);
    }
    exits_end_report(run);
    if (exits_call(run, RXTER, RXTEREXT, NULL) == RXEXIT_RAISE_ERROR && error == 0) {
        error = refuse(run, SAA_SERVICE_FAILED, start->name, "The exit RXTER failed");
    }
    return error;
}

static int run_program(Thread *thread, Start *start, const Program *program) {
    rgl_binding services[EXITS_MOST_SERVICES];
    rgl_instance *lender = thread_queues(thread);
    rgl_instance *instance =
        lender != NULL ? make_instance(thread, start, program, services) : NULL;
    if (instance == NULL) {
        return refuse_for_memory(start);
    }
    start->run.instance = instance;
    thread_enter(thread, &start->run);
    int error = rgl_move_queues(lender, instance) == RGL_OK ? run_between_exits(start)
                                                            : refuse_for_memory(start);
    if (rgl_move_queues(instance, lender) != RGL_OK && error == 0) {
        error = refuse_for_memory(start);
    }
    thread_leave(thread);
    return rgl_instance_free(instance) || error != 0 ? error : SAA_SERVICE_FAILED;
}

static int report_rejection(Start *start, rgl_error *error) {
    if (error == NULL) {
        return refuse_for_memory(start);
    }
    int number = error->number;
    exits_report(&start->run, rgl_text(error->report));
    rgl_error_free(error);
    return number;
}

int start_run(Thread *thread, Start *start) {
    if (!thread_has_room(thread)) {
        return refuse(&start->run, SAA_TOO_DEEP, start->name, "Control stack full");
    }
    rgl_error *rejection = NULL;
    Program *program =
        programs_admit(thread, start->name, start->contents, start->run.grants, &rejection);
    if (program == NULL) {
        return report_rejection(start, rejection);
    }
    if (start->image != NULL) {
        *start->image = (RXSTRING){0};
        rxstring_deliver(start->image, programs_module(program));
    }
    int error = start->only_admits ? 0 : run_program(thread, start, program);
    programs_release(program);
    return error;
}

/* Where the program comes from */

/* Hosts try a name to see whether it is a macro, so a missing file is not reported. */
static int run_file(Thread *thread, Start *start) {
    char path[PATH_MAX];
    if (!rgl_find_program(start->name, path, sizeof path)) {
        return SAA_NOT_STARTED;
    }
    Spool contents = {0};
    int problem = spool_add_file(&contents, path);
    int error = 0;
    if (problem != 0) {
        error = refuse(&start->run, SAA_NOT_STARTED, start->name, strerror(problem));
    } else {
        const char *given = start->name;
        start->name = path;
        start->contents = spool_view(&contents);
        error = start_run(thread, start);
        start->name = given;
    }
    free(contents.bytes);
    return error;
}

/* A host may have stored an image that another interpreter made, with the source beside it. */
static int run_instore(Thread *thread, Start *start, RXSTRING instore[2]) {
    static const char signature[] = "\x89RGB";
    rgl_string source = rxstring_view(instore[0]);
    rgl_string image = rxstring_view(instore[1]);
    if (image.length >= sizeof signature &&
        memcmp(image.bytes, signature, sizeof signature - 1) == 0) {
        start->contents = image;
    } else if (source.bytes != NULL) {
        start->contents = source;
        start->image = image.bytes == NULL ? &instore[1] : NULL;
    } else if (image.bytes != NULL) {
        return refuse(&start->run, SAA_NOT_STARTED, start->name, "Regulus did not make this image");
    } else {
        const Entry *macro = registry_find(thread, ENTRY_MACRO, rgl_text(start->name));
        if (macro == NULL) {
            return refuse(&start->run, SAA_NOT_STARTED, start->name, "No such macro is loaded");
        }
        start->contents = macro->module;
    }
    return start_run(thread, start);
}

/* Parameters */

/* To be freed. Null if there is no memory. */
static rgl_string *view_arguments(const RXSTRING *arguments, LONG count) {
    rgl_string *views = calloc((size_t)count + 1, sizeof *views);
    for (LONG index = 0; views != NULL && index < count; index++) {
        views[index] = rxstring_view(arguments[index]);
    }
    return views;
}

/* A name that is not registered is passed over. */
static bool choose_exits(Thread *thread, Run *run, const RXSYSEXIT *exits) {
    for (; exits != NULL && exits->sysexit_code != RXENDLST; exits++) {
        if (exits->sysexit_name == NULL || exits->sysexit_name[0] == '\0') {
            return false;
        }
        const Entry *entry = registry_find(thread, ENTRY_EXIT, rgl_text(exits->sysexit_name));
        if (entry != NULL && !exits_are_offered(exits->sysexit_code)) {
            return false;
        }
        if (entry != NULL) {
            run->exits[exits->sysexit_code] = (RexxExitHandler *)entry->handler;
        }
    }
    return true;
}

static const char *extension_of(const char *name) {
    const char *period = strrchr(name, '.');
    return period != NULL && strchr(period, '/') == NULL ? period + 1 : "";
}

/* `got` began as what `result` offers, and holds a result only if there was no error. */
static void give_result(RXSTRING got, bool is_valid, PSHORT code, PRXSTRING result) {
    bool is_new = result == NULL || got.strptr != result->strptr;
    if (!is_valid && is_new) {
        free(got.strptr);
    }
    got = is_valid ? got : (RXSTRING){0};
    if (code != NULL) {
        *code = (SHORT)(got.strptr != NULL ? strtol(got.strptr, NULL, 10) : 0);
    }
    if (result != NULL) {
        *result = got;
    } else {
        free(got.strptr);
    }
}

APIRET RexxStart(LONG count, PRXSTRING arguments, PCSZ name, PRXSTRING instore, PCSZ environment,
                 LONG call_type, PRXSYSEXIT exits, PSHORT code, PRXSTRING result) {
    static const char *const call_types[] = {"COMMAND", "SUBROUTINE", "FUNCTION"};
    LONG type = call_type & ~RXRESTRICTED;
    if (count < 0 || (count > 0 && arguments == NULL) || name == NULL || type < RXCOMMAND ||
        type > RXFUNCTION) {
        return RXFUNC_BADTYPE;
    }
    if (count > (type == RXCOMMAND ? 1 : SAA_MOST_ARGUMENTS)) {
        return RX_START_TOOMANYP;
    }
    Thread *thread = thread_current();
    if (thread == NULL || thread->run != thread_caller()) {
        return RX_DIDNT_START;
    }
    Start start = {
        .run.environment = environment != NULL ? environment : extension_of(name),
        .run.grants = type == call_type ? RGL_GRANT_ALL : RGL_GRANT_CLOCK,
        .name = name,
        .call_type = call_types[type],
        .count = (size_t)count,
        .only_admits = type == RXCOMMAND && count == 1 && instore != NULL &&
                       rxstring_equal(rxstring_view(arguments[0]), rgl_text("//T")),
        .result = result != NULL ? *result : (RXSTRING){0},
    };
    if ((instore != NULL && RXZEROLENSTRING(instore[1])) ||
        !choose_exits(thread, &start.run, exits)) {
        return RX_START_BADP;
    }
    rgl_string *views = view_arguments(arguments, count);
    if (views == NULL) {
        return RX_DIDNT_START;
    }
    start.arguments = views;
    int error = instore != NULL ? run_instore(thread, &start, instore) : run_file(thread, &start);
    free(views);
    give_result(start.result, error == 0 && !start.only_admits, code, result);
    return (APIRET)(-(LONG)error);
}

APIRET RexxCallBack(PCSZ label, LONG count, PRXSTRING arguments, PSHORT code, PRXSTRING result) {
    Run *run = thread_caller();
    if (run == NULL || rgl_open_request(run->instance) == NULL) {
        return RX_CB_NOTSTARTED;
    }
    if (label == NULL || count < 0 || (count > 0 && arguments == NULL)) {
        return RX_CB_BADP;
    }
    rgl_string *views = count <= SAA_MOST_ARGUMENTS ? view_arguments(arguments, count) : NULL;
    if (views == NULL) {
        return count <= SAA_MOST_ARGUMENTS ? (APIRET)-SAA_NO_MEMORY : RX_CB_TOOMANYP;
    }
    (void)fflush(stdout);
    rgl_state state = rgl_call(run->instance, label, views, (size_t)count);
    free(views);
    run->is_listing = false;
    RXSTRING got = result != NULL ? *result : (RXSTRING){0};
    LONG outcome = RX_CB_NOTSTARTED;
    if (state == RGL_FINISHED) {
        outcome = rxstring_deliver(&got, rgl_result(run->instance)) ? RX_CB_OK : -SAA_NO_MEMORY;
    } else if (state == RGL_FAILED) {
        const rgl_error *error = rgl_failure(run->instance);
        outcome = error->number == SAA_NO_ROUTINE && error->line == 0 ? RX_CB_BADN : -error->number;
    }
    give_result(got, outcome == RX_CB_OK, code, result);
    return (APIRET)outcome;
}

/* Hosts compare this with the versions in which Regina gained each function. */
APIRET ReginaVersion(PRXSTRING text) {
    enum {
        INTERFACE_VERSION = 3 << 8 | 6
    };
    rgl_string version = rgl_text(REGULUS_PARSE_VERSION);
    if (text != NULL && RXVALIDSTRING(*text) && text->strlength <= version.length) {
        memcpy(text->strptr, version.bytes, text->strlength);
    } else if (text != NULL) {
        rxstring_deliver(text, version);
    }
    return INTERFACE_VERSION;
}
