/* The debugger's breakpoints, and the places that they stand for. */
#pragma once

#include "vm/stops.h"

typedef enum {
    AT_LINE,
    AT_LABEL,
    AT_INSTRUCTION,
} BreakpointKind;

/* Its strings point into `words`. */
typedef struct {
    char *words; /* From malloc; null once it is deleted. */
    BreakpointKind kind;
    const char *file; /* The end of a path, or null for the program and any typed routine. */
    const char *place;
    const char *condition; /* Or null. */
    const Image *image;    /* The latest that it was looked for in, and where it was there. */
    uint32_t position;
} Breakpoint;

/* Reads `[FILE:]PLACE [if CONDITION]`. False if it is not that. */
bool breakpoint_read(Breakpoint *breakpoint, const char *words);

/* Whether it stands for an instruction of the stretch. */
bool breakpoint_is_within(Breakpoint *breakpoint, Runtime *runtime, Stretch stretch,
                          const Image *program);
