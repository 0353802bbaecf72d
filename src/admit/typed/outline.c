/* Reading a typed module's declarations. */
#include "admit/typed/outline.h"

#include "admit/typed/linkage.h"
#include "value/string.h"

typedef struct {
    Runtime *home;
    Linkage *linkage;
    Outline *outline;
    const Module *module;
    uint32_t position;
} Reader;

noreturn void outline_refuse(Runtime *home, const Outline *outline, size_t position,
                             const char *problem) {
    const Member *member = outline->member;
    if (member->places.count > position) {
        bundle_refuse(&home->fault, member->places.items[position], "%s", problem);
    }
    bundle_refuse(&home->fault, FAULT_NO_OFFSET, "invalid module \"%.*s\": %s, at instruction %zu",
                  BUNDLE_QUOTED(vector_text(&member->name)), problem, position);
}

static void require(const Reader *reader, bool condition, const char *problem) {
    if (!condition) {
        outline_refuse(reader->home, reader->outline, reader->position, problem);
    }
}

static const Instruction *current(const Reader *reader) {
    return &reader->module->code.items[reader->position];
}

/* Names */

static void *lookup(Runtime *runtime, const Table *table, Value name) {
    const Value *place = table_find(runtime, table, name);
    return place != NULL ? VALUE_POINTER(*place) : NULL;
}

static void declare(const Reader *reader, Table *table, Value name, const void *meaning) {
    require(reader, lookup(reader->home, table, name) == NULL, "name declared twice");
    table_add(reader->home, table, name, VALUE_FROM_POINTER(meaning));
}

static const void *meaning(Runtime *runtime, const Outline *outline, const Table *own,
                           NameKind kind, Value name) {
    const void *found = lookup(runtime, own, name);
    return found != NULL ? found : linkage_find(runtime, outline->linkage, kind, name);
}

const Routine *outline_routine(Runtime *runtime, const Outline *outline, uint32_t name) {
    return meaning(runtime, outline, &outline->routine_names, NAME_ROUTINE,
                   outline->image->strings[name]);
}

const Class *outline_class(Runtime *runtime, const Outline *outline, uint32_t name) {
    return meaning(runtime, outline, &outline->class_names, NAME_CLASS,
                   outline->image->strings[name]);
}

const Variable *outline_global(Runtime *runtime, const Outline *outline, uint32_t name) {
    return meaning(runtime, outline, &outline->global_names, NAME_GLOBAL,
                   outline->image->strings[name]);
}

const Routine *outline_routine_at(const Outline *outline, uint32_t position) {
    const Routine *first = outline->routines;
    for (size_t count = outline->routine_count; count > 1;) {
        size_t half = count / 2;
        first += first[half].header <= position ? half : 0;
        count -= half;
    }
    return outline->routine_count > 0 && position >= first->header && position < first->end ? first
                                                                                            : NULL;
}

/* Types */

static const Type *read_type(const Reader *reader, Text spelling, unsigned depth) {
    Runtime *home = reader->home;
    TypeHead head;
    require(reader, depth < TYPES_NESTING_LIMIT && types_read(spelling, &head), "malformed type");
    Type *type = heap_allocate(&home->heap, sizeof(Type));
    *type = (Type){.kind = head.kind};
    if (head.kind == TYPE_ARRAY || types_can_follow(head.kind)) {
        *type = outline_type_around(head.kind, read_type(reader, head.inner, depth + 1));
        type->low = head.low;
        type->high = head.high;
    } else if (head.inner.length > 0) {
        Value name = string_from_text(home, head.inner);
        type->class =
            meaning(home, reader->outline, &reader->outline->class_names, NAME_CLASS, name);
        value_release(home, name);
    }
    return type;
}

static const Type *type_of(const Reader *reader, uint32_t spelling) {
    const Type **known = &reader->outline->types[spelling];
    if (*known == NULL) {
        *known = read_type(reader, module_string(reader->module, spelling), 0);
    }
    return *known;
}

/* Classes */

