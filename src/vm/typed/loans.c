/* Refreshing loans. */
#include "vm/typed/loans.h"

#include "vm/typed/references.h"

noreturn void loans_reject(Instance *instance) {
    signals_raise(&instance->runtime.fault, SIGNAL_REFERENCE_INVALID,
                  "what this refers to no longer exists");
}

static bool has_parent(const Lent *loan) {
    return loans_kind(loan) >= LENT_FIELD;
}

/* Its parent, if it has one, is good. */
ALWAYS_INLINE void refresh_one(Instance *instance, Lent *loan, bool is_written) {
    TypedState *typed = &instance->typed;
    if (loans_kind(loan) == LENT_GLOBAL) {
        loans_point(loan, &typed->globals.items[loans_last_step(loan)], typed->epoch + 1);
        return;
    }
    if (loans_kind(loan) == LENT_TARGET) {
        references_follow(instance, loan, is_written);
        return;
    }
    const Lent *parent = loans_parent(loan);
    Value *holder = loans_slot(parent);
    if (is_written) {
        loans_own(instance, holder);
    }
    Value *slot = loans_step(*holder, loans_kind(loan), loans_last_step(loan));
    if (slot == NULL) {
        loans_reject(instance);
    }
    loans_point(loan, slot, loans_stamp_within(instance, parent, value_object(*holder)));
}

/* A path is as long as the calls that made it are deep, so this does not recurse. */
NOINLINE static void refresh_ancestors(Instance *instance, Lent *loan, bool is_written) {
    TypedState *typed = &instance->typed;
    typed->chain.count = 0;
    do {
        loan = loans_parent(loan);
        VECTOR_PUSH(&instance->runtime.heap, &typed->chain, loan);
    } while (has_parent(loan) && !loans_are_good(instance, loans_parent(loan), is_written));
    while (typed->chain.count > 0) {
        refresh_one(instance, typed->chain.items[--typed->chain.count], is_written);
    }
}

ALWAYS_INLINE void refresh(Instance *instance, Lent *loan, bool is_written) {
    if (has_parent(loan) && !loans_are_good(instance, loans_parent(loan), is_written)) {
        refresh_ancestors(instance, loan, is_written);
    }
    refresh_one(instance, loan, is_written);
}

/* If unsharing began a new epoch on the way, the marks that came before it must be made again. */
void loans_refresh(Instance *instance, Lent *loan, bool is_written) {
    uint64_t epoch = instance->typed.epoch;
    refresh(instance, loan, is_written);
    if (instance->typed.epoch != epoch) {
        instance->typed.epoch += LOANS_AGE;
        refresh(instance, loan, false);
    }
}
