/* Classes and the interfaces that they implement. */
#include "compile/typed/checker.h"

void contracts_interfaces(Class *class) {
    Unit *unit = class->unit;
    for (size_t index = class->interfaces.count; index < class->interface_syntax.count; index++) {
        const Node *syntax = class->interface_syntax.items[index];
        const Type *type = model_resolve(unit, syntax);
        if (type->class == NULL || !type->class->is_interface) {
            compiler_refuse(unit, syntax->offset, "expected an interface, found %s",
                            model_describe(unit->compiler, type));
        }
        if (compiler_find(unit->compiler, &class->interfaces, type->spelling) != NULL) {
            compiler_refuse(unit, syntax->offset, "this interface is named twice");
        }
        compiler_define(unit->compiler, &class->interfaces, type->spelling, type->class);
        VECTOR_PUSH(&unit->compiler->heap, &class->interfaces, type->class);
    }
}

bool contracts_implements(Class *class, const Class *interface) {
    contracts_interfaces(class);
    return compiler_find(class->unit->compiler, &class->interfaces, interface->type->spelling) !=
           NULL;
}

/* The member of one of its interfaces, for choice one with a body. */
static Routine *promised(Class *class, Role role, const Name *name) {
    contracts_interfaces(class);
    Routine *found = NULL;
    for (size_t index = 0; index < class->interfaces.count; index++) {
        const Class *interface = class->interfaces.items[index];
        Routine *member =
            compiler_find(class->unit->compiler,
                          role == ROLE_METHOD ? &interface->methods : &interface->factories, name);
        found = member != NULL && (found == NULL || found->is_abstract) ? member : found;
    }
    return found;
}

Routine *contracts_method(Class *class, const Name *name) {
    Routine *own = compiler_find(class->unit->compiler, &class->methods, name);
    return own != NULL ? own : promised(class, ROLE_METHOD, name);
}

bool contracts_binds(Routine *routine) {
    Class *class = routine->class;
    return class != NULL &&
           (class->is_interface || promised(class, routine->role, routine->name) != NULL);
}

static bool is_alike(const Parameter *one, const Parameter *other) {
    if (one->variable == NULL || other->variable == NULL) {
        return one->variable == other->variable;
    }
    return one->variable->type == other->variable->type && one->is_exposed == other->is_exposed &&
           one->is_optional == other->is_optional;
}

static void compare(Routine *routine, Routine *model) {
    Compiler *compiler = routine->unit->compiler;
    checker_signature(routine);
    checker_signature(model);
    bool agrees = routine->parameters.count == model->parameters.count &&
                  is_alike(&routine->tail, &model->tail);
    for (size_t index = 0; agrees && index < routine->parameters.count; index++) {
        agrees = is_alike(&routine->parameters.items[index], &model->parameters.items[index]);
    }
    if (!agrees) {
        compiler_refuse(routine->unit, routine->offset,
                        "expected the arguments that \"%s\" has in %s", model->name->text.bytes,
                        model->class->type->spelling->text.bytes);
    }
    if (routine->role == ROLE_METHOD && routine->result != model->result &&
        (model->result->kind != TYPE_OBJECT || !coerce_fits(routine->result, model->result))) {
        compiler_refuse(
            routine->unit, routine->offset, "expected the result %s, as in %s, found %s",
            model_describe(compiler, model->result), model->class->type->spelling->text.bytes,
            model_describe(compiler, routine->result));
    }
}

static void verify_member(Class *class, Routine *model) {
    const Compiler *compiler = class->unit->compiler;
    bool is_method = model->role == ROLE_METHOD;
    const char *name = model->name->text.bytes;
    const char *interface = model->class->type->spelling->text.bytes;
    Routine *member = is_method ? contracts_method(class, model->name)
                                : compiler_find(compiler, &class->factories, model->name);
    if (member == NULL || member->is_abstract) {
        compiler_refuse(class->unit, class->offset, "this class lacks the %s \"%s\" of %s",
                        is_method ? "method" : "factory", name, interface);
    }
    if (member != model && !model->is_abstract) {
        compiler_refuse(class->unit, member->class == class ? member->offset : class->offset,
                        "\"%s\" has a body in %s, which is final", name, interface);
    }
    compare(member, model);
}

void contracts_verify(Class *class) {
    contracts_interfaces(class);
    for (size_t index = 0; index < class->attributes.count; index++) {
        checker_type_of(class->attributes.items[index]);
    }
    for (size_t index = 0; index < class->interfaces.count; index++) {
        const Class *interface = class->interfaces.items[index];
        for (size_t member = 0; member < interface->methods.count; member++) {
            verify_member(class, interface->methods.items[member]);
        }
        for (size_t member = 0; member < interface->factories.count; member++) {
            verify_member(class, interface->factories.items[member]);
        }
    }
    for (size_t index = 0; index < class->matches.count; index++) {
        Routine *match = class->matches.items[index];
        Routine *factory = compiler_find(class->unit->compiler, &class->factories, match->name);
        if (factory == NULL) {
            compiler_refuse(class->unit, match->offset, "this match has no factory of its name");
        }
        compare(match, factory);
    }
}
