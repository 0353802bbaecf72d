/* Watching the interpreter. */
#include "vm/tier/survey.h"

#include "vm/attend.h"
#include "vm/calls.h"
#include "vm/late.h"
#include "vm/stops.h"
#include "vm/tier/steps.h"
#include "vm/typed/loans.h"

#include <stdlib.h>

typedef struct {
    Survey *survey;
    Instance *instance;
    size_t length;
    const Code *code; /* Null if it may have gone. */
    Dossier *dossier; /* Null in code that is not to be compiled. */
} Watch;

static Dossier *dossier_of(Survey *survey, const Image *image) {
    for (Dossier *dossier = survey->dossiers; dossier != NULL; dossier = dossier->next) {
        if (dossier->image == image) {
            return dossier;
        }
    }
    const Outline *linked = survey->program->outline;
    bool lasts =
        survey->takes_late_images || image == survey->program ||
        (linked != NULL && image->outline != NULL && image->outline->linkage == linked->linkage);
    Dossier *dossier =
        lasts ? calloc(1, sizeof(Dossier) + image->code.count * sizeof(Sighting)) : NULL;
    if (dossier != NULL) {
        *dossier = (Dossier){survey->dossiers, image};
        survey->dossiers = dossier;
    }
    return dossier;
}

/* Late code comes and goes with the instance, and is left to the interpreter. */
static void locate(Watch *watch) {
    if (watch->code == NULL || !code_contains(watch->code, watch->instance->pc)) {
        Place place = late_current_place(watch->instance);
        watch->code = late_code(place);
        watch->dossier = place.late == NULL ? dossier_of(watch->survey, place.image) : NULL;
    }
}

static uint8_t kind_of(const Instance *instance, Value value) {
    static const uint8_t by_tag[] = {KIND_INTEGER, KIND_SHORT,  KIND_DECIMAL,  KIND_DECIMAL,
                                     KIND_COUNTED, KIND_MARKER, KIND_IMMORTAL, KIND_INTEGER};
    return value + instance->whole_limit < instance->whole_span ? KIND_WHOLE
                                                                : by_tag[value_tag(value)];
}

static Value operand(const Instance *instance, const Op *op, int32_t offset) {
    return calls_operand(op, frames_running(instance), offset);
}

static void note_signs(const Instance *instance, const Op *op, Form form, Sighting *seen) {
    Value left = form == FORM_IR ? value_from_integer(op->b) : operand(instance, op, op->b);
    Value right = form == FORM_RI ? value_from_integer(op->c) : operand(instance, op, op->c);
    if (value_is_integer(left) && value_is_integer(right) && value_integer(left | right) < 0) {
        seen->marks |= SEEN_NEGATIVE;
    }
}

static void note_operands(const Instance *instance, const Op *op, Action action, Sighting *seen) {
    if (action >= DO_QUOTIENT && action <= DO_DIVIDE) {
        note_signs(instance, op, (action - DO_QUOTIENT) % FORM_COUNT, seen);
    }
    switch (action) {
    case DO_SET:
    case DO_SET_TWO:
        seen->subjects |= kind_of(instance, operand(instance, op, op->a));
        break;
    case DO_PUT_ELEMENT_WORD:
    case DO_PUT_ELEMENT_VALUE:
    case DO_PUT_ELEMENT_BYTE:
        if (operand(instance, op, op->c) - (Value)op->integer ==
            aggregate_count(operand(instance, op, op->b))) {
            seen->marks |= SEEN_APPENDING;
        }
        break;
    case DO_MOVE:
    case DO_SWITCH:
    case DO_SWITCH_EXACT:
    case DO_IF_SAME:
    case DO_IF_DIFFERENT:
    case DO_IF_MATCHES:
    case DO_IF_MISMATCHES:
    case DO_IF_TEXT:
    case DO_TEXT_COMPARE:
    case DO_SWITCH_TEXT:
    case DO_LENGTH:
    case DO_CHARACTER:
    case DO_TEXT_LENGTH:
    case DO_TEXT_CHARACTER:
        seen->subjects |= kind_of(instance, operand(instance, op, op->b));
        break;
    case DO_PARSE_WORDS:
        for (int32_t index = 0; index < op->b; index++) {
            seen->subjects |= kind_of(instance, operand(instance, op, code_list(op)[index]));
        }
        break;
    default:
        break;
    }
}

static void warm(Survey *survey, HotSpot spot) {
    Sighting *seen = survey_sighting(spot.place.dossier, spot.place.entry);
    if (survey->spot_count < SURVEY_MOST_SPOTS && ++seen->heat == survey->threshold) {
        survey->spots[survey->spot_count++] = spot;
    }
}

static void note_destination(Sighting *seen, Destination destination) {
    for (size_t index = 0; index < seen->destination_count; index++) {
        Destination *known = &seen->destinations[index];
        if (known->entry == destination.entry && known->key == destination.key) {
            known->count++;
            return;
        }
    }
    if (seen->destinations == NULL) {
        seen->destinations = calloc(SURVEY_MOST_DESTINATIONS, sizeof(Destination));
    }
    if (seen->destinations == NULL || seen->destination_count == SURVEY_MOST_DESTINATIONS) {
        seen->marks |= SEEN_CROWD;
    } else {
        seen->destinations[seen->destination_count++] = destination;
    }
}

