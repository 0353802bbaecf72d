/* Offering calls and commands to the embedder, and acting on its answers. */
#include "vm/requests.h"

#include "vm/calls.h"
#include "vm/conditions.h"
#include "vm/variables.h"

bool requests_call(Instance *instance, RequestKind kind, Value name, const Value *arguments) {
    const Op *site = instance->pc;
    Request request = {kind, name, arguments, (size_t)site->b,
                       code_list(site)[0] & CALL_WANTS_VALUE};
    Answer answer;
    if (!instance->embedder->serve(instance, &request, &answer)) {
        return false;
    }
    calls_deliver(instance, answer.value);
    return true;
}

static void finish_command(Instance *instance, Answer answer) {
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        command_redirect(instance, channel, RESOURCE_NORMAL, VALUE_NONE);
    }
    variables_set(instance, text_of("RC"),
                  answer.value != VALUE_NONE ? answer.value : value_from_integer(0));
    conditions_after_command(instance, instance->template.subject, answer.outcome);
}

bool requests_command(Instance *instance, Value environment) {
    Value name = environment != VALUE_NONE ? environment : instance->settings.environment.name;
    Request request = {REQUEST_COMMAND, name, &instance->template.subject, 1};
    Answer answer;
    if (!instance->embedder->serve(instance, &request, &answer)) {
        return false;
    }
    finish_command(instance, answer);
    return true;
}

void requests_conclude(Instance *instance, RequestKind kind, Answer answer) {
    if (kind == REQUEST_COMMAND) {
        finish_command(instance, answer);
        instance->pc++;
    } else {
        calls_deliver(instance, answer.value);
    }
}
