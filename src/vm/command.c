/* Commands: the host runs them, and this file joins them to stems, the queue and RC. */
#include "vm/command.h"

#include "host/markers.h"
#include "host/state.h"
#include "value/charges.h"
#include "value/number.h"
#include "vm/mainframe.h"
#include "vm/variables.h"

enum {
    ENVIRONMENT_NAME_LIMIT = 250,
    RC_NO_ENVIRONMENT = -3, /* As on the mainframe. */
    RC_CANNOT_RUN = 126,    /* These two as in the shell. */
    RC_NOT_FOUND = 127,
};

_Static_assert((int)CHANNEL_INPUT == STANDARD_INPUT && (int)CHANNEL_OUTPUT == STANDARD_OUTPUT &&
                   (int)CHANNEL_ERROR == STANDARD_ERROR,
               "channels index a process's links");

/* What an environment can run. */
enum {
    RUNS_SHELL = 1,
    RUNS_PROGRAMS = 2,
    RUNS_MAINFRAME = 4,
};

static const struct {
    char name[15];
    uint8_t abilities;
} environments[] = {
    {"SYSTEM", RUNS_SHELL | RUNS_MAINFRAME},
    {"ENVIRONMENT", RUNS_SHELL},
    {"OS2ENVIRONMENT", RUNS_SHELL},
    {"SH", RUNS_SHELL},
    {"COMMAND", RUNS_PROGRAMS | RUNS_MAINFRAME},
    {"CMD", RUNS_PROGRAMS},
    {"PATH", RUNS_PROGRAMS},
    {"TSO", RUNS_MAINFRAME},
    {"MVS", RUNS_MAINFRAME},
    {"CMS", RUNS_MAINFRAME},
};

typedef struct {
    Instance *instance;
    Text text;
    unsigned abilities;
    Redirection channels[CHANNEL_COUNT]; /* Borrowed. */
    int64_t code;
    CommandOutcome outcome;
} Command;

static const Redirection not_redirected = {VALUE_EMPTY, RESOURCE_NORMAL};

static Resource resource_of(const Redirection *redirection) {
    return redirection->resource & ~RESOURCE_APPEND;
}

static bool is_queue(const Redirection *redirection) {
    return resource_of(redirection) == RESOURCE_FIFO || resource_of(redirection) == RESOURCE_LIFO;
}

static void clear_channels(Runtime *runtime, Redirection channels[CHANNEL_COUNT]) {
    for (size_t channel = 0; channel < CHANNEL_COUNT; channel++) {
        value_release(runtime, channels[channel].name);
        channels[channel] = not_redirected;
    }
}

void command_redirect(Instance *instance, Channel channel, unsigned resource, Value name) {
    Redirection *redirection = &instance->redirections[channel];
    value_store(&instance->runtime, &redirection->name,
                name != VALUE_NONE ? value_retain(name) : VALUE_EMPTY);
    redirection->resource = (uint8_t)resource;
}

void command_address(Instance *instance, Value environment) {
    Runtime *runtime = &instance->runtime;
    if (environment != VALUE_NONE && string_length(runtime, environment) > ENVIRONMENT_NAME_LIMIT) {
        clear_channels(runtime, instance->redirections);
        FAULT_RAISE(&runtime->fault, ERROR(29, 1), TEXT(runtime, environment));
    }
    Settings *settings = settings_change(instance);
    Environment next = settings->previous_environment;
    if (environment != VALUE_NONE) {
        value_store(runtime, &next.name, value_retain(environment));
        for (size_t channel = 0; channel < CHANNEL_COUNT; channel++) {
            Redirection replaced = next.channels[channel];
            next.channels[channel] = instance->redirections[channel];
            instance->redirections[channel] = replaced;
        }
    }
    clear_channels(runtime, instance->redirections);
    settings->previous_environment = settings->environment;
    settings->environment = next;
}

/* Stems and the queue */

static Stem *stem_of(Instance *instance, const Redirection *redirection) {
    return variables_stem(instance, TEXT(&instance->runtime, redirection->name));
}

/* An element's name, which is also its value while it is not set. Uses the scratch space. */
static Text element_name(Runtime *runtime, const Redirection *redirection, int64_t index) {
    runtime->scratch.count = 0;
    vector_append_text(&runtime->heap, &runtime->scratch, TEXT(runtime, redirection->name));
    vector_append_text(&runtime->heap, &runtime->scratch, TEXT_OF_INTEGER(index));
    return vector_text(&runtime->scratch);
}