void outline_declare_classes(Runtime *home, Linkage *linkage, Outline *outline) {
    Reader reader = {home, linkage, outline, &outline->image->module};
    for (; reader.position < reader.module->code.count; reader.position++) {
        const Instruction *instruction = current(&reader);
        outline->routine_count += instruction->opcode == OP_ROUTINE;
        if (instruction->opcode != OP_CLASS) {
            continue;
        }
        require(&reader, linkage->class_count < OUTLINE_MOST_CLASSES,
                "too many classes: the limit is 1048575");
        Class *class = heap_allocate_zeroed(&home->heap, sizeof(Class));
        class->number = ++linkage->class_count;
        class->name = outline->image->strings[instruction->a];
        class->is_interface = instruction->mode != 0;
        require(&reader, value_is_short(class->name) || string_is_heap(class->name),
                "class named by a number");
        class->position = reader.position;
        class->real = class;
        declare(&reader, &outline->class_names, class->name, class);
        linkage_publish(home, linkage, NAME_CLASS, class->name, class);
        VECTOR_PUSH(&home->heap, &outline->classes, class);
    }
}

static void read_interfaces(Reader *reader, Class *class) {
    for (; current(reader)->opcode == OP_IMPLEMENTS; reader->position++) {
        const Class *interface = outline_class(reader->home, reader->outline, current(reader)->a);
        require(reader, !class->is_interface && interface != NULL && interface->is_interface,
                "only a class can implement, and only an interface that is linked");
        VECTOR_PUSH(&reader->home->heap, &class->interfaces, interface);
    }
}

static Value make_blank(Runtime *home, const Class *class) {
    Class *twin = heap_allocate(&home->heap, sizeof(Class));
    *twin = (Class){.name = class->name, .real = class};
    Heading *heading = heap_allocate(&home->heap, sizeof(Heading));
    *heading = (Heading){.class = twin};
    return aggregate_make_immortal(
        value_from_object(&aggregate_allocate_record(home, &heading->layout)->object));
}

static void read_attributes(Reader *reader, Class *class) {
    Runtime *home = reader->home;
    uint32_t first = reader->position;
    RecordLayout *layout = &class->layout;
    for (; current(reader)->opcode == OP_ATTRIBUTE; reader->position++) {
        require(reader, !class->is_interface, "attribute of an interface");
        require(reader, layout->field_count++ < OUTLINE_MOST_ATTRIBUTES,
                "too many attributes: the limit is 4096");
        layout->raw_count += !outline_is_counted(type_of(reader, current(reader)->b));
    }
    Record *prototype = aggregate_allocate_record(home, layout);
    uint32_t next_index[2] = {0, layout->raw_count};
    for (reader->position = first; current(reader)->opcode == OP_ATTRIBUTE; reader->position++) {
        Variable *attribute = heap_allocate(&home->heap, sizeof(Variable));
        attribute->type = type_of(reader, current(reader)->b);
        attribute->index = next_index[outline_is_counted(attribute->type)]++;
        prototype->fields[attribute->index] = outline_starting_value(attribute->type);
        declare(reader, &class->attributes, reader->outline->image->strings[current(reader)->a],
                attribute);
    }
    class->prototype = aggregate_make_immortal(value_from_object(&prototype->object));
    class->blank = make_blank(home, class);
}

/* Globals */

static void read_global(Reader *reader) {
    Runtime *home = reader->home;
    const Instruction *instruction = current(reader);
    Value name = reader->outline->image->strings[instruction->a];
    const Type *type = type_of(reader, instruction->b);
    bool is_public = instruction->mode != 0;
    const Variable *shared = is_public ? linkage_find(home, reader->linkage, NAME_GLOBAL, name) : 0;
    require(reader, shared == NULL || outline_are_alike(shared->type, type),
            "global that has another type in another module");
    Variable *global = heap_allocate(&home->heap, sizeof(Variable));
    *global = (Variable){type, shared != NULL ? shared->index
                                              : linkage_add_global(home, reader->linkage, type)};
    declare(reader, &reader->outline->global_names, name, global);
    if (is_public) {
        linkage_publish(home, reader->linkage, NAME_GLOBAL, name, global);
    }
    reader->position++;
}

/* Routines */

