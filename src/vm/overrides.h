/* Services that an embedder may take over: SAY, PULL, traces, environment variables and the current
 * folder. Each of these offers it the service, and does what is usual if it declines. */
#pragma once

#include "vm/embedder.h"

static inline bool overrides_exist(const Instance *instance) {
    return UNLIKELY(instance->embedder != NULL) && instance->embedder->has_services;
}

/* False if it was declined. If not, `answer` is handed a string. */
bool overrides_offer(Instance *instance, Value service, const Value *arguments, size_t count,
                     Value *answer);

/* These two may move the stack. */
void overrides_say(Instance *instance, Value line);
Value overrides_pull(Instance *instance);

/* This only offers the text, and never unwinds. */
bool overrides_report(Instance *instance, Text text);

/* Handed over; the empty string if it is not set. */
Value overrides_get_variable(Instance *instance, Text name);

/* A value with null bytes removes it. `same` is null, or has that text and saves a copy. */
void overrides_set_variable(Instance *instance, Text name, Text value, const Value *same);

/* Returns zero or an errno. */
int overrides_enter_folder(Instance *instance, Value name);
