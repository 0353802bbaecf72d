/* Waiting for descriptors, in slices. */
#include "host/wait.h"

bool wait_is_ready(int descriptor, short events) {
    return poll(&(struct pollfd){descriptor, events}, 1, 0) > 0;
}

int wait_slice(const Waiter *waiter, struct pollfd *descriptors, size_t count) {
    if (poll(descriptors, count, waiter->never_waits ? 0 : WAIT_SLICE_MILLISECONDS) > 0) {
        return 0;
    }
    if (wait_is_interrupted(waiter)) {
        return EINTR;
    }
    return waiter->never_waits ? EAGAIN : ETIMEDOUT;
}

int wait_unwind(const Waiter *waiter, int problem) {
    if (problem == EAGAIN) {
        fault_unwind(&waiter->runtime->fault, UNWIND_PENDING);
    }
    if (problem == EINTR) {
        runtime_poll(waiter->runtime);
    }
    return problem;
}
