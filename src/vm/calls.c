/* Calls by name, returns, SIGNAL and INTERPRET. */
#include "vm/calls.h"

#include "value/charges.h"
#include "value/string.h"
#include "vm/embedder.h"
#include "vm/expose.h"
#include "vm/late.h"
#include "vm/meter.h"
#include "vm/routines.h"
#include "vm/sites.h"
#include "vm/stops.h"
#include "vm/variables.h"

const Value *calls_gather(Instance *instance, const int32_t *operands, size_t count) {
    instance->gathered.count = 0;
    VECTOR_RESERVE(&instance->runtime.heap, &instance->gathered, count + BUILTIN_PADDED);
    Value *values = instance->gathered.items;
    for (size_t index = 0; index < count; index++) {
        values[index] = calls_operand(instance->pc, instance->registers, operands[index]);
        if (UNLIKELY(values[index] == VALUE_NONE)) {
            values[index] = variables_read_unset(instance, operands[index]);
        }
    }
    for (size_t index = 0; index < BUILTIN_PADDED; index++) {
        values[count + index] = VALUE_NONE;
    }
    return values;
}

static noreturn void reject_missing_result(Instance *instance, Place call, ErrorCode code) {
    FAULT_RAISE(&instance->runtime.fault, code, module_string(call.module, call.instruction->b));
}

void calls_deliver(Instance *instance, Value result) {
    const Op *site = instance->pc;
    if (result == VALUE_NONE && (code_list(site)[0] & CALL_WANTS_VALUE)) {
        reject_missing_result(instance, late_current_place(instance), ERROR(44, 1));
    }
    value_store(&instance->runtime, frames_register(instance->registers, site->a), result);
    instance->pc = site + 1;
}

/* Labels */

static void set_sigl(Instance *instance) {
    if ((frames_scope(instance)->image->abilities & MAY_READ_CALL_STATE) || instance->is_traced) {
        Value line = value_from_integer(late_current_line(instance));
        variables_set_simple(instance, STRING_SHORT("SIGL"), line);
        instance->reserved[RESERVED_SIGL] = line;
    }
}

static const Label *require_label(Instance *instance, Value name, ErrorCode if_nested) {
    Runtime *runtime = &instance->runtime;
    const Label *label = image_label(runtime, frames_scope(instance)->image, name);
    if (label == NULL || label->trace_only) {
        FAULT_RAISE(&runtime->fault, label == NULL ? ERROR(16, 1) : if_nested, TEXT(runtime, name));
    }
    return label;
}

void calls_enter_label(Instance *instance, Value name, const Value *arguments, size_t count,
                       unsigned flags) {
    const Label *label = require_label(instance, name, ERROR(16, 3));
    const Scope *scope = image_segment_at(frames_scope(instance)->image, label->position)->scope;
    frames_push(instance, arguments, count, flags, scope);
    set_sigl(instance);
    if (scope != NULL) {
        frames_open(instance, scope);
        expose_fixed_names(instance);
    } else {
        expose_save_work(instance);
    }
    late_enter(instance, label->position);
}

void calls_trap(Instance *instance, Value label) {
    calls_enter_label(instance, label, NULL, 0, FRAME_TRAP);
}

static void leave_interpret(Instance *instance) {
    while ((instance->frame->flags & FRAME_INTERPRET) &&
           frames_depth(instance) > instance->entry_depth) {
        frames_abandon(instance);
    }
}

void calls_signal(Instance *instance, Value name) {
    const Label *label = require_label(instance, name, ERROR(16, 2));
    if (image_segment_at(frames_scope(instance)->image, label->position)->scope != NULL) {
        fault_raise(&instance->runtime.fault, ERROR(17, 1));
    }
    if (instance->is_querying &&
        frames_depth_of(instance, frames_routine(instance)) <= instance->entry_depth) {
        FAULT_RAISE(&instance->runtime.fault, ERROR(49, 1),
                    text_of("a stopped routine cannot be made to SIGNAL"));
    }
    leave_interpret(instance);
    set_sigl(instance);
    meter_depart(instance);
    late_enter(instance, label->position);
}

/* Calls by name */

static void check_signature(Runtime *runtime, Signature signature, const Value *arguments,
                            size_t count) {
    if (count < signature.required) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 3), TEXT_OF_INTEGER(signature.required));
    }
    if (signature.most != BUILTIN_ANY && count > signature.most) {
        FAULT_RAISE(&runtime->fault, ERROR(40, 4), TEXT_OF_INTEGER(signature.most));
    }
    for (size_t index = 0; index < signature.required; index++) {
        if (arguments[index] == VALUE_NONE) {
            FAULT_RAISE(&runtime->fault, ERROR(40, 5), TEXT_OF_INTEGER((int64_t)index + 1));
        }
    }
}

