/* The order of a frozen file's parts, and the state that belongs to no frame. */
#include "vm/freeze.h"

#include "vm/frozen/context.h"
#include "vm/meter.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void describe(const Fault *fault, FreezeProblem *problem) {
    char buffer[FAULT_MESSAGE_LIMIT];
    Text text = fault->code == ERROR(3, 1) ? fault_insert(fault, 0)
                                           : fault_message(fault, text_of(""), buffer);
    (void)snprintf(problem->text, sizeof problem->text, "%.*s", (int)text.length, text.bytes);
}

static const Type *providers_type(void) {
    return outline_type_of_letter('O');
}

/* Freezing */

typedef struct {
    Freezer freezer;
    char *file;
    size_t length;
} Freezing;

static WireOutput *begin_writing(Freezer *freezer, Section section) {
    return freezer->output = &freezer->sections[section];
}

static void put_start(Freezer *freezer) {
    const Runtime *runtime = &freezer->instance->runtime;
    WireOutput *output = begin_writing(freezer, SECTION_START);
    char folder[PATH_MAX];
    bool has_folder =
        grants_have(runtime, GRANT_FILES | GRANT_COMMANDS) && getcwd(folder, sizeof folder) != NULL;
    wire_put_text(output, text_of(has_folder ? folder : ""));
    wire_put(output, runtime->grants);
    wire_put(output, runtime->hash_seed);
    wire_put(output, freezer->levels.items->frame->argument_count);
}

/* A request that is waiting for its answer will be made again. */
static void put_counters(WireOutput *output, Counters counters) {
    const uint64_t numbers[] = {
        counters.begun,       counters.retired,           counters.blocks,
        counters.sized_units, counters.maintenance_units, counters.responses};
    for (size_t index = 0; index < COUNT_OF(numbers); index++) {
        wire_put(output, numbers[index]);
    }
}

static void put_tracer(WireOutput *output, const Tracer *tracer) {
    wire_put(output, tracer->last_line);
    wire_put(output, (uint64_t)tracer->pauses_to_skip);
    wire_put(output, (uint64_t)tracer->clauses_to_skip);
    wire_put(output, tracer->is_skipping);
    wire_put(output, tracer->has_shown);
    wire_put(output, tracer->ends_pause);
    wire_put(output, tracer->has_prompted);
    wire_put(output, tracer->read_unset);
}

static void put_typed_state(Freezer *freezer) {
    const TypedState *typed = &freezer->instance->typed;
    WireOutput *output = freezer->output;
    for (size_t index = 0; index < typed->globals.count; index++) {
        graph_put(freezer, typed->globals.items[index], freezer->census.globals[index]);
    }
    for (size_t index = 0; index < typed->providers.size; index++) {
        TableEntry entry = typed->providers.entries[index];
        if (entry.value != VALUE_NONE) {
            wire_put(output, ((const Class *)VALUE_POINTER(entry.key))->number);
            graph_put(freezer, entry.value, providers_type());
        }
    }
    wire_put(output, 0);
    wire_put(output, typed->caught.signal);
    pool_put(freezer, typed->caught.message);
    wire_put(output, typed->caught.module);
    wire_put(output, typed->caught.position);
    wire_put(output, typed->match.start);
    wire_put(output, typed->match.length);
}

static void put_state(Freezer *freezer, Counters counters) {
    const Instance *instance = freezer->instance;
    WireOutput *output = begin_writing(freezer, SECTION_STATE);
    put_counters(output, counters);
    wire_put(output, instance->random.seeded);
    wire_put(output, instance->random.state);
    for (size_t index = 0; index < RESERVED_COUNT; index++) {
        pool_put(freezer, instance->reserved[index]);
    }
    put_tracer(output, &instance->tracer);
    put_typed_state(freezer);
    units_freeze_bindings(freezer);
    float_stack_freeze(freezer);
}

static void write_file(void *context) {
    Freezing *freezing = context;
    Freezer *freezer = &freezing->freezer;
    Instance *instance = freezer->instance;
    if (!instance->runtime.fuel.is_metered || instance->pc == NULL || instance->host == NULL) {
        FREEZER_REFUSE(freezer,
                       instance->runtime.fuel.is_metered ? "it has ended" : "it is not metered");
    }
    if (instance->entry_depth != 0) {
        FREEZER_REFUSE(freezer, "it is running what was typed at a prompt");
    }
    instance->pc = points_rewind(freezer);
    Counters counters = meter_read(instance);
    instance->runtime.fuel.is_metered = false;
    levels_list(freezer);
    graph_take_census(&freezer->work, instance->typed.linkage, &freezer->census);
    begin_writing(freezer, SECTION_HOST);
    world_freeze(freezer);
    put_start(freezer);
    begin_writing(freezer, SECTION_MODULES);
    units_freeze(freezer);
    typed_add_roots(freezer);
    put_state(freezer, counters);
    begin_writing(freezer, SECTION_FRAMES);
    levels_freeze(freezer);
    freezing->file = wire_seal(freezer->sections, &freezing->length);
}

