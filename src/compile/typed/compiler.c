/* Names, the table of declarations, and errors. Both tables are open-addressed, and at most half
 * full. */
#include "base/nesting.h"
#include "compile/typed/model.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    FIRST_NAME_SLOTS = 256,
    FIRST_ENTRY_SLOTS = 64,
};

void compiler_init(Compiler *compiler, const Heap *like) {
    *compiler = (Compiler){0};
    heap_init(&compiler->heap, like->fault, like->limit - like->used);
}

Text compiler_keep(Compiler *compiler, Text text) {
    char *copy = heap_allocate(&compiler->heap, text.length + 1);
    *text_copy(copy, text) = '\0';
    return (Text){copy, text.length};
}

static void grow_names(Compiler *compiler) {
    size_t slots = size_max(compiler->name_slots * 4, FIRST_NAME_SLOTS);
    Name **names = heap_allocate_zeroed(&compiler->heap, slots * sizeof(Name *));
    for (size_t old = 0; old < compiler->name_slots; old++) {
        Name *name = compiler->names[old];
        if (name != NULL) {
            size_t index = name->hash & (slots - 1);
            while (names[index] != NULL) {
                index = (index + 1) & (slots - 1);
            }
            names[index] = name;
        }
    }
    heap_free(&compiler->heap, (void *)compiler->names, compiler->name_slots * sizeof(Name *));
    compiler->names = names;
    compiler->name_slots = slots;
}

Name *compiler_name(Compiler *compiler, Text text) {
    if (compiler->name_count * 2 >= compiler->name_slots) {
        grow_names(compiler);
    }
    VECTOR_RESERVE(&compiler->heap, &compiler->spelling, text.length + 1);
    for (size_t index = 0; index < text.length; index++) {
        compiler->spelling.items[index] = text_lower(text.bytes[index]);
    }
    text.bytes = compiler->spelling.items;
    uint32_t hash = (uint32_t)text_hash(text, (uintptr_t)compiler);
    for (size_t index = hash;; index++) {
        Name **slot = &compiler->names[index & (compiler->name_slots - 1)];
        if (*slot == NULL) {
            *slot = COMPILER_NEW(compiler, Name);
            **slot = (Name){compiler_keep(compiler, text), hash};
            compiler->name_count++;
            return *slot;
        }
        if ((*slot)->hash == hash && text_equal((*slot)->text, text)) {
            return *slot;
        }
    }
}

Name *compiler_format(Compiler *compiler, const char *format, ...) {
    Bytes *spelling = &compiler->spelling;
    for (;;) {
        va_list arguments;
        va_start(arguments, format);
        size_t length = (size_t)vsnprintf(spelling->items, spelling->capacity, format, arguments);
        va_end(arguments);
        if (length < spelling->capacity) {
            return compiler_name(compiler, (Text){spelling->items, length});
        }
        VECTOR_RESERVE(&compiler->heap, spelling, length + 1);
    }
}

Name *compiler_hidden_name(Compiler *compiler) {
    Name *name = COMPILER_NEW(compiler, Name);
    name->text = text_of("#");
    return name;
}

static Entry *find_entry(const Compiler *compiler, const void *owner, const Name *name) {
    size_t index = name->hash + (size_t)((uintptr_t)owner * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    for (;; index++) {
        Entry *entry = &compiler->entries[index & (compiler->entry_slots - 1)];
        if (entry->name == NULL || (entry->name == name && entry->owner == owner)) {
            return entry;
        }
    }
}

void *compiler_find(const Compiler *compiler, const void *owner, const Name *name) {
    return compiler->entry_count > 0 ? find_entry(compiler, owner, name)->meaning : NULL;
}

static void grow_entries(Compiler *compiler) {
    Entry *old = compiler->entries;
    size_t old_slots = compiler->entry_slots;
    size_t slots = size_max(old_slots * 2, FIRST_ENTRY_SLOTS);
    compiler->entries = heap_allocate_zeroed(&compiler->heap, slots * sizeof(Entry));
    compiler->entry_slots = slots;
    for (size_t index = 0; index < old_slots; index++) {
        if (old[index].name != NULL) {
            *find_entry(compiler, old[index].owner, old[index].name) = old[index];
        }
    }
    heap_free(&compiler->heap, old, old_slots * sizeof(Entry));
}

void compiler_define(Compiler *compiler, const void *owner, const Name *name, void *meaning) {
    if (compiler->entry_count * 2 >= compiler->entry_slots) {
        grow_entries(compiler);
    }
    Entry *entry = find_entry(compiler, owner, name);
    compiler->entry_count += entry->name == NULL;
    *entry = (Entry){owner, name, meaning};
}

noreturn void compiler_refuse(const Unit *unit, uint32_t offset, const char *format, ...) {
    char description[FAULT_INSERT_LIMIT];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(description, sizeof description, format, arguments);
    va_end(arguments);

    Compiler *compiler = unit->compiler;
    Fault *fault = compiler->heap.fault;
    Text inserts[FAULT_MAX_INSERTS] = {text_of(description)};
    if (unit != compiler->units.items[0]) {
        Text file = unit->is_library ? unit->member_name : unit->path;
        size_t length = size_min(file.length, FAULT_INSERT_LIMIT);
        inserts[1] = (Text){text_end(file) - length, length};
    }
    fault_describe(fault, ERROR(92, 1), inserts);
    fault->source_offset = offset;
    compiler->rejected = unit;
    fault_unwind(fault, UNWIND_ERROR);
}

void compiler_check_stack(const Unit *unit, uint32_t offset) {
    const char *problem = nesting_problem(unit->compiler->deepest);
    if (problem != NULL) {
        compiler_refuse(unit, offset, "this is nested %s", problem);
    }
}

void compiler_descend(const Unit *unit, uint32_t offset) {
    Compiler *compiler = unit->compiler;
    compiler->deepest = (unsigned)size_max(compiler->deepest, ++compiler->depth);
    compiler_check_stack(unit, offset);
}