static void place_parameters(Routine *routine) {
    uint32_t offset = 0;
    for (int wants_counted = 0; wants_counted < 2; wants_counted++) {
        routine->counted_start = offset;
        for (uint32_t index = 0; index < routine->parameter_count; index++) {
            Register *parameter = &routine->registers[index];
            bool is_lent = parameter->kind == REGISTER_LENT;
            if ((!is_lent && outline_is_counted(parameter->type)) == wants_counted) {
                parameter->offset = (int32_t)offset;
                offset += is_lent ? OUTLINE_LOAN_SIZE : sizeof(Value);
            }
        }
    }
    routine->parameters_end = offset;
}

static void note_capture(const Reader *reader, Routine *routine, const Register *parameter) {
    if (parameter->kind != REGISTER_CAPTURED) {
        require(reader, routine->captures.field_count == 0, "parameter after a captured register");
        return;
    }
    require(reader, routine->kind == ROUTINE_CLOSURE, "captured register outside a closure");
    require(reader, parameter->type->kind == TYPE_SHARED,
            "captured register that is no shared variable");
    require(reader, routine->captures.field_count++ < OUTLINE_MOST_CAPTURED,
            "too many captured registers: the limit is 255");
}

static void read_registers(Reader *reader, Routine *routine) {
    while (current(reader)[routine->register_count].opcode == OP_REGISTER) {
        routine->register_count++;
    }
    require(reader, routine->register_count <= OUTLINE_MOST_REGISTERS,
            "too many registers: the limit is 1048576");
    routine->registers =
        heap_allocate(&reader->home->heap, (routine->register_count + 1) * sizeof(Register));
    for (uint32_t index = 0; index < routine->register_count; index++, reader->position++) {
        const Instruction *instruction = current(reader);
        routine->registers[index] = (Register){
            .type = type_of(reader, instruction->b),
            .kind = (RegisterKind)instruction->mode,
            .is_temporary = module_string(reader->module, instruction->a).length == 0,
        };
        if (instruction->mode != REGISTER_LOCAL) {
            require(reader, routine->parameter_count++ == index, "parameter after a local");
            note_capture(reader, routine, &routine->registers[index]);
        }
    }
    place_parameters(routine);
}

/* The class's name ends at the first period after the two that end the namespace. */
static void join_owner(const Reader *reader, Routine *routine, Text name) {
    Runtime *home = reader->home;
    const char *space = memmem(name.bytes, name.length, "..", 2);
    const char *period = space != NULL ? memchr(space + 2, '.', text_end(name) - (space + 2)) : 0;
    require(reader, period != NULL, "method without a class");
    Value owner_name = string_from_text(home, text_between(name.bytes, period));
    Class *owner = lookup(home, &reader->outline->class_names, owner_name);
    value_release(home, owner_name);
    require(reader, owner != NULL, "method of a class that is not in its module");
    require(reader, owner->is_interface || routine->kind != ROUTINE_ABSTRACT,
            "abstract method of a class");
    require(reader,
            routine->parameter_count > 0 && routine->registers[0].kind == REGISTER_LENT &&
                routine->registers[0].type->kind == TYPE_OBJECT,
            "method without a receiver");
    routine->owner = owner;
    routine->ordinal = (uint32_t)owner->routines.count;
    routine->bare_name = string_make_immortal(
        home, string_from_text(home, text_between(period + 1, text_end(name))));
    declare(reader, &owner->members, routine->bare_name, routine);
    VECTOR_PUSH(&home->heap, &owner->routines, routine);
}

static void spell_type(Heap *heap, Bytes *letters, const Type *type) {
    for (; type != NULL; type = type->inner) {
        VECTOR_PUSH(heap, letters, outline_letter_of_kind(type->kind));
    }
}

/* All that can be called alike get the same `signature`, so a call checks with one comparison. */
static void find_signature(const Reader *reader, Routine *routine) {
    Runtime *home = reader->home;
    Bytes letters = {0};
    spell_type(&home->heap, &letters, routine->result);
    for (uint32_t index = 0; index < outline_argument_count(routine); index++) {
        const Register *parameter = &routine->registers[index];
        VECTOR_PUSH(&home->heap, &letters, parameter->kind == REGISTER_LENT ? '=' : ',');
        spell_type(&home->heap, &letters, parameter->type);
    }
    Value key = string_make_immortal(home, string_from_text(home, vector_text(&letters)));
    linkage_publish(home, reader->linkage, NAME_SIGNATURE, key, routine);
    routine->signature = linkage_find(home, reader->linkage, NAME_SIGNATURE, key);
    VECTOR_FREE(&home->heap, &letters);
}

