/* A function or a command is offered to the exit, and then to the handler with its name. Either may
 * print through stdio, which is flushed so that what the program says next comes after it. */
#include "saa/handlers.h"

#include "saa/exits.h"
#include "saa/registry.h"
#include "saa/rxstring.h"
#include "saa/start.h"

#include <stdio.h>

/* Functions */

typedef struct {
    RXSTRING *arguments;
    size_t count;
    RXSTRING names[2]; /* The function's and the queue's. */
    RXSTRING result;
    ResultBuffer buffer;
} Call;

static rgl_reply answer(Run *run, const Call *call) {
    return rgl_answer(run->instance, rxstring_received(call->result, &call->buffer));
}

static rgl_reply offer_function(Run *run, Call *call, bool wants_result) {
    RXFNCCAL_PARM parameters = {
        .rxfnc_flags.rxffsub = !wants_result,
        .rxfnc_name = (PUCHAR)call->names[0].strptr,
        .rxfnc_namel = (USHORT)call->names[0].strlength,
        .rxfnc_que = (PUCHAR)call->names[1].strptr,
        .rxfnc_quel = (USHORT)call->names[1].strlength,
        .rxfnc_argc = (USHORT)call->count,
        .rxfnc_argv = call->arguments,
        .rxfnc_retc = call->result,
    };
    LONG outcome = exits_call(run, RXFNC, RXFNCCAL, &parameters);
    call->result = parameters.rxfnc_retc;
    if (outcome != RXEXIT_HANDLED) {
        return exits_reply(run, outcome);
    }
    if (parameters.rxfnc_flags.rxfferr || parameters.rxfnc_flags.rxffnfnd) {
        return rgl_raise(run->instance,
                         parameters.rxfnc_flags.rxfferr ? SAA_INCORRECT_CALL : SAA_NO_ROUTINE,
                         call->names[0].strptr);
    }
    return answer(run, call);
}

static rgl_reply call_handler(Run *run, Call *call, const Entry *entry) {
    char *name = call->names[0].strptr;
    memcpy(name, entry->name.bytes, entry->name.length);
    run->is_listing = false;
    APIRET failure = ((RexxFunctionHandler *)entry->handler)(name, call->count, call->arguments,
                                                             call->names[1].strptr, &call->result);
    (void)fflush(stdout);
    if (failure == 0) {
        return answer(run, call);
    }
    char message[300];
    (void)snprintf(message, sizeof message, "External routine \"%.250s\" failed", name);
    return rgl_raise(run->instance, SAA_INCORRECT_CALL, message);
}

/* An exit may register or deregister the function, so that is looked for afterwards. */
static rgl_reply make_call(Thread *thread, const rgl_request *request, Call *call,
                           const Entry *entry) {
    if (thread->run->exits[RXFNC] != NULL) {
        rgl_reply reply = offer_function(thread->run, call, request->wants_result);
        entry = registry_find(thread, ENTRY_FUNCTION, request->name);
        if (reply != RGL_DECLINED || entry == NULL) {
            return reply;
        }
        rxstring_release(call->result, &call->buffer);
        call->result = rxstring_offer(&call->buffer);
    }
    return call_handler(thread->run, call, entry);
}

static rgl_reply call_function(Thread *thread, const rgl_request *request, const Entry *entry) {
    enum {
        USUAL_ARGUMENTS = 16,
        USUAL_QUEUE_NAME = 64,
    };
    Run *run = thread->run;
    if (request->count > SAA_MOST_ARGUMENTS) {
        return rgl_raise(run->instance, SAA_INCORRECT_CALL, "Too many arguments for a handler");
    }
    Call call;
    call.count = request->count;
    while (call.count > 0 && request->arguments[call.count - 1].bytes == NULL) {
        call.count--;
    }
    RXSTRING lent[USUAL_ARGUMENTS + 1];
    bool is_lent = call.count <= USUAL_ARGUMENTS && run->exits[RXFNC] == NULL;
    for (size_t index = 0; is_lent && index <= call.count; index++) {
        lent[index] = index < call.count ? rxstring_lend(request->arguments[index]) : (RXSTRING){0};
    }
    call.arguments = is_lent ? lent : rxstring_copy_all(request->arguments, call.count);
    char queue[USUAL_QUEUE_NAME];
    call.names[0] = rxstring_lend(request->name);
    call.names[1] = (RXSTRING){sizeof queue, queue};
    bool has_queue = rxstring_deliver(&call.names[1], rgl_queue_name(run->instance)) &&
                     call.names[1].strptr != NULL;
    call.result = rxstring_offer(&call.buffer);
    rgl_reply reply = call.arguments != NULL && has_queue
                          ? make_call(thread, request, &call, entry)
                          : rgl_raise(run->instance, SAA_NO_MEMORY, NULL);
    rxstring_release(call.result, &call.buffer);
    if (!is_lent) {
        free(call.arguments);
    }
    if (call.names[1].strptr != queue) {
        free(call.names[1].strptr);
    }
    return reply;
}

/* It runs as a program of its own, with its caller's exits. */
static rgl_reply call_macro(Thread *thread, const rgl_request *request, USHORT position) {
    Run *caller = thread->run;
    const Entry *macro = registry_find(thread, ENTRY_MACRO, request->name);
    if (macro == NULL || macro->position != position) {
        return RGL_DECLINED;
    }
    Start start = {
        .run.environment = caller->environment,
        .run.grants = caller->grants,
        .name = request->name.bytes,
        .contents = macro->module,
        .call_type = request->wants_result ? "FUNCTION" : "SUBROUTINE",
        .arguments = request->arguments,
        .count = request->count,
    };
    memcpy(start.run.exits, caller->exits, sizeof caller->exits);
    start.run.exits[RXINI] = start.run.exits[RXTER] = NULL;
    int error = start_run(thread, &start);
    rgl_reply reply = error == 0 ? rgl_answer(caller->instance, rxstring_view(start.result))
                                 : rgl_raise(caller->instance, error, NULL);
    free(start.result.strptr);
    return reply;
}

