/* One typed frame: where it stands, its registers by index, the roots of references among those,
 * and its traps. A call's LENDs spell out most of each loan, so the file adds only the indexes and
 * any reference that is followed, and a loan cannot be made to lead to a place of the wrong type.
 */
#include "vm/frozen/context.h"

#include "vm/typed/gates.h"
#include "vm/typed/references.h"
#include "vm/typed/traps.h"

#include <stdlib.h>

enum {
    NOWHERE = -1,
    FARTHEST_PRODUCER = 64, /* Of an argument that is computed straight into its callee's frame. */
};

static const Code *code_of(const Routine *routine) {
    return &routine->outline->image->code;
}

static const Instruction *instruction_at(const Routine *routine, uint32_t position) {
    return &routine->outline->image->module.code.items[position];
}

static Action action_at(const Routine *routine, const Op *op) {
    return code_of(routine)->actions[op - code_of(routine)->ops];
}

static uint32_t group_start(const Routine *routine, const Op *pc) {
    return routine->outline->recoveries[code_position(code_of(routine), pc)].first;
}

static bool is_argument(const Routine *routine, uint32_t position) {
    return routine->outline->recoveries[position].vacant >= (int32_t)routine->size;
}

/* The first position whose result may be waiting in the frame of a call that is still to come. */
static uint32_t first_of_arguments(const Routine *routine, const Op *pc, PointKind kind) {
    uint32_t end = group_start(routine, pc);
    uint32_t position = end;
    while (kind == POINT_INSTRUCTION && position > routine->body &&
           end - position < FARTHEST_PRODUCER &&
           instruction_at(routine, position - 1)->opcode != OP_INVOKE) {
        position--;
    }
    return position;
}

/* A counted register that is never used has no word of its own to hold a value. */
static bool has_slot(const Routine *routine, const Register *one) {
    return one->kind != REGISTER_LENT &&
           (!outline_is_counted(one->type) || (uint32_t)one->offset < routine->counted_end);
}

/* Loans */

/* One LEND of a call. */
typedef struct {
    const Op *first, *end; /* What makes its loans, less any that only lead to a reference. */
    const Type *reference; /* The last that its place follows, or null. */
} Lend;

static const Type *followed_type(Runtime *runtime, const Routine *routine, uint32_t position) {
    const Module *module = &routine->outline->image->module;
    OperandList place = module_list(module, instruction_at(routine, position)->a);
    const Type *type = outline_root(runtime, routine, place.items[0]).type;
    const Type *followed = NULL;
    for (uint32_t index = 1; index < place.count; index++) {
        Step step = outline_step(runtime, routine, type, place.items[index]);
        followed = step.kind == STEP_FOLLOW ? type : followed;
        type = step.type;
    }
    return followed;
}

/* An empty Lend that ends where the LENDs of the call at `site` start. */
static Lend before_lends(const Routine *routine, const Op *site) {
    const Op *op = site;
    while (code_position(code_of(routine), op - 1) >= group_start(routine, site)) {
        op--;
    }
    return (Lend){op, op};
}

static bool next_lend(Runtime *runtime, const Routine *routine, Lend *lend) {
    uint32_t position = code_position(code_of(routine), lend->end);
    if (instruction_at(routine, position)->opcode != OP_LEND) {
        return false;
    }
    lend->reference = followed_type(runtime, routine, position);
    for (lend->first = lend->end; code_position(code_of(routine), lend->end) == position;
         lend->end++) {
        lend->first = action_at(routine, lend->end) == DO_LEND_TARGET ? lend->end : lend->first;
    }
    return true;
}

/* Freezing */

static const Routine *routine_of(const Freezer *freezer, const Level *level) {
    return linkage_routine_at(freezer->instance->typed.linkage, level->pc);
}

void typed_freeze_lends(Freezer *freezer, const Level *caller) {
    const Routine *routine = routine_of(freezer, caller);
    for (Lend lend = before_lends(routine, caller->pc);
         next_lend(&freezer->instance->runtime, routine, &lend);) {
        for (const Op *op = lend.first; op < lend.end; op++) {
            if (action_at(routine, op) == DO_LEND_TARGET) {
                graph_put(freezer, *frames_register(caller->registers, op->b), lend.reference);
            } else if (action_at(routine, op) == DO_LEND_ELEMENT) {
                wire_put(freezer->output,
                         loans_last_step((const Lent *)frames_register(caller->registers, op->a)));
            }
        }
    }
}

/* Whether the instruction leaves a raw value in its result. A test that is only jumped on does not.
 */
