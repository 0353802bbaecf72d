/* Instances: starting, running and calling them, their outcomes and their fuel. */
#include "api/serve.h"
#include "value/string.h"
#include "vm/entry.h"
#include "vm/meter.h"
#include "vm/trace.h"

#include <stdlib.h>

enum {
    FEW_ARGUMENTS = 8,
    ENVIRONMENT_LIMIT = 250,
};

/* Starting */

/* As in a program, omitted arguments at the end do not count. */
static size_t count_given(const rgl_string *arguments, size_t count) {
    while (count > 0 && arguments[count - 1].bytes == NULL) {
        count--;
    }
    return count;
}

static Instance *create_core(const Image *image, const InstanceOptions *options,
                             const rgl_string *arguments, size_t count) {
    Text few[FEW_ARGUMENTS];
    Text *texts = count <= FEW_ARGUMENTS ? few : calloc(count, sizeof(Text));
    if (texts == NULL) {
        return NULL;
    }
    for (size_t index = 0; index < count; index++) {
        texts[index] = (Text){arguments[index].bytes, arguments[index].length};
    }
    Instance *core = instance_create(image, options, texts, count);
    if (texts != few) {
        free(texts);
    }
    return core;
}

static bool can_honour(const Image *image, const rgl_options *options) {
    return (options->fuel == 0 || image->target.is_metered) &&
           (options->trace == NULL || trace_is_setting(text_of(options->trace))) &&
           (options->environment == NULL || strlen(options->environment) <= ENVIRONMENT_LIMIT);
}

rgl_instance *rgl_start(const rgl_image *image, const rgl_options *options,
                        const rgl_string *arguments, size_t count) {
    static const rgl_options defaults;
    options = options != NULL ? options : &defaults;
    InstanceOptions settings;
    rgl_instance *instance =
        can_honour(image->core, options) ? handle_create(options, &settings) : NULL;
    if (instance == NULL) {
        return NULL;
    }
    settings.engine = image->engine;
    settings.bundle = &image->bundle;
    Instance *core = create_core(image->core, &settings, arguments, count_given(arguments, count));
    if (core == NULL) {
        handle_destroy(instance);
        return NULL;
    }
    handle_attach(instance, core);
    handle_share_tier(instance, image);
    return instance;
}

bool rgl_instance_free(rgl_instance *instance) {
    if (instance == NULL) {
        return true;
    }
    pulse_end(&instance->listener, instance->core);
    bool is_whole = instance_finish(instance->core);
    instance_destroy(instance->core);
    handle_destroy(instance);
    return is_whole;
}

void *rgl_data(const rgl_instance *instance) {
    return instance->options.data;
}

/* Outcomes */

static void set_failure(rgl_instance *instance, rgl_error *error) {
    rgl_error_free(instance->failure);
    instance->failure = error;
}

typedef struct {
    Instance *core;
    Report report;
} Failure;

static void compose_report(void *context) {
    Failure *failure = context;
    report_compose(&failure->report, failure->core);
}

/* The frames of a failed run are still there, so its report can be made again. Without memory, that
 * stops short of naming a variable. */
NOINLINE static void note_failure(Instance *core) {
    Failure failure;
    failure.core = core;
    core->pc = core->ended_at;
    char buffer[FAULT_MESSAGE_LIMIT];
    Text message = report_message(core, buffer);
    handle_attempt(handle_of(core), compose_report, &failure);
    core->pc = NULL;
    set_failure(handle_of(core), handle_error(core->error, message, &failure.report));
}

static void copy_result(void *context) {
    rgl_instance *instance = context;
    Instance *core = instance->core;
    instance->returned = handle_copy(&core->runtime, &instance->result, core->result);
}

/* For a fault outside any running code. */
NOINLINE static rgl_state fail_outside(rgl_instance *instance) {
    Runtime *runtime = &instance->core->runtime;
    Text name = TEXT(runtime, instance->core->program->name);
    set_failure(instance, handle_rejection(&runtime->fault, name, NULL));
    return RGL_FAILED;
}

/* The result is copied now, because rgl_result() could not say that there was no memory for it. */
static rgl_state finish_run(rgl_instance *instance, RunState state) {
    static const rgl_state states[] = {
        [RUN_FINISHED] = RGL_FINISHED,     [RUN_FAILED] = RGL_FAILED,
        [RUN_PENDING] = RGL_WAITING,       [RUN_STOPPED] = RGL_SUSPENDED,
        [RUN_EXHAUSTED] = RGL_OUT_OF_FUEL, [RUN_SUSPENDED] = RGL_SUSPENDED,
    };
    if (instance->core->callback_depth == 0) {
        pulse_end(&instance->listener, instance->core);
        if (state == RUN_FAILED) {
            note_failure(instance->core);
        }
    }
    handle_flush(instance);
    if (state == RUN_FINISHED && instance->core->result != VALUE_NONE &&
        handle_attempt(instance, copy_result, instance) != RGL_OK) {
        fail_outside(instance);
        host_report(instance->core->host, text_of(instance->failure->report));
        return RGL_FAILED;
    }
    return states[state];
}