static void call_builtin(Instance *instance, Builtin builtin, const Value *arguments,
                         size_t count) {
    Runtime *runtime = &instance->runtime;
    instance->named_builtin = builtin;
    check_signature(runtime, signatures[builtin], arguments, count);
    if (signatures[builtin].effect == EFFECT_CLOCK) {
        settings_change(instance)->modes.clock.clause_time = 0;
    }
    const Target *target = &frames_scope(instance)->image->target;
    Value result = target->builtins(builtin, target->is_metered)(runtime, arguments, count);
    if (signatures[builtin].effect == EFFECT_TRACE) {
        late_follow_trace(instance);
    }
    calls_deliver(instance, result);
}

void calls_enter_program(Instance *instance, const Scope *routine, const Value *arguments,
                         size_t count, unsigned flags) {
    frames_push(instance, arguments, count, FRAME_PROGRAM | flags, routine);
    frames_open(instance, routine);
    instance->pc = routine->entry;
    settings_start_program(instance);
}

typedef struct {
    Instance *instance;
    Value name;
    const Value *arguments;
    size_t count;
    const Scope *routine;
} Call;

static Call gather_call(Instance *instance) {
    const int32_t *list = code_list(instance->pc);
    size_t count = (size_t)instance->pc->b;
    int32_t offset = sites_name_operand(instance->pc);
    Value name = calls_operand(instance->pc, instance->registers, offset);
    name = name != VALUE_NONE ? name : variables_read_unset(instance, offset);
    return (Call){instance, name, calls_gather(instance, list + 1, count), count};
}

/* A callback can change the variables that the operands were borrowed from. */
static bool offer_call(Call *call, RequestKind kind) {
    if (embedder_call(call->instance, kind, call->name, call->arguments)) {
        return true;
    }
    *call = gather_call(call->instance);
    return false;
}

void calls_by_builtin(Instance *instance, Builtin builtin) {
    Call call = gather_call(instance);
    if (embedder_may_want(instance, builtin)) {
        if (offer_call(&call, REQUEST_FUNCTION)) {
            return;
        }
        embedder_note_refusal(instance, builtin);
    } else if (instance->embedder != NULL && embedder_is_about_packages(builtin) &&
               offer_call(&call, REQUEST_PACKAGES)) {
        return;
    }
    call_builtin(instance, builtin, call.arguments, call.count);
}

static bool is_firm(Runtime *runtime, Value name) {
    Builtin builtin = signatures_find(TEXT(runtime, name));
    return builtin != BUILTIN_COUNT && !signatures_yields(builtin);
}

static void load_routine(void *context) {
    Call *call = context;
    call->routine = routines_load(call->instance, call->name);
}

/* False if there is no such routine, and the embedder has made the call instead. */
static bool find_routine(Call *call) {
    Instance *instance = call->instance;
    Fault *fault = &instance->runtime.fault;
    Unwind unwind = fault_protect(fault, load_routine, call);
    if (unwind == UNWIND_NONE) {
        return true;
    }
    if (unwind == UNWIND_ERROR && fault->code == ERROR(43, 1) && instance->embedder != NULL) {
        Fault missing = *fault;
        if (offer_call(call, REQUEST_LAST_RESORT)) {
            return false;
        }
        *fault = missing;
    }
    fault_unwind(fault, unwind);
}

/* DO_CALL_EXTERNAL has but one name. With any other call, an embedder is asked first each time. */
static void note_external(const Call *call) {
    Instance *instance = call->instance;
    const Code *code = late_code(late_current_place(instance));
    if (code->actions[instance->pc - code->ops] == DO_CALL_EXTERNAL) {
        *routines_import(instance, instance->pc) = (Import){instance->pc, call->routine};
    } else if (instance->embedder == NULL) {
        sites_note_external(instance, call->name, call->routine);
    }
}

void calls_by_name(Instance *instance) {
    Runtime *runtime = &instance->runtime;
    Call call = gather_call(instance);
    int32_t traits = code_list(instance->pc)[0];
    const Label *label = traits & (CALL_SKIPS_LABELS | CALL_GOES_OUTSIDE)
                             ? NULL
                             : image_label(runtime, frames_scope(instance)->image, call.name);
    if (label != NULL) {
        sites_note_label(instance, call.name, label);
        calls_enter_label(instance, call.name, call.arguments, call.count, 0);
        return;
    }
    if (instance->embedder != NULL &&
        (traits & CALL_GOES_OUTSIDE || !is_firm(runtime, call.name)) &&
        offer_call(&call, REQUEST_FUNCTION)) {
        return;
    }
    call.routine = routines_known(instance, call.name);
    if (call.routine == NULL) {
        Builtin builtin = signatures_find(TEXT(runtime, call.name));
        if (builtin != BUILTIN_COUNT &&
            !(signatures_yields(builtin) && routines_has_file(instance, call.name))) {
            sites_note_builtin(instance, call.name, builtin);
            embedder_note_refusal(instance, builtin);
            call_builtin(instance, builtin, call.arguments, call.count);
            return;
        }
        if (!find_routine(&call)) {
            return;
        }
    }
    if (instance->stops != NULL) {
        stops_add_image(instance, call.routine->image);
    }
    note_external(&call);
    calls_enter_program(instance, call.routine, call.arguments, call.count, 0);
}

