/* Starting, running and ending an instance. */
#include "vm/instance.h"
#include "vm/embedder.h"

#include "value/string.h"
#include "vm/calls.h"
#include "vm/conditions.h"
#include "vm/late.h"
#include "vm/meter.h"
#include "vm/report.h"
#include "vm/trace.h"
#include "vm/typed/gates.h"
#include "vm/typed/regions.h"

#include <stdlib.h>

/* Part of the memory limit is held back until the first error 5, for that error's handler. */
enum {
    RESERVE_SHARE = 16,
    LARGEST_RESERVE = 4 << 20,
};

typedef struct {
    Instance *instance;
    const Image *image;
    const Text *arguments;
    size_t count;
} Start;

static void start(void *context) {
    const Start *start = context;
    Instance *instance = start->instance;
    Runtime *runtime = &instance->runtime;
    instance->host = host_create(runtime, &instance->options.host);
    settings_init(instance);
    for (size_t index = 0; index < RESERVED_COUNT; index++) {
        instance->reserved[index] = VALUE_NONE;
    }
    instance->result = VALUE_NONE;
    if (start->image->target.is_metered) {
        meter_start(instance);
    }
    /* Typed assembly can use a template that it has not started. */
    template_take(runtime, &instance->template, VALUE_EMPTY);
    frames_init(instance, start->count, &start->image->main);
    for (size_t index = 0; index < start->count; index++) {
        Text argument = start->arguments[index];
        instance->frame->values[index] =
            argument.bytes != NULL ? string_from_text(runtime, argument) : VALUE_NONE;
    }
    instance->pc = start->image->main.entry;
    if (start->image->outline != NULL) {
        gates_start(instance, start->image->outline->linkage);
    } else if (instance->options.trace != NULL) {
        trace_change(instance, text_of(instance->options.trace));
        /* A program that starts with a PROCEDURE only has its error to raise. */
        if (image_segment_at(start->image, 0)->scope == NULL) {
            late_enter(instance, 0);
        }
    }
}

Instance *instance_create(const Image *image, const InstanceOptions *options, const Text *arguments,
                          size_t count) {
    Instance *instance = calloc(1, sizeof(Instance));
    if (instance == NULL) {
        return NULL;
    }
    size_t reserve = size_min(options->memory_limit / RESERVE_SHARE, LARGEST_RESERVE);
    runtime_init(&instance->runtime, options->memory_limit - reserve, image->hash_seed);
    instance->runtime.attention = options->depth_limit != 0 ? ATTENTION_DEPTH : 0;
    instance->options = *options;
    instance->program = image;
    Start context = {instance, image, arguments, count};
    if (fault_protect(&instance->runtime.fault, start, &context) != UNWIND_NONE) {
        instance_destroy(instance);
        return NULL;
    }
    return instance;
}

/* Recovery can unwind in its turn, as when a trap's label is missing. */
static void proceed(void *context) {
    Instance *instance = context;
    atomic_store_explicit(&instance->native.is_running, false, memory_order_relaxed);
    conditions_recover(instance, instance->unwound);
    instance->options.engine->run(instance);
}

static RunState state_of_pause(Instance *instance) {
    bool is_stopped = instance->is_stopped;
    instance->is_stopped = false;
    instance->passes = instance->pc;
    instance->resumed = is_stopped || instance->is_at_safepoint ? NULL : instance->pc;
    instance->was_waiting = instance->resumed != NULL;
    if (instance->is_at_safepoint && atomic_exchange(&instance->wants_suspension, false)) {
        return RUN_SUSPENDED;
    }
    if (instance->is_at_safepoint || instance->runtime.fuel.shortfall != 0) {
        return RUN_EXHAUSTED;
    }
    return is_stopped ? RUN_STOPPED : RUN_PENDING;
}

RunState instance_run(Instance *instance) {
    if (instance->pc != NULL && fuel_is_short(&instance->runtime.fuel)) {
        return RUN_EXHAUSTED;
    }
    instance->is_at_safepoint = false;
    instance->runtime.fuel.shortfall = 0;
    if (instance->embedder != NULL) {
        instance->embedder->refusals = 0;
    }
    while (instance->pc != NULL) {
        instance->unwound = fault_protect(&instance->runtime.fault, proceed, instance);
        regions_leave_at_fault(instance);
        fuel_recover(&instance->runtime.fuel, instance->unwound == UNWIND_PENDING);
        if (instance->unwound == UNWIND_PENDING) {
            return state_of_pause(instance);
        }
    }
    return instance->error == 0 ? RUN_FINISHED : RUN_FAILED;
}

