/* A request is open from just before its first callback until the machine has taken its answer. It
 * has its own copy of every string, since a callback may change the variables that they came from.
 */
#include "api/serve.h"

#include "value/charges.h"

enum {
    LAST_STANDARD_ERROR = 54,
};

struct OpenRequest {
    OpenRequest *outer;
    size_t size;
    size_t bytes_passed;
    RequestKind kind;
    bool is_answered;
    Answer answer;
    ErrorCode error; /* If it is not zero, the answer's value is its message, or VALUE_NONE. */
    rgl_request shown;
    rgl_string strings[]; /* The name and the arguments, and then their bytes. */
};

/* Opening and closing */

static Value string_at(const Request *request, size_t index) {
    return index == 0 ? request->name : request->arguments[index - 1];
}

/* Spelling a long number may allocate, and is remembered, so only the first pass can unwind. */
static void open_request(rgl_instance *instance, const Request *request) {
    Runtime *runtime = &instance->core->runtime;
    size_t count = request->count + 1;
    size_t length = 0;
    for (size_t index = 0; index < count; index++) {
        Value value = string_at(request, index);
        if (UNLIKELY(number_is_heap(value))) {
            number_text(runtime, number_object(value));
        }
        length += value != VALUE_NONE ? string_length(runtime, value) : 0;
    }
    size_t size = sizeof(OpenRequest) + count * (sizeof(rgl_string) + 1) + length + sizeof(Value);
    OpenRequest *open = heap_allocate(&runtime->heap, size);
    char *bytes = (char *)(open->strings + count);
    for (size_t index = 0; index < count; index++) {
        Value value = string_at(request, index);
        open->strings[index] = (rgl_string){0};
        if (value != VALUE_NONE) {
            char *end = string_put(runtime, bytes, value);
            *end = '\0';
            open->strings[index] = (rgl_string){bytes, (size_t)(end - bytes)};
            bytes = end + 1;
        }
    }
    open->outer = instance->request;
    open->size = size;
    open->bytes_passed = length;
    open->kind = request->kind;
    open->answer.value = VALUE_NONE;
    open->shown =
        (rgl_request){open->strings[0], open->strings + 1, request->count, request->wants_result};
    instance->request = open;
}

static void close_request(rgl_instance *instance) {
    Runtime *runtime = &instance->core->runtime;
    OpenRequest *open = instance->request;
    instance->request = open->outer;
    value_release(runtime, open->answer.value);
    heap_free(&runtime->heap, open, open->size);
}

static noreturn void raise_error(Runtime *runtime, ErrorCode code, Value message) {
    TextBuffer buffer;
    Text text = message != VALUE_NONE ? string_text(runtime, message, &buffer) : (Text){0};
    fault_describe(&runtime->fault, code, (const Text[FAULT_MAX_INSERTS]){text});
    value_release(runtime, message);
    fault_unwind(&runtime->fault, UNWIND_ERROR);
}

/* Closes the request, and hands over its answer or raises its error. The strings are charged for
 * here, which happens once however often the request was made. */
static Answer take_answer(rgl_instance *instance) {
    Runtime *runtime = &instance->core->runtime;
    OpenRequest *open = instance->request;
    Answer answer = open->answer;
    ErrorCode error = open->error;
    size_t bytes = open->bytes_passed;
    open->answer.value = VALUE_NONE;
    close_request(instance);
    instance->embedder.refusals = 0;
    if (runtime->fuel.is_metered) {
        host_count_request(instance->core->host);
        host_count_response(instance->core->host);
    }
    if (error == ERROR(5, 1)) {
        heap_exhausted(&runtime->heap);
    } else if (error != 0) {
        raise_error(runtime, error, answer.value);
    }
    if (runtime->fuel.is_metered) {
        bytes += answer.value != VALUE_NONE ? string_length(runtime, answer.value) : 0;
        charges_owe(runtime, bytes, RATE_SCAN);
    }
    return answer;
}

/* Asking */

static bool is_named(const rgl_binding *binding, Text name) {
    const char *own = binding->name;
    size_t index = 0;
    while (index < name.length && own[index] != '\0' &&
           (own[index] == name.bytes[index] ||
            text_upper(own[index]) == text_upper(name.bytes[index]))) {
        index++;
    }
    return index == name.length && own[index] == '\0';
}

static rgl_reply ask(rgl_instance *instance, const rgl_binding *binding) {
    Instance *core = instance->core;
    OpenRequest *open = instance->request;
    open->shown.data = binding->data;
    /* An earlier callback may have answered before it declined. */
    value_store(&core->runtime, &open->answer.value, VALUE_NONE);
    open->answer.outcome = COMMAND_SUCCEEDED;
    open->error = 0;
    open->is_answered = false;
    handle_flush(instance);
    core->callback_depth++;
    rgl_reply reply = binding->callback(instance, &open->shown);
    core->callback_depth--;
    value_store(&core->runtime, &core->result, VALUE_NONE);
    if (instance->failure != NULL) {
        rgl_error_free(instance->failure);
        instance->failure = NULL;
    }
    return reply;
}

typedef struct {
    rgl_instance *instance;
    const Request *request;
    Text name; /* The request's own copy, once it is open. */
    bool is_open;
    bool knows_name;
    rgl_reply reply;
} Offer;

