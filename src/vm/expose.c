/* Making and returning loans. */
#include "vm/expose.h"

#include "value/charges.h"
#include "value/compare.h"
#include "value/string.h"
#include "vm/conditions.h"
#include "vm/late.h"
#include "vm/variables.h"

enum {
    PLAN_BITS = 8,
};

typedef struct {
    int32_t outer;
    int32_t inner;
    Value compound; /* The symbol, or VALUE_NONE if the whole register is lent. */
} Item;

/* A list of symbols, bound to the registers of two scopes. */
typedef struct {
    const Scope *outer;
    const Scope *inner;
    Value list;
    uint64_t epoch;
    uint32_t outer_size;
    uint32_t inner_size;
    VECTOR(Item) items;
} Plan;

struct ExposeCache {
    Plan plans[1 << PLAN_BITS];
};

static Value *outer_registers(const Instance *instance) {
    return frames_outer_registers(instance->frame, instance->registers);
}

/* After this, adding `count` loans cannot fail. */
static void reserve(Instance *instance, size_t count) {
    VECTOR_RESERVE(&instance->runtime.heap, &instance->loans, count + 1);
    if (!(instance->frame->flags & FRAME_LOANS)) {
        instance->frame->flags |= FRAME_LOANS;
        instance->loans.items[instance->loans.count++] = (Loan){LOAN_FIRST};
    }
}

static void add(Instance *instance, Loan loan) {
    instance->loans.items[instance->loans.count++] = loan;
}

/* A stem that is exposed whole takes the place of the elements that were exposed before it. */
NOINLINE static void cancel_elements(Instance *instance, int32_t inner) {
    value_store(&instance->runtime, frames_register(instance->registers, inner), VALUE_NONE);
    for (Loan *loan = &VECTOR_LAST(&instance->loans); loan->kind != LOAN_FIRST; loan--) {
        if (loan->kind == LOAN_ELEMENT && loan->inner == inner) {
            value_release(&instance->runtime, loan->value);
            loan->kind = LOAN_CANCELLED;
        }
    }
}

NOINLINE static void lend_element(Instance *instance, Item item, Value stem) {
    Runtime *runtime = &instance->runtime;
    Value tail = variables_tail(instance, TEXT(runtime, item.compound));
    Value value = stem != VALUE_NONE ? stem_get(runtime, stem_of_value(stem), tail) : VALUE_NONE;
    stem_set(runtime, stem_ensure(runtime, frames_register(instance->registers, item.inner)), tail,
             value_retain(value));
    add(instance, (Loan){LOAN_ELEMENT, item.outer, item.inner, tail});
}

static void carry_out(Instance *instance, const Plan *plan) {
    if (plan->outer_size > instance->frame->below - sizeof(Window) ||
        plan->inner_size > frames_window(instance->registers)->size) {
        frames_widen_outer(instance, plan->outer_size);
        frames_widen(instance, plan->inner_size);
    }
    reserve(instance, plan->items.count);
    Value *outer = outer_registers(instance);
    for (size_t index = 0; index < plan->items.count; index++) {
        Item item = plan->items.items[index];
        Value *from = frames_register(outer, item.outer);
        Value *to = frames_register(instance->registers, item.inner);
        if (*from == VALUE_VOID) {
            continue;
        }
        if (item.compound != VALUE_NONE) {
            lend_element(instance, item, *from);
            continue;
        }
        if (*to != VALUE_NONE) {
            cancel_elements(instance, item.inner);
        }
        *to = *from;
        *from = VALUE_VOID;
        add(instance, (Loan){LOAN_VARIABLE, item.outer, item.inner});
    }
}

static uint32_t size_to_hold(uint32_t size, int32_t offset) {
    return (uint32_t)size_max(size, heap_round((size_t)offset + sizeof(Value)));
}

static void plan_symbol(Instance *instance, Plan *plan, Text symbol) {
    Runtime *runtime = &instance->runtime;
    Text stem = variables_stem_part(symbol);
    Value name = string_from_text(runtime, stem);
    Item item = {
        layout_bind(runtime, &late_extension(instance, plan->outer)->layout, name),
        layout_bind(runtime, &late_extension(instance, plan->inner)->layout, name),
        stem.length < symbol.length ? string_from_text(runtime, symbol) : VALUE_NONE,
    };
    value_release(runtime, name);
    VECTOR_PUSH(&runtime->heap, &plan->items, item);
    plan->outer_size = size_to_hold(plan->outer_size, item.outer);
    plan->inner_size = size_to_hold(plan->inner_size, item.inner);
}

/* VALUE_NONE stands for the list of the inner scope's fixed names. */
NOINLINE static void make_plan(Instance *instance, Plan *plan, const Scope *outer, Value list) {
    Runtime *runtime = &instance->runtime;
    for (; plan->items.count > 0; plan->items.count--) {
        value_release(runtime, VECTOR_LAST(&plan->items).compound);
    }
    value_store(runtime, &plan->list, VALUE_VOID);
    late_layout(instance); /* This is when the inner scope may forget old names. */
    plan->outer = outer;
    plan->inner = frames_scope(instance);
    plan->outer_size = plan->inner_size = 0;
    if (list == VALUE_NONE) {
        for (size_t index = 0; index < plan->inner->exposed_count; index++) {
            plan_symbol(instance, plan, TEXT(runtime, plan->inner->layout.names.items[index]));
        }
    } else {
        uint64_t units = runtime->fuel.units[FUEL_SIZED];
        Text rest = template_take(runtime, &instance->template, string_upper(runtime, list));
        fuel_forgive(&runtime->fuel, units);
        for (Text word; (word = variables_next_listed(runtime, &rest)).length > 0;) {
            plan_symbol(instance, plan, word);
        }
    }
    plan->list = value_retain(list);
    plan->epoch = instance->epoch;
}

