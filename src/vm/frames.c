/* Growing the stack, and the slow ways onto and off it. */
#include "vm/frames.h"

#include "vm/expose.h"
#include "vm/late.h"
#include "vm/meter.h"
#include "vm/typed/gates.h"
#include "vm/typed/loans.h"

#include <stdio.h>

enum {
    FIRST_SIZE = 512,
    LARGEST_SIZE = 1 << 30,
    SHARE_OF_MEMORY = 4,
    HEADROOM = 64 << 10, /* For the handler of error 11. */
};

static size_t stack_limit(const Instance *instance) {
    return heap_round(size_min(instance->options.memory_limit / SHARE_OF_MEMORY, LARGEST_SIZE));
}

static void resize(Instance *instance, size_t size) {
    size_t registers = (size_t)((char *)instance->registers - instance->stack);
    size_t typed =
        instance->typed.registers != NULL ? stack_place(instance, instance->typed.registers) : 0;
    size_t depth = frames_depth(instance);
    char *stack = heap_resize(&instance->runtime.heap, instance->stack, instance->stack_size, size);
    instance->frame = memmove(stack + size - depth, stack + instance->stack_size - depth, depth);
    instance->registers = (Value *)(stack + registers);
    instance->stack = stack;
    instance->stack_size = size;
    instance->typed.registers = typed != 0 ? stack_at(instance, typed) : NULL;
    instance->typed.epoch += LOANS_AGE;
    instance->native.has_moved = true;
    stack_watch(instance);
    meter_audit(instance);
}

/* How large the stack must be to have `size` bytes free. */
static size_t size_needed(const Instance *instance, size_t size) {
    return heap_round(instance->stack_size - frames_free_bytes(instance, instance->registers) +
                      size);
}

static void make_room(Instance *instance, size_t size) {
    if (size > frames_free_bytes(instance, instance->registers)) {
        resize(instance, size_max(size_needed(instance, size),
                                  size_min(2 * instance->stack_size, stack_limit(instance))));
    }
}

void frames_reserve(Instance *instance, size_t size) {
    if (size <= frames_free_bytes(instance, instance->registers)) {
        return;
    }
    size_t limit = stack_limit(instance);
    if (size_needed(instance, size) > limit) {
        size_t largest = limit + heap_round(size_min(HEADROOM, limit / SHARE_OF_MEMORY));
        if (instance->stack_size < largest) {
            resize(instance, largest);
        }
        char words[FAULT_INSERT_LIMIT];
        (void)snprintf(words, sizeof words, "calls are nested too deeply for a stack of %zu bytes",
                       limit);
        FAULT_RAISE(&instance->runtime.fault, ERROR(11, 1), text_of(words));
    }
    make_room(instance, size);
}

void frames_init(Instance *instance, size_t argument_count, const Scope *scope) {
    size_t size = heap_round(FIRST_SIZE + frames_call_size(argument_count, scope));
    instance->stack = heap_allocate(&instance->runtime.heap, size);
    instance->stack_size = size;
    instance->frame = (Frame *)(instance->stack + size);
    instance->frame = frames_next(instance, argument_count);
    /* An empty window at the bottom lets the first be opened like any other. */
    Window *ground = (Window *)instance->stack;
    *ground = (Window){0};
    instance->registers = ground->registers;
    *instance->frame = (Frame){.argument_count = (uint32_t)argument_count,
                               .flags = FRAME_PROGRAM | FRAME_NUMERIC | FRAME_SETTINGS};
    frames_open(instance, scope);
}

void frames_push(Instance *instance, const Value *arguments, size_t count, unsigned flags,
                 const Scope *scope) {
    frames_reserve(instance, frames_call_size(count, scope));
    Frame *frame = frames_next(instance, count);
    *frame = (Frame){.site = instance->pc, .argument_count = (uint32_t)count, .flags = flags};
    for (size_t index = 0; index < count; index++) {
        frame->values[index] = value_retain(arguments[index]);
    }
    instance->frame = frame;
}

void frames_open(Instance *instance, const Scope *scope) {
    make_room(instance, sizeof(Window) + scope->size);
    Value *outer = instance->registers;
    instance->registers = frames_open_window(outer, scope);
    instance->frame->below = (uint32_t)((char *)instance->registers - (char *)outer);
}

bool frames_was_called_by(const Instance *instance, const Op *op) {
    if (instance->typed.registers != NULL) {
        return stack_header(instance->typed.registers)->site == op;
    }
    return instance->frame->site == op &&
           !(instance->frame->flags &
             (FRAME_INTERPRET | FRAME_TRAP | FRAME_TYPED | FRAME_FOREIGN)) &&
           !(frames_outer(instance->frame)->flags & FRAME_FOREIGN);
}

void frames_pop(Instance *instance) {
    unsigned flags = instance->frame->flags;
    if (flags & (FRAME_TYPED | FRAME_FOREIGN)) {
        gates_leave(instance);
    }
    if (flags & FRAME_LOANS) {
        expose_return_loans(instance);
    }
    if (flags & FRAME_NUMERIC) {
        settings_restore_numeric(instance);
    }
    if (flags & FRAME_SETTINGS) {
        settings_restore(instance);
    }
    if (flags & FRAME_MODES) {
        settings_restore_modes(instance);
    }
    if (flags & FRAME_PAUSE) {
        instance->tracer.at_pause = false;
        settings_apply(instance);
    }
    if (flags & FRAME_LATE) {
        late_leave(instance);
    }
    frames_pop_plain(instance, instance->registers);
}

void frames_abandon(Instance *instance) {
    const Op *site = instance->frame->site;
    if (!(instance->frame->flags & (FRAME_TYPED | FRAME_FOREIGN))) {
        meter_depart(instance);
    }
    frames_pop(instance);
    instance->pc = site;
}

static void unset_up_to(Value *registers, size_t size) {
    Window *window = frames_window(registers);
    for (; window->size < size; window->size += sizeof(Value)) {
        registers[window->size / sizeof(Value)] = VALUE_NONE;
    }
}

void frames_widen(Instance *instance, size_t size) {
    size_t present = frames_window(instance->registers)->size;
    if (size > present) {
        make_room(instance, size - present);
        unset_up_to(instance->registers, size);
    }
}

void frames_widen_outer(Instance *instance, size_t size) {
    size_t present = instance->frame->below - sizeof(Window);
    if (size <= present) {
        return;
    }
    make_room(instance, size - present);
    Value *outer = frames_outer_registers(instance->frame, instance->registers);
    Window *window = frames_window(instance->registers);
    window = memmove((char *)window + size - present, window, sizeof(Window) + window->size);
    instance->registers = window->registers;
    instance->frame->below += (uint32_t)(size - present);
    unset_up_to(outer, size);
}
