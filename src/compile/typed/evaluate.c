/* Generating expressions. Operands are evaluated from left to right. */
#include "compile/typed/generator.h"

#include "value/floating.h"

enum {
    EXACT_DIGITS = 17, /* So many tell any two floats apart. */
};

static uint32_t evaluate(Generator *generator, const Node *node) {
    return evaluate_to(generator, node, GENERATOR_ANY);
}

/* The register that an instruction is to write. */
static uint32_t choose(Generator *generator, const Node *node, uint32_t target) {
    return target >= GENERATOR_NONE ? generator_temporary(generator, node->type) : target;
}

static uint32_t written(uint32_t result, uint32_t target) {
    return USE_ENCODE(result == target ? USE_REGISTER : USE_LAST, result);
}

/* Emits an instruction whose first operand is its result. */
static uint32_t produce(Generator *generator, const Node *node, uint32_t target,
                        Instruction instruction) {
    instruction.offset = node->offset;
    instruction.a = choose(generator, node, target);
    generator_emit(generator, instruction);
    return written(instruction.a, target);
}

static uint32_t deliver(Generator *generator, const Node *node, uint32_t use, uint32_t target) {
    if (target >= GENERATOR_NONE || use == USE_ENCODE(USE_REGISTER, target)) {
        return use;
    }
    generator_release(generator, use);
    return produce(generator, node, target, (Instruction){OP_COPY, .b = use});
}

uint32_t evaluate_before(Generator *generator, const Node *node, bool effects_follow) {
    uint32_t use = evaluate(generator, node);
    if (effects_follow && USE_KIND(use) == USE_REGISTER &&
        generator->registers.items[USE_INDEX(use)].is_volatile) {
        return produce(generator, node, GENERATOR_ANY, (Instruction){OP_COPY, .b = use});
    }
    return use;
}

/* For an instruction that cannot tell the type of a constant. */
static uint32_t evaluate_in_register(Generator *generator, const Node *node) {
    uint32_t use = evaluate(generator, node);
    return USE_KIND(use) != USE_CONSTANT
               ? use
               : produce(generator, node, GENERATOR_ANY, (Instruction){OP_COPY, .b = use});
}

/* Unlike printf, it does not depend on the locale. */
static Text spell_float(double real, TextBuffer *buffer) {
    int64_t whole = 0;
    if (floating_to_integer(real, &whole)) {
        return text_of_integer(whole, buffer);
    }
    Small small = floating_to_small(real, EXACT_DIGITS);
    char *end = text_put_integer(buffer->bytes, (real < 0 ? -1 : 1) * (int64_t)small.magnitude);
    *end++ = 'e';
    return text_between(buffer->bytes, text_put_integer(end, small.exponent));
}

static uint32_t constant(Generator *generator, const Node *node, uint32_t target) {
    const Class *class = node->type->class;
    if (class != NULL && !class->is_interface) {
        return produce(generator, node, target,
                       (Instruction){OP_NEW, 1, .b = generator_name(generator, class->full_name)});
    }
    TextBuffer buffer;
    Text text = node->text;
    if (node->type->kind == TYPE_INT || node->type->kind == TYPE_BOOLEAN) {
        text = text_of_integer(node->integer, &buffer);
    } else if (node->type->kind == TYPE_FLOAT && text.length == 0) {
        text = spell_float(node->real, &buffer);
    }
    return deliver(generator, node, generator_text(generator, text), target);
}

/* An instruction that reads a place. */
static uint32_t from_place(Generator *generator, const Node *node, uint32_t target, Opcode opcode,
                           const Node *source) {
    bool has_offset = opcode == OP_PEEK;
    Place place = locate_place(generator, source, has_offset && node->second->has_effects);
    uint32_t offset = has_offset ? evaluate(generator, node->second) : 0;
    generator_release(generator, offset);
    uint32_t use = produce(
        generator, node, target,
        (Instruction){(uint8_t)opcode, has_offset ? node->mode : 0, .b = place.list, .c = offset});
    locate_release(generator, place, node->offset);
    return use;
}

/* As in cREXX, a plain variable on the left is read after whatever the right side does to it. */
static uint32_t operation(Generator *generator, const Node *node, uint32_t target) {
    bool is_read_last = node->second != NULL && node->second->has_effects &&
                        node->first->kind == NODE_VARIABLE &&
                        node->first->variable->storage != STORAGE_ATTRIBUTE;
    uint32_t right = is_read_last ? evaluate(generator, node->second) : 0;
    uint32_t left = node->operation == OP_VALID ? evaluate_in_register(generator, node->first)
                                                : evaluate(generator, node->first);
    right = node->second != NULL && !is_read_last ? evaluate(generator, node->second) : right;
    generator_release(generator, right);
    generator_release(generator, left);
    return produce(generator, node, target,
                   (Instruction){node->operation, node->mode, .b = left, .c = right});
}

/* Conditions */

