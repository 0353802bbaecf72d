/* Admitting typed modules, in stages that each go over all of them, since they may be cyclic. */
#include "admit/typed/linkage.h"

#include "admit/typed/lower.h"
#include "admit/typed/methods.h"
#include "admit/typed/rules.h"
#include "value/string.h"

Linkage *linkage_create(Runtime *home, const Linkage *base) {
    Heap *heap = &home->heap;
    Linkage *linkage = heap_allocate_zeroed(heap, sizeof(Linkage));
    if (base == NULL) {
        return linkage;
    }
    linkage->base = base;
    linkage->class_count = base->class_count;
    linkage->has_handlers = base->has_handlers;
    for (size_t index = 0; index < base->outlines.count; index++) {
        VECTOR_PUSH(heap, &linkage->outlines, base->outlines.items[index]);
    }
    for (size_t index = 0; index < base->globals.count; index++) {
        VECTOR_PUSH(heap, &linkage->globals, base->globals.items[index]);
    }
    for (size_t index = 0; index < base->tables.count; index++) {
        VECTOR_PUSH(heap, &linkage->tables, base->tables.items[index]);
    }
    return linkage;
}

const void *linkage_find(Runtime *runtime, const Linkage *linkage, NameKind kind, Value name) {
    for (; linkage != NULL; linkage = linkage->base) {
        const Value *place = table_find(runtime, &linkage->names[kind], name);
        if (place != NULL) {
            return VALUE_POINTER(*place);
        }
    }
    return NULL;
}

void linkage_publish(Runtime *home, Linkage *linkage, NameKind kind, Value name,
                     const void *meaning) {
    if (linkage_find(home, linkage, kind, name) == NULL) {
        table_add(home, &linkage->names[kind], name, VALUE_FROM_POINTER(meaning));
    }
}

const Linkage *linkage_merge(Runtime *home, Linkage *linkage) {
    Linkage *base = (Linkage *)linkage->base;
    for (NameKind kind = 0; kind < NAME_KIND_COUNT; kind++) {
        const Table *names = &linkage->names[kind];
        for (size_t index = 0; index < names->size; index++) {
            TableEntry entry = names->entries[index];
            if (entry.key != VALUE_NONE) {
                linkage_publish(home, base, kind, entry.key, VALUE_POINTER(entry.value));
            }
        }
    }
    for (NameKind kind = 0; kind < NAME_KIND_COUNT; kind++) {
        table_destroy(home, &linkage->names[kind]);
        linkage->names[kind] = base->names[kind];
    }
    VECTOR_FREE(&home->heap, &base->outlines);
    VECTOR_FREE(&home->heap, &base->globals);
    VECTOR_FREE(&home->heap, &base->tables);
    linkage->base = base->base;
    *base = *linkage;
    *linkage = (Linkage){.base = base}; /* Its outlines still look names up through it. */
    return base;
}

uint32_t linkage_add_global(Runtime *home, Linkage *linkage, const Type *type) {
    VECTOR_PUSH(&home->heap, &linkage->globals, outline_starting_value(type));
    return (uint32_t)linkage->globals.count - 1;
}

const Image *linkage_image(const Linkage *linkage, const Member *member) {
    for (size_t index = 0; linkage != NULL && index < linkage->outlines.count; index++) {
        if (bundle_are_same(linkage->outlines.items[index]->member, member)) {
            return linkage->outlines.items[index]->image;
        }
    }
    return NULL;
}

static Outline *add_outline(Runtime *home, Linkage *linkage, const Bundle *bundle, size_t index,
                            Text path, Target target) {
    const Member *member = &bundle->items[index];
    char buffer[BUNDLE_FULL_NAME_LIMIT];
    Module shared = member->module;
    Outline *outline = heap_allocate_zeroed(&home->heap, sizeof(Outline));
    outline->image =
        image_create(home, &shared, bundle_full_name(bundle, index, path, buffer), target);
    outline->image->outline = outline;
    outline->linkage = linkage;
    outline->member = member;
    outline->is_library = memmem(member->name.items, member->name.count, "..", 2) != NULL;
    VECTOR_PUSH(&home->heap, &linkage->outlines, outline);
    outline->number = (uint32_t)linkage->outlines.count;
    return outline;
}

void linkage_admit(Runtime *home, Linkage *linkage, const Bundle *bundle, Text path,
                   Target target) {
    VECTOR(Outline *) added = {0};
    for (size_t index = 0; index < bundle->count; index++) {
        const Member *member = &bundle->items[index];
        if (module_is_typed(&member->module) && linkage_image(linkage->base, member) == NULL) {
            VECTOR_PUSH(&home->heap, &added,
                        add_outline(home, linkage, bundle, index, path, target));
        }
    }
    for (size_t index = 0; index < added.count; index++) {
        outline_declare_classes(home, linkage, added.items[index]);
    }
    for (size_t index = 0; index < added.count; index++) {
        outline_declare_members(home, linkage, added.items[index]);
    }
    VECTOR_PUSH(&home->heap, &linkage->tables, methods_build(home, added.items, added.count));
    for (size_t index = 0; index < added.count; index++) {
        rules_check(home, added.items[index]);
        lower_find_getters(home, added.items[index]);
    }
    for (size_t index = 0; index < added.count; index++) {
        lower_outline(home, added.items[index]);
    }
    for (size_t index = 0; index < added.count; index++) {
        lower_bind_calls(added.items[index]);
    }
    methods_bind(&VECTOR_LAST(&linkage->tables));
    VECTOR_FREE(&home->heap, &added);
}

const Image *linkage_admit_program(Runtime *home, const Bundle *bundle, Text path, Target target) {
    Module shared = bundle->items[0].module;
    if (!module_is_typed(&shared)) {
        return image_admit(home, &shared, path, target);
    }
    Linkage *linkage = linkage_create(home, NULL);
    linkage_admit(home, linkage, bundle, path, target);
    return linkage->outlines.items[0]->image;
}

const Outline *linkage_outline_at(const Linkage *linkage, const Op *pc) {
    for (size_t index = 0; index < linkage->outlines.count; index++) {
        if (code_contains(&linkage->outlines.items[index]->image->code, pc)) {
            return linkage->outlines.items[index];
        }
    }
    return NULL;
}

const Routine *linkage_routine_at(const Linkage *linkage, const Op *pc) {
    const Outline *outline = linkage_outline_at(linkage, pc);
    return outline_routine_at(outline, code_position(&outline->image->code, pc));
}
