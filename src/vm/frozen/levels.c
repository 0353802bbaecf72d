/* The stack, as a list of frames from the outermost in. A thaw pushes each as a call that is
 * resolved at run time would have, whatever the call was translated into, so the file says nothing
 * of how any call was made. */
#include "vm/frozen/context.h"

#include "vm/expose.h"
#include "vm/typed/gates.h"

typedef enum {
    LEVEL_NONE, /* After the last. */
    LEVEL_LABEL,
    LEVEL_PROCEDURE,
    LEVEL_TRAP_LABEL,
    LEVEL_TRAP_PROCEDURE,
    LEVEL_EXTERNAL,
    LEVEL_INTERPRET,
    LEVEL_PAUSE,
    LEVEL_GATE, /* This and the next two are typed. */
    LEVEL_INVOKED,
    LEVEL_HANDLER,
    LEVEL_CALLED, /* By the embedder. */
    LEVEL_KIND_COUNT
} LevelKind;

enum {
    KNOWN_FLAGS = FRAME_NUMERIC | FRAME_SETTINGS | FRAME_MODES | FRAME_LOANS | FRAME_LATE |
                  FRAME_INTERPRET | FRAME_PAUSE | FRAME_TRAP | FRAME_PROGRAM | FRAME_TYPED |
                  FRAME_CALLED,
};

/* Listing */

/* What frames_pop() would give back, one frame after another. */
typedef struct {
    Level level;
    size_t loans, numerics, settings, modes;
} Unwinding;

static void take_loans(const Instance *instance, Unwinding *unwinding) {
    size_t end = unwinding->loans;
    size_t start = end;
    if (unwinding->level.frame->flags & FRAME_LOANS) {
        while (instance->loans.items[start - 1].kind != LOAN_FIRST) {
            start--;
        }
        unwinding->loans = start - 1;
        unwinding->level.loans = instance->loans.items + start;
    }
    unwinding->level.loan_count = end - start;
}

static void leave_frame(const Instance *instance, Unwinding *unwinding) {
    Level *level = &unwinding->level;
    const Frame *frame = level->frame;
    if (frame->flags & FRAME_NUMERIC) {
        level->numeric = &instance->saved_numerics.items[--unwinding->numerics];
    }
    if (frame->flags & FRAME_SETTINGS) {
        level->settings = &instance->saved_settings.items[--unwinding->settings];
        level->modes = &level->settings->modes;
    }
    if (frame->flags & FRAME_MODES) {
        level->modes = &instance->saved_modes.items[--unwinding->modes];
    }
    level->registers = frames_outer_registers(frame, level->registers);
    level->frame = frames_outer(frame);
}

static void list_typed(Freezer *freezer, Level *level, Value *registers) {
    for (; level->pc != NULL; registers = stack_caller(registers)) {
        VECTOR_PUSH(&freezer->work.heap, &freezer->levels,
                    (Level){level->frame, registers, level->pc, true});
        level->pc = stack_header(registers)->site;
    }
    level->pc = frames_window(level->registers)->scope->entry;
}

void levels_list(Freezer *freezer) {
    const Instance *instance = freezer->instance;
    Unwinding unwinding = {
        {instance->frame, instance->registers, instance->pc, .numeric = &instance->runtime.numeric,
         .settings = &instance->settings, .modes = &instance->settings.modes},
        instance->loans.count,
        instance->saved_numerics.count,
        instance->saved_settings.count,
        instance->saved_modes.count,
    };
    Level *level = &unwinding.level;
    for (Value *typed = instance->typed.registers;; typed = NULL) {
        if (level->frame->flags & FRAME_FOREIGN) {
            typed = gates_foreign_caller(instance, level->registers);
            leave_frame(instance, &unwinding);
        }
        if (level->frame->flags & ~KNOWN_FLAGS) {
            FREEZER_REFUSE(freezer, "it is running a call from a prompt or a callback");
        }
        if (typed != NULL) {
            list_typed(freezer, level, typed);
        }
        take_loans(instance, &unwinding);
        VECTOR_PUSH(&freezer->work.heap, &freezer->levels, *level);
        level->pc = level->frame->site;
        if (level->pc == NULL) {
            break;
        }
        leave_frame(instance, &unwinding);
    }
    for (Level *one = freezer->levels.items, *other = &VECTOR_LAST(&freezer->levels);
         one < other;) {
        Level inner = *one;
        *one++ = *other;
        *other-- = inner;
    }
}

/* Freezing */