static bool writes_word(const Routine *routine, const Instruction *instruction) {
    return text_upper(opcodes[instruction->opcode].operands[0]) == OPERAND_REGISTER &&
           instruction->a != OPERAND_ABSENT && instruction->opcode != OP_EXPIRE &&
           !outline_is_counted(routine->registers[instruction->a].type) &&
           !(instruction[1].opcode == OP_JUMP_IF &&
             instruction[1].a == USE_ENCODE(USE_LAST, instruction->a));
}

static void note_writes(const Routine *routine, uint32_t position, uint32_t end, int32_t *view) {
    for (; position < end; position++) {
        const Instruction *instruction = instruction_at(routine, position);
        if (writes_word(routine, instruction) && !is_argument(routine, position)) {
            view[instruction->a] = routine->registers[instruction->a].offset;
        }
    }
}

/* A raw register that is not cleared is written before it is read, either in the routine's first
 * block or in the block that reads it. Until then it holds what some other frame left. */
static void fill_view(const Routine *routine, const Op *pc, PointKind kind, int32_t *view) {
    const Code *code = code_of(routine);
    for (uint32_t index = 0; index < routine->register_count; index++) {
        const Register *one = &routine->registers[index];
        view[index] = has_slot(routine, one) && (uint32_t)one->offset < routine->cleared_end
                          ? one->offset
                          : NOWHERE;
    }
    uint32_t end = group_start(routine, pc);
    uint32_t first_end = routine->end;
    uint32_t block = CODE_NO_START;
    for (const Op *op = routine->entry; op <= pc; op++) {
        uint32_t start = code->mileposts[op - code->ops].start;
        if (start != CODE_NO_START) {
            first_end = block != CODE_NO_START && first_end == routine->end ? start : first_end;
            block = start;
        }
    }
    note_writes(routine, routine->body, (uint32_t)size_min(first_end, end), view);
    note_writes(routine, block, end, view);
    for (uint32_t position = first_of_arguments(routine, pc, kind); position < end; position++) {
        if (is_argument(routine, position)) {
            view[instruction_at(routine, position)->a] =
                routine->outline->recoveries[position].vacant;
        }
    }
}

/* For each register, its offset or NOWHERE. */
static const int32_t *view_of(Freezer *freezer, const Routine *routine, const Op *pc,
                              PointKind kind) {
    const char *key = (const char *)pc + (kind == POINT_INSTRUCTION);
    const Value *known = context_find(&freezer->work, &freezer->views, key);
    if (known != NULL) {
        return VALUE_POINTER(*known);
    }
    int32_t *view =
        heap_allocate(&freezer->work.heap, (routine->register_count + 1) * sizeof(int32_t));
    fill_view(routine, pc, kind, view);
    context_add(&freezer->work, &freezer->views, key, VALUE_FROM_POINTER(view));
    return view;
}

static Value cell_of(Freezer *freezer, const Level *level, const Routine *routine, uint32_t index) {
    const Register *one = &routine->registers[index];
    return has_slot(routine, one)
               ? references_cell(freezer->instance, frames_register(level->registers, one->offset))
               : 0;
}

void typed_add_roots(Freezer *freezer) {
    for (size_t number = 0; number < freezer->levels.count; number++) {
        const Level *level = &freezer->levels.items[number];
        const Routine *routine = level->is_typed ? routine_of(freezer, level) : NULL;
        for (uint32_t index = 0; routine != NULL && index < routine->register_count; index++) {
            Value cell = cell_of(freezer, level, routine, index);
            if (cell != 0) {
                graph_add_root(freezer, cell, routine->registers[index].type);
            }
        }
    }
}

/* The traps are in the order of their frames, so the freezer only keeps its place among them. */
static const Trap *next_trap(Freezer *freezer, const Level *level) {
    const TypedState *typed = &freezer->instance->typed;
    return freezer->trap_count < typed->traps.count &&
                   typed->traps.items[freezer->trap_count].place ==
                       stack_place(freezer->instance, level->registers)
               ? &typed->traps.items[freezer->trap_count++]
               : NULL;
}

void typed_freeze_handler(Freezer *freezer, const Level *level) {
    const Trap *running = next_trap(freezer, level);
    wire_put(freezer->output, (uint64_t)__builtin_ctz(running->signals));
    wire_put(freezer->output, running->cause);
    wire_put(freezer->output, running->is_interrupt);
    pool_put(freezer, running->message);
}

typedef enum {
    TRAPPING_NO_MORE,
    TRAPPING_GUARD,
    TRAPPING_HANDLER,
    TRAPPING_NOTHING,
    TRAPPING_COUNT
} Trapping;

