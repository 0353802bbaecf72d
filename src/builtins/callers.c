/* GETCALLER, GETCALLSTACK and POOLID: what led to the running routine. */
#include "builtins/extras.h"
#include "builtins/stem_array.h"
#include "value/concat.h"
#include "vm/walk.h"

static void leave_interpret(Walk *caller) {
    while (caller->frame->flags & FRAME_INTERPRET) {
        walk_outward(caller);
    }
}

Value builtin_poolid(Runtime *runtime, const Value *arguments, size_t count) {
    int64_t level = 0;
    Walk caller = walk_start(instance_of(runtime));
    do {
        level += !(caller.frame->flags & FRAME_INTERPRET);
    } while (walk_outward(&caller));
    return value_from_integer(level);
}

Value builtin_getcaller(Runtime *runtime, const Value *arguments, size_t count) {
    size_t level = argument_position(runtime, arguments, 0, 1);
    Walk caller = walk_start(instance_of(runtime));
    while (level > 0) {
        level -= (caller.frame->flags & FRAME_PROGRAM) != 0;
        if (!walk_outward(&caller)) {
            return VALUE_EMPTY;
        }
    }
    return value_retain(walk_place(&caller).image->name);
}

/* A trap and a call by a computed name have only their line. */
Value builtin_getcallstack(Runtime *runtime, const Value *arguments, size_t count) {
    StemArray array;
    stem_array_open(runtime, arguments[0], &array);
    size_t length = 0;
    Walk caller = walk_start(instance_of(runtime));
    for (leave_interpret(&caller); caller.frame->site != NULL;) {
        bool is_trap = caller.frame->flags & FRAME_TRAP;
        walk_outward(&caller);
        Place call = walk_place(&caller);
        leave_interpret(&caller);
        const Instruction *clause = late_clause(walk_place(&caller));
        Value entry = value_from_integer(clause != NULL ? clause->a : 0);
        if (!is_trap && call.instruction->opcode == OP_CALL) {
            Value name = string_from_text(runtime, module_string(call.module, call.instruction->b));
            concat_append_one(runtime, &entry, name, true);
            value_release(runtime, name);
        }
        stem_array_set(&array, ++length, entry);
    }
    stem_array_set_length(&array, length);
    return VALUE_EMPTY;
}
