/* What a program asks of the application that embeds it: calls of its functions, and commands to
 * its environments.
 *
 * An embedder that cannot answer yet unwinds as pending. It then either lets the instruction be run
 * again, or finishes it from outside with embedder_conclude(). So no answer ever waits in the
 * instance, where a HALT trap that came first could take it for its own. */
#pragma once

#include "vm/command.h"
#include "vm/instance.h"

typedef enum {
    REQUEST_FUNCTION,
    REQUEST_PACKAGES,    /* One that only a loader of packages could still want. */
    REQUEST_LAST_RESORT, /* A function for which there is no external routine either. */
    REQUEST_COMMAND,
    REQUEST_SERVICE, /* See overrides.h. It cannot be pending. */
} RequestKind;

/* Its values are borrowed, and only until the embedder uses the instance. */
typedef struct {
    RequestKind kind;
    Value name;
    const Value *arguments;
    size_t count;
    bool wants_result;
} Request;

typedef struct {
    Value value; /* The result or VALUE_NONE, or RC. It is handed over. */
    CommandOutcome outcome;
} Answer;

struct Embedder {
    /* False if the request is not the embedder's. It may unwind, and may move the stack. */
    bool (*serve)(Instance *instance, const Request *request, Answer *answer);
    bool has_services;
    bool knows_name; /* Of the latest request, so that declining it says nothing of the next. */
    /* The yielding functions that it has declined. It could change its mind only while it has
     * control, so these are forgotten when it serves a request or runs the instance again. */
    uint64_t refusals;
};

_Static_assert((int)BUILTIN_COUNT - FIRM_COUNT <= 64, "each yielding function has a bit");

static inline bool embedder_may_want(const Instance *instance, Builtin builtin) {
    return instance->embedder != NULL && signatures_yields(builtin) &&
           !(instance->embedder->refusals >> (builtin - FIRM_COUNT) & 1);
}

/* These depend on what is loaded, so they are offered to the loader every time. */
static inline bool embedder_is_about_packages(Builtin builtin) {
    return builtin >= BUILTIN_RXFUNCADD && builtin <= BUILTIN_RXFUNCQUERY;
}

static inline void embedder_note_refusal(Instance *instance, Builtin builtin) {
    if (embedder_may_want(instance, builtin) && !instance->embedder->knows_name) {
        instance->embedder->refusals |= UINT64_C(1) << (builtin - FIRM_COUNT);
    }
}

/* Offers the call at `pc`, and goes on after it if that was taken. If not, its operands must be
 * gathered again. */
bool embedder_call(Instance *instance, RequestKind kind, Value name, const Value *arguments);

/* Offers the command at `pc`, whose text the template holds, and acts on any answer. `environment`
 * is as for command_run(). */
bool embedder_command(Instance *instance, Value environment);

/* The same for the primitive at `pc`, whose result is the command's RC as an int, or `otherwise`.
 * The engine does not look at the stack again after a primitive, so nothing may be called back. */
int64_t embedder_typed_command(Instance *instance, Value environment, Value text,
                               int64_t otherwise);

/* Finishes the instruction that was pending. */
void embedder_conclude(Instance *instance, RequestKind kind, Answer answer);
