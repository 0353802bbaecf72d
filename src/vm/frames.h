/* The stack is one block that can move. Windows of registers grow up from its start, one for the
 * main program and one for each active PROCEDURE. Frames grow down from its end, one for each call
 * and INTERPRET. So the running scope's window can always be widened, even under the calls of
 * labels that share it.
 *
 * Every register and every value in a frame is owned. An unset variable holds VALUE_NONE. An
 * exposed variable is moved into the callee's window and back, and meanwhile the caller's holds
 * VALUE_VOID, so that no instruction needs to follow a link. */
#pragma once

#include "vm/instance.h"

typedef struct {
    const Scope *scope;
    size_t size; /* Of the registers. At least the scope's; more once names have been added. */
    Value registers[];
} Window;

/* A frame with any flag but FRAME_PROGRAM leaves by the slow path. */
enum {
    FRAME_NUMERIC = 1 << 0,  /* The caller's NUMERIC settings are saved. */
    FRAME_SETTINGS = 1 << 1, /* So are its other settings. */
    FRAME_MODES = 1 << 2,    /* So are its modes, from before those. */
    FRAME_LOANS = 1 << 3,    /* It has loans to return: see expose.h. */
    FRAME_LATE = 1 << 4,     /* It runs `late`, and holds a reference to it. */
    FRAME_INTERPRET = 1 << 5,
    FRAME_PAUSE = 1 << 6,   /* With FRAME_INTERPRET: it runs what was typed at a pause. */
    FRAME_PROMPT = 1 << 7,  /* Or at the prompt. */
    FRAME_TRAP = 1 << 8,    /* Its site is the instruction to go on with. */
    FRAME_PROGRAM = 1 << 9, /* The main program, which has no site, or an external routine. */
    FRAME_TYPED = 1 << 10,  /* For these two, see typed/gates.h. */
    FRAME_FOREIGN = 1 << 11,
    FRAME_CALLED = 1 << 12,      /* With FRAME_TRAP: the embedder called it. See entry.h. */
    FRAME_CALLED_BACK = 1 << 13, /* Likewise, from a callback. */
};

struct Frame {
    const Op *site;
    struct Late *late;
    uint32_t argument_count;
    uint32_t listed_count; /* The registers in the site's list. */
    uint32_t below;        /* How far down the caller's window is, or zero if it is shared. */
    uint32_t flags;
    Value values[]; /* The arguments, and if the window is shared the listed registers' values. */
};

static inline Window *frames_window(Value *registers) {
    return (Window *)((char *)registers - sizeof(Window));
}

static inline const Scope *frames_scope(const Instance *instance) {
    return frames_window(instance->registers)->scope;
}

static inline Value *frames_register(Value *registers, ptrdiff_t offset) {
    return (Value *)((char *)registers + offset);
}

/* The registers of the caller of `frame`, which runs with `registers`. */
static inline Value *frames_outer_registers(const Frame *frame, Value *registers) {
    return frames_register(registers, -(ptrdiff_t)frame->below);
}

static inline Frame *frames_outer(const Frame *frame) {
    return (Frame *)(frame->values + frame->argument_count +
                     (frame->below == 0 ? frame->listed_count : 0));
}

/* Where a new frame with `count` values would be. Check with frames_free_bytes() before using it.
 */
static inline Frame *frames_next(const Instance *instance, size_t count) {
    return (Frame *)((Value *)instance->frame - count) - 1;
}

static inline size_t frames_free_bytes(const Instance *instance, Value *registers) {
    return (size_t)((char *)instance->frame - (char *)registers) - frames_window(registers)->size;
}

/* The bytes that a call needs, with `count` values and the window of `scope` if that is not null.
 */
static inline size_t frames_call_size(size_t count, const Scope *scope) {
    return sizeof(Frame) + count * sizeof(Value) +
           (scope != NULL ? sizeof(Window) + scope->size : 0);
}

/* A measure of a frame's depth that moving the stack does not change. */
static inline size_t frames_depth_of(const Instance *instance, const Frame *frame) {
    return (size_t)(instance->stack + instance->stack_size - (const char *)frame);
}

