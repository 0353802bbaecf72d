/* Where native code keeps things when they are in memory, and how an exit puts them there. */
#pragma once

#include "vm/frames.h"

/* A home is a byte offset in one of three spaces. From HOME_OF_WINDOW up it is measured from the
 * function's registers, and around HOME_OF_FRAME from its Classic frame. Between them are the
 * fields of the instance. */
enum {
    HOME_OF_WINDOW = -(int)sizeof(Window),
    HOME_OF_INSTANCE = -(1 << 20),
    HOME_OF_FRAME = -(1 << 24),
};

/* A word that an exit writes, and that was known when the code was made. */
typedef struct {
    int32_t home;
    int32_t original; /* Unless it is below zero, the loan at this home is copied instead. */
    Value word;
} ExitWord;

/* An exit's code writes back the values that it has computed, and leaves the rest to this. */
typedef struct {
    const Op *pc;    /* Null if a callee has exited, and has said where to go on. */
    int32_t base;    /* Of the innermost frame's registers. */
    uint32_t depth;  /* How far its Classic frame is below the function's. */
    uint32_t reason; /* The EXIT_ bits. */
    uint32_t count;
    ExitWord words[];
} ExitRecord;
