/* Typed values. Each that is counted and is no string is one item among the file's objects, and
 * comes after all that it holds. So sharing survives, and an item's type is known by the time that
 * anything asks for it. Only a shared variable comes before its contents, so no cycle can be spelt
 * that does not pass through one. */
#include "vm/frozen/context.h"

#include "value/number.h"
#include "vm/typed/objects.h"
#include "vm/typed/references.h"

/* A Likeness is LEAF plus the innermost TypeKind, followed by a digit for each of the `wrappers`
 * around that. In the file it is spelt with the letters of its kinds, from the outside in. */
enum {
    LEAF = 16,
    RADIX = 3,
};
static const TypeKind wrappers[RADIX] = {TYPE_ARRAY, TYPE_REFERENCE, TYPE_SHARED};

static Likeness likeness_around(TypeKind kind, Likeness inner) {
    return RADIX * inner + (kind == TYPE_SHARED ? 2 : kind == TYPE_REFERENCE);
}

static TypeKind kind_of(Likeness likeness) {
    return likeness / RADIX < LEAF ? (TypeKind)(likeness - LEAF) : wrappers[likeness % RADIX];
}

static Likeness likeness_of(const Type *type) {
    return type->inner != NULL ? likeness_around(type->kind, likeness_of(type->inner))
                               : LEAF + type->kind;
}

static bool is_item(TypeKind kind) {
    return kind >= TYPE_REFERENCE;
}

/* The census */

static void file_variables(const Table *names, const Type **types) {
    for (size_t index = 0; index < names->size; index++) {
        if (names->entries[index].value != VALUE_NONE) {
            const Variable *variable = VALUE_POINTER(names->entries[index].value);
            types[variable->index] = variable->type;
        }
    }
}

static const Type **make_types(Runtime *work, size_t count) {
    return (const Type **)heap_allocate_zeroed(&work->heap, (count + 1) * sizeof(Type *));
}

void graph_take_census(Runtime *work, const Linkage *linkage, Census *census) {
    if (linkage == NULL) {
        return;
    }
    census->globals = make_types(work, linkage->globals.count);
    for (size_t index = 0; index < linkage->outlines.count; index++) {
        const Outline *outline = linkage->outlines.items[index];
        file_variables(&outline->global_names, census->globals);
        for (size_t declared = 0; declared < outline->classes.count; declared++) {
            const Class *class = outline->classes.items[declared];
            VECTOR_PUSH(&work->heap, &census->classes, class);
            VECTOR_PUSH(&work->heap, &census->fields, make_types(work, class->layout.field_count));
            file_variables(&class->attributes, VECTOR_LAST(&census->fields));
        }
    }
}

/* Freezing */

static const Value *number_of_item(Freezer *freezer, Value value) {
    return context_find(&freezer->work, &freezer->numbers, value_object(value));
}

static void end_item(Freezer *freezer, Value value) {
    context_add(&freezer->work, &freezer->numbers, value_object(value), ++freezer->object_count);
}

static void put_type(WireOutput *output, const Type *type) {
    for (; type != NULL; type = type->inner) {
        wire_put(output, (uint64_t)outline_letter_of_kind(type->kind));
    }
}

static Value root_of(Value reference) {
    return aggregate_array(aggregate_array(reference)->items[0])->items[0];
}

static bool leads_into_shared(Value reference) {
    return references_is_shared_variable(aggregate_array(reference)->items[0]);
}

static bool is_null(Value value, const Type *type) {
    return value == 0 || (type->kind == TYPE_REFERENCE && !leads_into_shared(value) &&
                          root_of(value) == REFERENCES_GONE);
}

/* Any item that it is has been added. */
static void put_known(Freezer *freezer, Value value, const Type *type) {
    if (is_item(type->kind)) {
        wire_put(freezer->output, is_null(value, type) ? 0 : *number_of_item(freezer, value));
    } else if (outline_is_counted(type)) {
        pool_put(freezer, value);
    } else if (type->kind == TYPE_INT) {
        wire_put_signed(freezer->output, value_integer(value));
    } else {
        wire_put(freezer->output, value);
    }
}

/* An item whose parts are being added. */
typedef struct {
    Value value;
    const Type *type;
    size_t next;
} Visit;

