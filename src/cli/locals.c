/* Registers have names but no scopes. Of several with one name, the code that mentions them tells
 * which is meant. */
#include "cli/locals.h"

#include "admit/typed/names.h"
#include "value/string.h"
#include "vm/typed/objects.h"
#include "vm/typed/references.h"

#include <inttypes.h>
#include <strings.h>

#define REFUSE(instance, ...) signals_raise(&(instance)->runtime.fault, SIGNAL_ERROR, __VA_ARGS__)

static bool is_named(Text text, Text name) {
    return text.length == name.length && strncasecmp(text.bytes, name.bytes, name.length) == 0;
}

Value locals_read(Local local) {
    return local.type->kind == TYPE_BOOLEAN ? ((const uint8_t *)local.slot)[LOANS_LOWEST_BYTE]
                                            : *local.slot;
}

void locals_write(Instance *instance, Local local, Value value) {
    if (local.type->kind == TYPE_BOOLEAN) {
        ((uint8_t *)local.slot)[LOANS_LOWEST_BYTE] = (uint8_t)value;
    } else if (outline_is_counted(local.type)) {
        value_store(&instance->runtime, local.slot, value);
    } else {
        *local.slot = value;
    }
}

/* Steps */

Local locals_past_references(Instance *instance, Local local, bool is_written) {
    while (types_can_follow(local.type->kind)) {
        bool is_shared;
        local = (Local){references_resolve(instance, *local.slot, is_written, &is_shared),
                        local.type->inner};
        if (local.slot == NULL) {
            loans_reject(instance);
        }
    }
    return local;
}

static Local open_holder(Instance *instance, Local holder, TypeKind kind, bool is_written) {
    holder = locals_past_references(instance, holder, is_written);
    if (holder.type->kind != kind) {
        REFUSE(instance,
               kind == TYPE_ARRAY ? "only an array has elements" : "only an object has attributes");
    }
    if (is_written) {
        loans_own(instance, holder.slot);
    }
    return holder;
}

/* Null if it has none of that name. */
static const Variable *attribute_of(Runtime *runtime, Value object, Text name) {
    const Table *attributes = object != 0 ? &objects_class(object)->attributes : &(Table){0};
    for (size_t index = 0; index < attributes->size; index++) {
        TableEntry entry = attributes->entries[index];
        if (entry.key != VALUE_NONE && is_named(TEXT(runtime, entry.key), name)) {
            return VALUE_POINTER(entry.value);
        }
    }
    return NULL;
}

Local locals_attribute(Instance *instance, Local holder, Text name, bool is_written) {
    Value object = *open_holder(instance, holder, TYPE_OBJECT, is_written).slot;
    if (object == 0 || objects_class(object)->real != objects_class(object)) {
        REFUSE(instance, "the object is not initialised");
    }
    const Variable *attribute = attribute_of(&instance->runtime, object, name);
    if (attribute == NULL) {
        REFUSE(instance, "the object has no attribute \"%.*s\"", SIGNALS_QUOTED(name));
    }
    return (Local){&aggregate_record(object)->fields[attribute->index], attribute->type};
}

Local locals_element(Instance *instance, Local holder, int64_t index, bool is_written) {
    holder = open_holder(instance, holder, TYPE_ARRAY, is_written);
    uint64_t step = (uint64_t)index - (uint64_t)holder.type->low;
    if (step >= aggregate_count(*holder.slot)) {
        REFUSE(instance, "the array has no element %" PRId64, index);
    }
    return (Local){loans_step(*holder.slot, LENT_ELEMENT, (uint32_t)step), holder.type->inner};
}

/* Registers */

/* The positions of the first and last instructions to mention a register. */
typedef struct {
    uint32_t first, last;
} Extent;

static bool is_use_of(uint32_t use, uint32_t index) {
    return use != OPERAND_ABSENT && USE_KIND(use) != USE_CONSTANT && USE_INDEX(use) == index;
}

static bool mentions(const Module *module, const Instruction *instruction, uint32_t index) {
    bool is_found = false;
    for (size_t which = 0; which < COUNT_OF(instruction->operands); which++) {
        char kind = text_upper(opcodes[instruction->opcode].operands[which]);
        uint32_t operand = instruction->operands[which];
        is_found |= (kind == OPERAND_REGISTER && operand == index) ||
                    (kind == OPERAND_USE && is_use_of(operand, index));
        OperandList list = kind == OPERAND_USES || kind == OPERAND_PLACE
                               ? module_list(module, operand)
                               : (OperandList){0};
        for (uint32_t item = 0; item < list.count; item++) {
            is_found |= is_use_of(list.items[item], index);
        }
    }
    return is_found;
}

