/* The SAA interface is a client of regulus.h like any other. Of the rest it uses only the ways to
 * replace a file and to measure the C stack. Its state is in thread.h. Its memory comes from
 * malloc, and running out is never fatal. */
#pragma once

#define INCL_REXXSAA
#include "regulus.h"
#include "rexxsaa.h"

#include <stdlib.h>

/* Rexx's errors that arise here. */
enum {
    SAA_NOT_STARTED = 3,
    SAA_NO_MEMORY = 5,
    SAA_TOO_DEEP = 11,
    SAA_INCORRECT_CALL = 40,
    SAA_NO_ROUTINE = 43,
    SAA_SERVICE_FAILED = 48,
};

enum {
    SAA_MOST_ARGUMENTS = UINT16_MAX, /* An exit is told their number in a USHORT. */
};