static int64_t count_elements(Instance *instance, const Redirection *redirection) {
    Runtime *runtime = &instance->runtime;
    Value value = stem_get(runtime, stem_of(instance, redirection), value_from_integer(0));
    int64_t count = 0;
    if (value == VALUE_NONE || !number_to_whole(runtime, value, true, &count) || count < 0 ||
        count > VALUE_INTEGER_MAX / 2) {
        Text name = element_name(runtime, redirection, 0);
        FAULT_RAISE(&runtime->fault, ERROR(54, 1), name,
                    value != VALUE_NONE ? TEXT(runtime, value) : name);
    }
    return count;
}

/* How many elements of a stem the command's output is to follow. */
static int64_t count_kept(Instance *instance, const Redirection *redirection) {
    return redirection->resource == (RESOURCE_STEM | RESOURCE_APPEND)
               ? count_elements(instance, redirection)
               : 0;
}

static Stack *stack_of(Instance *instance, const Redirection *redirection) {
    Host *host = instance->host;
    return redirection->name == VALUE_EMPTY
               ? state_stack(host)
               : &stack_enter_queue(&instance->runtime, &host->queues, redirection->name)->stack;
}

static void append_line(Runtime *runtime, Bytes *bytes, Text line) {
    runtime_poll(runtime);
    vector_append_text(&runtime->heap, bytes, line);
    VECTOR_PUSH(&runtime->heap, bytes, '\n');
}

/* The queue is only looked at: it is emptied once the command has started. */
static void gather_input(Instance *instance, const Redirection *redirection, Bytes *bytes) {
    Runtime *runtime = &instance->runtime;
    if (is_queue(redirection)) {
        const Stack *stack = stack_of(instance, redirection);
        for (size_t number = stack->buried.count + 1; number-- > 0;) {
            const Queue *buffer = stack_buffer(stack, number);
            for (size_t index = 0; index < buffer->count; index++) {
                append_line(runtime, bytes, TEXT(runtime, queue_peek(buffer, index)));
            }
        }
        return;
    }
    int64_t count = count_elements(instance, redirection);
    const Stem *stem = stem_of(instance, redirection);
    for (int64_t index = 1; index <= count; index++) {
        Value line = stem_get(runtime, stem, value_from_integer(index));
        append_line(runtime, bytes,
                    line != VALUE_NONE ? TEXT(runtime, line)
                                       : element_name(runtime, redirection, index));
    }
}

static Value take_line(Runtime *runtime, Text *rest) {
    return string_from_text(runtime, reader_split_line(rest));
}

static void deliver_output(Instance *instance, const Redirection *redirection, Text output) {
    Runtime *runtime = &instance->runtime;
    charges_owe(runtime, output.length, RATE_STEP);
    if (is_queue(redirection)) {
        Queue *queue = &stack_of(instance, redirection)->top;
        bool pushes = resource_of(redirection) == RESOURCE_LIFO;
        while (output.length > 0) {
            Value line = take_line(runtime, &output);
            (pushes ? queue_add_first : queue_add_last)(runtime, queue, line);
            value_release(runtime, line);
        }
        return;
    }
    int64_t count = count_kept(instance, redirection);
    Stem *stem = stem_of(instance, redirection);
    while (output.length > 0) {
        stem_set(runtime, stem, value_from_integer(++count), take_line(runtime, &output));
    }
    stem_set(runtime, stem, value_from_integer(0), value_from_integer(count));
}

/* Running */

static bool share_target(Instance *instance, const Redirection *a, const Redirection *b) {
    return resource_of(a) == resource_of(b) &&
           (is_queue(a) ? stack_of(instance, a) == stack_of(instance, b)
                        : stem_of(instance, a) == stem_of(instance, b));
}

/* Raises the errors that the redirections can, so that a command is not run in vain. */
static void describe_link(const Command *command, Channel channel, Link *link) {
    Instance *instance = command->instance;
    const Redirection *redirection = &command->channels[channel];
    if (resource_of(redirection) <= RESOURCE_STREAM) {
        link->name = redirection->name;
        link->appends = redirection->resource & RESOURCE_APPEND;
        return;
    }
    link->kind = LINK_MEMORY;
    if (channel == CHANNEL_INPUT) {
        gather_input(instance, redirection, &link->bytes);
    } else {
        count_kept(instance, redirection);
    }
    if (channel == CHANNEL_ERROR &&
        share_target(instance, redirection, &command->channels[CHANNEL_OUTPUT])) {
        link->kind = LINK_WITH_OUTPUT;
    }
}

