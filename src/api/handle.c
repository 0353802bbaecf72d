/* Passing strings, errors and options between the host's forms and the machine's. */
#include "api/handle.h"

#include "api/serve.h"
#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "host/state.h"
#include "value/string.h"
#include "vm/meter.h"
#include "vm/tier/tier.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

_Static_assert((int)RGL_GRANT_FILES == GRANT_FILES && (int)RGL_GRANT_COMMANDS == GRANT_COMMANDS &&
                   (int)RGL_GRANT_ENVIRONMENT == GRANT_ENVIRONMENT &&
                   (int)RGL_GRANT_CLOCK == GRANT_CLOCK && (int)RGL_GRANT_NATIVE == GRANT_LIBRARIES,
               "grants are passed on as they are");

/* Strings */

Value handle_value(Runtime *runtime, rgl_string string) {
    return string.bytes != NULL ? string_from_text(runtime, handle_text(string)) : VALUE_NONE;
}

rgl_string handle_copy(Runtime *runtime, Copy *copy, Value value) {
    if (value == VALUE_NONE) {
        return (rgl_string){0};
    }
    TextBuffer buffer;
    Text text = string_text(runtime, value, &buffer);
    if (text.length >= copy->capacity) {
        free(copy->bytes);
        copy->bytes = malloc(heap_round(text.length + 1));
        copy->capacity = copy->bytes != NULL ? heap_round(text.length + 1) : 0;
        if (copy->bytes == NULL) {
            heap_exhausted(&runtime->heap);
        }
    }
    *text_copy(copy->bytes, text) = '\0';
    return (rgl_string){copy->bytes, text.length};
}

/* The host's own work costs the program no fuel. */
static NOINLINE Unwind attempt_unmetered(Runtime *runtime, void (*body)(void *context),
                                         void *context) {
    Fuel fuel = runtime->fuel;
    runtime->fuel.is_metered = false;
    Unwind unwind = fault_protect(&runtime->fault, body, context);
    runtime->fuel = fuel;
    return unwind;
}

rgl_status handle_attempt(rgl_instance *instance, void (*body)(void *context), void *context) {
    Runtime *runtime = &instance->core->runtime;
    bool defers_halt = runtime->defers_halt;
    runtime->defers_halt = true;
    Unwind unwind = runtime->fuel.is_metered ? attempt_unmetered(runtime, body, context)
                                             : fault_protect(&runtime->fault, body, context);
    runtime->defers_halt = defers_halt;
    if (unwind != UNWIND_NONE) {
        errno = ENOMEM;
    }
    return unwind == UNWIND_NONE ? RGL_OK : RGL_NO_MEMORY;
}

void handle_flush(rgl_instance *instance) {
    Instance *core = instance->core;
    if (core->options.host.output != HOST_NOTHING || (core->options.host.grants & GRANT_FILES)) {
        catalog_flush(&core->host->catalog);
    }
}

/* Errors */

static const rgl_error no_memory = {5, 1, 0, "System resources exhausted: not enough memory",
                                    "Error 5.1: System resources exhausted: not enough memory\n"};

rgl_error *handle_error(ErrorCode code, Text message, const Report *report) {
    rgl_error *error = malloc(sizeof *error + message.length + report->length + 2);
    if (error == NULL) {
        return (rgl_error *)&no_memory;
    }
    char *first = (char *)(error + 1);
    char *second = first + message.length + 1;
    *text_copy(first, message) = '\0';
    *text_copy(second, (Text){report->bytes, report->length}) = '\0';
    *error =
        (rgl_error){(int)ERROR_MAJOR(code), (int)ERROR_MINOR(code), report->line, first, second};
    return error;
}

rgl_error *handle_rejection(const Fault *fault, Text name, const Module *rejected) {
    Report report;
    char buffer[FAULT_MESSAGE_LIMIT];
    report_rejection(&report, fault, name, rejected);
    return handle_error(fault->code, fault_message(fault, text_of(""), buffer), &report);
}

void handle_refuse(rgl_error **error, ErrorCode code, const char *description) {
    if (error != NULL) {
        Report report;
        report_sentence(&report, code, text_of(description));
        *error = handle_error(code, text_of(description), &report);
    }
}

void rgl_error_free(rgl_error *error) {
    if (error != &no_memory) {
        free(error);
    }
}

/* Images */

