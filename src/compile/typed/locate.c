/* Places: a root and all its steps make one list, so that no array on the way is copied. */
#include "compile/typed/generator.h"

#include "base/signals.h"

typedef struct {
    Generator *generator;
    size_t mark; /* Of the open list. */
    uint32_t temporary;
} Path;

static void add_steps(Path *path, const Node *node, bool effects_follow);

static void add(const Path *path, uint32_t use) {
    builder_add_item(path->generator->builder, use);
}

/* The place so far, perhaps with one more step, for a use that is not its last. */
static uint32_t place_so_far(const Path *path, uint32_t step) {
    Builder *builder = path->generator->builder;
    size_t mark = builder_open_list(builder);
    for (size_t index = path->mark; index < mark; index++) {
        add(path, generator_keep(builder->items.items[index]));
    }
    if (step != OPERAND_ABSENT) {
        add(path, step);
    }
    return builder_close_list(builder, mark);
}

static void add_variable(const Path *path, Variable *variable) {
    Generator *generator = path->generator;
    if (variable->storage == STORAGE_GLOBAL) {
        add(path, generator_text(generator, generator_global_name(generator, variable)->text));
        return;
    }
    bool is_attribute = variable->storage == STORAGE_ATTRIBUTE;
    add(path, USE_ENCODE(USE_REGISTER,
                         generator_variable(generator,
                                            is_attribute ? generator->routine->self : variable)));
    if (is_attribute || variable->storage == STORAGE_LINKED) {
        add(path, generator_text(generator, is_attribute ? variable->name->text : text_of("*")));
    }
}

static void check_bound(const Path *path, const Node *element, uint32_t index) {
    Generator *generator = path->generator;
    uint32_t offset = element->offset;
    uint32_t count = generator_temporary(generator, element->second->type);
    uint32_t last = USE_ENCODE(USE_LAST, count);
    Jumps within = NO_JUMPS;
    GENERATE(generator, OP_COUNT, offset, .a = count, .b = place_so_far(path, OPERAND_ABSENT));
    GENERATE(generator, OP_INT_COMPARE, offset, .mode = RELATION_LESS | RELATION_EQUAL, .a = count,
             .b = generator_keep(index), .c = last);
    GENERATE_JUMP(generator, &within, OP_JUMP_IF, offset, .a = last);
    generator_raise(generator, offset, SIGNAL_OUT_OF_RANGE, "there are not so many arguments");
    generator_land(generator, within);
    generator_release(generator, last);
}

bool locate_is_widening(const Node *retype) {
    const Type *type = retype->type;
    for (const Type *from = retype->first->type; from->kind == TYPE_ARRAY;
         from = from->inner, type = type->inner) {
        if (from->high != type->high) {
            return true;
        }
    }
    return false;
}

/* A fixed array takes its whole extent when it is first touched, and so must each of its rows. */
static void touch(Path *path, const Type *from, const Type *type, uint32_t offset) {
    Generator *generator = path->generator;
    const Type *integer = model_builtin(generator->compiler, TYPE_INT);
    if (from->high != TYPES_UNBOUNDED) {
        uint32_t element = generator_temporary(generator, from->inner);
        GENERATE(generator, OP_GET, offset, .a = element,
                 .b = place_so_far(path, generator_integer(generator, from->low)));
        generator_discard(generator, element, offset);
    }
    if (!locate_is_widening(&(Node){.type = type->inner, .first = &(Node){.type = from->inner}})) {
        return;
    }
    uint32_t row = generator_temporary(generator, integer);
    uint32_t index = USE_ENCODE(USE_REGISTER, row);
    uint32_t test = generator_temporary(generator, integer);
    Jumps done = NO_JUMPS;
    Jumps again = NO_JUMPS;
    GENERATE(generator, OP_COUNT, offset, .a = row, .b = place_so_far(path, OPERAND_ABSENT));
    GENERATE(generator, OP_INT_ADD, offset, .a = row, .b = index,
             .c = generator_integer(generator, from->low));
    uint32_t top = builder_position(generator->builder);
    GENERATE(generator, OP_INT_ADD, offset, .a = row, .b = index,
             .c = generator_integer(generator, -1));
    GENERATE(generator, OP_INT_COMPARE, offset, .mode = RELATION_LESS, .a = test, .b = index,
             .c = generator_integer(generator, from->low));
    GENERATE_JUMP(generator, &done, OP_JUMP_IF, offset, .a = USE_ENCODE(USE_LAST, test));
    add(path, index);
    touch(path, from->inner, type->inner, offset);
    generator->builder->items.count--;
    GENERATE_JUMP(generator, &again, OP_JUMP, offset, .mode = 0);
    generator_aim(generator, again, top);
    generator_land(generator, done);
    generator_discard(generator, row, offset);
    generator_discard(generator, test, offset);
}