static Extent extent_of(const Routine *routine, uint32_t index) {
    const Module *module = &routine->outline->image->module;
    Extent extent = {index < routine->parameter_count ? 0 : routine->end, 0};
    for (uint32_t position = routine->body; position < routine->end; position++) {
        if (mentions(module, &module->code.items[position], index)) {
            extent = (Extent){(uint32_t)size_min(extent.first, position), position};
        }
    }
    return extent;
}

/* Best is the innermost that is in use, then the last to have been, and then the next to be. */
static int64_t aptness(Extent extent, uint32_t position) {
    if (extent.first >= position) {
        return -(int64_t)extent.first;
    }
    return extent.last >= position ? (INT64_C(1) << 32) + extent.first : extent.last;
}

static const Routine *routine_of(const Walk *walk) {
    return linkage_routine_at(walk->instance->typed.linkage, walk->pc);
}

/* Until a routine has cleared its frame, it has only its parameters. */
static uint32_t registers_to_see(const Walk *walk, const Routine *routine) {
    return late_position(walk_place(walk)) < routine->body ? routine->parameter_count
                                                           : routine->register_count;
}

/* Its slot is null if there is none. */
static Local find_register(Instance *instance, const Walk *walk, Text name, bool is_written) {
    const Routine *routine = routine_of(walk);
    uint32_t position = late_position(walk_place(walk));
    const Register *found = NULL;
    int64_t best = INT64_MIN;
    for (uint32_t index = registers_to_see(walk, routine); index-- > 0;) {
        int64_t score = is_named(names_of_register(routine, index), name)
                            ? aptness(extent_of(routine, index), position)
                            : INT64_MIN;
        found = score > best ? &routine->registers[index] : found;
        best = score > best ? score : best;
    }
    if (found == NULL) {
        return (Local){0};
    }
    Value *slot = frames_register(walk->typed, found->offset);
    if (found->kind != REGISTER_LENT) {
        return (Local){slot, found->type, best < 0 && *slot == 0};
    }
    Lent *loan = (Lent *)slot;
    if (!loans_are_good(instance, loan, is_written)) {
        loans_refresh(instance, loan, is_written);
    }
    return (Local){loans_slot(loan), found->type};
}

static Local find_global(Instance *instance, const Outline *outline, Text name) {
    for (size_t index = 0; index < outline->global_names.size; index++) {
        TableEntry entry = outline->global_names.entries[index];
        if (entry.key != VALUE_NONE &&
            is_named(names_plain(TEXT(&instance->runtime, entry.key), &(RoutineName){{0}}), name)) {
            const Variable *global = VALUE_POINTER(entry.value);
            return (Local){&instance->typed.globals.items[global->index], global->type};
        }
    }
    return (Local){0};
}

Local locals_find(Instance *instance, const Walk *walk, Text name, bool is_written) {
    Local local = find_register(instance, walk, name, is_written);
    if (local.slot != NULL) {
        return local;
    }
    Local self = find_register(instance, walk, text_of("self"), is_written);
    if (self.slot != NULL && self.type->kind == TYPE_OBJECT &&
        attribute_of(&instance->runtime, *self.slot, name) != NULL) {
        return locals_attribute(instance, self, name, is_written);
    }
    local = find_global(instance, routine_of(walk)->outline, name);
    if (local.slot == NULL) {
        REFUSE(instance, "there is no variable \"%.*s\" here", SIGNALS_QUOTED(name));
    }
    return local;
}

void locals_list(const Walk *walk, void (*visit)(void *context, Text name), void *context) {
    const Routine *routine = routine_of(walk);
    const Instruction *declared = &routine->outline->image->module.code.items[routine->header + 1];
    for (uint32_t index = 0, count = registers_to_see(walk, routine); index < count; index++) {
        uint32_t first = 0;
        while (!routine->registers[index].is_temporary && declared[first].a != declared[index].a) {
            first++;
        }
        if (!routine->registers[index].is_temporary && first == index) {
            visit(context, names_of_register(routine, index));
        }
    }
}
