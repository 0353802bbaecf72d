/* The exits RXSIO and RXENV. Those for functions and commands are in handlers.c. */
#include "saa/exits.h"

#include "saa/rxstring.h"

#include <stdio.h>

bool exits_are_offered(LONG function) {
    return function == RXFNC || function == RXCMD || function == RXSIO || function == RXINI ||
           function == RXTER || function == RXENV;
}

LONG exits_call(Run *run, LONG function, LONG subfunction, void *parameters) {
    if (run->exits[function] == NULL) {
        return RXEXIT_NOT_HANDLED;
    }
    run->is_listing = false;
    LONG outcome = run->exits[function](function, subfunction, parameters);
    (void)fflush(stdout);
    return outcome;
}

rgl_reply exits_reply(Run *run, LONG outcome) {
    return outcome == RXEXIT_NOT_HANDLED
               ? RGL_DECLINED
               : rgl_raise(run->instance, SAA_SERVICE_FAILED, "a system exit raised an error");
}

/* Reports */

/* A report cannot fail, since it may be of a failure. */
void exits_report(Run *run, rgl_string lines) {
    for (const char *at = lines.bytes, *end = at + lines.length; at < end;) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        rgl_string line = {at, (size_t)((newline != NULL ? newline : end) - at)};
        char *copy = rxstring_copy(line);
        run->is_closed = true;
        if (copy == NULL || exits_call(run, RXSIO, RXSIOTRC,
                                       &(RXSIOTRC_PARM){{line.length, copy}}) != RXEXIT_HANDLED) {
            (void)fflush(stdout);
            (void)fwrite(line.bytes, 1, line.length, stderr);
            (void)fputc('\n', stderr);
        }
        run->is_closed = false;
        free(copy);
        at = newline != NULL ? newline + 1 : end;
    }
}

void exits_end_report(Run *run) {
    exits_report(run, spool_view(&run->report));
    run->report.length = 0;
    run->report.has_failed = false;
}

static rgl_reply trace(rgl_instance *instance, const rgl_request *request) {
    Run *run = thread_current()->run;
    rgl_string piece = request->arguments[0];
    spool_add(&run->report, piece);
    if (run->report.has_failed) {
        exits_end_report(run);
        exits_report(run, piece);
    } else if (piece.length > 0 && piece.bytes[piece.length - 1] == '\n') {
        exits_end_report(run);
    }
    return RGL_ANSWERED;
}

/* The rest. The parameters of each are the service's arguments and then any result, as RXSTRINGs.
 */

typedef struct {
    LONG function;
    LONG subfunction;
    bool has_result;
    bool is_entered; /* The exit may use the variable pool. */
} Service;

static rgl_reply serve(rgl_instance *instance, const rgl_request *request) {
    const Service *service = request->data;
    Run *run = thread_current()->run;
    RXSTRING parameters[3] = {{0}};
    for (size_t index = 0; index < request->count; index++) {
        parameters[index] = rxstring_lend(request->arguments[index]);
    }
    char removed[] = "";
    if (request->count == 2 && RXNULLSTRING(parameters[1])) {
        parameters[1].strptr = removed;
    }
    ResultBuffer buffer;
    RXSTRING *result = &parameters[request->count];
    *result = service->has_result ? rxstring_offer(&buffer) : (RXSTRING){0};
    run->is_closed = !service->is_entered;
    LONG outcome = exits_call(run, service->function, service->subfunction, parameters);
    run->is_closed = false;
    if (outcome == RXEXIT_HANDLED && !service->has_result) {
        return RGL_ANSWERED;
    }
    rgl_reply reply = outcome == RXEXIT_HANDLED
                          ? rgl_answer(instance, rxstring_received(*result, &buffer))
                          : exits_reply(run, outcome);
    rxstring_release(*result, &buffer);
    return reply;
}

/* Hosts and their other macros expect to see the change, so it is made for the whole process. */
static rgl_reply set_variable(rgl_instance *instance, const rgl_request *request) {
    rgl_reply reply = serve(instance, request);
    const rgl_string *arguments = request->arguments;
    if (reply == RGL_DECLINED && strlen(arguments[0].bytes) == arguments[0].length) {
        (void)(arguments[1].bytes != NULL ? setenv(arguments[0].bytes, arguments[1].bytes, true)
                                          : unsetenv(arguments[0].bytes));
    }
    return RGL_ANSWERED;
}

size_t exits_list_services(const Run *run, rgl_binding services[EXITS_MOST_SERVICES]) {
    static const struct {
        const char *name;
        rgl_callback callback;
        Service service;
    } table[EXITS_MOST_SERVICES] = {
        {"SAY", serve, {RXSIO, RXSIOSAY, .is_entered = true}},
        {"PULL", serve, {RXSIO, RXSIOTRD, .has_result = true, .is_entered = true}},
        {"PAUSE", serve, {RXSIO, RXSIODTR, .has_result = true, .is_entered = true}},
        {"TRACE", trace, {RXSIO, RXSIOTRC}},
        {"GETENV", serve, {RXENV, RXENVGET, .has_result = true}},
        {"SETENV", set_variable, {RXENV, RXENVSET}},
        {"GETCWD", serve, {RXENV, RXCWDGET, .has_result = true}},
        {"SETCWD", serve, {RXENV, RXCWDSET}},
    };
    size_t count = 0;
    for (size_t index = 0; index < EXITS_MOST_SERVICES; index++) {
        const Service *service = &table[index].service;
        if (run->exits[service->function] != NULL ||
            (table[index].callback == set_variable && (run->grants & RGL_GRANT_ENVIRONMENT))) {
            services[count++] =
                (rgl_binding){table[index].name, table[index].callback, (void *)service};
        }
    }
    return count;
}
