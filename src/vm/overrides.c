/* Offering services to the embedder. */
#include "vm/overrides.h"

#include "host/folder.h"
#include "host/state.h"
#include "value/string.h"

bool overrides_offer(Instance *instance, Value service, const Value *arguments, size_t count,
                     Value *answer) {
    Request request = {REQUEST_SERVICE, service, arguments, count};
    Answer given;
    if (!overrides_exist(instance) || !instance->embedder->serve(instance, &request, &given)) {
        return false;
    }
    *answer = given.value != VALUE_NONE ? given.value : VALUE_EMPTY;
    return true;
}

/* Offering texts. A Text with null bytes is an argument that is left out. */

typedef struct {
    Instance *instance;
    Value service;
    Text texts[2];
    size_t count;
    const Value *last; /* The last text as a value, or null. */
    Value arguments[2];
    Value answer;
    bool is_taken;
} Offer;

static void make_offer(void *context) {
    Offer *offer = context;
    for (size_t index = 0; index < offer->count; index++) {
        if (index == offer->count - 1 && offer->last != NULL) {
            offer->arguments[index] = value_retain(*offer->last);
        } else if (offer->texts[index].bytes != NULL) {
            offer->arguments[index] =
                string_from_text(&offer->instance->runtime, offer->texts[index]);
        }
    }
    offer->is_taken = overrides_offer(offer->instance, offer->service, offer->arguments,
                                      offer->count, &offer->answer);
}

static Unwind attempt(Offer *offer) {
    Runtime *runtime = &offer->instance->runtime;
    offer->arguments[0] = offer->arguments[1] = VALUE_NONE;
    Unwind unwind = fault_protect(&runtime->fault, make_offer, offer);
    value_release(runtime, offer->arguments[0]);
    value_release(runtime, offer->arguments[1]);
    return unwind;
}

static bool is_taken(Offer *offer) {
    Unwind unwind = overrides_exist(offer->instance) ? attempt(offer) : UNWIND_NONE;
    if (unwind != UNWIND_NONE) {
        fault_unwind(&offer->instance->runtime.fault, unwind);
    }
    return offer->is_taken;
}

/* The terminal */

/* The template keeps the line alive, since the embedder may change the variable that held it. */
void overrides_say(Instance *instance, Value line) {
    Value answer = VALUE_NONE;
    template_take(&instance->runtime, &instance->template, value_retain(line));
    if (!overrides_offer(instance, STRING_SHORT("SAY"), &line, 1, &answer)) {
        host_say(instance->host, line);
    }
    value_release(&instance->runtime, answer);
}

Value overrides_pull(Instance *instance) {
    Value line = VALUE_NONE;
    return stack_count_lines(state_stack(instance->host)) == 0 &&
                   overrides_offer(instance, STRING_SHORT("PULL"), NULL, 0, &line)
               ? line
               : host_pull(instance->host);
}

/* The fault may be what is being reported. */
bool overrides_report(Instance *instance, Text text) {
    Runtime *runtime = &instance->runtime;
    Offer offer = {instance, STRING_SHORT("TRACE"), {text}, 1, .answer = VALUE_NONE};
    Fault fault = runtime->fault;
    attempt(&offer);
    runtime->fault = fault;
    value_release(runtime, offer.answer);
    return offer.is_taken;
}

/* The environment */

Value overrides_get_variable(Instance *instance, Text name) {
    Offer offer = {instance, STRING_SHORT("GETENV"), {name}, 1};
    Value value = is_taken(&offer) ? offer.answer : host_get_variable(instance->host, name);
    return value != VALUE_NONE ? value : VALUE_EMPTY;
}

void overrides_set_variable(Instance *instance, Text name, Text value, const Value *same) {
    Offer offer = {instance, STRING_SHORT("SETENV"), {name, value}, 2, same};
    if (is_taken(&offer)) {
        value_release(&instance->runtime, offer.answer);
    } else if (value.bytes != NULL) {
        host_set_variable(instance->host, name, value);
    } else {
        environment_unset(&instance->runtime.heap, state_variables(instance->host), name);
    }
}

int overrides_enter_folder(Instance *instance, Value name) {
    Value answer = VALUE_NONE;
    if (!overrides_offer(instance, STRING_SHORT("SETCWD"), &name, 1, &answer)) {
        return folder_enter(&instance->host->catalog, name);
    }
    value_release(&instance->runtime, answer);
    return 0;
}
