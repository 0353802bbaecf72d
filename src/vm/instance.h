/* An Instance is one run of a program: its heap, its stack, its settings and its host. */
#pragma once

#include "admit/image.h"
#include "host/host.h"
#include "module/bundle.h"
#include "vm/settings.h"
#include "vm/template.h"
#include "vm/tier/state.h"
#include "vm/typed/state.h"

typedef struct Embedder Embedder;
typedef struct Frame Frame;
typedef struct Library Library;
typedef struct Loan Loan;
typedef struct Resolution Resolution;
typedef struct Stops Stops;
typedef struct Tier Tier;
typedef struct ExposeCache ExposeCache;

typedef struct {
    const char *name;
    /* Runs from the instance's `pc` until that is null, or something unwinds. Given no instance, it
     * returns the table for Target.handlers. */
    const void *const *(*run)(Instance *instance);
} Engine;

extern const Engine engine_switch;
extern const Engine engine_threaded;

typedef struct {
    uint64_t state;
    bool seeded;
} Random;

/* The routine that a call of an external one was last found to mean. */
typedef struct {
    const Op *site;
    const Scope *scope;
} Import;

enum {
    INSTANCE_IMPORTS = 128,
};

/* See sites.h. All zeros is an empty one. */
typedef struct {
    Resolution **slots;
    uint32_t shift; /* From a hash of 64 bits to a slot. */
    uint32_t count;
    size_t bytes;
} Sites;

/* A condition that waits for a CALL ON trap. */
typedef struct {
    Value description;
    size_t depth; /* Of the frame that raised it. */
    Condition condition;
} Pending;

typedef struct {
    uint32_t last_line;
    int64_t pauses_to_skip;
    int64_t clauses_to_skip;
    bool is_skipping; /* The current clause is one of those. */
    bool has_shown;   /* The current clause was traced. */
    bool at_pause;    /* What was typed at a pause is running. */
    bool ends_pause;  /* It has changed the setting. */
    bool has_prompted;
    bool read_unset; /* Since the latest clause or value. */
} Tracer;

typedef struct {
    const Engine *engine; /* The one that the image was admitted for. */
    size_t memory_limit;
    HostOptions host;
    const char *trace;       /* The setting to start with, or null. */
    const Bundle *bundle;    /* The image's module and those linked with it, or null. Borrowed. */
    size_t depth_limit;      /* Of nested calls, or zero for none. */
    const char *environment; /* To start with, or null for SYSTEM. */
    const char *call_type;   /* For PARSE SOURCE, or null for COMMAND. */
    /* Null, or what is offered RXFUNCADD while there is no embedder. False if it declines. */
    bool (*load_package)(Instance *instance, const Value *arguments, size_t count, Value *result);
    Tier *tier; /* That of the image, or null if it has none. */
    /* Null, or what says whether ATTENTION_HEAT, which has just been cleared, was a tick. */
    bool (*takes_tick)(Instance *instance);
} InstanceOptions;

/* How many traps of each kind lie beneath the innermost call from a callback. No error may unwind
 * to those, since the callback is in the way. */
typedef struct {
    size_t saved_modes;
    size_t typed_traps;
} TrapFloor;

struct Instance {
    Runtime runtime;

    /* While an engine runs, `pc` is up to date only during calls out of it. */
    const Op *pc;
    Value *registers;
    Frame *frame;
    /* The fast paths take a whole number `n` if `n + whole_limit < whole_span`, unsigned. */
    Value whole_limit;
    Value whole_span;
    NativeState native;
    TypedState typed;
    Template template;

    char *stack; /* See frames.h. */
    size_t stack_size;
    VECTOR(uint64_t) callers; /* See depth.h. */
    VECTOR(Loan) loans;
    VECTOR(Numeric) saved_numerics;
    VECTOR(Modes) saved_modes;
    VECTOR(Settings) saved_settings;
    VECTOR(Value) gathered; /* Borrowed operands, for one instruction. */

