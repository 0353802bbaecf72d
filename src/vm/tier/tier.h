/* The native tier, as the rest of the machine sees it.
 *
 * Whoever runs an instance gives it a tick for every few milliseconds of work. One that finds it in
 * the interpreter has the next few thousand instructions watched (survey.h). What was hot is
 * planned (plan.h) and compiled by a worker (worker.h). Its first instruction is then covered with
 * DO_NATIVE, which is the only change that an image ever sees. */
#pragma once

#include "vm/instance.h"
#include "vm/tier/tuning.h"

/* For instances of `program`, which has been admitted for the threaded engine. If it `is_private`
 * there is only one, so the modules that it loads can be compiled too. This loads and starts
 * nothing. Null if there is not enough memory. */
Tier *tier_create(const Image *program, Tuning tuning, bool is_private);

/* Loads the native module now. Returns null, or why it cannot be. */
const char *tier_insist(Tier *tier);

/* Comes after its instances' last run and before the end of any image that they ran. It does not
 * wait for machine code to be made. */
void tier_destroy(Tier *tier);

/* Whether there is a thread that may be inside LLVM, whose destructors exit() would run. */
bool tier_has_thread(const Tier *tier);

/* Safe in a signal handler, and from any thread. */
static inline void tier_tick(Instance *instance) {
    if (!atomic_load_explicit(&instance->native.is_running, memory_order_relaxed)) {
        atomic_fetch_or(&instance->runtime.attention, ATTENTION_HEAT);
    }
}

/* For the machine itself */

/* Takes a tick. It may run any number of instructions. */
void tier_attend(Instance *instance);

/* DO_NATIVE. False if the engine must resume as after any slow path. Otherwise it goes on at `pc`,
 * with the instance's `covered` action if that is not ACTION_COUNT. */
bool tier_enter(Instance *instance);

/* Null if no unit starts at `op`. The tier must have had a tick. */
const struct Entrance *tier_entrance(Tier *tier, const Op *op);

/* Drops all native code. It comes before the instructions are bound afresh. */
void tier_forget(Tier *tier);