static void put_traps(Freezer *freezer, const Level *level, const Routine *routine) {
    WireOutput *output = freezer->output;
    for (const Trap *trap; (trap = next_trap(freezer, level)) != NULL;) {
        if (trap->kind == TRAP_GUARD) {
            const Op *op = routine->entry;
            while (action_at(routine, op) != DO_GUARD || op->target != trap->target ||
                   (uint32_t)op->b != trap->signals) {
                op++;
            }
            wire_put(output, TRAPPING_GUARD);
            wire_put(output, code_position(code_of(routine), op));
            continue;
        }
        wire_put(output, trap->handler != NULL ? TRAPPING_HANDLER : TRAPPING_NOTHING);
        wire_put(output, trap->signals);
        if (trap->handler != NULL) {
            units_put_routine(freezer, trap->handler);
        }
    }
    wire_put(output, TRAPPING_NO_MORE);
}

void typed_freeze(Freezer *freezer, const Level *level, PointKind kind) {
    const Routine *routine = routine_of(freezer, level);
    const int32_t *view = view_of(freezer, routine, level->pc, kind);
    points_put(freezer, level, kind);
    for (uint32_t index = 0; index < routine->register_count; index++) {
        const Register *one = &routine->registers[index];
        int32_t offset = cell_of(freezer, level, routine, index) != 0 ? one->offset : view[index];
        if (one->kind != REGISTER_LENT) {
            graph_put(freezer, offset != NOWHERE ? *frames_register(level->registers, offset) : 0,
                      one->type);
        }
    }
    for (uint32_t index = 0; index < routine->register_count; index++) {
        Value cell = cell_of(freezer, level, routine, index);
        if (cell != 0) {
            wire_put(freezer->output, index + 1);
            graph_put_root(freezer, cell);
        }
    }
    wire_put(freezer->output, 0);
    put_traps(freezer, level, routine);
}

/* Thawing */

static void take_registers(Thawer *thawer, const Routine *routine) {
    Instance *instance = thawer->instance;
    Value *registers = instance->typed.registers;
    for (uint32_t index = 0; index < routine->register_count; index++) {
        const Register *one = &routine->registers[index];
        if (has_slot(routine, one)) {
            *frames_register(registers, one->offset) = graph_take(thawer, one->type);
        } else if (one->kind != REGISTER_LENT) {
            value_release(&instance->runtime, graph_take(thawer, one->type));
        }
    }
    uint32_t end = group_start(routine, instance->pc);
    for (uint32_t position = first_of_arguments(routine, instance->pc, thawer->point);
         position < end; position++) {
        if (is_argument(routine, position)) {
            const Register *one = &routine->registers[instruction_at(routine, position)->a];
            *frames_register(registers, routine->outline->recoveries[position].vacant) =
                *frames_register(registers, one->offset);
        }
    }
}

static int compare_anchors(const void *one, const void *other) {
    size_t places[] = {((const Anchor *)one)->place, ((const Anchor *)other)->place};
    return (places[0] > places[1]) - (places[0] < places[1]);
}

static void take_roots(Thawer *thawer, const Routine *routine) {
    Instance *instance = thawer->instance;
    TypedState *typed = &instance->typed;
    size_t first = typed->anchors.count;
    size_t previous = 0;
    for (size_t number;
         (number = wire_take_below(thawer->input, routine->register_count + 1, "a register")) != 0;
         previous = number) {
        const Register *one = &routine->registers[number - 1];
        thawer_require(thawer, number > previous && has_slot(routine, one),
                       "references to a register that can have none");
        const Value *root = frames_register(typed->registers, one->offset);
        Anchor anchor = {stack_place(instance, root), graph_take_root(thawer, root, one->type)};
        VECTOR_PUSH(&instance->runtime.heap, &typed->anchors, anchor);
    }
    if (typed->anchors.count > first) {
        qsort(typed->anchors.items + first, typed->anchors.count - first, sizeof(Anchor),
              compare_anchors);
    }
    stack_watch(instance);
}

static const Routine *take_handler(Thawer *thawer) {
    const Routine *handler = units_take_routine(thawer);
    thawer_require(thawer, handler->kind == ROUTINE_HANDLER, "a handler that is none");
    return handler;
}

static void take_traps(Thawer *thawer, const Routine *routine) {
    WireInput *input = thawer->input;
    for (Trapping kind; (kind = wire_take_below(input, TRAPPING_COUNT, "a trap's kind")) != 0;) {
        if (kind == TRAPPING_GUARD) {
            const Op *op = points_find_typed(thawer, routine, POINT_INSTRUCTION, wire_take(input));
            thawer_require(thawer, action_at(routine, op) == DO_GUARD, "a guard that is none");
            traps_guard(thawer->instance, (uint32_t)op->b, op->target);
        } else {
            uint32_t signals = (uint32_t)wire_take_below(input, UINT64_C(1) << 32, "a mask");
            traps_handle(thawer->instance, signals,
                         kind == TRAPPING_HANDLER ? take_handler(thawer) : NULL);
        }
    }
}

