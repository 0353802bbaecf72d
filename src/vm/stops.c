/* Placing stops. */
#include "vm/stops.h"

#include "admit/typed/linkage.h"
#include "admit/typed/names.h"
#include "vm/late.h"
#include "vm/tier/tier.h"

static bool has_no_work(const Instruction *instruction) {
    return instruction->opcode == OP_CLAUSE || instruction->opcode == OP_LABEL ||
           instruction->opcode == OP_PROCEDURE;
}

/* A stop comes after the exposing of variables. Falling into a segment has the position of its
 * label, but is not yet there. */
static bool takes_no_stop(const Instruction *instructions, const Code *code, size_t index) {
    Action action = code->actions[index];
    return action == DO_EXPOSE || (instructions[code->positions[index]].opcode == OP_CLAUSE &&
                                   (action == DO_JUMP || action == DO_ENTER));
}

/* A typed clause starts with an instruction of its own, unless it shares that of the next. */
static Stretch typed_stretch_at(const Image *image, size_t index) {
    uint32_t last = image->code.positions[index];
    const Routine *routine = outline_routine_at(image->outline, last);
    if (routine == NULL || names_is_glue(routine)) {
        return (Stretch){image, 1, 0, false};
    }
    uint32_t first = (uint32_t)size_max(routine->body, image->code.positions[index - 1] + 1);
    return (Stretch){image, first, last, image->module.code.items[last].opcode == OP_CLAUSE};
}

/* A clause with no work, such as a label, belongs to the first instruction after it. */
static Stretch stretch_at(const Image *image, const Code *code, size_t index) {
    if (image->outline != NULL) {
        return typed_stretch_at(image, index);
    }
    const Module *module = &image->module;
    const Instruction *instructions = module->code.items;
    uint32_t last = code->positions[index];
    const Instruction *clause = module_clause(module, last);
    if (clause == NULL || takes_no_stop(instructions, code, index)) {
        return (Stretch){image, 1, 0, false};
    }
    uint32_t start = (uint32_t)(clause - instructions);
    uint32_t end = last + 1;
    while (end < module->code.count && instructions[end].opcode != OP_CLAUSE) {
        end++;
    }
    uint32_t first = start;
    for (; index > 0 && code->positions[index - 1] - start < end - start &&
           !takes_no_stop(instructions, code, index - 1);
         index--) {
        first = (uint32_t)size_max(first, code->positions[index - 1] + 1);
    }
    if (first > start) {
        return (Stretch){image, first, last, false};
    }
    bool is_traced = code->actions[index] == DO_TRACE_CLAUSE;
    while (!is_traced && first > 0 && has_no_work(&instructions[first - 1])) {
        first--;
    }
    return (Stretch){image, first, last, true};
}

void stops_cover(Instance *instance, const Image *image, const Code *code) {
    const Stops *stops = instance->stops;
    bool is_next_covered = false;
    for (size_t index = code->count; index-- > 0;) {
        bool is_covered =
            stops->wants(stops->context, &code->ops[index], stretch_at(image, code, index));
        code_bind(&code->ops[index], &image->target,
                  is_covered ? DO_BREAK : code_action(code, index, is_next_covered));
        is_next_covered = is_covered;
    }
}

void stops_add_image(Instance *instance, const Image *image) {
    Stops *stops = instance->stops;
    for (size_t index = 0; index < stops->images.count; index++) {
        if (stops->images.items[index] == image) {
            return;
        }
    }
    VECTOR_PUSH(&instance->runtime.heap, &stops->images, image);
    stops_cover(instance, image, &image->code);
}

void stops_add_linkage(Instance *instance) {
    const Linkage *linkage = instance->typed.linkage;
    for (size_t index = 0; linkage != NULL && index < linkage->outlines.count; index++) {
        if (!linkage->outlines.items[index]->is_library) {
            stops_add_image(instance, linkage->outlines.items[index]->image);
        }
    }
}

static void cover_late_code(Instance *instance, const Image *image, const Table *segments) {
    for (size_t index = 0; index < segments->size; index++) {
        if (segments->entries[index].value != VALUE_NONE) {
            const Late *late = VALUE_POINTER(segments->entries[index].value);
            stops_cover(instance, image, &late->code);
        }
    }
}

void stops_refresh(Instance *instance) {
    if (instance->options.tier != NULL) {
        tier_forget(instance->options.tier);
    }
    for (size_t index = 0; index < instance->stops->images.count; index++) {
        const Image *image = instance->stops->images.items[index];
        stops_cover(instance, image, &image->code);
    }
    for (size_t index = 0; index < instance->extensions.size; index++) {
        TableEntry entry = instance->extensions.entries[index];
        if (entry.value != VALUE_NONE) {
            const Scope *scope = VALUE_POINTER(entry.key);
            const Extension *extension = VALUE_POINTER(entry.value);
            cover_late_code(instance, scope->image, &extension->segments[false]);
            cover_late_code(instance, scope->image, &extension->segments[true]);
        }
    }
}

Stretch stops_current_stretch(const Instance *instance) {
    Place place = late_current_place(instance);
    const Code *code = late_code(place);
    return late_is_interpreted(place)
               ? (Stretch){NULL, 1, 0, false}
               : stretch_at(place.image, code, (size_t)(instance->pc - code->ops));
}

Action stops_covered_action(const Instance *instance) {
    const Code *code = late_code(late_current_place(instance));
    return code->actions[instance->pc - code->ops];
}

noreturn void stops_stop(Instance *instance) {
    instance->is_stopped = true;
    fault_unwind(&instance->runtime.fault, UNWIND_PENDING);
}
