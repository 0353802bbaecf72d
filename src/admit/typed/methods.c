/* Building method tables. */
#include "admit/typed/methods.h"

enum {
    MOST_ROWS = 1 << 24,
};

static bool have_one_signature(const Routine *one, const Routine *other) {
    if (one->parameter_count != other->parameter_count ||
        !outline_are_alike(one->result, other->result)) {
        return false;
    }
    for (uint32_t index = 0; index < one->parameter_count; index++) {
        if (!outline_are_passed_alike(&one->registers[index], &other->registers[index])) {
            return false;
        }
    }
    return true;
}

static const Routine *resolve(Runtime *home, const Outline *outline, const Class *class,
                              const Routine *declaration) {
    const Value *own = table_find(home, &class->members, declaration->bare_name);
    const Routine *target = own != NULL ? VALUE_POINTER(*own) : declaration;
    if (target->kind == ROUTINE_ABSTRACT) {
        outline_refuse(home, outline, class->position,
                       "class that lacks a method of its interface");
    }
    if (!have_one_signature(target, declaration)) {
        outline_refuse(home, outline, target->header, "method that differs from its declaration");
    }
    return target;
}

static size_t count_rows(const Class *class) {
    size_t count = 0;
    for (size_t index = 0; index < class->interfaces.count; index++) {
        count += class->interfaces.items[index]->routines.count;
    }
    return count;
}

static void fill_rows(Runtime *home, const Outline *outline, Class *class, Method *rows) {
    Heading heading = {class->layout, class,
                       class->interfaces.count > 0 ? class->interfaces.items[0] : NULL,
                       class->number};
    class->heading = memcpy(rows++, &heading, sizeof heading);
    class->methods = rows;
    aggregate_record(class->prototype)->layout = &class->heading->layout;
    for (size_t index = 0; index < class->interfaces.count; index++) {
        const Class *interface = class->interfaces.items[index];
        for (size_t ordinal = 0; ordinal < interface->routines.count; ordinal++) {
            const Routine *declaration = interface->routines.items[ordinal];
            rows[class->method_count++] =
                (Method){declaration, resolve(home, outline, class, declaration)};
        }
    }
}

static void list_implementer(Runtime *home, MethodTable *table, const Class *class) {
    for (size_t index = 0; !class->is_interface && index < class->interfaces.count; index++) {
        Value key = VALUE_FROM_POINTER(class->interfaces.items[index]);
        const Value *place = table_find(home, &table->implementers, key);
        if (place == NULL) {
            void *none = heap_allocate_zeroed(&home->heap, sizeof(Implementers));
            place = table_add(home, &table->implementers, key, VALUE_FROM_POINTER(none));
        }
        Implementers *listed = VALUE_POINTER(*place);
        if (listed->count == 0 || VECTOR_LAST(listed) != class) {
            VECTOR_PUSH(&home->heap, listed, class);
        }
    }
}

MethodTable methods_build(Runtime *home, Outline *const *outlines, size_t count) {
    size_t class_count = 0;
    size_t row_count = 0;
    for (size_t index = 0; index < count; index++) {
        for (size_t own = 0; own < outlines[index]->classes.count; own++, class_count++) {
            const Class *class = outlines[index]->classes.items[own];
            row_count += 1 + count_rows(class);
            if (row_count > MOST_ROWS) {
                outline_refuse(home, outlines[index], class->position,
                               "too many methods: the limit is 16777216 in all");
            }
        }
    }
    MethodTable table = {
        .classes = (const Class **)heap_allocate(&home->heap, (class_count + 1) * sizeof(Class *)),
        .offsets = heap_allocate_zeroed(&home->heap, (class_count + 1) * sizeof(uint32_t)),
        .methods = heap_allocate(&home->heap, (row_count + 1) * sizeof(Method)),
    };
    for (size_t index = 0; index < count; index++) {
        for (size_t own = 0; own < outlines[index]->classes.count; own++) {
            Class *class = outlines[index]->classes.items[own];
            uint32_t offset = table.offsets[table.class_count];
            fill_rows(home, outlines[index], class, table.methods + offset);
            list_implementer(home, &table, class);
            table.classes[table.class_count++] = class;
            table.offsets[table.class_count] = offset + 1 + class->method_count;
        }
    }
    return table;
}

void methods_bind(const MethodTable *table) {
    for (uint32_t index = 0; index < table->class_count; index++) {
        for (uint32_t offset = table->offsets[index] + 1; offset < table->offsets[index + 1];
             offset++) {
            Method *row = &table->methods[offset];
            row->entry = row->target->entry;
            row->reach = row->target->reach;
        }
    }
}
