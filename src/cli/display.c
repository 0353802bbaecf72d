/* Spelling types and values for the debugger. */
#include "cli/display.h"

#include "admit/typed/names.h"
#include "builtins/typed/primitive.h"
#include "module/context.h"
#include "vm/typed/objects.h"
#include "vm/typed/references.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_VALUES = 200, /* On a line. This also ends a cycle of references. */
    DEEPEST = 6,
    LONGEST_INNER_TEXT = 200,
};

typedef struct {
    Instance *instance;
    size_t budget;
} Display;

static void put(Text text) {
    (void)fwrite(text.bytes, 1, text.length, stdout);
}

/* Types */

static void put_class(Runtime *runtime, const Class *class) {
    putchar('.');
    put(class != NULL ? names_plain(TEXT(runtime, class->name), &(RoutineName){{0}})
                      : text_of("object"));
}

static void put_bounds(const Type *array, bool is_only) {
    if (array->low != 1) {
        printf("%" PRId64 " to ", array->low);
    }
    if (array->high != TYPES_UNBOUNDED) {
        printf("%" PRId64, array->high);
    } else if (array->low != 1 || !is_only) {
        putchar('*');
    }
}

static void put_type(Runtime *runtime, const Type *type) {
    static const char *const names[] = {
        [TYPE_INT] = ".int",       [TYPE_FLOAT] = ".float",         [TYPE_BOOLEAN] = ".boolean",
        [TYPE_STRING] = ".string", [TYPE_DECIMAL] = ".decimal",     [TYPE_REFERENCE] = "reference ",
        [TYPE_SHARED] = "shared ", [TYPE_PROCEDURE] = ".procedure", [TYPE_BINARY] = ".binary",
    };
    const Type *element = type;
    while (element->kind == TYPE_ARRAY) {
        element = element->inner;
    }
    if (element->kind == TYPE_OBJECT) {
        put_class(runtime, element->class);
    } else {
        put(text_of(names[element->kind]));
    }
    if (types_can_follow(element->kind)) {
        put_type(runtime, element->inner);
    }
    for (const Type *array = type; array != element; array = array->inner) {
        put(text_of(array == type ? "[" : ", "));
        put_bounds(array, type->inner == element);
        put(text_of(array->inner == element ? "]" : ""));
    }
}

/* Values */

Value display_scalar(Runtime *runtime, Local local) {
    Value word = locals_read(local);
    if (local.type->kind == TYPE_FLOAT) {
        return primitive_vm_string_of_float(runtime, (Value[]){CONTEXT_DEFAULT, word});
    }
    return outline_is_counted(local.type) ? value_retain(word)
                                          : primitive_vm_string_of_int(runtime, &word);
}

static void put_quoted(Text text, bool is_binary, size_t limit) {
    putchar('\'');
    for (size_t index = 0; index < size_min(text.length, limit); index++) {
        if (is_binary) {
            printf("%02x", (unsigned char)text.bytes[index]);
        } else {
            put(text.bytes[index] == '\'' ? text_of("''") : (Text){&text.bytes[index], 1});
        }
    }
    printf("'%s%s", is_binary ? "x" : "", text.length > limit ? "..." : "");
}

static void put_value(Display *display, Local local, unsigned depth);

/* False if there is no room for the `count` that are left. */
static bool begin_item(Display *display, size_t index, size_t count, unsigned depth) {
    put(text_of(index > 0 ? ", " : ""));
    if (display->budget == 0 || depth >= DEEPEST) {
        printf("... %zu more", count - index);
        return false;
    }
    display->budget--;
    return true;
}

static void put_array(Display *display, Local array, unsigned depth) {
    size_t count = aggregate_count(*array.slot);
    putchar('[');
    for (size_t index = 0; index < count && begin_item(display, index, count, depth); index++) {
        Value *slot = loans_element(aggregate_array(*array.slot), index,
                                    array.type->inner->kind == TYPE_BOOLEAN);
        put_value(display, (Local){slot, array.type->inner}, depth + 1);
    }
    putchar(']');
}

static const Image *image_of_class(const Linkage *linkage, const Class *class) {
    for (const Outline *const *outline = linkage->outlines.items;; outline++) {
        size_t count = (*outline)->classes.count;
        if (count > 0 && (*outline)->classes.items[count - 1]->number >= class->number) {
            return (*outline)->image;
        }
    }
}

/* The attributes come in the order of their declarations. */
static void put_object(Display *display, Value object, unsigned depth) {
    Runtime *runtime = &display->instance->runtime;
    const Class *class = object != 0 ? objects_class(object) : NULL;
    if (class == NULL || class->real != class) {
        put(text_of("not initialised"));
        return;
    }
    const Image *image = image_of_class(display->instance->typed.linkage, class);
    const Instruction *declared =
        &image->module.code.items[class->position + 1 + class->interfaces.count];
    size_t count = class->layout.field_count;
    put_class(runtime, class);
    putchar('(');
    for (size_t index = 0; index < count && begin_item(display, index, count, depth); index++) {
        const Variable *attribute = VALUE_POINTER(
            *table_find(runtime, &class->attributes, image->strings[declared[index].a]));
        put(module_string(&image->module, declared[index].a));
        put(text_of(" = "));
        put_value(display,
                  (Local){&aggregate_record(object)->fields[attribute->index], attribute->type},
                  depth + 1);
    }
    putchar(')');
}

static void put_value(Display *display, Local local, unsigned depth) {
    Runtime *runtime = &display->instance->runtime;
    size_t limit = depth > 0 ? LONGEST_INNER_TEXT : SIZE_MAX;
    bool is_shared;
    switch (local.type->kind) {
    case TYPE_STRING:
        put_quoted(TEXT(runtime, *local.slot), false, limit);
        break;
    case TYPE_BINARY:
        put_quoted(aggregate_text(*local.slot), true, LONGEST_INNER_TEXT);
        break;
    case TYPE_ARRAY:
        put_array(display, local, depth);
        break;
    case TYPE_OBJECT:
        put_object(display, *local.slot, depth);
        break;
    case TYPE_PROCEDURE:
        put(*local.slot != 0 ? names_of_routine(outline_closure(aggregate_record(*local.slot)),
                                                &(RoutineName){{0}})
                             : text_of("not set"));
        break;
    case TYPE_REFERENCE:
    case TYPE_SHARED:
        local.slot = references_resolve(display->instance, *local.slot, false, &is_shared);
        if (local.slot == NULL) {
            put(text_of("invalid"));
            break;
        }
        put(text_of(local.type->kind == TYPE_SHARED ? "shared " : "reference "));
        put_value(display, (Local){local.slot, local.type->inner}, depth);
        break;
    default: {
        Value text = display_scalar(runtime, local);
        put(TEXT(runtime, text));
        value_release(runtime, text);
    }
    }
}

void display_local(Instance *instance, Text name, Local local) {
    put(name);
    put(text_of(": "));
    put_type(&instance->runtime, local.type);
    put(text_of(local.is_unset ? ", not set yet" : " = "));
    if (!local.is_unset) {
        put_value(&(Display){instance, MOST_VALUES}, local, 0);
    }
    putchar('\n');
}
