/* Traps, and recovery after unwinding. */
#include "vm/conditions.h"

#include "value/string.h"
#include "vm/calls.h"
#include "vm/late.h"
#include "vm/meter.h"
#include "vm/report.h"
#include "vm/stops.h"
#include "vm/trace.h"
#include "vm/typed/traps.h"
#include "vm/variables.h"

static TrapAction action_for(const Instance *instance, Condition condition) {
    return instance->tracer.at_pause ? TRAP_OFF : instance->settings.modes.actions[condition];
}

static bool is_delayed(const Instance *instance, Condition condition) {
    return instance->settings.modes.delayed >> condition & 1;
}

void conditions_set_trap(Instance *instance, Condition condition, TrapAction action, Value label) {
    Settings *settings = settings_change(instance);
    value_store(&instance->runtime, &settings->labels[condition], value_retain(label));
    settings->modes.actions[condition] = (uint8_t)action;
    settings->modes.delayed &= ~(1U << condition);
    settings_apply(instance);
}

/* Takes over `description`. */
static void note_trapped(Instance *instance, Condition condition, TrapAction action,
                         Value description) {
    Trapped *trapped = &settings_change(instance)->trapped;
    value_store(&instance->runtime, &trapped->description, description);
    value_store(&instance->runtime, &trapped->extra,
                condition == CONDITION_SYNTAX ? value_retain(instance->reserved[RESERVED_MN])
                                              : VALUE_EMPTY);
    trapped->condition = (uint8_t)condition;
    instance->settings.modes.trapped_by = (uint8_t)action;
}

static noreturn void take_signal_trap(Instance *instance, Condition condition, Text description) {
    note_trapped(instance, condition, TRAP_SIGNAL,
                 string_from_text(&instance->runtime, description));
    instance->settings.modes.actions[condition] = TRAP_OFF;
    settings_apply(instance);
    instance->signalled = instance->settings.labels[condition];
    fault_unwind(&instance->runtime.fault, UNWIND_SIGNAL);
}

/* The engines read a variable only when its value is used, so a fault can be found before the
 * NOVALUE that the language would have raised first. This looks for one in the canonical code. */
static void check_earlier_reads(Instance *instance) {
    if (action_for(instance, CONDITION_NOVALUE) == TRAP_OFF) {
        return;
    }
    Place place = late_current_place(instance);
    const Instruction *first = place.instruction;
    while (first > place.module->code.items && opcodes_have_result(first[-1].opcode, first[-1].a)) {
        first--;
    }
    for (; first < place.instruction; first++) {
        if (first->opcode == OP_VARIABLE &&
            variables_get(instance, module_string(place.module, first->b)) == VALUE_NONE) {
            take_signal_trap(instance, CONDITION_NOVALUE, module_string(place.module, first->b));
        }
    }
}

static void postpone(Instance *instance, Condition condition, Text description) {
    Runtime *runtime = &instance->runtime;
    size_t depth = frames_depth(instance);
    for (size_t index = 0; index < instance->pending.count; index++) {
        if (instance->pending.items[index].condition == condition &&
            (condition == CONDITION_HALT || instance->pending.items[index].depth == depth)) {
            return;
        }
    }
    VECTOR_PUSH(&runtime->heap, &instance->pending,
                (Pending){string_from_text(runtime, description), depth, condition});
    atomic_fetch_or(&runtime->attention, ATTENTION_CONDITION);
}

void conditions_raise(Instance *instance, Condition condition, Text description) {
    TrapAction action = action_for(instance, condition);
    if (action == TRAP_SIGNAL) {
        if (condition == CONDITION_NOVALUE) {
            check_earlier_reads(instance);
        }
        take_signal_trap(instance, condition, description);
    }
    if (action == TRAP_CALL && (!is_delayed(instance, condition) || condition == CONDITION_HALT)) {
        postpone(instance, condition, description);
    }
}

static void raise_halt(Instance *instance) {
    atomic_fetch_and(&instance->runtime.attention, ~(unsigned)ATTENTION_INTERRUPT);
    const char *description = instance->interruption;
    Text text = text_of(description != NULL ? description : "");
    if (instance->stops != NULL && !instance->is_querying && text_is(text, "SIGINT")) {
        stops_stop(instance);
    }
    if (action_for(instance, CONDITION_HALT) == TRAP_OFF) {
        FAULT_RAISE(&instance->runtime.fault, ERROR(4, 1), text);
    }
    conditions_raise(instance, CONDITION_HALT, text);
}

/* The pending condition to deliver now, or null. HALT waits for neither its clause nor its frame.
 */
static Pending *next_due(Instance *instance, bool is_clause_end) {
    Pending *due = NULL;
    for (size_t index = 0; index < instance->pending.count; index++) {
        Pending *pending = &instance->pending.items[index];
        bool is_due = pending->condition == CONDITION_HALT
                          ? !is_delayed(instance, CONDITION_HALT)
                          : is_clause_end && pending->depth >= frames_depth(instance);
        due = is_due && (due == NULL || pending->condition < due->condition) ? pending : due;
    }
    return due;
}

