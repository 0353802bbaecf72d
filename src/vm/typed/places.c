/* Preparing places. */
#include "vm/typed/places.h"

#include "admit/typed/float_stack.h"
#include "value/string.h"
#include "vm/typed/objects.h"
#include "vm/typed/references.h"

#include <inttypes.h>

typedef struct {
    Instance *instance;
    const Routine *routine;
    const Module *module;
} Walker;

static int64_t int_at(const Walker *walker, uint32_t use) {
    Value word = 0;
    if (USE_KIND(use) == USE_CONSTANT) {
        outline_number(module_string(walker->module, USE_INDEX(use)), TYPE_INT, &word);
    } else {
        word = *frames_register(walker->instance->typed.registers,
                                walker->routine->registers[USE_INDEX(use)].offset);
    }
    return (int64_t)word;
}

static Value *root_slot(Instance *instance, Step root, bool is_written) {
    if (root.kind == STEP_GLOBAL) {
        return &instance->typed.globals.items[root.index];
    }
    Value *slot = frames_register(instance->typed.registers, root.index);
    if (root.kind == STEP_REGISTER) {
        return slot;
    }
    Lent *loan = (Lent *)slot;
    if (!loans_are_good(instance, loan, is_written)) {
        loans_refresh(instance, loan, is_written);
    }
    return loans_slot(loan);
}

static Value *field_slot(Instance *instance, Value *holder, Step step, bool is_written) {
    Runtime *runtime = &instance->runtime;
    const Class *wanted = step.holder->class;
    const Class *found = objects_class(*holder);
    if (found != wanted) {
        bool is_blank = found == NULL || found != found->real;
        TextBuffer buffer;
        Text name = string_text(runtime, wanted->name, &buffer);
        signals_raise(
            &runtime->fault, is_blank ? SIGNAL_OBJECT_NOT_INITIALIZED : SIGNAL_CONVERSION_ERROR,
            is_blank ? "no factory has made this .%.*s" : "the object is no longer a .%.*s",
            SIGNALS_QUOTED(name));
    }
    if (is_written) {
        loans_own(instance, holder);
    }
    return &aggregate_record(*holder)->fields[step.index];
}

/* An array that has an upper bound grows to that at once. Null if it must grow, and may not yet. */
static Value *element_slot(const Walker *walker, Value *holder, Step step, bool is_written) {
    Instance *instance = walker->instance;
    const Type *type = step.holder;
    int64_t index = int_at(walker, step.index);
    uint64_t offset = (uint64_t)index - (uint64_t)type->low;
    if (index < type->low || offset >= aggregate_count(*holder)) {
        if (index < type->low || index > type->high || offset >= ARRAY_COUNT_LIMIT) {
            int64_t highest = type->low + (int64_t)ARRAY_COUNT_LIMIT - 1;
            signals_raise(
                &instance->runtime.fault, SIGNAL_OUT_OF_RANGE, "index %" PRId64 " is %s %" PRId64,
                index, index < type->low ? "below the first," : "above the last,",
                index < type->low ? type->low : (index > type->high ? type->high : highest));
        }
        if (!is_written) {
            return NULL;
        }
        loans_disturb(instance, *holder);
        aggregate_resize(&instance->runtime, holder, outline_shape(type),
                         type->high != TYPES_UNBOUNDED ? (size_t)(type->high - type->low) + 1
                                                       : offset + 1);
    } else if (is_written) {
        loans_own(instance, holder);
    }
    return loans_element(aggregate_array(*holder), offset, step.type->kind == TYPE_BOOLEAN);
}

/* Null if an array has to grow first, for which it must be written. */
static Value *walk(const Walker *walker, OperandList place, bool is_written) {
    Instance *instance = walker->instance;
    Step step = outline_root(&instance->runtime, walker->routine, place.items[0]);
    Value *slot = root_slot(instance, step, is_written);
    for (uint32_t index = 1; index < place.count && slot != NULL; index++) {
        step = outline_step(&instance->runtime, walker->routine, step.type, place.items[index]);
        if (step.kind == STEP_FIELD) {
            slot = field_slot(instance, slot, step, is_written);
        } else if (step.kind == STEP_ELEMENT) {
            slot = element_slot(walker, slot, step, is_written);
        } else {
            slot = references_resolve(instance, *slot, is_written, &(bool){0});
            if (slot == NULL) {
                loans_reject(instance);
            }
        }
    }
    return slot;
}

