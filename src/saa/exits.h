/* System exits, and standing them in for an instance's services. */
#pragma once

#include "saa/thread.h"

enum {
    EXITS_MOST_SERVICES = 8,
};

/* Whether RexxStart takes an exit for this function. */
bool exits_are_offered(LONG function);

/* What the run's exit returns, or RXEXIT_NOT_HANDLED if it has none. */
LONG exits_call(Run *run, LONG function, LONG subfunction, void *parameters);

/* The reply for an exit that returned `outcome`, other than RXEXIT_HANDLED. */
rgl_reply exits_reply(Run *run, LONG outcome);

/* Returns how many the run needs. */
size_t exits_list_services(const Run *run, rgl_binding services[EXITS_MOST_SERVICES]);

/* Gives whole lines to the exit for traces, or else to the standard error. */
void exits_report(Run *run, rgl_string lines);

/* Does so with what is left of an unfinished line. */
void exits_end_report(Run *run);