static size_t count_parts(const Visit *visit) {
    if (visit->type->kind == TYPE_OBJECT || visit->type->kind == TYPE_PROCEDURE) {
        return aggregate_record(visit->value)->layout->field_count;
    }
    return visit->type->kind == TYPE_ARRAY ? aggregate_count(visit->value) : 0;
}

static Visit part_of(const Freezer *freezer, const Visit *visit, size_t index) {
    if (visit->type->kind == TYPE_OBJECT) {
        return (Visit){
            aggregate_record(visit->value)->fields[index],
            freezer->census.fields.items[objects_class(visit->value)->number - 1][index]};
    }
    if (visit->type->kind == TYPE_PROCEDURE) {
        const Record *procedure = aggregate_record(visit->value);
        const Routine *closure = outline_closure(procedure);
        return (Visit){procedure->fields[index],
                       closure->registers[outline_argument_count(closure) + index].type};
    }
    Array *array = aggregate_array(visit->value);
    const Type *type = visit->type->inner;
    return (Visit){type->kind == TYPE_BOOLEAN ? (Value)aggregate_bytes(array)[index]
                                              : array->items[index],
                   type};
}

static void put_shared(Freezer *freezer, Value variable) {
    wire_put(freezer->output, ITEM_SHARED);
    put_type(freezer->output, outline_shared_type(aggregate_record(variable))->inner);
    VECTOR_PUSH(&freezer->work.heap, &freezer->unfilled, variable);
}

static void put_reference(Freezer *freezer, Value reference) {
    WireOutput *output = freezer->output;
    const Array *path = aggregate_array(reference);
    if (leads_into_shared(reference) && number_of_item(freezer, path->items[0]) == NULL) {
        put_shared(freezer, path->items[0]);
        end_item(freezer, path->items[0]);
    }
    bool is_global = !leads_into_shared(reference) && (root_of(reference) & REFERENCES_GLOBAL);
    wire_put(output, ITEM_REFERENCE);
    wire_put(output, is_global ? 0 : *number_of_item(freezer, path->items[0]));
    if (is_global) {
        wire_put(output, (uint32_t)root_of(reference));
    }
    wire_put(output, path->count - 1);
    for (size_t index = 1; index < path->count; index++) {
        uint32_t step = (uint32_t)path->items[index];
        bool is_field = path->items[index] >> REFERENCES_KIND_SHIFT == LENT_FIELD;
        if (is_field) {
            wire_put(output, step >> OUTLINE_ATTRIBUTE_BITS);
        }
        wire_put(output, is_field ? step % OUTLINE_MOST_ATTRIBUTES : step);
    }
}

static void put_item(Freezer *freezer, const Visit *visit) {
    WireOutput *output = freezer->output;
    if (visit->type->kind == TYPE_REFERENCE) {
        put_reference(freezer, visit->value);
    } else if (visit->type->kind == TYPE_SHARED) {
        put_shared(freezer, visit->value);
    } else if (visit->type->kind == TYPE_PROCEDURE) {
        wire_put(output, ITEM_PROCEDURE);
        units_put_routine(freezer, outline_closure(aggregate_record(visit->value)));
    } else if (visit->type->kind == TYPE_BINARY) {
        wire_put(output, ITEM_BINARY);
        wire_put(output, !value_is_counted(visit->value));
        wire_put_text(output, aggregate_text(visit->value));
    } else if (visit->type->kind == TYPE_ARRAY) {
        wire_put(output, ITEM_ARRAY);
        put_type(output, visit->type->inner);
        wire_put(output, aggregate_count(visit->value));
    } else {
        const Class *class = objects_class(visit->value);
        wire_put(output, class == class->real ? ITEM_RECORD : ITEM_BLANK);
        wire_put(output, class->real->number);
    }
    for (size_t index = 0, count = count_parts(visit); index < count; index++) {
        Visit part = part_of(freezer, visit, index);
        put_known(freezer, part.value, part.type);
    }
    end_item(freezer, visit->value);
}

static bool is_new(Freezer *freezer, Visit visit) {
    return is_item(visit.type->kind) && !is_null(visit.value, visit.type) &&
           number_of_item(freezer, visit.value) == NULL;
}

