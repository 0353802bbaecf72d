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
    size_t *length;
    const Code *code; /* Null if it may have gone. */
    Dossier *dossier; /* Null in code that is not to be compiled. */
} Watch;

enum {
    MOST_LATE_CODES = 64,
};

static Dossier *find_dossier(const Survey *survey, const Code *code) {
    Dossier *dossier = survey->dossiers;
    while (dossier != NULL && dossier->code != code) {
        dossier = dossier->next;
    }
    return dossier;
}

static Dossier *add_dossier(Survey *survey, const Image *image, const Code *code) {
    Dossier *dossier = calloc(1, sizeof(Dossier) + code->count * sizeof(Sighting));
    if (dossier != NULL) {
        *dossier = (Dossier){survey->dossiers, image, code};
        survey->dossiers = dossier;
    }
    return dossier;
}

static bool lasts(const Survey *survey, const Image *image) {
    const Outline *linked = survey->program->outline;
    return survey->is_private || image == survey->program ||
           (linked != NULL && image->outline != NULL && image->outline->linkage == linked->linkage);
}

static void locate(Watch *watch) {
    if (watch->code == NULL || !code_contains(watch->code, watch->instance->pc)) {
        Place place = late_current_place(watch->instance);
        watch->code = late_code(place);
        watch->dossier = find_dossier(watch->survey, watch->code);
        if (watch->dossier == NULL && place.late == NULL && lasts(watch->survey, place.image)) {
            watch->dossier = add_dossier(watch->survey, place.image, watch->code);
        }
    }
}

/* Late code comes and goes. Some that is seen to loop is given a reference that is never dropped.
 */
static void keep_late_code(Watch *watch) {
    Survey *survey = watch->survey;
    Place place = late_current_place(watch->instance);
    if (survey->is_private && place.late != NULL && survey->late_count < MOST_LATE_CODES &&
        find_dossier(survey, &place.late->code) == NULL) {
        survey->late_count++;
        ((Late *)place.late)->references++;
        watch->dossier = add_dossier(survey, place.image, &place.late->code);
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

/* The magnitude of an inline number that has a few places or none, and how many. */
static bool is_plain_number(Value value, double *magnitude, int *places) {
    *places = value_is_decimal(value) ? -value_exponent(value) : 0;
    *magnitude = __builtin_fabs(
        (double)(value_is_decimal(value) ? value_coefficient(value) : value_integer(value)));
    return (value_is_decimal(value) || value_is_integer(value)) && *places >= 0 &&
           *places <= SURVEY_MOST_PLACES;
}

/* Roughly whether an operator has a decimal to work on, and will have nothing to round. */
static bool looks_exact(const Instance *instance, Value left, Value right, bool is_product) {
    double one = 0;
    double other = 0;
    int one_places = 0;
    int other_places = 0;
    if (!is_plain_number(left, &one, &one_places) ||
        !is_plain_number(right, &other, &other_places) || one_places + other_places == 0) {
        return false;
    }
    int places = one_places > other_places ? one_places : other_places;
    double sum = one * (double)text_powers_of_ten[places - one_places] +
                 other * (double)text_powers_of_ten[places - other_places];
    return (is_product ? one * other : sum) <=
           (double)size_min(instance->whole_limit, VALUE_COEFFICIENT_MAX);
}

static void note_numbers(const Instance *instance, const Op *op, Action action, Sighting *seen) {
    Form form;
    Action family = code_family(action, &form);
    Value left = form == FORM_IR ? value_from_integer(op->b) : operand(instance, op, op->b);
    Value right = form == FORM_RI ? value_from_integer(op->c) : operand(instance, op, op->c);
    if (family < DO_QUOTIENT || family > DO_DIVIDE) {
        seen->exact += looks_exact(instance, left, right, family == DO_MULTIPLY);
    } else if (value_is_integer(left) && value_is_integer(right) &&
               value_integer(left | right) < 0) {
        seen->marks |= SEEN_NEGATIVE;
    }
}

static void note_operands(const Instance *instance, const Op *op, Action action, Sighting *seen) {
    if ((action >= DO_ADD && action <= DO_DIVIDE) ||
        (action >= DO_IF_LESS && action <= DO_IF_AT_LEAST_IR)) {
        note_numbers(instance, op, action, seen);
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
    case DO_COMPARE:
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
    case DO_CALL_PROCEDURE:
    case DO_CALL_SHARED:
        seen->window = (uint32_t)frames_window(instance->registers)->size;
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
    seen->serial = watch->survey->serial;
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
    while (*watch->length > 0 && instance->pc != NULL) {
        if ((attend_flags(instance) & ATTENTION_HEAT) || stops_is_covered(instance, instance->pc)) {
            return;
        }
        --*watch->length;
        locate(watch);
        Action action = watch->code->actions[instance->pc - watch->code->ops];
        StrideKind kind = STRIDE_ON;
        if (watch->dossier != NULL) {
            kind = sight(watch, action);
        } else {
            const Op *op = instance->pc;
            Stride stride = steps_stepper(action)(instance, op);
            instance->pc = steps_next(stride);
            kind = steps_kind(stride);
            if (kind == STRIDE_ON && instance->pc <= op && instance->pc >= watch->code->ops) {
                keep_late_code(watch);
            }
        }
        if (kind >= STRIDE_ATTEND) {
            watch->code = NULL;
            attend_duties(instance);
        }
    }
}

Unwind survey_run(Survey *survey, Instance *instance, size_t *length) {
    return fault_protect(&instance->runtime.fault, run, &(Watch){survey, instance, length});
}

void survey_note_failure(Survey *survey, Instance *instance, uint32_t allowed) {
    Watch watch = {survey, instance};
    locate(&watch);
    Sighting *seen = watch.dossier != NULL ? survey_sighting(watch.dossier, instance->pc) : NULL;
    if (seen != NULL && seen->count > 0 && ++seen->failures > allowed) {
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
        for (size_t index = 0; index < dossier->code->count; index++) {
            free(dossier->sightings[index].destinations);
        }
        free(dossier);
    }
}
