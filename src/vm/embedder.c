/* Offering calls and commands to the embedder, and acting on its answers. */
#include "vm/embedder.h"

#include "value/number.h"
#include "vm/calls.h"
#include "vm/conditions.h"
#include "vm/variables.h"

bool embedder_call(Instance *instance, RequestKind kind, Value name, const Value *arguments) {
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
        const Redirection *redirection = &instance->redirections[channel];
        if (redirection->resource != RESOURCE_NORMAL || redirection->name != VALUE_EMPTY) {
            command_redirect(instance, channel, RESOURCE_NORMAL, VALUE_NONE);
        }
    }
    Value code = answer.value != VALUE_NONE ? answer.value : value_from_integer(0);
    variables_set_simple(instance, STRING_SHORT("RC"), code);
    conditions_after_command(instance, instance->template.subject, code, answer.outcome);
}

bool embedder_command(Instance *instance, Value environment) {
    Value name = environment != VALUE_NONE ? environment : instance->settings.environment.name;
    Request request = {REQUEST_COMMAND, name, &instance->template.subject, 1};
    Answer answer;
    if (!instance->embedder->serve(instance, &request, &answer)) {
        return false;
    }
    finish_command(instance, answer);
    return true;
}

/* An RC that is not a whole number gives way to one for the outcome. */
static int64_t typed_code(Runtime *runtime, Answer answer) {
    int64_t code = 0;
    if (answer.value == VALUE_NONE || !number_to_whole(runtime, answer.value, true, &code)) {
        code = answer.outcome == COMMAND_FAILURE ? -1 : answer.outcome == COMMAND_ERROR;
    }
    value_release(runtime, answer.value);
    return code;
}

int64_t embedder_typed_command(Instance *instance, Value environment, Value text,
                               int64_t otherwise) {
    Request request = {REQUEST_COMMAND, environment, &text, 1};
    Answer answer;
    return instance->embedder != NULL && instance->embedder->serve(instance, &request, &answer)
               ? typed_code(&instance->runtime, answer)
               : otherwise;
}

void embedder_conclude(Instance *instance, RequestKind kind, Answer answer) {
    if (instance->typed.registers != NULL) {
        *frames_register(instance->typed.registers, instance->pc->a) =
            (Value)typed_code(&instance->runtime, answer);
        instance->pc++;
    } else if (kind == REQUEST_COMMAND) {
        finish_command(instance, answer);
        instance->pc++;
    } else {
        calls_deliver(instance, answer.value);
    }
}