/* Spelling a number may allocate, which is neither charged nor held against the quota. */
char *freeze_instance(Instance *instance, size_t *length, FreezeProblem *problem) {
    Runtime *runtime = &instance->runtime;
    Freezing freezing = {{instance}};
    Runtime *work = &freezing.freezer.work;
    runtime_init(work, SIZE_MAX / 2, runtime->hash_seed);
    work->heap.fault = &runtime->fault;
    for (Section section = 0; section < SECTION_COUNT; section++) {
        freezing.freezer.sections[section].heap = &work->heap;
    }
    const Op *pc = instance->pc;
    Fuel fuel = runtime->fuel;
    size_t limit = runtime->heap.limit;
    runtime->heap.limit = work->heap.limit;
    if (fault_protect(&runtime->fault, write_file, &freezing) != UNWIND_NONE) {
        describe(&runtime->fault, problem);
    }
    instance->pc = pc;
    runtime->fuel = fuel;
    runtime->heap.limit = size_max(limit, runtime->heap.used);
    runtime_destroy(work);
    *length = freezing.length;
    return freezing.file;
}

/* Thawing */

typedef struct {
    Thawer thawer;
    Runtime *home;
    Text file;
    Target target;
    InstanceOptions options;
} Thawing;

static WireInput *begin_reading(Thawer *thawer, Section section) {
    return thawer->input = &thawer->sections[section];
}

static FreezeOrigin take_origin(WireInput *input) {
    Text folder = wire_take_text(input);
    return (FreezeOrigin){folder, (unsigned)wire_take_below(input, GRANT_ALL + 1, "a grant")};
}

static void start_instance(void *context) {
    Thawing *thawing = context;
    Thawer *thawer = &thawing->thawer;
    Runtime *home = thawing->home;
    wire_open(&home->fault, thawing->file, thawer->sections);
    WireInput *input = begin_reading(thawer, SECTION_START);
    take_origin(input);
    home->hash_seed = wire_take(input);
    const WireInput *frames = &thawer->sections[SECTION_FRAMES];
    size_t count =
        wire_take_below(input, size_min((size_t)(frames->end - frames->at), INT32_MAX), "a count");
    Text *arguments = heap_allocate(&thawer->work.heap, (count + 1) * sizeof(Text));
    for (size_t index = 0; index < count; index++) {
        arguments[index] = text_of("");
    }
    begin_reading(thawer, SECTION_MODULES);
    const Image *image =
        units_thaw_program(thawer, home, thawing->target, &thawing->options.bundle);
    thawer->instance = instance_create(image, &thawing->options, arguments, count);
    if (thawer->instance == NULL) {
        heap_exhausted(&home->heap);
    }
}

static Counters take_counters(WireInput *input) {
    Counters counters = {0};
    counters.fixed_units = counters.begun = wire_take(input);
    counters.retired = wire_take(input);
    counters.blocks = wire_take(input);
    counters.sized_units = wire_take(input);
    counters.maintenance_units = wire_take(input);
    counters.requests = counters.responses = wire_take(input);
    return counters;
}

static void take_tracer(WireInput *input, Tracer *tracer) {
    tracer->last_line = (uint32_t)wire_take_below(input, UINT32_MAX, "a line");
    tracer->pauses_to_skip = (int64_t)wire_take_below(input, INT64_MAX, "a count");
    tracer->clauses_to_skip = (int64_t)wire_take_below(input, INT64_MAX, "a count");
    tracer->is_skipping = wire_take_flag(input);
    tracer->has_shown = wire_take_flag(input);
    tracer->ends_pause = wire_take_flag(input);
    tracer->has_prompted = wire_take_flag(input);
    tracer->read_unset = wire_take_flag(input);
}