void evaluate_branch(Generator *generator, const Node *node, bool sense, Jumps *jumps) {
    compiler_check_stack(generator->unit, node->offset);
    if (node->kind == NODE_CONSTANT) {
        if ((node->integer != 0) == sense) {
            GENERATE_JUMP(generator, jumps, OP_JUMP, node->offset, .mode = 0);
        }
    } else if (node->kind == NODE_NOT) {
        evaluate_branch(generator, node->first, !sense, jumps);
    } else if (node->kind == NODE_AND || node->kind == NODE_OR) {
        bool deciding = node->kind == NODE_OR;
        Jumps past = NO_JUMPS;
        evaluate_branch(generator, node->first, deciding, deciding == sense ? jumps : &past);
        evaluate_branch(generator, node->second, sense, jumps);
        generator_land(generator, past);
    } else {
        uint32_t use = evaluate(generator, node);
        GENERATE_JUMP(generator, jumps, OP_JUMP_IF, node->offset, .mode = !sense, .a = use);
        generator_release(generator, use);
    }
}

static uint32_t logical(Generator *generator, const Node *node, uint32_t target) {
    Jumps fails = NO_JUMPS;
    Jumps done = NO_JUMPS;
    evaluate_branch(generator, node, false, &fails);
    uint32_t result = choose(generator, node, target);
    GENERATE(generator, OP_COPY, node->offset, .a = result, .b = generator_integer(generator, 1));
    GENERATE_JUMP(generator, &done, OP_JUMP, node->offset, .mode = 0);
    generator_land(generator, fails);
    GENERATE(generator, OP_COPY, node->offset, .a = result, .b = generator_integer(generator, 0));
    generator_land(generator, done);
    return written(result, target);
}

static uint32_t negation(Generator *generator, const Node *node, uint32_t target) {
    uint32_t use = evaluate(generator, node->first);
    generator_release(generator, use);
    return produce(generator, node, target,
                   (Instruction){OP_INT_COMPARE, RELATION_EQUAL, .b = use,
                                 .c = generator_integer(generator, 0)});
}

/* Lists */

/* How many of the items have something with effects after them. */
static size_t count_exposed(const Nodes *items) {
    size_t count = items->count;
    while (count > 0) {
        const Node *item = items->items[--count];
        if ((item->kind == NODE_LEND ? item->first : item)->has_effects) {
            return count;
        }
    }
    return 0;
}

/* Whether nothing could see `target` between the start of an assignment to it and the end. */
static bool is_unobserved(const Generator *generator, uint32_t target) {
    return target < GENERATOR_NONE && generator->guards == 0 &&
           !generator->registers.items[target].is_referenced;
}

/* In `items = sorted(items)` the callee takes the array over, and so need not copy it to write. */
static void hand_over(Generator *generator, uint32_t list, uint32_t target) {
    uint32_t *uses = generator->builder->module->lists.items + list;
    uint32_t *found = NULL;
    for (uint32_t *use = uses + 1; use <= uses + uses[0]; use++) {
        if (*use == USE_ENCODE(USE_REGISTER, target)) {
            if (found != NULL) {
                return;
            }
            found = use;
        }
    }
    if (found != NULL) {
        *found = USE_ENCODE(USE_LAST, target);
    }
}

static uint32_t call(Generator *generator, const Node *node, uint32_t target,
                     Instruction instruction) {
    Builder *builder = generator->builder;
    VECTOR(Place) loans = {0};
    size_t exposed = count_exposed(&node->list);
    size_t mark = builder_open_list(builder);
    for (size_t index = 0; index < node->list.count; index++) {
        const Node *item = node->list.items[index];
        if (item->kind == NODE_LEND) {
            Place place = locate_place(generator, item->first, index < exposed);
            VECTOR_PUSH(&generator->compiler->heap, &loans, place);
        } else {
            builder_add_item(builder, evaluate_before(generator, item, index < exposed));
        }
    }
    uint32_t list = builder_close_list(builder, mark);
    *(instruction.opcode == OP_JOIN ? &instruction.b : &instruction.c) = list;
    for (size_t index = 0; index < loans.count; index++) {
        GENERATE(generator, OP_LEND, node->offset, .a = loans.items[index].list);
    }
    generator_release_list(generator, list);
    if (instruction.opcode == OP_INVOKE && loans.count == 0 && node->type->kind > TYPE_REFERENCE &&
        is_unobserved(generator, target)) {
        hand_over(generator, list, target);
    }
    bool has_result = target != GENERATOR_NONE || instruction.opcode == OP_JOIN;
    instruction.offset = node->offset;
    instruction.a = has_result ? choose(generator, node, target) : OPERAND_ABSENT;
    generator_emit(generator, instruction);
    for (size_t index = 0; index < loans.count; index++) {
        locate_release(generator, loans.items[index], node->offset);
    }
    VECTOR_FREE(&generator->compiler->heap, &loans);
    return has_result ? written(instruction.a, target) : 0;
}