static void check_field(const Walker *walker, const Instruction *instruction, Value binary) {
    static const char names[FIELD_COUNT][4] = {"u8",  "i8",  "u16", "i16", "u32",
                                               "i32", "i64", "f32", "f64"};
    static const uint8_t widths[FIELD_COUNT] = {1, 1, 2, 2, 4, 4, 8, 4, 8};
    Fault *fault = &walker->instance->runtime.fault;
    Field field =
        float_stack_has(instruction->opcode) ? float_stack_field(instruction) : instruction->mode;
    int64_t offset =
        int_at(walker, instruction->opcode == OP_PEEK ? instruction->c : instruction->b);
    if (offset < 0 || (uint64_t)offset + widths[field] > aggregate_count(binary)) {
        signals_raise(fault, SIGNAL_OUT_OF_RANGE,
                      "a .%s at offset %" PRId64 " is not within a binary of %zu bytes",
                      names[field], offset, aggregate_count(binary));
    }
    if (instruction->opcode == OP_POKE && field < FIELD_I64) {
        int64_t value = int_at(walker, instruction->c);
        int64_t span = INT64_C(1) << 8 * widths[field];
        int64_t least = field % 2 != 0 ? -span / 2 : 0;
        if (value < least || value >= least + span) {
            signals_raise(fault, SIGNAL_OUT_OF_RANGE, "%" PRId64 " does not fit a .%s", value,
                          names[field]);
        }
    }
}

typedef struct {
    Runtime *runtime;
    Value array;
    Shape shape;
} Growth;

static void grow(void *context) {
    Growth *growth = context;
    aggregate_resize(growth->runtime, &growth->array, growth->shape,
                     aggregate_count(growth->array) + 1);
}

Value places_try_append(Instance *instance, Value array, Shape shape) {
    const Object *object = value_object(array);
    if (object != NULL ? aggregate_is_shared(object) || loans_lead_through(instance, object)
                       : shape == SHAPE_VALUES) {
        return 0;
    }
    Growth growth = {&instance->runtime, array, object != NULL ? aggregate_shape(object) : shape};
    return fault_protect(&instance->runtime.fault, grow, &growth) == UNWIND_NONE ? growth.array : 0;
}

const Op *places_prepare(Instance *instance) {
    const Routine *routine = stack_routine(instance);
    const Image *image = routine->outline->image;
    const Instruction *instruction =
        &image->module.code.items[code_position(&image->code, instance->pc)];
    Walker walker = {instance, routine, &image->module};
    bool is_first = opcodes[instruction->opcode].operands[0] == OPERAND_PLACE;
    OperandList place = module_list(&image->module, is_first ? instruction->a : instruction->b);
    /* A PUT may have held its value, and to do that again would share the place again. */
    const Op *start = stack_instruction_start(&image->code, instance->pc);
    for (const Op *op = start; instruction->opcode == OP_PUT && op < instance->pc; op++) {
        start = image->code.actions[op - image->code.ops] == DO_MOVE ? op + 1 : start;
    }
    instance->pc = start; /* Growth may be refused, after what led to it has been unshared. */
    Opcode opcode = instruction->opcode;
    bool writes_field = opcode == OP_POKE || opcode == OP_FST_MEMORY || opcode == OP_FSTP_MEMORY;
    Value *slot = walk(&walker, place, opcode == OP_PUT || writes_field);
    if (slot == NULL) {
        slot = walk(&walker, place, true);
    }
    if (opcode == OP_PEEK || opcode == OP_POKE || float_stack_has(opcode)) {
        check_field(&walker, instruction, *slot);
    }
    if (writes_field) {
        loans_own(instance, slot);
    }
    return start;
}
