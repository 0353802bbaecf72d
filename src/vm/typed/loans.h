/* A lent parameter, such as a method's receiver, is a place: a root and a path. A Lent has one step
 * of that path, a link to the Lent for the step before, and the address that they last led to.
 *
 * That address is a cache. Each aggregate that a path leads through is marked with the instance's
 * epoch, and sharing, replacing or moving one that has the present mark advances the epoch by two.
 * A stamp that equals the epoch says that the address can be read, and a higher one that nothing on
 * the way is shared, so it can be written as well. A loan of a whole register never goes stale. Any
 * other is refreshed by walking its path again.
 *
 * So lending counts nothing and copies nothing, a callee that only reads never unshares, and there
 * is nothing to undo when it returns. Addresses are relative, since the stack can move. */
#pragma once

#include "vm/typed/stack.h"

typedef enum {
    LENT_REGISTER,
    LENT_GLOBAL,  /* The step is its index. */
    LENT_TARGET,  /* The parent is a register with a reference. */
    LENT_FIELD,   /* The step is the class's number and the field's index. */
    LENT_ELEMENT, /* The step counts from zero. */
    LENT_KIND_MASK = 7,
} LentKind;

typedef struct Lent {
    uintptr_t slot; /* From this Lent. */
    uint64_t stamp;
    int64_t path; /* See loans_path(). */
} Lent;

_Static_assert(sizeof(Lent) == OUTLINE_LOAN_SIZE, "the translator leaves room for a loan");

#define LOANS_FOR_EVER UINT64_MAX

enum {
    LOANS_AGE = 2,
    /* A boolean is one byte in an array, so a loan of one reads the lowest byte of its word. */
    LOANS_LOWEST_BYTE = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof(Value) - 1 : 0,
};

static inline Value *loans_slot(const Lent *loan) {
    return VALUE_POINTER((uintptr_t)loan + loan->slot);
}

/* `parent` is a distance from the Lent, like `slot`. These are summed, so that one addition moves a
 * path to another Lent. */
static inline int64_t loans_path(LentKind kind, int32_t parent, uint32_t step) {
    return (int64_t)(((uint64_t)step << 32) + (uint64_t)(parent + (int32_t)kind));
}

static inline LentKind loans_kind(const Lent *loan) {
    return (LentKind)(loan->path & LENT_KIND_MASK);
}

static inline void *loans_parent(const Lent *loan) {
    return (char *)loan + ((int32_t)loan->path & ~LENT_KIND_MASK);
}

static inline uint32_t loans_last_step(const Lent *loan) {
    return (uint32_t)(((uint64_t)loan->path - (uint64_t)(int32_t)loan->path) >> 32);
}

static inline bool loans_are_good(const Instance *instance, const Lent *loan, bool is_written) {
    return is_written ? loan->stamp > instance->typed.epoch : loan->stamp >= instance->typed.epoch;
}

/* Marks an aggregate as one that a path leads through, and says whether it is shared. */
static inline bool loans_pass(const Instance *instance, Object *holder) {
    aggregate_set_mark(holder, (uint16_t)(instance->typed.epoch + 1));
    return aggregate_is_shared(holder);
}

/* The stamp of a slot in `holder`, which is at a good loan. */
static inline uint64_t loans_stamp_within(const Instance *instance, const Lent *parent,
                                          Object *holder) {
    uint64_t epoch = instance->typed.epoch;
    return epoch + ((parent->stamp > epoch) & !loans_pass(instance, holder));
}

/* Whether a good loan may. */
static inline bool loans_lead_through(const Instance *instance, const Object *aggregate) {
    return aggregate_mark(aggregate) == (uint16_t)(instance->typed.epoch + 1);
}

/* Comes before sharing, replacing or moving an aggregate that is not in a running register. */
static inline void loans_disturb(Instance *instance, Value aggregate) {
    if (aggregate != 0 && UNLIKELY(loans_lead_through(instance, value_object(aggregate)))) {
        instance->typed.epoch += LOANS_AGE;
    }
}

static inline void loans_point(Lent *loan, const void *slot, uint64_t stamp) {
    loan->slot = (uintptr_t)slot - (uintptr_t)loan;
    loan->stamp = stamp;
}

static inline void loans_copy(Lent *to, const Lent *from) {
    uintptr_t distance = (uintptr_t)from - (uintptr_t)to;
    *to = (Lent){from->slot + distance, from->stamp, (int64_t)((uint64_t)from->path + distance)};
}

static inline Value *loans_element(Array *array, size_t index, bool is_byte) {
    return is_byte ? (Value *)(aggregate_bytes(array) + index - LOANS_LOWEST_BYTE)
                   : &array->items[index];
}

/* Where one step from `holder` leads, or null if that is no longer there. */
static inline Value *loans_step(Value holder, LentKind kind, uint32_t step) {
    if (kind == LENT_ELEMENT) {
        Array *array = aggregate_array(holder);
        return step < aggregate_count(holder)
                   ? loans_element(array, step, aggregate_shape(&array->object) == SHAPE_BYTES)
                   : NULL;
    }
    Record *record = aggregate_record(holder);
    return record != NULL && outline_heading(record)->number == step >> OUTLINE_ATTRIBUTE_BITS
               ? &record->fields[step % OUTLINE_MOST_ATTRIBUTES]
               : NULL;
}

/* Makes the aggregate in `slot` unshared. */
static inline void loans_own(Instance *instance, Value *slot) {
    if (*slot != 0 && aggregate_is_shared(value_object(*slot))) {
        loans_disturb(instance, *slot);
        aggregate_own(&instance->runtime, slot);
    }
}

/* Makes the loan good. Raises REFERENCE_INVALID if its place is gone. */
void loans_refresh(Instance *instance, Lent *loan, bool is_written);

noreturn void loans_reject(Instance *instance);
