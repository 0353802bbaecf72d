/* The slow ways onto and off typed frames. */
#include "vm/typed/stack.h"

#include "vm/meter.h"
#include "vm/typed/references.h"

/* A jump of the same position ends another translation of it, as before a renamed region. */
const Op *stack_instruction_start(const Code *code, const Op *pc) {
    while (code_position(code, pc - 1) == code_position(code, pc) &&
           code->actions[pc - 1 - code->ops] != DO_JUMP) {
        pc--;
    }
    return pc;
}

void stack_reserve(Instance *instance, size_t size) {
    frames_reserve(
        instance, (size_t)((char *)instance->typed.registers - (char *)instance->registers) + size);
}

void stack_watch(Instance *instance) {
    TypedState *typed = &instance->typed;
    size_t place = size_max(typed->anchors.count > 0 ? VECTOR_LAST(&typed->anchors).place : 0,
                            typed->traps.count > 0 ? VECTOR_LAST(&typed->traps).place : 0);
    typed->watched = stack_at(instance, place);
}

void stack_unwatch(Instance *instance) {
    TypedState *typed = &instance->typed;
    size_t place = stack_place(instance, typed->registers);
    while (typed->anchors.count > 0 && VECTOR_LAST(&typed->anchors).place >= place) {
        references_cut(&instance->runtime, typed->anchors.items[--typed->anchors.count]);
    }
    while (typed->traps.count > 0 && VECTOR_LAST(&typed->traps).place >= place) {
        Trap trap = typed->traps.items[--typed->traps.count];
        if (trap.kind == TRAP_RUNNING) {
            value_release(&instance->runtime, trap.message);
        }
    }
    stack_watch(instance);
}

void stack_settle(Instance *instance) {
    const Op *pc = instance->pc;
    const Outline *outline = stack_routine(instance)->outline;
    const Code *code = &outline->image->code;
    Action action = code->actions[pc - code->ops];
    if (action == DO_CLEAR) {
        stack_clear(instance->typed.registers, pc->c, pc->d);
        instance->pc++;
    } else if (code_is_invocation(action)) {
        const Instruction *call = &outline->image->module.code.items[code_position(code, pc)];
        const Routine *callee = outline_routine(&instance->runtime, outline, call->b);
        Value *arguments = frames_register(instance->typed.registers, pc->b);
        for (uint32_t offset = callee->counted_start; offset < callee->parameters_end;
             offset += sizeof(Value)) {
            value_store(&instance->runtime, frames_register(arguments, offset), 0);
        }
    }
}

void stack_pop(Instance *instance) {
    Value *registers = instance->typed.registers;
    const Routine *routine = stack_routine(instance);
    meter_depart(instance);
    stack_release(&instance->runtime, registers, (int32_t)routine->counted_start,
                  (int32_t)routine->counted_end);
    if (registers <= instance->typed.watched) {
        stack_unwatch(instance);
    }
    const Op *site = stack_header(registers)->site;
    instance->typed.registers = site != NULL ? stack_caller(registers) : NULL;
    instance->pc = site != NULL ? site : instance->pc;
}
