/* The host's view of a routine's variables, and of the queue. */
#include "api/handle.h"
#include "base/symbol.h"
#include "host/state.h"
#include "value/tails.h"
#include "vm/variables.h"

#include <stdlib.h>

enum {
    SYMBOL_LIMIT = 250,
};

typedef struct {
    rgl_instance *instance;
    Text symbol; /* In upper case. Of a direct name, only the stem. */
    Text tail;   /* Of a direct name, or empty. */
    rgl_string value;
    bool is_unset;
    Value held[2]; /* Released afterwards, whatever happens. */
    bool wants_value;
} Lookup;

static Runtime *runtime_of(const Lookup *lookup) {
    return &lookup->instance->core->runtime;
}

static rgl_status attempt(Lookup *lookup, void (*body)(void *context)) {
    rgl_status status = handle_attempt(lookup->instance, body, lookup);
    for (size_t index = 0; index < COUNT_OF(lookup->held); index++) {
        value_release(runtime_of(lookup), lookup->held[index]);
    }
    return status == RGL_OK && lookup->is_unset ? RGL_UNSET : status;
}

static bool has_scope(const rgl_instance *instance) {
    return frames_scope(instance->core)->image->outline == NULL;
}

/* One variable */

static rgl_status take_name(Lookup *lookup, rgl_string name, rgl_naming naming,
                            char spelling[SYMBOL_LIMIT]) {
    Text whole = handle_text(name);
    Text symbol = naming == RGL_DIRECT ? variables_stem_part(whole) : whole;
    if (symbol.length > SYMBOL_LIMIT || symbol_kind(symbol) < SYMBOL_SIMPLE) {
        return RGL_BAD_NAME;
    }
    for (size_t index = 0; index < symbol.length; index++) {
        spelling[index] = text_upper(symbol.bytes[index]);
    }
    lookup->symbol = (Text){spelling, symbol.length};
    lookup->tail = text_between(text_end(symbol), text_end(whole));
    return has_scope(lookup->instance) ? RGL_OK : RGL_NO_SCOPE;
}

static Value hold_tail(Lookup *lookup) {
    return lookup->held[0] = string_from_text(runtime_of(lookup), lookup->tail);
}

static Value element_name(Runtime *runtime, Text stem, Value tail) {
    return string_from_text(runtime, stem_join(runtime, stem, &tail, 1));
}

static void get(void *context) {
    Lookup *lookup = context;
    Instance *core = lookup->instance->core;
    Runtime *runtime = &core->runtime;
    Value value = VALUE_NONE;
    if (lookup->tail.length == 0) {
        value = variables_get(core, lookup->symbol);
    } else {
        const Stem *stem = variables_find_stem(core, lookup->symbol);
        Value tail = hold_tail(lookup);
        value = stem != NULL ? stem_get(runtime, stem, tail) : VALUE_NONE;
    }
    lookup->is_unset = value_is_marker(value);
    if (!lookup->wants_value) {
        return;
    }
    if (lookup->is_unset) {
        value = lookup->held[1] = lookup->tail.length == 0
                                      ? variables_derived_name(core, lookup->symbol)
                                      : element_name(runtime, lookup->symbol, lookup->held[0]);
    }
    lookup->value = handle_copy(runtime, &lookup->instance->fetched, value);
}

rgl_status rgl_get(rgl_instance *instance, rgl_string name, rgl_naming naming, rgl_string *value) {
    Lookup lookup = {instance, .wants_value = value != NULL};
    char spelling[SYMBOL_LIMIT];
    rgl_status status = take_name(&lookup, name, naming, spelling);
    status = status == RGL_OK ? attempt(&lookup, get) : status;
    if (value != NULL) {
        *value = lookup.value;
    }
    return status;
}

static void set(void *context) {
    Lookup *lookup = context;
    Instance *core = lookup->instance->core;
    Value value = handle_value(&core->runtime, lookup->value);
    if (lookup->tail.length == 0) {
        variables_set(core, lookup->symbol, value);
    } else if (value != VALUE_NONE || variables_find_stem(core, lookup->symbol) != NULL) {
        Value tail = hold_tail(lookup);
        stem_set(&core->runtime, variables_stem(core, lookup->symbol), tail, value);
    }
}

