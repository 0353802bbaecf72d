/* Walking the stack. */
#include "vm/walk.h"

#include "admit/typed/names.h"
#include "vm/typed/gates.h"

static void leave_frame(Walk *walk) {
    walk->registers = frames_outer_registers(walk->frame, walk->registers);
    walk->frame = frames_outer(walk->frame);
}

/* The frame of a foreign call is only a part of the typed frame that made it. */
static void pass_foreign_frame(Walk *walk) {
    if (walk->frame->flags & FRAME_FOREIGN) {
        walk->typed = gates_foreign_caller(walk->instance, walk->registers);
        leave_frame(walk);
    }
}

Walk walk_start(const Instance *instance) {
    Walk walk = {instance, instance->frame, instance->registers, instance->typed.registers,
                 instance->pc};
    pass_foreign_frame(&walk);
    return walk;
}

bool walk_outward(Walk *walk) {
    if (walk->typed != NULL && stack_header(walk->typed)->site != NULL) {
        walk->pc = stack_header(walk->typed)->site;
        walk->typed = stack_caller(walk->typed);
        return true;
    }
    if (walk->frame->site == NULL) {
        return false;
    }
    walk->pc = walk->frame->site;
    walk->typed = NULL;
    leave_frame(walk);
    pass_foreign_frame(walk);
    return true;
}

bool walk_is_hidden(const Walk *walk) {
    if (walk->typed == NULL) {
        return false;
    }
    const Routine *routine = linkage_routine_at(walk->instance->typed.linkage, walk->pc);
    return routine->outline->is_library || names_is_glue(routine);
}

void walk_past_library(Walk *walk) {
    while (walk->typed != NULL && stack_header(walk->typed)->site != NULL &&
           walk_place(walk).image->outline->is_library) {
        walk_outward(walk);
    }
}