static void take_typed_state(Thawer *thawer) {
    Runtime *runtime = &thawer->instance->runtime;
    TypedState *typed = &thawer->instance->typed;
    WireInput *input = thawer->input;
    const Census *census = &thawer->census;
    for (size_t index = 0; index < typed->globals.count; index++) {
        typed->globals.items[index] = graph_take(thawer, census->globals[index]);
    }
    for (size_t number; (number = wire_take_below(input, census->classes.count + 1, "a class"));) {
        Value key = VALUE_FROM_POINTER(census->classes.items[number - 1]);
        thawer_require(thawer, table_find(runtime, &typed->providers, key) == NULL,
                       "an interface's providers are listed twice");
        table_add(runtime, &typed->providers, key, graph_take(thawer, providers_type()));
    }
    typed->caught.signal = wire_take_below(input, SIGNAL_LIMIT, "a signal");
    typed->caught.message = pool_take(thawer);
    typed->caught.module = (uint32_t)wire_take_below(input, UINT32_MAX, "a module");
    typed->caught.position = (uint32_t)wire_take_below(input, UINT32_MAX, "a position");
    typed->match.start = wire_take_below(input, VALUE_INTEGER_MAX, "a match");
    typed->match.length = wire_take_below(input, VALUE_INTEGER_MAX, "a match");
}

static Counters take_state(Thawer *thawer) {
    Instance *instance = thawer->instance;
    WireInput *input = begin_reading(thawer, SECTION_STATE);
    Counters counters = take_counters(input);
    instance->random.seeded = wire_take_flag(input);
    instance->random.state = wire_take(input);
    for (size_t index = 0; index < RESERVED_COUNT; index++) {
        instance->reserved[index] = pool_take_optional(thawer);
    }
    take_tracer(input, &instance->tracer);
    take_typed_state(thawer);
    units_thaw_bindings(thawer);
    float_stack_thaw(thawer);
    return counters;
}

static void let_go(Thawer *thawer) {
    for (size_t index = 0; index < thawer->items.count; index++) {
        value_release(&thawer->instance->runtime, thawer->items.items[index].value);
    }
    for (size_t index = 0; index < thawer->strings.count; index++) {
        value_release(&thawer->instance->runtime, thawer->strings.items[index]);
    }
}

/* Files are opened last, when all else has been found to be right. */
static void fill_instance(void *context) {
    Thawer *thawer = context;
    Instance *instance = thawer->instance;
    thawer->work.heap.fault = &instance->runtime.fault;
    for (Section section = 0; section < SECTION_COUNT; section++) {
        thawer->sections[section].fault = &instance->runtime.fault;
    }
    units_thaw_rest(thawer);
    graph_take_census(&thawer->work, instance->typed.linkage, &thawer->census);
    begin_reading(thawer, SECTION_STRINGS);
    pool_thaw(thawer);
    begin_reading(thawer, SECTION_OBJECTS);
    graph_thaw(thawer);
    Counters counters = take_state(thawer);
    begin_reading(thawer, SECTION_FRAMES);
    levels_thaw(thawer);
    begin_reading(thawer, SECTION_HOST);
    world_thaw(thawer);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        thawer_require(thawer, !wire_has_more(&thawer->sections[section]), "a section is too long");
    }
    let_go(thawer);
    meter_refuel(instance, METER_UNLIMITED);
    meter_restore(instance, counters);
}

Instance *freeze_thaw(Runtime *home, Text bytes, Target target, const InstanceOptions *options,
                      FreezeProblem *problem) {
    Thawing thawing = {.home = home, .file = bytes, .target = target, .options = *options};
    Thawer *thawer = &thawing.thawer;
    thawing.target.is_metered = true;
    thawing.options.trace = NULL;
    runtime_init(&thawer->work, home->heap.limit, home->hash_seed);
    thawer->work.heap.fault = &home->fault;
    if (fault_protect(&home->fault, start_instance, &thawing) != UNWIND_NONE) {
        describe(&home->fault, problem);
    } else if (fault_protect(&thawer->instance->runtime.fault, fill_instance, thawer) !=
               UNWIND_NONE) {
        describe(&thawer->instance->runtime.fault, problem);
        instance_destroy(thawer->instance);
        thawer->instance = NULL;
    }
    runtime_destroy(&thawer->work);
    return thawer->instance;
}

/* Looking at a file */

bool freeze_recognises(Text bytes) {
    return wire_recognises(bytes);
}

typedef struct {
    Fault fault;
    Text file;
    FreezeOrigin origin;
} Glance;

static void find_origin(void *context) {
    Glance *glance = context;
    WireInput sections[SECTION_COUNT];
    wire_open(&glance->fault, glance->file, sections);
    glance->origin = take_origin(&sections[SECTION_START]);
}

FreezeOrigin freeze_origin(Text bytes) {
    Glance glance = {.file = bytes, .origin = {text_of("")}};
    fault_protect(&glance.fault, find_origin, &glance);
    return glance.origin;
}
