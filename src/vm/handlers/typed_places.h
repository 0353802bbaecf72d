/* Handlers that read, write and lend the places of typed code.
 *
 * Each only checks. If a loan is stale it refreshes that and runs again; for anything else, such as
 * an array that must grow or be copied, it leaves the whole instruction to places_prepare(). */
#pragma once

#include "vm/handlers/machine.h"
#include "vm/typed/objects.h"
#include "vm/typed/places.h"
#include "vm/typed/references.h"

#include <endian.h>

ALWAYS_INLINE Value word_at(const Machine *machine, int32_t offset) {
    return *register_at(machine, offset);
}

ALWAYS_INLINE Flow yield_word(const Machine *machine, Value word) {
    *register_at(machine, machine->pc->a) = word;
    return FLOW_NEXT;
}

ALWAYS_INLINE Lent *loan_at(const Machine *machine, int32_t offset) {
    return (Lent *)register_at(machine, offset);
}

ALWAYS_INLINE Flow prepare_place(Machine *machine) {
    machine->pc = places_prepare(synced(machine));
    return FLOW_RESTART;
}

ALWAYS_INLINE Flow refresh_loan(const Machine *machine, Lent *loan, bool is_written) {
    loans_refresh(synced(machine), loan, is_written);
    return FLOW_RESTART;
}

HANDLER(MOVE_WORD) {
    return yield_word(machine, word_at(machine, machine->pc->b));
}

HANDLER(LOAD_WORD) {
    return yield_word(machine, machine->pc->value);
}

ALWAYS_INLINE Value take(const Machine *machine, int32_t offset) {
    Value value = word_at(machine, offset);
    *register_at(machine, offset) = 0;
    return value;
}

HANDLER(TAKE) {
    return yield(machine, take(machine, machine->pc->b));
}

HANDLER(PASS) {
    return yield_word(machine, value_retain(word_at(machine, machine->pc->b)));
}

HANDLER(PASS_LAST) {
    return yield_word(machine, take(machine, machine->pc->b));
}

/* Each kind of access, to each kind of slot */

typedef enum {
    USE_GET_WORD,
    USE_GET_BYTE,
    USE_GET_VALUE,
    USE_OWN, /* This and the rest need what holds the slot to be unshared. */
    USE_PUT_WORD,
    USE_PUT_BYTE,
    USE_PUT_VALUE,
} SlotUse;

ALWAYS_INLINE Flow use_slot(const Machine *machine, SlotUse use, Value *slot) {
    const Op *pc = machine->pc;
    if ((use == USE_GET_VALUE || use == USE_PUT_VALUE) && (pc->d & ACCESS_DISTURBS)) {
        loans_disturb(machine->instance, *slot);
    }
    switch (use) {
    case USE_GET_BYTE:
        return yield_word(machine, ((uint8_t *)slot)[LOANS_LOWEST_BYTE]);
    case USE_GET_VALUE:
        return yield(machine, value_retain(*slot));
    case USE_PUT_WORD:
        *slot = peek(machine, pc->a);
        return FLOW_NEXT;
    case USE_PUT_BYTE:
        ((uint8_t *)slot)[LOANS_LOWEST_BYTE] = (uint8_t)peek(machine, pc->a);
        return FLOW_NEXT;
    case USE_PUT_VALUE:
        store(machine, slot,
              pc->d & ACCESS_TAKES ? take(machine, pc->a) : value_retain(peek(machine, pc->a)));
        return FLOW_NEXT;
    default:
        return yield_word(machine, *slot);
    }
}

ALWAYS_INLINE bool is_record_for(const Machine *machine, const Record *record, SlotUse use) {
    return LIKELY(record != NULL) && LIKELY(outline_heading(record) == machine->pc->heading) &&
           (use < USE_OWN || LIKELY(!aggregate_is_shared(&record->object)));
}

ALWAYS_INLINE Flow use_field(Machine *machine, SlotUse use, Value holder) {
    Record *record = aggregate_record(holder);
    return is_record_for(machine, record, use)
               ? use_slot(machine, use, (Value *)((char *)record + machine->pc->c))
               : prepare_place(machine);
}