/* Leaving */

static bool has_left_query(const Instance *instance) {
    return instance->is_querying && frames_depth(instance) == instance->entry_depth;
}

static void return_to_embedder(Instance *instance, Value result) {
    bool is_outermost = instance->frame->flags & FRAME_CALLED;
    frames_abandon(instance);
    if (is_outermost) {
        meter_depart(instance);
    }
    value_store(&instance->runtime, &instance->result, result);
    instance->ended_at = instance->pc;
    instance->pc = NULL;
}

/* Loans and late code are all that a call by name adds to a frame, so they have a shorter way. */
void calls_leave(Instance *instance, Value result) {
    const Frame *frame = instance->frame;
    const Op *site = frame->site;
    if ((frame->flags & ~(FRAME_LOANS | FRAME_LATE)) != 0 ||
        (result == VALUE_NONE && (code_list(site)[0] & CALL_WANTS_VALUE))) {
        calls_return(instance, result);
        return;
    }
    if (frame->flags & FRAME_LOANS) {
        expose_return_loans(instance);
    }
    if (frame->flags & FRAME_LATE) {
        late_leave(instance);
    }
    Value *registers = frames_pop_plain(instance, instance->registers);
    value_store(&instance->runtime, frames_register(registers, site->a), result);
    instance->pc = site + 1;
}

void calls_return(Instance *instance, Value result) {
    leave_interpret(instance);
    if (has_left_query(instance)) {
        instance->result = result;
        instance->pc = NULL;
        return;
    }
    if (instance->frame->flags & (FRAME_CALLED | FRAME_CALLED_BACK)) {
        return_to_embedder(instance, result);
        return;
    }
    const Op *site = instance->frame->site;
    bool is_trap = instance->frame->flags & FRAME_TRAP;
    if (site == NULL) {
        if (!(instance->frame->flags & FRAME_TYPED)) {
            meter_depart(instance);
        }
        instance->result = result;
        instance->entry_depth = 0;
        instance->ended_at = instance->pc;
        instance->pc = NULL;
        return;
    }
    if (result == VALUE_NONE && !(instance->frame->flags & (FRAME_TRAP | FRAME_PROGRAM)) &&
        (code_list(site)[0] & CALL_WANTS_VALUE)) {
        Value *registers = frames_outer_registers(instance->frame, instance->registers);
        reject_missing_result(instance,
                              late_place(instance, frames_outer(instance->frame), registers, site),
                              ERROR(45, 1));
    }
    frames_abandon(instance);
    if (is_trap) {
        value_release(&instance->runtime, result);
    } else {
        calls_deliver(instance, result);
    }
}

void calls_exit(Instance *instance, Value result) {
    while (!(instance->frame->flags & (FRAME_PROGRAM | FRAME_CALLED | FRAME_CALLED_BACK)) &&
           !has_left_query(instance)) {
        frames_abandon(instance);
    }
    calls_return(instance, result);
}

/* INTERPRET */

void calls_interpret(Instance *instance, Value text, unsigned flags) {
    if (flags == 0 && instance->runtime.fuel.is_metered) {
        Runtime *runtime = &instance->runtime;
        charges_spend(runtime, charges_source(string_length(runtime, text)));
    }
    Late *late = late_for_text(instance, text);
    size_t count = instance->frame->argument_count;
    frames_reserve(instance, frames_call_size(count, NULL));
    frames_push(instance, instance->frame->values, count, FRAME_INTERPRET | flags, NULL);
    expose_save_work(instance);
    late_adopt(instance, late);
}

void calls_end_interpret(Instance *instance) {
    bool is_pause = instance->frame->flags & FRAME_PAUSE;
    bool is_prompt = instance->frame->flags & FRAME_PROMPT;
    frames_abandon(instance);
    if (is_prompt) {
        instance->pc = NULL;
        return;
    }
    if (!is_pause) {
        late_follow_trace(instance);
    }
    instance->pc += !is_pause || instance->tracer.ends_pause;
}
