/* Emitting code, giving out registers, and laying out a module and its routines. */
#include "compile/typed/generator.h"

enum {
    SPARE_REACH = 16, /* How many free temporaries are searched for one of the right type. */
};

/* Code */

void generator_emit(Generator *generator, Instruction instruction) {
    if (generator->is_reachable) {
        builder_emit(generator->builder, instruction);
        unsigned opcode = instruction.opcode;
        generator->is_reachable = opcode != OP_GIVE && opcode != OP_FINISH && opcode != OP_RESUME;
    }
}

void generator_jump(Generator *generator, Jumps *jumps, Instruction instruction) {
    if (generator->is_reachable) {
        builder_emit_jump(generator->builder, jumps, instruction);
        generator->is_reachable = instruction.opcode != OP_JUMP;
    }
}

void generator_land(Generator *generator, Jumps jumps) {
    generator->is_reachable |= jumps.latest != OPERAND_ABSENT;
    builder_land(generator->builder, jumps);
}

void generator_aim(Generator *generator, Jumps jumps, uint32_t position) {
    while (jumps.latest != OPERAND_ABSENT) {
        Instruction *jump = builder_instruction(generator->builder, jumps.latest);
        jumps.latest = jump->c;
        jump->c = position;
    }
}

void generator_clause(Generator *generator, uint32_t offset, uint32_t line, uint32_t end) {
    GENERATE(generator, OP_CLAUSE, offset, .a = line, .b = end);
}

uint32_t generator_list(Generator *generator, const uint32_t *uses, size_t count) {
    size_t mark = builder_open_list(generator->builder);
    for (size_t index = 0; index < count; index++) {
        builder_add_item(generator->builder, uses[index]);
    }
    return builder_close_list(generator->builder, mark);
}

void generator_raise(Generator *generator, uint32_t offset, int signal, const char *message) {
    uint32_t name = builder_intern(generator->builder, text_of("vm..raise"));
    uint32_t code = generator_integer(generator, signal);
    uint32_t list = GENERATOR_LIST(generator, code, generator_text(generator, text_of(message)));
    GENERATE(generator, OP_PRIMITIVE, offset, .a = OPERAND_ABSENT, .b = name, .c = list);
}

/* Registers */

uint32_t generator_register(Generator *generator, const Name *name, const Type *type,
                            RegisterKind kind) {
    VECTOR_PUSH(&generator->compiler->heap, &generator->registers, (Register){name, type, kind});
    return (uint32_t)generator->registers.count - 1;
}

static uint32_t place_variable(Generator *generator, Variable *variable, RegisterKind kind) {
    const Type *type = variable->storage == STORAGE_LINKED
                           ? model_reference(generator->compiler, variable->type)
                           : variable->type;
    variable->ordinal = generator_register(generator, variable->name, type, kind) + 1;
    VECTOR_LAST(&generator->registers).is_volatile = variable->is_volatile;
    VECTOR_LAST(&generator->registers).is_referenced = variable->is_referenced;
    return variable->ordinal - 1;
}

uint32_t generator_variable(Generator *generator, Variable *variable) {
    return variable->ordinal != 0 ? variable->ordinal - 1
                                  : place_variable(generator, variable, REGISTER_LOCAL);
}

uint32_t generator_temporary(Generator *generator, const Type *type) {
    size_t count = generator->spare.count;
    uint32_t *spare = generator->spare.items;
    for (size_t index = count; index-- > count - size_min(count, SPARE_REACH);) {
        uint32_t found = spare[index];
        if (generator->registers.items[found].type == type) {
            spare[index] = spare[--generator->spare.count];
            return found;
        }
    }
    return generator_register(generator, NULL, type, REGISTER_LOCAL);
}

void generator_release(Generator *generator, uint32_t use) {
    if (USE_KIND(use) == USE_LAST) {
        VECTOR_PUSH(&generator->compiler->heap, &generator->spare, USE_INDEX(use));
    }
}

void generator_release_list(Generator *generator, uint32_t list) {
    OperandList uses = module_list(generator->builder->module, list);
    for (uint32_t index = 0; index < uses.count; index++) {
        generator_release(generator, uses.items[index]);
    }
}