static uint32_t binary_join(Generator *generator, const Node *node, uint32_t target) {
    uint32_t name = builder_intern(generator->builder, text_of("vm..binary_join"));
    uint32_t use = evaluate_before(generator, node->list.items[0], node->has_effects);
    for (size_t index = 1; index < node->list.count; index++) {
        uint32_t list =
            GENERATOR_LIST(generator, use, evaluate(generator, node->list.items[index]));
        generator_release_list(generator, list);
        use = produce(generator, node, index + 1 == node->list.count ? target : GENERATOR_ANY,
                      (Instruction){OP_PRIMITIVE, .b = name, .c = list});
    }
    return deliver(generator, node, use, target);
}

static uint32_t array(Generator *generator, const Node *node, uint32_t target) {
    uint32_t empty = generator_text(generator, text_of(""));
    if (node->list.count == 0) {
        return deliver(generator, node, empty, target);
    }
    uint32_t use = produce(generator, node, GENERATOR_ANY, (Instruction){OP_COPY, .b = empty});
    for (size_t index = 0; index < node->list.count; index++) {
        uint32_t item = evaluate(generator, node->list.items[index]);
        uint32_t place = GENERATOR_LIST(generator, generator_keep(use),
                                        generator_integer(generator, (int64_t)index + 1));
        GENERATE(generator, OP_PUT, node->offset, .a = place, .b = item);
        generator_release(generator, item);
    }
    return deliver(generator, node, use, target);
}

/* Objects */

static uint32_t retype(Generator *generator, const Node *node, uint32_t target) {
    if (locate_is_widening(node)) {
        return from_place(generator, node, target, OP_GET, node);
    }
    bool is_comparison = node->first->kind == NODE_OPERATION && node->first->operation != OP_VALID;
    return node->type->kind == TYPE_INT && !is_comparison
               ? deliver(generator, node, evaluate(generator, node->first), target)
               : evaluate_to(generator, node->first, target);
}

static uint32_t cast(Generator *generator, const Node *node, uint32_t target) {
    uint32_t use = is_unobserved(generator, target) ? evaluate_to(generator, node->first, target)
                                                    : evaluate_in_register(generator, node->first);
    locate_check_cast(generator, node, use);
    return deliver(generator, node, use, target);
}

static uint32_t type_test(Generator *generator, const Node *node, uint32_t target) {
    uint32_t use = evaluate_in_register(generator, node->first);
    generator_release(generator, use);
    return produce(
        generator, node, target,
        (Instruction){OP_IS, .b = use, .c = generator_name(generator, node->class->full_name)});
}

static uint32_t block(Generator *generator, const Node *node, uint32_t target) {
    uint32_t result = choose(generator, node, target);
    execute_block(generator, node, result);
    return written(result, target);
}

static uint32_t foreign(Generator *generator, const Node *node, uint32_t target) {
    uint32_t name = node->is_quoted ? builder_intern(generator->builder, node->text)
                                    : builder_intern_upper(generator->builder, node->text);
    return call(generator, node, target, (Instruction){OP_FOREIGN, .b = name});
}

uint32_t evaluate_to(Generator *generator, const Node *node, uint32_t target) {
    compiler_check_stack(generator->unit, node->offset);
    switch (node->kind) {
    case NODE_CONSTANT:
        return constant(generator, node, target);
    case NODE_VARIABLE:
        if (node->variable->storage == STORAGE_REGISTER) {
            return deliver(generator, node,
                           USE_ENCODE(USE_REGISTER, generator_variable(generator, node->variable)),
                           target);
        }
        return from_place(generator, node, target, OP_GET, node);
    case NODE_COUNT:
        return from_place(generator, node, target, OP_COUNT, node->first);
    case NODE_PEEK:
        return from_place(generator, node, target, OP_PEEK, node->first);
    case NODE_REFERENCE:
        return from_place(generator, node, target, OP_REFERENCE, node->first);
    case NODE_COPY:
        return evaluate_to(generator, node->first, target);
    case NODE_OPERATION:
        return operation(generator, node, target);
    case NODE_NOT:
        return negation(generator, node, target);
    case NODE_AND:
    case NODE_OR:
        return logical(generator, node, target);
    case NODE_JOIN:
        return node->type->kind == TYPE_BINARY
                   ? binary_join(generator, node, target)
                   : call(generator, node, target, (Instruction){OP_JOIN});
    case NODE_INVOKE:
        return call(generator, node, target,
                    (Instruction){node->routine->role == ROLE_PRIMITIVE ? OP_PRIMITIVE : OP_INVOKE,
                                  .b = generator_name(generator, node->routine->full_name)});
    case NODE_FOREIGN:
        return foreign(generator, node, target);
    case NODE_ARRAY:
        return array(generator, node, target);
    case NODE_RETYPE:
        return retype(generator, node, target);
    case NODE_CAST:
        return cast(generator, node, target);
    case NODE_TEST:
        return type_test(generator, node, target);
    case NODE_BLOCK:
        return block(generator, node, target);
    default:
        return from_place(generator, node, target, OP_GET, node);
    }
}
