/* What tools call typed routines, and which of them a programmer never wrote. */
#pragma once

#include "admit/typed/outline.h"

typedef struct {
    char bytes[512];
} RoutineName;

/* A routine's full name as a programmer knows it: "square", "box.area", "box.*" for a factory, and
 * "box.match.*". One that is too long for the buffer is cut short. */
Text names_plain(Text full_name, RoutineName *buffer);

Text names_full(const Routine *routine);

static inline Text names_of_routine(const Routine *routine, RoutineName *buffer) {
    return names_plain(names_full(routine), buffer);
}

/* Whether it only passes a call on: a gate, the shell of a handler, or one of the hidden methods by
 * which an interface's factory asks a class. */
bool names_is_glue(const Routine *routine);

/* The name of one of its registers, which is empty for a temporary. */
Text names_of_register(const Routine *routine, uint32_t index);

/* The line of an instruction's clause, or of a declaration. The image may be a Classic one. */
uint32_t names_line(const Image *image, uint32_t position);
