/* Making, keeping and entering late code. */
#include "vm/late.h"

#include "admit/translate.h"
#include "admit/typed/linkage.h"
#include "admit/verify.h"
#include "compile/classic/classic.h"
#include "value/string.h"
#include "vm/meter.h"
#include "vm/sites.h"
#include "vm/stops.h"

enum {
    MOST_TEXT_BYTES = 256 << 10,
    MOST_SEGMENT_BYTES = 32 << 20, /* In all scopes together. */
    MANY_NAMES = 256,
};

Extension *late_extension(Instance *instance, const Scope *scope) {
    Runtime *runtime = &instance->runtime;
    const Value *known = table_find(runtime, &instance->extensions, VALUE_FROM_POINTER(scope));
    if (known != NULL) {
        return VALUE_POINTER(*known);
    }
    Extension *extension = heap_allocate_zeroed(&runtime->heap, sizeof(Extension));
    extension->layout.base = &scope->layout;
    table_add(runtime, &instance->extensions, VALUE_FROM_POINTER(scope),
              VALUE_FROM_POINTER(extension));
    return extension;
}

static size_t strings_size(const Module *module) {
    return (module->strings.count + 1) * sizeof(Value);
}

static void release(Runtime *runtime, Late *late) {
    if (--late->references > 0) {
        return;
    }
    code_destroy(runtime, &late->code);
    if (late->text == VALUE_NONE) {
        sites_forget(instance_of(runtime));
    } else {
        for (size_t index = 0; index < late->module.strings.count; index++) {
            value_release(runtime, late->strings[index]);
        }
        heap_free(&runtime->heap, late->strings, strings_size(&late->module));
        module_destroy(&runtime->heap, &late->module);
        value_release(runtime, late->text);
    }
    heap_free(&runtime->heap, late, sizeof(Late));
}

/* Code that is running is kept alive by its frame. */
static void forget(Runtime *runtime, Table tables[2]) {
    for (Table *table = tables; table < tables + 2; table++) {
        for (size_t index = 0; index < table->size; index++) {
            if (table->entries[index].value != VALUE_NONE) {
                release(runtime, VALUE_POINTER(table->entries[index].value));
            }
        }
        table_destroy(runtime, table);
    }
}

static bool is_only_activation(const Instance *instance) {
    Value *registers = instance->registers;
    for (const Frame *frame = instance->frame; frame->site != NULL; frame = frames_outer(frame)) {
        registers = frames_outer_registers(frame, registers);
        if (frame->below != 0 && frames_window(registers)->scope == frames_scope(instance)) {
            return false;
        }
    }
    return true;
}

/* A procedure that makes new names on every call would need ever wider windows, so the names are
 * forgotten at a moment when no window has registers for them. */
static Extension *current_extension(Instance *instance) {
    const Window *window = frames_window(instance->registers);
    Extension *extension = late_extension(instance, window->scope);
    if (extension->layout.names.count > MANY_NAMES && window->size == window->scope->size &&
        is_only_activation(instance)) {
        forget(&instance->runtime, extension->segments);
        forget(&instance->runtime, extension->texts);
        extension->text_bytes = 0;
        layout_clear(&instance->runtime, &extension->layout);
        sites_forget(instance);
        instance->epoch++;
    }
    return extension;
}

Layout *late_layout(Instance *instance) {
    return &current_extension(instance)->layout;
}

static Late *translate(Instance *instance, Extension *extension, LateSource source, Late late) {
    source.scope = frames_scope(instance);
    source.layout = &extension->layout;
    source.traced = late.is_traced = instance->is_traced;
    translate_late(&instance->runtime, &source, &late.code);
    if (instance->stops != NULL && source.segment != NULL) {
        stops_cover(instance, source.scope->image, &late.code);
    }
    late.serial = ++instance->late_count;
    late.references = 1;
    late.size = layout_size(&extension->layout);
    return memcpy(heap_allocate(&instance->runtime.heap, sizeof(Late)), &late, sizeof late);
}

static void forget_all_segments(Instance *instance) {
    for (size_t index = 0; index < instance->extensions.size; index++) {
        Value extension = instance->extensions.entries[index].value;
        if (extension != VALUE_NONE) {
            forget(&instance->runtime, ((Extension *)VALUE_POINTER(extension))->segments);
        }
    }
    instance->late_segment_bytes = 0;
}

static Late *for_segment(Instance *instance, const Segment *segment) {
    const Image *image = frames_scope(instance)->image;
    Extension *extension = current_extension(instance);
    Table *table = &extension->segments[instance->is_traced];
    Value key = image_segment_key(image, segment);
    const Value *known = table_find(&instance->runtime, table, key);
    if (known == NULL) {
        if (instance->late_segment_bytes >
            heap_share(&instance->runtime.heap, MOST_SEGMENT_BYTES)) {
            forget_all_segments(instance);
        }
        LateSource source = {
            .module = &image->module, .strings = image->strings, .segment = segment};
        Late *late = translate(instance, extension, source, (Late){.text = VALUE_NONE});
        instance->late_segment_bytes += sizeof(Late) + late->code.size;
        known = table_add(&instance->runtime, table, key, VALUE_FROM_POINTER(late));
    }
    return VALUE_POINTER(*known);
}