static void take_frame(Thawer *thawer, const Routine *routine) {
    points_take_typed(thawer, routine);
    take_registers(thawer, routine);
    take_roots(thawer, routine);
    take_traps(thawer, routine);
}

void typed_thaw_gate(Thawer *thawer) {
    Instance *instance = thawer->instance;
    const Routine *gate = instance->pc->routine;
    thawer_require(thawer, gate != NULL, "a module without a program is running");
    gates_enter(instance);
    memset(instance->typed.registers, 0, gate->reach);
    take_frame(thawer, gate);
}

/* Returns the new frame's registers. The running frame stays the same. */
static Value *make_frame(Instance *instance, const Routine *routine, size_t below) {
    stack_reserve(instance, below + routine->reach);
    Value *registers = frames_register(instance->typed.registers, (ptrdiff_t)below);
    memset(registers, 0, routine->reach);
    *stack_header(registers) = (Header){instance->pc, below};
    return registers;
}

/* Any but a loan of a whole register starts stale, and finds its place when it is first used. */
static void take_loan(Thawer *thawer, Action action, const Op *op, const Type *reference) {
    Value *registers = thawer->instance->typed.registers;
    Lent *loan = (Lent *)frames_register(registers, op->a);
    int32_t distance = op->b - op->a;
    if (action == DO_LEND_REGISTER) {
        *loan = (Lent){(uintptr_t)distance, LOANS_FOR_EVER, LENT_REGISTER};
    } else if (action == DO_LEND_GLOBAL) {
        *loan = (Lent){.path = loans_path(LENT_GLOBAL, 0, (uint32_t)op->b)};
    } else if (action == DO_LEND_AGAIN) {
        loans_copy(loan, (const Lent *)((const char *)loan + distance));
    } else if (action == DO_LEND_FIELD) {
        *loan = (Lent){.path = loans_path(LENT_FIELD, distance, (uint32_t)op->d)};
    } else if (action == DO_LEND_ELEMENT) {
        uint32_t index = (uint32_t)wire_take_below(thawer->input, UINT32_MAX, "an index");
        *loan = (Lent){.path = loans_path(LENT_ELEMENT, distance, index)};
    } else if (action == DO_LEND_TARGET) {
        *frames_register(registers, op->b) = graph_take(thawer, reference);
        *loan = (Lent){.path = loans_path(LENT_TARGET, distance, 0)};
    }
}

static bool can_stand_for(const Routine *routine, const Routine *called) {
    if (called->kind == ROUTINE_SIGNATURE) {
        return routine->signature == called->signature;
    }
    if (called->owner == NULL || !called->owner->is_interface) {
        return routine == called;
    }
    bool fits = routine->kind == ROUTINE_METHOD &&
                routine->parameter_count == called->parameter_count &&
                outline_are_alike(routine->result, called->result);
    for (uint32_t index = 0; fits && index < routine->parameter_count; index++) {
        fits = outline_are_passed_alike(&routine->registers[index], &called->registers[index]);
    }
    return fits;
}

void typed_thaw_invoked(Thawer *thawer) {
    Instance *instance = thawer->instance;
    Runtime *runtime = &instance->runtime;
    const Routine *caller = stack_routine(instance);
    const Routine *routine = units_take_routine(thawer);
    const Instruction *call = instruction_at(caller, code_position(code_of(caller), instance->pc));
    thawer_require(thawer,
                   can_stand_for(routine, outline_routine(runtime, caller->outline, call->b)),
                   "a routine that its caller does not call");
    Value *registers = make_frame(instance, routine, (size_t)instance->pc->b);
    for (Lend lend = before_lends(caller, instance->pc); next_lend(runtime, caller, &lend);) {
        for (const Op *op = lend.first; op < lend.end; op++) {
            take_loan(thawer, action_at(caller, op), op, lend.reference);
        }
    }
    instance->typed.registers = registers;
    take_frame(thawer, routine);
}

void typed_thaw_handler(Thawer *thawer) {
    Instance *instance = thawer->instance;
    TypedState *typed = &instance->typed;
    const Routine *handler = take_handler(thawer);
    Signal signal = wire_take_below(thawer->input, SIGNAL_LIMIT, "a signal");
    thawer_require(thawer, *signals_name(signal) != '\0', "an unknown signal");
    typed->registers =
        make_frame(instance, handler, stack_routine(instance)->reach + sizeof(Header));
    Trap trap = {TRAP_RUNNING, UINT32_C(1) << signal, stack_place(instance, typed->registers)};
    trap.cause = wire_take_below(thawer->input, typed->traps.count, "a handler's trap");
    trap.is_interrupt = wire_take_flag(thawer->input);
    trap.message = pool_take(thawer);
    VECTOR_PUSH(&instance->runtime.heap, &typed->traps, trap);
    take_frame(thawer, handler);
}
