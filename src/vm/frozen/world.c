/* What the host keeps for an instance: its queues, its changes to the environment, and what some
 * functions remember between calls. */
#include "vm/frozen/context.h"

#include "host/console.h"
#include "host/state.h"

/* Freezing */

static void put_stack(Freezer *freezer, const Stack *stack) {
    wire_put(freezer->output, stack->buried.count);
    for (size_t number = 0; number <= stack->buried.count; number++) {
        const Queue *buffer = stack_buffer(stack, number);
        wire_put(freezer->output, buffer->count);
        for (size_t index = 0; index < buffer->count; index++) {
            pool_put(freezer, queue_peek(buffer, index));
        }
    }
}

static void put_queue(Freezer *freezer, const NamedQueue *queue) {
    pool_put(freezer, queue->name);
    wire_put(freezer->output, queue->covered.count);
    for (size_t index = 0; index < queue->covered.count; index++) {
        put_stack(freezer, &queue->covered.items[index]);
    }
    put_stack(freezer, &queue->stack);
}

static void put_queues(Freezer *freezer, const Queues *queues) {
    put_queue(freezer, &queues->session);
    for (size_t index = 0; index < queues->others.count; index++) {
        put_queue(freezer, queues->others.items[index]);
    }
    pool_put(freezer, VALUE_NONE);
    pool_put(freezer, queues->current->name);
    wire_put(freezer->output, (uint64_t)queues->names_invented);
}

static Text name_in(const char *entry) {
    return (Text){entry, strcspn(entry, "=")};
}

/* An entry without an equals sign is one that the program has removed. */
static void put_variables(Freezer *freezer, const EnvironmentVariables *variables) {
    char *const *inherited =
        environment_entries(&(EnvironmentVariables){.is_cut_off = variables->is_cut_off});
    for (; variables->entries.count > 0 && *inherited != NULL; inherited++) {
        Text name = name_in(*inherited);
        if (name.length > 0 && environment_get(variables, name) == NULL) {
            wire_put_text(freezer->output, name);
        }
    }
    for (size_t index = 0; index < variables->owned.count; index++) {
        if (variables->owned.items[index]) {
            wire_put_text(freezer->output, text_of(variables->entries.items[index]));
        }
    }
    wire_put(freezer->output, 0);
}

static void put_extras(Freezer *freezer, Host *host) {
    const HostExtras *extras = &host->extras;
    wire_put(freezer->output, (uint64_t)console_time_left(host));
    wire_put(freezer->output, (uint64_t)extras->elapsed_start);
    wire_put(freezer->output, (unsigned)extras->load_result);
    bool is_walking = value_is_object(extras->walked_tails);
    pool_put(freezer, is_walking ? extras->walked_name : VALUE_NONE);
    if (is_walking) {
        wire_put(freezer->output, extras->walked_left);
        for (size_t index = 0; index < extras->walked_left; index++) {
            pool_put(freezer, stem_of_value(extras->walked_tails)->array[index]);
        }
    }
}

void world_freeze(Freezer *freezer) {
    Host *host = freezer->instance->host;
    const Progress *progress = &host->datasets.progress;
    if (process_is_running(&host->process) || progress->lines_moved != 0 ||
        progress->has_moved_all) {
        FREEZER_REFUSE(freezer, "a command is running");
    }
    put_queues(freezer, &host->queues);
    put_variables(freezer, &host->variables);
    put_extras(freezer, host);
    files_freeze(freezer);
}

/* Thawing */

static void take_stack(Thawer *thawer, Stack *stack) {
    Runtime *runtime = &thawer->instance->runtime;
    for (size_t buried = wire_take_count(thawer->input);; buried--) {
        for (size_t count = wire_take_count(thawer->input); count > 0; count--) {
            Value line = pool_take(thawer);
            queue_add_last(runtime, &stack->top, line);
            value_release(runtime, line);
        }
        if (buried == 0) {
            return;
        }
        stack_make_buffer(runtime, stack);
    }
}

static NamedQueue *enter_queue(Thawer *thawer, Value name) {
    Runtime *runtime = &thawer->instance->runtime;
    NamedQueue *queue = stack_enter_queue(runtime, &thawer->instance->host->queues, name);
    value_release(runtime, name);
    return queue;
}

static void take_queues(Thawer *thawer, Queues *queues) {
    for (Value name; (name = pool_take_optional(thawer)) != VALUE_NONE;) {
        NamedQueue *queue = enter_queue(thawer, name);
        for (size_t covered = wire_take_count(thawer->input); covered > 0; covered--) {
            take_stack(thawer, &queue->stack);
            stack_cover(&thawer->instance->runtime, queue);
        }
        take_stack(thawer, &queue->stack);
    }
    queues->current = enter_queue(thawer, pool_take(thawer));
    queues->names_invented = (int64_t)wire_take_below(thawer->input, VALUE_INTEGER_MAX, "a count");
}

static void take_variables(Thawer *thawer, EnvironmentVariables *variables) {
    Heap *heap = &thawer->instance->runtime.heap;
    for (Text entry; (entry = wire_take_text(thawer->input)).length > 0;) {
        const char *equals = memchr(entry.bytes, '=', entry.length);
        if (equals != NULL) {
            environment_set(heap, variables, text_between(entry.bytes, equals),
                            text_between(equals + 1, text_end(entry)));
        } else {
            environment_unset(heap, variables, entry);
        }
    }
}

static void take_extras(Thawer *thawer, Host *host) {
    HostExtras *extras = &host->extras;
    console_keep_waiting(host,
                         (int64_t)wire_take_below(thawer->input, CONTEXT_TIME_LIMIT, "a time"));
    extras->elapsed_start = (int64_t)wire_take_below(thawer->input, CONTEXT_TIME_LIMIT, "a time");
    extras->load_result = (int)wire_take_below(thawer->input, INT_MAX, "a result of RXFUNCADD");
    Value name = pool_take_optional(thawer);
    if (name != VALUE_NONE) {
        extras->walked_name = name;
        extras->walked_tails = pool_take_list(thawer);
        extras->walked_left = stem_of_value(extras->walked_tails)->length;
    }
}

void world_thaw(Thawer *thawer) {
    Host *host = thawer->instance->host;
    take_queues(thawer, &host->queues);
    take_variables(thawer, &host->variables);
    take_extras(thawer, host);
    files_thaw(thawer);
}