bool conditions_attend(Instance *instance, bool is_clause_end) {
    Runtime *runtime = &instance->runtime;
    if (atomic_load(&runtime->attention) & ATTENTION_INTERRUPT) {
        raise_halt(instance);
    }
    for (Pending *due; (due = next_due(instance, is_clause_end)) != NULL;) {
        Pending pending = *due;
        *due = instance->pending.items[--instance->pending.count];
        if (instance->pending.count == 0) {
            atomic_fetch_and(&runtime->attention, ~(unsigned)ATTENTION_CONDITION);
        }
        if (action_for(instance, pending.condition) == TRAP_CALL) {
            calls_trap(instance, instance->settings.labels[pending.condition]);
            note_trapped(instance, pending.condition, TRAP_CALL, pending.description);
            instance->settings.modes.delayed |= 1U << pending.condition;
            return true;
        }
        value_release(runtime, pending.description);
    }
    return false;
}

void conditions_after_command(Instance *instance, Value command, Value code,
                              CommandOutcome outcome) {
    Runtime *runtime = &instance->runtime;
    value_store(runtime, &instance->reserved[RESERVED_RC], value_retain(code));
    instance->reserved[RESERVED_RS] =
        value_from_integer(outcome == COMMAND_FAILURE ? -1 : outcome == COMMAND_ERROR);
    if (outcome == COMMAND_SUCCEEDED) {
        return;
    }
    trace_command_outcome(instance, command, outcome, code);
    bool fails = outcome == COMMAND_FAILURE && action_for(instance, CONDITION_FAILURE) != TRAP_OFF;
    conditions_raise(instance, fails ? CONDITION_FAILURE : CONDITION_ERROR, TEXT(runtime, command));
}

/* Errors */

static noreturn void trap_error(Instance *instance) {
    Runtime *runtime = &instance->runtime;
    ErrorCode code = runtime->fault.code;
    ReportNumber number;
    char buffer[FAULT_MESSAGE_LIMIT];
    Text message = report_message(instance, buffer);
    /* If there is no memory even for this, the error that follows is not trapped. */
    instance->is_trapping_error = true;
    variables_set(instance, text_of("RC"), value_from_integer(ERROR_MAJOR(code)));
    value_store(runtime, &instance->reserved[RESERVED_MN],
                string_from_text(runtime, report_number(code, &number)));
    take_signal_trap(instance, CONDITION_SYNTAX, message);
}

static bool outer_program_traps_errors(const Instance *instance) {
    for (size_t index = instance->floor.saved_modes; index < instance->saved_modes.count; index++) {
        if (instance->saved_modes.items[index].actions[CONDITION_SYNTAX] != TRAP_OFF) {
            return true;
        }
    }
    return false;
}

/* Pops frames up to and including the first with `flag`. */
static void abandon(Instance *instance, unsigned flag) {
    for (unsigned flags = 0; !(flags & flag); frames_abandon(instance)) {
        flags = instance->frame->flags;
    }
}

static void handle_error(Instance *instance) {
    Runtime *runtime = &instance->runtime;
    if (ERROR_MAJOR(runtime->fault.code) == 5) {
        runtime->heap.limit = instance->options.memory_limit;
    } else {
        check_earlier_reads(instance);
    }
    if (action_for(instance, CONDITION_SYNTAX) != TRAP_OFF && !instance->is_trapping_error) {
        trap_error(instance);
    }
    if (traps_catch(instance, !outer_program_traps_errors(instance))) {
        return;
    }
    report_error(instance);
    if (instance->tracer.at_pause && !instance->is_querying &&
        ERROR_MAJOR(runtime->fault.code) != 4) {
        bool has_frame = false;
        for (const Frame *frame = instance->frame; frame->site != NULL;
             frame = frames_outer(frame)) {
            has_frame |= (frame->flags & FRAME_PAUSE) != 0;
        }
        if (has_frame) {
            abandon(instance, FRAME_PAUSE);
        }
        instance->tracer.at_pause = false;
        settings_apply(instance);
    } else if (!instance->is_querying && outer_program_traps_errors(instance)) {
        Value name = frames_scope(instance)->image->name;
        abandon(instance, FRAME_PROGRAM);
        FAULT_RAISE(&runtime->fault, ERROR(40, 1), TEXT(runtime, name));
    } else if (instance->entry_depth != 0 && instance->callback_depth == 0) {
        instance->ended_at = instance->pc;
        while (frames_depth(instance) > instance->entry_depth) {
            frames_pop(instance);
        }
        instance->pc = NULL;
    } else {
        meter_end(instance);
        instance->error = runtime->fault.code;
        instance->ended_at = instance->pc;
        instance->pc = NULL;
    }
}

void conditions_recover(Instance *instance, Unwind reason) {
    if (reason != UNWIND_NONE && reason != UNWIND_PENDING) {
        host_count_response(instance->host);
    }
    switch (reason) {
    case UNWIND_NONE:
    case UNWIND_PENDING:
        break;
    case UNWIND_ERROR:
        handle_error(instance);
        break;
    case UNWIND_HALT:
        raise_halt(instance);
        conditions_attend(instance, false);
        break;
    case UNWIND_LOST_DIGITS:
        check_earlier_reads(instance);
        take_signal_trap(instance, CONDITION_LOSTDIGITS, fault_insert(&instance->runtime.fault, 0));
    case UNWIND_SIGNAL:
        instance->is_trapping_error = false;
        meter_fail(instance);
        calls_signal(instance, instance->signalled);
        break;
    }
}