/* The callee's frame has just been made. False if its code is not to be compiled. */
static bool note_call(Watch *watch, Action action, Sighting *seen) {
    const Instance *instance = watch->instance;
    locate(watch);
    if (watch->dossier == NULL) {
        return false;
    }
    Destination destination = {instance->pc, watch->dossier, .count = 1};
    if (instance->typed.registers == NULL) {
        destination.scope = instance->frame->below != 0 ? frames_scope(instance) : NULL;
    } else if (action == DO_INVOKE_METHOD || action == DO_INVOKE_METHOD_OF) {
        Value receiver = *loans_slot((const Lent *)instance->typed.registers);
        destination.key = outline_heading(aggregate_record(receiver));
    } else if (action == DO_INVOKE_PROCEDURE) {
        destination.key = stack_routine(instance);
    }
    note_destination(seen, destination);
    warm(watch->survey, (HotSpot){destination, false});
    return true;
}

/* Whether native code can go where `op` has just gone, from a frame at `level`. */
static bool note_outcome(Watch *watch, const Op *op, Action action, StrideKind kind,
                         uint64_t level) {
    const Instance *instance = watch->instance;
    Sighting *seen = survey_sighting(watch->dossier, op);
    if (kind == STRIDE_AGAIN || code_is_return(action)) {
        return true;
    }
    if (frames_level(instance) != level) {
        return frames_was_called_by(instance, op) && note_call(watch, action, seen);
    }
    if (instance->pc == op + 1) {
        if (steps_writes(action) == WRITES_A) {
            seen->results |= kind_of(instance, operand(instance, op, op->a));
        }
        return true;
    }
    if (kind != STRIDE_RELOADED) {
        seen->jumps++;
        if (instance->pc <= op) {
            warm(watch->survey, (HotSpot){{instance->pc, watch->dossier}, true});
        }
    }
    return kind != STRIDE_RELOADED;
}

/* Runs the instruction at `pc`, which is in an image. It counts as a stray if it unwinds. */
static StrideKind sight(Watch *watch, Action action) {
    Instance *instance = watch->instance;
    const Op *op = instance->pc;
    Sighting *seen = survey_sighting(watch->dossier, op);
    uint64_t level = frames_level(instance);
    size_t stack_size = instance->stack_size;
    seen->span = seen->count++ == 0 ? instance->whole_span : seen->span;
    seen->marks |= seen->span != instance->whole_span ? SEEN_OTHER_DIGITS : 0;
    seen->strays++;
    note_operands(instance, op, action, seen);

    /* A handler sets `pc` just before it leaves its fast path. */
    instance->pc = NULL;
    Stride stride = steps_stepper(action)(instance, op);
    StrideKind kind = steps_kind(stride);
    bool was_slow = instance->pc != NULL;
    instance->pc = steps_next(stride);
    if (instance->pc == op && instance->stack_size != stack_size) {
        /* Making room for a call says nothing about it. */
        seen->count--;
        seen->strays--;
        return kind;
    }
    seen->slow += was_slow;
    seen->marks |= kind == STRIDE_RELOADED ? SEEN_RELOADING : 0;
    seen->strays -= instance->pc != NULL && note_outcome(watch, op, action, kind, level);
    return kind;
}

static void run(void *context) {
    Watch *watch = context;
    Instance *instance = watch->instance;
    for (size_t count = 0; count < watch->length && instance->pc != NULL; count++) {
        if ((attend_flags(instance) & ATTENTION_HEAT) || stops_is_covered(instance, instance->pc)) {
            return;
        }
        locate(watch);
        Action action = watch->code->actions[instance->pc - watch->code->ops];
        StrideKind kind = STRIDE_ON;
        if (watch->dossier != NULL) {
            kind = sight(watch, action);
        } else {
            Stride stride = steps_stepper(action)(instance, instance->pc);
            instance->pc = steps_next(stride);
            kind = steps_kind(stride);
        }
        if (kind >= STRIDE_ATTEND) {
            watch->code = NULL;
            attend_duties(instance);
        }
    }
}

Unwind survey_run(Survey *survey, Instance *instance, size_t length) {
    return fault_protect(&instance->runtime.fault, run, &(Watch){survey, instance, length});
}

void survey_note_failure(Survey *survey, Instance *instance) {
    Watch watch = {survey, instance};
    locate(&watch);
    Sighting *seen = watch.dossier != NULL ? survey_sighting(watch.dossier, instance->pc) : NULL;
    if (seen != NULL && seen->count > 0) {
        seen->marks |= SEEN_FAILING;
    }
}

void survey_cool(Survey *survey) {
    while (survey->spot_count > 0) {
        Destination place = survey->spots[--survey->spot_count].place;
        survey_sighting(place.dossier, place.entry)->heat = 0;
    }
}

void survey_destroy(Survey *survey) {
    while (survey->dossiers != NULL) {
        Dossier *dossier = survey->dossiers;
        survey->dossiers = dossier->next;
        for (size_t index = 0; index < dossier->image->code.count; index++) {
            free(dossier->sightings[index].destinations);
        }
        free(dossier);
    }
}
