/* One Classic frame: its settings, what it exposes, the variables if it opened their scope, where
 * it stands, its temporaries and loops, and the conditions that wait for it.
 *
 * An exposed variable is written once, with the innermost scope that has it. */
#include "vm/frozen/context.h"

#include "admit/translator.h"
#include "vm/expose.h"

/* A work register's name is twice a temporary's number, or odd for a part of a loop slot. */
static bool is_temporary(Value name) {
    return name % 2 == 0;
}

static bool holds_tails(Value name) {
    return !is_temporary(name) && name / 2 % SLOT_PARTS == SLOT_TAILS;
}

/* Freezing */

static Value name_at(Freezer *freezer, const Level *level, size_t offset) {
    const Scope *scope = frames_window(level->registers)->scope;
    return layout_name(offset < scope->size ? &scope->layout
                                            : &late_extension(freezer->instance, scope)->layout,
                       (int32_t)offset);
}

static void put_exposed(Freezer *freezer, const Level *level) {
    for (size_t index = 0; index < level->frame->listed_count; index++) {
        pool_put(freezer, name_at(freezer, level, index * sizeof(Value)));
        pool_put(freezer, VALUE_NONE);
    }
    for (size_t index = 0; index < level->loan_count; index++) {
        Loan loan = level->loans[index];
        if (loan.kind == LOAN_VARIABLE || loan.kind == LOAN_ELEMENT) {
            pool_put(freezer, name_at(freezer, level, (size_t)loan.inner));
            pool_put(freezer, loan.kind == LOAN_ELEMENT ? loan.value : VALUE_NONE);
        }
    }
    pool_put(freezer, VALUE_NONE);
}

static bool is_stem(Value value) {
    return value_is_counted(value) && value_object(value)->kind == OBJECT_STEM;
}

static void put_variables(Freezer *freezer, const Level *level) {
    for (size_t offset = 0; offset < frames_window(level->registers)->size;
         offset += sizeof(Value)) {
        Value value = *frames_register(level->registers, (ptrdiff_t)offset);
        if (value_is_marker(value) || value_is_integer(name_at(freezer, level, offset))) {
            continue;
        }
        pool_put(freezer, name_at(freezer, level, offset));
        if (is_stem(value)) {
            pool_put_stem(freezer, stem_of_value(value));
        } else {
            pool_put(freezer, value);
        }
    }
    pool_put(freezer, VALUE_NONE);
}

static void put_one_work(Freezer *freezer, const Level *level, size_t offset, Value value,
                         bool has_temporaries) {
    if (value_is_marker(value) || value == 0) {
        return;
    }
    Value name = name_at(freezer, level, offset);
    if (!value_is_integer(name) || (is_temporary(name) && !has_temporaries)) {
        return;
    }
    wire_put(freezer->output, name + 1);
    if (holds_tails(name)) {
        graph_put_list(freezer, value);
    } else {
        pool_put(freezer, value);
    }
}

/* A callee that shares the window has put its caller's work registers aside. */
static void put_work(Freezer *freezer, const Level *level, const Level *callee, bool is_midway) {
    if (callee == NULL || callee->is_typed || callee->frame->below != 0) {
        for (size_t offset = 0; offset < frames_window(level->registers)->size;
             offset += sizeof(Value)) {
            put_one_work(freezer, level, offset,
                         *frames_register(level->registers, (ptrdiff_t)offset), is_midway);
        }
    } else {
        const Frame *frame = callee->frame;
        for (size_t index = 0; index < frame->listed_count; index++) {
            size_t item = frame->argument_count + index;
            put_one_work(freezer, level, (size_t)code_list(frame->site)[1 + item],
                         frame->values[item], is_midway);
        }
        for (size_t index = 0; index < callee->loan_count; index++) {
            Loan loan = callee->loans[index];
            put_one_work(freezer, level, (size_t)loan.inner, loan.value, is_midway);
        }
    }
    wire_put(freezer->output, 0);
}

/* One that was raised by a frame that has since returned waits for that frame's caller. */
static void put_pending(Freezer *freezer, const Level *level, const Level *callee) {
    const Instance *instance = freezer->instance;
    const Level *end = freezer->levels.items + freezer->levels.count;
    while (instance->pending.count > 0 && callee != NULL && callee->is_typed) {
        callee = callee + 1 < end ? callee + 1 : NULL;
    }
    for (size_t index = 0; index < instance->pending.count; index++) {
        Pending pending = instance->pending.items[index];
        if (pending.depth >= frames_depth_of(instance, level->frame) &&
            (callee == NULL || pending.depth < frames_depth_of(instance, callee->frame))) {
            pool_put(freezer, pending.description);
            wire_put(freezer->output, pending.condition);
        }
    }
    pool_put(freezer, VALUE_NONE);
}