rgl_status rgl_set(rgl_instance *instance, rgl_string name, rgl_naming naming, rgl_string value) {
    Lookup lookup = {instance, .value = value};
    char spelling[SYMBOL_LIMIT];
    rgl_status status = take_name(&lookup, name, naming, spelling);
    return status == RGL_OK ? attempt(&lookup, set) : status;
}

rgl_status rgl_drop(rgl_instance *instance, rgl_string name, rgl_naming naming) {
    return rgl_set(instance, name, naming, (rgl_string){0});
}

/* All variables */

typedef struct {
    Lookup lookup;
    rgl_visitor visit;
    void *data;
    Copy name;
    bool is_done;
} Listing;

static void show(Listing *listing, Value name, Value value) {
    Runtime *runtime = runtime_of(&listing->lookup);
    if (!listing->is_done && !value_is_marker(value)) {
        rgl_string shown = handle_copy(runtime, &listing->name, name);
        listing->is_done = !listing->visit(
            listing->data, shown, handle_copy(runtime, &listing->lookup.instance->fetched, value));
    }
}

static void show_stem(Listing *listing, Value name, Stem *stem) {
    Runtime *runtime = runtime_of(&listing->lookup);
    Value *held = listing->lookup.held;
    show(listing, name, stem->fallback);
    size_t count = 0;
    value_store(runtime, &held[0], tails_list(runtime, stem, &count));
    while (count-- > 0 && !listing->is_done) {
        Value tail = stem_of_value(held[0])->array[count];
        value_store(runtime, &held[1], element_name(runtime, TEXT(runtime, name), tail));
        show(listing, held[1], stem_get(runtime, stem, tail));
    }
}

/* Work registers have whole numbers for names. */
static void list(void *context) {
    Listing *listing = context;
    Instance *core = listing->lookup.instance->core;
    size_t count = frames_window(core->registers)->size / sizeof(Value);
    for (size_t index = 0; index < count && !listing->is_done; index++) {
        Value value = core->registers[index];
        if (value_is_marker(value)) {
            continue;
        }
        Value name = variables_register_name(core, (int32_t)(index * sizeof(Value)));
        if (value_is_integer(name)) {
            continue;
        }
        if (text_end(TEXT(&core->runtime, name))[-1] == '.') {
            show_stem(listing, name, stem_of_value(value));
        } else {
            show(listing, name, value);
        }
    }
}

rgl_status rgl_list(rgl_instance *instance, rgl_visitor visit, void *data) {
    Listing listing = {{instance}, visit, data};
    rgl_status status = has_scope(instance) ? attempt(&listing.lookup, list) : RGL_NO_SCOPE;
    free(listing.name.bytes);
    return status;
}

/* The queue */

static Value hold_line(Lookup *lookup) {
    return lookup->held[0] = string_from_text(runtime_of(lookup), handle_text(lookup->value));
}

static void push(void *context) {
    Lookup *lookup = context;
    host_push(lookup->instance->core->host, hold_line(lookup));
}

static void queue(void *context) {
    Lookup *lookup = context;
    host_queue(lookup->instance->core->host, hold_line(lookup));
}

static void pull(void *context) {
    Lookup *lookup = context;
    Runtime *runtime = runtime_of(lookup);
    Queue *front = stack_front(runtime, state_stack(lookup->instance->core->host));
    lookup->value = handle_copy(runtime, &lookup->instance->fetched, queue_peek(front, 0));
    lookup->held[0] = queue_take(front);
}

rgl_status rgl_push(rgl_instance *instance, rgl_string line) {
    return attempt(&(Lookup){instance, .value = line}, push);
}

rgl_status rgl_queue(rgl_instance *instance, rgl_string line) {
    return attempt(&(Lookup){instance, .value = line}, queue);
}

rgl_status rgl_pull(rgl_instance *instance, rgl_string *line) {
    Lookup lookup = {instance};
    rgl_status status = rgl_queued(instance) > 0 ? attempt(&lookup, pull) : RGL_UNSET;
    if (line != NULL) {
        *line = lookup.value;
    }
    return status;
}

size_t rgl_queued(const rgl_instance *instance) {
    return stack_count_lines(state_stack(instance->core->host));
}