/* A linked list can be as deep as memory, so this does not recurse. */
static void add_items(Freezer *freezer, Visit first) {
    VECTOR(Visit) path = {0};
    VECTOR_PUSH(&freezer->work.heap, &path, first);
    while (path.count > 0) {
        Visit *visit = &VECTOR_LAST(&path);
        if (visit->next == count_parts(visit)) {
            put_item(freezer, visit);
            path.count--;
            continue;
        }
        Visit part = part_of(freezer, visit, visit->next++);
        if (is_new(freezer, part)) {
            VECTOR_PUSH(&freezer->work.heap, &path, part);
        }
    }
    VECTOR_FREE(&freezer->work.heap, &path);
}

static void fill_shared(Freezer *freezer, Value variable) {
    const Record *record = aggregate_record(variable);
    Visit contents = {record->fields[0], outline_shared_type(record)->inner};
    if (is_new(freezer, contents)) {
        add_items(freezer, contents);
    }
    wire_put(freezer->output, ITEM_CONTENTS);
    wire_put(freezer->output, *number_of_item(freezer, variable));
    put_known(freezer, contents.value, contents.type);
}

void graph_put(Freezer *freezer, Value value, const Type *type) {
    if (is_new(freezer, (Visit){value, type})) {
        WireOutput *output = freezer->output;
        freezer->output = &freezer->sections[SECTION_OBJECTS];
        add_items(freezer, (Visit){value, type});
        while (freezer->unfilled.count > 0) {
            fill_shared(freezer, freezer->unfilled.items[--freezer->unfilled.count]);
        }
        freezer->output = output;
    }
    put_known(freezer, value, type);
}

void graph_put_list(Freezer *freezer, Value list) {
    WireOutput *output = freezer->output;
    if (number_of_item(freezer, list) == NULL) {
        const Stem *holder = stem_of_value(list);
        size_t count = holder->length;
        while (count > 0 && holder->array[count - 1] == VALUE_NONE) {
            count--;
        }
        freezer->output = &freezer->sections[SECTION_OBJECTS];
        wire_put(freezer->output, ITEM_LIST);
        wire_put(freezer->output, count);
        for (size_t index = 0; index < count; index++) {
            pool_put(freezer, holder->array[index]);
        }
        end_item(freezer, list);
        freezer->output = output;
    }
    wire_put(output, *number_of_item(freezer, list));
}

void graph_add_root(Freezer *freezer, Value cell, const Type *type) {
    wire_put(&freezer->sections[SECTION_OBJECTS], ITEM_ROOT);
    put_type(&freezer->sections[SECTION_OBJECTS], type);
    end_item(freezer, cell);
}

void graph_put_root(Freezer *freezer, Value cell) {
    wire_put(freezer->output, *number_of_item(freezer, cell));
}

/* Thawing */

static Likeness take_type(Thawer *thawer, unsigned depth) {
    TypeKind kind =
        outline_kind_of_letter((char)wire_take_below(thawer->input, CHAR_MAX, "a type"));
    thawer_require(thawer, kind != TYPE_VOID && depth <= TYPES_NESTING_LIMIT, "a malformed type");
    return kind == TYPE_ARRAY || types_can_follow(kind)
               ? likeness_around(kind, take_type(thawer, depth + 1))
               : LEAF + kind;
}

/* Null for the number zero. */
static const Item *take_item(Thawer *thawer) {
    size_t number = wire_take_below(thawer->input, thawer->items.count + 1, "an object");
    return number != 0 ? &thawer->items.items[number - 1] : NULL;
}

static Value take_like(Thawer *thawer, Likeness likeness) {
    TypeKind kind = kind_of(likeness);
    if (kind == TYPE_INT) {
        return (Value)wire_take_signed(thawer->input);
    }
    if (kind == TYPE_FLOAT || kind == TYPE_BOOLEAN) {
        return kind == TYPE_FLOAT ? wire_take(thawer->input) : wire_take_flag(thawer->input);
    }
    if (!is_item(kind)) {
        Value text = pool_take(thawer);
        thawer_require(thawer,
                       kind == TYPE_STRING ||
                           number_of(&thawer->instance->runtime, text) != VALUE_NONE,
                       "a decimal that is no number");
        return text;
    }
    const Item *item = take_item(thawer);
    thawer_require(thawer, item == NULL || (item->kind > ITEM_ROOT && item->likeness == likeness),
                   "a value of the wrong type");
    return item != NULL ? value_retain(item->value) : 0;
}