void classic_freeze(Freezer *freezer, const Level *level, const Level *callee, PointKind kind) {
    const Frame *frame = level->frame;
    if (!(frame->flags & FRAME_INTERPRET)) {
        inherited_freeze(freezer, level);
    }
    if (frame->below != 0 && !(frame->flags & FRAME_PROGRAM)) {
        put_exposed(freezer, level);
    }
    if (frame->below != 0) {
        put_variables(freezer, level);
    }
    points_put(freezer, level, kind);
    put_work(freezer, level, callee, kind != POINT_START);
    put_pending(freezer, level, callee);
}

/* Thawing */

/* VALUE_NONE at the end of a list of names. */
static Value take_name(Thawer *thawer, bool *is_of_stem) {
    Value name = pool_take_optional(thawer);
    if (name != VALUE_NONE) {
        thawer_require(thawer, !value_is_integer(name) && name != VALUE_EMPTY,
                       "a variable whose name is no symbol");
        *is_of_stem = pool_names_stem(thawer, name);
    }
    return name;
}

static void take_exposed(Thawer *thawer) {
    bool is_of_stem;
    for (Value name; (name = take_name(thawer, &is_of_stem)) != VALUE_NONE;) {
        Value tail = pool_take_optional(thawer);
        thawer_require(thawer,
                       (tail == VALUE_NONE || is_of_stem) &&
                           expose_again(thawer->instance, name, tail),
                       "a variable that cannot be exposed");
        value_release(&thawer->instance->runtime, name);
    }
}

static void take_variables(Thawer *thawer) {
    Instance *instance = thawer->instance;
    Runtime *runtime = &instance->runtime;
    const Scope *scope = frames_scope(instance);
    bool is_of_stem;
    for (Value name; (name = take_name(thawer, &is_of_stem)) != VALUE_NONE;) {
        thawer_require(thawer, scope->image->outline == NULL, "a variable of a typed module");
        int32_t offset = layout_bind(runtime, &late_extension(instance, scope)->layout, name);
        value_release(runtime, name);
        frames_widen(instance, heap_round((size_t)offset + sizeof(Value)));
        value_store(runtime, frames_register(instance->registers, offset),
                    is_of_stem ? pool_take_stem(thawer) : pool_take(thawer));
    }
}

static Value *find_work(Instance *instance, const Layout *layout, Value name) {
    int32_t offset = layout_find(&instance->runtime, layout, name);
    return (size_t)offset < frames_window(instance->registers)->size
               ? frames_register(instance->registers, offset)
               : NULL;
}

/* Those that the file leaves out are zero, so that none that the code reads is without a value. */
static void clear_work(Instance *instance, const Layout *layout) {
    for (size_t index = 0; index < layout->work.count; index++) {
        Value name = layout_name(layout, layout->work.items[index]);
        Value *work = find_work(instance, layout, name);
        if (work != NULL) {
            value_store(&instance->runtime, work, holds_tails(name) ? VALUE_NONE : 0);
        }
    }
}

static void take_work(Thawer *thawer) {
    Instance *instance = thawer->instance;
    const Scope *scope = frames_scope(instance);
    const Layout *layout = &late_extension(instance, scope)->layout;
    clear_work(instance, &scope->layout);
    clear_work(instance, layout);
    for (Value number; (number = wire_take_below(thawer->input, UINT32_MAX, "a temporary")) != 0;) {
        Value name = number - 1;
        Value value = holds_tails(name) ? graph_take_list(thawer) : pool_take(thawer);
        Value *work = find_work(instance, layout, name);
        if (work != NULL) {
            value_store(&instance->runtime, work, value);
        } else {
            value_release(&instance->runtime, value);
        }
    }
}

static void take_pending(Thawer *thawer) {
    Instance *instance = thawer->instance;
    for (Value description; (description = pool_take_optional(thawer)) != VALUE_NONE;) {
        Pending pending = {description, frames_depth(instance),
                           wire_take_below(thawer->input, CONDITION_CALLABLE_COUNT, "a condition")};
        VECTOR_PUSH(&instance->runtime.heap, &instance->pending, pending);
        atomic_fetch_or(&instance->runtime.attention, ATTENTION_CONDITION);
    }
}

void classic_thaw(Thawer *thawer, Value text) {
    const Instance *instance = thawer->instance;
    if (text == VALUE_NONE) {
        inherited_thaw(thawer);
    }
    if (instance->frame->below != 0 && !(instance->frame->flags & FRAME_PROGRAM)) {
        take_exposed(thawer);
    }
    if (instance->frame->below != 0) {
        take_variables(thawer);
    }
    points_take_classic(thawer, text);
    take_work(thawer);
    take_pending(thawer);
}
