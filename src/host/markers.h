/* Regina's ways of joining a command to the queue from within its text: "LIFO>" or "FIFO>" before
 * it, and ">FIFO", ">LIFO" or "| rxqueue [/FIFO | /LIFO]" after it, all in any letter case. */
#pragma once

#include "base/text.h"

typedef struct {
    Text command; /* Without the markers. */
    bool reads;
    bool writes;
    bool pushes; /* What it writes goes to the front. */
} Markers;

Markers markers_find(Text text);