    Settings settings;
    bool is_traced;         /* Whether the settings call for traced code. */
    bool has_initial_modes; /* If so, an external routine can start with these. */
    Tracer tracer;
    Value reserved[RESERVED_COUNT];
    VECTOR(Pending) pending;
    const char *_Atomic interruption; /* The description of the next HALT. */
    Value signalled;                  /* The label of the trap that UNWIND_SIGNAL is for. */
    bool is_trapping_error;
    Builtin named_builtin; /* The latest that was called by a computed name. */

    Table extensions; /* From a Scope to its Extension: see late.h. */
    uint64_t epoch;   /* Changes when an extension forgets its names. */
    size_t late_segment_bytes;
    ExposeCache *expose_cache;
    Import imports[INSTANCE_IMPORTS];
    Sites sites;
    const Image *program;
    Library *library; /* Null until it is needed. */
    Module rejected;  /* Its source has the error, if the fault has a source offset. */
    Value rejected_name;

    Host *host;
    Random random;
    Redirection redirections[CHANNEL_COUNT]; /* From REDIRECT, for the instruction after it. */

    void *observer;           /* Of an engine with hooks. */
    atomic_bool wants_sample; /* Set by another thread, for the observer. */
    bool is_between_instructions;
    uint64_t late_count; /* Of all the late code made so far. */

    Stops *stops; /* Or null. */
    bool is_stopped;
    bool is_at_safepoint; /* It has been suspended there. */
    bool was_waiting;     /* What is at `pc` may be half done, so it is no safepoint yet. */
    atomic_bool wants_suspension;
    const Op *passes; /* The stop that is not to be taken again at once. */
    Action covered;   /* For FLOW_UNCOVER. */

    Embedder *embedder;    /* Or null. See embedder.h. */
    size_t callback_depth; /* How many of its callbacks are running. */
    TrapFloor floor;

    InstanceOptions options;
    size_t entry_depth; /* Of the frame that entered text runs on top of; zero if there is none. */
    bool is_querying;
    Unwind unwound;
    const Op *resumed; /* The instruction that was pending, until it has been run again. */
    const Op *ended_at;
    ErrorCode error; /* That ended the program. */
    Value result;    /* Of EXIT, or VALUE_NONE. */
};

typedef enum {
    RUN_FINISHED,
    RUN_FAILED,    /* The error has been reported on the error stream. */
    RUN_PENDING,   /* The host could not answer yet. Run it again to go on. */
    RUN_STOPPED,   /* At a stop. Likewise. */
    RUN_EXHAUSTED, /* Out of fuel. It goes on once it has more. */
    RUN_SUSPENDED, /* As instance_suspend() asked. */
} RunState;

static inline Instance *instance_of(Runtime *runtime) {
    return (Instance *)runtime;
}

/* The program is ready to run, with these arguments, of which one with null bytes is omitted. Null
 * if there is not enough memory. */
Instance *instance_create(const Image *image, const InstanceOptions *options, const Text *arguments,
                          size_t count);

RunState instance_run(Instance *instance);

typedef enum {
    ENTERED_DONE,       /* Any error has been reported, and more can be entered. */
    ENTERED_UNFINISHED, /* Nothing was run, because a group, comment or clause is still open. */
    ENTERED_EXIT,
} Entered;

/* Instead of running the program, interprets `text` in its main scope. The host must wait. */
Entered instance_enter(Instance *instance, Text text);

/* Interprets `text` in the scope of a program that has stopped or failed, with no traps, and leaves
 * that as it was. `result` is handed what the text RETURNs, or VALUE_NONE. False if it ended in an
 * error, which has been reported. */
bool instance_query(Instance *instance, Text text, Value *result);

/* Asks for HALT to be raised. Safe in a signal handler. `description` must outlive the instance. */
void instance_interrupt(Instance *instance, const char *description);

/* Ends a program that is not running, with an error that no trap takes, and reports that. */
void instance_abort(Instance *instance, ErrorCode code, Text insert);

/* The same, for the error that its fault already describes. */
void instance_fail(Instance *instance);

/* Asks a metered instance to return RUN_SUSPENDED at its next safepoint. Safe in a signal handler.
 */
void instance_suspend(Instance *instance);

/* Flushes and closes the streams. False if output was lost that the program was not told about. */
bool instance_finish(Instance *instance);

/* Finishes it if need be, and frees everything. */
void instance_destroy(Instance *instance);