static inline size_t frames_depth(const Instance *instance) {
    return frames_depth_of(instance, instance->frame);
}

/* It grows from caller to callee, and does not change when the stack moves. `typed` is null for a
 * Classic frame. */
static inline uint64_t frames_level_of(const Instance *instance, const Frame *frame,
                                       const Value *typed) {
    return (uint64_t)frames_depth_of(instance, frame) << 32 |
           (typed != NULL ? (size_t)((const char *)typed - instance->stack) : 0);
}

static inline uint64_t frames_level(const Instance *instance) {
    return frames_level_of(instance, instance->frame, instance->typed.registers);
}

/* The registers that the running instruction means. */
static inline Value *frames_running(const Instance *instance) {
    return instance->typed.registers != NULL ? instance->typed.registers : instance->registers;
}

/* Whether the running frame is that of a plain call by `op`, in the same language. */
bool frames_was_called_by(const Instance *instance, const Op *op);

/* The frame of the running routine, under any of INTERPRET. */
static inline Frame *frames_routine(const Instance *instance) {
    Frame *frame = instance->frame;
    while (frame->flags & FRAME_INTERPRET) {
        frame = frames_outer(frame);
    }
    return frame;
}

/* Opens a window above `outer`, for which there is room, with its registers unset. */
ALWAYS_INLINE Value *frames_open_window(Value *outer, const Scope *scope) {
    Window *window = (Window *)frames_register(outer, (ptrdiff_t)frames_window(outer)->size);
    size_t size = scope->size;
    *window = (Window){scope, size};
    for (size_t index = 0; index < size / sizeof(Value); index += 2) {
        window->registers[index] = window->registers[index + 1] = VALUE_NONE;
    }
    return window->registers;
}

/* Pops a frame whose flags have been seen to, and returns the caller's registers. Native code has
 * already released the registers of its own window. */
ALWAYS_INLINE Value *frames_close(Instance *instance, Value *registers, bool releases_window) {
    Runtime *runtime = &instance->runtime;
    const Frame *frame = instance->frame;
    size_t argument_count = frame->argument_count;
    size_t listed_count = frame->listed_count;
    const int32_t *listed = listed_count > 0 ? code_list(frame->site) + 1 + argument_count : NULL;
    const Value *past_arguments = frame->values + argument_count;
    for (size_t index = 0; index < argument_count; index++) {
        value_release(runtime, frame->values[index]);
    }
    if (frame->below == 0) {
        for (size_t index = 0; index < listed_count; index++) {
            value_store(runtime, frames_register(registers, listed[index]), past_arguments[index]);
        }
        instance->frame = (Frame *)(past_arguments + listed_count);
        return registers;
    }
    Value *outer = frames_outer_registers(frame, registers);
    for (size_t index = 0; index < listed_count; index++) {
        *frames_register(outer, listed[index]) = registers[index];
    }
    size_t count = frames_window(registers)->size / sizeof(Value);
    for (size_t index = listed_count; releases_window && index < count; index++) {
        value_release(runtime, registers[index]);
    }
    instance->frame = (Frame *)past_arguments;
    instance->registers = outer;
    return outer;
}

ALWAYS_INLINE Value *frames_pop_plain(Instance *instance, Value *registers) {
    return frames_close(instance, registers, true);
}

/* Makes the main program's frame, with arguments still to be stored. */
void frames_init(Instance *instance, size_t argument_count, const Scope *scope);

/* Makes room for a call of `size` bytes, or raises error 11. These all may move the stack. */
void frames_reserve(Instance *instance, size_t size);

/* Pushes a frame for the instruction at `pc`, with room for frames_open() if `scope` is not null.
 */
void frames_push(Instance *instance, const Value *arguments, size_t count, unsigned flags,
                 const Scope *scope);
void frames_open(Instance *instance, const Scope *scope);

/* Gives back all that the running frame borrowed or changed, and pops it. */
void frames_pop(Instance *instance);

/* The same for a frame that will not return, with `pc` left at its site. */
void frames_abandon(Instance *instance);

/* Make the running window, or the one under it, at least `size` bytes. */
void frames_widen(Instance *instance, size_t size);
void frames_widen_outer(Instance *instance, size_t size);