static rgl_reply call_any(Thread *thread, const rgl_request *request) {
    rgl_reply reply = RGL_DECLINED;
    const Entry *entry = registry_find(thread, ENTRY_FUNCTION, request->name);
    if (entry != NULL || (thread->run->exits[RXFNC] != NULL && !rgl_is_built_in(request->name))) {
        reply = call_function(thread, request, entry);
    }
    return reply == RGL_DECLINED ? call_macro(thread, request, RXMACRO_SEARCH_BEFORE) : reply;
}

static rgl_reply call_last(Thread *thread, const rgl_request *request) {
    return call_macro(thread, request, RXMACRO_SEARCH_AFTER);
}

/* An instance that RexxStart did not start is a run for as long as this takes. */
static rgl_reply within_run(rgl_instance *instance, const rgl_request *request,
                            rgl_reply (*call)(Thread *thread, const rgl_request *request)) {
    Thread *thread = thread_current();
    if (thread == NULL) {
        return RGL_DECLINED;
    }
    if (thread->run != NULL && thread->run->instance == instance) {
        return call(thread, request);
    }
    Run run = {.instance = instance, .grants = rgl_grants(instance)};
    if (!(run.grants & RGL_GRANT_NATIVE)) {
        return RGL_DECLINED;
    }
    thread_enter(thread, &run);
    rgl_reply reply = call(thread, request);
    thread_leave(thread);
    return reply;
}

rgl_reply rgl_package_function(rgl_instance *instance, const rgl_request *request) {
    return within_run(instance, request, call_any);
}

rgl_reply handlers_last_resort(rgl_instance *instance, const rgl_request *request) {
    return within_run(instance, request, call_last);
}

/* Commands */

/* A handler that leaves its result alone, or empty, means zero. */
static rgl_reply answer_command(Run *run, RXSTRING result, const ResultBuffer *buffer,
                                bool is_error, bool is_failure) {
    rgl_string code = rxstring_received(result, buffer);
    if (code.length == 0 ||
        (code.bytes == buffer->bytes && code.length == RXAUTOBUFLEN && code.bytes[0] == '\0')) {
        code = rgl_text("0");
    }
    return rgl_answer_command(run->instance, code,
                              is_failure ? RGL_COMMAND_FAILURE
                                         : (is_error ? RGL_COMMAND_ERROR : RGL_COMMAND_SUCCEEDED));
}

static rgl_reply offer_command(Thread *thread, const rgl_request *request) {
    Run *run = thread->run;
    const Entry *entry = registry_find(thread, ENTRY_SUBCOMMAND, request->name);
    rgl_string library = rgl_text(entry != NULL ? entry->library : NULL);
    RXSTRING *copies =
        rxstring_copy_all((const rgl_string[]){request->name, library, request->arguments[0]}, 3);
    if (copies == NULL) {
        return rgl_raise(run->instance, SAA_NO_MEMORY, NULL);
    }
    ResultBuffer buffer;
    RXCMDHST_PARM parameters = {
        .rxcmd_address = (PUCHAR)copies[0].strptr,
        .rxcmd_addressl = (USHORT)copies[0].strlength,
        .rxcmd_dll = (PUCHAR)copies[1].strptr,
        .rxcmd_dll_len = (USHORT)copies[1].strlength,
        .rxcmd_command = copies[2],
        .rxcmd_retc = rxstring_offer(&buffer),
    };
    LONG outcome = exits_call(run, RXCMD, RXCMDHST, &parameters);
    rgl_reply reply =
        outcome == RXEXIT_HANDLED
            ? answer_command(run, parameters.rxcmd_retc, &buffer, parameters.rxcmd_flags.rxfcerr,
                             parameters.rxcmd_flags.rxfcfail)
            : exits_reply(run, outcome);
    rxstring_release(parameters.rxcmd_retc, &buffer);
    free(copies);
    return reply;
}

static rgl_reply send_command(Thread *thread, const rgl_request *request) {
    Run *run = thread->run;
    const Entry *entry = registry_find(thread, ENTRY_SUBCOMMAND, request->name);
    if (entry == NULL) {
        return RGL_DECLINED;
    }
    RXSTRING command = rxstring_lend(request->arguments[0]);
    ResultBuffer buffer;
    RXSTRING result = rxstring_offer(&buffer);
    USHORT flags = RXSUBCOM_OK;
    run->is_listing = false;
    ((RexxSubcomHandler *)entry->handler)(&command, &flags, &result);
    (void)fflush(stdout);
    rgl_reply reply =
        answer_command(run, result, &buffer, flags & RXSUBCOM_ERROR, flags & RXSUBCOM_FAILURE);
    rxstring_release(result, &buffer);
    return reply;
}

static rgl_reply command(Thread *thread, const rgl_request *request) {
    rgl_reply reply =
        thread->run->exits[RXCMD] != NULL ? offer_command(thread, request) : RGL_DECLINED;
    return reply == RGL_DECLINED ? send_command(thread, request) : reply;
}

rgl_reply rgl_package_command(rgl_instance *instance, const rgl_request *request) {
    return within_run(instance, request, command);
}
