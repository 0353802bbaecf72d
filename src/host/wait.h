/* Waiting for descriptors. Nothing in the host blocks without deciding here whether it may. */
#pragma once

#include "value/runtime.h"

#include <errno.h>
#include <poll.h>

/* A wait looks at the interrupt flag this often, because the flag can be set with no signal to end
 * the wait: by another thread, or just before the wait began. */
enum {
    WAIT_SLICE_MILLISECONDS = 100
};

typedef struct {
    Runtime *runtime;
    bool never_waits;
} Waiter;

/* Whether an errno means only that the operation would have had to wait (EAGAIN), or that it was
 * interrupted while it did (EINTR). */
static inline bool wait_was_cut_short(int problem) {
    return problem == EAGAIN || problem == EINTR;
}

/* Whether it means that the system ran short or broke, and says nothing of what was asked for. */
static inline bool wait_is_system_failure(int problem) {
    return problem == ENOMEM || problem == EMFILE || problem == ENFILE || problem == EAGAIN ||
           problem == ENOSPC || problem == EDQUOT || problem == EIO;
}

static inline bool wait_is_interrupted(const Waiter *waiter) {
    return atomic_load_explicit(&waiter->runtime->attention, memory_order_relaxed) &
           ATTENTION_INTERRUPT;
}

static inline bool wait_is_hurried(const Waiter *waiter) {
    return atomic_load_explicit(&waiter->runtime->attention, memory_order_relaxed) &
           ATTENTION_HURRY;
}

/* Whether the descriptor is ready now, if only to report an error or its end. */
bool wait_is_ready(int descriptor, short events);

/* Waits at most one slice for any of the descriptors, of which there may be none. Returns 0 if one
 * is ready, or else EAGAIN if waiting is forbidden, EINTR if an interrupt is due, or ETIMEDOUT. */
int wait_slice(const Waiter *waiter, struct pollfd *descriptors, size_t count);

/* Unwinds as pending for EAGAIN, and for EINTR unless CALL ON HALT is in force. Whenever it does
 * not unwind it returns `problem`. */
int wait_unwind(const Waiter *waiter, int problem);