static size_t memory_limit(size_t asked) {
    return asked != 0 ? size_min(asked, SIZE_MAX / 2) : HANDLE_DEFAULT_MEMORY;
}

rgl_image *handle_create_image(const rgl_admission *admission, Target *target) {
    rgl_image *image = calloc(1, sizeof *image);
    if (image != NULL) {
        runtime_init(&image->home, memory_limit(admission->max_memory), host_entropy());
        image->engine = admission->engine == RGL_ENGINE_SWITCH ? &engine_switch : &engine_threaded;
        image->engine = admission->is_metered ? meter_engine(image->engine) : image->engine;
        *target = (Target){image->engine->run(NULL), builtins_bodies, primitive_body,
                           .is_metered = admission->is_metered};
    }
    return image;
}

bool handle_add_tier(rgl_image *image, rgl_engine engine, char *problem, size_t size) {
    bool is_insistent = engine == RGL_ENGINE_NATIVE;
    if (engine != RGL_ENGINE_THREADED && !is_insistent) {
        return true;
    }
    image->pulse = pulse_create(is_insistent);
    if (image->pulse != NULL) {
        image->tier = tier_create(image->core, tuning_default(is_insistent), false);
    }
    if (image->tier == NULL) {
        pulse_destroy(image->pulse);
        image->pulse = NULL;
    }
    if (!is_insistent) {
        return true;
    }
    const char *reason = image->tier != NULL ? tier_insist(image->tier) : "not enough memory";
    if (reason != NULL) {
        (void)snprintf(problem, size, "there is no native engine: %s", reason);
    }
    return reason == NULL;
}

/* Instances */

static int write_stream(void *context, bool is_error, Text text, bool can_wait) {
    const rgl_options *options = context;
    rgl_writer write = is_error ? options->error : options->output;
    return write == NULL || write(options->data, (rgl_string){text.bytes, text.length}) ? 0 : EIO;
}

static int read_stream(void *context, char *bytes, size_t room, size_t *count) {
    const rgl_options *options = context;
    ptrdiff_t answer = options->input(options->data, bytes, room);
    if (answer < 0 || (size_t)answer > room) {
        return answer == RGL_NO_INPUT_YET ? EAGAIN : EIO;
    }
    *count = (size_t)answer;
    return 0;
}

static HostOptions host_options(rgl_options *options) {
    static const int nowhere[] = {HOST_NOTHING, HOST_NOTHING, HOST_NOTHING};
    const int *descriptors = options->descriptors != NULL ? options->descriptors : nowhere;
    bool writes = options->output != NULL || options->error != NULL;
    return (HostOptions){
        .input = descriptors[0],
        .output = descriptors[1],
        .error = descriptors[2],
        .never_waits = options->never_waits,
        .grants = options->grants & GRANT_ALL,
        .callbacks = {writes ? write_stream : NULL, options->input != NULL ? read_stream : NULL,
                      options},
    };
}

rgl_instance *handle_create(const rgl_options *options, InstanceOptions *core_options) {
    rgl_instance *instance = malloc(sizeof *instance);
    if (instance != NULL) {
        *instance = (rgl_instance){.embedder = {serve_request, options->service_count > 0},
                                   .options = *options};
        *core_options = (InstanceOptions){
            .memory_limit = memory_limit(options->max_memory),
            .host = host_options(&instance->options),
            .trace = options->trace,
            .depth_limit = options->max_depth,
            .environment = options->environment,
            .call_type = options->call_type,
        };
    }
    return instance;
}

void handle_attach(rgl_instance *instance, Instance *core) {
    instance->core = core;
    core->embedder = &instance->embedder;
    if (instance->options.fuel != 0) {
        meter_refuel(core, instance->has_begun ? -meter_remaining(core) : -METER_UNLIMITED);
        meter_refuel(core, instance->options.fuel > 0 ? instance->options.fuel : 0);
    }
}

static bool take_tick(Instance *core) {
    return pulse_attend(&handle_of(core)->listener, core);
}

void handle_share_tier(rgl_instance *instance, const rgl_image *image) {
    instance->listener.pulse = image->pulse;
    instance->core->options.tier = image->tier;
    instance->core->options.takes_tick = take_tick;
}

void handle_destroy(rgl_instance *instance) {
    if (instance == NULL) {
        return;
    }
    rgl_error_free(instance->failure);
    free(instance->result.bytes);
    free(instance->fetched.bytes);
    rgl_image_free(instance->thawed);
    free(instance);
}
