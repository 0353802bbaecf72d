/* What an instance adds to an image as it runs: names that the program never spelt, and late code.
 *
 * Late code is translated for one scope when it is first needed: an INTERPRET string, traced code,
 * and any segment that the image has no translation of in that scope, such as a trap's handler. */
#pragma once

#include "vm/frames.h"

typedef struct Late {
    Code code;
    uint64_t serial; /* From one up. */
    uint32_t references;
    uint32_t size; /* Of the registers that it needs. */
    bool is_traced;
    Value text; /* Of INTERPRET, which has its own module; VALUE_NONE for a segment. */
    Module module;
    Value *strings;
} Late;

/* One scope's additions. All its activations share them, and widen their windows when they must. */
typedef struct {
    Layout layout;
    Table segments[2]; /* To a Late, plain and traced. */
    Table texts[2];
    size_t text_bytes; /* Of the code in `texts`. */
    Table routines;    /* From a name to the Scope of the external routine that it calls. */
} Extension;

/* Where an instruction is. */
typedef struct {
    const Image *image;
    const Late *late; /* Or null. */
    const Module *module;
    const Instruction *instruction;
} Place;

Extension *late_extension(Instance *instance, const Scope *scope);

/* The running scope's layout, to add names to. */
Layout *late_layout(Instance *instance);

/* The start of a segment in the running scope. `late` is set to the code that has it, or to null if
 * the image does. */
const Op *late_entry(Instance *instance, const Segment *segment, Late **late);

/* Goes on at a label's position, or at the start of a segment, in the running frame. */
void late_enter(Instance *instance, uint32_t position);

/* The code for a string in the running scope, valid until the next call of these functions. */
Late *late_for_text(Instance *instance, Value text);

/* Makes the running frame run `late` from its start. */
void late_adopt(Instance *instance, Late *late);
void late_leave(Instance *instance);

/* If the trace setting calls for other code, moves `pc` to the same instruction there. It must be
 * at TRACE, TRACE() or INTERPRET. */
void late_follow_trace(Instance *instance);

/* The place of `pc`, which `frame` is running with `registers`. */
Place late_place(const Instance *instance, const Frame *frame, Value *registers, const Op *pc);

static inline Place late_current_place(const Instance *instance) {
    return late_place(instance, instance->frame, instance->registers, instance->pc);
}

/* The line of the running clause, or of the INTERPRET instruction that it came from. */
uint32_t late_current_line(const Instance *instance);

static inline const Instruction *late_clause(Place place) {
    return module_clause(place.module, (size_t)(place.instruction - place.module->code.items));
}

static inline bool late_is_interpreted(Place place) {
    return place.module != &place.image->module;
}

static inline uint32_t late_position(Place place) {
    return (uint32_t)(place.instruction - place.module->code.items);
}

static inline const Code *late_code(Place place) {
    return place.late != NULL ? &place.late->code : &place.image->code;
}
