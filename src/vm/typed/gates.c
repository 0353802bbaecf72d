/* Entering and leaving typed code, and linking more of it. */
#include "vm/typed/gates.h"

#include "value/string.h"
#include "vm/calls.h"
#include "vm/stops.h"
#include "vm/typed/loans.h"

void gates_enter(Instance *instance) {
    const Routine *gate = instance->pc->routine;
    if (gate == NULL) {
        signals_raise(&instance->runtime.fault, SIGNAL_FUNCTION_NOT_FOUND,
                      "this module has no main procedure");
    }
    frames_reserve(instance, sizeof(Header) + gate->reach);
    Value *registers = frames_register(instance->registers, sizeof(Header));
    *stack_header(registers) = (Header){0};
    instance->typed.registers = registers;
    instance->frame->flags |= FRAME_TYPED;
    instance->pc++;
}

void gates_leave(Instance *instance) {
    if (instance->frame->flags & FRAME_FOREIGN) {
        instance->typed.registers = gates_foreign_caller(instance, instance->registers);
        instance->pc = instance->frame->site;
        return;
    }
    while (instance->typed.registers != NULL) {
        stack_pop(instance);
    }
}

void gates_finish(Instance *instance, Value result) {
    gates_leave(instance);
    calls_return(instance, result);
}

void gates_open_foreign(Instance *instance) {
    const Op *pc = instance->pc;
    size_t count = (size_t)pc->b;
    size_t size = heap_round((FOREIGN_ARGUMENTS + count) * sizeof(Value));
    stack_reserve(instance, pc->routine->reach + sizeof(Window) + size + sizeof(Frame));
    Value *caller = instance->typed.registers;
    Window *window = (Window *)frames_register(caller, pc->routine->reach);
    *window = (Window){&pc->routine->outline->image->main, size};
    memset(window->registers, 0, size);
    window->registers[FOREIGN_CALLER] = stack_place(instance, caller);
    for (size_t index = 0; index < count; index++) {
        window->registers[FOREIGN_ARGUMENTS + index] =
            value_retain(calls_operand(pc, caller, code_list(pc)[index]));
    }
    instance->frame = frames_next(instance, 0);
    *instance->frame = (Frame){
        .site = pc,
        .below = (uint32_t)((char *)window->registers - (char *)instance->registers),
        .flags = FRAME_FOREIGN,
    };
    instance->registers = window->registers;
    instance->typed.registers = NULL;
    instance->pc++;
}

void gates_close_foreign(Instance *instance) {
    const Op *pc = instance->pc;
    Value result = value_retain(instance->registers[FOREIGN_RESULT]);
    frames_pop(instance);
    value_store(&instance->runtime, frames_register(instance->typed.registers, pc->a),
                result != VALUE_NONE ? result : VALUE_EMPTY);
    instance->pc = pc + 1;
}

/* Linking */

void gates_start(Instance *instance, const Linkage *linkage) {
    TypedState *typed = &instance->typed;
    VECTOR_RESERVE(&instance->runtime.heap, &typed->globals,
                   linkage->globals.count - typed->globals.count);
    for (; typed->globals.count < linkage->globals.count; typed->globals.count++) {
        typed->globals.items[typed->globals.count] = linkage->globals.items[typed->globals.count];
    }
    typed->epoch += LOANS_AGE;
    typed->linkage = linkage;
    table_destroy(&instance->runtime, &typed->providers);
    if (instance->stops != NULL) {
        stops_add_linkage(instance);
    }
}

/* Each bundle extends the linkage before it, so one that is refused leaves no trace. */
void gates_link(Instance *instance, const Bundle *bundle, Text path) {
    Linkage *linkage = linkage_create(&instance->runtime, instance->typed.linkage);
    linkage_admit(&instance->runtime, linkage, bundle, path, instance->program->target);
    gates_start(instance, linkage);
    const Outline *program = instance->program->outline;
    if (linkage->base != NULL && (program == NULL || linkage->base != program->linkage)) {
        instance->typed.linkage = linkage_merge(&instance->runtime, linkage);
    }
}

const Scope *gates_find(Runtime *runtime, const Image *image, Value name) {
    const Value *found = table_find(runtime, &image->outline->gate_names, name);
    return found != NULL ? VALUE_POINTER(*found) : NULL;
}