void locate_check_cast(Generator *generator, const Node *cast, uint32_t use) {
    uint32_t offset = cast->offset;
    uint32_t test =
        generator_temporary(generator, model_builtin(generator->compiler, TYPE_BOOLEAN));
    Jumps fits = NO_JUMPS;
    GENERATE(generator, OP_IS, offset, .a = test, .b = generator_keep(use),
             .c = generator_name(generator, cast->type->class->full_name));
    GENERATE_JUMP(generator, &fits, OP_JUMP_IF, offset, .a = USE_ENCODE(USE_LAST, test));
    uint32_t list = GENERATOR_LIST(generator, generator_keep(use),
                                   generator_text(generator, cast->type->spelling->text));
    GENERATE(generator, OP_PRIMITIVE, offset, .a = OPERAND_ABSENT,
             .b = builder_intern(generator->builder, text_of("vm..reject_cast")), .c = list);
    generator_land(generator, fits);
    generator_discard(generator, test, offset);
}

static void add_cast(Path *path, const Node *cast, bool effects_follow) {
    Generator *generator = path->generator;
    add_steps(path, cast->first, effects_follow);
    uint32_t object = generator_temporary(generator, cast->type);
    GENERATE(generator, OP_GET, cast->offset, .a = object, .b = place_so_far(path, OPERAND_ABSENT));
    locate_check_cast(generator, cast, USE_ENCODE(USE_REGISTER, object));
    generator_discard(generator, object, cast->offset);
}

static void add_steps(Path *path, const Node *node, bool effects_follow) {
    Generator *generator = path->generator;
    compiler_check_stack(generator->unit, node->offset);
    if (node->kind == NODE_VARIABLE) {
        add_variable(path, node->variable);
    } else if (node->kind == NODE_ELEMENT) {
        add_steps(path, node->first, effects_follow || node->second->has_effects);
        uint32_t index = evaluate_before(generator, node->second, effects_follow);
        if (node->is_bounded) {
            check_bound(path, node, index);
        }
        add(path, index);
    } else if (node->kind == NODE_TARGET) {
        add_steps(path, node->first, effects_follow);
        add(path, generator_text(generator, text_of("*")));
    } else if (node->kind == NODE_RETYPE && !model_is_scalar(node->type)) {
        add_steps(path, node->first, effects_follow);
        if (locate_is_widening(node)) {
            touch(path, node->first->type, node->type, node->offset);
        }
    } else if (node->kind == NODE_CAST) {
        add_cast(path, node, effects_follow);
    } else {
        path->temporary = generator_temporary(generator, node->type);
        add(path, evaluate_to(generator, node, path->temporary));
    }
}

Place locate_place(Generator *generator, const Node *node, bool effects_follow) {
    Path path = {generator, builder_open_list(generator->builder), OPERAND_ABSENT};
    add_steps(&path, node, effects_follow);
    return (Place){builder_close_list(generator->builder, path.mark), path.temporary};
}

void locate_release(Generator *generator, Place place, uint32_t offset) {
    generator_release_list(generator, place.list);
    if (place.temporary != OPERAND_ABSENT) {
        generator_discard(generator, place.temporary, offset);
    }
}
