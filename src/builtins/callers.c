/* GETCALLER, GETCALLSTACK and POOLID: what led to the running routine. */
#include "builtins/array.h"
#include "builtins/extras.h"
#include "value/concat.h"
#include "vm/late.h"

typedef struct {
    const Frame *frame;
    Value *registers;
    Place place; /* Where the frame is running. */
} Caller;

static Caller innermost(Runtime *runtime) {
    const Instance *instance = instance_of(runtime);
    return (Caller){instance->frame, instance->registers, late_current_place(instance)};
}

/* False at the main program. */
static bool step_out(Caller *caller) {
    const Op *site = caller->frame->site;
    if (site != NULL) {
        caller->registers = frames_outer_registers(caller->frame, caller->registers);
        caller->frame = frames_outer(caller->frame);
        caller->place = late_place(caller->frame, caller->registers, site);
    }
    return site != NULL;
}

static void leave_interpret(Caller *caller) {
    while (caller->frame->flags & FRAME_INTERPRET) {
        step_out(caller);
    }
}

Value builtin_poolid(Runtime *runtime, const Value *arguments, size_t count) {
    int64_t level = 0;
    Caller caller = innermost(runtime);
    do {
        level += !(caller.frame->flags & FRAME_INTERPRET);
    } while (step_out(&caller));
    return value_from_integer(level);
}

Value builtin_getcaller(Runtime *runtime, const Value *arguments, size_t count) {
    size_t level = argument_position(runtime, arguments, 0, 1);
    Caller caller = innermost(runtime);
    while (level > 0) {
        level -= (caller.frame->flags & FRAME_PROGRAM) != 0;
        if (!step_out(&caller)) {
            return VALUE_EMPTY;
        }
    }
    return value_retain(caller.place.image->name);
}

/* A trap and a call by a computed name have only their line. */
Value builtin_getcallstack(Runtime *runtime, const Value *arguments, size_t count) {
    Array array;
    array_open(runtime, arguments[0], &array);
    size_t length = 0;
    Caller caller = innermost(runtime);
    for (leave_interpret(&caller); caller.frame->site != NULL;) {
        bool is_trap = caller.frame->flags & FRAME_TRAP;
        step_out(&caller);
        Place call = caller.place;
        leave_interpret(&caller);
        const Instruction *clause = late_clause(caller.place);
        Value entry = value_from_integer(clause != NULL ? clause->a : 0);
        if (!is_trap && call.instruction->opcode == OP_CALL) {
            Value name = string_from_text(runtime, module_string(call.module, call.instruction->b));
            concat_append_one(runtime, &entry, name, true);
            value_release(runtime, name);
        }
        array_set(&array, ++length, entry);
    }
    array_set_length(&array, length);
    return VALUE_EMPTY;
}
