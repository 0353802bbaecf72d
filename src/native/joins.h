/* Bringing states together, where paths meet and round loops. */
#pragma once

#include "native/cells.h"

/* Takes the edges to a new block, and goes on there with what they have in common. */
void joins_merge(Native *native, const Edge *edges, Words dead);

/* The first starts a loop at `join`, and the second goes back there. */
void joins_open_loop(Native *native, Join *join, uint64_t key, Words dead);
void joins_close_loop(Native *native, const Join *join, uint64_t key, Words dead);