static void name_routine(const Reader *reader, Routine *routine, uint32_t string) {
    Outline *outline = reader->outline;
    Value name = outline->image->strings[string];
    if (routine->kind == ROUTINE_GATE) {
        routine->scope = name == VALUE_EMPTY
                             ? &outline->image->main
                             : heap_allocate_zeroed(&reader->home->heap, sizeof(Scope));
        routine->scope->image = outline->image;
        declare(reader, &outline->gate_names, name, routine->scope);
        if (!outline->is_library && name != VALUE_EMPTY) {
            linkage_publish(reader->home, reader->linkage, NAME_GATE, name, routine->scope);
        }
        return;
    }
    declare(reader, &outline->routine_names, name, routine);
    if (routine->kind == ROUTINE_METHOD || routine->kind == ROUTINE_ABSTRACT) {
        join_owner(reader, routine, module_string(reader->module, string));
    }
    if (routine->kind == ROUTINE_CLOSURE && routine->captures.field_count == 0) {
        routine->constant.object = aggregate_header(SHAPE_RECORD);
        routine->constant.layout = &routine->captures;
        aggregate_make_immortal(value_from_object(&routine->constant.object));
    }
    if (routine->kind == ROUTINE_CLOSURE || routine->kind == ROUTINE_SIGNATURE) {
        find_signature(reader, routine);
    } else if (routine->kind != ROUTINE_PRIVATE && routine->kind != ROUTINE_HANDLER) {
        linkage_publish(reader->home, reader->linkage, NAME_ROUTINE, name, routine);
    }
}

static bool is_declaration(Opcode opcode) {
    return opcode == OP_END || (opcode >= OP_NAMESPACE && opcode <= OP_REGISTER);
}

static void read_routine(Reader *reader, Routine *routine) {
    const Instruction *header = current(reader);
    *routine = (Routine){
        .header = reader->position,
        .result =
            header->b != OPERAND_ABSENT ? type_of(reader, header->b) : outline_type_of_letter('v'),
        .kind = (RoutineKind)header->mode,
        .context = header->c,
        .outline = reader->outline,
    };
    reader->linkage->has_handlers |= routine->kind == ROUTINE_HANDLER;
    reader->position++;
    read_registers(reader, routine);
    for (routine->body = reader->position; !is_declaration(current(reader)->opcode);) {
        reader->position++;
    }
    routine->end = reader->position;
    reader->position = routine->header;
    require(reader, outline_has_code(routine) == (routine->body < routine->end),
            "a routine must have code, unless it is abstract");
    require(reader,
            routine->kind < ROUTINE_HANDLER ||
                (routine->parameter_count == 0 && routine->result->kind == TYPE_VOID),
            "handler or gate with a parameter or a result");
    name_routine(reader, routine, header->a);
    reader->position = routine->end;
}

void outline_declare_members(Runtime *home, Linkage *linkage, Outline *outline) {
    Reader reader = {home, linkage, outline, &outline->image->module, 1};
    outline->types = (const Type **)heap_allocate_zeroed(&home->heap, reader.module->strings.count *
                                                                          sizeof(Type *));
    outline->routines = heap_allocate(&home->heap, (outline->routine_count + 1) * sizeof(Routine));
    Routine *routine = outline->routines;
    for (size_t classes_read = 0; current(&reader)->opcode != OP_END;) {
        switch (current(&reader)->opcode) {
        case OP_CLASS:
            reader.position++;
            read_interfaces(&reader, outline->classes.items[classes_read]);
            read_attributes(&reader, outline->classes.items[classes_read++]);
            break;
        case OP_GLOBAL:
            read_global(&reader);
            break;
        default:
            require(&reader, current(&reader)->opcode == OP_ROUTINE, "instruction out of place");
            read_routine(&reader, routine++);
        }
    }
}