ALWAYS_INLINE Flow access_FIELD(Machine *machine, SlotUse use) {
    return use_field(machine, use, word_at(machine, machine->pc->b));
}

ALWAYS_INLINE Flow access_loan(Machine *machine, SlotUse use, bool has_field) {
    Lent *loan = loan_at(machine, machine->pc->b);
    if (UNLIKELY(!loans_are_good(machine->instance, loan, use >= USE_OWN))) {
        return refresh_loan(machine, loan, use >= USE_OWN);
    }
    return has_field ? use_field(machine, use, *loans_slot(loan))
                     : use_slot(machine, use, loans_slot(loan));
}

ALWAYS_INLINE Flow access_LENT(Machine *machine, SlotUse use) {
    return access_loan(machine, use, false);
}

ALWAYS_INLINE Flow access_ATTRIBUTE(Machine *machine, SlotUse use) {
    return access_loan(machine, use, true);
}

ALWAYS_INLINE Flow access_GLOBAL(Machine *machine, SlotUse use) {
    return use_slot(machine, use, &machine->instance->typed.globals.items[machine->pc->b]);
}

ALWAYS_INLINE Flow access_SHARED(Machine *machine, SlotUse use) {
    Record *variable = aggregate_record(word_at(machine, machine->pc->b));
    return LIKELY(variable != NULL) ? use_slot(machine, use, variable->fields)
                                    : prepare_place(machine);
}

ALWAYS_INLINE Flow access_ELEMENT(Machine *machine, SlotUse use) {
    const Op *pc = machine->pc;
    Value holder = word_at(machine, pc->b);
    Array *array = aggregate_array(holder);
    size_t index = word_at(machine, pc->c) - (Value)pc->integer;
    if (UNLIKELY(holder == 0) ||
        (use >= USE_OWN && UNLIKELY(aggregate_is_shared(&array->object)))) {
        return prepare_place(machine);
    }
    if (UNLIKELY(index >= array->count)) {
        if (use < USE_PUT_WORD || index != array->count || index == array->capacity ||
            !(pc->d & ACCESS_APPENDS)) {
            return prepare_place(machine);
        }
        array->count++;
        if (use == USE_PUT_VALUE) {
            array->items[index] = 0;
        }
    }
    return use_slot(machine, use,
                    loans_element(array, index, use == USE_GET_BYTE || use == USE_PUT_BYTE));
}

#define HANDLER_ACCESS(ACTION, NAME, USE)         \
    HANDLER(ACTION) {                             \
        return access_##NAME(machine, USE_##USE); \
    }