void generator_discard(Generator *generator, uint32_t temporary, uint32_t offset) {
    if (generator->registers.items[temporary].type->kind > TYPE_REFERENCE) {
        GENERATE(generator, OP_COPY, offset, .a = temporary,
                 .b = generator_text(generator, text_of("")));
    }
    generator_release(generator, USE_ENCODE(USE_LAST, temporary));
}

/* Routines */

void generator_begin(Generator *generator, const Routine *model, Text name, RoutineKind kind,
                     const Type *result) {
    Builder *builder = generator->builder;
    uint32_t own_name = builder_intern(builder, name);
    bool has_result = result != NULL && result->kind != TYPE_VOID;
    builder_emit(builder,
                 (Instruction){OP_ROUTINE, (uint8_t)kind, model->offset, .a = own_name,
                               .b = has_result ? generator_name(generator, result->spelling)
                                               : OPERAND_ABSENT,
                               .c = model->context});
    generator->routine = model;
    generator->registers.count = generator->spare.count = generator->expired.count = 0;
    generator->start = builder_position(builder);
    generator->is_reachable = kind != ROUTINE_ABSTRACT;
    generator_clause(generator, model->offset, model->line, model->end);
}

/* The registers are known only now, so the code moves up to make room for them. */
void generator_end(Generator *generator) {
    Builder *builder = generator->builder;
    Module *module = builder->module;
    uint32_t count = (uint32_t)generator->registers.count;
    VECTOR_RESERVE(builder->heap, &module->code, count);
    Instruction *code = module->code.items + generator->start;
    for (size_t index = module->code.count - generator->start; index-- > 0;) {
        Instruction instruction = code[index];
        instruction.c += opcodes[instruction.opcode].operands[2] == OPERAND_JUMP ? count : 0;
        code[index + count] = instruction;
    }
    module->code.count += count;
    for (uint32_t index = 0; index < count; index++) {
        const Register *own = &generator->registers.items[index];
        bool is_named = own->name != NULL && !compiler_is_hidden(own->name);
        uint32_t name = builder_intern(builder, is_named ? own->name->text : text_of(""));
        code[index] = (Instruction){OP_REGISTER, (uint8_t)own->kind, generator->routine->offset,
                                    .a = name, .b = generator_name(generator, own->type->spelling)};
    }
}

uint32_t generator_parameters(Generator *generator, const Routine *routine) {
    uint32_t first = (uint32_t)generator->registers.count;
    for (size_t index = 0; index < routine->parameters.count; index++) {
        const Parameter *parameter = &routine->parameters.items[index];
        place_variable(generator, parameter->variable,
                       parameter->is_lent ? REGISTER_LENT : REGISTER_PARAMETER);
        if (parameter->variable->presence != NULL) {
            place_variable(generator, parameter->variable->presence, REGISTER_PARAMETER);
        }
    }
    if (routine->tail.variable != NULL) {
        place_variable(generator, routine->tail.variable, REGISTER_PARAMETER);
    }
    return first;
}

/* One that is lent but not exposed must be the routine's own before it is assigned. */
static void receive(Generator *generator, const Parameter *parameter) {
    Variable *variable = parameter->variable;
    uint32_t offset = variable->offset;
    if (parameter->is_lent && !parameter->is_exposed && variable->is_written) {
        uint32_t place = GENERATOR_LIST(generator, USE_ENCODE(USE_REGISTER, variable->ordinal - 1));
        variable->storage = STORAGE_REGISTER;
        GENERATE(generator, OP_GET, offset,
                 .a = place_variable(generator, variable, REGISTER_LOCAL), .b = place);
    }
    if (variable->presence != NULL) {
        Jumps given = NO_JUMPS;
        GENERATE_JUMP(generator, &given, OP_JUMP_IF, offset,
                      .a = USE_ENCODE(USE_REGISTER, variable->presence->ordinal - 1));
        Node target = {NODE_VARIABLE, .offset = offset, .type = variable->type,
                       .variable = variable};
        execute_statement(generator, &(Node){NODE_ASSIGN, .offset = offset, .first = &target,
                                             .second = parameter->fallback});
        generator_land(generator, given);
    }
}

