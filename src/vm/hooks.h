/* Hooks: how an engine is observed. This header defines them all, and handlers know nothing of
 * them.
 *
 * An observed engine is a file that defines HOOKS as its back end's prefix, declares these
 * functions, and then includes one of the loops. `observer` is the instance's. Without HOOKS, all
 * of this compiles to nothing.
 *
 *   run_begin, run_end (observer, instance)            around each spell in the engine
 *   begin     (observer, instance, op, action)
 *   retire    (observer, instance, op, target, reason) `target` is null at the program's end
 *   abandon   (observer, instance, unwind)             the terminal event, in place of retire
 *   frame     (observer, instance, change, target)
 *   interrupt (observer, instance, stage, cause)
 *
 * Every begin has exactly one retire or abandon. late_place() gives the canonical position of `op`
 * during begin, and of `target` afterwards. For each instruction a hook must not allocate, format,
 * lock or call through a pointer. */
#pragma once

#include "vm/instance.h"

typedef enum {
    REASON_NEXT,
    REASON_BRANCH,
    REASON_CALL,
    REASON_RETURN,
    /* It did nothing but prepare, and will begin again. Typed code may go back to an earlier part
     * of the same canonical instruction, to come to it. */
    REASON_RESTART,
    REASON_EXIT,
} Reason;

typedef enum {
    CHANGE_CALL,
    CHANGE_RETURN,
    CHANGE_INTERRUPT,
    CHANGE_ENTRY,
} FrameChange;

typedef enum {
    INTERRUPT_SELECTED,
    INTERRUPT_ENTERED,
    INTERRUPT_RESUMED,
    INTERRUPT_TERMINATED,
} InterruptStage;

/* What an interrupt is for: a Condition, or one of Level B's signals. */
typedef unsigned Cause;

#define CAUSE_OF_SIGNAL(signal) ((Cause)CONDITION_COUNT + (signal))
#define CAUSE_COUNT CAUSE_OF_SIGNAL(SIGNAL_LIMIT)

static inline const char *hooks_cause_name(Cause cause) {
    return cause < CONDITION_COUNT ? opcodes_condition_names[cause]
                                   : signals_name((Signal)(cause - CONDITION_COUNT));
}