static LevelKind kind_of(const Instance *instance, const Level *level) {
    if (level == NULL) {
        return LEVEL_NONE;
    }
    if (level->is_typed) {
        RoutineKind kind = linkage_routine_at(instance->typed.linkage, level->pc)->kind;
        if (kind == ROUTINE_GATE) {
            return LEVEL_GATE;
        }
        return kind == ROUTINE_HANDLER ? LEVEL_HANDLER : LEVEL_INVOKED;
    }
    unsigned flags = level->frame->flags;
    if (flags & FRAME_INTERPRET) {
        return flags & FRAME_PAUSE ? LEVEL_PAUSE : LEVEL_INTERPRET;
    }
    if (flags & FRAME_CALLED) {
        return LEVEL_CALLED;
    }
    if (flags & FRAME_PROGRAM) {
        return LEVEL_EXTERNAL;
    }
    return (flags & FRAME_TRAP ? LEVEL_TRAP_LABEL : LEVEL_LABEL) + (level->frame->below != 0);
}

static PointKind point_below(Freezer *freezer, const Level *level, LevelKind callee) {
    switch (callee) {
    case LEVEL_NONE:
    case LEVEL_TRAP_LABEL:
    case LEVEL_TRAP_PROCEDURE:
    case LEVEL_HANDLER:
    case LEVEL_CALLED:
        return points_kind_at_rest(freezer, level);
    case LEVEL_PAUSE:
        return POINT_PAUSE;
    case LEVEL_GATE:
        return POINT_ENTRY;
    default:
        return POINT_CALL;
    }
}

static void put_arguments(Freezer *freezer, const Frame *frame) {
    for (size_t index = 0; index < frame->argument_count; index++) {
        pool_put(freezer, frame->values[index]);
    }
}

/* What is needed to push the frame. */
static void put_call(Freezer *freezer, const Level *level, LevelKind kind) {
    const Frame *frame = level->frame;
    wire_put(freezer->output, kind);
    if (kind == LEVEL_INVOKED || kind == LEVEL_HANDLER) {
        units_put_routine(freezer, linkage_routine_at(freezer->instance->typed.linkage, level->pc));
        if (kind == LEVEL_INVOKED) {
            typed_freeze_lends(freezer, level - 1);
        } else {
            typed_freeze_handler(freezer, level);
        }
    } else if (kind == LEVEL_INTERPRET || kind == LEVEL_PAUSE) {
        pool_put(freezer, frame->late->text);
    } else if (kind != LEVEL_GATE) {
        if (kind == LEVEL_CALLED) {
            wire_put(freezer->output, frame->below != 0);
        }
        if (frame->below != 0) {
            units_put_scope(freezer, frames_window(level->registers)->scope);
        }
        wire_put(freezer->output, frame->argument_count);
        put_arguments(freezer, frame);
    }
}

void levels_freeze(Freezer *freezer) {
    put_arguments(freezer, freezer->levels.items->frame);
    for (size_t index = 0; index < freezer->levels.count; index++) {
        const Level *level = &freezer->levels.items[index];
        const Level *callee = index + 1 < freezer->levels.count ? level + 1 : NULL;
        LevelKind kind = kind_of(freezer->instance, callee);
        PointKind point = point_below(freezer, level, kind);
        if (level->is_typed) {
            typed_freeze(freezer, level, point);
        } else {
            classic_freeze(freezer, level, callee, point);
        }
        if (callee != NULL) {
            put_call(freezer, callee, kind);
        }
    }
    wire_put(freezer->output, LEVEL_NONE);
}

/* Thawing */

static bool may_follow(const Thawer *thawer, LevelKind kind) {
    const Instance *instance = thawer->instance;
    PointKind point = thawer->point;
    Place place = late_current_place(instance);
    Opcode opcode = place.instruction->opcode;
    if (kind == LEVEL_CALLED) {
        return instance->frame->site == NULL && instance->typed.registers == NULL &&
               point != POINT_CALL;
    }
    if (instance->typed.registers != NULL) {
        if (point == POINT_CALL) {
            return kind == (opcode == OP_FOREIGN ? LEVEL_EXTERNAL : LEVEL_INVOKED);
        }
        uint32_t first = place.image->outline->recoveries[late_position(place)].first;
        return kind == LEVEL_HANDLER ||
               (kind == LEVEL_NONE && (point == POINT_START ||
                                       code_position(late_code(place), instance->pc - 1) < first));
    }
    if (place.image->outline != NULL) {
        return kind == LEVEL_GATE || kind == LEVEL_NONE;
    }
    if (point == POINT_CALL && opcode == OP_INTERPRET) {
        return kind == LEVEL_INTERPRET;
    }
    if (point == POINT_CALL) {
        return kind == LEVEL_LABEL || kind == LEVEL_PROCEDURE || kind == LEVEL_EXTERNAL;
    }
    return kind == LEVEL_NONE || kind == LEVEL_TRAP_LABEL || kind == LEVEL_TRAP_PROCEDURE ||
           (kind == LEVEL_PAUSE && point == POINT_PAUSE);
}