static void generate_routine(Generator *generator, Routine *routine) {
    bool is_method = routine->role == ROLE_METHOD;
    RoutineKind kind = routine->is_abstract ? ROUTINE_ABSTRACT
                       : is_method          ? ROUTINE_METHOD
                       : routine->is_public ? ROUTINE_PUBLIC
                                            : ROUTINE_PRIVATE;
    generator_begin(generator, routine, routine->full_name->text, kind, routine->result);
    if (is_method) {
        place_variable(generator, routine->self, REGISTER_LENT);
    }
    generator_parameters(generator, routine);
    if (routine->role == ROLE_FACTORY) {
        GENERATE(generator, OP_NEW, routine->offset,
                 .a = generator_variable(generator, routine->self),
                 .b = generator_name(generator, routine->class->full_name));
    }
    for (size_t index = 0; !routine->is_abstract && index < routine->parameters.count; index++) {
        receive(generator, &routine->parameters.items[index]);
    }
    execute_body(generator);
    if (generator->is_reachable && routine->result->kind != TYPE_VOID &&
        routine->role != ROLE_FACTORY && routine != generator->unit->main) {
        compiler_refuse(generator->unit, routine->offset,
                        "\"%s\" can reach its end without returning %s", routine->name->text.bytes,
                        model_describe(generator->compiler, routine->result));
    }
    execute_return(generator, NULL, routine->offset);
    generator_end(generator);
}

/* Modules */

static void declare(Generator *generator, Opcode opcode, unsigned mode, uint32_t offset,
                    const Name *name, const Type *type) {
    uint32_t own_name = generator_name(generator, name);
    builder_emit(generator->builder,
                 (Instruction){(uint8_t)opcode, (uint8_t)mode, offset, .a = own_name,
                               .b = type != NULL ? generator_name(generator, type->spelling) : 0});
}

static void declare_class(Generator *generator, const Class *class) {
    declare(generator, OP_CLASS, class->is_interface, class->offset, class->full_name, NULL);
    for (size_t index = 0; index < class->interfaces.count; index++) {
        declare(generator, OP_IMPLEMENTS, 0, class->offset,
                class->interfaces.items[index]->full_name, NULL);
    }
    for (size_t index = 0; index < class->attributes.count; index++) {
        const Variable *attribute = class->attributes.items[index];
        declare(generator, OP_ATTRIBUTE, 0, attribute->offset, attribute->name, attribute->type);
    }
}

const Name *generator_global_name(Generator *generator, const Variable *global) {
    return compiler_format(generator->compiler, "%s..%s", global->unit->space->text.bytes,
                           global->name->text.bytes);
}

void generator_unit(Unit *unit, Builder *builder) {
    Generator generator = {unit->compiler, unit, builder};
    declare(&generator, OP_NAMESPACE, 0, 0, unit->space, NULL);
    for (size_t index = 0; index < unit->classes.count; index++) {
        declare_class(&generator, unit->classes.items[index]);
    }
    for (size_t index = 0; index < unit->globals.count; index++) {
        const Variable *global = unit->globals.items[index];
        if (global->storage == STORAGE_GLOBAL && global->type != NULL) {
            declare(&generator, OP_GLOBAL, global->is_public, global->offset,
                    generator_global_name(&generator, global), global->type);
        }
    }
    for (size_t index = 0; index < unit->routines.count; index++) {
        Routine *routine = unit->routines.items[index];
        if (routine->role != ROLE_FACTORY || !routine->is_abstract) {
            generate_routine(&generator, routine);
        }
    }
    for (size_t index = 0; index < unit->classes.count; index++) {
        glue_factories(&generator, unit->classes.items[index]);
    }
    for (size_t index = 0; index < unit->handlers.count; index++) {
        glue_handler(&generator, unit->handlers.items[index]);
    }
    if (!unit->is_library) {
        glue_gates(&generator);
    }
    builder_emit(builder, (Instruction){OP_END, .offset = (uint32_t)unit->source.length});
}