/* An error leaves the module in the instance, to be reported. */
static Late *compile_text(Instance *instance, Extension *extension, Value text) {
    Runtime *runtime = &instance->runtime;
    Module *module = &instance->rejected;
    module_destroy(&runtime->heap, module);
    value_store(runtime, &instance->rejected_name, VALUE_NONE);
    classic_compile(&runtime->heap, TEXT(runtime, text), SOURCE_INTERPRET, module);
    verify_module(&runtime->heap, module);
    Late late = {.text = value_retain(text), .module = *module};
    *module = (Module){0};
    late.strings = heap_allocate(&runtime->heap, strings_size(&late.module));
    for (uint32_t index = 0; index < late.module.strings.count; index++) {
        late.strings[index] = string_from_text(runtime, module_string(&late.module, index));
    }
    LateSource source = {.module = &late.module, .strings = late.strings};
    return translate(instance, extension, source, late);
}

Late *late_for_text(Instance *instance, Value text) {
    Runtime *runtime = &instance->runtime;
    Extension *extension = current_extension(instance);
    Table *table = &extension->texts[instance->is_traced];
    const Value *known = table_find(runtime, table, text);
    if (known != NULL) {
        return VALUE_POINTER(*known);
    }
    if (extension->text_bytes > heap_share(&runtime->heap, MOST_TEXT_BYTES)) {
        forget(runtime, extension->texts);
        extension->text_bytes = 0;
    }
    Late *late = compile_text(instance, extension, text);
    extension->text_bytes += sizeof(Late) + late->code.size + late->module.source.count;
    table_add(runtime, table, text, VALUE_FROM_POINTER(late));
    return late;
}

void late_leave(Instance *instance) {
    if (instance->frame->flags & FRAME_LATE) {
        instance->frame->flags &= ~FRAME_LATE;
        release(&instance->runtime, instance->frame->late);
    }
}

void late_adopt(Instance *instance, Late *late) {
    frames_widen(instance, late->size);
    late->references++;
    late_leave(instance);
    instance->frame->late = late;
    instance->frame->flags |= FRAME_LATE;
    instance->pc = late->code.ops;
}

/* The image's own translation of the segment in this scope, or null. */
static const Op *image_entry(Runtime *runtime, const Scope *scope, const Segment *segment) {
    const Image *image = scope->image;
    if (segment->scope != NULL || segment == image->segments.items) {
        return scope->entry;
    }
    Value index = table_get(runtime, &scope->entries, image_segment_key(image, segment));
    return index != VALUE_NONE ? &image->code.ops[index] : NULL;
}

const Op *late_entry(Instance *instance, const Segment *segment, Late **late) {
    const Scope *scope = frames_scope(instance);
    const Op *entry = instance->is_traced ? NULL : image_entry(&instance->runtime, scope, segment);
    *late = entry == NULL ? for_segment(instance, segment) : NULL;
    return entry != NULL ? entry : (*late)->code.ops;
}

void late_enter(Instance *instance, uint32_t position) {
    const Segment *segment = image_segment_at(frames_scope(instance)->image, position);
    Late *late;
    const Op *entry = late_entry(instance, segment, &late);
    if (late == NULL) {
        late_leave(instance);
        instance->pc = entry;
        return;
    }
    late_adopt(instance, late);
    if (late->is_traced && position > segment->start) {
        instance->pc = code_at(&late->code, position);
    }
}

void late_follow_trace(Instance *instance) {
    const Frame *frame = instance->frame;
    if (((frame->flags & FRAME_LATE) && frame->late->is_traced) == instance->is_traced) {
        return;
    }
    Place place = late_current_place(instance);
    uint32_t position = late_position(place);
    Late *late = late_is_interpreted(place)
                     ? late_for_text(instance, place.late->text)
                     : for_segment(instance, image_segment_at(place.image, position));
    meter_depart(instance);
    late_adopt(instance, late);
    instance->pc = code_at(&late->code, position);
    meter_arrive(instance);
}

/* An error while a call is being set up finds `pc` still in the code of an outer frame. */
Place late_place(const Instance *instance, const Frame *frame, Value *registers, const Op *pc) {
    for (;; registers = frames_outer_registers(frame, registers), frame = frames_outer(frame)) {
        const Image *image = frames_window(registers)->scope->image;
        const Outline *outline =
            image->outline != NULL ? linkage_outline_at(instance->typed.linkage, pc) : NULL;
        image = outline != NULL ? outline->image : image;
        const Late *late = frame->flags & FRAME_LATE ? frame->late : NULL;
        const Code *code = late != NULL ? &late->code : &image->code;
        if (code_contains(code, pc)) {
            const Module *module =
                late != NULL && late->text != VALUE_NONE ? &late->module : &image->module;
            return (Place){image, late, module, &module->code.items[code_position(code, pc)]};
        }
    }
}

uint32_t late_current_line(const Instance *instance) {
    const Frame *frame = instance->frame;
    Value *registers = instance->registers;
    Place place = late_current_place(instance);
    for (; late_is_interpreted(place); frame = frames_outer(frame)) {
        registers = frames_outer_registers(frame, registers);
        place = late_place(instance, frames_outer(frame), registers, frame->site);
    }
    const Instruction *clause = late_clause(place);
    return clause != NULL ? clause->a : 0;
}
