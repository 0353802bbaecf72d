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
    const char *file; /* The end of a path, or null for the program itself. */
    const char *place;
    const char *condition; /* Or null. */
    const Image *image;    /* The latest that it was looked for in, and where it was there. */
    uint32_t position;
} Breakpoint;

#define BREAKPOINT_NOWHERE UINT32_MAX

/* Reads `[FILE:]PLACE [if CONDITION]`. False if it is not that. */
bool breakpoint_read(Breakpoint *breakpoint, const char *words);

/* Its canonical position in `image`, or BREAKPOINT_NOWHERE. */
uint32_t breakpoint_position(Breakpoint *breakpoint, Runtime *runtime, const Image *image,
                             const Image *program);