static void push(Thawer *thawer, unsigned flags, const Scope *scope) {
    Instance *instance = thawer->instance;
    VECTOR(Value) arguments = {0};
    for (size_t count = wire_take_count(thawer->input); count > 0; count--) {
        VECTOR_PUSH(&thawer->work.heap, &arguments, pool_take_optional(thawer));
    }
    frames_push(instance, arguments.items, arguments.count, flags, scope);
    for (size_t index = 0; index < arguments.count; index++) {
        value_release(&instance->runtime, arguments.items[index]);
    }
    VECTOR_FREE(&thawer->work.heap, &arguments);
    if (scope != NULL) {
        frames_open(instance, scope);
    } else {
        expose_save_work(instance);
    }
}

static void thaw_label(Thawer *thawer, bool is_procedure, unsigned flags) {
    const Image *image = frames_scope(thawer->instance)->image;
    const Scope *scope = NULL;
    if (is_procedure) {
        scope = units_take_scope(thawer);
        thawer_require(thawer, scope->image == image && scope != &image->main,
                       "a call of a label that is not in its module");
    }
    push(thawer, flags, scope);
    classic_thaw(thawer, VALUE_NONE);
}

static void thaw_external(Thawer *thawer) {
    Instance *instance = thawer->instance;
    if (instance->typed.registers != NULL) {
        instance->pc--;
        gates_open_foreign(instance);
    }
    push(thawer, FRAME_PROGRAM, units_take_external(thawer));
    settings_start_program(instance);
    classic_thaw(thawer, VALUE_NONE);
}

static void thaw_called(Thawer *thawer) {
    const Image *program = thawer->instance->program;
    bool has_scope = wire_take_flag(thawer->input);
    if (program->outline == NULL) {
        thaw_label(thawer, has_scope, FRAME_TRAP | FRAME_CALLED);
        return;
    }
    const Scope *gate = has_scope ? units_take_scope(thawer) : NULL;
    thawer_require(thawer, gate != NULL && gate->image == program,
                   "a call of a procedure that is not the program's");
    push(thawer, FRAME_PROGRAM | FRAME_TRAP | FRAME_CALLED, gate);
    settings_start_program(thawer->instance);
    classic_thaw(thawer, VALUE_NONE);
}

static void thaw_interpret(Thawer *thawer, unsigned flags) {
    Instance *instance = thawer->instance;
    Value text = pool_take(thawer);
    size_t count = instance->frame->argument_count;
    frames_reserve(instance, frames_call_size(count, NULL));
    frames_push(instance, instance->frame->values, count, FRAME_INTERPRET | flags, NULL);
    expose_save_work(instance);
    instance->tracer.at_pause |= flags == FRAME_PAUSE;
    classic_thaw(thawer, text);
    value_release(&instance->runtime, text);
}

void levels_thaw(Thawer *thawer) {
    Instance *instance = thawer->instance;
    for (size_t index = 0; index < instance->frame->argument_count; index++) {
        value_store(&instance->runtime, &instance->frame->values[index],
                    pool_take_optional(thawer));
    }
    classic_thaw(thawer, VALUE_NONE);
    for (;;) {
        LevelKind kind = wire_take_below(thawer->input, LEVEL_KIND_COUNT, "a frame's kind");
        thawer_require(thawer, may_follow(thawer, kind), "a frame does not fit its caller");
        switch (kind) {
        case LEVEL_NONE:
            return;
        case LEVEL_EXTERNAL:
            thaw_external(thawer);
            break;
        case LEVEL_INTERPRET:
        case LEVEL_PAUSE:
            thaw_interpret(thawer, kind == LEVEL_PAUSE ? FRAME_PAUSE : 0);
            break;
        case LEVEL_GATE:
            typed_thaw_gate(thawer);
            break;
        case LEVEL_INVOKED:
            typed_thaw_invoked(thawer);
            break;
        case LEVEL_HANDLER:
            typed_thaw_handler(thawer);
            break;
        case LEVEL_CALLED:
            thaw_called(thawer);
            break;
        default:
            thaw_label(thawer, kind == LEVEL_PROCEDURE || kind == LEVEL_TRAP_PROCEDURE,
                       kind >= LEVEL_TRAP_LABEL ? FRAME_TRAP : 0);
        }
    }
}