static void offer_to(Offer *offer, const rgl_binding *bindings, size_t count, bool has_names) {
    for (size_t index = 0; index < count && offer->reply == RGL_DECLINED; index++) {
        const rgl_binding *binding = &bindings[index];
        if (binding->callback == NULL ||
            (has_names && binding->name != NULL && !is_named(binding, offer->name))) {
            continue;
        }
        if (!offer->is_open) {
            open_request(offer->instance, offer->request);
            offer->name = handle_text(offer->instance->request->shown.name);
            offer->is_open = true;
        }
        offer->knows_name |= has_names && binding->name != NULL;
        offer->reply = ask(offer->instance, binding);
    }
}

static void offer_to_loader(Offer *offer) {
    if (grants_have(&offer->instance->core->runtime, GRANT_LIBRARIES)) {
        offer_to(offer, &offer->instance->options.packages, 1, false);
    }
}

static bool is_about_packages(Text name) {
    return text_is(name, "RXFUNCADD") || text_is(name, "RXFUNCDROP") ||
           text_is(name, "RXFUNCQUERY") || text_is(name, "RXFUNCERRMSG");
}

bool serve_request(Instance *core, const Request *request, Answer *answer) {
    rgl_instance *instance = handle_of(core);
    const rgl_options *options = &instance->options;
    TextBuffer buffer;
    Offer offer = {instance, request, string_text(&core->runtime, request->name, &buffer),
                   .reply = RGL_DECLINED};
    if (request->kind == REQUEST_COMMAND) {
        offer_to(&offer, options->environments, options->environment_count, true);
    } else if (request->kind == REQUEST_SERVICE) {
        offer_to(&offer, options->services, options->service_count, true);
    } else if (request->kind == REQUEST_LAST_RESORT) {
        offer_to(&offer, &options->last_resort, 1, false);
    } else if (request->kind == REQUEST_PACKAGES) {
        offer_to_loader(&offer);
    } else {
        if (is_about_packages(offer.name)) {
            offer_to_loader(&offer);
        }
        offer_to(&offer, options->functions, options->function_count, true);
    }
    if (offer.reply == RGL_DECLINED) {
        instance->embedder.knows_name = offer.knows_name;
        if (offer.is_open) {
            close_request(instance);
        }
        return false;
    }
    if (offer.reply == RGL_LATER && core->callback_depth == 0 && request->kind != REQUEST_SERVICE) {
        host_count_request(core->host);
        fault_unwind(&core->runtime.fault, UNWIND_PENDING);
    } else if (offer.reply == RGL_LATER) {
        rgl_raise(instance, 48, "nothing can wait in a callback");
    }
    *answer = take_answer(instance);
    return true;
}

static void conclude(void *context) {
    rgl_instance *instance = context;
    RequestKind kind = instance->request->kind;
    embedder_conclude(instance->core, kind, take_answer(instance));
}

bool serve_has_answer(const rgl_instance *instance) {
    return instance->request != NULL && instance->request->is_answered;
}

void serve_resume(rgl_instance *instance) {
    Instance *core = instance->core;
    if (serve_has_answer(instance)) {
        core->resumed = NULL;
        core->was_waiting = false;
        core->unwound = fault_protect(&core->runtime.fault, conclude, instance);
    } else if (instance->request != NULL) {
        close_request(instance);
    }
}

/* Answering */

typedef struct {
    rgl_instance *instance;
    rgl_string string;
} Keeping;

static void keep(void *context) {
    const Keeping *keeping = context;
    Runtime *runtime = &keeping->instance->core->runtime;
    value_store(runtime, &keeping->instance->request->answer.value,
                handle_value(runtime, keeping->string));
}

static rgl_reply reply_with(rgl_instance *instance, rgl_string string, CommandOutcome outcome,
                            ErrorCode error) {
    OpenRequest *open = instance->request;
    if (open != NULL) {
        value_store(&instance->core->runtime, &open->answer.value, VALUE_NONE);
        Keeping keeping = {instance, string};
        bool is_kept = true;
        if (string_needs_no_memory(&instance->core->runtime, string.length)) {
            keep(&keeping);
        } else {
            is_kept = handle_attempt(instance, keep, &keeping) == RGL_OK;
        }
        open->answer.outcome = outcome;
        open->error = is_kept ? error : ERROR(5, 1);
        open->is_answered = true;
    }
    return RGL_ANSWERED;
}

rgl_reply rgl_answer(rgl_instance *instance, rgl_string result) {
    return reply_with(instance, result, COMMAND_SUCCEEDED, 0);
}

rgl_reply rgl_answer_command(rgl_instance *instance, rgl_string rc, rgl_outcome outcome) {
    CommandOutcome failing = outcome == RGL_COMMAND_ERROR ? COMMAND_ERROR : COMMAND_FAILURE;
    return reply_with(instance, rc, outcome == RGL_COMMAND_SUCCEEDED ? COMMAND_SUCCEEDED : failing,
                      0);
}

rgl_reply rgl_raise(rgl_instance *instance, int number, const char *message) {
    bool is_known = number > 0 && number <= LAST_STANDARD_ERROR && *error_text(ERROR(number, 0));
    return reply_with(instance, rgl_text(message), COMMAND_SUCCEEDED,
                      ERROR(is_known ? number : 48, message != NULL ? ERROR_OWN_WORDS : 0));
}

bool serve_allows_calls(const rgl_instance *instance) {
    const OpenRequest *open = instance->request;
    return open == NULL ||
           (open->kind != REQUEST_SERVICE && instance->core->typed.registers == NULL);
}

const rgl_request *rgl_open_request(const rgl_instance *instance) {
    return instance->request != NULL ? &instance->request->shown : NULL;
}