Value graph_take(Thawer *thawer, const Type *type) {
    return take_like(thawer, likeness_of(type));
}

Value graph_take_list(Thawer *thawer) {
    const Item *item = take_item(thawer);
    thawer_require(thawer, item != NULL && item->kind == ITEM_LIST, "tails that are no list");
    return value_retain(item->value);
}

Value graph_take_root(Thawer *thawer, const Value *root, const Type *type) {
    const Item *item = take_item(thawer);
    thawer_require(thawer,
                   item != NULL && item->kind == ITEM_ROOT && item->likeness == likeness_of(type) &&
                       aggregate_array(item->value)->items[0] == REFERENCES_GONE,
                   "references that do not fit their register");
    aggregate_array(item->value)->items[0] = stack_place(thawer->instance, root);
    return value_retain(item->value);
}

static void take_array(Thawer *thawer, Item *item) {
    Likeness inner = take_type(thawer, 1);
    Shape shape = outline_shape(&(Type){TYPE_ARRAY, &(Type){kind_of(inner)}});
    size_t count = wire_take_count(thawer->input);
    item->likeness = likeness_around(TYPE_ARRAY, inner);
    item->value = aggregate_make_array(&thawer->instance->runtime, shape, count);
    Array *array = aggregate_array(item->value);
    for (size_t index = 0; index < count; index++) {
        Value element = take_like(thawer, inner);
        if (shape == SHAPE_BYTES) {
            aggregate_bytes(array)[index] = (char)element;
        } else {
            array->items[index] = element;
        }
    }
}

static const Class *take_class(Thawer *thawer) {
    size_t number = wire_take_below(thawer->input, thawer->census.classes.count + 1, "a class");
    thawer_require(thawer, number != 0, "a class is out of range");
    return thawer->census.classes.items[number - 1];
}

static Value take_record(Thawer *thawer) {
    const Class *class = take_class(thawer);
    thawer_require(thawer, !class->is_interface, "an object of an interface");
    Record *record = aggregate_allocate_record(&thawer->instance->runtime, &class->heading->layout);
    for (size_t index = 0; index < class->layout.field_count; index++) {
        record->fields[index] =
            graph_take(thawer, thawer->census.fields.items[class->number - 1][index]);
    }
    return value_from_object(&record->object);
}

static Value make_cell(Thawer *thawer, Value word) {
    Value cell = aggregate_make_array(&thawer->instance->runtime, SHAPE_WORDS, 1);
    aggregate_array(cell)->items[0] = word;
    return cell;
}

/* Takes a step from a place like `*likeness`, and changes that to what it leads to. */
static Value take_step(Thawer *thawer, Likeness *likeness) {
    if (kind_of(*likeness) == TYPE_ARRAY) {
        *likeness /= RADIX;
        return (Value)LENT_ELEMENT << REFERENCES_KIND_SHIFT |
               wire_take_below(thawer->input, UINT32_MAX, "an index");
    }
    thawer_require(thawer, kind_of(*likeness) == TYPE_OBJECT, "a step that its place cannot take");
    const Class *class = take_class(thawer);
    size_t field = wire_take_below(thawer->input, class->layout.field_count, "an attribute");
    *likeness = likeness_of(thawer->census.fields.items[class->number - 1][field]);
    return (Value)LENT_FIELD << REFERENCES_KIND_SHIFT | class->number << OUTLINE_ATTRIBUTE_BITS |
           field;
}

static void take_reference(Thawer *thawer, Item *item) {
    const Item *root = take_item(thawer);
    thawer_require(thawer, root == NULL || root->kind == ITEM_ROOT || root->kind == ITEM_SHARED,
                   "a reference without a root");
    Likeness likeness;
    Value cell;
    if (root != NULL) {
        likeness = root->kind == ITEM_SHARED ? root->likeness / RADIX : root->likeness;
        cell = value_retain(root->value);
    } else {
        size_t global =
            wire_take_below(thawer->input, thawer->instance->typed.globals.count, "a global");
        likeness = likeness_of(thawer->census.globals[global]);
        cell = make_cell(thawer, REFERENCES_GLOBAL | global);
    }
    size_t count = 1 + wire_take_count(thawer->input);
    item->value = aggregate_make_array(&thawer->instance->runtime, SHAPE_VALUES, count);
    aggregate_array(item->value)->items[0] = cell;
    for (size_t index = 1; index < count; index++) {
        aggregate_array(item->value)->items[index] = take_step(thawer, &likeness);
    }
    item->likeness = likeness_around(TYPE_REFERENCE, likeness);
}

