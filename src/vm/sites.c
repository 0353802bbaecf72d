/* Keeping and finding resolutions. The table is open-addressed and at most a quarter full, so most
 * searches end at their first slot. Those that run off the end use slots beyond the last home. */
#include "vm/sites.h"

#include "value/string.h"

enum {
    FEWEST_BITS = 4,
    MOST_BITS = 14,
    HOMES_FOR_EACH = 4,
    MOST_BYTES = 1 << 20,
};

static size_t capacity_of(const Sites *sites) {
    return (UINT64_C(1) << (64 - sites->shift)) / HOMES_FOR_EACH;
}

/* A search from the last home can pass over all that there are, and must then find a vacancy. */
static size_t slot_count(const Sites *sites) {
    return (HOMES_FOR_EACH + 1) * capacity_of(sites);
}

static size_t resolution_size(size_t exposed_count) {
    return sizeof(Resolution) + exposed_count * sizeof(int32_t);
}

/* The slot that has the resolution, or the vacant one where it would be. */
static Resolution **slot_for(Runtime *runtime, const Sites *sites, const Op *site, Value name) {
    bool is_counted = value_is_counted(name);
    Resolution **slot = sites_home(sites, site, is_counted ? string_hash(runtime, name) : name);
    for (; *slot != NULL; slot++) {
        Value known = (*slot)->name;
        if ((*slot)->site == site &&
            (known == name || (is_counted && value_is_counted(known) &&
                               text_equal(TEXT(runtime, known), TEXT(runtime, name))))) {
            break;
        }
    }
    return slot;
}

const Resolution *sites_search(Instance *instance, const Op *site, Value name) {
    return *slot_for(&instance->runtime, &instance->sites, site, name);
}

void sites_forget(Instance *instance) {
    Runtime *runtime = &instance->runtime;
    Sites *sites = &instance->sites;
    if (sites->slots == NULL) {
        return;
    }
    for (size_t index = 0; index < slot_count(sites); index++) {
        Resolution *resolution = sites->slots[index];
        if (resolution != NULL) {
            value_release(runtime, resolution->name);
            heap_free(&runtime->heap, resolution, resolution_size(resolution->exposed_count));
        }
    }
    heap_free(&runtime->heap, (void *)sites->slots, slot_count(sites) * sizeof(Resolution *));
    *sites = (Sites){0};
}

static Sites with_new_slots(Runtime *runtime, Sites sites, uint32_t shift) {
    sites.shift = shift;
    sites.slots = (Resolution **)heap_allocate_zeroed(&runtime->heap,
                                                      slot_count(&sites) * sizeof(Resolution *));
    return sites;
}

static void grow(Runtime *runtime, Sites *sites) {
    Sites grown = with_new_slots(runtime, *sites, sites->shift - 1);
    for (size_t index = 0; index < slot_count(sites); index++) {
        Resolution *resolution = sites->slots[index];
        if (resolution != NULL) {
            *slot_for(runtime, &grown, resolution->site, resolution->name) = resolution;
        }
    }
    heap_free(&runtime->heap, (void *)sites->slots, slot_count(sites) * sizeof(Resolution *));
    *sites = grown;
}

static void make_room(Instance *instance) {
    Sites *sites = &instance->sites;
    bool is_full = sites->slots != NULL && sites->count == capacity_of(sites);
    if ((is_full && sites->shift == 64 - MOST_BITS) ||
        sites->bytes > heap_share(&instance->runtime.heap, MOST_BYTES)) {
        sites_forget(instance);
    }
    if (sites->slots == NULL) {
        *sites = with_new_slots(&instance->runtime, *sites, 64 - FEWEST_BITS);
    } else if (is_full) {
        grow(&instance->runtime, sites);
    }
}

static bool is_wanted(Instance *instance, Value name) {
    const Frame *frame = instance->frame;
    const Image *image = frames_scope(instance)->image;
    if (instance->is_traced || image->outline != NULL ||
        ((frame->flags & FRAME_LATE) &&
         (frame->late->text != VALUE_NONE || frame->late->is_traced))) {
        return false;
    }
    return sites_find(instance, instance->pc, name) == NULL;
}

/* A counted name is copied, so that the program's own string is neither shared nor kept. */
static void keep(Instance *instance, Value name, const Resolution *resolution) {
    Runtime *runtime = &instance->runtime;
    Sites *sites = &instance->sites;
    make_room(instance);
    size_t size = resolution_size(resolution->exposed_count);
    Resolution *kept = heap_allocate(&runtime->heap, size);
    *kept = *resolution;
    kept->site = instance->pc;
    for (uint32_t index = 0; index < kept->exposed_count; index++) {
        Layout *layout = &late_extension(instance, frames_scope(instance))->layout;
        int32_t offset = layout_bind(runtime, layout, kept->scope->layout.names.items[index]);
        kept->exposed[index] = offset;
        kept->size = (uint32_t)size_max(kept->size, heap_round((size_t)offset + sizeof(Value)));
    }
    kept->name = value_is_counted(name) ? string_from_text(runtime, TEXT(runtime, name)) : name;
    *slot_for(runtime, sites, kept->site, kept->name) = kept;
    sites->count++;
    sites->bytes += size;
}

void sites_note_label(Instance *instance, Value name, const Label *label) {
    const Scope *caller = frames_scope(instance);
    const Segment *segment = image_segment_at(caller->image, label->position);
    if (label->trace_only || !is_wanted(instance, name) ||
        (segment->scope == NULL && !(code_list(instance->pc)[0] & CALL_LISTS_WORK))) {
        return;
    }
    Resolution resolution = {.sigl = LAYOUT_ABSENT, .line = late_current_line(instance)};
    if (segment->scope != NULL) {
        resolution.kind = RESOLVED_PROCEDURE;
        resolution.scope = segment->scope;
        resolution.exposed_count = segment->scope->exposed_count;
    } else {
        resolution.kind = RESOLVED_SHARED;
        resolution.entry = late_entry(instance, segment, &resolution.late);
        resolution.size = resolution.late != NULL ? resolution.late->size : 0;
    }
    if (caller->image->abilities & MAY_READ_CALL_STATE) {
        resolution.sigl = layout_find(&instance->runtime, &late_extension(instance, caller)->layout,
                                      string_inline(text_of("SIGL")));
    }
    keep(instance, name, &resolution);
}

void sites_note_external(Instance *instance, Value name, const Scope *routine) {
    if (is_wanted(instance, name)) {
        keep(instance, name, &(Resolution){.kind = RESOLVED_EXTERNAL, .scope = routine});
    }
}

void sites_note_builtin(Instance *instance, Value name, Builtin builtin) {
    if (is_wanted(instance, name)) {
        keep(instance, name, &(Resolution){.kind = RESOLVED_BUILTIN, .builtin = builtin});
    }
}