rgl_string rgl_result(rgl_instance *instance) {
    bool has_result = instance->failure == NULL && instance->core->result != VALUE_NONE;
    return has_result ? instance->returned : (rgl_string){0};
}

const rgl_error *rgl_failure(const rgl_instance *instance) {
    return instance->failure;
}

/* Running */

rgl_state rgl_run(rgl_instance *instance) {
    Instance *core = instance->core;
    if (core->callback_depth > 0) {
        return RGL_BUSY;
    }
    if (core->pc == NULL) {
        return instance->failure != NULL ? RGL_FAILED : RGL_FINISHED;
    }
    instance->has_begun = true;
    set_failure(instance, NULL);
    serve_resume(instance);
    pulse_begin(&instance->listener, core, text_of(""));
    return finish_run(instance, instance_run(core));
}

typedef struct {
    Instance *core;
    const char *spelling;
    const rgl_string *arguments;
    size_t count;
    Value name;
    VECTOR(Value) values;
    Callee callee;
} Call;

static void prepare_call(void *context) {
    Call *call = context;
    Runtime *runtime = &call->core->runtime;
    call->name = string_from_text(runtime, text_of(call->spelling));
    value_store(runtime, &call->name, string_upper(runtime, call->name));
    entry_find(call->core, call->name, &call->callee);
    for (size_t index = 0; index < call->count; index++) {
        VECTOR_PUSH(&runtime->heap, &call->values, handle_value(runtime, call->arguments[index]));
    }
    call->callee.arguments = call->values.items;
    call->callee.count = call->count;
}

static void release_call(Call *call) {
    Runtime *runtime = &call->core->runtime;
    value_release(runtime, call->name);
    for (size_t index = 0; index < call->values.count; index++) {
        value_release(runtime, call->values.items[index]);
    }
    VECTOR_FREE(&runtime->heap, &call->values);
}

static rgl_state make_call(rgl_instance *instance, const char *name, const Callee *callee) {
    Instance *core = instance->core;
    instance->has_begun = true;
    set_failure(instance, NULL);
    if (core->callback_depth > 0) {
        return finish_run(instance, entry_call_back(core, callee, note_failure));
    }
    pulse_begin(&instance->listener, core, text_of(name));
    return finish_run(instance, entry_call(core, callee));
}

rgl_state rgl_call(rgl_instance *instance, const char *name, const rgl_string *arguments,
                   size_t count) {
    Instance *core = instance->core;
    if ((core->callback_depth == 0 && instance->has_begun && core->pc != NULL) ||
        !serve_allows_calls(instance)) {
        return RGL_BUSY;
    }
    Call call = {core, name != NULL ? name : "", arguments, count_given(arguments, count)};
    rgl_state state = handle_attempt(instance, prepare_call, &call) == RGL_OK
                          ? make_call(instance, call.spelling, &call.callee)
                          : fail_outside(instance);
    release_call(&call);
    return state;
}

void rgl_interrupt(rgl_instance *instance) {
    instance_interrupt(instance->core, "SIGINT");
}

bool rgl_suspend(rgl_instance *instance) {
    instance_suspend(instance->core);
    return instance->core->program->target.is_metered;
}

/* Fuel */

void rgl_refuel(rgl_instance *instance, int64_t amount) {
    if (!instance->core->runtime.fuel.is_metered) {
        return;
    }
    if (amount < 0) {
        int64_t left = rgl_fuel(instance);
        amount = left <= 0 ? 0 : (amount < -left ? -left : amount);
    }
    meter_refuel(instance->core, amount);
}

int64_t rgl_fuel(const rgl_instance *instance) {
    return instance->core->runtime.fuel.is_metered ? meter_remaining(instance->core) : 0;
}

rgl_counters rgl_count(const rgl_instance *instance) {
    if (!instance->core->runtime.fuel.is_metered) {
        return (rgl_counters){0};
    }
    Counters counters = meter_read(instance->core);
    return (rgl_counters){counters.fixed_units, counters.sized_units, counters.maintenance_units,
                          counters.blocks,      counters.begun,       counters.retired,
                          counters.requests,    counters.responses};
}

size_t rgl_memory(const rgl_instance *instance) {
    return instance->core->runtime.heap.used;
}