typedef struct {
    Instance *instance;
    Text text;
} Entry;

static void begin_entry(void *context) {
    const Entry *entry = context;
    Instance *instance = entry->instance;
    Value text = string_from_text(&instance->runtime, entry->text);
    template_take(&instance->runtime, &instance->template, text);
    calls_interpret(instance, text, FRAME_PROMPT);
}

static bool ran_out_of_text(const Fault *fault, Text text) {
    unsigned major = ERROR_MAJOR(fault->code);
    return major == 14 || fault->code == ERROR(6, 1) ||
           ((major == 7 || major == 18) && fault->source_offset + 1 >= text.length);
}

static void flush(void *host) {
    host_flush(host);
}

Entered instance_enter(Instance *instance, Text text) {
    Fault *fault = &instance->runtime.fault;
    if (text.length >= 2 && text_is((Text){text_end(text) - 2, 2}, ",\n")) {
        return ENTERED_UNFINISHED;
    }
    instance->entry_depth = frames_depth(instance);
    instance->pc = frames_scope(instance)->entry;
    instance->unwound = fault_protect(fault, begin_entry, &(Entry){instance, text});
    if (instance->unwound == UNWIND_ERROR && ran_out_of_text(fault, text)) {
        return ENTERED_UNFINISHED;
    }
    instance_run(instance);
    fault_protect(fault, flush, instance->host);
    return instance->entry_depth != 0 ? ENTERED_DONE : ENTERED_EXIT;
}

bool instance_query(Instance *instance, Text text, Value *result) {
    Runtime *runtime = &instance->runtime;
    const Op *pc = instance->pc;
    const Op *ended_at = instance->ended_at;
    ErrorCode error = instance->error;
    Template template = instance->template;
    value_retain(template.subject);
    instance->pc = pc != NULL ? pc : ended_at;
    instance->entry_depth = frames_depth(instance);
    instance->is_querying = instance->tracer.at_pause = true;
    settings_apply(instance);
    instance->ended_at = NULL;
    instance->unwound = fault_protect(&runtime->fault, begin_entry, &(Entry){instance, text});
    instance_run(instance);
    bool has_failed = instance->ended_at != NULL;
    *result = instance->result;

    instance->result = VALUE_NONE;
    instance->is_querying = instance->tracer.at_pause = false;
    settings_apply(instance);
    instance->entry_depth = 0;
    value_release(runtime, instance->template.subject);
    instance->template = template;
    instance->pc = pc;
    instance->ended_at = ended_at;
    instance->error = error;
    return !has_failed;
}

void instance_interrupt(Instance *instance, const char *description) {
    instance->interruption = description;
    atomic_fetch_or(&instance->runtime.attention, ATTENTION_INTERRUPT);
}

static void report(void *instance) {
    report_error(instance);
}

void instance_abort(Instance *instance, ErrorCode code, Text insert) {
    fault_describe(&instance->runtime.fault, code, (const Text[FAULT_MAX_INSERTS]){insert});
    instance_fail(instance);
}

void instance_fail(Instance *instance) {
    ErrorCode code = instance->runtime.fault.code;
    fault_protect(&instance->runtime.fault, report, instance);
    meter_end(instance);
    instance->error = code;
    instance->ended_at = instance->pc;
    instance->pc = NULL;
}

void instance_suspend(Instance *instance) {
    if (instance->program->target.is_metered) {
        instance->wants_suspension = true;
        atomic_fetch_or(&instance->runtime.attention, ATTENTION_SUSPEND);
    }
}

bool instance_finish(Instance *instance) {
    Host *host = instance->host;
    instance->host = NULL;
    return host == NULL || host_finish(host);
}

void instance_destroy(Instance *instance) {
    instance_finish(instance);
    runtime_destroy(&instance->runtime);
    free(instance);
}