static void expose_list(Instance *instance, Value list) {
    Runtime *runtime = &instance->runtime;
    if (UNLIKELY(instance->expose_cache == NULL)) {
        instance->expose_cache = heap_allocate_zeroed(&runtime->heap, sizeof(ExposeCache));
    }
    const Scope *outer = frames_window(outer_registers(instance))->scope;
    const Scope *inner = frames_scope(instance);
    Value mixed = (value_is_object(list) ? string_hash(runtime, list) : list) +
                  VALUE_FROM_POINTER(outer) * 3 + VALUE_FROM_POINTER(inner);
    Plan *plan =
        &instance->expose_cache->plans[table_hash_inline(runtime, mixed) >> (32 - PLAN_BITS)];
    if (plan->outer != outer || plan->inner != inner || plan->epoch != instance->epoch ||
        !compare_strict_equal(runtime, plan->list, list)) {
        make_plan(instance, plan, outer, list);
    }
    carry_out(instance, plan);
}

void expose_fixed_names(Instance *instance) {
    if (frames_scope(instance)->exposed_count > 0) {
        expose_list(instance, VALUE_NONE);
    }
}

void expose_registers(Instance *instance, const int32_t *offsets, size_t count) {
    reserve(instance, count);
    Value *outer = outer_registers(instance);
    for (size_t index = 0; index < count; index++) {
        Value *from = frames_register(outer, offsets[index]);
        instance->registers[index] = *from;
        *from = VALUE_VOID;
        add(instance, (Loan){LOAN_VARIABLE, offsets[index], (int32_t)(index * sizeof(Value))});
    }
}

void expose_symbol(Instance *instance, Value symbol, bool is_list) {
    expose_list(instance, symbol);
    if (!is_list) {
        return;
    }
    Runtime *runtime = &instance->runtime;
    Value list = variables_get(instance, TEXT(runtime, symbol));
    if (list == VALUE_NONE) {
        conditions_raise(instance, CONDITION_NOVALUE, TEXT(runtime, symbol));
    } else {
        charges_owe_value(runtime, list, RATE_STEP);
        expose_list(instance, list);
    }
}

bool expose_again(Instance *instance, Value name, Value tail) {
    Runtime *runtime = &instance->runtime;
    const Scope *caller = frames_window(outer_registers(instance))->scope;
    int32_t outer = layout_bind(runtime, &late_extension(instance, caller)->layout, name);
    int32_t inner =
        layout_bind(runtime, &late_extension(instance, frames_scope(instance))->layout, name);
    frames_widen_outer(instance, size_to_hold(0, outer));
    frames_widen(instance, size_to_hold(0, inner));
    Value *from = frames_register(outer_registers(instance), outer);
    if (*from == VALUE_VOID || (tail == VALUE_NONE && *from != VALUE_NONE)) {
        return false;
    }
    reserve(instance, 1);
    add(instance, (Loan){tail != VALUE_NONE ? LOAN_ELEMENT : LOAN_VARIABLE, outer, inner, tail});
    *from = tail != VALUE_NONE ? *from : VALUE_VOID;
    return true;
}

static void save_work(Instance *instance, const Layout *layout) {
    reserve(instance, layout->work.count);
    for (size_t index = 0; index < layout->work.count; index++) {
        int32_t offset = layout->work.items[index];
        if ((size_t)offset < frames_window(instance->registers)->size) {
            Value value = value_retain(*frames_register(instance->registers, offset));
            add(instance, (Loan){LOAN_WORK, .inner = offset, .value = value});
        }
    }
}

void expose_save_work(Instance *instance) {
    const Window *window = frames_window(instance->registers);
    save_work(instance, &window->scope->layout);
    if (window->size > window->scope->size) {
        save_work(instance, &late_extension(instance, window->scope)->layout);
    }
}

static void return_element(Runtime *runtime, Value tail, Value stem, Value *outer) {
    Value value = stem != VALUE_NONE ? stem_get(runtime, stem_of_value(stem), tail) : VALUE_NONE;
    if (value != VALUE_NONE || *outer != VALUE_NONE) {
        stem_set(runtime, stem_ensure(runtime, outer), tail, value_retain(value));
    }
    value_release(runtime, tail);
}

void expose_return_loans(Instance *instance) {
    Value *outer = outer_registers(instance);
    for (Loan loan; (loan = instance->loans.items[--instance->loans.count]).kind != LOAN_FIRST;) {
        Value *inner = frames_register(instance->registers, loan.inner);
        if (loan.kind == LOAN_VARIABLE) {
            *frames_register(outer, loan.outer) = *inner;
            *inner = VALUE_NONE;
        } else if (loan.kind == LOAN_WORK) {
            value_store(&instance->runtime, inner, loan.value);
        } else if (loan.kind == LOAN_ELEMENT) {
            return_element(&instance->runtime, loan.value, *inner,
                           frames_register(outer, loan.outer));
        }
    }
    instance->frame->flags &= ~FRAME_LOANS;
}