/* Writing to a constant costs a copy, even if nothing else holds it. */
static Value take_binary(Thawer *thawer) {
    bool is_constant = wire_take_flag(thawer->input);
    Value binary = aggregate_make_binary(&thawer->instance->runtime, wire_take_text(thawer->input));
    return is_constant && binary != 0 ? aggregate_make_immortal(binary) : binary;
}

/* A shared variable points to its type, which therefore lasts as long as the instance. */
static const Type *type_like(Thawer *thawer, Likeness likeness) {
    const Value *known = table_find(&thawer->work, &thawer->types, likeness);
    if (known != NULL) {
        return VALUE_POINTER(*known);
    }
    Type *type = heap_allocate(&thawer->instance->runtime.heap, sizeof(Type));
    *type = likeness / RADIX < LEAF
                ? (Type){kind_of(likeness)}
                : outline_type_around(kind_of(likeness), type_like(thawer, likeness / RADIX));
    table_add(&thawer->work, &thawer->types, likeness, VALUE_FROM_POINTER(type));
    return type;
}

static void take_shared(Thawer *thawer, Item *item) {
    item->likeness = likeness_around(TYPE_SHARED, take_type(thawer, 1));
    const Type *type = type_like(thawer, item->likeness);
    Record *variable = aggregate_allocate_record(&thawer->instance->runtime, &type->layout);
    variable->fields[0] = outline_starting_value(type->inner);
    item->value = value_from_object(&variable->object);
}

/* What it held is not counted, unless the file fills it twice. Then the instance frees that. */
static void take_contents(Thawer *thawer) {
    const Item *item = take_item(thawer);
    thawer_require(thawer, item != NULL && item->kind == ITEM_SHARED,
                   "contents without a shared variable");
    aggregate_record(item->value)->fields[0] = take_like(thawer, item->likeness / RADIX);
}

static Value take_procedure(Thawer *thawer) {
    const Routine *closure = units_take_routine(thawer);
    thawer_require(thawer, closure->kind == ROUTINE_CLOSURE, "a closure that is none");
    if (closure->captures.field_count == 0) {
        return outline_constant(closure);
    }
    Record *procedure = aggregate_allocate_record(&thawer->instance->runtime, &closure->captures);
    const Register *captured = closure->registers + outline_argument_count(closure);
    for (size_t index = 0; index < closure->captures.field_count; index++) {
        procedure->fields[index] = graph_take(thawer, captured[index].type);
    }
    return value_from_object(&procedure->object);
}

void graph_thaw(Thawer *thawer) {
    while (wire_has_more(thawer->input)) {
        Item item = {wire_take_below(thawer->input, ITEM_KIND_COUNT, "an object's kind"),
                     LEAF + TYPE_OBJECT};
        switch (item.kind) {
        case ITEM_LIST:
            item.value = pool_take_list(thawer);
            break;
        case ITEM_ROOT:
            item.likeness = take_type(thawer, 0);
            item.value = make_cell(thawer, REFERENCES_GONE);
            break;
        case ITEM_ARRAY:
            take_array(thawer, &item);
            break;
        case ITEM_BINARY:
            item.likeness = LEAF + TYPE_BINARY;
            item.value = take_binary(thawer);
            break;
        case ITEM_RECORD:
            item.value = take_record(thawer);
            break;
        case ITEM_BLANK:
            item.value = take_class(thawer)->blank;
            break;
        case ITEM_SHARED:
            take_shared(thawer, &item);
            break;
        case ITEM_CONTENTS:
            take_contents(thawer);
            continue;
        case ITEM_PROCEDURE:
            item.likeness = LEAF + TYPE_PROCEDURE;
            item.value = take_procedure(thawer);
            break;
        default:
            take_reference(thawer, &item);
        }
        VECTOR_PUSH(&thawer->work.heap, &thawer->items, item);
    }
}
