/* GETCALLER, GETCALLSTACK and POOLID: what led to the running routine. */
#include "admit/typed/linkage.h"
#include "admit/typed/names.h"
#include "builtins/extras.h"
#include "builtins/stem_array.h"
#include "value/charges.h"
#include "value/concat.h"
#include "vm/walk.h"

static void leave_interpret(Walk *caller) {
    while (caller->frame->flags & FRAME_INTERPRET) {
        walk_outward(caller);
    }
}

/* Moves to the next routine that the programmer wrote, and says whether there is one. */
static bool find_caller(Walk *caller) {
    bool is_found = walk_outward(caller);
    while (is_found && walk_is_hidden(caller)) {
        is_found = walk_outward(caller);
    }
    return is_found;
}

Value builtin_poolid(Runtime *runtime, const Value *arguments, size_t count) {
    int64_t level = 0;
    Walk caller = walk_start(instance_of(runtime));
    do {
        level += !(caller.frame->flags & FRAME_INTERPRET) && !walk_is_hidden(&caller);
        fuel_owe(&runtime->fuel, FUEL_SIZED, CHARGES_PER_ELEMENT);
    } while (walk_outward(&caller));
    return value_from_integer(level);
}

Value builtin_getcaller(Runtime *runtime, const Value *arguments, size_t count) {
    size_t level = argument_position(runtime, arguments, 0, 1);
    Walk caller = walk_start(instance_of(runtime));
    while (level > 0) {
        Walk callee = caller;
        fuel_owe(&runtime->fuel, FUEL_SIZED, CHARGES_PER_ELEMENT);
        if (!find_caller(&caller)) {
            return VALUE_EMPTY;
        }
        /* Typed files call each other within one frame. */
        level -= caller.frame != callee.frame
                     ? (callee.frame->flags & FRAME_PROGRAM) != 0
                     : walk_place(&caller).image != walk_place(&callee).image;
    }
    return value_retain(walk_place(&caller).image->name);
}

static bool is_named_call(Opcode opcode) {
    return opcode == OP_CALL || opcode == OP_INVOKE || opcode == OP_FOREIGN;
}

/* A typed handler is called through a shell, which is one of the hidden frames after its own. */
static bool is_trap(Walk callee) {
    if (callee.typed == NULL) {
        return callee.frame->flags & FRAME_TRAP;
    }
    while (walk_outward(&callee) && walk_is_hidden(&callee)) {
        if (linkage_routine_at(callee.instance->typed.linkage, callee.pc)->kind ==
            ROUTINE_HANDLER) {
            return true;
        }
    }
    return false;
}

/* A trap and a call by a computed name have only their line. */
Value builtin_getcallstack(Runtime *runtime, const Value *arguments, size_t count) {
    StemArray array;
    stem_array_open(runtime, arguments[0], &array);
    size_t length = 0;
    Walk caller = walk_start(instance_of(runtime));
    leave_interpret(&caller);
    for (Walk callee = caller; find_caller(&caller); callee = caller) {
        Place call = walk_place(&caller);
        leave_interpret(&caller);
        const Instruction *clause = late_clause(walk_place(&caller));
        Value entry = value_from_integer(clause != NULL ? clause->a : 0);
        if (!is_trap(callee) && is_named_call(call.instruction->opcode)) {
            Text written = module_string(call.module, call.instruction->b);
            RoutineName buffer;
            Value name = string_from_text(runtime, call.instruction->opcode == OP_INVOKE
                                                       ? names_plain(written, &buffer)
                                                       : written);
            concat_append_one(runtime, &entry, name, true);
            value_release(runtime, name);
        }
        stem_array_set(&array, ++length, entry);
    }
    stem_array_set_length(&array, length);
    return VALUE_EMPTY;
}
