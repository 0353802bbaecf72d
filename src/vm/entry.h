/* The embedder's calls of a program's procedures.
 *
 * The procedure runs in a frame like that of a CALL ON trap, with no call instruction beneath it.
 * When that frame returns or exits, the engine stops as it does at a program's end. */
#pragma once

#include "vm/instance.h"

typedef struct {
    Value name;        /* Of a label, or VALUE_NONE. */
    const Scope *gate; /* Of a typed procedure, or null. */
    const Value *arguments;
    size_t count;
} Callee;

/* Fills in what the name, in upper case, would call now. Raises error 43 if there is nothing. */
void entry_find(Instance *instance, Value name, Callee *callee);

/* Calls it from the main frame of an instance that has ended or has not begun, and runs that as
 * instance_run() does. */
RunState entry_call(Instance *instance, const Callee *callee);

/* Calls it from within Embedder.serve, and runs it to its end. If it fails, `on_failure` is called
 * while its frames are still there. Either way the caller is left as it was, but for `result`. */
RunState entry_call_back(Instance *instance, const Callee *callee, void (*on_failure)(Instance *));