#define HANDLER_ACCESSES(NAME)                          \
    HANDLER_ACCESS(GET_##NAME##_WORD, NAME, GET_WORD)   \
    HANDLER_ACCESS(GET_##NAME##_VALUE, NAME, GET_VALUE) \
    HANDLER_ACCESS(PUT_##NAME##_WORD, NAME, PUT_WORD)   \
    HANDLER_ACCESS(PUT_##NAME##_VALUE, NAME, PUT_VALUE) \
    HANDLER_ACCESS(OWN_##NAME, NAME, OWN)

HANDLER_ACCESSES(LENT)
HANDLER_ACCESSES(ATTRIBUTE)
HANDLER_ACCESSES(FIELD)
HANDLER_ACCESSES(ELEMENT)
HANDLER_ACCESSES(GLOBAL)
HANDLER_ACCESSES(SHARED)
HANDLER_ACCESS(GET_LENT_BYTE, LENT, GET_BYTE)
HANDLER_ACCESS(PUT_LENT_BYTE, LENT, PUT_BYTE)
HANDLER_ACCESS(GET_ELEMENT_BYTE, ELEMENT, GET_BYTE)
HANDLER_ACCESS(PUT_ELEMENT_BYTE, ELEMENT, PUT_BYTE)

ALWAYS_INLINE Flow try_field(Machine *machine, bool is_counted) {
    const Op *pc = machine->pc;
    const Record *record = aggregate_record(word_at(machine, pc->b));
    if (!is_record_for(machine, record, USE_GET_WORD)) {
        return FLOW_NEXT;
    }
    Value field = *(const Value *)((const char *)record + pc->c);
    (void)(is_counted ? yield(machine, value_retain(field)) : yield_word(machine, field));
    machine->pc += 1 + pc->d;
    return FLOW_JUMP;
}

HANDLER(TRY_FIELD_WORD) {
    return try_field(machine, false);
}

HANDLER(TRY_FIELD_VALUE) {
    return try_field(machine, true);
}

HANDLER(COUNT) {
    return yield_word(machine, aggregate_count(word_at(machine, machine->pc->b)));
}

/* Objects */

HANDLER(NEW) {
    const Class *class = machine->pc->class;
    const Value *starting = aggregate_record(class->prototype)->fields;
    Record *record = aggregate_allocate_record(synchronise(machine), &class->heading->layout);
    for (size_t index = 0; index < class->layout.field_count; index++) {
        record->fields[index] = starting[index];
    }
    return yield(machine, value_from_object(&record->object));
}

HANDLER(IS) {
    const Class *class = objects_class(peek(machine, machine->pc->b));
    return yield_word(machine,
                      class != NULL && (class == machine->pc->class ||
                                        methods_conforms(class->real, machine->pc->class)));
}

HANDLER(PROVIDERS) {
    return yield(machine, value_retain(objects_providers(synced(machine), machine->pc->class)));
}

/* Procedure values */

HANDLER(SHARE) {
    const RecordLayout *layout = &machine->pc->type->layout;
    Record *variable = aggregate_allocate_record(synchronise(machine), layout);
    Value value = peek(machine, machine->pc->b);
    variable->fields[0] = layout->raw_count != 0 ? value : value_retain(value);
    return yield(machine, value_from_object(&variable->object));
}

HANDLER(ENCLOSE) {
    const RecordLayout *layout = &machine->pc->routine->captures;
    Record *procedure = aggregate_allocate_record(synchronise(machine), layout);
    for (size_t index = 0; index < layout->field_count; index++) {
        procedure->fields[index] = value_retain(word_at(machine, code_list(machine->pc)[index]));
    }
    return yield(machine, value_from_object(&procedure->object));
}

/* Binary fields */

/* The field's bytes, or null. */
ALWAYS_INLINE char *field_bytes(const Machine *machine, size_t width, bool is_written) {
    Array *binary = aggregate_array(word_at(machine, machine->pc->b));
    size_t offset = word_at(machine, machine->pc->c);
    return LIKELY(binary != NULL) && LIKELY(offset < binary->count) &&
                   LIKELY(offset + width <= binary->count) &&
                   (!is_written || LIKELY(!aggregate_is_shared(&binary->object)))
               ? aggregate_bytes(binary) + offset
               : NULL;
}

/* `conversion` makes the result from `bits`. */
#define HANDLER_PEEK(NAME, width, conversion)                   \
    HANDLER(PEEK_##NAME) {                                      \
        const char *bytes = field_bytes(machine, width, false); \
        if (UNLIKELY(bytes == NULL)) {                          \
            return prepare_place(machine);                      \
        }                                                       \
        uint64_t bits = 0;                                      \
        memcpy(&bits, bytes, width);                            \
        bits = le64toh(bits);                                   \
        return yield_word(machine, (Value)(conversion));        \
    }

typedef union {
    uint32_t bits;
    float number;
} Single;

HANDLER_PEEK(U8, 1, bits)
HANDLER_PEEK(I8, 1, (int8_t)bits)
HANDLER_PEEK(U16, 2, bits)
HANDLER_PEEK(I16, 2, (int16_t)bits)
HANDLER_PEEK(U32, 4, bits)
HANDLER_PEEK(I32, 4, (int32_t)bits)
HANDLER_PEEK(64, 8, bits)
HANDLER_PEEK(F32, 4, aggregate_word((Single){(uint32_t)bits}.number))

ALWAYS_INLINE Flow poke(Machine *machine, size_t width, Value bits) {
    char *bytes = field_bytes(machine, width, true);
    if (UNLIKELY(bytes == NULL) ||
        (width < sizeof bits && UNLIKELY((bits + (Value)machine->pc->integer) >> width * 8 != 0))) {
        return prepare_place(machine);
    }
    bits = htole64(bits);
    memcpy(bytes, &bits, width);
    return FLOW_NEXT;
}

HANDLER(POKE_8) {
    return poke(machine, 1, peek(machine, machine->pc->a));
}

HANDLER(POKE_16) {
    return poke(machine, 2, peek(machine, machine->pc->a));
}

HANDLER(POKE_32) {
    return poke(machine, 4, peek(machine, machine->pc->a));
}

HANDLER(POKE_64) {
    return poke(machine, 8, peek(machine, machine->pc->a));
}

HANDLER(POKE_F32) {
    Single single = {.number = (float)aggregate_float(peek(machine, machine->pc->a))};
    return poke(machine, 4, single.bits);
}

/* Loans and references */

ALWAYS_INLINE Flow lend(const Machine *machine, LentKind kind, uint32_t step, const void *slot,
                        uint64_t stamp) {
    Lent *loan = loan_at(machine, machine->pc->a);
    loan->path = loans_path(kind, kind >= LENT_TARGET ? machine->pc->b - machine->pc->a : 0, step);
    loans_point(loan, slot, stamp);
    return FLOW_NEXT;
}

HANDLER(LEND_REGISTER) {
    return lend(machine, LENT_REGISTER, 0, register_at(machine, machine->pc->b), LOANS_FOR_EVER);
}

HANDLER(LEND_GLOBAL) {
    const TypedState *typed = &machine->instance->typed;
    uint32_t index = (uint32_t)machine->pc->b;
    return lend(machine, LENT_GLOBAL, index, &typed->globals.items[index], typed->epoch + 1);
}

HANDLER(LEND_AGAIN) {
    loans_copy(loan_at(machine, machine->pc->a), loan_at(machine, machine->pc->b));
    return FLOW_NEXT;
}

HANDLER(LEND_FIELD) {
    const Op *pc = machine->pc;
    Lent *parent = loan_at(machine, pc->b);
    if (UNLIKELY(!loans_are_good(machine->instance, parent, false))) {
        return refresh_loan(machine, parent, false);
    }
    Record *record = aggregate_record(*loans_slot(parent));
    if (!is_record_for(machine, record, USE_GET_WORD)) {
        return prepare_place(machine);
    }
    return lend(machine, LENT_FIELD, (uint32_t)pc->d, (const char *)record + pc->c,
                loans_stamp_within(machine->instance, parent, &record->object));
}

HANDLER(LEND_ELEMENT) {
    const Op *pc = machine->pc;
    Lent *parent = loan_at(machine, pc->b);
    if (UNLIKELY(!loans_are_good(machine->instance, parent, false))) {
        return refresh_loan(machine, parent, false);
    }
    Array *array = aggregate_array(*loans_slot(parent));
    size_t index = word_at(machine, pc->c) - (Value)pc->integer;
    if (UNLIKELY(array == NULL) || UNLIKELY(index >= array->count)) {
        return prepare_place(machine);
    }
    return lend(machine, LENT_ELEMENT, (uint32_t)index,
                loans_element(array, index, pc->d & ACCESS_BYTES),
                loans_stamp_within(machine->instance, parent, &array->object));
}

HANDLER(LEND_TARGET) {
    Lent *loan = loan_at(machine, machine->pc->a);
    loan->path = loans_path(LENT_TARGET, machine->pc->b - machine->pc->a, 0);
    references_follow(synced(machine), loan, false);
    return FLOW_NEXT;
}

HANDLER(AGE_LOANS) {
    machine->instance->typed.epoch += LOANS_AGE;
    return FLOW_NEXT;
}

HANDLER(REFERENCE) {
    return yield(machine, references_make(synced(machine), loan_at(machine, machine->pc->b)));
}

HANDLER(VALID) {
    Value reference = word_at(machine, machine->pc->b);
    return yield_word(machine,
                      references_resolve(machine->instance, reference, false, &(bool){0}) != NULL);
}

HANDLER(EXPIRE) {
    const Value *root = register_at(machine, machine->pc->b);
    if (root <= machine->instance->typed.watched) {
        references_expire(machine->instance, root);
    }
    return FLOW_NEXT;
}
