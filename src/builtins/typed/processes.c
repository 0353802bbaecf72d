/* Commands, environment variables, and what the process knows of itself. */
#include "builtins/builtins.h"
#include "builtins/typed/outside.h"
#include "host/identity.h"
#include "host/launch.h"
#include "vm/embedder.h"

#include <unistd.h>

/* Commands */

/* The arguments of vm..run. */
enum {
    RUN_COMMAND,
    RUN_USES_SHELL,
    RUN_VARIABLES,
    RUN_CONNECTED,
    RUN_STRINGS, /* One for each standard stream. */
};

typedef struct {
    Runtime *runtime;
    const Value *arguments;
    EnvironmentVariables variables;
    int status;
} Run;

static void add_variables(Run *run) {
    Runtime *runtime = run->runtime;
    Value settings = run->arguments[RUN_VARIABLES];
    environment_borrow(&runtime->heap, &run->variables, &outside_host(runtime)->variables);
    for (size_t index = 0; index < aggregate_count(settings); index++) {
        TextBuffer buffer;
        Text setting = string_text(runtime, aggregate_array(settings)->items[index], &buffer);
        const char *equals = scan_find_byte(setting, '=');
        if (equals != NULL) {
            environment_set(&runtime->heap, &run->variables, text_between(setting.bytes, equals),
                            text_between(equals + 1, text_end(setting)));
        }
    }
}

static void start(Run *run) {
    Runtime *runtime = run->runtime;
    Host *host = outside_host(runtime);
    const Value *arguments = run->arguments;
    for (size_t index = 0; index < STANDARD_COUNT; index++) {
        host->process.links[index].kind =
            arguments[RUN_CONNECTED] >> index & 1 ? LINK_MEMORY : LINK_STREAM;
    }
    vector_append_text(&runtime->heap, &host->process.links[STANDARD_INPUT].bytes,
                       TEXT(runtime, arguments[RUN_STRINGS + STANDARD_INPUT]));
    add_variables(run);
    TextBuffer buffer;
    Text command = string_text(runtime, arguments[RUN_COMMAND], &buffer);
    int problem = process_start(&host->catalog, &host->process, &run->variables, command,
                                arguments[RUN_USES_SHELL]);
    if (problem != 0) {
        signals_raise(&runtime->fault, SIGNAL_FAILURE, "cannot run \"%.*s\": %s",
                      SIGNALS_QUOTED(command), stream_describe(problem));
    }
}

/* After a pending wait this is entered again, and finds the process running. */
static void run_to_end(void *context) {
    Run *run = context;
    Runtime *runtime = run->runtime;
    Host *host = outside_host(runtime);
    if (!process_is_running(&host->process)) {
        start(run);
    }
    run->status = process_wait(&host->catalog, &host->process);
    for (size_t index = STANDARD_OUTPUT; index < STANDARD_COUNT; index++) {
        Value text = string_from_text(runtime, vector_text(&host->process.links[index].bytes));
        value_store(runtime, primitive_lent(run->arguments[RUN_STRINGS + index]),
                    outside_admit(runtime, text));
    }
}

PRIMITIVE(vm, run) {
    Host *host = outside_host(runtime);
    Run run = {runtime, arguments};
    Unwind reason = fault_protect(&runtime->fault, run_to_end, &run);
    environment_free(&runtime->heap, &run.variables);
    if (reason != UNWIND_PENDING || !process_is_running(&host->process)) {
        process_reset(&host->catalog, &host->process);
    }
    if (reason != UNWIND_NONE) {
        fault_unwind(&runtime->fault, reason);
    }
    return value_from_integer(run.status);
}

PRIMITIVE(vm, offer_command) {
    return (Value)embedder_typed_command(instance_of(runtime), arguments[0], arguments[1], -3);
}

PRIMITIVE(vm, find_program) {
    Path name;
    Path path;
    struct stat status;
    if (file_path_of(runtime, arguments[0], &name) != 0 ||
        launch_find_program(state_variables(outside_host(runtime)), name.bytes, &path) != 0) {
        return VALUE_EMPTY;
    }
    Value found = string_from_text(runtime, text_of(path.bytes));
    if (!file_allows(runtime, found, X_OK) ||
        file_status(streams_catalog(runtime), found, &status) != 0 || S_ISDIR(status.st_mode)) {
        value_store(runtime, &found, VALUE_EMPTY);
    }
    return outside_admit(runtime, found);
}

PRIMITIVE(vm, process_exists) {
    return process_signal(runtime, (int64_t)arguments[0], 0) != ESRCH;
}

PRIMITIVE(vm, signal_process) {
    return outside_reason(runtime,
                          process_signal(runtime, (int64_t)arguments[0], (int64_t)arguments[1]));
}

/* Environment variables */

PRIMITIVE(rxfnsb, getenv) {
    return outside_admit(runtime, builtin_getenv(runtime, arguments, 1));
}

PRIMITIVE(vm, variables) {
    char *const *entries = environment_entries(state_variables(outside_host(runtime)));
    for (char *const *entry = entries; *entry != NULL; entry++) {
        unicode_check(runtime, text_of(*entry));
    }
    Value settings = 0;
    for (char *const *entry = entries; *entry != NULL; entry++) {
        outside_append(runtime, &settings, string_from_text(runtime, text_of(*entry)));
    }
    return settings;
}

PRIMITIVE(vm, has_variable) {
    return environment_get(state_variables(outside_host(runtime)), TEXT(runtime, arguments[0])) !=
           NULL;
}

PRIMITIVE(vm, set_variable) {
    host_set_variable(outside_host(runtime), TEXT(runtime, arguments[0]),
                      TEXT(runtime, arguments[1]));
    return 0;
}

PRIMITIVE(vm, unset_variable) {
    environment_unset(&runtime->heap, state_variables(outside_host(runtime)),
                      TEXT(runtime, arguments[0]));
    return 0;
}

/* The process */

PRIMITIVE(vm, process_id) {
    return value_from_integer(arguments[0] ? identity_parent(runtime) : identity_process(runtime));
}

PRIMITIVE(vm, uname) {
    return outside_admit(runtime, builtin_uname(runtime, arguments, 1));
}

PRIMITIVE(vm, sleep) {
    return builtin_sleep(runtime, arguments, 1);
}

/* Nothing limits the length of a line. */
PRIMITIVE(rxfnsb, linesize) {
    return 999999999;
}
