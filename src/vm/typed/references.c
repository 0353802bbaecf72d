/* Making, following and ending references. */
#include "vm/typed/references.h"

static Value *word_of(Value cell) {
    return aggregate_array(cell)->items;
}

static Value make_cell(Runtime *runtime, Value word) {
    Value cell = aggregate_make_array(runtime, SHAPE_WORDS, 1);
    *word_of(cell) = word;
    return cell;
}

/* The index of the first anchor that is not below `place`. */
static size_t anchor_index(const TypedState *typed, size_t place) {
    size_t low = 0;
    for (size_t high = typed->anchors.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (typed->anchors.items[middle].place < place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Value references_cell(const Instance *instance, const Value *root) {
    const TypedState *typed = &instance->typed;
    size_t index = anchor_index(typed, stack_place(instance, root));
    return index < typed->anchors.count &&
                   typed->anchors.items[index].place == stack_place(instance, root)
               ? typed->anchors.items[index].cell
               : 0;
}

static Value anchored_cell(Instance *instance, const Value *root) {
    TypedState *typed = &instance->typed;
    size_t place = stack_place(instance, root);
    size_t index = anchor_index(typed, place);
    if (index == typed->anchors.count || typed->anchors.items[index].place != place) {
        VECTOR_RESERVE(&instance->runtime.heap, &typed->anchors, 1);
        Anchor anchor = {place, make_cell(&instance->runtime, place)};
        Anchor *at = typed->anchors.items + index;
        memmove(at + 1, at, (typed->anchors.count++ - index) * sizeof(Anchor));
        *at = anchor;
        stack_watch(instance);
    }
    return value_retain(typed->anchors.items[index].cell);
}

static Value root_cell(Instance *instance, const Lent *root) {
    switch (loans_kind(root)) {
    case LENT_GLOBAL:
        return make_cell(&instance->runtime, REFERENCES_GLOBAL | loans_last_step(root));
    case LENT_TARGET:
        return value_retain(*(Value *)loans_parent(root));
    default:
        return anchored_cell(instance, loans_slot(root));
    }
}

Value references_make(Instance *instance, const Lent *loan) {
    Runtime *runtime = &instance->runtime;
    const Lent *root = loan;
    size_t count = 0;
    for (; loans_kind(root) >= LENT_FIELD; root = loans_parent(root)) {
        count++;
    }
    Value reference;
    Value followed = loans_kind(root) == LENT_TARGET ? *(Value *)loans_parent(root) : 0;
    if (followed != 0 && !references_is_shared_variable(followed)) {
        reference = value_retain(followed);
        if (count > 0) {
            aggregate_resize(runtime, &reference, SHAPE_VALUES, aggregate_count(reference) + count);
        }
    } else {
        reference = aggregate_make_array(runtime, SHAPE_VALUES, 1 + count);
        aggregate_array(reference)->items[0] = root_cell(instance, root);
    }
    Value *step = aggregate_array(reference)->items + aggregate_count(reference);
    for (; loan != root; loan = loans_parent(loan)) {
        *--step = (Value)loans_kind(loan) << REFERENCES_KIND_SHIFT | loans_last_step(loan);
    }
    return reference;
}

/* Null if it is gone. */
ALWAYS_INLINE Value *root_slot(Instance *instance, Value cell) {
    if (UNLIKELY(references_is_shared_variable(cell))) {
        return aggregate_record(cell)->fields;
    }
    Value root = *word_of(cell);
    if (root == REFERENCES_GONE) {
        return NULL;
    }
    return root & REFERENCES_GLOBAL ? &instance->typed.globals.items[(uint32_t)root]
                                    : stack_at(instance, root);
}

ALWAYS_INLINE Value *resolve(Instance *instance, Value reference, bool is_written,
                             bool *is_shared) {
    const Array *path = aggregate_array(reference);
    *is_shared = false;
    if (path == NULL) {
        return NULL;
    }
    if (UNLIKELY(references_is_shared_variable(reference))) {
        return aggregate_record(reference)->fields;
    }
    Value *slot = root_slot(instance, path->items[0]);
    if (slot == NULL) {
        return NULL;
    }
    for (size_t index = 1; index < path->count; index++) {
        if (is_written) {
            loans_own(instance, slot);
        }
        Value holder = *slot;
        slot = loans_step(holder, (LentKind)(path->items[index] >> REFERENCES_KIND_SHIFT),
                          (uint32_t)path->items[index]);
        if (slot == NULL) {
            break;
        }
        *is_shared |= loans_pass(instance, value_object(holder));
    }
    return slot;
}

Value *references_resolve(Instance *instance, Value reference, bool is_written, bool *is_shared) {
    return resolve(instance, reference, is_written, is_shared);
}

void references_follow(Instance *instance, Lent *loan, bool is_written) {
    Value reference = *(Value *)loans_parent(loan);
    bool is_shared;
    const Value *slot = UNLIKELY(is_written)
                            ? references_resolve(instance, reference, true, &is_shared)
                            : resolve(instance, reference, false, &is_shared);
    if (slot == NULL) {
        loans_reject(instance);
    }
    loans_point(loan, slot, instance->typed.epoch + !is_shared);
}

void references_cut(Runtime *runtime, Anchor anchor) {
    *word_of(anchor.cell) = REFERENCES_GONE;
    value_release(runtime, anchor.cell);
}

void references_expire(Instance *instance, const Value *root) {
    TypedState *typed = &instance->typed;
    size_t index = anchor_index(typed, stack_place(instance, root));
    Anchor *at = typed->anchors.items + index;
    if (index < typed->anchors.count && at->place == stack_place(instance, root)) {
        references_cut(&instance->runtime, *at);
        memmove(at, at + 1, (--typed->anchors.count - index) * sizeof(Anchor));
        stack_watch(instance);
    }
}