static unsigned abilities_of(Text name) {
    for (size_t index = 0; index < COUNT_OF(environments); index++) {
        if (text_is_word(name, environments[index].name)) {
            return environments[index].abilities;
        }
    }
    return 0;
}

/* The RC alone would suggest that the command was at fault. */
static void explain_refusal(Host *host, int problem) {
    host_report(host, text_of("regulus: cannot run the command: "));
    host_report(host, text_of(stream_describe(problem)));
    host_report(host, text_of("\n"));
}

/* Returns 0, or the RC of a command that could not be started. */
static int start(const Command *command) {
    Runtime *runtime = &command->instance->runtime;
    Host *host = command->instance->host;
    if (!(command->abilities & (RUNS_SHELL | RUNS_PROGRAMS))) {
        return RC_NO_ENVIRONMENT;
    }
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        describe_link(command, channel, &host->process.links[channel]);
    }
    int problem = process_start(&host->catalog, &host->process, &host->variables, command->text,
                                command->abilities & RUNS_SHELL);
    if (wait_is_system_failure(problem)) {
        explain_refusal(host, problem);
    }
    if (problem != 0) {
        return problem == ENOENT ? RC_NOT_FOUND : RC_CANNOT_RUN;
    }
    if (is_queue(&command->channels[CHANNEL_INPUT])) {
        stack_drop_buffers(runtime, stack_of(command->instance, &command->channels[CHANNEL_INPUT]),
                           0);
    }
    return 0;
}

/* After a pending wait this is entered again, and finds the process running. */
static void run(void *context) {
    Command *command = context;
    Host *host = command->instance->host;
    Process *process = &host->process;
    if ((command->abilities & RUNS_MAINFRAME) &&
        mainframe_run(command->instance, command->text, &command->code)) {
        command->outcome = command->code == 0 ? COMMAND_SUCCEEDED : COMMAND_ERROR;
        return;
    }
    command->code = process_is_running(process) ? 0 : start(command);
    command->outcome = COMMAND_FAILURE;
    if (command->code == 0) {
        command->code = process_wait(&host->catalog, process);
        if (command->code >= 0) {
            command->outcome = command->code == 0 ? COMMAND_SUCCEEDED : COMMAND_ERROR;
        }
    }
    for (Channel channel = CHANNEL_OUTPUT; channel < CHANNEL_COUNT; channel++) {
        const Link *link = &process->links[channel];
        if (link->kind == LINK_MEMORY) {
            deliver_output(command->instance, &command->channels[channel],
                           vector_text(&link->bytes));
        }
    }
}

static void obey_markers(Command *command) {
    Markers markers = markers_find(command->text);
    command->text = markers.command;
    if (markers.reads) {
        command->channels[CHANNEL_INPUT] = (Redirection){VALUE_EMPTY, RESOURCE_FIFO};
    }
    if (markers.writes) {
        command->channels[CHANNEL_OUTPUT] =
            (Redirection){VALUE_EMPTY, markers.pushes ? RESOURCE_LIFO : RESOURCE_FIFO};
    }
}

CommandOutcome command_run(Instance *instance, Value text, Value environment) {
    Runtime *runtime = &instance->runtime;
    Host *host = instance->host;
    const Environment *current = &instance->settings.environment;
    bool is_current = environment == VALUE_NONE;
    Command command = {instance, TEXT(runtime, text),
                       abilities_of(TEXT(runtime, is_current ? current->name : environment))};
    memcpy(command.channels, is_current ? current->channels : instance->redirections,
           sizeof command.channels);
    obey_markers(&command);
    Unwind reason = fault_protect(&runtime->fault, run, &command);
    if (reason != UNWIND_PENDING || !process_is_running(&host->process)) {
        process_reset(&host->catalog, &host->process);
    }
    if (reason != UNWIND_PENDING) {
        clear_channels(runtime, instance->redirections);
    }
    if (reason != UNWIND_NONE) {
        fault_unwind(&runtime->fault, reason);
    }
    variables_set(instance, text_of("RC"), value_from_integer(command.code));
    return command.outcome;
}
